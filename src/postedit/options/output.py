"""What a run writes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from postedit.options import option


@dataclass(frozen=True)
class OutputOptions:
    output: Path | None = option(
        None, "The copy of the job to write, or a folder for several.", metavar="OUT"
    )
    in_place: bool = option(False, "Replace the input file.")
    force: bool = option(False, "Replace existing files, even if they may hold someone's work.")
    annotate: bool = option(False, "Write the findings into the job, as notes or a column.")
    json: Path | None = option(
        None, "Write a JSON record for each segment; - is standard output.", metavar="OUT"
    )
    report: tuple[Path, ...] = option(
        (),
        "Write a review page or a client's workbook. Repeatable.",
        metavar="OUT.html|OUT.xlsx",
    )
    weights: str = option(
        "1,5,25", "The report's penalties for minor, major and critical.", metavar="A,B,C"
    )


@dataclass(frozen=True)
class DisplayOptions:
    """For the command line alone."""

    format: Literal["text", "github"] = option("text", "github prints workflow annotations.")
    show: int = option(50, "How many of the worst segments to print; 0 prints all.", metavar="N")


@dataclass(frozen=True)
class GateOptions:
    """For the `check` command alone."""

    fail_on: Literal["minor", "major", "critical", "never"] = option(
        "major", "Exit with status 1 for a finding at or above this."
    )
