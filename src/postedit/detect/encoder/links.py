"""Link the subwords of a source to those of its translation, by meaning."""

import numpy as np

from postedit.detect.encoder.arrays import Floats, Ints

_BLOCK, _REACH = 512, 3000
"""A block of source subwords looks this far around its own place, so the cost stays linear."""
_CANDIDATES = 8
_LEAST_SIMILAR = 0.25
_DISTANCE_PENALTY = 0.03
"""Small: it only settles ties between repeats, since claims run in different orders."""
_COMPANY_BONUS = 0.25


def _directions(vectors: Floats) -> Floats:
    # The mean is mostly the language, which is what the two sides do not share.
    centred: Floats = vectors - vectors.mean(0)
    centred /= np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6
    return centred


def _candidates(src: Floats, mt: Floats) -> tuple[Ints, Ints, Floats]:
    """The most similar target subwords of each source subword."""
    ratio, found = len(mt) / len(src), []
    for start in range(0, len(src), _BLOCK):
        rows = np.arange(start, min(start + _BLOCK, len(src)))
        low = max(0, int(rows[0] * ratio) - _REACH)
        columns = np.arange(low, min(len(mt), int(rows[-1] * ratio) + _REACH))
        distance = np.abs((rows * ratio)[:, None] - columns).astype(np.float32)
        similar = src[rows] @ mt[low : low + len(columns)].T
        similar -= _DISTANCE_PENALTY / min(len(mt), _REACH) * distance
        count = min(_CANDIDATES, len(columns))
        best = np.argpartition(-similar, count - 1, axis=1)[:, :count]
        scores = np.take_along_axis(similar, best, 1)
        kept = scores > _LEAST_SIMILAR
        found.append((rows[kept.nonzero()[0]], best[kept] + low, scores[kept]))
    sources, targets, similarities = map(np.concatenate, zip(*found, strict=True))
    return sources, targets, similarities


def _compete(sources: Ints, targets: Ints, scores: Floats) -> Ints:
    """The best candidates that share no subword: a lost clause cannot borrow its twin's words."""
    order = np.argsort(-scores, kind="stable")
    taken_sources, taken_targets, chosen = set(), set(), []
    for index, source, target in zip(
        order.tolist(), sources[order].tolist(), targets[order].tolist(), strict=True
    ):
        if source not in taken_sources and target not in taken_targets:
            taken_sources.add(source)
            taken_targets.add(target)
            chosen.append(index)
    return np.array(chosen, np.int64)


def link(src: Floats, mt: Floats, src_owners: Ints, mt_owners: Ints) -> tuple[Ints, Ints, Floats]:
    """One-to-one links as (source subwords, target subwords, similarities).

    The owners are each subword's piece. A word that occurs several times is linked where the rest
    of its piece went.
    """
    sources, targets, similar = _candidates(_directions(src), _directions(mt))
    chosen = _compete(sources, targets, similar)
    if len(chosen):
        src_piece, mt_piece = src_owners[sources], mt_owners[targets]
        _, couple = np.unique(src_piece * len(mt_owners) + mt_piece, return_inverse=True)
        smaller = np.minimum(np.bincount(src_owners)[src_piece], np.bincount(mt_owners)[mt_piece])
        for _ in range(2):
            shared = np.bincount(couple[chosen], similar[chosen], couple.max() + 1)[couple]
            company = np.minimum(2 * shared / (smaller + 3), 1).astype(np.float32)
            chosen = _compete(sources, targets, similar + _COMPANY_BONUS * company)
    return sources[chosen], targets[chosen], similar[chosen]
