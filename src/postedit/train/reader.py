"""A model's own readings, for training to learn from."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.model import Encoder
from postedit.detect.encoder.reading import Reading
from postedit.detect.pair import Pair
from postedit.train.recipe import Machine

Reader = Callable[[Sequence[Pair]], Iterable[Reading]]


@contextmanager
def reader(model: Manifest, machine: Machine) -> Iterator[Reader]:
    with ThreadPoolExecutor(machine.threads or os.cpu_count()) as pool:
        try:
            yield Encoder(model, pool, machine.device).read
        finally:
            pool.shutdown(cancel_futures=True)
