"""Text that passes through translation unchanged: links, tags, entities and placeholders."""

import re
from functools import cache, lru_cache

from postedit.detect.pair import REMEMBERED
from postedit.patterns import lazy

# Letters of spaced scripts can be part of a link; Chinese, Japanese or Korean after it are prose.
_LETTER = "A-Za-z0-9\u00c0-\u024f\u0370-\u052f"
_URL_START = (
    rf"(?:[Hh]ttps?|HTTPS?|s?ftp)://|(?<![-{_LETTER}.@/])"
    r"(?:www\.(?=[\w-]++\.\w)|(?=(?:[a-z0-9-]{1,63}+\.){1,4}(?:com|org|net|gov|edu|io)/[a-z0-9]))"
)
URL = rf"(?:{_URL_START})[-{_LETTER}._~:/?#@!$&*+,;=%()]++"
LINK_SIGN = r"://|@|www\.|\.[a-z]{2,3}/"
ADDRESS = rf"(?<![-{_LETTER}._+])[-{_LETTER}._+]++@[-{_LETTER}]++(?:\.[-{_LETTER}]++)++"
ATTRIBUTE = r"""([\w:.@-]++)(?:\s*+=\s*+("[^"<]*+"|'[^'<]*+'|[^\s<>]+?(?=\s|/?>)))?+"""
TAG = rf"</?[A-Za-z][A-Za-z0-9:._-]*+(?:\s*+{ATTRIBUTE})*+\s*+/?>"
ENTITY = r"&(?:[A-Za-z][A-Za-z0-9.]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});"

CONVERSION = (
    r"[-+#0]{0,3}(?:[0-9]{1,3}|\*)?(?:\.(?:[0-9]{1,3}|\*))?"
    r"(?:hh|h|ll|l|L|z|j|t|q)?[diouxXeEfFgGcsSprv@]"
)
NAMED_PRINTF = rf"%(?:[0-9]{{1,2}}\$|\([\w.-]++\)|<\w++>){CONVERSION}"
TEMPLATE = (
    r"\{\{\{?[^{}\n]{1,200}+\}\}\}?|\{%[^{}\n]{1,200}?%\}|<%[^<>\n]{1,200}?%>"
    r"|[$%#]\{[^{}\n]{1,200}+\}|%#@\w++@|%[A-Z][A-Z0-9_]++%|\$[A-Z][A-Z0-9_]++\$|\$t?\([\w.:]++\)"
    r"|\$[A-Z][A-Z0-9]*+_[A-Z0-9_]++|&[a-z]++[A-Z.][\w.]*+;"
)
FIELD = (
    r"\{[$!]?[\w.\[\]-]{0,80}+"
    r"(?:![rsa])?(?::[^{}\s][^{}\n]{0,30}+|,(?:-?[0-9]++(?=[:}])|\s*+(?:number|date|time))[^{}\n]{0,40}+)?"
    r"\}"
)

# `re` skips ahead quickly only if every alternative starts with a plain character.
_SIGN = lazy(rf"%|\{{|<|&|\$|{LINK_SIGN}")


@cache
def _any() -> re.Pattern[str]:
    # After a digit, a percent sign is a percent sign: "20%off", "5%-os".
    printf = rf"{NAMED_PRINTF}|(?<![0-9]){'%' + CONVERSION}"
    icu = r"\{\s*+\w++\s*+,\s*+(?:plural|selectordinal|select)\s*+,|(?:=|offset:)[0-9]++(?=\s*+\{)"
    return re.compile("|".join([URL, ADDRESS, TAG, ENTITY, TEMPLATE, FIELD, printf, icu]))


def link_end(link: str) -> int:
    """The length of a link without the punctuation of the sentence around it."""
    end = len(link.rstrip(".,;:!?*("))
    unopened = link.count(")") - link.count("(", 0, end)
    while end and (link[end - 1] in ".,;:!?*" or (link[end - 1] == ")" and unopened > 0)):
        unopened -= link[end - 1] == ")"
        end -= 1
    return end


@lru_cache(maxsize=REMEMBERED)
def spans(text: str) -> list[tuple[int, int]]:
    """The ranges of placeholders, URLs, addresses and markup, in order."""
    if not _SIGN.search(text):
        return []
    return [
        (m.start(), m.start() + link_end(m[0]) if m[0][0].isalnum() else m.end())
        for m in _any().finditer(text)
    ]


def blank(text: str, ranges: list[tuple[int, int]], filler: str = " ") -> str:
    """The text with these ranges overwritten, so that every offset still holds."""
    if not ranges:
        return text
    pieces: list[str] = []
    done = 0
    for start, end in sorted(ranges):
        start = max(start, done)
        if start < end:
            pieces += text[done:start], filler * (end - start)
            done = end
    return "".join([*pieces, text[done:]])


def prose(text: str) -> str:
    """The text with its literals blanked out."""
    return blank(text, spans(text))
