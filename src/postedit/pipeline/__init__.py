"""The only place where the stages meet."""

from os import PathLike
from pathlib import Path
from typing import Any, Literal

from postedit.detect import ignore
from postedit.formats import open_job, save
from postedit.options.files import ReadOptions, WriteOptions
from postedit.options.groups import GROUPS
from postedit.options.output import OutputOptions
from postedit.options.values import build, refuse_unknown
from postedit.pipeline import destinations
from postedit.pipeline.inputs import Inputs
from postedit.pipeline.runner import Runner
from postedit.run import Applied, Run
from postedit.segment import Result
from postedit.storage import make_folder


def _run(command: Literal["check", "fix"], inputs: Inputs, options: dict[str, Any]) -> Run:
    results: list[Result] = []
    summary = Runner(command, inputs, options).run(results.append)
    return Run(tuple(results), summary)


def check(inputs: Inputs, **options: Any) -> Run:
    """Find the errors in files, folders or segments. The options are the command's.

    >>> run = check([("Wait 15 minutes.", "Warten Sie 50 Minuten.")], model="none")
    >>> run[0].status, run[0].findings[0].text
    ('flagged', '50 Minuten')
    """
    return _run("check", inputs, options)


def fix(inputs: Inputs, **options: Any) -> Run:
    """Find the errors and repair them. A file is written as the command would write it.

    >>> fix([("Wait 15 minutes.", "Warten Sie 50 Minuten.")], model="none")[0].output
    'Warten Sie 15 Minuten.'
    """
    return _run("fix", inputs, options)


def apply(
    file: str | PathLike[str],
    decisions: str | PathLike[str],
    output: str | PathLike[str] | None = None,
    *,
    in_place: bool = False,
    force: bool = False,
    remember: bool = False,
    **options: Any,
) -> Applied:
    """Write decided targets into a file: all of them, or none."""
    from postedit.formats import read_decisions

    refuse_unknown(options, GROUPS["apply"])
    path, read = Path(file), build(ReadOptions, options)
    job = open_job(path, read)
    chosen = OutputOptions(Path(output) if output else None, in_place, force)
    out = destinations.settle("apply", [path], [Path(decisions), read.source], chosen)[path]
    decided = read_decisions(job, Path(decisions))
    write = build(WriteOptions, options)
    make_folder(out.parent)
    notices = save(job, out, decided.changes, write, purpose="reviewed copy")
    remembered = ignore.remember(decided.false_alarms, ignore.own_list()) if remember else 0
    changed = sum(change.output is not None for change in decided.changes.values())
    return Applied(out, changed, len(decided.false_alarms), remembered, tuple(notices))
