"""The figures at the head of the review page and the workbook."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from math import ceil

import regex

from postedit import marks
from postedit.report.issues import needs_reading
from postedit.segment import Finding, Kind, Result, Severity, Status

WEIGHTS: Mapping[Severity, float] = {"minor": 1, "major": 5, "critical": 25}
SEVERITIES: tuple[Severity, ...] = ("critical", "major", "minor")
STATUSES: Mapping[Status, str] = {
    "flagged": "Needs a person",
    "fixed": "Changed and verified; still a draft",
    "failed": "Not fully checked or corrected",
    "ok": "No issue found",
    "skipped": "Not translatable, or not yet translated",
}

# Characters that count as one word, in scripts that have no spaces to count.
_PER_WORD = {r"\p{Han}\p{Hiragana}\p{Katakana}ー": 3, r"\p{Line_Break=SA}": 6}


@cache
def _unspaced() -> list[tuple["regex.Pattern[str]", int]]:
    punctuation = "、。，．：；（）「」"
    return [
        (regex.compile(f"[{script}][{script}{punctuation}]*"), size)
        for script, size in _PER_WORD.items()
    ]


def word_count(marked: str) -> int:
    text = marks.strip(marked)
    words = 0
    if not text.isascii():
        for pattern, size in _unspaced():
            rest, runs = pattern.subn(" ", text)
            words += ceil((len(text) - len(rest) + runs) / size)
            text = rest
    return words + len(text.split())


@dataclass
class Figures:
    """Words are source words of the segments that were not skipped."""

    weights: Mapping[Severity, float]
    by_kind_and_severity: Counter[tuple[Kind, Severity]] = field(default_factory=Counter)
    words: int = 0
    words_to_read: int = 0
    points: float = 0
    points_left: float = 0

    @classmethod
    def of(cls, results: Iterable[Result], weights: Mapping[Severity, float] | None) -> "Figures":
        figures = cls({**WEIGHTS, **(weights or {})})
        for result in results:
            figures.add(result)
        return figures

    def add(self, result: Result) -> None:
        if result.status == "skipped":
            return
        words = word_count(result.segment.src)
        self.words += words
        self.words_to_read += words * needs_reading(result)
        for finding in result.findings:
            self.by_kind_and_severity[finding.kind, finding.severity] += 1
        self.points += self._weigh(result.findings)
        self.points_left += self._weigh(result.open_findings)

    def _weigh(self, findings: Iterable[Finding]) -> float:
        return sum(self.weights[finding.severity] for finding in findings)

    @property
    def penalty(self) -> float:
        """MQM points a thousand words, for the translation as it came."""
        return 1000 * self.points / max(self.words, 1)

    @property
    def penalty_left(self) -> float:
        return 1000 * self.points_left / max(self.words, 1)

    @property
    def share_to_read(self) -> float:
        return self.words_to_read / max(self.words, 1)
