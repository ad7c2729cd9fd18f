"""The rules on the table of cases, on human translations, and beside translate-toolkit's pofilter.

python benchmarks/rules.py [DATA] [--split dev] [--most 5000]
python benchmarks/rules.py [DATA] --speed [FILE.po ...]
"""

import argparse
import compileall
import json
import math
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import polib

import postedit
from postedit.corpus import read_corpus
from postedit.detect import rules
from postedit.detect.pair import Pair
from postedit.detect.politeness import Politeness
from postedit.segment import Finding, Segment

CASES = Path(__file__).parent.parent / "tests" / "data" / "rules.jsonl"
# Those of pofilter's tests that look for the same faults; its others are about style.
LIKE_OURS = (
    "printf", "pythonbraceformat", "variables", "xmltags", "urls", "emails", "doublewords",
    "unchanged", "untranslated", "short", "long", "numbers",
)  # fmt: skip
TIMED = {
    ("interface strings", "de"): ["parallel-ui"],
    ("sentences", "de"): [
        "words-mlqe-en-de",
        "critical-wmt21-en-de",
        "parallel-wmt22",
        "parallel-ntrex",
    ],
    ("sentences", "ko"): ["critical-koced-en-ko", "parallel-ntrex"],
}
SMALL_JOB = 3000
NO_PEER = "No pofilter on PATH: install translate-toolkit in another environment to compare."


def segment(case):
    return Segment(case["src"], case["mt"], case["src_lang"], case["tgt_lang"])


def show_cases(cases):
    counts = defaultdict(Counter)
    for case, result in zip(cases, postedit.fix(map(segment, cases), model="none"), strict=True):
        for kind in (case["kind"], "all"):
            counts[kind].update(
                errors=case["error"],
                found=case["error"] and bool(result.findings),
                correct=not case["error"],
                alarms=not case["error"] and bool(result.findings),
                fixable="fixed" in case,
                repaired=result.output == case.get("fixed"),
                wrong=result.changed and result.output != case.get("fixed"),
            )
    print(f"{'cases':14}{'found':>10}{'false alarms':>14}{'repaired':>10}{'other changes':>15}")
    for kind, n in sorted(counts.items(), key=lambda entry: entry[0] == "all"):
        shares = (("found", "errors"), ("alarms", "correct"), ("repaired", "fixable"))
        found, alarms, repaired = (f"{n[part]}/{n[whole]}" for part, whole in shares)
        print(f"{kind:14}{found:>10}{alarms:>14}{repaired:>10}{n['wrong']:>15}")


def human_translations(path, most):
    rows = list(read_corpus(path))
    for row in Random(0).sample(rows, min(most, len(rows))):
        yield Segment(row.src, row.ref, row.src_lang, row.tgt_lang)
        yield Segment(row.ref, row.src, row.tgt_lang, row.src_lang)


def show_false_alarms(paths, most):
    """The quantity rules count in the rate; their false alarms are in quantities.py."""
    print(f"\n{'human translations':28}{'segments':>9}{'major':>8}{'any':>8}{'repaired':>10}")
    total, seconds = 0, 0.0
    for path in paths:
        segments, n = list(human_translations(path, most)), Counter()
        started = time.process_time()
        outcomes = [rules.check(Pair(one)) for one in segments]
        seconds += time.process_time() - started
        for outcome in outcomes:
            found = [f for f in outcome if isinstance(f, Finding) and f.kind != "number"]
            major, repair = any(f.at_least("major") for f in found), any(f.repair for f in found)
            n.update(major=major, any=bool(found), repaired=repair)
        total += len(segments)
        major, found, repaired = (n[key] / len(segments) for key in ("major", "any", "repaired"))
        name = path.name.split(".")[0]
        print(f"{name:28}{len(segments):>9}{major:>8.2%}{found:>8.2%}{repaired:>10.2%}")
    print(f"All the rules: {total / seconds:,.0f} segments a CPU second")


def show_loops(path):
    rows = [row for row in read_corpus(path) if "repetitions" in row.fields["category"]]
    run = postedit.check([row.segment() for row in rows], model="none")
    found = sum(any(f.kind == "repetition" for f in result.findings) for result in run)
    print(f"\nRows that raters marked as loops, with a repetition finding: {found}/{len(rows)}")


def show_registers(path):
    """Each reference is checked against the other register, and against its own."""
    counts = defaultdict(Counter)
    for row in read_corpus(path):
        pair, own = Pair(row.segment()), row.fields["category"]
        for register in ("formal", "informal"):
            flagged = any(Politeness([], register).check(pair))
            counts[row.tgt_lang, own]["alarms" if register == own else "found"] += flagged
        counts[row.tgt_lang, own]["all"] += 1
    print(f"\n{'speech levels':16}{'recognised':>11}{'false alarms':>14}")
    for name, n in sorted(counts.items()):
        print(f"{' '.join(name):16}{n['found'] / n['all']:>11.1%}{n['alarms'] / n['all']:>14.1%}")


