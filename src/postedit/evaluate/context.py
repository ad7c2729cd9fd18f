"""`postedit eval context`: what more context does to an LLM's edits, and what it costs.

These are the long-context paper's analyses. Each run corrects the same segments; the first is
the baseline, in the paper the one without context.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from postedit.corpus import Row
from postedit.counting import counted
from postedit.evaluate import plots
from postedit.evaluate.metrics import Scorer
from postedit.evaluate.runs import Corrected
from postedit.evaluate.systems import output_of
from postedit.evaluate.tables import Table, figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TOLERANCE = 10
"""An output whose length is further than this many words from the baseline's is an outlier."""


@dataclass(frozen=True)
class Edits:
    """How far a run's outputs are from the original MT, in a group of segments."""

    segments: int
    ter: float
    """The mean of the segments' TER, each capped at 100."""
    delta: float
    """`ter` minus the baseline's."""
    changed: float
    over_100: float
    outliers: float


def evaluate_context(runs: Sequence[Corrected]) -> "ContextReport":
    # A failed call leaves the MT as it was, which would read as restraint.
    rows = runs[0].rows
    kept = [
        at
        for at in range(len(rows))
        if not any(run.rows[at].fields.get("status") in ("failed", "skipped") for run in runs)
    ]
    if not kept:
        reason = next(
            (r.fields["error"] for run in runs for r in run.rows if r.fields.get("error")), ""
        )
        raise rows[0].fault(
            f"every segment failed or was skipped in some run. {reason or 'Rerun it.'}"
        )
    scorers = {language: Scorer(language) for language in {rows[at].tgt_lang for at in kept}}
    measured = {
        run.name: np.array([_measure(run.rows[at], scorers[rows[at].tgt_lang]) for at in kept])
        for run in runs
    }
    baseline = measured[runs[0].name]

    def edits(places: Sequence[int]) -> dict[str, Edits]:
        return {name: _edits(own[places], baseline[places]) for name, own in measured.items()}

    sizes = Counter(map(_document, rows))
    buckets = _buckets(sizes)
    by_length: dict[str, list[int]] = {name: [] for name in dict.fromkeys(buckets.values())}
    by_domain: dict[str, list[int]] = defaultdict(list)
    documents: dict[str, dict[Any, int]] = defaultdict(dict)
    for place, at in enumerate(kept):
        row = rows[at]
        domain = str(row.fields.get("domain") or row.fields.get("category") or "unnamed")
        by_length[buckets[sizes[_document(row)]]].append(place)
        by_domain[domain].append(place)
        documents[domain][_document(row)] = sizes[_document(row)]
    return ContextReport(
        overall=edits(list(range(len(kept)))),
        by_length={name: edits(places) for name, places in by_length.items() if places},
        by_domain={name: edits(places) for name, places in sorted(by_domain.items())},
        documents={name: _spread(list(own.values())) for name, own in sorted(documents.items())},
        usage={run.name: _with_overheads(run.usage, runs[0].usage) for run in runs},
        left_out=len(rows) - len(kept),
    )


def _document(row: Row) -> tuple[str, str]:
    return str(row.fields.get("file")), row.place if row.doc is None else row.doc


def _measure(row: Row, scorer: Scorer) -> tuple[float, int, bool]:
    """The output's TER against the MT, its length, and whether it differs at all."""
    if row.mt is None or "output" not in row.fields:
        raise row.fault('no "mt" and "output". Give records of postedit fix --json, or use --llm.')
    output = output_of(row)
    edits, words = (0.0, 1.0) if output == row.mt else scorer.edits(output, row.mt)
    return 100 * edits / (words or 1), len(scorer.tokens(output)), output != row.mt


def _edits(own: Any, baseline: Any) -> Edits:
    ter, before = (float(np.minimum(table[:, 0], 100).mean()) for table in (own, baseline))
    return Edits(
        segments=len(own),
        ter=ter,
        delta=ter - before,
        changed=float(own[:, 2].mean()),
        over_100=float((own[:, 0] > 100).mean()),
        outliers=float((abs(own[:, 1] - baseline[:, 1]) > TOLERANCE).mean()),
    )


def _buckets(sizes: Mapping[Any, int]) -> dict[int, str]:
    """A name for each document size, so that each third of the documents shares one."""
    cuts = np.quantile(list(sizes.values()), [1 / 3, 2 / 3])
    thirds: dict[str, list[int]] = defaultdict(list)
    for size in sorted(set(sizes.values())):
        thirds[("short", "medium", "long")[int(np.searchsorted(cuts, size))]].append(size)
    return {size: f"{name} ({own[0]}–{own[-1]})" for name, own in thirds.items() for size in own}


