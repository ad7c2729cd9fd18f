"""Labelled corpora: JSON Lines, gzipped or not, and WMT's tag and span files.

docs/evaluation.md lists the fields.
"""

from collections.abc import Mapping
from pathlib import Path

from postedit.corpus.lines import (
    is_json_lines,
    plain_suffix,
    read_json,
    read_lines,
    read_objects,
    write_rows,
)
from postedit.corpus.rows import LABELS, Mark, Row, parse_row
from postedit.corpus.wmt import EOS, TAGS, bad_runs, parse_tags, read_span_file, read_tag_file
from postedit.errors import PosteditError
from postedit.languages import normalise

__all__ = [
    "EOS",
    "LABELS",
    "TAGS",
    "Mark",
    "Row",
    "bad_runs",
    "is_json_lines",
    "parse_row",
    "parse_tags",
    "read_corpus",
    "read_json",
    "read_lines",
    "read_objects",
    "write_rows",
]


def read_corpus(
    path: Path,
    src_lang: str | None = None,
    tgt_lang: str | None = None,
    names: Mapping[str, str] | None = None,
) -> list[Row]:
    """The rows of any corpus file. The languages serve rows that name none.

    `names` gives the file's own name for a field, such as `final` for `pe`.
    """
    languages = {"src_lang": normalise(src_lang), "tgt_lang": normalise(tgt_lang)}
    if is_json_lines(path):
        lines = read_objects(path)
    elif plain_suffix(path) == ".tsv":
        lines = read_span_file(path)
    elif plain_suffix(path).endswith("tags"):
        lines = read_tag_file(path)
    else:
        raise PosteditError(
            f"{path} is no corpus. Give JSON Lines (.jsonl, .jsonl.gz), or WMT's .tags or .tsv."
        )
    rows = []
    for place, fields in lines:
        renamed = {
            ours: fields[theirs] for ours, theirs in (names or {}).items() if theirs in fields
        }
        rows.append(parse_row(place, fields | renamed, **languages))
    if not rows:
        raise PosteditError(f"{path} is empty. Give a file with at least one segment.")
    return rows
