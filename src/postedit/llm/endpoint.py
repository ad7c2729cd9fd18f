"""Where text may go, and with which key. Only what the user named counts."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from postedit.errors import PosteditError
from postedit.options.llm import LlmOptions

OPENAI_URL = "https://api.openai.com/v1"
OLLAMA_URL = "http://127.0.0.1:11434/v1"
_OLLAMA_WINDOW = 4096
_AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com")


@dataclass(frozen=True, slots=True)
class Endpoint:
    model: str
    url: str = ""
    """Without its query, so it is safe to show. Empty when the run sends nothing."""
    query: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    key_variable: str | None = field(default=None, repr=False)
    window: int | None = None


def locate(options: LlmOptions) -> Endpoint:
    name, url, variable = options.llm or "", options.base_url, options.api_key_env
    window = options.context_window
    prefix, slash, rest = name.partition("/")
    if slash and prefix == "ollama":
        # Ollama cuts a prompt that overflows and says nothing, so we must know its limit.
        name, url, window = rest, url or OLLAMA_URL, window or _OLLAMA_WINDOW
    elif slash and prefix == "openai" and not url:
        # At any other address `openai/` is part of a model's name, and earns no key.
        name, url, variable = rest, OPENAI_URL, variable or "OPENAI_API_KEY"
    if options.llm and not name.strip():
        raise PosteditError(f"--llm {options.llm} names no model. Use {prefix}/MODEL.")
    if url:
        return Endpoint(name, *_address(url), variable, window)
    if options.batch_in or options.rehearsal:
        return Endpoint(name, window=window)
    raise PosteditError(
        f"--llm {name} names no endpoint, so nothing was sent. "
        f"Use openai/{name} or ollama/{name}, or add --base-url URL."
    )


def _address(url: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    # These messages never repeat the URL, which may hold a secret.
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid or re.search(r"[\s\x00-\x1f\x7f]", url.strip()):
        raise PosteditError("--base-url is not a URL. Use one such as http://127.0.0.1:8000/v1.")
    if "@" in parts.netloc:
        raise PosteditError(
            "--base-url holds a user name or password. "
            "Put the key in an environment variable, and name that with --api-key-env."
        )
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    if not parts.path.strip("/"):
        path = "/openai/v1" if (parts.hostname or "").endswith(_AZURE_HOSTS) else "/v1"
    return f"{parts.scheme}://{parts.netloc}{path}", tuple(parse_qsl(parts.query))


def read_key(endpoint: Endpoint) -> str | None:
    if endpoint.key_variable is None:
        return None
    key = os.environ.get(endpoint.key_variable, "").strip()
    # People paste the key itself after --api-key-env, so only a plain name is repeated.
    is_name = re.fullmatch(r"[A-Z][A-Z_]*[0-9]?", endpoint.key_variable)
    variable = endpoint.key_variable if is_name else "The variable that --api-key-env names"
    if not key:
        raise PosteditError(f"{variable} is not set. Export it with the key for {endpoint.url}.")
    if not re.fullmatch(r"[!-~]+", key):
        raise PosteditError(f"{variable} holds spaces or characters that no key has. Set it anew.")
    return key
