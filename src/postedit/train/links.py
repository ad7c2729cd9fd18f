"""Which words, and which sentences, translate each other, according to LaBSE."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from postedit.errors import PosteditError
from postedit.train.hub import LABSE, HubModel
from postedit.words import Range

Worded = tuple[str, Sequence[Range]]
"""A text and its words."""

_DEPTH = 8
_LEAST_COSINE = 0.35


class Aligner:
    """Links subwords that are each other's nearest neighbour in a middle layer."""

    def __init__(self, name: str = LABSE, device: str = "cpu") -> None:
        self._hub = HubModel(name, "AutoModel", device)
        encoder = getattr(self._hub.model, "encoder", None)
        if not hasattr(encoder, "layer"):
            raise PosteditError(f"{name} cannot align words. Name a model like LaBSE or mBERT.")
        del encoder.layer[_DEPTH:]  # type: ignore[union-attr]

    def links(self, pairs: Sequence[tuple[Worded, Worded]]) -> list[list[tuple[int, int]]]:
        """For each pair, the numbers of the source and target words that are linked."""
        import torch

        sides = [side for pair in pairs for side in pair]
        coded = self._hub.tokenizer(
            [text for text, _ in sides], add_special_tokens=False, return_offsets_mapping=True
        )
        width = self._hub.model.config.hidden_size
        vectors = [torch.zeros(len(tokens), width) for tokens in coded["input_ids"]]
        for batch in self._hub.batches(coded["input_ids"]):
            states = self._hub.model(**batch.inputs).last_hidden_state
            states = torch.nn.functional.normalize(states, dim=-1).cpu()
            for row, (at, start, end) in enumerate(batch.owners):
                vectors[at][start:end] = states[row, 1 : 1 + end - start]
        owners = [
            _owners(words, offsets)
            for (_, words), offsets in zip(sides, coded["offset_mapping"], strict=True)
        ]
        return [
            sorted({(owners[at][i], owners[at + 1][j]) for i, j in _mutual(*vectors[at : at + 2])})
            for at in range(0, len(sides), 2)
        ]


def _owners(words: Sequence[Range], tokens: Sequence[Range]) -> list[int]:
    ends = [end for _, end in words]
    return [min(bisect_left(ends, end), len(ends) - 1) for _, end in tokens]


def _mutual(source: Any, target: Any) -> list[tuple[int, int]]:
    if not len(source) or not len(target):
        return []
    cosines = source @ target.T
    best, forward = (values.tolist() for values in cosines.max(dim=1))
    backward = cosines.argmax(dim=0).tolist()
    return [(i, j) for i, j in enumerate(forward) if backward[j] == i and best[i] > _LEAST_COSINE]


class Embedder:
    """LaBSE's sentence vectors. A text of several windows gets the mean of theirs."""

    def __init__(self, name: str = LABSE, device: str = "cpu") -> None:
        self._hub = HubModel(name, "AutoModel", device)
        if self._hub.untrained or getattr(self._hub.model, "pooler", None) is None:
            raise PosteditError(f"{name} has no sentence vectors. Name a model like LaBSE.")

    def similarities(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        import torch
        from torch.nn.functional import cosine_similarity, normalize

        texts = [text for pair in pairs for text in pair]
        vectors = torch.zeros(len(texts), self._hub.model.config.hidden_size)
        coded = self._hub.tokenizer(texts, add_special_tokens=False)["input_ids"]
        for batch in self._hub.batches(coded):
            pooled = normalize(self._hub.model(**batch.inputs).pooler_output, dim=-1).cpu()
            vectors.index_add_(0, torch.tensor([at for at, _, _ in batch.owners]), pooled)
        return list(cosine_similarity(vectors[::2], vectors[1::2]).tolist())
