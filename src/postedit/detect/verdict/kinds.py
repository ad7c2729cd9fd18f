"""Name the kind of an error that the encoder has found."""

from collections.abc import Mapping
from dataclasses import dataclass

from postedit.detect.encoder.reading import Reading
from postedit.detect.pair import Pair
from postedit.detect.rules.cues import negators
from postedit.detect.verdict.spans import Span
from postedit.segment import Kind

MESSAGES: Mapping[Kind, str] = {
    "mistranslation": "This seems not to mean what the source says.",
    "addition": "The source seems to have nothing like this.",
    "repetition": "This repeats words that the source says once.",
    "untranslated": "This seems to be left untranslated.",
    "number": "This number or unit seems to differ from the source's.",
    "entity": "This name seems to differ from the source's.",
    "polarity": "A negation or the sentiment seems to be reversed here.",
    "toxicity": "This seems offensive where the source is not.",
    "grammar": "The grammar seems wrong here.",
    "omission": "This seems to be missing from the translation.",
    "safety": "This seems to differ from the source, which concerns health or safety.",
    "politeness": "The speech level seems wrong for who is speaking to whom.",
}
# What the rules' cues add to a kind's vote. No channel has learnt safety or politeness.
_CUES: Mapping[Kind, tuple[tuple[str, ...], float]] = {
    "toxicity": (("profanity_gained",), 1.0),
    "politeness": (("honorific_clash", "impolite"), 0.45),
    "safety": (("hazard",), 0.6),
    "polarity": (("negation_lost", "negation_gained"), 0.1),
    "entity": (("names_lost",), 0.1),
}
_VAGUE = 0.35
"""What is left of a vague kind's vote in a critical error, which mostly has a more telling name."""
_SHORT = 4
"""Subwords. A longer stretch that is missing is an omission, whatever words it holds."""


@dataclass(frozen=True, slots=True)
class Namer:
    pair: Pair
    reading: Reading
    features: Mapping[str, float]

    def omitted(self, span: Span) -> Kind:
        if self.features.get("negation_lost") and len(span.subwords) <= _SHORT:
            start, end = self.pair.views["src"].locate(span.start, span.end)
            if any(s < end and start < e for s, e in negators(self.pair.src, self.pair.src_lang)):
                return "polarity"
        return "omission"

    def wrong(self, span: Span, critical: bool) -> Kind:
        votes: dict[Kind, float] = {"mistranslation": 1e-6}
        for kind in MESSAGES:
            # The kind channels mean little where `error` is low.
            if kind in self.reading.tokens and span.peak > 0.2:
                votes[kind] = float(self.reading.channel(kind, "mt")[span.subwords].mean())
        for kind, (cues, weight) in _CUES.items():
            if (critical or kind == "polarity") and any(map(self.features.get, cues)):
                votes[kind] = 2 * votes.get(kind, 0) + weight
        if critical:
            votes |= {kind: _VAGUE * votes.get(kind, 0) for kind in ("mistranslation", "addition")}
            votes.pop("grammar", None)
        return max(votes, key=lambda name: votes[name])
