"""What an adapted model has learnt that one team changes, beyond the errors of meaning."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypedDict

import numpy as np

from postedit.detect.assessment import Assessment
from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.reading import Reading
from postedit.detect.encoder.runtime import probabilities
from postedit.detect.pair import Pair
from postedit.detect.verdict.calibration import by_threshold
from postedit.detect.verdict.evidence import peak
from postedit.detect.verdict.spans import spans
from postedit.options.detection import Sensitivity
from postedit.segment import HABIT_CHECK

GATE = "habit"
"""The threshold that a segment's most doubtful subword must reach before any is marked."""
_MESSAGE = "Your reviewers have tended to change wording like this."


class Lesson(TypedDict):
    """A channel's new log-odds: a sum over the old ones, and over each subword's `contexts`."""

    bias: float
    channels: dict[str, float]
    wording: dict[str, float]


def contexts(reading: Reading) -> list[tuple[str, ...]]:
    """For each subword of the target, its id alone and with either neighbour's."""
    ids = ["", *reading.mt.ids.tolist(), ""]
    return [
        (f"[{own}]", f"{before}[{own}]", f"[{own}]{after}")
        for before, own, after in zip(ids, ids[1:], ids[2:], strict=False)
    ]


def channel_odds(reading: Reading, names: Iterable[str]) -> Floats:
    chances = np.stack([reading.channel(name, "mt") for name in names], 1).clip(1e-6, 1 - 1e-6)
    return np.asarray(np.log(chances / (1 - chances)))


def odds(reading: Reading, lesson: Lesson) -> Floats:
    channels, wording = lesson["channels"], lesson["wording"]
    weighed = (channel_odds(reading, channels) * list(channels.values())).sum(1)
    own = [sum(wording.get(key, 0) for key in keys) for keys in contexts(reading)]
    return np.asarray(lesson["bias"] + weighed + own, np.float32)


def _taught(reading: Reading, lessons: dict[str, Lesson]) -> Reading:
    tokens = {
        name: np.concatenate([reading.channel(name, "src"), probabilities(odds(reading, lesson))])
        for name, lesson in lessons.items()
    }
    return replace(reading, tokens={**reading.tokens, **tokens})


def with_habits(
    assessment: Assessment, pair: Pair, reading: Reading, manifest: Manifest, level: Sensitivity
) -> Assessment:
    """Add minor findings on the words that the team would change, and weigh them in the risk.

    They are never major, since an edit may be a matter of taste: they fail no build and send
    nothing to an LLM.
    """
    habits = manifest.habits
    if not habits:
        return assessment
    reading = _taught(reading, habits.get("lessons", {}))
    values = reading.channel(habits["channel"], "mt")
    gate, word = (by_threshold(manifest, n, peak(values), level) for n in (GATE, habits["channel"]))
    doubted = spans(reading.mt, values, word.minor_from, pair.tgt_lang) if gate.raised else []
    taken = [(f.start, f.end) for f in assessment.findings if f.side == "mt"]
    found = [
        pair.finding(
            "mistranslation", "minor", "mt", (span.start, span.end), _MESSAGE,
            check=HABIT_CHECK, confidence=round(span.peak, 3), by="encoder", raw=True,
        )
        for span in doubted
        if not any(start <= span.start and span.end <= end for start, end in taken)
    ]  # fmt: skip
    ranked = reading.channel(habits["ranked_by"], "mt")
    own = float(ranked.sum()) / (len(ranked) + 4)
    density = habits["general"] * assessment.signals["density"] + habits["own"] * own
    signals = {**assessment.signals, "habit": own, "density": density}
    findings, scores = (*assessment.findings, *found), assessment.scores and reading.scores()
    return replace(assessment, findings=findings, signals=signals, scores=scores)
