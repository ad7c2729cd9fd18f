"""Which format a file is. A new format is one module and one entry here."""

import os
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from postedit.errors import PosteditError
from postedit.formats.job import Job
from postedit.options.files import ReadOptions


@dataclass(frozen=True)
class Format:
    name: str
    module: str
    opener: str
    """A callable of that module, which takes a path and the options and gives a Job."""
    suffixes: tuple[str, ...]
    lone_suffixes: tuple[str, ...] = ()
    """Read when named, but too common to be taken for a job in a folder."""

    def open(self, path: Path, options: ReadOptions) -> Job:
        opener = getattr(import_module(f"postedit.formats.{self.module}"), self.opener)
        job: Job = opener(path, options)
        return job


_XLIFF = (".xlf", ".xliff", ".xlf2", ".xliff2", ".sdlxliff", ".mqxliff", ".mxliff", ".txlf")
TEXT_PAIR = Format("line-aligned text", "textpair", "TextPairJob", ())
WORKBOOK = Format("xlsx", "tables.xlsx", "WorkbookJob", (".xlsx", ".xlsm"))
JSON_LINES = Format("JSON Lines", "jsonl", "JsonLinesJob", (".jsonl", ".ndjson"), (".json",))
FORMATS = (
    Format("XLIFF or TMX", "xml", "open_xml", (*_XLIFF, ".tmx"), (".xml",)),
    Format("gettext PO", "po", "PoJob", (".po",)),
    WORKBOOK,
    Format("CSV or TSV", "tables.csv", "DelimitedJob", (".csv", ".tsv"), (".tab", ".txt")),
    JSON_LINES,
)

_REMEDIES = {
    (".sdlppx", ".sdlrpx", ".sdlproj", ".wsxz"): (
        "a Trados package or project. Open it in Trados and give postedit the .sdlxliff files "
        "of the target language's folder"
    ),
    (".mqxlz", ".mqout", ".mqback"): (
        "a memoQ package. Export the bilingual as plain XLIFF (.mqxliff), without compression"
    ),
    (".zip", ".xlz", ".gz", ".bz2", ".xz", ".tar", ".tgz", ".7z", ".rar"): (
        "an archive. Unpack it and give postedit the bilingual files inside"
    ),
    (".docx", ".doc", ".rtf", ".odt"): (
        "a word-processor file. Export the job from your CAT tool as XLIFF, "
        "or copy its table into a spreadsheet and save it as .xlsx"
    ),
    (".xls", ".xlsb", ".ods", ".numbers"): "a kind of workbook that is not read. Save it as .xlsx",
    (".sdltm",): "a Trados translation memory. Export it as TMX",
    (".tbx", ".sdltb"): "a termbase, not a job. Pass a TBX, CSV or xlsx glossary with --glossary",
    (".pot",): "a gettext template, which holds no translations. Give the translated .po file",
    (".mo", ".gmo"): "a compiled gettext catalogue. Give the .po file that it was made from",
    (".pdf",): "a PDF. Export the job from your CAT tool as XLIFF",
}


def format_named(path: Path) -> Format | None:
    suffix = path.suffix.lower()
    return next((f for f in FORMATS if suffix in f.suffixes + f.lone_suffixes), None)


def format_of(path: Path, options: ReadOptions) -> Format:
    for suffixes, remedy in _REMEDIES.items():
        if path.suffix.lower() in suffixes:
            raise PosteditError(f"{path} is {remedy}.")
    named = format_named(path)
    if options.source is not None:
        if named and path.suffix.lower() != ".txt":
            raise PosteditError(
                f"{path} is {named.name}, which holds its own source. "
                "Use --source only with a plain text file of translations."
            )
        return TEXT_PAIR
    if named is None:
        raise PosteditError(
            f"{path}: unknown format. Give XLIFF, TMX, PO, xlsx, CSV, TSV or JSON Lines with its "
            "usual extension, or for plain text name the source file with --source."
        )
    return named


def require_name_for(own: Format, path: Path, out: Path) -> None:
    """Refuse to write a job under the extension of another format."""
    named = format_named(out)
    if named and named is not own and out.suffix.lower() in named.suffixes:
        raise PosteditError(
            f"Cannot write {out}: postedit writes the format that it read, {own.name}. "
            f"End the name with {path.suffix or '.txt'}."
        )


def require_file(path: Path) -> None:
    """Refuse what cannot be read from the top more than once, or holds nothing."""
    try:
        size = path.stat().st_size
    except FileNotFoundError:
        raise PosteditError(f"{path}: no such file. Check the name and the folder.") from None
    except OSError as error:
        raise PosteditError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if path.is_dir():
        raise PosteditError(f"{path} is a folder. Name a file in it.")
    if not path.is_file():
        raise PosteditError(f"{path} is a pipe or a device. Save its content to a file first.")
    if not os.access(path, os.R_OK):
        raise PosteditError(f"Cannot read {path}: permission denied. Check its permissions.")
    if size == 0:
        raise PosteditError(f"{path} is empty. Save or export it again.")


def _is_zipped(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(4) == b"PK\x03\x04"


def open_job(path: Path, options: ReadOptions) -> Job:
    """The job in a file of any supported format."""
    path = Path(path)
    require_file(path)
    try:
        named = format_of(path, options)
        if named is not WORKBOOK and _is_zipped(path):
            raise PosteditError(
                f"{path} is a zip file, whatever its name says. If it is a workbook, end the name "
                "with .xlsx; if it is a package, unpack it and give postedit the files inside."
            )
        return named.open(path, options)
    except OSError as error:
        raise PosteditError(
            f"Cannot read {error.filename or path}: {error.strerror}. "
            "Close it in other programs and check its permissions."
        ) from error
