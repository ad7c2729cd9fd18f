"""Seeded samples for benchmarks/correction.py. Each row has `src`, `mt`, `ref` and languages."""

from collections.abc import Callable, Iterator
from itertools import cycle, groupby
from pathlib import Path
from random import Random

from postedit.corpus import Row, read_corpus
from postedit.train.plant.single import KINDS, plant_one

KOREAN_SYSTEM = "Microsoft"
_RUN = 10


def _read(data: Path, name: str) -> list[Row]:
    return read_corpus(data / f"{name}.jsonl.gz")


def _row(row: Row, mt: str | None, ref: str | None, **more: object) -> dict:
    languages = {"src_lang": row.src_lang, "tgt_lang": row.tgt_lang}
    return {"src": row.src, "mt": mt, "ref": ref, **languages, **more}


def omissions(data: Path, size: int, rng: Random) -> Iterator[dict]:
    rows = _read(data, "dev/critical-guerreiro-de-en")
    wanted = [r for r in rows if any(k in r.fields["category"] for k in ("omission", "repetition"))]
    return (_row(row, row.mt, row.ref) for row in rng.sample(wanted, size))


def _post_edits(name: str) -> Callable[[Path, int, Random], Iterator[dict]]:
    def sample(data: Path, size: int, rng: Random) -> Iterator[dict]:
        """Runs of consecutive segments, so that they have their true neighbours."""
        by_document = groupby(_read(data, name), lambda row: (row.doc, row.fields.get("system")))
        documents = {doc: list(rows) for (doc, _), rows in by_document}
        long = [rows for rows in documents.values() if len(rows) >= _RUN]
        for rows in rng.sample(long, max(1, size // 2 // _RUN)):
            start = rng.randrange(len(rows) - _RUN + 1)
            yield from (_row(r, r.mt, r.pe, doc=r.doc) for r in rows[start : start + _RUN])

    return sample


def korean(data: Path, size: int, rng: Random) -> Iterator[dict]:
    references = {row.src: row.ref for row in _read(data, "dev/parallel-wmt24pp-en-ko")}
    rows = [r for r in _read(data, "documents/wmt24-en-ko") if r.fields["system"] == KOREAN_SYSTEM]
    documents = [list(members) for _, members in groupby(rows, lambda row: row.doc)]
    whole = [d for d in documents if len(d) <= 22 and all(row.src in references for row in d)]
    taken = 0
    for document in rng.sample(whole, len(whole)):
        if taken + len(document) <= size + 4:
            taken += len(document)
            yield from (_row(row, row.mt, references[row.src], doc=row.doc) for row in document)


def planted(data: Path, size: int, rng: Random) -> Iterator[dict]:
    """One error a claim, the kinds in turn. The targets all suit BLEU's default tokeniser."""
    rows = _read(data, "dev/parallel-patents-epo") + _read(data, "dev/parallel-patents-wat25")
    claims = {row.src: row for row in rng.sample(rows, len(rows)) if row.tgt_lang != "ja"}
    left = [row for row in claims.values() if len(row.ref) < 1200]
    kinds = cycle(KINDS)
    for _ in range(2 * size):
        kind, seed = next(kinds), rng.randrange(10**6)
        options = ((row, plant_one(row.correct(), kind, seed)) for row in left)
        row, error = next(((row, error) for row, error in options if error), (None, None))
        if error and size:
            size -= 1
            left.remove(row)
            spans = [[start, end] for start, end, _ in error.spans]
            yield _row(row, error.segment.mt, row.ref, spans=spans, planted=kind)


def correct(data: Path, size: int, rng: Random) -> Iterator[dict]:
    languages = ("ja", "ko", "zh", "de", "fr", "es")
    rows = [row for row in _read(data, "dev/parallel-ntrex") if row.tgt_lang in languages]
    one_each = {row.src: row for row in rng.sample(rows, len(rows))}
    return (_row(row, row.ref, row.ref) for row in rng.sample(list(one_each.values()), size))


def correct_widely(data: Path, size: int, rng: Random) -> Iterator[dict]:
    """Ten times as many, of every kind of text: a rate of a few percent needs them."""
    names = ("sap", "ui", "salesforce-xml", "ntrex", "patents-epo")
    rows = [row for name in names for row in _read(data, f"dev/parallel-{name}")]
    return (_row(row, row.ref, row.ref) for row in rng.sample(rows, 10 * size))


SETS = {
    "omissions": omissions,
    "post-edits-mtpedocs": _post_edits("dev/postedits-mtpedocs"),
    "post-edits-multienja": _post_edits("dev/spans-multienja-en-ja"),
    "korean": korean,
    "planted": planted,
    "correct": correct,
    "correct-widely": correct_widely,
}
