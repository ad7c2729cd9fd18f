"""Which LLM is asked, and how segments are corrected."""

from dataclasses import dataclass
from typing import Literal

from postedit.options import option


@dataclass(frozen=True)
class LlmOptions:
    """Shared by `check` and `fix`."""

    llm: str | None = option(None, "openai/MODEL, ollama/MODEL, or a name.", metavar="MODEL")
    base_url: str | None = option(None, "An OpenAI-compatible endpoint.", metavar="URL")
    judge: bool = option(False, "Also ask the LLM to find errors.")


@dataclass(frozen=True)
class CorrectOptions:
    """For `fix` alone."""

    strategy: Literal["auto", "restricted", "guided", "direct", "retranslate"] = option(
        "auto", "How freely the LLM may edit."
    )
    all: bool = option(False, "Send every editable segment to the LLM, flagged or not.")
    verify: bool = option(True, "Take the LLM's proposals without verifying them.")
    edit_approved: bool = option(False, "Also edit approved segments and translation memories.")
