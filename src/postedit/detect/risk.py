"""A segment's place in the review queue, and its chance of a critical error."""

import math
from collections.abc import Mapping, Sequence

from postedit.segment import Finding, Origin, Severity

_ERRORS: Mapping[Severity, float] = {"minor": 0.1, "major": 1.0, "critical": 2.0}
# The encoder's findings are mostly in its density already.
_NEWS: Mapping[Origin, float] = {"rule": 1.5, "judge": 1.0, "encoder": 0.3}
_CLEAN = 0.5
"""The density that a segment with no finding never reaches."""


def rate(
    findings: Sequence[Finding], signals: Mapping[str, float], size: int
) -> tuple[float, float]:
    """(risk, critical) for a source of `size` characters.

    Risk follows the major errors to expect in 100 characters, not in the segment: a reviewer who
    reads in its order finds the most errors for the text read.
    """
    if not (findings or signals):
        return 0.0, 0.0
    critical = signals.get("p_critical", 0.0)
    expected = 0.0
    for finding in findings:
        errors = _ERRORS[finding.severity] * _NEWS[finding.by] * finding.confidence
        if finding.kind in ("omission", "untranslated"):
            errors *= max(1, len(finding.text) / 100)  # A lost page is more than one error.
        expected += errors
        if finding.severity == "critical" and finding.by == "rule":
            critical = max(critical, 0.97 * finding.confidence)
    density = signals.get("density", 0.0) + expected * 100 / (size + 50)
    if not findings:
        # The encoder's alarm may have been overruled or ignored. Clean segments keep their order.
        density, critical = density / (1 + density / _CLEAN), min(critical, _CLEAN / 2)
    return round(1 - math.exp(-density), 4), round(critical, 4)
