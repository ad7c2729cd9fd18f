"""The two-step paper's errors: words deleted, inserted and replaced at random by fill-mask."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import regex

from postedit.segment import Segment
from postedit.train.fill import Candidate, Filler
from postedit.train.plant.lexicon import lexicon
from postedit.train.plant.planted import Planted, Span
from postedit.words import split

_CHUNK = 256
_SPARE = 40
"""Candidates beyond the wanted rank, since word endings among them are of no use."""
_KINDS = {"insert": "addition", "replace": "mistranslation"}
_JOINED = regex.compile(r"\w\w")


@dataclass(frozen=True)
class TwoStep:
    delete: float = 0.05
    insert: float = 0.10
    replace: float = 0.30
    top: int = 5
    """The rank of the word taken: the least likely of the top 5, or with 1 the likeliest."""
    keep_same: bool = False
    """Let a word replace itself and be tagged BAD, as in the paper's low-quality data."""


class _Slot(NamedTuple):
    space: str
    word: str
    action: str
    """`keep`, or the name of the operation."""


def plant_two_step(
    pairs: Sequence[Segment], filler: Filler, settings: TwoStep | None = None, seed: int = 0
) -> Iterator[Planted]:
    settings = settings or TwoStep()
    for start in range(0, len(pairs), _CHUNK):
        part = pairs[start : start + _CHUNK]
        plans = [_plan(pair, settings, Random(f"{seed} {pair.src} {pair.mt}")) for pair in part]
        found = filler.candidates([_holed(plan) for plan in plans], settings.top + _SPARE)
        for pair, plan, candidates in zip(part, plans, found, strict=True):
            yield _filled(pair, plan, iter(candidates), settings)


def _plan(pair: Segment, settings: TwoStep, rng: Random) -> list[_Slot]:
    slots, done = [], 0
    for start, end in split(pair.mt, pair.tgt_lang):
        draw = rng.random()
        action = "replace" if draw < settings.delete + settings.replace else "keep"
        action = "delete" if draw < settings.delete else action
        slots.append(_Slot(pair.mt[done:start], pair.mt[start:end], action))
        if rng.random() < settings.insert:
            slots.append(_Slot(lexicon(pair.tgt_lang).space, "", "insert"))
        done = end
    return slots


def _holed(plan: Sequence[_Slot]) -> list[str | None]:
    words = (
        slot.word if slot.action == "keep" else None for slot in plan if slot.action != "delete"
    )
    return [piece for word in words for piece in (" ", word)]


def _choose(slot: _Slot, candidates: Sequence[Candidate], spaced: bool, settings: TwoStep) -> str:
    words = [c.text for c in candidates if c.text.strip() and (c.starts_word or not spaced)]
    # Without spaces, a word's start and its continuation are the same text.
    usable = [word for word in dict.fromkeys(words) if settings.keep_same or word != slot.word]
    return usable[: settings.top][-1] if usable else ""


def _filled(
    pair: Segment, plan: Sequence[_Slot], found: Iterator[list[Candidate]], settings: TwoStep
) -> Planted:
    spaced = bool(lexicon(pair.tgt_lang).space)
    text, before, words, spans, gaps, done = "", "keep", [], [], [], set()
    for slot in plan:
        word = slot.word if slot.action == "keep" else ""
        if slot.action in _KINDS:
            word = _choose(slot, next(found), spaced, settings)
        if word:
            # A word that takes the place of a comma, say, must not fuse with its neighbour.
            edge = text[-1:] + word[0]
            fuses = (before, slot.action) != ("keep", "keep") and (spaced or edge.isascii())
            text += text and (slot.space or (" " if fuses and _JOINED.match(edge) else ""))
            words.append((len(text), len(text) + len(word)))
            text += word
            if slot.action in _KINDS:
                spans.append(Span(*words[-1], _KINDS[slot.action]))
            done.add(slot.action)
        elif slot.word:
            gaps.append(len(text))
            done.add("delete")
        before = slot.action
    return Planted(
        replace(pair, mt=text),
        spans=tuple(spans),
        gaps=tuple(dict.fromkeys(gaps)),
        ref=pair.mt,
        category=",".join(sorted(done - {"keep"})),
        words=tuple(words),
    )
