"""Real repetitions and omissions, found as the two-step paper finds them.

An MT that is far longer or shorter than its reference is taken to have one, provided that the
reference is a close translation of the source and no mere copy of it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from postedit.corpus import Row
from postedit.errors import PosteditError
from postedit.train.hub import LABSE
from postedit.train.links import Embedder
from postedit.words import split

_CHUNK = 64


@dataclass(frozen=True)
class Criteria:
    ratio: float = 2.0
    similarity: tuple[float, float] = (0.8, 0.98)
    limit: int | None = None
    """The most of each kind."""

    def __post_init__(self) -> None:
        if not self.ratio > 1:
            raise PosteditError(f"--ratio is {self.ratio}. Give a number above 1, such as 2.")
        if not -1 <= self.similarity[0] <= self.similarity[1] <= 1:
            raise PosteditError("--similarity is a range of cosines. Give one such as 0.8 0.98.")


def length_ratio(row: Row) -> float | None:
    """Words in the MT for each word in the reference; None if that is empty."""
    reference = row.pe if row.ref is None else row.ref
    if row.mt is None or reference is None or not row.src:
        raise row.fault('nothing to compare. Give "src", "mt" and "ref" on each row.')
    if not row.tgt_lang:
        raise row.fault("words are counted by language, and this row names none. Give --tgt-lang.")
    words = len(split(reference, row.tgt_lang))
    return len(split(row.mt, row.tgt_lang)) / words if words else None


def mine_errors(
    rows: Sequence[Row],
    criteria: Criteria | None = None,
    embedder: str | None = None,
    device: str = "cpu",
) -> Iterator[dict[str, Any]]:
    """The rows that qualify, in order, with `category`, `length_ratio` and `similarity`."""
    criteria = criteria or Criteria()
    suspects = [
        (row, ratio, "repetition" if ratio > 1 else "omission")
        for row in rows
        if (ratio := length_ratio(row)) is not None
        and not 1 / criteria.ratio <= ratio <= criteria.ratio
    ]
    if not suspects:
        return
    model = Embedder(embedder or LABSE, device)
    (low, high), limit = criteria.similarity, criteria.limit or len(rows)
    found: Counter[str] = Counter()
    for start in range(0, len(suspects), _CHUNK):
        part = [
            suspect for suspect in suspects[start : start + _CHUNK] if found[suspect[2]] < limit
        ]
        if not part:
            continue
        cosines = model.similarities([(row.src, row.correct().mt) for row, _, _ in part])
        for (row, ratio, kind), cosine in zip(part, cosines, strict=True):
            if low <= min(cosine, 1) <= high and found[kind] < limit:
                found[kind] += 1
                yield {
                    **row.fields,
                    "tgt_lang": row.tgt_lang,
                    "category": kind,
                    "length_ratio": round(ratio, 4),
                    "similarity": round(cosine, 4),
                }
