"""Optional dependencies, and what to say when one is missing."""

from importlib.util import find_spec

from postedit.errors import PosteditError


def require(extra: str, *modules: str) -> None:
    """Call this before importing top-level `modules`, which come with `extra`."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        raise PosteditError(
            f"This needs {', '.join(missing)}, from the {extra} extra. "
            f'In your clone of postedit, run: pip install ".[{extra}]"'
        )
