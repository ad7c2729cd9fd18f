"""Where a table's header is, and which columns hold the source and the translation."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats.headings import Heading, closest, folded, heading, language_named
from postedit.formats.notes import AUTHOR
from postedit.options.files import ReadOptions

HEAD_ROWS = 30
"""The header is looked for in this many rows that are not blank."""
NOTE_PREFIX = f"{AUTHOR}: "
"""Marks our notes in a table that has no header to name their column."""

_OPTIONAL_ROLES = ("id", "doc", "src_lang", "tgt_lang", "note", "max_length", "locked")
_FLAGS = {"src": "--src-column", "mt": "--mt-column"}
_SIDES = {"src": "source", "mt": "translation"}
_SENTENCE = re.compile(r"[.!?。！？]\W*$|(?:\S+\s+){4}\S|.{40}")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def blank(self) -> bool:
        return not "".join(self.cells).strip()


@dataclass(frozen=True)
class Layout:
    src: int
    mt: int
    src_lang: str
    tgt_lang: str
    header: Row | None = None
    body_after: int = 0
    """The line of the header's last row."""
    roles: dict[str, int] = field(default_factory=dict)
    """The optional columns."""
    notes: int | None = None
    """The column of an earlier run's notes."""
    remarks: tuple[str, ...] = ()


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def column_index(letters: str) -> int:
    index = 0
    for letter in letters:
        index = index * 26 + ord(letter) - 64
    return index - 1


def header_strength(row: Row, options: ReadOptions) -> int:
    """0 for a row that is no header. `Source, ja` may be a line of metadata, so it is weak."""
    names = [folded(cell) for cell in row.cells]
    asked = [folded(name) for name in (options.src_column, options.mt_column) if name]
    named = sum(name in names for name in asked if not name.isdigit())
    found = row_headings(row, options)
    sides = {entry.role for entry in found} & {"src", "mt"}
    tongues = {entry.language for entry in found if entry.language and not entry.role}
    if len(sides) == 2 or len(tongues) >= 2:
        return 3 * named + 2
    if len(sides) + len(tongues) >= 2:
        return 3 * named + 1
    # A column given by number leaves only the other to be recognised.
    return 3 * named + bool(asked and (sides or tongues))


def find_header(head: Sequence[Row], options: ReadOptions) -> Row | None:
    return strongest(head, lambda row: header_strength(row, options))


def strongest(head: Sequence[Row], strength: Callable[[Row], int]) -> Row | None:
    """The first of the best headers. A weak one under rows of data is only more data."""
    best = max(head, key=strength, default=None)
    if best is None or strength(best) == 0:
        return None
    data = [row for row in head if row.line < best.line and sum(map(bool, row.cells)) > 1]
    if strength(best) == 1 and data:
        return None
    # `it, es` under a pair of sentences is a translation, and not Italian and Spanish.
    return None if strength(best) == 2 and any(_is_text_of(row, best) for row in data) else best


def _is_text_of(row: Row, header: Row) -> bool:
    """Whether a row fills a header's columns, two of them with sentences."""
    filled = all(row.cell(column).strip() for column, cell in enumerate(header.cells) if cell)
    return filled and sum(bool(_SENTENCE.search(cell[:200])) for cell in row.cells) > 1


def find_layout(head: Sequence[Row], options: ReadOptions, place: str) -> Layout:
    """`head` is the first rows that are not blank, and `place` names the table in messages."""
    if not head:
        raise PosteditError(f"{place} has no rows. Save or export it again.")
    header = find_header(head, options)
    if header is None:
        return _without_header(head, options, place)
    found, last_row = row_headings(header, options), header
    below = next((row for row in head if row.line > header.line), None)
    if below and _continues_header(found, row_headings(below, options)):
        last_row = below
        found = [
            Heading(upper.role or lower.role, upper.language or lower.language)
            for upper, lower in zip_longest(
                found, row_headings(below, options), fillvalue=Heading()
            )
        ]
    if last_row is head[-1] and len(head) < HEAD_ROWS:
        raise PosteditError(f"{place} has no rows under its header. Save or export it again.")
    chooser = _Chooser(header, found, options, place)
    src, mt = chooser.columns()
    remarks = chooser.remarks
    if any(row.line < header.line and row.cell(src) and row.cell(mt) for row in head):
        remarks.append(f"{place}: the rows above the header in line {header.line} were left out.")
    names = [folded(cell) for cell in header.cells]
    roles = {
        entry.role: column
        for column, entry in reversed(list(enumerate(found)))
        if entry.role in _OPTIONAL_ROLES and column not in (src, mt)
    }
    if "id" in names and names.index("id") not in (src, mt):
        roles["id"] = names.index("id")
    return Layout(
        src,
        mt,
        chooser.language("src", src),
        chooser.language("mt", mt),
        header,
        last_row.line,
        roles,
        names.index(AUTHOR) if AUTHOR in names else None,
        tuple(remarks),
    )


