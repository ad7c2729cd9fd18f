"""From the paths that a user names to the files to read."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from postedit.errors import PosteditError
from postedit.formats.registry import FORMATS

_SUFFIXES = frozenset(suffix for known in FORMATS for suffix in known.suffixes)
# Hidden files, the lock files of Office and LibreOffice, and what macOS adds to an archive.
_IGNORED = (".", "~$", "__MACOSX")


def find_inputs(paths: Iterable[Path | str]) -> list[Path]:
    """The named files, and the jobs in the named folders, in order and each once."""
    found: dict[str, Path] = {}
    for path in map(Path, paths):
        files = list(_jobs_in(path)) if path.is_dir() else [path]
        if not files:
            raise PosteditError(
                f"{path} holds no XLIFF, TMX, PO, xlsx, CSV, TSV or JSON Lines file. "
                "Name another folder, or the files themselves."
            )
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _jobs_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not name.startswith(_IGNORED))
        for name in sorted(names):
            file = Path(parent, name)
            wanted = file.suffix.lower() in _SUFFIXES and not name.startswith(_IGNORED)
            if wanted and not _is_ours(file):
                yield file


def _is_ours(file: Path) -> bool:
    """What `fix` and the review page write. People also name files `reviewed` themselves."""
    if file.stem.endswith(".reviewed"):
        return file.with_name(file.stem.removesuffix(".reviewed") + file.suffix).exists()
    return file.stem.endswith((".fixed", ".decisions"))


def _refuse(error: OSError) -> None:
    raise PosteditError(
        f"Cannot search {error.filename}: {error.strerror}. Check its permissions."
    ) from error
