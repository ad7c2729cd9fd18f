"""A run as the review page's script reads it (page/job.js)."""

from typing import Any

from postedit.report.issues import Issue, issues, needs_reading, proposal, urgency
from postedit.report.pieces import utf16_length
from postedit.report.wording import ORIGINS
from postedit.run import Run
from postedit.segment import MQM, Result

_RIGHT_TO_LEFT = frozenset({"Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Syrc", "Thaa"})


def job(run: Run) -> dict[str, Any]:
    """Rows are lists that name their file and languages by position, which halves a large page."""
    files: dict[str | None, int] = {}
    pairs: dict[tuple[str, str], int] = {}
    rows = []
    for result in run:
        segment = result.segment
        file = files.setdefault(segment.file, len(files))
        pair = pairs.setdefault((segment.src_lang, segment.tgt_lang), len(pairs))
        place = file, pair, segment.id, segment.number, segment.line
        rows.append([*place, segment.src, segment.mt, result.status, _details(result)])
    copies = {str(path): str(copy) for path, copy in run.summary.copies.items()}
    return {
        "files": [{"path": name, "fixed": copies.get(name or "")} for name in files],
        "languages": [[_language(tag) for tag in pair] for pair in pairs],
        "readFlags": run.summary.read_flags,
        "categories": MQM,
        "rows": rows,
    }


def _details(result: Result) -> dict[str, Any]:
    segment = result.segment
    details: dict[str, Any] = {
        "lock": not result.editable and ("approved" if segment.state == "approved" else "locked"),
        "note": segment.note,
        "maxLength": segment.max_length,
        "risk": round(float(result.risk), 3),
    }
    if needs_reading(result):
        open_rank, rank, _ = urgency(result)
        details |= {
            "toRead": True,
            "openRank": open_rank,
            "rank": rank,
            "issues": [_issue(issue, result) for issue in issues(result)],
            "written": result.changed,
            "reasons": result.reasons,
            "refused": [{"output": r.output, "reason": r.reason} for r in result.rejected],
            "error": result.error,
        }
    details = {name: value for name, value in details.items() if value}
    if result.findings or result.changed:
        details["proposal"] = proposal(result)
    return details


def _issue(issue: Issue, result: Result) -> dict[str, Any]:
    finding = issue.finding
    in_output = issue.in_output and finding.side == "mt"
    text = result.output if in_output else result.segment.text(finding.side)
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "side": finding.side,
        "field": "proposal" if in_output else finding.side,
        "start": utf16_length(text[: finding.start]),
        "end": utf16_length(text[: finding.end]),
        "text": finding.text,
        "quote": issue.quote,
        "origin": ORIGINS[finding.by],
        "confidence": round(float(finding.confidence), 2) if finding.by == "encoder" else None,
        "message": finding.message,
        "check": finding.check,
        "repaired": issue.repaired,
        "afterEdit": issue.in_output,
    }


def _language(tag: str) -> dict[str, str]:
    from babel.core import get_global

    subtags = tag.split("-")
    likely = get_global("likely_subtags")
    subtags += likely.get(tag.replace("-", "_"), likely.get(subtags[0], "")).split("_")
    script = next((part for part in subtags if len(part) == 4 and part.isalpha()), None)
    direction = "auto" if not tag or not script else "rtl" if script in _RIGHT_TO_LEFT else "ltr"
    return {"lang": tag, "dir": direction}
