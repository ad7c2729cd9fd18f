"""From the paths that a user names to the files to read."""

import glob
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from postedit import copies, receipts
from postedit.errors import PosteditError
from postedit.formats.registry import FORMATS

_SUFFIXES = frozenset(suffix for known in FORMATS for suffix in known.suffixes)
# Hidden files, the lock files of Office and LibreOffice, and what macOS adds to an archive.
_IGNORED = (".", "~$", "__MACOSX")


def find_inputs(paths: Iterable[Path | str], aside: Sequence[Path] = ()) -> list[Path]:
    """The named files, and the jobs in the named folders, in order and each once.

    A search leaves out the files and folders in `aside`, unless it starts inside one of them.
    """
    found: dict[Path, Path] = {}
    for given in map(Path, paths):
        left_out = [path for path in map(_real, aside) if not _real(given).is_relative_to(path)]
        for path in _matches(given, left_out):
            files = list(_jobs_in(path, left_out)) if path.is_dir() else [path]
            if not files:
                raise PosteditError(
                    f"{path} holds no XLIFF, TMX, PO, xlsx, CSV, TSV or JSON Lines file. "
                    "Name another folder, or the files themselves."
                )
            for file in files:
                found.setdefault(_real(file), file)
    return list(found.values())


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _matches(path: Path, left_out: Sequence[Path]) -> list[Path]:
    """Windows's shells leave `*.xlf` to the program. A pattern passes over what a folder does."""
    if os.path.lexists(path) or not any(wildcard in str(path) for wildcard in "*?"):
        return [path]
    pattern = str(path).replace("[", "[[]")
    found = map(Path, sorted(glob.iglob(pattern, recursive=True)))  # noqa: PTH207
    return [match for match in found if not _is_passed_over(match, left_out)] or [path]


def _jobs_in(folder: Path, left_out: Sequence[Path]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not name.startswith(_IGNORED))
        for name in sorted(names):
            file = Path(parent, name)
            if file.suffix.lower() in _SUFFIXES and not _is_passed_over(file, left_out):
                yield file


def _is_passed_over(file: Path, left_out: Sequence[Path]) -> bool:
    """Litter, and what earlier runs wrote: records and workbooks would read as jobs."""
    return (
        file.name.startswith(_IGNORED)
        or copies.is_copy(file)
        or file.stem.endswith(".decisions")
        or any(map(_real(file).is_relative_to, left_out))
        or receipts.covers(file, "records", "report", "requests")
    )


def _refuse(error: OSError) -> None:
    raise PosteditError(
        f"Cannot search {error.filename}: {error.strerror}. Check its permissions."
    ) from error
