"""A team's files as rows: MT with its post-edit or rated spans, or only a correct translation."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from postedit import corpus
from postedit.corpus import Row
from postedit.errors import PosteditError
from postedit.formats import find_inputs, open_job, read_decisions
from postedit.formats.headings import folded
from postedit.languages import base
from postedit.options.files import ReadOptions
from postedit.segment import Segment
from postedit.train.corpora import check_scores
from postedit.view import plain

log = logging.getLogger("postedit")

_TABLES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm")
_POST_EDIT = re.compile(r"(mt)?pe|post[-_ ]?edit(s|ed|ing)?|ポストエディット|포스트 ?에디팅")
_LEAST_MATCHED = 0.9
_LEAST_SHARED = 10
"""Two files of fewer segments may have the same sources by chance."""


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
        if len({base(draft.tgt_lang), base(final.tgt_lang)} - {""}) > 1:
            raise PosteditError(
                f"{path} is translated into {draft.tgt_lang} and {other} into {final.tgt_lang}. "
                "Give two versions of one job."
            )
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
    lines = [line for _, line in corpus.read_objects(decisions)]
    if not lines:
        raise PosteditError(f"{decisions} holds no decisions. Decide some, and download it again.")
    for line in lines:
        segment = segments[str(line["id"])]
        row = _row(path, segment, mt=line.get("mt") or segment.mt, pe=line.get("output"))
        cleared = []
        for alarm in line.get("false_alarms") or ():
            side, text = alarm.get("side", "mt"), _text(alarm["text"])
            if text and (start := (row.src if side == "src" else row.target).find(text)) >= 0:
                cleared.append((side, start, start + len(text)))
        yield replace(row, fields={"cleared": cleared})


def _is_corpus(path: Path) -> bool:
    return corpus.is_json_lines(path) or path.name.endswith(".tags")


def _post_edit_column(names: Iterable[str]) -> str | None:
    return next((name for name in names if _POST_EDIT.fullmatch(folded(name))), None)


def _corpus(path: Path, pe_column: str | None, options: ReadOptions) -> Iterator[Row]:
    given = {"src": options.src_column, "mt": options.mt_column, "pe": pe_column}
    names = {ours: theirs for ours, theirs in given.items() if theirs}
    read = partial(corpus.read_corpus, path, options.src_lang, options.tgt_lang)
    rows = read(names)
    known = dict.fromkeys(name for row in rows for name in row.fields)
    if pe_column and pe_column not in known:
        raise PosteditError(f"{path} has no field {pe_column!r}. Check --pe-column.")
    if "pe" not in known and (found := _post_edit_column(known)):
        rows = read(names | {"pe": found})
    if not any(row.src for row in rows):
        raise PosteditError(f'{path} has no sources. Give "src", or name them by --src-column.')
    edited = "pe" in known or any(row.pe is not None or row.spans is not None for row in rows)
    for row in rows:
        check_scores(row)
        if row.critical is not None or row.omission is not None:
            raise row.fault("a label for a whole segment. Use postedit train for those.")
        if row.spans is not None:
            yield row
        elif row.mt is not None and row.pe is not None:
            yield replace(_row(path, row.segment(), mt=row.mt, pe=row.pe), place=row.place)
        # Among post-edits, MT that has none is work not done yet, and not a correct translation.
        elif best := row.pe or row.ref or (None if edited else row.target):
            yield replace(_row(path, row.segment(), ref=best), place=row.place)


def _job(path: Path, pe_column: str | None, options: ReadOptions) -> Iterator[Row]:
    drafts = _segments(path, options)
    column = None
    if path.suffix.lower() in _TABLES:
        column = pe_column or _post_edit_column(name for s in drafts.values() for name in s.extra)
    if column is None:
        yield from (_row(path, s, ref=s.mt) for s in drafts.values() if s.state != "skip")
        return
    try:
        finals = _segments(path, replace(options, mt_column=column))
    except PosteditError as error:
        raise PosteditError(str(error).replace("--mt-column", "--pe-column")) from error
    if finals == drafts:
        raise PosteditError(
            f"{path}: --pe-column is the MT's own column. Name that by --mt-column."
        )
    yield from _versions(path, drafts, path, finals)


def _refuse_versions(files: Mapping[Path, Sequence[Row]]) -> None:
    """Two files of final text that are one job: one of them is MT, and must not pass as correct."""
    texts = {
        file: {(row.src, row.tgt_lang): row.ref for row in rows if row.mt is None}
        for file, rows in files.items()
    }
    homes: dict[tuple[str, str], Path] = {}
    for file, own in texts.items():
        shared = Counter(homes.setdefault(key, file) for key in own)
        for other, count in shared.items():
            least = max(_LEAST_SHARED, _LEAST_MATCHED * max(len(own), len(texts[other])))
            if count >= least and any(texts[other].get(key, own[key]) != own[key] for key in own):
                raise PosteditError(
                    f"{other} and {file} are two versions of one job, and both would be taken as "
                    "correct. Put --edited before the later one, or leave out the earlier."
                )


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
    paired = {file.resolve() for file in find_inputs([*files[: len(partners)], *edited])}
    alone = {
        file: list((_corpus if _is_corpus(file) else _job)(file, pe_column, options))
        for file in find_inputs(files[len(partners) :])
        if file.resolve() not in paired
    }
    if pe_column and not any(_is_corpus(f) or f.suffix.lower() in _TABLES for f in alone):
        raise PosteditError("--pe-column is for a table or JSON Lines by itself. Use --edited.")
    _refuse_versions(alone)
    rows = []
    for row in (row for part in [*parts, *alone.values()] for row in part):
        # An empty post-edit is work that was not done yet.
        if not (row.src and row.target) or row.pe == "":
            continue
        if not (row.src_lang and row.tgt_lang):
            raise row.fault("no languages. Give --src-lang and --tgt-lang.")
        rows.append(replace(row, doc=f"{row.file}:{row.doc or ''}"))
    if not rows:
        raise PosteditError(
            f"{files[0]} has no finished segment. Give sources with translations or post-edits."
        )
    return rows
