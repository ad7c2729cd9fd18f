"""The weights of a BERT-shaped hub model, alone or merged with a delta."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file

from postedit.detect.encoder.arrays import Floats
from postedit.errors import PosteditError

# Each part of a delta's layer, and the hub's matrices or norms that it stands for.
LINEARS = {
    "qkv": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "grow": ("intermediate.dense",),
    "shrink": ("output.dense",),
}
NORMS = {"norm1": "attention.output.LayerNorm", "norm2": "output.LayerNorm"}
# RoBERTa counts positions from one past its padding id.
FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2}
_WORDS = "embeddings.word_embeddings.weight"


def read_delta(path: Path) -> dict[str, Floats]:
    try:
        stored = load_file(path)
    except SafetensorError as error:
        raise PosteditError(f"{path} is damaged ({error}). Copy the folder again.") from error
    return {
        name: (value * stored.get(f"{name}.scale", 1)).astype(np.float32)
        for name, value in stored.items()
        if not name.endswith(".scale")
    }


def change(delta: Mapping[str, Floats], matrix: str) -> Floats | None:
    """What a delta adds to a matrix: a low-rank product, a full matrix, or both."""
    parts = [delta[f"{matrix}.up"] @ delta[f"{matrix}.down"]] if f"{matrix}.up" in delta else []
    parts += [delta[f"{matrix}.change"]] if f"{matrix}.change" in delta else []
    return sum(parts[1:], parts[0]) if parts else None


class Weights:
    """Tensors are read when asked for, so that a large model is never in memory whole."""

    def __init__(self, hub: Path, delta: Path | None) -> None:
        config = json.loads((hub / "config.json").read_bytes())
        if config["model_type"] not in FIRST_POSITION:
            raise PosteditError(f"A {config['model_type']} model is not BERT-shaped.")
        self.width: int = config["hidden_size"]
        self.depth: int = config["num_hidden_layers"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]
        self._first_position = FIRST_POSITION[config["model_type"]]
        self._hub: Any = safe_open(hub / "model.safetensors", "np")
        self._names = {
            stored.removeprefix("roberta.")
            .removeprefix("bert.")
            .replace("LayerNorm.gamma", "LayerNorm.weight")
            .replace("LayerNorm.beta", "LayerNorm.bias"): stored
            for stored in self._hub.keys()  # noqa: SIM118 (not a mapping)
        }
        self.delta = read_delta(delta) if delta else {}

    def _base(self, *names: str) -> Floats:
        parts = [self._hub.get_tensor(self._names[name]) for name in names]
        return np.concatenate(parts, dtype=np.float32)

    def _either(self, trained: str, *frozen: str) -> Floats:
        return self.delta[trained] if trained in self.delta else self._base(*frozen)

    @property
    def vocabulary(self) -> int:
        return int(self._hub.get_slice(self._names[_WORDS]).get_shape()[0])

    def words(self, rows: int = 20_000) -> Iterator[Floats]:
        table = self._hub.get_slice(self._names[_WORDS])
        for start in range(0, self.vocabulary, rows):
            yield table[start : min(start + rows, self.vocabulary)]

    def positions(self) -> Floats:
        return self._base("embeddings.position_embeddings.weight")[self._first_position :]

    def sides(self) -> Floats:
        return self._either("sides", "embeddings.token_type_embeddings.weight")

    def linear(self, layer: int, part: str) -> tuple[Floats, Floats]:
        """The matrix, one row an output, and the bias."""
        ours = f"layers.{layer}.{part}"
        theirs = [f"encoder.layer.{layer}.{name}" for name in LINEARS[part]]
        weight = self._base(*(f"{name}.weight" for name in theirs))
        if (added := change(self.delta, ours)) is not None:
            weight += added
        return weight, self._either(f"{ours}.bias", *(f"{name}.bias" for name in theirs))

    def norm(self, layer: int | None = None, part: str = "") -> tuple[Floats, Floats]:
        """A layer's norm, or with no layer the embeddings'."""
        ours, theirs = "norm", "embeddings.LayerNorm"
        if layer is not None:
            ours, theirs = f"layers.{layer}.{part}", f"encoder.layer.{layer}.{NORMS[part]}"
        return (
            self._either(f"{ours}.weight", f"{theirs}.weight"),
            self._either(f"{ours}.bias", f"{theirs}.bias"),
        )
