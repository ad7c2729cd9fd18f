"""Read segments of any length with a prepared model."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import cached_property
from itertools import islice

import numpy as np

from postedit.detect.encoder import pieces, prepared
from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.prompt import Prompt, Subwords, Template, normalise
from postedit.detect.encoder.reading import Reading
from postedit.detect.encoder.runtime import Network, Outputs, WordVectors, probabilities
from postedit.detect.encoder.windows import Alignment, align
from postedit.detect.pair import Pair

LONG = 200
"""Subwords in both sides together, past which the encoder overlooks too much in one reading."""
_PASSAGE = 128
_AVERAGED = ("quality", "z")
_UNBOUNDED = ("z",)


class Encoder:
    def __init__(self, manifest: Manifest, pool: Executor) -> None:
        self.manifest, self._pool = manifest, pool
        self._folder = prepared.locate(manifest)
        self._words = WordVectors(self._folder)
        self.network = Network(self._folder / prepared.DETECTOR, self._words)
        self.template = Template(self._folder / prepared.TOKENIZER, manifest.template)
        self._room = manifest.max_tokens - self.template.overhead

    @cached_property
    def aligner(self) -> Network:
        return Network(self._folder / prepared.ALIGNER, self._words)

    def read(self, pairs: Sequence[Pair]) -> Iterator[Reading]:
        """A reading for each pair, independent of the others. The work starts at once."""
        split = self.template.split
        texts = [[split(normalise(pair.views[side])) for side in ("src", "mt")] for pair in pairs]
        alignments = [self._align(src, mt) for src, mt in texts]
        prompts = [self._prompts(*both, a) for both, a in zip(texts, alignments, strict=True)]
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
            return Alignment(windows, np.zeros(0, np.int64), np.zeros(size, np.float32))
        src_pieces, mt_pieces = pieces.cut(src), pieces.cut(mt)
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
                logits = logits[np.argsort(np.concatenate(alignment.windows))]
                # Their partners were out of sight, so the encoder's doubts about them are void.
                logits[alignment.elsewhere] = np.minimum(logits[alignment.elsewhere], -3)
            tokens = dict(zip(names, probabilities(logits).T, strict=True))
        covered = None if alignment is None else alignment.covered
        return Reading(src, mt, tokens, self._whole(prompts, outputs), covered)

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