def row_headings(row: Row, options: ReadOptions) -> list[Heading]:
    found = [heading(cell) for cell in row.cells]
    roles = {entry.role for entry in found}
    # `id`, `no` and `mt` are Indonesian, Norwegian and Maltese only to someone who asks for them.
    asked = {languages.base(languages.normalise(x)) for x in (options.src_lang, options.tgt_lang)}
    asked -= {languages.base(entry.language) for entry in found}
    has_both = {"src", "mt"} <= roles
    for column, (cell, entry) in enumerate(zip(row.cells, found, strict=True)):
        if entry.role and not has_both and folded(cell) in asked:
            found[column] = Heading("", language_named(folded(cell)))
    if {"src_lang", "tgt_lang"} <= roles and not any(
        entry.role in _SIDES or entry.language for entry in found
    ):
        # Alone, `Source language` and `Target language` head the texts themselves.
        sides = {"src_lang": Heading("src"), "tgt_lang": Heading("mt")}
        return [sides.get(entry.role, entry) for entry in found]
    return found


def _continues_header(upper: list[Heading], lower: list[Heading]) -> bool:
    """Whether one row gives the sides, and the other their languages."""
    pairs = list(zip(upper, lower, strict=False))
    return any(
        len({side.role for side, tongue in order if side.role in _SIDES and tongue.language}) == 2
        and len({tongue.language for side, tongue in order if side.role in _SIDES}) == 2
        for order in (pairs, [(b, a) for a, b in pairs])
    )


class _Chooser:
    """Picks the two columns under a header, or says what would settle the choice."""

    def __init__(self, header: Row, found: list[Heading], options: ReadOptions, place: str):
        self._header, self._found, self._place = header, found, place
        self._asked = {"src": options.src_column, "mt": options.mt_column}
        self._wanted = {
            "src": languages.normalise(options.src_lang),
            "mt": languages.normalise(options.tgt_lang),
        }
        self.remarks: list[str] = []

    def columns(self) -> tuple[int, int]:
        chosen = {side: self._named(side, name) for side, name in self._asked.items() if name}
        for find in (self._by_role, self._by_language):
            for side in _SIDES:
                if side not in chosen:
                    fitting = [column for column in find(side) if column not in chosen.values()]
                    if len(fitting) > 1:
                        raise self._unclear(side, fitting)
                    if fitting:
                        chosen[side] = fitting[0]
        missing = [side for side in _SIDES if side not in chosen]
        spare = [column for column in self._language_columns() if column not in chosen.values()]
        if missing and len(spare) != len(missing):
            raise self._unclear(missing[0], spare if len(spare) > 1 else [])
        chosen.update(zip(missing, spare, strict=False))
        if chosen["src"] == chosen["mt"]:
            raise self._fault("--src-column and --mt-column are one column. Name two.")
        if len(missing) == 2:
            self.remarks.append(
                f"{self._place}: {self._list(spare[:1])} was taken as the source, since it comes "
                "first. If it is the translation, use --src-lang."
            )
        return chosen["src"], chosen["mt"]

    def language(self, side: str, column: int) -> str:
        headed = self._found[column].language if column < len(self._found) else ""
        wanted = self._wanted[side]
        if headed and wanted and languages.base(headed) != languages.base(wanted):
            if self._asked[side]:
                return wanted
            raise self._fault(
                f"the {_SIDES[side]} should be {languages.name(wanted)}, but its column is headed "
                f"{self._list([column])}. Correct the language, or use {_FLAGS[side]}."
            )
        return headed if headed.startswith(wanted) else wanted

    def _named(self, side: str, name: str) -> int:
        cells = self._header.cells
        same = [column for column, cell in enumerate(cells) if folded(cell) == folded(name)]
        if len(same) > 1:
            raise self._unclear(side, same)
        column = same[0] if same else _numbered(name)
        if column is None or column >= len(cells):
            raise self._fault(
                f"no column {name!r}. Give {_FLAGS[side]} one of {self._list(range(len(cells)))}."
            )
        return column

    def _by_role(self, side: str) -> list[int]:
        columns = [column for column, entry in enumerate(self._found) if entry.role == side]
        names = [folded(cell) for cell in self._header.cells]
        if "src" in names and "mt" in names:
            return [column for column in columns if names[column] == side]
        return self._in_language(side, columns) or columns

    def _by_language(self, side: str) -> list[int]:
        return self._in_language(side, self._language_columns())

    def _language_columns(self) -> list[int]:
        return [c for c, entry in enumerate(self._found) if entry.language and not entry.role]

    def _in_language(self, side: str, columns: list[int]) -> list[int]:
        offered = {self._found[column].language for column in columns} - {""}
        best = closest(self._wanted[side], offered)
        return [column for column in columns if self._found[column].language in best]

    def _unclear(self, side: str, columns: list[int]) -> PosteditError:
        if columns:
            cause = f"the {_SIDES[side]} could be any of {self._list(columns)}"
        else:
            every = self._list(range(len(self._header.cells)))
            cause = f"none of {every} is headed as the {_SIDES[side]}"
        both = f"{_FLAGS['src']} and {_FLAGS['mt']}"
        return self._fault(f"{cause}. Choose by name or number with {both}.")

    def _list(self, columns: Sequence[int]) -> str:
        return _listed(self._header, columns)

    def _fault(self, message: str) -> PosteditError:
        return PosteditError(f"{self._place}, line {self._header.line}: {message}")


