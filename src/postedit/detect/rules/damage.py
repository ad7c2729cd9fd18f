"""Finding what is left of a placeholder or tag that translation has damaged."""

import re
from itertools import chain

from postedit.segment import Edit

MOST_SEARCHES = 8
"""Each search reads the whole target, so a segment gets only so many."""

_NARROW = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict(zip("٪﹪〈〉‹›“”„«»‘’\u3000。", '%%<><>"""""\'\' .', strict=True))
    | {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)}
)
_GAP = r"[\s\u200b-\u200f\u2060\ufeff]{0,2}"
_ESCAPED = {"<": "(?:<|&lt;)", ">": "(?:>|&gt;)", '"': '(?:"|&quot;)'}
_LETTER = "A-Za-z0-9\u00c0-\u024f"


def _pattern(piece: str) -> str:
    body = _GAP.join(_ESCAPED.get(char) or re.escape(char) for char in piece if char != " ")
    before = f"(?<![{_LETTER}])" if piece[0].isalnum() else ""
    after = f"(?![{_LETTER}'’])" if piece[-1].isalnum() else ""
    return before + body + after


def restorations(literal: str, rest: str, *, cut: bool = True) -> list[Edit]:
    """An edit for each trace of `literal` in `rest`, a target with its sound literals blanked.

    A trace has gained spaces, changed its width or case, or with `cut` lost an end.
    """
    if len(literal) > 200:
        return []
    shortened = (literal[:-1], literal[1:], literal[1:-1], literal[:-2]) if cut else ()
    # What remains must still hold a delimiter and a name, or any word would be a trace.
    pieces = [p for p in shortened if re.search(r"[%{}<>]", p) and re.search(r"\w", p)]
    if literal[0] == "%" and len(literal) > 2:
        pieces = [piece for piece in pieces if piece[0] == "%"]
    narrow = rest.translate(_NARROW)
    for piece in chain([literal], pieces):
        if found := list(re.finditer(_pattern(piece), narrow, re.IGNORECASE)):
            return [Edit(match.start(), match.end(), literal) for match in found]
    return []
