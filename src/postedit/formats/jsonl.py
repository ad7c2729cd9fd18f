"""JSON Lines: a row has `src` and `mt`, and may have `id`, `doc`, `src_lang` and `tgt_lang`."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.headings import Heading, closest, heading
from postedit.formats.ids import UniqueIds
from postedit.formats.job import Change
from postedit.formats.jsonrows import members, parse_row
from postedit.formats.notes import AUTHOR, note_lines
from postedit.formats.textfile import Line, Splice
from postedit.formats.textjob import TextJob
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Segment


def _field_for(role: str, language: str, row: dict[str, Any]) -> str:
    """`src` or `mt`, or in a row without it the only field that means the same: `source`, `ja`."""
    if role in row:
        return role
    headings = {name: heading(name) for name in row}
    tongues = closest(language, {entry.language for entry in headings.values()} - {""})
    alike = [name for name, entry in headings.items() if entry == Heading(role)] or [
        name for name, entry in headings.items() if entry.language in tongues
    ]
    return alike[0] if len(alike) == 1 else role


class JsonLinesJob(TextJob):
    def __init__(self, path: Path, options: ReadOptions) -> None:
        super().__init__(path, options)
        rows = (parse_row(self.file, line) for line in self.file.lines())
        first = next((row for row in rows if row is not None), None)
        if first is None:
            raise PosteditError(f"{path} has only blank lines. Save or export it again.")
        self._src = options.src_column or _field_for("src", self.src_lang, first)
        self._mt = options.mt_column or _field_for("mt", self.tgt_lang, first)

    def segments(self) -> Iterator[Segment]:
        return (segment for _, segment, _ in self._rows() if segment)

    def write(
        self, out: BinaryIO, changes: Mapping[str, Change], options: WriteOptions, annotate: bool
    ) -> None:
        out.write(self.file.bom)
        for line, segment, has_note in self._rows():
            change = changes.get(segment.id) if segment else None
            if change or (annotate and has_note):
                splices = self._splices(line.text, change or Change(), annotate)
                out.write(self.file.spliced(line.text, line.raw, splices))
            else:
                out.write(line.raw)

    def refusal(self, segment: Segment, output: str) -> str | None:
        """None, since JSON can escape whatever the encoding lacks."""
        return None

    def _rows(self) -> Iterator[tuple[Line, Segment | None, bool]]:
        """Each line, its segment unless it is blank, and whether it has a note of ours."""
        with closing(UniqueIds()) as ids:
            for line in self.file.lines():
                row = parse_row(self.file, line)
                if row is None:
                    yield line, None, False
                else:
                    has_note = AUTHOR in row
                    yield line, self._segment(line, row, ids), has_note

    def _segment(self, line: Line, row: dict[str, Any], ids: UniqueIds) -> Segment:
        for name, flag in ((self._src, "--src-column"), (self._mt, "--mt-column")):
            if name not in row:
                found = ", ".join(map(repr, list(row)[:8])) or "none"
                raise self.file.fault(
                    line.number,
                    f"no field {name!r} (its fields: {found}). Add it, or name one with {flag}.",
                )
        src, mt = self._take(line, row, self._src), self._take(line, row, self._mt)
        limits.check_segment(self.path, line.number, src, mt)
        row.pop(AUTHOR, None)
        return Segment(
            src,
            mt,
            self._language(line, row, "src_lang") or self.src_lang,
            self._language(line, row, "tgt_lang") or self.tgt_lang,
            id=ids.next(self._take(line, row, "id")),
            doc=self._take(line, row, "doc") or None,
            file=str(self.path),
            line=line.number,
            extra=row,
        )

    def _take(self, line: Line, row: dict[str, Any], name: str) -> str:
        """Remove a field from the row and give its text. Null and NaN are empty cells."""
        value = row.pop(name, None)
        if isinstance(value, str):
            return value
        if value is None or value != value:
            return ""
        if isinstance(value, list | dict):
            raise self.file.fault(line.number, f"{name!r} is not text. Make it a JSON string.")
        if isinstance(value, float):
            # As written, since 1.50 and 1.5 are different texts.
            member = {m.name: m for m in members(line.text)}[name]
            return line.text[member.value_start : member.end]
        return json.dumps(value)

    def _language(self, line: Line, row: dict[str, Any], name: str) -> str:
        spelling = self._take(line, row, name)
        try:
            return languages.normalise(spelling)
        except PosteditError as error:
            raise self.file.fault(line.number, str(error)) from None

    def _splices(self, text: str, change: Change, annotate: bool) -> Iterator[Splice]:
        found = list(members(text))
        if change.output is not None:
            # Of two members with one name, the last is the one that was read.
            target = {member.name: member for member in found}[self._mt]
            yield target.value_start, target.end, self._dumps(change.output, text)
        if not annotate:
            return
        first_kept = next(index for index, member in enumerate(found) if member.name != AUTHOR)
        yield found[0].start, found[first_kept].start, ""
        for before, member in zip(found[first_kept:], found[first_kept + 1 :], strict=False):
            if member.name == AUTHOR:
                yield before.end, member.end, ""
        if notes := note_lines(change):
            yield found[-1].end, found[-1].end, f', "{AUTHOR}": {self._dumps(notes, text)}'

    def _dumps(self, value: str | list[str], line: str) -> str:
        """JSON in the line's own style: escaped if it escapes all that is not ASCII."""
        literal = json.dumps(value, ensure_ascii=False)
        escaped = (line.isascii() and "\\u" in line) or self.file.refusal(literal)
        return json.dumps(value) if escaped else literal
