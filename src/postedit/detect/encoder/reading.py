"""What the encoder made of one segment."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.prompt import Subwords
from postedit.segment import Scores, Side

_SHOWN: Mapping[str, Side] = {"error": "mt", "marked": "mt", "edit": "mt", "omitted": "src"}


@dataclass(frozen=True, slots=True)
class Reading:
    src: Subwords
    mt: Subwords
    tokens: Mapping[str, Floats]
    """For each channel, a probability a subword: the source's, then the target's."""
    segment: Mapping[str, float]
    windows: int = 1

    def discounted(self, doubts: Mapping[str, Floats]) -> "Reading":
        """With a share of some channels' probabilities, subword by subword, taken away."""
        tokens = {name: p * (1 - doubts.get(name, 0)) for name, p in self.tokens.items()}
        return replace(self, tokens=tokens)

    def subwords(self, side: Side) -> Subwords:
        return self.src if side == "src" else self.mt

    def part(self, side: Side) -> slice:
        return slice(len(self.src)) if side == "src" else slice(len(self.src), None)

    def channel(self, name: str, side: Side) -> Floats:
        """Zeros where the model has no such channel."""
        if name not in self.tokens:
            return np.zeros(len(self.subwords(side)), np.float32)
        return self.tokens[name][self.part(side)]

    def scores(self) -> Scores:
        """The channels as records show them, with offsets into the segment's own text."""
        spans = {side: self.subwords(side).spans() for side in set(_SHOWN.values())}
        return {
            name: [
                (start, end, round(p, 4))
                for (start, end), p in zip(
                    spans[side], self.channel(name, side).tolist(), strict=True
                )
            ]
            for name, side in _SHOWN.items()
            if name in self.tokens
        }
