"""From the answers about a whole segment to findings on its words."""

from collections.abc import Iterator
from dataclasses import dataclass

from postedit.detect.verdict.calibration import Call, Calls
from postedit.detect.verdict.evidence import peak
from postedit.detect.verdict.kinds import MESSAGES, Namer
from postedit.detect.verdict.spans import Span, spans
from postedit.segment import Finding, Kind, Severity, Side

_SURE, _LIKELY = 0.85, 0.6
"""Beside a segment's most probable span, another is major or minor from these."""
_VAGUE = 0.03
"""Below this, no word stands out, and the finding covers the whole side."""
_PARTLY = "This seems not to be rendered fully or correctly."


@dataclass(frozen=True, slots=True)
class Locator:
    namer: Namer
    target_channel: str
    calibrated: bool

    def _spans(self, side: Side, call: Call) -> list[Span]:
        pair, reading = self.namer.pair, self.namer.reading
        values = reading.channel("omitted" if side == "src" else self.target_channel, side)
        cut = min(0.5, 0.6 * peak(values)) if self.calibrated else call.major_from
        if peak(values) >= min(cut * 2, _VAGUE) and (
            found := spans(reading.subwords(side), values, cut, pair.lang(side))
        ):
            return [found[0], *(s for s in found[1:] if s.peak >= _LIKELY or not self.calibrated)]
        whole = pair.views[side].span(0, len(pair.text(side)))
        return [Span(*whole, list(range(len(values))), 0.0)] if len(values) else []

    def _finding(
        self, side: Side, span: Span, severity: Severity, p: float, missing: bool = True
    ) -> Finding:
        critical = severity == "critical"
        kind: Kind = self.namer.wrong(span, critical) if side == "mt" else self.namer.omitted(span)
        message = MESSAGES[kind]
        if kind == "omission" and not missing:
            kind, message = "mistranslation", _PARTLY
        return self.namer.pair.finding(
            kind,
            severity,
            side,
            (span.start, span.end),
            message,
            check=f"encoder.{kind}",
            confidence=round(p, 3),
            by="encoder",
            raw=True,
        )

    def findings(self, calls: Calls) -> Iterator[Finding]:
        error, omission, critical = calls
        reading = self.namer.reading
        wrong = peak(reading.channel(self.target_channel, "mt"))
        lost = peak(reading.channel("omitted", "src"))
        # The side with the stronger evidence answers for the segment as a whole.
        lead: Side = "src" if lost > wrong and (omission.raised or wrong < 0.2) else "mt"
        # A fitted `error` asks about any error, and a plain threshold only about the target.
        overall = error if self.calibrated or lead == "mt" else omission
        asked: dict[Side, Call] = {"src": omission, "mt": error}
        for side, call in asked.items():
            leads, shown = side == lead, side == "src" or wrong >= _LIKELY or not self.calibrated
            if leads and (overall.major, overall.raised) > (call.major, call.raised):
                call = overall
            if not ((leads or shown) and call.raised) and not (leads and critical.major):
                continue
            for rank, span in enumerate(self._spans(side, call)):
                first = rank == 0 and (leads or side == "src")
                sure = first or span.peak >= _SURE or not self.calibrated
                severity: Severity = "major" if call.major and sure else "minor"
                p = call.p if first else call.p * span.peak
                if rank == 0 and leads and critical.major:
                    severity, p = "critical", max(call.p, critical.p)
                yield self._finding(side, span, severity, p, omission.major or severity == "minor")
