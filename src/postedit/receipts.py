"""Which files are still just as postedit wrote them, and so hold nobody's work.

A receipt is a file's purpose and stamp, filed under a hash of its path. A lost or
unreadable one costs only a `--force`, so no fault here ends a run.
"""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Literal

from postedit.storage import replacing, stamp, state_folder

Purpose = Literal["copy", "reviewed copy", "records", "report", "requests", "figures", "corpus"]

_VERSION = 1
_KEPT_SECONDS = 90 * 24 * 3600


def _place(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:32]
    return state_folder() / "receipts" / name


def _receipt(path: Path, purpose: Purpose) -> bytes:
    return f"{_VERSION} {purpose} {stamp(path)}".encode()


def keep(path: Path, purpose: Purpose) -> None:
    """Note that postedit has just written this file."""
    place = _place(path)
    with suppress(OSError):
        if path.is_file():
            place.parent.mkdir(0o700, parents=True, exist_ok=True)
            place.write_bytes(_receipt(path, purpose))
            _drop_old(place.parent)


@contextmanager
def writing(path: Path, purpose: Purpose) -> Iterator[Path]:
    """Like `replacing`, with a receipt for the finished file."""
    with replacing(path) as draft:
        yield draft
    keep(path, purpose)


def covers(path: Path, *purposes: Purpose) -> bool:
    """Whether postedit wrote the file for such a purpose, and nobody has saved it since."""
    try:
        return _place(path).read_bytes() in [_receipt(path, purpose) for purpose in purposes]
    except OSError:
        return False


def is_outdated(path: Path, purpose: Purpose) -> bool:
    """Whether there is a receipt, and the file is no longer what it describes."""
    return os.path.exists(_place(path)) and not covers(path, purpose)  # noqa: PTH110


@cache
def _drop_old(folder: Path) -> None:
    """Cached, so that a run of many files sweeps once."""
    oldest = time.time() - _KEPT_SECONDS
    for receipt in folder.iterdir():
        if receipt.stat().st_mtime < oldest:
            receipt.unlink()
