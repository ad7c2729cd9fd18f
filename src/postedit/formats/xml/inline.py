"""The content of a source or a target: text, codes, and annotations that a reader does not see."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from postedit import marks
from postedit.formats.xml.nodes import ASIDE, Node


class Role(Enum):
    LONE = auto()
    """A code that holds no text to translate, whatever native markup is inside it."""
    START = auto()
    """A code like that, which a later `END` in the segment may close."""
    END = auto()
    WRAPPER = auto()
    """A code around text."""
    PROTECTED = auto()
    """A code around text that must not change."""
    ANCHOR = auto()
    """No code, but an annotation such as a comment, which follows its text through an edit."""
    ADDED = auto()
    DELETED = auto()
    CHARACTER = auto()


class Key(NamedTuple):
    """What makes two codes the same."""

    kind: str
    paired: bool
    id: str
    body: str


@dataclass(slots=True, eq=False)
class Code:
    """One tag: a lone code, or half of a pair."""

    origin: Node | str
    """The element, or the text that stands for the code in a dialect that has no elements."""
    role: Role
    kind: str
    id: str = ""
    body: str = ""
    link: str = ""
    """What a `START` and its `END` have in common."""
    closes: bool = False
    partner: "Code | None" = None
    mark: str = ""

    @property
    def wraps(self) -> bool:
        return self.role in (Role.WRAPPER, Role.PROTECTED)

    @property
    def key(self) -> Key:
        return Key(self.kind, self.partner is not None, self.id, self.body)


@dataclass(slots=True)
class Anchor:
    """An annotation, from one cell to another. A cell is one character or one code."""

    node: Node
    start: int
    end: int


@dataclass(slots=True)
class Content:
    parts: list[str | Code] = field(default_factory=list)
    codes: list[Code] = field(default_factory=list)
    anchors: list[Anchor] = field(default_factory=list)
    tracked: bool = False
    """Whether it has tracked changes, which are read as if accepted."""
    cells: int = 0

    def add_text(self, text: str) -> None:
        self.parts.append(text)
        self.cells += len(text)

    def add_code(self, code: Code) -> None:
        self.parts.append(code)
        self.codes.append(code)
        self.cells += 1

    def marked(self) -> str:
        """The text with marks, once its codes have been numbered."""
        pieces: list[str] = []
        run: list[str] = []
        for part in self.parts:
            if isinstance(part, str):
                run.append(part)
            else:
                pieces += marks.escape("".join(run)), part.mark
                run.clear()
        return "".join(pieces) + marks.escape("".join(run))


_ROLES = {
    "x": Role.LONE, "ph": Role.LONE, "it": Role.LONE, "ut": Role.LONE,
    "bpt": Role.START, "bx": Role.START, "sc": Role.START,
    "ept": Role.END, "ex": Role.END, "ec": Role.END,
    "g": Role.WRAPPER, "pc": Role.WRAPPER, "hi": Role.WRAPPER,
    "sm": Role.ANCHOR, "em": Role.ANCHOR, ASIDE: Role.ANCHOR,
    "cp": Role.CHARACTER,
}  # fmt: skip
_HEX = re.compile(r"0*(?:10|[0-9a-f])?[0-9a-f]{1,4}", re.IGNORECASE)
_IDS = ("x", "id", "startRef", "mid", "rid", "i")
_STAND_INS = ("equiv", "equivStart", "dataRef", "dataRefStart")
"""In XLIFF 2 a code has no content of its own, and these stand for it."""
_LINKS = ("rid", "i", "startRef", "id")
_SAME_KIND = {"bx": "g", "sc": "pc"}
"""A tool may write one pair as an element in the source, and as two in the target."""


class Syntax:
    """The inline elements of XLIFF and TMX. A dialect overrides what it does differently."""

    codes_in_text: re.Pattern[str] | None = None
    """Where a dialect spells its codes as text."""
    has_control_characters = False

    def role(self, node: Node) -> Role:
        if node.name != "mrk":
            return _ROLES.get(node.name) or (Role.WRAPPER if node.children else Role.LONE)
        if node.attrs.get("mtype") == "protected" or node.attrs.get("translate") == "no":
            return Role.PROTECTED
        return Role.ANCHOR

    def trusts_id(self, key: Key) -> bool:
        """Whether a code with this one's id is the same code, although its content differs."""
        # Angular numbers its codes by position, and tells them apart by `equiv`.
        return not key.body.startswith("equiv")

    def code(self, node: Node, role: Role) -> Code:
        attrs = node.attrs
        body = node.text() if node.children and role is not Role.WRAPPER else ""
        if body:
            # memoQ writes `{}` for bold and italic alike.
            body = f"{attrs.get('ctype', '')}:{body}"
        elif not attrs.keys().isdisjoint(_STAND_INS):
            body = next(f"{name}={attrs[name]}" for name in _STAND_INS if name in attrs)
        identity = _first_of(attrs, _IDS) or repr(sorted(attrs.items()))
        link = _first_of(attrs, _LINKS) if role is Role.START or role is Role.END else ""
        kind = _SAME_KIND.get(node.name) or node.name + attrs.get("pos", "")
        return Code(node, role, kind, identity, body, link)

    def add_text(self, content: Content, text: str) -> None:
        content.add_text(text)

    def read(self, node: Node | None) -> Content:
        content = Content()
        if node is not None:
            self._read_into(content, node)
            _pair_up(content.codes)
        return content

    def _read_into(self, content: Content, parent: Node) -> None:
        # The parser may hand over one run of text in pieces, cut anywhere.
        run: list[str] = []
        for node in parent.children:
            if isinstance(node, str):
                run.append(node)
                continue
            if run:
                self.add_text(content, "".join(run))
                run.clear()
            role = self.role(node)
            if role is Role.ANCHOR:
                anchor = Anchor(node, content.cells, content.cells)
                content.anchors.append(anchor)
                self._read_into(content, node)
                anchor.end = content.cells
            elif role is Role.ADDED or role is Role.DELETED:
                content.tracked = True
                if role is Role.ADDED:
                    self._read_into(content, node)
            elif role is Role.CHARACTER and (character := _character(node)):
                content.add_text(character)
            else:
                code = self.code(node, role)
                content.add_code(code)
                if code.wraps:
                    self._read_into(content, node)
                    code.partner = Code(node, role, code.kind, closes=True, partner=code)
                    content.add_code(code.partner)
        if run:
            self.add_text(content, "".join(run))


def _character(node: Node) -> str:
    digits = node.attrs.get("hex", "")
    point = int(digits, 16) if _HEX.fullmatch(digits) else 0xD800
    # Half a surrogate pair is no text, so it stays a code.
    return "" if 0xD800 <= point <= 0xDFFF else chr(point)


def _first_of(attrs: dict[str, str], names: tuple[str, ...]) -> str:
    for name in names:
        if name in attrs:
            return attrs[name]
    return ""


def _pair_up(codes: list[Code]) -> None:
    """Join each `END` to its `START`. Half a pair stays a lone code."""
    waiting: dict[str, list[Code]] = {}
    for code in codes:
        if code.role is Role.START:
            waiting.setdefault(code.link, []).append(code)
        elif code.role is Role.END and waiting.get(code.link):
            start = waiting[code.link].pop()
            start.partner, code.partner, code.closes = code, start, True
