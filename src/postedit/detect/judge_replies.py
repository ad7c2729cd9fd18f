"""Reads the judge's list of errors, in the many ways that models write it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from postedit.segment import Kind, Severity

# The first word that a category contains decides, so the narrow ones come first.
_KINDS: Mapping[str, Kind] = {
    "omission": "omission",
    "addition": "addition",
    "untranslated": "untranslated",
    "non-translation": "mistranslation",
    "register": "politeness",
    "inconsisten": "consistency",
    "terminology": "terminology",
    "mistranslation": "mistranslation",
    "accuracy": "mistranslation",
    "fluency": "grammar",
    "grammar": "grammar",
    "spelling": "grammar",
    "punctuation": "grammar",
    "encoding": "grammar",
    "style": "grammar",
    "locale": "grammar",
    "other": "mistranslation",
}

_HEADING = re.compile(
    r"[-#*\d.\s]*(critical|major|minor)(?: errors?)?\**(?::\**\s*(.*)|\s*)", re.IGNORECASE
)
_NEXT_HEADING = re.compile(r"(?<=no-error|....none)[,;.]? +(?=(?:major|minor):)", re.IGNORECASE)
_NO_ERROR = r"no[-_ ](?:(?:critical|major|minor) )?errors?"
_FOUND = r"(?: (?:were )?(?:found|identified|detected))?"
_CLEAN = re.compile(rf"\W*no[-_ ]errors?{_FOUND}\W*", re.IGNORECASE)
_NOTHING = re.compile(rf"\W*(?:{_NO_ERROR}|none|n/a){_FOUND}(?:\W*|\s+[-–—(].*)", re.IGNORECASE)
_RESERVATION = re.compile(
    r"\b(?:however|but|although|except|wrong|incorrect|missing|omit\w*|should)\b", re.IGNORECASE
)
_QUOTE = re.compile(r"""(?<!\w)["“„«「『`'‘](.*?)["”“»」』`'’](?=$|\s|[.,;:)*])""")
_DASH = re.compile(r"\s+[-–—]\s+|:\s+")
_FILLER = " \t-–—:*•.,;()0123456789"
_LONGEST_CATEGORY = 70
_LONGEST_LINE = 1500
"""A model that loops can fill a line with quotation marks, which are slow to pair."""


@dataclass(frozen=True, slots=True)
class Error:
    severity: Severity
    kind: Kind
    category: str
    quote: str
    why: str


def read_errors(reply: str) -> list[Error] | None:
    """None unless the list under the headings is understood: silence must not pass for clean."""
    if _CLEAN.fullmatch(reply):
        return []
    errors: list[Error] = []
    severity: Severity | None = None
    answered = set()
    for whole_line in _NEXT_HEADING.sub("\n", reply).splitlines():
        line = whole_line.strip()[:_LONGEST_LINE]
        if heading := _HEADING.fullmatch(line):
            severity, line = cast(Severity, heading[1].lower()), heading[2] or ""
        if not line.strip("`-*_ ") or severity is None:
            continue
        if _NOTHING.fullmatch(line) and not _RESERVATION.search(line):
            answered.add(severity)
        elif error := _error(line, severity):
            answered.add(severity)
            errors += () if _NOTHING.fullmatch(error.quote) and '"' not in line else [error]
        elif severity not in answered or (not errors and _RESERVATION.search(line)):
            return None  # Otherwise the line explains the one above, or closes the reply.
    # With no error listed, a reply that stops early has not cleared the grave kinds.
    return errors if errors or answered >= {"critical", "major"} else None


def _error(line: str, severity: Severity) -> Error | None:
    quoted = _QUOTE.search(line)
    if quoted and len(line[: quoted.start()].split()) <= 7:
        category, quote, why = line[: quoted.start()], quoted[1], line[quoted.end() :]
        if not category.strip(_FILLER):
            category, why, *_ = *_DASH.split(why.lstrip(_FILLER), maxsplit=1), ""
    else:
        category, quote, why, *_ = *_DASH.split(line.lstrip(_FILLER), maxsplit=2), "", ""
    category = category.strip(_FILLER).replace("*", "").lower()
    kind = next((kind for word, kind in _KINDS.items() if word in category), None)
    if quoted and kind is None and re.fullmatch(r"[\w/]+", category) and category != "note":
        kind = "mistranslation"  # A category of the model's own still names an error.
    # A sentence may mention a category, but a list entry starts with one.
    is_entry = "/" in category or len(category.split()) <= 3
    if kind is None or not is_entry or len(category) > _LONGEST_CATEGORY:
        return None
    grade = "critical" if "non-translation" in category else severity
    return Error(grade, kind, category, quote, why.lstrip(" -–—:(*").rstrip(").,"))
