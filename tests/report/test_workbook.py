import zipfile

import pytest
from lxml import etree
from openpyxl import load_workbook
from support.reports import HOSTILE, hostile, result, run_of

from postedit.errors import PosteditError
from postedit.report import html, xlsx
from postedit.report.wording import printable


@pytest.fixture
def written(tmp_path):
    def write_and_load(results, weights=None, **fields):
        xlsx.write(run_of(results, **fields), tmp_path / "report.xlsx", weights)
        return load_workbook(tmp_path / "report.xlsx", rich_text=True)

    return write_and_load


def rows(book):
    header, *body = book["Issues"].iter_rows(values_only=True)
    return [dict(zip(header, row, strict=True)) for row in body]


def runs(cell, style):
    return [part.text for part in cell if not isinstance(part, str) and getattr(part.font, style)]


def test_a_row_for_each_issue_and_a_summary(written):
    omission = ("und warten", "omission", "major", "Missing.", "encoder")
    book = written(
        [
            result("gut", "good"),
            result(
                "15 mm und warten",
                "It is 150 mm",
                ("150",),
                omission,
                output="It is 15 mm",
                left=[omission],
                place={"number": "12"},
            ),
            result("x", "افتح", status="failed", error="No reply."),
        ],
        {"critical": 10},
        unread=("b.po is broken.",),
    )
    number, omitted, failed = rows(book)
    assert [number[name] for name in ("Segment", "Severity", "MQM category", "Fix", "Outcome")] == [
        12, "critical", "Accuracy/Mistranslation", "It is 15 mm", "Repaired",
    ]  # fmt: skip
    assert runs(number["Target"], "u") == runs(number["Changes"], "strike") == ["150"]
    assert runs(omitted["Source"], "u") == ["und warten"]
    assert (omitted["Outcome"], omitted["Found by"]) == ("Open", "model")
    assert failed["Issue"] == "No reply."

    table = book["Issues"]
    assert (table.freeze_panes, table.auto_filter.ref) == ("C2", "A1:Q4")
    assert table["G4"].alignment.readingOrder == 2
    summary = {row[0]: row[1:] for row in book["Summary"].iter_rows(values_only=True)}
    assert summary["MQM penalty per 1,000 words (unconfirmed)"][0] == 2500
    assert summary["Total"][1:] == (1, 1, 0, 2, 15)
    assert "Not in this report: b.po is broken." in summary


def test_text_stays_text(written, tmp_path):
    book = written([hostile(text) for text in HOSTILE], notices=tuple(HOSTILE))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    texts = [str(row["Source"]) for row in rows(book)[::2]]
    assert texts == [printable(text.replace("\r", ""), keep="\n") for text in HOSTILE]
    with zipfile.ZipFile(tmp_path / "report.xlsx") as parts:
        strings = etree.fromstring(parts.read("xl/sharedStrings.xml"))
    assert not any("_x0" in text for text in strings.itertext())


@pytest.mark.parametrize(
    ("filler", "whole"),
    [("a" * 16_000, True), ("😀" * 9000, False), ("\x00" * 9000, False), ("軸" * 50_000, False)],
    ids=range(4),
)
def test_a_text_too_long_for_a_cell_is_cut_around_its_span(written, filler, whole):
    (row,) = rows(written([result(filler * 2, f"{filler}150{filler}", ("150",))]))
    assert runs(row["Target"], "u") == ["150"]
    for name in ("Source", "Target"):
        assert len(str(row[name]).encode("utf-16-le")) <= 2 * 32_767
        assert ("…" not in str(row[name])) == whole


def test_many_issues_in_one_long_segment_stay_small(written):
    words = [f"w{number}." for number in range(3000)]
    listed = rows(written([result("s", " ".join(words), *[(word,) for word in words[:60]])]))
    assert [runs(row["Target"], "u") for row in listed] == [[word] for word in words[:60]]
    assert len(str(listed[-1]["Target"])) < 700


def test_an_empty_job(written):
    assert rows(written([])) == []


@pytest.mark.parametrize("writer", [html, xlsx])
def test_a_report_that_cannot_be_written_says_so(writer, tmp_path):
    with pytest.raises(PosteditError, match="Cannot write"):
        writer.write(run_of([]), tmp_path / "missing" / "report")
    assert not list(tmp_path.iterdir())
