"""What a team's rows teach: their own labels, and planted errors that keep the old skills."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from postedit.corpus import Row
from postedit.errors import PosteditError
from postedit.evaluate.detection import CHANNELS, require_both_classes
from postedit.evaluate.labels import Task, task_of, with_edit_tags
from postedit.segment import Segment
from postedit.train.examples import Group
from postedit.train.nursery import correct_text, planted_row
from postedit.train.plant.planted import Planted
from postedit.train.plant.single import KINDS, plant_one
from postedit.train.recipe import Recipe
from postedit.train.splits import within

LEAST_ROWS = 100
_LEAST_OF_A_CLASS = 15
_CHARACTERS_A_MINUTE = 200_000
"""More than two cores can learn from. Preparing further text would only cost time."""
_REHEARSAL = 0.25
"""Planted and correct segments in an epoch, for each labelled one."""


@dataclass(frozen=True)
class Course:
    rows: Sequence[Row]
    task: Task | None
    """The kind of the team's labels; None for a translation memory."""

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Course":
        tagged = [with_edit_tags(r) if r.spans is None and r.mt and r.pe else r for r in rows]
        tagged = _once(tagged)
        labelled = [row for row in tagged if row.spans is not None]
        file = (labelled or rows)[0].file
        # Labels are what the model is judged on, so no memory makes up for too few of them.
        if (count := len({row.src for row in labelled or rows})) < LEAST_ROWS:
            kind = "post-edited or rated segments" if 0 < len(labelled) < len(rows) else "segments"
            raise PosteditError(
                f"{file}: {count} different {kind} are too few to learn from and to measure on. "
                f"Give at least {LEAST_ROWS}; a thousand are better."
            )
        if not labelled:
            if not any(map(correct_text, rows)):
                raise PosteditError(f"{file}: no target was decided on. Accept or edit some.")
            return cls(tagged, None)
        task = task_of(labelled[0])
        for row in labelled:
            if task_of(row) != task:
                raise row.fault(f"labels unlike those at {labelled[0].place}. Give one kind.")
        if (changed := sum(bool(row.spans) for row in labelled)) < _LEAST_OF_A_CLASS:
            raise PosteditError(
                f"{file}: only {changed} of {len(labelled)} segments were changed or marked. Give "
                f"at least {_LEAST_OF_A_CLASS}, or the final text alone as a translation memory."
            )
        require_both_classes(task, labelled)
        return cls(tagged, task)

    @property
    def channel(self) -> str:
        return CHANNELS[self.task or "planted"]

    @property
    def taught(self) -> tuple[str, ...]:
        """The channels that learn the labels. The last is the best guide to the risk."""
        return ("marked", "major") if self.task == "spans" else (self.channel,)

    @property
    def has_habits(self) -> bool:
        """Whether the labels say more than which words are errors of meaning."""
        return self.channel != "error"

    @property
    def teaches_encoder(self) -> bool:
        """Whether it has what only the encoder can learn: correct text, or false alarms."""
        return any(row.mt is None or row.fields.get("cleared") for row in self.rows)


def _once(rows: Sequence[Row]) -> list[Row]:
    """A CAT tool repeats one edit wherever its segment recurs, which is still one decision."""
    first: dict[object, Row] = {}
    for row in rows:
        alarms = tuple(map(tuple, row.fields.get("cleared", ())))
        first.setdefault((row.src, row.target, row.pe, row.spans, row.tgt_lang, alarms), row)
    return list(first.values())


def labelled_in(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.spans is not None]


def correct_in(rows: Sequence[Row]) -> list[Segment]:
    pairs = (
        Segment(row.src, text, row.src_lang, row.tgt_lang)
        for row in rows
        if (text := correct_text(row))
    )
    return list(dict.fromkeys(pairs))


def right(pair: Segment) -> Row:
    return planted_row(Planted(pair))


def spoiled(pairs: Sequence[Segment], seed: int) -> list[Row]:
    """Each pair that has a place for one, with an error of a kind drawn at random."""
    rng, rows = Random(seed), []
    for pair in pairs:
        tried = (plant_one(pair, kind, seed) for kind in rng.sample(list(KINDS), len(KINDS)))
        if planted := next(filter(None, tried), None):
            rows.append(planted_row(planted))
    return rows


def groups(course: Course, rows: Sequence[Row], recipe: Recipe) -> list[Group]:
    """The teacher is the model itself, so whatever the team has not labelled stays as it was."""
    room = _CHARACTERS_A_MINUTE * (recipe.minutes or float("inf")) / 2
    own = within([row for row in rows if row.mt is not None], room, recipe.seed)
    correct = within(list(map(right, correct_in(rows))), room / 2, recipe.seed)
    pairs = [row.segment() for row in correct]
    wrong = [row for turn in range(2) for row in spoiled(pairs, 2 * recipe.seed + turn)]
    kept = {name: name for name in course.taught}
    made = [
        Group("labelled", labelled_in(own), trust=0.5, copies=kept),
        Group("false alarms", [row for row in own if row.spans is None], trust=1),
    ]
    share = min(1, _REHEARSAL * len(own) / 2 / max(1, len(correct))) if course.task else 1
    # The team's channel calls a planted error wrong, and the rest of a final text right.
    copies = dict.fromkeys(course.taught, "error")
    rehearsed = Group("correct", correct, share, trust=0.5, copies=copies)
    made += [rehearsed, replace(rehearsed, name="planted", rows=wrong, passes=share / 2)]
    return [group for group in made if group.rows]
