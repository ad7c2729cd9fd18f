"""What XLIFF 1 and XLIFF 2 share: files as documents, ids, limits and protected text."""

from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from postedit import marks
from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.ids import UniqueIds
from postedit.formats.xml.charset import Charset
from postedit.formats.xml.dialect import Plan, Row, Unit, XmlJob
from postedit.formats.xml.inline import Content, Role
from postedit.formats.xml.nodes import XML_LANG, Node
from postedit.formats.xml.numbering import Bitext
from postedit.formats.xml.scanning import Root, Stretch
from postedit.formats.xml.vetting import Restrictions
from postedit.options.files import ReadOptions
from postedit.segment import Segment, State

Text = tuple[str, str, Bitext | None]
_Place = tuple[int, Stretch, tuple[str, ...]]
"""A unit's offset, its content and its ids. The garbage collector passes over plain tuples."""

_KEPT_UP_TO_BYTES = 200 * 2**20


class XliffJob(XmlJob):
    language_attributes: ClassVar[tuple[str, str]]

    def __init__(self, path: Path, options: ReadOptions, charset: Charset, root: Root) -> None:
        super().__init__(path, options, charset, root)
        limits.check_file_size(path)
        self._kept: list[Segment] | None = None
        self._places: list[_Place] = []

    @abstractmethod
    def _rows(self, unit: Node) -> list[Row]: ...

    @abstractmethod
    def _state(self, unit: Unit, row: Row, untranslated: bool) -> State:
        """`untranslated` says that the target is blank, or a copy of the source."""

    @abstractmethod
    def _note(self, unit: Unit) -> str | None: ...

    @abstractmethod
    def _max_length(self, unit: Unit) -> int | None:
        """For the unit's targets together."""

    def _restrict(self, unit: Unit, texts: list[Text]) -> set[int]:
        """Record what the file demands of each target. Gives the rows with nothing to translate."""
        untranslatable: set[int] = set()
        for index, (_, _, bitext) in enumerate(texts):
            if bitext is None:
                continue
            if _is_all_protected(bitext.source):
                untranslatable.add(index)
            if protected := _protected_forms(bitext):
                self._restrictions_of(unit.rows[index]).protected += protected
        return untranslatable

    def _restrictions_of(self, row: Row) -> Restrictions:
        return self._restrictions.setdefault(row.id, Restrictions())

    def segments(self) -> Iterator[Segment]:
        # Saving goes over the segments twice more, and a job file's fit in memory.
        if self._kept is not None and not self.changed_on_disk():
            yield from self._kept
        elif self.path.stat().st_size > _KEPT_UP_TO_BYTES:
            yield from super().segments()
        else:
            kept, places = [], []
            for unit in self._units():
                if elements := unit.node.elements():
                    content = elements[0].start, unit.node.close
                    places.append((unit.node.start, content, tuple(row.id for row in unit.rows)))
                segments = self._segments_of(unit)
                kept += segments
                yield from segments
            self._kept, self._places = kept, places

    def _units_to_change(self, plan: Plan) -> Iterator[Unit]:
        """Once the file has been read, units without a change need not be parsed again."""
        if plan.annotate or self._kept is None:
            yield from super()._units_to_change(plan)
            return
        changed = plan.changes.keys()
        wanted = {start: ids for start, _, ids in self._places if not changed.isdisjoint(ids)}
        unread = (content for start, content, _ in self._places if start not in wanted)
        for node, inherited, window in self._scan(self.layout, unread):
            if node.start in wanted:
                rows = self._rows(node)
                for row, name in zip(rows, wanted[node.start], strict=True):
                    row.id = name
                yield Unit(node, inherited, window, rows)

    def _units(self) -> Iterator[Unit]:
        ids, docs = UniqueIds(), UniqueIds()
        doc = self.path.name
        try:
            for node, inherited, window in self._scan(self.layout):
                if node.name == "file":
                    doc = docs.next(node.attrs.get("original") or node.attrs.get("id") or "")
                    continue
                rows = self._rows(node)
                for row in rows:
                    row.id = ids.next(row.id)
                yield Unit(node, inherited, window, rows, doc)
        finally:
            ids.close()
            docs.close()

    def _segments_of(self, unit: Unit) -> list[Segment]:
        if not unit.rows:
            return []
        texts = [self._texts(row) for row in unit.rows]
        for row in unit.rows if self._restrictions else ():
            self._restrictions.pop(row.id, None)
        untranslatable = self._restrict(unit, texts)
        if is_false(unit.attribute("translate")):
            untranslatable.update(range(len(texts)))
        room = self._max_length(unit)
        if room is not None:
            room -= sum(len(marks.strip(mt)) for _, mt, _ in texts)
        note = self._note(unit)
        src_lang, tgt_lang = self._languages(unit)
        segments = []
        for index, (row, (src, mt, bitext)) in enumerate(zip(unit.rows, texts, strict=True)):
            plain = marks.strip(mt)
            blank = not plain or plain.isspace()
            state = self._state(unit, row, blank or mt == src)
            if bitext and (bitext.source.tracked or bitext.target.tracked):
                state = "locked"
            textless = blank and not marks.strip(src).strip()
            # With no target language the file is a template, as Angular's messages.xlf is.
            is_template = row.target is None and not tgt_lang
            if state != "locked" and (textless or is_template or index in untranslatable):
                state = "skip"
            line = (row.target or row.source).line
            max_length = None if room is None else max(0, room + len(plain))
            segments.append(
                Segment(
                    src, mt, src_lang, tgt_lang, row.id, unit.doc, self._file, line, row.number,
                    state, max_length, note,
                )
            )  # fmt: skip
        return segments

    def _languages(self, unit: Unit) -> tuple[str, str]:
        source_attribute, target_attribute = self.language_attributes
        source = unit.inherited.get(source_attribute) or _own_language(unit, "source")
        target = unit.inherited.get(target_attribute) or _own_language(unit, "target")
        line = unit.node.line
        return (
            self._overruled(source, self._src_lang) or self._language(source, line),
            self._overruled(target, self._tgt_lang) or self._language(target, line),
        )

    def _source_of(self, parent: Node) -> Node:
        source = parent.find("source")
        if source is None:
            raise PosteditError(
                f"{self.path}, line {parent.line}: this {parent.name} has no source. "
                "Export the file again."
            )
        return source


