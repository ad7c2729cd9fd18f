"""What every format provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from postedit import languages
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Finding, Segment
from postedit.storage import stamp


@dataclass(frozen=True, slots=True)
class Change:
    """What to write for one segment."""

    output: str | None = None
    """The new target, with marks. None leaves the target and its state alone."""
    notes: tuple[Finding, ...] = ()
    """Findings on the target as it will be written."""
    reasons: tuple[str, ...] = ()
    """Why the target changed, or why it could not be checked; written with the notes."""


class Job(ABC):
    """One bilingual file."""

    has_codes = True
    """False for plain formats, where text that looks like a mark is only text."""
    tracks_changes = False

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path = path
        self.options = options
        self.remarks: list[str] = []
        """What the user should know about how the file was read, such as a sheet left out."""
        self._stamp = stamp(path)

    @abstractmethod
    def segments(self) -> Iterator[Segment]:
        """Every segment in file order. Each call starts again from the top."""

    @abstractmethod
    def write(
        self, out: BinaryIO, changes: Mapping[str, Change], options: WriteOptions, annotate: bool
    ) -> None:
        """Write the file with only these segments, named by id, changed.

        With `annotate`, our earlier notes are removed everywhere and the changes' are added.
        """

    def refusal(self, segment: Segment, output: str) -> str | None:
        """Why the file cannot hold this target, such as a character outside its encoding."""
        return None

    def notices(self, changes: Mapping[str, Change], options: WriteOptions) -> list[str]:
        """What the user should know about the written file."""
        return []

    def options_for_copy(self) -> ReadOptions:
        """Options under which a written copy is read just as this file was."""
        return self.options

    def _overruled(self, declared: str | None, asked: str) -> str:
        """An option wins, but in a folder of several languages that may not be meant."""
        own = languages.recognise(declared) if asked and declared else None
        if own and languages.base(own) not in (languages.base(asked), "und"):
            remark = f"{self.path} says {own}, but was read as {asked}, as the options ask."
            if remark not in self.remarks:
                self.remarks.append(remark)
        return asked

    def changed_on_disk(self) -> bool:
        return stamp(self.path) != self._stamp
