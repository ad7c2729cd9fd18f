"""The commands that make labelled data: plant and mine."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from postedit.cli.flags import Force

Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="OUT", help="A .jsonl or .jsonl.gz to write.")
]
Language = Annotated[str | None, typer.Option(metavar="LANG", help="For rows that name none.")]
Device = Annotated[Literal["cpu", "cuda"], typer.Option(help="Where the models run.")]


def _write(
    inputs: Sequence[Path | None],
    output: Path,
    force: bool,
    make: Callable[[], Iterable[dict[str, Any]]],
) -> None:
    from postedit.corpus import write_rows
    from postedit.counting import counted
    from postedit.pipeline.destinations import claimed
    from postedit.report.progress import progress

    categories: Counter[str] = Counter()

    def rows() -> Iterator[dict[str, Any]]:
        with progress() as advance:
            for done, row in enumerate(make(), 1):
                categories.update(row["category"].split(","))
                advance(done, None)
                yield row

    with claimed(inputs, [output], "corpus", force):
        count = write_rows(output, rows())
    kinds = ", ".join(f"{n:,} {name or 'correct'}" for name, n in categories.most_common())
    print(f"Wrote {counted(count, 'row')} to {output}{kinds and ': '}{kinds}.", file=sys.stderr)


def plant(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Correct translations: JSON Lines, TMX or a job."),
    ],
    output: Output,
    recipe: Annotated[
        Literal["realistic", "two-step", "single"], typer.Option(help="How errors are made.")
    ] = "realistic",
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same file.")] = 0,
    copies: Annotated[int, typer.Option(min=1, metavar="N", help="Versions of each pair.")] = 1,
    kind: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="For single: negation, antonym, name, number, word, phrase or loop. Repeatable.",
        ),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            min=1, max=50, metavar="K", help="For two-step: take the Kth word. Default: 5."
        ),
    ] = None,
    keep_same: Annotated[
        bool,
        typer.Option("--keep-same", help="For two-step: a word may replace itself, and is BAD."),
    ] = False,
    filler: Annotated[
        str | None,
        typer.Option(metavar="MODEL", help="Default: XLM-R base, or for two-step mBERT."),
    ] = None,
    aligner: Annotated[
        str | None, typer.Option(metavar="MODEL", help="For realistic. Default: LaBSE.")
    ] = None,
    device: Device = "cpu",
    source: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Source text, beside a text FILE.")
    ] = None,
    src_lang: Language = None,
    tgt_lang: Language = None,
    force: Force = False,
) -> None:
    """Plant labelled errors in correct translations.

    The result can train or test a detector.

    \b
      postedit plant memory.tmx -o planted.jsonl
      postedit plant pairs.jsonl -o top1.jsonl --recipe two-step --top 1
      postedit plant pairs.jsonl -o test.jsonl --recipe single --kind negation
    """
    from postedit.options.files import ReadOptions
    from postedit.train.plant.recipes import Recipe, plant_errors, read_pairs

    chosen = Recipe(recipe, seed, copies, kind or (), top, keep_same, filler, aligner, device)

    def make() -> Iterator[dict[str, Any]]:
        pairs = read_pairs(files, ReadOptions(src_lang, tgt_lang, source))
        return (planted.row() for planted in plant_errors(pairs, chosen))

    _write([*files, source], output, force, make)


def mine(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="JSON Lines with src, mt and ref.")
    ],
    output: Output,
    ratio: Annotated[
        float, typer.Option(metavar="R", help="How many times longer or shorter the MT must be.")
    ] = 2.0,
    similarity: Annotated[
        tuple[float, float],
        typer.Option(metavar="LOW HIGH", help="How alike source and reference must be."),
    ] = (0.8, 0.98),
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The most of each kind. Default: all.")
    ] = None,
    embedder: Annotated[str | None, typer.Option(metavar="MODEL", help="Default: LaBSE.")] = None,
    device: Device = "cpu",
    tgt_lang: Language = None,
    force: Force = False,
) -> None:
    """Collect real repetitions and omissions.

    They are told by their length against a trustworthy reference.

    \b
      postedit mine claims.jsonl -o mined.jsonl --limit 200
    """
    from postedit.corpus import read_corpus
    from postedit.train.mine import Criteria, mine_errors

    criteria = Criteria(ratio, similarity, limit)

    def make() -> Iterator[dict[str, Any]]:
        rows = [row for path in files for row in read_corpus(path, tgt_lang=tgt_lang)]
        return mine_errors(rows, criteria, embedder, device)

    _write(files, output, force, make)
