"""Options that would do nothing, and so would pass off a run as more than it was."""

from collections.abc import Mapping

from postedit.errors import PosteditError

ASKING = ("llm", "base_url", "batch_out", "batch_in", "dry_run")
"""The options that bring in an LLM."""


def refuse_idle(command: str, values: Mapping[str, object]) -> None:
    if values.get("judge"):
        return
    if command == "check" and (given := next(filter(values.get, ASKING), None)):
        raise PosteditError(
            f"check asks an LLM only as a judge, so --{given.replace('_', '-')} would do nothing. "
            "Add --judge, or use postedit fix to have errors corrected."
        )
    if values.get("model") == "none" and values.get("rules") is False and not values.get("all"):
        raise PosteditError(
            "With --model none and --no-rules nothing is checked. Drop one, or add --judge."
        )
