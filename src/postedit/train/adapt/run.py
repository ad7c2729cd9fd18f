"""`postedit adapt`: learn, refit the verdict, compare, and keep the model only if it is better."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from postedit.corpus import Row
from postedit.detect.encoder import prepared
from postedit.detect.encoder.manifest import Manifest, find
from postedit.errors import PosteditError
from postedit.train.adapt import lessons
from postedit.train.adapt.calibration import calibrated
from postedit.train.adapt.comparison import Comparison, compare
from postedit.train.adapt.lessons import Course, correct_in, labelled_in
from postedit.train.card import write_card
from postedit.train.recipe import Machine, Recipe
from postedit.train.run import require_trainer
from postedit.train.splits import hold_out, within
from postedit.train.workspace import Workspace, fingerprint, require_free

log = logging.getLogger("postedit")

_HELD_CHARACTERS = 120_000
"""The held-out text is checked many times, and this bounds what that takes."""
_STRESS = 6
"""The weight of the team's labels, against those that only keep the old skills."""


def _parent(recipe: Recipe, course: Course) -> Manifest:
    if recipe.teacher in (None, "none"):
        raise PosteditError("The rules cannot learn. Give --model small, base, large or a folder.")
    parent = find(str(recipe.teacher))
    if not {"error", "major", course.channel} <= set(parent.token_channels):
        raise PosteditError(
            f"{recipe.teacher} lacks a detector's channels. Adapt small, base, large, or a model "
            "from postedit train detector."
        )
    return parent


def _require_labels(course: Course, parts: Sequence[Sequence[Row]]) -> None:
    for part in parts:
        if not (any(row.spans for row in part) if course.task else correct_in(part)):
            raise PosteditError(
                f"{course.rows[0].place.rpartition(':')[0]}: too few segments were edited or "
                "accepted to hold some out. Give more documents, or another --seed."
            )


def adapt(
    rows: Sequence[Row],
    out: Path,
    recipe: Recipe,
    machine: Machine,
    held_share: float = 0.2,
    force: bool = False,
) -> Comparison:
    """`recipe.teacher` is the model to start from. With an objection, nothing is written."""
    require_trainer(machine)
    require_free(out, force)
    course = Course.of(rows)
    parent = _parent(recipe, course)
    recipe = replace(recipe, encoder=parent.hub, revision=parent.revision, template=parent.template)
    if course.has_habits:
        recipe = replace(recipe, stress=dict.fromkeys(course.taught, _STRESS))
    # The team's labels are the scarce part, so they alone are divided, and the rest follows.
    scarce = labelled_in(course.rows) or course.rows
    _, held, unit = hold_out(scarce, held_share, recipe.seed)
    aside = {row.src for row in held}
    learnt = [row for row in course.rows if row.src not in aside]
    held = within(held, _HELD_CHARACTERS, recipe.seed)
    _require_labels(course, (learnt, held))
    own = len(labelled_in(rows := course.rows))
    log.warning(
        "Read %d labelled segments, and %d taken as correct. Learning from %d, holding out %d.",
        own, sum(row.mt is None for row in rows), len(learnt), len(held),
    )  # fmt: skip
    settings = {**asdict(recipe), "teacher": parent.digest, "data": fingerprint(learnt)}

    from postedit.detect.encoder.torch_model import base_of
    from postedit.train.trainer import fit

    workspace = Workspace(out)
    with workspace.opened(settings, force):
        hub = base_of(parent).name
        model = replace(parent, folder=workspace.folder, name=out.resolve().name, hub=hub)
        progress = fit(
            model,
            lambda: lessons.groups(course, learnt, recipe),
            recipe,
            machine,
            workspace,
            parent,
        )
        log.warning("Fitting the verdict, and comparing before and after.")
        model = calibrated((parent, model), course, learnt, held, machine)
        comparison = compare((parent, model), course, held, unit, machine)
        if comparison.objection():
            prepared.discard(model)
            workspace.discard()
        else:
            data = Counter(Path(row.place.rpartition(":")[0]).name for row in learnt)
            write_card(model, recipe, data, progress, [comparison.table()])
            workspace.publish()
    return comparison
