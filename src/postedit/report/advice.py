"""What to do after a run."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from postedit.copies import is_fixed
from postedit.counting import counted
from postedit.run import Summary


def is_rehearsal(summary: Summary) -> bool:
    """Whether `fix` read files and, as after --dry-run or --batch-out, wrote none of them."""
    asked = summary.command == "fix" and summary.usage is not None
    return asked and bool(summary.inputs) and not summary.copies


def next_steps(summary: Summary) -> Iterator[tuple[str, str]]:
    """Each step is a sentence and, where there is one, the command that takes it."""
    tally, usage = summary.tally, summary.usage
    inputs = list(map(_argument, summary.inputs)) if 0 < len(summary.inputs) <= 3 else ["FILE..."]
    # A second `fix` would otherwise stop at the copy that this one wrote.
    force = "--force " * any(map(is_fixed, summary.copies.values()))
    page = next((p for p in summary.written if p.suffix.lower() in (".html", ".htm")), None)
    flagged, failed = tally.statuses["flagged"], tally.statuses["failed"]
    # After --in-place, another run would no longer see what this one fixed.
    gone = not page and any(path == copy for path, copy in summary.copies.items())
    to_read = flagged + (0 if gone else tally.statuses["fixed"])

    if is_rehearsal(summary):
        # The LLM's own notice says how to go on.
        return
    if failed:
        yield (
            f"Deal with what failed and run again, or read {counted(failed, 'segment')} yourself.",
            "",
        )
    if summary.command == "check" and tally.repairable:
        yield (
            f"Repair {counted(tally.repairable, 'segment')} in a copy:",
            shlex.join(["postedit", "fix", *inputs, *summary.read_flags, *summary.check_flags]),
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
