"""The workbook that a language service sends its client: a summary, and a row for each issue."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path

from postedit.errors import PosteditError
from postedit.report.figures import SEVERITIES, STATUSES, Figures
from postedit.report.issues import Issue, issues, proposal
from postedit.report.pieces import Piece, diff, elided, highlighted
from postedit.report.sheets import ROW_LIMIT, Book, Cell, Sheet
from postedit.report.wording import ORIGINS, job_title, language_pairs, segment_name, usage_line
from postedit.run import Run
from postedit.segment import MQM, Result, Severity
from postedit.storage import replacing

_COLUMNS = {
    "File": 18, "Segment": 11, "Severity": 12, "MQM category": 26, "Kind": 16, "Source": 46,
    "Target": 46, "Issue": 36, "Fix": 46, "Changes": 46, "Outcome": 24, "Found by": 12,
    "Confidence": 13, "Line": 8, "Id": 10, "Verdict": 14, "Comment": 30,
}  # fmt: skip
# A segment's texts stand in each of its rows, so a long one with many issues would swell the file.
_ROWS_IN_FULL = 20
_BRIEF = 600


def write(run: Run, path: Path, weights: Mapping[Severity, float] | None = None) -> None:
    if (
        sum(len(result.findings) + len(result.remaining) + bool(result.error) for result in run)
        >= ROW_LIMIT
    ):
        raise PosteditError(
            f"Cannot write {path}: a sheet holds {ROW_LIMIT:,} rows and there are more issues. "
            "Check fewer files at once, or use --json."
        )
    content = BytesIO()
    book = Book(content)
    _summary(book.sheet("Summary", [50, 16, 12, 12, 12, 12, 12]), run, Figures.of(run, weights))
    table = book.sheet("Issues", list(_COLUMNS.values()))
    table.add(*_COLUMNS, style="header")
    for result in run:
        for row in _rows(result):
            table.add(*(row.get(column, "") for column in _COLUMNS), style="body")
    table.make_filterable(frozen_columns=2)
    table.offer(list(_COLUMNS).index("Verdict"), ["Confirmed", "False alarm"])
    book.close()
    with replacing(path) as draft:
        draft.write_bytes(content.getvalue())


def _summary(sheet: Sheet, run: Run, figures: Figures) -> None:
    summary, tally = run.summary, run.summary.tally
    sheet.add_title("Translation quality report")
    sheet.add(
        "The issues were found automatically, and no person has confirmed them.", style="note"
    )
    sheet.add()
    sheet.add("Job", job_title(run))
    sheet.add("Languages", language_pairs(run) or "Not stated")
    sheet.add("Segments", len(run))
    sheet.add("Source words checked", figures.words)
    sheet.add("Words to read", figures.words_to_read)
    sheet.add("Share of words to read", (figures.share_to_read, "percent"))
    sheet.add("MQM penalty per 1,000 words (unconfirmed)", (figures.penalty, "decimal"))
    if tally.changed:
        sheet.add("The same, with the fixes", (figures.penalty_left, "decimal"))
    sheet.add("LLM", usage_line(summary.usage) if summary.usage else "None was used")

    sheet.add()
    sheet.add("Status", "Segments", "Share", style="header")
    for status, meaning in STATUSES.items():
        count = tally.statuses[status]
        sheet.add(
            f"{status}: {meaning.lower()}",
            count,
            (count / max(len(run), 1), "percent"),
            style="ruled",
        )

    sheet.add()
    sheet.add(
        "MQM category", "Kind", *map(str.capitalize, SEVERITIES), "Issues", "Points", style="header"
    )
    weights = [figures.weights[severity] for severity in SEVERITIES]
    for kind in sorted(tally.kinds, key=lambda kind: (MQM[kind], kind)):
        counts = [figures.by_kind_and_severity[kind, severity] for severity in SEVERITIES]
        points = sum(count * weight for count, weight in zip(counts, weights, strict=True))
        sheet.add(MQM[kind], kind, *counts, sum(counts), points, style="ruled")
    totals = [tally.severities[severity] for severity in SEVERITIES]
    sheet.add("Total", "", *totals, sum(totals), figures.points, style="total")
    sheet.add("Points an issue", "", *weights, style="note")

    sheet.add()
    for notice in summary.notices:
        sheet.add(notice, style="note")
    for cause in summary.unread:
        sheet.add(f"Not in this report: {cause}", style="critical")
    sheet.add("Signature", summary.signature, style="note")


def _rows(result: Result) -> Iterator[dict[str, Cell]]:
    listed = issues(result)
    if not (listed or result.error or result.changed):
        return
    segment = result.segment
    name = segment_name(segment)
    shared: dict[str, Cell] = {
        "File": segment.file or "",
        # As a number it sorts the way that the CAT tool does.
        "Segment": (int(name), "integer") if _is_plain_number(name) else name,
        "Line": (segment.line, "integer") if segment.line else "",
        "Id": segment.id,
        "Source": segment.src,
        "Target": segment.mt,
    }
    if (proposed := proposal(result)) is not None:
        shared |= {"Fix": proposed, "Changes": _spaced(diff(segment.mt, proposed))}
    brief = _in_brief(shared) if len(listed) > _ROWS_IN_FULL else shared
    for position, issue in enumerate(listed):
        own = _issue_cells(issue, result, proposed is not None)
        yield shared | own if position < _ROWS_IN_FULL else brief | _in_brief(own)
    if result.error:
        yield shared | {"Issue": result.error, "Outcome": ("Failed: needs a person", "critical")}
    elif not listed:
        yield shared | {"Issue": " ".join(result.reasons), "Outcome": "Edited"}


def _spaced(changes: list[Piece]) -> list[Piece]:
    """A gap keeps an old and a new number from reading as one."""
    spaced: list[Piece] = []
    for piece in changes:
        if spaced and (spaced[-1].role, piece.role) == ("deleted", "inserted"):
            spaced.append(Piece(" "))
        spaced.append(piece)
    return spaced


def _in_brief(row: dict[str, Cell]) -> dict[str, Cell]:
    texts = {name: [Piece(cell)] if isinstance(cell, str) else cell for name, cell in row.items()}
    return row | {
        name: elided(cell, _BRIEF) for name, cell in texts.items() if isinstance(cell, list)
    }


def _is_plain_number(name: str) -> bool:
    return name.isascii() and name.isdigit() and len(name) < 10 and not name.startswith("0")


def _issue_cells(issue: Issue, result: Result, has_proposal: bool) -> dict[str, Cell]:
    finding = issue.finding
    if finding.side == "src":
        column, text = "Source", result.segment.src
    else:
        column, text = ("Fix", result.output) if issue.in_output else ("Target", result.segment.mt)
    return {
        column: highlighted(text, [finding], finding.side),
        "Severity": (finding.severity, finding.severity),
        "MQM category": MQM[finding.kind],
        "Kind": finding.kind,
        "Issue": finding.message,
        "Outcome": _outcome(issue, result, has_proposal),
        "Found by": ORIGINS[finding.by],
        "Confidence": (float(finding.confidence), "percent"),
    }


def _outcome(issue: Issue, result: Result, has_proposal: bool) -> Cell:
    if issue.repaired:
        return "Repaired", "good"
    if issue.in_output:
        return "Open, found in the fix"
    if not result.editable:
        return "Open, locked or approved"
    if result.rejected and not result.changed:
        return f"Open, proposal refused: {result.rejected[-1].reason}"
    if has_proposal and issue.finding.repair and not result.changed:
        return "Open, repair suggested"
    return "Open"
