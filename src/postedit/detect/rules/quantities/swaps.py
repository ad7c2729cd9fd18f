"""Right values on the wrong things: `A 5, B 8` as `A 8, B 5`, or a range run backwards."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from postedit.detect.rules.quantities import things
from postedit.detect.rules.quantities.matching import Couple, Matching
from postedit.detect.rules.quantities.quantity import Certainty, Fault, Quantity, Span
from postedit.detect.rules.quantities.repairs import value_repair
from postedit.detect.rules.quantities.text import Text
from postedit.patterns import lazy
from postedit.segment import Severity

_YEAR = lazy(r"(?<![0-9])(?<![0-9][.,])(?:19|20)[0-9]{2}(?![0-9])")
_SERIAL = lazy(r"(?<![0-9])(?<![0-9][.,])(?:(?:19|20)[0-9]{2}|[1-9])(?![0-9]|[.,][0-9])")
_CONJUNCTION = lazy(
    r";|\b(?:and|und|et|y|e|и|а|ve|và|और|while|but|whereas|während|tandis|mientras)\b|\sو|และ"
)
_BREAK = lazy(
    rf"[,、。.，،]|{_CONJUNCTION.pattern}|\b(?:or|oder|ou)\b|[와과고며]\s|と|及び|および|和"
)
_LONGEST_CLAUSE = 70
_SHORT_SEGMENT = 160
_FEW_NUMBERS = 4


class _Clause(NamedTuple):
    """The words on both sides of a number."""

    labels: set[Hashable]
    spans: tuple[Span, Span]


def _is_year(quantity: Quantity) -> bool:
    plain = not quantity.parts and quantity.units in ((), ("year",))
    return plain and 1900 <= quantity.value <= 2100


def _clause(text: Text, start: int, end: int, quantity: Quantity) -> _Clause:
    spans = (start, quantity.extent[0]), (quantity.extent[1], end)
    serials = _SERIAL if quantity.units or quantity.value > 9 else _YEAR
    labels: set[Hashable] = set()
    for span in spans:
        labels.update(things.named(text, span), serials.findall(text.folded, *span))
    return _Clause(labels, spans)


def _clauses(text: Text, one: Quantity, other: Quantity) -> list[_Clause]:
    """What each of two neighbouring numbers is said of, if a clause break parts them."""
    first, second = sorted((one, other), key=lambda quantity: quantity.start)
    gap = first.extent[1], second.extent[0]
    if gap[1] - gap[0] > 2 * _LONGEST_CLAUSE:
        return []
    between = list(_BREAK.finditer(text.folded, *gap))
    if not between or between[-1].start() - between[0].end() > 2:
        return []
    start = max(0, first.extent[0] - _LONGEST_CLAUSE)
    end = min(len(text.folded), second.extent[1] + _LONGEST_CLAUSE)
    start = max([start, *(m.end() for m in _BREAK.finditer(text.folded, start, first.extent[0]))])
    closing = _BREAK.search(text.folded, second.extent[1], end)
    clauses = [
        _clause(text, start, between[0].start(), first),
        _clause(text, between[-1].end(), closing.start() if closing else end, second),
    ]
    return clauses if first is one else clauses[::-1]


def _links(text_clauses: list[tuple[Text, list[_Clause]]], *, deep: bool) -> set[tuple[int, int]]:
    """Which clause of the source speaks of the same thing as which clause of the target."""
    labels, words = [], []
    for text, clauses in text_clauses:
        found = [set(clause.labels) for clause in clauses]
        spelt: list[set[str]] = [set(), set()]
        for index, clause in enumerate(clauses if deep else ()):
            for span in clause.spans:
                found[index] |= things.known(text, span)
                spelt[index] |= things.words(text, span)
        labels.append((found[0] - found[1], found[1] - found[0]))
        words.append((spelt[0] - spelt[1], spelt[1] - spelt[0]))
    ways = [(old, new) for old in (0, 1) for new in (0, 1)]
    return {
        (old, new)
        for old, new in ways
        if labels[0][old] & labels[1][new] or things.have_cognate(words[0][old], words[1][new])
    }


def _coordinated(text: Text, first: Quantity, second: Quantity) -> bool:
    """Whether two clauses are of one rank. Either may come first after "if" or "compared with"."""
    return text.lexicon.cjk or bool(_CONJUNCTION.search(text.folded, first.end, second.start))


def _between_clauses(matching: Matching, one: Couple, other: Couple) -> bool | None:
    """True if the things that the values belong to prove a swap, and False if they suggest it."""
    src, mt = matching.src, matching.mt
    old = _clauses(src, one[0], other[0])
    new = _clauses(mt, one[1], other[1]) if old else []
    if not new:
        return None
    # A clause of the target is numbered by the value that it holds.
    sides, crossed = [(src, old), (mt, new)], {(0, 1), (1, 0)}
    links = _links(sides, deep=False)
    if links == crossed:
        return True
    if other[1].start > one[1].start or len(src.raw) > _SHORT_SEGMENT:
        return None
    links = _links(sides, deep=True)
    if links == crossed:
        return True
    # Translators keep the order of clauses, but sort lists and move ordinals about.
    in_digits = all(quantity.digits for quantity in (*one, *other))
    worded = all(sum(end - start for start, end in clause.spans) > 1 for clause in (*old, *new))
    alone = sum(source.units == one[0].units for source, _ in matching.same) == 2
    parallel = alone and _coordinated(src, one[0], other[0]) and _coordinated(mt, other[1], one[1])
    return False if in_digits and worded and (links or parallel) and links <= crossed else None


def _counts_something(text: Text, quantity: Quantity) -> bool:
    return text.folded[quantity.end : quantity.end + 2].strip().isalpha()


def _units_crossed(matching: Matching, one: Couple, other: Couple) -> bool:
    """`2 tablets every 6 hours` as `6 tablets every 2 hours`: a unit has changed its number."""
    if any(q.certainty is not Certainty.SURE or q.range_end for q in (*one, *other)):
        return False
    for text, side in ((matching.src, 0), (matching.mt, 1)):
        first, second = sorted((one[side], other[side]), key=lambda quantity: quantity.start)
        if _BREAK.search(text.folded, first.end, second.start) or first.end + 2 > second.start:
            return False  # One unit may serve both numbers.
    return any(
        bool(source.unit_span and moved.unit_span)
        and source.shares_unit(moved)
        and not (target.units or bare.units)
        and _counts_something(matching.src, bare)
        and _counts_something(matching.mt, target)
        for (source, target), (bare, moved) in ((one, other), (other, one))
    )


def _swapped(matching: Matching) -> Iterator[tuple[Couple, Couple, bool]]:
    """Two couples whose values changed places, and whether that is proven."""
    counts = Counter(source.value for source, _ in matching.same)
    values = [(s, t) for s, t in matching.same if not (s.role or t.role or _is_year(s))]
    if len(values) <= _FEW_NUMBERS:
        for one, other in combinations((c for c in values if counts[c[0].value] == 1), 2):
            if _units_crossed(matching, one, other):
                yield one, other, True
                return
    if len(values) > 2 and any(source.units or source.value > 9 for source, _ in values):
        # Beside measures, a bare digit names a thing: "pump 1".
        values = [(s, t) for s, t in values if s.units or s.value > 9 or s.range_end or t.units]
    values.sort(key=lambda couple: (couple[0].units, couple[0].start))
    for one, other in pairwise(values):
        (first, first_target), (second, second_target) = one, other
        if counts[first.value] > 1 or counts[second.value] > 1 or first.units != second.units:
            continue
        if first.range_end is second:
            ways = {text.lexicon.locale.text_direction for text in (matching.src, matching.mt)}
            # "50-20%" may be put in order, but a fall "from 50 to 20%" may not.
            gap = matching.src.folded[first.extent[1] : second.extent[0]]
            directed = first.value < second.value or any(map(str.isalpha, gap))
            backwards = second_target.range_end is first_target and "rtl" not in ways
            if backwards and directed and first.units:
                yield one, other, False
        elif (proven := _between_clauses(matching, one, other)) is not None:
            yield one, other, proven


def faults(matching: Matching) -> Iterator[tuple[Quantity, Fault]]:
    """Each with the target quantity that it concerns. The first of a swap carries its repair."""
    src, mt = matching.src, matching.mt
    for one, other, proven in _swapped(matching) if len(matching.same) > 1 else ():
        edits = [value_repair(src, a[0], mt, b[1]) for a, b in ((one, other), (other, one))]
        repair = edits[0] + edits[1] if proven and all(edits) else []
        repair.sort(key=lambda edit: edit.start)
        first, second = sorted((one[1], other[1]), key=lambda quantity: quantity.start)
        names = f"{src.quote(one[0].extent)} and {src.quote(other[0].extent)}"
        message = f"{names} {'have' if proven else 'seem to have'} changed places."
        severity: Severity = "critical" if proven else "major"
        confidence = 0.9 if proven else 0.7
        yield first, Fault("swap", severity, "mt", first.extent, message, confidence, repair)
        yield second, Fault("swap", severity, "mt", second.extent, message, confidence)
