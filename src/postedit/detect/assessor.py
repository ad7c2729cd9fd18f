"""Assess segments one by one: the rules, the encoder, and the verdict that joins them."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING

from postedit.detect import rules
from postedit.detect.assessment import Assessment, content
from postedit.detect.cache import AssessmentCache
from postedit.detect.encoder import manifest
from postedit.detect.pair import Pair
from postedit.detect.sharing import Sharing
from postedit.errors import PosteditError
from postedit.options.detection import DetectOptions

if TYPE_CHECKING:
    from postedit.detect.encoder.model import Encoder
    from postedit.detect.encoder.reading import Reading


def _usable_cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(usable) or os.cpu_count() or 1


class Assessor:
    def __init__(self, options: DetectOptions) -> None:
        if options.threads is not None and options.threads < 1:
            raise PosteditError("--threads must be 1 or more.")
        self._options = options
        self._manifest = None if options.model == "none" else manifest.find(options.model)
        if self._manifest and options.device == "cuda":
            from postedit.detect.encoder.pretrained import require_torch

            require_torch(options.device)
        cores = options.threads or _usable_cores()
        self._pool = ThreadPoolExecutor(cores)
        self.sharing = Sharing(cores - 1 if options.rules and not self._manifest else 0)
        self._cache = None
        if self._manifest and options.cache:
            self._cache = AssessmentCache(f"{self.signature}|{options.scores}|{options.device}")

    @cached_property
    def signature(self) -> str:
        rules_used = f"rules:{'on' if self._options.rules else 'off'}"
        if self._manifest is None:
            return f"model:none|{rules_used}"
        model = f"model:{self._manifest.name}.{self._manifest.digest[:8]}"
        return f"{model}|thresholds:{self._options.sensitivity}.{self._manifest.fit}|{rules_used}"

    @cached_property
    def _encoder(self) -> "Encoder":
        # Loaded on first need: a job that is wholly in the cache never pays for it.
        from postedit.detect.encoder.model import Encoder

        assert self._manifest is not None
        return Encoder(self._manifest, self._pool, self._options.device, self._options.threads)

    def assess(self, pairs: Sequence[Pair]) -> Iterator[Assessment]:
        """Each pair's assessment. The encoder starts at once, and the iterator waits for it."""
        segments = [pair.segment for pair in pairs]
        known = self._cache.get(segments) if self._cache else {}
        first: dict[tuple[object, ...], int] = {}
        twins = [first.setdefault(content(segment), i) for i, segment in enumerate(segments)]
        wanted = [index for index in first.values() if index not in known]
        computed = self._compute([pairs[index] for index in wanted])

        def collect() -> Iterator[Assessment]:
            for twin in twins:
                if twin not in known:
                    known[twin] = next(computed)
                    if self._cache and twin == wanted[-1]:
                        self._cache.put(segments, {index: known[index] for index in wanted})
                yield known[twin]

        return collect()

    def _compute(self, pairs: list[Pair]) -> Iterator[Assessment]:
        model, options = self._manifest, self._options
        ruled = map(Assessment.of, rules.check_all(pairs) if options.rules else repeat([]))
        if model is None or not pairs:
            return self.sharing.assess(pairs) if options.rules else ruled
        from postedit.detect.habits import with_habits
        from postedit.detect.verdict import judge

        def assessed(pair: Pair, by_rules: Assessment, reading: "Reading") -> Assessment:
            judged = judge(pair, reading, by_rules, model, options)
            return with_habits(judged, pair, reading, model, options.sensitivity)

        # The encoder is at work on other threads while the rules run here.
        return map(assessed, pairs, ruled, self._encoder.read(pairs))

    def close(self) -> None:
        self.sharing.close()
        self._pool.shutdown(cancel_futures=True)
        if self._cache:
            self._cache.close()
