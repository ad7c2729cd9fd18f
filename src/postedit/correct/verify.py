"""Decides whether a proposal is better than the draft and breaks nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence

from postedit.correct import guards
from postedit.correct.chatter import is_chatty
from postedit.correct.edits import rewritten_share
from postedit.segment import Finding, Result, Segment

_WEIGHTS = {"minor": 1, "major": 5, "critical": 25}
_GUARDED = frozenset(
    {
        "number",
        "placeholder",
        "markup",
        "terminology",
        "patent",
        "length",
        "untranslated",
        "repetition",
    }
)
"""Kinds of which an edit may not bring even a minor rule finding."""

MARGIN = 0.05
TOLERANCE = 0.3

NOT_BETTER = "The detector does not find it better."


def unfit(segment: Segment, output: str) -> str | None:
    """What no target may be, verified or not."""
    return guards.is_empty(output) or guards.breaks_codes(segment, output)


def malformed(before: Result, output: str, others: Iterable[Segment]) -> str | None:
    """What can be refused in an LLM's proposal without detecting it again."""
    segment = before.segment
    return (
        guards.breaks_placeholders(segment, output)
        or is_chatty(segment, output, before.findings)
        or guards.is_cut_off(segment, output)
        or guards.changes_language(segment, output, before.findings)
        or guards.copies(segment, output, others)
        or guards.is_too_long(segment, output)
    )


def broken(before: Result, after: Result) -> str | None:
    """What the edit broke, by the rules and by counting."""
    if after.status in ("failed", "skipped"):
        return f"It could not be checked. {after.error or ''}".strip()
    known = Counter((f.kind, f.check) for f in before.findings if f.by == "rule")
    for finding in after.findings:
        if finding.by == "rule" and (finding.kind in _GUARDED or finding.at_least("major")):
            known[finding.kind, finding.check] -= 1
            if known[finding.kind, finding.check] < 0:
                return f"It brings a new {finding.kind} error. {finding.message}"
    segment, output = before.segment, after.segment.mt
    return guards.breaks_placeholders(segment, output) or guards.breaks_numbers(
        segment, output, before.findings, after.findings
    )


def excessive(before: Result, output: str) -> str | None:
    if not before.findings or damage(before) > 0.5:
        return None
    if rewritten_share(before.segment.mt, output, before.findings) > 0.4:
        return "It changes far more than the findings justify."
    return None


def damage(result: Result) -> float:
    return result.signals.get("error", 0.0)


def rule_penalty(findings: Sequence[Finding]) -> int:
    return sum(_WEIGHTS[f.severity] for f in findings if f.by == "rule")


def badness(result: Result) -> float:
    signals = result.signals
    return sum(
        signals.get(name, 0.0) for name in ("critical", "error", "peak_error", "peak_omitted")
    )


def is_worse(before: Result, after: Result) -> bool:
    return badness(after) > badness(before) + TOLERANCE


def is_better(before: Result, after: Result) -> bool:
    if rule_penalty(after.findings) < rule_penalty(before.findings):
        return not is_worse(before, after)
    return badness(after) < badness(before) - MARGIN
