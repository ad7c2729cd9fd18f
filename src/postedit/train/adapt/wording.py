"""Learn which wording a team changes: a logistic regression over the encoder's own channels.

A few thousand edits cannot move an encoder without harming it, but they can weigh its channels
anew and mark the team's terms.
"""

from collections.abc import Collection, Iterator, Sequence
from heapq import nlargest
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from postedit.corpus import Row
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.reading import Reading
from postedit.detect.habits import Lesson, channel_odds, contexts, odds
from postedit.detect.pair import Pair
from postedit.report.progress import progress
from postedit.train.reader import reader
from postedit.train.recipe import Machine
from postedit.train.targets import Targets

Vector = NDArray[np.float64]

_CHUNK = 512
_CHANNEL_PENALTY, _WORDING_PENALTY = 200, 8
"""Against a sum over all subwords, so the more data there is, the less they matter."""
_MOST_KEPT = 60_000


def _readings(model: Manifest, rows: Sequence[Row], machine: Machine) -> Iterator[Reading]:
    with reader(model, machine) as read, progress() as advance:
        for start in range(0, len(rows), _CHUNK):
            yield from read([Pair(row.segment()) for row in rows[start : start + _CHUNK]])
            advance(min(start + _CHUNK, len(rows)), len(rows))


def _regress(features: Any, penalties: Vector, offsets: Vector, truth: Vector) -> Vector:
    def loss(weights: Vector) -> tuple[float, Vector]:
        logits, pull = offsets + features @ weights, penalties * weights
        misfit = np.logaddexp(0, logits).sum() - truth @ logits
        return misfit + pull @ weights / 2, features.T @ (expit(logits) - truth) + pull

    start = np.zeros(len(penalties))
    return np.asarray(minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-7).x)


def _added(old: dict[str, float], names: Sequence[str], changes: Vector) -> dict[str, float]:
    new = old | {n: old.get(n, 0) + c for n, c in zip(names, changes.tolist(), strict=True) if c}
    kept = nlargest(_MOST_KEPT, new, lambda name: abs(new[name]))
    return {name: round(new[name], 3) for name in kept}


class Study:
    """The encoder's reading of a team's rows, made once however often they are learnt from."""

    def __init__(
        self, model: Manifest, taught: Sequence[str], rows: Sequence[Row], machine: Machine
    ) -> None:
        fresh = {name: Lesson(bias=0, channels={name: 1}, wording={}) for name in taught}
        self._before: dict[str, Lesson] = fresh | model.habits.get("lessons", {})
        self._names, self._sources = model.token_channels, [row.src for row in rows]
        keys: dict[str, int] = {}
        channels, columns = [], []
        wanted: dict[str, list[Any]] = {name: [] for name in taught}
        for row, reading in zip(rows, _readings(model, rows, machine), strict=True):
            channels.append(channel_odds(reading, self._names))
            columns += [[keys.setdefault(k, len(keys)) for k in own] for own in contexts(reading)]
            labels = Targets(row, reading.src, reading.mt).mt
            for name, parts in wanted.items():
                parts.append([odds(reading, self._before[name]), labels[name][1:]])
        dense, places = np.concatenate(channels, dtype=np.float64), np.array(columns)
        self._keys, self._sizes, self._usual = list(keys), list(map(len, channels)), dense.mean(0)
        self._wanted = {name: np.hstack(parts, dtype=np.float64) for name, parts in wanted.items()}
        starts = np.arange(len(places) + 1) * places.shape[1]
        wording = sparse.csr_array((np.ones(places.size), places.ravel(), starts))
        constant = np.ones((len(dense), 1))
        self._features = sparse.hstack([constant, dense - self._usual, wording], format="csr")

    def lessons(self, unseen: Collection[str] = ()) -> dict[str, Lesson]:
        """What the rows add to the model's lessons, apart from those with an `unseen` source."""
        seen = np.repeat([source not in unseen for source in self._sources], self._sizes)
        counts = 1, len(self._names), len(self._keys)
        penalties = np.repeat([0.0, _CHANNEL_PENALTY, _WORDING_PENALTY], counts)
        lessons = dict(self._before)
        for name, wanted in self._wanted.items():
            fitted = _regress(self._features[seen], penalties, *wanted[:, seen])
            bias, by_channel, by_wording = np.split(fitted, np.cumsum(counts[:2]))
            old = lessons[name]
            lessons[name] = Lesson(
                bias=round(old["bias"] + float(bias[0] - by_channel @ self._usual), 3),
                channels=_added(old["channels"], self._names, by_channel),
                wording=_added(old["wording"], self._keys, by_wording),
            )
        return lessons
