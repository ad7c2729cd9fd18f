import datetime

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Protection
from support.tables import NOTE, edit, pairs, parts, read, with_parts, workbook

from postedit.errors import PosteditError
from postedit.formats import limits, open_job
from postedit.options.files import ReadOptions

SHEET = "xl/worksheets/sheet1.xml"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
JOB = [("Source", "Target"), ("One", "Eins"), ("Two", "Zwei")]


def by_hand(folder, rows, after=""):
    header = "".join(inline(name) for name in JOB[0])
    xml = f'<worksheet xmlns="{MAIN}"><sheetData><row>{header}</row>{rows}</sheetData>{after}'
    return with_parts(workbook(folder, Job=JOB), {SHEET: xml + "</worksheet>"})


def inline(text, attributes=""):
    return f'<c{attributes} t="inlineStr"><is><t>{text}</t></is></c>'


def sub(text):
    return TextBlock(InlineFont(vertAlign="subscript"), text)


def bold(text):
    return TextBlock(InlineFont(b=True), text)


def test_only_the_edited_cell_changes(tmp_path):
    old = inline("Eins", ' r="B2" s="0"')
    formula = '<c r="C2"><f>LEN(B2)</f><v>4</v></c>'
    path = by_hand(tmp_path, f'<row r="2">{inline("One")}{old}{formula}</row>', "<!-- kept -->")
    with_parts(path, {"xl/drawings/drawing1.xml": "<shape/>"})
    expected = parts(path)
    new = old.replace("<t>Eins", '<t xml:space="preserve">=1&lt;2')
    expected[SHEET] = expected[SHEET].replace(old.encode(), new.encode())
    out = edit(path, {"1": "=1<2"})
    assert list(parts(out).items()) == list(expected.items())
    cell = openpyxl.load_workbook(out).active["B2"]
    assert (cell.value, cell.data_type) == ("=1<2", "s")


def test_a_shared_string_changes_in_one_cell_only(tmp_path):
    path = by_hand(tmp_path, '<row><c t="s"><v>0</v></c><c t="s"><v>0</v></c></row>')
    relations = parts(path)["xl/_rels/workbook.xml.rels"].replace(
        b"</Relationships>",
        b'<Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/></Relationships>',
    )
    strings = (
        f'<sst xmlns="{MAIN}"><si><t>弁_x000D_</t><rPh sb="0" eb="1"><t>ベン</t></rPh></si></sst>'
    )
    with_parts(path, {"xl/_rels/workbook.xml.rels": relations, "xl/strings.xml": strings})
    assert pairs(edit(path, {"1": "valve_x0041_\x01"})) == [("弁\r", "valve_x0041_\x01")]


@pytest.mark.parametrize("target", ["", '<c r="B2" s="0"/>', '<c r="B2"></c>'])
def test_an_empty_target_is_filled(tmp_path, target):
    last = inline("x", ' r="D2"')
    out = edit(by_hand(tmp_path, f"<row>{inline('One')}{target}{last}</row>"), {"1": "Eins"})
    assert list(openpyxl.load_workbook(out).active.values)[1] == ("One", "Eins", None, "x")


def test_a_sheet_with_a_namespace_prefix(tmp_path):
    path = by_hand(tmp_path, f"<row>{inline('One')}{inline('Eins')}</row>")
    xml = parts(path)[SHEET].replace(b"<", b"<x:").replace(b"<x:/", b"</x:")
    with_parts(path, {SHEET: xml.replace(b"xmlns", b"xmlns:x")})
    out = edit(path, {"1": "Neu"}, notes=["1"])
    assert list(openpyxl.load_workbook(out).active.values)[1] == ("One", "Neu", NOTE)


@pytest.fixture
def formatted(tmp_path):
    typeface = TextBlock(InlineFont(rFont="MS Mincho"), " <1>")
    src = CellRichText("H", sub("2"), "SO", sub("4"), " is ", bold("hot"), typeface)
    mt = CellRichText(bold("Heiß"), " ist H", sub("2"), "SO")
    return workbook(tmp_path, Job=[JOB[0], (src, mt)])


def test_emphasis_is_marks_and_typefaces_are_not(formatted):
    assert pairs(formatted) == [
        ("H<1>2</1>SO<1>4</1> is <2>hot</2> <\\1>", "<2>Heiß</2> ist H<1>2</1>SO")
    ]
    out = edit(formatted, {"1": "H<1>2</1>SO<1>4</1> ist <2>heiß</2><\\2/>"})
    runs = openpyxl.load_workbook(out, rich_text=True).active["B2"].value
    assert list(runs) == ["H", sub("2"), "SO", sub("4"), " ist ", bold("heiß"), "<2/>"]


@pytest.mark.parametrize(
    "output", ["a<3>b</3>", "<1>a<2>b</2></1>", "a<1/>", "a<1>b", "x" * 32_768]
)
def test_what_a_cell_cannot_hold_is_refused(formatted, output):
    with pytest.raises(PosteditError, match="a cell"):
        edit(formatted, {"1": output})


