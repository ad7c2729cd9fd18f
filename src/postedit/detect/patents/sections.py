"""The headings that patent offices prescribe, which are seldom word-for-word translations."""

from collections.abc import Iterator

from postedit.detect.document.tables import row
from postedit.detect.pair import Proof
from postedit.detect.patents.text import Sides, Text

_LONGEST = 60


def _section(text: Text) -> str | None:
    match = text.wording["section"].fullmatch(text.low.strip(" \n[]【】():"))
    return row(match) if match else None


def check(sides: Sides) -> Iterator[Proof]:
    if len(sides.src.low) > _LONGEST or (section := _section(sides.src)) is None:
        return
    if section == _section(sides.mt):
        for text in (sides.src, sides.mt):
            yield sides.pair.proof(text.side, 0, len(text.low))
