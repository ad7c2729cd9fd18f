"""A segment as the checks see it."""

from collections.abc import Iterable
from dataclasses import dataclass

from postedit.languages import base
from postedit.marks import MARK
from postedit.segment import Edit, Finding, Kind, Origin, Segment, Severity, Side
from postedit.view import View, plain

BATCH = 128
"""Each check runs on this many pairs before the next one starts. Its code and its patterns then
stay in the processor's caches, which saves a third of the time."""
REMEMBERED = 2 * BATCH
"""The size of a cache that lets the checks of a batch share their work on each side."""


@dataclass(frozen=True, slots=True)
class Proof:
    """A range of the segment's text that a rule has shown to be translated right."""

    side: Side
    start: int
    end: int


class Pair:
    """Both sides as plain text (see `view.plain`), with the way back to the segment's offsets."""

    __slots__ = ("mt", "segment", "src", "src_lang", "tgt_lang", "views")

    def __init__(self, segment: Segment) -> None:
        self.segment = segment
        src, mt = plain(segment.src), plain(segment.mt)
        self.views: dict[Side, View] = {"src": src, "mt": mt}
        self.src, self.mt = src.text, mt.text
        self.src_lang, self.tgt_lang = base(segment.src_lang), base(segment.tgt_lang)

    def text(self, side: Side) -> str:
        return self.src if side == "src" else self.mt

    def lang(self, side: Side) -> str:
        return self.src_lang if side == "src" else self.tgt_lang

    def proof(self, side: Side, start: int, end: int) -> Proof:
        return Proof(side, *self.views[side].span(start, end))

    def finding(
        self,
        kind: Kind,
        severity: Severity,
        side: Side,
        span: tuple[int, int],
        message: str,
        *,
        check: str,
        confidence: float = 1.0,
        repair: Iterable[Edit] = (),
        by: Origin = "rule",
        raw: bool = False,
    ) -> Finding:
        """`span` and `repair` count in the plain text, or with `raw` in the segment's own."""
        edits = tuple(repair)
        if not raw:
            span = self.views[side].span(*span)
            edits = tuple(Edit(*self.views["mt"].span(e.start, e.end), e.text) for e in edits)
            if any(MARK.search(self.segment.mt, e.start, e.end) for e in edits):
                edits = ()  # It would swallow a code that the check could not see.
        text = self.segment.text(side)[span[0] : span[1]]
        return Finding(kind, severity, side, *span, text, by, confidence, message, check, edits)
