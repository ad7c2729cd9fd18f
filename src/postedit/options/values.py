"""Check loose values, from Python keywords or a settings file, against the option groups."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from postedit.errors import PosteditError

G = TypeVar("G")
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@cache
def kinds(group: type) -> dict[str, Any]:
    """Each option's type, without its `| None`."""
    found = {}
    for name, hint in get_type_hints(group).items():
        optional = get_origin(hint) in (Union, UnionType)
        found[name] = next(a for a in get_args(hint) if a is not NoneType) if optional else hint
    return found


def coerce(name: str, kind: Any, value: object) -> object:
    if get_origin(kind) is tuple:
        values = value if isinstance(value, list | tuple) else [value]
        return tuple(coerce(name, get_args(kind)[0], one) for one in values)
    if get_origin(kind) is Literal:
        if value in get_args(kind):
            return value
        wanted = " or ".join(map(repr, get_args(kind)))
    elif kind is Path and isinstance(value, str | os.PathLike):
        return Path(value).expanduser()
    elif type(value) is kind:
        return value
    elif (kind is str and isinstance(value, os.PathLike)) or (
        kind in (str, float) and type(value) is int
    ):
        return kind(value)
    else:
        wanted = _WANTED.get(kind, "a path")
    raise PosteditError(f"{name} must be {wanted}, not {value!r}.")


def refuse_unknown(names: Iterable[str], groups: Iterable[type]) -> None:
    known = [name for group in groups for name in kinds(group)]
    for name in names:
        if name not in known:
            close = get_close_matches(name, known, 1)
            hint = f"Did you mean {close[0]!r}?" if close else "See `postedit fix --help`."
            raise PosteditError(f"Unknown option {name!r}. {hint}")


def build(group: type[G], values: Mapping[str, object]) -> G:
    """The group, with those of the values that belong to it. None leaves the default."""
    own = {
        name: coerce(name, kind, values[name])
        for name, kind in kinds(group).items()  # type: ignore[arg-type]
        if values.get(name) is not None
    }
    return group(**own)


def for_projects(groups: Iterable[Any]) -> list[str]:
    return [field.name for group in groups for field in fields(group) if field.metadata["project"]]


def as_flags(group: Any) -> tuple[str, ...]:
    """The command-line words for the options of a group that differ from their defaults."""
    words = []
    for field in fields(group):
        name, value = field.name.replace("_", "-"), getattr(group, field.name)
        if value != field.default:
            words.append(f"--no-{name}" if value is False else f"--{name}")
            words += [] if isinstance(value, bool) else [str(value)]
    return tuple(words)
