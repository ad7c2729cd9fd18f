"""An xlsx package: its sheets and styles, and a copy with some sheets replaced."""

import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import BinaryIO, NamedTuple
from urllib.parse import unquote
from xml.parsers.expat import ExpatError

from lxml import etree

from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.headings import folded
from postedit.formats.tables.layout import Row
from postedit.formats.tables.richtext import plain
from postedit.formats.tables.sheet import Cell, Sheet, parse_sheet, parse_strings

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_AS_STORED = ("0", "1", "49")
"""Number formats that show a number as it is stored: General, whole number and text."""
# What a broken zip or a broken part raises.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ExpatError, etree.XMLSyntaxError, ValueError, LookupError),
)


class Tab(NamedTuple):
    name: str
    part: str
    visible: bool


class Style(NamedTuple):
    formats_numbers: bool = False
    locked: bool = True
    """Has an effect only in a protected sheet."""


class Workbook:
    def __init__(self, path: Path) -> None:
        self.path = path
        limits.check_file_size(path)
        with path.open("rb") as stream:
            if stream.read(4) == _COMPOUND_FILE:
                raise PosteditError(
                    f"{path} has a password, or is an old .xls file. "
                    "Save it as .xlsx without a password."
                )
        with self._package() as package:
            unzipped = sum(member.file_size for member in package.infolist())
        if unzipped > limits.UNZIPPED_BYTES:
            raise PosteditError(
                f"{path} unzips to {unzipped / 2**20:,.0f} MB, and the limit is "
                f"{limits.UNZIPPED_BYTES // 2**20} MB. Split it, or save its table as CSV."
            )
        with self._package() as package:
            main = _parts_by_type(package, "")["officeDocument"]
            parts = _parts_by_type(package, main)
            self.tabs = _tabs(package, main)
            self._styles = _styles(package, parts["styles"]) if "styles" in parts else []
            strings = parts.get("sharedStrings")
            self._strings = parse_strings(_read(package, strings)) if strings else []

    def chosen_tabs(self, name: str | None) -> list[Tab]:
        """The sheet with this name or number, or with no name every visible one."""
        if not name:
            return [tab for tab in self.tabs if tab.visible]
        named = [tab for tab in self.tabs if folded(tab.name) == folded(name)]
        named += [tab for number, tab in enumerate(self.tabs, 1) if str(number) == name]
        if not named:
            names = ", ".join(repr(tab.name) for tab in self.tabs)
            raise PosteditError(f"{self.path} has no sheet {name!r}. Give --sheet one of {names}.")
        return named[:1]

    def sheet(self, tab: Tab) -> Sheet:
        with self._package(f"sheet {tab.name!r}: ") as package:
            return parse_sheet(_read(package, tab.part), self._strings)

    def sheet_bytes(self, tab: Tab) -> bytes:
        with self._package() as package:
            return _read(package, tab.part)

    def style(self, cell: Cell | None) -> Style:
        return self._styles[cell.style] if cell and 0 <= cell.style < len(self._styles) else Style()

    def write_copy(self, out: BinaryIO, sheets: Mapping[Tab, bytes]) -> None:
        with self._package() as package, zipfile.ZipFile(out, "w") as written:
            written.comment = package.comment
            replaced = {_member(package, tab.part): data for tab, data in sheets.items()}
            for member in package.infolist():
                if member in replaced:
                    written.writestr(copy(member), replaced[member])
                    continue
                with package.open(member) as old, written.open(copy(member), "w") as new:
                    shutil.copyfileobj(old, new)

    @contextmanager
    def _package(self, place: str = "") -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self.path) as package:
                yield package
        except _DAMAGE as error:
            raise PosteditError(
                f"{self.path} is damaged, or is no xlsx workbook ({place}{error}). "
                "Open it in a spreadsheet program and save it as .xlsx."
            ) from None


def filled_rows(sheet: Sheet) -> Iterator[Row]:
    """The text of each row that has any."""
    for number, cells in sheet.rows.items():
        texts = {column: plain(cell.text) for column, cell in cells.items() if cell.text}
        row = Row(number, [texts.get(column, "") for column in range(max(texts, default=-1) + 1)])
        if not row.blank:
            yield row


def _member(package: zipfile.ZipFile, part: str) -> zipfile.ZipInfo:
    for member in package.infolist():
        if member.filename.lower() == part.lower():
            return member
    raise ValueError(f"it lacks {part}")


def _read(package: zipfile.ZipFile, part: str) -> bytes:
    member = _member(package, part)
    with package.open(member) as stream:
        # The stated size is what was checked against the limit.
        return stream.read(member.file_size + 1)


def _root(package: zipfile.ZipFile, part: str) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    return etree.fromstring(_read(package, part), parser)


def _relations(package: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The type and the part of each relation, by id."""
    folder, name = posixpath.split(part)
    found = {}
    for relation in _root(package, posixpath.join(folder, "_rels", f"{name}.rels")):
        target = posixpath.join("/", folder, unquote(relation.get("Target", "")))
        kind = relation.get("Type", "").rpartition("/")[2]
        found[relation.get("Id", "")] = kind, posixpath.normpath(target).lstrip("/")
    return found


def _parts_by_type(package: zipfile.ZipFile, part: str) -> dict[str, str]:
    return dict(_relations(package, part).values())


def _tabs(package: zipfile.ZipFile, main: str) -> list[Tab]:
    relations, tabs = _relations(package, main), []
    for element in _root(package, main).findall("{*}sheets/{*}sheet"):
        # The id's namespace differs between transitional and strict workbooks.
        ids = [str(value) for name, value in element.attrib.items() if str(name).endswith("}id")]
        kind, part = relations.get("".join(ids), ("", ""))
        if kind == "worksheet":
            visible = element.get("state", "visible") == "visible"
            tabs.append(Tab(element.get("name", ""), part, visible))
    if not tabs:
        raise ValueError("it has no worksheet")
    return tabs


def _styles(package: zipfile.ZipFile, part: str) -> list[Style]:
    root = _root(package, part)
    # LibreOffice gives General a number of its own.
    as_stored = set(_AS_STORED) | {
        element.get("numFmtId", "")
        for element in root.findall("{*}numFmts/{*}numFmt")
        if element.get("formatCode", "").lower() in ("general", "@", "0")
    }
    return [
        Style(
            element.get("numFmtId", "0") not in as_stored,
            all(p.get("locked") not in ("0", "false") for p in element.findall("{*}protection")),
        )
        for element in root.findall("{*}cellXfs/{*}xf")
    ]
