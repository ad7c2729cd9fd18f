"""What every format provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Finding, Segment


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

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path = path
        self.options = options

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
