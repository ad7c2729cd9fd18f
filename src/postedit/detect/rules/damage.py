"""Finding what is left of a placeholder or tag that translation has damaged."""

import re

from postedit.segment import Edit

MOST_SEARCHES = 8
"""Each search reads the whole target, so a segment gets only so many."""

_UNSEEN = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_NARROW = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict(zip("٪﹪〈〉‹›“”„«»‘’\u3000。", '%%<><>"""""\'\' .', strict=True))
    | {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)}
    | dict.fromkeys(_UNSEEN, " ")
)
_GAP = r"\s{0,2}"
_VARIANTS = {".": "[.,]", "/": r"[/\\]", "<": "(?:<|&lt;)", ">": "(?:>|&gt;)", '"': '(?:"|&quot;)'}
_LETTER = "A-Za-z0-9\u00c0-\u024f"


def _pattern(piece: str) -> str:
    solid = (char for char in piece if char != " " and char not in _UNSEEN)
    body = _GAP.join(_VARIANTS.get(char) or re.escape(char) for char in solid)
    before = f"(?<![{_LETTER}])" if piece[0].isalnum() else ""
    after = f"(?![{_LETTER}'’])" if piece[-1].isalnum() and piece[0] != "\\" else ""
    return before + body + after


def _remnants(literal: str) -> list[str]:
    """What else may be left: it has lost an end, or turned round, or changed its brackets."""
    if re.fullmatch("%[a-z]", literal):
        return [literal[::-1]]
    shortened = literal[:-1], literal[1:], literal[1:-1], literal[:-2]
    # What remains must still hold a delimiter and a name, or any word would be a trace.
    pieces = [p for p in shortened if re.search(r"[%{}<>(]|[0-9]\$", p) and re.search(r"\w", p)]
    if field := re.fullmatch(r"\{([A-Za-z]\w+)\}", literal):
        pieces += f"}}{field[1]}{{", f"({field[1]})", f"[{field[1]}]", f"【{field[1]}】"
    return pieces


def restorations(literal: str, rest: str, *, cut: bool = True) -> list[Edit]:
    """An edit for each trace of `literal` in `rest`, a target with its sound literals blanked.

    A trace has gained spaces or changed its width or case; with `cut` it may be a remnant.
    """
    if len(literal) > 200:
        return []
    narrow = rest.translate(_NARROW)
    for piece in [literal, *(_remnants(literal) if cut else ())]:
        if found := list(re.finditer(_pattern(piece), narrow, re.IGNORECASE)):
            return [Edit(match.start(), match.end(), literal) for match in found]
    return []
