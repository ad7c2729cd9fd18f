import csv
import io

import pytest
from support.tables import NOTE, delimited, edit, pairs, put, read

from postedit.errors import PosteditError

ROWS = [("Close the valve, then wait.", "Ventil schließen; warten."), ('Say "go"', "Sag\nlos")]
CLEAN = [("source", "target"), *ROWS]


@pytest.mark.parametrize(
    "text",
    [
        *(delimited(CLEAN, delimiter=separator) for separator in ",;\t|"),
        delimited(CLEAN, quoting=csv.QUOTE_ALL, lineterminator="\r"),
        delimited(CLEAN).rstrip(),
        "sep=;\r\n" + delimited(CLEAN, delimiter=";"),
        'Job 12, "final"\n\nSource,en\nTarget,de\n;;\n' + delimited(CLEAN),
        delimited([CLEAN[0], (), ROWS[0], ("", ""), (" ",), CLEAN[0], ROWS[1], ()]),
        delimited([("", target, source, "") for source, target in CLEAN]),
        delimited([CLEAN[0], ("English", "German"), *ROWS]),
        delimited([("en", "de"), *CLEAN]),
        delimited(ROWS, delimiter="\t"),
        delimited(CLEAN, quoting=csv.QUOTE_ALL).replace('","', '", "').replace('"target"', "mt"),
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    path = put(tmp_path, "job.csv", text)
    assert pairs(path) == ROWS
    assert [segment.id for segment in read(path)] == ["1", "2"]
    assert pairs(edit(path, {"1": " a, b;c\td|"}, notes=["2"])) == [
        (ROWS[0][0], " a, b;c\td|"),
        ROWS[1],
    ]


@pytest.mark.parametrize(
    ("header", "options", "expected"),
    [
        (" SOURCE ,Target Text,x", {}, ("a", "b", "", "")),
        ("訳文,原文,備考", {}, ("b", "a", "", "")),
        ("No.,원문,번역문", {}, ("b", "c", "", "")),
        ("id,ja_JP,EN", {}, ("b", "c", "ja-JP", "en")),
        ("English,German,Comment", {}, ("a", "b", "en", "de")),
        ("English,German,Comment", {"tgt_lang": "en"}, ("b", "a", "de", "en")),
        ("日本語,英語,ref", {}, ("a", "b", "ja", "en")),
        ("原文（日本語）,訳文（英語）,key", {}, ("a", "b", "ja", "en")),
        ("Target: de-DE,source_en,new", {}, ("b", "a", "en", "de-DE")),
        ("Source,Portuguese (Brazil),x", {}, ("a", "b", "", "pt-BR")),
        ("src,target,mt", {}, ("a", "c", "", "")),
        ("en,mt,pe", {}, ("a", "b", "en", "")),
        ("Source language,Target language,x", {}, ("a", "b", "", "")),
        ("en,de,fr", {"src_lang": "en", "tgt_lang": "fr-CA"}, ("a", "c", "en", "fr-CA")),
        ("en,zh-CN,zh-TW", {"src_lang": "en", "tgt_lang": "zh-Hant"}, ("a", "c", "en", "zh-Hant")),
        ("key,en,id", {"tgt_lang": "id"}, ("b", "c", "en", "id")),
        ("id,src,mt", {"tgt_lang": "id"}, ("b", "c", "", "id")),
        ("en,no,x", {"tgt_lang": "no"}, ("a", "b", "en", "no")),
        ("Source,Alpha,Beta", {"mt_column": "beta"}, ("a", "c", "", "")),
        ("Source,Alpha,Beta", {"mt_column": "2"}, ("a", "b", "", "")),
        ("x,y,z", {"src_column": "z", "mt_column": "A"}, ("c", "a", "", "")),
    ],
)
def test_headers(tmp_path, header, options, expected):
    [found] = read(put(tmp_path, "job.csv", f"{header}\na,b,c\n"), **options)
    assert (found.src, found.mt, found.src_lang, found.tgt_lang) == expected


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("en,de,fr\na,b,c", {}, "any of 'en' .1., 'de' .2., 'fr' .3..*--src-column"),
        ("Source,MT,Target\na,b,c", {}, "translation could be any of.*--mt-column"),
        ("src,ref\nOne sentence.,Ein Satz.", {}, "'src' .1., 'ref' .2..*--mt-column"),
        ("Alpha,Beta\nOne sentence.,Ein Satz.", {}, "'Alpha'.*--src-column"),
        ("menu.open,Open the file now.\nmenu.quit,Quit now.", {}, "--src-column"),
        ("en,de\na,b", {"tgt_lang": "ja"}, "should be Japanese.*'de'"),
        ("src,mt\na,b", {"mt_column": "x"}, "no column 'x'.*'mt'"),
        ("src,mt\na,b", {"mt_column": "1"}, "--src-column"),
        ("src,mt\na,b\nYes, please,Ja, bitte", {}, "line 3: 4 cells.*in quotes"),
        ('src,mt\na,b\n"c,d\ne,f\n', {}, "line 3: .*never closed"),
        ('src,mt\n"Go" he said,b\n', {}, "line 2: .*--quoting none"),
        ('src\tmt\n"It begins.\ta\nIt ends."\tb\n', {}, "line 2: .*--quoting excel"),
        ("src,mt,tgt_lang\na,b,Elvish", {}, "line 2: Unknown language"),
        ("src,mt\na,b", {"separator": "::"}, "Unknown --separator"),
    ],
)
def test_an_ambiguity_is_named_with_what_settles_it(tmp_path, text, options, message):
    with pytest.raises(PosteditError, match=message):
        read(put(tmp_path, "job.csv", text), **options)


