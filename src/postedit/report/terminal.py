"""Results for a person at a terminal: the worst first, then a summary."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TextIO

from postedit.counting import counted
from postedit.report.advice import is_rehearsal, next_steps
from postedit.report.issues import Issue, issues, needs_reading, proposal, urgency
from postedit.report.pieces import diff, elided, highlighted
from postedit.report.screen import Line, Screen, Styled
from postedit.report.wording import ORIGINS, segment_name, shortened, usage_line
from postedit.run import Summary
from postedit.segment import RANK, Result, Side, Status

_TEXT_LIMIT = 420
_ISSUE_LIMIT = 12
_CAUSE_LIMIT = 3
_SIDES: dict[Side, str] = {"src": "source", "mt": "target"}
_STATUSES: tuple[Status, ...] = ("ok", "fixed", "flagged", "failed", "skipped")


class Terminal:
    """Takes results as they come, and keeps only the worst `limit` of them."""

    def __init__(self, stream: TextIO, limit: int | None = None) -> None:
        self._screen = Screen(stream)
        self._limit = limit
        self._worst: list[tuple[tuple[int, int, float], int, Result]] = []
        self._to_read = 0
        self._causes: Counter[str] = Counter()

    def add(self, result: Result) -> None:
        if not needs_reading(result):
            return
        self._to_read += 1
        if result.error and (result.error in self._causes or len(self._causes) < _CAUSE_LIMIT):
            self._causes[result.error] += 1
        heapq.heappush(self._worst, (urgency(result), -self._to_read, result))
        if self._limit is not None and len(self._worst) > self._limit:
            heapq.heappop(self._worst)

    def finish(self, summary: Summary) -> None:
        for *_, result in sorted(self._worst, reverse=True):
            self._screen.show([*_result_lines(result), Line()])
        if self._worst and (hidden := self._to_read - len(self._worst)):
            more = f"… and {hidden:,} more. --show 0 prints them all."
            self._screen.show([Line(body=[(more, "quiet")]), Line()])
        self._screen.show(_summary_lines(summary, self._causes))


def _result_lines(result: Result) -> Iterator[Line]:
    segment = result.segment
    yield Line(body=_heading(result))
    for side, label in _SIDES.items():
        pieces = highlighted(segment.text(side), result.findings, side)
        blank = not segment.text(side).strip()
        yield _labelled(label, [("(empty)", "quiet")] if blank else elided(pieces, _TEXT_LIMIT))
    if (proposed := proposal(result)) is not None:
        label = "edit" if result.changed else "repair"
        yield _labelled(label, elided(diff(segment.mt, proposed), _TEXT_LIMIT))
    listed = issues(result)
    for issue in listed[:_ISSUE_LIMIT]:
        yield _issue_line(issue)
    if listed[_ISSUE_LIMIT:]:
        yield _labelled("", [(f"… and {len(listed) - _ISSUE_LIMIT:,} more", "quiet")])
    messages = {issue.finding.message for issue in listed}
    for reason in result.reasons[:_ISSUE_LIMIT]:
        if reason not in messages:
            yield _labelled("why", [(shortened(reason, _TEXT_LIMIT), "plain")])
    if not result.changed:
        for refused in result.rejected[-1:]:
            yield _labelled("refused", elided(diff(segment.mt, refused.output), _TEXT_LIMIT))
            yield _labelled("", [(shortened(refused.reason, _TEXT_LIMIT), "quiet")])
    if result.error:
        yield _labelled("failed", [(shortened(result.error, _TEXT_LIMIT), "plain")], "is.failed")


def _heading(result: Result) -> list[Styled]:
    segment = result.segment
    place = f"{segment.file}:{segment.line}" if segment.file and segment.line else segment.file
    name = shortened(segment_name(segment), 60)
    heading = [
        (f"{text}  ", style)
        for text, style in ((place, "strong"), (name and f"segment {name}", "plain"))
        if text
    ]
    heading.append((result.status, f"is.{result.status}"))
    if not result.editable:
        heading.append((f"  {segment.state if segment.state != 'open' else 'read-only'}", "quiet"))
    return heading


def _issue_line(issue: Issue) -> Line:
    finding = issue.finding
    body: list[Styled] = [(finding.kind, "strong")]
    if issue.quote:
        body.append((f' "{issue.quote}"', "plain"))
    body.append((f": {shortened(finding.message, _TEXT_LIMIT)}", "plain"))
    body.append(
        (f" ({ORIGINS[finding.by]}{', after the edit' if issue.in_output else ''})", "quiet")
    )
    if issue.repaired:
        body.append((" repaired", "is.fixed"))
    return _labelled(finding.severity, body, f"is.{finding.severity}")


def _labelled(label: str, body: Sequence[Styled], style: str = "quiet") -> Line:
    return Line((f"  {label:<10}", style), body)


def _summary_lines(summary: Summary, causes: Counter[str]) -> Iterator[Line]:
    tally = summary.tally
    files = counted(len(summary.inputs) - len(summary.unread), "file")
    where = f" of {files}" if len(summary.inputs) > 1 else ""
    names = {"fixed": "fixable"} if is_rehearsal(summary) else {}
    counts = [
        (f"{count:,} {names.get(status, status)}", f"is.{status}")
        for status in _STATUSES
        if (count := tally.statuses[status])
    ]
    read = f"Read {counted(tally.read, 'segment')}{where} in {summary.seconds:.1f} s"
    yield Line(body=[(read + (": " if counts else "."), "strong"), *_commas(counts)])

    if tally.severities:
        worst_first = sorted(tally.severities, key=RANK.__getitem__, reverse=True)
        severities = [(f"{tally.severities[s]:,} {s}", f"is.{s}") for s in worst_first]
        kinds = ", ".join(f"{kind} {count:,}" for kind, count in tally.kinds.most_common())
        yield _labelled("issues", [*_commas(severities), (f" ({kinds})", "quiet")])
    for label, text in _facts(summary, causes):
        yield _labelled(label, [(text, "plain")])
    yield _labelled("signature", [(summary.signature, "quiet")])
    for index, (sentence, command) in enumerate(next_steps(summary)):
        body = [(sentence, "plain"), (f" {command}" if command else "", "command")]
        yield _labelled("" if index else "next", body, "strong")


def _facts(summary: Summary, causes: Counter[str]) -> Iterator[tuple[str, str]]:
    tally = summary.tally
    if tally.changed or tally.rejected:
        refused = f", proposals refused for {tally.rejected:,}" if tally.rejected else ""
        outcome = "would change (not written)" if is_rehearsal(summary) else "changed"
        yield "edits", f"{counted(tally.changed, 'target')} {outcome}{refused}"
    if tally.protected:
        yield (
            "locked",
            f"{counted(tally.protected, 'segment')} locked or approved: checked, not edited",
        )
    for cause, count in causes.most_common():
        yield "failed", f"{counted(count, 'segment')}: {shortened(cause, _TEXT_LIMIT)}"
    if causes and (others := tally.statuses["failed"] - causes.total()) > 0:
        yield "failed", f"{others:,} more with other messages"
    if summary.usage:
        yield "LLM", usage_line(summary.usage)
    for notice in summary.notices:
        yield "note", notice
    for path in summary.written:
        yield "wrote", str(path)


def _commas(items: list[Styled]) -> list[Styled]:
    return [part for item in items for part in ((", ", "plain"), item)][1:]
