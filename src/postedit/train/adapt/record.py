"""The labelled rows that an adapted model has learnt from, kept in its folder as hashes.

A team's next export often holds its last one too, and those rows can measure nothing.
"""

import json
from collections.abc import Iterable

from postedit.corpus import Row
from postedit.detect.encoder.manifest import Manifest
from postedit.errors import PosteditError
from postedit.storage import replacing
from postedit.train.workspace import LEARNT, fingerprint

_FORMAT = 1


def key(row: Row) -> str:
    return fingerprint([row])


def learnt_by(model: Manifest) -> set[str]:
    path = model.folder / LEARNT
    if not path.exists():
        return set()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > _FORMAT:
            raise PosteditError(
                f"{path} has the newer format {stored['format']}. Upgrade postedit."
            )
        return set(stored["rows"])
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise PosteditError(f"{path} is damaged. Copy the folder again.") from error


def write_learnt(model: Manifest, parent: Manifest, rows: Iterable[Row]) -> None:
    if keys := learnt_by(parent) | set(map(key, rows)):
        with replacing(model.folder / LEARNT) as draft:
            draft.write_text(json.dumps({"format": _FORMAT, "rows": sorted(keys)}) + "\n")
