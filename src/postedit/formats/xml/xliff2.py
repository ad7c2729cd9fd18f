"""XLIFF 2.0 to 2.2."""

from itertools import pairwise

from postedit import marks
from postedit.formats.job import Change
from postedit.formats.notes import AUTHOR
from postedit.formats.xml.dialect import NO_MARKINGS, Plan, Row, Unit, remarks_of
from postedit.formats.xml.inline import Code, Content, Syntax
from postedit.formats.xml.nodes import XML_SPACE, Node
from postedit.formats.xml.numbering import Bitext
from postedit.formats.xml.rendering import Markings, Span
from postedit.formats.xml.revising import cells_of
from postedit.formats.xml.scanning import Layout
from postedit.formats.xml.splicing import Editor
from postedit.formats.xml.xliff import Text, XliffJob, whole_number
from postedit.segment import State

_SIZE_RESTRICTION = "urn:oasis:names:tc:xliff:sizerestriction:2.0 sizeRestriction"
_OUR_ID = f"{AUTHOR}-"
_ELSEWHERE = "already stands in another segment of the unit"


class _Syntax(Syntax):
    has_control_characters = True


class Xliff2Job(XliffJob):
    layout = Layout(
        containers=frozenset({"xliff", "file", "group"}),
        units=frozenset({"file", "unit"}),
        opaque=frozenset({
            "originalData",
            "urn:oasis:names:tc:xliff:metadata:2.0 metadata",
            "urn:oasis:names:tc:xliff:matches:2.0 matches",
        }),
    )  # fmt: skip
    syntax = _Syntax()
    language_attributes = ("srcLang", "trgLang")

    def _rows(self, unit: Node) -> list[Row]:
        name, segments = unit.attrs.get("id", ""), unit.elements("segment")
        rows = []
        for position, segment in enumerate(segments, 1):
            number = f"{name}:{segment.attrs.get('id', position)}" if len(segments) > 1 else name
            source = self._source_of(segment)
            rows.append(Row(source, segment.find("target"), segment, number or None, number))
        return rows

    def _state(self, unit: Unit, row: Row, untranslated: bool) -> State:
        state = row.holder.attrs.get("state") if row.holder else None
        if state in ("reviewed", "final"):
            return "approved"
        return "skip" if untranslated and state == "initial" else "open"

    def _note(self, unit: Unit) -> str | None:
        notes = unit.node.find("notes")
        if notes is None:
            return None
        texts = [note.text().strip() for note in notes.elements("note") if not _is_ours(note)]
        return "\n".join(filter(None, texts)) or None

    def _max_length(self, unit: Unit) -> int | None:
        # On a group or a file it would limit the sum of the units, so it is not inherited.
        restriction = unit.node.attrs.get(_SIZE_RESTRICTION)
        return whole_number(restriction.rpartition(",")[2]) if restriction else None

    def _restrict(self, unit: Unit, texts: list[Text]) -> set[int]:
        untranslatable = super()._restrict(unit, texts)
        if len(texts) == 1 and texts[0][2] is None and unit.node.find("ignorable") is None:
            return untranslatable
        bitexts = [(row, text[2]) for row, text in zip(unit.rows, texts, strict=True) if text[2]]
        in_targets = {code.id for _, bitext in bitexts for code in bitext.target.codes}
        for row, bitext in bitexts:
            self._obey_hints(row, bitext, in_targets)
        # A pair of `sm` and `em` may begin in an `ignorable`, and run over several segments.
        if unit.node.find("ignorable") or any(b.source.anchors for _, b in bitexts):
            untranslatable |= self._protect_marked_ranges(unit, texts)
        return untranslatable

    def _obey_hints(self, row: Row, bitext: Bitext, in_targets: set[str]) -> None:
        codes = [code for code in bitext.source.codes if not code.closes]
        own = {code.mark for code in bitext.target.codes}
        own_ids = {code.id for code in bitext.target.codes}
        for code in codes:
            if code.mark not in own and code.id in in_targets and code.id not in own_ids:
                self._restrictions_of(row).barred[code.mark] = _ELSEWHERE
            elif _hint(code, "canDelete") == "no" and (code.mark in own or not bitext.mt):
                self._restrictions_of(row).required.append(code.mark)
        for first, second in pairwise(codes):
            if _hint(second, "canReorder") == "no":
                self._restrictions_of(row).neighbours.append((first.mark, second.mark))

    def _protect_marked_ranges(self, unit: Unit, texts: list[Text]) -> set[int]:
        untranslatable = set()
        index = -1
        ranges: dict[str, str] = {}
        for part in unit.node.elements():
            if part.name not in ("segment", "ignorable"):
                continue
            stretches = _stretches(self.syntax.read(part.find("source")), ranges)
            if part.name == "ignorable":
                continue
            index += 1
            if all(free for _, _, free in stretches):
                continue
            src, mt, _ = texts[index]
            cells = [cell if len(cell) == 1 else "" for cell in cells_of(src)]
            pieces = [("".join(cells[start:end]).strip(), free) for start, end, free in stretches]
            if not any(text and free for text, free in pieces):
                untranslatable.add(index)
            self._restrictions_of(unit.rows[index]).protected += [
                (marks.escape(text),)
                for text, free in pieces
                if not free and marks.escape(text) in mt
            ]
        return untranslatable

    def _change(self, unit: Unit, plan: Plan, editor: Editor) -> None:
        notes: list[str] = []
        for row in unit.rows:
            markings = NO_MARKINGS
            if plan.annotate:
                change = plan.changes.get(row.id)
                spans = _add_notes(unit, row, change, editor, notes) if change else []
                markings = Markings(spans, _is_ours)
            output = plan.output(row)
            if output is not None:
                self._place(row, self._new_content(row, output, editor, markings), editor)
            elif plan.annotate:
                self._highlight(row, editor, markings)
        if plan.annotate:
            _replace_notes(unit.node, notes, editor)

    def _place(self, row: Row, xml: str, editor: Editor) -> None:
        assert row.holder is not None
        editor.set(row.holder, "state", "translated")
        editor.set(row.holder, "subState", f"{AUTHOR}:edited")
        if row.target is not None:
            editor.fill(row.target, xml)
            return
        name = editor.prefix(row.source) + "target"
        space = row.source.attrs.get(XML_SPACE)
        attribute = f' xml:space="{space}"' if space in ("preserve", "default") else ""
        editor.insert_after(row.source, f"<{name}{attribute}>{xml}</{name}>")


