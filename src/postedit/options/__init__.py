"""Options, each declared once for the command line, Python and the settings files.

A group is a frozen dataclass. A field `src_lang` is the keyword `src_lang=`, the flag `--src-lang`
and the setting `src-lang`. A boolean that defaults to true gives a `--no-…` flag. These modules
import nothing heavy, because `--help` loads them.
"""

from dataclasses import field
from typing import TypeVar

T = TypeVar("T")


def option(default: T, help: str, *, metavar: str | None = None, project: bool = False) -> T:
    """A field of a group. Only a `project` option may stand in a job folder's postedit.toml."""
    return field(default=default, metadata={"help": help, "metavar": metavar, "project": project})
