"""Find the errors in machine translation, and repair them."""

from typing import TYPE_CHECKING, Any

from postedit.errors import PosteditError
from postedit.run import Run
from postedit.segment import Finding, Result, Segment

if TYPE_CHECKING:
    from postedit.pipeline import apply, check, fix

__version__ = "0.1.0"
__all__ = ["Finding", "PosteditError", "Result", "Run", "Segment", "apply", "check", "fix"]


def __getattr__(name: str) -> Any:
    # The pipeline loads on first use, so that `--help` does not wait for it.
    if name in ("apply", "check", "fix"):
        from postedit import pipeline

        return getattr(pipeline, name)
    raise AttributeError(f"module 'postedit' has no attribute {name!r}")
