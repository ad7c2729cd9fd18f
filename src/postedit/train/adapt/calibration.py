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
from postedit.evaluate.detectors import Detector
from postedit.evaluate.labels import by_word, painted
from postedit.train.adapt.candidate import Candidate
from postedit.train.adapt.lessons import Course, correct_in, right
from postedit.train.recipe import Machine
from postedit.train.thresholds import checked, cut

_TAIL = 0.15
"""Where false alarms come from. The few at the cut itself would be too few to go by."""
_OWN_SHARE = 0.7
"""Of the risk. The rest keeps grave errors near the top, however rare they are in the team's."""
_GENEROSITY = 1.2
"""Segments to mark, for each that the team would."""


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


def _scores(
    channel: str, rows: Sequence[Row], detector: Detector
) -> tuple[list[float], list[float]]:
    """The channel's value for each word, or else character, and each row's highest."""
    units = []
    for row, one in zip(rows, detector.predictions, strict=True):
        painting = painted(len(row.target), one.scores.get(channel, ()))
        units.append(painting[:-1] if row.words is None else by_word(painting, row.words))
    return np.concatenate(units).tolist(), [unit.max(initial=0) for unit in units]


def _best_expected(chances: Sequence[float]) -> float:
    """The cut with the best MCC, if each word is changed as often as its score says."""
    ordered = np.sort(chances)[::-1]
    share = np.arange(1, len(ordered)) / len(ordered)
    gained = np.cumsum(ordered - ordered.mean())[:-1]
    return float(ordered[np.argmax(gained / np.sqrt(share * (1 - share)))])


def _thresholds(
    channel: str, learnt: Sequence[Row], unseen: Sequence[Row], detector: Detector
) -> dict[str, float]:
    """The cuts for a word, and for a segment to have any marked.

    The cut with the best MCC on a few documents is mostly noise. These are steadier, and leave the
    held-out labels unused.
    """
    words, segments = _scores(channel, unseen, detector)
    changed = fmean(bool(row.spans) for row in learnt)
    gate = float(np.quantile(segments, max(0, 1 - _GENEROSITY * changed)))
    return {channel: cut(_best_expected(words)), GATE: cut(gate)}


def _with_habits(
    candidate: Candidate, course: Course, rows: Sequence[Row], machine: Machine
) -> Candidate:
    from postedit.train.adapt.wording import Study

    study = Study(candidate.model, course.taught, rows, machine)
    habits = {"channel": course.channel, "ranked_by": course.taught[-1], "general": 1, "own": 0}
    model = replace(candidate.model, habits=habits | {"lessons": study.lessons()})
    blind = [study.lessons(sources) for sources in candidate.aside]
    candidate = replace(candidate, model=model, lessons=blind)
    detector = candidate.checked(machine, rules=False)
    thresholds = model.thresholds | _thresholds(course.channel, rows, candidate.held, detector)
    signals = [one.signals for one in detector.predictions if one.signals]
    general, habit = (fmean([s[name] for s in signals] or [0]) for name in ("density", "habit"))
    # The mean risk stays what it was; only its order changes.
    own = round(_OWN_SHARE * general / max(habit, 1e-6), 4)
    habits = model.habits | {"general": round(1 - _OWN_SHARE, 4), "own": own}
    return replace(candidate, model=replace(model, thresholds=thresholds, habits=habits))


def calibrated(
    parent: Manifest, candidate: Candidate, course: Course, rows: Sequence[Row], machine: Machine
) -> Candidate:
    """Saved with its habits, learnt from the labelled `rows`, its thresholds and calibration."""
    if course.has_habits:
        candidate = _with_habits(candidate, course, rows, machine)
    candidate.model.save()
    if candidate.tuned:
        calibration = _steadied(candidate.model, parent, candidate.held, machine)
        candidate = replace(candidate, model=replace(candidate.model, calibration=calibration))
        candidate.model.save()
    return candidate
