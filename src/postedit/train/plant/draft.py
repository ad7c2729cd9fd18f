"""One aligned pair and the changes planned for it. Ranges of words are `range` objects."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import regex

from postedit.train.plant.aligned import MT, Aligned
from postedit.train.plant.lexicon import Lexicon, capitalised, lexicon
from postedit.train.plant.planted import Change, Span, apply
from postedit.words import Range

STOP = regex.compile(r"[,;:.!?、。，；：！？،।]")
_KOREAN = regex.compile(r"\p{Hangul}{2,}")

Edit = tuple[int, Change]
"""A side and its change."""


class Phrase(NamedTuple):
    """Words of one side, and the other side's words for them."""

    own: range
    other: range


class Draft:
    def __init__(self, pair: Aligned, rng: Random, neighbours: Sequence[Aligned] = ()) -> None:
        self.pair, self.rng, self.neighbours = pair, rng, neighbours
        self.texts, self.words = pair.texts, pair.words
        self._changes: tuple[list[Change], list[Change]] = ([], [])

    def lexicon(self, side: int) -> Lexicon:
        return lexicon(self.pair.languages[side])

    def donor(self) -> "Draft":
        """A nearby pair, which is likely to be on the same subject."""
        return Draft(self.rng.choice(self.neighbours or [self.pair]), self.rng)

    def span(self, side: int, words: range) -> Range:
        return self.words[side][words[0]][0], self.words[side][words[-1]][1]

    def text(self, side: int, words: range) -> str:
        return self.texts[side][slice(*self.span(side, words))]

    def word(self, side: int, at: int) -> str:
        return self.texts[side][slice(*self.words[side][at])]

    def within(self, side: int, start: int, end: int) -> range:
        touched = [at for at, (s, e) in enumerate(self.words[side]) if s < end and e > start]
        return range(touched[0], touched[-1] + 1) if touched else range(0)

    def is_content(self, side: int, word: str) -> bool:
        # The lexicon knows only the Korean nouns that carry a particle, which is too few here.
        known = self.lexicon(side)
        return known.is_content(word) or bool(
            _KOREAN.fullmatch(word) and word not in known.function_words
        )

    def has_content(self, side: int, words: range) -> bool:
        return any(self.is_content(side, self.word(side, at)) for at in words)

    def counterpart(self, side: int, words: range) -> range | None:
        """The other side's words for these, if the links keep the two ranges to each other."""
        links = self.pair.links
        linked = [link[1 - side] for link in links if link[side] in words]
        if not linked or len(linked) < 0.3 * len(words):
            return None
        other = range(min(linked), max(linked) + 1)
        strays = sum(link[1 - side] in other for link in links) - len(linked)
        return other if strays <= len(linked) // 7 and len(other) <= 3 * len(words) + 1 else None

    def phrase(self, side: int, longest: int = 12) -> Phrase | None:
        """A random clause or run of words that means something, if it has a clean counterpart."""
        rng, count = self.rng, len(self.words[side])
        last = count - bool(STOP.fullmatch(self.word(side, -1)))
        inner = [at for at in range(1, count - 1) if STOP.fullmatch(self.word(side, at))]
        stops = [0, *inner, last]
        if longest > 6 and inner and rng.random() < 0.55:
            first = rng.randrange(len(stops) - 1)
            end = stops[rng.choice([first + 1, first + 1, rng.randrange(first + 1, len(stops))])]
            # A clause takes the comma before it along, or the first clause the one after it.
            words = range(stops[first], min(count, end + (first == 0)))
        else:
            start = rng.randrange(count)
            size = rng.choice([1, 1, 2, 2, 3, 4, rng.randint(1, longest)])
            words = range(start, min(last, start + size))
        if not 0 < len(words) < count - 1 or not self.has_content(side, words):
            return None
        other = self.counterpart(side, words)
        return Phrase(words, other) if other else None

    def rewrite(self, side: int, words: range, text: str, kind: str | None) -> Edit:
        return side, Change(*self.span(side, words), text, kind)

    def label(self, side: int, words: range, kind: str) -> Edit:
        return self.rewrite(side, words, self.text(side, words), kind)

    def insertion(self, at: int, text: str, kind: str) -> Edit:
        return MT, Change(at, at, text, kind)

    def whole(self, side: int, text: str | None, kind: str | None) -> Edit:
        own = self.texts[side]
        return side, Change(0, len(own), own if text is None else text, kind)

    def removal(self, side: int, words: range, kind: str | None) -> Edit:
        """Remove the words with the space before them, or at the start with the space after."""
        start, end = self.span(side, words)
        following = self.words[side][words.stop][0] if words.stop < len(self.words[side]) else end
        if not words.start:
            return side, Change(start, following, "", kind)
        glued = following == end and self.texts[side][end : end + 1].isalnum()
        return side, Change(start if glued else self.words[side][words.start - 1][1], end, "", kind)

    def plan(self, *edits: Edit) -> bool:
        """Take all of the edits, or none if one of them touches an earlier one."""
        for side, change in edits:
            if any(
                change.start <= old.end and old.start <= change.end for old in self._changes[side]
            ):
                return False
        for side, change in edits:
            self._changes[side].append(change)
        return True

    def blame(self, side: int, change: Change) -> bool:
        """Change one side, and label the other side's words for it too.

        A changed source is no error unless the target's words that it makes wrong are known.
        """
        words = self.within(side, change.start, change.end)
        other = self.counterpart(side, words)
        if other and change.kind:
            return self.plan((side, change), self.label(1 - side, other, change.kind))
        return side == MT and self.plan((side, change))

    def changed(self, side: int) -> bool:
        text = self.texts[side]
        return any(text[c.start : c.end] != c.text for c in self._changes[side])

    def render(self, side: int) -> tuple[str, list[Span]]:
        text, spans = apply(self.texts[side], self._changes[side])
        # A lower-case start would give away a removed beginning.
        if self.texts[side][:1].isupper() and len(text[:1].upper()) == 1:
            text = capitalised(text)
        return text, spans
