"""Where postedit keeps its own files, and how any file is written safely."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from postedit.errors import PosteditError


def cache_folder(*parts: str) -> Path:
    """A folder of the cache, made if need be, that only its owner can read."""
    folder = Path(os.environ.get("POSTEDIT_CACHE") or platformdirs.user_cache_dir("postedit"))
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        for part in parts:
            folder /= part
            folder.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise PosteditError(
            f"Cannot make the cache {folder}: {error.strerror}. "
            "Set POSTEDIT_CACHE to a folder that you can write to."
        ) from error
    return folder


def models_folder() -> Path:
    chosen = os.environ.get("POSTEDIT_MODELS")
    return Path(chosen) if chosen else cache_folder("models")


def settings_folder() -> Path:
    return Path(os.environ.get("POSTEDIT_CONFIG") or platformdirs.user_config_dir("postedit"))


def state_folder() -> Path:
    return Path(os.environ.get("POSTEDIT_CONFIG") or platformdirs.user_state_dir("postedit"))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PosteditError(
            f"Cannot make {folder}: {error.strerror}. Name another folder."
        ) from error


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Differs once the file has been written to or replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def identity(path: Path) -> object:
    """Equal for two names of one file, even before it exists."""
    with suppress(OSError):
        status = path.stat()
        # Some network and cloud drives give every file the number 0.
        if status.st_ino:
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that becomes `path` only if the block finishes."""
    # A device or a pipe is written to, never replaced.
    special = path.exists() and not path.is_file()
    target = path if special else Path(os.path.realpath(path))
    folder = Path(tempfile.gettempdir()) if special else target.parent
    draft = folder / f".postedit-{uuid.uuid4().hex[:12]}{path.suffix}"
    try:
        draft.touch(0o600 if target.exists() else 0o666)
        yield draft
        if special:
            with draft.open("rb") as finished, target.open("wb") as stream:
                shutil.copyfileobj(finished, stream)
            return
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise PosteditError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Check the folder, its permissions and the free space."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
