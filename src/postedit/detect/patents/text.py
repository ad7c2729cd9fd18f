"""One side of a segment, with the wording of its language and the numbers in it."""

import re
from bisect import bisect_left
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from postedit.detect.document.nouns import Noun, has_grammar, phrases
from postedit.detect.document.tables import UNBOUNDED, Table, lower, read, row
from postedit.detect.pair import Pair
from postedit.detect.rules.quantities import in_own_width
from postedit.detect.rules.quantities.lexicon import lexicon
from postedit.patterns import lazy
from postedit.segment import Edit, Finding, Severity, Side

_DIGIT = lazy(r"\d")
_NUMBER = lazy(r"\d+(?:[.,]\d+| \d{3}(?!\d))*")
_SYMBOLS = (
    r"[%‰°℃℉]|(?:[nµμumckdg]?(?:m|g|l|s|hz|pa|v|w|j|mol|ω|bar|ev|wh|ah)|[kmµμ][an]|n|rpm|ppm|db"
    r"|psi|min|h|wt|vol|mass|[kmgt]b|k|å)(?![a-zß-ÿ])"
)
_SHORTEST_UNIT_NAME = 4
_OPENING = lazy(r"[\W\d]{0,12}(?:claim \d+\W{1,4})?")
_SYMBOL = lazy(f" ?(?:{_SYMBOLS})")


@cache
def wording(lang: str) -> Table:
    known = lang.isalpha()
    return Table(read(Path(__file__).parent / "wording" / f"{lang}.toml") if known else {}, lang)


class Number(NamedTuple):
    start: int
    end: int
    digits: str
    """Without separators, so that 1,5 and 1.5 are one number."""


class Text:
    def __init__(self, pair: Pair, side: Side) -> None:
        self.side, self.lang = side, pair.lang(side)
        self.plain = pair.text(side)
        self.low = lower(self.plain)
        self.wording = wording(self.lang)
        self.has_grammar = has_grammar(self.lang)
        """Whether its noun phrases can be found, which takes more than a table of wording."""

    def has(self, key: str) -> bool:
        return self.wording[key].search(self.low) is not None

    def all(self, key: str) -> list[re.Match[str]]:
        return list(self.wording[key].finditer(self.low))

    @cached_property
    def numbers(self) -> list[Number]:
        """Numbers in digits, and the small ones in words."""
        found = [Number(*m.span(), re.sub(r"\D", "", m[0])) for m in _NUMBER.finditer(self.low)]
        return sorted(found + [Number(*match.span(), row(match)) for match in self.all("numeral")])

    @cached_property
    def nouns(self) -> list[Noun]:
        return list(phrases(self.plain, self.lang))

    def opens_with(self, noun: Noun) -> bool:
        """The subject of a claim is definite or not by an office's custom."""
        return self.lang not in UNBOUNDED and bool(_OPENING.fullmatch(self.low, 0, noun.lead))

    def is_owned(self, noun: Noun) -> bool:
        """Whether words such as "of the shaft" follow, and say which one is meant."""
        return self.wording["owned"].match(self.low, noun.end + 1) is not None

    def joins_range(self, start: int, end: int) -> bool:
        between = self.low[start:end].strip()
        joiner = self.wording["joiner"].fullmatch(between)
        return between in tuple("-‐–—~〜") or (joiner is not None and row(joiner) == "range")

    def number_after(self, at: int, reach: int) -> Number | None:
        index = bisect_left(self.numbers, (at,))
        near = index < len(self.numbers) and self.numbers[index].start - at <= reach
        return self.numbers[index] if near else None

    def number_before(self, at: int, reach: int) -> Number | None:
        index = bisect_left(self.numbers, (at,)) - 1
        # The 2 of "mm2" belongs to the unit.
        while index > 0 and re.search("[mc]m\\^?$", self._before(self.numbers[index])):
            index -= 1
        near = index >= 0 and at - self.numbers[index].end <= reach
        return self.numbers[index] if near else None

    def _before(self, number: Number) -> str:
        return self.low[max(0, number.start - 3) : number.start]

    def _followed_by(self, key: str, at: int) -> bool:
        spaced = at + self.low.startswith(" ", at)
        return bool(_SYMBOL.match(self.low, at) or self.wording[key].match(self.low, spaced))

    def is_amount(self, end: int) -> bool:
        """Whether a unit or a counter follows the number that ends here."""
        if self._followed_by("unit", end):
            return True
        if self.lang in UNBOUNDED or not self.low.startswith(" ", end):
            return False
        named = lexicon(self.lang, self.plain).unit_names.after(self.low, end + 1)
        return named is not None and named[0] - end > _SHORTEST_UNIT_NAME

    def is_measurement(self, end: int) -> bool:
        """Like `is_amount`, for the units of technical text only. A bare percentage is not one."""
        rest = self.low[end : end + 16].lstrip()
        if rest.startswith("%"):
            return self.wording["basis"].search(self.low, end, end + 16) is not None
        everyday = re.match(r"(?:km|m|h|s|k|min|[kmgt]b)(?![a-z])", rest)
        return not everyday and self._followed_by("measure", end)


class Sides:
    """A segment's two texts, and the way to report on them."""

    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.src, self.mt = Text(pair, "src"), Text(pair, "mt")
        self.has_digits = _DIGIT.search(pair.src) is not None

    def edit(self, start: int, end: int, text: str) -> Edit:
        """An edit of the target, in full-width characters where it replaces such."""
        return in_own_width(self.pair, Edit(start, end, text))

    def finding(
        self,
        check: str,
        severity: Severity,
        text: Text,
        span: tuple[int, int],
        message: str,
        *repair: Edit,
    ) -> Finding:
        return self.pair.finding(
            "patent", severity, text.side, span, message, check=f"patent.{check}",
            confidence=0.5 if severity == "minor" else 0.95, repair=repair,
        )  # fmt: skip
