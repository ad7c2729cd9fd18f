"""What a corpus says is wrong, in the shape that a detector is scored against."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from postedit.corpus import Mark, Row, bad_runs
from postedit.words import Range, split

Task = Literal["words", "spans", "planted", "critical", "omissions", "correct"]
Floats = NDArray[np.float64]

SLIGHT = ("neutral", "undecided", "minor")


def with_edit_tags(row: Row) -> Row:
    """Tag the words of `mt` that the post-editor replaced or removed, and the gaps they filled."""
    from rapidfuzz.distance import Levenshtein

    mt, pe = row.target, row.pe or ""
    words = split(mt, row.tgt_lang)
    before, after = [mt[s:e] for s, e in words], [pe[s:e] for s, e in split(pe, row.tgt_lang)]
    bad, gaps = [False] * len(words), set()
    for edit in Levenshtein.editops(before, after):
        at = edit.src_pos
        if edit.tag == "insert":
            gaps.add(words[at - 1][1] if at else 0)
        else:
            bad[at] = True
    spans = tuple(bad_runs(words, bad))
    return replace(row, words=tuple(words), spans=spans, gaps=tuple(sorted(gaps)))


def task_of(row: Row) -> Task:
    if row.critical is not None:
        return "critical"
    if row.omission is not None:
        return "omissions"
    if row.spans is not None:
        return "words" if row.words is not None else "spans" if row.gaps is None else "planted"
    if row.mt is None and row.ref is not None:
        return "correct"
    raise row.fault('no labels. Give "spans", "label", "omission" or a post-edit in "pe".')


def labelled(rows: Sequence[Row]) -> tuple[Task, list[Row]]:
    """The corpus's one kind of label, and its rows with any post-edits turned into tags."""
    ready = []
    for row in rows:
        unlabelled = row.spans is None and row.critical is None and row.omission is None
        edited = row.mt is not None and row.pe is not None
        ready.append(with_edit_tags(row) if unlabelled and edited else row)
    task = task_of(ready[0])
    for row in ready:
        if task_of(row) != task:
            raise row.fault(
                f"the labels here are of the kind {task_of(row)}, and at {ready[0].place} of the "
                f"kind {task}. Evaluate one kind at a time."
            )
    return task, ready


def is_bad(row: Row, task: Task) -> bool:
    """The label of the whole segment. Where spans are rated, minor ones do not count."""
    if task == "critical":
        return bool(row.critical)
    if task == "omissions":
        return bool(row.omission)
    rated = [mark for mark in row.src_spans or () if mark.severity]
    grave = any(mark.severity not in SLIGHT for mark in [*(row.spans or ()), *rated])
    return grave or bool(row.gaps) or "major" in str(row.fields.get("missing"))


def painted(length: int, ranges: Iterable[tuple[int, int, float]]) -> Floats:
    """The highest value at each position, and at one more for the end of the text."""
    values = np.zeros(length + 1)
    for start, end, value in ranges:
        part = values[start : max(end, start + 1)]
        np.maximum(part, value, out=part)
    return values


def covered(length: int, marks: Iterable[Mark]) -> Floats:
    return painted(length, ((mark.start, mark.end, 1.0) for mark in marks))


def by_word(values: Floats, words: Sequence[Range]) -> Floats:
    """The mean over each word's positions."""
    starts, ends = np.array(words, dtype=int).reshape(-1, 2).T
    ends = np.maximum(ends, starts + 1)
    totals = np.append(0.0, np.cumsum(values))
    # Rounding hides the running sum's drift, which would break ties between equal scores.
    return np.asarray(np.round((totals[ends] - totals[starts]) / (ends - starts), 9))


def span_credit(length: int, gold: Iterable[Mark], found: Iterable[Mark]) -> tuple[float, int, int]:
    """WMT23's overlap, with the predicted and the gold positions that it is divided by.

    A shared position earns 1, or 0.5 if one side calls it minor and the other does not.
    """
    unrated, minor, major = 1, 2, 3

    def grades(marks: Iterable[Mark]) -> Floats:
        return painted(length, (
            (m.start, m.end, minor if m.severity in SLIGHT else major if m.severity else unrated)
            for m in marks
        ))  # fmt: skip

    truth, guess = grades(gold), grades(found)
    shared = (truth > 0) & (guess > 0)
    disputed = (truth > unrated) & (guess > unrated) & (truth != guess)
    return (
        float(shared.sum() - 0.5 * disputed.sum()),
        int((guess > 0).sum()),
        int((truth > 0).sum()),
    )
