"""The records and the report that a run was asked for."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module

from postedit import receipts
from postedit.errors import PosteditError
from postedit.options.output import OutputOptions
from postedit.pipeline.destinations import STANDARD_OUTPUT, refuse_loss
from postedit.report.records import line
from postedit.run import Run, Summary
from postedit.segment import RANK, Result

_WRITERS = {".html": "html", ".htm": "html", ".xlsx": "xlsx"}


class Reports:
    def __init__(self, options: OutputOptions) -> None:
        self._json, self._reports, self._force = options.json, options.report, options.force
        for path in self._reports:
            if path.suffix.lower() not in _WRITERS:
                raise PosteditError(
                    f"--report needs a name that ends in .html or .xlsx, not {path}."
                )
        try:
            self._weights = dict(zip(RANK, map(float, options.weights.split(",")), strict=True))
        except ValueError:
            self._weights = {"minor": math.nan}
        if not all(0 <= weight < math.inf for weight in self._weights.values()):
            raise PosteditError("--weights takes three numbers from 0 up, such as 1,5,25.")
        self._results: list[Result] = []
        self.paths = [p for p in (self._json, *self._reports) if p and p != STANDARD_OUTPUT]

    @contextmanager
    def receiving(self) -> Iterator[Callable[[Result], None]]:
        with ExitStack() as stack:
            stream = sys.stdout if self._json else None
            if self._json and self._json != STANDARD_OUTPUT:
                draft = stack.enter_context(receipts.writing(self._json, "records"))
                stream = stack.enter_context(draft.open("w", encoding="utf-8", newline="\n"))

            def receive(result: Result) -> None:
                if stream:
                    stream.write(line(result).rstrip("\n") + "\n")
                if self._reports:
                    self._results.append(result)

            yield receive
            if self._json and not self._force:
                refuse_loss(self._json, "records")

    def finish(self, summary: Summary) -> None:
        for path in self._reports:
            if not self._force:
                refuse_loss(path, "report")
            writer = import_module(f"postedit.report.{_WRITERS[path.suffix.lower()]}")
            writer.write(Run(tuple(self._results), summary), path, self._weights)
            receipts.keep(path, "report")
