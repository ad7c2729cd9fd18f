"""Before and after, as `postedit check` reports them, and whether after is better."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from postedit.corpus import Row
from postedit.detect.encoder.manifest import Manifest
from postedit.evaluate.binary import Confusion, Difference, paired_test
from postedit.evaluate.detection import Settings, measure
from postedit.evaluate.detectors import Detector
from postedit.evaluate.labels import SLIGHT, Task
from postedit.evaluate.tables import Table, figure, p_value
from postedit.segment import Severity
from postedit.train.adapt.candidate import Candidate
from postedit.train.adapt.lessons import Course, correct_in, right, spoiled
from postedit.train.recipe import Machine
from postedit.train.thresholds import checked

_LEAST_GAIN, _MOST_LOSS = 0.01, 0.03
_CHANCE = 0.1
"""Two-sided, so a model that is no better passes one time in twenty."""
_READ = 0.2


@dataclass(frozen=True)
class Line:
    name: str
    before: float
    after: float
    difference: Difference | None = None
    duty: Literal["gain", "keep"] | None = None

    def moved(self, by: float, chance: float) -> bool:
        """Whether it moved so far, up or down, and too surely for chance."""
        sure = self.difference is not None and self.difference.p < chance
        return sure and (self.after - self.before) / by >= 1

    def __str__(self) -> str:
        return f"{self.name}: {self.before:.3f} to {self.after:.3f}"


@dataclass(frozen=True)
class Comparison:
    title: str
    lines: Sequence[Line]
    tuned: bool = False

    def objection(self) -> str | None:
        for line in self.lines:
            if line.duty and line.moved(-_MOST_LOSS, _CHANCE):
                remedy = "Try a lower --rate." if self.tuned else "Give more data."
                return f"the model got worse ({line}). {remedy}"
        aims = [line for line in self.lines if line.duty == "gain"]
        # Each further way to pass would be a further chance for luck.
        if any(line.moved(_LEAST_GAIN, _CHANCE / len(aims)) for line in aims):
            return None
        return f"the model is not clearly better ({aims[0]}). Give more data."

    def table(self) -> Table:
        rows = [
            [
                line.name + {"gain": " (aim)", "keep": " (must hold)", None: ""}[line.duty],
                *map(figure, (line.before, line.after)),
                figure(line.after - line.before, "+.3f"),
                p_value(line.difference.p if line.difference else None),
            ]
            for line in self.lines
        ]
        return Table(self.title, ["", "Before", "After", "Change", "p"], rows)


def found_in_riskiest(rows: Sequence[Row], detector: Detector) -> float:
    """The share of the errors that a reviewer meets in the riskiest fifth of the source text."""
    grave = [sum(m.severity not in SLIGHT for m in row.spans or ()) for row in rows]
    errors = np.array(grave if any(grave) else [len(row.spans or ()) for row in rows])
    order = np.argsort([-(one.risk or 0) for one in detector.predictions], kind="stable")
    read = np.cumsum([0, *(len(rows[at].src) for at in order)])
    met = np.cumsum([0, *errors[order]])
    return float(np.interp(_READ * read[-1], read, met) / max(1, met[-1]))


def _counts(
    task: Task, rows: Sequence[Row], detector: Detector, severity: Severity
) -> dict[tuple[bool, str], Sequence[Confusion]]:
    """By whether the level is the segment, and by what decided."""
    measures = measure(task, rows, [detector], Settings(severity, samples=0))
    levels = ("segments", "words", "characters")
    return {
        (m.level == "segments", m.by): _repeats_joined(rows, m.segments)
        for m in measures
        if m.level in levels
    }


def _repeats_joined(rows: Sequence[Row], counts: Sequence[Confusion]) -> list[Confusion]:
    """A segment that recurs is one piece of evidence to the bootstrap, however often it counts."""
    joined: dict[tuple[str, str], Confusion] = defaultdict(Confusion)
    for row, own in zip(rows, counts, strict=True):
        joined[row.src, row.target] += own
    return list(joined.values())


def _mcc(
    name: str, both: Sequence[Sequence[Confusion]], duty: Literal["gain", "keep"] | None
) -> Line:
    before, after = (sum(counts, Confusion()).mcc for counts in both)
    return Line(name, before, after, paired_test(both[0], both[1]), duty)


def _on_labels(course: Course, rows: Sequence[Row], both: Sequence[Detector]) -> Iterator[Line]:
    assert course.task
    unit = "Words" if course.task == "words" else "Characters"
    counts = [_counts(course.task, rows, detector, "minor") for detector in both]
    yield _mcc(f"{unit} in findings, MCC", [c[False, "findings"] for c in counts], "gain")
    scored = [c.get((False, course.channel), c[False, "findings"]) for c in counts]
    yield _mcc(f"{unit} by the {course.channel} score, MCC", scored, "keep")
    yield _mcc("Segments flagged, MCC", [c[True, "findings"] for c in counts], "gain")
    before, after = (found_in_riskiest(rows, detector) for detector in both)
    yield Line("Errors in the riskiest fifth of the text", before, after)


def _on_planted(course: Course, rows: Sequence[Row], both: Sequence[Detector]) -> Iterator[Line]:
    counts = [_counts("planted", rows, detector, "major")[True, "findings"] for detector in both]
    yield _mcc("Planted errors against final text, MCC", counts, "keep" if course.task else "gain")
    before, after = (sum(own, Confusion()) for own in counts)
    yield Line("Planted errors with a major finding", before.bad.recall, after.bad.recall)
    yield Line("Final texts with a major finding", before.false_alarm_rate, after.false_alarm_rate)


def compare(
    parent: Manifest, candidate: Candidate, course: Course, unit: str, machine: Machine
) -> Comparison:
    lines: list[Line] = []
    held = candidate.held
    if course.task:
        both = checked(parent, held, machine, rules=True), candidate.checked(machine, rules=True)
        lines += _on_labels(course, held, both)
    if candidate.tuned and (correct := correct_in(held)):
        mixed = [*map(right, correct), *spoiled(correct, seed=-1)]
        on_mixed = [checked(m, mixed, machine, rules=True) for m in (parent, candidate.model)]
        lines += _on_planted(course, mixed, on_mixed)
    return Comparison(f"On {len(held):,} segments of held-out {unit}", lines, candidate.tuned)
