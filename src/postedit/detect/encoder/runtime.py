"""Run a prepared graph with ONNX Runtime."""

import mmap
import os
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future
from pathlib import Path
from threading import Lock

# Newer builds of ONNX Runtime report usage unless they are told not to before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from postedit.detect.encoder.arrays import Floats, Ints
from postedit.detect.encoder.prompt import Prompt

Outputs = dict[str, Floats]

WORDS = "words.npy"
PROBE = "probe.onnx"
# Enough rows to keep the int8 kernels busy, and few enough to stay in the CPU's cache.
_BATCH_TOKENS = 1024
_WORDS_KEPT = 16_384


def _session(path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # One thread a batch: it scales better than splitting a product, and gives the same bits.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    # Both fused kernels are slower than the steps that they replace.
    slower = ["SkipLayerNormFusion", "BiasGeluFusion"]
    return onnxruntime.InferenceSession(
        str(path), options, ["CPUExecutionProvider"], disabled_optimizers=slower
    )


def saturates(folder: Path) -> bool:
    """x86 CPUs without VNNI add pairs of int8 products in 16 bits, which can overflow."""
    (product,) = _session(folder / PROBE).run(None, {"x": np.full((4, 64), 255, np.uint8)})
    return bool((product != 64 * 255 * 127).any())


class WordVectors:
    """The table stays on disk: it is several times the size of the rest of the model."""

    def __init__(self, folder: Path) -> None:
        self._table = np.load(folder / WORDS, mmap_mode="r")
        self._kept = np.empty((_WORDS_KEPT, self._table.shape[1]), np.float16)
        self._kept_ids, self._turn = np.full(_WORDS_KEPT, -1), Lock()

    def _read(self, ids: Ints) -> NDArray[np.float16]:
        vectors = np.empty((len(ids), self._table.shape[1]), np.float16)
        # The system maps far more than each row that is read, and counts it against us.
        for start in range(0, len(ids), 256):
            vectors[start : start + 256] = self._table[ids[start : start + 256]]
            if hasattr(mmap, "MADV_DONTNEED"):
                self._table.base.madvise(mmap.MADV_DONTNEED)
        return vectors

    def __getitem__(self, ids: Ints) -> NDArray[np.float16]:
        slots = ids % _WORDS_KEPT
        with self._turn:
            vectors, missing = self._kept[slots], self._kept_ids[slots] != ids
            vectors[missing] = read = self._read(ids[missing])
            taken, first = np.unique(slots[missing], return_index=True)
            self._kept[taken], self._kept_ids[taken] = read[first], ids[missing][first]
        return vectors


class Batching(ABC):
    """Prompts share a batch only with others of their length, so there is never any padding."""

    batch_tokens = _BATCH_TOKENS

    @abstractmethod
    def run_batch(self, prompts: Sequence[Prompt]) -> Outputs:
        """All outputs for prompts of one length."""

    def run(self, prompts: Sequence[Prompt], pool: Executor) -> Iterator[Outputs]:
        """Each prompt's outputs, in order. The work starts at once, and the iterator waits."""
        by_length = defaultdict(list)
        for index, prompt in enumerate(prompts):
            by_length[len(prompt.ids)].append(index)
        batches = []
        for length, indices in by_length.items():
            size = max(1, self.batch_tokens // length)
            batches += [indices[start : start + size] for start in range(0, len(indices), size)]
        places: dict[int, tuple[Future[Outputs], int]] = {}
        # In the order in which they are needed, so that results come steadily.
        for batch in sorted(batches):
            running = pool.submit(self.run_batch, [prompts[index] for index in batch])
            places |= {index: (running, row) for row, index in enumerate(batch)}
        return (
            {name: values[row] for name, values in running.result().items() if "peak." not in name}
            for running, row in map(places.pop, range(len(prompts)))
        )


class Network(Batching):
    def __init__(self, graph: Path, words: WordVectors) -> None:
        unsigned = graph.with_suffix(".unsigned.onnx")
        exact = unsigned.exists() and saturates(graph.parent)
        self._session = _session(unsigned if exact else graph)
        self._names = [output.name for output in self._session.get_outputs()]
        self._words = words

    def run_batch(self, prompts: Sequence[Prompt]) -> Outputs:
        inputs = {
            "words": self._words[np.stack([prompt.ids for prompt in prompts])],
            "sides": np.stack([prompt.sides for prompt in prompts]),
        }
        return dict(zip(self._names, self._session.run(None, inputs), strict=True))


def probabilities(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))), np.float32)
