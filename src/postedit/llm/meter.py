"""Counts tokens, money and time, and holds a run to its cap."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from postedit.chat import Reply, Request, count_tokens
from postedit.counting import counted
from postedit.llm.wire import Completion
from postedit.options.llm import LlmOptions
from postedit.run import Usage

OVER_CAP = Reply("failed", error="Not sent: the run reached --max-tokens.")


class Meter:
    def __init__(self, options: LlmOptions) -> None:
        self._options = options
        self._changed = threading.Condition()
        self._counts: Counter[str] = Counter()
        self._seconds = 0.0
        self._reserved = 0

    def _add(self, **counts: int) -> None:
        with self._changed:
            self._counts.update(counts)

    def cached(self) -> None:
        self._add(cached=1)

    def pending(self, request: Request) -> None:
        self._add(pending=1, guessed=1, prompt=request.prompt_tokens, reply=request.reply_tokens)

    def missing(self) -> None:
        self._add(pending=1)

    def answered(self, request: Request, completion: Completion, seconds: float = 0.0) -> None:
        guess = request.prompt_tokens, count_tokens(completion.reply.text)
        prompt, reply = completion.tokens or guess
        with self._changed:
            self._add(calls=1, guessed=not completion.tokens, prompt=prompt, reply=reply)
            self._seconds += seconds

    @contextmanager
    def room_for(self, tokens: int) -> Iterator[bool]:
        """Whether the cap allows a call of this size; it is reserved until the block ends."""
        cap = self._options.max_tokens
        if cap is None:
            yield True
            return
        with self._changed:
            # Calls in flight seldom use all that they reserved, so wait for their true size.
            self._changed.wait_for(lambda: not self._reserved or self._taken() + tokens <= cap)
            held = tokens if self._taken() + tokens <= cap else 0
            self._reserved += held
            self._counts["refused"] += not held
        try:
            yield bool(held)
        finally:
            with self._changed:
                self._reserved -= held
                self._changed.notify_all()

    def _taken(self) -> int:
        return self._counts["prompt"] + self._counts["reply"] + self._reserved

    def usage(self) -> Usage:
        counts = self._counts
        prices = self._options.input_price, self._options.output_price
        cost = (counts["prompt"] * (prices[0] or 0) + counts["reply"] * (prices[1] or 0)) / 1e6
        return Usage(
            calls=counts["calls"],
            cached=counts["cached"],
            pending=counts["pending"],
            prompt_tokens=counts["prompt"],
            completion_tokens=counts["reply"],
            estimated=bool(counts["guessed"]),
            cost=None if prices == (None, None) else cost,
            latency=self._seconds / counts["calls"] if self._seconds else None,
        )

    def notices(self) -> list[str]:
        if not self._counts["refused"]:
            return []
        return [
            f"--max-tokens {self._options.max_tokens} left out "
            f"{counted(self._counts['refused'], 'request')}. Raise it and run again."
        ]
