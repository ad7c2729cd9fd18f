"""Where a run writes, settled before any work is done or paid for."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from postedit.errors import PosteditError
from postedit.options.output import OutputOptions

STANDARD_OUTPUT = Path("-")


def _identity(path: Path) -> object:
    try:
        stat = path.stat()
    except OSError:
        return os.path.realpath(path)
    return stat.st_dev, stat.st_ino


def fixed_name(path: Path) -> Path:
    return path.with_name(f"{path.stem}.fixed{path.suffix}")


def job_outputs(paths: Sequence[Path], options: OutputOptions) -> dict[Path, Path]:
    """The file to write for each input."""
    out = options.output
    if options.in_place:
        if out:
            raise PosteditError("Give either -o or --in-place, not both.")
        if memory := next((path for path in paths if path.suffix.lower() == ".tmx"), None):
            raise PosteditError(f"{memory} is a memory that others share. Write a copy with -o.")
        return {path: path for path in paths}
    if out == STANDARD_OUTPUT:
        raise PosteditError("-o needs a file. For records on standard output, use --json -.")
    if out is None:
        outputs = {path: fixed_name(path) for path in paths}
    elif len(paths) == 1 and not out.is_dir():
        outputs = {paths[0]: out}
    elif out.is_file() or (not out.exists() and out.suffix in {p.suffix or None for p in paths}):
        raise PosteditError(f"With several files, -o names a folder, and {out} is none.")
    else:
        whole = {path: Path(os.path.normpath(path.absolute())) for path in paths}
        root = os.path.commonpath([path.parent for path in whole.values()])
        outputs = {path: out / whole[path].relative_to(root) for path in paths}
    for output in outputs.values():
        # A reviewer may have worked in such a file. Only one named outright is the user's choice.
        chosen = output == out and not output.stem.endswith(".fixed")
        if output.exists() and not (chosen or options.force):
            raise PosteditError(
                f"{output} exists, and may hold a reviewer's work. "
                "Replace it with --force, or name another file with -o."
            )
    return outputs


def refuse_clashes(read: Iterable[Path | None], written: Iterable[Path | None]) -> None:
    """Nothing that is read may be overwritten, and nothing written twice."""
    inputs, seen = {_identity(path) for path in read if path}, set()
    for path in written:
        if path is None or path == STANDARD_OUTPUT or path.is_char_device():
            continue
        identity = _identity(path)
        if identity in inputs:
            raise PosteditError(
                f"{path} is one of the inputs. Name another file, or edit a job with --in-place."
            )
        if identity in seen:
            raise PosteditError(f"{path} is named for two outputs. Give each its own file.")
        seen.add(identity)


def require_writable(path: Path | None) -> None:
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
