"""TMX translation memories of any length, with any number of languages in a unit."""

from collections.abc import Iterator
from datetime import UTC, datetime

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats.notes import AUTHOR, note_lines
from postedit.formats.xml.dialect import Plan, Row, Unit, XmlJob
from postedit.formats.xml.scanning import XML_LANG, Layout, Node
from postedit.formats.xml.splicing import Editor
from postedit.segment import Segment

_ANY = "*all*"
# A TMX note has no author, so ours begin with our name.
_SIGNATURE = f"{AUTHOR}: "


class TmxJob(XmlJob):
    """Each variant of a unit, other than its source, is one segment."""

    layout = Layout(
        containers=frozenset({"tmx", "body"}),
        units=frozenset({"header", "tu"}),
        opaque=frozenset({"prop"}),
    )

    def _units(self) -> Iterator[Unit]:
        usual, position = "", 0
        paired = False
        seen: dict[str, None] = {}
        for node, inherited, window in self._scan(self.layout):
            if node.name == "header":
                usual = self._source_language(node)
                continue
            position += 1
            variants = [(self._language_of(tuv), tuv) for tuv in node.elements("tuv")]
            if not variants:
                continue
            # Where any language may be the source, the first unit's sets the direction.
            usual = usual or variants[0][0]
            rows = self._rows(node, variants, self._source_language(node) or usual, position)
            if not paired:
                paired = rows[0].holder is not None
                seen.update((tag, None) for tag, _ in variants)
            yield Unit(node, inherited, window, rows)
        if seen and not paired and (self._src_lang or self._tgt_lang):
            raise PosteditError(
                f"{self.path} has no unit with both of the languages asked for. "
                f"Choose --src-lang and --tgt-lang from {', '.join(list(seen)[:40])}."
            )

    def _source_language(self, node: Node) -> str:
        spelling = node.attrs.get("srclang", _ANY)
        return "" if spelling.lower() == _ANY else self._tag(spelling)

    def _language_of(self, variant: Node) -> str:
        return self._tag(variant.attrs.get(XML_LANG) or variant.attrs.get("lang", ""))

    def _tag(self, spelling: str) -> str:
        # A private tag in one column must not keep the others from being read.
        return languages.recognise(spelling) or spelling

    def _rows(
        self, unit: Node, variants: list[tuple[str, Node]], declared: str, position: int
    ) -> list[Row]:
        wanted = self._src_lang or declared
        if self._src_lang and languages.base(declared) == self._src_lang:
            wanted = declared
        elif not self._src_lang and self._tgt_lang in (declared, languages.base(declared)):
            # Asked for the memory's source language as the target: read it the other way.
            wanted = next((tag for tag, _ in variants if tag != declared), declared)
        sources = _in_language(variants, wanted)
        source = sources[0] if sources else None
        if source is None and not self._src_lang:
            source = variants[0]
        others = [variant for variant in variants if variant is not source]
        targets = _in_language(others, self._tgt_lang) if self._tgt_lang else others
        number = unit.attrs.get("tuid") or str(position)
        if source is None or not targets:
            # Nothing to compare, but the counts must add up.
            tag, alone = source or variants[0]
            return [Row(self._seg(alone), None, None, number, str(position), (tag, self._tgt_lang))]
        rows = []
        taken: set[str] = set()
        for index, (tag, target) in enumerate(targets, 1):
            name = f"{position}:{tag}" if len(variants) > 2 else str(position)
            name = f"{name}#{index}" if name in taken else name
            taken.add(name)
            rows.append(
                Row(self._seg(source[1]), self._seg(target), target, number, name, (source[0], tag))
            )
        return rows

    def _seg(self, variant: Node) -> Node:
        seg = variant.find("seg")
        if seg is None:
            raise PosteditError(
                f"{self.path}, line {variant.line}: this tuv has no seg. Export the file again."
            )
        return seg

    def _segments_of(self, unit: Unit) -> list[Segment]:
        segments = []
        for row in unit.rows:
            src, mt, _ = self._texts(row)
            notes = unit.node.elements("note") + (row.holder.elements("note") if row.holder else [])
            note = "\n".join([n.text().strip() for n in notes if not _is_ours(n)]) or None
            src_lang, tgt_lang = (languages.recognise(tag) or "" for tag in row.languages)
            segments.append(
                Segment(
                    src, mt, src_lang, tgt_lang, row.id, None, str(self.path),
                    (row.target or row.source).line, row.number,
                    "approved" if row.holder else "skip", None, note,
                )
            )  # fmt: skip
        return segments

    def _change(self, unit: Unit, plan: Plan, editor: Editor) -> None:
        for row in unit.rows:
            variant, seg = row.holder, row.target
            if variant is None or seg is None:
                continue
            output = plan.output(row)
            if output is not None:
                editor.fill(seg, self._new_content(row, output, editor))
                # TMX has no draft state. These say who edited, and let an import prefer the edit.
                editor.set(variant, "changeid", AUTHOR)
                editor.set(variant, "changedate", f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}")
            if not plan.annotate:
                continue
            for note in filter(_is_ours, variant.elements("note")):
                editor.remove(note)
            for line in note_lines(plan.changes[row.id]) if row.id in plan.changes else ():
                name = editor.prefix(seg) + "note"
                editor.insert_before(seg, f"<{name}>{editor.text(_SIGNATURE + line)}</{name}>")


def _in_language(variants: list[tuple[str, Node]], tag: str) -> list[tuple[str, Node]]:
    """Those with this very tag, or else those of its language."""
    return [variant for variant in variants if variant[0] == tag] or [
        variant for variant in variants if languages.base(variant[0]) == languages.base(tag)
    ]


def _is_ours(note: Node) -> bool:
    return note.text().startswith(_SIGNATURE)
