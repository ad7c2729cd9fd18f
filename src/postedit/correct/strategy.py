"""Which segments are worth a call, and how freely the LLM may edit them."""

from postedit.options.llm import Strategy
from postedit.segment import Finding, Result

_STRUCTURAL = frozenset(
    {"omission", "repetition", "addition", "untranslated", "length", "politeness"}
)
"""Kinds whose correction reaches beyond the span that shows them."""


def needs_person(findings: tuple[Finding, ...]) -> bool:
    return any(finding.at_least("major") for finding in findings)


def worth_a_call(result: Result) -> bool:
    return needs_person(result.findings)


def marked_share(result: Result) -> float:
    marked = {i for f in result.findings if f.side == "mt" for i in range(f.start, f.end)}
    return len(marked) / max(1, len(result.segment.mt))


def plan(result: Result) -> tuple[Strategy, Strategy]:
    """What `auto` tries first, and what it tries if that fails."""
    findings = [f for f in result.findings if f.at_least("major")] or result.findings
    if not findings:
        return "direct", "retranslate"
    share = marked_share(result)
    untranslated = share > 0.8 and any(f.kind == "untranslated" for f in findings)
    if untranslated or not result.segment.mt.strip():
        return "retranslate", "guided"
    if share < 0.3 and all(f.side == "mt" and f.kind not in _STRUCTURAL for f in findings):
        return "restricted", "guided"
    return "guided", "retranslate" if share >= 0.5 else "direct"
