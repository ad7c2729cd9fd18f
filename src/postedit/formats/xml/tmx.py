"""TMX translation memories of any length, with any number of languages in a unit."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats.headings import closest
from postedit.formats.notes import AUTHOR, note_lines
from postedit.formats.xml.dialect import Plan, Row, Unit, XmlJob
from postedit.formats.xml.nodes import XML_LANG, Node
from postedit.formats.xml.scanning import Layout
from postedit.formats.xml.splicing import Editor
from postedit.segment import Segment

_ANY = "*all*"
_LANGUAGES_LISTED = 40
# A TMX note has no author, so ours begin with our name.
_SIGNATURE = f"{AUTHOR}: "


class _Pairing(NamedTuple):
    """Which variants of a unit make a segment. Without a target there is nothing to compare."""

    source: int
    target: int | None
    suffix: str
    """What the segment's id has after the unit's position."""
    languages: tuple[str, str]


class TmxJob(XmlJob):
    """Each variant of a unit, other than its source, is one segment."""

    layout = Layout(
        containers=frozenset({"tmx", "body"}),
        units=frozenset({"header", "tu"}),
        opaque=frozenset({"prop"}),
    )

    def _units(self) -> Iterator[Unit]:
        usual, position = _ANY, 0
        paired = False
        seen: dict[str, None] = {}
        for node, inherited, window in self._scan(self.layout):
            declared = node.attrs.get("srclang", _ANY)
            if node.name == "header":
                usual = declared
                continue
            position += 1
            variants = node.elements("tuv")
            if not variants:
                continue
            spellings = tuple([v.attrs.get(XML_LANG) or v.attrs.get("lang", "") for v in variants])
            # Where any language may be the source, the first unit sets the direction.
            if usual.lower() == _ANY:
                usual = spellings[0]
            if declared.lower() == _ANY:
                declared = usual
            pairings = _pairings(spellings, declared, self._src_lang, self._tgt_lang)
            if not paired:
                paired = pairings[0].target is not None
                seen.update(dict.fromkeys(spellings[: _LANGUAGES_LISTED - len(seen)]))
            rows = [self._row(node, variants, pairing, position) for pairing in pairings]
            yield Unit(node, inherited, window, rows)
        if seen and not paired and (self._src_lang or self._tgt_lang):
            raise PosteditError(
                f"{self.path} has no unit with both of the languages asked for. "
                f"Choose --src-lang and --tgt-lang from {', '.join(seen)}."
            )

    def _row(self, unit: Node, variants: list[Node], pairing: _Pairing, position: int) -> Row:
        variant = None if pairing.target is None else variants[pairing.target]
        source, target = self._seg(variants[pairing.source]), variant and self._seg(variant)
        number = unit.attrs.get("tuid") or str(position)
        name = f"{position}{pairing.suffix}"
        return Row(source, target, variant, number, name, pairing.languages)

    def _seg(self, variant: Node) -> Node:
        seg = variant.find("seg")
        if seg is None:
            raise PosteditError(
                f"{self.path}, line {variant.line}: this tuv has no seg. Export the file again."
            )
        return seg

    def _segments_of(self, unit: Unit) -> list[Segment]:
        segments = []
        shared = unit.node.elements("note")
        for row in unit.rows:
            src, mt, _ = self._texts(row)
            note = None
            if notes := shared + row.holder.elements("note") if row.holder else shared:
                note = "\n".join(n.text().strip() for n in notes if not _is_ours(n)) or None
            segments.append(
                Segment(
                    src, mt, *row.languages, row.id, None, self._file,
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
                editor.set(variant, "changedate", _timestamp(plan.time))
            if not plan.annotate:
                continue
            for note in filter(_is_ours, variant.elements("note")):
                editor.remove(note)
            for line in note_lines(plan.changes[row.id]) if row.id in plan.changes else ():
                name = editor.prefix(seg) + "note"
                editor.insert_before(seg, f"<{name}>{editor.text(_SIGNATURE + line)}</{name}>")


@lru_cache(maxsize=1)
def _timestamp(time: datetime) -> str:
    return f"{time:%Y%m%dT%H%M%SZ}"


@lru_cache(maxsize=256)
def _pairings(
    spellings: tuple[str, ...], declared: str, src_lang: str, tgt_lang: str
) -> tuple[_Pairing, ...]:
    """The segments of a unit with variants in these languages. There is always one."""
    # A private tag in one column must not keep the others from being read.
    known = [languages.recognise(spelling) or "" for spelling in spellings]
    tags = dict(enumerate(tag or spelling for tag, spelling in zip(known, spellings, strict=True)))
    source = _source_among(tags, languages.recognise(declared) or declared, src_lang, tgt_lang)
    others = {index: tag for index, tag in tags.items() if index != source}
    targets = _targets_among(others, tgt_lang)
    if source is None or not targets:
        return (_Pairing(source or 0, None, "", (known[source or 0], tgt_lang)),)
    pairings: dict[str, _Pairing] = {}
    for target in targets:
        suffix = f":{tags[target]}" if len(tags) > 2 else ""
        if suffix in pairings:
            suffix += f"#{target + 1}"
        pairings[suffix] = _Pairing(source, target, suffix, (known[source], known[target]))
    return tuple(pairings.values())


def _source_among(tags: dict[int, str], declared: str, src_lang: str, tgt_lang: str) -> int | None:
    if src_lang:
        # With `en` asked for, the memory's own `en-US` goes before an `en-GB`.
        wanted = declared if languages.base(declared) == src_lang else src_lang
        return next(iter(_in_language(tags, wanted)), None)
    if tgt_lang in (declared, languages.base(declared)):
        # The memory's source language is asked for as the target, so it is read the other way.
        return next((index for index, tag in tags.items() if tag != declared), None)
    return next(iter(_in_language(tags, declared)), 0)


def _targets_among(tags: dict[int, str], wanted: str) -> list[int]:
    """`de` takes any German, but `de-CH` never takes `de-DE`, which is someone else's to edit."""
    if not wanted:
        return list(tags)
    fitting = closest(wanted, {tag for tag in tags.values() if not _is_rival(tag, wanted)})
    return [index for index, tag in tags.items() if tag in fitting]


def _is_rival(tag: str, wanted: str) -> bool:
    regions = {part for name in (tag, wanted) for part in name.split("-")[1:] if len(part) < 4}
    return len(regions) > 1


def _in_language(tags: dict[int, str], wanted: str) -> list[int]:
    """The variants with this very tag, or else those of its language."""
    return [index for index, tag in tags.items() if tag == wanted] or [
        index for index, tag in tags.items() if languages.base(tag) == languages.base(wanted)
    ]


def _is_ours(note: Node) -> bool:
    return note.text().startswith(_SIGNATURE)
