"""Fit a model's thresholds on rows that it has not learnt, as `postedit check` runs it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from postedit.corpus import Row
from postedit.detect.encoder.manifest import Manifest
from postedit.evaluate.detection import Measure, Settings, measure
from postedit.evaluate.detectors import Detector, run_model
from postedit.evaluate.labels import Task
from postedit.evaluate.tables import Table, figure
from postedit.train.recipe import Machine

_CHANCE_AUC = 0.55


def checked(model: Manifest, rows: Sequence[Row], machine: Machine, rules: bool) -> Detector:
    options = {"device": machine.device, "threads": machine.threads}
    return run_model(str(model.folder.resolve()), rows, rules=rules, cache=False, **options)


def measured(task: Task, rows: Sequence[Row], detector: Detector) -> list[Measure]:
    return measure(task, rows, [detector], Settings(samples=0))


def cut(threshold: float) -> float:
    """Strictly between 0 and 1, so that --sensitivity can still move it."""
    return min(max(round(threshold, 4), 0.0001), 0.9999)


def fit_thresholds(
    model: Manifest, held: Mapping[Task, Sequence[Row]], machine: Machine
) -> tuple[dict[str, float], Table]:
    """The cut with the best MCC for each channel that has labels, and the figures at it."""
    thresholds, lines, useless = {}, [], []
    for task, rows in held.items():
        detector = checked(model, rows, machine, rules=False)
        # A record's `critical` is lowered where nothing was found, which the old cut decided.
        raw = [replace(p, critical=p.signals.get("critical", 0)) for p in detector.predictions]
        for one in measured(task, rows, replace(detector, predictions=raw)):
            if one.best and one.by in model.token_channels + model.segment_channels:
                thresholds[one.by] = cut(one.best[0])
                figures = map(figure, (one.best[0], one.best[1], one.auc))
                lines.append([one.by, one.level, f"{len(rows):,}", *figures])
                if one.auc is not None and one.auc < _CHANCE_AUC:
                    useless.append(one.by)
    columns = ["Channel", "Level", "Segments", "Threshold", "MCC", "AUC"]
    notes = ["The thresholds were fitted on these segments, so the MCC is optimistic."]
    if useless:
        notes.append(
            f"No better than chance: {', '.join(useless)}. Train for longer, or if the loss "
            "stopped falling early, with a larger --batch or a lower --rate."
        )
    return thresholds, Table("Held-out figures", columns, lines, labels=2, notes=notes)
