"""Hold rows out, so that what is measured was not learnt."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from postedit.corpus import Row

_LEAST_DOCUMENTS = 4
_PASSAGES = 30


def _units(rows: Sequence[Row], by_document: bool) -> list[list[Row]]:
    """Documents, or else passages of consecutive sources, each with all its translations."""
    units: dict[object, list[Row]] = defaultdict(list)
    sources = {src: at for at, src in enumerate(dict.fromkeys(row.src for row in rows))}
    for row in rows:
        passage = sources[row.src] * _PASSAGES // len(sources)
        units[row.doc if by_document and row.doc is not None else passage].append(row)
    return list(units.values())


def _chosen(units: list[list[Row]], wanted: float, seed: int) -> list[Row]:
    Random(seed).shuffle(units)
    held: list[Row] = []
    for unit in units:
        if abs(len(held) + len(unit) - wanted) < abs(len(held) - wanted):
            held += unit
    return held


def hold_out(
    rows: Sequence[Row], share: float, seed: int, by_document: bool = True
) -> tuple[list[Row], list[Row], str]:
    """The rows to keep, those held out, and the unit by which they were.

    A held-out row whose source also occurs among the kept ones is dropped: it would flatter the
    model. Passages stand in for documents where those are too few or too unequal.
    """
    wanted = share * len(rows)
    by_document &= len({row.doc for row in rows}) >= _LEAST_DOCUMENTS
    places = set(map(id, _chosen(_units(rows, by_document), wanted, seed)))
    kept = [row for row in rows if id(row) not in places]
    seen = {row.src for row in kept}
    held = [row for row in rows if id(row) in places and row.src not in seen]
    if by_document and len(held) < wanted / 2:
        return hold_out(rows, share, seed, by_document=False)
    return kept, held, "documents" if by_document else "passages"


def folds(rows: Sequence[Row], share: float, seed: int) -> tuple[list[list[Row]], str]:
    """Parts to hold out in turn, each without the sources that another has, and their unit."""
    units = _units(rows, by_document=True)
    by_document = len({row.doc for row in rows}) >= _LEAST_DOCUMENTS
    by_document &= max(map(len, units)) <= len(rows) / 2
    units = units if by_document else _units(rows, by_document=False)
    Random(seed).shuffle(units)
    parts: list[list[Row]] = [[] for _ in range(round(1 / share))]
    for unit in sorted(units, key=len, reverse=True):
        min(parts, key=len).extend(unit)
    homes = Counter(source for part in parts for source in {row.src for row in part})
    parts = [[row for row in part if homes[row.src] == 1] for part in parts]
    if by_document and sum(map(len, parts)) < len(rows) / 2:
        return folds([replace(row, doc=None) for row in rows], share, seed)
    return [part for part in parts if part], "documents" if by_document else "passages"


def within(rows: Sequence[Row], characters: float, seed: int) -> list[Row]:
    """A sample of about so much text, in the rows' own order."""
    size = sum(len(row.src) + len(row.target) for row in rows)
    if size <= characters:
        return list(rows)
    chosen = Random(seed).sample(range(len(rows)), max(1, int(len(rows) * characters / size)))
    return [rows[at] for at in sorted(chosen)]
