"""`postedit.toml`: the user's own, and a job folder's."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

from postedit.errors import PosteditError
from postedit.options.values import coerce, for_projects, kinds, refuse_unknown
from postedit.storage import settings_folder

NAME = "postedit.toml"
VERSION = 1


def _read(path: Path, groups: Sequence[type]) -> dict[str, object]:
    kind_of = {name: kind for group in groups for name, kind in kinds(group).items()}
    try:
        stored = tomllib.loads(path.read_text("utf-8-sig"))
        if (version := stored.pop("version", VERSION)) != VERSION:
            raise PosteditError(f"Format version {version!r} needs a newer postedit.")
        values = {name.replace("-", "_"): value for name, value in stored.items()}
        refuse_unknown(values, groups)
        values = {name: coerce(name, kind_of[name], value) for name, value in values.items()}
    except (OSError, ValueError) as error:
        raise PosteditError(
            f"Cannot read {path}: {error}. Correct it, as TOML in UTF-8."
        ) from error
    except PosteditError as error:
        raise PosteditError(f"{path}: {error}") from None
    return {name: path.parent / v if isinstance(v, Path) else v for name, v in values.items()}


def load(groups: Sequence[type]) -> dict[str, object]:
    """The user's settings, overridden by the working folder's."""
    own, project = settings_folder() / NAME, Path(NAME)
    values = _read(own, groups) if own.is_file() else {}
    if project.is_file() and project.resolve() != own.resolve():
        theirs, allowed = _read(project, groups), for_projects(groups)
        # The file may have come from a client, who must not choose where text or output goes.
        if refused := theirs.keys() - allowed:
            raise PosteditError(
                f"{NAME} in this folder may not set {min(refused).replace('_', '-')!r}, only "
                f"{', '.join(allowed).replace('_', '-')}. Use the command line, or {own}."
            )
        values |= theirs
    return values
