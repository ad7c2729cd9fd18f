"""Glossaries in CSV, TSV and xlsx."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats.glossary.concept import (
    SOURCE,
    TARGET,
    Concept,
    Standing,
    Wording,
    pair_languages,
    standing_named,
    terms_of,
)
from postedit.formats.headings import (
    Heading,
    closest,
    folded,
    heading,
    is_no,
    is_yes,
    language_named,
)
from postedit.formats.tables.layout import HEAD_ROWS, Row, row_headings, strongest
from postedit.options.files import ReadOptions
from postedit.segment import Term

_SEVERAL = re.compile(r"[|;；｜\r\n]")
_SIDES = {"src": SOURCE, "term": SOURCE, "mt": TARGET}
_DEEPL = [Heading(role) for role in ("src", "mt", "src_lang", "tgt_lang")]
_RULES = ("allowed", "forbidden", "keep", "translatable", "status")


def table_terms(path: Path, tables: list[list[Row]], src: str, tgt: str) -> list[Term]:
    """Of a workbook's sheets, all that have a header are read, or else the first that fits."""
    options = ReadOptions(src, tgt)
    headed = [(rows, header) for rows in tables if (header := find_header(rows, options))]
    if not headed:
        rows = max(tables, key=lambda rows: any(row.cells[1:] for row in rows), default=[])
        if not _names_pair_on_each_row(rows):
            return terms_of(_without_header(path, rows), src, tgt)
        tags = [[language_named(folded(row.cell(c))) for c in (2, 3)] for row in rows]
        src, tgt = pair_languages(path, [tag for pair in tags for tag in pair if tag], src, tgt)
        return terms_of(_Columns(_DEEPL).concepts(rows, src, tgt), src, tgt)
    columns = [_Columns(row_headings(header, options)) for _, header in headed]
    offered = [language for found in columns for language in found.languages.values()]
    named = [language for language in offered if language not in (SOURCE, TARGET)]
    if named and SOURCE not in offered and TARGET not in offered:
        src, tgt = pair_languages(path, named, src, tgt)
    elif named and TARGET not in offered:
        _, tgt = pair_languages(path, [*named, src or "und"], src or "und", tgt)
    elif named and SOURCE not in offered:
        src, _ = pair_languages(path, [*named, tgt or "und"], src, tgt or "und")
    concepts = (
        concept
        for found, (rows, header) in zip(columns, headed, strict=True)
        for concept in found.concepts([row for row in rows if row.line > header.line], src, tgt)
    )
    return terms_of(concepts, src, tgt)


def find_header(rows: list[Row], options: ReadOptions) -> Row | None:
    def strength(row: Row) -> int:
        found = row_headings(row, options)
        tongues = {entry.language for entry in found if entry.language}
        sides = {_SIDES[e.role] for e in found if e.role in _SIDES and not e.language}
        rules = {entry.role for entry in found if entry.role in _RULES}
        if len(tongues) > 1 or len(sides) > 1:
            return 2
        # A bare list of terms to keep or to avoid has one heading, at its top.
        is_list = row is rows[0] and rules & {"keep", "forbidden"} and not row.cells[1:]
        return int(bool(is_list or (tongues and sides) or (rules and (tongues or sides))))

    head = rows[:HEAD_ROWS]
    return None if _names_pair_on_each_row(head) else strongest(head, strength)


def _names_pair_on_each_row(rows: list[Row]) -> bool:
    """DeepL's glossaries have no header, and rows such as `valve,Ventil,EN,DE`."""
    return bool(rows) and all(
        len(row.cells) == 4
        and all(language_named(folded(cell)) for cell in row.cells[2:])
        and not all(any(heading(cell)) for cell in row.cells[:2])
        and not heading(row.cells[0]).role
        for row in rows[:2]
    )


class _Scope(NamedTuple):
    """What a column of rules is about."""

    language: str
    """The language of terms that it lists."""
    columns: list[int]
    """The columns of terms that its yes, no or status describes."""


