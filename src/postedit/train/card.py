"""The model card: what a model is, what it learnt from, and how well it did."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import regex

from postedit import __version__
from postedit.detect.encoder.manifest import Manifest
from postedit.evaluate.tables import Table
from postedit.report.wording import printable
from postedit.storage import replacing
from postedit.train.recipe import Recipe
from postedit.train.workspace import CARD

if TYPE_CHECKING:
    from postedit.train.loop import Progress

_TERMS = (
    "The terms of the hub model, of any model that this one learnt from, and of the data above "
    "apply to these weights. A model can retain some of its training text: share it only with "
    "those who may see that text."
)


def _text(value: object) -> str:
    return regex.sub(r"[\\|<>\[\]`*]", r"\\\g<0>", printable(str(value)))


def _section(table: Table) -> str:
    lines = [table.columns, ["---"] * len(table.columns), *table.rows]
    grid = "\n".join(f"| {' | '.join(map(_text, line))} |" for line in lines)
    return "\n\n".join([f"## {_text(table.title)}", grid, *map(_text, table.notes)])


def write_card(
    model: Manifest,
    recipe: Recipe,
    data: Mapping[str, int],
    progress: "Progress | None",
    figures: Sequence[Table],
) -> None:
    """`data` counts the segments that were learnt from, by where they came from.

    Without `progress`, the encoder is that of the recipe's teacher.
    """
    described = {
        "Hub model": f"{model.hub} ({model.revision or 'a local folder'})",
        "Input": model.template,
        "Token channels": ", ".join(model.token_channels) or "none",
        "Segment channels": ", ".join(model.segment_channels) or "none",
        "Runs on a CPU with": "ONNX Runtime, int8" if model.runtime == "onnx" else "torch",
        "Verdict": "calibrated" if model.calibration else "each channel's threshold, or else 0.5",
        "Training": f"none for the encoder, which is {recipe.teacher}'s"
        if progress is None
        else f"{progress.steps:,} steps over {progress.segments:,} segments, in "
        f"{progress.seconds / 60:.1f} minutes; last loss {progress.loss:.3f}",
    }
    if lessons := model.habits.get("lessons"):
        weights = sum(len(lesson["wording"]) for lesson in lessons.values())
        described["Habits"] = f"{', '.join(lessons)}, with {weights:,} weights for wording"
    if recipe.name == "adapt":
        described["Adapted from"] = f"{recipe.teacher}, whose own data is not listed here"
    settings = [[name, value] for name, value in asdict(recipe).items() if value not in (None, {})]
    tables = [
        Table("Model", ["Property", "Value"], [list(item) for item in described.items()]),
        *figures,
        Table("Data", ["From", "Segments"], [[name, f"{n:,}"] for name, n in data.items()]),
        *([Table("Recipe", ["Setting", "Value"], settings)] if progress else []),
    ]
    parts = [
        f"# {_text(model.name)}",
        f"A detector of translation errors, made by postedit {__version__}. "
        "Use it with `postedit check FILE --model FOLDER`.",
        *map(_section, tables),
        f"## Terms\n\n{_TERMS}\n",
    ]
    with replacing(model.folder / CARD) as draft:
        draft.write_text("\n\n".join(parts), "utf-8")
