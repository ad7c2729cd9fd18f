"""Reasons to leave two differing numbers alone, or to report them without a repair."""

from bisect import bisect_left
from decimal import Decimal

from rapidfuzz.distance import OSA

from postedit.detect.rules.quantities.conversions import units_clash
from postedit.detect.rules.quantities.lexicon import Lexicon
from postedit.detect.rules.quantities.matching import Matching
from postedit.detect.rules.quantities.number_words import GROUND_FLOOR_IS_ZERO
from postedit.detect.rules.quantities.quantity import REACH, Certainty, Quantity, near
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.units import UNITS, dimensions

_NEVER_CONVERTED = {"duration", "floor"}
_SHORT_SEGMENT = 80


def _counts_from_zero(lexicon: Lexicon) -> bool:
    return not {lexicon.tag, lexicon.language}.isdisjoint(GROUND_FLOOR_IS_ZERO.split())


def _is_listing(text: Text, quantity: Quantity) -> bool:
    """`(102,104)` lists reference signs, and `2,4-dichloro` positions in a molecule."""
    if not quantity.parts or quantity.units or quantity.role:
        return False
    before, after = (
        text.folded[quantity.start - 1 : quantity.start],
        text.folded[quantity.end : quantity.end + 1],
    )
    return (before in ("(", "[") and after in (")", "]", ";")) or (
        after == "-" and "," in text.quote(quantity.span) and quantity.parts[-1] < 100
    )


def _restates(text: Text, beside: list[Quantity], bare: Quantity, other: Quantity) -> bool:
    """Whether a number can say what `other` says, with words that were not read as its own."""
    if bare.scale > 1 or not bare.value:
        return False
    ratio = (other.value / bare.value).normalize()
    if ratio >= 1000 and ratio.as_tuple().digits == (1,):
        lexicon = text.lexicon
        indian = ratio in (10**5, 10**7) and not lexicon.well_covered
        unread = lexicon.guessed or indian or not lexicon.scales.entries
        after = bisect_left(beside, bare.end, key=lambda quantity: quantity.start)
        # In "120 £ millioner", the scale word stands apart.
        apart = any(
            word.start < bare.end + 12 and not word.digits and word.value == ratio
            for word in beside[after : after + 3]
        )
        if apart or (unread and not bare.units):
            return True
    if bare.units:
        return False
    if other.units == ("h",):
        return other.value - 12 == bare.value <= 12
    # 200% is 两倍, and a rise of 200% is three times as much.
    return other.units == ("%",) and other.value / 100 in (bare.value, bare.value - 1)


def _in_foreign_marks(text: Text, quantity: Quantity, ending: str) -> bool:
    """Whether `30,000 pupils` is likelier grouped in another country's way than a decimal."""
    written = text.quote(quantity.span)
    as_decimal = len(quantity.parts) == 2 and 1 <= quantity.value < 1000 and not quantity.role
    counts = dimensions(quantity.units) <= {"money"}
    return as_decimal and counts and written.endswith(ending) and written[-4:-3] in (".", ",")


def _scale_unread(text: Text, bare: Quantity, other: Quantity) -> bool:
    """Whether the word after a number may be a form of "thousand" that is not listed."""
    thousandfold = other.value in (bare.value * 1000**power for power in (1, 2, 3))
    return thousandfold and not (bare.units or bare.parts or text.lexicon.well_covered)


def fair(matching: Matching, source: Quantity, target: Quantity) -> bool:
    src, mt = matching.src, matching.mt
    if "floor" in source.units + target.units:
        shift = _counts_from_zero(src.lexicon) - _counts_from_zero(mt.lexicon)
        if target.value - source.value == shift:
            return True
    return (
        (source.parts == target.parts and _is_listing(src, source))
        or (_in_foreign_marks(src, source, "000") and source.value * 1000 == target.value)
        or _restates(mt, matching.target, target, source)
        or _restates(src, matching.source, source, target)
    )


def of_one_kind(source: Quantity, target: Quantity) -> bool:
    return source.shares_unit(target) or source.role == target.role != ""


