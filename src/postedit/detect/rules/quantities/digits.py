"""Runs of digits and their separators: reading them by locale, and writing them."""

import re
from decimal import Decimal

from postedit.detect.rules.quantities.lexicon import Lexicon
from postedit.detect.rules.quantities.quantity import Quantity
from postedit.detect.rules.quantities.text import Text
from postedit.patterns import lazy

RUN = lazy(
    r"[1-9][0-9]{0,2}(?:[ '’][0-9]{3}(?![0-9]))+(?:[.,٫][0-9]+)?"
    r"|[0-9]+(?:[.,٫٬][0-9]+)*"
    r"|(?<![^\s(=<>±-])(?<![0-9] )\.[0-9]+(?!\.?[0-9])"
)
_SEPARATOR = lazy(r"[^0-9]")
_NO_BREAK = lazy("[\u00a0\u202f]")
_LONGEST_AMOUNT = 24


def _grouped(pieces: list[str]) -> bool:
    """In thousands, or in the Indian way."""
    first, *middle, last = pieces
    sizes = set(map(len, middle))
    return 0 < len(first) <= 3 and first[0] != "0" and len(last) == 3 and sizes in ({2}, {3}, set())


def _values(pieces: list[str], marks: list[str], lexicon: Lexicon) -> list[str]:
    """The likeliest reading first; none if the separators fit no number format."""
    whole = "".join(pieces)
    decimal = f"{''.join(pieces[:-1])}.{pieces[-1]}"
    last = marks[-1]
    if len(marks) > 1:
        if len(set(marks)) == 1:
            return [whole] if _grouped(pieces) else []
        fits = len(set(marks[:-1])) == 1 and _grouped(pieces[:-1])
        return [decimal] if fits else []
    if last not in ".,":
        return [decimal if last == "٫" else whole]
    if not _grouped(pieces):
        return [decimal]
    if lexicon.marks_known and last == lexicon.decimal:
        return [decimal]
    return [whole] if lexicon.marks_known and last == lexicon.group else [whole, decimal]


def read_run(match: re.Match[str], lexicon: Lexicon) -> Quantity:
    run, (start, end) = match[0], match.span()
    if run.isdigit() and len(run) <= _LONGEST_AMOUNT:
        return Quantity(start, end, Decimal(run), digits=(start, end))
    pieces = _SEPARATOR.split(run)
    parts = tuple(Decimal(piece) for piece in pieces if piece)
    values = (
        _values(pieces, _SEPARATOR.findall(run), lexicon) if len(run) <= _LONGEST_AMOUNT else []
    )
    if not values:
        whole = Decimal("".join(pieces))
        return Quantity(start, end, whole, parts=parts, role="code", digits=(start, end))
    value, *others = map(Decimal, values)
    return Quantity(start, end, value, others=tuple(others), parts=parts, digits=(start, end))


def in_script_of(old: str, new: str) -> str:
    """`new` with the digits of the script that `old` uses."""
    digit = next((char for char in old if char.isdecimal()), "0")
    zero = ord(digit) - int(digit)
    return new.translate({ord("0") + value: zero + value for value in range(10)})


def write(value: Decimal, text: Text, old: str, *, grouped: bool) -> str | None:
    """`value` as this text would write it in place of `old`; None if its marks are not known."""
    lexicon = text.lexicon
    whole, _, fraction = f"{value:f}".partition(".")
    marks = [char for char in old if not char.isdecimal()]
    decimal, group = lexicon.decimal, lexicon.group
    if not old.isascii() and "\u0660" <= old[0] <= "\u06f9":
        decimal, group = "٫", "٬"
    old_pieces = re.split(r"\D", old)
    shows_decimal = bool(marks) and len(old_pieces[-1]) != 3 and len(set(marks)) == len(marks)
    shows_group = len(marks) > 1 or (bool(marks) and not shows_decimal and marks[0] != decimal)
    if group.isspace() and not _NO_BREAK.search(text.raw):
        group = " "  # As the text parts its numbers from their units.
    if shows_group:
        group = marks[0]
    if shows_decimal and (not lexicon.marks_known or marks[-1] != group):
        decimal = marks[-1]
    needs_group = grouped and len(whole) > 3
    if not lexicon.marks_known and (
        (fraction and not shows_decimal) or (needs_group and not shows_group)
    ):
        return None
    if needs_group:
        indian = lexicon.locale.decimal_formats[None].grouping[1] == 2
        indian = len(old_pieces[1]) == 2 if len(marks) > 1 and len(old_pieces[-1]) == 3 else indian
        whole = re.sub(rf"\B(?=(?:\d{{{2 if indian else 3}}})*\d{{3}}$)", group, whole)
    if fraction and needs_group and decimal == group:
        return None
    return in_script_of(old, whole + (decimal + fraction if fraction else ""))
