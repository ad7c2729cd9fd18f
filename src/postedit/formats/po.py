"""gettext PO jobs. An edit rewrites one msgstr and its flags, and rewraps nothing."""

import codecs
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.encoding import codec_named, is_utf8, telling_lines
from postedit.formats.job import Change
from postedit.formats.notes import AUTHOR, note_lines
from postedit.formats.plurals import counts_by_form, takes_singular
from postedit.formats.pofile import Entry, Field, entries, spelled
from postedit.formats.textfile import line_end
from postedit.formats.textjob import TextJob
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Segment, State

_NOTE = f"# {AUTHOR}: "
_CHARSET = re.compile(rb'^[^#\n]*"Content-Type:[^"\n]*charset=([\w.:-]+)', re.I | re.M)
_MAX_LENGTH = re.compile(r"max-length:([0-9]{1,9})")


class PoJob(TextJob):
    def __init__(self, path: Path, options: ReadOptions) -> None:
        limits.check_file_size(path)
        super().__init__(path, options, None if options.encoding else _declared_charset(path))
        self._doc, self._file = path.name, str(path)
        self._header: dict[str, str] = {}
        self._segments: list[Segment] = []
        has_entries = False
        for entry, targets in self._entries():
            has_entries = has_entries or bool(entry.fields)
            if targets:
                self._segments += self._segments_of(entry, targets)
            elif entry.fields and not self._header:
                self._read_header(entry.value("msgstr") or "")
        if not has_entries:
            raise PosteditError(f"{path} has no msgid. Give a translated PO file.")

    def segments(self) -> Iterator[Segment]:
        return iter(self._segments)

    def write(
        self, out: BinaryIO, changes: Mapping[str, Change], options: WriteOptions, annotate: bool
    ) -> None:
        out.write(self.file.bom)
        for entry, targets in self._entries():
            pieces = [line.raw for line in entry.lines]
            if annotate:
                for index, line in enumerate(entry.lines):
                    if line.text.startswith(_NOTE):
                        pieces[index] = b""
            changed = [(field, changes[key]) for key, field in targets.items() if key in changes]
            edits = [(field, c.output) for field, c in changed if c.output is not None]
            for field, output in edits:
                self._put_target(entry, pieces, field, output)
            if edits and options.fuzzy and "fuzzy" not in entry.flags():
                self._put_fuzzy(entry, pieces)
            if annotate and changed:
                self._put_notes(entry, pieces, changed)
            out.write(b"".join(pieces))

    def refusal(self, segment: Segment, output: str) -> str | None:
        if "\x04" in output:
            return "PO keeps the character U+0004 for its own use"
        for end, agree in (("begin", str.startswith), ("end", str.endswith)):
            if output and agree(output, "\n") != agree(segment.src, "\n"):
                return f"msgfmt requires that source and target both {end} with \\n, or neither"
        return super().refusal(segment, output)

    def notices(self, changes: Mapping[str, Change], options: WriteOptions) -> list[str]:
        if options.fuzzy and any(change.output is not None for change in changes.values()):
            return [
                "Edited PO entries are marked fuzzy, so msgfmt leaves them out until someone "
                "clears the flag. --no-fuzzy writes them without it."
            ]
        return []

    def _entries(self) -> Iterator[tuple[Entry, dict[str, Field]]]:
        """Each entry, and its msgstr fields by segment id: `7`, or `7[1]` for a plural form."""
        position = 0
        for entry in entries(self.file):
            fields = entry.fields
            if not fields or (len(fields) == 2 and not fields[0].text):
                yield entry, {}
                continue
            position += 1
            yield entry, {f"{position}{f.keyword[6:]}": f for f in fields if "msgstr" in f.keyword}

    def _read_header(self, text: str) -> None:
        pairs = (line.partition(":") for line in text.split("\n"))
        self._header = {name.strip().lower(): value.strip() for name, _, value in pairs}
        self.src_lang = self._language(self.src_lang, "x-source-language")
        self.tgt_lang = self._language(self.tgt_lang, "language", "x-poedit-language")

    def _language(self, asked: str, *names: str) -> str:
        """Templates leave words such as `LANGUAGE` here, which are no error."""
        tags = (languages.recognise(self._header.get(name, "")) for name in names)
        declared = next(filter(None, tags), None)
        return self._overruled(declared, asked) or languages.normalise(declared)

    def _segments_of(self, entry: Entry, targets: dict[str, Field]) -> Iterator[Segment]:
        singular, plural = entry.value("msgid") or "", entry.value("msgid_plural")
        note = entry.value("msgctxt")
        flags: tuple[str, ...] = ()
        if entry.comments("#.", "#,"):
            note = "\n".join(filter(None, [note, *entry.comment_texts("#.")]))
            flags = tuple(entry.flags())
        syntax, limit, state = _declared(flags)
        if not any(field.text for field in targets.values()):
            state = "skip"
        for form, (key, field) in enumerate(targets.items()):
            src, other, counts = singular, None, None
            if plural is not None:
                declared = self._header.get("plural-forms", "")
                counts = counts_by_form(declared, self.tgt_lang, len(targets))[form]
                is_singular = takes_singular(form, counts, singular, plural)
                src, other = (singular, plural) if is_singular else (plural, singular)
            line = entry.lines[field.start].number
            limits.check_segment(self.path, line, src, field.text)
            yield Segment(
                src,
                field.text,
                self.src_lang,
                self.tgt_lang,
                id=key,
                doc=self._doc,
                file=self._file,
                line=line,
                state=state,
                max_length=limit,
                note=note or None,
                syntax=syntax,
                other_src=other,
                counts=counts,
            )

    def _put_target(self, entry: Entry, pieces: list[bytes], field: Field, output: str) -> None:
        last_end = line_end(entry.lines[field.end - 1].text)
        text = _newline(entry).join(spelled(field.keyword, output)) + last_end
        pieces[field.start : field.end] = [b""] * (field.end - field.start)
        pieces[field.start] = text.encode(self.file.encoding)

    def _put_fuzzy(self, entry: Entry, pieces: list[bytes]) -> None:
        if flag_lines := entry.comments("#,"):
            # gettext reads only the last of several flag lines.
            _, text, raw = entry.lines[flag_lines[-1]]
            at = text.index("#,") + 2
            added = " fuzzy," if text[at:].strip() else " fuzzy"
            pieces[flag_lines[-1]] = self.file.spliced(text, raw, [(at, at, added)])
        else:
            self._insert(entry, pieces, entry.comments("#|"), ["#, fuzzy"])

    def _put_notes(
        self, entry: Entry, pieces: list[bytes], changed: list[tuple[Field, Change]]
    ) -> None:
        notes = [
            _NOTE + ("" if field.keyword == "msgstr" else f"{field.keyword}: ") + note
            for field, change in changed
            for note in note_lines(change)
        ]
        self._insert(entry, pieces, entry.comments("#.", "#:", "#,", "#|"), notes)

    def _insert(self, entry: Entry, pieces: list[bytes], later: list[int], new: list[str]) -> None:
        """Add comment lines before those that gettext puts after them, or else before the msgid."""
        index = later[0] if later else entry.fields[0].start
        text = self.file.writable("".join(line + _newline(entry) for line in new))
        pieces[index] = text.encode(self.file.encoding) + pieces[index]


