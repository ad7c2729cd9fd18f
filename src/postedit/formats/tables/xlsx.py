"""Workbook jobs. Only the edited cells' XML changes, so shapes, formulas and the rest survive."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from postedit.errors import PosteditError
from postedit.formats.job import Change, Job
from postedit.formats.notes import AUTHOR
from postedit.formats.tables import richtext
from postedit.formats.tables.cellwriter import CELL_CHARACTERS, with_cells
from postedit.formats.tables.layout import HEAD_ROWS, NOTE_PREFIX, Row, find_header, find_layout
from postedit.formats.tables.richtext import Text
from postedit.formats.tables.rows import (
    RowReader,
    emptying_refusal,
    note_cell,
    wants_notes_column,
    with_columns,
)
from postedit.formats.tables.sheet import Area, Sheet
from postedit.formats.tables.workbook import Tab, Workbook, filled_rows
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Segment, State


class WorkbookJob(Job):
    def __init__(self, path: Path, options: ReadOptions) -> None:
        super().__init__(path, options)
        self._book = Workbook(path)
        self._tab, self._sheet = self._choose_sheet()
        place = f"{path}, sheet {self._tab.name!r}"
        self._layout = find_layout(_head(self._sheet), options, place)
        self.remarks += self._layout.remarks
        self._segments = list(self._read())

    def segments(self) -> Iterator[Segment]:
        return iter(self._segments)

    def write(
        self, out: BinaryIO, changes: Mapping[str, Change], options: WriteOptions, annotate: bool
    ) -> None:
        texts: dict[int, dict[int, Text]] = {}
        by_row = {s.line or 0: changes[s.id] for s in self._segments if s.id in changes}
        for row, change in by_row.items():
            if change.output is not None:
                runs = richtext.runs_for(change.output, *self._pair(row))
                texts[row] = {self._layout.mt: runs or ""}
        if annotate and wants_notes_column(changes, self._layout):
            for row, column, note in self._notes(by_row):
                texts.setdefault(row, {})[column] = note
        if not texts:
            with self.path.open("rb") as original:
                shutil.copyfileobj(original, out)
            return
        try:
            data = with_cells(self._book.sheet_bytes(self._tab), self._sheet, texts)
        except UnicodeError as error:
            raise PosteditError(
                f"Cannot edit {self.path}: {error}. Save it again from a spreadsheet program."
            ) from None
        self._book.write_copy(out, self._tab, data)

    def refusal(self, segment: Segment, output: str) -> str | None:
        runs = richtext.runs_for(output, *self._pair(segment.line or 0))
        if runs is None:
            return "a cell's formatting cannot be nested, empty, split in two or new to its row"
        if len(richtext.plain(runs).encode("utf-16-le", "surrogatepass")) > 2 * CELL_CHARACTERS:
            return f"a cell holds at most {CELL_CHARACTERS:,} characters"
        return emptying_refusal(segment, output)

    def options_for_copy(self) -> ReadOptions:
        return replace(with_columns(self.options, self._layout), sheet=self._tab.name)

    def _choose_sheet(self) -> tuple[Tab, Sheet]:
        tabs = self._book.chosen_tabs(self.options.sheet)
        sheets = {tab: self._book.sheet(tab) for tab in tabs}
        heads = {tab: rows for tab, sheet in sheets.items() if (rows := _head(sheet))}
        if not heads:
            raise PosteditError(
                f"{self.path} has no rows in the sheets that were read. Name another with --sheet."
            )
        fitting = [tab for tab, rows in heads.items() if find_header(rows, self.options)]
        # With no header anywhere, a sheet of one column is a cover or a page of notes.
        fitting = fitting or [tab for tab, rows in heads.items() if any(r.cells[1:] for r in rows)]
        fitting = fitting or list(heads)
        if len(fitting) > 1:
            raise PosteditError(
                f"{self.path}: the job could be in any of the sheets {_names(fitting)}. "
                "Choose one with --sheet."
            )
        if others := [tab for tab in heads if tab != fitting[0]]:
            self.remarks.append(
                f"{self.path}: sheet {_names(fitting)} was read, and not {_names(others)}. "
                "Use --sheet for another."
            )
        return fitting[0], sheets[fitting[0]]

    def _read(self) -> Iterator[Segment]:
        hidden = self._covered(self._sheet.merged, first_too=False)
        computed = self._covered(self._sheet.computed, first_too=True)
        with closing(RowReader(self.path, self._layout)) as reader:
            for row in filled_rows(self._sheet):
                if segment := reader.segment(row):
                    state = self._state(row.line, row.line in hidden, row.line in computed)
                    src, mt = richtext.marked_pair(*self._pair(row.line))
                    if state != "open" or (src, mt) != (segment.src, segment.mt):
                        state = segment.state if state == "open" else state
                        segment = replace(segment, src=src, mt=mt, state=state)
                    yield segment

    def _state(self, row: int, hidden: bool, computed: bool) -> State:
        cells = self._sheet.rows[row]
        src, mt = cells.get(self._layout.src), cells.get(self._layout.mt)
        # A date or a percentage is stored as a bare number, which is not what anyone reads.
        shown_otherwise = any(
            cell and cell.is_number and self._book.style(cell).formats_numbers for cell in (src, mt)
        )
        # A program that writes a formula leaves no value until a spreadsheet has computed it.
        uncomputed = any(cell and cell.is_formula and not cell.text for cell in (src, mt))
        if hidden or shown_otherwise or uncomputed:
            return "skip"
        protected = self._sheet.protected and self._book.style(mt).locked
        return "locked" if computed or protected or (mt and mt.is_formula) else "open"

    def _covered(self, areas: list[Area], first_too: bool) -> set[int]:
        """The rows whose target lies in one of these areas, with or without its first cell."""
        column, rows = self._layout.mt, set[int]()
        last = max(self._sheet.rows)
        for left, top, right, bottom in areas:
            if left <= column <= right:
                rows.update(range(top + (left == column and not first_too), min(bottom, last) + 1))
        return rows

    def _pair(self, row: int) -> tuple[Text, Text]:
        cells = self._sheet.rows[row]
        src, mt = cells.get(self._layout.src), cells.get(self._layout.mt)
        return src.text if src else "", mt.text if mt else ""

    def _notes(self, changes: Mapping[int, Change]) -> Iterator[tuple[int, int, str]]:
        """The cells of our column that need new text."""
        layout, column = self._layout, self._notes_column()
        if layout.header and layout.notes is None:
            yield layout.header.line, column, AUTHOR
        for row, cells in self._sheet.rows.items():
            note = note_cell(changes.get(row), layout, "\n")[: CELL_CHARACTERS // 2]
            old = cells[column].text if column in cells else ""
            if row > layout.body_after and note != old:
                yield row, column, note

    def _notes_column(self) -> int:
        if self._layout.header and self._layout.notes is not None:
            return self._layout.notes
        used = (
            column
            for cells in self._sheet.rows.values()
            for column, cell in cells.items()
            if cell.is_formula
            or (cell.text and not richtext.plain(cell.text).startswith(NOTE_PREFIX))
        )
        return max(self._layout.mt, *used, *(area.right for area in self._sheet.merged)) + 1


def _head(sheet: Sheet) -> list[Row]:
    return list(islice(filled_rows(sheet), HEAD_ROWS))


def _names(tabs: list[Tab]) -> str:
    return ", ".join(repr(tab.name) for tab in tabs)
