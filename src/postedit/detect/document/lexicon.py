"""The common names of parts and materials, in the languages that patents are filed in.

A row of `lexicon.tsv` is one meaning, and a word may stand in several rows. The list is evidence
that two words correspond. It is never evidence that they do not, as no list is complete.
"""

from functools import cache, lru_cache
from pathlib import Path

from postedit.detect.document.finder import Finder, Hit, squeezed
from postedit.detect.document.nouns import grammar
from postedit.detect.document.tables import UNBOUNDED, row

_SUFFIXES = "部부体内上側間中"
"""Characters that say "part", or where in the part, and leave it the same thing."""
_NONE: frozenset[int] = frozenset()


@cache
def _rows(lang: str) -> dict[str, frozenset[int]]:
    header, *lines = Path(__file__).with_name("lexicon.tsv").read_text("utf-8").splitlines()
    rows: dict[str, frozenset[int]] = {}
    if lang in (languages := header.split("\t")):
        column = languages.index(lang)
        for number, line in enumerate(lines):
            for word in line.split("\t")[column].split("/"):
                rows[word] = rows.get(word, _NONE) | {number}
    return rows


@cache
def _finder(lang: str) -> Finder:
    return Finder(_rows(lang), lang)


@lru_cache(maxsize=64)
def find(text: str, lang: str) -> list[Hit]:
    return _finder(lang).find(text)


def meanings(word: str, lang: str) -> frozenset[int]:
    """The rows of a word as `find` spells it."""
    return _rows(lang).get(word, _NONE)


@lru_cache(maxsize=1 << 14)
def head(noun: str, lang: str) -> frozenset[int]:
    """The meanings of a name's head: a coil spring is a spring."""
    if lang in UNBOUNDED:
        # No word boundaries are needed here, since the name's end is known.
        solid = squeezed(noun).removesuffix("들")
        for name in (solid, solid.removesuffix("ー"), solid.rstrip(_SUFFIXES)):
            for start in range(len(name)):
                if found := meanings(name[start:], lang):
                    return found
    hits = _finder(lang).find(noun)
    if lang == "fr":
        bare = grammar(lang)["contrast"].sub(lambda match: " " * len(match[0]), noun)
        hits = [hit for hit in hits if not bare[: hit.start].strip()]
    else:
        hits = [hit for hit in hits if hit.end == len(noun)]
    return _NONE.union(*(meanings(hit.term, lang) for hit in hits))


@lru_cache(maxsize=1 << 14)
def features(noun: str, lang: str) -> frozenset[int | str]:
    """All that is known of a name: its words' meanings, and modifiers such as "first"."""
    contrasts = {row(match) for match in grammar(lang)["contrast"].finditer(noun)}
    words = (meanings(hit.term, lang) for hit in _finder(lang).find(noun))
    return frozenset(contrasts).union(head(noun, lang), *words)


@cache
def words(lang: str) -> frozenset[str]:
    return frozenset(word.lower() for word in _rows(lang))
