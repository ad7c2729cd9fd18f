"""Examine shards with Ray Data: one actor, with one model, on each core or GPU."""

import logging
import pickle
from collections.abc import Generator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from postedit.detect.cache import code_fingerprint
from postedit.detect.detector import Detector, Place
from postedit.errors import PosteditError
from postedit.options.detection import DetectOptions
from postedit.pipeline import flow
from postedit.pipeline.cluster import shards
from postedit.pipeline.cluster.shards import Shard
from postedit.segment import Term


@dataclass(frozen=True)
class Brief:
    """All that a worker needs besides its shards. It reads none of the user's files."""

    options: DetectOptions
    signature: str
    code: str
    terms: Mapping[tuple[str, str], list[Term]]


class Worker:
    def __init__(self, brief: Brief) -> None:
        self._brief = brief
        self._detector: Detector | None = None
        self._digest = ""
        self._places: list[Place] = []

    def _load(self) -> Detector:
        brief = self._brief
        options = replace(brief.options, threads=1, ignore=None)
        detector = Detector(options, lambda *languages: brief.terms[languages])
        if (detector.signature, code_fingerprint()) != (brief.signature, brief.code):
            raise PosteditError(
                "It has another build of postedit or of the model. Install the same on every node."
            )
        return detector

    def examine(self, shard: Shard) -> bytes:
        self._detector = self._detector or self._load()
        # The slices of a long document share what the checks have learnt from it.
        if shard.digest != self._digest:
            self._places = list(flow.places_of(shard.documents(self._brief.options)))
            self._digest = shard.digest
        examined = flow.examine(self._detector, self._places[shard.start : shard.stop])
        return shards.encode(found for _, found in examined)

    def __call__(self, row: dict[str, Any]) -> dict[str, Any]:
        found, error = b"", ""
        try:
            found = self.examine(pickle.loads(row["shard"]))
        except PosteditError as fault:
            error = str(fault)
        return {"number": row["number"], "found": found, "error": error}


def _size(options: DetectOptions) -> int:
    import ray

    resource = "GPU" if options.device == "cuda" else "CPU"
    available = int(ray.cluster_resources().get(resource, 0))
    if not available:
        raise PosteditError(f"The Ray cluster has no {resource}. Add a node that has one.")
    return min(available, options.threads or available)


def run(brief: Brief, numbered: Mapping[int, Shard]) -> Generator[tuple[int, bytes], None, None]:
    """Each shard's number and findings, in the order in which they are finished."""
    import ray.data
    from ray.data.exceptions import ExecutionTimeoutError
    from ray.exceptions import RayError

    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    rows = [{"number": number, "shard": pickle.dumps(shard)} for number, shard in numbered.items()]
    dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
    del rows
    dataset.context.enable_progress_bars = dataset.context.print_on_execution_start = False
    pool = ray.data.ActorPoolStrategy(
        size=min(_size(brief.options), len(numbered)), max_tasks_in_flight_per_actor=2
    )
    examined = dataset.map(
        Worker,
        fn_constructor_args=[brief],
        compute=pool,
        num_cpus=1,
        num_gpus=int(brief.options.device == "cuda"),
    )
    try:
        batches: Any = examined.iter_batches(
            batch_size=None, batch_format="pyarrow", prefetch_batches=0
        )
        for batch in batches:
            for row in batch.to_pylist():
                if row["error"]:
                    raise PosteditError(f"A Ray worker cannot run. {row['error']}")
                yield row["number"], row["found"]
    except (RayError, ExecutionTimeoutError) as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[-1].rstrip(".")
        raise PosteditError(
            f"The Ray workers failed: {cause}. Check that every node has postedit and enough "
            "memory, and run the command again to resume."
        ) from error
