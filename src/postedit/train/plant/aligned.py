"""Sentence pairs made ready for realistic errors: words, links and plausible wrong words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from postedit.segment import Segment
from postedit.train.fill import Candidate, Filler, Holed
from postedit.train.links import Aligner
from postedit.train.plant.lexicon import capitalised, lexicon
from postedit.words import Range, split

SRC, MT = 0, 1

_CHUNK = 256
_LEAST_LINKED = 0.36
"""With fewer links a word, a translation is too free to say what a change does to its meaning."""
_MOST_WORDS = 2000
"""Linking compares every word with every other."""
_MASKED = 0.4
"""Of every other word, so that each hole has its neighbours."""
_CANDIDATES, _TOO_LIKELY, _KEPT = 16, 2, 4
_SYNONYM = 0.42


@dataclass(frozen=True)
class Aligned:
    """Each pair of values is indexed by `SRC` and `MT`."""

    segment: Segment
    words: tuple[Sequence[Range], Sequence[Range]]
    links: Sequence[tuple[int, int]]
    fills: tuple[Mapping[int, Sequence[str]], Mapping[int, Sequence[str]]] = ({}, {})
    """By word number: other words that read well there and mean something else."""

    @property
    def texts(self) -> tuple[str, str]:
        return self.segment.src, self.segment.mt

    @property
    def languages(self) -> tuple[str, str]:
        return self.segment.src_lang, self.segment.tgt_lang


def prepare(
    pairs: Sequence[Segment], aligner: Aligner, filler: Filler, seed: int = 0
) -> list[Aligned]:
    """The pairs that are literal enough to label, in order. Plant in them as often as you like."""
    ready: list[Aligned] = []
    for start in range(0, len(pairs), _CHUNK):
        part = [
            Aligned(pair, (split(pair.src, pair.src_lang), split(pair.mt, pair.tgt_lang)), ())
            for pair in pairs[start : start + _CHUNK]
        ]
        part = [pair for pair in part if all(0 < len(side) <= _MOST_WORDS for side in pair.words)]
        if part:
            ready += _with_fills(_linked(part, aligner), filler, seed)
    return ready


def _linked(pairs: Sequence[Aligned], aligner: Aligner) -> list[Aligned]:
    sides = [((p.texts[SRC], p.words[SRC]), (p.texts[MT], p.words[MT])) for p in pairs]
    return [
        replace(pair, links=links)
        for pair, links in zip(pairs, aligner.links(sides), strict=True)
        if len(links) >= _LEAST_LINKED * max(map(len, pair.words))
    ]


def _with_fills(pairs: Sequence[Aligned], filler: Filler, seed: int) -> list[Aligned]:
    if not pairs:
        return []
    sides = [(pair, side) for pair in pairs for side in (SRC, MT)]
    chosen = [_chosen(pair.texts[side], pair.words[side], seed) for pair, side in sides]
    holed = [
        _holed(pair.texts[side], [pair.words[side][at] for at in numbers])
        for (pair, side), numbers in zip(sides, chosen, strict=True)
    ]
    fills = []
    for (pair, side), numbers, found in zip(
        sides, chosen, filler.candidates(holed, _CANDIDATES), strict=True
    ):
        text, words, language = pair.texts[side], pair.words[side], pair.languages[side]
        wrong = {
            at: _wrong_words(text[slice(*words[at])], candidates, language, filler)
            for at, candidates in zip(numbers, found, strict=True)
        }
        fills.append({at: others for at, others in wrong.items() if others})
    return [replace(p, fills=(fills[2 * at], fills[2 * at + 1])) for at, p in enumerate(pairs)]


def _chosen(text: str, words: Sequence[Range], seed: int) -> list[int]:
    rng = Random(f"{seed} {text}")
    spaced_out = range(rng.randrange(2), len(words), 2)
    return [at for at in spaced_out if rng.random() < _MASKED and text[words[at][0]].isalpha()]


def _holed(text: str, holes: Sequence[Range]) -> Holed:
    pieces: list[str | None] = []
    done = 0
    for start, end in holes:
        pieces += text[done:start], None
        done = end
    return [*pieces, text[done:]]


def _wrong_words(
    word: str, candidates: Sequence[Candidate], language: str, filler: Filler
) -> list[str]:
    """The likeliest fillers are the word or its synonyms, and so are those that lie close to it."""
    rest, old = candidates[_TOO_LIKELY:], word.lower()
    wrong = []
    for candidate, likeness in zip(rest, filler.likeness(word, rest), strict=True):
        new = candidate.text.lower()
        whole = candidate.starts_word or not lexicon(language).space
        same_stem = new[:3] == old[:3] or new in old or old in new
        if whole and new[:1].isalpha() and likeness < _SYNONYM and not same_stem:
            wrong.append(capitalised(candidate.text) if word[0].isupper() else candidate.text)
    return wrong[:_KEPT]
