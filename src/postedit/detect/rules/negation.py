"""Words that negate, and a negation that is lost or added where the wording is literal."""

import re
from collections.abc import Iterator
from functools import lru_cache

from postedit.detect.pair import Pair
from postedit.detect.rules import lexicon
from postedit.detect.rules.lexicon import Hit
from postedit.segment import Finding, Side

_SIGNS = re.compile(r"\(\d{1,4}[a-z']?\)")


def knows(lang: str) -> bool:
    return "negators" in lexicon.data(lang)


@lru_cache(maxsize=4)
def stated(text: str, lang: str) -> list[Hit]:
    """Outright negators, as opposed to words like "fail" and "unknown" that only imply one."""
    return lexicon.find(text, lang, "negators", weak=False)


def negators(text: str, lang: str) -> list[tuple[int, int]]:
    """The ranges of the words that negate; none in a language without data."""
    return [lexicon.whole_word(text, hit, lang) for hit in stated(text, lang)]


def _is_claim(pair: Pair) -> bool:
    sides: tuple[Side, Side] = ("src", "mt")
    return len(_SIGNS.findall(pair.src)) > 1 or any(
        lexicon.find(pair.text(side), pair.lang(side), "claim") for side in sides
    )


def check(pair: Pair) -> Iterator[Finding]:
    """Elsewhere translators turn sentences round too freely, so the encoder has to judge."""
    if not (knows(pair.src_lang) and knows(pair.tgt_lang)):
        return
    source, target = stated(pair.src, pair.src_lang), stated(pair.mt, pair.tgt_lang)
    if bool(source) == bool(target):
        return
    side: Side = "src" if source else "mt"
    other: Side = "mt" if source else "src"
    text, lang = pair.text(side), pair.lang(side)
    sure = [hit for hit in source or target if hit.strength == "sure"]
    if not sure or not (_is_claim(pair) or (source and lexicon.find(text, lang, "warning"))):
        return
    # "Does not dissolve" may become "insoluble", unless the first side has such a word as well.
    implied = len(lexicon.find(pair.text(other), pair.lang(other), "negators"))
    if implied:
        return
    span = lexicon.whole_word(text, sure[0], lang)
    message = "The target has no negation." if source else "The source has no negation."
    check = "negation.lost" if source else "negation.added"
    yield pair.finding("polarity", "critical", side, span, message, check=check, confidence=0.9)
