"""The commands that make a model: train and adapt."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from postedit.cli.flags import chosen, with_flags
from postedit.cli.plant import Device, Language
from postedit.errors import PosteditError
from postedit.options.files import ReadOptions

Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="FOLDER", help="The model to write.")
]
Epochs = Annotated[
    float | None, typer.Option(min=0, max=1000, metavar="N", help="Passes over the data.")
]
Rate = Annotated[float | None, typer.Option(metavar="R", help="The learning rate at its peak.")]
Minutes = Annotated[
    float | None, typer.Option(min=0.001, metavar="N", help="The longest that learning may take.")
]
Freeze = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Leave the lowest N layers alone: quicker.")
]
Seed = Annotated[int, typer.Option(min=0, max=2**31 - 1, metavar="N", help="For order and split.")]
Threads = Annotated[int | None, typer.Option(min=1, metavar="N", help="Default: all cores.")]
SaveEvery = Annotated[
    float, typer.Option(min=0, metavar="SECONDS", help="Time between checkpoints.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace FOLDER's model, or a different unfinished run.")
]

_OWNERS = {
    "verbaliser": ("prompt", "detector"),
    "balance": ("prompt", "classifier"),
    "size": ("detector",),
    "plant": ("detector",),
}


def _passes(given: list[str]) -> dict[str, float]:
    passes = {}
    for entry in given:
        pattern, _, number = entry.rpartition("=")
        if not (pattern and number.replace(".", "", 1).isdecimal()):
            raise PosteditError(f"--passes {entry!r} is not PATTERN=N. Try 'words-*=3'.")
        passes[pattern] = float(number)
    return passes


def _announce(output: Path) -> None:
    from postedit.detect.encoder.manifest import SIZES

    # A bare `base` would name the shipped model, and not this folder.
    name = f"./{output}" if str(output) in (*SIZES, "none") else output
    typer.echo(f"Wrote {output}. Use it with --model {name}", err=True)


def train(
    recipe: Annotated[
        Literal["tagger", "prompt", "classifier", "detector"],
        typer.Argument(metavar="tagger|prompt|classifier|detector"),
    ],
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Labelled corpora, or their folders.")
    ],
    output: Output,
    dev: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Fits the thresholds. Default: a tenth of the data."),
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(metavar="MODEL", help="A name on the hub, or a folder.")
    ] = None,
    revision: Annotated[str | None, typer.Option(metavar="REV", help="Of the encoder.")] = None,
    template: Annotated[
        str | None, typer.Option(metavar="TEXT", help="With {src}, {mt}, [CLS], [SEP], [MASK].")
    ] = None,
    verbaliser: Annotated[
        tuple[str, str] | None, typer.Option(metavar="GOOD BAD", help="The words for [MASK].")
    ] = None,
    balance: Annotated[
        bool, typer.Option("--balance", help="An epoch takes as many of each label.")
    ] = False,
    size: Annotated[
        Literal["small", "base", "large"] | None,
        typer.Option(help="The shipped detector whose settings to use. Default: base."),
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(metavar="MODEL", help="A detector to distil: a size or a folder.")
    ] = None,
    plant: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Segments with planted errors.")
    ] = None,
    passes: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN=N", help="An epoch reads these files N times. Repeatable."),
    ] = None,
    rank: Annotated[
        int | None,
        typer.Option(min=0, max=1024, metavar="N", help="Of LoRA; 0 trains whole matrices."),
    ] = None,
    freeze: Freeze = None,
    epochs: Epochs = None,
    batch: Annotated[int | None, typer.Option(min=1, metavar="N", help="Segments a step.")] = None,
    rate: Rate = None,
    warmup: Annotated[
        float | None,
        typer.Option(min=0, max=1, metavar="SHARE", help="Of the run, while the rate rises."),
    ] = None,
    dropout: Annotated[
        float | None, typer.Option(min=0, max=0.9, metavar="P", help="On the hidden states.")
    ] = None,
    minutes: Minutes = None,
    seed: Seed = 0,
    device: Device = "cpu",
    threads: Threads = None,
    save_every: SaveEvery = 120,
    force: Force = False,
    src_lang: Language = None,
    tgt_lang: Language = None,
) -> None:
    """Train a model for --model. Each recipe has its own defaults; the same command resumes.

    \b
      postedit train tagger planted.jsonl -o tagger --rank 16 --epochs 2 --batch 16
      postedit train prompt labelled.jsonl -o critical --verbaliser good bad
      postedit train detector corpora/ -o mine --size small --teacher large --device cuda
    """
    from postedit.evaluate.tables import show
    from postedit.train import run
    from postedit.train.corpora import read_sets
    from postedit.train.recipe import Machine, configured

    given = {"verbaliser": verbaliser, "balance": balance, "size": size, "plant": plant}
    for name, value in given.items():
        if value and recipe not in _OWNERS[name]:
            raise PosteditError(f"--{name} is not for {recipe}. Train a {_OWNERS[name][0]} model.")
    settings = configured(
        (size or "base") if recipe == "detector" else recipe,
        encoder=encoder, revision=revision, template=template, verbaliser=verbaliser,
        balance=balance, teacher=teacher, plant=plant, passes=_passes(passes or []), rank=rank,
        freeze=freeze, epochs=epochs, batch=batch, rate=rate, dropout=dropout, minutes=minutes,
        warmup=warmup, seed=seed,
    )  # fmt: skip
    sets, held = (read_sets(paths, src_lang, tgt_lang) for paths in (files, dev or []))
    show([run.train(sets, output, settings, Machine(device, threads, save_every), held, force)])
    _announce(output)


@with_flags(ReadOptions)
def adapt(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Jobs, tables with mt and pe, or a translation memory."
        ),
    ],
    output: Output,
    edited: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="The post-edited version of each FILE, in order."),
    ] = None,
    decisions: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="The review page's decisions on each FILE, in order."),
    ] = None,
    pe_column: Annotated[
        str | None, typer.Option(metavar="NAME|NUMBER", help="A table's post-edits. Default: pe.")
    ] = None,
    model: Annotated[
        str, typer.Option(metavar="small|base|large|FOLDER", help="The model to start from.")
    ] = "base",
    hold_out: Annotated[
        float, typer.Option(min=0.05, max=0.5, metavar="SHARE", help="For before and after.")
    ] = 0.2,
    minutes: Minutes = None,
    epochs: Epochs = None,
    rate: Rate = None,
    freeze: Freeze = None,
    seed: Seed = 0,
    device: Device = "cpu",
    threads: Threads = None,
    save_every: SaveEvery = 120,
    force: Force = False,
    **flags: Any,
) -> None:
    """Teach the detector your domain and your reviewers' habits.

    It compares before and after on documents that it held out, and writes the model only if it is
    better. Otherwise the exit status is 1. The encoder itself is tuned, for at most 8 minutes, only
    on a memory or false alarms, or if you give --epochs.

    \b
      postedit adapt job.xlf --edited job.final.xlf -o ours
      postedit adapt job.xlf --decisions job.xlf.decisions.jsonl -o ours
      postedit adapt postedits.csv -o ours
      postedit adapt memory.tmx -o ours
    """
    from postedit.evaluate.tables import show
    from postedit.train.adapt import run, sources
    from postedit.train.recipe import Machine, configured

    reading: dict[str, Any] = chosen(flags, ReadOptions)
    rows = sources.read(files, edited or [], decisions or [], pe_column, ReadOptions(**reading))
    settings = configured(
        "adapt", teacher=model, minutes=minutes, epochs=epochs, rate=rate, freeze=freeze, seed=seed
    )
    machine = Machine(device, threads, save_every)
    tune = None if epochs is rate is freeze is None else epochs != 0
    comparison = run.adapt(rows, output, settings, machine, hold_out, force, tune)
    show([comparison.table()])
    if objection := comparison.objection():
        typer.echo(f"Wrote nothing: {objection}", err=True)
        raise typer.Exit(1)
    _announce(output)
