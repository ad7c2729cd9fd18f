"""The planted errors that a detector learns from, drawn from all the correct text at hand."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from random import Random

from postedit.corpus import Row, parse_row
from postedit.segment import Segment
from postedit.train.corpora import Sets
from postedit.train.fill import Filler
from postedit.train.hub import LABSE, XLM_R
from postedit.train.links import Aligner
from postedit.train.plant.aligned import Aligned, prepare
from postedit.train.plant.planted import Planted
from postedit.train.plant.realistic import plant_realistic
from postedit.view import plain

log = logging.getLogger("postedit")

_LONGEST = 900
# Two translations of one source translate each other. These are the pairs worth having.
_BRIDGED = (
    "ja-ko", "ja-zh", "ko-zh", "de-ja", "fr-ko", "de-fr", "es-pt", "it-de", "ru-pl", "sv-fi",
    "ar-fr", "nl-es",
)  # fmt: skip
_FAVOURED = ({"en", "ja"}, {"en", "ko"})


def planted_row(planted: Planted) -> Row:
    return parse_row("planted", planted.row())


def correct_text(row: Row) -> str | None:
    if row.mt is None:
        return row.ref or row.pe
    rated = row.spans is not None and row.words is None and row.gaps is None
    faulted = row.spans or row.src_spans or row.fields.get("missing")
    esa = row.fields.get("esa")
    return row.pe or (row.mt if rated and not faulted and (esa is None or esa >= 90) else None)


def _bridged(pairs: Sequence[Segment]) -> Iterator[Segment]:
    versions: dict[str, dict[str, str]] = defaultdict(dict)
    for pair in pairs:
        versions[pair.src][pair.tgt_lang] = pair.mt
    for one, other in (names.split("-") for names in _BRIDGED):
        for texts in versions.values():
            if one in texts and other in texts:
                yield Segment(texts[one], texts[other], one, other)


def _beds(sets: Sets) -> list[list[Segment]]:
    """Correct pairs in document order, by file and language pair."""
    beds: dict[tuple[str, str, str], dict[tuple[str, str], Segment]] = defaultdict(dict)
    for name, rows in sets.items():
        pairs = []
        for row in rows:
            if (
                (target := correct_text(row))
                and row.src
                and max(len(row.src), len(target)) < _LONGEST
            ):
                if not (row.src_lang and row.tgt_lang):
                    raise row.fault("no languages. Give --src-lang and --tgt-lang.")
                texts = (plain(text).text.strip() for text in (row.src, target))
                pairs.append(Segment(next(texts), next(texts), row.src_lang, row.tgt_lang))
        # People's translations read well in either direction; mended MT does not.
        if rows and rows[0].mt is None:
            pairs += _bridged(list(pairs))
            pairs += [Segment(p.mt, p.src, p.tgt_lang, p.src_lang) for p in pairs]
        for pair in pairs:
            beds[name, pair.src_lang, pair.tgt_lang].setdefault((pair.src, pair.mt), pair)
    return [list(bed.values()) for bed in beds.values()]


def _endless(ready: Sequence[Aligned], seed: int) -> Iterable[Planted]:
    for turn in count() if ready else ():
        yield from plant_realistic(ready, seed * 1000 + turn)


def plant(
    sets: Sets, wanted: int, seed: int, device: str, aligner: str = LABSE, filler: str = XLM_R
) -> list[Row]:
    """About `wanted` segments. A small language pair gets more than its share of the text."""
    beds, rng = _beds(sets), Random(seed)
    if not (beds and wanted):
        return []
    weights = [
        len(bed) ** 0.6 * (4 if {bed[0].src_lang, bed[0].tgt_lang} in _FAVOURED else 1)
        for bed in beds
    ]
    quotas = Counter(rng.choices(range(len(beds)), weights, k=wanted))
    log.warning("Planting errors in %d segments.", wanted)
    models = Aligner(aligner, device), Filler(filler, device)
    rows: list[Row] = []
    for at, quota in sorted(quotas.items()):
        start = rng.randrange(max(1, len(beds[at]) - quota))
        ready = prepare(beds[at][start : start + quota], *models, seed)
        rows += map(planted_row, islice(_endless(ready, seed), quota))
    return rows
