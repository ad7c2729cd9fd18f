"""memoQ `.mqxliff`."""

import uuid

from postedit.formats.notes import AUTHOR
from postedit.formats.xml.dialect import Plan, Row, Unit
from postedit.formats.xml.inline import Key, Role, Syntax
from postedit.formats.xml.nodes import Node
from postedit.formats.xml.scanning import Layout
from postedit.formats.xml.splicing import Editor
from postedit.formats.xml.xliff import whole_number
from postedit.formats.xml.xliff1 import Xliff1Job, last_standard_child, note_lines_of
from postedit.segment import State

NAMESPACE = "MQXliff"

_STATUS, _LOCKED, _MAX_LENGTH, _PROOFREAD, _CHANGE_TYPE, _COMMENTS, _COMMENT = (
    f"{NAMESPACE} {name}"
    for name in (
        "status", "locked", "maxlengthchars", "segmentproofread", "tctype", "comments", "comment",
    )
)  # fmt: skip
_APPROVED = ("ManuallyConfirmed", "Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread")
_UNREAD = ("commitinfos", "warnings40", "insertedmatch", "minorversions", "historical-unit")


class _Syntax(Syntax):
    def trusts_id(self, key: Key) -> bool:
        # Ids count the tags of each side, so only content says which tag it is.
        return not key.body

    def role(self, node: Node) -> Role:
        if node.attrs.get("mtype") == "x-mq-tc":
            return Role.DELETED if node.attrs.get(_CHANGE_TYPE) == "del" else Role.ADDED
        return super().role(node)


class MemoqJob(Xliff1Job):
    layout = Layout(
        Xliff1Job.layout.containers,
        Xliff1Job.layout.units,
        Xliff1Job.layout.opaque | {f"{NAMESPACE} {name}" for name in _UNREAD},
    )
    syntax = _Syntax()

    def _state(self, unit: Unit, row: Row, untranslated: bool) -> State:
        attrs = unit.node.attrs
        if attrs.get(_LOCKED, "false") != "false":
            return "locked"
        status = attrs.get(_STATUS)
        if status in _APPROVED:
            return "approved"
        if untranslated and status == "NotStarted":
            return "skip"
        return super()._state(unit, row, untranslated)

    def _max_length(self, unit: Unit) -> int | None:
        return whole_number(unit.node.attrs.get(_MAX_LENGTH)) or super()._max_length(unit)

    def _has_own_state(self, unit: Unit, row: Row) -> bool:
        return _STATUS in unit.node.attrs

    def _make_draft(self, unit: Unit, rows: list[Row], editor: Editor) -> None:
        if _STATUS in unit.node.attrs:
            editor.set(unit.node, _STATUS, "PartiallyEdited")
            editor.set(unit.node, _PROOFREAD, None)

    def _annotate(self, unit: Unit, plan: Plan, editor: Editor) -> None:
        holder = unit.node.find(_COMMENTS)
        old = holder.elements() if holder else []
        ours = [comment for comment in old if comment.attrs.get("creatoruser") == AUTHOR]
        # A comment that stays the same keeps its time, so a second run changes nothing.
        unchanged = {comment.attrs.get("id"): editor.whole(comment) for comment in ours}
        comments = ""
        for position, line in enumerate(note_lines_of(unit, plan)):
            name = str(uuid.uuid5(uuid.NAMESPACE_OID, f"{unit.rows[0].id} {position} {line}"))
            comments += unchanged.get(name) or _comment(name, line, plan, editor)

        if holder is None:
            if comments:
                element, declaration = editor.qualify(_COMMENTS)
                xml = f"<{element}{declaration}>{comments}</{element}>"
                editor.insert_after(last_standard_child(unit.node), xml)
        elif ours and ours == old and not comments:
            editor.remove(holder)
        else:
            for comment in ours:
                editor.remove(comment)
            if comments:
                editor.append(holder, comments)


def _comment(name: str, text: str, plan: Plan, editor: Editor) -> str:
    element, declaration = editor.qualify(_COMMENT)
    return (
        f'<{element}{declaration} id="{name}" creatoruser="{AUTHOR}" '
        f'time="{plan.time:%Y-%m-%dT%H:%M:%SZ}" deleted="false" category="0" '
        f'appliesto="Row" origin="User">{editor.text(text)}</{element}>'
    )
