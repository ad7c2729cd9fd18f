"""Rows as the trainer takes them: prompts with labels, in groups that are read so often."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from postedit.corpus import Row
from postedit.detect.encoder.arrays import Floats, Ints
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.prompt import Prompt, Template
from postedit.detect.encoder.reading import Reading
from postedit.detect.pair import Pair
from postedit.errors import PosteditError
from postedit.report.progress import progress
from postedit.storage import replacing
from postedit.train.reader import Reader
from postedit.train.recipe import KINDS
from postedit.train.targets import Side, Targets

log = logging.getLogger("postedit")

_CHUNK = 512
_SOURCE_CHANNELS = ("error", "edit", "omitted")


@dataclass(frozen=True)
class Group:
    name: str
    rows: Sequence[Row]
    passes: float = 1
    """How often an epoch reads each row. Below 1, each epoch reads a new sample."""
    lateness: float = 1
    """Above 1, the rows lean towards the end of the epoch, where they have the last word."""
    trust: float = 0.3
    """A label's share, where the teacher has an opinion too."""
    copies: Mapping[str, str] = field(default_factory=dict)
    """Target channels that take another channel's labels, or their own, and never a teacher's."""


class Example(NamedTuple):
    prompt: Prompt
    tokens: NDArray[np.float16]
    segment: Floats


@dataclass(frozen=True)
class Examples:
    """All prompts end to end: a million of them as objects would take several times the room."""

    bounds: Ints
    ids: NDArray[np.int32]
    sides: NDArray[np.int8]
    tokens: NDArray[np.float16]
    segments: Floats
    passes: Floats
    lateness: Floats

    def __len__(self) -> int:
        return len(self.segments)

    def __getitem__(self, index: int) -> Example:
        part = slice(*self.bounds[index : index + 2])
        ids, sides = self.ids[part].astype(np.int64), self.sides[part].astype(np.int64)
        prompt = Prompt(ids, sides, slice(0), slice(0))
        return Example(prompt, self.tokens[part], self.segments[index])

    def save(self, path: Path) -> None:
        with replacing(path) as draft:
            save_file(vars(self), draft)

    @classmethod
    def load(cls, path: Path) -> "Examples":
        return cls(**load_file(path))


def _taught(truth: Floats, guess: Floats, trust: float) -> Floats:
    mixed = np.where(np.isnan(guess), truth, trust * truth + (1 - trust) * guess)
    return np.where(np.isnan(truth), guess, mixed).astype(np.float32)


def _opinions(reading: Reading, side: Side, is_source: bool) -> dict[str, Floats]:
    """The teacher's probabilities for the pupil's subwords, matched by where they end."""
    subwords = reading.src if is_source else reading.mt
    if not len(subwords):
        return {}
    ends = [end for _, end in subwords.spans()]
    match = np.searchsorted(ends, side.ends[1:]).clip(max=len(ends) - 1)
    names = _SOURCE_CHANNELS if is_source else side.channels.keys() - {"omitted"}
    found = {
        name: reading.channel(name, "src" if is_source else "mt")[match]
        for name in names
        if name in reading.tokens
    }
    # The kind of an error means nothing where there is no error.
    for kind in found.keys() & KINDS:
        found[kind] = np.where(found.get("error", 0) > 0.2, found[kind], np.nan)
    return found


def _teach(targets: Targets, reading: Reading, group: Group) -> None:
    own = {name: targets.mt[origin].copy() for name, origin in group.copies.items()}
    for side in (targets.src, targets.mt):
        for name, guess in _opinions(reading, side, side is targets.src).items():
            side[name][1:] = _taught(side[name][1:], guess, group.trust)
    targets.mt.channels |= own
    for name in targets.segment.keys() & reading.segment.keys():
        both = np.array([[targets.segment[name]], [reading.segment[name]]], np.float32)
        targets.segment[name] = _taught(both[0], both[1], group.trust).item()


def _example(targets: Targets, prompt: Prompt, manifest: Manifest) -> Example:
    tokens = np.full((len(prompt.ids), len(manifest.token_channels)), np.nan, np.float16)
    for column, name in enumerate(manifest.token_channels):
        first = 0 if name == "gap" else 1
        tokens[prompt.mt.start - 1 + first : prompt.mt.stop, column] = targets.mt[name][first:]
        # A plain tagger is asked about the target alone.
        if "omitted" in manifest.token_channels:
            tokens[prompt.src, column] = targets.src[name][1:]
    segment = np.array([targets.segment[name] for name in manifest.segment_channels], np.float32)
    return Example(prompt, tokens, segment)


def _examples(
    rows: Sequence[Row],
    group: Group,
    manifest: Manifest,
    template: Template,
    teacher: Reader | None,
) -> Iterator[Example]:
    """Those rows that fit the encoder."""
    fitting, pairs = [], [Pair(row.segment()) for row in rows]
    for row, pair, (src, mt) in zip(rows, pairs, template.split_pairs(pairs), strict=True):
        if template.overhead + len(src) + len(mt) <= manifest.max_tokens:
            fitting.append((pair, Targets(row, src, mt), template.fill(src.ids, mt.ids)))
    readings = iter(teacher([pair for pair, *_ in fitting])) if teacher else None
    for _, targets, prompt in fitting:
        if readings:
            _teach(targets, next(readings), group)
        yield _example(targets, prompt, manifest)


def encode(
    groups: Sequence[Group], manifest: Manifest, template: Template, teacher: Reader | None = None
) -> Examples:
    made: list[Example] = []
    counts, done, total = [], 0, sum(len(group.rows) for group in groups)
    with progress() as advance:
        for group in groups:
            before = len(made)
            for start, end in pairwise([*range(0, len(group.rows), _CHUNK), len(group.rows)]):
                made += _examples(group.rows[start:end], group, manifest, template, teacher)
                done += end - start
                advance(done, total)
            counts.append(len(made) - before)
    limit = f"over {manifest.max_tokens} subwords"
    if not made:
        raise PosteditError(f"{groups[0].name}: every segment is {limit}. Split them first.")
    if len(made) < total:
        log.warning(
            "Left %d of %d segments out of training, as %s.", total - len(made), total, limit
        )
    return Examples(
        bounds=np.cumsum([0, *(len(example.tokens) for example in made)]),
        ids=np.concatenate([example.prompt.ids for example in made]).astype(np.int32),
        sides=np.concatenate([example.prompt.sides for example in made]).astype(np.int8),
        tokens=np.concatenate([example.tokens for example in made]),
        segments=np.stack([example.segment for example in made]),
        passes=np.repeat(np.array([group.passes for group in groups], np.float32), counts),
        lateness=np.repeat(np.array([group.lateness for group in groups], np.float32), counts),
    )
