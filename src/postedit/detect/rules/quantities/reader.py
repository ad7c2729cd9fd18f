"""Find the quantities that a text writes in digits."""

import re
import unicodedata
from decimal import Decimal
from itertools import pairwise

from postedit.detect.rules.quantities import number_words
from postedit.detect.rules.quantities.amounts import extend
from postedit.detect.rules.quantities.calendar import read_date, read_year
from postedit.detect.rules.quantities.clock import read_time, set_time
from postedit.detect.rules.quantities.digits import RUN, read_run
from postedit.detect.rules.quantities.lexicon import UNITS_BEFORE, listed
from postedit.detect.rules.quantities.phrases import Phrases
from postedit.detect.rules.quantities.quantity import DISCOUNT, Certainty, Quantity, Role
from postedit.detect.rules.quantities.surroundings import read_sign, read_unit
from postedit.detect.rules.quantities.text import Text
from postedit.patterns import lazy

VULGAR_FRACTIONS = "¼-¾⅐-⅞"
_START = lazy(f"[0-9{VULGAR_FRACTIONS}]")
_MIXED = lazy(f" ?([{VULGAR_FRACTIONS}])|[ -]([1-9])/([2348]|16|32)(?![0-9/])")
_SLASHED = lazy(r"/([1-9][0-9]{0,2})(?![0-9/]|[.,][0-9])")
_OUT_OF = lazy(r" ?(?:分の|分之|분의) ?")
_POWER = lazy(
    r" ?[×x*·] ?10(?:(?:\^\(?|(?=[-−]))([-−]?[0-9]{1,2})\)?|([⁻⁰¹²³⁴-⁹]{1,3}))|e([-+]?[0-9]{1,2})\b"
)
_TENTHS = lazy(
    r" ?(?:割(?![り引合当])|割(?=引)|成(?![员員功为為本分立])|할(?![인]))"
    r"(?:([0-9])分(?:([0-9])厘)?|(半))?"
)
_NAME = lazy(r"(?<![a-z])([a-z]{1,12})-?$")
_SPELLED_OUT = Phrases(dict.fromkeys(listed(number_words.SPELLED_OUT_NAMES), True))
_RANGE_JOINERS = frozenset(listed(number_words.RANGE_JOINERS))
_JOINERS = _RANGE_JOINERS | frozenset(listed(number_words.LIST_JOINERS))
_LONGEST_JOINER = 8
_TAKEN_OFF = lazy(
    f"(?:%|cent|prozent) ?(?:{'|'.join(listed(number_words.OFF_AFTER))})"
    f"|割引|(?:{'|'.join(listed(number_words.OFF_BEFORE))}) ?[0-9]"
)


def set_fraction(quantity: Quantity, top: Decimal, bottom: Decimal, role: Role) -> None:
    quantity.value, quantity.parts, quantity.role = top / bottom, (top, bottom), role
    percent = quantity.value * 100
    quantity.others = (percent, round(percent, 0), round(percent, 1)) if top < bottom else ()
    quantity.digits = None


def _vulgar(char: str) -> tuple[Decimal, Decimal]:
    top, bottom = unicodedata.normalize("NFKC", char).split("⁄")
    return Decimal(top), Decimal(bottom)


def _read_notation(text: Text, quantity: Quantity) -> None:
    """Fractions and powers of ten."""
    end, value = quantity.end, quantity.value
    if power := _POWER.match(text.lower, end):
        exponent = unicodedata.normalize("NFKC", power[1] or power[2] or power[3]).replace("−", "-")
        if re.fullmatch(r"[-+]?[0-9]+", exponent):
            quantity.parts = (value, Decimal(10), abs(Decimal(exponent)))
            quantity.value, quantity.end = value.scaleb(int(exponent)), power.end()
            quantity.digits, quantity.others = None, ()
    elif quantity.parts:
        return
    elif mixed := _MIXED.match(text.folded, end):
        top, bottom = _vulgar(mixed[1]) if mixed[1] else (Decimal(mixed[2]), Decimal(mixed[3]))
        quantity.value, quantity.end, quantity.digits = value + top / bottom, mixed.end(), None
        quantity.parts = (value, top, bottom)
    elif (slashed := _SLASHED.match(text.folded, end)) and 0 < value < 1000:
        set_fraction(quantity, value, Decimal(slashed[1]), "slashed")
        quantity.end = slashed.end()
        if text.quote(quantity.span) == "24/7":
            quantity.certainty, quantity.others = Certainty.POSSIBLE, quantity.parts


def _read_share(text: Text, quantity: Quantity) -> bool:
    """`3分の1`, `3割` and `八折`."""
    lower, value = text.lower, quantity.value
    if value and (out_of := _OUT_OF.match(lower, quantity.end)):
        at = out_of.end()
        if run := RUN.match(lower, at):
            top = read_run(run, text.lexicon)
        elif numeral := text.lexicon.numerals.after(lower, at):
            top = Quantity(at, numeral[0], Decimal(numeral[1].value))
        else:
            return False
        extend(text, top)
        set_fraction(quantity, top.value, value, "fraction")
        quantity.end = top.end
        return True
    if value <= 10 and (tenths := _TENTHS.match(lower, quantity.end)):
        rest = Decimal(5 if tenths[3] else f"{tenths[1] or 0}.{tenths[2] or 0}").normalize()
        quantity.value = value * 10 + rest
        quantity.others, quantity.end = (quantity.value / 100,), tenths.end()
    elif value < 100 and lower.startswith("折", text.skip(quantity.end)):
        paid = value * 10 if value < 10 else value
        quantity.value, quantity.others, quantity.label = 100 - paid, (paid,), DISCOUNT
        quantity.end = text.skip(quantity.end) + 1
    else:
        return False
    quantity.units, quantity.digits, quantity.parts = ("%",), None, ()
    return True


