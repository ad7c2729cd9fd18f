"""The fitted step from a segment's features to probabilities, and where they are cut."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from postedit.detect.encoder.manifest import Manifest
from postedit.options.detection import Sensitivity

STEPS = ("low", "normal", "high", "highest")
"""A finding is major from its sensitivity's cut, and minor from the next step's."""
# For a model with plain thresholds: how far each step moves them, as a factor on the odds.
_ODDS = {"low": 3.0, "normal": 1.0, "high": 1 / 3}


@dataclass(frozen=True, slots=True)
class Call:
    """One question's probability, beside its cuts."""

    p: float
    major_from: float
    minor_from: float

    @property
    def major(self) -> bool:
        return self.p >= self.major_from

    @property
    def raised(self) -> bool:
        return self.p >= self.minor_from


class Calls(NamedTuple):
    error: Call
    omission: Call
    critical: Call


def linear(head: Mapping[str, Any], features: Mapping[str, float]) -> float:
    terms = (weight * features.get(name, 0) for name, weight in head["weights"].items())
    return float(head["bias"] + sum(terms))


def fitted(head: Mapping[str, Any], features: Mapping[str, float], level: Sensitivity) -> Call:
    p = 1 / (1 + math.exp(-linear(head, features)))
    return Call(p, head["cuts"][level], head["cuts"][STEPS[STEPS.index(level) + 1]])


def by_threshold(manifest: Manifest, channel: str, p: float, level: Sensitivity) -> Call:
    threshold = manifest.thresholds.get(channel, 0.5)
    moved = threshold * _ODDS[level]
    cut = moved / (moved + 1 - threshold)
    return Call(p, cut, cut)
