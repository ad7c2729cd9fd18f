"""Inclusive against exclusive bounds, and upper against lower ones."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from postedit.detect.document.tables import UNBOUNDED, row
from postedit.detect.patents.text import Number, Sides, Text
from postedit.patterns import lazy
from postedit.segment import Finding, Severity

_MEANING = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}
_OPPOSITE = {"ge": "lt", "lt": "ge", "gt": "le", "le": "gt"}
_SAME_WAY = {"ge": "gt", "gt": "ge", "le": "lt", "lt": "le"}
_SIGNS = {"≥": "ge", "≧": "ge", ">=": "ge", "≤": "le", "≦": "le", "<=": "le", ">": "gt", "<": "lt"}
_SIGN = lazy(r"(?:[≥≧≤≦]|(?<![a-z\d/\"'=-])[<>]=?)(?= ?[-−]?\d)")
_DASH = lazy(r"[-‐–—~〜]")
# What may stand between a bound and its number: signs, a short name such as pH, or a unit.
_BEFORE_NUMBER = lazy(r"[ $€£¥+±−-]*(?:(?:ph|de|d'|[为為是有]) ?)?[−-]?")
_AFTER_NUMBER = lazy(r"[^,;:、。はがをの은는]*(?:を|の)?")
_UNIT_WORDS = 3


class Bound(NamedTuple):
    start: int
    end: int
    relation: str
    number: Number | None
    stated: bool = True
    """False for the end of a range, which is inclusive without saying so."""
    doubtful: bool = False
    """Its word has other senses: "over 2 hours" may mean "during"."""


def _number_led(text: Text, end: int) -> Number | None:
    end += text.low.startswith(" ", end)
    if hedge := text.wording["about.leading"].match(text.low, end):
        end = hedge.end()
    number = text.number_after(end, 8)
    if not number or not _BEFORE_NUMBER.fullmatch(text.low, end, number.start):
        return None
    return number


def _number_trailed(text: Text, start: int) -> Number | None:
    number = text.number_before(start, 10 if text.lang in UNBOUNDED else 28)
    if not number or not _AFTER_NUMBER.fullmatch(text.low, number.end, start):
        return None
    between = text.low[number.end : start]
    if text.low[number.start - 1 : number.start] in ("第", "제", "(") or ")" in between[:2]:
        return None  # An ordinal or a reference sign: "the 1st threshold or more".
    return number if len(between.split()) <= _UNIT_WORDS else None


def _read(text: Text) -> list[Bound]:
    bounds = []
    taken: set[int] = set()
    for match in text.all("bound.leading"):
        number, relation = _number_led(text, match.end()), row(match)
        # Words such as "over" are bounds only before a number in digits.
        doubtful = relation.endswith("_")
        if relation != "none" and (not doubtful or (number and text.low[number.start].isdigit())):
            bounds.append(Bound(*match.span(), relation.rstrip("_"), number, True, doubtful))
            taken.update(range(*match.span()))
    for match in text.all("bound.trailing"):
        if match.end() - 1 not in taken:
            bounds.append(Bound(*match.span(), row(match), _number_trailed(text, match.start())))
    for match in _SIGN.finditer(text.low):
        bounds.append(Bound(*match.span(), _SIGNS[match[0]], _number_led(text, match.end())))
    return bounds


def _range_ends(text: Text, stated: list[Bound]) -> Iterator[Bound]:
    bounded = {bound.number for bound in stated}
    for low, high in pairwise(text.numbers):
        if high.start - low.end > 24 or not text.low[high.start].isdigit():
            continue
        if len(high.digits) == len(low.digits) == 1 and high.digits < low.digits:
            continue  # A subtraction.
        between = text.low[low.end : high.start]
        joiner = _DASH.search(between) or text.wording["joiner"].search(between)
        if joiner and row(joiner) in ("", "range") and len(between[: joiner.start()].split()) < 3:
            rest = text.wording["about.leading"].sub("", between[joiner.end() :]).strip()
            for number, relation in ((low, "ge"), (high, "le")):
                if not rest and number not in bounded:
                    yield Bound(low.start, high.end, relation, number, False)


def _span(bound: Bound) -> tuple[int, int]:
    number = bound.number or bound
    return min(bound.start, number.start), max(bound.end, number.end)


def _is_symbol(text: Text, bound: Bound) -> bool:
    return text.low[bound.start : bound.end] in _SIGNS


def _by_number(bounds: list[Bound]) -> dict[str, list[Bound]]:
    groups: dict[str, list[Bound]] = {}
    for bound in bounds:
        groups.setdefault(bound.number.digits if bound.number else "", []).append(bound)
    return groups


def _unmatched(bounds: list[Bound], others: list[Bound]) -> list[Bound]:
    present = Counter(bound.relation for bound in others)
    left = []
    for bound in bounds:
        present[bound.relation] -= 1
        if present[bound.relation] < 0:
            left.append(bound)
    return left


def _severity(
    sides: Sides, source: Bound, target: Bound, patent: bool, technical: Callable[[], bool]
) -> Severity | None:
    if _SAME_WAY[source.relation] != target.relation:
        if not (source.stated and target.stated and source.number):
            return None
        # "Not above 40" is "40 or below", and the negation may stand anywhere in the sentence.
        negated = any(_negated(text) for text in (sides.src, sides.mt))
        if negated and (not patent or _OPPOSITE[source.relation] == target.relation):
            return None
        return "critical" if patent or technical() else "major"
    if patent:
        return "critical" if source.number else "major"
    if not (source.stated and target.stated and source.number):
        return None
    if sides.src.is_measurement(source.number.end):
        return "major"
    # In everyday Japanese, Korean and Chinese, "100 or more" also serves for "more than 100".
    inclusive = sides.src if source.relation in ("ge", "le") else sides.mt
    loose = inclusive.lang in UNBOUNDED or source.doubtful or target.doubtful
    if "le" in (source.relation, target.relation):
        return "minor" if inclusive.lang == "zh" and not technical() else "major"
    if technical():
        return "major"
    return None if loose else "minor"


def _negated(text: Text) -> bool:
    rest = text.wording["bound.trailing"].sub(" ", text.wording["bound.leading"].sub(" ", text.low))
    return text.wording["negation"].search(rest) is not None


def check(sides: Sides, patent: bool, technical: Callable[[], bool]) -> Iterator[Finding]:
    src, mt = sides.src, sides.mt
    # Outside patents, only a bound on a number is judged.
    if not (patent or sides.has_digits or src.has("numeral")):
        return
    sources = _read(src)
    if not (sources or patent):
        return
    targets = _read(mt)
    if not (sources or targets):
        return
    wanted = _by_number([*sources, *_range_ends(src, sources)])
    given = _by_number([*targets, *_range_ends(mt, targets)])
    # A bound whose number was not seen on one side may still be the partner of one whose was.
    spare = {b.relation for digits in given.keys() - wanted.keys() for b in given[digits]}
    spare_sources = {b.relation for digits in wanted.keys() - given.keys() for b in wanted[digits]}
    for digits, bounds in wanted.items():
        if digits not in given:
            continue
        lost, added = _unmatched(bounds, given[digits]), _unmatched(given[digits], bounds)
        if not digits:
            lost = [bound for bound in lost if bound.relation not in spare]
            added = [bound for bound in added if bound.relation not in spare_sources]
        by_relation = {bound.relation: bound for bound in reversed(added)}
        for source in {bound.relation: bound for bound in reversed(lost)}.values():
            target = by_relation.get(_SAME_WAY[source.relation]) or (added[0] if added else None)
            if target and _is_symbol(src, source) and _is_symbol(mt, target) and digits:
                continue  # The quantity rules report this, with its repair.
            if target and (severity := _severity(sides, source, target, patent, technical)):
                message = (
                    f"The source's “{src.plain[slice(*_span(source))].strip()}” means"
                    f" “{_MEANING[source.relation]}”; this means “{_MEANING[target.relation]}”."
                )
                yield sides.finding("bound", severity, mt, _span(target), message)
    yield from _lost(sides, sources, given, patent)


def _lost(
    sides: Sides, sources: list[Bound], given: dict[str, list[Bound]], patent: bool
) -> Iterator[Finding]:
    """Bounds whose number stands in the target with no word of a bound anywhere near."""
    src, mt = sides.src, sides.mt
    places: dict[str, list[Number]] | None = None
    for bound in sources:
        number = bound.number
        if not number or number.digits in given or not src.low[number.start].isdigit():
            continue
        if bound.doubtful or not (patent or src.is_measurement(number.end)):
            continue
        if places is None:
            places = {}
            for place in mt.numbers:
                places.setdefault(place.digits, []).append(place)
        found = places.get(number.digits, [])
        if len(found) == 1:
            reach = 20 if mt.lang in UNBOUNDED else 60
            near = mt.low[max(0, found[0].start - reach) : found[0].end + reach]
            # A word that bounds another number does not bound this one.
            for other in given.values() if len(given) < 8 else ():
                for each in other[:4]:
                    if each.number and each.stated:
                        near = near.replace(mt.low[each.start : each.end], " ")
            if not mt.wording["bound.hint"].search(near) and not re.search("[≥≧≤≦<>+~]", near):
                message = f"The translation lacks the bound “{_MEANING[bound.relation]}”."
                yield sides.finding("bound", "major", src, _span(bound), message)
