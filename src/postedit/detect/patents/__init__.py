"""Checks for patent text."""

from collections.abc import Iterable, Sequence

import regex

from postedit.detect.pair import Pair, Proof
from postedit.segment import Finding

_CLAIM = regex.compile(r"(?:claim|請求項|청구항|权利要求|Anspruch|revendication) ?(\d+)", regex.I)


class Patents:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.active = any(_CLAIM.search(pair.src) for pair in pairs)

    def check(self, position: int, pair: Pair) -> Iterable[Finding | Proof]:
        source, target = _CLAIM.search(pair.src), _CLAIM.search(pair.mt)
        if source and target and source[1] != target[1]:
            message = f"The source has claim {source[1]}."
            yield pair.finding(
                "patent", "critical", "mt", target.span(1), message, check="patent.claim"
            )

    def parents(self, position: int) -> tuple[int, ...]:
        return ()
