"""Where postedit keeps its own files, and how any file is written safely."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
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


def settings_folder() -> Path:
    return Path(os.environ.get("POSTEDIT_CONFIG") or platformdirs.user_config_dir("postedit"))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that becomes `path` only if the block finishes."""
    target = path.resolve()
    draft = target.with_name(f".postedit-{uuid.uuid4().hex[:12]}{target.suffix}")
    try:
        draft.touch(0o600 if target.exists() else 0o666)
        yield draft
        if target.exists() and not target.is_file():
            # A device or a pipe is written to, never replaced.
            target.write_bytes(draft.read_bytes())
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
        draft.unlink(missing_ok=True)
