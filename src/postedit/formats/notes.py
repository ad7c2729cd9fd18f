"""The wording of the notes that we leave in a user's file."""

import re

from postedit import marks
from postedit.formats.job import Change
from postedit.segment import Finding

AUTHOR = "postedit"
"""Names our notes, columns and fields, so that a second run can replace them."""

_QUOTED_CHARACTERS = 80
# Line breaks, and what XML or a terminal cannot take.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


def finding_note(finding: Finding) -> str:
    """Such as `Critical number at "150": The source has 15. (rule)`."""
    text = marks.strip(finding.text).strip()
    if len(text) > _QUOTED_CHARACTERS:
        text = text[:_QUOTED_CHARACTERS] + "..."
    side = "source " if finding.side == "src" else ""
    place = f' at {side}"{text}"' if text else ""
    heading = f"{finding.severity.capitalize()} {finding.kind}{place}"
    return _one_line(f"{heading}: {finding.message} ({finding.by})")


def note_lines(change: Change) -> list[str]:
    """A line for each reason, then for each finding. Each begins with a word of ours."""
    label = "Note" if change.output is None else "Changed"
    reasons = [_one_line(f"{label}: {reason}") for reason in change.reasons]
    return reasons + [finding_note(finding) for finding in change.notes]


def _one_line(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text).strip()
