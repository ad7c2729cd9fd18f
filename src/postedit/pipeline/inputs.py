"""What the user gave, as documents of segments."""

import os
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats import find_inputs, limits
from postedit.formats.ids import UniqueIds
from postedit.marks import strip
from postedit.options.files import ReadOptions
from postedit.segment import Segment, Side

Row = Segment | Mapping[str, Any] | tuple[str, str]
Inputs = str | os.PathLike[str] | Row | Iterable[str | os.PathLike[str]] | Iterable[Row]

DOCUMENT_SEGMENTS = 20_000
_DOCUMENT_CHARACTERS = 5_000_000
"""A longer document is checked in parts: the checks keep about 40 bytes for each character."""
_SAMPLED = 60


def sort_out(inputs: Inputs, aside: Sequence[Path]) -> tuple[list[Path], list[Any]]:
    """The files to read, or else the rows."""
    if isinstance(inputs, str | os.PathLike | Segment | Mapping):
        items: list[Any] = [inputs]
    else:
        items = list(inputs)
    if not items or not all(isinstance(item, str | os.PathLike) for item in items):
        return [], items
    return find_inputs(items, aside), []


def _segment(row: Any) -> Segment | None:
    if isinstance(row, Segment):
        return row
    if isinstance(row, tuple | list) and len(row) == 2:
        return Segment(*row)
    if not (isinstance(row, Mapping) and {"src", "mt"} <= row.keys()):
        return None
    extra = dict(row)
    src, mt = extra.pop("src"), extra.pop("mt")
    given = {name: extra.pop(name, None) for name in ("src_lang", "tgt_lang", "id", "doc")}
    named: dict[str, Any] = {name: str(v) for name, v in given.items() if v is not None}
    return Segment(src, "" if mt is None else mt, extra=extra, **named)


def from_rows(rows: Iterable[Any], options: ReadOptions) -> Iterator[Segment]:
    ids = UniqueIds()
    for number, row in enumerate(rows, 1):
        segment = _segment(row)
        if segment is None or not (isinstance(segment.src, str) and isinstance(segment.mt, str)):
            raise PosteditError(
                f"Item {number} is no segment. Give a Segment, a (src, mt) pair of strings, "
                "or a dict with src and mt."
            )
        if max(len(segment.src), len(segment.mt)) > limits.SEGMENT_CHARACTERS:
            raise PosteditError(
                f"Item {number} has over {limits.SEGMENT_CHARACTERS:,} characters. Split it."
            )
        yield replace(
            segment,
            id=ids.next(segment.id),
            src_lang=languages.normalise(segment.src_lang or options.src_lang),
            tgt_lang=languages.normalise(segment.tgt_lang or options.tgt_lang),
        )
    ids.close()


def documents(segments: Iterable[Segment]) -> Iterator[list[Segment]]:
    for (doc, *_), members in groupby(segments, lambda s: (s.doc, s.src_lang, s.tgt_lang)):
        part, size = [], 0
        for segment in members:
            part.append(segment)
            size += len(segment.src) + len(segment.mt)
            if doc is None or len(part) == DOCUMENT_SEGMENTS or size > _DOCUMENT_CHARACTERS:
                yield part
                part, size = [], 0
        if part:
            yield part


def read_ahead(stream: Iterator[list[Segment]]) -> tuple[Iterator[list[Segment]], int | None]:
    """The same documents, and their total of segments if they are few enough to hold.

    This gives most jobs a progress bar with an end, and finds their faults before any work is done.
    """
    ahead: deque[list[Segment]] = deque()
    count = size = 0
    for document in stream:
        ahead.append(document)
        count += len(document)
        size += sum(len(segment.src) + len(segment.mt) for segment in document)
        if count >= DOCUMENT_SEGMENTS or size > _DOCUMENT_CHARACTERS:
            return chain((ahead.popleft() for _ in range(len(ahead))), stream), None
    return (ahead.popleft() for _ in range(len(ahead))), count


def _guess(document: list[Segment], side: Side) -> str:
    from postedit.detect.rules.language import identify

    sample = islice(document, 0, None, max(1, len(document) // _SAMPLED))
    votes = Counter(filter(None, (identify(strip(s.text(side))[:1000]) for s in sample)))
    return next((lang for lang, count in votes.items() if count >= 0.8 * votes.total()), "")


def with_languages(document: list[Segment]) -> list[Segment]:
    """Where nothing names a language, take the one that the document is clearly in."""
    first = document[0]
    if first.src_lang and first.tgt_lang:
        return document
    src_lang = first.src_lang or _guess(document, "src")
    tgt_lang = first.tgt_lang or _guess(document, "mt")
    if languages.base(src_lang) == languages.base(tgt_lang):
        return document  # One side is untranslated, which tells nothing of its language.
    return [replace(segment, src_lang=src_lang, tgt_lang=tgt_lang) for segment in document]
