"""The labelled segments that the verdict is fitted on. No evaluation-only set is among them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from random import Random

from postedit.corpus import read_corpus
from postedit.segment import Segment
from postedit.train.plant.single import plant_one

RATED = ("esa24-en-cs", "esa24-en-ja", "esa24-en-zh", "mqm21-en-de", "mqm21-en-ru", "mqm21-zh-en")
# For each planted kind: an error in the target, an omission, a critical error. None is unknown.
PLANTED = {
    "negation": (1, None, 1),
    "antonym": (1, 0, None),
    "name": (1, 0, 1),
    "number": (1, 0, 1),
    "word": (None, 1, None),
    "phrase": (None, 1, None),
    "loop": (1, 0, None),
}


@dataclass(frozen=True)
class Example:
    group: str
    segment: Segment
    error: int | None = None
    omission: int | None = None
    critical: int | None = None
    majors: int | None = None
    """How many major errors a rater marked."""


def _sample(rows: list, count: float, seed: str) -> list:
    return Random(seed).sample(rows, min(len(rows), int(count)))


def _reversed(s: Segment) -> Segment:
    return Segment(s.mt, s.src, s.tgt_lang, s.src_lang)


def _paragraphs(segments: list[Segment]) -> Iterator[Segment]:
    rng = Random(0)
    for (_, lang), members in groupby(segments, lambda s: (s.doc, s.tgt_lang)):
        rest, space = list(members), "" if lang in ("ja", "zh") else " "
        while len(rest) > 1:
            size = rng.choice([2, 2, 3, 4, 6, 10])
            part, rest = rest[:size], rest[size:]
            src, mt = " ".join(s.src for s in part), space.join(s.mt for s in part)
            yield replace(part[0], src=src, mt=mt)


def _human(data: Path, share: float) -> dict[str, list[Segment]]:
    def read(name: str) -> list[Segment]:
        return [row.segment() for row in read_corpus(data / f"{name}.jsonl.gz")]

    news, claims = read("dev/parallel-ntrex"), read("dev/parallel-patents-epo")
    by_language = sorted(news, key=lambda s: s.tgt_lang)
    groups = {
        "news": (news, 4800),
        "news-reversed": (list(map(_reversed, news)), 1200),
        "paragraphs": (list(_paragraphs(by_language)), 300),
        "interface": (read("dev/parallel-ui"), 4700),
        "claims": (claims + list(map(_reversed, claims)), 200 / share),
    }
    return {name: _sample(rows, count * share, name) for name, (rows, count) in groups.items()}


def _derailed(segments: list[Segment], share: float) -> Iterator[Example]:
    """What a failing MT system gives: another sentence, half of one, or a start and no more."""
    rng = Random(0)
    for segment in _sample(segments, 600 * share, "derailed"):
        other = rng.choice([s for s in segments if s.tgt_lang == segment.tgt_lang]).mt
        start = segment.mt[: int(len(segment.mt) * rng.uniform(0.25, 0.6))].rsplit(" ", 1)[0]
        if other == segment.mt:
            continue
        mt, labels = rng.choice(
            [
                (other, (1, None, 1)),
                (f"{start} {other[len(other) // 2 :].split(' ', 1)[-1]}", (1, None, None)),
                (f"{segment.mt} {other}", (1, 0, None)),
                (start, (None, 1, None)),
            ]
        )
        yield Example("derailed", replace(segment, mt=mt), *labels)


def _scored(data: Path, share: float) -> Iterator[Example]:
    """Real MT that people scored far below the rest. Its errors are messier than planted ones."""
    for name in ("ro-en", "et-en", "ru-en", "en-de", "en-zh"):
        rows = read_corpus(data / f"dev/words-mlqe-{name}.jsonl.gz")
        worst = [row for row in rows if row.fields["score"] < -1.2]
        for row in _sample(worst, len(worst) * share, name):
            yield Example("scored", row.segment(), error=1)


def examples(data: Path, share: float = 1.0) -> Iterator[Example]:
    """`share` thins the larger sets out, for a slow model."""
    for name, segments in _human(data, share).items():
        yield from (Example(f"human/{name}", segment, 0, 0, 0) for segment in segments)
        for kind, labels in PLANTED.items():
            count = {"news": 550, "news-reversed": 200, "interface": 200}.get(name, 60) * share
            planted = filter(None, (plant_one(segment, kind, seed=1) for segment in segments))
            for one in _sample(list(planted), count / (3 if kind == "loop" else 1), kind):
                yield Example(f"planted/{name}/{kind}", one.segment, *labels)

        if name in ("news", "news-reversed", "interface"):
            yield from _derailed(segments, share / 2)
    yield from _scored(data, share)

    sets = {"koced": "dev/critical-koced-en-ko", "koced-train": "train/critical-koced-en-ko"}
    sets |= {f"wmt21-{x}": f"dev/critical-wmt21-en-{x}" for x in ("cs", "de", "ja", "zh")}
    for name, path in sets.items():
        rows = read_corpus(data / f"{path}.jsonl.gz")
        for row in _sample(rows, max(500, len(rows) * share), name):
            bad = int(bool(row.critical))
            yield Example(f"critical/{name}", row.segment(), critical=bad)

    for name in RATED:
        rows = read_corpus(data / f"dev/spans-{name}.jsonl.gz")
        for row in _sample(rows, len(rows) * share, name):
            marks = [span[-1] for span in row.fields["spans"]]
            missing = row.fields.get("missing", [])
            majors = sum(severity != "minor" for severity in marks + missing)
            faultless = 0 if not marks and not missing else None
            yield Example(
                f"rated/{name}",
                row.segment(),
                error=1 if set(marks) - {"minor"} else faultless,
                omission=1 if missing else faultless,
                critical=None if majors else 0,
                majors=majors,
            )
