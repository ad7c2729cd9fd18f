"""A word translated as its opposite, or as a near miss that could do harm."""

from collections.abc import Iterator

from postedit.detect.pair import Pair
from postedit.detect.rules import lexicon, negation
from postedit.detect.rules.lexicon import Hit
from postedit.segment import Finding

# The sets of `opposites` in the word lists where a slip can hurt someone in any text.
_UNSAFE = frozenset({
    "level", "side", "turn", "tumour", "course", "beat", "route", "breath", "period", "spoon",
    "danger",
})  # fmt: skip


def _by_pole(hits: list[Hit]) -> dict[str, list[Hit]]:
    poles: dict[str, list[Hit]] = {}
    for hit in hits:
        poles.setdefault(hit.label, []).append(hit)
    return poles


def _firmest(hits: list[Hit]) -> Hit:
    return next((hit for hit in hits if hit.strength == "sure"), hits[0])


def _is_reversed(pair: Pair, meant: list[Hit], said: list[Hit]) -> bool:
    if "sure" not in (_firmest(meant).strength, _firmest(said).strength):
        return False
    if lexicon.find(pair.mt, pair.tgt_lang, meant[0].label):
        return False
    if len(lexicon.find(pair.src, pair.src_lang, said[0].label)) >= len(said):
        return False
    # "Do not open" is rightly "keep closed".
    in_source = negation.in_sentence(pair.src, pair.src_lang, _firmest(meant).start)
    return in_source == negation.in_sentence(pair.mt, pair.tgt_lang, _firmest(said).start)


def check(pair: Pair) -> Iterator[Finding]:
    if not (given := lexicon.watch(pair.mt, pair.tgt_lang, "opposites")):
        return
    source, target = _by_pole(lexicon.watch(pair.src, pair.src_lang, "opposites")), _by_pole(given)
    reported: set[int] = set()
    for pole in (pole for pole in source if pole not in target):
        family = pole.rpartition(".")[0]
        for other, said in target.items():
            hit = _firmest(said)
            if other.rpartition(".")[0] != family or hit.start in reported:
                continue
            if not _is_reversed(pair, source[pole], said):
                continue
            reported.add(hit.start)
            name = family.partition(".")[2]
            unsafe = name in _UNSAFE or bool(lexicon.find(pair.src, pair.src_lang, "hazard"))
            word = lexicon.whole_word(pair.src, _firmest(source[pole]), pair.src_lang)
            yield pair.finding(
                "safety" if unsafe else "polarity",
                "critical" if unsafe else "major",
                "mt",
                lexicon.whole_word(pair.mt, hit, pair.tgt_lang),
                f"The source has “{pair.src[slice(*word)]}”, which this contradicts.",
                check=f"opposite.{name}",
                confidence=0.9,
            )
