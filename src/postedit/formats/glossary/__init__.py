"""Glossaries in TBX, CSV, TSV and xlsx."""

from pathlib import Path

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats.glossary.concept import MissingLanguage
from postedit.formats.glossary.table import find_header, table_terms
from postedit.formats.registry import require_file
from postedit.formats.tables.delimited import check_width, find_dialect, names_separator, records
from postedit.formats.tables.layout import Row
from postedit.formats.textfile import TextFile
from postedit.options.files import ReadOptions
from postedit.segment import Term

__all__ = ["MissingLanguage", "read_glossary"]


def read_glossary(path: Path | str, src_lang: str, tgt_lang: str) -> list[Term]:
    """The terms for one language pair. Raises MissingLanguage if the glossary is for others."""
    path = Path(path)
    require_file(path)
    src, tgt = languages.normalise(src_lang), languages.normalise(tgt_lang)
    suffix = path.suffix.lower()
    if suffix in (".tbx", ".xml", ".tbxm"):
        from postedit.formats.glossary.tbx import read_tbx

        return read_tbx(path, src, tgt)
    if suffix in (".xlsx", ".xlsm"):
        from postedit.formats.tables.workbook import Workbook, filled_rows

        book = Workbook(path)
        sheets = [list(filled_rows(book.sheet(tab))) for tab in book.chosen_tabs(None)]
        return table_terms(path, sheets, src, tgt)
    if suffix in (".csv", ".tsv", ".tab", ".txt", ".utf8"):
        return table_terms(path, [_delimited_rows(path, src, tgt)], src, tgt)
    raise PosteditError(f"{path}: unknown glossary format. Export it as TBX, CSV, TSV or xlsx.")


def _delimited_rows(path: Path, src: str, tgt: str) -> list[Row]:
    options = ReadOptions(src, tgt)
    try:
        file = TextFile(path, None, (src, tgt))
        dialect = find_dialect(file, options)
        rows = [record.row for record in records(file, dialect)]
    except PosteditError as error:
        if "--" not in str(error):
            raise
        # The options that settle a job's encoding and quoting do not reach its glossary.
        cause = str(error).rpartition(". ")[0]
        raise PosteditError(f"{cause}. Save the glossary as CSV UTF-8 or as .xlsx.") from None
    rows = [row for row in rows if not row.blank and not names_separator(row)]
    first = find_header(rows, options) or next((row for row in rows if row.cells[1:]), None)
    # A tab is never part of a term, and OmegaT gives a third cell only to rows with a note.
    if first and dialect.separator != "\t":
        for row in rows[rows.index(first) :]:
            check_width(file, dialect, row, len(first.cells))
    return rows
