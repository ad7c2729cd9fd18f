"""Trados `.sdlxliff`: states in `sdl:seg-defs`, native comments and tracked changes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from postedit.formats.job import Change
from postedit.formats.notes import AUTHOR
from postedit.formats.xml import docinfo
from postedit.formats.xml.dialect import Plan, Row, Unit, remarks_of
from postedit.formats.xml.docinfo import NAMESPACE, DocInfo
from postedit.formats.xml.inline import Code, Role, Syntax
from postedit.formats.xml.nodes import Node
from postedit.formats.xml.rendering import Markings, Span, Tags
from postedit.formats.xml.scanning import Layout
from postedit.formats.xml.splicing import Editor, Splice
from postedit.formats.xml.xliff import Text, is_true
from postedit.formats.xml.xliff1 import Xliff1Job
from postedit.options.files import WriteOptions
from postedit.segment import Severity, State

_DEFINITIONS, _DEFINITION, _REFERENCE, _COMMENT_ID, _REVISION_ID = (
    f"{NAMESPACE} {name}" for name in ("seg-defs", "seg", "cmt", "cid", "revid")
)
_APPROVED = ("ApprovedTranslation", "ApprovedSignOff")
_MATCH_ATTRIBUTES = ("origin", "origin-system", "percent", "text-match", "struct-match")
_SEVERITIES: Mapping[Severity, str] = {"minor": "Low", "major": "Medium", "critical": "High"}
_TRACKED = {
    "x-sdl-added": Role.ADDED, "x-sdl-feedback-added": Role.ADDED,
    "x-sdl-deleted": Role.DELETED, "x-sdl-feedback-deleted": Role.DELETED,
}  # fmt: skip
_HISTORY = re.compile(r"<((?:[\w.-]+:)?prev-origin)\b(?:.*</\1\s*>|[^>]*>)", re.DOTALL)
_VALUE = re.compile(r"<(?:[\w.-]+:)?value\b")
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_LOCK_TYPE = f"{NAMESPACE} locktype"
_LOCKED_CONTENT = "locked content"
_LOCK_REFERENCE = re.compile(r"""xid=["']lockTU[^"']*""")


class _Syntax(Syntax):
    def role(self, node: Node) -> Role:
        return _TRACKED.get(node.attrs.get("mtype", "")) or super().role(node)

    def code(self, node: Node, role: Role) -> Code:
        code = super().code(node, role)
        # Each side has its own copy of locked content, under its own id, so they match in order.
        if node.attrs.get("xid", "").startswith("lockTU"):
            code.body = _LOCKED_CONTENT
        return code


class TradosJob(Xliff1Job):
    layout = Layout(
        Xliff1Job.layout.containers,
        Xliff1Job.layout.units,
        Xliff1Job.layout.opaque | {_DEFINITION},
    )
    syntax = _Syntax()
    has_control_references = True
    tracks_changes = True
    _untracked: list[str]
    """The edits of the last write that could not be tracked."""

    def _rows(self, unit: Node) -> list[Row]:
        holder = unit.find(_DEFINITIONS)
        if holder is None:
            # The document's structure is kept in units that the editor never shows.
            hidden = unit.attrs.get("translate") == "no" and unit.find("seg-source") is None
            return [] if hidden else super()._rows(unit)
        rows = super()._rows(unit)
        definitions = {node.attrs.get("id"): node for node in holder.elements()}
        for row in rows:
            mid = row.source.attrs.get("mid")
            if mid is None:
                # The target is not segmented like the source. The strictest state covers it all.
                row.holder = max(definitions.values(), key=_strictness, default=None)
                continue
            # A split segment is `4 a` in the editor, and `4_x0020_a` in its marker.
            number = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), mid) if "_" in mid else mid
            row.holder = definitions.get(number) or definitions.get(mid)
            row.id = row.number = number
        return rows

    def _state(self, unit: Unit, row: Row, untranslated: bool) -> State:
        if unit.node.attrs.get(_LOCK_TYPE, "Unlocked") != "Unlocked":
            return "locked"
        if row.holder is None:
            return super()._state(unit, row, untranslated)
        locked, approved = _strictness(row.holder)
        if locked or approved:
            return "locked" if locked else "approved"
        confirmation = row.holder.attrs.get("conf", "Unspecified")
        return "skip" if untranslated and confirmation == "Unspecified" else "open"

    def _restrict(self, unit: Unit, texts: list[Text]) -> set[int]:
        for row, (_, mt, bitext) in zip(unit.rows, texts, strict=True):
            for code in (*bitext.source.codes, *bitext.target.codes) if bitext else ():
                if code.body != _LOCKED_CONTENT:
                    continue
                if code.mark in mt:
                    self._restrictions_of(row).required.append(code.mark)
                else:
                    # The target would share the source's copy, which Trados never does.
                    reason = "is locked content, which only Trados can add to a target"
                    self._restrictions_of(row).barred[code.mark] = reason
        return super()._restrict(unit, texts)

    def _has_own_state(self, unit: Unit, row: Row) -> bool:
        return row.holder is not None

    def _make_draft(self, unit: Unit, rows: list[Row], editor: Editor) -> None:
        for row in rows:
            if row.holder is not None:
                editor.set(row.holder, "conf", "Draft")
                if _is_match(row.holder):
                    _move_origin_to_history(row.holder, editor)

    def notices(self, changes: Mapping[str, Change], options: WriteOptions) -> list[str]:
        return [
            f"{self.path.name}: the edit to segment {name} moves locked content, so it is a draft "
            "without tracked changes."
            for name in self._untracked
        ]

    def _splices(self, plan: Plan) -> Iterator[Splice]:
        self._untracked = []
        if not plan.annotate and not plan.options.track_changes:
            yield from super()._splices(plan)
            return
        # Definitions stand at the top of the file, and are known only after its last unit.
        definitions = self._doc_info(plan)
        closed = {s.id for s in self.segments() if s.state == "locked"} if plan.annotate else set()
        splices: list[Splice] = []
        for unit in self._units_to_change(plan):
            editor = self._editor(unit.window)
            self._review(unit, plan, editor, definitions, closed)
            splices += editor.splices()
        yield from definitions.splices()
        yield from splices

    def _doc_info(self, plan: Plan) -> DocInfo:
        for node, _, window in self._scan(docinfo.LAYOUT):
            if node.name != "file":
                return DocInfo(node, self._editor(window), self._root, plan.annotate)
            break
        return DocInfo(None, self._editor(self._root.window), self._root, plan.annotate)

    def _review(
        self, unit: Unit, plan: Plan, editor: Editor, definitions: DocInfo, closed: set[str]
    ) -> None:
        """Change a unit, with comments or tracked changes."""

        def is_stale(node: Node) -> bool:
            return node.attrs.get(_COMMENT_ID) in definitions.stale

        def track(deletion: bool) -> Tags:
            kind = "x-sdl-deleted" if deletion else "x-sdl-added"
            return _marker(unit, editor, kind, _REVISION_ID, definitions.add_revision(deletion))

        edits: list[tuple[Row, str]] = []
        references: list[str] = []
        for row in unit.rows:
            change = plan.changes.get(row.id) if plan.annotate else None
            output = plan.output(row)
            remarks = remarks_of(change) if change else []
            text = self._texts(row)[1] if remarks and output is None else output
            # A locked or empty target is left alone, and its paragraph takes the comments.
            anchored = text and row.id not in closed
            spans = []
            for position, remark in enumerate(remarks):
                line = remark.text if anchored else f"Segment {row.number}: {remark.text}"
                severity = _SEVERITIES[remark.severity]
                name = definitions.add_comment(f"{row.id} {position}", line, severity)
                if text and anchored:
                    tags = _marker(unit, editor, "x-sdl-comment", _COMMENT_ID, name)
                    spans.append(Span(*(remark.span or (0, len(text))), *tags))
                else:
                    references.append(name)
            markings = Markings(spans, is_stale, track if plan.options.track_changes else None)
            if output is not None:
                edits.append((row, self._revised(row, output, editor, markings)))
            elif spans or definitions.stale:
                self._highlight(row, editor, Markings(spans, is_stale))
        if edits:
            self._place(unit, edits, editor)
        _replace_references(unit.node, references, editor, definitions)

    def _revised(self, row: Row, output: str, editor: Editor, markings: Markings) -> str:
        if markings.track and row.target and _LOCK_REFERENCE.search(editor.content(row.target)):
            trial = self._new_content(row, output, editor, Markings(track=lambda _: ("", "")))
            references = _LOCK_REFERENCE.findall(trial)
            # Deleted in one place and inserted in another, locked content would be used twice.
            if len(references) > len(set(references)):
                self._untracked.append(row.id)
                markings = replace(markings, track=None)
        return self._new_content(row, output, editor, markings)


