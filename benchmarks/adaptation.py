"""Adapt on two thirds of a corpus's documents and check the rest, for each third in turn.

python benchmarks/adaptation.py DATA WORK [--set spans-multienja-en-ja] [-- ADAPT'S OPTIONS]

`adapt` never sees the third that is checked: it holds its own documents out of the other two.
"""

import argparse
import subprocess
import sys
import time
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from statistics import fmean

import numpy as np

from postedit.corpus import read_corpus, write_rows
from postedit.detect.encoder.manifest import find
from postedit.evaluate import labels
from postedit.evaluate.tables import show
from postedit.train.adapt.candidate import Candidate
from postedit.train.adapt.comparison import compare
from postedit.train.adapt.lessons import Course
from postedit.train.recipe import Machine


def adapted(rows, third):
    file, out = args.work / f"{args.set}.{third}.jsonl", args.work / f"{args.set}.{third}"
    if not out.exists():
        write_rows(file, (row.fields for row in rows))
        words = ["adapt", file, "-o", out, "--model", args.model, "--threads", args.threads]
        started = time.perf_counter()
        subprocess.call([sys.executable, "-m", "postedit", *map(str, words), *args.options])
        print(f"adapt took {time.perf_counter() - started:.0f} s.", flush=True)
    # Where `adapt` writes nothing, its user keeps the old model.
    return find(out if out.exists() else args.model)


def show_agreement(rows):
    """How far the labels agree where two systems gave the same translation."""
    versions = defaultdict(dict)
    for row in rows:
        if row.words:
            marks = labels.covered(len(row.target), row.spans)
            tags = [marks[start:end].max() for start, end in row.words]
            versions[row.src, row.mt][row.fields.get("system")] = tags
    if twins := [pair for own in versions.values() for pair in combinations(own.values(), 2)]:
        mcc = np.corrcoef([np.concatenate(side) for side in zip(*twins, strict=True)])[0, 1]
        print(f"\n{len(twins)} translations were post-edited twice. They agree at MCC {mcc:.3f}.")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("work", type=Path)
parser.add_argument("--set", default="postedits-mtpedocs")
parser.add_argument("--model", default="base")
parser.add_argument("--threads", type=int, default=2)
parser.add_argument("options", nargs="*")
args = parser.parse_intermixed_args()
args.work.mkdir(parents=True, exist_ok=True)

corpus, figures = read_corpus(args.data / f"dev/{args.set}.jsonl.gz"), defaultdict(list)
task, labelled = labels.labelled(
    [row for row in corpus if row.mt and (row.pe or row.spans is not None)]
)
for third in range(3):
    unseen = set(sorted({row.doc for row in corpus})[third::3])
    given = [row for row in corpus if row.doc not in unseen]
    seen = {row.src for row in given}
    course = Course([r for r in labelled if r.doc in unseen and r.src not in seen], task)
    old, new = find(args.model), adapted(given, third)
    unit, machine = f"documents: third {third + 1}", Machine(threads=args.threads)
    candidate = Candidate(new, [course.rows], tuned=old.digest != new.digest)
    comparison = compare(old, candidate, course, unit, machine)
    show([comparison.table()])
    for line in comparison.lines:
        figures[line.name].append((line.before, line.after))

print("\nThe mean of the thirds, before and after:")
for name, both in figures.items():
    print(f"{name:42}", *(f"{fmean(side):.3f}" for side in zip(*both, strict=True)))
show_agreement(labelled)
