"""Turn a hub model and a delta into the files that the encoder runs on."""

import logging
import shutil
from pathlib import Path

import numpy as np
from filelock import FileLock
from tokenizers import Tokenizer

from postedit.detect.encoder import graph, hub, vocabulary
from postedit.detect.encoder.manifest import DELTA, Manifest
from postedit.detect.encoder.prepared import ALIGNER, DETECTOR, seal
from postedit.detect.encoder.prompt import Prompt, Template
from postedit.detect.encoder.runtime import PROBE, WORDS, Network, WordVectors, probabilities
from postedit.detect.encoder.samples import SAMPLES
from postedit.detect.encoder.weights import Weights
from postedit.errors import PosteditError
from postedit.view import View

# The mean difference from float32. Sound int8 stays under a fifth of it; saturation far exceeds it.
TOLERANCE = 0.02
log = logging.getLogger("postedit")


def _write_words(weights: Weights, path: Path) -> None:
    header = {"descr": "<f2", "fortran_order": False, "shape": (weights.vocabulary, weights.width)}
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
        for rows in weights.words():
            file.write(rows.astype("<f2").tobytes())


def _write_checked(
    path: Path, weights: Weights, prompts: list[Prompt], slot: int, depth: int | None, int8: bool
) -> None:
    """Write a graph in int8, or in float32 if the two disagree on this CPU."""
    words = WordVectors(path.parent)
    graph.write(path, weights, slot=slot, depth=depth)
    if not int8:
        return
    network = Network(path, words)
    exact = [network.run_batch([prompt]) for prompt in prompts]
    del network
    peaks = {name: np.max([e[name] for e in exact], 0) for name in exact[0] if "peak." in name}
    graph.write(path, weights, slot=slot, depth=depth, peaks=peaks)
    network = Network(path, words)
    differences = [
        np.abs(probabilities(values) - probabilities(wanted[name])).mean()
        for prompt, wanted in zip(prompts, exact, strict=True)
        for name, values in network.run_batch([prompt]).items()
    ]
    del network
    if not np.mean(differences) < TOLERANCE:
        log.warning("int8 disagrees with float32 on this CPU, so the slower float32 is used.")
        path.with_suffix(".unsigned.onnx").unlink()
        graph.write(path, weights, slot=slot, depth=depth)


def _build(manifest: Manifest, source: Path, folder: Path, int8: bool) -> None:
    vocabulary.store(Tokenizer.from_file(str(source / vocabulary.TOKENIZER)), folder)
    template = Template(vocabulary.stored(folder), manifest.template)
    texts = [[side.ids for side in template.split(list(map(View.of, pair)))] for pair in SAMPLES]
    merged, plain = Weights(source, manifest.folder / DELTA), Weights(source, None)
    _write_words(plain, folder / WORDS)
    graph.write_probe(folder / PROBE)
    pairs = [template.fill(src, mt) for src, mt in texts]
    _write_checked(folder / DETECTOR, merged, pairs, template.slot, None, int8)
    sides = [template.alone(ids) for pair in texts for ids in pair]
    _write_checked(folder / ALIGNER, plain, sides, 0, manifest.aligner_depth, int8)
    seal(folder)


def prepare(manifest: Manifest, folder: Path, *, int8: bool = True) -> None:
    """Make `folder`, whole or not at all. Another process that needs it waits."""
    scratch = folder.with_name(f".{folder.name}.partial")
    try:
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            if folder.exists():
                return
            shutil.rmtree(scratch, ignore_errors=True)
            try:
                (scratch / "made").mkdir(parents=True)
                source = hub.fetch(manifest, scratch / "hub")
                log.warning("Preparing the %s model for this machine, once.", manifest.name)
                _build(manifest, source, scratch / "made", int8)
                (scratch / "made").rename(folder)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise PosteditError(
            f"Cannot prepare the model in {folder.parent}: {error.strerror or error}. "
            "Free 4 GB there, or set POSTEDIT_MODELS to another folder."
        ) from error
