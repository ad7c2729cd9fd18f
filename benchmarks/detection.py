"""What `postedit check` finds at default settings, on the public development sets.

python benchmarks/detection.py DATA [--model base] [--only human planted ...]
"""

import argparse
import re
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np

import postedit
from postedit.corpus import read_corpus
from postedit.evaluate.binary import Confusion
from postedit.train.plant.single import plant_one

HUMAN = ("sap", "ui", "salesforce-xml", "ntrex", "patents-epo")
PLANTED = ("negation", "antonym", "name", "number", "word", "phrase")
CATEGORIES = {"TOX": "toxicity", "SAF": "safety", "NAM": "entity", "SEN": "polarity",
              "NUM": "number", "POL": "politeness"}  # fmt: skip
CLAUSE = re.compile(r"(?<=[,;:、，；])[^,;:、，；]+[,;:、，；]")


def majors(result, kind=None):
    return [f for f in result.findings if f.at_least("major") and kind in (None, f.kind)]


def share(flags):
    flags = list(map(bool, flags))
    return f"{np.mean(flags):6.1%} of {len(flags)}"


class Benchmark:
    def __init__(self, data, **options):
        self.data, self.options = data, options

    def rows(self, name):
        return read_corpus(self.data / "dev" / f"{name}.jsonl.gz")

    def alone(self, segments):
        """Rated sets hold several systems' versions of one source, which are no document."""
        return postedit.check([replace(s, doc=None) for s in segments], **self.options)

    def checked(self, name):
        rows = self.rows(name)
        return rows, self.alone(row.segment() for row in rows)

    def human(self):
        everything = []
        for name in HUMAN:
            segments = [row.segment() for row in self.rows(f"parallel-{name}")]
            run = postedit.fix(segments, **self.options)
            everything += run
            yield f"parallel-{name}: a major finding", share(map(majors, run))
        yield "all human translations: a major finding", share(map(majors, everything))
        yield "all human translations: any finding", share(r.findings for r in everything)
        changed = [result.changed for result in everything]
        yield "all human translations: changed by fix", f"{np.mean(changed):6.2%}"

    def planted(self):
        segments, everything = [row.segment() for row in self.rows("parallel-ntrex")], []
        Random(2).shuffle(segments)
        for kind in PLANTED:
            planted = filter(None, (plant_one(segment, kind, seed=2) for segment in segments))
            run = self.alone([one.segment for one in planted][:250])
            everything += run
            yield f"planted {kind}: a major finding", share(map(majors, run))
        yield "all planted errors: a major finding", share(map(majors, everything))

    def critical(self):
        rows, run = self.checked("critical-koced-en-ko")
        kinds = [{f.kind for f in result.findings if f.severity == "critical"} for result in run]
        truth = [row.critical for row in rows]
        yield (
            "koced: MCC of a critical finding",
            f"{Confusion.of(truth, [*map(bool, kinds)]).mcc:.3f}",
        )
        found = [
            (row, named) for row, named in zip(rows, kinds, strict=True) if row.critical and named
        ]
        right = (CATEGORIES[row.fields["category"]] in named for row, named in found)
        yield "koced: category right, of those found", share(right)
        rows, run = self.checked("critical-guerreiro-de-en")
        caught = (majors(result) for row, result in zip(rows, run, strict=True) if row.critical)
        yield "guerreiro: ERR rows with a major finding", share(caught)

    def omissions(self):
        for name in ("guerreiro-de-en", "multienja-en-ja"):
            rows, run = self.checked(f"omissions-{name}")
            flagged = [bool(majors(result, "omission")) for result in run]
            mcc = Confusion.of([row.omission for row in rows], flagged).mcc
            yield f"{name}: MCC of a major omission", f"{mcc:.3f}"

    def long(self):
        rng, whole, cut, places = Random(0), [], [], []
        news = sorted(
            (row.segment() for row in self.rows("parallel-ntrex")), key=lambda s: s.tgt_lang
        )
        for lang, members in groupby(news, lambda s: s.tgt_lang):
            lines, space = list(members), "" if lang in ("ja", "zh") else " "
            size = rng.randint(22, 45)
            lines = lines[(start := rng.randrange(len(lines) - size)) : start + size]
            src, targets = " ".join(s.src for s in lines), [s.mt for s in lines]
            whole.append(replace(lines[0], src=src, mt=space.join(targets)))
            for lost in rng.sample(range(size), 3):
                cut.append(replace(whole[-1], mt=space.join(targets[:lost] + targets[lost + 1 :])))
                first = sum(len(s.src) + 1 for s in lines[:lost])
                places.append((first, first + len(lines[lost].src)))
        located = (
            any(f.side == "src" and f.start < end and start < f.end for f in majors(result))
            for result, (start, end) in zip(self.alone(cut), places, strict=True)
        )
        yield "a sentence removed from 22 to 45: located", share(located)
        counts = [len(majors(result, "omission")) for result in self.alone(whole)]
        yield "the same texts whole: major omissions in each", f"{np.mean(counts):.2f}"

    def claims(self):
        """The lost clause's place in the source is unknown, so a newly marked stretch counts."""
        for name in ("epo", "wat25"):
            rng, whole, cut = Random(0), [], []
            for segment in (row.segment() for row in self.rows(f"parallel-patents-{name}")):
                shortest = 15 if segment.tgt_lang == "ja" else 35
                if clauses := [m for m in CLAUSE.finditer(segment.mt) if len(m[0]) > shortest]:
                    start, end = rng.choice(clauses).span()
                    whole.append(segment)
                    cut.append(replace(segment, mt=segment.mt[:start] + segment.mt[end:]))
            marked = [
                [{at for f in majors(r, "omission") for at in range(f.start, f.end)} for r in run]
                for run in (self.alone(whole), self.alone(cut))
            ]
            new = (len(after - before) >= 5 for before, after in zip(*marked, strict=True))
            yield f"a clause removed from a claim of {name}: newly marked", share(new)

    def patents(self):
        for name in ("wat25-ja-en", "wat25-en-ja"):
            total = Confusion.of([], [])
            for row, result in zip(*self.checked(f"spans-{name}"), strict=True):
                truth, flagged = np.zeros((2, len(row.mt)), bool)
                for start, end, *_ in row.fields["spans"]:
                    truth[start:end] = True
                for finding in result.findings:
                    flagged[finding.start : finding.end] |= finding.side == "mt"
                total += Confusion.of(truth, flagged)
            yield f"{name}: character MCC", f"{total.mcc:.3f}"

    def ranking(self):
        for name in ("esa24-en-cs", "mqm21-zh-en", "multienja-en-ja"):
            rows, run = self.checked(f"spans-{name}")
            sizes = np.array([len(row.src) for row in rows])
            errors = np.array([sum(s[-1] != "minor" for s in row.fields["spans"]) for row in rows])
            shares = []
            for key in ([-result.risk for result in run], sizes):
                order = np.argsort(key, kind="stable")
                first = order[sizes[order].cumsum() <= sizes.sum() / 5]
                shares.append(errors[first].sum() / errors.sum())
            figure = "{:6.1%} (shortest first: {:.1%})".format(*shares)
            yield f"{name}: major errors in the riskiest fifth", figure


MEASURES = ("human", "planted", "critical", "omissions", "long", "claims", "patents", "ranking")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="base")
    parser.add_argument("--sensitivity", default="normal")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parsed = parser.parse_args()
    benchmark = Benchmark(parsed.data, model=parsed.model, sensitivity=parsed.sensitivity)
    for measure in parsed.only:
        for label, figure in getattr(benchmark, measure)():
            print(f"{label:58} {figure}", flush=True)
