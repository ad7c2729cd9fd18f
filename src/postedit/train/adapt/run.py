"""`postedit adapt`: learn, refit the verdict, compare, and keep the model only if it is better."""

import hashlib
import logging
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from postedit import extras
from postedit.corpus import Row
from postedit.detect.encoder import prepared
from postedit.detect.encoder.manifest import Manifest, find
from postedit.detect.encoder.pretrained import base_of
from postedit.errors import PosteditError
from postedit.train.adapt import lessons, record
from postedit.train.adapt.calibration import calibrated
from postedit.train.adapt.candidate import Candidate
from postedit.train.adapt.comparison import Comparison, compare
from postedit.train.adapt.lessons import Course, correct_in, labelled_in
from postedit.train.card import write_card
from postedit.train.recipe import Machine, Recipe
from postedit.train.run import require_trainer
from postedit.train.splits import folds, hold_out, within
from postedit.train.workspace import Workspace, fingerprint, require_free

if TYPE_CHECKING:
    from postedit.train.loop import Progress

log = logging.getLogger("postedit")

_HELD_CHARACTERS, _MOST_FOLDS = 120_000, 5
"""The held-out text is checked many times, and these bound what that takes."""
_LEAST_HELD = 15
"""Different segments. On fewer, the bootstrap is too easily sure."""
_READ_A_MINUTE = 400_000
"""Characters from which the wording is learnt. Two cores read them in half that time."""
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


def _new_to(parent: Manifest, course: Course) -> Course:
    """Without the labels that the parent has learnt, which would flatter both models."""
    known = record.learnt_by(parent)
    new = [row for row in course.rows if not known or record.key(row) not in known]
    if len(new) == len(course.rows):
        return course
    if not labelled_in(new):
        raise PosteditError(
            f"{parent.folder} has already learnt from all of these edits. "
            "Give new ones, or start from --model base."
        )
    log.warning(
        "Left out %d segments that %s has learnt from.", len(course.rows) - len(new), parent.folder
    )
    return Course.of(new)


def _require_labels(course: Course, parts: Sequence[Sequence[Row]]) -> None:
    for part in parts:
        taught = any(row.spans for row in part) if course.task else correct_in(part)
        if not taught or len({row.src for row in part}) < _LEAST_HELD:
            raise PosteditError(
                f"{course.rows[0].file}: too few segments were edited or "
                "accepted to hold some out. Give more documents, or another --hold-out or --seed."
            )


