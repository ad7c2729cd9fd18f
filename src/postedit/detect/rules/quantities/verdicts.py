"""Turn what the matching left over into faults, graded by how often such a fault is real."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from decimal import Decimal

from postedit.detect.rules.quantities.doubts import fair, of_one_kind, one_answer
from postedit.detect.rules.quantities.matching import Couple, Matching
from postedit.detect.rules.quantities.quantity import PHRASE, Certainty, Fault, Quantity
from postedit.detect.rules.quantities.repairs import unit_repair, value_repair
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.units import dimensions
from postedit.segment import Severity

_CALENDAR_ROLES = ("month", "day", "time")


def _plainly(value: Decimal) -> str:
    return f"{value.normalize():,f}" if value >= 10000 else f"{value.normalize():f}"


def describe(text: Text, quantity: Quantity) -> str:
    end = quantity.extent[1] + (quantity.role in ("month", "day") and text.lexicon.cjk)
    written = text.quote((quantity.extent[0], end))
    compound = quantity.scale > 1 or quantity.offset or (not quantity.digits and text.lexicon.cjk)
    if compound and quantity.role in ("", "year"):
        return f"{written} ({_plainly(quantity.value)})"
    return written


def _comparable(source: Quantity, target: Quantity) -> bool:
    """Whether one could be a wrong rendering of the other."""
    if "name" in (source.role, target.role):
        quarters = "q" in (source.label, target.label) and max(source.value, target.value) <= 4
        return quarters or source.label == target.label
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
    if source.role != target.role and Certainty.SURE not in (source.certainty, target.certainty):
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
        digits = [quantity.certainty is Certainty.SURE for quantity in (source, target)]
        alike = source.shares_unit(target) and any(digits)
        if (
            excused
            and not alike
            and (not all(digits) or (len(excused) == 2 and not _kinds(source)))
        ):
            continue
        couples.append((source, target))
        done.update((source, target))
    matching.drop(done)
    return couples


def _wrong_value(matching: Matching, couple: Couple, *, alone: bool) -> Fault:
    """`alone` says that nothing else could be either one's partner."""
    source, target = couple
    src, mt = matching.src, matching.mt
    message = f"The source has {describe(src, source)}."
    if source.parts and src.quote(source.span) == mt.quote(target.span):
        meant, read = _plainly(source.value), _plainly(target.value)
        message = f"{src.quote(source.span)} means {meant} in the source, but {read} here."
    repairable = alone and one_answer(matching, source, target)
    repair = value_repair(src, source, mt, target) if repairable else []
    alike = of_one_kind(source, target)
    in_digits = source.certainty is target.certainty is Certainty.SURE
    severity: Severity = "critical" if alike or in_digits or alone else "major"
    certain = alone and in_digits and matching.excused.isdisjoint(couple)
    confidence = 1.0 if certain else 0.9 if alike else 0.8
    return Fault("value", severity, "mt", target.extent, message, confidence, repair)


def _stray_for_word(matching: Matching) -> Couple | None:
    """A lone stray number, opposite a lone `one`, `second` or `May` that nothing translates."""
    left = [q for q in (*matching.lost, *matching.added) if q not in matching.excused]
    if len(left) != 1 or left[0].value > 20:
        return None
    stray, is_lost = left[0], left[0] in matching.lost
    own, others = (matching.source, matching.target)[:: 1 if is_lost else -1]
    well_covered = matching.src.lexicon.well_covered and matching.mt.lexicon.well_covered
    if stray.certainty is not Certainty.SURE and not well_covered:
        return None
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
    words = [word for word in words if word.label == PHRASE] or words
    short = max(len(matching.src.raw), len(matching.mt.raw)) < 120
    if len(words) != 1 or not (short or stray.units or stray.role):
        return None
    return (stray, words[0]) if is_lost else (words[0], stray)


def wrong_values(matching: Matching) -> Iterator[Fault]:
    if not (matching.lost or matching.added):
        return
    matching.pair_near(lambda source, target: fair(matching, source, target))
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
            repair = unit_repair(src, source, mt, target)
            yield Fault("unit", "critical", "mt", target.extent, message, 0.95, repair)
