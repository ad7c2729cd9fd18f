"""Workbook jobs. Only the edited cells' XML changes, so shapes, formulas and the rest survive."""

import shutil
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from postedit.errors import PosteditError
from postedit.formats.job import Change, Job
from postedit.formats.tables import richtext
from postedit.formats.tables.cellwriter import CELL_CHARACTERS, with_cells
from postedit.formats.tables.jobsheet import JobSheet
from postedit.formats.tables.layout import HEAD_ROWS, Row, find_header, find_layout
from postedit.formats.tables.rows import emptying_refusal, with_columns
from postedit.formats.tables.sheet import Sheet
from postedit.formats.tables.workbook import Tab, Workbook, filled_rows
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Segment

_ALL = "all"


class WorkbookJob(Job):
    def __init__(self, path: Path, options: ReadOptions) -> None:
        super().__init__(path, options)
        self._book = Workbook(path)
        chosen = self._choose_sheets()
        self._sheets: dict[Tab, JobSheet] = {}
        for tab, sheet in chosen.items():
            layout = find_layout(_head(sheet), options, f"{path}, sheet {tab.name!r}")
            self.remarks += layout.remarks
            name = tab.name if len(chosen) > 1 else None
            self._sheets[tab] = JobSheet(self._book, sheet, layout, name)
        self._sheet_of = {s.id: sheet for sheet in self._sheets.values() for s in sheet.segments}

    def segments(self) -> Iterator[Segment]:
        return (segment for sheet in self._sheets.values() for segment in sheet.segments)

    def write(
        self, out: BinaryIO, changes: Mapping[str, Change], options: WriteOptions, annotate: bool
    ) -> None:
        try:
            written = {
                tab: with_cells(self._book.sheet_bytes(tab), sheet.sheet, texts)
                for tab, sheet in self._sheets.items()
                if (texts := sheet.cells(changes, annotate))
            }
        except UnicodeError as error:
            raise PosteditError(
                f"Cannot edit {self.path}: {error}. Save it again from a spreadsheet program."
            ) from None
        if written:
            self._book.write_copy(out, written)
        else:
            with self.path.open("rb") as original:
                shutil.copyfileobj(original, out)

    def refusal(self, segment: Segment, output: str) -> str | None:
        runs = self._sheet_of[segment.id].runs_for(segment.line or 0, output)
        if runs is None:
            return "a cell's formatting cannot be nested, empty, split in two or new to its row"
        if len(richtext.plain(runs).encode("utf-16-le", "surrogatepass")) > 2 * CELL_CHARACTERS:
            return f"a cell holds at most {CELL_CHARACTERS:,} characters"
        return emptying_refusal(segment, output)

    def options_for_copy(self) -> ReadOptions:
        (tab, first), *others = self._sheets.items()
        options = with_columns(self.options, first.layout)
        return options if others else replace(options, sheet=tab.name)

    def _choose_sheets(self) -> dict[Tab, Sheet]:
        asked = self.options.sheet
        takes_all = asked == _ALL and all(tab.name != _ALL for tab in self._book.tabs)
        tabs = self._book.chosen_tabs(None if takes_all else asked)
        sheets = {tab: self._book.sheet(tab) for tab in tabs}
        heads = {tab: rows for tab, sheet in sheets.items() if (rows := _head(sheet))}
        if not heads:
            raise PosteditError(
                f"{self.path} has no rows in the sheets that were read. Name another with --sheet."
            )
        headers = {tab: find_header(rows, self.options) for tab, rows in heads.items()}
        headed = [tab for tab, header in headers.items() if header]
        fitting = (
            [tab for tab in headed if headers[tab] is not heads[tab][-1]]
            or headed
            # With no header anywhere, a sheet of one column is a cover or a page of notes.
            or [tab for tab, rows in heads.items() if any(row.cells[1:] for row in rows)]
            or list(heads)
        )
        if len(fitting) > 1 and not takes_all:
            raise PosteditError(
                f"{self.path}: the job could be in any of the sheets {_names(fitting)}. "
                f"Choose one with --sheet, or read them all with --sheet {_ALL}."
            )
        if others := [tab for tab in heads if tab not in fitting]:
            self.remarks.append(
                f"{self.path}: read sheet {_names(fitting)}, and not {_names(others)}. "
                "Use --sheet for another."
            )
        return {tab: sheets[tab] for tab in fitting}


def _head(sheet: Sheet) -> list[Row]:
    return list(islice(filled_rows(sheet), HEAD_ROWS))


def _names(tabs: list[Tab]) -> str:
    return ", ".join(repr(tab.name) for tab in tabs)
