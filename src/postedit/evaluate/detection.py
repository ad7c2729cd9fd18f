"""Score detectors against a labelled corpus, at each level that both can speak of."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

import numpy as np

from postedit.corpus import Mark, Row
from postedit.errors import PosteditError
from postedit.evaluate import binary
from postedit.evaluate.binary import Confusion, Difference, LabelScores
from postedit.evaluate.detectors import Detector, Prediction
from postedit.evaluate.labels import Floats, Task, by_word, covered, is_bad, painted, span_credit
from postedit.segment import RANK, Severity

CHANNELS: Mapping[Task, str] = {"words": "edit", "spans": "marked", "planted": "error"}
"""The encoder's channel that was trained on each kind of label."""
_RANKS: Mapping[str, int] = {"neutral": 0, "undecided": 0, **{str(s): r for s, r in RANK.items()}}


@dataclass(frozen=True)
class Settings:
    severity: Severity = "major"
    """A segment counts as flagged when it has a finding this grave."""
    channel: str | None = None
    threshold: float | None = None
    samples: int = binary.SAMPLES


@dataclass(frozen=True)
class Measure:
    """One detector's decisions at one level."""

    detector: str
    level: str
    by: str
    """`findings`, `tags`, or the score that was cut at `threshold`."""
    threshold: float | None
    pooled: Confusion
    interval: tuple[float, float] | None
    languages: Mapping[str, Confusion]
    categories: Mapping[str, Confusion]
    segments: Sequence[Confusion] = field(repr=False)
    truth: Floats = field(repr=False)
    scores: Floats | None = field(repr=False)
    auc: float | None = None
    best: tuple[float, float] | None = None
    """The threshold that suits this very corpus best, and its MCC."""
    difference: Difference | None = None
    """Against the first detector."""

    @property
    def mean_mcc(self) -> float | None:
        """WMT's figure: each language pair is pooled, and the pairs are averaged."""
        values = [counts.mcc for counts in self.languages.values() if not counts.one_class]
        return fmean(values) if values else None


@dataclass(frozen=True)
class _Level:
    """A unit of scoring. `units` turns values by position into values by unit."""

    name: str
    side: str
    units: Callable[[Row, Floats], Floats]

    def marked(self, row: Row, marks: Sequence[Mark]) -> Floats:
        length = len(row.src if self.side == "src" else row.target)
        return (self.units(row, covered(length, marks)) > 0).astype(float)


_WORDS = _Level("words", "mt", lambda row, values: by_word(values, row.words or ()))
_CHARACTERS = _Level("characters", "mt", lambda row, values: values[:-1])
_SOURCE = _Level("source words", "src", lambda row, values: by_word(values, row.src_words or ()))


def measure(
    task: Task, rows: Sequence[Row], detectors: Sequence[Detector], settings: Settings
) -> list[Measure]:
    """Every measure of every detector; those after the first are tested against it."""
    measures: list[Measure] = []
    baseline: list[Measure] = []
    for detector in detectors:
        own = list(_Scoring(task, rows, detector, settings).measures())
        if not own:
            raise PosteditError(f"{detector.name} has no prediction for some segments. Give all.")
        measures += (_compared(one, baseline, settings.samples) for one in own)
        baseline = baseline or own
    return measures


def require_both_classes(task: Task, rows: Sequence[Row]) -> None:
    if task in ("words", "spans", "planted"):
        level = _WORDS if task == "words" else _CHARACTERS
        classes = {tag for row in rows for tag in set(level.marked(row, row.spans or ()))}
        classes |= {float(is_bad(row, task)) for row in rows if not row.spans}
    else:
        classes = {float(is_bad(row, task)) for row in rows}
    if task != "correct" and len(classes) < 2:
        raise PosteditError(
            f"{rows[0].file} has only {'BAD' if 1 in classes else 'OK'} "
            'labels. Give both classes, or correct translations as "ref" to count false alarms.'
        )


def span_scores(rows: Sequence[Row], detector: Detector) -> dict[str, LabelScores] | None:
    """WMT23's span precision, recall and F1 for each language pair."""
    totals: dict[str, Floats] = defaultdict(lambda: np.zeros(3))
    for row, prediction in zip(rows, detector.predictions, strict=True):
        if row.spans is None or prediction.spans is None:
            return None
        totals[_pair(row)] += span_credit(len(row.target), row.spans, prediction.spans)
    return {pair: LabelScores.of(float(t[0]), int(t[1]), int(t[2])) for pair, t in totals.items()}


def _pair(row: Row) -> str:
    return f"{row.src_lang or '?'}-{row.tgt_lang or '?'}"


def _compared(one: Measure, baseline: Sequence[Measure], samples: int) -> Measure:
    rivals = [other for other in baseline if other.level == one.level]
    if not rivals or one.pooled.one_class or not samples:
        return one
    rival = next((other for other in rivals if other.by == one.by), rivals[0])
    return replace(one, difference=binary.paired_test(rival.segments, one.segments, samples))


