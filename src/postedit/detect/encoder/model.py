"""Read segments of any length with a prepared model."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import cached_property
from itertools import islice
from typing import Protocol

import numpy as np

from postedit.detect.encoder import pieces, prepared, vocabulary
from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.prompt import Prompt, Subwords, Template
from postedit.detect.encoder.reading import Reading
from postedit.detect.encoder.runtime import Batching, Network, Outputs, WordVectors, probabilities
from postedit.detect.encoder.windows import Alignment, align
from postedit.detect.pair import Pair

LONG = 200
"""Subwords in both sides together, past which the encoder overlooks too much in one reading."""
_PASSAGE = 128
_AVERAGED = ("quality", "z")
_UNBOUNDED = ("z",)


class _Backend(Protocol):
    network: Batching
    template: Template

    def aligner(self) -> Batching: ...


class _Prepared:
    def __init__(self, manifest: Manifest) -> None:
        self._folder = prepared.locate(manifest)
        self._words = WordVectors(self._folder)
        self.network: Batching = Network(self._folder / prepared.DETECTOR, self._words)
        self.template = Template(vocabulary.stored(self._folder), manifest.template)

    def aligner(self) -> Batching:
        return Network(self._folder / prepared.ALIGNER, self._words)


def _backend(manifest: Manifest, device: str, threads: int | None) -> _Backend:
    if device == "cpu" and manifest.runtime == "onnx":
        return _Prepared(manifest)
    from postedit.detect.encoder.pretrained import require_torch

    require_torch(device)
    from postedit.detect.encoder.torch_runtime import TorchBackend

    return TorchBackend(manifest, device, threads)


class Encoder:
    def __init__(
        self, manifest: Manifest, pool: Executor, device: str = "cpu", threads: int | None = None
    ) -> None:
        """`threads` limits torch, which does not draw its threads from `pool`."""
        self.manifest, self._pool = manifest, pool
        self._backend = _backend(manifest, device, threads)
        self.network, self.template = self._backend.network, self._backend.template
        self._room = manifest.max_tokens - self.template.overhead

    @cached_property
    def aligner(self) -> Batching:
        return self._backend.aligner()

    def read(self, pairs: Sequence[Pair]) -> Iterator[Reading]:
        """A reading for each pair, independent of the others. The work starts at once."""
        texts = self.template.split_pairs(pairs)
        alignments = [self._align(src, mt) for src, mt in texts]
        prompts = [self._prompts(s, m, a) for (s, m), a in zip(texts, alignments, strict=True)]
        outputs = self.network.run([p for some in prompts for p in some], self._pool)
        return (
            self._assemble(src, mt, alignment, some, list(islice(outputs, len(some))))
            for (src, mt), alignment, some in zip(texts, alignments, prompts, strict=True)
        )

    def _align(self, src: Subwords, mt: Subwords) -> Alignment | None:
        size = len(src) + len(mt)
        if size <= min(LONG, self._room):
            return None
        if not (len(src) and len(mt)):
            windows = np.array_split(np.arange(size), -(-size // min(LONG, self._room)))
            home = np.repeat(np.arange(len(windows)), list(map(len, windows)))
            return Alignment(windows, home, *np.zeros((2, size), np.float32))
        src_pieces, mt_pieces = pieces.cut(src), pieces.cut(mt)
        if size <= self._room and min(src_pieces.sentences, mt_pieces.sentences) < 3:
            return None  # Such as a claim, which reads better whole than cut.
        passages = [
            self.template.alone(side.ids[passage])
            for side, cuts in ((src, src_pieces), (mt, mt_pieces))
            for passage in pieces.passages(cuts, _PASSAGE)
        ]
        outputs = self.aligner.run(passages, self._pool)
        vectors = np.concatenate([output["states"][1:-1] for output in outputs])
        return align(src_pieces, mt_pieces, vectors[: len(src)], vectors[len(src) :], self._room)

    def _prompts(self, src: Subwords, mt: Subwords, alignment: Alignment | None) -> list[Prompt]:
        if alignment is None:
            return [self.template.fill(src.ids, mt.ids)]
        return [
            self.template.fill(src.ids[w[w < len(src)]], mt.ids[w[w >= len(src)] - len(src)])
            for w in alignment.windows
        ]

    def _assemble(
        self,
        src: Subwords,
        mt: Subwords,
        alignment: Alignment | None,
        prompts: list[Prompt],
        outputs: list[Outputs],
    ) -> Reading:
        tokens: dict[str, Floats] = {}
        if names := self.manifest.token_channels:
            logits = np.concatenate(
                [
                    output["token"][part]
                    for prompt, output in zip(prompts, outputs, strict=True)
                    for part in (prompt.src, prompt.mt)
                ]
            )
            if alignment is not None:
                logits = logits[alignment.judged()]
            tokens = dict(zip(names, probabilities(logits).T, strict=True))
        if alignment is not None:
            tokens = alignment.weighed(tokens)
        return Reading(src, mt, tokens, self._whole(prompts, outputs), len(prompts))

    def _whole(self, prompts: list[Prompt], outputs: list[Outputs]) -> dict[str, float]:
        """The segment's channels: the worst window's error, and the windows' mean quality."""
        if not self.manifest.segment_channels:
            return {}
        logits = np.stack([output["segment"] for output in outputs])
        sizes = np.array([len(prompt.ids) for prompt in prompts])
        bounded, shares, whole = probabilities(logits), sizes / sizes.sum(), {}
        for index, name in enumerate(self.manifest.segment_channels):
            values = (logits if name in _UNBOUNDED else bounded)[:, index]
            whole[name] = float(values @ shares if name in _AVERAGED else values.max())
        return whole