def write_catalogues(segments, folder):
    """One PO file a language pair. An entry's context is its position."""
    catalogues = defaultdict(polib.POFile)
    for position, one in enumerate(segments):
        entry = polib.POEntry(msgctxt=str(position), msgid=one.src, msgstr=one.mt)
        catalogues[one.src_lang, one.tgt_lang].append(entry)
    for (source, target), catalogue in catalogues.items():
        catalogue.metadata = {"Language": target, "Content-Type": "text/plain; charset=UTF-8"}
        catalogue.save(path := folder / f"{source}-{target}.po")
        yield path, source, target, [int(entry.msgctxt) for entry in catalogue]


def pofilter(path, target, tests):
    chosen = [argument for test in tests for argument in ("-t", test)]
    out = path.with_suffix(".out.po")
    out.unlink(missing_ok=True)
    command = ["pofilter", "--progress=none", f"--language={target}", *chosen, path, out]
    subprocess.run(command, check=True, capture_output=True)
    return {int(entry.msgctxt) for entry in polib.pofile(str(out))} if out.exists() else set()


def flagged_by_each(segments):
    flagged = defaultdict(set)
    with tempfile.TemporaryDirectory() as folder:
        for path, source, target, positions in write_catalogues(segments, Path(folder)):
            results = postedit.check(path, model="none", src_lang=source, tgt_lang=target)
            pairs = zip(positions, results, strict=True)
            flagged["postedit --model none"] |= {at for at, result in pairs if result.findings}
            flagged["pofilter, like tests"] |= pofilter(path, target, LIKE_OURS)
            flagged["pofilter, all tests"] |= pofilter(path, target, ())
    return flagged


def show_peer(cases):
    # pofilter has nothing for patents.
    cases = [case for case in cases if case["kind"] != "patent"]
    errors = {position for position, case in enumerate(cases) if case["error"]}
    print(f"\n{'the cases as PO files':28}{'found':>9}{'false alarms':>14}")
    for tool, flagged in flagged_by_each(list(map(segment, cases))).items():
        found = f"{len(flagged & errors)}/{len(errors)}"
        alarms = f"{len(flagged - errors)}/{len(cases) - len(errors)}"
        print(f"{tool:28}{found:>9}{alarms:>14}")


def distinct_segments(data, target, names):
    """One translation of each English source, shuffled so that every size has the same mix."""
    rows = (row for name in names for row in read_corpus(data / "train" / f"{name}.jsonl.gz"))
    wanted = (row for row in rows if (row.src_lang, row.tgt_lang) == ("en", target))
    segments = list({row.src: row.segment() for row in wanted}.values())
    Random(0).shuffle(segments)
    return segments


def show_seconds(name, path, folder):
    ours = [sys.executable, "-m", "postedit", "check", path, "--model", "none", "--fail-on=never"]
    theirs = ["pofilter", "--progress=none", path, folder / "flagged.po"]
    best = {}
    for _ in range(2):
        for tool, command in enumerate([theirs, [*ours, "--threads", "1"], ours]):
            theirs[-1].unlink(missing_ok=True)  # pofilter skips a job whose output is there.
            started = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            best[tool] = min(best.get(tool, math.inf), time.perf_counter() - started)
    peer, one, every = best.values()
    entries = len(polib.pofile(str(path)))
    print(f"{name:26}{entries:>8,}{peer:>10.2f}{one:>10.2f}{every:>10.2f}", end="")
    print(f"{peer / one:>10.1f}{peer / every:>10.1f}")


def show_peer_speed(data, catalogues):
    """Both whole commands, the better of two runs, with all of pofilter's tests."""
    # Installing compiles a package, but a checkout may not have been.
    compileall.compile_dir(Path(postedit.__file__).parent, quiet=2)
    print(f"\n{'':34}{'seconds':>30}{'times as fast':>20}")
    columns = "pofilter", "one core", "all cores", "one core", "all cores"
    print(f"{'PO file':26}{'entries':>8}" + "".join(f"{column:>10}" for column in columns))
    with tempfile.TemporaryDirectory() as folder:
        for (kind, target), names in TIMED.items() if data else ():
            segments = distinct_segments(data, target, names)
            for size in sorted({min(SMALL_JOB, len(segments)), len(segments)}):
                [(path, *_)] = write_catalogues(segments[:size], Path(folder))
                show_seconds(f"{kind}, en-{target}", path, Path(folder))
        for path in catalogues:
            show_seconds(path.name, path, Path(folder))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="the folder with dev/ and train/")
    parser.add_argument("--split", default="dev")
    parser.add_argument("--most", type=int, default=5000, help="rows to sample from each set")
    parser.add_argument(
        "--speed",
        nargs="*",
        type=Path,
        metavar="FILE.po",
        help="only time both, also on these",
    )
    arguments = parser.parse_args()
    if arguments.speed is not None:
        if not shutil.which("pofilter"):
            parser.error(NO_PEER)
        show_peer_speed(arguments.data, arguments.speed)
        return
    cases = [json.loads(line) for line in CASES.read_text("utf-8").splitlines()]
    show_cases(cases)
    if arguments.data:
        sets = sorted((arguments.data / arguments.split).glob("parallel-*"))
        show_false_alarms(sets, arguments.most)
        show_loops(arguments.data / "dev" / "critical-guerreiro-de-en.jsonl.gz")
        show_registers(arguments.data / "train" / "parallel-formality.jsonl.gz")
    if shutil.which("pofilter"):
        show_peer(cases)
    else:
        print(f"\n{NO_PEER}")


if __name__ == "__main__":
    main()
