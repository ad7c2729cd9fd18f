"""Results as a notebook shows them. Styles are inline, since notebooks strip style sheets."""

import heapq
from html import escape

from postedit.counting import counted
from postedit.report.figures import STATUSES
from postedit.report.issues import Issue, issues, needs_reading, proposal, urgency
from postedit.report.pieces import Piece, diff, elided, highlighted, is_right_to_left
from postedit.report.wording import ORIGINS, printable, segment_name, usage_line
from postedit.run import Run
from postedit.segment import Result

_RESULT_LIMIT = 20
_TEXT_LIMIT = 2000
# See-through backgrounds and the notebook's own text colour suit light and dark themes alike.
_ELEMENTS = {
    "critical": ("mark", "background:#e0354830;text-decoration:underline double #e03548"),
    "major": ("mark", "background:#e39a2430;text-decoration:underline wavy #d98a0b"),
    "minor": ("mark", "background:#4f8ad630;text-decoration:underline dotted #4f8ad6"),
    "deleted": ("del", "background:#e0354830;text-decoration:line-through;margin:0 .15em"),
    "inserted": ("ins", "background:#22a55b38;text-decoration:underline"),
}


def result_html(result: Result) -> str:
    segment = result.segment
    rows = [
        _row("source", _styled(highlighted(segment.src, result.findings, "src")), segment.src_lang),
        _row("target", _styled(highlighted(segment.mt, result.findings, "mt")), segment.tgt_lang),
    ]
    if (proposed := proposal(result)) is not None:
        label = "edit" if result.changed else "repair"
        rows.append(_row(label, _styled(diff(segment.mt, proposed)), segment.tgt_lang))
    rows += [_row(issue.finding.severity, _issue(issue)) for issue in issues(result)]
    for refused in result.rejected:
        rows.append(_row("refused", _styled(diff(segment.mt, refused.output)), segment.tgt_lang))
        rows.append(_row("", _text(refused.reason)))
    if result.error:
        rows.append(_row("failed", _text(result.error)))
    name = segment_name(segment)
    place = " · ".join(filter(None, [segment.file, name and f"segment {name}"]))
    return _panel(f"<div><b>{result.status}</b> {_text(place)}</div>{''.join(rows)}")


def run_html(run: Run) -> str:
    summary = run.summary
    statuses = summary.tally.statuses
    counts = ", ".join(f"{statuses[status]:,} {status}" for status in STATUSES if statuses[status])
    to_read = [result for result in run if needs_reading(result)]
    rows = [_row("note", _text(notice)) for notice in summary.notices]
    if summary.usage:
        rows.append(_row("LLM", usage_line(summary.usage)))
    if len(to_read) > _RESULT_LIMIT:
        rows.append(_row("shown", f"the worst {_RESULT_LIMIT} of {len(to_read):,} to review"))
    rows.append(_row("signature", _text(summary.signature)))
    head = _panel(f"<div><b>{counted(len(run), 'segment')}</b> {counts}</div>{''.join(rows)}")
    return head + "".join(map(result_html, heapq.nlargest(_RESULT_LIMIT, to_read, key=urgency)))


def _issue(issue: Issue) -> str:
    finding = issue.finding
    quoted = f" “<bdi>{_text(issue.quote)}</bdi>”" if issue.quote else ""
    outcome = ", repaired" if issue.repaired else ", after the edit" if issue.in_output else ""
    return (
        f"<b>{finding.kind}</b>{quoted}: {_text(finding.message)} ({ORIGINS[finding.by]}{outcome})"
    )


def _text(text: str) -> str:
    return escape(printable(text, keep="\t\n"))


def _styled(pieces: list[Piece]) -> str:
    parts = []
    for text, role in elided(pieces, _TEXT_LIMIT):
        if role in _ELEMENTS:
            tag, style = _ELEMENTS[role]
            parts.append(
                f'<{tag} title="{role}" style="color:inherit;{style}">{_text(text)}</{tag}>'
            )
        else:
            parts.append(_text(text))
    direction = "rtl" if is_right_to_left("".join(piece.text for piece in pieces)) else "ltr"
    return f'<span dir="{direction}">{"".join(parts)}</span>'


def _row(label: str, content: str, lang: str = "en") -> str:
    return (
        f'<div style="display:flex"><span style="flex:0 0 6em;opacity:.7">{label}</span>'
        f'<span lang="{_text(lang)}" style="white-space:pre-wrap">{content}</span></div>'
    )


def _panel(content: str) -> str:
    # The classes stop MathJax from setting the text between two dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="margin:.6em 0;padding-left:.8em;'
        f'border-left:3px solid #8886;line-height:1.6">{content}</div>'
    )
