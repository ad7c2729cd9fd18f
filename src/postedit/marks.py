r"""Inline codes as numbered marks: `<1>…</1>` and `<2/>`.

In a format that has inline codes, text that looks like a mark gains a backslash after its `<`:
`<1>` becomes `<\1>`, and `<\1>` becomes `<\\1>`. Plain formats are read and written as they are.
"""

import re

MARK = re.compile(r"<(?:/[0-9]+|[0-9]+/?)>")
_LOOKALIKE = re.compile(r"<(?=\\*(?:/[0-9]+|[0-9]+/?)>)")
ESCAPE = re.compile(r"(?<=<)\\(?=\\*(?:/[0-9]+|[0-9]+/?)>)")


def escape(text: str) -> str:
    return _LOOKALIKE.sub(r"<\\", text) if "<" in text else text


def unescape(text: str) -> str:
    return ESCAPE.sub("", text) if "<\\" in text else text


def strip(marked: str) -> str:
    """The text that a reader sees."""
    return unescape(MARK.sub("", marked)) if "<" in marked else marked