@lru_cache(maxsize=256)
def _declared(flags: tuple[str, ...]) -> tuple[tuple[str, ...], int | None, State]:
    """The placeholder syntaxes, the longest target and the state that an entry's flags give."""
    formats = (f for f in flags if f.endswith("-format") and not f.startswith(("no-", "imp")))
    syntax = tuple(flag.removeprefix("possible-") for flag in formats)
    limit = next(filter(None, map(_MAX_LENGTH.fullmatch, flags)), None)
    return syntax, int(limit[1]) if limit else None, "locked" if "read-only" in flags else "open"


def _newline(entry: Entry) -> str:
    return line_end(entry.lines[entry.fields[0].start].text)


def _declared_charset(path: Path) -> str | None:
    with path.open("rb") as stream:
        top = stream.read(2**18)
    match = _CHARSET.search(top)
    if match is None or match[1].upper() == b"CHARSET":
        return None
    name, line = match[1].decode(), top.count(b"\n", 0, match.start(1)) + 1
    place, remedy = f"{path}, line {line}", "Correct it, or name the encoding with --encoding."
    try:
        codec = codec_named(name)
    except PosteditError:
        raise PosteditError(f"{place}: unknown charset {name!r}. {remedy}") from None
    # An editor that saves as UTF-8 leaves the header alone. After a byte order mark it is moot.
    if not codec.startswith("utf") and not top.startswith(codecs.BOM_UTF8):
        sample = telling_lines(path)
        if sample and is_utf8(sample):
            raise PosteditError(f"{place}: the charset is {name}, but the text is UTF-8. {remedy}")
    return codec
