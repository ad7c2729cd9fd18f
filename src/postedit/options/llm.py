"""Which LLM is asked, and how segments are corrected."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from postedit.errors import PosteditError
from postedit.options import option


def _require(name: str, value: float | None, least: float, most: float = float("inf")) -> None:
    if value is not None and not least <= value <= most:
        allowed = f"at least {least:g}" if most == float("inf") else f"{least:g} to {most:g}"
        raise PosteditError(f"--{name} is {value}, but must be {allowed}.")


@dataclass(frozen=True)
class LlmOptions:
    """Shared by `check` and `fix`."""

    llm: str | None = option(
        None, "openai/MODEL, ollama/MODEL, or a model at --base-url.", metavar="MODEL"
    )
    base_url: str | None = option(None, "An OpenAI-compatible endpoint.", metavar="URL")
    api_key_env: str | None = option(
        None, "The environment variable that holds the endpoint's key.", metavar="NAME"
    )
    judge: bool = option(False, "Also ask the LLM to find errors.")
    judge_shots: int = option(3, "Worked examples in the judge's prompt.", metavar="0|3")
    temperature: float | None = option(
        None, "For sampling. Default: 0, where the model allows it.", metavar="T"
    )
    top_p: float | None = option(None, "Nucleus sampling. Default: the server's.", metavar="P")
    concurrency: int = option(8, "Calls in flight at once.", metavar="N")
    timeout: float = option(180, "Seconds to wait for a reply.", metavar="SECONDS")
    retries: int = option(3, "Further tries after a passing fault.", metavar="N")
    context_window: int | None = option(
        None, "Tokens that the model can hold. Default: 4096 for ollama/.", metavar="N"
    )
    batch_out: Path | None = option(None, "Only write the requests, as an OpenAI batch file.")
    batch_in: tuple[Path, ...] = option((), "Take replies from batch results. Repeatable.")
    dry_run: bool = option(False, "Count requests, tokens and cost, and send nothing.")
    max_tokens: int | None = option(None, "Stop asking at this many tokens a run.", metavar="N")
    input_price: float | None = option(None, "Price of a million prompt tokens.", metavar="PRICE")
    output_price: float | None = option(None, "Price of a million reply tokens.", metavar="PRICE")

    def __post_init__(self) -> None:
        _require("temperature", self.temperature, 0, 2)
        _require("top-p", self.top_p, 0, 1)
        _require("concurrency", self.concurrency, 1, 512)
        _require("timeout", self.timeout, 0.01, 86400)
        _require("retries", self.retries, 0)
        _require("context-window", self.context_window, 1)
        _require("max-tokens", self.max_tokens, 0)
        _require("input-price", self.input_price, 0)
        _require("output-price", self.output_price, 0)
        if self.judge_shots not in (0, 3):
            raise PosteditError(f"--judge-shots is {self.judge_shots}, but must be 0 or 3.")
        if self.dry_run and self.batch_out:
            raise PosteditError("--batch-out sends nothing and gives an estimate. Drop --dry-run.")

    @property
    def rehearsal(self) -> bool:
        """The run only writes or counts requests, so it has no output file."""
        return self.dry_run or self.batch_out is not None


Strategy = Literal["restricted", "guided", "direct", "retranslate"]


@dataclass(frozen=True)
class CorrectOptions:
    """For `fix` alone."""

    strategy: Literal["auto", "restricted", "guided", "direct", "retranslate"] = option(
        "auto", "How freely the LLM may edit."
    )
    context: Literal["none", "retrieved", "document"] = option(
        "retrieved", "What else of the document the LLM sees."
    )
    context_tokens: int | None = option(
        None, "Budget for retrieved context. Default: the prompt's own size.", metavar="N"
    )
    instructions: str | None = option(None, "Your own guidance for the LLM.", metavar="TEXT")
    all: bool = option(False, "Send every editable segment to the LLM, flagged or not.")
    verify: bool = option(True, "Take the LLM's proposals without verifying them.")
    edit_approved: bool = option(False, "Also edit approved segments and translation memories.")

    def __post_init__(self) -> None:
        _require("context-tokens", self.context_tokens, 0)
