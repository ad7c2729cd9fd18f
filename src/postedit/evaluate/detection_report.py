"""`postedit eval detection`: detectors against labelled corpora."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from postedit.corpus import Row, read_corpus, read_lines
from postedit.counting import counted
from postedit.errors import PosteditError
from postedit.evaluate import plots
from postedit.evaluate.binary import Confusion, LabelScores, precision_recall
from postedit.evaluate.detection import (
    Measure,
    Settings,
    measure,
    require_both_classes,
    span_scores,
)
from postedit.evaluate.detectors import Detector, read_predictions, run_model
from postedit.evaluate.labels import Task, labelled
from postedit.evaluate.tables import NONE, Table, figure, p_value

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def evaluate_detection(
    corpora: Sequence[Path],
    *,
    models: Sequence[str] = (),
    predictions: Sequence[Path] = (),
    src_lang: str | None = None,
    tgt_lang: str | None = None,
    exclude: Path | None = None,
    settings: Settings | None = None,
    **check_options: Any,
) -> "DetectionReport":
    """The first of `predictions`, or else of `models`, is the baseline of the paired test.

    With neither, the default model is run. `check_options` go to `postedit.check`.
    """
    task, rows = labelled([r for path in corpora for r in read_corpus(path, src_lang, tgt_lang)])
    kept = _kept(rows, exclude)
    detectors = []
    for path in predictions:
        said = read_predictions(path, rows)
        detectors.append(Detector(said.name, [said.predictions[at] for at in kept], said.output))
    rows = [rows[at] for at in kept]
    require_both_classes(task, rows)
    if not predictions and not models:
        models = ["base"]
    detectors += [run_model(model, rows, **check_options) for model in models]
    spans = {detector.name: span_scores(rows, detector) for detector in detectors}
    return DetectionReport(
        task,
        len(rows),
        measure(task, rows, detectors, settings or Settings()),
        {name: pairs for name, pairs in spans.items() if pairs},
        {detector.name: detector.signature for detector in detectors if detector.signature},
    )


def _kept(rows: Sequence[Row], exclude: Path | None) -> list[int]:
    """WMT lists its hallucinations by segment id, which counts from 0."""
    listed = {word for line in read_lines(exclude) for word in line.split()} if exclude else set()
    ids = [str(at if r.fields.get("id") is None else r.fields["id"]) for at, r in enumerate(rows)]
    if unknown := listed.difference(ids):
        raise PosteditError(
            f"{exclude} lists {min(unknown)!r}, which is no segment of the corpus. "
            'List each row\'s "id", or without those its number from 0.'
        )
    kept = [at for at, name in enumerate(ids) if name not in listed]
    if not kept:
        raise PosteditError(f"{exclude} lists every segment. Leave some to score.")
    return kept


@dataclass(frozen=True)
class DetectionReport:
    task: Task
    segments: int
    measures: Sequence[Measure]
    spans: Mapping[str, Mapping[str, LabelScores]]
    """By detector and language pair."""
    signatures: Mapping[str, str]

    def as_json(self) -> dict[str, Any]:
        return {
            "task": self.task,
            "segments": self.segments,
            "signatures": dict(self.signatures),
            "measures": [_measure_json(one) for one in self.measures],
            "spans": {
                name: {**_mean(pairs), "languages": {p: asdict(s) for p, s in pairs.items()}}
                for name, pairs in self.spans.items()
            },
        }

    def tables(self) -> list[Table]:
        tables = []
        for level, measures in self._levels().items():
            tables += [_false_alarms(measures)] if self.task == "correct" else _scores(measures)
            if len(measures[0].languages) > 1:
                tables.append(_by_language(level, measures))
            if measures[0].categories:
                tables.append(_by_category(level, measures))
        if self.spans:
            rows = [[name, *map(figure, _mean(p).values())] for name, p in self.spans.items()]
            tables.append(Table("Spans, as in WMT23", ["Detector", "P", "R", "F1"], rows))
        if self.signatures:
            tables.append(Table("Signatures", [], [], notes=list(self.signatures.values())))
        return tables

    def draw(self, figure: "Figure") -> None:
        levels = self._levels()
        curves = {name: own for name, own in levels.items() if not own[0].pooled.one_class}
        last = list(levels.values())[-1]
        # Categories say most at the level that has them; false alarms have only languages.
        grouped = next((m for m in reversed(levels.values()) if m[0].categories), last)
        groups = [one.categories or one.languages for one in grouped]
        with_bars = len(groups[0]) > 1 or not curves
        height = max(4.2, 0.12 * len(groups[0]) * (len(grouped) + 1) + 1.5)
        # The bars take their colours in this order, and each line keeps its own in every panel.
        lines = list(dict.fromkeys(map(_line, [*grouped, *self.measures])))
        panels = plots.panels(figure, len(curves) + with_bars, min(height, 12))
        for axes, (level, measures) in zip(panels, curves.items(), strict=False):
            for one in measures:
                name, colour = plots.label(_name(one)), f"C{lines.index(_line(one))}"
                if one.scores is not None:
                    precision, recall = precision_recall(one.truth, one.scores)
                    # A slope between two thresholds would show precision that none gives.
                    axes.step(recall, precision, where="pre", color=colour)
                bad = one.pooled.bad
                axes.plot(bad.recall, bad.precision, "o", color=colour, label=name, clip_on=False)
            chance = float(measures[0].truth.mean())
            axes.axhline(chance, color="grey", linestyle=":", label="chance")
            axes.set(title=level.capitalize(), xlabel="Recall of BAD", ylabel="Precision of BAD")
            axes.set(xlim=(0, 1), ylim=(0, 1.02))
            axes.legend(fontsize="small")
        if with_bars:
            shares = {
                _name(one): [100 * _flagged_share(counts) for counts in group.values()]
                for one, group in zip(grouped, groups, strict=True)
            }
            plots.bars(panels[-1], f"% of {grouped[0].level} flagged", list(groups[0]), shares)

    def _levels(self) -> dict[str, list[Measure]]:
        levels: dict[str, list[Measure]] = {}
        for one in self.measures:
            levels.setdefault(one.level, []).append(one)
        return levels


def _line(one: Measure) -> tuple[str, bool]:
    return one.detector, one.threshold is None


def _name(one: Measure) -> str:
    cut = "" if one.threshold is None else f" ≥ {one.threshold:.2g}"
    return f"{one.detector}: {one.by}{cut}"


def _mean(pairs: Mapping[str, LabelScores]) -> dict[str, float]:
    names = ("precision", "recall", "f1")
    return {name: fmean(getattr(scores, name) for scores in pairs.values()) for name in names}


def _flagged_share(counts: Confusion) -> float:
    return (counts.tp + counts.fp) / (counts.total or 1)


def _mcc(counts: Confusion) -> str:
    return NONE if counts.one_class else figure(counts.mcc)


def _measure_json(one: Measure) -> dict[str, Any]:
    return {
        "detector": one.detector,
        "level": one.level,
        "by": one.by,
        "threshold": one.threshold,
        **one.pooled.as_json(),
        "false_alarm_rate": one.pooled.false_alarm_rate,
        "mcc_interval": one.interval,
        "mean_mcc": one.mean_mcc,
        "auc": one.auc,
        "best": one.best and {"threshold": one.best[0], "mcc": one.best[1]},
        "against_first": one.difference and asdict(one.difference),
        "languages": {name: counts.as_json() for name, counts in one.languages.items()},
        "categories": {
            name: {"n": counts.total, "bad": counts.bad.support, "flagged": counts.tp + counts.fp}
            for name, counts in one.categories.items()
        },
    }


def _false_alarms(measures: Sequence[Measure]) -> Table:
    title = f"False alarms on {counted(measures[0].pooled.total, 'correct translation')}"
    rows = [[_name(m), f"{m.pooled.fp:,}", f"{m.pooled.false_alarm_rate:.1%}"] for m in measures]
    return Table(title, ["Detector", "Flagged", "Share"], rows)


def _scores(measures: Sequence[Measure]) -> list[Table]:
    first = measures[0].pooled
    title = f"{measures[0].level.capitalize()}: {first.total:,}, of which {first.bad.support:,} BAD"
    rows = []
    for one in measures:
        counts = one.pooled
        labels = [
            getattr(s, f) for s in (counts.ok, counts.bad) for f in ("precision", "recall", "f1")
        ]
        figures = map(figure, [*labels, counts.weighted_f1, counts.f1_multi])
        rows.append([_name(one), *figures, _mcc(counts)])
    columns = ["Detector", "OK P", "R", "F1", "BAD P", "R", "F1", "Wtd F1", "Multi", "MCC"]
    if first.one_class:
        return [Table(title, columns, rows, notes=["One class only at this level, so no MCC."])]
    return [Table(title, columns, rows), _certainty(measures)]


def _certainty(measures: Sequence[Measure]) -> Table:
    columns, notes = ["Detector", "MCC 95%"], []
    rows = [[_name(one), " to ".join(map(figure, one.interval or [None]))] for one in measures]
    if any(one.best for one in measures):
        columns += ["AUC", "Best MCC", "at"]
        notes.append("The best threshold is tuned on this corpus, so its MCC is optimistic.")
        for row, one in zip(rows, measures, strict=True):
            cut, mcc = one.best or (None, None)
            row += [figure(one.auc), figure(mcc), figure(cut)]
    if any(one.difference for one in measures):
        columns += ["Δ MCC", "p"]
        notes.append(f"Δ and p: against {measures[0].detector}, by paired bootstrap of segments.")
        for row, one in zip(rows, measures, strict=True):
            test = one.difference
            row += [figure(test.delta, "+.3f"), p_value(test.p)] if test else [NONE, NONE]
    return Table(f"{measures[0].level.capitalize()}: certainty", columns, rows, notes=notes)


def _by_language(level: str, measures: Sequence[Measure]) -> Table:
    correct = not measures[0].pooled.bad.support
    rows = []
    for pair, counts in measures[0].languages.items():
        own = [one.languages[pair] for one in measures]
        cells = [f"{c.false_alarm_rate:.1%}" if correct else _mcc(c) for c in own]
        rows.append([pair, f"{counts.total:,}", *cells])
    if not correct:
        rows.append(["mean of pairs", "", *(figure(one.mean_mcc) for one in measures)])
    title = f"{level.capitalize()}: {'false alarms' if correct else 'MCC'} by language"
    return Table(title, ["Pair", "n", *map(_name, measures)], rows)


def _by_category(level: str, measures: Sequence[Measure]) -> Table:
    rows = [
        [name, f"{counts.total:,}", f"{counts.bad.support:,}"]
        + [f"{_flagged_share(one.categories[name]):.1%}" for one in measures]
        for name, counts in measures[0].categories.items()
    ]
    columns = ["Category", "n", "BAD", *map(_name, measures)]
    return Table(f"{level.capitalize()}: share flagged by category", columns, rows)
