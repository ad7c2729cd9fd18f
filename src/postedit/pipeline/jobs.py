"""The files of a run: read one after another, each written once its last result is in."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from postedit.errors import PosteditError
from postedit.formats import Change, Job, objection, open_job, save
from postedit.options.files import ReadOptions, WriteOptions
from postedit.options.output import OutputOptions
from postedit.pipeline.changes import Changes
from postedit.pipeline.destinations import refuse_loss
from postedit.segment import Result, Segment
from postedit.storage import make_folder


@dataclass
class _Open:
    job: Job
    awaited: int = 0
    """Segments that have been read and have no result yet."""
    reading: bool = True
    broken: bool = False
    changes: Changes = field(default_factory=Changes)


@dataclass
class Jobs:
    paths: Sequence[Path]
    outputs: Mapping[Path, Path]
    """Empty when nothing is to be written."""
    read_options: ReadOptions
    write_options: WriteOptions
    output_options: OutputOptions
    keep_going: bool
    """Pass over a file that cannot be read, and say so in `unread`."""
    written: dict[Path, Path] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    _open: deque[_Open] = field(default_factory=deque)
    _by_name: dict[str | None, Job] = field(default_factory=dict)

    def segments(self, path: Path) -> Iterator[Segment]:
        current = None
        try:
            current = _Open(open_job(path, self.read_options))
            self._open.append(current)
            self._by_name[str(path)] = current.job
            for segment in current.job.segments():
                current.awaited += 1
                yield segment
        except PosteditError as error:
            if not (self.keep_going and len(self.paths) > 1):
                raise
            self.unread.append(str(error))
            if current:
                current.broken = True
        if current:
            current.reading = False

    def refusal(self, segment: Segment, output: str) -> str | None:
        job = self._by_name.get(segment.file)
        return objection(job, segment, output) if job else None

    def add(self, result: Result) -> None:
        """Take the next result, in input order."""
        self.flush()
        if not self._open:
            return
        current = self._open[0]
        current.awaited -= 1
        annotate = self.output_options.annotate
        notes = result.open_findings if annotate else ()
        reasons = (*result.reasons, *filter(None, [result.error])) if annotate else ()
        if self.outputs and (result.changed or notes or reasons):
            output = result.output if result.changed else None
            current.changes.add(result.segment.id, Change(output, notes, reasons))

    def flush(self) -> None:
        """Write the files that are complete."""
        while self._open and not (self._open[0].reading or self._open[0].awaited):
            done = self._open.popleft()
            job = self._by_name.pop(str(done.job.path))
            self.notices += job.remarks
            with closing(done.changes):
                if self.outputs and not done.broken:
                    self._write(job, done.changes)

    def _write(self, job: Job, changes: Mapping[str, Change]) -> None:
        out, options = self.outputs[job.path], self.output_options
        if not (options.force or options.in_place):
            refuse_loss(out, "copy")
        make_folder(out.parent)
        self.notices += save(job, out, changes, self.write_options, options.annotate)
        self.written[job.path] = out
