"""Stream an XML file one unit at a time, remembering where each element lies.

This uses expat, because lxml gives no byte offsets and the writer needs them.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.xml import controls
from postedit.formats.xml.charset import Charset, utf8_chunks
from postedit.formats.xml.nodes import ASIDE, Node

UNIT_BYTES = 64 * 2**20
UNIT_TAGS = 200_000
TAG_BYTES = 2 * 2**20
"""One tag or comment, which expat reads again with every chunk until it ends."""
ENTITY_CHARACTERS = 100
REFERENCES = 1_000_000
"""In a file that declares entities of its own, each of which may grow when it is read."""

_UNITS = ("trans-unit", "unit", "tu")
_ELEMENTS_AT_TOP = 2000
_PLAINER = {
    expat.errors.XML_ERROR_INVALID_TOKEN: (
        "a character that may not stand there, such as a bare & or <, or a control character"
    ),
    expat.errors.XML_ERROR_BAD_CHAR_REF: (
        "a reference to a character that XML forbids, such as &#x1F;"
    ),
    expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: "there is more after the last end tag",
    expat.errors.XML_ERROR_MISPLACED_XML_PI: "something stands before the <?xml declaration",
}
_MARKUP_IN_ENTITY = re.compile(r"<|&(?!#|(?:amp|lt|gt|quot|apos);)")


class Window(NamedTuple):
    """A stretch of the file's UTF-8 form, and the offset at which it begins."""

    data: bytes
    base: int


@dataclass(frozen=True)
class Layout:
    """Which elements of a dialect matter. All others are passed over at little cost."""

    containers: frozenset[str] = frozenset()
    """They may hold units, to which they hand down their attributes."""
    units: frozenset[str] = frozenset()
    """They are yielded whole, or when they open if they are containers too."""
    opaque: frozenset[str] = frozenset()
    """Parts of a unit that are read without their content."""
    limited: bool = True
    """False for an element that lists things for the whole file, and so grows with it."""


@dataclass(frozen=True)
class Root:
    """The top of a file, which tells its dialect."""

    node: Node
    namespace: str
    prefixes: Mapping[str, str]
    """By namespace, those that the root element declares."""
    namespaces: set[str]
    """All that are declared as far as the first unit."""
    first_unit: Node
    """Without its content. In a file with none near the top, the last element there."""
    window: Window
    newline: str


Found = tuple[Node, Mapping[str, str]]
Stretch = tuple[int, int]


