"""The commands that work on a job: check, fix and apply."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from postedit.cli.flags import Force, chosen, with_flags
from postedit.errors import PosteditError
from postedit.options.groups import GROUPS
from postedit.options.idle import ASKING
from postedit.options.output import DisplayOptions, GateOptions
from postedit.options.values import build
from postedit.run import Summary
from postedit.segment import Result

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Bilingual files or folders.")]


@contextmanager
def _until_closed() -> Iterator[None]:
    """End as other programs do when a reader such as `head` leaves. Status 1 means findings."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(141) from None


def _run(command: Literal["check", "fix"], files: list[Path], flags: dict[str, Any]) -> Summary:
    from postedit.pipeline.runner import Runner
    from postedit.report import github
    from postedit.report.progress import progress
    from postedit.report.terminal import Terminal

    options = chosen(flags, *GROUPS[command])
    if command == "check" and not options.get("judge"):
        # The LLM in the user's settings is there for `fix`.
        options = {name: v for name, v in options.items() if name not in ASKING or flags[name]}
    display = build(DisplayOptions, chosen(flags, DisplayOptions))
    runner = Runner(command, files, options, keep_going=True)
    stream = sys.stderr if options.get("json") == Path("-") else sys.stdout
    terminal, done = Terminal(stream, display.show if display.show > 0 else None), 0
    with _until_closed(), progress() as advance:

        def receive(result: Result) -> None:
            nonlocal done
            done += 1
            advance(done, runner.total)
            if display.format == "github":
                stream.writelines(f"{line}\n" for line in github.annotations(result))
            else:
                terminal.add(result)

        summary = runner.run(receive)
    if summary.tally.read or len(summary.unread) < len(summary.inputs):
        with _until_closed():
            terminal.finish(summary)
    if summary.unread:
        raise ExceptionGroup("unread files", [PosteditError(why) for why in summary.unread])
    if summary.tally.statuses["failed"]:
        raise typer.Exit(3)
    return summary


@with_flags(GateOptions, *GROUPS["check"], DisplayOptions)
def check(files: Files, **flags: Any) -> None:
    """Find the errors in machine translation. No target is changed.

    \b
      postedit check job.xlf
      postedit check job.sdlxliff --glossary terms.tbx --report review.html
      postedit check out.de --source in.en --src-lang en --tgt-lang de --json -

    Exit status: 0 done, 1 findings at or above --fail-on, 2 bad usage or input, 3 some segments
    could not be checked.
    """
    gate = build(GateOptions, chosen(flags, GateOptions))
    summary = _run("check", files, flags)
    if gate.fail_on != "never" and summary.tally.has(gate.fail_on):
        raise typer.Exit(1)


@with_flags(*GROUPS["fix"], DisplayOptions)
def fix(files: Files, **flags: Any) -> None:
    """Find the errors, and repair what is safe in NAME.fixed.EXT.

    \b
      postedit fix job.xlf
      postedit fix job.xlf --llm ollama/qwen3 --report review.html

    No text leaves this machine unless you name an LLM. Exit status: 0 done, 2 bad usage or input,
    3 some segments could not be checked or corrected.
    """
    _run("fix", files, flags)


@with_flags(*GROUPS["apply"])
def apply(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The job, or its fixed copy.")],
    decisions: Annotated[
        Path, typer.Argument(metavar="DECISIONS", help="JSON Lines with id and output.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="Default: NAME.reviewed.EXT."),
    ] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Replace FILE.")] = False,
    force: Force = False,
    remember: Annotated[
        bool, typer.Option("--remember", help="Add the false alarms to your ignore list.")
    ] = False,
    **flags: Any,
) -> None:
    """Write decided targets, such as the review page's, into a file.

    \b
      postedit apply job.xlf job.xlf.decisions.jsonl
      postedit apply job.fixed.xlf job.xlf.decisions.jsonl -o job.final.xlf --remember
    """
    from postedit import pipeline
    from postedit.report.wording import printable

    options = chosen(flags, *GROUPS["apply"])
    done = pipeline.apply(
        file, decisions, output, in_place=in_place, force=force, remember=remember, **options
    )
    lines = [f"Wrote {done.written}. Targets changed: {done.changed}.", *done.notices]
    if remember:
        lines.append(f"False alarms added to your ignore list: {done.remembered}.")
    elif done.false_alarms:
        lines.append(f"False alarms: {done.false_alarms}. Add --remember to ignore them in future.")
    typer.echo("\n".join(map(printable, lines)), err=True)