@dataclass(frozen=True)
class _Scoring:
    task: Task
    rows: Sequence[Row]
    detector: Detector
    settings: Settings

    def measures(self) -> Iterator[Measure]:
        if self.task in CHANNELS:
            level = _WORDS if self.task == "words" else _CHARACTERS
            yield from self._marks(level, [row.spans for row in self.rows], "spans")
            yield from self._channel(level, self.settings.channel or CHANNELS[self.task])
        if self.task == "words":
            yield from self._gaps()
            if all(row.src_words for row in self.rows):
                yield from self._marks(_SOURCE, [row.src_spans for row in self.rows], "src_spans")
        yield from self._segments()

    def _pairs(self) -> Iterator[tuple[Row, Prediction]]:
        return zip(self.rows, self.detector.predictions, strict=True)

    def _marks(
        self, level: _Level, gold: Sequence[Sequence[Mark] | None], attribute: str
    ) -> Iterator[Measure]:
        found = [getattr(prediction, attribute) for prediction in self.detector.predictions]
        if None not in gold and None not in found:
            guess = [level.marked(row, marks) for row, marks in zip(self.rows, found, strict=True)]
            yield self._at(level, gold, guess, self.detector.output, None)

    def _channel(self, level: _Level, channel: str) -> Iterator[Measure]:
        # A skipped segment has no scores, and counts as clean.
        if not any(channel in prediction.scores for prediction in self.detector.predictions):
            if self.settings.channel and self.detector.output == "findings":
                raise PosteditError(
                    f"{self.detector.name} has no scores for {channel!r}. "
                    "Name a channel of check --scores: error, marked or edit."
                )
            return
        guess = [
            level.units(row, painted(len(row.target), prediction.scores.get(channel, ())))
            for row, prediction in self._pairs()
        ]
        gold = [row.spans for row in self.rows]
        yield self._at(level, gold, guess, channel, self._threshold(channel))

    def _at(
        self,
        level: _Level,
        gold: Sequence[Sequence[Mark] | None],
        guess: list[Floats],
        by: str,
        threshold: float | None,
    ) -> Measure:
        truth = []
        categories: dict[str, Confusion] = defaultdict(Confusion)
        for row, marks, values in zip(self.rows, gold, guess, strict=True):
            truth.append(level.marked(row, marks or ()))
            for name in {mark.category or mark.severity for mark in marks or ()} - {None}:
                own = [mark for mark in marks or () if (mark.category or mark.severity) == name]
                flagged = _flagged(values, threshold)[level.marked(row, own) > 0]
                categories[str(name)] += Confusion.of(np.ones(len(flagged)), flagged)
        return self._summed(level.name, by, threshold, truth, guess, categories)

    def _gaps(self) -> Iterator[Measure]:
        truth, guess = [], []
        for row, prediction in self._pairs():
            if row.gaps is None or prediction.gaps is None:
                return
            places = [0, *(end for _, end in row.words or ())]
            truth.append(np.isin(places, row.gaps).astype(float))
            guess.append(np.isin(places, prediction.gaps).astype(float))
        yield self._summed("gaps", self.detector.output, None, truth, guess, {})

    def _segments(self) -> Iterator[Measure]:
        predictions = self.detector.predictions
        yield self._whole([self._raised(p) for p in predictions], self.detector.output, None)
        scores: list[float | None]
        if self.task == "critical":
            name, scores = "critical", [p.critical for p in predictions]
        elif self.task == "omissions" and any("omitted" in p.scores for p in predictions):
            name = "omitted"
            scores = [max((s[2] for s in p.scores.get(name, ())), default=0) for p in predictions]
        else:
            name, scores = "risk", [p.risk for p in predictions]
        if None not in scores and self.task != "correct":
            yield self._whole([score or 0 for score in scores], name, self._threshold(name))

    def _raised(self, prediction: Prediction) -> bool:
        if prediction.label is not None:
            return prediction.label
        marks = [*(prediction.spans or ()), *(prediction.src_spans or ())]
        if self.task == "omissions":
            marks = [mark for mark in marks if mark.category in ("omission", None)]
        least = RANK[self.settings.severity]
        grave = any(_RANKS.get(mark.severity or "", least) >= least for mark in marks)
        return grave or bool(prediction.gaps)

    def _whole(self, values: Sequence[float], by: str, threshold: float | None) -> Measure:
        truth = [np.array([is_bad(row, self.task)], dtype=float) for row in self.rows]
        guess = [np.array([value], dtype=float) for value in values]
        categories: dict[str, Confusion] = defaultdict(Confusion)
        for row, bad, value in zip(self.rows, truth, guess, strict=True):
            for name in filter(None, str(row.fields.get("category") or "").split(",")):
                categories[name] += Confusion.of(bad, _flagged(value, threshold))
        return self._summed("segments", by, threshold, truth, guess, categories)

    def _threshold(self, score: str) -> float:
        given = self.settings.threshold
        return self.detector.thresholds.get(score, 0.5) if given is None else given

    def _summed(
        self,
        level: str,
        by: str,
        threshold: float | None,
        truth: list[Floats],
        guess: list[Floats],
        categories: Mapping[str, Confusion],
    ) -> Measure:
        segments = [
            Confusion.of(gold, _flagged(values, threshold))
            for gold, values in zip(truth, guess, strict=True)
        ]
        languages: dict[str, Confusion] = defaultdict(Confusion)
        for row, counts in zip(self.rows, segments, strict=True):
            languages[_pair(row)] += counts
        pooled, samples = sum(segments, Confusion()), self.settings.samples
        spread = samples and len(segments) > 1 and not pooled.one_class
        one = Measure(
            self.detector.name, level, by, threshold, pooled,
            interval=binary.mcc_interval(segments, samples) if spread else None,
            languages=dict(languages),
            categories=dict(sorted(categories.items())),
            segments=segments,
            truth=np.concatenate(truth),
            scores=None if threshold is None else np.concatenate(guess),
        )  # fmt: skip
        if one.scores is None or pooled.one_class:
            return one
        cut, counts = binary.best_threshold(one.truth, one.scores)
        return replace(one, auc=binary.auc(one.truth, one.scores), best=(cut, counts.mcc))


def _flagged(values: Floats, threshold: float | None) -> Floats:
    return values if threshold is None else (values >= threshold).astype(float)
