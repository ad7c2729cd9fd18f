"""Obligation against permission: shall, may, must not and need not."""

from bisect import bisect
from collections.abc import Iterator
from itertools import product

from postedit.detect.pair import Pair
from postedit.detect.rules import lexicon, negation
from postedit.detect.rules.lexicon import Hit
from postedit.patterns import lazy
from postedit.segment import Finding

_SAYS = {
    "must": "an obligation",
    "may": "a permission or a possibility",
    "mustnot": "a prohibition",
    "neednot": "that there is no obligation",
}
# English "must not" forbids, but German "muss nicht" only lets off, like "need not".
_NEGATED = {"must": "mustnot", "may": "mustnot", "need": "neednot"}
_NEGATIVE = frozenset(_NEGATED.values())
_CLAUSE_END = lazy(r"[,;:.!?、。]")


def _readings(text: str, lang: str, hits: list[Hit]) -> list[Hit]:
    """The hits, each labelled with what it says in its clause."""
    negators = [] if lexicon.data(lang).get("fused_negation") else negation.stated(text, lang)
    starts = [hit.start for hit in negators]
    reach = 200 if lexicon.data(lang).get("verb_last") else 22
    readings = []
    for hit in hits:
        label = hit.label.partition(".")[2]
        if label == "limited":
            continue
        following = bisect(starts, hit.start)
        for start in starts[max(0, following - 1) : following + 1]:
            first, last = min(start, hit.end), max(start, hit.start)
            if last - first <= reach and not _CLAUSE_END.search(text, first, last):
                label = _NEGATED.get(label, label)
        readings.append(hit._replace(label="must" if label == "need" else label))
    return readings


def _could_say(text: str, lang: str, label: str) -> bool:
    """Whether any word, however weak, could carry this meaning."""
    hits = lexicon.find(text, lang, "modals")
    if any(hit.label == "modals.limited" for hit in hits):
        return True
    if label in _NEGATIVE:
        return any(hit.label == label for hit in _readings(text, lang, hits))
    labels = ("modals.must", "modals.need") if label == "must" else ("modals.may",)
    return any(hit.label in labels for hit in hits)


def _contradicts(pair: Pair, meant: Hit, said: Hit) -> bool:
    labels = {meant.label, said.label}
    if "sure" not in (meant.strength, said.strength) or labels == {"may", "neednot"}:
        return False
    if len(labels & _NEGATIVE) == 1 and not _plainly(pair, meant, said):
        return False
    kept = _could_say(pair.mt, pair.tgt_lang, meant.label)
    return not kept and not _could_say(pair.src, pair.src_lang, said.label)


def check(pair: Pair) -> Iterator[Finding]:
    if not (given := lexicon.watch(pair.mt, pair.tgt_lang, "modals")):
        return
    if not (wanted := lexicon.watch(pair.src, pair.src_lang, "modals")):
        return
    source = {hit.label: hit for hit in _readings(pair.src, pair.src_lang, wanted)}
    target = {hit.label: hit for hit in _readings(pair.mt, pair.tgt_lang, given)}
    for meant, said in product(source.values(), target.values()):
        if meant.label in target or said.label in source or not _contradicts(pair, meant, said):
            continue
        word = pair.src[slice(*lexicon.whole_word(pair.src, meant, pair.src_lang))]
        message = f"“{word}” states {_SAYS[meant.label]}; this states {_SAYS[said.label]}."
        span = lexicon.whole_word(pair.mt, said, pair.tgt_lang)
        yield pair.finding(
            "polarity", "major", "mt", span, message, check="modality.changed", confidence=0.85
        )
        return


def _plainly(pair: Pair, meant: Hit, said: Hit) -> bool:
    """Whether the affirmative side has no word that could stand for the other's negation.

    "May only if" and "must not unless" agree.
    """
    text, lang = (pair.mt, pair.tgt_lang) if meant.label in _NEGATIVE else (pair.src, pair.src_lang)
    modal = said if meant.label in _NEGATIVE else meant
    if (meant if modal is said else said).strength != "sure":
        return False  # "Cannot relax" is fairly "must stay alert".
    rest = text[: modal.start] + " " + text[modal.end :]
    return not lexicon.find(rest, lang, "negators")
