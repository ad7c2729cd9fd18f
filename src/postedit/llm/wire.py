"""Chat completions as servers really speak them: all their differences are here."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from typing import Any

from postedit.chat import Reply, Request, count_tokens
from postedit.options.llm import LlmOptions

NOT_A_COMPLETION = "The server's reply is not a chat completion."
_MORE_ROOM = 8192
_THOUGHT = re.compile(r"<(?:think|thinking|thought|reasoning)>|\[THINK\]", re.IGNORECASE)
_THOUGHT_END = re.compile(r"</think>|<\|channel\|>final<\|message\|>")
_END_OF_TURN = re.compile(r"(?:<\|\w{2,20}\|>|<end_of_turn>|</s>)$")
_NO_CREDIT = re.compile(
    r"insufficient_quota|credit.balance|billing_(hard_limit|not_active)|insufficient.(credit|bal)"
    r"|(spend|usage)\w*_limit_exceeded",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(r"api.key.(not.valid|invalid)|(invalid|incorrect).api.key", re.IGNORECASE)
_OVERFLOW = re.compile(r"context.(size|length|window)|prompt is too long", re.IGNORECASE)
_WIDE = re.compile("[\u2e80-\ud7ff]")


def request_id(request: Request) -> str:
    """The same for the same prompt, whatever the model, the file or the segment's place in it."""
    text = json.dumps([request.system, request.user])
    return f"pe-{hashlib.sha256(text.encode()).hexdigest()[:20]}"


def sampling(options: LlmOptions) -> str:
    """The user's sampling settings, for a signature."""
    settings = {"temperature": options.temperature, "top-p": options.top_p}
    return "".join(f"|{name}:{value:g}" for name, value in settings.items() if value is not None)


@dataclass(frozen=True, slots=True)
class Dialect:
    """What one server accepts. It is learnt from the server's complaints, not from its name."""

    temperature: float | None
    top_p: float | None
    cap_field: str | None = "max_tokens"
    system_role: bool = True
    roomy: bool = False
    """The model reasons first, or spends many tokens a word, so replies get a larger cap."""

    @classmethod
    def for_calls(cls, options: LlmOptions) -> "Dialect":
        return cls(options.temperature or 0.0, options.top_p)

    @classmethod
    def for_batches(cls, options: LlmOptions) -> "Dialect":
        """A batch cannot be adapted once it is sent, so it holds only what the user asked for."""
        return cls(options.temperature, options.top_p, cap_field=None)

    def cap(self, request: Request) -> int:
        return 2 * request.reply_tokens + 128 + _MORE_ROOM * self.roomy

    def body(self, model: str, request: Request, cap: int | None = None) -> dict[str, Any]:
        messages = [
            {"role": "system", "content": request.system},
            {"role": "user", "content": request.user},
        ]
        if not self.system_role:
            messages = [{"role": "user", "content": f"{request.system}\n\n{request.user}"}]
        settings = {"temperature": self.temperature, "top_p": self.top_p}
        if self.cap_field:
            settings[self.cap_field] = cap
        given = {name: value for name, value in settings.items() if value is not None}
        return {"model": model, "messages": messages, **given}

    def after(self, complaint: str) -> "Dialect":
        """The dialect that avoids what a 400 complained of; the same if we cannot tell."""
        complaint = complaint.lower()
        if _OVERFLOW.search(complaint):
            return self
        if self.cap_field and self.cap_field in complaint:
            renamed = self.cap_field == "max_tokens"
            return replace(self, cap_field="max_completion_tokens" if renamed else None)
        if self.top_p is not None and "top_p" in complaint:
            return replace(self, top_p=None)
        if self.temperature is not None and "temperature" in complaint:
            return replace(self, temperature=None)
        if re.search(r"system.{0,12}(role|message)|role.{0,40}(system|alternate)", complaint):
            return replace(self, system_role=False)
        return self


@dataclass(frozen=True, slots=True)
class Completion:
    reply: Reply
    tokens: tuple[int, int] | None = None
    """Prompt and reply, if the server counted them."""
    wants_room: bool = False
    """The cap was not spent on a long answer or a loop, so a larger one would help."""


