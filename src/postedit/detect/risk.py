"""A segment's place in the review queue, and its chance of a critical error."""

import math
from collections.abc import Mapping, Sequence

from postedit.segment import Finding, Severity

_WEIGHT: Mapping[Severity, float] = {"minor": 0.15, "major": 1.0, "critical": 2.0}


def rate(
    findings: Sequence[Finding], signals: Mapping[str, float], size: int
) -> tuple[float, float]:
    """(risk, critical) for a source of `size` characters."""
    exact = [finding for finding in findings if finding.by == "rule"]
    critical = max(
        [signals.get("p_critical", 0.0)]
        + [0.97 * f.confidence for f in exact if f.severity == "critical"]
    )
    found = sum(_WEIGHT[f.severity] * f.confidence for f in findings)
    density = signals.get("density", 0.0) + found * 100 / (size + 50)
    return round(1 - math.exp(-density), 4), round(critical, 4)
