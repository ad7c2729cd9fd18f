"""Names that two languages share: cognates, loanwords, and words in the same characters."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import Indel

from postedit.detect.document.words import unaccented
from postedit.patterns import lazy

_ALIKE = 0.75
_FEWEST_CONSONANTS = 3
_LATIN = lazy(r"[a-z]{4,}")
_BORROWED = lazy(r"[ァ-ヺー]{3,}|[가-힣]{3,}")
_HAN = lazy(r"(?=([一-鿿]{2}))")
# Sounds that Japanese and Korean spelling does not keep apart, or spells in either way.
_SPELLINGS = [
    (r"ph", "p"), (r"x", "ks"), (r"c(?=[eiy])|[cst]h|ts|ti(?=on)|g(?=e$)", "s"), (r"ng", "n"),
    (r"r(?![aeiouy])", ""), (r"[bvf]", "p"), (r"[cgq]", "k"), (r"[zj]", "s"), (r"d", "t"),
    (r"l", "r"), (r"m", "n"), (r"[aeiouyhw]", ""), (r"(.)\1+", r"\1"),
]  # fmt: skip


def _romanised(word: str) -> str:
    """Unicode names each kana and each Korean syllable by its sound."""
    sounds = (unicodedata.name(letter).split() for letter in word if letter not in "ーッ")
    return "".join(name[-1].lower().replace("hu", "fu") for name in sounds)


def _consonants(word: str) -> str:
    for spelling, sound in _SPELLINGS:
        word = re.sub(spelling, sound, word)
    return word


@lru_cache(maxsize=1 << 12)
def _forms(name: str) -> tuple[list[str], list[str], set[str]]:
    borrowed = [_consonants(_romanised(word)) for word in _BORROWED.findall(name)]
    return _LATIN.findall(unaccented(name)), borrowed, set(_HAN.findall(name))


def _close(ours: list[str], theirs: list[str], least: float) -> bool:
    return any(
        Indel.normalized_similarity(one, other) >= least
        for one in ours
        for other in theirs
        if min(len(one), len(other)) >= _FEWEST_CONSONANTS
    )


def shared(one: str, other: str) -> bool:
    """Whether two lower-case names, in any two languages, have a word in common."""
    (latin, borrowed, han), (other_latin, other_borrowed, other_han) = _forms(one), _forms(other)
    if han & other_han or _close(latin, other_latin, _ALIKE):
        return True
    if not (borrowed or other_borrowed):
        return False
    ours, theirs = (
        [*loans, *map(_consonants, words), _consonants("".join(words))]
        for words, loans in ((latin, borrowed), (other_latin, other_borrowed))
    )
    return _close(ours, theirs, 0.85)
