"""Markdown whose syntax broke in translation."""

import re
from collections.abc import Iterator

from postedit.detect.pair import Pair
from postedit.patterns import lazy
from postedit.segment import Edit, Finding

_PAIRED = {"**": re.compile(r"(?<!\*)\*\*(?!\*)"), "`": re.compile(r"(?<!`)`(?!`)")}
_OLD_QUOTE = lazy(r"`[^`']{1,100}+'(?!\w)")
_LINK = lazy(r"\]\(([^\s()]{1,300})\)")
_LOOSE_LINK = lazy(r"[\]］] ?[(（] ?([^\s()（）]{1,300}) ?[)）]")


def check(pair: Pair) -> Iterator[Finding]:
    src, mt = pair.segment.src, pair.segment.mt
    for sign, pattern in _PAIRED.items():
        if sign in src and (wanted := len(pattern.findall(src))) and wanted % 2 == 0:
            found = [match.span() for match in pattern.finditer(mt)]
            if len(found) % 2 and not _OLD_QUOTE.search(mt):
                message = f"One of a pair of {sign} is missing."
                yield pair.finding(
                    "markup", "major", "mt", found[-1], message, check="markup.markdown", raw=True
                )
    if "](" in src:
        addresses = set(_LINK.findall(src))
        for match in _LOOSE_LINK.finditer(mt):
            if match[1] in addresses and match[0] != (whole := f"]({match[1]})"):
                yield pair.finding(
                    "markup", "major", "mt", match.span(), "This Markdown link is broken.",
                    check="markup.markdown", repair=[Edit(*match.span(), whole)], raw=True,
                )  # fmt: skip
