"""The encoder's accuracy in int8, its agreement with float32, and its speed beside stock PyTorch.

python benchmarks/encoder.py DATA accuracy|flips|speed [--models small base large] [--rows N]
"""

import argparse
import compileall
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from postedit.corpus import read_corpus
from postedit.detect.encoder import manifest, prepare, prepared
from postedit.detect.encoder.model import Encoder
from postedit.detect.encoder.runtime import Network, WordVectors
from postedit.detect.pair import Pair
from postedit.evaluate.binary import best_threshold

CORES = len(os.sched_getaffinity(0))
EXAMPLE = Path(__file__).parent.parent / "examples" / "patent.xlf"
WORDS = "words-mlqe-en-de"


def rows_of(arguments, name):
    return read_corpus(arguments.data / "dev" / f"{name}.jsonl.gz")[: arguments.rows]


def read(encoder, rows):
    return list(encoder.read([Pair(row.segment()) for row in rows]))


def word_scores(encoder, rows):
    """Each word's mean `edit` over its characters, and whether a post-editor changed it."""
    truth, scores = [], []
    for row, reading in zip(rows, read(encoder, rows), strict=True):
        characters = np.zeros(len(row.mt))
        for start, end, p in reading.scores()["edit"]:
            characters[start:end] = p
        for start, end in row.words:
            truth.append(any(s <= start < e for s, e in row.fields["spans"]))
            scores.append(characters[start:end].mean())
    return np.array(truth), np.array(scores)


def accuracy(arguments):
    print("model  set                        MCC    threshold (tuned on the same set)")
    for model in arguments.models:
        encoder = Encoder(manifest.find(model), ThreadPoolExecutor(CORES))
        figures = {WORDS: word_scores(encoder, rows_of(arguments, WORDS))}
        rows = rows_of(arguments, name := "critical-koced-en-ko")
        scores = [reading.segment["critical"] for reading in read(encoder, rows)]
        figures[name] = [row.critical for row in rows], scores
        rows = rows_of(arguments, name := "omissions-guerreiro-de-en")
        scores = [r.channel("omitted", "src").max(initial=0) for r in read(encoder, rows)]
        figures[name] = [row.omission for row in rows], scores
        for name, (truth, scores) in figures.items():
            cut, confusion = best_threshold(truth, scores)
            print(f"{model:6} {name:26} {confusion.mcc:.3f}  {cut:.2f}", flush=True)


def flips(arguments):
    print("model  words  decisions that int8 flips")
    rows = rows_of(arguments, WORDS)
    for model in arguments.models:
        encoder = Encoder(manifest.find(model), ThreadPoolExecutor(CORES))
        _, quick = word_scores(encoder, rows)
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "float32")
            prepare.prepare(encoder.manifest, folder, int8=False)
            encoder.network = Network(folder / prepared.DETECTOR, WordVectors(folder))
            truth, exact = word_scores(encoder, rows)
        cut, _ = best_threshold(truth, exact)
        print(
            f"{model:6} {len(truth):5}  {np.mean((quick > cut) != (exact > cut)):.2%}", flush=True
        )


def command(*arguments):
    """Wall seconds and peak megabytes of the whole program."""
    started = time.perf_counter()
    program = [sys.executable, "-m", "postedit", *map(str, arguments)]
    process = subprocess.Popen(program, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1), program
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def stock_rate(rows):
    """XLM-R large as COMET runs it: float32, sorted by length, in batches of 16."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(CORES)
    large = manifest.find("large")
    tokenizer = AutoTokenizer.from_pretrained(large.hub, revision=large.revision)
    model = AutoModel.from_pretrained(large.hub, revision=large.revision).eval()
    rows = sorted(rows, key=lambda row: len(row.src + row.mt))
    batches = [rows[at : at + 16] for at in range(0, len(rows), 16)]
    batches = batches[2::5] or batches
    with torch.inference_mode():
        model(**tokenizer("Warm up.", return_tensors="pt"))
        started = time.perf_counter()
        for batch in batches:
            texts = [row.mt for row in batch], [row.src for row in batch]
            model(**tokenizer(*texts, padding=True, return_tensors="pt"))
    return sum(map(len, batches)) / (time.perf_counter() - started)


def speed(arguments):
    # Installing compiles a package, but a checkout may not have been.
    compileall.compile_dir(manifest.SHIPPED.parent, quiet=2)
    rows, timed = rows_of(arguments, WORDS), {}
    with tempfile.TemporaryDirectory() as scratch:
        job = Path(scratch, "job.jsonl")
        fields = ("src", "mt", "src_lang", "tgt_lang")
        lines = (json.dumps({f: getattr(row.segment(), f) for f in fields}) for row in rows)
        job.write_text("\n".join(lines))
        first = Path(scratch, "first.jsonl")
        first.write_text(job.read_text().partition("\n")[0])
        for model in arguments.models:
            prepared.locate(manifest.find(model))
            start_up, _ = command("check", first, "--model", model, "--no-cache")
            timed[model] = start_up, *command("check", job, "--model", model, "--no-cache")
    for name, words in {"--help": ["--help"], "example": ["check", EXAMPLE, "--no-cache"]}.items():
        print(f"{name}: {statistics.median(command(*words)[0] for _ in range(5)):.2f} s")
    stock = stock_rate(rows)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{CORES} cores, {len(rows)} segments, no cache. PyTorch's loading is not counted.")
    print("model        segments/s  times  with start-up  times    MB")
    print(f"XLM-R large  {stock:10.1f}    1.0  {'':20}  {peak:4.0f}")
    for model, (start_up, seconds, megabytes) in timed.items():
        running, whole = len(rows) / (seconds - start_up), len(rows) / seconds
        print(
            f"{model:11}  {running:10.1f}  {running / stock:5.1f}  "
            f"{whole:13.1f}  {whole / stock:5.1f}  {megabytes:4.0f}"
        )


if __name__ == "__main__":
    measures = {"accuracy": accuracy, "flips": flips, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--models", nargs="+", default=manifest.SIZES)
    parser.add_argument("--rows", type=int)
    parsed = parser.parse_args()
    measures[parsed.measure](parsed)
