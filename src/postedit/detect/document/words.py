"""Words and their inflected forms."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import regex
from rapidfuzz.distance import Prefix

from postedit.languages import UNSPACED

BY_CHARACTER = UNSPACED | {"ko"}
"""Korean has spaces, but attaches its particles and spaces its compounds freely."""
COMPOUNDING = frozenset({"de", "nl", "sv", "da", "no", "nb", "nn", "fi", "et", "hu", "is", "af"})
PREFIXING = frozenset({"ar", "he", "id", "ms", "sw", "tl"})
"""Languages that join articles, prepositions or inflections to the front of a word."""

TOKEN = regex.compile(r"\w+|[^\w\s\-‐‑]")
"""A word or a mark of punctuation. Hyphens are left out, as writers vary in them."""

_STEMMER_NAMES = {"nb": "no", "nn": "no"}
_IRREGULAR = {
    "en": {
        "mice": "mouse", "feet": "foot", "teeth": "tooth", "men": "man", "women": "woman",
        "children": "child", "people": "person", "axes": "axis", "indices": "index",
        "matrices": "matrix", "vertices": "vertex", "media": "medium", "criteria": "criterion",
        "analyses": "analysis", "radii": "radius", "leaves": "leaf", "knives": "knife",
        "shelves": "shelf", "halves": "half", "lenses": "lens", "gases": "gas", "buses": "bus",
    },
    "fr": {"yeux": "œil", "travaux": "travail"},
}  # fmt: skip
_SHORT_ENDINGS = {"en": ("", "s", "es", "d", "ed", "ing")}
_MARKS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}])\p{Mn}+")


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return _MARKS.sub("", unicodedata.normalize("NFD", text)).replace("ß", "ss").replace("ı", "i")


@cache
def stemmer(lang: str) -> Callable[[str], str]:
    """Snowball's stem of a lower-case word, or its first letters where Snowball has none."""
    import Stemmer

    try:
        snowball = Stemmer.Stemmer(_STEMMER_NAMES.get(lang, lang), 0)
    except KeyError:
        return lambda word: word[:4] if word.isalpha() else word
    irregular = _IRREGULAR.get(lang, {})

    @lru_cache(maxsize=1 << 16)
    def stem(word: str) -> str:
        return str(snowball.stemWord(irregular.get(word, word)))

    return stem


@lru_cache(maxsize=1 << 14)
def inflects(word: str, base: str, lang: str) -> bool:
    """Whether `word` is `base` with another ending. A shared stem is too little: a house is no
    housing, and an organisation no organ.
    """
    word, base = unaccented(_IRREGULAR.get(lang, {}).get(word, word)), unaccented(base)
    shared = Prefix.similarity(word, base)
    dropped, added = base[shared:], word[shared:]
    if lang in _SHORT_ENDINGS:
        if dropped:
            return (dropped, added) in (("y", "ies"), ("y", "ied"), ("e", "ing"), ("s", ""))
        return added in _SHORT_ENDINGS[lang] or added in (base[-1] + "ed", base[-1] + "ing")
    return word == base or (shared >= 3 and len(dropped) <= 2 and len(added) <= 4)


@lru_cache(maxsize=1 << 14)
def resembles(word: str, base: str, lang: str) -> bool:
    """Whether `word` could be a form of `base`, or be built on it. This errs towards yes."""
    stem = stemmer(lang)
    if inflects(word, base, lang) or (stem(word) == stem(base) and lang not in _SHORT_ENDINGS):
        return True
    if lang in _SHORT_ENDINGS:
        return stem(word) == stem(base) and word.startswith(base[:-1])
    word, base, root = unaccented(word), unaccented(base), unaccented(stem(base))
    if lang in COMPOUNDING or lang in PREFIXING:
        if len(base) < 4:
            return word.startswith(base) or base in word[-len(base) - 2 :]
        # An Arabic noun drops its last letter before a plural or a possessive ending.
        if (root if len(root) >= 4 else base) in word or base.removesuffix("ة") in word:
            return True
    # Endings pile up in Turkish and Finnish, and Slavic stems lose or change a letter.
    return Prefix.similarity(word, base) >= max(3 if len(base) < 6 else 4, len(base) - 3)