def _surroundings(rows: Sequence[Row]) -> str:
    """What decides the split and the lessons, beside the texts. A resumed run must have it too."""
    documents = {doc: at for at, doc in enumerate(dict.fromkeys(row.doc for row in rows))}
    described = [(documents[r.doc], r.src_lang, r.tgt_lang, r.fields.get("cleared")) for r in rows]
    return hashlib.sha256(ascii(described).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class _Attempts:
    course: Course
    parent: Manifest
    recipe: Recipe
    machine: Machine
    held_share: float
    workspace: Workspace

    @property
    def _model(self) -> Manifest:
        folder, name = self.workspace.folder, self.workspace.out.resolve().name
        return replace(self.parent, folder=folder, name=name, hub=base_of(self.parent).name)

    def with_tuning(self) -> Comparison:
        from postedit.train.trainer import fit

        course, recipe = self.course, self.recipe
        # The team's labels are the scarce part, so they alone are divided, and the rest follows.
        scarce = labelled_in(course.rows) or course.rows
        _, held, unit = hold_out(scarce, self.held_share, recipe.seed)
        aside = {row.src for row in held}
        learnt = [row for row in course.rows if row.src not in aside]
        held = within(held, _HELD_CHARACTERS, recipe.seed)
        _require_labels(course, (learnt, held))
        log.warning(
            "Tuning the encoder on %d segments, and holding out %d.", len(learnt), len(held)
        )
        groups = partial(lessons.groups, course, learnt, recipe)
        progress = fit(self._model, groups, recipe, self.machine, self.workspace, self.parent)
        candidate = Candidate(self._model, [held], tuned=True, aside=[aside])
        return self._judged(candidate, unit, learnt, progress)

    def without_tuning(self) -> Comparison:
        """Learning is then so quick that every document can be held out in its turn."""
        rows, seed = labelled_in(self.course.rows), self.recipe.seed
        parts, unit = folds(rows, self.held_share, seed)
        aside = [{row.src for row in part} for part in parts[:_MOST_FOLDS]]
        parts = [within(part, _HELD_CHARACTERS, seed) for part in parts[:_MOST_FOLDS]]
        _require_labels(self.course, [[row for part in parts for row in part]])
        self.workspace.inherit(self.parent)
        return self._judged(Candidate(self._model, parts, tuned=False, aside=aside), unit)

    def _judged(
        self,
        candidate: Candidate,
        unit: str,
        tuned_on: Sequence[Row] = (),
        progress: "Progress | None" = None,
    ) -> Comparison:
        """Publish the candidate if it is better, and otherwise leave nothing of it."""
        course, recipe, parent = self.course, self.recipe, self.parent
        log.warning("Fitting the verdict, and comparing before and after.")
        room = _READ_A_MINUTE * (recipe.minutes or math.inf)
        studied = within(labelled_in(course.rows), room, recipe.seed)
        candidate = calibrated(parent, candidate, course, studied, self.machine)
        comparison = compare(parent, candidate, course, unit, self.machine)
        if comparison.objection():
            if candidate.model.digest != parent.digest:
                prepared.discard(candidate.model)
            self.workspace.discard()
        else:
            used = {id(row): row for row in [*tuned_on, *(studied if course.has_habits else ())]}
            data = Counter(Path(row.file).name for row in used.values())
            write_card(candidate.model, recipe, data, progress, [comparison.table()])
            record.write_learnt(candidate.model, parent, labelled_in(list(used.values())))
            self.workspace.publish()
        return comparison


def adapt(
    rows: Sequence[Row],
    out: Path,
    recipe: Recipe,
    machine: Machine,
    held_share: float = 0.2,
    force: bool = False,
    tune: bool | None = None,
) -> Comparison:
    """`recipe.teacher` is the model to start from. With an objection, nothing is written.

    `tune` says whether the encoder learns too. By default it does if there is anything for it.
    """
    extras.require("train", "scipy")
    if machine.device == "cuda":
        require_trainer(machine)
    require_free(out, force, recipe.teacher)
    course = Course.of(rows)
    parent = _parent(recipe, course)
    course = _new_to(parent, course)
    if tune is False and not course.has_habits:
        raise PosteditError("Only the encoder can learn from this data. Leave out --epochs 0.")
    if tune := not course.has_habits or (course.teaches_encoder if tune is None else tune):
        require_trainer(machine)
    recipe = replace(recipe, encoder=parent.hub, revision=parent.revision, template=parent.template)
    if course.has_habits:
        recipe = replace(recipe, stress=dict.fromkeys(course.taught, _STRESS))
    labelled, correct = len(labelled_in(course.rows)), sum(row.mt is None for row in course.rows)
    log.warning("Read %d labelled segments, and %d taken as correct.", labelled, correct)
    settings = {
        **asdict(recipe),
        "teacher": parent.digest,
        "data": fingerprint(course.rows) + _surroundings(course.rows),
        "hold-out": held_share,
        "tuning": tune,
    }
    attempts = _Attempts(course, parent, recipe, machine, held_share, Workspace(out))
    with attempts.workspace.opened(settings, force):
        if tune:
            comparison = attempts.with_tuning()
            if not (course.has_habits and (objection := comparison.objection())):
                return comparison
            log.warning("With tuning, %s Trying the edits alone, without it.", objection)
        return attempts.without_tuning()
