"""The commands that look after models and caches."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from postedit.cli.help import Command
from postedit.errors import PosteditError

cache = typer.Typer(help="Show or empty the caches.", no_args_is_help=True)
_TEXT_CACHES = ("results", "replies")


def prepare(
    model: Annotated[
        str, typer.Option(metavar="small|base|large|FOLDER", help="The encoder to prepare.")
    ] = "base",
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FOLDER", help="Also copy it to a folder that --model takes."
        ),
    ] = None,
) -> None:
    """Download a model now, or pack it for a machine with no network.

    \b
      postedit prepare -o postedit-base
      postedit check job.xlf --model postedit-base
    """
    from postedit.detect.encoder import manifest, prepared

    if model == "none":
        raise PosteditError("The rules need no preparing. Name small, base, large or a folder.")
    found = manifest.find(model)
    if output:
        prepared.export(found, output)
    typer.echo(f"The {found.name} model is ready in {output or prepared.locate(found)}.", err=True)


@cache.command(cls=Command)
def show() -> None:
    """Print each cache's size and place."""
    from postedit.storage import cache_folder, models_folder

    for folder in (*map(cache_folder, _TEXT_CACHES), models_folder()):
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        typer.echo(f"{size / 1e6:8.1f} MB  {folder}")


@cache.command(cls=Command)
def clear(
    models: Annotated[bool, typer.Option("--models", help="Also the prepared models.")] = False,
) -> None:
    """Remove the cached results and LLM replies, which hold your text."""
    from postedit.storage import cache_folder, models_folder

    folders = [*map(cache_folder, _TEXT_CACHES)]
    if models:
        from postedit.detect.encoder import prepared

        folders += models_folder().glob(prepared.FOLDERS)
    for folder in folders:
        try:
            shutil.rmtree(folder)
        except OSError as error:
            raise PosteditError(f"Cannot remove {folder}: {error.strerror}.") from error
    what = "results, replies and models" if models else "results and replies"
    typer.echo(f"Removed the cached {what}.", err=True)