def _strictness(definition: Node) -> tuple[bool, bool]:
    """Whether a segment is locked, and whether it is approved."""
    attrs = definition.attrs
    return is_true(attrs.get("locked")), attrs.get("conf") in _APPROVED or _is_match(definition)


def _is_match(definition: Node) -> bool:
    """A row propagated from a machine translation is at 100% too, so the origin decides."""
    attrs = definition.attrs
    origin = attrs.get("origin")
    return origin == "document-match" or (
        origin == "tm" and (attrs.get("percent") == "100" or "text-match" in attrs)
    )


def _move_origin_to_history(definition: Node, editor: Editor) -> None:
    """An edited match is no longer the memory's text. Trados nests each earlier origin."""
    attributes = "".join(
        f' {name}="{editor.value(definition.attrs[name])}"'
        for name in _MATCH_ATTRIBUTES
        if name in definition.attrs
    )
    for name in _MATCH_ATTRIBUTES:
        editor.set(definition, name, {"origin": "mt", "origin-system": AUTHOR}.get(name))
    element = editor.prefix(definition) + "prev-origin"
    opening, closing = f"<{element}{attributes}>", f"</{element}>"
    # A definition's content is passed over when reading, for speed, so it is searched here.
    content = editor.content(definition)
    if earlier := _HISTORY.search(content):
        start, end = earlier.span()
    else:
        values = _VALUE.search(content)
        start = end = values.start() if values else len(content)
    editor.fill(
        definition, content[:start] + opening + content[start:end] + closing + content[end:]
    )


def _marker(unit: Unit, editor: Editor, kind: str, attribute: str, name: str) -> Tags:
    element = editor.prefix(unit.node) + "mrk"
    spelling, declaration = editor.qualify(attribute)
    return f'<{element} mtype="{kind}"{declaration} {spelling}="{name}">', f"</{element}>"


def _replace_references(unit: Node, names: list[str], editor: Editor, definitions: DocInfo) -> None:
    stale = [n for n in unit.elements(_REFERENCE) if n.attrs.get("id") in definitions.stale]
    for node in stale:
        editor.remove(node)
    for name in names:
        element, declaration = editor.qualify(_REFERENCE)
        last = [child for child in unit.elements() if child not in stale][-1]
        editor.insert_after(last, f'<{element}{declaration} id="{name}"/>')
