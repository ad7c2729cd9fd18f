"""The cells of a worksheet, with the bytes at which each stands, and a workbook's strings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat

from postedit.formats import limits
from postedit.formats.tables.layout import column_index
from postedit.formats.tables.richtext import Font, Run, Text

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]+)")
LAST_COLUMN = 16_383


class Cell(NamedTuple):
    text: Text
    start: int
    close: int
    """Where its end tag begins, if it has one."""
    style: int
    is_number: bool
    is_formula: bool


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


@dataclass
class Sheet:
    rows: dict[int, dict[int, Cell]] = field(default_factory=dict)
    """Cells by row from 1 and by column from 0."""
    merged: list[Area] = field(default_factory=list)
    computed: list[Area] = field(default_factory=list)
    """Areas that one array formula fills."""
    protected: bool = False


def parse_strings(data: bytes) -> list[Text]:
    return _Parser(data, ()).strings


def parse_sheet(data: bytes, strings: Sequence[Text]) -> Sheet:
    return _Parser(data, strings).sheet


class _Parser:
    """Both parts spell text in the same way. Raises ValueError, LookupError or ExpatError."""

    def __init__(self, data: bytes, shared: Sequence[Text]) -> None:
        self.sheet = Sheet()
        self.strings: list[Text] = []
        self._shared = shared
        self._path: list[str] = [""]
        self._row, self._column = 0, -1
        self._cell: dict[str, str] = {}
        self._start, self._is_formula, self._value = 0, False, ""
        self._runs: list[Run] = []
        self._font: Font = ()
        self._fonts: dict[Font, Font] = {}
        self._characters: list[str] = []
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._open
        self._expat.EndElementHandler = self._close
        self._expat.CharacterDataHandler = self._characters.append
        self._expat.StartDoctypeDeclHandler = self._refuse_doctype
        self._expat.Parse(data, True)

    def _refuse_doctype(self, *_: object) -> None:
        raise ValueError("it has a DOCTYPE")

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        name, parent = name.rpartition(":")[2], self._path[-1]
        self._path.append(name)
        self._characters.clear()
        if name == "c" and parent == "row":
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = column_index(letters) if letters else self._column + 1
            if not 0 <= self._column <= LAST_COLUMN:
                raise ValueError(f"row {self._row} has a cell outside the sheet")
            self._cell, self._start = attributes, self._expat.CurrentByteIndex
            self._is_formula, self._value, self._runs = False, "", []
        elif name == "row" and parent == "sheetData":
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
        elif parent == "rPr":
            self._font += ((name, tuple(a for a in attributes.items() if ":" not in a[0])),)
        elif name == "f" and parent == "c":
            self._is_formula = True
            if attributes.get("t") == "array" and ":" in attributes.get("ref", ""):
                self.sheet.computed.append(_area(attributes["ref"]))
        elif name == "mergeCell":
            self.sheet.merged.append(_area(attributes["ref"]))
        elif name == "sheetProtection":
            self.sheet.protected = attributes.get("sheet") in ("1", "true")
        if len(self._path) > limits.NESTING:
            raise ValueError(f"it is nested more than {limits.NESTING} levels deep")

    def _close(self, _: str) -> None:
        name, parent = self._path.pop(), self._path[-1]
        if name == "v":
            self._value = "".join(self._characters)
        elif name == "c" and parent == "row":
            self._add_cell()
        elif name == "t" and parent != "rPh":
            # `rPh` is the reading that Japanese Excel stores beside the text.
            font = self._fonts.setdefault(self._font, self._font)
            self._runs.append(Run(_unescaped("".join(self._characters)), font))
            self._font = ()
        elif name == "r":
            self._font = ()
        elif name == "si":
            self.strings.append(self._text())
            self._runs = []

    def _text(self) -> Text:
        runs = self._runs
        return runs[0].text if len(runs) == 1 and not runs[0].font else tuple(runs) or ""

    def _add_cell(self) -> None:
        kind, value = self._cell.get("t", "n"), self._value
        text: Text
        if kind == "inlineStr" or not value:
            text = self._text()
        elif kind == "s":
            text = self._shared[int(value)]
        elif kind == "n":
            # Excel shows 15 digits, and stores 17.
            text = value if value.isdigit() else f"{float(value):.15g}"
        elif kind == "b":
            text = "TRUE" if value == "1" else "FALSE"
        else:
            text = _unescaped(value)
        self.sheet.rows.setdefault(self._row, {})[self._column] = Cell(
            text,
            self._start,
            self._expat.CurrentByteIndex,
            int(self._cell.get("s", 0)),
            kind in ("n", "d") and bool(value),
            self._is_formula,
        )


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _area(reference: str) -> Area:
    corners = _REFERENCE.findall(reference)
    (left, top), (right, bottom) = corners[0], corners[-1]
    return Area(column_index(left), int(top), column_index(right), int(bottom))
