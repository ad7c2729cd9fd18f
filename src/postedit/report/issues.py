"""A result as a reviewer meets it: its issues, its proposal and its place in the queue."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from postedit import repairs
from postedit.report.wording import shortened
from postedit.segment import RANK, Finding, Result

_QUOTED = re.compile("“([^“”]+)”")


@dataclass(frozen=True, slots=True)
class Issue:
    finding: Finding
    repaired: bool = False
    """The changed target no longer has it."""
    in_output: bool = False
    """It was found only in the changed target, so target offsets count in `output`."""

    @property
    def quote(self) -> str:
        """The span in brief, or nothing where the message quotes it already."""
        text = self.finding.text
        if any(quoted in text for quoted in _QUOTED.findall(self.finding.message)):
            return ""
        return shortened(text, 48)


def issues(result: Result) -> list[Issue]:
    """The findings before and after a change as one list, the most severe first."""
    found = []
    unmatched = Counter(map(_identity, result.open_findings))
    for finding in result.findings:
        found.append(Issue(finding, repaired=unmatched[_identity(finding)] <= 0))
        unmatched[_identity(finding)] -= 1
    for finding in result.open_findings:
        if unmatched[_identity(finding)] > 0:
            unmatched[_identity(finding)] -= 1
            found.append(Issue(finding, in_output=True))
    # A span that only grew or shrank is still there, under its new text.
    reworded = {(issue.finding.kind, issue.finding.check) for issue in found if issue.in_output}
    found = [
        Issue(issue.finding)
        if (issue.finding.kind, issue.finding.check) in reworded and issue.repaired
        else issue
        for issue in found
    ]
    return sorted(found, key=lambda issue: -RANK[issue.finding.severity])


def _identity(finding: Finding) -> tuple[str, ...]:
    return finding.kind, finding.side, finding.text, finding.check


def proposal(result: Result) -> str | None:
    """The changed target or, failing that, the mechanical repairs that nobody has refused."""
    if result.changed:
        return result.output
    if not result.editable or result.rejected:
        return None
    target = result.segment.mt
    repaired = repairs.repaired(target, repairs.compatible(result.findings))
    return repaired if repaired != target else None


def needs_reading(result: Result) -> bool:
    """A fix is a draft, so it is read too."""
    return result.status not in ("ok", "skipped") or result.changed or bool(result.rejected)


def _worst_rank(result: Result, findings: Iterable[Finding]) -> int:
    """A segment that was not checked could hold anything."""
    floor = RANK["major"] if result.status == "failed" else 0
    return max([floor, *(RANK[finding.severity] for finding in findings)])


def urgency(result: Result) -> tuple[int, int, float]:
    """Sorts the worst last: by what still needs a person, then by what was found, then by risk."""
    left = 0 if result.status == "fixed" else _worst_rank(result, result.open_findings)
    return left, _worst_rank(result, result.findings + result.remaining), result.risk
