"""Group the pieces of a long segment into windows that translate each other."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from postedit.detect.encoder.arrays import Floats, Ints
from postedit.detect.encoder.links import link
from postedit.detect.encoder.pieces import Pieces

_COMFORTABLE = 200
"""Subwords in a window, both sides together, unless what belongs together is longer."""
_STRONG = 0.12
"""Shared similarity a subword of the smaller piece, from which two pieces are partners."""


@dataclass(frozen=True, slots=True)
class Alignment:
    """Subwords are numbered through the source and on through the target."""

    windows: list[Ints]
    elsewhere: Ints
    """Subwords whose partner lies in another window."""
    covered: Floats
    """For each subword, how much of its piece has a partner, from 0 to about 0.7."""


class _Groups:
    """Disjoint sets of pieces that never grow past a size."""

    def __init__(self, sizes: list[int]) -> None:
        self._parent, self._sizes = list(range(len(sizes))), sizes

    def of(self, piece: int) -> int:
        while self._parent[piece] != piece:
            piece = self._parent[piece]
        return piece

    def join(self, one: int, other: int, limit: int) -> None:
        one, other = self.of(one), self.of(other)
        if one != other and self._sizes[one] + self._sizes[other] <= limit:
            self._parent[other] = one
            self._sizes[one] += self._sizes[other]


def align(src: Pieces, mt: Pieces, src_vectors: Floats, mt_vectors: Floats, room: int) -> Alignment:
    """Every subword falls in one window of at most `room` subwords."""
    sources, targets, similar = link(src_vectors, mt_vectors, src.owners, mt.owners)
    targets = targets + len(src_vectors)
    owners = np.concatenate([src.owners, mt.owners + len(src)])
    sizes = np.concatenate([src.sizes, mt.sizes]).tolist()
    sentence = np.concatenate([src.sentence, mt.sentence]).tolist()

    couples = list(zip(owners[sources].tolist(), owners[targets].tolist(), strict=True))
    shared: dict[tuple[int, int], float] = defaultdict(float)
    for couple, similarity in zip(couples, similar.tolist(), strict=True):
        shared[couple] += similarity
    # One stray link is no evidence, however short the pieces.
    strength = {
        (a, b): total / (min(sizes[a], sizes[b]) + 3) for (a, b), total in shared.items() if total
    }
    partners = sorted((c for c in shared if strength[c] >= _STRONG), key=lambda c: -shared[c])

    groups, covered = _Groups(sizes.copy()), np.zeros(len(sizes), np.float32)
    for one, other in partners:
        fresh = not (covered[one] and covered[other])
        firm = fresh or strength[one, other] >= 2 * _STRONG
        groups.join(one, other, min(room, 2 * _COMFORTABLE if firm else _COMFORTABLE))
        for piece in (one, other):
            covered[piece] += shared[one, other] / sizes[piece]

    # A piece with no partner joins a neighbour, preferably of its sentence, so that the encoder
    # sees it in context. Then the rest of a sentence comes together where there is room.
    neighbours = [(i, i + 1) for i in range(len(sizes) - 1) if i + 1 != len(src)]
    neighbours.sort(key=lambda pair: sentence[pair[0]] != sentence[pair[1]])
    placed = (covered > 0).tolist()
    for one, other in neighbours + neighbours[::-1]:
        if placed[one] != placed[other]:
            groups.join(one, other, room)
            if groups.of(one) == groups.of(other):
                placed[one] = placed[other] = True
    for one, other in neighbours:
        if sentence[one] == sentence[other]:
            groups.join(one, other, min(room, _COMFORTABLE))

    window = np.array([groups.of(piece) for piece in range(len(sizes))])[owners]
    order = np.argsort(window, kind="stable")
    trusted = np.array([strength[couple] >= _STRONG for couple in couples], bool)
    apart = trusted & (window[sources] != window[targets])
    return Alignment(
        np.split(order, np.flatnonzero(np.diff(window[order])) + 1),
        np.concatenate([sources[apart], targets[apart]]),
        covered[owners],
    )
