"""From a channel's subwords to ranges of whole words."""

from dataclasses import dataclass

import numpy as np
import regex

from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.prompt import Subwords
from postedit.detect.verdict.words import Words

_WORDLIKE = regex.compile(r"[\p{L}\p{N}]")


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    """In the segment's own text."""
    subwords: list[int]
    peak: float


def spans(subwords: Subwords, values: Floats, cut: float, lang: str) -> list[Span]:
    """Runs of words with a subword at or above `cut`, the most probable first."""
    marked = np.flatnonzero(values >= cut).tolist()
    if not marked:
        return []
    text = subwords.view.text
    words = Words(text, lang)
    runs: list[tuple[int, int, list[int]]] = []
    for index in marked:
        start, end = subwords.offsets[index].tolist()
        if not text[start:end].strip():
            continue
        start, end = words.around(start, end)
        # One doubtful subword, such as an article, does not break a marked clause in two.
        if runs and (index - runs[-1][2][-1] <= 2 or start <= runs[-1][1]):
            start, _, members = runs.pop()
            members.append(index)
            runs.append((start, end, members))
        else:
            runs.append((start, end, [index]))
    found = [
        Span(*subwords.view.span(start, end), members, float(values[members].max()))
        for start, end, members in runs
    ]
    return sorted(found, key=lambda span: -span.peak)


def wordlike(subwords: Subwords) -> Floats:
    """1 for a subword with a letter or digit, and 0 for punctuation."""
    text = subwords.view.text
    found = [bool(_WORDLIKE.search(text, start, end)) for start, end in subwords.offsets.tolist()]
    return np.array(found, np.float32)
