"""The papers' training recipes with XLM-R base, beside the shipped sizes on the same segments.

python benchmarks/papers.py DATA WORK [--only critical|human|planted] [--full] [--device cuda]

Each run takes about half an hour on one core; --full gives it the recipe's own epochs and batch.
Models that are already in WORK are kept. Thresholds are fitted on a tenth of the training data.
"""

import argparse
import json
import resource
import subprocess
import sys
from pathlib import Path
from random import Random

from postedit.corpus import read_corpus, write_rows

ABLATION = {"untrained": None, "top-1": ["--top", 1, "--keep-same"], "top-5": ["--top", 5]}


def postedit(*words):
    command = [sys.executable, "-m", "postedit", *map(str, words)]
    print("postedit", *words, file=sys.stderr, flush=True)
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def cpu_minutes():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (used.ru_utime + used.ru_stime) / 60


def train(name, recipe, data, *short, always=()):
    out, threads = args.work / name, ["--threads", args.threads] if args.threads else []
    if not out.exists():
        settings, before = [] if args.full else short, cpu_minutes()
        postedit(
            "train", recipe, data, "-o", out, "--device", args.device, *threads, *settings, *always
        )
        print(f"{name} took {cpu_minutes() - before:.0f} CPU-minutes.", flush=True)
    return out


def score(data, models, level, by):
    """The encoder alone: at its own threshold, and at the best one for `data`."""
    for model in [*models, *args.shipped]:
        stored = args.work / f"{data.name.split('.')[0]}.{Path(model).name}.json"
        if not stored.exists():
            threads = ["--threads", args.threads] if args.threads else []
            options = ["--model", model, "--no-rules", *threads, "--json", stored]
            postedit("eval", "detection", data, *options)
        for one in json.loads(stored.read_text())["measures"]:
            if (one["level"], one["by"]) == (level, by):
                (low, high), best = one["mcc_interval"], one["best"]["mcc"]
                print(
                    f"{data.name:34} {Path(model).name:18} MCC {one['mcc']:.3f} "
                    f"({low:.2f} to {high:.2f})  best {best:.3f}  AUC {one['auc']:.3f}",
                    flush=True,
                )


def critical():
    name = "critical-koced-en-ko.jsonl.gz"
    models = [
        train(recipe, recipe, args.data / "train" / name, "--epochs", 3)
        for recipe in ("prompt", "classifier")
    ]
    score(args.data / "dev" / name, models, "segments", "critical")


def human():
    name = "words-wmt21-en-ja.jsonl.gz"
    model = train("tagger-wmt21", "tagger", args.data / "train" / name)
    score(args.data / "dev" / name, [model], "words", "edit")


def plant(name, pairs, *options):
    correct, out = args.work / f"{name}.pairs.jsonl", args.work / f"{name}.jsonl"
    if not out.exists():
        write_rows(correct, (row.fields for row in pairs))
        postedit(
            "plant", correct, "-o", out, "--recipe", "two-step", "--device", args.device, *options
        )
    return out


def planted():
    """Japanese to English, as in the paper's first table; news and notices stand in for patents."""
    rows = [
        row
        for name in ("wmt22", "wmt23", "nagoya")
        for row in read_corpus(args.data / f"train/parallel-{name}.jsonl.gz")
        if (row.src_lang, row.tgt_lang) == ("ja", "en")
    ]
    pairs = list({row.src: row for row in rows}.values())
    Random(0).shuffle(pairs)
    test, rest = plant("planted-test", pairs[:200]), pairs[200:8200]
    models = []
    for name, options in ABLATION.items():
        data = plant(f"planted-{name}" if options else "planted-top-5", rest, *(options or ()))
        untrained = [] if options else ["--epochs", 0]
        short = "--epochs", 2, "--warmup", 0
        models.append(train(f"tagger-{name}", "tagger", data, *short, always=untrained))
    score(test, models, "words", "edit")


if __name__ == "__main__":
    experiments = {one.__name__: one for one in (critical, human, planted)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", choices=experiments, action="append")
    parser.add_argument("--shipped", nargs="*", default=["small", "base", "large"])
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    for chosen in args.only or experiments:
        experiments[chosen]()
