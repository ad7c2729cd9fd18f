"""Adapt on two thirds of a corpus's documents, and check the rest before and after.

python benchmarks/adaptation.py DATA WORK [--set spans-multienja-en-ja] [-- ADAPT'S OPTIONS]

`adapt` never sees the last third: it holds its own documents out of the two thirds.
"""

import argparse
import resource
import subprocess
import sys
from pathlib import Path

from postedit.corpus import read_corpus, write_rows
from postedit.detect.encoder.manifest import find
from postedit.evaluate.tables import show
from postedit.train.adapt.comparison import compare
from postedit.train.adapt.lessons import Course
from postedit.train.recipe import Machine
from postedit.train.thresholds import checked, measured

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("work", type=Path)
parser.add_argument("--set", default="postedits-mtpedocs")
parser.add_argument("--model", default="base")
parser.add_argument("--threads", type=int, default=2)
parser.add_argument("options", nargs="*")
args = parser.parse_intermixed_args()

rows = read_corpus(args.data / f"dev/{args.set}.jsonl.gz")
last_third = set(sorted({row.doc for row in rows})[2::3])
given = [row for row in rows if row.doc not in last_third]
seen = {row.src for row in given}
course = Course.of([row for row in rows if row.doc in last_third and row.src not in seen])

args.work.mkdir(parents=True, exist_ok=True)
file, out = args.work / f"{args.set}.jsonl", args.work / f"{args.set}.{args.model}"
if not out.exists():
    write_rows(file, (row.fields for row in given))
    words = ["adapt", file, "-o", out, "--model", args.model, "--threads", args.threads]
    status = subprocess.call([sys.executable, "-m", "postedit", *map(str, words), *args.options])
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    minutes, gigabytes = (used.ru_utime + used.ru_stime) / 60, used.ru_maxrss / 1e6
    print(f"adapt took {minutes:.1f} CPU-minutes and {gigabytes:.1f} GB.", flush=True)
    if status:
        sys.exit(status)

models, machine = (find(args.model), find(out)), Machine(threads=args.threads)
show([compare(models, course, course.rows, "documents: the last third", machine).table()])
# A gain that a new threshold alone would give is not the training's.
for model in models:
    for one in measured(course.task, course.rows, checked(model, course.rows, machine, False)):
        if one.by == course.channel:
            print(f"{model.name}: best MCC at any threshold {one.best[1]:.3f}, AUC {one.auc:.3f}")
