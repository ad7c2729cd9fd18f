"""A chat that sends nothing: it reads batch results, writes batch requests, or only counts."""

from concurrent.futures import Future

from postedit.chat import Reply, Request
from postedit.counting import counted
from postedit.llm import wire
from postedit.llm.batch import RequestFiles, Results
from postedit.llm.cache import ReplyCache
from postedit.llm.endpoint import Endpoint
from postedit.llm.meter import OVER_CAP, Meter
from postedit.options.llm import LlmOptions
from postedit.run import Usage

_UNNAMED = "MODEL"


class OfflineChat:
    concurrency = 1

    def __init__(
        self,
        options: LlmOptions,
        endpoint: Endpoint,
        results: Results | None,
        files: RequestFiles | None,
        cache: ReplyCache | None,
    ) -> None:
        self.signature = f"llm:{endpoint.model or 'batch'}{wire.sampling(options)}"
        self._options, self._endpoint = options, endpoint
        self._results, self._files, self._cache = results, files, cache
        self._meter = Meter(options)
        self._dialect = wire.Dialect.for_batches(options)
        self._asked: dict[str, Future[Reply]] = {}
        self._waiting = 0
        self._failed = 0

    def submit(self, request: Request) -> Future[Reply]:
        name = wire.request_id(request)
        if name not in self._asked:
            self._asked[name] = Future()
            self._asked[name].set_result(self._answer(name, request))
        self._waiting += self._asked[name].result().outcome == "pending"
        return self._asked[name]

    def _answer(self, name: str, request: Request) -> Reply:
        completion = self._results.get(name, request) if self._results else None
        if completion and (completion.reply.outcome == "done" or not self._options.rehearsal):
            self._failed += completion.reply.outcome != "done"
            if completion.tokens or completion.reply.text:
                self._meter.answered(request, completion)
            return completion.reply
        if self._cache and (text := self._cache.get(request)) is not None:
            self._meter.cached()
            return Reply("done", text)
        if too_long := wire.overflow(request, self._endpoint.window):
            return too_long
        if not self._options.rehearsal:
            self._meter.missing()
            return Reply("missing", error="The batch results have no reply for this segment.")
        with self._meter.room_for(request.prompt_tokens + request.reply_tokens) as allowed:
            if not allowed:
                return OVER_CAP
            self._meter.pending(request)
        if self._files:
            self._files.add(name, self._dialect.body(self._endpoint.model or _UNNAMED, request))
        return Reply("pending", error="The request has not been answered yet.")

    def usage(self) -> Usage:
        return self._meter.usage()

    def notices(self) -> list[str]:
        notices = self._meter.notices() + (self._results.notices() if self._results else [])
        pending = self._meter.usage().pending
        work = f"{counted(pending, 'request')} for {counted(self._waiting, 'segment')}"
        if self._files and pending:
            names = ", ".join(map(str, self._files.paths))
            notices.append(f"Wrote {work} to {names}. Give the results to --batch-in.")
            if not self._endpoint.model:
                notices.append(f'The requests name the model "{_UNNAMED}". Set it with --llm.')
        elif self._files:
            notices.append("There is nothing to ask. Run again without --batch-out to finish.")
        elif self._options.dry_run:
            notices.append(
                f"Nothing was sent. The run would start with {work}; "
                "second tries and a model's reasoning come on top."
            )
        elif pending or self._failed:
            notices.append(
                f"No usable result for {counted(pending + self._failed, 'request')}. Add "
                "--batch-out FILE to write another round, then give every round to --batch-in."
            )
        return notices