def is_true(value: str | None) -> bool:
    """The standard says `yes`, and tools also write what their programming language does."""
    return value is not None and value.lower() in ("yes", "true", "1", "locked")


def is_false(value: str | None) -> bool:
    return value is not None and value.lower() in ("no", "false", "0")


def whole_number(text: str | None) -> int | None:
    """A limit. Tools write -1 or 0 where there is none."""
    digits = (text or "").strip()
    return int(digits) or None if digits.isdecimal() and len(digits) < 18 else None


def _own_language(unit: Unit, side: str) -> str | None:
    element = unit.node.find(side) or getattr(unit.rows[0], side)
    return element.attrs.get(XML_LANG) if element else None


def _is_all_protected(content: Content) -> bool:
    depth, protected = 0, False
    for part in content.parts:
        if isinstance(part, str):
            if not depth and part.strip():
                return False
        elif part.role is Role.PROTECTED:
            depth += -1 if part.closes else 1
            protected = True
    return protected


def _protected_forms(bitext: Bitext) -> list[tuple[str, ...]]:
    """Each protected stretch of the target, as it stands there and as it does in the source."""
    forms: dict[str, tuple[str, ...]] = {}
    for code in bitext.target.codes:
        if code.role is Role.PROTECTED and code.partner and not code.closes:
            forms[code.mark] = tuple(
                text[text.index(code.mark) : text.index(code.partner.mark)] + code.partner.mark
                for text in (bitext.mt, bitext.src)
                if code.mark in text
            )
    return list(forms.values())
