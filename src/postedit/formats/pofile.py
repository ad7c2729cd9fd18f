"""The syntax of gettext PO: entries, with the lines that spell them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from postedit.formats.textfile import Line, TextFile

_STATEMENT = re.compile(
    r"\s*+(msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*([0-9]{1,3})\s*\])?|domain)?"
    r'\s*+"((?:[^"\\]++|\\.)*+)"((?:\s*+"(?:[^"\\]++|\\.)*+")*+)\s*+(?:#.*\s*)?'
)
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9a-fA-F]{1,2})+)|\\(.)")
_CHARACTERS = dict(zip('ntrabfv\\"', '\n\t\r\a\b\f\v\\"', strict=True))
_SPELLINGS = str.maketrans({character: f"\\{name}" for name, character in _CHARACTERS.items()})
_MAY_FOLLOW = {
    "": ("msgctxt", "msgid"),
    "msgctxt": ("msgid",),
    "msgid": ("msgid_plural", "msgstr"),
    "msgid_plural": ("msgstr[0]",),
}


class Field(NamedTuple):
    keyword: str
    text: str
    start: int
    """The first of its lines, as an index into the entry's."""
    end: int


@dataclass(slots=True)
class Entry:
    """A message with all the lines since the last one. The end of a file may have no fields."""

    lines: list[Line] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    first_comment: int = 0
    """Lines before this belong to obsolete entries."""

    def value(self, keyword: str) -> str | None:
        for found in self.fields:
            if found.keyword == keyword:
                return found.text
        return None

    def comments(self, *prefixes: str) -> list[int]:
        """The indexes of its comment lines that begin so."""
        indexes = range(self.first_comment, self.fields[0].start)
        return [index for index in indexes if self.lines[index].text.lstrip().startswith(prefixes)]

    def comment_texts(self, prefix: str) -> list[str]:
        return [self.lines[index].text.strip()[2:].strip() for index in self.comments(prefix)]

    def flags(self) -> list[str]:
        return [flag.strip() for text in self.comment_texts("#,") for flag in text.split(",")]


def entries(file: TextFile) -> Iterator[Entry]:
    """Every line of the file is in exactly one entry."""
    entry = Entry()
    keyword, pieces, start, end = "", list[str](), 0, 0
    for line in file.lines():
        text = line.text.lstrip()
        if not text:
            entry.lines.append(line)
            continue
        following, value = ("#", "") if text[0] == "#" else _statement(file, line)
        if following:
            if keyword and following == "#" and not keyword.startswith("msgstr"):
                raise _misplaced(file, line, "a comment", keyword)
            if keyword:
                entry.fields.append(Field(keyword, "".join(pieces), start, end))
            if keyword.startswith("msgstr") and not following.startswith("msgstr"):
                yield entry
                entry, keyword = Entry(), ""
            if following in ("#", "domain") and not keyword:
                entry.lines.append(line)
                if text.startswith(("#~", "domain")):
                    entry.first_comment = len(entry.lines)
                continue
            if following not in _successors(keyword):
                raise _misplaced(file, line, following, keyword)
            keyword, pieces, start = following, [], len(entry.lines)
        elif not keyword:
            raise _misplaced(file, line, "a string", keyword)
        pieces.append(value)
        entry.lines.append(line)
        end = len(entry.lines)
    if keyword:
        if not keyword.startswith("msgstr"):
            raise _misplaced(file, entry.lines[end - 1], "the end of the file", keyword)
        entry.fields.append(Field(keyword, "".join(pieces), start, end))
    yield entry


def spelled(keyword: str, text: str) -> list[str]:
    """The lines of a field, broken after each line break as gettext does."""
    parts = [f'"{part.translate(_SPELLINGS)}"' for part in re.findall(r"[^\n]*\n|[^\n]+", text)]
    if len(parts) == 1:
        return [f"{keyword} {parts[0]}"]
    return [f'{keyword} ""', *parts]


def _successors(keyword: str) -> tuple[str, ...]:
    if keyword.startswith("msgstr["):
        return (f"msgstr[{int(keyword[7:-1]) + 1}]",)
    return _MAY_FOLLOW.get(keyword, ())


def _misplaced(file: TextFile, line: Line, found: str, keyword: str) -> Exception:
    expected = " or ".join(_successors(keyword)) or "the next msgid"
    return file.fault(line.number, f"{found} stands where {expected} should. Correct the entry.")


def _statement(file: TextFile, line: Line) -> tuple[str, str]:
    """The keyword, or "" if the line continues a string, and the text."""
    match = _STATEMENT.fullmatch(line.text)
    if match is None:
        raise file.fault(
            line.number,
            f"{line.text.strip()[:40]!r} is not PO syntax. Correct its keyword or its quotes; "
            "msgfmt lists every such fault.",
        )
    keyword, form, text, more = match.groups("")
    if form:
        keyword = f"msgstr[{int(form)}]"
    if more:
        text += "".join(_STRING.findall(more))
    if "\\" not in text:
        return keyword, text
    try:
        return keyword, _ESCAPE.sub(lambda escape: _unescaped(escape, file.encoding), text)
    except (KeyError, ValueError):
        raise file.fault(
            line.number, "a backslash begins no escape that PO has. Write it as \\\\."
        ) from None


def _unescaped(escape: re.Match[str], encoding: str) -> str:
    if escape[2]:
        return _CHARACTERS[escape[2]]
    codes = escape[1].split("\\")[1:]
    return bytes(int(c[1:], 16) if c[0] == "x" else int(c, 8) for c in codes).decode(encoding)
