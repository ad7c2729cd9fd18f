"""`postedit plant`: read correct translations, and run a recipe over them."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from postedit import corpus
from postedit.errors import PosteditError
from postedit.formats import open_job
from postedit.options.files import ReadOptions
from postedit.segment import Segment
from postedit.train.fill import Filler
from postedit.train.hub import LABSE, MBERT, XLM_R
from postedit.train.links import Aligner
from postedit.train.plant.aligned import prepare
from postedit.train.plant.planted import Planted
from postedit.train.plant.realistic import plant_realistic
from postedit.train.plant.single import KINDS, plant_each
from postedit.train.plant.two_step import TwoStep, plant_two_step
from postedit.view import plain

log = logging.getLogger("postedit")

_OWN_OPTIONS = {
    "single": {"kind"},
    "two-step": {"top", "keep-same", "filler"},
    "realistic": {"filler", "aligner"},
}


@dataclass(frozen=True)
class Recipe:
    name: Literal["realistic", "two-step", "single"] = "realistic"
    seed: int = 0
    copies: int = 1
    kinds: Sequence[str] = ()
    top: int | None = None
    keep_same: bool = False
    filler: str | None = None
    aligner: str | None = None
    device: str = "cpu"

    def __post_init__(self) -> None:
        given = {
            "kind": self.kinds,
            "top": self.top,
            "keep-same": self.keep_same,
            "filler": self.filler,
            "aligner": self.aligner,
        }
        for option, value in given.items():
            if value and option not in _OWN_OPTIONS[self.name]:
                owner = next(name for name, own in _OWN_OPTIONS.items() if option in own)
                raise PosteditError(f"--{option} is not for {self.name}. Add --recipe {owner}.")


def _only_wrong(row: corpus.Row) -> bool:
    """Its errors would stay in what is planted, and be labelled correct there."""
    labels = row.spans, row.src_spans, row.gaps, row.critical, row.omission
    return any(labels) and row.ref is None and row.pe is None


def read_pairs(paths: Sequence[Path], options: ReadOptions) -> list[Segment]:
    """Correct translations from corpora or bilingual files, as the plain text the encoder sees."""
    pairs = []
    for path in paths:
        if corpus.is_json_lines(path):
            rows = corpus.read_corpus(path, options.src_lang, options.tgt_lang)
            placed = [(row.place, row.correct()) for row in rows if not _only_wrong(row)]
            if len(placed) < len(rows):
                log.warning(
                    "%s: left out %d rows that are labelled wrong and have no ref or pe.",
                    path, len(rows) - len(placed),
                )  # fmt: skip
        else:
            segments = open_job(path, options).segments()
            placed = [(f"{path}:{s.line or s.id}", s) for s in segments if s.state != "skip"]
        for place, pair in placed:
            if not pair.src_lang or not pair.tgt_lang:
                raise PosteditError(f"{place}: no languages. Give --src-lang and --tgt-lang.")
            source, target = plain(pair.src).text.strip(), plain(pair.mt).text.strip()
            if source and target:
                pairs.append(replace(pair, src=source, mt=target))
    if not pairs:
        raise PosteditError(
            f"{paths[0]} has no translated segment. Give sources with translations."
        )
    return pairs


def plant_errors(pairs: Sequence[Segment], recipe: Recipe) -> Iterator[Planted]:
    seeds = [recipe.seed * recipe.copies + copy for copy in range(recipe.copies)]
    if recipe.name == "single":
        for seed in seeds:
            yield from plant_each(pairs, recipe.kinds or tuple(KINDS), seed)
    elif recipe.name == "two-step":
        filler = Filler(recipe.filler or MBERT, recipe.device)
        settings = TwoStep(top=recipe.top or TwoStep.top, keep_same=recipe.keep_same)
        for seed in seeds:
            yield from plant_two_step(pairs, filler, settings, seed)
    else:
        filler = Filler(recipe.filler or XLM_R, recipe.device)
        ready = prepare(pairs, Aligner(recipe.aligner or LABSE, recipe.device), filler, recipe.seed)
        if not ready:
            raise PosteditError(
                "No pair is literal enough to label. Check that the translations match their "
                "sources, or use --recipe single."
            )
        if len(ready) < len(pairs):
            log.warning(
                "Left out %d of %d pairs as too free or too long to label.",
                len(pairs) - len(ready),
                len(pairs),
            )
        for seed in seeds:
            yield from plant_realistic(ready, seed)
