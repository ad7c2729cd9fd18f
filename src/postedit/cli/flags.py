"""Turn the option groups into a command's flags."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import Field, fields
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args, get_origin

import typer

from postedit.errors import PosteditError
from postedit.options import cluster
from postedit.options.groups import HEADINGS, SETTINGS
from postedit.options.values import kinds

F = TypeVar("F", bound=Callable[..., None])
Force = Annotated[
    bool,
    typer.Option("--force", help="Replace existing files, even if they may hold someone's work."),
]
_SHORT = {"output": ["-o"]}


def _parameter(field: "Field[Any]", kind: Any, heading: str) -> inspect.Parameter:
    """Every flag defaults to None, so that a setting is overridden only by a flag that is given."""
    flag, help = field.name.replace("_", "-"), field.metadata["help"]
    metavar = field.metadata["metavar"] or ("FILE" if Path in (kind, *get_args(kind)) else None)
    if get_origin(kind) is tuple:
        kind = list[get_args(kind)[0]]  # type: ignore[misc]
    elif kind is Path:
        kind = list[Path]  # So that a second file is refused, where Typer would drop the first.
    elif kind is not bool and field.default not in (None, ""):
        help += f" Default: {field.default}."
    names = [f"--no-{flag}" if field.default is True else f"--{flag}", *_SHORT.get(flag, [])]
    info = typer.Option(
        *names, help=help, metavar=metavar, show_default=False, rich_help_panel=heading
    )
    annotation: Any = Annotated[kind | None, info]
    return inspect.Parameter(
        field.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def with_flags(*groups: Any) -> Callable[[F], F]:
    """Put the groups' options in place of a command's `**flags`."""

    def decorate(command: F) -> F:
        *own, _ = inspect.signature(command).parameters.values()
        added = [
            _parameter(field, kinds(group)[field.name], HEADINGS[group])
            for group in groups
            for field in fields(group)
        ]
        command.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        command.__annotations__ = {p.name: p.annotation for p in (*own, *added)}
        return command

    return decorate


def spelt_out(arguments: Sequence[str]) -> list[str]:
    """The arguments, with a value for a bare `--ray`: Typer has no flag whose value is optional."""
    words = list(arguments)
    for at, word in enumerate(words[: words.index("--")] if "--" in words else words):
        following = words[at + 1] if at + 1 < len(words) else ""
        if word == "--ray" and not (cluster.ADDRESS.fullmatch(following) or "://" in following):
            words[at] = f"--ray={cluster.LOCAL}"
    return words


def chosen(flags: dict[str, Any], *groups: Any) -> dict[str, object]:
    """The groups' values: from the flags that were given, or else from the settings."""
    from postedit.options import settings

    stored, values = settings.load(SETTINGS), {}
    for field in (field for group in groups for field in fields(group)):
        given = flags[field.name]
        if isinstance(given, list) and given and not isinstance(field.default, tuple):
            if len(given) > 1:
                raise PosteditError(
                    f"--{field.name.replace('_', '-')} takes one file. Give it once."
                )
            (given,) = given
        if given is not None and given != []:
            values[field.name] = not given if field.default is True else given
        elif field.name in stored:
            values[field.name] = stored[field.name]
    return values
