"""New text in a worksheet's XML, with every other byte kept."""

import re
from collections.abc import Iterator, Mapping
from xml.sax.saxutils import escape, quoteattr

from postedit.formats.tables.layout import column_index, column_letters
from postedit.formats.tables.richtext import Run, Text
from postedit.formats.tables.sheet import Cell, Sheet

CELL_CHARACTERS = 32_767

_START_TAG = re.compile(rb"""<([^\s/>:]+:)?c((?:[^>"'/]++|"[^"]*+"|'[^']*+')*+)(/?)>""")
# These describe the old value: its type, and metadata such as a picture in the cell.
_VALUE_ATTRIBUTE = re.compile(r"""\s+(?:t|cm|vm)\s*=\s*(?:"[^"]*"|'[^']*')""")
_DIMENSION = re.compile(rb"""[<:]dimension\s+ref=["'][A-Z]+[0-9]+:([A-Z]+)""")
# What XML cannot hold, and an underscore that would be read as the start of an escape.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")

_Splice = tuple[int, int, bytes]


def with_cells(data: bytes, sheet: Sheet, texts: Mapping[int, Mapping[int, Text]]) -> bytes:
    """`texts` is by row and column. They are written inline, so none can become a formula."""
    splices = [splice for row, cells in texts.items() for splice in _row(data, sheet, row, cells)]
    # Some readers stop at the last column that the sheet declares.
    widest = max(max(cells) for cells in texts.values())
    if (size := _DIMENSION.search(data)) and column_index(size[1].decode()) < widest:
        splices.append((*size.span(1), column_letters(widest).encode()))
    pieces, position = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [data[position:start], new]
        position = end
    return b"".join([*pieces, data[position:]])


def _row(data: bytes, sheet: Sheet, row: int, texts: Mapping[int, Text]) -> Iterator[_Splice]:
    cells = sheet.rows[row]
    for column, text in sorted(texts.items()):
        if column in cells:
            prefix, attributes, end = _parts(data, cells[column])
            start = cells[column].start
        else:
            earlier = [other for other in cells if other < column]
            neighbour = cells[max(earlier) if earlier else min(cells)]
            prefix, _, end = _parts(data, neighbour)
            start = end = end if earlier else neighbour.start
            attributes = f' r="{column_letters(column)}{row}"'
        yield start, end, _cell(prefix, attributes, text).encode()


def _parts(data: bytes, cell: Cell) -> tuple[str, str, int]:
    """A cell's namespace prefix, the attributes that outlive its value, and its end."""
    tag = _START_TAG.match(data, cell.start)
    if tag is None:
        raise UnicodeError("the sheet is not stored as UTF-8")
    end = tag.end() if tag[3] else data.index(b">", cell.close) + 1
    return (tag[1] or b"").decode(), _VALUE_ATTRIBUTE.sub("", tag[2].decode()).rstrip(), end


def _cell(prefix: str, attributes: str, text: Text) -> str:
    if not text:
        return f"<{prefix}c{attributes}/>"
    if isinstance(text, str):
        content = _text(prefix, text)
    else:
        content = "".join(_run(prefix, run) for run in text)
    return f'<{prefix}c{attributes} t="inlineStr"><{prefix}is>{content}</{prefix}is></{prefix}c>'


def _run(prefix: str, run: Run) -> str:
    font = "".join(
        f"<{prefix}{name}{''.join(f' {key}={quoteattr(value)}' for key, value in attributes)}/>"
        for name, attributes in run.font
    )
    properties = f"<{prefix}rPr>{font}</{prefix}rPr>" if font else ""
    return f"<{prefix}r>{properties}{_text(prefix, run.text)}</{prefix}r>"


def _text(prefix: str, text: str) -> str:
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    content = escape(text, {"\r": "&#13;"})
    return f'<{prefix}t xml:space="preserve">{content}</{prefix}t>'
