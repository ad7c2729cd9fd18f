"""Detection on Ray workers.

Files, the ignore list and the LLM stay with this process. So the workers need no shared disk and no
key, and one that dies has paid for nothing.
"""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from pathlib import Path

from postedit import extras
from postedit.detect.cache import code_fingerprint
from postedit.detect.detector import Document, Examined, Place
from postedit.detect.encoder.manifest import SIZES
from postedit.options.detection import DetectOptions
from postedit.pipeline.cluster import instance, shards, workers
from postedit.pipeline.cluster.shards import Bundle, Shard
from postedit.pipeline.flow import places_of
from postedit.segment import Term

_ROUND_SEGMENTS, _ROUND_CHARACTERS = 200_000, 40_000_000
"""A dataset is held whole, so a longer input goes through Ray in several rounds."""


def _rounds(bundles: Iterable[Bundle]) -> Iterator[deque[Bundle]]:
    held: deque[Bundle] = deque()
    segments = characters = 0
    for bundle in bundles:
        held.append(bundle)
        segments, characters = segments + bundle.segments, characters + bundle.characters
        if segments >= _ROUND_SEGMENTS or characters >= _ROUND_CHARACTERS:
            yield held
            held, segments, characters = deque(), 0, 0
    if held:
        yield held


class Cluster:
    def __init__(
        self,
        address: str,
        options: DetectOptions,
        signature: str,
        terms: Callable[[str, str], list[Term]],
    ) -> None:
        extras.require("ray", "ray", "pyarrow", "pandas")
        if options.model not in (*SIZES, "none"):
            options = replace(options, model=str(Path(options.model).resolve()))
        self._address, self._options, self._signature = address, options, signature
        self._terms = cache(terms)
        self._finished = shards.Finished(options.cache)
        self._stack = ExitStack()
        self._connected = False

    def close(self) -> None:
        self._stack.close()

    def examine(self, documents: Iterable[Document]) -> Iterator[tuple[Place, Examined]]:
        for bundles in _rounds(shards.bundles(documents, self._options)):
            in_order = [shard for bundle in bundles for shard in bundle.shards]
            found = self._found(self._brief(bundles), in_order)
            while bundles:
                bundle = bundles.popleft()
                examined = (one for _ in bundle.shards for one in shards.decode(next(found)))
                yield from zip(places_of(bundle.documents), examined, strict=True)

    def _brief(self, bundles: Iterable[Bundle]) -> workers.Brief:
        options, terms = self._options, {}
        if options.glossary and options.rules:
            for document, position in places_of(d for b in bundles for d in b.documents):
                segment = document.segments[position]
                if segment.state != "skip":
                    languages = segment.src_lang, segment.tgt_lang
                    terms[languages] = self._terms(*languages)
        return workers.Brief(options, self._signature, code_fingerprint(), terms)

    def _found(self, brief: workers.Brief, in_order: list[Shard]) -> Iterator[bytes]:
        """Each shard's findings in order: from an earlier run, or else from a worker."""
        options = brief.options
        described = brief.signature, brief.code, options.register, options.scores, options.device
        scope = hashlib.sha256(ascii((described, brief.terms)).encode()).hexdigest()
        known = {n: self._finished.get(scope, shard) for n, shard in enumerate(in_order)}
        wanted = {number: in_order[number] for number, found in known.items() if found is None}
        if wanted and not self._connected:
            self._stack.enter_context(instance.connected(self._address, options))
            self._connected = True
        arriving = self._stack.enter_context(closing(workers.run(brief, wanted)))
        for number in range(len(in_order)):
            while (found := known[number]) is None:
                done, fresh = next(arriving)
                self._finished.put(scope, wanted.pop(done), fresh)
                known[done] = fresh
                if not wanted:
                    deque(arriving, 0)  # Ends the dataset, whose actors hold the cores.
            del known[number]
            yield found
