"""Finding many terms in a text at once: the longest wins, and inflection is allowed."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from postedit.detect.document.nouns import grammar
from postedit.detect.document.tables import lower
from postedit.detect.document.words import BY_CHARACTER, COMPOUNDING, TOKEN, inflects, stemmer
from postedit.patterns import lazy

_SHORTEST_PART = 4
_LONGEST_COMPOUND = 48
_GAPS = lazy(r"[\s・·\-‐‑]+")
_SOLID = lazy(r"[^\s・·\-‐‑]")
_SCRIPTS = lazy(r"([a-z0-9])|([ァ-ヺー])|([一-鿿々])|([가-힣])")
_LATIN, _KATAKANA, _HAN, _HANGUL = 1, 2, 3, 4
# Kanji that touch a Japanese noun without making a longer one of it.
_PREFIX = lazy(r"(?:前記|上記|当該|該|各|本|両)$")
_SUFFIX = lazy(r"及び|又は|並びに|若しくは|等|内|側|用|間|自体|全体|同士")
_KOREAN_VERB = lazy(r"[하해했한할함합되된될됨됩돼이인입였]")


class Hit(NamedTuple):
    start: int
    end: int
    term: str
    whole: bool
    """False for a part of a compound, which may mean something else."""


def squeezed(text: str) -> str:
    """The text without the spaces, hyphens and dots that writers put between words at will."""
    return _GAPS.sub("", text)


def _script(character: str) -> int:
    match = _SCRIPTS.match(character)
    return (match.lastindex or 0) if match else 0


def _case_agrees(term: str, found: str) -> bool:
    # The abbreviations IT and LED are not the words "it" and "led".
    return not (term.isupper() and len(term) <= 5) or found[: len(term)].isupper()


class Finder:
    def __init__(self, terms: Iterable[str], lang: str) -> None:
        self._lang = lang
        self._terms: dict[str | tuple[str, ...], list[str]] = {}
        self._lengths: dict[str, set[int]] = {}
        self._spelt = lru_cache(1 << 14)(self._terms_spelt)
        self._parts = lru_cache(1 << 14)(self._parts_of)
        stem = stemmer(lang)
        for term in terms:
            key: str | tuple[str, ...]
            if lang in BY_CHARACTER:
                # The long vowel at the end of a Japanese loanword is optional.
                key = squeezed(lower(term))
                key = key.removesuffix("ー") if len(key) > 3 else key
            else:
                key = tuple(map(stem, TOKEN.findall(lower(term))))
            if key:
                self._terms.setdefault(key, []).append(term)
                self._lengths.setdefault(key[0], set()).add(len(key))

    def find(self, text: str) -> list[Hit]:
        """Hits in the order of the text. Only terms that are spelt alike share a range."""
        if not self._terms:
            return []
        scan = self._in_characters if self._lang in BY_CHARACTER else self._in_words
        hits = [h for h in scan(text) if _case_agrees(h.term, text[h.start : h.end])]
        if len(hits) < 2:
            return hits
        taken = bytearray(len(text))
        chosen: set[tuple[int, int]] = set()
        for start, end, _, _ in sorted(hits, key=lambda hit: hit.start - hit.end):
            if taken.find(1, start, end) < 0:
                taken[start:end] = b"\1" * (end - start)
                chosen.add((start, end))
        return sorted(hit for hit in hits if hit[:2] in chosen)

    def _in_words(self, text: str) -> Iterator[Hit]:
        low = lower(text)
        words = TOKEN.findall(low)
        stems = list(map(stemmer(self._lang), words))
        found = [
            (at, at + length - 1, term)
            for at, stem in enumerate(stems)
            if stem in self._lengths
            for length in self._lengths[stem]
            if at + length <= len(stems) and (key := tuple(stems[at : at + length])) in self._terms
            for term in self._spelt(key, tuple(words[at : at + length]))
        ]
        parts = [
            (at, part)
            for at, word in enumerate(words if self._lang in COMPOUNDING else ())
            if _SHORTEST_PART + 3 <= len(word) <= _LONGEST_COMPOUND
            for part in self._parts(word)
        ]
        if not (found or parts):
            return
        starts, end = [], 0
        for word in words:
            starts.append(low.index(word, end))
            end = starts[-1] + len(word)
        for first, last, term in found:
            yield Hit(starts[first], starts[last] + len(words[last]), term, True)
        for at, part in parts:
            yield Hit(starts[at] + part.start, starts[at] + part.end, part.term, False)

    def _terms_spelt(self, stems: tuple[str, ...], words: tuple[str, ...]) -> list[str]:
        """The terms with these stems that the words are exactly, or else are forms of."""
        bases = {term: tuple(TOKEN.findall(lower(term))) for term in self._terms.get(stems, ())}
        return [term for term, base in bases.items() if base == words] or [
            term
            for term, base in bases.items()
            if all(inflects(word, each, self._lang) for word, each in zip(words, base, strict=True))
        ]

    def _parts_of(self, word: str) -> list[Hit]:
        stem, hits = stemmer(self._lang), []
        for cut in range(3, len(word) - 2):
            for start, end in ((0, cut), (cut, len(word))):
                part = word[start:end]
                if len(part) >= _SHORTEST_PART and (root := stem(part)) in self._lengths:
                    for term in self._spelt((root,), (part,)):
                        # Only the last part of a compound takes an ending.
                        if len(term) >= _SHORTEST_PART and (start or part == lower(term)):
                            hits.append(Hit(start, end, term, False))
        return hits

    def _in_characters(self, text: str) -> Iterator[Hit]:
        text = lower(text)
        solid = squeezed(text)
        places = range(len(text)) if solid == text else [m.start() for m in _SOLID.finditer(text)]
        for at, first in enumerate(solid):
            for length in self._lengths.get(first, ()):
                terms = self._terms.get(solid[at : at + length])
                if terms and at + length <= len(solid):
                    start, end = places[at], places[at + length - 1] + 1
                    end += text.startswith("ー", end)
                    whole = self._stands_alone(text, start, end)
                    if whole is not None:
                        yield from (Hit(start, end, term, whole) for term in terms)

    def _stands_alone(self, text: str, start: int, end: int) -> bool | None:
        """True for a word, False for a part of a compound, None for a chance match."""
        first, last = _script(text[start]), _script(text[end - 1])
        left = bool(first and start and first == _script(text[start - 1]))
        right = bool(last and last == _script(text[end : end + 1]))
        if (left and first == _LATIN) or (right and last == _LATIN):
            return None
        if self._lang == "zh":
            return end - start > 1 or not (left or right)
        if left and first == _HAN:
            left = not _PREFIX.search(text, max(0, start - 2), start)
        if right and last == _HAN:
            right = not _SUFFIX.match(text, end)
        if right and last == _HANGUL:
            particle = grammar("ko")["particle"].match(text, end)
            closed = particle and _script(text[particle.end() : particle.end() + 1]) != _HANGUL
            right = not (closed or (end - start > 1 and _KOREAN_VERB.match(text, end)))
        if not (left or right):
            return True
        shortest = 3 if first == _KATAKANA else 2
        return False if end - start >= shortest and not (left and right and first != _HAN) else None
