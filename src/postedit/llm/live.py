"""Calls to an endpoint: side by side, retried, cached, and stopped when more would be futile."""

import random
import threading
import time
from concurrent.futures import Future
from dataclasses import replace
from queue import SimpleQueue
from typing import TYPE_CHECKING

from postedit.chat import Reply, Request
from postedit.errors import PosteditError
from postedit.llm import wire
from postedit.llm.cache import ReplyCache
from postedit.llm.endpoint import Endpoint
from postedit.llm.meter import OVER_CAP, Meter
from postedit.options.llm import LlmOptions
from postedit.run import Usage

if TYPE_CHECKING:
    from postedit.llm.transport import Response, Transport

FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 120.0
_FAILURES_IN_A_ROW = 24
_PASSING = (0, 200, 408, 409, 425, 429)


class LiveChat:
    def __init__(
        self, options: LlmOptions, endpoint: Endpoint, key: str | None, cache: ReplyCache | None
    ) -> None:
        self.signature = f"llm:{endpoint.model}{wire.sampling(options)}"
        self.concurrency = options.concurrency
        self._options, self._endpoint, self._key, self._cache = options, endpoint, key, cache
        self._meter = Meter(options)
        self._dialect = wire.Dialect.for_calls(options)
        self._asked: dict[str, Future[Reply]] = {}
        self._queue: SimpleQueue[tuple[Request, Future[Reply]] | None] = SimpleQueue()
        self._transport: Transport | None = None
        self._workers = 0
        self._stopped = threading.Event()
        self._why_stopped = ""
        self._misconfigured = False
        self._has_replies = False
        self._answers = 0
        self._failures = 0

    def submit(self, request: Request) -> Future[Reply]:
        name = wire.request_id(request)
        if name in self._asked:
            return self._asked[name]
        future = self._asked[name] = Future()
        if self._cache and (text := self._cache.get(request)) is not None:
            self._meter.cached()
            self._has_replies = True
            future.set_result(Reply("done", text))
        elif too_long := wire.overflow(request, self._endpoint.window):
            future.set_result(too_long)
        else:
            self._queue.put((request, future))
            self._add_worker()
        return future

    def _add_worker(self) -> None:
        if self._transport is None:
            # Importing the library takes half a second, which a run with nothing to ask is spared.
            from postedit.llm.transport import Transport

            self._transport = Transport(self._endpoint, self._key, self._options.timeout)
        if self._workers < self.concurrency:
            self._workers += 1
            # Not a ThreadPoolExecutor: it would hold up Ctrl-C until every call had ended.
            threading.Thread(target=self._work, args=[self._transport], daemon=True).start()

    def _work(self, transport: "Transport") -> None:
        while job := self._queue.get():
            request, future = job
            try:
                future.set_result(self._ask(transport, request))
            except Exception as error:
                future.set_exception(error)

    def _ask(self, transport: "Transport", request: Request) -> Reply:
        tries = 0
        while not self._stopped.is_set():
            dialect, answers = self._dialect, self._answers
            cap = dialect.cap(request)
            if self._endpoint.window:
                cap = min(cap, self._endpoint.window - request.prompt_tokens)
            # The margin is for tokenizers that make more of the prompt than we estimate.
            with self._meter.room_for(request.prompt_tokens * 3 // 2 + cap) as allowed:
                if not allowed:
                    return OVER_CAP
                if self._stopped.is_set():
                    break
                started = time.monotonic()
                response = transport.post(dialect.body(self._endpoint.model, request, cap))
                completion = None
                if wire.dig(response.body, "choices"):
                    completion = wire.read_completion(response.body, request)
                    self._meter.answered(request, completion, time.monotonic() - started)

            if completion and completion.wants_room and not dialect.roomy:
                self._dialect = replace(self._dialect, roomy=True)
            elif completion:
                return self._keep(transport, request, completion.reply)
            elif hopeless := self._hopeless(response):
                self._stop(hopeless, misconfigured=True)
            elif response.status in (400, 422) and dialect.after(response.complaint) != dialect:
                if self._dialect == dialect:
                    self._dialect = dialect.after(response.complaint)
            elif self._pause(response, tries):
                # While other calls get through, a 429 only means that it is not this one's turn.
                tries += response.status != 429 or self._answers == answers
            else:
                return self._give_up(response)
        return self._unsent()

    def _keep(self, transport: "Transport", request: Request, reply: Reply) -> Reply:
        self._answers += 1
        self._failures = 0
        if transport.leaks(reply.text, request.user):
            return Reply("failed", error="The reply quoted the key, and was discarded.")
        if reply.outcome == "done":
            self._has_replies = True
            if self._cache:
                self._cache.put(request, reply.text)
        return reply

    def _hopeless(self, response: "Response") -> str | None:
        """Why no other request would fare better."""
        url, status = self._endpoint.url, response.status
        if wire.is_out_of_credit(status, response.complaint):
            return f"The account at {url} has no credit left. Add some and run again."
        if wire.is_bad_key(status, response.complaint):
            if self._key:
                return f"{url} refused the key ({status}). Check {self._endpoint.key_variable}."
            return f"{url} wants a key ({status}). Name its variable with --api-key-env."
        if 300 <= status < 400:
            return (
                f"{url} redirects ({status}), and text goes only where you say. "
                "Give the final address as --base-url."
            )
        if status in (404, 405):
            return (
                f"{url} does not serve the model {self._endpoint.model} ({status}). "
                "Check --llm and --base-url."
            )
        return None

    def _pause(self, response: "Response", tries: int) -> bool:
        """Wait before another try, if one is worth making."""
        passing = response.status in _PASSING or response.status >= 500
        backoff = FIRST_PAUSE * 2 ** min(tries, 6) * random.uniform(0.75, 1.25)
        pause = backoff if response.retry_after is None else response.retry_after
        if not passing or tries >= self._options.retries or pause > _LONGEST_PAUSE:
            return False
        self._stopped.wait(pause)
        return True

    def _give_up(self, response: "Response") -> Reply:
        if response.unreachable:
            self._stop(
                f"Cannot reach {self._endpoint.url}. {response.complaint} "
                "Start the server, or check the address.",
                misconfigured=True,
            )
            return self._unsent()
        if response.status == 0:
            error = response.complaint
        elif response.status == 200 and not response.complaint:
            error = wire.NOT_A_COMPLETION
        else:
            error = wire.explain(response.status, response.complaint)
        # A 400 is about one prompt, and says nothing of the server's health.
        self._failures += response.status != 400
        if self._failures >= _FAILURES_IN_A_ROW:
            self._stop(f"{self._failures} requests in a row failed. {error}", misconfigured=False)
        return Reply("failed", error=error)

    def _stop(self, why: str, *, misconfigured: bool) -> None:
        if not self._stopped.is_set():
            self._why_stopped, self._misconfigured = why, misconfigured
            self._stopped.set()

    def _unsent(self) -> Reply:
        # Once there are corrections to lose, the run goes on without the LLM and writes them.
        if self._misconfigured and not self._has_replies:
            raise PosteditError(self._why_stopped)
        return Reply("failed", error=self._why_stopped)

    def usage(self) -> Usage:
        return self._meter.usage()

    def notices(self) -> list[str]:
        notices = self._meter.notices()
        if self._why_stopped:
            notices.append(f"Stopped asking the LLM. {self._why_stopped}")
        for name in ("temperature", "top_p"):
            if getattr(self._options, name) is not None and getattr(self._dialect, name) is None:
                notices.append(f"The model rejects --{name.replace('_', '-')}, so it was left out.")
        if self._cache and self._cache.trouble:
            notices.append(self._cache.trouble)
        return notices

    def close(self) -> None:
        self._stopped.set()
        for _ in range(self._workers):
            self._queue.put(None)
        if self._transport:
            self._transport.close()
