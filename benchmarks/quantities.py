"""False alarms and recall of the quantity rules, on human translations in both directions.

python benchmarks/quantities.py DATA [--split dev]
"""

import argparse
import re
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

from postedit.corpus import read_corpus
from postedit.detect.pair import Pair
from postedit.detect.rules.literals import prose
from postedit.detect.rules.quantities import check
from postedit.marks import MARK
from postedit.segment import Finding, Segment


def judge(segment):
    """The findings, and the target after their repairs."""
    findings = [found for found in check(Pair(segment)) if isinstance(found, Finding)]
    output = segment.mt
    for edit in sorted((e for f in findings for e in f.repair), key=lambda edit: -edit.start):
        output = output[: edit.start] + edit.text + output[edit.end :]
    return findings, output


def is_major(findings):
    return any(finding.at_least("major") for finding in findings)


def both_ways(path):
    for row in read_corpus(path):
        yield Segment(row.src, row.ref, row.src_lang, row.tgt_lang)
        yield Segment(row.ref, row.src, row.tgt_lang, row.src_lang)


def plant(segment, random):
    """The segment with one digit of its target changed, if it has one."""
    visible = MARK.sub(lambda mark: " " * len(mark[0]), prose(segment.mt))
    places = [digit.start() for digit in re.finditer("[0-9]", visible)]
    if not places:
        return None
    at = random.choice(places)
    digit = random.choice("123456789".replace(segment.mt[at], ""))
    return replace(segment, mt=segment.mt[:at] + digit + segment.mt[at + 1 :])


def measure(segments):
    counts, random = Counter(), Random(0)
    for segment in segments:
        findings, output = judge(segment)
        counts.update(any=bool(findings), major=is_major(findings), changed=output != segment.mt)
        if not findings and (wrong := plant(segment, random)):
            findings, output = judge(wrong)
            counts.update(
                planted=1,
                found=bool(findings),
                found_major=is_major(findings),
                restored=output == segment.mt,
                otherwise=output not in (segment.mt, wrong.mt),
            )
    pairs = [Pair(segment) for segment in segments]
    start = time.process_time()
    for pair in pairs:
        list(check(pair))
    return counts, (time.process_time() - start) / len(pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="dev")
    arguments = parser.parse_args()
    folder = arguments.data / arguments.split
    print("set | segments | any | major | changed | planted | found | major | restored", end="")
    print(" | repaired otherwise | µs")
    for path in sorted(folder.glob("parallel-*.jsonl.gz")):
        segments = list(both_ways(path))
        counts, seconds = measure(segments)
        alarms = [f"{counts[key] / len(segments):.2%}" for key in ("any", "major", "changed")]
        recall = [
            f"{counts[key] / max(1, counts['planted']):.1%}"
            for key in ("found", "found_major", "restored", "otherwise")
        ]
        name = path.name.removeprefix("parallel-").partition(".")[0]
        cells = name, len(segments), *alarms, counts["planted"], *recall, round(seconds * 1e6)
        print(*cells, sep=" | ")
    rows = read_corpus(folder / "critical-koced-en-ko.jsonl.gz")
    for name, chosen in (
        ("number errors", [row for row in rows if row.fields["category"] == "NUM"]),
        ("no error", [row for row in rows if not row.critical]),
    ):
        flagged = sum(is_major(judge(row.segment())[0]) for row in chosen)
        print(f"KoCED, {name}: {flagged} of {len(chosen)} with a major finding")


if __name__ == "__main__":
    main()
