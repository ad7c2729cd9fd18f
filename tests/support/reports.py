"""Results made by hand, for the tests and the benchmark of the reports."""

from dataclasses import replace
from pathlib import Path

from postedit.run import Run, Summary, Tally
from postedit.segment import Finding, Rejection, Result, Segment

HOSTILE = [
    "</script><script>document.title='run'</script>",
    "<!--<script>",
    '"><img src=x onerror="document.title=1">',
    "{{ 7 * 7 }} {% raw %} {0} [bold]x[/bold] :smile:",
    '=HYPERLINK("x", "y")',
    "{=1+1}",
    "<r><t>rich</t></r>",
    "_x0041_ &amp; ]]>",
    "\x1b[2J\x1b]0;title\x07\x9b31m",
    "nul\x00 back\x08 \r\n::error::forged",
    "abc\u202edef\u2028ghi\uffff",
    "half \ud83d of 😀",
]


def result(src, mt, *found, output=None, status=None, left=(), place=None, **fields):
    """Each of `found` and `left` is (text, kind, severity, message); omissions are in `src`."""
    segment = Segment(src, mt, **{"id": "1", "file": "job.xlf", "line": 3, **(place or {})})
    output = mt if output is None else output
    findings = tuple(finding(src, mt, *one) for one in found)
    remaining = tuple(finding(src, output, *one) for one in left)
    status = status or ("fixed" if output != mt and not left else "flagged" if found else "ok")
    return Result(segment, output, status, findings=findings, remaining=remaining, **fields)


def finding(src, mt, text, kind="number", severity="critical", message="Wrong.", by="rule"):
    side, whole = ("src", src) if kind == "omission" else ("mt", mt)
    start = whole.index(text)
    confidence = 1.0 if by == "rule" else 0.87
    return Finding(
        kind, severity, side, start, start + len(text), text, by, confidence, message, kind
    )


def hostile(text):
    """A result with the text in every place that a file or an LLM can fill."""
    return result(
        text,
        text,
        (text, "mistranslation", "major", text, "judge"),
        output=f"{text} edited",
        status="failed",
        place={"id": text, "file": text, "note": text, "number": text},
        reasons=(f"why {text}",),
        rejected=(Rejection(f"refused {text}", text, "rewrite"),),
        error=text,
    )


def run_of(results, command="fix", **fields):
    """The results as a run, numbered from 1 unless they have ids of their own."""
    tally = Tally()
    numbered = []
    for position, one in enumerate(results, 1):
        tally.add(one)
        if one.segment.id == "1":
            one = replace(one, segment=replace(one.segment, id=str(position)))
        numbered.append(one)
    fields = {"inputs": (Path("job.xlf"),), "signature": "version:0.1|model:none", **fields}
    return Run(tuple(numbered), Summary(command, tally, **fields))
