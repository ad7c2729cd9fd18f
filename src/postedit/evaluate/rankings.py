"""`postedit eval rankings score`: which system raters prefer, and how far they agree."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from statistics import fmean
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from postedit import extras
from postedit.counting import counted
from postedit.errors import PosteditError
from postedit.evaluate import plots
from postedit.evaluate.binary import SEED
from postedit.evaluate.labels import Floats
from postedit.evaluate.studio import Rankings
from postedit.evaluate.tables import Table, figure, p_value

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHUFFLES = 1999


def _stats() -> Any:
    extras.require("eval", "scipy")
    from scipy import stats

    return stats


def dense_ranks(ranks: ArrayLike) -> Floats:
    """1, 2, 4, 5, 5 become 1, 2, 3, 4, 4, along the last axis."""
    return np.asarray(_stats().rankdata(ranks, "dense", axis=-1), dtype=float)


def mid_ranks(ranks: ArrayLike) -> Floats:
    """Ties share the mean of their places, as the tests' formulas assume."""
    return np.asarray(_stats().rankdata(ranks, axis=-1), dtype=float)


def kendall_w(ranks: ArrayLike) -> float | None:
    """The concordance of raters (rows), corrected for ties. None if they all tie everything."""
    centred = mid_ranks(ranks)
    centred -= centred.mean()
    spread = len(centred) * (centred**2).sum()
    return float((centred.sum(axis=0) ** 2).sum() / spread) if spread else None


def critical_difference(systems: int, segments: int, alpha: float = 0.05) -> float:
    """Nemenyi's: mean ranks that are closer than this do not differ significantly."""
    q = _stats().studentized_range.ppf(1 - alpha, systems, np.inf) / math.sqrt(2)
    return float(q * _standard_error(systems, segments))


def _standard_error(systems: int, segments: int) -> float:
    return math.sqrt(systems * (systems + 1) / (6 * segments))


@dataclass(frozen=True)
class Omnibus:
    """Whether the systems differ at all."""

    test: str
    statistic: float | None
    p: float
    shuffled_p: float | None = None
    """By shuffling within segments, where the sample is too small to trust chi-square."""


def omnibus(blocks: Floats) -> Omnibus:
    """`blocks` has a row of mid-ranks for each segment."""
    segments, systems = blocks.shape
    if (blocks == blocks[:, :1]).all():
        return Omnibus("Everything is tied", None, 1.0)
    if systems == 2:
        wins, losses = (int((blocks[:, column] == 1).sum()) for column in (0, 1))
        return Omnibus("Sign test", wins, float(_stats().binomtest(wins, wins + losses).pvalue))
    result = _stats().friedmanchisquare(*blocks.T)
    shuffled_p = None
    if segments <= 10 or systems <= 6:
        rng, observed = np.random.default_rng(SEED), (blocks.sum(axis=0) ** 2).sum()
        sums = (rng.permuted(blocks, axis=1).sum(axis=0) for _ in range(_SHUFFLES))
        shuffled_p = (1 + sum(int((s**2).sum() >= observed) for s in sums)) / (_SHUFFLES + 1)
    return Omnibus("Friedman", float(result.statistic), float(result.pvalue), shuffled_p)


