"""What every evaluation gives back: tables to read, JSON to keep, and a picture."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from postedit import __version__, extras
from postedit.errors import PosteditError
from postedit.report.wording import printable
from postedit.storage import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMAT = 1
PLOT_SUFFIXES = (".png", ".svg", ".pdf")
NONE = "–"


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    """How many leading columns hold names rather than figures."""
    notes: Sequence[str] = field(default_factory=tuple)


class Report(Protocol):
    def tables(self) -> list[Table]: ...
    def as_json(self) -> dict[str, Any]: ...
    def draw(self, figure: "Figure") -> None: ...


def figure(value: float | None, pattern: str = ".3f") -> str:
    return NONE if value is None else format(value, pattern)


def p_value(p: float | None) -> str:
    if p is None:
        return NONE
    return ("<0.001" if p < 0.001 else f"{p:.3f}") + ("*" if p < 0.05 else "")


def show(tables: Sequence[Table]) -> None:
    """Print to standard output. A figure is never cut to fit a narrow window."""
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid

    console = Console(markup=False, emoji=False, highlight=False, width=10_000)
    for table in tables:
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for at, column in enumerate(table.columns):
            grid.add_column(printable(column), justify="left" if at < table.labels else "right")
        for row in table.rows:
            grid.add_row(*map(printable, row))
        console.print(printable(table.title), style="bold")
        if table.rows:
            console.print(grid)
        for note in table.notes:
            console.print(printable(note), style="dim")
        console.print()


def to_json(report: Report) -> str:
    document = {"format": FORMAT, "version": __version__, **report.as_json()}
    return json.dumps(document, ensure_ascii=False, indent=1, allow_nan=False) + "\n"


def check_plot(path: Path) -> None:
    """Fail before the work rather than after it."""
    if path.suffix.lower() not in PLOT_SUFFIXES:
        raise PosteditError(f"Cannot plot to {path}. End the name in {', '.join(PLOT_SUFFIXES)}.")
    extras.require("eval", "matplotlib")


def plot(report: Report, path: Path) -> None:
    check_plot(path)
    import matplotlib
    from matplotlib import font_manager
    from matplotlib.figure import Figure

    # Systems and domains may be named in Japanese or Korean, which the default font lacks.
    wanted = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Malgun Gothic", "AppleGothic")
    installed = set(font_manager.get_font_names())
    style: Any = {
        "font.family": ["DejaVu Sans", *(font for font in wanted if font in installed)],
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
    }
    with matplotlib.rc_context(style), replacing(path) as draft:
        picture = Figure(layout="constrained")
        report.draw(picture)
        # By its creator a later run knows that it may replace the picture.
        picture.savefig(draft, dpi=150, metadata={"Creator": "Drawn by postedit"})
