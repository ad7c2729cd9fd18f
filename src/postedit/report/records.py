"""One JSON record a segment, as docs/records.md describes it."""

import json
import re
from typing import Any

from postedit.segment import Finding, Result

# Ours even on a record that lacks them: an input's own `error` must not read as our failure.
_SOMETIMES = frozenset({"doc", "number", "remaining", "reasons", "rejected", "error", "scores"})
# UTF-8 cannot hold a lone surrogate, some readers split lines at U+0085, U+2028 and U+2029, and
# terminals obey the C1 controls and the bidi overrides.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str)


def record(result: Result) -> dict[str, Any]:
    segment = result.segment
    fields: dict[str, Any] = {"file": segment.file, "line": segment.line, "id": segment.id}
    if segment.number is not None:
        fields["number"] = segment.number
    if segment.doc is not None:
        fields["doc"] = segment.doc
    fields.update(
        src_lang=segment.src_lang,
        tgt_lang=segment.tgt_lang,
        src=segment.src,
        mt=segment.mt,
        output=result.output,
        status=result.status,
        editable=result.editable,
        risk=_probability(result.risk),
        critical=_probability(result.critical),
        findings=[_finding(finding) for finding in result.findings],
    )
    if result.changed:
        fields["remaining"] = [_finding(finding) for finding in result.remaining]
    if result.reasons:
        fields["reasons"] = list(result.reasons)
    if result.rejected:
        fields["rejected"] = [
            {"output": refused.output, "reason": refused.reason, "by": refused.by}
            for refused in result.rejected
        ]
    if result.error is not None:
        fields["error"] = result.error
    if result.scores is not None:
        fields["scores"] = {
            channel: [[start, end, _probability(p)] for start, end, p in entries]
            for channel, entries in result.scores.items()
        }
    for name, value in segment.extra.items():
        if name not in fields and name not in _SOMETIMES:
            fields[name] = value
        elif name not in fields or fields[name] != value:
            while name in fields or name in segment.extra:
                name = f"input_{name}"
            fields[name] = value
    return fields


def line(result: Result) -> str:
    """The record as one line of JSON, without the line end."""
    return as_json(record(result))


def as_json(value: object) -> str:
    """JSON on one line that keeps every script readable."""
    try:
        text = _ENCODER.encode(value)
    except ValueError:
        # Python writes NaN and Infinity into rows that we pass through, but they are not JSON.
        lenient = json.dumps(value, default=str)
        text = _ENCODER.encode(json.loads(lenient, parse_constant=lambda _: None))
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "side": finding.side,
        "start": finding.start,
        "end": finding.end,
        "text": finding.text,
        "by": finding.by,
        "confidence": _probability(finding.confidence),
        "message": finding.message,
        "check": finding.check,
    }


def _probability(value: float) -> float:
    return round(float(value), 6)
