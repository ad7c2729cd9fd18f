"""Where a run writes, settled before any work is done or paid for."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from postedit import copies, receipts
from postedit.errors import PosteditError
from postedit.formats.registry import format_named, require_name_for
from postedit.options.llm import LlmOptions
from postedit.options.output import OutputOptions
from postedit.receipts import Purpose
from postedit.storage import identity

STANDARD_OUTPUT = Path("-")

# Scripts rewrite these in fresh checkouts, where there is no receipt.
_OWN_CONTENT: dict[Purpose, bytes] = {
    "records": rb'\A\{"file": (null|".*"), "line": (null|\d+), "id": "',
    "report": rb"(?s)\A\s*<!doctype html>.* postedit review</title>",
    "figures": rb'\A\{\s*"format": \d+,\s*"version": "|Drawn by postedit',
}
_HEAD_BYTES = 4096


def settle(
    command: Literal["check", "fix", "apply"],
    jobs: Sequence[Path],
    aids: Iterable[Path | None],
    options: OutputOptions,
    llm: LlmOptions | None = None,
) -> dict[Path, Path]:
    """The file to write for each job, once every output of the command is known to be safe.

    `aids` are the other files that it reads.
    """
    llm = llm or LlmOptions()
    _refuse_contradictions(command, jobs, options)
    writes_jobs = (command != "check" or options.annotate) and not llm.rehearsal
    outputs = _job_outputs(command, jobs, options) if writes_jobs else {}
    own: Purpose = "reviewed copy" if command == "apply" else "copy"
    new: list[tuple[Path, Purpose]] = [(path, "report") for path in options.report]
    new += [(options.json, "records")] if options.json else []
    new += [] if options.in_place else [(path, own) for path in outputs.values()]
    refuse_clashes([*jobs, *aids], [*(path for path, _ in new), llm.batch_out])
    for job, out in outputs.items():
        if known := format_named(job):
            require_name_for(known, job, out)
        # The folders under -o FOLDER are made as they are needed, and a missing job is named later.
        if out == options.output or out.parent.is_dir():
            _require_writable(out)
    for path in (options.json, *options.report, llm.batch_out):
        _require_writable(path)
    for path, purpose in () if options.force else new:
        refuse_loss(path, purpose, named=options.output is not None or purpose != own)
    return outputs


def earlier_outputs(options: OutputOptions) -> Iterator[Path]:
    """What the same command left before, which its search for jobs must pass over."""
    if options.output and options.output.is_dir():
        yield options.output
    if options.json and options.json.is_file() and _looks_ours(options.json, "records"):
        yield options.json


def _refuse_contradictions(command: str, jobs: Sequence[Path], options: OutputOptions) -> None:
    named = bool(options.output or options.in_place)
    if not jobs and (named or options.annotate):
        raise PosteditError("Only files can be written. Take each result's `output` instead.")
    if command == "check" and named != options.annotate:
        raise PosteditError(
            "check writes a job only with --annotate, and then needs -o OUT or --in-place. "
            "For the findings alone, use --report or --json."
        )
    if options.output and options.in_place:
        raise PosteditError("Give either -o or --in-place, not both.")


def _job_outputs(command: str, jobs: Sequence[Path], options: OutputOptions) -> dict[Path, Path]:
    if options.in_place:
        if memory := next((job for job in jobs if job.suffix.lower() == ".tmx"), None):
            raise PosteditError(f"{memory} is a memory that others share. Write a copy with -o.")
        return {job: job for job in jobs}
    if options.output:
        return _named_outputs(jobs, options.output)
    name = copies.reviewed if command == "apply" else copies.fixed
    return {job: name(job) for job in jobs}


def _named_outputs(paths: Sequence[Path], out: Path) -> dict[Path, Path]:
    if out == STANDARD_OUTPUT:
        raise PosteditError("-o needs a file. For records on standard output, use --json -.")
    _refuse_option_as_name(out)
    if len(paths) == 1:
        # A job cannot be opened without its extension, so such a name must mean a folder.
        lacks_extension = not (out.suffix or out.exists()) and format_named(paths[0])
        if not (out.is_dir() or lacks_extension):
            return {paths[0]: out}
    elif out.is_file() or (not out.exists() and out.suffix in {p.suffix or None for p in paths}):
        raise PosteditError(f"With several files, -o names a folder, and {out} is none.")
    whole = {path: Path(os.path.normpath(path.absolute())) for path in paths}
    if len({Path(path.anchor) for path in whole.values()}) > 1:
        raise PosteditError(
            f"The inputs are on several drives, so {out} cannot mirror their folders. "
            "Run the command once for each drive."
        )
    root = os.path.commonpath([path.parent for path in whole.values()])
    return {path: out / whole[path].relative_to(root) for path in paths}


def refuse_loss(path: Path, purpose: Purpose, named: bool = True) -> None:
    """Only an empty file, or one that we wrote for the same purpose and holds no work, may go.

    A run may take hours, so it asks again before it writes.
    """
    if path == STANDARD_OUTPUT or not path.is_file():
        return
    if not named or copies.is_fixed(path):
        why = "may hold a reviewer's work"
    elif purpose == "records" and path.stat().st_size and receipts.is_outdated(path, purpose):
        why = "may hold someone's work"  # Records with edited outputs serve as decisions.
    elif path.stat().st_size == 0 or receipts.covers(path, purpose) or _looks_ours(path, purpose):
        return
    elif purpose == "reviewed copy" and receipts.covers(path, "copy"):
        return  # Decisions supersede the draft that they were made on, but not the reverse.
    else:
        why = "may hold someone's work"
    raise PosteditError(f"{path} exists, and {why}. Name another file, or replace it with --force.")


def _looks_ours(path: Path, purpose: Purpose) -> bool:
    if purpose not in _OWN_CONTENT:
        return False
    with path.open("rb") as stream:
        start = stream.read(_HEAD_BYTES)
        # A PDF names its creator last, before a table that grows with it.
        rest = stream.read() if start.startswith(b"%PDF") else b""
    return bool(re.search(_OWN_CONTENT[purpose], start + rest))


def refuse_clashes(read: Iterable[Path | None], written: Iterable[Path | None]) -> None:
    """Nothing that is read may be overwritten, and nothing written twice."""
    inputs, seen = {identity(path) for path in read if path}, set()
    for path in written:
        if path is None or path == STANDARD_OUTPUT or path.is_char_device():
            continue
        _refuse_option_as_name(path)
        file = identity(path)
        if file in inputs:
            raise PosteditError(
                f"{path} is one of the inputs. Write somewhere else, or edit a job with --in-place."
            )
        if file in seen:
            raise PosteditError(f"{path} is named for two outputs. Give each its own file.")
        seen.add(file)


def _refuse_option_as_name(path: Path) -> None:
    """In `--json --model none`, the parser takes `--model` for the file."""
    if str(path).startswith("--") or str(path) == "-o":
        raise PosteditError(f"The option before {path} needs the name of a file to write.")


def _require_writable(path: Path | None) -> None:
    if path is None or path == STANDARD_OUTPUT or (path.exists() and not path.is_file()):
        if path and path.is_dir():
            raise PosteditError(f"{path} is a folder. Name the file to write.")
        return
    if not path.parent.is_dir():
        raise PosteditError(
            f"Cannot write {path}: there is no folder {path.parent}. Make it first."
        )
    if not os.access(path.parent, os.W_OK):
        raise PosteditError(f"Cannot write {path}: permission denied. Name another folder.")
    # Replacing a file needs only its folder's permission, and would pass over the file's own.
    if path.exists() and not os.access(path, os.W_OK):
        raise PosteditError(f"{path} is read-only. Name another file, or make it writable.")


@contextmanager
def claimed(
    read: Iterable[Path | None], written: Iterable[Path | None], purpose: Purpose, force: bool
) -> Iterator[None]:
    """For the research commands: check the files that the block writes, and keep receipts."""
    files = [path for path in written if path and path != STANDARD_OUTPUT]
    refuse_clashes(read, files)
    for path in files:
        _require_writable(path)
        if not force:
            refuse_loss(path, purpose)
    yield
    for path in files:
        receipts.keep(path, purpose)