def _slip(right: Decimal, wrong: Decimal) -> bool:
    """One digit differs, digits changed places, or the decimal point moved."""
    digits = [f"{value:f}".replace(".", "") for value in (right, wrong)]
    reordered = sorted(digits[0].strip("0")) == sorted(digits[1].strip("0"))
    return reordered or OSA.distance(*digits) == 1


def _may_be_converted(matching: Matching, source: Quantity, target: Quantity) -> bool:
    """Into or from a unit whose name was not recognised."""
    units = source.units + target.units
    if source.shares_unit(target):
        # A difference of 10 degrees Fahrenheit is one of about 5 degrees Celsius.
        lexicons = matching.src.lexicon, matching.mt.lexicon
        possible = "°" in source.units and not any(lexicon.cjk for lexicon in lexicons)
        return possible and not _slip(source.value, target.value)
    if any(UNITS[unit].customary or UNITS[unit].dimension == "money" for unit in units):
        return True
    if "century" in units:
        return True  # The 19th century is the 1800s.
    if "area" in dimensions(units) or "volume" in dimensions(units):
        return True  # Many local units of these are a power of ten of a metric one.
    return bool(dimensions(units) - _NEVER_CONVERTED) and not _slip(source.value, target.value)


def _words_are_clear(matching: Matching, source: Quantity, target: Quantity) -> bool:
    """A number word may count something else, or have been read only in part."""
    if target.certainty is not Certainty.SURE and not matching.mt.lexicon.well_covered:
        return False
    if source.certainty is not Certainty.SURE and not matching.src.lexicon.well_covered:
        alone = all(source.start <= q.start < source.end for q in matching.source[: 3 * REACH])
        return alone and len(matching.src.raw) < _SHORT_SEGMENT
    if source.certainty is Certainty.SURE or source.offset or of_one_kind(source, target):
        return True
    return sum(q.certainty > Certainty.POSSIBLE for q in matching.source[: 3 * REACH]) <= 2


def _has_rival(matching: Matching, target: Quantity) -> bool:
    """Whether an equal number, or another stray one, could as well be the wrong one."""
    stray = any(other.certainty is Certainty.SURE for other in near(matching.added, target.start))
    return stray or matching.occurrences[target.value, target.units] > 1


def _is_fragment(left: list[Quantity], quantity: Quantity) -> bool:
    """Whether it touches another unmatched number, as in `3, 000` for 3,000."""
    return any(
        other.digits and max(other.start - quantity.end, quantity.start - other.end) <= 2
        for other in near(left, quantity.start)
    )


def _has_half(side: list[Quantity], quantity: Quantity) -> bool:
    """`3 and a half`."""
    return any(
        other.value == Decimal("0.5") and not other.digits and 0 <= other.start - quantity.end < 14
        for other in near(side, quantity.start)
    )


def _same_field(src: Text, source: Quantity, target: Quantity) -> bool:
    """A day or a month is mended only from a date."""
    if target.role not in ("day", "month") or source.role == target.role:
        return True
    around = src.folded[max(0, source.start - 1) : source.end + 1]
    return source.value <= (31 if target.role == "day" else 12) and "/" in around


def one_answer(matching: Matching, source: Quantity, target: Quantity) -> bool:
    """Whether the target is surely meant to have the source's value."""
    couple = source, target
    if not matching.excused.isdisjoint(couple) and (
        not of_one_kind(*couple) or _has_rival(matching, target)
    ):
        return False
    return (
        source.sign == target.sign
        and matching.joined.isdisjoint(couple)
        and not units_clash(*couple)
        and not any(q.range_end and q.range_end.scale > q.scale for q in couple)
        and not (_is_fragment(matching.lost, source) or _is_fragment(matching.added, target))
        and not (_has_half(matching.source, source) or _has_half(matching.target, target))
        and _same_field(matching.src, source, target)
        and not (_is_listing(matching.src, source) or _is_listing(matching.mt, target))
        and not _may_be_converted(matching, *couple)
        and not _in_foreign_marks(matching.src, source, "00")
        and not (_scale_unread(matching.src, *couple) or _scale_unread(matching.mt, target, source))
        and _words_are_clear(matching, *couple)
    )