class _Columns:
    """What each column under a header holds."""

    def __init__(self, found: list[Heading]) -> None:
        self._found = found
        self.languages = {
            column: language or _SIDES[role]
            for column, (role, language) in enumerate(found)
            if role in _SIDES or (language and not role)
        }
        """The columns of terms."""

    def concepts(self, rows: list[Row], src: str, tgt: str) -> Iterator[Concept]:
        sources = closest(src, set(self.languages.values())) | {SOURCE}
        scopes = {
            column: self._scope(column, sources)
            for column, entry in enumerate(self._found)
            if entry.role in _RULES
        }
        tags = list(self.languages.values())
        source_leads = len(set(tags)) == 2 and tags[0] in sources
        above: list[Wording] = []
        wanted = (row for row in rows if self._is_for_pair(row, src, tgt))
        # Termbases export one entry on several rows, which share its id.
        for _, entry in groupby(wanted, lambda row: self._cell(row, "concept") or row.line):
            concept, *more = (self._concept(row, scopes) for row in entry)
            concept.wordings += [wording for other in more for wording in other.wordings]
            own = [wording for wording in concept.wordings if wording.language in sources]
            # A source that was merged down, or written once, serves the translations below it.
            allows = any(wording.standing != "forbidden" for wording in concept.wordings)
            if source_leads and allows and not own:
                concept.wordings += above
            above = own or above
            yield concept

    def _scope(self, column: int, sources: set[str]) -> _Scope:
        role, language = self._found[column]
        if language:
            return _Scope(language, [c for c, tag in self.languages.items() if tag == language])
        left = max((other for other in self.languages if other < column), default=None)
        # Termbases export a status beside each term. A lone one is about the translation.
        if left is not None and sum(entry.role == role for entry in self._found) > 1:
            return _Scope(self.languages[left], [left])
        return _Scope(TARGET, [c for c, tag in self.languages.items() if tag not in sources])

    def _concept(self, row: Row, scopes: dict[int, _Scope]) -> Concept:
        concept = Concept(note=self._cell(row, "note") or None)
        standings: dict[int, Standing] = {}
        extra: list[Wording] = []
        for column, (language, about) in scopes.items():
            role, cell = self._found[column].role, row.cell(column).strip()
            standing = standing_named(cell if role == "status" else role)
            if role == "translatable":
                concept.keep |= is_no(cell)
            elif not cell or is_no(cell):
                continue
            elif role == "keep" and not is_yes(cell):
                extra += _wordings(SOURCE, cell, "keep")
            elif role == "keep" or standing == "keep":
                concept.keep = True
            elif role == "status" or is_yes(cell):
                standings |= {c: standing for c in about if standings.get(c) != "forbidden"}
            else:
                extra += _wordings(language, cell, standing)
        for column, language in self.languages.items():
            standing = standings.get(column, "admitted")
            concept.wordings += _wordings(language, row.cell(column), standing)
        concept.wordings += extra
        return concept

    def _is_for_pair(self, row: Row, src: str, tgt: str) -> bool:
        """A glossary may name the languages of each row."""
        for role, wanted in (("src_lang", src), ("tgt_lang", tgt)):
            named = languages.recognise(self._cell(row, role)) if wanted else None
            if named and not closest(wanted, {named}):
                return False
        return True

    def _cell(self, row: Row, role: str) -> str:
        cells = (row.cell(c).strip() for c, entry in enumerate(self._found) if entry.role == role)
        return next(filter(None, cells), "")


def _without_header(path: Path, rows: list[Row]) -> Iterator[Concept]:
    """Source, target and a note, as OmegaT has them."""
    rows = [row for row in rows if not row.cells[0].startswith("# ")]
    filled = sorted({c for row in rows for c, cell in enumerate(row.cells) if cell.strip()})
    if filled[2:] and all(row.cell(filled[0]).strip().isdigit() for row in rows[1:] or rows):
        filled.pop(0)
    if len(filled) not in (2, 3) or _defines_terms(rows[0], filled):
        raise PosteditError(
            f"{path}: cannot tell what its columns hold (it has {len(filled)}). "
            "Head them with their languages, such as ja and en, or head a plain list "
            "'Do not translate' or 'Forbidden'."
        )
    above: list[Wording] = []
    for row in rows:
        above = _wordings(SOURCE, row.cell(filled[0]), "admitted") or above
        note = row.cell(filled[2]).strip() if filled[2:] else ""
        standing = standing_named(note) if len(note.split()) <= 3 else "admitted"
        targets = _wordings(TARGET, row.cell(filled[1]), standing)
        yield Concept(above + targets, keep=standing == "keep", note=note or None)


def _defines_terms(first: Row, columns: list[int]) -> bool:
    """`Term, Definition` heads a glossary in one language."""
    term, beside = (heading(first.cell(column)) for column in columns[:2])
    return beside.role == "note" and (term.role in _SIDES or bool(term.language))


def _wordings(language: str, cell: str, standing: Standing) -> list[Wording]:
    texts = (" ".join(part.split()) for part in _SEVERAL.split(cell))
    return [Wording(language, text, standing) for text in texts if text]
