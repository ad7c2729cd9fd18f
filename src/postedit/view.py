"""Rewritten text that remembers where each character came from."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

import regex

from postedit.marks import ESCAPE, MARK


class View(NamedTuple):
    """`text[i]` stands for the original's characters from `starts[i]` to `ends[i]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, text: str) -> "View":
        return cls(text, range(len(text)), range(1, len(text) + 1))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The original's range for a range of `text`."""
        if start < end:
            return self.starts[start], self.ends[end - 1]
        at = self.ends[start - 1] if start else self.starts[0] if self.text else 0
        return at, at

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """The range of `text` for a range of the original."""
        first = bisect_right(self.ends, start)
        return first, max(first, bisect_left(self.starts, end))

    def sub(
        self, pattern: "regex.Pattern[str]", rewrite: Callable[["regex.Match[str]"], str]
    ) -> "View":
        pieces: list[str] = []
        resized: list[tuple[int, int, int]] = []
        done = 0
        for match in pattern.finditer(self.text):
            old, new = match[0], rewrite(match)
            if new != old:
                start, end = match.span()
                pieces += self.text[done:start], new
                if len(new) != len(old):
                    resized.append((start, end, len(new)))
                done = end
        if not pieces:
            return self
        text = "".join([*pieces, self.text[done:]])
        return View(text, *self._offsets(resized) if resized else (self.starts, self.ends))

    def _offsets(self, resized: list[tuple[int, int, int]]) -> tuple[Sequence[int], Sequence[int]]:
        """`starts` and `ends`, once each range has been given its new length."""
        # A document's views are all held at once, and a list takes ten times an array's memory.
        starts, ends = array("I"), array("I")
        done = 0
        for start, end, length in resized:
            first, last = self.span(start, end)
            starts.fromlist([*self.starts[done:start], *[first] * length])
            ends.fromlist([*self.ends[done:start], *[last] * length])
            done = end
        starts.extend(self.starts[done:])
        ends.extend(self.ends[done:])
        return starts, ends


_CODES = regex.compile(f"(?:{MARK.pattern})+|{ESCAPE.pattern}")
_UNSEEN = "\u00ad\u200b\u200e\u200f\u061c\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_MAY_BE_INVISIBLE = re.compile(f"[{_UNSEEN}\u200c\u200d]")
_MAY_BE_WIDE = re.compile("[\uff01-\uffee\u3000]")
# The joiners U+200C and U+200D spell words in Persian and Indic scripts, so only stray ones go.
_INVISIBLE = regex.compile(
    f"(?:[{_UNSEEN}]"
    r"|(?<=[\p{Latin}\p{Cyrillic}\p{Greek}\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}\d\s])"
    r"[\u200c\u200d])+"
)
_WIDE = regex.compile(r"[\uff66-\uff9d][\uff9e\uff9f]?|[\uff01-\uff65\uffa0-\uffee\u3000]")
_CLUSTER = regex.compile(r"\X")
_SPACED = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}\p{Hangul}\p{Arabic}\p{Hebrew}]")


def _neighbours(match: "regex.Match[str]") -> tuple[str, str]:
    start, end = match.span()
    return match.string[start - 1 : start], match.string[end : end + 1]


def _without_codes(match: "regex.Match[str]") -> str:
    # A lone code may be a line break or a variable, and two numbers must never fuse.
    before, after = _neighbours(match)
    if before.isdigit() and after.isdigit():
        return " "
    return " " if "/>" in match[0] and before.strip() and after.isalnum() else ""


def _without_invisible(match: "regex.Match[str]") -> str:
    # In a text with no real spaces, a zero-width space is what separates the words.
    separates = "\u200b" in match[0] and all(map(_SPACED.match, _neighbours(match)))
    start, end = match.span()
    nearby = match.string[max(0, start - 25) : end + 25]
    return " " if separates and nearby.count(" ") < nearby.count("\u200b") else ""


def plain(marked: str) -> View:
    """The text without codes or invisible characters, composed, and in its usual width."""
    view = View.of(marked)
    if "<" in marked:
        view = view.sub(_CODES, _without_codes)
    if marked.isascii():
        return view
    if _MAY_BE_INVISIBLE.search(marked):
        view = view.sub(_INVISIBLE, _without_invisible)
    if _MAY_BE_WIDE.search(marked):
        view = view.sub(_WIDE, lambda m: unicodedata.normalize("NFKC", m[0]))
    if not unicodedata.is_normalized("NFC", view.text):
        view = view.sub(_CLUSTER, lambda m: unicodedata.normalize("NFC", m[0]))
    return view
