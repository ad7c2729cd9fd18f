"""Write a job, and prove that it reads back as intended before it replaces anything."""

import re
import shutil
from collections import ChainMap
from collections.abc import Mapping, MutableMapping
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import cast

from postedit import marks, receipts
from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.job import Change, Job
from postedit.formats.registry import TEXT_PAIR, format_of, require_name_for
from postedit.options.files import WriteOptions
from postedit.segment import Segment
from postedit.storage import identity, replacing

_SURROGATE = re.compile(r"[\ud800-\udfff]")


def objection(job: Job, segment: Segment, output: str) -> str | None:
    """Why this target may not be written to this segment, or None if it may."""
    if segment.state == "locked":
        return "the segment is locked"
    if segment.state == "skip":
        return "the file marks the segment as not translatable, or not yet translated"
    if _SURROGATE.search(output):
        return "the target holds half of a surrogate pair, which is no character"
    if len(output) > limits.SEGMENT_CHARACTERS:
        return f"the target is longer than {limits.SEGMENT_CHARACTERS:,} characters"
    length = len(marks.strip(output) if job.has_codes else output)
    if segment.max_length is not None and length > segment.max_length:
        return f"the target has {length} characters, and the file allows {segment.max_length}"
    return job.refusal(segment, output)


def save(
    job: Job,
    out: Path,
    changes: Mapping[str, Change],
    options: WriteOptions,
    annotate: bool = False,
    purpose: receipts.Purpose = "copy",
) -> list[str]:
    """Write the job with these changes to `out`, which may be its own file. Returns notices."""
    out = Path(out)
    _check_destination(job, out)
    _check_unchanged(job)
    changes = _vetted(job, changes)
    edited = any(change.output is not None for change in changes.values())
    rewritten, in_place = annotate or edited, identity(out) == identity(job.path)
    if in_place and not rewritten:
        return []
    with replacing(out) as draft:
        if rewritten:
            with draft.open("wb") as stream:
                job.write(stream, changes, options, annotate)
            _check_unchanged(job)
            _read_back(job, draft, out, changes)
        else:
            shutil.copyfile(job.path, draft)
        _check_unchanged(job)
    if not in_place:
        receipts.keep(out, purpose)
    notices = job.notices(changes, options) if rewritten else []
    if edited and options.track_changes and not job.tracks_changes:
        notices.append(f"{job.path.name} is not a Trados file, so its edits are not tracked.")
    return notices


def _check_destination(job: Job, out: Path) -> None:
    if out.is_dir():
        raise PosteditError(f"{out} is a folder. Name the file to write.")
    own = format_of(job.path, job.options)
    if own is TEXT_PAIR and identity(out) == identity(Path(job.options.source or "")):
        raise PosteditError(f"{out} is the source text. Name another file to write.")
    require_name_for(own, job.path, out)


def _check_unchanged(job: Job) -> None:
    if job.changed_on_disk():
        raise PosteditError(
            f"{job.path} has changed since it was read, so nothing was written. "
            "Run the command again."
        )


def _vetted(job: Job, changes: Mapping[str, Change]) -> Mapping[str, Change]:
    """The changes, without edits that change nothing, since those would still reset a state."""
    # The changes may be too many for memory, so they are not copied.
    idle: dict[str, Change] = {}
    found = 0
    for segment in job.segments() if changes else ():
        change = changes.get(segment.id)
        if change is None:
            continue
        found += 1
        if change.output == segment.mt:
            idle[segment.id] = replace(change, output=None)
        elif change.output is not None and (reason := objection(job, segment, change.output)):
            raise PosteditError(
                f"{job.path}, line {segment.line}: cannot change segment {segment.id}: "
                f"{reason.rstrip('.')}. Nothing was written."
            )
    if found < len(changes):
        unknown = set(changes).difference(segment.id for segment in job.segments())
        raise PosteditError(f"{job.path} has no segment {min(unknown)!r}. Nothing was written.")
    # A ChainMap writes only to its first mapping.
    return ChainMap(idle, cast("MutableMapping[str, Change]", changes)) if idle else changes


def _read_back(job: Job, draft: Path, out: Path, changes: Mapping[str, Change]) -> None:
    try:
        copy = format_of(job.path, job.options).open(draft, job.options_for_copy())
        fault = _first_difference(job, copy, changes)
    except PosteditError as error:
        fault = f"it could not be read again ({str(error).replace(str(draft), out.name)})"
    if fault:
        raise PosteditError(
            f"Did not write {out}, because {fault}. {job.path} is untouched. "
            "Make this edit in your own tool, and please report the fault."
        )


def _first_difference(job: Job, copy: Job, changes: Mapping[str, Change]) -> str | None:
    for old, new in zip_longest(job.segments(), copy.segments()):
        if old is None or new is None:
            return "it would hold another number of segments"
        change = changes.get(old.id)
        expected = old.mt if change is None or change.output is None else change.output
        if (new.id, new.src, new.mt) != (old.id, old.src, expected):
            return f"segment {old.id} (line {old.line}) would not read back as intended"
    return None
