"""What a detector said of each row: from a model, `check --json` records, or a file of tags."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from postedit import corpus
from postedit.corpus import Mark, Row
from postedit.errors import PosteditError
from postedit.report.records import record
from postedit.segment import Scores

_SEGMENTS_A_CALL = 256


@dataclass(frozen=True, slots=True)
class Prediction:
    """What a detector cannot say is None."""

    spans: Sequence[Mark] | None = None
    src_spans: Sequence[Mark] | None = None
    gaps: Sequence[int] | None = None
    label: bool | None = None
    risk: float | None = None
    critical: float | None = None
    scores: Scores = field(default_factory=dict)
    signals: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Detector:
    name: str
    predictions: Sequence[Prediction]
    output: str = "findings"
    """What its decisions are called: findings, or tags."""
    thresholds: Mapping[str, float] = field(default_factory=dict)
    signature: str = ""


def run_model(model: str, rows: Sequence[Row], **options: Any) -> Detector:
    """Check each row on its own, with the options of `postedit.check`."""
    import postedit
    from postedit.detect.encoder.manifest import find
    from postedit.report.progress import progress

    thresholds = {} if model == "none" else find(model).thresholds
    predictions: list[Prediction] = []
    with progress() as advance:
        for start in range(0, len(rows), _SEGMENTS_A_CALL):
            part = rows[start : start + _SEGMENTS_A_CALL]
            segments = [replace(row.segment(), doc=None, id=row.place) for row in part]
            run = postedit.check(segments, model=model, scores=model != "none", **options)
            for row, result in zip(part, run, strict=True):
                told = _from_record(row.place, record(result))
                predictions.append(replace(told, signals=result.signals))
            advance(len(predictions), len(rows))
    return Detector(model, predictions, "findings", thresholds, run.summary.signature)


def read_predictions(path: Path, rows: Sequence[Row]) -> Detector:
    """A file with one line for each row, in the same order."""
    if corpus.is_json_lines(path) or path.suffix == ".tsv":
        theirs = corpus.read_corpus(path)
        _check_count(path, len(theirs), rows)
        predictions = [_from_row(their, row) for their, row in zip(theirs, rows, strict=True)]
        output = "findings" if "findings" in theirs[0].fields else "tags"
        return Detector(str(path), predictions, output)
    lines = list(corpus.read_lines(path))
    while len(lines) > len(rows) and not lines[-1].strip():
        lines.pop()
    _check_count(path, len(lines), rows)
    predictions = [_from_tags(f"{path}:{at + 1}", lines[at], row) for at, row in enumerate(rows)]
    return Detector(str(path), predictions, "tags")


def _check_count(path: Path, count: int, rows: Sequence[Row]) -> None:
    if count != len(rows):
        raise PosteditError(
            f"{path} has {count} segments and the corpus has {len(rows)}. "
            "Give one prediction a segment, in the corpus's order."
        )


def _from_tags(place: str, line: str, row: Row) -> Prediction:
    word = line.strip().upper()
    label = {**corpus.LABELS, **corpus.TAGS}.get(word) if row.words is None else None
    if label is not None or word in corpus.LABELS:
        return Prediction(label=corpus.LABELS.get(word, label))
    if row.words is None:
        raise PosteditError(
            f"{place}: {row.place} has no words to tag. Give ERR or NOT, or JSON Lines with spans."
        )
    spans, gaps = corpus.parse_tags(place, line, row.words)
    return Prediction(spans, gaps=gaps)


def _from_row(their: Row, row: Row) -> Prediction:
    if their.mt is not None and their.mt.removesuffix(corpus.EOS).rstrip() != row.target.rstrip():
        raise their.fault(f"the translation is not that of {row.place}. Keep the corpus's order.")
    if "findings" in their.fields:
        return _from_record(their.place, their.fields)
    label = their.omission if their.critical is None else their.critical
    if label is None and their.spans is None:
        raise their.fault('no prediction. Give "findings", "spans", "label" or "omission".')
    return Prediction(their.spans, their.src_spans, their.gaps, label)


def _from_record(place: str, fields: Mapping[str, Any]) -> Prediction:
    if fields.get("status") == "failed":
        raise PosteditError(
            f"{place}: the check of this segment failed ({fields.get('error')}), and it would "
            "count as clean. Check it again."
        )
    try:
        sides: dict[str, list[Mark]] = {"src": [], "mt": []}
        for found in fields["findings"]:
            mark = Mark(int(found["start"]), int(found["end"]), found["kind"], found["severity"])
            sides[found["side"]].append(mark)
        scores = {
            channel: [(int(start), int(end), _number(p)) for start, end, p in entries]
            for channel, entries in (fields.get("scores") or {}).items()
        }
        risk, critical = (
            None if fields.get(name) is None else _number(fields[name])
            for name in ("risk", "critical")
        )
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise PosteditError(
            f"{place}: a damaged record ({error!r}). Write it with postedit check --json."
        ) from None
    return Prediction(sides["mt"], sides["src"], risk=risk, critical=critical, scores=scores)


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError(f"{value} is no score")
    return float(value)
