"""Phrase (Memsource) `.mxliff`, whose codes are plain text: `{1}`, `{2>…<2}`, `{b>…<b}`, `{j}`."""

import re
from collections.abc import Mapping

from postedit.formats.job import Change
from postedit.formats.xml.dialect import Row, Unit
from postedit.formats.xml.inline import Code, Content, Role, Syntax
from postedit.formats.xml.nodes import Node
from postedit.formats.xml.scanning import Layout
from postedit.formats.xml.splicing import Editor
from postedit.formats.xml.xliff import is_true
from postedit.formats.xml.xliff1 import Xliff1Job
from postedit.options.files import WriteOptions
from postedit.segment import State

NAMESPACE = "http://www.memsource.com/mxlf/2.0"

_CONFIRMED, _LOCKED, _ORIGIN = (f"{NAMESPACE} {n}" for n in ("confirmed", "locked", "trans-origin"))
_NAME = r"(?:[0-9]+|[biu_^]{1,5})"
_CODE = re.compile(rf"(\{{(?:[0-9]+|j)\}}|\{{{_NAME}>|<{_NAME}\}})")


class _Syntax(Syntax):
    codes_in_text = _CODE

    def add_text(self, content: Content, text: str) -> None:
        for index, piece in enumerate(_CODE.split(text)):
            if index % 2 == 0:
                content.add_text(piece)
                continue
            role = Role.END if piece[0] == "<" else Role.START if piece[-1] == ">" else Role.LONE
            content.add_code(Code(piece, role, "text", id=piece, link=piece[1:-1]))


class PhraseJob(Xliff1Job):
    layout = Layout(
        Xliff1Job.layout.containers,
        Xliff1Job.layout.units,
        Xliff1Job.layout.opaque
        | {f"{NAMESPACE} {name}" for name in ("latest-trans-props", "editing-stats")},
    )
    syntax = _Syntax()

    def _rows(self, unit: Node) -> list[Row]:
        rows = super()._rows(unit)
        # Ids end in the segment's place in the job, from 0, and the editor counts from 1.
        place = unit.attrs.get("id", "").rpartition(":")[2]
        if len(rows) == 1 and place.isdecimal() and len(place) < 18:
            rows[0].number = str(int(place) + 1)
        return rows

    def _state(self, unit: Unit, row: Row, untranslated: bool) -> State:
        attrs = unit.node.attrs
        if is_true(attrs.get(_LOCKED)):
            return "locked"
        # This is the workflow step that confirmed it, not a boolean.
        if attrs.get(_CONFIRMED, "0") not in ("0", "false"):
            return "approved"
        if (
            untranslated
            and attrs.get(_ORIGIN) == "null"
            and not (row.target and row.target.children)
        ):
            return "skip"
        return super()._state(unit, row, untranslated)

    def _has_own_state(self, unit: Unit, row: Row) -> bool:
        return True

    def _make_draft(self, unit: Unit, rows: list[Row], editor: Editor) -> None:
        editor.set(unit.node, _CONFIRMED, "0")

    def notices(self, changes: Mapping[str, Change], options: WriteOptions) -> list[str]:
        notices = super().notices(changes, options)
        if any(change.notes for change in changes.values()):
            notices.append(
                "Phrase keeps comments on its server and may not show notes from a file. "
                "Give its reviewers a spreadsheet too: --report review.xlsx."
            )
        return notices
