"""Marked text as the XML content of a target, in the manner of the old one."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from postedit import marks
from postedit.formats.xml.inline import Anchor, Code, Syntax
from postedit.formats.xml.nodes import Node
from postedit.formats.xml.numbering import Bitext
from postedit.formats.xml.revising import Alignment, cell_at, cells_of, compare, revise
from postedit.formats.xml.splicing import Editor
from postedit.formats.xml.vetting import NOT_XML

Tags = tuple[str, str]
_SPLIT = re.compile(f"({marks.MARK.pattern})")
_OPTIONAL = (('"', "&quot;"), ("'", "&apos;"), ("'", "&#39;"))
_MARKUP = re.compile(r"<[^>]*>")


class Span(NamedTuple):
    """Tags to put around a stretch of a target."""

    start: int
    end: int
    opening: str
    closing: str


@dataclass(frozen=True, slots=True)
class Markings:
    """What to write into a target besides its text."""

    highlights: Sequence[Span] = ()
    """By offsets in the marked text."""
    stale: Callable[[Node], bool] | None = None
    """Which of the old annotations to leave out."""
    track: Callable[[bool], Tags] | None = None
    """Gives the tags of a tracked deletion (True) or insertion (False)."""


class Speller:
    """Spells text like the old target, or else like the source: CDATA, entities, line ends."""

    def __init__(self, editor: Editor, syntax: Syntax, source: Node, target: Node | None) -> None:
        self._editor = editor
        self._syntax = syntax
        self._source = source
        model = editor.content(target if target is not None and target.children else source)
        self._cdata = "<![CDATA[" in model
        text = _MARKUP.sub("", model) if "<" in model else model
        self._escapes = [("&", "&amp;"), ("<", "&lt;"), ("\r", "&#13;")]
        self._escapes.append(("]]>", "]]&gt;") if ">" in text else (">", "&gt;"))
        if "&" in text:
            self._escapes += [(plain, entity) for plain, entity in _OPTIONAL if entity in text]

    def spell(self, text: str) -> str:
        if not text:
            return ""
        editor = self._editor
        has_control = NOT_XML.search(text)
        if self._cdata and not has_control and "\r" not in text and editor.charset.holds(text):
            text = "<![CDATA[" + text.replace("]]>", "]]]]><![CDATA[>") + "]]>"
        else:
            for plain, entity in self._escapes:
                text = text.replace(plain, entity)
            if has_control:
                text = NOT_XML.sub(self._control, text)
            text = editor.charset.with_references(text)
        return text.replace("\n", editor.newline)

    def _control(self, found: re.Match[str]) -> str:
        if self._syntax.has_control_characters:
            return f'<{self._editor.prefix(self._source)}cp hex="{ord(found[0]):04X}"/>'
        return f"&#x{ord(found[0]):X};"


class Renderer:
    """Writes one target."""

    def __init__(self, editor: Editor, bitext: Bitext, speller: Speller) -> None:
        self._editor = editor
        self._bitext = bitext
        self._text = speller.spell
        self.mt = bitext.mt

    def render(self, output: str, markings: Markings) -> str:
        stale = markings.stale
        anchors = [a for a in self._bitext.target.anchors if not (stale and stale(a.node))]
        if not anchors and not markings.highlights and not markings.track:
            pieces = _SPLIT.split(output)
            pieces[1::2] = map(self._code, self._bitext.codes_for(pieces[1::2]))
            pieces[::2] = [self._text(marks.unescape(text)) for text in pieces[::2]]
            return "".join(pieces)

        old, new = cells_of(self._bitext.mt), cells_of(output)
        kept = [self._span(anchor) for anchor in anchors]
        added = [
            span._replace(start=cell_at(output, span.start), end=cell_at(output, span.end))
            for span in markings.highlights
        ]
        if markings.track:
            return self._tracked(old, new, kept, added, markings.track)
        if kept and old != new:
            kept = _moved(kept, Alignment(compare(old, new)))
        codes = self._bitext.codes_for([cell for cell in new if len(cell) > 1])
        return self._weave(new, codes, [], kept + added)

    def _tracked(
        self,
        old: list[str],
        new: list[str],
        kept: list[Span],
        added: list[Span],
        track: Callable[[bool], Tags],
    ) -> str:
        revision = revise(old, new)
        changes = [Span(*span, *track(True)) for span in revision.deleted]
        changes += [Span(*span, *track(False)) for span in revision.added]
        deleted = {at for start, end in revision.deleted for at in range(start, end)}
        fresh = iter(self._bitext.codes_for([cell for cell in new if len(cell) > 1]))
        former = {code.mark: code for code in self._bitext.target.codes}
        codes = [
            former[cell] if at in deleted else next(fresh)
            for at, cell in enumerate(revision.cells)
            if len(cell) > 1
        ]
        spans = _moved(kept, revision.from_old) + _moved(added, revision.from_new)
        return self._weave(revision.cells, codes, changes, spans)

    def _span(self, anchor: Anchor) -> Span:
        if anchor.node.children:
            return Span(anchor.start, anchor.end, *self._editor.tags(anchor.node))
        return Span(anchor.start, anchor.end, self._editor.whole(anchor.node), "")

    def _weave(
        self, cells: list[str], codes: list[Code], changes: list[Span], spans: list[Span]
    ) -> str:
        """The cells as XML. Changes lie exactly where they are, and spans widen to nest."""
        places = dict(zip((at for at, c in enumerate(cells) if len(c) > 1), codes, strict=True))
        wrappers = _wrappers(places)
        nested: list[Span] = []
        for span in spans:
            nested.append(_widened(span, wrappers, changes + nested))

        tags: dict[int, list[str]] = {}
        # Outer before inner, and what is empty before both. Closing tags go in front, reversed.
        for span in sorted(nested + changes, key=lambda s: (s.start, s.end > s.start, -s.end)):
            if span.end > span.start:
                tags.setdefault(span.start, []).append(span.opening)
                tags.setdefault(span.end, []).insert(0, span.closing)
            else:
                tags.setdefault(span.start, []).append(span.opening + span.closing)

        pieces: list[str] = []
        done = 0
        for at in sorted({*tags, *places, len(cells)}):
            pieces += self._text("".join(cells[done:at])), *tags.get(at, ())
            done = at
            if at in places:
                pieces.append(self._code(places[at]))
                done += 1
        return "".join(pieces)

    def _code(self, code: Code) -> str:
        if isinstance(code.origin, str):
            return self._text(code.origin)
        if code.wraps:
            return self._editor.tags(code.origin)[code.closes]
        return self._editor.whole(code.origin)


def _moved(spans: list[Span], alignment: Alignment) -> list[Span]:
    return [Span(*alignment.span(s.start, s.end), s.opening, s.closing) for s in spans]


def _wrappers(codes: dict[int, Code]) -> list[tuple[int, int]]:
    """The cells of the two tags of each element around text."""
    found: list[tuple[int, int]] = []
    opened: list[int] = []
    for at, code in codes.items():
        if code.wraps and code.closes:
            found.append((opened.pop(), at))
        elif code.wraps:
            opened.append(at)
    return found


def _widened(span: Span, wrappers: list[tuple[int, int]], others: list[Span]) -> Span:
    """The smallest span around this one that cuts through no element."""
    while span.start < span.end:
        start, end = span.start, span.end
        cut = [(a, b + 1) for a, b in wrappers if (start <= a < end) != (start <= b < end)]
        cut += [(a, b) for a, b, _, _ in others if a < start < b < end or start < a < end < b]
        if not cut:
            break
        starts, ends = zip(*cut, strict=True)
        span = span._replace(start=min(start, *starts), end=max(end, *ends))
    return span
