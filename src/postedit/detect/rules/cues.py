"""Signals too noisy to be findings, which the verdict weighs together with the encoder's."""

from postedit.detect.pair import Pair
from postedit.detect.politeness import levels
from postedit.detect.politeness.speech import SPEECH
from postedit.detect.rules import lexicon, negation, scripts
from postedit.detect.rules.negation import negators
from postedit.languages import CAPITAL_NOUNS
from postedit.patterns import lazy

__all__ = ["cues", "negators"]

# Capitals and digits inside a word make a code, which every script keeps.
_CODE = lazy(r"(?<![A-Za-z0-9])[A-Za-z][a-z]*+[A-Z0-9][A-Za-z0-9]*+")
_NAME = lazy(r"(?<=[a-z,] )[A-Z][a-z]{2,}+")


def _names_lost(pair: Pair) -> int:
    if pair.src.isupper():
        return 0
    names = set(_CODE.findall(pair.src))
    if pair.src_lang not in CAPITAL_NOUNS and "Latn" in scripts.of_language(pair.segment.tgt_lang):
        names.update(name[: max(4, len(name) - 2)] for name in _NAME.findall(pair.src))  # Stems.
    target = pair.mt.lower() if names else ""
    return sum(name.lower() not in target for name in sorted(names)[:50])


def cues(pair: Pair) -> dict[str, float]:
    """Counts, or 0 and 1. A negation count is absent for a language without data."""
    found: dict[str, float] = {
        "names_lost": _names_lost(pair),
        "profane_src": len(lexicon.watch(pair.src, pair.src_lang, "profane")),
        "profane_mt": len(lexicon.watch(pair.mt, pair.tgt_lang, "profane")),
        "hazard": float(bool(lexicon.find(pair.src, pair.src_lang, "hazard"))),
        "impolite": 0.0,
        "honorific_clash": 0.0,
    }
    if negation.knows(pair.src_lang):
        found["negation_src"] = len(negation.stated(pair.src, pair.src_lang))
    if negation.knows(pair.tgt_lang):
        found["negation_mt"] = len(negation.stated(pair.mt, pair.tgt_lang))
    lang = pair.tgt_lang
    if lang in SPEECH and SPEECH[lang].by_ending:
        own = levels.unquoted(pair.mt)
        used = {marker.level for marker in levels.markers(own, lang)}
        rude = levels.words(own, lang, "rude") or levels.words(own, lang, "familiar")
        # The plain style is ordinary in writing, so it counts for half.
        found["impolite"] = 1.0 if rude or "casual" in used else 0.5 if "plain" in used else 0.0
        uneven = bool(used - {"polite"}) and (
            "polite" in used or levels.words(own, lang, "deferential") is not None
        )
        found["honorific_clash"] = float(uneven or levels.clash(own, lang) is not None)
    return found
