"""Change a file by replacing stretches of its bytes, and copying all the others."""

import codecs
import re
from collections.abc import Iterable
from contextlib import closing
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO

from postedit.errors import PosteditError
from postedit.formats.xml.charset import Charset, utf8_chunks
from postedit.formats.xml.nodes import ASIDE, Node
from postedit.formats.xml.scanning import Root, Window

Splice = tuple[int, int, str]
"""XML to stand in place of the bytes between two offsets of the file's UTF-8 form."""

# The scanner has proved the file well-formed, so these need only find where things end.
_TAG = re.compile(rb"""<([^\s/>]+)((?:\s+[^\s=/>]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(/?)>""")
_ATTRIBUTE = re.compile(rb"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_ASIDE = re.compile(rb"<!--.*?-->|<\?.*?\?>", re.DOTALL)
_INDENT = re.compile(rb"(?:\r\n|\r|\n)[ \t]*\Z")
_LONGEST_INDENT = 200


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class Editor:
    """Reads the markup of one unit, and collects the splices that change it."""

    def __init__(self, window: Window, root: Root, charset: Charset) -> None:
        self._data, self._base = window
        self._root = root
        self.charset = charset
        self.newline = root.newline
        self._splices: list[Splice] = []

    def splices(self) -> list[Splice]:
        """In file order. Insertions at one place keep the order in which they were made."""
        return sorted(self._splices, key=itemgetter(0, 1))

    def _tag(self, node: Node) -> re.Match[bytes]:
        tag = _TAG.match(self._data, node.start - self._base)
        assert tag is not None
        return tag

    def between(self, start: int, end: int) -> str:
        return self._data[start - self._base : end - self._base].decode()

    def inside(self, node: Node) -> int:
        """The offset just after the start tag."""
        return self._tag(node).end() + self._base

    def end(self, node: Node) -> int:
        if node.name == ASIDE:
            aside = _ASIDE.match(self._data, node.start - self._base)
            assert aside is not None
            return aside.end() + self._base
        tag = self._tag(node)
        if tag[3]:
            return tag.end() + self._base
        return self._data.index(b">", node.close - self._base) + 1 + self._base

    def whole(self, node: Node) -> str:
        return self.between(node.start, self.end(node))

    def content(self, node: Node) -> str:
        tag = self._tag(node)
        return "" if tag[3] else self._data[tag.end() : node.close - self._base].decode()

    def tags(self, node: Node) -> tuple[str, str]:
        """The start and end tags, also of an element that was written as one tag."""
        tag = self._tag(node)
        if tag[3]:
            return f"<{(tag[1] + tag[2]).decode()}>", f"</{tag[1].decode()}>"
        return tag[0].decode(), self.between(node.close, self.end(node))

    def prefix(self, node: Node) -> str:
        """Such as `xlf:`, for a new element in this one's namespace."""
        prefix, colon, _ = self._tag(node)[1].decode().rpartition(":")
        return prefix + colon

    def qualify(self, name: str) -> tuple[str, str]:
        """How to spell `NAMESPACE name`, and the declaration that its tag needs, if any."""
        namespace, _, local = name.rpartition(" ")
        if not namespace:
            return local, ""
        if prefix := self._root.prefixes.get(namespace):
            return f"{prefix}:{local}", ""
        return f"tool:{local}", f' xmlns:tool="{namespace}"'

    def text(self, text: str) -> str:
        """Plain text as the content of a new element."""
        return self.charset.with_references(escape(text)).replace("\n", self.newline)

    def value(self, text: str) -> str:
        """Plain text as an attribute's value, between double quotes."""
        return self.text(text).replace('"', "&quot;")

    def _indent(self, node: Node) -> str:
        at = node.start - self._base
        indent = _INDENT.search(self._data, max(0, at - _LONGEST_INDENT), at)
        return indent[0].decode() if indent else ""

    def replace(self, start: int, end: int, xml: str) -> None:
        self._splices.append((start, end, xml))

    def fill(self, node: Node, xml: str) -> None:
        """Replace an element's content."""
        tag = self._tag(node)
        if tag[3]:
            start, end = tag.end(2) + self._base, tag.end() + self._base
            self.replace(start, end, f">{xml}</{tag[1].decode()}>")
        else:
            self.replace(tag.end() + self._base, node.close, xml)

    def append(self, node: Node, xml: str) -> None:
        """Add to an element's content. One that has none takes a single call."""
        if node.children:
            self.replace(node.close, node.close, xml)
        else:
            self.fill(node, xml)

    def insert_after(self, sibling: Node, xml: str) -> None:
        end = self.end(sibling)
        self.replace(end, end, self._indent(sibling) + xml)

    def insert_before(self, sibling: Node, xml: str) -> None:
        indent = self._indent(sibling)
        self.replace(sibling.start - len(indent), sibling.start - len(indent), indent + xml)

    def remove(self, node: Node) -> None:
        """Undo an insertion: the element goes, and the line that it began."""
        self.replace(node.start - len(self._indent(node)), self.end(node), "")

    def unwrap(self, node: Node) -> None:
        """Remove an element's tags and keep its content."""
        inside, end = self.inside(node), self.end(node)
        self.replace(node.start, inside, "")
        if end > inside:
            self.replace(node.close, end, "")

    def set(self, node: Node, name: str, value: str | None) -> None:
        """Set an attribute to a value that needs no escaping, or with None remove it."""
        if node.attrs.get(name) == value:
            return
        tag = self._tag(node)
        if name not in node.attrs:
            spelling, declaration = self.qualify(name)
            if declaration.encode() in tag[2]:
                declaration = ""
            end = tag.end(2) + self._base
            self.replace(end, end, f'{declaration} {spelling}="{value}"')
            return
        # Expat lists attributes in the file's order, without the namespace declarations.
        attribute = [
            found
            for found in _ATTRIBUTE.finditer(self._data, *tag.span(2))
            if found[1].partition(b":")[0] != b"xmlns"
        ][list(node.attrs).index(name)]
        if value is None:
            self.replace(attribute.start() + self._base, attribute.end() + self._base, "")
        else:
            start, end = attribute.span(2)
            self.replace(start + 1 + self._base, end - 1 + self._base, value)


def write_spliced(path: Path, charset: Charset, splices: Iterable[Splice], out: BinaryIO) -> None:
    """Copy the file to `out` with these splices, which come in order, in bounded memory."""
    with path.open("rb") as original, closing(utf8_chunks(path, charset)) as chunks:
        chunk, base, done = b"", 0, 0
        encoder = codecs.getincrementalencoder(charset.codec)()

        def advance(offset: int, copy: bool) -> None:
            nonlocal chunk, base, done
            while done < offset:
                if done == base + len(chunk):
                    chunk, base = next(chunks), done
                piece = chunk[done - base : offset - base]
                done += len(piece)
                if charset.codec != "utf-8":
                    # An encoding that shifts between character sets shifts back at a splice.
                    encoded = encoder.encode(piece.decode(), final=done == offset)
                    piece = _original_bytes(encoded, original, path, charset)
                if copy:
                    out.write(piece)

        for start, end, xml in splices:
            assert done <= start <= end, "splices overlap"
            advance(start, copy=True)
            advance(end, copy=False)
            out.write(xml.encode(charset.codec))
        if charset.codec == "utf-8":
            original.seek(done)
        while rest := original.read(2**20):
            out.write(rest)


def _original_bytes(encoded: bytes, original: BinaryIO, path: Path, charset: Charset) -> bytes:
    """The file's own bytes for the text that comes next.

    `encoded` itself would not do, since code pages have two codes for some characters.
    """
    own = original.read(len(encoded))
    codec = charset.codec
    if own != encoded and own.decode(codec, "replace") != encoded.decode(codec, "replace"):
        raise PosteditError(
            f"Cannot change {path} and keep its other bytes in {charset.declared}. "
            "Export it again as UTF-8."
        )
    return own
