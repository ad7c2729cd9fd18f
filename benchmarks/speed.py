"""Time every feature, through the command line and Python.

python benchmarks/speed.py DATA [features|encoder|memory|ray ...]

The defaults take a few minutes. At full size, which takes an hour:
--sizes 30 3000 100000 --encoded 100000 --streamed 1000000
"""

import argparse
import compileall
import filecmp
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import psutil
import speed_ceiling
import speed_jobs
from speed_jobs import FORMATS, KINDS, STREAMED

import postedit
from postedit.storage import models_folder

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support.server import Server, translation

CORES = len(os.sched_getaffinity(0))
EXAMPLE = Path(__file__).parent.parent / "examples" / "patent.xlf"
CLAIM = 10
"""A claim is about this many sentences long, so its jobs have as many times fewer segments."""
# A child's peak memory starts at its parent's, so a small process stands between.
LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
program = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(program.pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def command(*words, meanwhile=None, **options):
    """Run the whole program, with options as Python names them."""
    for name, value in options.items():
        flag = name.replace("_", "-")
        bare = f"--{flag}" if value else f"--no-{flag}"
        words += (bare,) if isinstance(value, bool) else (f"--{flag}", value)
    program = [sys.executable, "-S", "-c", LAUNCHER, sys.executable, "-m", "postedit", *words]
    launcher = psutil.Popen(list(map(str, program)), stdout=subprocess.PIPE, text=True)
    if meanwhile:
        meanwhile(launcher)
    status, *cost = launcher.communicate()[0].split()
    assert status in ("0", "1"), (status, words)
    return Cost(*map(float, cost))


def table(title, *headings):
    print(f"\n{title}\n")
    row(*headings)
    print("|---" + "|--:" * (len(headings) - 1) + "|")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


class Bench:
    def __init__(self, arguments, folder):
        self.arguments, self.folder = arguments, folder
        self.cache = folder / "cache"
        os.environ["POSTEDIT_MODELS"] = str(models_folder())
        os.environ.update(POSTEDIT_CACHE=str(self.cache), POSTEDIT_CONFIG=str(folder / "settings"))

    def job(self, format, kind, size, every=1):
        pairs = islice(speed_jobs.pairs(self.arguments.data, kind, size), 0, None, every)
        return speed_jobs.write(self.folder, format, kind, pairs)

    def _feature(self, name, verb, format, kind="sentences", **options):
        sizes = [max(3, n // CLAIM) if kind == "claims" else n for n in self.arguments.sizes]
        options |= {"model": "none", "cache": False} | ({"force": True} if verb == "fix" else {})
        costs, seconds = [], []

        def in_python(job):
            started = time.perf_counter()
            getattr(postedit, verb)(job.path, **job.options, **options)
            seconds.append(time.perf_counter() - started)

        # The first run loads what the others need. The tenth is spread over the same text.
        in_python(self.job(format, kind, sizes[0]))
        in_python(self.job(format, kind, sizes[-1], every=10))
        for size in sizes:
            job = self.job(format, kind, size)
            costs.append(command(verb, job.path, **job.options, **options))
        in_python(job)
        row(
            name,
            *(f"{cost.seconds:.2f} s" for cost in costs),
            f"{costs[-1].megabytes:.0f} MB",
            f"{sizes[-1] / seconds[-1]:,.0f}",
            f"{seconds[-1] / seconds[-2]:.1f}",
        )

    def _evaluation(self, name, *words):
        costs = []
        for size in self.arguments.sizes:
            corpus = speed_jobs.labelled(self.arguments.data, self.folder, size)
            costs.append(command("eval", *(corpus if word is None else word for word in words)))
        row(name, *(f"{c.seconds:.2f} s" for c in costs), f"{costs[-1].megabytes:.0f} MB", "", "")

    def features(self):
        table(
            "With `--model none`: the whole command by segments, then Python at the largest size.",
            "Feature",
            *(f"{size:,}" for size in self.arguments.sizes),
            "Peak",
            "Segments/s in Python",
            "Time against a tenth",
        )
        for kind in KINDS:
            fewer = " (a tenth as many)" * (kind == "claims")
            self._feature(f"check, {kind} as rows{fewer}", "check", "JSON Lines", kind)
            self._feature(f"check, {kind} as a document{fewer}", "check", "XLIFF 1.2", kind)
        for format in FORMATS:
            self._feature(f"fix, {format}", "fix", format)
        for option, name in (("json", "r.jsonl"), ("report", "r.html"), ("report", "r.xlsx")):
            written = {option: self.folder / name}
            self._feature(f"check --{option} {name}", "check", "XLIFF 1.2", **written)
        with Server(lambda call: translation(f"Also, {call.tagged('draft')}")) as server:
            asking = {"llm": "scripted", "base_url": server.url}
            self._feature("fix, scripted LLM", "fix", "XLIFF 1.2", **asking)
        self._evaluation("eval detection", "detection", None, "--model", "none")
        self._evaluation("eval translations --samples 100", "translations", None, "--samples", 100)

    def encoder(self):
        model, size, data = self.arguments.model, self.arguments.encoded, self.arguments.data
        table(f"With `{model}`, the whole command.", "Check", "Segments", "Time", "Rate", "Peak")

        def timed(name, count, path, **options):
            cost = command("check", path, model=model, **options)
            rate, peak = f"{count / cost.seconds:,.0f}/s", f"{cost.megabytes:.0f} MB"
            row(name, f"{count:,}", f"{cost.seconds:.1f} s", rate, peak)
            return cost.seconds

        timed(EXAMPLE.name, 30, EXAMPLE, cache=False)
        for kind, count in (("interface strings", 1000), ("claims", 50)):
            timed(kind, count, self.job("XLIFF 1.2", kind, count).path, cache=False)
        tenth = self.job("XLIFF 1.2", "sentences", size, every=10)
        small = timed("sentences", size // 10, tenth.path, cache=False)
        first = timed("sentences", size, self.job("XLIFF 1.2", "sentences", size).path)
        pairs = enumerate(speed_jobs.pairs(data, "sentences", size))
        revised = ((src, f"Also, {mt}" if n % 100 == 50 else mt) for n, (src, mt) in pairs)
        job = speed_jobs.write(self.folder, "XLIFF 1.2", "sentences", revised)
        second = timed("the same, 1% changed", size, job.path)

        segments = [postedit.Segment(*pair) for pair in speed_jobs.pairs(data, "sentences", 2000)]
        reached = speed_ceiling.reached(model, segments, CORES)
        ceiling = speed_ceiling.ceiling(self.folder, CORES)
        print(f"\nTen times the input takes {first / small:.1f} times the time.")
        print(f"The second check is {first / second:.1f} times faster.")
        print(
            f"The encoder reaches {reached / 1e9:,.0f} of the {ceiling / 1e9:,.0f} billion int8 "
            f"operations a second of bare matrix products: {reached / ceiling:.0%}."
        )

    def memory(self):
        size, model = self.arguments.streamed, self.arguments.model
        table("Long input.", "Run", "Segments", "Time", "Peak")
        for format in STREAMED:
            job = self.job(format, "interface strings", size)
            records = self.folder / "r.jsonl"
            cost = command("fix", job.path, model="none", force=True, json=records, **job.options)
            cells = f"{size:,}", f"{cost.seconds:.1f} s", f"{cost.megabytes:.0f} MB"
            row(f"fix --model none --json, {format}", *cells)
        src = mt = ""
        for more in speed_jobs.pairs(self.arguments.data, "sentences", 10_000):
            if len((src + mt).encode()) < 100_000:
                src, mt = src + more[0], f"{mt}{more[1]} "
        job = speed_jobs.write(self.folder, "JSON Lines", "sentences", [(src, mt)])
        cost = command("check", job.path, model=model, cache=False, **job.options)
        cells = "1", f"{cost.seconds:.1f} s", f"{cost.megabytes:.0f} MB"
        row(f"check --model {model}, a segment of 100 KB", *cells)

    def _kill_a_worker(self, launcher):
        """Once the first shard is finished, and so in the middle of another."""
        while launcher.poll() is None:
            time.sleep(0.2)
            if any(self.cache.glob("results/shards*/*.z")):
                for process in launcher.children(recursive=True):
                    with suppress(psutil.Error):
                        if " ".join(process.cmdline()).startswith("ray::MapWorker"):
                            return process.kill()
        raise AssertionError("The run ended before a worker could be killed. Raise --encoded.")

    def ray(self):
        model, size = self.arguments.model, self.arguments.encoded
        job = self.job("JSON Lines", "sentences", size)
        title = f"`{model}` on {size:,} sentences, the whole command."
        table(title, "Run", "Time", "Share of the threads' rate", "Records")
        runs = {
            f"{CORES} threads": {},
            f"{CORES} Ray workers": {"ray": True},
            "the same, one killed": {"ray": True, "meanwhile": self._kill_a_worker},
        }
        seconds = []
        for number, (name, how) in enumerate(runs.items()):
            shutil.rmtree(self.cache, ignore_errors=True)
            records = self.folder / f"{number}.jsonl"
            options = job.options | how | {"model": model, "threads": CORES, "json": records}
            seconds.append(command("check", job.path, **options).seconds)
            same = filecmp.cmp(records, self.folder / "0.jsonl", shallow=False)
            share = f"{seconds[0] / seconds[-1]:.0%}"
            row(name, f"{seconds[-1]:.1f} s", share, "identical" if same else "DIFFERENT")


def main():
    tables = ("features", "encoder", "memory", "ray")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", metavar="|".join(tables))
    parser.add_argument("--sizes", type=int, nargs="+", default=[30, 3000], help="for features")
    parser.add_argument("--encoded", type=int, default=2000, help="segments for encoder and ray")
    parser.add_argument("--streamed", type=int, default=30_000, help="segments for memory")
    parser.add_argument("--model", default="base")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(tables):
        parser.error(f"no table {min(unknown)}")
    arguments.sizes.sort()
    # Installing compiles a package, but a checkout may not have been.
    compileall.compile_dir(Path(postedit.__file__).parent, quiet=2)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments, Path(folder))
        command("prepare", "--model", arguments.model)
        print(f"{CORES} cores. `postedit --help` takes {command('--help').seconds:.2f} s.")
        for name in arguments.tables or tables:
            getattr(bench, name)()


if __name__ == "__main__":
    main()
