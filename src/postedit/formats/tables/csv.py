"""CSV and TSV jobs. Only the edited cells are written anew."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from postedit.errors import PosteditError
from postedit.formats.headings import heading
from postedit.formats.job import Change
from postedit.formats.notes import AUTHOR
from postedit.formats.tables.delimited import (
    Record,
    check_width,
    find_dialect,
    head,
    names_separator,
    records,
)
from postedit.formats.tables.layout import Layout, find_header, find_layout
from postedit.formats.tables.rows import (
    RowReader,
    emptying_refusal,
    note_cell,
    wants_notes_column,
    with_columns,
)
from postedit.formats.textfile import Splice
from postedit.formats.textjob import TextJob
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Segment

# A sign or a bullet is harmless until it is followed by a function call or a link to a program.
_FORMULA = re.compile(r"\s*+(?:[=＝]|[-+@＋－＠].*?(?:[A-Za-z0-9]\(|\|\s*'))", re.DOTALL)


def _headed_languages(path: Path) -> Iterator[str]:
    """A header such as `ja,en` is ASCII, so it can be read before the encoding is known."""
    with path.open("rb") as stream:
        top = stream.read(1024)
    for line in top.splitlines()[:5]:
        cells = re.split(r"[\t,;|]", line.decode("ascii", "replace"))
        named = {heading(cell).language for cell in cells if cell.isascii()} - {""}
        if len(named) > 1:
            yield from named


class DelimitedJob(TextJob):
    def __init__(self, path: Path, options: ReadOptions) -> None:
        super().__init__(path, options, headed=_headed_languages(path))
        self._dialect = find_dialect(self.file, options)
        self._layout = layout = self._find_layout()
        self.remarks += layout.remarks
        self._width = len(layout.header.cells) if layout.header else layout.notes or 0

    def segments(self) -> Iterator[Segment]:
        return (segment for _, segment in self._rows() if segment)

    def write(
        self, out: BinaryIO, changes: Mapping[str, Change], options: WriteOptions, annotate: bool
    ) -> None:
        layout = self._layout
        has_notes = any(change.notes or change.reasons for change in changes.values())
        annotate = annotate and wants_notes_column(changes.values(), layout)
        notes_column = self._width if layout.notes is None else layout.notes
        out.write(self.file.bom)
        for record, segment in self._rows():
            change = changes.get(segment.id) if segment else None
            cells = {}
            if change and change.output is not None:
                cells[layout.mt] = change.output
            if annotate and layout.header and record.row.cells == layout.header.cells:
                cells[notes_column] = record.row.cell(notes_column) or AUTHOR
            elif annotate and segment and (has_notes or record.row.cell(notes_column)):
                # Rows without a note are padded too, since many readers want equal widths.
                cells[notes_column] = self._note(change)
            splices = list(self._splices(record, cells))
            out.write(
                self.file.spliced(record.text, record.raw, splices) if splices else record.raw
            )

    def refusal(self, segment: Segment, output: str) -> str | None:
        if not self._dialect.quoted and any(c in output for c in f"\r\n{self._dialect.separator}"):
            return "a table without quoting cannot hold a line break or its separator in a cell"
        if _FORMULA.match(output) and not any(map(_FORMULA.match, (segment.src, segment.mt))):
            return "a spreadsheet would run this target as a formula; an .xlsx file can hold it"
        return emptying_refusal(segment, output) or super().refusal(segment, output)

    def notices(self, changes: Mapping[str, Change], options: WriteOptions) -> list[str]:
        if self.file.bom or self.file.encoding != "utf-8":
            return []
        if all((change.output or "").isascii() for change in changes.values()):
            return []
        if not all(line.raw.isascii() for line in self.file.lines()):
            return []
        return [f"{self.path} was plain ASCII and its edits are not. Open the result as UTF-8."]

    def options_for_copy(self) -> ReadOptions:
        return replace(
            with_columns(super().options_for_copy(), self._layout),
            separator=self._dialect.separator,
            quoting="excel" if self._dialect.quoted else "none",
        )

    def _find_layout(self) -> Layout:
        is_text = self.path.suffix.lower() == ".txt" and not self.options.separator
        has_tabs = self._dialect.separator == "\t"
        # Commas and quotes in running text are no sign of a table, broken or not.
        dialect = replace(self._dialect, quoted=False) if is_text else self._dialect
        rows = list(head(self.file, dialect))
        is_table = find_header(rows, self.options) or (has_tabs and any(r.cells[1:] for r in rows))
        if is_text and not is_table:
            raise PosteditError(
                f"{self.path} is plain text. Name the file of its source lines with --source."
            )
        return find_layout(list(head(self.file, self._dialect)), self.options, str(self.path))

    def _rows(self) -> Iterator[tuple[Record, Segment | None]]:
        with closing(RowReader(self.path, self._layout)) as reader:
            for record in records(self.file, self._dialect):
                row = record.row
                if len(row.cells) > self._width and row.line > self._layout.body_after:
                    check_width(self.file, self._dialect, row, self._width)
                yield record, None if names_separator(row) else reader.segment(row)

    def _note(self, change: Change | None) -> str:
        note = self.file.writable(note_cell(change, self._layout, " / "))
        return note if self._dialect.quoted else note.replace(self._dialect.separator, " ")

    def _splices(self, record: Record, cells: dict[int, str]) -> Iterator[Splice]:
        if not cells:
            return
        spans, old = record.cell_spans(), record.row.cells
        quoted = [record.text.startswith('"', start, end) for start, end in spans]
        for column, text in cells.items():
            if column < len(old) and text != old[column]:
                yield *spans[column], self._spelled(text, quoted[column])
        added = (cells.get(column, "") for column in range(len(old), max(cells) + 1))
        separator = self._dialect.separator + " " * self._dialect.spaced
        if tail := "".join(separator + self._spelled(text, all(quoted)) for text in added):
            end = spans[-1][1]
            yield end, end, tail

    def _spelled(self, text: str, was_quoted: bool) -> str:
        separator = self._dialect.separator
        # Tools that split TSV at tabs take quotes as text, so there we add none that we can avoid.
        has_quote = text.startswith('"') if separator == "\t" else '"' in text
        needed = has_quote or any(c in text for c in f"\r\n{separator}")
        needed = needed or (text.startswith(" ") and separator != "\t")
        if self._dialect.quoted and (was_quoted or needed):
            return '"' + text.replace('"', '""') + '"'
        return text