def test_cells_that_are_not_plain_text(tmp_path):
    day = datetime.date(2021, 3, 4)
    rows = [JOB[0], (15, 0.1 + 0.2), ("4 March 2021", day), ("Heading",), ("Sum", "=1+1")]
    book = openpyxl.load_workbook(workbook(tmp_path, Job=rows))
    book.active.merge_cells("A4:B4")
    book.save(tmp_path / "job.xlsx")
    found = read(tmp_path / "job.xlsx")
    assert (found[0].src, found[0].mt) == ("15", "0.3")
    assert [segment.state for segment in found] == ["open", "skip", "skip", "skip"]


def test_a_formula_is_read_but_never_edited(tmp_path):
    path = by_hand(tmp_path, f'<row>{inline("One")}<c t="str"><f>D9</f><v>Eins</v></c></row>')
    assert [(segment.mt, segment.state) for segment in read(path)] == [("Eins", "locked")]


def test_a_protected_sheet_locks_its_locked_cells(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path, Job=JOB))
    book.active.protection.sheet = True
    book.active["B3"].protection = Protection(locked=False)
    book.save(tmp_path / "job.xlsx")
    assert [segment.state for segment in read(tmp_path / "job.xlsx")] == ["locked", "open"]


def test_the_sheet_with_a_header_is_read_and_the_others_are_named(tmp_path):
    table = [("Job 12",), (), *[(None, *row) for row in JOB]]
    job = open_job(workbook(tmp_path, Cover=[("Client", "X")], Job=table, Empty=[]), ReadOptions())
    assert [(s.id, s.line, s.mt) for s in job.segments()] == [("1", 4, "Eins"), ("2", 5, "Zwei")]
    assert "not 'Cover'" in job.remarks[0]


def test_two_fitting_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path, First=JOB, Second=[JOB[0], ("a", "b")])
    with pytest.raises(PosteditError, match=r"'First', 'Second'.*--sheet"):
        read(path)
    with pytest.raises(PosteditError, match="no sheet 'Third'"):
        read(path, sheet="Third")
    assert pairs(edit(path, {"1": "c"}, sheet="second"), sheet="2") == [("a", "c")]


def test_notes_take_a_free_column_and_are_replaced(tmp_path):
    path = workbook(tmp_path, Job=[*JOB[:2], ("Two", "Zwei", "unheaded")])
    assert edit(path, notes=[]).read_bytes() == path.read_bytes()
    second = edit(edit(path, notes=["1"]), notes=["2"])
    book = openpyxl.load_workbook(second, read_only=True)
    assert list(book.active.values) == [
        ("Source", "Target", None, "postedit"),
        ("One", "Eins", None, None),
        ("Two", "Zwei", "unheaded", NOTE),
    ]
    book.close()


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ("<worksheet>\n<row></worksheet>", "line 2"),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "outside.txt">]><a>&e;</a>', "DOCTYPE"),
        ("<a>" * 1000, "nested"),
        ('<sheetData><row><c t="s"><v>99</v></c></row></sheetData>', "damaged"),
    ],
    ids=["malformed", "entity", "deep", "missing string"],
)
def test_a_damaged_sheet_is_refused(tmp_path, xml, message):
    with pytest.raises(PosteditError, match=message):
        read(with_parts(workbook(tmp_path, Job=JOB), {SHEET: xml}))


def test_the_unzipped_size_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNZIPPED_BYTES", 2**20)
    with pytest.raises(PosteditError, match="unzips to 2 MB"):
        read(with_parts(workbook(tmp_path, Job=JOB), {"padding": bytes(2**21)}))


def test_all_fitting_sheets_are_read_and_written_on_request(tmp_path):
    second = [("No.", "Target", "Source"), (7, "Drei", "Three")]
    path = workbook(tmp_path, Cover=[("Job",)], Claims=JOB, Blank=JOB[:1], Abstract=second)
    found = read(path, sheet="all")
    assert [s.id for s in found] == ["Claims!1", "Claims!2", "Abstract!7"]
    assert len({s.doc for s in found}) == 2
    out = edit(path, {"Claims!2": "II", "Abstract!7": "III"}, notes=["Claims!1"], sheet="all")
    book = openpyxl.load_workbook(out)
    assert list(book["Claims"].values)[1:] == [("One", "Eins", NOTE), ("Two", "II", None)]
    assert list(book["Abstract"].values) == [second[0], (7, "III", "Three")]


def test_a_sheet_with_only_a_header_is_no_rival(tmp_path):
    assert pairs(workbook(tmp_path, Blank=JOB[:1], Job=JOB)) == JOB[1:]


@pytest.mark.parametrize(
    ("merges", "expected"),
    [
        (["A2:A3"], [("One", "Eins\nZwei", "locked"), ("", "Zwei", "skip")]),
        (["B2:B3"], [("One\nTwo", "Eins", "locked"), ("Two", "", "skip")]),
        (["A2:A3", "B2:B3"], [("One", "Eins", "open")]),
    ],
)
def test_a_cell_merged_down_is_checked_against_all_beside_it(tmp_path, merges, expected):
    book = openpyxl.load_workbook(workbook(tmp_path, Job=JOB))
    for area in merges:
        book.active.merge_cells(area)
    book.save(tmp_path / "job.xlsx")
    assert [(s.src, s.mt, s.state) for s in read(tmp_path / "job.xlsx")] == expected
