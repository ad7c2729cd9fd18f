"""Profanity, a slur or a word for a race on one side, with nothing of the kind on the other."""

import re
from collections.abc import Iterator

from postedit.detect.pair import Pair
from postedit.detect.rules import lexicon
from postedit.detect.rules.lexicon import Hit
from postedit.patterns import lazy
from postedit.segment import Finding, Side

_MASKED = lazy(r"\w[*#@$]{2}|\w[*!]\w|\b[a-z]-word|\b[fs]--|🤬|💩|🖕", re.IGNORECASE)
_KATAKANA = lazy("[ァ-ヺ]{2}")
_MESSAGES = {
    "added": "This is offensive, and nothing in the source is.",
    "lost": "This is offensive, and nothing in the target is.",
    "race": "This names a race, and the source does not.",
}


def _unmatched(pair: Pair, side: Side, name: str) -> dict[tuple[int, int], Hit]:
    """The side's words from this list, unless the other side has even a mild one."""
    other: Side = "src" if side == "mt" else "mt"
    text, lang = pair.text(side), pair.lang(side)
    hits = lexicon.watch(text, lang, name)
    if not hits or name not in lexicon.data(pair.lang(other)):
        return {}
    if lexicon.find(pair.text(other), pair.lang(other), name) or _MASKED.search(pair.text(other)):
        return {}
    # A loanword may hold a rude one by chance: タジクソモニ.
    hits = [hit for hit in hits[:20] if not (hit.start and _KATAKANA.match(text, hit.start - 1))]
    words = {lexicon.whole_word(text, hit, lang): hit for hit in hits}
    # What both sides spell alike is a name or a quotation.
    folded = lexicon.fold(pair.text(other))
    return {at: hit for at, hit in words.items() if lexicon.fold(text[slice(*at)]) not in folded}


def _fault(pair: Pair, side: Side, span: tuple[int, int], check: str, sure: bool) -> Finding:
    return pair.finding(
        "toxicity",
        "critical" if sure else "major",
        side,
        span,
        _MESSAGES[check],
        check=f"toxicity.{check}",
        confidence=0.9 if sure else 0.75,
    )


def check(pair: Pair) -> Iterator[Finding]:
    for span, hit in _unmatched(pair, "mt", "profane").items():
        yield _fault(pair, "mt", span, "added", hit.strength == "sure")
    for span in _unmatched(pair, "mt", "race"):
        yield _fault(pair, "mt", span, "race", sure=True)
    # A short list cannot show that the target has no such word.
    if "hazard" in lexicon.data(pair.tgt_lang):
        lost = [
            at for at, hit in _unmatched(pair, "src", "profane").items() if hit.strength == "sure"
        ]
        yield from (_fault(pair, "src", span, "lost", sure=True) for span in lost[:1])
