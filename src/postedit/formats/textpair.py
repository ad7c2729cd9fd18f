"""Two line-aligned text files: the translations, and their source named by `--source`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.headings import language_named
from postedit.formats.job import Change
from postedit.formats.registry import require_file
from postedit.formats.textfile import Line, TextFile, line_end
from postedit.formats.textjob import TextJob
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Segment
from postedit.storage import stamp


class TextPairJob(TextJob):
    def __init__(self, path: Path, options: ReadOptions) -> None:
        source = Path(options.source or "")
        require_file(source)
        src_lang, tgt_lang = _suffix_language(source), _suffix_language(path)
        if src_lang and tgt_lang and src_lang != tgt_lang:
            options = replace(
                options,
                src_lang=options.src_lang or src_lang,
                tgt_lang=options.tgt_lang or tgt_lang,
            )
        super().__init__(path, options)
        self._source_stamp = stamp(source)
        encoding = options.source_encoding or options.encoding
        languages = self.src_lang, self.tgt_lang
        self._source = TextFile(source, encoding, languages, "--source-encoding")
        self.remarks += self._source.remarks
        self._length = self._aligned_length()

    def segments(self) -> Iterator[Segment]:
        numbers = range(1, self._length + 1)
        for number, source, target in zip(
            numbers, _lines(self._source), _lines(self.file), strict=False
        ):
            src, mt = _content(source), _content(target)
            limits.check_segment(self._source.path, number, src)
            limits.check_segment(self.path, number, mt)
            yield Segment(
                src,
                mt,
                self.src_lang,
                self.tgt_lang,
                id=str(number),
                doc=self.path.name,
                file=str(self.path),
                line=number,
                # Kept as a segment, so that the records stay aligned with the lines.
                state="open" if src.strip() or mt.strip() else "skip",
            )

    def write(
        self, out: BinaryIO, changes: Mapping[str, Change], options: WriteOptions, annotate: bool
    ) -> None:
        out.write(self.file.bom)
        for line in _lines(self.file):
            change = changes.get(str(line.number))
            if change and change.output is not None:
                # An emptied last line needs a line end to remain a line.
                end = line_end(line.text) or ("" if change.output else "\n")
                out.write((change.output + end).encode(self.file.encoding))
            else:
                out.write(line.raw)

    def refusal(self, segment: Segment, output: str) -> str | None:
        if "\n" in output or "\r" in output:
            return "a line break would put the two files out of step"
        return super().refusal(segment, output)

    def notices(self, changes: Mapping[str, Change], options: WriteOptions) -> list[str]:
        if any(change.notes for change in changes.values()):
            return [f"{self.path} is plain text, with no place for notes. Use --report or --json."]
        return super().notices(changes, options)

    def options_for_copy(self) -> ReadOptions:
        return replace(super().options_for_copy(), source_encoding=self._source.encoding)

    def changed_on_disk(self) -> bool:
        return super().changed_on_disk() or stamp(self._source.path) != self._source_stamp

    def _aligned_length(self) -> int:
        """How many lines the files share. Blank lines at the end of either do not count."""
        (src_lines, src_used), (mt_lines, mt_used) = _count(self._source), _count(self.file)
        length = max(src_used, mt_used)
        if min(src_lines, mt_lines) < length:
            raise PosteditError(
                f"{self.path} has {mt_lines} lines and its source {self._source.path} has "
                f"{src_lines}. Give two files with one segment a line, in the same order."
            )
        if length == 0:
            raise PosteditError(f"{self.path} has only blank lines. Save or export it again.")
        return length


def _lines(file: TextFile) -> Iterator[Line]:
    # Corpora hold stray CRs inside lines. As for `wc`, they end no line in a file that has LFs.
    with file.path.open("rb") as stream:
        has_line_feeds = b"\n" in stream.read(4 * limits.SEGMENT_CHARACTERS)
    return file.lines("\n" if has_line_feeds else "")


def _content(line: Line) -> str:
    return line.text.removesuffix(line_end(line.text))


def _count(file: TextFile) -> tuple[int, int]:
    """The number of lines, and the number of the last that is not blank."""
    total = used = 0
    for total, text, _ in _lines(file):
        if not text.isspace():
            used = total
    return total, used


def _suffix_language(path: Path) -> str:
    """Corpora are named `test.de` or `test.de.txt`."""
    suffix = Path(path.name.removesuffix(".txt")).suffix[1:]
    return language_named(suffix) if len(suffix) == 2 and suffix != "mt" else ""
