"""From a recipe and labelled rows to trained weights, for both `train` and `adapt`."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

import torch
from safetensors import SafetensorError

from postedit.detect.encoder.manifest import DELTA, Manifest, find
from postedit.detect.encoder.pretrained import Pretrained, base_of, load
from postedit.detect.encoder.prompt import Template
from postedit.detect.encoder.torch_model import DetectorModel, bert_shaped
from postedit.detect.encoder.vocabulary import TOKENIZER
from postedit.detect.encoder.weights import FIRST_POSITION, read_delta
from postedit.errors import PosteditError
from postedit.train.examples import Examples, Group, encode
from postedit.train.loop import Loop, Progress
from postedit.train.reader import reader
from postedit.train.recipe import Machine, Recipe
from postedit.train.tuning import Tuning, new_model
from postedit.train.workspace import Workspace

_LEAST_TOKENS = 256


def new_manifest(
    folder: Path, name: str, recipe: Recipe, token_channels: list[str], segment_channels: list[str]
) -> Manifest:
    base = Pretrained(recipe.encoder, recipe.revision).pinned()
    config = load("AutoConfig", base.name, revision=base.revision)
    positions = getattr(config, "max_position_embeddings", 512)
    room = min(512, positions - FIRST_POSITION.get(config.model_type, 0))
    if room < _LEAST_TOKENS or getattr(config, "is_encoder_decoder", False):
        raise PosteditError(
            f"{recipe.encoder} is no encoder of {_LEAST_TOKENS} subwords or more. "
            "Name one such as XLM-R."
        )
    quick = bert_shaped(config) and base.file("model.safetensors") and base.file(TOKENIZER)
    return Manifest(
        folder, name, base.name, base.revision, recipe.template, token_channels, segment_channels,
        max_tokens=room,
        aligner_depth=max(1, config.num_hidden_layers * 2 // 3),
        runtime="onnx" if quick else "torch",
    )  # fmt: skip


def fit(
    manifest: Manifest,
    groups: Callable[[], Sequence[Group]],
    recipe: Recipe,
    machine: Machine,
    workspace: Workspace,
    parent: Manifest | None = None,
) -> Progress:
    """Write the model that `manifest` describes, starting from `parent` if there is one.

    `groups` is not called when the workspace already has the examples.
    """
    if machine.threads:
        torch.set_num_threads(machine.threads)
    torch.manual_seed(recipe.seed)
    template = Template(base_of(manifest).vocabulary(), manifest.template)
    # Before the examples, which may take long, so that a wrong name or word fails at once.
    model = DetectorModel.of(parent) if parent else new_model(manifest, template, recipe)
    tuning = Tuning(model, recipe, read_delta(parent.folder / DELTA) if parent else {})
    if not workspace.examples.exists():
        made = groups()
        with reader(find(recipe.teacher), machine) if recipe.teacher else nullcontext() as teacher:
            encode(made, manifest, template, teacher).save(workspace.examples)
    try:
        examples = Examples.load(workspace.examples)
    except SafetensorError as error:
        raise workspace.damaged(workspace.examples) from error
    return Loop(tuning, manifest, template.slot, recipe, machine).run(examples, workspace)
