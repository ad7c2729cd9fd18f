"""The charts that the reports are drawn with."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from postedit.report.wording import printable, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def label(name: str) -> str:
    # A legend skips a label that starts with an underscore.
    return shortened(printable(name), 40).lstrip("_")


def panels(figure: "Figure", count: int, height: float = 3.6) -> "list[Axes]":
    columns = count if count <= 4 else 3
    rows = math.ceil(count / columns)
    figure.set_size_inches(max(6.0, 4.6 * columns), height * rows)
    return [figure.add_subplot(rows, columns, at + 1) for at in range(count)]


def bars(
    axes: "Axes", title: str, groups: Sequence[str], series: Mapping[str, Sequence[float | None]]
) -> None:
    """Horizontal bars, one of each series in each group."""
    thickness = 0.8 / len(series)
    for at, (name, values) in enumerate(series.items()):
        places = [group - 0.4 + (at + 0.5) * thickness for group in range(len(groups))]
        widths = [math.nan if value is None else value for value in values]
        axes.barh(places, widths, thickness, label=label(name))
    axes.set_yticks(range(len(groups)), [label(group) for group in groups])
    axes.invert_yaxis()
    axes.set_title(title)
    axes.legend(fontsize="small", loc="upper center", bbox_to_anchor=(0.5, -0.08), ncols=2)


def intervals(axes: "Axes", title: str, points: Mapping[str, tuple[float, float | None]]) -> None:
    """A value and its interval for each name."""
    values, spreads = zip(*points.values(), strict=True)
    axes.errorbar(values, range(len(points)), xerr=[s or 0 for s in spreads], fmt="o", capsize=4)
    axes.set_yticks(range(len(points)), [label(name) for name in points])
    axes.set_ylim(len(points) - 0.5, -0.5)
    axes.grid(axis="x", alpha=0.3)
    axes.set_title(title)


def critical_difference(
    figure: "Figure", ranks: Mapping[str, float], difference: float, groups: Sequence[Sequence[str]]
) -> None:
    """Demšar's diagram: mean ranks on a line, with a bar under each group of equals."""
    order, count = sorted(ranks, key=ranks.__getitem__), len(ranks)
    left = math.ceil(count / 2)
    first_label = 0.7 + 0.35 * len(groups)
    figure.set_size_inches(9, 1.4 + 0.36 * (first_label + left))
    axes = figure.add_subplot()
    axes.axis("off")
    axes.plot([1, count], [0, 0], "k", linewidth=1)
    for rank in range(1, count + 1):
        axes.plot([rank, rank], [0, 0.15], "k", linewidth=1)
        axes.text(rank, 0.25, str(rank), ha="center", va="bottom")
    axes.plot([1, 1 + difference], [1.3, 1.3], "k|-", linewidth=1.5)
    axes.text(1 + difference / 2, 1.5, f"CD = {difference:.2f}", ha="center", va="bottom")
    margin = 0.04 * (count - 1)
    for at, name in enumerate(order):
        on_left = at < left
        depth = -first_label - 0.8 * (at if on_left else count - 1 - at)
        edge = 1 - margin if on_left else count + margin
        axes.plot([ranks[name], ranks[name], edge], [0, depth, depth], "C0", linewidth=1)
        text = f" {label(name)} ({ranks[name]:.2f}) "
        axes.text(edge, depth, text, ha="right" if on_left else "left", va="center")
    for at, group in enumerate(groups):
        ends = [ranks[group[0]] - margin / 4, ranks[group[-1]] + margin / 4]
        axes.plot(ends, [-0.4 - 0.35 * at] * 2, "k", linewidth=3.5)
    axes.set_ylim(-first_label - 0.8 * left + 0.4, 2.2)
