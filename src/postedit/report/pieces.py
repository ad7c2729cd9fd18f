"""Text cut into pieces that a report can style: error spans, word diffs and elisions."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

import regex

from postedit.marks import MARK
from postedit.report.wording import whole_words
from postedit.segment import RANK, Finding, Severity, Side

Role = Severity | Literal["plain", "deleted", "inserted", "gap"]


class Piece(NamedTuple):
    text: str
    role: Role = "plain"


def utf16_length(text: str) -> int:
    """JavaScript and Excel count a character outside the basic plane as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@cache
def _letters() -> tuple["regex.Pattern[str]", "regex.Pattern[str]"]:
    return regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]+"), regex.compile(
        r"\p{Bidi_Class=L}+"
    )


def is_right_to_left(text: str) -> bool:
    """By most of its words, since an Arabic sentence may well start with a Latin name."""
    if text.isascii():
        return False
    leftward, rightward = (len(pattern.findall(text)) for pattern in _letters())
    return leftward > 0 and leftward >= rightward


def highlighted(text: str, findings: Iterable[Finding], side: Side) -> list[Piece]:
    """Where spans overlap, the more severe shows."""
    steps: defaultdict[int, Counter[Severity]] = defaultdict(Counter)
    for finding in _pointed(text, findings, side):
        steps[finding.start][finding.severity] += 1
        steps[finding.end][finding.severity] -= 1
    pieces = []
    covering: Counter[Severity] = Counter()
    for start, end in pairwise(sorted({0, len(text), *steps})):
        covering.update(steps[start])
        worst = max(+covering, key=RANK.__getitem__, default=None)
        pieces.append(Piece(text[start:end], worst or "plain"))
    return _joined(pieces)


def _pointed(text: str, findings: Iterable[Finding], side: Side) -> list[Finding]:
    """A span of the whole segment would hide the spans that point somewhere."""
    spans = [f for f in findings if f.side == side and f.start < f.end]
    return [f for f in spans if f.end - f.start < len(text.strip())] or spans


@cache
def _words() -> "regex.Pattern[str]":
    # Scripts without spaces are compared a character at a time, and kana a run at a time.
    return regex.compile(
        MARK.pattern + r"|\d+(?:[.,٫٬]\d+)*|[\p{Katakana}ー]+|\p{Hiragana}+"
        r"|[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}]]+|\X",
        regex.VERSION1,
    )


def diff(old: str, new: str) -> list[Piece]:
    """Whole words deleted and inserted. Changes that only a space parts are shown as one."""
    from rapidfuzz.distance import Levenshtein

    before, after = _words().findall(old), _words().findall(new)
    pieces: list[Piece] = []
    deleted: list[str] = []
    inserted: list[str] = []
    steps = Levenshtein.opcodes(before, after)
    for index, step in enumerate(steps):
        text = "".join(before[step.src_start : step.src_end])
        if step.tag != "equal" or (text.isspace() and 0 < index < len(steps) - 1):
            deleted.append(text)
            inserted += after[step.dest_start : step.dest_end]
        else:
            pieces += [*_change(deleted, inserted), Piece(text)]
            deleted, inserted = [], []
    return _joined(pieces + _change(deleted, inserted))


def _change(deleted: list[str], inserted: list[str]) -> list[Piece]:
    return [Piece("".join(deleted), "deleted"), Piece("".join(inserted), "inserted")]


def _joined(pieces: Iterable[Piece]) -> list[Piece]:
    joined: list[Piece] = []
    for piece in pieces:
        if joined and joined[-1].role == piece.role:
            joined[-1] = Piece(joined[-1].text + piece.text, piece.role)
        elif piece.text:
            joined.append(piece)
    return joined


def elided(pieces: list[Piece], limit: int) -> list[Piece]:
    """At most about `limit` characters, kept around the styled pieces. Every cut shows."""
    if sum(len(piece.text) for piece in pieces) <= limit:
        return pieces
    margin = max(24, limit // (2 * len(pieces)))
    kept: list[Piece] = []
    room = limit
    for index, (text, role) in enumerate(pieces):
        unstyled = role == "plain" and len(pieces) > 1
        head = 0 if unstyled and index == 0 else margin
        tail = 0 if unstyled and index == len(pieces) - 1 else margin
        if room < head + tail and index:
            return [*kept, Piece(" … ", "gap")]
        if len(text) <= head + tail + 3:
            kept.append(Piece(text, role))
        else:
            start, end = whole_words(text[:head], text[len(text) - tail :])
            if role == "plain":
                kept += Piece(start), Piece(" … " if head else "… ", "gap"), Piece(end)
            else:
                kept.append(Piece(f"{start} … {end}", role))
        room -= min(len(text), head + tail + 3)
    return _joined(kept)
