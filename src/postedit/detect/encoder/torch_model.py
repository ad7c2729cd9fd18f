"""The detector as a torch module: any hub encoder under the two heads.

The trainer and the torch backend share it. For a BERT-shaped encoder the delta's tensors have the
names that `weights.py` reads; for any other they have transformers' own.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.manifest import DELTA, Manifest
from postedit.detect.encoder.pretrained import base_of
from postedit.detect.encoder.prompt import Prompt
from postedit.detect.encoder.weights import FIRST_POSITION, LINEARS, NORMS, change, read_delta
from postedit.errors import PosteditError


class Batch(NamedTuple):
    ids: Tensor
    sides: Tensor
    mask: Tensor


def bert_shaped(config: Any) -> bool:
    """Whether `graph.py` computes what transformers does."""
    return (
        config.model_type in FIRST_POSITION
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
    )


class DetectorModel(nn.Module):
    def __init__(self, encoder: Any, token_channels: int = 0, segment_channels: int = 0) -> None:
        super().__init__()
        self.encoder, width = encoder, encoder.config.hidden_size
        if getattr(encoder, "pooler", None) is not None:
            encoder.pooler = None
        self.heads = nn.ModuleDict()
        if token_channels:
            self.heads["token"] = nn.Linear(width, token_channels)
        if segment_channels:
            slot = nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width)
            self.heads["slot"] = nn.Sequential(*slot)
            self.heads["segment"] = nn.Linear(width, segment_channels)
        self.linears: dict[str, list[str]] = {}
        """For each matrix of the delta, the encoder's layers whose outputs it stacks."""
        self.vectors: dict[str, list[nn.Parameter]] = {}
        """The encoder's small parameters, which a delta replaces whole."""
        self._bert_shaped = bert_shaped(encoder.config)
        norms = self._name_as_bert() if self._bert_shaped else self._name_as_found()
        for name, paths in (self.linears | norms).items():
            modules = [encoder.get_submodule(path) for path in paths]
            for part in ("weight", "bias") if name in norms else ("bias",):
                if getattr(modules[0], part) is not None:
                    self.vectors[f"{name}.{part}"] = [getattr(module, part) for module in modules]

    def _name_as_bert(self) -> dict[str, list[str]]:
        # RoBERTa has a vector for one side only. Each side starts from it, and learns its own.
        table = self.encoder.embeddings.token_type_embeddings.weight
        sides = nn.Embedding.from_pretrained(table[[0, min(1, len(table) - 1)]])  # type: ignore[no-untyped-call]
        self.encoder.embeddings.token_type_embeddings = sides
        self.vectors["sides"] = [sides.weight]
        norms = {"norm": ["embeddings.LayerNorm"]}
        for layer in range(self.encoder.config.num_hidden_layers):
            ours, theirs = f"layers.{layer}", f"encoder.layer.{layer}"
            for part, names in LINEARS.items():
                self.linears[f"{ours}.{part}"] = [f"{theirs}.{name}" for name in names]
            norms |= {f"{ours}.{part}": [f"{theirs}.{name}"] for part, name in NORMS.items()}
        return norms

    def _name_as_found(self) -> dict[str, list[str]]:
        norms = {}
        for path, module in self.encoder.named_modules():
            if isinstance(module, nn.Linear):
                self.linears[f"hub.{path}"] = [path]
            elif isinstance(module, nn.LayerNorm):
                norms[f"hub.{path}"] = [path]
        return norms

    @classmethod
    def of(cls, manifest: Manifest) -> "DetectorModel":
        encoder, _ = base_of(manifest).model()
        model = cls(encoder, len(manifest.token_channels), len(manifest.segment_channels))
        try:
            model.merge(read_delta(manifest.folder / DELTA))
        except (KeyError, RuntimeError) as error:
            raise PosteditError(
                f"{manifest.folder / DELTA} does not fit {manifest.hub}. Copy the folder again."
            ) from error
        return model.eval().requires_grad_(False)

    @torch.no_grad()
    def merge(self, delta: Mapping[str, Floats]) -> None:
        for name, paths in self.linears.items():
            if (added := change(delta, name)) is not None:
                for path, part in zip(paths, torch.tensor(added).chunk(len(paths)), strict=True):
                    self.encoder.get_submodule(path).weight += part
        for name in self.vectors.keys() & delta.keys():
            own = self.vectors[name]
            for vector, part in zip(own, torch.tensor(delta[name]).chunk(len(own)), strict=True):
                vector.copy_(part)
        for name, parameter in self.heads.named_parameters():
            parameter.copy_(torch.tensor(delta[name]))

    def batch(self, prompts: Sequence[Prompt]) -> Batch:
        table = np.zeros((3, len(prompts), max(len(prompt.ids) for prompt in prompts)), np.int64)
        table[0] = self.encoder.config.pad_token_id or 0
        for row, prompt in enumerate(prompts):
            table[:, row, : len(prompt.ids)] = prompt.ids, prompt.sides, np.ones_like(prompt.ids)
        return Batch(*torch.from_numpy(table).to(self.encoder.device))

    def states(self, batch: Batch, depth: int | None = None) -> Tensor:
        """The hidden states of the last layer, or of layer `depth`."""
        config, inputs = self.encoder.config, {"input_ids": batch.ids, "attention_mask": batch.mask}
        if self._bert_shaped:
            # RoBERTa would give no position to a user's "<pad>".
            places = torch.arange(batch.ids.shape[1], device=batch.ids.device)
            inputs["position_ids"] = places[None] + FIRST_POSITION[config.model_type]
        if self._bert_shaped or getattr(config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = batch.sides
        output = self.encoder(**inputs, output_hidden_states=depth is not None)
        found: Tensor = output[0] if depth is None else output.hidden_states[: depth + 1][-1]
        return found

    def forward(self, batch: Batch, slot: int) -> dict[str, Tensor]:
        """Logits. A negative `slot` counts from each prompt's end."""
        states, outputs = self.states(batch).float(), {}
        with torch.autocast(states.device.type, enabled=False):
            if "token" in self.heads:
                outputs["token"] = self.heads["token"](states)
            if "segment" in self.heads:
                chosen = states[range(len(states)), slot % batch.mask.sum(1)]
                outputs["segment"] = self.heads["segment"](self.heads["slot"](chosen))
        return outputs
