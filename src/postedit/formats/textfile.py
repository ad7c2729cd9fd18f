"""A text file read line by line, with the bytes that each line came from."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.encoding import codec_named, detect

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Codecs that would write a byte-order mark before every piece that they encode.
_UNMARKED = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}

Splice = tuple[int, int, str]
"""Put this text in place of the characters from start to end."""


class Line(NamedTuple):
    number: int
    text: str
    """With its line end."""
    raw: bytes


class TextFile:
    """Lines end at LF, CRLF or CR, and at no other character."""

    def __init__(
        self,
        path: Path,
        encoding: str | None,
        languages: Iterable[str] = (),
        flag: str = "--encoding",
    ) -> None:
        """`flag` is the option that names this file's encoding."""
        self.path, self._flag = path, flag
        named = codec_named(encoding) if encoding else None
        with path.open("rb") as stream:
            head = stream.read(4)
        # The mark is kept apart from the text, to be written back as it was.
        self.bom, marked = next(
            (entry for entry in _BYTE_ORDER_MARKS if head.startswith(entry[0])), (b"", None)
        )
        codec = marked or named or detect(path, languages, flag)
        self.encoding = _UNMARKED.get(codec, codec)
        self.remarks: list[str] = []
        if not (marked or named or codec.startswith("utf")):
            self.remarks.append(f"{path} was read as {codec}. If that is wrong, use {flag}.")

    def lines(self, newline: str = "") -> Iterator[Line]:
        """With a `newline`, only that ends a line."""
        # Legacy encodings spell some characters in two ways, so decoding and encoding again would
        # change bytes. Latin-1 carries the bytes of each line through untouched.
        wide = self.encoding.startswith(("utf-16", "utf-32"))
        carrier = self.encoding if wide else "latin-1"
        number = 1
        try:
            with self.path.open(
                encoding=carrier, errors="surrogatepass", newline=newline
            ) as stream:
                stream.buffer.read(len(self.bom))
                while carried := stream.readline(limits.ROW_CHARACTERS + 1):
                    if len(carried) > limits.ROW_CHARACTERS:
                        raise self.fault(
                            number,
                            f"longer than the limit of {limits.ROW_CHARACTERS:,} characters. "
                            "Put each segment on a line of its own.",
                        )
                    if "\0" in carried:
                        raise self.fault(
                            number,
                            "holds a NUL character, which text does not. Remove it, "
                            f"or if the file is UTF-16 say so with {self._flag}.",
                        )
                    raw = carried.encode(carrier)
                    yield Line(number, carried if wide else raw.decode(self.encoding), raw)
                    number += 1
        except UnicodeError:
            raise self.fault(
                number,
                f"not valid {self.encoding} text. Name the file's encoding with {self._flag}, "
                "or save it as UTF-8.",
            ) from None
        except OSError as error:
            raise PosteditError(
                f"Cannot read {self.path}: {error.strerror}. Check that it is still there."
            ) from error

    def fault(self, line: int, message: str) -> PosteditError:
        return PosteditError(f"{self.path}, line {line}: {message}")

    def refusal(self, text: str) -> str | None:
        """Names the first character that the encoding cannot hold."""
        if self._holds(text):
            return None
        lost = next((character for character in text if not self._holds(character)), text[0])
        return (
            f"the file's encoding, {self.encoding}, cannot hold {lost!r} (U+{ord(lost):04X}); "
            "save the file as UTF-8"
        )

    def writable(self, note: str) -> str:
        """A note of ours, with `?` for what the encoding cannot hold."""
        return note.encode(self.encoding, "replace").decode(self.encoding)

    def spliced(self, text: str, raw: bytes, splices: Iterable[Splice]) -> bytes:
        """`raw`, which spells `text`, with these parts replaced and all other bytes kept."""
        pieces, position, offset = [], 0, 0
        for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
            kept = len(text[position:start].encode(self.encoding))
            pieces += [raw[offset : offset + kept], new.encode(self.encoding)]
            position, offset = end, offset + kept + len(text[start:end].encode(self.encoding))
        return b"".join([*pieces, raw[offset:]])

    def _holds(self, text: str) -> bool:
        # Some codecs quietly write a look-alike, such as a backslash for a yen sign.
        return self.writable(text) == text


def line_end(text: str) -> str:
    """The LF, CRLF or CR that ends a line, or "" for a last line without one."""
    return "\r\n" if text.endswith("\r\n") else text[-1] if text.endswith(("\r", "\n")) else ""


def skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    """The position after whatever the pattern matches here."""
    match = pattern.match(text, position)
    return match.end() if match else position
