"""Whether a target that lacks a term's usual rendering has other words in its place.

A translator may leave a term out or put a pronoun for it. The target then has fewer words that
carry meaning than the document's other segments lead one to expect.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from postedit.detect.document import nouns
from postedit.detect.document.tables import lower
from postedit.detect.pair import Pair
from postedit.detect.rules import lexicon
from postedit.patterns import lazy

Span = tuple[int, int]

_MOST_WORDS = 7
"""In a longer source, one word more or less says nothing."""
_WORDS = {
    "ja": lazy(r"[一-鿿々]+(?:[りけきしみち][一-鿿]+)?|[ァ-ヺー]{2,}|[a-z]{2,}"),
    "ko": lazy(r"(?<![가-힣])(?!마십|마세|주십|주세|있습|없습|합니|됩니)[가-힣]{2,}|[a-z]{2,}"),
    "zh": lazy(r"[^\W\da-z_的了请請您你在是已把将將它其]{1,2}|[a-z]{2,}"),
}
_SPACED = lazy(r"[^\W\d_]{3,}")


@cache
def _grammar(lang: str) -> frozenset[str]:
    listed = lexicon.word_set(lang, "function") | lexicon.word_set(lang, "pronouns")
    return listed | nouns.listed(lang, "adverb")


@lru_cache(maxsize=1 << 10)
def content(text: str, lang: str) -> list[Span]:
    """The words that carry meaning, roughly."""
    low = lower(text)
    if lang in _WORDS:
        return [match.span() for match in _WORDS[lang].finditer(low)]
    grammar = _grammar(lang)
    return [
        match.span()
        for match in _SPACED.finditer(low)
        if match[0] not in grammar and nouns.is_content(match[0], lang)
    ]


def _counts(pair: Pair) -> tuple[int, int]:
    return len(content(pair.src, pair.src_lang)), len(content(pair.mt, pair.tgt_lang))


def share_only(term: str, pairs: Sequence[Pair]) -> bool:
    """Whether the sources have no other word in common, which the shared rendering might be for."""
    beginnings = (
        {lower(pair.src[start:end])[:4] for start, end in content(pair.src, pair.src_lang)}
        for pair in pairs
    )
    return all(word[:2] in term for word in set.intersection(*beginnings))


def is_full(pair: Pair, others: Sequence[Pair]) -> bool:
    """Whether the target has a word for each of a short source's, as the others have."""
    if not 0 < len(content(pair.src, pair.src_lang)) <= _MOST_WORDS:
        return False
    pronouns = lexicon.find(pair.mt, pair.tgt_lang, "pronouns")
    if len(pronouns) > len(lexicon.find(pair.src, pair.src_lang, "pronouns")):
        return False
    source, target = _counts(pair)
    sources, targets = map(sum, zip(*map(_counts, others), strict=True))
    return target > source * min(1.2, targets / max(1, sources)) - 0.75
