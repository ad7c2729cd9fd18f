"""A document's consistency with itself."""

from collections.abc import Iterable, Sequence

from postedit.detect.pair import Pair
from postedit.segment import Finding


class Consistency:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._first = {pair.src: (at, pair.mt) for at, pair in reversed(list(enumerate(pairs)))}

    def check(self, position: int, pair: Pair) -> Iterable[Finding]:
        at, first = self._first[pair.src]
        if at != position and first != pair.mt:
            message = f"The same source is translated “{first}” elsewhere."
            yield pair.finding(
                "consistency",
                "minor",
                "mt",
                (0, len(pair.mt)),
                message,
                check="consistency.segment",
            )
