"""The folder of a run that is not finished: a usable model, and what resuming it needs."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from postedit.corpus import Row
from postedit.detect.encoder import prepared
from postedit.detect.encoder.manifest import DELTA, MANIFEST, SHIPPED, UNFINISHED, Manifest
from postedit.errors import PosteditError
from postedit.storage import replacing

CARD = "README.md"
LEARNT = "learnt.json"
_FORMAT = 1


def fingerprint(rows: Iterable[Row]) -> str:
    digest = hashlib.sha256()
    for row in rows:
        digest.update(ascii((row.src, row.target, row.pe, row.spans, row.critical)).encode())
    return digest.hexdigest()[:16]


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _extras(folder: Path) -> list[Path]:
    """What only some models' folders hold."""
    return [*folder.glob(LEARNT), *folder.glob(prepared.FOLDERS)]


def require_free(out: Path, force: bool, teacher: str | None) -> None:
    """Fail before the work rather than after it."""
    if teacher and Path(teacher).resolve() == Workspace(out).folder.resolve():
        raise PosteditError(f"{teacher} is where this run would work. Name another --output.")
    if SHIPPED.resolve() in out.resolve().parents:
        raise PosteditError(f"{out} is inside postedit itself. Name another folder.")
    if (out / MANIFEST).is_file():
        if not force:
            raise PosteditError(f"{out} holds a model. Name another folder, or add --force.")
    elif out.is_file() or (out.is_dir() and any(out.iterdir())):
        raise PosteditError(f"{out} exists and is no model. Name a new folder.")


class Workspace:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.folder = Path(f"{out if out.name not in ('', '..') else out.resolve()}{UNFINISHED}")
        self._resume = self.folder / "resume"
        self._settings = self._resume / "run.json"
        self.examples = self._resume / "examples.safetensors"
        self.state = self._resume / "state.pt"

    def damaged(self, path: Path) -> PosteditError:
        return PosteditError(f"{path} is damaged. Remove {self.folder} and start again.")

    @contextmanager
    def opened(self, settings: Mapping[str, Any], force: bool) -> Iterator[None]:
        """Go on with the run that has these settings. `force` replaces one that has others."""
        if self.folder.exists() and not self._resume.is_dir() and any(self.folder.iterdir()):
            raise PosteditError(f"{self.folder} is in the way. Move it, or name another folder.")
        try:
            # The examples are the user's text.
            self._resume.mkdir(0o700, parents=True, exist_ok=True)
            lock = FileLock(self._resume / "lock")
            lock.acquire(timeout=0)
        except Timeout:
            raise PosteditError(f"Another run is writing {self.out}. Wait for it.") from None
        except OSError as error:
            raise PosteditError(
                f"Cannot make {self.folder}: {error.strerror}. Name another folder."
            ) from error
        try:
            self._begin(json.loads(json.dumps({"format": _FORMAT, **settings})), force)
            yield
        finally:
            lock.release()
            if not (self.state.exists() or self.examples.exists()):
                shutil.rmtree(self.folder, ignore_errors=True)

    def _begin(self, settings: dict[str, Any], force: bool) -> None:
        try:
            stored = json.loads(self._settings.read_bytes()) if self._settings.exists() else {}
            newer = stored.get("format", _FORMAT) > _FORMAT
        except (ValueError, TypeError, AttributeError) as error:
            raise self.damaged(self._settings) from error
        if newer:
            raise PosteditError(
                f"{self.folder} has the newer format {stored['format']}. Upgrade postedit."
            )
        differing = [name for name in settings if stored.get(name) != settings[name]]
        if differing and self.state.exists() and not force:
            raise PosteditError(
                f"{self.folder} holds a run that differs in {', '.join(differing)}. "
                "Repeat its command to resume it, or start again with --force."
            )
        if differing:
            self.discard()
            with replacing(self._settings) as draft:
                draft.write_text(json.dumps(settings, indent=1))
        # A kill leaves no chance to remove a draft.
        for draft in self.folder.rglob(".postedit-*"):
            draft.unlink()

    def discard(self) -> None:
        for path in (self.state, self.examples, self.folder / MANIFEST, self.folder / DELTA):
            path.unlink(missing_ok=True)
        for path in _extras(self.folder):
            _remove(path)

    def inherit(self, model: Manifest) -> None:
        """Take a model's weights, and any prepared files that let it run without a network."""
        shutil.copyfile(model.folder / DELTA, self.folder / DELTA)
        for path in model.folder.glob(prepared.FOLDERS):
            shutil.copytree(path, self.folder / path.name, dirs_exist_ok=True)

    def publish(self) -> None:
        """The manifest comes last, so that the folder is never a mixture of two models."""
        self.out.mkdir(exist_ok=True)
        (self.out / MANIFEST).unlink(missing_ok=True)
        for path in _extras(self.out):
            _remove(path)
        for name in (*(path.name for path in _extras(self.folder)), DELTA, CARD, MANIFEST):
            shutil.move(os.fspath(self.folder / name), self.out / name)
        self.discard()
