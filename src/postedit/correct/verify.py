"""Decides whether a proposal is better than the draft and breaks nothing."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from postedit.correct import guards
from postedit.correct.chatter import is_chatty
from postedit.correct.edits import deleted_share, letters, rewritten_share
from postedit.correct.language import changes_language
from postedit.segment import Finding, Result, Segment

_SIGNALS = ("critical", "error", "mass", "z")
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

# Set on human post-edits and spoilt translations: see benchmarks/verifier.py.
MARGIN = 0.15
"""By how much `_badness` must fall. An idle edit moves it by less."""
_TOLERANCE = 0.6
"""By how much it may rise when a rule or the judge vouches for the edit."""
_NEW_PEAK = 0.4
_FREE_SHARE, _SHARE_PER_DOUBT, _SHARE_PER_GAIN = 0.12, 1.5, 0.15
_DOUBT_WITHOUT_ENCODER = 0.35
_MOST_DELETED = 0.2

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
        or changes_language(segment, output, before.findings)
        or guards.copies(segment, output, others)
        or guards.joins_lines(segment, output)
        or guards.is_too_long(segment, output)
    )


def broken(before: Result, after: Result) -> str | None:
    """What the edit broke, by the rules and by counting."""
    if after.status in ("failed", "skipped"):
        return f"It could not be checked. {after.error or ''}".strip()
    known = Counter(_identity(f) for f in before.findings if f.by == "rule")
    for finding in after.findings:
        if finding.by == "rule" and (finding.kind in _GUARDED or finding.at_least("major")):
            known[_identity(finding)] -= 1
            if known[_identity(finding)] < 0:
                return f"It brings a new {finding.kind} error. {finding.message}"
    segment, output = before.segment, after.segment.mt
    return guards.breaks_placeholders(segment, output) or guards.breaks_numbers(
        segment, output, before.findings, after.findings
    )


def _identity(finding: Finding) -> tuple[str, str, str]:
    """The source stays the same, so its text tells one missing term from another."""
    return finding.kind, finding.check, finding.text if finding.side == "src" else ""


def excessive(before: Result, after: Result) -> str | None:
    """Unmarked text may be rewritten only as far as the draft is doubtful and the edit gains."""
    doubt = before.signals.get("major", _DOUBT_WITHOUT_ENCODER)
    gain = max(0.0, _rise(before, after, "z"))
    allowed = _FREE_SHARE + _SHARE_PER_DOUBT * doubt + _SHARE_PER_GAIN * gain
    if rewritten_share(before.segment.mt, after.segment.mt, before.findings) > allowed:
        return "It changes far more than the findings justify."
    return None


def trades_errors(before: Result, after: Result) -> str | None:
    """Mending one error can outweigh a new one in the sum, so each side is watched alone."""
    if reason := guards.restores_without_number(before.findings, after.findings):
        return reason
    # Only the encoder can vouch for a deletion, by marking or doubting the draft.
    vouched = any(f.by == "encoder" and f.side == "mt" for f in before.findings)
    vouched = vouched or before.signals.get("major", 0.0) > 0.5
    deleted = deleted_share(before.segment.mt, after.segment.mt, before.findings)
    if deleted > _MOST_DELETED and not vouched:
        return "It drops a part of the draft that no finding marks."
    sides = {finding.side for finding in after.findings if finding.by == "encoder"}
    if "mt" in sides and _rise(before, after, "peak_error") > _NEW_PEAK:
        return "It brings words that the source does not support."
    if "src" in sides and _rise(before, after, "peak_omitted") > _NEW_PEAK:
        return "It leaves out part of the source."
    return None


def _rise(before: Result, after: Result, signal: str) -> float:
    if signal not in before.signals or signal not in after.signals:
        return 0.0
    return after.signals[signal] - before.signals[signal]


def rule_penalty(findings: Sequence[Finding]) -> int:
    return sum(_WEIGHTS[f.severity] for f in findings if f.by == "rule")


def _badness(result: Result) -> float:
    """The probabilities saturate on a poor draft, so `mass` and `z` show a partial correction."""
    critical, error, mass, z = (result.signals.get(name, 0.0) for name in _SIGNALS)
    return critical + error + 0.5 * math.log1p(mass) - 0.5 * z


def _gain(before: Result, after: Result) -> float:
    # The encoder does not read an empty target, and a model may lack these channels.
    return _badness(before) - _badness(after) if before.signals and after.signals else 0.0


def is_worse(before: Result, after: Result) -> bool:
    return _gain(before, after) < -_TOLERANCE


def is_better(before: Result, after: Result) -> bool:
    if rule_penalty(after.findings) < rule_penalty(before.findings):
        return not is_worse(before, after)
    # A comma can hide an omission from the encoder, and cannot mend one.
    idle = letters(before.segment.mt) == letters(after.segment.mt)
    return not idle and _gain(before, after) > MARGIN