def evaluate_rankings(rankings: Rankings, alpha: float = 0.05) -> "RankingReport":
    """A segment is one block however many rated it, since its raters are not independent."""
    systems, count = rankings.systems, len(rankings.ranks)
    if count < 2 or len(systems) < 2:
        lost = "".join(f", {n} {reason}" for reason, n in rankings.left_out.items())
        raise PosteditError(
            f"Too few rankings: {counted(count, 'segment')} of {counted(len(systems), 'system')}"
            f"{lost}. Give complete rankings of at least 2 systems on at least 2 segments."
        )
    if not 0 < alpha < 1:
        raise PosteditError(f"--alpha is {alpha}. Give a value between 0 and 1, such as 0.05.")
    tables = [list(raters.values()) for raters in rankings.ranks.values()]
    dense = np.mean([dense_ranks(table).mean(axis=0) for table in tables], axis=0)
    blocks = mid_ranks([mid_ranks(table).sum(axis=0) for table in tables])
    means = dict(
        sorted(zip(systems, blocks.mean(axis=0).tolist(), strict=True), key=lambda m: m[1])
    )
    difference = critical_difference(len(systems), count, alpha)
    scale = math.sqrt(2) / _standard_error(len(systems), count)
    studentized = _stats().studentized_range
    agreement = [kendall_w(table) for table in tables if len(table) > 1]
    return RankingReport(
        segments=count,
        raters=len({rater for raters in rankings.ranks.values() for rater in raters}),
        mean_ranks=means,
        dense_ranks=dict(zip(systems, dense.tolist(), strict=True)),
        omnibus=omnibus(blocks),
        alpha=alpha,
        critical_difference=difference,
        groups=_groups(means, difference),
        nemenyi=[
            Pairwise(
                a, b, float(studentized.sf((means[b] - means[a]) * scale, len(systems), np.inf))
            )
            for a, b in combinations(means, 2)
        ],
        kendall_w=_mean(agreement),
        tau_b=_tau_b(rankings),
        left_out=dict(rankings.left_out),
    )


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _groups(means: Mapping[str, float], difference: float) -> list[list[str]]:
    """The longest runs of systems, best first, that lie within the critical difference."""
    groups: list[list[str]] = []
    names = list(means)
    for at, name in enumerate(names):
        group = [other for other in names[at:] if means[other] - means[name] < difference]
        if len(group) > 1 and not (groups and group[-1] in groups[-1]):
            groups.append(group)
    return groups


@dataclass(frozen=True)
class Pairwise:
    first: str
    second: str
    value: float


def _tau_b(rankings: Rankings) -> list[Pairwise]:
    """For each two raters, the mean over the segments on which neither ties everything."""
    values: dict[tuple[str, str], list[float]] = defaultdict(list)
    for raters in rankings.ranks.values():
        for a, b in combinations(sorted(raters), 2):
            if len(set(raters[a])) > 1 and len(set(raters[b])) > 1:
                values[a, b].append(_stats().kendalltau(raters[a], raters[b]).statistic)
    return [Pairwise(a, b, fmean(taus)) for (a, b), taus in sorted(values.items())]


@dataclass(frozen=True)
class RankingReport:
    segments: int
    raters: int
    mean_ranks: Mapping[str, float]
    """Best first. These are the ranks that are tested."""
    dense_ranks: Mapping[str, float]
    omnibus: Omnibus
    alpha: float
    critical_difference: float
    groups: Sequence[Sequence[str]]
    nemenyi: Sequence[Pairwise]
    kendall_w: float | None
    tau_b: Sequence[Pairwise]
    left_out: Mapping[str, int]

    @property
    def mean_tau_b(self) -> float | None:
        return _mean([pair.value for pair in self.tau_b])

    def as_json(self) -> dict[str, Any]:
        return {**asdict(self), "mean_tau_b": self.mean_tau_b}

    def tables(self) -> list[Table]:
        test = self.omnibus
        statistic = "" if test.statistic is None else f" {test.statistic:.2f}"
        shuffled = "" if test.shuffled_p is None else f" ({p_value(test.shuffled_p)} by shuffling)"
        notes = [
            f"{test.test}{statistic}: p {p_value(test.p)}{shuffled}",
            f"Critical difference at α = {self.alpha:g}: {self.critical_difference:.3f}",
            *(f"Not told apart: {', '.join(group)}" for group in self.groups),
            *(
                f"Left out: {counted(n, 'ranking')} {reason}."
                for reason, n in self.left_out.items()
            ),
        ]
        ranks = [[s, f"{r:.2f}", f"{self.dense_ranks[s]:.2f}"] for s, r in self.mean_ranks.items()]
        size = f"{counted(self.segments, 'segment')}, {counted(self.raters, 'rater')}"
        pairs = [[pair.first, pair.second, p_value(pair.value)] for pair in self.nemenyi]
        tables = [
            Table(
                f"Ranks (1 is best): {size}",
                ["System", "Mean rank", "Dense rank"],
                ranks,
                notes=notes,
            ),
            Table("Nemenyi", ["Better", "Worse", "p"], pairs, labels=2),
        ]
        if self.kendall_w is not None:
            taus = [[pair.first, pair.second, figure(pair.value)] for pair in self.tau_b]
            title = (
                f"Agreement: Kendall's W {self.kendall_w:.3f}, mean τb {figure(self.mean_tau_b)}"
            )
            tables.append(Table(title, ["Rater", "Rater", "τb"], taus, labels=2))
        return tables

    def draw(self, figure: "Figure") -> None:
        plots.critical_difference(figure, self.mean_ranks, self.critical_difference, self.groups)
