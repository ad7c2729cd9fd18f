"""Runs of `fix` over the same segments, read from their records or made on the spot."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from postedit import corpus
from postedit.corpus import Row
from postedit.errors import PosteditError
from postedit.evaluate.systems import check_in_step, names_of
from postedit.evaluate.tables import FORMAT
from postedit.formats import open_job
from postedit.options.files import ReadOptions
from postedit.options.llm import CorrectOptions
from postedit.options.values import build
from postedit.pipeline.destinations import refuse_clashes
from postedit.report.records import record
from postedit.segment import Segment
from postedit.storage import make_folder, replacing

_COSTS = ("prompt_tokens", "completion_tokens", "cost", "latency")


@dataclass(frozen=True)
class Corrected:
    """The records of one `fix`, with the mean tokens, cost and seconds that a segment took."""

    name: str
    rows: Sequence[Row]
    usage: Mapping[str, float | None]


def read_runs(paths: Sequence[Path], tgt_lang: str | None = None) -> list[Corrected]:
    """Records of `fix --json`. Usage comes from NAME.usage.json, or each record's `usage`."""
    runs: list[Corrected] = []
    for name, path in zip(names_of(paths), paths, strict=True):
        rows = corpus.read_corpus(path, tgt_lang=tgt_lang)
        check_in_step(path, rows, paths[0], runs[0].rows if runs else rows)
        beside = path.with_suffix(".usage.json")
        if beside.exists():
            usages = [(str(beside), corpus.read_json(beside))]
        else:
            usages = [(row.place, row.fields["usage"]) for row in rows if "usage" in row.fields]
        runs.append(Corrected(name, rows, {cost: _mean_of(usages, cost) for cost in _COSTS}))
    return runs


def _mean_of(usages: Sequence[tuple[str, Any]], name: str) -> float | None:
    values = []
    for place, usage in usages:
        try:
            if usage.get("format", FORMAT) > FORMAT:
                raise PosteditError(f"{place} has a newer format. Upgrade postedit.")
            if usage.get(name) is not None:
                values.append(float(np.asarray_chkfinite(usage[name], dtype=float)))
        except (AttributeError, TypeError, ValueError):
            raise PosteditError(
                f"{place}: bad usage. Give numbers for {', '.join(_COSTS)}."
            ) from None
    return fmean(values) if values else None


def run_contexts(
    job: Path,
    contexts: Sequence[str],
    save: Path | None = None,
    force: bool = False,
    **options: Any,
) -> list[Corrected]:
    """Correct every segment once for each context, as the paper does: directly and unverified.

    `options` go to `postedit.fix`. The cache is off, since a cached reply has no cost or latency.
    """
    import postedit

    for context in contexts:
        build(CorrectOptions, {"context": context})  # A wrong name must not follow a paid run.
    if options.get("dry_run") or options.get("batch_out") or options.get("batch_in"):
        raise PosteditError(
            "The analysis needs replies. Use --dry-run and batch files with postedit fix --json, "
            "and give its records here."
        )
    if save:
        _prepare_folder(save, job, contexts, force)
    paper = {"all": True, "strategy": "direct", "verify": False, "model": "none", "rules": False}
    segments = _segments_of(job, options.pop("src_lang", None), options.pop("tgt_lang", None))
    runs = []
    for context in dict.fromkeys(contexts):
        run = postedit.fix(segments, **{**paper, "cache": False, **options, "context": context})
        records = [record(result) for result in run]
        total = asdict(run.summary.usage) if run.summary.usage else {}
        usage = {name: total.get(name) and total[name] / len(records) for name in _COSTS}
        usage["latency"] = total.get("latency")
        if save:
            corpus.write_rows(save / f"{context}.jsonl", records)
            with replacing(save / f"{context}.usage.json") as draft:
                draft.write_text(json.dumps({"format": FORMAT, **usage}) + "\n")
        rows = [corpus.parse_row(f"{job}:{r['line'] or r['id']}", r) for r in records]
        runs.append(Corrected(context, rows, usage))
    return runs


def _prepare_folder(folder: Path, job: Path, contexts: Sequence[str], force: bool) -> None:
    paths = [folder / f"{context}.jsonl" for context in dict.fromkeys(contexts)]
    refuse_clashes([job], paths)
    # These replies are in no cache, so even our own untouched records are worth keeping.
    if not force and (kept := next(filter(Path.exists, paths), None)):
        raise PosteditError(
            f"{kept} exists, and may hold replies that were paid for. "
            "Name another folder, or replace it with --force."
        )
    make_folder(folder)


def _segments_of(job: Path, src_lang: str | None, tgt_lang: str | None) -> list[Segment]:
    if not corpus.is_json_lines(job):
        return list(open_job(job, ReadOptions(src_lang, tgt_lang)).segments())
    return [
        replace(row.segment(), id=str(number), line=number, extra=_passed_on(row))
        for number, row in enumerate(corpus.read_corpus(job, src_lang, tgt_lang), 1)
    ]


def _passed_on(row: Row) -> dict[str, Any]:
    return {
        name: row.fields[name] for name in ("ref", "pe", "domain", "category") if name in row.fields
    }
