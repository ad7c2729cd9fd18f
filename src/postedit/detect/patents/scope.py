"""Words that widen or narrow a claim: open and closed lists, and hedges."""

import re
from collections.abc import Callable, Iterator

from postedit.detect.document.tables import UNBOUNDED, row
from postedit.detect.patents.text import Number, Sides, Text
from postedit.patterns import lazy
from postedit.segment import Finding, Severity

_LISTS = {
    "open": "an open list, which allows further parts",
    "closed": "a closed list, which allows nothing else",
    "partly": "a list that is closed but for immaterial parts",
}
_HEDGES = {
    "substantially": "substantially",
    "optionally": "optionally",
    "preferably": "preferably",
    "at_least": "at least",
    "and_or": "and/or",
}
_ABOUT_SIGNS = lazy(r"[~≈≒±]")
_BEFORE_NUMBER = lazy(r"[ $€£¥+−-]*(?:ph ?)?")

Matches = dict[str, list[re.Match[str]]]


def _grouped(text: Text, key: str) -> Matches:
    groups: Matches = {}
    for match in text.all(key):
        groups.setdefault(row(match), []).append(match)
    return groups


def _count(groups: Matches, *names: str) -> int:
    return sum(len(groups.get(name, ())) for name in names)


def _changed_list(ours: Matches, theirs: Matches) -> tuple[str, str] | None:
    """The kind of list that was lost, and the kind that took its place."""

    def gained(name: str, *alike: str) -> bool:
        return _count(theirs, name) > _count(ours, name, *alike)

    def lost(name: str, *alike: str) -> bool:
        return _count(ours, name) > _count(theirs, name, *alike)

    # A Markush group may be put in a way that only one side's table knows.
    spare = ("neutral",) if _count(ours, "neutral") != _count(theirs, "neutral") else ()
    if lost("partly") and gained("closed", "made", *spare):
        return "partly", "closed"
    if lost("partly") and not _count(theirs, "closed", "made") and gained("open"):
        return "partly", "open"
    if gained("partly") and (lost("closed", *spare) or lost("open")):
        return "closed" if lost("closed", *spare) else "open", "partly"
    if gained("closed", "made", "partly", *spare) and lost("open"):
        return "open", "closed"
    if lost("closed", "made", "partly", *spare) and gained("open"):
        return "closed", "open"
    return None


def check_lists(sides: Sides, technical: Callable[[], bool]) -> Iterator[Finding]:
    ours = _grouped(sides.src, "list.says")
    if ours.keys().isdisjoint(_LISTS):
        return
    theirs = _grouped(sides.mt, "list.says")
    if (change := _changed_list(ours, theirs)) and technical():
        before, after = change
        sources, targets = ours[before], theirs[after]
        # Where there are several, the one in the same place is the likeliest.
        place = sources[0].start() / len(sides.src.low)
        target = min(targets, key=lambda match: abs(match.start() / len(sides.mt.low) - place))
        said = sides.src.plain[slice(*sources[0].span())]
        message = f"The source's “{said}” makes {_LISTS[before]}. This makes {_LISTS[after]}."
        yield sides.finding("list", "critical", sides.mt, target.span(), message)


def check_hedges(sides: Sides, patent: bool, technical: Callable[[], bool]) -> Iterator[Finding]:
    """A hedge that one side has, and that nothing on the other could stand for."""
    if not (sides.src.wording.get("hedge") and sides.mt.wording.get("hedge")):
        return
    for text, other in ((sides.src, sides.mt), (sides.mt, sides.src))[: 2 if patent else 1]:
        if not (groups := _grouped(text, "hedge.says")):
            continue
        # A hedge on a shape or a position is technical wherever it stands.
        shapes = groups.pop("shape", [])
        if not patent:
            plain = groups.get("substantially")
            groups = {"substantially": plain} if plain and technical() else {}
        # Before a verb, "substantially" may as well mean "greatly".
        degrees = groups.pop("degree", [])
        groups["substantially"] = degrees + shapes + groups.get("substantially", [])
        for name, matches in groups.items():
            hints = len(other.all(f"hedge.hint.{name}")) if matches else 0
            if hints >= len(matches) or (hints and text is sides.mt):
                continue
            # One hedge may govern several things, so one that is merely rarer is a doubt.
            if hints and name != "substantially":
                continue
            message = (
                f"The translation lacks “{_HEDGES[name]}”, which narrows the scope."
                if text is sides.src
                else f"The source has no “{_HEDGES[name]}”."
            )
            sure = not hints and (text is sides.src or name == "substantially")
            severity: Severity = "major" if sure and matches[-1] not in degrees else "minor"
            yield sides.finding("hedge", severity, text, matches[-1].span(), message)


def _approximate(text: Text) -> Iterator[tuple[tuple[int, int], Number]]:
    for match in text.all("about.leading"):
        number = text.number_after(match.end(), 5)
        if number and _BEFORE_NUMBER.fullmatch(text.low, match.end(), number.start):
            yield (match.start(), number.end), number
    for match in text.all("about.trailing"):
        if number := text.number_before(match.start(), 6):
            yield (number.start, match.end()), number


def check_approximations(
    sides: Sides, patent: bool, technical: Callable[[], bool]
) -> Iterator[Finding]:
    """An "about" that is lost from a number, or in a patent, added to one."""
    for text, other in ((sides.src, sides.mt), (sides.mt, sides.src))[: 2 if patent else 1]:
        hedged = [
            (span, number)
            for span, number in _approximate(text)
            if text.low[number.start].isdigit() and (text.is_measurement(number.end) or technical())
        ]
        if not hedged:
            continue
        reach = 14 if other.lang in UNBOUNDED else 40
        hints, own = other.wording["about.hint"], {number for _, number in _approximate(other)}
        exact: dict[str, bool] = {}
        for at, number in enumerate(other.numbers):
            start, end = max(0, number.start - reach), number.end + reach
            # The hedge of a neighbouring number is not this one's, unless they make a range.
            before = other.numbers[at - 1] if at else None
            if before in own and before and number.start - before.end > reach // 2 - 4:
                start = max(start, before.end)
            near = hints.search(other.low, start, end) or _ABOUT_SIGNS.search(
                other.low, max(0, number.start - 2), number.end + 4
            )
            exact[number.digits] = exact.get(number.digits, True) and not near
        for span, number in hedged:
            if exact.get(number.digits):
                message = (
                    "The number is approximate here, but exact in the "
                    f"{'translation' if text is sides.src else 'source'}."
                )
                yield sides.finding("hedge", "major", text, span, message)
