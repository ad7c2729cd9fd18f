"""Findings as GitHub Actions annotations."""

import os
from pathlib import Path

from postedit.report.wording import printable, segment_name, shortened
from postedit.segment import Result, Segment

_LEVELS = {"critical": "error", "major": "error", "minor": "warning"}
_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def annotations(result: Result) -> list[str]:
    """One workflow command for each finding in the input file, and one for a failure."""
    lines = []
    for finding in result.findings:
        side = "Source" if finding.side == "src" else "Target"
        quoted = f'{side} "{shortened(finding.text, 120)}": ' if finding.text else ""
        title = f"{finding.severity} {finding.kind}"
        level = _LEVELS[finding.severity]
        lines.append(_command(level, result.segment, title, quoted + finding.message))
    if result.status == "failed":
        lines.append(_command("error", result.segment, "failed", result.error or "Not checked."))
    return lines


def _in_repository(file: str) -> str:
    """GitHub counts paths from the checkout, whatever folder the step runs in."""
    whole = Path(file).parent.resolve() / Path(file).name
    root = Path(os.environ.get("GITHUB_WORKSPACE", "")).resolve()
    return (whole.relative_to(root) if whole.is_relative_to(root) else Path(file)).as_posix()


def _command(level: str, segment: Segment, title: str, message: str) -> str:
    properties = {
        "file": segment.file and _in_repository(segment.file),
        "line": segment.line,
        "title": f"postedit: {title} in segment {shortened(segment_name(segment), 60)}",
    }
    listed = ",".join(
        f"{name}={printable(str(value)).translate(_IN_PROPERTY)}"
        for name, value in properties.items()
        if value
    )
    return f"::{level} {listed}::{printable(message).translate(_IN_MESSAGE)}"
