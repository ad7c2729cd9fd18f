"""Generated jobs, written by other libraries and read back by them."""

import csv
import io
import json
import tempfile
from pathlib import Path

import openpyxl
import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.tables import delimited, edit, pairs, parts, put, workbook

from postedit import marks

PIECES = [*"a é弁😀&<>\"',;|\t\n\\%{}#", '""', "&amp;", "<![CDATA[", "]]>", "<1>", "</1>", "<\\2/>"]
ONE_LINE = [piece for piece in PIECES if piece != "\n"]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=6).map(lambda p: f"a{''.join(p)}z")


def jobs(pieces):
    """Rows of a source, a target, and a new target or None."""
    text = texts(pieces)
    return st.lists(st.tuples(text, text, st.none() | text), min_size=1, max_size=5)


def outputs(rows):
    return {str(number): new for number, (_, _, new) in enumerate(rows, 1) if new is not None}


def before(rows):
    return [(src, mt) for src, mt, _ in rows]


def after(rows):
    return [(src, new or mt) for src, mt, new in rows]


@pytest.mark.parametrize("separator", ",;\t")
@settings(max_examples=60)
@given(
    rows=jobs([*PIECES, "\r", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_delimited(separator, rows, quoting, encoding):
    lines = [delimited([row], delimiter=separator, quoting=quoting) for row in before(rows)]
    # A quoted tab can look like the end of a cell in a file without quoting.
    has_tab = any("\t" in (text or "") for row in rows for text in row)
    options = {"quoting": "excel"} if separator == "\t" and has_tab else {}
    with tempfile.TemporaryDirectory() as folder:
        path = put(Path(folder), "a.csv", f"src{separator}mt\r\n" + "".join(lines), encoding)
        assert pairs(path, **options) == before(rows)
        assert edit(path, notes=[], **options).read_bytes() == path.read_bytes()
        out = edit(path, outputs(rows), **options)
        assert pairs(out, **options) == after(rows)
        text = out.read_bytes().decode(encoding)
    written = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    assert list(map(tuple, written))[1:] == after(rows)
    assert all(line in text for line, row in zip(lines, rows, strict=True) if row[2] is None)


@settings(max_examples=60)
@given(rows=jobs([*PIECES, "\r", "\u2028", "\x00"]), escaped=st.booleans())
def test_json_lines(rows, escaped):
    lines = [json.dumps({"mt": mt, "src": src}, ensure_ascii=escaped) for src, mt in before(rows)]
    with tempfile.TemporaryDirectory() as folder:
        path = put(Path(folder), "a.jsonl", "\n".join(lines))
        assert pairs(path) == before(rows)
        assert edit(path, notes=[]).read_bytes() == path.read_bytes()
        written = edit(path, outputs(rows)).read_bytes().decode().split("\n")
    assert [(row["src"], row["mt"]) for row in map(json.loads, written)] == after(rows)
    assert all(a == b for a, b, row in zip(lines, written, rows, strict=True) if row[2] is None)


@settings(max_examples=60)
@given(rows=jobs(PIECES))
def test_po(rows):
    entries = [
        str(polib.POEntry(msgctxt=str(number), msgid=src, msgstr=mt))
        for number, (src, mt) in enumerate(before(rows))
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = put(Path(folder), "a.po", "\n".join(entries))
        assert pairs(path) == before(rows)
        assert edit(path, notes=[]).read_bytes() == path.read_bytes()
        text = edit(path, outputs(rows)).read_text()
    assert [(entry.msgid, entry.msgstr) for entry in polib.pofile(text)] == after(rows)
    assert all(entry in text for entry, row in zip(entries, rows, strict=True) if row[2] is None)


@settings(max_examples=40)
@given(rows=jobs([*ONE_LINE, "\u2028", "\x85"]), newline=st.sampled_from(["\n", "\r\n", "\r"]))
def test_text_pair(rows, newline):
    with tempfile.TemporaryDirectory() as folder:
        source = put(Path(folder), "src.txt", "\n".join(src for src, _, _ in rows))
        path = put(Path(folder), "mt.txt", newline.join(mt for _, mt, _ in rows))
        assert pairs(path, source=source) == before(rows)
        written = edit(path, outputs(rows), source=source).read_bytes().decode()
    assert written == newline.join(mt for _, mt in after(rows))


@settings(max_examples=25)
@given(rows=jobs(PIECES))
def test_xlsx(rows):
    with tempfile.TemporaryDirectory() as folder:
        path = workbook(Path(folder), Job=[("src", "mt"), *before(rows)])
        assert pairs(path) == [tuple(map(marks.escape, pair)) for pair in before(rows)]
        out = edit(path, {key: marks.escape(new) for key, new in outputs(rows).items()})
        assert list(openpyxl.load_workbook(out).active.values)[1:] == after(rows)
        changed = {name for name, _ in parts(out).items() - parts(path).items()}
    assert changed <= {"xl/worksheets/sheet1.xml"}
