"""How a stage talks to an LLM without knowing where the replies come from."""

import re
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, Generic, Literal, Protocol, TypeVar

from postedit.run import Usage

T = TypeVar("T")
Q = TypeVar("Q")

LOOK_AHEAD = 4096
"""Segments held back while an earlier one waits: enough to fill the calls when few are flagged."""
_LOCAL_BATCH, _LOCAL_BATCH_BESIDE_CALLS = 16, 512
"""Dialogues drawn before questions are answered. While calls run, feeding them comes first."""
_QUEUED_ROUNDS = 32
"""Drawing one dialogue may detect hundreds of segments, and the queue must last meanwhile."""


def count_tokens(text: str) -> int:
    """An estimate for any model: tokenizers spend about four bytes a token in most scripts."""
    return -(-len(text.encode(errors="replace")) // 4)


@dataclass(frozen=True, slots=True)
class Request:
    """One fixed text that servers can cache, and one message, which none can drop."""

    system: str
    user: str
    reply_tokens: int
    """About how long a good reply is."""
    readable: Callable[[str], bool] = field(default=bool, compare=False)
    """A reply that fails this is a fault, so it is not cached and can be asked for again."""

    @property
    def prompt_tokens(self) -> int:
        return count_tokens(self.system) + count_tokens(self.user) + 10


@dataclass(frozen=True, slots=True)
class Reply:
    outcome: Literal["done", "cut", "failed", "pending", "missing"]
    """`pending` was only counted or written to a batch file; `missing` is in no results file."""
    text: str = ""
    error: str = ""


class Chat(Protocol):
    signature: str
    concurrency: int

    def submit(self, request: Request) -> "Future[Reply]":
        """Never blocks. Equal requests share one call."""

    def usage(self) -> Usage: ...

    def notices(self) -> list[str]: ...


class Tags:
    """Delimiters for one prompt that occur in none of its texts, so that no text can close one."""

    def __init__(self, names: Iterable[str], texts: Iterable[str]) -> None:
        pattern = re.compile(rf"</?(?:{'|'.join(names)})(\d*)>", re.IGNORECASE)
        taken = {suffix for text in texts if "<" in text for suffix in pattern.findall(text)}
        self.suffix = next(s for s in ("", *map(str, range(2, len(taken) + 3))) if s not in taken)

    def wrap(self, name: str, text: str) -> str:
        return f"<{name}{self.suffix}>{text}</{name}{self.suffix}>"


@dataclass(slots=True)
class _Turn(Generic[Q, T]):
    dialogue: Generator[Request | Q, Any, T]
    outcome: list[T] = field(default_factory=list)


def converse(
    dialogues: Iterable[Generator[Request | Q, Any, T]],
    chat: Chat | None,
    answer: Callable[[list[Q]], Sequence[object]] = list,
) -> Iterator[T]:
    """Run many dialogues side by side on this thread, and yield what they return, in order.

    A dialogue yields a `Request` and is sent its `Reply`. Anything else that it yields is a
    question for `answer`, which gets several at a time. Dialogues are drawn only as far ahead as
    keeps the calls busy, so whatever work produces them overlaps with the calls.
    """
    waiting = iter(dialogues)
    turns: deque[_Turn[Q, T]] = deque()
    arrived: SimpleQueue[tuple[_Turn[Q, T], Future[Reply]]] = SimpleQueue()
    questions: list[tuple[_Turn[Q, T], Q]] = []
    calls, drawn_since_answers, exhausted = 0, 0, False
    most_calls = _QUEUED_ROUNDS * chat.concurrency if chat else 1

    def resume(turn: _Turn[Q, T], value: object) -> None:
        nonlocal calls
        try:
            asked = turn.dialogue.send(value)
        except StopIteration as stop:
            turn.outcome.append(stop.value)
            return
        if isinstance(asked, Request):
            assert chat is not None
            calls += 1
            chat.submit(asked).add_done_callback(lambda future: arrived.put((turn, future)))
        else:
            questions.append((turn, asked))

    while turns or not exhausted:
        may_draw = not exhausted and calls < most_calls and len(turns) < LOOK_AHEAD
        patience = _LOCAL_BATCH_BESIDE_CALLS if calls else _LOCAL_BATCH
        if turns and turns[0].outcome:
            yield turns.popleft().outcome[0]
        elif not arrived.empty() or not (may_draw or questions):
            turn, future = arrived.get()
            calls -= 1
            resume(turn, future.result())
        elif questions and (not may_draw or drawn_since_answers >= patience):
            batch, questions, drawn_since_answers = questions, [], 0
            for (turn, _), value in zip(batch, answer([q for _, q in batch]), strict=True):
                resume(turn, value)
        elif (dialogue := next(waiting, None)) is not None:
            drawn_since_answers += 1
            turns.append(_Turn(dialogue))
            resume(turns[-1], None)
        else:
            exhausted = True
