"""A reading, corrected by what the rules have proved, and reduced to the figures of a verdict."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.reading import Reading
from postedit.detect.pair import Pair, Proof
from postedit.detect.rules.cues import cues
from postedit.detect.verdict.spans import wordlike

_ALARMS = ("error", "omitted")
_KINDS = ("polarity", "entity", "number", "toxicity", "untranslated", "grammar", "addition")


def peak(values: Floats) -> float:
    return float(values.max(initial=0))


def _alarm(reading: Reading) -> float:
    return max(peak(reading.channel("error", "mt")), peak(reading.channel("omitted", "src")))


def overruled(reading: Reading, proofs: Iterable[Proof]) -> Reading:
    """Without alarms on punctuation, or on words that a rule has shown to be right."""
    words = np.concatenate([wordlike(reading.src), wordlike(reading.mt)])
    before = reading.discounted(dict.fromkeys(_ALARMS, 1 - words))
    proven = np.zeros_like(words)
    for proof in proofs:
        subwords = reading.subwords(proof.side)
        start, end = subwords.view.locate(proof.start, proof.end)
        first = np.searchsorted(subwords.offsets[:, 1], start, "right")
        proven[reading.part(proof.side)][first : np.searchsorted(subwords.offsets[:, 0], end)] = 1
    after = before.discounted(dict.fromkeys(_ALARMS, proven)) if proven.any() else before
    # The segment's channels answered to the very words that have now been cleared, or to the cut
    # between two windows, so they may claim no more than the words that are left.
    left = _alarm(after)
    cut = reading.windows > 1 and "error" in reading.tokens
    if cut or _alarm(before) > max(0.3, 1.5 * left):
        capped = {n: min(p, left) for n, p in reading.segment.items() if n in ("critical", "error")}
        return replace(after, segment={**reading.segment, **capped})
    return after


def _logit(p: float) -> float:
    p = min(max(p, 0.002), 0.998)
    return math.log(p / (1 - p))


def features(pair: Pair, reading: Reading) -> dict[str, float]:
    """What the fitted verdict looks at. A missing feature counts as 0."""
    found = {f"segment_{n}": p if n == "z" else _logit(p) for n, p in reading.segment.items()}
    channels = {name: reading.channel(name, "mt") for name in ("error", "marked", "major", "edit")}
    channels["gap"] = reading.channel("gap", "mt")
    channels["omitted"] = reading.channel("omitted", "src")
    channels["source_error"] = reading.channel("error", "src")
    for name, values in channels.items():
        total = float(values.sum())
        found[f"{name}_peak"] = _logit(peak(values))
        found[f"{name}_mean"] = _logit(total / max(1, len(values)))
    for name in _ALARMS:
        found[f"{name}_mass"] = math.log1p(float((channels[name] ** 2).sum()))
    for kind in _KINDS:
        found[kind] = peak(channels["error"] * reading.channel(kind, "mt"))
    size = len(reading.src) + len(reading.mt)
    found["size"] = math.log(min(size, 600) + 2)
    found["brevity"] = 4 / (size + 2)
    found["windows"] = math.log(min(reading.windows, 8))
    found["shortfall"] = min(max(math.log((len(reading.src) + 2) / (len(reading.mt) + 2)), 0), 1.5)

    hints = cues(pair)
    if "negation_src" in hints and "negation_mt" in hints:
        found["negation_lost"] = float(hints["negation_src"] > hints["negation_mt"])
        found["negation_gained"] = float(hints["negation_src"] < hints["negation_mt"])
    found["profanity_gained"] = float(hints.get("profane_mt", 0) > hints.get("profane_src", 0))
    found["impolite"] = float(hints["impolite"] == 1)
    for name in ("names_lost", "hazard", "honorific_clash"):
        found[name] = min(hints[name], 1)
    return found
