"""What the formats that are plain text files have in common."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from postedit import languages
from postedit.formats.job import Job
from postedit.formats.textfile import TextFile
from postedit.options.files import ReadOptions
from postedit.segment import Segment


class TextJob(Job):
    has_codes = False

    def __init__(
        self,
        path: Path,
        options: ReadOptions,
        declared: str | None = None,
        headed: Iterable[str] = (),
    ) -> None:
        """`declared` is the encoding that the file itself names, and `headed` its languages."""
        super().__init__(path, options)
        self.src_lang = languages.normalise(options.src_lang)
        self.tgt_lang = languages.normalise(options.tgt_lang)
        self.file = TextFile(
            path, options.encoding or declared, (self.src_lang, self.tgt_lang, *headed)
        )
        self.remarks += self.file.remarks

    def refusal(self, segment: Segment, output: str) -> str | None:
        if "\0" in output:
            return "a text file cannot hold a NUL character"
        return self.file.refusal(output)

    def options_for_copy(self) -> ReadOptions:
        return replace(self.options, encoding=self.file.encoding)
