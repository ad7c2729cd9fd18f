"""`postedit train`: labelled files in, a model's folder out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from postedit import extras
from postedit.corpus import Row
from postedit.detect.encoder.manifest import find
from postedit.detect.encoder.pretrained import require_torch
from postedit.errors import PosteditError
from postedit.evaluate.detection import CHANNELS, require_both_classes
from postedit.evaluate.labels import Task
from postedit.evaluate.tables import Table
from postedit.train import corpora, nursery
from postedit.train.card import write_card
from postedit.train.corpora import Sets
from postedit.train.examples import Group
from postedit.train.recipe import SEGMENT_WEIGHTS, TOKEN_WEIGHTS, Machine, Recipe
from postedit.train.splits import hold_out, within
from postedit.train.thresholds import fit_thresholds
from postedit.train.workspace import Workspace, fingerprint, require_free

_HELD_SHARE, _MOST_HELD = 0.1, 1000
_HELD_CHARACTERS = 500_000
"""For each kind of label. More would only make the fit slower."""


def require_trainer(machine: Machine) -> None:
    extras.require("train", "torch", "transformers", "peft")
    require_torch(machine.device)


def _split(sets: Sets, seed: int) -> tuple[Sets, Sets]:
    kept, held = {}, {}
    for name, rows in sets.items():
        share = min(_HELD_SHARE, _MOST_HELD / len(rows))
        kept[name], held[name], _ = hold_out(rows, share, seed)
    return kept, held


def _for_thresholds(held: Sets, recipe: Recipe, learnt: Sequence[Task]) -> dict[Task, list[Row]]:
    found = {t: within(rows, _HELD_CHARACTERS, 0) for t, rows in corpora.by_task(held).items()}
    if recipe.name == "detector":
        return found
    (task,) = learnt
    try:
        require_both_classes(task, found[task])
    except (KeyError, PosteditError):
        raise PosteditError(
            f"{next(iter(held))}: the segments for fitting the threshold lack good or bad examples "
            "with the training data's kind of label. Give some of each with --dev."
        ) from None
    return {task: found[task]}


def _channels(recipe: Recipe, learnt: Sequence[Task]) -> tuple[list[str], list[str]]:
    if recipe.name == "detector":
        return list(TOKEN_WEIGHTS), list(SEGMENT_WEIGHTS)
    return ([CHANNELS[learnt[0]]], []) if recipe.name == "tagger" else ([], ["critical"])


def train(
    sets: Sets,
    out: Path,
    recipe: Recipe,
    machine: Machine,
    dev: Sets | None = None,
    force: bool = False,
) -> Table:
    """Write a model, resuming an unfinished run. Without `dev`, a tenth fits the thresholds."""
    require_trainer(machine)
    require_free(out, force, recipe.teacher)
    corpora.require_learnable(sets, recipe)
    learnt = list(corpora.by_task(sets))
    sets, dev = (sets, dev) if dev else _split(sets, recipe.seed)
    held = _for_thresholds(dev, recipe, learnt)
    settings = {
        **asdict(recipe),
        "teacher": recipe.teacher and find(recipe.teacher).digest,
        "data": fingerprint(row for rows in sets.values() for row in rows),
    }

    def groups() -> list[Group]:
        made = corpora.groups(sets, recipe)
        if planted := nursery.plant(sets, recipe.plant, recipe.seed, machine.device):
            made.append(Group("planted", planted, lateness=0.8))
        if not made:
            raise PosteditError(
                f"{next(iter(sets))}: nothing to learn from. Give labels, correct translations "
                "to --plant errors in, or a --teacher for raw MT."
            )
        return made

    from postedit.train.trainer import fit, new_manifest

    workspace = Workspace(out)
    with workspace.opened(settings, force):
        channels = _channels(recipe, learnt)
        model = new_manifest(workspace.folder, out.resolve().name, recipe, *channels)
        progress = fit(model, groups, recipe, machine, workspace)
        thresholds, figures = fit_thresholds(model, held, machine)
        model = replace(model, thresholds=thresholds)
        model.save()
        data = Counter(Path(name).name for name, rows in sets.items() for _ in rows)
        write_card(model, recipe, data, progress, [figures])
        workspace.publish()
    return figures