class Scanner:
    """One pass over a file."""

    def __init__(self, path: Path, charset: Charset, control_references: bool) -> None:
        self._path = path
        self._charset = charset
        self._masks = control_references
        self._last_masked = -1
        """The offset after the last chunk that held a reference to a control character."""
        parser = self._parser = expat.ParserCreate("utf-8", " ")
        parser.buffer_text = True
        parser.specified_attributes = True
        parser.EntityDeclHandler = self._entity_declared
        parser.SkippedEntityHandler = self._entity_unknown
        self._unread: deque[Stretch] = deque()
        self._open: list[Node] = []
        self._has_entities = False

    def root(self) -> Root:
        parser = self._parser
        found: list[Node] = []
        prefixes: dict[str, str] = {}
        namespaces: set[str] = set()

        def declared(prefix: str | None, namespace: str) -> None:
            namespaces.add(namespace)
            if prefix and not found:
                prefixes[namespace] = prefix

        def at_first_unit() -> bool:
            return found[-1].name.rpartition(" ")[2] in _UNITS or len(found) > _ELEMENTS_AT_TOP

        def start(name: str, attrs: dict[str, str]) -> None:
            found.append(self._leaf(name, attrs))
            if at_first_unit():
                parser.StartElementHandler = None

        parser.StartNamespaceDeclHandler = declared
        parser.StartElementHandler = start
        # A file without a root is malformed, so this finds one or raises.
        windows = self._windows()
        window = next(window for window in windows if found)
        while not at_first_unit() and next(windows, None):
            pass
        node = found[0]
        namespace, _, node.name = node.name.rpartition(" ")
        newline = "\r\n" if b"\r\n" in window.data else "\n"
        return Root(node, namespace, prefixes, namespaces, found[-1], window, newline)

    def units(
        self, root: Root, layout: Layout, unread: Iterable[Stretch] = ()
    ) -> Iterator[tuple[Node, Mapping[str, str], Window]]:
        """Each unit, with the attributes that it inherits and bytes that include its own.

        `unread` are runs of whole elements, in order, which the parser sees as spaces.
        """
        self._unread.extend(unread)
        found: list[Found] = []
        self._listen(root.namespace, layout, found)
        for window in self._windows(layout.limited):
            for node, inherited in found:
                if node.start < self._last_masked:
                    controls.unmask(node)
                yield node, inherited, window
            found.clear()

    def _listen(self, namespace: str, layout: Layout, found: list[Found]) -> None:
        # These run for every tag of the file, so each state has its own small handlers.
        parser, open_nodes = self._parser, self._open
        containers, units, opaque = layout.containers, layout.units, layout.opaque
        names = _Names(namespace)
        scopes: list[Mapping[str, str]] = [{}]
        # A unit that would be passed over, and so never checked, is refused instead.
        strays = () if units.isdisjoint(_UNITS) else _UNITS
        passing = 0
        room = limits.NESTING

        def start_outside(name: str, attrs: dict[str, str]) -> None:
            nonlocal room
            short = names[name]
            room = limits.NESTING - len(scopes)
            if room < 0:
                raise limits.too_deep(self._path, parser.CurrentLineNumber)
            if short in containers:
                scopes.append({**scopes[-1], **attrs} if attrs else scopes[-1])
                if short in units:
                    found.append((self._leaf(short, attrs), scopes[-1]))
            elif short in units:
                unit = self._leaf(short, attrs)
                open_nodes.append(unit)
                parser.CharacterDataHandler = unit.children.append
                parser.StartElementHandler, parser.EndElementHandler = start_inside, end_inside
            elif short in strays:
                raise self._refusal(f"<{short}> does not belong to the version that the file names")
            else:
                parser.StartElementHandler, parser.EndElementHandler = start_passed, end_passed

        def end_outside(name: str) -> None:
            scopes.pop()

        def start_inside(name: str, attrs: dict[str, str]) -> None:
            node = Node()
            node.name = short = names[name]
            node.attrs = attrs
            node.children = []
            node.line = parser.CurrentLineNumber
            node.start = parser.CurrentByteIndex
            if len(open_nodes) > room:
                raise limits.too_deep(self._path, node.line)
            open_nodes[-1].children.append(node)
            open_nodes.append(node)
            if short in opaque:
                parser.CharacterDataHandler = None
                parser.StartElementHandler, parser.EndElementHandler = start_passed, end_passed
            else:
                parser.CharacterDataHandler = node.children.append

        def end_inside(name: str) -> None:
            node = open_nodes.pop()
            node.close = parser.CurrentByteIndex
            if open_nodes:
                parser.CharacterDataHandler = open_nodes[-1].children.append
            else:
                found.append((node, scopes[-1]))
                parser.CharacterDataHandler = None
                parser.StartElementHandler, parser.EndElementHandler = start_outside, end_outside

        def start_passed(name: str, attrs: dict[str, str]) -> None:
            nonlocal passing
            passing += 1
            if passing > room:
                raise limits.too_deep(self._path, parser.CurrentLineNumber)
            if not open_nodes and names[name] in strays:
                raise self._refusal(f"<{names[name]}> stands in an element that cannot hold one")

        def end_passed(name: str) -> None:
            nonlocal passing
            if passing:
                passing -= 1
            elif open_nodes:
                parser.StartElementHandler, parser.EndElementHandler = start_inside, end_inside
                end_inside(name)
            else:
                parser.StartElementHandler, parser.EndElementHandler = start_outside, end_outside

        def aside(*content: str) -> None:
            if open_nodes and not passing:
                open_nodes[-1].children.append(self._leaf(ASIDE, {}))

        parser.StartElementHandler, parser.EndElementHandler = start_outside, end_outside
        parser.CommentHandler = parser.ProcessingInstructionHandler = aside

    def _leaf(self, name: str, attrs: dict[str, str]) -> Node:
        node = Node()
        node.name, node.attrs, node.children = name, attrs, []
        node.line, node.start = self._parser.CurrentLineNumber, self._parser.CurrentByteIndex
        return node

    def _windows(self, limited: bool = True) -> Iterator[Window]:
        """Parse chunk by chunk, keeping the bytes of a unit until it has closed."""
        held: list[bytes] = []
        base = fed = tags = references = 0
        chunks = utf8_chunks(self._path, self._charset)
        for chunk in controls.with_whole_references(chunks) if self._masks else chunks:
            held.append(chunk)
            fed += len(chunk)
            shown = controls.mask(chunk) if self._masks else chunk
            if shown != chunk:
                self._last_masked = fed
            self._parse(self._blanked(shown, fed - len(chunk)), final=False)
            parsed = max(base, self._parser.CurrentByteIndex)
            keep = self._open[0].start if self._open else parsed
            if fed - parsed > TAG_BYTES:
                raise self._refusal(f"a tag or comment is longer than {TAG_BYTES // 2**20} MB")
            if limited and fed - keep > UNIT_BYTES:
                raise self._refusal(f"a unit is longer than {UNIT_BYTES // 2**20} MB")
            tags = tags + chunk.count(b"<") if keep == base else 0
            if limited and tags > UNIT_TAGS:
                raise self._refusal(f"a unit has more than {UNIT_TAGS:,} tags")
            references += chunk.count(b"&") if self._has_entities else 0
            if references > REFERENCES:
                raise self._refusal(f"entities are used more than {REFERENCES:,} times")
            if keep > base:
                data = b"".join(held)
                yield Window(data, base)
                held, base = [data[keep - base :]], keep
        self._parse(b"", final=True)
        yield Window(b"".join(held), base)

    def _blanked(self, chunk: bytes, base: int) -> bytes:
        shown = bytearray(chunk)
        while self._unread and self._unread[0][0] < base + len(chunk):
            start, end = self._unread[0]
            first, last = max(start - base, 0), min(end - base, len(chunk))
            shown[first:last] = b" " * (last - first)
            if end > base + len(chunk):
                break
            self._unread.popleft()
        return bytes(shown)

    def _parse(self, chunk: bytes, final: bool) -> None:
        try:
            self._parser.Parse(chunk, final)
        except expat.ExpatError as error:
            reason = expat.ErrorString(error.code)
            reason = "the file ends too early" if final else _PLAINER.get(reason, reason)
            raise PosteditError(
                f"{self._path}, line {error.lineno}, column {error.offset + 1}: malformed XML: "
                f"{reason}. Correct it there, or export the file again."
            ) from None

    def _entity_declared(self, name: str, parameter: bool, value: str | None, *_: object) -> None:
        self._has_entities = True
        # Entities that hold no others cannot multiply, and without markup they move no offsets.
        if value is None:
            raise self._refusal(f"the entity {name!r} is outside the file, and none is ever loaded")
        if parameter or len(value) > ENTITY_CHARACTERS or _MARKUP_IN_ENTITY.search(value):
            raise self._refusal(
                f"the entity {name!r} is not plain text of up to {ENTITY_CHARACTERS} characters"
            )

    def _entity_unknown(self, name: str, parameter: bool) -> None:
        raise self._refusal(f"the entity {name!r} is not defined in the file")

    def _refusal(self, reason: str) -> PosteditError:
        return PosteditError(
            f"{self._path}, line {self._parser.CurrentLineNumber}: {reason}. "
            "Correct it there, or export the file again."
        )


class _Names(dict[str, str]):
    """Element names without the root's namespace."""

    def __init__(self, namespace: str) -> None:
        self._prefix = namespace + " "

    def __missing__(self, name: str) -> str:
        self[name] = name.removeprefix(self._prefix)
        return self[name]
