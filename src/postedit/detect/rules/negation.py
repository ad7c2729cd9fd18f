"""Words that negate, and a negation that is lost or added where the wording is literal."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache

from postedit.detect.pair import REMEMBERED, Pair
from postedit.detect.rules import lexicon
from postedit.detect.rules.extent import size
from postedit.detect.rules.lexicon import Hit
from postedit.patterns import lazy
from postedit.segment import Finding, Severity, Side

_SHORT = 70
_LONG = 400
_OPENING = lazy(r"(?:^|[.!:] |lease )$")
_CLAUSES = lazy(r"[,;:!?、\"“「]|[.。]\s*\w\w")
_SENTENCE_END = lazy(r"[.!?]\s|。")
_SIGNS = lazy(r"\(\d{1,4}[a-z']?\)")


def knows(lang: str) -> bool:
    return "negators" in lexicon.data(lang)


@lru_cache(maxsize=REMEMBERED)
def stated(text: str, lang: str) -> list[Hit]:
    """Outright negators, as opposed to words like "fail" and "unknown" that only imply one."""
    return lexicon.find(text, lang, "negators", weak=False)


def negators(text: str, lang: str) -> list[tuple[int, int]]:
    """The ranges of the words that negate; none in a language without data."""
    return [lexicon.whole_word(text, hit, lang) for hit in stated(text, lang)]


def in_sentence(text: str, lang: str, at: int) -> bool:
    """Whether the sentence around this offset has a negator."""
    starts = [hit.start for hit in stated(text, lang)]
    following = bisect(starts, at)
    return any(
        not _SENTENCE_END.search(text, min(start, at), max(start, at))
        for start in starts[max(0, following - 1) : following + 1]
    )


def _is_claim(pair: Pair) -> bool:
    sides: tuple[Side, Side] = ("src", "mt")
    return len(_SIGNS.findall(pair.src)) > 1 or any(
        lexicon.find(pair.text(side), pair.lang(side), "claim") for side in sides
    )


def _is_warning(pair: Pair) -> bool:
    """An ambiguous "do not" is a warning where it opens a sentence."""
    return any(
        hit.strength == "sure" or _OPENING.search(pair.src, max(0, hit.start - 12), hit.start)
        for hit in lexicon.find(pair.src, pair.src_lang, "warning")
    )


def _is_simple(pair: Pair) -> bool:
    """One short statement, which leaves a translator little room to turn it round."""
    return size(pair.src) < _SHORT and not _CLAUSES.search(pair.src) and "?" not in pair.mt


def _has_limit(pair: Pair, side: Side) -> bool:
    return bool(lexicon.find(pair.text(side), pair.lang(side), "opposites.limit", weak=False))


def _is_turned_round(pair: Pair) -> bool:
    """ "Do not open before it cools" is rightly "Open after it cools"."""
    source, target = (
        {hit.label for hit in lexicon.watch(text, lang, "opposites")}
        for text, lang in ((pair.src, pair.src_lang), (pair.mt, pair.tgt_lang))
    )
    families = {label.rpartition(".")[0] for label in source - target}
    return any(label.rpartition(".")[0] in families for label in target - source)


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
    if not sure or (len(text) <= _LONG and lexicon.find(text, lang, "litotes")):
        return
    exacting = _is_claim(pair) or (bool(source) and _is_warning(pair))
    if not exacting and not (len(source) == 1 and _is_simple(pair)):
        return
    # "Does not dissolve" may become "insoluble". In a long text there is nearly always such a
    # word, so there it must be one that the first side lacks.
    implied = len(lexicon.find(pair.text(other), pair.lang(other), "negators"))
    if len(text) > _LONG:
        implied -= len(lexicon.find(text, lang, "negators")) - len(source or target)
    # "Must not exceed" may become "is at most".
    if implied > 0 or (len(text) <= _LONG and (_has_limit(pair, other) or _is_turned_round(pair))):
        return
    span = lexicon.whole_word(text, sure[0], lang)
    message = "The target has no negation." if source else "The source has no negation."
    check = "negation.lost" if source else "negation.added"
    severity: Severity = "critical" if exacting else "major"
    confidence = 0.9 if exacting else 0.7
    yield pair.finding(
        "polarity", severity, side, span, message, check=check, confidence=confidence
    )
