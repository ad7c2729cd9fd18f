"""How files are read and written."""

from dataclasses import dataclass
from pathlib import Path

from postedit.options import option


@dataclass(frozen=True)
class ReadOptions:
    src_lang: str | None = option(
        None, "Source language, such as ja.", metavar="LANG", project=True
    )
    tgt_lang: str | None = option(
        None, "Target language, such as en-US.", metavar="LANG", project=True
    )
    source: Path | None = option(
        None, "For a plain text FILE: its source, line for line.", metavar="SRC"
    )
    src_column: str | None = option(None, "A table's source column.", metavar="NAME|NUMBER")
    mt_column: str | None = option(None, "A table's target column.", metavar="NAME|NUMBER")
    sheet: str | None = option(None, "The workbook's sheet to read.", metavar="NAME|all")
    encoding: str | None = option(None, "The file's encoding, such as cp932.", metavar="NAME")
    source_encoding: str | None = option(
        None, "The encoding of --source, if it differs.", metavar="NAME"
    )
    separator: str | None = option(None, "A table's separator, such as ; or tab.", metavar="CHAR")
    quoting: str | None = option(
        None, "Whether quotes enclose a table's cells, or are only text.", metavar="excel|none"
    )


@dataclass(frozen=True)
class WriteOptions:
    track_changes: bool = option(False, "Write edits as Trados's tracked changes.")
    fuzzy: bool = option(True, "Do not mark edited PO entries as fuzzy.")
