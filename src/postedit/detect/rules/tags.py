"""Reading a file's inline codes, and the HTML or XML tags that stand in its text."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from postedit.detect.rules import literals
from postedit.marks import MARK
from postedit.patterns import lazy

_VOID = frozenset({"br", "hr", "img", "input", "wbr", "meta", "area", "col", "embed", "track"})
# Anything else in angle brackets, such as <Enter> or <file name>, may be text to translate.
ELEMENTS = _VOID | {
    "a", "b", "i", "u", "s", "p", "q", "em", "strong", "span", "div", "sub", "sup", "ul", "ol",
    "li", "h1", "h2", "h3", "h4", "h5", "h6", "td", "tr", "th", "kbd", "tt", "pre", "font",
}  # fmt: skip
_TRANSLATABLE = frozenset(
    {"alt", "title", "placeholder", "label", "aria-label", "summary", "value", "content", "lang",
     "hreflang", "xml:lang", "dir", "equiv-text", "equiv", "disp", "alttext"}
)  # fmt: skip
_IN_OTHER_LETTERS = lazy(r"<[/ ]?[A-Za-z]{0,20}+[^\W\dA-Za-z_][\w ]{0,30}+/?>")
# Whether an ordinal's ending is raised is a matter of each language's typography.
_ORDINAL = lazy(r"<sup>(?<=[0-9}dIVX]<sup>)(?:st|nd|rd|th|e|er|re|ère|ème|o|a|º|ª)</sup>")
_SMALL_DIGIT = lazy(r"<(su[bp])>([0-9])</\1>")
_SMALL_DIGITS = {"sup": "⁰¹²³⁴⁵⁶⁷⁸⁹", "sub": "₀₁₂₃₄₅₆₇₈₉"}
_NAME = lazy(r"</?([\w:.-]+)")

Role = Literal["open", "close", "lone"]


@dataclass(frozen=True, slots=True)
class Tag:
    text: str
    start: int
    end: int
    name: str
    role: Role
    attributes: tuple[tuple[str, str], ...]
    """Those that translation must leave alone."""

    @property
    def key(self) -> tuple[str, Role, tuple[tuple[str, str], ...]]:
        return self.name, self.role, self.attributes

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def is_code(self) -> bool:
        return self.name.isdigit()


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(f"{MARK.pattern}|{literals.TAG}")


def _tag(match: re.Match[str]) -> Tag:
    text = match[0]
    head = _NAME.match(text)
    assert head
    name = head[1].lower()
    role: Role = "close" if text[1] == "/" else "open"
    if text.endswith("/>") or (name in _VOID and role == "open"):
        role = "lone"
    attributes = sorted(
        (key.lower(), value.strip("\"'"))
        for key, value in re.findall(literals.ATTRIBUTE, text[head.end() :])
        if key.lower() not in _TRANSLATABLE
    )
    return Tag(text, match.start(), match.end(), name, role, tuple(attributes))


def _without_typeset(text: str, other: str) -> str:
    """The text without the raised or lowered digits that the other side has as characters: m²."""

    def blank(match: re.Match[str]) -> str:
        character = _SMALL_DIGITS[match[1]][int(match[2])]
        return " " * len(match[0]) if character in spelt else match[0]

    if "<su" not in text:
        return text
    spelt = set(other) - set(text)
    return _SMALL_DIGIT.sub(blank, text)


def read(src: str, mt: str) -> tuple[list[Tag], list[Tag]]:
    """The tags of both sides. A name counts if either side shows that it is an element."""
    src, mt = (_ORDINAL.sub(lambda match: " " * len(match[0]), text) for text in (src, mt))
    src, mt = _without_typeset(src, mt), _without_typeset(mt, src)
    source, target = ([_tag(match) for match in _pattern().finditer(text)] for text in (src, mt))
    # Transcripts have tags that are meant to be translated: <laugh/> becomes <смех/>.
    all_readable = not any(_IN_OTHER_LETTERS.search(text) for text in (src, mt))
    elements = {
        tag.name
        for tag in source + target
        if tag.is_code
        or (tag.name in ELEMENTS and not tag.attributes)
        or (all_readable and (tag.text[1] == "/" or tag.text.endswith("/>")))
        or "=" in tag.text
    }
    return [t for t in source if t.name in elements], [t for t in target if t.name in elements]


def pairs(tags: list[Tag]) -> list[tuple[Tag, Tag]]:
    """Each closing tag with the nearest open one of its name."""
    unclosed: dict[str, list[Tag]] = {}
    found = []
    for tag in tags:
        if tag.role == "open":
            unclosed.setdefault(tag.name, []).append(tag)
        elif tag.role == "close" and unclosed.get(tag.name):
            found.append((unclosed[tag.name].pop(), tag))
    return found


def first_misnested(tags: list[Tag]) -> int | None:
    """The position of the first closing tag that does not close the innermost open one."""
    closed = {tag.name for tag in tags if tag.role == "close"}
    stack: list[str] = []
    for position, tag in enumerate(tags):
        if tag.role == "open" and tag.name in closed:
            stack.append(tag.name)
        elif tag.role == "close" and (not stack or stack.pop() != tag.name):
            return position
    return None


def enclosures(tags: list[Tag]) -> set[tuple[str, str]]:
    """The name of each pair with that of the pair directly around it, if there is one."""
    stack: list[str] = []
    found = set()
    for tag in tags:
        if tag.role == "open":
            found |= {(tag.name, outer) for outer in stack[-1:]}
            stack.append(tag.name)
        elif tag.role == "close" and stack:
            stack.pop()
    return found


def translated(lost: Tag, rest: str, src: str) -> tuple[int, int] | None:
    """Where the one thing stands that has this tag's shape, but a name in other letters."""
    shapes = [match for match in _IN_OTHER_LETTERS.finditer(rest) if match[0] not in src[:5000]]
    alike = [match for match in shapes if (match[0][1] == "/") == (lost.role == "close")]
    closed = any(match[0][1] == "/" for match in shapes)
    return alike[0].span() if len(alike) == 1 and closed and lost.role != "lone" else None


def rewritten(found: Tag, original: Tag) -> str:
    """The original tag, keeping the attributes that `found` has rightly translated."""
    kept = {
        match[1].lower(): match[0]
        for match in re.finditer(literals.ATTRIBUTE, found.text)
        if match[2] and match[1].lower() in _TRANSLATABLE
    }
    return re.sub(
        literals.ATTRIBUTE, lambda m: kept.get(m[1].lower(), m[0]) if m[2] else m[0], original.text
    )
