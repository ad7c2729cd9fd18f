"""Finding stretches of text that repeat back to back, in linear time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import eq

from postedit.detect.rules import lexicon, literals
from postedit.patterns import lazy

PAUSE = ","
"""The token for any punctuation."""

_BY_CHARACTER = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3"
)
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u200c\u200d"
_PUNCTUATION = r",.;:!?…、。।؟،"
BY_CHARACTER = lazy(f"[{_BY_CHARACTER}]")
# Literals are overwritten with private-use characters, which are tokens of their own.
_TOKEN = lazy(
    rf"[{_BY_CHARACTER}]|[^\W{_BY_CHARACTER}]++(?:[-'{_MARKS}]++[^\W{_BY_CHARACTER}]*+)*+"
    rf"|[{_PUNCTUATION}]++|[\ue000-\uf8ff]++|\S"
)
_IS_PAUSE = lazy(f"[{_PUNCTUATION}]")


@dataclass(frozen=True, slots=True)
class Run:
    """Tokens `start` to `end`, each the same as the one `period` places on."""

    start: int
    end: int
    period: int

    @property
    def copies(self) -> int:
        return (self.end - self.start) // self.period

    @property
    def remainder(self) -> int:
        return (self.end - self.start) % self.period


class Tokens:
    """Words, or characters where spaces do not show the words. The last token is a pause."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._folded = lexicon.fold(text)
        if found := literals.spans(text):
            letters = list(self._folded)
            codes: dict[str, str] = {}
            for start, end in found:
                code = codes.setdefault(text[start:end], chr(0xE000 + len(codes) % 0x1900))
                letters[start:end] = code * (end - start)
            self._folded = "".join(letters)
        self._folded = _IS_PAUSE.sub(PAUSE, self._folded)
        self.items: list[str] = _TOKEN.findall(self._folded)
        self.unfinished = not self.items or self.items[-1][0] != PAUSE
        if self.unfinished:
            self.items.append(PAUSE)
        self.repeats = len(self.items) - len(set(self.items))

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        end = len(self.text.rstrip())
        return [match.span() for match in _TOKEN.finditer(self._folded)] + [(end, end)]

    def between(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]]

    def runs(self) -> Iterator[Run]:
        """Runs from left to right, with at least two copies or one token short of that."""
        if not self.repeats:
            return
        items = self.items
        pairs = list(pairwise(items))
        if len(set(pairs)) == len(pairs) and not any(map(eq, items, items[1:])):
            return
        last_seen: dict[tuple[str, str], int] = {}
        examined: dict[int, int] = {}
        budget = 20 * len(items)  # Only contrived text gets near it.
        for at, pair in enumerate(pairs):
            before = last_seen.get(pair)
            last_seen[pair] = at
            if pair[0] == pair[1]:
                before, at = at, at + 1
            if before is None or examined.get(period := at - before, 0) > at:
                continue
            start, end = before, at
            while start and items[start - 1] == items[start - 1 + period]:
                start -= 1
            while end < len(items) and items[end] == items[end - period]:
                end += 1
            examined[period] = end
            if end - start >= max(2, 2 * period - 1):
                yield Run(start, end, period)
            if (budget := budget - (end - start - period)) < 0:
                return
