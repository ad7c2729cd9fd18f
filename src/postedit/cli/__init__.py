"""The command line: it parses, calls the library and prints."""

import atexit
import gc
import io
import signal
import sys
from typing import Annotated, NoReturn

import typer

from postedit import __version__
from postedit.cli import evaluate, jobs, plant, train, upkeep
from postedit.cli.flags import spelt_out
from postedit.cli.help import Command
from postedit.errors import PosteditError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    # Rich help would triple the time that --help takes, and its tracebacks print users' text.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    *(jobs.check, jobs.fix, jobs.apply, upkeep.prepare),
    *(plant.plant, plant.mine, train.train, train.adapt),
):
    app.command(cls=Command)(command)
app.add_typer(evaluate.app, name="eval")
app.add_typer(upkeep.cache, name="cache")


def _version(asked: bool) -> None:
    if asked:
        typer.echo(f"postedit {__version__}")
        raise typer.Exit


@app.callback()
def _postedit(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Find the errors in machine translation, and repair them."""


class _Stopped(BaseException):
    """Ctrl-C or a kill. Typer would swallow a KeyboardInterrupt without a word."""


def _stop(number: int, frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)
    raise _Stopped(number)


def _fail(status: int, *messages: object) -> NoReturn:
    from postedit.report.wording import printable

    for message in messages:
        print(f"postedit: {printable(str(message))}", file=sys.stderr)
    sys.exit(status)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Records are UTF-8 wherever they go, and a narrow terminal encoding must not end a run.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    # A run makes many small objects and few cycles, so the usual sweeps are mostly wasted.
    gc.set_threshold(200_000, 10, 10)
    atexit.register(gc.freeze)
    signal.signal(signal.SIGINT, _stop)
    signal.signal(signal.SIGTERM, _stop)
    try:
        app(spelt_out(sys.argv[1:]), prog_name="postedit")
    except PosteditError as error:
        _fail(2, error)
    except ExceptionGroup as group:
        if not all(isinstance(error, PosteditError) for error in group.exceptions):
            raise
        _fail(2, *group.exceptions)
    except OSError as error:
        _fail(2, f"{error.filename or 'Cannot write'}: {error.strerror}. Check the disk and path.")
    except _Stopped as stopped:
        _fail(
            128 + stopped.args[0],
            "Interrupted. No file was left half written; run the command again to resume.",
        )
