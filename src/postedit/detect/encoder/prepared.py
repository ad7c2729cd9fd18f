"""Where a model's ready-to-run files are kept."""

import json
import shutil
from pathlib import Path

from postedit.detect.encoder.manifest import Manifest
from postedit.errors import PosteditError
from postedit.storage import models_folder

DETECTOR = "detector.onnx"
ALIGNER = "aligner.onnx"
FOLDERS = "prepared[0-9]*-*"
"""Matches the prepared files of any model, in any version."""
_SIZES = "sizes.json"
# Raised when the files change in form. Those in the cache are then made again. Those in a model's
# own folder must still run, since its machine may have no network.
_VERSION = 2


def _sizes(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_size for path in folder.iterdir() if path.name != _SIZES}


def seal(folder: Path) -> None:
    (folder / _SIZES).write_text(json.dumps(_sizes(folder)))


def _whole(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / _SIZES).read_bytes()).items() <= _sizes(folder).items())
    except (OSError, ValueError):
        return False


def _name(manifest: Manifest, version: int) -> str:
    return f"prepared{version}-{manifest.digest}"


def discard(manifest: Manifest) -> None:
    """Free the cache of a model that nobody will use again."""
    shutil.rmtree(models_folder() / _name(manifest, _VERSION), ignore_errors=True)


def locate(manifest: Manifest) -> Path:
    """The prepared files: inside the model's folder, or in the cache, made on first use."""
    if manifest.runtime != "onnx":
        raise PosteditError(
            f"{manifest.folder} runs through torch, and has nothing to prepare. Use it as it is."
        )
    for version in range(_VERSION, 0, -1):
        if (inside := manifest.folder / _name(manifest, version)).exists():
            if not _whole(inside):
                raise PosteditError(f"{inside} is incomplete. Copy the model's folder again.")
            return inside
    folder = models_folder() / _name(manifest, _VERSION)
    if not _whole(folder):
        from postedit.detect.encoder.prepare import prepare

        if folder.exists() and not _whole(folder):
            shutil.rmtree(folder, ignore_errors=True)
        prepare(manifest, folder)
        for outdated in range(1, _VERSION):
            shutil.rmtree(models_folder() / _name(manifest, outdated), ignore_errors=True)
    return folder


def export(manifest: Manifest, out: Path) -> None:
    """Copy a model with its prepared files, for a machine that has no network."""
    if out.exists():
        raise PosteditError(f"{out} exists. Name a new folder.")
    prepared, draft = locate(manifest), out.with_name(f".{out.name}.partial")
    try:
        shutil.copytree(manifest.folder, draft, dirs_exist_ok=True)
        shutil.copytree(prepared, draft / prepared.name, dirs_exist_ok=True)
        draft.rename(out)
    except OSError as error:
        raise PosteditError(
            f"Cannot write {out}: {error.strerror or 'the copy failed'}. Check the free space."
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
