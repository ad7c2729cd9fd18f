"""Turn what the matching left over into faults, graded by how often such a fault is real."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from decimal import Decimal

from rapidfuzz.distance import OSA

from postedit.detect.rules.quantities import number_words
from postedit.detect.rules.quantities.conversions import units_clash
from postedit.detect.rules.quantities.lexicon import Lexicon
from postedit.detect.rules.quantities.matching import Couple, Matching
from postedit.detect.rules.quantities.quantity import REACH, Certainty, Fault, Quantity, near
from postedit.detect.rules.quantities.repairs import unit_repair, value_repair
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.units import UNITS, dimensions
from postedit.segment import Severity, Side

_CALENDAR_ROLES = ("month", "day", "time")


def _plainly(value: Decimal) -> str:
    return f"{value.normalize():,f}" if value >= 10000 else f"{value.normalize():f}"


def _describe(text: Text, quantity: Quantity) -> str:
    end = quantity.extent[1] + (quantity.role in ("month", "day") and text.lexicon.cjk)
    written = text.quote((quantity.extent[0], end))
    compound = quantity.scale > 1 or quantity.offset or (not quantity.digits and text.lexicon.cjk)
    if compound and quantity.role in ("", "year"):
        return f"{written} ({_plainly(quantity.value)})"
    return written


def _comparable(source: Quantity, target: Quantity) -> bool:
    """Whether one could be a wrong rendering of the other."""
    if "name" in (source.role, target.role):
        return source.label == target.label
    if source.role != target.role and any(
        one.role in ("month", "time")
        and (
            other.role
            or other.units
            or other.value > 24
            or min(one.certainty, other.certainty) < Certainty.SURE
        )
        for one, other in ((source, target), (target, source))
    ):
        return False
    if source.certainty is not Certainty.SURE and target.certainty is not Certainty.SURE:
        if source.role != target.role:
            return False
    if source.units and target.units:
        return bool(dimensions(source.units) & dimensions(target.units))
    return True


def _kinds(quantity: Quantity) -> list[Hashable]:
    if quantity.role == "name":
        return [quantity.label]
    return [quantity.role] if quantity.role in _CALENDAR_ROLES else list(quantity.units)


def _unique_couples(matching: Matching, keys: Callable[[Quantity], list[Hashable]]) -> list[Couple]:
    """Leftovers that are the only ones of their kind on both sides."""
    sides = []
    for side in (matching.lost, matching.added):
        firm = {key for q in side if q not in matching.excused for key in keys(q)}
        # A number that is merely repeated stands in only where no other is left.
        entries = [
            (key, q)
            for q in side
            for key in keys(q)
            if q not in matching.excused or key not in firm
        ]
        counts = Counter(key for key, _ in entries)
        sides.append({key: quantity for key, quantity in entries if counts[key] == 1})
    couples: list[Couple] = []
    done: set[Quantity] = set()
    for key, source in sides[0].items():
        target = sides[1].get(key)
        if not target or source in done or target in done or not _comparable(source, target):
            continue
        excused = [quantity for quantity in (source, target) if quantity in matching.excused]
        digits = all(quantity.certainty is Certainty.SURE for quantity in (source, target))
        alike = source.shares_unit(target) and Certainty.SURE in (
            source.certainty,
            target.certainty,
        )
        if excused and not alike and (not digits or (len(excused) == 2 and not _kinds(source))):
            continue
        couples.append((source, target))
        done.update((source, target))
    matching.drop(done)
    return couples


def _counts_from_zero(lexicon: Lexicon) -> bool:
    return not {lexicon.tag, lexicon.language}.isdisjoint(number_words.GROUND_FLOOR_IS_ZERO.split())


def _fair(matching: Matching, source: Quantity, target: Quantity) -> bool:
    src, mt = matching.src, matching.mt
    if "floor" in source.units + target.units:
        shift = _counts_from_zero(src.lexicon) - _counts_from_zero(mt.lexicon)
        if target.value - source.value == shift:
            return True
    for hours, bare in ((source, target), (target, source)):
        if hours.units == ("h",) and not bare.units and hours.value - 12 == bare.value <= 12:
            return True
    for share, factor in ((source, target), (target, source)):
        # 200% is 两倍, and a rise of 200% is three times as much.
        if (
            share.units == ("%",)
            and not factor.units
            and share.value in (factor.value * 100, factor.value * 100 - 100)
        ):
            return True
    # A scale word of a language without data would explain a power of ten.
    for text, bare, scaled in ((mt, target, source), (src, source, target)):
        unread = text.lexicon.guessed or not text.lexicon.scales.entries
        if unread and bare.scale == 1 and bare.value and scaled.value >= 1000 * bare.value:
            if (scaled.value / bare.value).normalize().as_tuple().digits == (1,) and not bare.units:
                return True
    # "£120 million" as "120 £ millioner": the scale word stands apart.
    for quantities, bare, scaled in (
        (matching.target, target, source),
        (matching.source, source, target),
    ):
        if bare.scale == 1 and bare.value and scaled.value >= 1000 * bare.value:
            after = bisect_left(quantities, bare.end, key=lambda quantity: quantity.start)
            if any(
                q.start < bare.end + 12 and not q.digits and q.value * bare.value == scaled.value
                for q in quantities[after : after + 3]
            ):
                return True
    copied = src.folded[source.start : source.end] == mt.folded[target.start : target.end]
    # In brackets and with no unit, "(102,104)" lists two reference signs.
    listing = src.folded[source.start - 1 : source.start] in ("(", "[") and not source.units
    return copied and listing


def _slip(right: Decimal, wrong: Decimal) -> bool:
    digits = [value.normalize().as_tuple().digits for value in (right, wrong)]
    return sorted(digits[0]) == sorted(digits[1]) or OSA.distance(*digits) == 1


def _wrong_value(matching: Matching, couple: Couple, *, alone: bool) -> Fault:
    source, target = couple
    src, mt = matching.src, matching.mt
    message = f"The source has {_describe(src, source)}."
    if (
        src.folded[source.start : source.end] == mt.folded[target.start : target.end]
        and source.parts
    ):
        message = f"{src.quote(source.span)} is {_plainly(source.value)} in the source, but reads as {_plainly(target.value)} here."
    alike = source.shares_unit(target) or (source.role == target.role != "")
    in_digits = source.certainty is target.certainty is Certainty.SURE
    doubt = source in matching.excused or target in matching.excused
    convertible = any(
        UNITS[unit].customary or UNITS[unit].dimension == "money"
        for unit in source.units + target.units
    )
    safe = alike or (not convertible and not units_clash(source, target) and not doubt)
    if (
        in_digits
        and not alike
        and dimensions(source.units + target.units) - {"duration", "share", "floor"}
    ):
        # One unit is unknown, so this may be a conversion, unless it looks like a slip.
        safe = safe and _slip(source.value, target.value)
    safe = safe and matching.joined.isdisjoint(couple)
    if not in_digits:
        # Words may count something else, or have been read only in part.
        few = sum(q.certainty > Certainty.POSSIBLE for q in matching.source[:20]) <= 2
        read = all(
            q.digits or text.lexicon.well_covered for text, q in ((src, source), (mt, target))
        )
        safe = safe and read and (alike or bool(source.digits) or few)
    if "°" in source.units and "en" in (src.lexicon.language, mt.lexicon.language):
        # A difference of 10 degrees Fahrenheit is one of about 5 Celsius.
        safe = safe and (mt.lexicon.cjk or src.lexicon.cjk or _slip(source.value, target.value))
    if doubt:
        # Which of two equal numbers is the wrong one, or is it one of those left over?
        rivals = near(matching.target, target.start)
        safe = safe and not any(
            q is not target
            and q.certainty is Certainty.SURE
            and ((q.value, q.units) == (target.value, target.units) or q in matching.added[:REACH])
            for q in rivals
        )
    repair = (
        value_repair(src, source, mt, target)
        if alone and safe and source.sign == target.sign
        else []
    )
    severity: Severity = "critical" if alike or in_digits or alone else "major"
    confidence = 1.0 if alone and in_digits and not doubt else 0.9 if alike else 0.8
    return Fault("value", severity, "mt", target.extent, message, confidence, repair)


def _stray_for_word(matching: Matching) -> Couple | None:
    """A lone stray number, opposite a lone `one`, `second` or `May` that nothing translates."""
    left = [q for q in (*matching.lost, *matching.added) if q not in matching.excused]
    if len(left) != 1 or left[0].certainty is not Certainty.SURE or left[0].value > 20:
        return None
    stray, is_lost = left[0], left[0] in matching.lost
    own, others = (matching.source, matching.target)[:: 1 if is_lost else -1]
    said = {q.value for q in own if q.certainty > Certainty.POSSIBLE or q.candidate}
    words = [
        word
        for word in others
        if word.candidate
        and word.certainty is Certainty.POSSIBLE
        and word.value not in said
        and word.role == stray.role
        and word.units == stray.units
    ]
    short = max(len(matching.src.raw), len(matching.mt.raw)) < 120
    if len(words) != 1 or not (short or stray.units or stray.role):
        return None
    return (stray, words[0]) if is_lost else (words[0], stray)


def wrong_values(matching: Matching) -> Iterator[Fault]:
    if not (matching.lost or matching.added):
        return
    matching.pair_near(lambda source, target: _fair(matching, source, target))
    by_kind = _unique_couples(matching, _kinds)
    last = _unique_couples(matching, lambda quantity: [""])
    for couple in (*by_kind, *last):
        yield _wrong_value(matching, couple, alone=True)

    def unexplained(source: Quantity, target: Quantity) -> bool:
        sure = Certainty.SURE in (source.certainty, target.certainty)
        excused = source in matching.excused or target in matching.excused
        return sure and not excused and _comparable(source, target)

    for couple in (
        *matching.pair_near(lambda s, t: s.shares_unit(t) and unexplained(s, t)),
        *matching.pair_near(unexplained),
    ):
        yield _wrong_value(matching, couple, alone=False)
    if couple_with_word := _stray_for_word(matching):
        matching.drop(couple_with_word)
        source, target = couple_with_word
        fault = _wrong_value(matching, couple_with_word, alone=True)
        certain = source.role == "month" or source.shares_unit(target)
        yield fault if certain else fault._replace(severity="major", confidence=0.6, repair=())


def wrong_units(matching: Matching) -> Iterator[Fault]:
    src, mt = matching.src, matching.mt
    for source, target in matching.other_unit:
        article = source.value == 1 and not (source.digits and target.digits)
        if article or not (source.unit_span and target.unit_span):
            continue
        message = f"The source has {src.quote(source.extent)}."
        shared = dimensions(source.units) & dimensions(target.units)
        if not shared:
            yield Fault("unit", "major", "mt", target.extent, message, 0.6)
        elif shared == {"money"}:
            yield Fault("currency", "critical", "mt", target.extent, message, 0.95)
        else:
            repair = unit_repair(source, mt, target)
            yield Fault("unit", "critical", "mt", target.extent, message, 0.95, repair)


def _stray_grade(
    text: Text, quantity: Quantity, side: Side, other: Lexicon
) -> tuple[Severity, float] | None:
    """How much it means that the other side has no such number."""
    if quantity.role == "name":
        spelled_out = (
            quantity.label in number_words.SPELLED_OUT_NAMES.split() or quantity.value < 10
        )
        return None if spelled_out else ("minor", 0.5)
    if quantity.certainty is not Certainty.SURE:
        telling = quantity.value > 2 and not quantity.role and other.well_covered
        return ("minor", 0.3) if telling else None
    if quantity.value <= 1 and quantity.value % 1 == 0 and not quantity.role:
        physical = dimensions(quantity.units) - {"duration", "floor"}
        return ("minor", 0.5) if physical and side == "src" else None
    if quantity.value == 2 and text.lexicon.cjk and side == "mt":
        return "minor", 0.2
    unspoken = other.well_covered or quantity.value > 100 or quantity.value % 1
    if side == "src" and unspoken and (quantity.units or quantity.value > 12):
        return "major", 0.7
    return "minor", 0.5


def strays(matching: Matching) -> Iterator[Fault]:
    """Numbers that only one side has."""
    for quantity in matching.lost:
        if quantity not in matching.excused and (
            grade := _stray_grade(matching.src, quantity, "src", matching.mt.lexicon)
        ):
            message = f"The translation lacks {_describe(matching.src, quantity)}."
            yield Fault("missing", grade[0], "src", quantity.extent, message, grade[1])
    for quantity in matching.added:
        if quantity not in matching.excused and (
            grade := _stray_grade(matching.mt, quantity, "mt", matching.src.lexicon)
        ):
            message = f"The source has no {_describe(matching.mt, quantity)}."
            yield Fault("added", grade[0], "mt", quantity.extent, message, grade[1])
