"""Assessments by content, so that a second check pays only for what changed."""

import hashlib
import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import cache
from pathlib import Path

from postedit.detect.assessment import Assessment, content
from postedit.detect.pair import Proof
from postedit.errors import PosteditError
from postedit.segment import Edit, Finding, Segment
from postedit.storage import cache_folder

_KEPT = 2_000_000
"""Rows. The oldest go first."""


@cache
def code_fingerprint() -> str:
    """An install from git changes the checks without changing the version."""
    package = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for file in sorted([*package.glob("*.py"), *(package / "detect").rglob("[!.]*.*")]):
        if file.parent.name != "__pycache__":
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _as_list(value: Finding | Edit | Proof | Assessment) -> list[object]:
    return [getattr(value, field.name) for field in fields(value)]


def encode(assessment: Assessment) -> str:
    return json.dumps(assessment, default=_as_list)


def decode(stored: str) -> Assessment:
    findings, proofs, signals, scores = json.loads(stored)
    for finding in findings:
        finding[-1] = tuple(Edit(*edit) for edit in finding[-1])
    return Assessment(
        tuple(Finding(*finding) for finding in findings),
        tuple(Proof(*proof) for proof in proofs),
        signals,
        scores and {name: list(map(tuple, rows)) for name, rows in scores.items()},
    )


class AssessmentCache:
    """It only saves time, so a cache that cannot be read or written is passed over."""

    def __init__(self, signature: str) -> None:
        self._salt = hashlib.sha256(repr((signature, code_fingerprint())).encode()).digest()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        with suppress(sqlite3.Error, OSError, PosteditError):
            path = cache_folder("results") / "assessments1.sqlite"
            path.touch(0o600)
            self._db.execute("ATTACH ? AS disk", (str(path),))
            self._db.execute("PRAGMA disk.journal_mode = WAL")
            self._db.execute("PRAGMA disk.synchronous = NORMAL")
            self._db.execute("CREATE TABLE IF NOT EXISTS disk.found (key BLOB UNIQUE, value TEXT)")

    def _key(self, segment: Segment) -> bytes:
        described = ascii(content(segment)).encode()
        return hashlib.blake2b(described, digest_size=20, key=self._salt).digest()

    def get(self, segments: Sequence[Segment]) -> dict[int, Assessment]:
        found = {}
        with suppress(sqlite3.Error, ValueError):
            for index, segment in enumerate(segments):
                query = "SELECT value FROM found WHERE key = ?"
                if row := self._db.execute(query, (self._key(segment),)).fetchone():
                    found[index] = decode(row[0])
        return found

    def put(self, segments: Sequence[Segment], assessments: Mapping[int, Assessment]) -> None:
        rows = [
            (self._key(segments[index]), encode(assessment))
            for index, assessment in assessments.items()
        ]
        with suppress(sqlite3.Error), self._db:
            self._db.executemany("INSERT OR REPLACE INTO found VALUES (?, ?)", rows)
            self._db.execute(
                "DELETE FROM found WHERE rowid <= (SELECT max(rowid) FROM found) - ?", (_KEPT,)
            )

    def close(self) -> None:
        self._db.close()