def _without_header(head: Sequence[Row], options: ReadOptions, place: str) -> Layout:
    filled = sorted(
        {
            column
            for row in head
            for column, cell in enumerate(row.cells)
            if cell.strip() and not cell.startswith(NOTE_PREFIX)
        }
    )
    first, asked = head[0], (options.src_column, options.mt_column)
    src, mt = (_numbered(name) if name else None for name in asked)
    remarks: tuple[str, ...] = ()
    for name, column in zip(asked, (src, mt), strict=True):
        if name and (column is None or column >= max(len(row.cells) for row in head)):
            raise PosteditError(
                f"{place} has no column {name!r}. It begins with {_listed(first, filled)}. "
                "Give --src-column and --mt-column a heading, or a number from 1."
            )
    # Short labels in the first row may be a header that we do not know.
    if asked == (None, None) and len(filled) == 2 and _is_sentence_pair(first, filled, head):
        src, mt = filled
        remarks = (f"{place} has no header, so its first column was taken as the source.",)
    if src is None or mt is None or src == mt:
        raise PosteditError(
            f"{place}, line {first.line}: found no source and translation among the columns "
            f"{_listed(first, filled)}. Head two columns Source and Target, or choose them by "
            "name or number with --src-column and --mt-column."
        )
    src_lang, tgt_lang = map(languages.normalise, (options.src_lang, options.tgt_lang))
    return Layout(src, mt, src_lang, tgt_lang, notes=max(*filled, src, mt) + 1, remarks=remarks)


def _is_sentence_pair(first: Row, columns: list[int], head: Sequence[Row]) -> bool:
    cells = [first.cell(column).strip() for column in columns]
    # Keys and numbers beside a text are no translation of it.
    prose = all(
        any(re.search(r"\S \S|[^\x00-\x7f]|\w[.!?]$", row.cell(column)) for row in head)
        for column in columns
    )
    # A header that lacks one side, under a title, is still a header.
    headed = any(heading(cell).role in _SIDES for row in head[:5] for cell in row.cells)
    return prose and not headed and all(cells) and any(_SENTENCE.search(c[:200]) for c in cells)


def _numbered(name: str) -> int | None:
    """A column by its number from 1, or by its letter in a spreadsheet."""
    if re.fullmatch("[1-9][0-9]{0,4}", name):
        return int(name) - 1
    return column_index(name) if re.fullmatch("[A-Z]", name) else None


def _listed(row: Row, columns: Sequence[int]) -> str:
    shown = [f"{row.cell(column).strip()[:24]!r} ({column + 1})" for column in columns[:8]]
    return ", ".join(shown) + (", …" if len(columns) > 8 else "")
