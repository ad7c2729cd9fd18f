"""XLIFF 1.0 to 1.2, segmented or not, as Xcode, Angular and most filters write it."""

import re

from postedit import marks
from postedit.formats.notes import AUTHOR, note_lines
from postedit.formats.xml.dialect import Plan, Row, Unit
from postedit.formats.xml.nodes import XML_LANG, XML_SPACE, Node
from postedit.formats.xml.scanning import Layout
from postedit.formats.xml.splicing import Editor
from postedit.formats.xml.xliff import Text, XliffJob, is_true, whole_number
from postedit.segment import State

DRAFT = "needs-review-translation"

_APPROVED = ("final", "signed-off", "x-approved", "x-reviewed")
_MATCHES = (
    "exact-match",
    "id-match",
    "leveraged-tm",
    "leveraged-repository",
    "leveraged-inherited",
)
_WORLDSERVER = "http://www.idiominc.com/ws/asset"
_NOT_TRANSLATED = ("new", "needs-translation")
# Xcode exports a stringsdict's settings as if they were text.
_XCODE_SETTING = re.compile(r"NSStringFormat(?:Spec|Value)TypeKey")
_XCODE_RULE = "NSStringPluralRuleType"
_XCODE_NO_NOTE = "No comment provided by engineer."


class Xliff1Job(XliffJob):
    layout = Layout(
        containers=frozenset({"xliff", "file", "body", "group", "bin-unit"}),
        units=frozenset({"file", "trans-unit"}),
        opaque=frozenset({"alt-trans", "context-group", "count-group"}),
    )
    language_attributes = ("source-language", "target-language")

    def _rows(self, unit: Node) -> list[Row]:
        name = unit.attrs.get("id", "")
        target, segmented = unit.find("target"), unit.find("seg-source")
        sources = segment_markers(segmented) if segmented else []
        targets = _paired(sources, target) if sources else None
        if targets is None:
            return [Row(self._source_of(unit), target, None, name or None, name)]
        if len(sources) == 1:
            return [Row(sources[0], targets[0], None, name or None, name)]
        rows = []
        for position, (source, marker) in enumerate(zip(sources, targets, strict=True), 1):
            number = f"{name}:{source.attrs.get('mid', position)}"
            rows.append(Row(source, marker, None, number, number))
        return rows

    def _state(self, unit: Unit, row: Row, untranslated: bool) -> State:
        attrs = unit.node.attrs
        if _XCODE_SETTING.search(attrs.get("id", "")) or row.source.text() == _XCODE_RULE:
            return "skip"
        target = unit.node.find("target")
        state = target.attrs.get("state") if target else None
        if _has_lock(unit.node) or (target and _has_lock(target)):
            return "locked"
        if state in _APPROVED or is_true(attrs.get("approved")):
            return "approved"
        # Many engines fill in a target and leave its state at `new`.
        return "skip" if untranslated and state in _NOT_TRANSLATED else "open"

    def _note(self, unit: Unit) -> str | None:
        notes = unit.node.elements("note")
        if not notes:
            return None
        texts = [note.text().strip() for note in notes if not _is_ours(note)]
        return "\n".join(text for text in texts if text and text != _XCODE_NO_NOTE) or None

    def _max_length(self, unit: Unit) -> int | None:
        # The standard's default unit is the pixel, but tools that omit it mean characters.
        width = unit.attribute("maxwidth")
        return (
            whole_number(width) if width and unit.attribute("size-unit") in (None, "char") else None
        )

    def _restrict(self, unit: Unit, texts: list[Text]) -> set[int]:
        limit = unit.attribute("maxbytes")
        if not limit and unit.attribute("size-unit") == "byte":
            limit = unit.attribute("maxwidth")
        if limit and (total := whole_number(limit)):
            sizes = [len(marks.strip(mt).encode()) for _, mt, _ in texts]
            room = total - sum(sizes)
            for row, size in zip(unit.rows, sizes, strict=True):
                self._restrictions_of(row).max_bytes = max(0, room + size)
        return super()._restrict(unit, texts)

    def _change(self, unit: Unit, plan: Plan, editor: Editor) -> None:
        edits = [
            (row, self._new_content(row, output, editor))
            for row in unit.rows
            if (output := plan.output(row)) is not None
        ]
        if edits:
            self._place(unit, edits, editor)
        if plan.annotate:
            self._annotate(unit, plan, editor)

    def _has_own_state(self, unit: Unit, row: Row) -> bool:
        """Whether a tool's attributes hold the state, so that XLIFF's should not be added."""
        return False

    def _make_draft(self, unit: Unit, rows: list[Row], editor: Editor) -> None:
        """Reset a tool's own state for these edited rows."""

    def _place(self, unit: Unit, edits: list[tuple[Row, str]], editor: Editor) -> None:
        """Put new content in the rows' targets, making those that are missing, as drafts."""
        node = unit.node
        own_state = self._has_own_state(unit, edits[0][0])
        self._make_draft(unit, [row for row, _ in edits], editor)
        if is_true(node.attrs.get("approved")):
            editor.set(node, "approved", "no")
        target = node.find("target")
        if target is not None and (not own_state or "state" in target.attrs):
            editor.set(target, "state", DRAFT)
        if target is not None and target.attrs.get("state-qualifier") in _MATCHES:
            # The text is no longer the memory's, and tools confirm such matches unread.
            editor.set(target, "state-qualifier", None)

        if target is not None and any(row.target for row in unit.rows):
            for row, xml in edits:
                if row.target is None:
                    _insert_marker(unit, row, xml, editor)
                else:
                    editor.fill(row.target, xml)
            return
        segmented = node.find("seg-source")
        if segmented is not None and unit.rows[0].source.name == "mrk":
            content = _segmented_target(segmented, unit.rows, edits, editor)
        else:
            content = edits[0][1]
        if target is not None:
            editor.fill(target, content)
            return
        source = self._source_of(node)
        attributes = ' xml:space="preserve"' if source.attrs.get(XML_SPACE) == "preserve" else ""
        language = unit.inherited.get("target-language", "")
        if XML_LANG in source.attrs and re.fullmatch(r"[A-Za-z0-9-]+", language):
            attributes += f' xml:lang="{language}"'
        if not own_state:
            attributes += f' state="{DRAFT}"'
        name = editor.prefix(source) + "target"
        editor.insert_after(segmented or source, f"<{name}{attributes}>{content}</{name}>")

    def _annotate(self, unit: Unit, plan: Plan, editor: Editor) -> None:
        for note in filter(_is_ours, unit.node.elements("note")):
            editor.remove(note)
        if lines := note_lines_of(unit, plan):
            name, last = editor.prefix(unit.node) + "note", last_standard_child(unit.node)
            for line in lines:
                editor.insert_after(last, f'<{name} from="{AUTHOR}">{editor.text(line)}</{name}>')


