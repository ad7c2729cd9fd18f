"""Request and result files in the format of OpenAI's Batch API, which vLLM shares."""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO

from postedit import receipts
from postedit.chat import Reply, Request
from postedit.counting import counted
from postedit.errors import PosteditError
from postedit.llm.wire import Completion, complaint_in, dig, explain, parse, read_completion

MOST_LINES = 50_000
MOST_BYTES = 200_000_000


class RequestFiles:
    """Writes `NAME.jsonl`, and past the service's limits `NAME.2.jsonl` and so on."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        self.paths: list[Path] = []
        self._stack = stack
        self._open(Path(path))

    def _open(self, path: Path) -> None:
        _refuse_to_replace(path)
        draft = self._stack.enter_context(receipts.writing(path, "requests"))
        self._out: BinaryIO = self._stack.enter_context(draft.open("wb"))
        self._lines = 0
        self.paths.append(path)

    def add(self, name: str, body: dict[str, Any]) -> None:
        row = {"custom_id": name, "method": "POST", "url": "/v1/chat/completions", "body": body}
        text = json.dumps(row, ensure_ascii=False)
        # Readers that split on Unicode's line separators would tear the row.
        for separator in "\x85\u2028\u2029":
            text = text.replace(separator, f"\\u{ord(separator):04x}")
        line = text.encode(errors="backslashreplace") + b"\n"
        if self._lines >= MOST_LINES or self._out.tell() + len(line) > MOST_BYTES:
            first = self.paths[0]
            self._open(first.with_stem(f"{first.stem}.{len(self.paths) + 1}"))
        self._out.write(line)
        self._lines += 1


def _refuse_to_replace(path: Path) -> None:
    """A slip of the hand must not cost a job file, or results that were paid for."""
    if path.is_file() and (first := next(_rows(path), None)) and not _is_request(first[1]):
        raise PosteditError(f"{path} exists and is not a request file. Name another --batch-out.")


def _is_request(row: object) -> bool:
    return bool(dig(row, "custom_id") and dig(row, "body", "messages"))


def _rows(path: Path) -> Iterator[tuple[int, Any]]:
    try:
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield number, parse(line)
    except OSError as error:
        raise PosteditError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


class Results:
    """The rows of some result files, matched to requests by id alone."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._unreadable: list[str] = []
        self._files = [self._read(Path(path)) for path in paths]
        self._unused = {name for rows in self._files for name in rows}
        self._total = len(self._unused)

    def _read(self, path: Path) -> dict[str, list[Any]]:
        rows: dict[str, list[Any]] = {}
        broken = []
        for number, row in _rows(path):
            name = dig(row, "custom_id")
            if _is_request(row):
                raise PosteditError(
                    f"{path} holds requests, not results. Run it as a batch, and give the "
                    "service's output to --batch-in."
                )
            if isinstance(name, str) and ("response" in row or "error" in row):
                rows.setdefault(name, []).append(row)
            else:
                broken.append(number)
        if broken and not rows:
            raise PosteditError(
                f"{path}:{broken[0]}: not a batch result. "
                'Each line must be JSON in UTF-8, with "custom_id" and "response".'
            )
        if broken:
            self._unreadable.append(
                f"Skipped {counted(len(broken), 'unreadable line')} of {path}, "
                f"the first at line {broken[0]}."
            )
        return rows

    def get(self, name: str, request: Request) -> Completion | None:
        """The answer of the last file that has one, or else the latest failure."""
        self._unused.discard(name)
        failure = None
        for rows in reversed(self._files):
            completions = [_completion(row, request) for row in rows.get(name, ())]
            answers = {c.reply.text: c for c in completions if c.reply.outcome == "done"}
            if len(answers) == 1:
                return answers.popitem()[1]
            if answers:
                # One of them may belong to another segment, and nothing says which.
                doubled = Reply("failed", error="The batch has different results under one id.")
                completions = [Completion(doubled)]
            failure = failure or next(iter(completions), None)
        return failure

    def notices(self) -> list[str]:
        if not self._unused:
            return self._unreadable
        return [
            *self._unreadable,
            f"{len(self._unused):,} of {counted(self._total, 'result')} matched no request. Use "
            "the input and options that --batch-out had, and the results of every round.",
        ]


def _completion(row: Any, request: Request) -> Completion:
    status, body = dig(row, "response", "status_code"), dig(row, "response", "body")
    if row.get("error") or status not in (200, None):
        # What a service says of a bad key may quote it.
        complaint = "" if status in (401, 403) else complaint_in(row if row.get("error") else body)
        return Completion(Reply("failed", error=explain(status, complaint)))
    return read_completion(body, request)
