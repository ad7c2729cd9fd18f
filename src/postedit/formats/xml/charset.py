"""An XML file's encoding. Everything else in this package sees UTF-8."""

import codecs
import re
from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from postedit.errors import PosteditError

CHUNK_BYTES = 2**14
"""Small, so that the elements of a chunk are gone before the garbage collector visits them."""

# Appendix F of the XML specification: a byte order mark, or a `<` of more than one byte.
_SIGNATURES = {
    b"\xff\xfe\0\0": "utf-32-le", b"\0\0\xfe\xff": "utf-32-be", b"\xef\xbb\xbf": "utf-8",
    b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be",
    b"<\0\0\0": "utf-32-le", b"\0\0\0<": "utf-32-be", b"<\0": "utf-16-le", b"\0<": "utf-16-be",
}  # fmt: skip
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']+)""")
# What Windows writes under the standard names.
_WINDOWS = {"shift_jis": "cp932", "euc_kr": "cp949", "gb2312": "gbk", "big5": "cp950"}
_ALIASES = {"windows-31j": "cp932", "windows-874": "cp874", "x-sjis": "shift_jis"}


@dataclass(frozen=True)
class Charset:
    codec: str
    declared: str
    """What other tools may read the file as, so what we write must mean the same in both."""

    def holds(self, text: str) -> bool:
        return self.codec.startswith("utf") or all(
            _survives(character, self.codec) and _survives(character, self.declared)
            for character in set(text)
        )

    def with_references(self, xml: str) -> str:
        """The XML with a character reference for whatever the encoding lacks."""
        if xml.isascii() or self.holds(xml):
            return xml
        return xml.translate({ord(c): f"&#x{ord(c):X};" for c in set(xml) if not self.holds(c)})


@lru_cache(maxsize=2**15)
def _survives(character: str, codec: str) -> bool:
    # Encoding alone proves nothing: Shift JIS takes a yen sign and gives back a backslash.
    return character.encode(codec, "ignore").decode(codec) == character


def charset_of(path: Path, override: str | None) -> Charset:
    with path.open("rb") as stream:
        head = stream.read(1024)
    for signature, codec in _SIGNATURES.items():
        if head.startswith(signature):
            return Charset(codec, codec)
    declaration = _DECLARED.match(head)
    name = override or (declaration[1].decode("latin-1") if declaration else "utf-8")
    try:
        codec = codecs.lookup(_ALIASES.get(name.lower(), name)).name
        "<".encode(codec)
    except (LookupError, ValueError):
        raise PosteditError(
            f"{path}: unknown encoding {name!r}. Name the right one with --encoding, such as cp932."
        ) from None
    if codec.startswith(("utf-8", "utf-16", "utf-32")):
        # The first `<` took one byte, whatever the declaration says.
        codec = "utf-8"
    return Charset(_WINDOWS.get(codec, codec), codec)


def utf8_chunks(path: Path, charset: Charset) -> Generator[bytes, None, None]:
    """The whole file as UTF-8, with its byte order mark."""
    decoder = codecs.getincrementaldecoder(charset.codec)()
    line = 1
    with path.open("rb") as stream:
        while True:
            chunk = stream.read(CHUNK_BYTES)
            try:
                text = decoder.decode(chunk, final=not chunk)
            except UnicodeDecodeError as error:
                line += error.object[: error.start].decode(charset.codec, "ignore").count("\n")
                raise PosteditError(
                    f"{path}, line {line}: the text is not {charset.declared}. "
                    "Name the file's encoding with --encoding, or export it again as UTF-8."
                ) from None
            if not chunk:
                return
            line += text.count("\n")
            yield chunk if charset.codec == "utf-8" else text.encode()
