"""`postedit eval translations`: systems against a reference, a post-edit and the original MT."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from postedit.counting import counted
from postedit.errors import PosteditError
from postedit.evaluate import plots
from postedit.evaluate.comet import LONG, Comet
from postedit.evaluate.metrics import METRICS, Score, Scorer
from postedit.evaluate.systems import Comparison, Inputs, gather
from postedit.evaluate.tables import Table, figure, p_value

if TYPE_CHECKING:
    from matplotlib.figure import Figure

AGAINST = {"ref": "the reference", "pe": "the post-edit", "mt": "the original MT"}
_TITLES = {**METRICS, "comet": "COMET"}


@dataclass(frozen=True)
class Scoring:
    metrics: Sequence[str] = tuple(METRICS)
    samples: int = 1000
    tokenize: str | None = None
    ter_words: str | None = None
    comet: Comet | None = None


@dataclass(frozen=True)
class Block:
    """The systems of one target language, against one kind of text."""

    language: str
    against: str
    """`ref`, `pe`, `mt`, or `src` for a COMET model that needs no reference."""
    segments: int
    scores: Mapping[str, Mapping[str, Score]]
    notes: Sequence[str]

    @property
    def title(self) -> str:
        return f"Against {AGAINST.get(self.against, 'the source alone')}"

    @property
    def first(self) -> Mapping[str, Score]:
        return next(iter(self.scores.values()))


def evaluate_translations(
    systems: Sequence[Path], inputs: Inputs | None = None, scoring: Scoring | None = None
) -> "TranslationReport":
    """The first system is the baseline. Languages are scored apart, since tokenisers differ."""
    scoring = scoring or Scoring()
    comparison = gather(systems, inputs or Inputs())
    if scoring.comet:
        scoring.comet.program()
        if not any(comparison.sources):
            raise PosteditError("COMET needs the source text. Give --source.")
    elif not comparison.against:
        raise PosteditError(
            f'{systems[0]} has nothing to be scored against. Give --ref, or rows with "ref".'
        )
    return TranslationReport([
        block
        for language in dict.fromkeys(comparison.languages)
        for block in _blocks(comparison, language, scoring)
    ])  # fmt: skip


def _blocks(comparison: Comparison, language: str, scoring: Scoring) -> Iterator[Block]:
    scorer = Scorer(language, tokenize=scoring.tokenize, ter_words=scoring.ter_words)
    own = [at for at, other in enumerate(comparison.languages) if other == language]
    yardsticks = comparison.against or {"src": list(comparison.sources)}
    for against, texts in yardsticks.items():
        places = [at for at in own if texts[at] is not None]
        if not places:
            continue
        references = [texts[at] or "" for at in places]
        systems = {
            name: [lines[at] for at in places]
            for name, lines in comparison.systems.items()
            if not name == against == "mt"
        }
        metrics = () if against == "src" else scoring.metrics
        scores = scorer.compare(systems, references, metrics, scoring.samples)
        notes = []
        if len(places) < len(own):
            notes.append(
                f"Left out: {counted(len(own) - len(places), 'segment')} without {against}."
            )
        if comet := scoring.comet:
            sources = [comparison.sources[at] for at in places]
            given = None if against == "src" else references
            for name, score in comet.compare(sources, systems, given, scoring.samples).items():
                scores[name]["comet"] = score
            segments = zip(sources, references, *systems.values(), strict=True)
            if long := sum(any(len(scorer.tokens(t)) > LONG for t in both) for both in segments):
                notes.append(f"COMET may have cut {counted(long, 'long segment')} at 512 subwords.")
            notes += filter(None, [comet.notice])
        yield Block(language, against, len(places), scores, notes)


@dataclass(frozen=True)
class TranslationReport:
    blocks: Sequence[Block]

    def as_json(self) -> dict[str, Any]:
        return {"results": [asdict(block) for block in self.blocks]}

    def tables(self) -> list[Table]:
        signatures = dict.fromkeys(
            f"{_TITLES[metric]} {score.signature}"
            for block in self.blocks
            for metric, score in block.first.items()
        )
        return [*map(_table, self.blocks), Table("Signatures", [], [], notes=list(signatures))]

    def draw(self, figure: "Figure") -> None:
        columns = len(self.blocks[0].first)
        heights = [1.1 + 0.35 * len(block.scores) for block in self.blocks]
        figure.set_size_inches(1.5 + 3.2 * columns, sum(heights))
        grid = figure.subplots(len(heights), columns, squeeze=False, sharey="row")
        for row, block in zip(grid, self.blocks, strict=True):
            for axes, metric in zip(row, block.first, strict=True):
                points = {
                    name: (s[metric].value, s[metric].interval) for name, s in block.scores.items()
                }
                arrow = "↓" if metric == "ter" else "↑"
                title = f"{_TITLES[metric]} {arrow} against {block.against} ({block.language})"
                plots.intervals(axes, title, points)


def _table(block: Block) -> Table:
    tested = any(
        score.p is not None for scores in block.scores.values() for score in scores.values()
    )
    columns = ["System"]
    for metric in block.first:
        columns += [_TITLES[metric], "p"] if tested else [_TITLES[metric]]
    rows = []
    for name, scores in block.scores.items():
        row = [name]
        for metric, score in scores.items():
            pattern = ".4f" if metric == "comet" else ".2f"
            spread = "" if score.interval is None else f" ± {figure(score.interval, pattern)}"
            row += [figure(score.value, pattern) + spread, *([p_value(score.p)] if tested else [])]
        rows.append(row)
    notes = [f"p: against {next(iter(block.scores))}, by paired bootstrap."] if tested else []
    title = f"{block.title}: {counted(block.segments, 'segment')} {block.language}".strip()
    return Table(title, columns, rows, notes=[*notes, *block.notes])
