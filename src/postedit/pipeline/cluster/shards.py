"""Cut documents into shards, and keep what each finished shard found."""

import hashlib
import os
import pickle
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from itertools import pairwise
from operator import attrgetter
from pathlib import Path

from postedit.detect import cache
from postedit.detect.detector import Document, Examined
from postedit.errors import PosteditError
from postedit.options.detection import DetectOptions
from postedit.segment import Segment
from postedit.storage import cache_folder, replacing

_SEGMENTS, _CHARACTERS = 256, 60_000
"""A few seconds of one core. Shards never depend on the workers, so any cluster can resume."""
_WITHOUT_ENCODER = 8
_SLICES = 24
"""Each slice of a long document carries all of it."""
_KEPT_SECONDS = 14 * 24 * 3600

# The fields that pass through to the records stay here: they may be large, or any object.
_values = attrgetter(*(field.name for field in fields(Segment) if field.name != "extra"))


@dataclass(frozen=True, slots=True)
class Shard:
    """Whole documents, and which of their segments to examine."""

    packed: bytes
    digest: str
    start: int
    stop: int

    def documents(self, options: DetectOptions) -> list[Document]:
        rows = pickle.loads(zlib.decompress(self.packed))
        return [Document([Segment(*values) for values in row], options) for row in rows]


@dataclass(frozen=True, slots=True)
class Bundle:
    """Consecutive documents, and the shards that cover them in order."""

    documents: list[Document]
    shards: list[Shard]
    characters: int

    @property
    def segments(self) -> int:
        return self.shards[-1].stop


def _bundle(documents: list[Document], segments: int, characters: int, load: float) -> Bundle:
    rows = [list(map(_values, document.segments)) for document in documents]
    packed = zlib.compress(pickle.dumps(rows), 1)
    digest = hashlib.sha256(ascii(rows).encode()).hexdigest()
    count = max(1, min(int(load), _SLICES, segments))
    bounds = [segments * index // count for index in range(count + 1)]
    return Bundle(documents, [Shard(packed, digest, *b) for b in pairwise(bounds)], characters)


def bundles(documents: Iterable[Document], options: DetectOptions) -> Iterator[Bundle]:
    """Short documents share a shard. A long one has several, so that it keeps all workers busy."""
    scale = _WITHOUT_ENCODER if options.model == "none" else 1
    held: list[Document] = []
    segments = characters = 0
    for document in documents:
        held.append(document)
        segments += len(document.segments)
        characters += sum(len(segment.src) + len(segment.mt) for segment in document.segments)
        if (load := max(segments / _SEGMENTS, characters / _CHARACTERS) / scale) >= 1:
            yield _bundle(held, segments, characters, load)
            held, segments, characters = [], 0, 0
    if held:
        yield _bundle(held, segments, characters, 1)


def encode(found: Iterable[Examined]) -> bytes:
    return zlib.compress("\n".join(cache.encode(one) if one else "" for one in found).encode(), 1)


def decode(found: bytes) -> list[Examined]:
    lines = zlib.decompress(found).decode().split("\n")
    return [cache.decode(line) if line else None for line in lines]


class Finished:
    """Shards' findings on disk. They only save time, so a fault in the store is passed over."""

    def __init__(self, enabled: bool) -> None:
        self._folder: Path | None = None
        with suppress(OSError, PosteditError):
            if enabled:
                self._folder = cache_folder("results", "shards1")
                for path in self._folder.iterdir():
                    if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                        path.unlink()

    def _path(self, scope: str, shard: Shard) -> Path | None:
        """`scope` is all else that the findings depend on."""
        name = hashlib.sha256(f"{scope} {shard.digest} {shard.start} {shard.stop}".encode())
        return self._folder and self._folder / f"{name.hexdigest()[:40]}.z"

    def get(self, scope: str, shard: Shard) -> bytes | None:
        with suppress(OSError, zlib.error):
            if path := self._path(scope, shard):
                found = path.read_bytes()
                zlib.decompress(found)  # Its checksum shows any damage.
                os.utime(path)
                return found
        return None

    def put(self, scope: str, shard: Shard, found: bytes) -> None:
        if path := self._path(scope, shard):
            with suppress(OSError, PosteditError), replacing(path) as draft:
                draft.chmod(0o600)
                draft.write_bytes(found)
