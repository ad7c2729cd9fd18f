"""One side of a segment, folded for reading. Every form has the same offsets."""

from collections.abc import Iterable

from postedit.detect.rules.quantities.lexicon import UNIT_SYMBOLS, Lexicon, Units
from postedit.detect.rules.quantities.quantity import Span
from postedit.patterns import lazy

_FOLDED = {"\u00a0": " ", "\u202f": " ", "\u2009": " ", "\u2007": " ", "\u2126": "Ω", "⁄": "/"}
_TO_FOLD = lazy(f"[^\\D0-9]|[{''.join(_FOLDED)}]")
_BLANK = "\ufffc"


class Text:
    __slots__ = ("folded", "lexicon", "lower", "raw")

    def __init__(self, raw: str, lexicon: Lexicon, hidden: Iterable[Span] = ()) -> None:
        self.raw, self.lexicon = raw, lexicon
        folded = raw
        if not raw.isascii():
            folded = _TO_FOLD.sub(lambda match: _FOLDED.get(match[0]) or str(int(match[0])), raw)
        if hidden:
            chars = list(folded)
            for start, end in hidden:
                chars[start:end] = _BLANK * (end - start)
            folded = "".join(chars)
        self.folded = folded
        # The dotted capital I is the one letter that grows in lower case.
        self.lower = folded.replace("İ", "i").lower()
        if lexicon.language == "uk":
            self.lower = self.lower.replace("'", "ʼ").replace("’", "ʼ")

    def quote(self, span: Span) -> str:
        return self.raw[span[0] : span[1]]

    def skip(self, at: int, gaps: str = " ") -> int:
        """Past one gap character, if there is one."""
        return at + 1 if at < len(self.folded) and self.folded[at] in gaps else at

    def back(self, at: int) -> int:
        return at - 1 if self.folded[at - 1 : at] == " " else at

    def unit_at(self, at: int) -> tuple[int, Units] | None:
        symbol = UNIT_SYMBOLS.after(self.folded, at)
        name = self.lexicon.unit_names.after(self.lower, at)
        return name if name and (not symbol or name[0] > symbol[0]) else symbol

    def counted_at(self, at: int) -> int | None:
        """The end of the unit or counter that follows, if one does."""
        at = self.skip(at)
        found = self.unit_at(at) or self.lexicon.counters.after(self.lower, at)
        return found[0] if found else None