def _spread(sizes: Sequence[int]) -> dict[str, float]:
    low, median, high = map(float, np.percentile(sizes, [25, 50, 75]))
    reach = 1.5 * (high - low)
    outliers = sum(not low - reach <= size <= high + reach for size in sizes)
    return {"documents": len(sizes), "q1": low, "median": median, "q3": high, "outliers": outliers}


def _with_overheads(
    usage: Mapping[str, float | None], baseline: Mapping[str, float | None]
) -> dict[str, float | None]:
    def totalled(costs: Mapping[str, float | None]) -> dict[str, float | None]:
        tokens = (costs["prompt_tokens"] or 0) + (costs["completion_tokens"] or 0)
        return {**costs, "tokens": tokens or None}

    own, before = totalled(usage), totalled(baseline)
    for name in ("tokens", "cost", "latency"):
        value, base = own[name], before[name]
        own[f"{name}_overhead"] = value / base - 1 if value is not None and base else None
    return own


@dataclass(frozen=True)
class ContextReport:
    overall: Mapping[str, Edits]
    by_length: Mapping[str, Mapping[str, Edits]]
    by_domain: Mapping[str, Mapping[str, Edits]]
    documents: Mapping[str, Mapping[str, float]]
    usage: Mapping[str, Mapping[str, float | None]]
    left_out: int

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def tables(self) -> list[Table]:
        notes = [
            "TER: mean over segments, each capped at 100. Over 100: more edits than MT words.",
            f"Δ and outliers (length off by over {TOLERANCE} words): "
            f"against {next(iter(self.overall))}.",
        ]
        if self.left_out:
            notes.append(
                f"Left out: {counted(self.left_out, 'segment')} failed or skipped in a run."
            )
        tables = [_edits_table("Edits of the original MT", "", {"all": self.overall}, notes)]
        if len(self.by_length) > 1:
            tables.append(_edits_table("By segments in the document", "Length", self.by_length))
        if len(self.by_domain) > 1:
            tables.append(_edits_table("By domain", "Domain", self.by_domain))
        sizes = [[name, *(f"{v:g}" for v in own.values())] for name, own in self.documents.items()]
        columns = ["Domain", "Documents", "Q1", "Median", "Q3", "Tukey outliers"]
        tables.append(Table("Segments a document", columns, sizes))
        if any(value for usage in self.usage.values() for value in usage.values()):
            tables.append(self._usage_table())
        return tables

    def _usage_table(self) -> Table:
        cells = {
            "In": ("prompt_tokens", ",.1f"),
            "Out": ("completion_tokens", ",.1f"),
            "Δ tokens": ("tokens_overhead", "+,.1%"),
            "Cost": ("cost", ".6f"),
            "Δ cost": ("cost_overhead", "+,.1%"),
            "Seconds": ("latency", ".2f"),
            "Δ seconds": ("latency_overhead", "+,.1%"),
        }
        rows = [
            [name, *(figure(usage[key], pattern) for key, pattern in cells.values())]
            for name, usage in self.usage.items()
        ]
        return Table("Tokens, cost and latency of a segment", ["Run", *cells], rows)

    def draw(self, figure: "Figure") -> None:
        charts = [
            ("TER by document length", self.by_length, "ter", 1),
            ("% with TER over 100", self.by_length, "over_100", 100),
            ("TER by domain", self.by_domain, "ter", 1),
        ]
        for axes, (title, groups, name, scale) in zip(plots.panels(figure, 3), charts, strict=True):
            series = {
                run: [scale * getattr(group[run], name) for group in groups.values()]
                for run in self.overall
            }
            plots.bars(axes, title, list(groups), series)
            axes.set_xlim(left=0)


def _edits_table(
    title: str, heading: str, groups: Mapping[str, Mapping[str, Edits]], notes: Sequence[str] = ()
) -> Table:
    rows = [
        [group, run, f"{own.segments:,}", f"{own.ter:.2f}", f"{own.delta:+.2f}"]
        + [f"{share:.1%}" for share in (own.changed, own.over_100, own.outliers)]
        for group, runs in groups.items()
        for run, own in runs.items()
    ]
    columns = [heading, "Run", "n", "TER", "Δ TER", "Changed", "TER > 100", "Outliers"]
    return Table(title, columns, rows, labels=2, notes=notes)
