"""What a training run is made of. The papers' methods and ours differ only in these values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from postedit.errors import PosteditError
from postedit.train.hub import LABSE, XLM_R

KINDS = (
    "mistranslation", "addition", "repetition", "untranslated", "number", "entity", "polarity",
    "toxicity", "grammar",
)  # fmt: skip
TOKEN_WEIGHTS: Mapping[str, float] = {
    "error": 1, "marked": 1, "major": 0.5, "edit": 1.5, "gap": 0.5, "omitted": 1.5,
    **dict.fromkeys(KINDS, 0.1),
}  # fmt: skip
"""Every channel that can be learnt, with its weight in the loss."""
SEGMENT_WEIGHTS: Mapping[str, float] = {
    "critical": 20, "error": 6, "major": 6, "quality": 20, "z": 5,
}  # fmt: skip

_PAIR = "[CLS] {src} [SEP] {mt} [SEP]"


@dataclass(frozen=True)
class Recipe:
    name: Literal["tagger", "prompt", "classifier", "detector", "adapt"]
    encoder: str = XLM_R
    revision: str | None = None
    template: str = _PAIR
    verbaliser: tuple[str, str] | None = None
    """The words for a good and for a bad translation, from which `critical` starts."""
    rank: int = 0
    """Of the low-rank delta; with 0, the whole matrices are trained."""
    freeze: int = 0
    """How many of the lowest layers stay as they are."""
    epochs: float = 1
    batch: int = 16
    rate: float = 5e-5
    warmup: float = 0.0
    decay: float = 1.0
    """The shares of the run over which the rate rises from zero, and falls to it."""
    betas: tuple[float, float] = (0.9, 0.999)
    dropout: float = 0.1
    balance: bool = False
    passes: Mapping[str, float] = field(default_factory=dict)
    """By a pattern of file names, how often an epoch reads those files."""
    stress: Mapping[str, float] = field(default_factory=dict)
    """Weights in the loss for token channels, in place of their usual ones."""
    plant: int = 0
    teacher: str | None = None
    compact: bool = False
    """Store the delta in int8, as the shipped ones are."""
    minutes: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if re.findall(r"\{[^{}]*\}", self.template) != ["{src}", "{mt}"]:
            raise PosteditError(f"--template needs {{src}} and then {{mt}}, as in '{_PAIR}'.")
        between = self.template.partition("{src}")[2].partition("{mt}")[0]
        masks = self.template.count("[MASK]")
        if masks > 1 or "[MASK]" in between or (self.verbaliser and not masks):
            raise PosteditError(
                "--template needs one [MASK], before {src} or after {mt}, "
                "as in '[CLS] {src} [SEP] {mt} It is [MASK]. [SEP]'."
            )
        if self.verbaliser and self.verbaliser[0] == self.verbaliser[1]:
            raise PosteditError("--verbaliser needs two different words, such as great terrible.")
        if not 0 < self.rate < 1:
            raise PosteditError("--rate must lie between 0 and 1. Try 5e-5, or 5e-4 with --rank.")


@dataclass(frozen=True)
class Machine:
    """Where a run is made. It can be resumed on another."""

    device: Literal["cpu", "cuda"] = "cpu"
    threads: int | None = None
    save_every: float = 120
    """Seconds between checkpoints."""


# The critical-error paper states no hyperparameters, so these are the usual ones for its models.
_CLASSIFIER = Recipe("classifier", epochs=5, rate=2e-5, warmup=0.06)
_DETECTOR = Recipe(
    "detector",
    template="[CLS] A [MASK] translation of {src} [SEP] is {mt} [SEP]",
    warmup=0.05, decay=0.7, betas=(0.9, 0.98), plant=650_000, compact=True,
)  # fmt: skip
RECIPES: Mapping[str, Recipe] = {
    # With the paper's batch of 2 and no warm-up, XLM-R learns nothing from human tags.
    "tagger": Recipe("tagger", epochs=10, batch=8, warmup=0.1),
    "classifier": _CLASSIFIER,
    "prompt": replace(
        _CLASSIFIER, name="prompt", verbaliser=("great", "terrible"),
        template="[CLS] A [MASK] translation of {src} is {mt}. [SEP]",
    ),
    "large": replace(
        _DETECTOR, encoder="FacebookAI/xlm-roberta-large", verbaliser=("great", "terrible"),
        rank=24, rate=4e-4, batch=160, plant=270_000,
    ),
    "base": replace(_DETECTOR, encoder=LABSE, rank=64, rate=8e-4, batch=320, dropout=0.05),
    "small": replace(
        _DETECTOR, encoder="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        rank=128, rate=1.2e-3, batch=430, dropout=0.0, epochs=2,
    ),
    # More epochs learn a team's few sentences by heart, and rank new documents' words worse.
    "adapt": Recipe(
        "adapt", rank=16, rate=4e-4, epochs=1, warmup=0.05, decay=0.7, betas=(0.9, 0.98),
        dropout=0.0, freeze=4, minutes=8,
    ),
}  # fmt: skip
_LOW_RANK_RATE = 5e-4


def configured(name: str, **given: Any) -> Recipe:
    """A named recipe with the values that are not None in place of its own."""
    recipe, chosen = RECIPES[name], {k: value for k, value in given.items() if value is not None}
    # A low-rank delta starts from zero, and barely moves at the rate for whole matrices.
    if "rate" not in chosen and bool(chosen.get("rank", recipe.rank)) != bool(recipe.rank):
        chosen["rate"] = _LOW_RANK_RATE if chosen["rank"] else Recipe.rate
    # Not every encoder has a masked language model to start from.
    if recipe.name == "detector" and "encoder" in chosen:
        chosen.setdefault("verbaliser", None)
    return replace(recipe, **chosen)
