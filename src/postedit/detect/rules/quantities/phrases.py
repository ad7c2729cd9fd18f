"""Longest-match lookup beside a position. It builds far faster than a regex of the same words."""

import unicodedata
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")
_LONGEST_ENDING = 4


@lru_cache(maxsize=4096)
def joins(char: str) -> bool:
    """Whether it is a letter of a script in which a word ends where the letters do."""
    if not char or unicodedata.category(char)[0] not in "LM":
        return False
    return not (char >= "\u2e80" or "\u0e00" <= char <= "\u109f" or "\u1780" <= char <= "\u17ff")


def word_end(text: str, at: int) -> int:
    while joins(text[at : at + 1]):
        at += 1
    return at


class Phrases(Generic[T]):
    """`stems` also match with an inflected ending."""

    def __init__(self, entries: Mapping[str, T], stems: Mapping[str, T] | None = None) -> None:
        self.entries = {**(stems or {}), **entries}
        self._stems = frozenset(stems or ())

    @cached_property
    def _by_start(self) -> dict[str, list[int]]:
        return self._lengths(slice(2))

    @cached_property
    def _by_end(self) -> dict[str, list[int]]:
        return self._lengths(slice(-2, None))

    def _lengths(self, edge: slice) -> dict[str, list[int]]:
        """The lengths to try, by two characters at an edge. One character may be a phrase too."""
        lengths: dict[str, set[int]] = {}
        for phrase in self.entries:
            lengths.setdefault(phrase[edge], {1}).add(len(phrase))
        return {chars: sorted(found, reverse=True) for chars, found in lengths.items()}

    def after(self, text: str, at: int, *, whole: bool = True) -> tuple[int, T] | None:
        """The end and meaning of the longest phrase that starts at `at`."""
        for length in self._by_start.get(text[at : at + 2], (1,)):
            phrase = text[at : at + length]
            if phrase not in self.entries:
                continue
            end = at + len(phrase)
            if not (joins(text[end : end + 1]) and joins(phrase[-1])):
                return end, self.entries[phrase]
            if phrase in self._stems:
                ending = word_end(text[end : end + _LONGEST_ENDING + 1], 0)
                if ending <= _LONGEST_ENDING:
                    return end + ending, self.entries[phrase]
            if not whole:
                return end, self.entries[phrase]
        return None

    def before(self, text: str, at: int) -> tuple[int, T] | None:
        """The start and meaning of the longest phrase that ends at `at`."""
        for length in self._by_end.get(text[at - 2 : at], (1,)):
            start = at - length
            if start < 0 or text[start:at] not in self.entries:
                continue
            if not (joins(text[start - 1 : start]) and joins(text[start])):
                return start, self.entries[text[start:at]]
        return None
