"""Scores for yes-or-no decisions, where yes means BAD. They need only numpy.

A score whose denominator is zero is 0, as in scikit-learn.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from postedit.errors import PosteditError

SEED = 12345
SAMPLES = 1000


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


@dataclass(frozen=True, slots=True)
class LabelScores:
    precision: float
    recall: float
    f1: float
    support: int

    @classmethod
    def of(cls, right: float, predicted: int, support: int) -> "LabelScores":
        f1 = ratio(2 * right, predicted + support)
        return cls(ratio(right, predicted), ratio(right, support), f1, support)


@dataclass(frozen=True, slots=True)
class Confusion:
    """Counts that can be added up, with every score that follows from them."""

    tp: int = 0
    fp: int = 0
    fn: int = 0
    tn: int = 0

    @classmethod
    def of(cls, truth: ArrayLike, flagged: ArrayLike) -> "Confusion":
        gold, values = _paired(truth, flagged)
        guess = values != 0
        tp, bad, raised = int((gold & guess).sum()), int(gold.sum()), int(guess.sum())
        return cls(tp, raised - tp, bad - tp, len(gold) - bad - raised + tp)

    def __add__(self, other: "Confusion") -> "Confusion":
        return Confusion(
            self.tp + other.tp, self.fp + other.fp, self.fn + other.fn, self.tn + other.tn
        )

    @property
    def total(self) -> int:
        return self.tp + self.fp + self.fn + self.tn

    @property
    def bad(self) -> LabelScores:
        return LabelScores.of(self.tp, self.tp + self.fp, self.tp + self.fn)

    @property
    def ok(self) -> LabelScores:
        return LabelScores.of(self.tn, self.tn + self.fn, self.tn + self.fp)

    @property
    def one_class(self) -> bool:
        """The gold labels are all alike, so that MCC says nothing."""
        return not (self.bad.support and self.ok.support)

    @property
    def false_alarm_rate(self) -> float:
        return ratio(self.fp, self.fp + self.tn)

    @property
    def weighted_f1(self) -> float:
        return ratio(sum(label.f1 * label.support for label in (self.ok, self.bad)), self.total)

    @property
    def f1_multi(self) -> float:
        return self.ok.f1 * self.bad.f1

    @property
    def mcc(self) -> float:
        return float(_mcc(_table([self]))[0])

    def as_json(self) -> dict[str, object]:
        return {
            "n": self.total,
            **asdict(self),
            "ok": asdict(self.ok),
            "bad": asdict(self.bad),
            "weighted_f1": self.weighted_f1,
            "f1_multi": self.f1_multi,
            "mcc": self.mcc,
        }


@dataclass(frozen=True, slots=True)
class Difference:
    """The second detector's MCC minus the first's, with a 95% interval."""

    delta: float
    low: float
    high: float
    p: float


def auc(truth: ArrayLike, scores: ArrayLike) -> float:
    """The area under the ROC curve."""
    _, counts = _sweep(truth, scores)
    hits, alarms = (np.append(0.0, column / column[-1]) for column in counts.T[:2])
    return float(np.diff(alarms) @ (hits[1:] + hits[:-1]) / 2)


def best_threshold(truth: ArrayLike, scores: ArrayLike) -> tuple[float, Confusion]:
    """The cut with the highest MCC for `scores >= cut`, midway between two observed scores."""
    cuts, counts = _sweep(truth, scores)
    best = int(_mcc(counts).argmax())
    return float(cuts[best : best + 2].mean()), Confusion(*map(int, counts[best]))


def precision_recall(
    truth: ArrayLike, scores: ArrayLike
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Precision and recall at each distinct score, from the highest down."""
    tp, fp, fn, _ = _sweep(truth, scores)[1].T
    return tp / (tp + fp), tp / (tp + fn)


def mcc_interval(
    segments: Sequence[Confusion], samples: int = SAMPLES, seed: int = SEED
) -> tuple[float, float]:
    """A 95% bootstrap interval. Whole segments are drawn, since their words err together."""
    low, high = np.percentile(_mcc(_resampled(_table(segments), samples, seed)), [2.5, 97.5])
    return float(low), float(high)


def paired_test(
    first: Sequence[Confusion],
    second: Sequence[Confusion],
    samples: int = SAMPLES,
    seed: int = SEED,
) -> Difference:
    """Two detectors on the same segments: a two-sided paired bootstrap of their MCC."""
    if len(first) != len(second) or not first:
        raise PosteditError(
            f"The detectors judged {len(first)} and {len(second)} segments. "
            "Run both on the same ones."
        )
    drawn = _resampled(np.hstack([_table(first), _table(second)]), samples, seed)
    deltas = _mcc(drawn[:, 4:]) - _mcc(drawn[:, :4])
    smaller_tail = min(int((deltas <= 0).sum()), int((deltas >= 0).sum()))
    low, high = np.percentile(deltas, [2.5, 97.5])
    delta = sum(second, Confusion()).mcc - sum(first, Confusion()).mcc
    p = min(1.0, 2 * (smaller_tail + 1) / (samples + 1))
    return Difference(delta, float(low), float(high), p)


def _paired(truth: ArrayLike, guess: ArrayLike) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    gold, values = np.asarray(truth, dtype=float).ravel(), np.asarray(guess, dtype=float).ravel()
    if len(gold) != len(values):
        raise PosteditError(
            f"There are {len(gold)} labels and {len(values)} predictions. Give one for each."
        )
    return gold != 0, values


def _sweep(truth: ArrayLike, scores: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each distinct score from the highest down, with the counts for flagging down to it."""
    gold, values = _paired(truth, scores)
    if gold.all() or not gold.any():
        raise PosteditError("The labels have only one class. Give both OK and BAD examples.")
    order = np.argsort(-values, kind="stable")
    values = values[order]
    last = np.append(np.flatnonzero(np.diff(values)), len(values) - 1)
    tp = np.cumsum(gold[order], dtype=float)[last]
    fp = last + 1 - tp
    return values[last], np.column_stack([tp, fp, tp[-1] - tp, fp[-1] - fp])


def _table(segments: Sequence[Confusion]) -> NDArray[np.float64]:
    return np.array([(c.tp, c.fp, c.fn, c.tn) for c in segments], dtype=float).reshape(-1, 4)


def _mcc(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    tp, fp, fn, tn = counts.T
    scale = np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return np.asarray((tp * tn - fp * fn) / np.where(scale, scale, 1))


def _resampled(table: NDArray[np.float64], samples: int, seed: int) -> NDArray[np.float64]:
    """Column sums of bootstrap samples of the rows. Equal rows are drawn as one, for speed."""
    rows, repeats = np.unique(table, axis=0, return_counts=True)
    rng, shares = np.random.default_rng(seed), repeats / len(table)
    return np.array([rng.multinomial(len(table), shares) @ rows for _ in range(samples)])
