"""A progress bar on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

Advance = Callable[[int, int | None], None]

_PATIENCE = 0.3
"""Seconds before the bar appears, so that a quick run neither flickers nor loads rich."""


@contextmanager
def progress() -> Iterator[Advance]:
    """Yield `advance(done, total)`. Nothing is drawn unless standard error is a terminal."""
    watched = sys.stderr.isatty()
    started = time.monotonic()
    draw: Advance | None = None
    with ExitStack() as stack:

        def advance(done: int, total: int | None) -> None:
            nonlocal draw
            if draw is None and watched and time.monotonic() - started >= _PATIENCE:
                draw = stack.enter_context(_bar())
            if draw is not None:
                draw(done, total)

        yield advance


@contextmanager
def _bar() -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TimeRemainingColumn

    bar = Progress(
        SpinnerColumn(),
        BarColumn(),
        "{task.description} segments",
        TimeRemainingColumn(compact=True),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("0", total=None)

    def draw(done: int, total: int | None) -> None:
        count = f"{done:,}" if total is None else f"{done:,} of {total:,}"
        bar.update(task, completed=done, total=total, description=count)

    with bar:
        yield draw
