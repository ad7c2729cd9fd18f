"""Cut a long text at sentences and clauses."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import regex

from postedit.detect.encoder.arrays import Ints
from postedit.detect.encoder.prompt import Subwords

_SHORTEST, _LONGEST = 5, 60
"""Subwords in a piece."""
_CLOSERS = r"""[\p{Pe}\p{Pf}"']*+"""
# Full-width punctuation has been narrowed, so an unspaced script shows only in what follows it.
_NEXT = r"(?=[\s\p{Han}\p{Hiragana}\p{Katakana}])"
_SENTENCE = regex.compile(
    rf"[。।॥؟።]{_CLOSERS}|[!?]{_CLOSERS}{_NEXT}|\n"
    rf"|(?<!\b\p{{Lu}}\p{{L}}{{0,2}})\.{_CLOSERS}{_NEXT}(?!\s*+[\p{{Ll}}\d])"
)
_CLAUSE = regex.compile(
    r"\([^()]{1,40}\)(*SKIP)(*FAIL)"  # Such as a list of reference signs.
    rf"|[、،؛]|[,;:.]{_CLOSERS}{_NEXT}|(?<=\p{{Thai}}) (?=\p{{Thai}})"
)


@dataclass(frozen=True, slots=True)
class Pieces:
    """Piece `i` holds the subwords from `bounds[i]` to `bounds[i + 1]`."""

    bounds: Ints
    sentence: Ints
    """Each piece's sentence."""

    def __len__(self) -> int:
        return len(self.sentence)

    @property
    def sentences(self) -> int:
        return int(self.sentence[-1]) + 1

    @property
    def sizes(self) -> Ints:
        return np.diff(self.bounds)

    @property
    def owners(self) -> Ints:
        """Each subword's piece."""
        return np.repeat(np.arange(len(self)), self.sizes)


def _marks(pattern: "regex.Pattern[str]", subwords: Subwords) -> set[int]:
    ends = [match.end() for match in pattern.finditer(subwords.view.text)]
    return set(np.searchsorted(subwords.offsets[:, 1], ends, "right").tolist())


def _halves(start: int, end: int, word_starts: Ints) -> list[int]:
    """Further cuts for a stretch without punctuation, between words where it has any."""
    if end - start <= _LONGEST:
        return []
    middle = (start + end) // 2
    following = word_starts[np.searchsorted(word_starts, middle) :][:1]
    if len(following) and following[0] < middle + _LONGEST // 4:
        middle = int(following[0])
    return [*_halves(start, middle, word_starts), middle, *_halves(middle, end, word_starts)]


def cut(subwords: Subwords) -> Pieces:
    size, sentences = len(subwords), _marks(_SENTENCE, subwords)
    bounds = [0]
    for at in sorted(sentences | _marks(_CLAUSE, subwords)):
        if not 0 < at < size - 1:
            continue
        if at - bounds[-1] >= _SHORTEST:
            bounds.append(at)
        elif at in sentences and bounds[-1] not in sentences and len(bounds) > 1:
            bounds[-1] = at  # A short last clause stays with its own sentence.
    word_starts = np.flatnonzero(subwords.offsets[1:, 0] > subwords.offsets[:-1, 1]) + 1
    starts = [
        at
        for start, end in pairwise([*bounds, size])
        for at in (start, *_halves(start, end, word_starts))
    ]
    sentence = np.cumsum([at in sentences for at in starts], dtype=np.int64)
    return Pieces(np.array([*starts, size], np.int64), sentence)


def passages(pieces: Pieces, limit: int) -> list[slice]:
    """Runs of subwords for the embedder: a sentence, or as many of its pieces as fit."""
    starts = [0]
    for index in range(1, len(pieces)):
        full = pieces.bounds[index + 1] - starts[-1] > limit
        if full or pieces.sentence[index] != pieces.sentence[index - 1]:
            starts.append(int(pieces.bounds[index]))
    return [slice(start, end) for start, end in pairwise([*starts, int(pieces.bounds[-1])])]
