"""From the rows under a header to segments, and from changes to the cells of our notes."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.headings import is_yes
from postedit.formats.ids import UniqueIds
from postedit.formats.job import Change
from postedit.formats.notes import note_lines
from postedit.formats.tables.layout import NOTE_PREFIX, Layout, Row
from postedit.options.files import ReadOptions
from postedit.segment import Segment


class RowReader:
    """One pass over a table. Rows must come in order, since ids count them."""

    def __init__(self, path: Path, layout: Layout) -> None:
        self._path, self._layout = path, layout
        self._file, self._doc = str(path), path.name
        self._ids = UniqueIds()
        # Comments and limits are read, and also pass through like any other column.
        read = {layout.src, layout.mt, layout.notes}
        read |= {layout.roles.get(role) for role in ("id", "doc", "src_lang", "tgt_lang")}
        names = [name.strip() for name in layout.header.cells] if layout.header else []
        self._extra = [(c, name) for c, name in enumerate(names) if name and c not in read]
        self._has_doc = "doc" in layout.roles

    def close(self) -> None:
        self._ids.close()

    def segment(self, row: Row) -> Segment | None:
        """None for the header, what is above it, and rows with neither text."""
        layout = self._layout
        src, mt = row.cell(layout.src), row.cell(layout.mt)
        if row.line <= layout.body_after or not (src.strip() or mt.strip()):
            return None
        if layout.header and row.cells == layout.header.cells:
            # Tables that were joined repeat their header.
            return None
        limits.check_segment(self._path, row.line, src, mt)
        said = {role: row.cell(column).strip() for role, column in layout.roles.items()}
        if self._has_doc:
            # People name a document on its first row only.
            self._doc = said["doc"] or self._doc
        return Segment(
            src,
            mt,
            self._language(row, said.get("src_lang")) or layout.src_lang,
            self._language(row, said.get("tgt_lang")) or layout.tgt_lang,
            id=self._ids.next(said.get("id", "")),
            doc=self._doc,
            file=self._file,
            line=row.line,
            state="locked" if "locked" in said and is_yes(said["locked"]) else "open",
            max_length=_limit(said["max_length"]) if "max_length" in said else None,
            note=said.get("note") or None,
            extra={name: row.cell(column) for column, name in self._extra},
        )

    def _language(self, row: Row, spelling: str | None) -> str:
        try:
            return languages.normalise(spelling)
        except PosteditError as error:
            raise PosteditError(f"{self._path}, line {row.line}: {error}") from None


def _limit(cell: str) -> int | None:
    digits = unicodedata.normalize("NFKC", cell).removesuffix(".0")
    return int(digits) or None if digits.isdecimal() and len(digits) < 10 else None


def note_cell(change: Change | None, layout: Layout, between: str) -> str:
    """It begins with a word of ours, so no spreadsheet takes it for a formula."""
    text = between.join(note_lines(change)) if change else ""
    return NOTE_PREFIX + text if text and layout.header is None else text


def wants_notes_column(changes: Iterable[Change], layout: Layout) -> bool:
    """A table with nothing to say, and nothing of ours to clear, gains no column."""
    return layout.notes is not None or any(c.notes or c.reasons for c in changes)


def with_columns(options: ReadOptions, layout: Layout) -> ReadOptions:
    """Options that keep the choice of columns, which without a header rests on the text."""
    if layout.header:
        return options
    return replace(options, src_column=str(layout.src + 1), mt_column=str(layout.mt + 1))


def emptying_refusal(segment: Segment, output: str) -> str | None:
    if output.strip() or segment.src.strip():
        return None
    return "the row would be left blank; delete it in the table instead"