def dig(value: object, *path: str | int) -> Any:
    """A part of JSON that nobody validated, or None."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def parse(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def complaint_in(body: object) -> str:
    """The message of an error, in any of the shapes that servers give it."""
    error = dig(body, "error") or dig(body, 0, "error") or body
    if isinstance(error, dict):
        parts = [error.get(name) for name in ("message", "detail", "type", "code", "param")]
        return " ".join(dict.fromkeys(str(part) for part in parts if part))
    return error if isinstance(error, str) else ""


def is_out_of_credit(status: int, complaint: str) -> bool:
    return status == 402 or bool(_NO_CREDIT.search(complaint))


def is_bad_key(status: int, complaint: str) -> bool:
    # Some gateways answer 403 to one prompt that their moderation dislikes.
    moderated = re.search(r"moderation|flagged|content.filter", complaint, re.IGNORECASE)
    return status == 401 or (status == 403 and not moderated) or bool(_BAD_KEY.search(complaint))


def explain(status: int | None, complaint: str) -> str:
    if _OVERFLOW.search(complaint):
        return "The prompt is too long for the model. Use less --context, or a larger model."
    if "content_filter" in complaint:
        return "The service's content filter blocked the prompt."
    said = f"answered {status}" if status else "reported an error"
    return f"The server {said}" + (f": {one_line(complaint)}" if complaint else ".")


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text[:300]).split())


def read_completion(body: object, request: Request) -> Completion:
    counts = dig(body, "usage", "prompt_tokens"), dig(body, "usage", "completion_tokens")
    tokens = counts if all(type(n) is int and n >= 0 for n in counts) and any(counts) else None
    message, finish = dig(body, "choices", 0, "message"), dig(body, "choices", 0, "finish_reason")
    content = dig(message, "content")
    if isinstance(content, list):
        content = "".join(p for part in content if isinstance(p := dig(part, "text"), str))
    content = content if isinstance(content, str) else ""
    text = _without_thoughts(content, request)

    if not isinstance(message, dict):
        error = NOT_A_COMPLETION
    elif finish == "content_filter":
        error = "The service's content filter blocked the reply."
    elif dig(message, "refusal"):
        error = "The model refused the request."
    elif tokens and _prompt_was_cut(request, tokens[0]):
        error = "The server cut the prompt. Enlarge its context, or use less --context."
    elif finish in ("length", "max_tokens", "abort", "error"):
        wants_room = (
            text != content.strip()
            or not text
            or dig(message, "reasoning")
            or dig(message, "reasoning_content")
            or dig(body, "usage", "completion_tokens_details", "reasoning_tokens")
            or (tokens and tokens[1] > 2 * max(request.reply_tokens + 50, count_tokens(text)))
        )
        return Completion(Reply("cut", text, "The reply was cut off."), tokens, bool(wants_room))
    elif not text:
        error = "The reply was empty."
    elif not request.readable(text):
        error = "The reply could not be read."
    else:
        return Completion(Reply("done", text), tokens)
    return Completion(Reply("failed", error=error), tokens)


def _without_thoughts(content: str, request: Request) -> str:
    # Half a surrogate pair is valid JSON, but can be neither stored nor shown.
    content = re.sub("[\ud800-\udfff]", "\ufffd", content)
    content = content.strip()
    if (end := _END_OF_TURN.search(content)) and end[0] not in request.user:
        content = content[: end.start()]
    if opened := _THOUGHT.match(content):
        return content.partition(f"{opened[0][0]}/{opened[0][1:]}")[2].strip()
    if (end := _THOUGHT_END.search(content)) and end[0] not in request.user:
        # Some chat templates open the thought themselves.
        return content[end.end() :].strip()
    return content.strip()


def _prompt_was_cut(request: Request, counted: int) -> bool:
    """Whether the server read fewer tokens than any tokenizer makes of this prompt."""
    text = request.system + request.user
    wide = len(_WIDE.findall(text))
    fewest = 0.45 * wide + 0.14 * (len(" ".join(text.split())) - wide)
    # No context is this small, so a lower count is a gateway's stand-in value.
    return 256 <= counted < fewest


def overflow(request: Request, window: int | None) -> Reply | None:
    needed = request.prompt_tokens + request.reply_tokens
    if window is None or needed <= window:
        return None
    return Reply(
        "failed",
        error=f"The prompt and its reply need about {needed} tokens, and the model holds {window}. "
        "Use less --context, or enlarge the server's context and set --context-window.",
    )
