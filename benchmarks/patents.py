"""The patent and consistency checks on human translations, planted faults and raters' marks.

python benchmarks/patents.py DATA_FOLDER
"""

import argparse
import gzip
import json
import random
import re
import time
from collections import Counter, defaultdict
from pathlib import Path

from postedit.detect.document.consistency import Consistency
from postedit.detect.pair import Pair
from postedit.detect.patents import Patents
from postedit.evaluate.binary import Confusion
from postedit.segment import Finding, Segment

SIGN = re.compile(r" ?\((\d+[a-z]?)\)")
PARENT = re.compile(r"(?:claim|Anspruch|revendication) (\d+)")
LONGEST_DOCUMENT = 200


def load(folder, pattern):
    rows = []
    for path in sorted(folder.glob(f"{pattern}.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            rows += map(json.loads, lines)
    return rows


def pair(row, mt):
    return Pair(Segment(row["src"], mt, row["src_lang"], row["tgt_lang"]))


def documents(rows):
    groups = defaultdict(list)
    for row in rows:
        groups[row.get("doc"), row["src_lang"], row["tgt_lang"]].append(row)
    for group in groups.values():
        for start in range(0, len(group), LONGEST_DOCUMENT):
            yield group[start : start + LONGEST_DOCUMENT]


def check(pairs, positions=None):
    checkers = Patents(pairs), Consistency(pairs)
    return [
        [f for c in checkers for f in c.check(at, pairs[at]) if isinstance(f, Finding)]
        for at in positions or range(len(pairs))
    ]


def is_major(findings):
    return any(finding.at_least("major") for finding in findings)


def false_alarms(folder):
    print("| Human translations | Segments | Read as | Major | Any | Repaired | µs a segment |")
    print("|---|---|---|---|---|---|---|")
    for name, pattern in (
        ("Patent claims", "*/parallel-patents-*"),
        ("Other", "dev/parallel-[!p]*"),
    ):
        docs = [[pair(row, row["ref"]) for row in doc] for doc in documents(load(folder, pattern))]
        alone = [[each] for doc in docs for each in doc]
        for each in alone[::10]:
            check(each)  # Compiles each language's patterns, which is done once in a run.
        for mode, groups in (("single segments", alone), ("documents", docs)):
            began = time.process_time()
            found = [findings for group in groups for findings in check(group)]
            cost = (time.process_time() - began) / len(found) * 1e6
            repairs = [any(finding.repair for finding in findings) for findings in found]
            shares = (
                sum(each) / len(found) for each in (map(is_major, found), map(bool, found), repairs)
            )
            print(
                f"| {name} | {len(found)} | {mode} |",
                *(f"{s:.2%} |" for s in shares),
                f"{cost:.0f} |",
            )


def planted(text, rng):
    """The text with each kind of fault that it has room for."""

    def put(text, span, new):
        return text[: span[0]] + new + text[span[1] :]

    signs = list(SIGN.finditer(text))
    if signs:
        sign = rng.choice(signs)
        yield "Sign changed", put(text, sign.span(1), "9" + sign[1])
        if once := [s for s in signs if len(re.findall(rf"\b{s[1]}\b", text)) == 1]:
            yield "Sign lost", put(text, rng.choice(once).span(), "")
        if others := [other for other in signs if other[1] != sign[1]]:
            first, second = sorted((sign, rng.choice(others)), key=re.Match.start)
            yield (
                "Signs swapped",
                put(put(text, second.span(1), first[1]), first.span(1), second[1]),
            )
    if parent := PARENT.search(text):
        yield "Parent claim changed", put(text, parent.span(1), str(int(parent[1]) + 1))


def repaired(text, findings):
    for edit in sorted({e for f in findings for e in f.repair}, key=lambda edit: -edit.start):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text


def planted_faults(folder):
    rng, counts = random.Random(0), defaultdict(Counter)
    for doc in documents(load(folder, "*/parallel-patents-epo")):
        clean = [pair(row, row["ref"]) for row in doc]
        for at, (row, before) in enumerate(zip(doc, check(clean), strict=True)):
            for kind, mt in () if is_major(before) else planted(row["ref"], rng):
                faulty = pair(row, mt)
                whole = [*clean[:at], faulty, *clean[at + 1 :]]
                for mode, pairs, place in (("alone", [faulty], 0), ("in its document", whole, at)):
                    (found,) = check(pairs, [place])
                    output = repaired(mt, found)
                    counts[kind, mode].update(
                        all=1,
                        found=is_major(found),
                        restored=output == row["ref"],
                        otherwise=output not in (mt, row["ref"]),
                    )
    print("\n| Planted fault | Read | Cases | Found | Restored | Changed otherwise |")
    print("|---|---|---|---|---|---|")
    for (kind, mode), count in sorted(counts.items()):
        shares = (f"{count[key] / count['all']:.0%} |" for key in ("found", "restored"))
        print(f"| {kind} | {mode} | {count['all']} |", *shares, f"{count['otherwise']} |")


def raters_marks(folder):
    print("\n| Raters' marks | Character MCC | Precision | Recall |\n|---|---|---|---|")
    for direction in ("ja-en", "en-ja"):
        truth, flagged = [], []
        for row in load(folder, f"dev/spans-wat25-{direction}"):
            (found,) = check([pair(row, row["mt"])])
            ours = [(f.start, f.end) for f in found if f.side == "mt"]
            for spans, marks in ((row["spans"], truth), (ours, flagged)):
                marks += (any(s[0] <= at < s[1] for s in spans) for at in range(len(row["mt"])))
        score = Confusion.of(truth, flagged)
        figures = score.mcc, score.bad.precision, score.bad.recall
        print(f"| {direction} |", *(f"{figure:z.2f} |" for figure in figures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    false_alarms(data)
    planted_faults(data)
    raters_marks(data)
