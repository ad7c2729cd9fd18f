"""Mechanical repairs: the edits that rules supply where there is one right answer."""

from collections.abc import Iterable

from postedit.segment import RANK, Edit, Finding


def compatible(findings: Iterable[Finding]) -> list[Finding]:
    """The findings whose repairs can be made together, the gravest first where two collide."""
    chosen: list[Finding] = []
    taken: set[int] = set()
    for finding in sorted((f for f in findings if f.repair), key=lambda f: -RANK[f.severity]):
        places = {place for edit in finding.repair for place in _places(edit)}
        if taken.isdisjoint(places):
            chosen.append(finding)
            taken |= places
    return chosen


def _places(edit: Edit) -> range:
    """Odd places are characters, and even ones the gaps between them, where insertions go."""
    if edit.start == edit.end:
        return range(2 * edit.start, 2 * edit.start + 1)
    return range(2 * edit.start + 1, 2 * edit.end)


def repaired(text: str, findings: Iterable[Finding]) -> str:
    pieces: list[str] = []
    done = 0
    for edit in sorted((e for f in findings for e in f.repair), key=lambda e: (e.start, e.end)):
        pieces += text[done : edit.start], edit.text
        done = edit.end
    return "".join([*pieces, text[done:]])
