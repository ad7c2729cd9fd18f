"""What to do after a run."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from postedit.report.wording import counted
from postedit.run import Summary


def next_steps(summary: Summary) -> Iterator[tuple[str, str]]:
    """Each step is a sentence and, where there is one, the command that takes it."""
    tally, usage = summary.tally, summary.usage
    inputs = list(map(_argument, summary.inputs)) if 0 < len(summary.inputs) <= 3 else ["FILE..."]
    # A second `fix` would otherwise stop at the copy that this one wrote.
    force = "--force " * any(".fixed" in path.suffixes for path in summary.written)
    page = next((p for p in summary.written if p.suffix.lower() in (".html", ".htm")), None)
    flagged, failed = tally.statuses["flagged"], tally.statuses["failed"]
    to_read = flagged + tally.statuses["fixed"]

    if failed:
        yield (
            f"Deal with what failed and run again, or read {counted(failed, 'segment')} yourself.",
            "",
        )
    if summary.command == "check" and tally.repairable:
        yield (
            f"Repair {counted(tally.repairable, 'segment')} in a copy:",
            shlex.join(["postedit", "fix", *inputs, *summary.read_flags]),
        )
    if to_read and page:
        yield f"Open {page} to review {counted(to_read, 'segment')}.", ""
    elif to_read:
        yield (
            f"To review {counted(to_read, 'segment')} in a browser, add",
            f"{force}--report review.html",
        )
    if summary.command == "fix" and flagged and usage is None:
        yield "To have an LLM propose fixes for the flagged ones, add", f"{force}--llm ollama/MODEL"


def _argument(path: Path) -> str:
    """A name that starts with a hyphen would be read as an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)
