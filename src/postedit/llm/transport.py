"""One HTTP call to the named endpoint, and to nowhere else."""

import ipaddress
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import openai

from postedit.llm.endpoint import Endpoint
from postedit.llm.wire import complaint_in, parse

_KEY_PIECE = 8


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    """0 when no answer came."""
    body: object = None
    complaint: str = ""
    """What went wrong, with any key removed."""
    retry_after: float | None = None
    unreachable: bool = False


class Transport:
    def __init__(self, endpoint: Endpoint, key: str | None, timeout: float) -> None:
        self._key = key
        self._secrets = [key or "", *(value for _, value in endpoint.query)]
        self._timeout = timeout
        http = openai.DefaultHttpxClient(
            follow_redirects=False,
            trust_env=may_use_proxy(endpoint.url),
            event_hooks={"request": [self._set_headers]},
        )
        # The library never holds the real key, so it cannot log it. Retrying is ours, because the
        # library also retries a 429 that means "no credit".
        self._client = openai.OpenAI(
            api_key="unused",
            base_url=endpoint.url,
            default_query=dict(endpoint.query),
            max_retries=0,
            timeout=openai.Timeout(timeout, connect=min(timeout, 10)),
            http_client=http,
        )

    def _set_headers(self, request: Any) -> None:
        """Replace them all: the library adds an organisation and more from the environment."""
        length = request.headers["Content-Length"]
        request.headers.clear()
        request.headers.update(
            {
                "Host": request.url.netloc.decode(),
                "Content-Length": length,
                "Content-Type": "application/json",
                "Accept": "application/json",
                "User-Agent": "postedit",
            }
        )
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    def post(self, body: dict[str, Any]) -> Response:
        try:
            answer = parse(self._client.post("/chat/completions", body=body, cast_to=bytes))
        except openai.APIStatusError as error:
            complaint = self._redact(complaint_in(parse(error.response.content)))
            wait = _seconds(error.response.headers.get("Retry-After"))
            return Response(error.status_code, None, complaint, wait)
        except openai.APIConnectionError as error:
            unreachable = type(error.__cause__).__name__.startswith(("Connect", "Proxy"))
            if isinstance(error, openai.APITimeoutError) and not unreachable:
                return Response(0, complaint=f"No reply in {self._timeout:g} s. Raise --timeout.")
            cause = self._redact(str(error.__cause__ or error)).rstrip(".")
            return Response(0, None, f"The connection failed: {cause}.", unreachable=unreachable)
        # Gateways report some errors with status 200.
        failed = isinstance(answer, dict) and answer.get("error") and not answer.get("choices")
        return Response(200, answer, self._redact(complaint_in(answer)) if failed else "")

    def _redact(self, text: str) -> str:
        """Servers quote keys whole or in part, so every word with a piece of one goes."""
        pieces = {
            secret[start : start + _KEY_PIECE]
            for secret in self._secrets
            for start in range(max(1, len(secret) - _KEY_PIECE + 1))
            if secret
        }
        words = text[:2000].split()
        return " ".join("[key]" if any(p in word for p in pieces) else word for word in words)

    def leaks(self, reply: str, prompt: str) -> bool:
        """Whether a reply quotes the key. A short one is a dummy, and may be an ordinary word."""
        key = self._key or ""
        return len(key) > 10 and key in reply and key not in prompt

    def close(self) -> None:
        self._client.close()


def may_use_proxy(url: str) -> bool:
    """A proxy from the environment may carry only what it cannot read."""
    parts = urlsplit(url)
    try:
        local = ipaddress.ip_address(parts.hostname or "").is_loopback
    except ValueError:
        local = parts.hostname == "localhost"
    return parts.scheme == "https" and not local


def _seconds(retry_after: str | None) -> float | None:
    if not retry_after:
        return None
    try:
        return max(0.0, float(retry_after))
    except ValueError:
        try:
            return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
        except ValueError:
            return None
