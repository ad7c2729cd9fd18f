"""Fit the adapted model's verdict to the team, on segments that it has not learnt."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np

from postedit.corpus import Row
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.habits import GATE
from postedit.detect.verdict.calibration import Calls
from postedit.evaluate.binary import best_threshold
from postedit.evaluate.detectors import Detector
from postedit.train.adapt.lessons import Course, correct_in, labelled_in, right
from postedit.train.recipe import Machine
from postedit.train.thresholds import checked, cut, measured

_TAIL = 0.15
"""Where false alarms come from. The few at the cut itself would be too few to go by."""
_OWN_SHARE = 0.7
"""Of the risk. The rest keeps grave errors near the top, however rare they are in the team's."""
_MOST_FLAGGED = 1.25
"""Segments with a habit's finding, for each that the team really marked."""


def _tail(detector: Detector, question: str) -> float:
    """The mean log-odds of the most suspected segments."""
    chances = [one.signals.get(f"p_{question}", 0) for one in detector.predictions]
    top = np.sort(np.clip(chances, 1e-6, 1 - 1e-6))[-max(1, int(_TAIL * len(chances))) :]
    return float(np.log(top / (1 - top)).mean())


def _steadied(
    model: Manifest, parent: Manifest, rows: Sequence[Row], machine: Machine
) -> dict[str, Any]:
    """The parent's calibration, made stricter wherever correct text now alarms it more."""
    calibration = copy.deepcopy(parent.calibration)
    if calibration and (correct := list(map(right, correct_in(rows)))):
        before, after = (checked(one, correct, machine, rules=True) for one in (parent, model))
        for question in Calls._fields:
            shift = min(0, _tail(before, question) - _tail(after, question))
            calibration[question]["bias"] = round(calibration[question]["bias"] + shift, 4)
    return calibration


def _gate(rows: Sequence[Row], detector: Detector, channel: str) -> float:
    marked = np.array([bool(row.spans) for row in rows])
    peaks = [
        max((p for *_, p in one.scores.get(channel, ())), default=0) for one in detector.predictions
    ]
    if marked.all() or not marked.any():
        return 0.0
    least = np.quantile(peaks, max(0, 1 - _MOST_FLAGGED * marked.mean()))
    return max(best_threshold(marked, peaks)[0], float(least))


def calibrated(
    model: Manifest, parent: Manifest, course: Course, rows: Sequence[Row], machine: Machine
) -> Manifest:
    """`model`, saved with thresholds, habits and a calibration that are fitted on `rows`."""
    if course.task and course.has_habits:
        ranked_by = "major" if course.task == "spans" else course.channel
        habits = {"channel": course.channel, "ranked_by": ranked_by, "general": 1, "own": 0}
        replace(model, habits=habits).save()
        own = labelled_in(rows)
        detector = checked(model, own, machine, rules=False)
        thresholds = {GATE: cut(_gate(own, detector, course.channel))}
        for one in measured(course.task, own, detector):
            if one.by == course.channel and one.best:
                thresholds[course.channel] = cut(one.best[0])
        signals = [one.signals for one in detector.predictions if one.signals]
        general, habit = (fmean([s[name] for s in signals] or [0]) for name in ("density", "habit"))
        # The mean risk stays what it was; only its order changes.
        weight = round(_OWN_SHARE * general / max(habit, 1e-6), 4)
        habits |= {"general": round(1 - _OWN_SHARE, 4), "own": weight}
        model = replace(model, thresholds=model.thresholds | thresholds, habits=habits)
    model.save()
    model = replace(model, calibration=_steadied(model, parent, rows, machine))
    model.save()
    return model
