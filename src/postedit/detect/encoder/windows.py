"""Group the pieces of a long segment into windows that translate each other."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from postedit.detect.encoder.arrays import Floats, Ints
from postedit.detect.encoder.links import link
from postedit.detect.encoder.pieces import Pieces

_COMFORTABLE = 140
"""Subwords on both sides, up to which sentences share a window although they need not."""
_STRONG = 0.12
"""Shared similarity a subword of the smaller piece, from which two pieces are partners."""
_WORTH_SEEING = 1.2
"""Shared similarity, about two links, from which a piece is shown as context."""
_FAITHFUL = 0.35
"""A faithful translation links about half of its subwords, at a similarity of about 0.7."""
_ORPHAN, _SENTENCE = 0.25, 6
"""A sentence has no counterpart when it is matched less than this, and has that many subwords."""
_NEARBY = np.array([1, 2, 3, 2, 1], np.float32) / 9

Couple = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Alignment:
    """Subwords are numbered through the source and on through the target."""

    windows: list[Ints]
    home: Ints
    """For each subword, the window that judges it. In any other it is only context."""
    matched: Floats
    """From 0 to 1: how surely the text around each subword has a counterpart, anywhere."""
    orphaned: Floats
    """1 in a sentence that has no counterpart at all, and otherwise 0."""

    def weighed(self, tokens: Mapping[str, Floats]) -> dict[str, Floats]:
        """The windows' channels, with what the alignment knows of the whole segment.

        An omission or addition that has a counterpart is owed to the cut between windows. A
        sentence with none is one even if its window, which shows similar text, leaves a doubt.
        """
        surplus = np.clip(tokens.get("addition", 0) + tokens.get("repetition", 0), 0, 1)
        doubts = {"error": self.matched * surplus, "omitted": 0.8 * self.matched}
        return {
            name: (p * (1 - doubts[name])) ** (1 - 0.7 * self.orphaned) if name in doubts else p
            for name, p in tokens.items()
        }

    def judged(self) -> Ints:
        """With all windows laid end to end, the place where each subword is at home."""
        subwords = np.concatenate(self.windows)
        window = np.repeat(np.arange(len(self.windows)), list(map(len, self.windows)))
        places = np.flatnonzero(self.home[subwords] == window)
        return places[np.argsort(subwords[places])]


class _Groups:
    """Disjoint sets of pieces that never grow past a size."""

    def __init__(self, sizes: list[int]) -> None:
        self._parent, self._sizes = list(range(len(sizes))), sizes

    def of(self, piece: int) -> int:
        while self._parent[piece] != piece:
            piece = self._parent[piece]
        return piece

    def join(self, one: int, other: int, limit: int) -> None:
        """The joined group keeps the name of the first."""
        one, other = self.of(one), self.of(other)
        if one != other and self._sizes[one] + self._sizes[other] <= limit:
            self._parent[other] = one
            self._sizes[one] += self._sizes[other]


def _with_context(
    home: list[int],
    sizes: list[int],
    shared: Mapping[Couple, float],
    within: list[Couple],
    room: int,
) -> list[set[int]]:
    """Each window's pieces, with the outside pieces that they are linked to or cut off from."""
    windows: list[set[int]] = [set() for _ in range(max(home) + 1)]
    free = [room] * len(windows)
    linked = sorted((c for c in shared if shared[c] >= _WORTH_SEEING), key=lambda c: -shared[c])
    own = [(piece, piece) for piece in range(len(home))]
    for couple in own + linked + within:
        for inside, piece in (couple, couple[::-1]):
            window = home[inside]
            if piece not in windows[window] and (inside == piece or sizes[piece] <= free[window]):
                windows[window].add(piece)
                free[window] -= sizes[piece]
    return windows


def align(src: Pieces, mt: Pieces, src_vectors: Floats, mt_vectors: Floats, room: int) -> Alignment:
    """Cover both sides with windows of at most `room` subwords."""
    sources, targets, similar = link(src_vectors, mt_vectors, src.owners, mt.owners)
    targets = targets + len(src_vectors)
    owners = np.concatenate([src.owners, mt.owners + len(src)])
    sizes = np.concatenate([src.sizes, mt.sizes]).tolist()
    sentences = np.concatenate([src.sentence, mt.sentence + src.sentences])
    sentence, sentence_size = sentences.tolist(), np.bincount(sentences, sizes)[sentences].tolist()

    couples = list(zip(owners[sources].tolist(), owners[targets].tolist(), strict=True))
    shared: dict[Couple, float] = defaultdict(float)
    for couple, similarity in zip(couples, similar.tolist(), strict=True):
        shared[couple] += similarity
    # One stray link is no evidence, however short the pieces.
    strength = {(a, b): shared[a, b] / (min(sizes[a], sizes[b]) + 3) for a, b in shared}
    partners = sorted((c for c in shared if strength[c] >= _STRONG), key=lambda c: -shared[c])

    groups, core = _Groups(sizes.copy()), room * 3 // 4
    placed: set[int] = set()
    neighbours = [(i, i + 1) for i in range(len(sizes) - 1) if i + 1 != len(src)]
    within = [(one, other) for one, other in neighbours if sentence[one] == sentence[other]]
    for one, other in within:
        if sentence_size[one] <= room // 3:
            groups.join(one, other, room)
    for one, other in partners:
        firm = not placed >= {one, other} or strength[one, other] >= 2 * _STRONG
        groups.join(one, other, core if firm else min(room, _COMFORTABLE))
        placed |= {one, other}
    # Every cut through a sentence costs false alarms, so there are as few as possible.
    for one, other in within:
        groups.join(one, other, core)
    # What has no partner joins a neighbour, so that the encoder sees it in context.
    settled = {groups.of(piece) for piece in placed}
    for one, other in neighbours + [(other, one) for one, other in reversed(neighbours)]:
        if groups.of(one) in settled and groups.of(other) not in settled:
            groups.join(one, other, room)
    for one, other in neighbours:
        groups.join(one, other, min(room, _COMFORTABLE))

    _, home = np.unique([groups.of(piece) for piece in range(len(sizes))], return_inverse=True)
    starts = np.cumsum([0, *sizes])
    windows = [
        np.concatenate([np.arange(starts[piece], starts[piece + 1]) for piece in sorted(members)])
        for members in _with_context(home.tolist(), sizes, shared, within, room)
    ]
    trusted = similar * np.array([strength[couple] >= _STRONG for couple in couples], np.float32)
    linked = np.zeros(len(owners), np.float32)
    linked[sources] = linked[targets] = trusted
    matched = np.minimum(np.convolve(linked, _NEARBY, "same") / _FAITHFUL, 1)
    of = sentences[owners]
    size = np.bincount(of)
    orphaned = (np.bincount(of, matched) < _ORPHAN * size) & (size >= _SENTENCE)
    return Alignment(
        windows, home[owners], matched.astype(np.float32), orphaned[of].astype(np.float32)
    )
