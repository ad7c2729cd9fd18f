"""The order in which a run reads its examples, and the rate at which it learns."""

import math

import numpy as np

from postedit.detect.encoder.arrays import Ints
from postedit.train.examples import Examples
from postedit.train.recipe import Recipe

_SORTED_TOGETHER = 16
"""Batches. Like lengths save padding; a longer stretch would blur the curriculum."""


def _epoch(examples: Examples, rng: np.random.Generator) -> Ints:
    """Each example as often as its passes say, with its readings spread over the epoch."""
    times = np.floor(examples.passes + rng.random(len(examples))).astype(np.int64)
    which = np.repeat(np.arange(len(examples)), times)
    turn = np.arange(len(which)) - np.repeat(np.cumsum(times) - times, times)
    moments = ((turn + rng.random(len(which))) / times[which]) ** (1 / examples.lateness[which])
    return which[np.argsort(moments, kind="stable")]


def batches(examples: Examples, recipe: Recipe) -> list[Ints]:
    rng, lengths, planned = np.random.default_rng(recipe.seed), np.diff(examples.bounds), []
    for epoch in range(math.ceil(recipe.epochs)):
        order = _epoch(examples, rng)
        if (share := recipe.epochs - epoch) < 1:
            order = order[np.sort(rng.permutation(len(order))[: math.ceil(share * len(order))])]
        for start in range(0, len(order), _SORTED_TOGETHER * recipe.batch):
            near = order[start : start + _SORTED_TOGETHER * recipe.batch]
            near = near[np.argsort(lengths[near], kind="stable")]
            starts = rng.permutation(range(0, len(near), recipe.batch))
            planned += [near[at : at + recipe.batch] for at in starts]
    return planned


def rate(recipe: Recipe, done: float) -> float:
    """The learning rate when a share of the run is done."""
    rising = done / recipe.warmup if recipe.warmup else 1
    return recipe.rate * max(0, min(rising, 1, (1 - done) / recipe.decay))
