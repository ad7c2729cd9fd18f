"""The `eval` commands: detection, translations, context and rankings."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from postedit.cli.flags import Force, chosen, with_flags
from postedit.cli.help import Command
from postedit.cli.plant import Language
from postedit.errors import PosteditError
from postedit.options.detection import Sensitivity
from postedit.options.llm import LlmOptions
from postedit.segment import Severity

if TYPE_CHECKING:
    from postedit.evaluate.tables import Report

app = typer.Typer(help="Score detectors, translations and rankings.", no_args_is_help=True)
rankings = typer.Typer(help="Collect and analyse human rankings.", no_args_is_help=True)

Json = Annotated[
    Path | None,
    typer.Option("--json", metavar="OUT", help="Write every figure; - is standard output."),
]
Plot = Annotated[Path | None, typer.Option(metavar="OUT", help="Draw a .png, .svg or .pdf.")]
Samples = Annotated[
    int, typer.Option(min=0, max=100_000, metavar="N", help="Bootstrap samples; 0 for no tests.")
]
Systems = Annotated[
    list[Path],
    typer.Argument(metavar="SYSTEM...", help="Text files, JSON Lines, records of fix, or jobs."),
]
Source = Annotated[Path | None, typer.Option(metavar="FILE", help="The source text.")]
Reference = Annotated[Path | None, typer.Option(metavar="FILE", help="The reference.")]
PostEdit = Annotated[Path | None, typer.Option(metavar="FILE", help="A human post-edit.")]
Original = Annotated[Path | None, typer.Option(metavar="FILE", help="The MT before any edit.")]
MatchSource = Annotated[
    bool, typer.Option("--match-source", help="Pair references by source text, not by position.")
]


def _report(
    make: Callable[[], "Report"],
    inputs: Sequence[Path | None],
    json: Path | None,
    plot: Path | None,
    force: bool,
) -> None:
    from postedit.evaluate import tables
    from postedit.pipeline.destinations import STANDARD_OUTPUT, claimed
    from postedit.storage import replacing

    with claimed(inputs, [json, plot], "figures", force):
        if plot:
            tables.check_plot(plot)
        report = make()
        if json == STANDARD_OUTPUT:
            print(tables.to_json(report), end="")
        else:
            tables.show(report.tables())
            if json:
                with replacing(json) as draft:
                    draft.write_text(tables.to_json(report), "utf-8")
        if plot:
            tables.plot(report, plot)


@app.command(cls=Command)
def detection(
    corpora: Annotated[
        list[Path],
        typer.Argument(metavar="CORPUS...", help="Labelled JSON Lines, or WMT's .tags or .tsv."),
    ],
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="small|base|large|none|FOLDER", help="A model to run. Repeatable."),
    ] = None,
    predictions: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Records of check --json, or tags. Repeatable."),
    ] = None,
    severity: Annotated[
        Severity, typer.Option(help="The least finding that flags a segment.")
    ] = "major",
    channel: Annotated[
        str | None, typer.Option(metavar="NAME", help="The encoder's channel for words.")
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="P", help="Default: the model's own.")
    ] = None,
    exclude: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Ids of segments to leave out.")
    ] = None,
    sensitivity: Annotated[Sensitivity, typer.Option(help="As in check.")] = "normal",
    rules: Annotated[bool, typer.Option(help="Run the rules beside the encoder.")] = True,
    device: Annotated[Literal["cpu", "cuda"], typer.Option(help="As in check.")] = "cpu",
    threads: Annotated[int | None, typer.Option(metavar="N", help="Cores to use.")] = None,
    src_lang: Language = None,
    tgt_lang: Language = None,
    samples: Samples = 1000,
    json: Json = None,
    plot: Plot = None,
    force: Force = False,
) -> None:
    """Score error detection against human or planted labels.

    \b
      postedit eval detection dev.jsonl.gz --model small --model base
      postedit eval detection en-de/dev.tags --predictions mine.tags

    Later detectors are tested against the first; files of predictions come before models.
    """
    from postedit.evaluate.detection import Settings
    from postedit.evaluate.detection_report import evaluate_detection

    def make() -> "Report":
        return evaluate_detection(
            corpora,
            models=model or (),
            predictions=predictions or (),
            src_lang=src_lang,
            tgt_lang=tgt_lang,
            exclude=exclude,
            settings=Settings(severity, channel, threshold, samples),
            sensitivity=sensitivity,
            rules=rules,
            device=device,
            threads=threads,
        )

    _report(make, [*corpora, *(predictions or ()), exclude], json, plot, force)


@app.command(cls=Command)
def translations(
    systems: Systems,
    ref: Reference = None,
    pe: PostEdit = None,
    mt: Original = None,
    source: Source = None,
    match_source: MatchSource = False,
    tgt_lang: Language = None,
    metric: Annotated[
        list[str] | None, typer.Option(metavar="bleu|chrf|ter", help="Repeatable. Default: all.")
    ] = None,
    tokenize: Annotated[
        str | None, typer.Option(metavar="NAME", help="BLEU's tokeniser. Default: by language.")
    ] = None,
    ter_words: Annotated[
        Literal["spaces", "asian", "bleu"] | None,
        typer.Option(help="What a word is for TER. Default: by language."),
    ] = None,
    comet: Annotated[bool, typer.Option("--comet", help="Also run your comet-score.")] = False,
    comet_model: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: Unbabel/wmt22-comet-da.")
    ] = None,
    comet_gpus: Annotated[int, typer.Option(min=0, metavar="N", help="GPUs for COMET.")] = 0,
    samples: Samples = 1000,
    json: Json = None,
    plot: Plot = None,
    force: Force = False,
) -> None:
    """Score translations with BLEU, chrF++, TER and COMET.

    \b
      postedit eval translations old.ja new.ja --ref human.ja --tgt-lang ja
      postedit eval translations job.xlf job.fixed.xlf --pe job.final.xlf

    Later systems are tested against the first.
    """
    from postedit.evaluate.comet import Comet
    from postedit.evaluate.systems import Inputs
    from postedit.evaluate.translations import Scoring, evaluate_translations

    program = Comet(comet_model or Comet.model, comet_gpus) if comet or comet_model else None
    scoring = Scoring(metric or Scoring.metrics, samples, tokenize, ter_words, program)
    inputs = Inputs(source, ref, pe, mt, tgt_lang, match_source)
    files = [*systems, source, ref, pe, mt]
    _report(lambda: evaluate_translations(systems, inputs, scoring), files, json, plot, force)


@app.command(cls=Command)
@with_flags(LlmOptions)
def context(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Records of fix --json, or with --llm one job."),
    ],
    contexts: Annotated[
        list[str] | None,
        typer.Option(
            "--context",
            metavar="none|retrieved|document",
            help="With --llm: a setting to run. Repeatable. Default: none and document.",
        ),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="With --llm: keep each run's records.")
    ] = None,
    src_lang: Language = None,
    tgt_lang: Language = None,
    json: Json = None,
    plot: Plot = None,
    force: Force = False,
    **flags: Any,
) -> None:
    """Compare an LLM's edits with and without context.

    \b
      postedit eval context documents.jsonl --llm ollama/qwen3 --save runs
      postedit eval context runs/none.jsonl runs/document.jsonl --plot edits.png

    The first run is the baseline.
    """
    from postedit.evaluate.context import evaluate_context
    from postedit.evaluate.runs import read_runs, run_contexts

    def make() -> "Report":
        if not flags["llm"]:
            if contexts or save:
                raise PosteditError("--context and --save need an LLM to run. Give --llm.")
            return evaluate_context(read_runs(files, tgt_lang))
        if len(files) > 1:
            raise PosteditError("With --llm, give one job. Its segments are corrected in each run.")
        options = {"src_lang": src_lang, "tgt_lang": tgt_lang, **chosen(flags, LlmOptions)}
        settings = contexts or ["none", "document"]
        return evaluate_context(run_contexts(files[0], settings, save, force, **options))

    _report(make, files, json, plot, force)


@rankings.command(cls=Command)
def export(
    systems: Systems,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write.")
    ],
    ref: Reference = None,
    pe: PostEdit = None,
    mt: Original = None,
    source: Source = None,
    match_source: MatchSource = False,
    sample: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Segments to draw. Default: all.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="For the sample and the shuffle.")] = 0,
) -> None:
    """Write blinded, shuffled ranking tasks for Label Studio.

    \b
      postedit eval rankings export a.ko b.ko --ref human.ko --source in.en -o study
    """
    from postedit.counting import counted
    from postedit.evaluate.studio import KEY, export_tasks
    from postedit.evaluate.systems import Inputs, gather

    comparison = gather(systems, Inputs(source, ref, pe, mt, None, match_source))
    tasks, left_out = export_tasks(comparison, output, sample=sample, seed=seed)
    print(f"Wrote {counted(tasks, 'task')} to {output / 'tasks.json'}.")
    if left_out:
        print(f"Left out {counted(left_out, 'segment')} where all agree or a reference is missing.")
    print(f"In Label Studio, paste {output / 'config.xml'} as the interface and import the tasks.")
    print(f"Keep {output / KEY} from the raters: it names the systems.")


@rankings.command(cls=Command)
def score(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="EXPORT...", help="Label Studio's JSON, or JSON Lines of ranks."),
    ],
    key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The key.json of the exported tasks.")
    ] = None,
    alpha: Annotated[float, typer.Option(metavar="P", help="The significance level.")] = 0.05,
    json: Json = None,
    plot: Plot = None,
    force: Force = False,
) -> None:
    """Analyse rankings, and the raters' agreement.

    It gives mean ranks, and Friedman's and Nemenyi's tests.

    \b
      postedit eval rankings score export.json --key study/key.json --plot ranks.png
    """
    from postedit.evaluate.rankings import evaluate_rankings
    from postedit.evaluate.studio import import_rankings, read_rankings

    def make() -> "Report":
        return evaluate_rankings(
            import_rankings(files, key) if key else read_rankings(files), alpha
        )

    _report(make, [*files, key], json, plot, force)


app.add_typer(rankings, name="rankings")