def read_context(text: Text, quantity: Quantity, floor: int) -> None:
    """Read what the words around a number make of it. `floor` is the end of the one before."""
    if quantity.role != "code":
        if text.lexicon.cjk and _read_share(text, quantity):
            return
        plain = quantity.scale == 1 and not quantity.role
        if plain and (read_time(text, quantity) or read_year(text, quantity)):
            return
    read_unit(text, quantity, floor)
    read_sign(text, quantity, floor)


def _read_name(text: Text, quantity: Quantity, floor: int) -> bool:
    """The digits of A320, COVID-19 or H2O."""
    start = quantity.start
    if known := _SPELLED_OUT.before(text.lower, start - (text.lower[start - 1 : start] in "-‑")):
        quantity.role, quantity.label = "name", text.lower[known[0] : start].rstrip("-‑")
        if quantity.label == "fy":
            quantity.role, quantity.others = "", (quantity.value % 100 + 2000,)
        return True
    if not text.folded[start - 1 : start].isascii() or text.folded[start - 1 : start] == " ":
        return False
    name = _NAME.search(text.lower, max(floor, start - 13), start)
    if not name or UNITS_BEFORE.before(text.folded, start) or name[1] == "x":
        return False
    if name[0].endswith("-") and not text.folded[name.start() : start - 1][-1].isupper():
        return False
    if (
        text.lexicon.language != "en"
        and text.folded[name.start() : start].islower()
        and len(name[1]) > 2
    ):
        return False
    quantity.role, quantity.label = "name", name[1]
    if name[1] in number_words.ERA_INITIALS and quantity.value < 65:
        quantity.others += (quantity.value + number_words.ERA_INITIALS[name[1]],)
    if quantity.end - start == 2:
        quantity.others += (quantity.value + 2000,)
    return True


def read_digits(text: Text) -> list[Quantity]:
    found: list[Quantity] = []
    floor = 0
    while match := _START.search(text.folded, floor):
        if date := read_date(text, match.start()):
            found += date
            floor = date[-1].end
            continue
        at = match.start()
        leading_point = at > floor and text.folded[at - 1] == "." and RUN.match(text.folded, at - 1)
        if run := leading_point or RUN.match(text.folded, at):
            quantity = read_run(run, text.lexicon)
        else:
            quantity = Quantity(*match.span(), Decimal(0))
            set_fraction(quantity, *_vulgar(match[0]), "fraction")
        if not _read_name(text, quantity, floor):
            if not quantity.role:
                _read_notation(text, quantity)
                if not quantity.role and text.folded[quantity.start - 1 : quantity.start] != "제":
                    extend(text, quantity)
            read_context(text, quantity, floor)
        found.append(quantity)
        floor = max(quantity.extent[1], match.end())
    return found


def settle_discounts(quantities: list[Quantity], other: Text) -> None:
    """Opposite a text that speaks of what is taken off, `八折` is not 80%."""
    discounts = [quantity for quantity in quantities if quantity.label == DISCOUNT]
    if discounts and _TAKEN_OFF.search(other.lower):
        for quantity in discounts:
            quantity.others = ()


def link_ranges(text: Text, quantities: list[Quantity]) -> None:
    """In `3 to 5 million km`, the 3 may share the scale, the unit, or a time's half of the day."""
    real = [
        quantity
        for quantity in quantities
        if quantity.certainty > Certainty.POSSIBLE or quantity.value == 1
    ]
    for second, first in pairwise(reversed(real)):
        gap_start, gap_end = first.extent[1], second.extent[0]
        if not 0 <= gap_end - gap_start <= _LONGEST_JOINER:
            continue
        joiner = text.lower[gap_start:gap_end].strip()
        if joiner not in _JOINERS:
            if joiner.isalpha() and not first.units and first.scale < second.scale:
                first.others += (first.value * second.scale / first.scale,)
            continue
        if joiner in _RANGE_JOINERS:
            first.range_end = second
        if first.role == "time" and not second.role and not second.units and second.value <= 12:
            second.others += (second.value + 12,)
        if first.role or first.unit_span:
            if first.unit_span and first.unit_span[0] < first.start and not second.units:
                second.units = first.units
            if first.role or first.unit_span is None or first.unit_span[0] > first.start:
                continue
        if second.role == "time" and first.value < 25 and first.value % 1 < Decimal("0.6"):
            set_time(first, int(first.value), int(first.value % 1 * 100), -1)
        elif second.role == "month" and first.value <= 12 and text.lexicon.cjk:
            first.role = "month"
        elif second.scale > 1 and first.scale < second.scale:
            factor = second.scale / first.scale
            first.others += tuple(reading * factor for reading in first.readings)
        if second.units and not first.units and joiner not in ",、/":
            first.units = second.units
        if second.offset == 0 and first.offset and second.value < 100:
            second.others += (second.value + first.offset,)
