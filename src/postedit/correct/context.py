"""Chooses the few other segments that help to correct this one."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from postedit import marks
from postedit.chat import count_tokens
from postedit.segment import Case, Segment

# Scripts without spaces have no words to look up, so runs of one script stand in for them.
_TERM = regex.compile(r"\p{Han}{2,}|[\p{Katakana}ー]{3,}|\p{Hangul}{2,}|[\p{L}\p{M}]{4,}")
_SYLLABIC = regex.compile(r"[\p{Han}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_MOST_SHARERS = 40
"""A term in more segments than this is not rare, which also keeps the search linear."""
_MOST_RELATED = 4
_ROW_TOKENS = 12
_LEAST_EXCERPT = 30


@dataclass(frozen=True, slots=True)
class Passage:
    """Another segment as the prompt shows it. To save tokens, it may lack its source."""

    position: int
    relation: str
    src: str
    mt: str


def _terms(text: str) -> set[str]:
    terms: set[str] = set()
    for word in _TERM.findall(marks.strip(text).casefold()):
        if _SYLLABIC.match(word):
            terms.update(word[i : i + 2] for i in range(len(word) - 1))
        else:
            terms.add(word[:8])  # Endings vary.
    return terms


def _usable(segment: Segment) -> bool:
    return segment.state != "skip" and bool(segment.mt.strip())


class Document:
    """A document's segments, indexed on first use."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments

    @cached_property
    def _first_positions(self) -> dict[tuple[str, str, str | None], int]:
        numbered = reversed(list(enumerate(self.segments)))
        return {(s.src, s.mt, s.note): position for position, s in numbered}

    @cached_property
    def _sharers(self) -> dict[str, list[int]]:
        sharers = defaultdict(list)
        for position in sorted(self._first_positions.values()):
            for term in _terms(self.segments[position].src):
                sharers[term].append(position)
        return sharers

    @cached_property
    def by_target(self) -> dict[str, Segment]:
        return {marks.strip(s.mt).strip(): s for s in self.segments}

    def whole(self) -> list[Passage]:
        return [Passage(i, "", s.src, s.mt) for i, s in enumerate(self.segments) if _usable(s)]

    def retrieve(self, case: Case, budget: int) -> list[Passage]:
        """The most useful passages that fit the budget, in the document's order."""
        own = self.segments[case.position]
        seen = {own.src}
        passages = []
        for position, relation in self._candidates(case):
            other = self.segments[position] if 0 <= position < len(self.segments) else own
            if other.src in seen or not _usable(other):
                continue
            seen.add(other.src)
            room = budget - _ROW_TOKENS
            src, mt = marks.strip(other.src), marks.strip(other.mt)
            if count_tokens(src + mt) > room:
                src = ""
            if count_tokens(mt) > room:
                if relation != "claim" or room < _LEAST_EXCERPT:
                    continue
                # A claim names its parts at the start, and those are what a dependent one reuses.
                mt = mt.encode()[: 4 * room - 4].decode(errors="ignore") + "…"
            budget = room - count_tokens(src + mt)
            passages.append(Passage(position, relation, src, mt))
        return sorted(passages, key=lambda passage: passage.position)

    def _candidates(self, case: Case) -> Iterator[tuple[int, str]]:
        # A repetition takes its first occurrence's context, so both get one call and one answer.
        own = self.segments[case.position]
        here = self._first_positions[own.src, own.mt, own.note]
        yield from ((position, "claim") for position in case.parents)
        related = self._related(here)
        yield here - 1, "before"
        yield from ((position, "same terms") for position in related[:1])
        yield here + 1, "after"
        yield from ((position, "same terms") for position in related[1:])
        yield here - 2, "before"

    def _related(self, here: int) -> list[int]:
        weights: Counter[int] = Counter()
        most = min(_MOST_SHARERS, max(3, len(self.segments) // 4))
        for term in _terms(self.segments[here].src):
            sharers = self._sharers[term]
            if len(sharers) <= most:
                # Whole numbers, so that the order of adding cannot change the prompt.
                rarity = round(100 * math.log(1 + len(self.segments) / len(sharers)))
                weights.update({other: rarity for other in sharers if abs(other - here) > 1})
        ranked = sorted(weights, key=lambda other: (-weights[other], abs(other - here), other))
        return ranked[:_MOST_RELATED]
