"""What is checked, and how strictly."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from postedit.options import option

Sensitivity = Literal["low", "normal", "high"]
Register = Literal["formal", "informal"]


@dataclass(frozen=True)
class DetectOptions:
    model: str = option(
        "base", "The encoder; none runs only the rules.", metavar="small|base|large|none|FOLDER"
    )
    sensitivity: Sensitivity = option(
        "normal", "How readily the encoder raises findings.", project=True
    )
    glossary: Path | None = option(None, "Terms to enforce: TBX, CSV, TSV or xlsx.", project=True)
    register: Register | None = option(
        None, "The speech level to expect. Default: the document's own.", project=True
    )
    ignore: Path | None = option(None, "A list of false alarms, besides your own.", project=True)
    rules: bool = option(True, "Turn off the rules, the document checks and their repairs.")
    scores: bool = option(False, "Add the encoder's subword scores to the --json records.")
    threads: int | None = option(None, "Cores to use. Default: all.", metavar="N")
    device: Literal["cpu", "cuda"] = option("cpu", "Where the encoder runs; cuda needs torch.")
    cache: bool = option(True, "Neither read nor store cached results and replies.")
