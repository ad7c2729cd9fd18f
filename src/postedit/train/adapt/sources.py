"""A team's files as rows: MT with its post-edit or rated spans, or only a correct translation."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from postedit import corpus
from postedit.corpus import Row
from postedit.errors import PosteditError
from postedit.formats import find_inputs, open_job, read_decisions
from postedit.options.files import ReadOptions
from postedit.segment import Segment
from postedit.train.corpora import check_scores
from postedit.view import plain

log = logging.getLogger("postedit")

_TABLES = (".csv", ".tsv", ".tab", ".xlsx")
_LEAST_MATCHED = 0.9


def _text(marked: str) -> str:
    return plain(marked).text.strip()


def _row(path: Path, segment: Segment, **texts: str | None) -> Row:
    mt, ref, pe = (text and _text(text) for text in map(texts.get, ("mt", "ref", "pe")))
    return Row(
        f"{path}:{segment.line or segment.id.replace(':', '.')}", _text(segment.src), mt, ref, pe,
        segment.src_lang, segment.tgt_lang, segment.doc,
    )  # fmt: skip


def _segments(path: Path, options: ReadOptions) -> dict[str, Segment]:
    return {segment.id: segment for segment in open_job(path, options).segments()}


def _versions(
    path: Path, drafts: dict[str, Segment], other: Path, finals: dict[str, Segment]
) -> Iterator[Row]:
    same = [
        key for key in drafts if key in finals and _text(drafts[key].src) == _text(finals[key].src)
    ]
    most = max(len(drafts), len(finals))
    if len(same) < _LEAST_MATCHED * most:
        raise PosteditError(
            f"{path} has {len(drafts)} segments and {other} has {len(finals)}, of which "
            f"{len(same)} share their id and source. Give two versions of one job."
        )
    if len(same) < most:
        log.warning("%s: left out %d segments that differ from %s.", path, most - len(same), other)
    for key in same:
        draft, final = drafts[key], finals[key]
        # Nobody could have edited a locked segment, so it is no evidence of being right.
        if draft.state not in ("skip", "locked") and final.state != "skip":
            yield _row(path, draft, mt=draft.mt, pe=final.mt)


def _edited(path: Path, other: Path, options: ReadOptions) -> Iterator[Row]:
    if path.is_dir() != other.is_dir():
        raise PosteditError(f"Only one of {path} and {other} is a folder. Give two of a kind.")
    for file in find_inputs([path]):
        twin = other / file.relative_to(path) if path.is_dir() else other
        yield from _versions(file, _segments(file, options), twin, _segments(twin, options))


def _decided(path: Path, decisions: Path, options: ReadOptions) -> Iterator[Row]:
    job = open_job(path, options)
    segments = {segment.id: segment for segment in job.segments()}
    # This refuses decisions that are malformed, stale or for another file.
    read_decisions(job, decisions)
    for _, line in corpus.read_objects(decisions):
        segment = segments[str(line["id"])]
        row = _row(path, segment, mt=line.get("mt") or segment.mt, pe=line.get("output"))
        cleared = []
        for alarm in line.get("false_alarms") or ():
            side, text = alarm.get("side", "mt"), _text(alarm["text"])
            if (start := (row.src if side == "src" else row.target).find(text)) >= 0:
                cleared.append((side, start, start + len(text)))
        yield replace(row, fields={"cleared": cleared})


def _alone(path: Path, pe_column: str | None, options: ReadOptions) -> Iterator[Row]:
    if corpus.is_json_lines(path) or path.name.endswith(".tags"):
        for row in corpus.read_corpus(path, options.src_lang, options.tgt_lang):
            check_scores(row)
            if row.critical is not None or row.omission is not None:
                raise row.fault("a label for a whole segment. Use postedit train for those.")
            if row.spans is not None:
                yield row
                continue
            best = row.pe if row.pe is not None else row.ref
            if row.mt is not None and row.pe is not None:
                yield replace(_row(path, row.segment(), mt=row.mt, pe=best), place=row.place)
            else:
                yield replace(_row(path, row.segment(), ref=best or row.mt), place=row.place)
        return
    drafts, finals = _segments(path, options), None
    if pe_column:
        finals = _segments(path, replace(options, mt_column=pe_column))
    elif path.suffix.lower() in _TABLES:
        with suppress(PosteditError):
            finals = _segments(path, replace(options, mt_column="pe"))
    if finals is not None and finals != drafts:
        yield from _versions(path, drafts, path, finals)
    elif pe_column:
        raise PosteditError(
            f"{path}: --pe-column is the MT's own column. Name that by --mt-column."
        )
    else:
        yield from (_row(path, s, ref=s.mt) for s in drafts.values() if s.state != "skip")


def read(
    files: Sequence[Path],
    edited: Sequence[Path],
    decisions: Sequence[Path],
    pe_column: str | None,
    options: ReadOptions,
) -> list[Row]:
    """`edited` or `decisions` belong to the first of `files`, in order. The rest stand alone."""
    if edited and decisions:
        raise PosteditError("Give --edited or --decisions, not both. postedit apply joins them.")
    partners, pair = (edited, _edited) if edited else (decisions, _decided)
    if len(partners) > len(files):
        raise PosteditError(f"{partners[-1]} has no FILE to go with. Name one for each.")
    parts = [pair(file, other, options) for file, other in zip(files, partners, strict=False)]
    parts += [_alone(file, pe_column, options) for file in find_inputs(files[len(partners) :])]
    rows = []
    for row in (row for part in parts for row in part):
        # An empty post-edit is work that was not done yet.
        if not (row.src and row.target) or row.pe == "":
            continue
        if not (row.src_lang and row.tgt_lang):
            raise row.fault("no languages. Give --src-lang and --tgt-lang.")
        file = row.place.rpartition(":")[0]
        rows.append(replace(row, doc=f"{file}:{row.doc or ''}"))
    if not rows:
        raise PosteditError(
            f"{files[0]} has no translated segment. Give sources with translations."
        )
    return rows
