"""The records of a CSV or TSV file, with the place of each cell."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.headings import heading
from postedit.formats.tables.layout import HEAD_ROWS, NOTE_PREFIX, Row, find_header, header_strength
from postedit.formats.textfile import Line, TextFile, skip
from postedit.options.files import ReadOptions

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_QUOTED_TEXT = re.compile(r'(?:[^"]++|"")*+')
_SPACES = re.compile(" *")


class QuotingError(PosteditError):
    """Quotes that do not enclose a cell."""


@dataclass(frozen=True)
class Dialect:
    separator: str
    quoted: bool = True
    """False where a quote is only text, as in the TSV files of MT research."""
    spaced: bool = False
    """Whether spaces after a separator are only padding."""


class Record(NamedTuple):
    row: Row
    text: str
    raw: bytes
    spans: list[tuple[int, int]] | None
    """Where each cell stands, quotes included. None if the cells and separators are all it has."""

    def cell_spans(self) -> list[tuple[int, int]]:
        if self.spans is not None:
            return self.spans
        spans, start = [], 0
        for cell in self.row.cells:
            spans.append((start, start + len(cell)))
            start += len(cell) + 1
        return spans


def records(file: TextFile, dialect: Dialect) -> Iterator[Record]:
    lines = file.lines()
    opening = dialect.separator + '"'
    for line in lines:
        if dialect.spaced or (dialect.quoted and (line.text[0] == '"' or opening in line.text)):
            yield _parse(file, dialect, line, lines)
        else:
            cells = line.text.rstrip("\r\n").split(dialect.separator)
            yield Record(Row(line.number, cells), line.text, line.raw, None)


def head(file: TextFile, dialect: Dialect) -> Iterator[Row]:
    """The first rows that are not blank."""
    rows = (record.row for record in records(file, dialect))
    return islice((row for row in rows if not row.blank and not names_separator(row)), HEAD_ROWS)


def check_width(file: TextFile, dialect: Dialect, row: Row, width: int) -> None:
    """A cell too many means that a separator in the text has moved the others."""
    if any(cell.strip() and not cell.startswith(NOTE_PREFIX) for cell in row.cells[width:]):
        raise file.fault(
            row.line,
            f"{len(row.cells)} cells, where the table has {width} columns. Enclose text "
            f"that holds {dialect.separator!r} in quotes, or head every column.",
        )


def names_separator(row: Row) -> bool:
    """Excel reads a first line `sep=;` as an instruction."""
    return row.line == 1 and row.cells[0].lower().startswith("sep=")


def find_dialect(file: TextFile, options: ReadOptions) -> Dialect:
    if options.quoting not in (None, "excel", "none"):
        raise PosteditError(f"Unknown --quoting {options.quoting!r}. Use excel or none.")
    dialect = Dialect(_separator(file, options), quoted=options.quoting != "none")
    if options.quoting is None and dialect.separator == "\t" and _quotes_are_text(file, dialect):
        dialect = replace(dialect, quoted=False)
    rows, _ = _readable_head(file, dialect)
    first = find_header(rows, options) or next(iter(rows), None)
    padded = first and first.cells[1:] and all(cell[:1] in (" ", "") for cell in first.cells[1:])
    spaced = bool(padded and first and any(first.cells[1:]) and dialect.separator != "\t")
    return replace(dialect, spaced=spaced)


def _separator(file: TextFile, options: ReadOptions) -> str:
    if options.separator:
        separator = _SEPARATOR_NAMES.get(options.separator.lower(), options.separator)
        if len(separator) != 1 or separator in '"\r\n':
            raise PosteditError(f"Unknown --separator {separator!r}. Give one character, or tab.")
        return separator
    first = next(file.lines(), None)
    if first and (hint := _EXCEL_HINT.fullmatch(first.text)):
        return hint[1]

    def fit(separator: str) -> tuple[int, int, float]:
        """A header settles it. Without one, rows of equal width do."""
        rows, whole = _readable_head(file, Dialect(separator, quoted=options.quoting != "none"))
        if separator == "\t" and not whole:
            rows, whole = _readable_head(file, Dialect(separator, quoted=False))
        strength = max((header_strength(row, options) for row in rows), default=0)
        known = max((sum(any(heading(c)) for c in row.cells) for row in rows[:1]), default=0)
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        even = max(widths.values()) / len(rows) if widths and whole else 0.0
        return strength, known if known > 1 else 0, even

    # Prose is full of commas, so on a tie the rarer separator is the real one.
    fits = {separator: fit(separator) for separator in "\t;|,"}
    best = max(fits, key=lambda separator: fits[separator])
    if any(fits[best]):
        return best
    return "," if file.path.suffix.lower() == ".csv" else "\t"


def _readable_head(file: TextFile, dialect: Dialect) -> tuple[list[Row], bool]:
    """The head up to any broken quotes, and whether it had none."""
    rows: list[Row] = []
    try:
        rows.extend(head(file, dialect))
    except QuotingError:
        return rows, False
    return rows, True


def _quotes_are_text(file: TextFile, dialect: Dialect) -> bool:
    """Excel quotes a TSV file's cells, and scripts do not. The whole file shows which it is."""
    width, doubtful, surely_quoted = 0, None, False
    try:
        for record in records(file, dialect):
            cells = record.row.cells
            if record.spans:
                widths = {line.count("\t") + 1 for line in record.text.rstrip("\r\n").split("\n")}
                if widths != {width or max(widths)} or '""' in record.text:
                    surely_quoted = True
                elif any("\t" in cell for cell in cells):
                    # A cell with a tab, or speech that opens in one cell and ends in another.
                    doubtful = doubtful or record.row.line
            width = len(cells) if cells[1:] else width
    except QuotingError:
        return True
    if doubtful and not surely_quoted:
        raise file.fault(
            doubtful,
            "its quotes may enclose one cell, or be part of the text of several. "
            "Say which with --quoting excel or --quoting none.",
        )
    return False