def test_a_row_of_data_is_not_taken_for_a_header(tmp_path):
    path = put(tmp_path, "job.csv", "Open,Öffnen\nSource,Herkunft\nClose,Schließen\n")
    assert len(read(path, src_column="1", mt_column="2")) == 3


def test_other_columns(tmp_path):
    path = put(
        tmp_path,
        "job.csv",
        "ID,doc,src,mt,tgt_lang,Context,Ref\nk,A,a,b,de,Button,r\nk,,c,,fr\n,B,e,f\n",
    )
    found = [(s.id, s.doc, s.mt, s.tgt_lang, s.note, s.line) for s in read(path)]
    assert found == [
        ("k", "A", "b", "de", "Button", 2),
        ("k#2", "A", "", "fr", None, 3),
        ("3", "B", "f", "", None, 4),
    ]
    assert read(path)[0].extra == {"Context": "Button", "Ref": "r"}


@pytest.mark.parametrize(
    "rows",
    [
        [('"Go," he said.', "„Los“, sagte er."), ('"Yes."', '"Ja."')],
        [('"It begins.', '"Es beginnt.'), ("It goes on.", "Weiter."), ('It ends."', 'Ende."')],
        [('"Never closed', "Nie"), ("b", "c")],
    ],
)
def test_quotes_in_a_research_tsv_are_text(tmp_path, rows):
    text = "".join(f"{src}\t{mt}\n" for src, mt in [("src", "mt"), *rows])
    path = put(tmp_path, "job.tsv", text)
    assert pairs(path) == rows
    assert edit(path, {"2": '"Neu" so'}).read_text() == text.replace(
        f"\t{rows[1][1]}\n", '\t"Neu" so\n'
    )
    with pytest.raises(PosteditError, match="without quoting"):
        edit(path, {"1": "a\tb"})


@pytest.mark.parametrize(
    ("row", "output", "expected"),
    [
        ('"a",b,"c"', "x", '"a",x,"c"'),
        ('a,"b",c', "x", 'a,"x",c'),
        ("a,b,c", 'x,"y"', 'a,"x,""y""",c'),
        ("a", "x", "a,x"),
        ("a,b,c", "-5 °C (cold)", "a,-5 °C (cold),c"),
        ("=A1,=B1,c", "=C1", "=A1,=C1,c"),
    ],
)
def test_an_edit_changes_one_cell(tmp_path, row, output, expected):
    frame = '\ufeffsrc,mt,x\r\n{}\n"d",e,f'
    out = edit(put(tmp_path, "job.csv", frame.format(row)), {"1": output})
    assert out.read_bytes().decode() == frame.format(expected)


@pytest.mark.parametrize("output", ["=1+1", " =A1", "@SUM(A1)", "-1+cmd|' /c x'!A0"])
def test_an_edit_never_makes_a_formula(tmp_path, output):
    with pytest.raises(PosteditError, match="formula"):
        edit(put(tmp_path, "job.csv", "src,mt\na,b\n"), {"1": output})


def test_notes_are_a_column_that_a_second_run_replaces(tmp_path):
    path = put(tmp_path, "job.csv", "Title\nsrc,mt,Comment\na,b,mine\nc,d\n")
    assert edit(path, notes=[]).read_bytes() == path.read_bytes()
    second = edit(edit(path, notes=["1"]), {"2": "x"}, notes=["2"])
    assert list(csv.reader(io.StringIO(second.read_text()))) == [
        ["Title"],
        ["src", "mt", "Comment", "postedit"],
        ["a", "b", "mine", ""],
        ["c", "x", "", NOTE],
    ]


def test_notes_in_a_table_without_a_header(tmp_path):
    path = put(tmp_path, "job.tsv", "It is one.\tEs ist eins.\nTwo\tZwei\n")
    second = edit(edit(path, notes=["1"]), notes=["2"])
    assert second.read_text() == f"It is one.\tEs ist eins.\t\nTwo\tZwei\tpostedit: {NOTE}\n"


def test_words_that_spell_languages_are_no_header_under_sentences(tmp_path):
    rows = [("Close the valve.", "Das Ventil schließen."), ("it", "es"), ("Go", "Los")]
    assert pairs(put(tmp_path, "job.csv", delimited(rows))) == rows


@pytest.mark.parametrize(("name", "tag"), [("KR", "ko"), ("CHT", "zh-Hant"), ("JP", "ja")])
def test_headings_that_name_a_country(tmp_path, name, tag):
    assert read(put(tmp_path, "job.csv", f"EN,{name}\na,b\n"))[0].tgt_lang == tag
