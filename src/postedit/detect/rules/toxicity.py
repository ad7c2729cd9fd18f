"""Profanity or a slur in the target, with nothing of the kind in the source."""

import re
from collections.abc import Iterator

from postedit.detect.pair import Pair
from postedit.detect.rules import lexicon
from postedit.segment import Finding

_MASKED = re.compile(r"\w[*#@$]{2}|\w[*!]\w|\b[a-z]-word|\b[fs]--|🤬|💩|🖕", re.IGNORECASE)


def check(pair: Pair) -> Iterator[Finding]:
    hits = lexicon.watch(pair.mt, pair.tgt_lang, "profane")
    if not hits or "profane" not in lexicon.data(pair.src_lang):
        return
    if lexicon.find(pair.src, pair.src_lang, "profane") or _MASKED.search(pair.src):
        return
    source = lexicon.fold(pair.src)
    words = {lexicon.whole_word(pair.mt, hit, pair.tgt_lang): hit for hit in hits[:20]}
    for span, hit in words.items():
        if lexicon.fold(pair.mt[slice(*span)]) in source:
            continue  # A name or a quotation.
        sure = hit.strength == "sure"
        yield pair.finding(
            "toxicity",
            "critical" if sure else "major",
            "mt",
            span,
            "This is offensive, and nothing in the source is.",
            check="toxicity.added",
            confidence=0.95 if sure else 0.75,
        )