def _hint(code: Code, name: str) -> str | None:
    return None if isinstance(code.origin, str) else code.origin.attrs.get(name)


def _stretches(source: Content, ranges: dict[str, str]) -> list[tuple[int, int, bool]]:
    """A source's cells, cut at `sm` and `em`, and whether each stretch may be translated.

    `ranges` holds the `translate` of the ranges that are open, innermost last, and is updated.
    """
    stretches = []
    done = 0
    for anchor in source.anchors:
        attrs = anchor.node.attrs
        if anchor.node.name not in ("sm", "em"):
            continue
        stretches.append((done, anchor.start, next(reversed(ranges.values()), "") != "no"))
        done = anchor.start
        if "translate" in attrs:
            ranges[attrs.get("id", "")] = attrs["translate"]
        ranges.pop(attrs.get("startRef", "#"), None)
    return [*stretches, (done, source.cells, next(reversed(ranges.values()), "") != "no")]


def _is_ours(node: Node) -> bool:
    if node.name == "note":
        return node.attrs.get("category") == AUTHOR
    return node.name == "mrk" and node.attrs.get("ref", "").startswith(f"#n={_OUR_ID}")


def _add_notes(
    unit: Unit, row: Row, change: Change, editor: Editor, notes: list[str]
) -> list[Span]:
    """Add a row's notes, and give the markers that tie them to words of its target."""
    prefix = editor.prefix(unit.node)
    label = f"Segment {row.number}: " if len(unit.rows) > 1 else ""
    spans = []
    for remark in remarks_of(change):
        name = f"{_OUR_ID}{len(notes) + 1}"
        notes.append(
            f'<{prefix}note id="{name}" category="{AUTHOR}" appliesTo="target">'
            f"{editor.text(label + remark.text)}</{prefix}note>"
        )
        if remark.span:
            opening = f'<{prefix}mrk id="{name}m" type="comment" ref="#n={name}">'
            spans.append(Span(*remark.span, opening, f"</{prefix}mrk>"))
    return spans


def _replace_notes(unit: Node, notes: list[str], editor: Editor) -> None:
    holder = unit.find("notes")
    old = holder.elements() if holder else []
    kept = [note for note in old if not _is_ours(note)]
    if kept:
        for note in filter(_is_ours, old):
            editor.remove(note)
        for xml in notes:
            editor.insert_after(kept[-1], xml)
        return
    # The schema allows no empty `notes`.
    if holder is not None and (old or notes):
        editor.remove(holder)
    if notes:
        name = editor.prefix(unit) + "notes"
        parts = ("originalData", "segment", "ignorable")
        first = next(child for child in unit.elements() if child.name in parts)
        editor.insert_before(first, f"<{name}>{''.join(notes)}</{name}>")