def note_lines_of(unit: Unit, plan: Plan) -> list[str]:
    """A note belongs to the whole unit, so each names its segment where there are several."""
    return [
        f"Segment {row.number}: {line}" if len(unit.rows) > 1 else line
        for row in unit.rows
        if row.id in plan.changes
        for line in note_lines(plan.changes[row.id])
    ]


def last_standard_child(unit: Node) -> Node:
    """The schema wants notes after the target, and before any tool's own elements."""
    return [c for c in unit.elements() if " " not in c.name and not _is_ours(c)][-1]


def _has_lock(node: Node) -> bool:
    """XLIFF 1 has no lock, so Wordfast, WorldServer and others add their own."""
    for name, value in node.attrs.items():
        if name.rpartition(" ")[2] == "locked" and is_true(value):
            return True
    metadata = node.find(f"{_WORLDSERVER} segment-metadata")
    status = metadata.find(f"{_WORLDSERVER} status") if metadata else None
    return status is not None and is_true(status.attrs.get("lock_status"))


def _is_ours(note: Node) -> bool:
    return note.attrs.get("from") == AUTHOR


def segment_markers(parent: Node) -> list[Node]:
    """They may lie inside codes that span several segments."""
    found = []
    for child in parent.children:
        if isinstance(child, str):
            continue
        if child.name == "mrk" and child.attrs.get("mtype") == "seg":
            found.append(child)
        elif child.name in ("g", "mrk"):
            found += segment_markers(child)
    return found


def _paired(sources: list[Node], target: Node | None) -> list[Node | None] | None:
    """Each segment's marker in the target, or None if the target is not segmented alike."""
    markers = segment_markers(target) if target else []
    if target is None or not markers:
        has_content = target is not None and (target.text().strip() or target.elements())
        return None if has_content else [None] * len(sources)
    wanted = [source.attrs.get("mid") for source in sources]
    present = [marker.attrs.get("mid") for marker in markers]
    if wanted == present:
        return list(markers)
    by_mid = dict(zip(present, markers, strict=True))
    distinct = len(by_mid) == len(markers) and len(set(wanted)) == len(wanted)
    if distinct and by_mid.keys() <= set(wanted):
        return [by_mid.get(mid) for mid in wanted]
    return list(markers) if len(markers) == len(sources) else None


def _insert_marker(unit: Unit, row: Row, xml: str, editor: Editor) -> None:
    """Add a segment that the target lacks, beside its nearest neighbour there."""
    opening, closing = editor.tags(row.source)
    position = unit.rows.index(row)
    before = [other.target for other in unit.rows[:position] if other.target]
    after = [other.target for other in unit.rows[position:] if other.target]
    # What separates it from that neighbour in the source, such as a space, comes with it.
    first, second = unit.rows[position - bool(before) :][:2]
    gap = editor.between(editor.end(first.source), second.source.start)
    gap = gap if gap.isspace() else ""
    if before:
        at = editor.end(before[-1])
        editor.replace(at, at, gap + opening + xml + closing)
    else:
        editor.replace(after[0].start, after[0].start, opening + xml + closing + gap)


def _segmented_target(
    segmented: Node, rows: list[Row], edits: list[tuple[Row, str]], editor: Editor
) -> str:
    """A target with all that lies between the source's segments, and only the edited ones' text."""
    contents = {row.id: xml for row, xml in edits}
    pieces: list[str] = []
    done = editor.inside(segmented)
    for row in rows:
        opening, closing = editor.tags(row.source)
        pieces += editor.between(done, row.source.start), opening, contents.get(row.id, ""), closing
        done = editor.end(row.source)
    return "".join(pieces) + editor.between(done, segmented.close)
