"""Make a detector trainable, and write what it has learnt as a delta."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from peft import LoraConfig, inject_adapter_in_model
from safetensors.numpy import save
from torch import Tensor, nn

from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.pretrained import base_of
from postedit.detect.encoder.prompt import Template
from postedit.detect.encoder.torch_model import DetectorModel
from postedit.errors import PosteditError
from postedit.storage import replacing
from postedit.train.recipe import Recipe

_MATRICES = (".up", ".down", ".change", "slot.0.weight")


def new_model(manifest: Manifest, template: Template, recipe: Recipe) -> DetectorModel:
    """The hub's encoder under heads that have learnt nothing yet."""
    words = [_word(template, word, recipe) for word in recipe.verbaliser or ()]
    loaded, missing = base_of(manifest).model("AutoModelForMaskedLM" if words else "AutoModel")
    if absent := [name for name in missing if "pooler" not in name]:
        need = "masked language model for a verbaliser" if words else f"weights for {absent[0]}"
        raise PosteditError(f"{recipe.encoder} has no {need}. Name an encoder such as XLM-R.")
    channels = len(manifest.token_channels), len(manifest.segment_channels)
    model = DetectorModel(loaded.base_model, *channels)
    heads: Any = model.heads
    for name in {"token", "segment"} & set(heads):
        torch.manual_seed(recipe.seed)
        nn.init.normal_(heads[name].weight, std=0.002)
        # Few words are wrong, and a head that knows it wastes no steps on finding out.
        nn.init.constant_(heads[name].bias, -2.5 if name == "token" and channels[0] > 1 else 0)
    if words:
        _verbalise(heads, loaded, manifest.segment_channels.index("critical"), *words)
    return model


def _word(template: Template, word: str, recipe: Recipe) -> int:
    if (found := template.word(word)) is None:
        raise PosteditError(
            f"--verbaliser: {word!r} is not one subword of {recipe.encoder}. Try a commoner word."
        )
    return found


@torch.no_grad()
def _verbalise(heads: Any, language_model: Any, channel: int, good: int, bad: int) -> None:
    """Start a channel as the language model's log-odds of the bad word against the good one.

    Its cross-entropy is then exactly that of a softmax over the two words.
    """
    decoder = language_model.get_output_embeddings()
    others = {decoder, *language_model.base_model.modules()}
    steps = [m for m in language_model.modules() if m not in others and hasattr(m, "weight")]
    ours = heads["slot"][0], heads["slot"][2]
    if [step.weight.shape for step in steps] != [step.weight.shape for step in ours]:
        raise PosteditError(
            f"A {language_model.config.model_type} model's head cannot take a verbaliser. "
            "Use mBERT or XLM-R, or the plain classifier."
        )
    for own, step in zip(ours, steps, strict=True):
        own.weight.copy_(step.weight)
        own.bias.copy_(torch.zeros(1) if step.bias is None else step.bias)
    heads["segment"].weight[channel] = decoder.weight[bad] - decoder.weight[good]
    if decoder.bias is not None:
        heads["segment"].bias[channel] = decoder.bias[bad] - decoder.bias[good]


def _layer(name: str) -> float:
    """The embeddings lie under layer 0."""
    number = re.search(r"\.(\d+)\.", name)
    return int(number[1]) if number else 0


class Tuning:
    """`inherited` is the delta that `model` already has merged in."""

    def __init__(
        self, model: DetectorModel, recipe: Recipe, inherited: Mapping[str, Floats]
    ) -> None:
        self.model, self._compact = model, recipe.compact
        self._inherited = {n: v for n, v in inherited.items() if n.endswith(_MATRICES[:3])}
        open_linears = {n: p for n, p in model.linears.items() if _layer(n) >= recipe.freeze}
        if recipe.rank and open_linears:
            paths = [path for group in open_linears.values() for path in group]
            config = LoraConfig(r=recipe.rank, lora_alpha=recipe.rank, target_modules=paths)
            inject_adapter_in_model(config, model.encoder)
        self._layers: dict[str, list[Any]] = {
            name: [model.encoder.get_submodule(path) for path in group]
            for name, group in open_linears.items()
        }
        self._original: dict[str, Tensor] = {}
        for name, layers in self._layers.items():
            for layer in layers:
                if recipe.rank:
                    # Query, key and value share their way down, as one matrix of the delta.
                    layer.lora_A["default"] = layers[0].lora_A["default"]
                else:
                    layer.weight.requires_grad_(True)
            if not recipe.rank:
                self._original[name] = torch.cat([layer.weight.detach() for layer in layers])
        for name, vectors in model.vectors.items():
            for vector in vectors:
                vector.requires_grad_(_layer(name) >= recipe.freeze)
        model.heads.requires_grad_(True)
        for path, module in model.named_modules():
            if isinstance(module, nn.Dropout):
                # Dropout within attention would rule out the fused kernel.
                module.p = 0.0 if "attention.self" in path else recipe.dropout

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: p for name, p in self.model.named_parameters() if p.requires_grad}

    def halve_frozen(self) -> None:
        """Keep the frozen matrices in bfloat16, which saves converting them at every step."""
        for module in self.model.encoder.modules():
            if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                module.weight.data = module.weight.data.bfloat16()

    def _delta(self) -> dict[str, Floats]:
        def joined(parts: list[Any]) -> Floats:
            return torch.cat([part.detach().float().cpu() for part in parts]).numpy()

        delta = {name: joined([p]) for name, p in self.model.heads.named_parameters()}
        delta |= {name: joined(vectors) for name, vectors in self.model.vectors.items()}
        delta |= self._inherited
        for name, layers in self._layers.items():
            if name in self._original:
                moved = joined([layer.weight for layer in layers]) - self._original[name].numpy()
                delta[f"{name}.change"] = moved + delta.get(f"{name}.change", 0)
                continue
            up = joined([layer.lora_B["default"].weight for layer in layers])
            down = joined([layers[0].lora_A["default"].weight])
            if f"{name}.up" in delta:
                # The sum of two low-rank products is the product of their factors side by side.
                up = np.hstack([delta[f"{name}.up"], up])
                down = np.vstack([delta[f"{name}.down"], down])
            delta |= {f"{name}.up": up, f"{name}.down": down}
        return delta

    def save(self, path: Path) -> None:
        stored: dict[str, NDArray[Any]] = {}
        for name, value in self._delta().items():
            if not name.endswith(_MATRICES):
                stored[name] = value
            elif self._compact:
                scale = np.maximum(np.abs(value).max(1, keepdims=True), 1e-12) / 127
                stored |= {name: (value / scale).round().astype(np.int8), f"{name}.scale": scale}
            else:
                stored[name] = value.astype(np.float16)
        with replacing(path) as draft:
            draft.write_bytes(save(stored))