def _parse(file: TextFile, dialect: Dialect, first: Line, rest: Iterator[Line]) -> Record:
    """One record, which takes further lines while a quoted cell is open."""
    lines, cells, spans = [first], list[str](), list[tuple[int, int]]()
    text, position, before = first.text, 0, 0
    content_end = len(text.rstrip("\r\n"))
    while True:
        if dialect.spaced and cells:
            position = skip(_SPACES, text, position)
        start = before + position
        if dialect.quoted and text.startswith('"', position):
            pieces, position = [], position + 1
            while (close := skip(_QUOTED_TEXT, text, position)) == len(text):
                pieces.append(text[position:])
                before += len(text)
                following = next(rest, None)
                too_long = before - start > limits.ROW_CHARACTERS or len(pieces) > limits.CELL_LINES
                if following is None or too_long:
                    raise _quoting_error(file, first, "a quote opens a cell and is never closed")
                lines.append(following)
                text, position = following.text, 0
                content_end = len(text.rstrip("\r\n"))
            cells.append("".join([*pieces, text[position:close]]).replace('""', '"'))
            spans.append((start, before + close + 1))
            position = skip(_SPACES, text, close + 1) if dialect.separator != " " else close + 1
            if position < content_end and text[position] != dialect.separator:
                raise _quoting_error(file, first, "text follows the quote that closes a cell")
        else:
            end = text.find(dialect.separator, position)
            end = content_end if end < 0 else end
            cells.append(text[position:end])
            spans.append((start, before + end))
            position = end
        if position >= content_end:
            whole = "".join(line.text for line in lines)
            raw = b"".join(line.raw for line in lines)
            return Record(Row(first.number, cells), whole, raw, spans)
        position += 1


def _quoting_error(file: TextFile, line: Line, cause: str) -> QuotingError:
    return QuotingError(
        f"{file.path}, line {line.number}: {cause}. Enclose the whole cell in quotes and double "
        "those inside it, or use --quoting none if quotes are only text in this file."
    )
