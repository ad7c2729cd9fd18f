"""One list of findings from all the checks, with no error reported twice."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from postedit.detect.pair import Proof
from postedit.segment import RANK, Finding


class _Ranges:
    def __init__(self, marked: Iterable[Finding | Proof]) -> None:
        self._ranges = sorted((m.side, m.start, m.end) for m in marked)
        self._reach = list(accumulate(((side, end) for side, _, end in self._ranges), max))

    def touch(self, finding: Finding) -> bool:
        before = bisect_left(self._ranges, (finding.side, finding.end))
        return before > 0 and self._reach[before - 1] > (finding.side, finding.start)

    def hold(self, finding: Finding) -> bool:
        before = bisect_left(self._ranges, (finding.side, finding.start + 1))
        return before > 0 and self._reach[before - 1] >= (finding.side, finding.end)


def merge(
    own: Iterable[Finding], contextual: Sequence[Finding], proofs: Sequence[Proof]
) -> tuple[Finding, ...]:
    """Join a segment's `own` findings with those that took its document into account.

    The more specific check speaks: a patent check before a quantity rule, and any rule before the
    encoder. `proofs` are the document checks'. The worst finding comes first.
    """
    own = list(own)
    if len(own) + len(contextual) < 2 and not (own and proofs):
        return (*own, *contextual)
    proven, patent = _Ranges(proofs), _Ranges(f for f in contextual if f.kind == "patent")
    own = [
        finding
        for finding in own
        if not (finding.kind == "number" and finding.by == "rule" and patent.touch(finding))
        and not ((finding.kind == "number" or finding.by == "encoder") and proven.hold(finding))
    ]
    exact = [finding for finding in (*own, *contextual) if finding.by == "rule"]
    grave = _Ranges(finding for finding in exact if finding.at_least("major"))
    any_exact = _Ranges(exact)

    def already_said(finding: Finding) -> bool:
        touched = (grave if finding.at_least("major") else any_exact).touch(finding)
        # A whole clause is more than the one number or term in it that a rule missed.
        return touched and (finding.kind != "omission" or grave.hold(finding))

    guessed = [finding for finding in own if finding.by != "rule" and not already_said(finding)]
    critical = _Ranges(f for f in own if f.by != "rule" and f.severity == "critical")
    exact = [
        replace(f, severity="critical") if f.severity == "major" and critical.touch(f) else f
        for f in exact
    ]
    merged = dict.fromkeys(exact + guessed)
    return tuple(sorted(merged, key=lambda f: (-RANK[f.severity], f.side, f.start)))
