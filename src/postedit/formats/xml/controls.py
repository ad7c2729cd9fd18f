"""References to control characters, which Trados writes although XML 1.0 forbids them.

Word's optional and non-breaking hyphens come out as `&#x1F;` and `&#x1E;`. The parser is shown
them with DEL in place of the `&`, which makes them text and moves no offset.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from postedit.formats.xml.nodes import Node

_NUMBER = r"#(x0{0,3}(?:[1-8BCEFbcef]|1[0-9A-Fa-f])|0{0,3}(?:[1-8]|1[124-9]|2[0-9]|3[01]));"
_REFERENCE = re.compile(f"&(?={_NUMBER})".encode())
_MASKED = re.compile(f"\x7f{_NUMBER}")
_LONGEST = len("&#x0001F;")


def with_whole_references(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, never cut inside such a reference."""
    rest = b""
    for chunk in chunks:
        data = rest + chunk
        cut = data.rfind(b"&", -_LONGEST)
        data, rest = (data, b"") if cut < 0 else (data[:cut], data[cut:])
        yield data
    yield rest


def mask(chunk: bytes) -> bytes:
    return _REFERENCE.sub(b"\x7f", chunk) if b"&#" in chunk else chunk


def unmask(node: Node) -> None:
    children: list[Node | str] = []
    # The parser may hand over one run of text in pieces, cut anywhere.
    for _, run in groupby(node.children, type):
        parts = list(run)
        if text := "".join(part for part in parts if isinstance(part, str)):
            children.append(_MASKED.sub(_character, text))
        else:
            children += parts
    node.children = children
    for child in node.elements():
        unmask(child)


def _character(found: re.Match[str]) -> str:
    digits = found[1]
    return chr(int(digits[1:], 16) if digits[0] == "x" else int(digits))
