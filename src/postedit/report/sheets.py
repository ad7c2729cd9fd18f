"""Spreadsheet cells in which text stays text: never a formula, a link or a broken file."""

from collections.abc import Sequence
from functools import cache
from typing import Any, BinaryIO

import regex
from xlsxwriter import Workbook

from postedit.report.pieces import Piece, elided, is_right_to_left, utf16_length
from postedit.report.wording import printable

Cell = str | float | list[Piece] | tuple[str | float, str]
"""A value, styled pieces of text, or a value with the name of a style."""

ROW_LIMIT = 1_048_576
_CELL_LIMIT = 32_767
"""In UTF-16 units, of which a character may take two."""

_RULED = {"bottom": 1, "bottom_color": "#DFE3EA"}
_STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "title": {"bold": True, "font_size": 16},
    "note": {"font_color": "#586374"},
    "header": {"bold": True, "font_color": "#FFFFFF", "bg_color": "#24344D"},
    "ruled": _RULED,
    "total": {"bold": True, "top": 1},
    "body": {"border": 1, "border_color": "#DFE3EA", "text_wrap": True, "indent": 1},
    "integer": {"num_format": "0"},
    "count": {"num_format": "#,##0"},
    "decimal": {"num_format": "#,##0.0"},
    "percent": {"num_format": "0%"},
    "critical": {"font_color": "#B91C2C", "bg_color": "#FDE6E7", "bold": True},
    "major": {"font_color": "#9A5200", "bg_color": "#FFF0D4"},
    "minor": {"font_color": "#3D6590", "bg_color": "#E9F0F8"},
    "good": {"font_color": "#12693A"},
    "right to left": {"reading_order": 2, "align": "right"},
}
_FONTS: dict[str, dict[str, Any]] = {
    "plain": {},
    "gap": {"font_color": "#586374"},
    "critical": {"font_color": "#C8102E", "bold": True, "underline": 2},
    "major": {"font_color": "#B45F06", "bold": True, "underline": 1},
    "minor": {"font_color": "#1F5AD0", "underline": 1},
    "deleted": {"font_color": "#C8102E", "font_strikeout": True},
    "inserted": {"font_color": "#12693A", "bold": True, "underline": 1},
}
# A spreadsheet reads `_x0041_` as "A", and XlsxWriter escapes that twice in rich text. Cut into
# two runs, it needs no escape.
_ESCAPE = regex.compile(r"(?<=_)(?=x[0-9A-Fa-f]{4}_)")


class Book:
    def __init__(self, out: BinaryIO) -> None:
        # In memory, so that no confidential text passes through the temporary folder.
        self._workbook = Workbook(out, {"in_memory": True})
        self.format = cache(self._format)
        self.fonts = {role: self._workbook.add_format(font) for role, font in _FONTS.items()}

    def close(self) -> None:
        self._workbook.close()

    def _format(self, *styles: str, font: str = "plain") -> Any:
        properties = {"valign": "top", "align": "left"}
        for style in styles:
            properties |= _STYLES[style]
        return self._workbook.add_format(properties | _FONTS[font])

    def sheet(self, name: str, widths: Sequence[int]) -> "Sheet":
        worksheet = self._workbook.add_worksheet(name)
        for column, width in enumerate(widths):
            worksheet.set_column(column, column, width)
        worksheet.hide_gridlines(2)
        worksheet.set_landscape()
        worksheet.fit_to_pages(1, 0)
        return Sheet(self, worksheet, len(widths))


class Sheet:
    def __init__(self, book: Book, worksheet: Any, columns: int) -> None:
        self._book = book
        self._worksheet = worksheet
        self._columns = columns
        self._row = 0

    def add(self, *cells: Cell, style: str = "plain") -> None:
        for column, cell in enumerate(cells):
            value, own_style = cell if isinstance(cell, tuple) else (cell, "plain")
            if isinstance(value, str | list):
                pieces = [Piece(value)] if isinstance(value, str) else value
                self._write_text(column, pieces, style, own_style)
            else:
                digits = "count" if value == int(value) else "plain"
                self._worksheet.write_number(
                    self._row, column, value, self._book.format(style, digits, own_style)
                )
        self._row += 1

    def _write_text(self, column: int, pieces: list[Piece], *styles: str) -> None:
        pieces = [
            Piece(printable(text.replace("\r\n", "\n"), keep="\t\n"), role) for text, role in pieces
        ]
        if sum(utf16_length(piece.text) for piece in pieces) > _CELL_LIMIT:
            pieces = elided(pieces, _CELL_LIMIT // 3)
        pieces = [
            Piece(part, role) for text, role in pieces for part in _ESCAPE.split(text) if part
        ]
        text = "".join(piece.text for piece in pieces)
        if is_right_to_left(text):
            styles += ("right to left",)
        place = self._row, column
        if len(pieces) > 1:
            runs = [part for piece in pieces for part in (self._book.fonts[piece.role], piece.text)]
            self._worksheet.write_rich_string(*place, *runs, self._book.format(*styles))
        elif text:
            self._worksheet.write_string(
                *place, text, self._book.format(*styles, font=pieces[0].role)
            )
        else:
            self._worksheet.write_blank(*place, None, self._book.format(*styles))

    def add_title(self, title: str) -> None:
        self._worksheet.set_row(self._row, 28)
        self.add(title, style="title")

    def make_filterable(self, frozen_columns: int) -> None:
        """Treat the first row as a header that stays in view, on screen and on paper."""
        self._worksheet.autofilter(0, 0, self._row - 1, self._columns - 1)
        self._worksheet.freeze_panes(1, frozen_columns)
        self._worksheet.repeat_rows(0)

    def offer(self, column: int, choices: list[str]) -> None:
        rule = {"validate": "list", "source": choices}
        self._worksheet.data_validation(1, column, max(1, self._row - 1), column, rule)
