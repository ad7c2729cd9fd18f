"""One sheet of a workbook as segments, and the cells that changes to them call for."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace

from postedit.formats.job import Change
from postedit.formats.notes import AUTHOR
from postedit.formats.tables import richtext
from postedit.formats.tables.cellwriter import CELL_CHARACTERS
from postedit.formats.tables.layout import NOTE_PREFIX, Layout
from postedit.formats.tables.richtext import Text
from postedit.formats.tables.rows import RowReader, note_cell, wants_notes_column
from postedit.formats.tables.sheet import Area, Sheet
from postedit.formats.tables.workbook import Workbook, filled_rows
from postedit.segment import Segment, State


class JobSheet:
    def __init__(self, book: Workbook, sheet: Sheet, layout: Layout, name: str | None) -> None:
        """`name` sets its ids and its document apart, where a job has several sheets."""
        self._book, self.sheet, self.layout = book, sheet, layout
        self.segments = [
            replace(segment, id=f"{name}!{segment.id}", doc=f"{name}!{segment.doc}")
            if name
            else segment
            for segment in self._read()
        ]

    def cells(self, changes: Mapping[str, Change], annotate: bool) -> dict[int, dict[int, Text]]:
        """New texts, by row and column."""
        texts: dict[int, dict[int, Text]] = {}
        by_row = {s.line or 0: changes[s.id] for s in self.segments if s.id in changes}
        for row, change in by_row.items():
            if change.output is not None:
                texts[row] = {self.layout.mt: self.runs_for(row, change.output) or ""}
        if annotate and wants_notes_column(by_row.values(), self.layout):
            for row, column, note in self._notes(by_row):
                texts.setdefault(row, {})[column] = note
        return texts

    def runs_for(self, row: int, output: str) -> Text | None:
        return richtext.runs_for(output, *self._pair(row))

    def _read(self) -> Iterator[Segment]:
        hidden = self._covered(self.sheet.merged, first_too=False)
        computed = self._covered(self.sheet.computed, first_too=True)
        joined: dict[int, tuple[Text, Text]] = {}
        for area, pair in self._uneven_merges():
            joined[area.top] = pair
            hidden.update(range(area.top + 1, area.bottom + 1))
        with closing(RowReader(self._book.path, self.layout)) as reader:
            for row in filled_rows(self.sheet):
                if segment := reader.segment(row):
                    line = row.line
                    state = self._state(line, line in hidden, line in computed or line in joined)
                    src, mt = richtext.marked_pair(*(joined.get(line) or self._pair(line)))
                    if state != "open" or (src, mt) != (segment.src, segment.mt):
                        state = segment.state if state == "open" else state
                        segment = replace(segment, src=src, mt=mt, state=state)
                    yield segment

    def _uneven_merges(self) -> Iterator[tuple[Area, tuple[Text, Text]]]:
        """Each cell that is merged down beside several of the other side's, and the whole texts.

        Row by row, half of such a text would look like an addition or an omission.
        """
        columns, last = (self.layout.src, self.layout.mt), max(self.sheet.rows)
        for area in self.sheet.merged:
            area = area._replace(bottom=min(area.bottom, last))
            merged = [area.left <= column <= area.right for column in columns]
            if area.top <= self.layout.body_after or merged.count(True) != 1:
                continue
            src, mt = self._pair(area.top)
            others = [self._pair(row)[merged[0]] for row in range(area.top, area.bottom + 1)]
            if any(others[1:]):
                whole = richtext.joined(others)
                yield area, (src, whole) if merged[0] else (whole, mt)

    def _state(self, row: int, hidden: bool, derived: bool) -> State:
        cells = self.sheet.rows[row]
        src, mt = cells.get(self.layout.src), cells.get(self.layout.mt)
        # A date or a percentage is stored as a bare number, which is not what anyone reads.
        shown_otherwise = any(
            cell and cell.is_number and self._book.style(cell).formats_numbers for cell in (src, mt)
        )
        # A program that writes a formula leaves no value until a spreadsheet has computed it.
        uncomputed = any(cell and cell.is_formula and not cell.text for cell in (src, mt))
        if hidden or shown_otherwise or uncomputed:
            return "skip"
        protected = self.sheet.protected and self._book.style(mt).locked
        return "locked" if derived or protected or (mt and mt.is_formula) else "open"

    def _covered(self, areas: list[Area], first_too: bool) -> set[int]:
        """The rows whose target lies in one of these areas, with or without its first cell."""
        column, rows = self.layout.mt, set[int]()
        last = max(self.sheet.rows)
        for left, top, right, bottom in areas:
            if left <= column <= right:
                rows.update(range(top + (left == column and not first_too), min(bottom, last) + 1))
        return rows

    def _pair(self, row: int) -> tuple[Text, Text]:
        cells = self.sheet.rows.get(row, {})
        src, mt = cells.get(self.layout.src), cells.get(self.layout.mt)
        return src.text if src else "", mt.text if mt else ""

    def _notes(self, changes: Mapping[int, Change]) -> Iterator[tuple[int, int, str]]:
        """The cells of our column that need new text."""
        layout, column = self.layout, self._notes_column()
        if layout.header and layout.notes is None:
            yield layout.header.line, column, AUTHOR
        for row, cells in self.sheet.rows.items():
            note = note_cell(changes.get(row), layout, "\n")[: CELL_CHARACTERS // 2]
            old = cells[column].text if column in cells else ""
            if row > layout.body_after and note != old:
                yield row, column, note

    def _notes_column(self) -> int:
        if self.layout.header and self.layout.notes is not None:
            return self.layout.notes
        used = (
            column
            for cells in self.sheet.rows.values()
            for column, cell in cells.items()
            if cell.is_formula
            or (cell.text and not richtext.plain(cell.text).startswith(NOTE_PREFIX))
        )
        return max(self.layout.mt, *used, *(area.right for area in self.sheet.merged)) + 1
