"""From the files that a user names to the groups of rows that a recipe learns from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from postedit import corpus
from postedit.corpus import Row
from postedit.errors import PosteditError
from postedit.evaluate.detection import require_both_classes
from postedit.evaluate.labels import Task, labelled, task_of
from postedit.train.examples import Group
from postedit.train.recipe import Recipe

LEAST_ROWS = 40
_SUFFIXES = (".jsonl", ".jsonl.gz", ".tags")
_DETECTOR_PASSES: Mapping[Task, float] = {"words": 3, "critical": 3, "spans": 1, "planted": 1}
_LABELS: Mapping[str, tuple[tuple[Task, ...], str]] = {
    "tagger": (
        ("words", "spans", "planted"),
        'tags: "spans", a post-edit in "pe", or a .tags file',
    ),
    "prompt": (("critical",), 'a "label" of ERR or NOT on each row'),
    "classifier": (("critical",), 'a "label" of ERR or NOT on each row'),
    "detector": (tuple(_DETECTOR_PASSES), 'tags, rated spans or a "label"'),
}

Sets = dict[str, list[Row]]
"""Rows by the file that they came from."""


def read_sets(paths: Sequence[Path], src_lang: str | None, tgt_lang: str | None) -> Sets:
    sets: Sets = {}
    for path in paths:
        files = [path]
        if path.is_dir():
            files = sorted(file for file in path.iterdir() if file.name.endswith(_SUFFIXES))
        if not files:
            raise PosteditError(f"{path} holds no corpus. Give files ending in {_SUFFIXES[0]}.")
        for file in files:
            rows = corpus.read_corpus(file, src_lang, tgt_lang)
            if not any(row.src for row in rows):
                raise PosteditError(f'{file} has no sources. Give "src", or a .src file beside it.')
            for row in rows:
                check_scores(row)
            if any(map(has_labels, rows)):
                _, rows = labelled(rows)
            # A document's name is only unique in its file.
            sets[str(file)] = [
                row if row.doc is None else replace(row, doc=f"{file}:{row.doc}") for row in rows
            ]
    return sets


def check_scores(row: Row) -> None:
    fields = row.fields
    numbers = [fields.get("score") or 0, fields.get("esa") or 0]
    lists = [fields.get(name, []) for name in ("votes", "missing", "controls")]
    if not (
        all(isinstance(value, list) for value in lists)
        and all(isinstance(value, int | float) for value in [*numbers, *lists[0]])
    ):
        raise row.fault('"score" and "esa" are numbers, "votes" and "missing" lists. Correct them.')
    if not all(isinstance(c, list) and list(map(type, c)) == [int, int] for c in lists[2]):
        raise row.fault('"controls" is no list of ranges. Give [start, end] for each.')


def has_labels(row: Row) -> bool:
    edited = row.mt is not None and row.pe is not None
    return edited or any(label is not None for label in (row.spans, row.critical, row.omission))


def by_task(sets: Sets) -> dict[Task, list[Row]]:
    found: dict[Task, list[Row]] = defaultdict(list)
    for rows in sets.values():
        if rows and has_labels(rows[0]):
            found[task_of(rows[0])] += rows
    return dict(found)


def require_learnable(sets: Sets, recipe: Recipe) -> None:
    tasks, wanted = _LABELS[recipe.name]
    found, first = by_task(sets), next(iter(sets))
    if recipe.name != "detector":
        for name, rows in sets.items():
            if not has_labels(rows[0]) or task_of(rows[0]) not in tasks:
                raise PosteditError(f"{name} cannot train a {recipe.name} model. Give {wanted}.")
        if len(found) > 1:
            raise PosteditError(
                f"The files mix labels of the kinds {' and '.join(found)}, and a tagger has one "
                "channel. Give one kind, or train a detector."
            )
    for task, rows in found.items():
        require_both_classes(task, rows)
    if (count := sum(map(len, sets.values()))) < LEAST_ROWS:
        raise PosteditError(
            f"{first}: {count} segments are too few to learn from. Give at least {LEAST_ROWS}."
        )
    for pattern in recipe.passes:
        if not any(fnmatch(Path(name).name, pattern) for name in sets):
            raise PosteditError(f"--passes: no file is named like {pattern!r}. Try '{pattern}*'.")


def _passes(name: str, rows: Sequence[Row], recipe: Recipe) -> float:
    for pattern, passes in recipe.passes.items():
        if fnmatch(Path(name).name, pattern):
            return passes
    if recipe.name != "detector":
        return 1
    if not has_labels(rows[0]):
        # Raw MT has only a teacher's labels; correct translations are for planting.
        return float(recipe.teacher is not None and rows[0].ref is None)
    passes = _DETECTOR_PASSES.get(task_of(rows[0]), 0)
    return min(passes, 2) if recipe.teacher else passes


def groups(sets: Sets, recipe: Recipe) -> list[Group]:
    made = []
    for name, rows in sets.items():
        if not rows or not (passes := _passes(name, rows, recipe)):
            continue
        bad, good = ([row for row in rows if row.critical is label] for label in (True, False))
        if recipe.balance and bad and good:
            rarer = min(len(bad), len(good))
            made += [Group(name, part, passes * rarer / len(part)) for part in (bad, good)]
        else:
            # People's labels come after the planted ones, since real errors are the aim.
            late = recipe.name == "detector" and has_labels(rows[0])
            made.append(Group(name, rows, passes, lateness=1.25 if late else 1))
    return made
