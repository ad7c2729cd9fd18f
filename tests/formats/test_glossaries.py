from dataclasses import replace

import pytest
from support.tables import put, workbook

from postedit.errors import PosteditError
from postedit.formats import MissingLanguage, read_glossary
from postedit.segment import Term

VALVE = Term("valve", ("Ventil",))
BOTH = Term("valve", ("Ventil", "Hahn"))
FLAP = Term("valve", ("Ventil",), ("Klappe",))
USB = Term("USB", ("USB",))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("valve,Ventil\n", [VALVE]),
        ("source 1,target 1\n", [Term("source 1", ("target 1",))]),
        ("# Glossary\n valve \tVentil\tA part\n", [Term("valve", ("Ventil",), note="A part")]),
        ("1,valve,Ventil\n2,valve,Hahn\n", [BOTH]),
        ("valve\tVentil\nvalve\tKlappe\tforbidden\nUSB\t\tDNT\n",
         [replace(FLAP, note="forbidden"), replace(USB, note="DNT")]),
        ("Our terms\n\nSource;Target\nvalve;Ventil|Hahn\n", [BOTH]),
        ("Term,Translation\nvalve,Ventil; Hahn\n", [BOTH]),
        ("Source term,Target 1,Target 2\nvalve,Ventil,Hahn\n", [BOTH]),
        ("en,de\nvalve,Ventil\n,Hahn\npump,\n", [BOTH]),
        ("de,en\nVentil,valve\nPumpe,\n", [VALVE]),
        ("en,de,Synonyms\nvalve,Ventil,Hahn\n", [BOTH]),
        ("id,French,German,English\n1,vanne,Ventil,valve\n", [VALVE]),
        ("Source,fr,de\nvalve,vanne,Ventil\n", [VALVE]),
        ("en,de-CH,de,de-DE\nvalve,Hahn,Ventil,\nUSB,,x,USB\n", [VALVE, USB]),
        ("en,de,Forbidden\nvalve,Ventil,Klappe\n", [FLAP]),
        ("en,de,Forbidden\nvalve,Ventil,no\nvalve,Klappe,yes\n", [FLAP]),
        ("en,de,Status\nvalve,Klappe,Deprecated\nvalve,Ventil,approved\n", [FLAP]),
        ("en,de,forbidden (de),forbidden (en)\nvalve,Ventil,Klappe,tap\n",
         [FLAP, replace(FLAP, source="tap")]),
        ("en,status,de,status\nvalve,deprecated,Ventil,\nvalve,,Klappe,forbidden\n", [FLAP]),
        ("en,de,Status\nvalve,Ventil,admitted\nUSB,,do not translate\n", [VALVE, USB]),
        ("en,de,DNT\nUSB,,x\nvalve,Ventil,\n", [USB, VALVE]),
        ("en,de,Translatable\nUSB,,no\nvalve,Ventil,yes\n", [USB, VALVE]),
        ("en,de,forbidden\n,,billig\n", [Term("", (), ("billig",))]),
        ("Do not translate\nUSB\n", [USB]),
        ("Forbidden\nbillig\nmies\n", [Term("", (), ("billig", "mies"))]),
        ("src,tgt,target language\nvalve,vanne,fr\nvalve,Ventil,de\n", [VALVE]),
    ],
)  # fmt: skip
def test_tables(tmp_path, text, expected):
    assert read_glossary(put(tmp_path, "terms.csv", text), "en-US", "de-DE") == expected


@pytest.mark.parametrize(
    ("header", "src", "tgt"),
    [("en,de", "", ""), ("de,en", "", "de"), ("en,id", "en", "id"), ("原文,訳文", "ja", "")],
)
def test_languages_that_the_job_leaves_open(tmp_path, header, src, tgt):
    row = "Ventil,valve" if header == "de,en" else "valve,Ventil"
    assert read_glossary(put(tmp_path, "terms.csv", f"{header}\n{row}"), src, tgt) == [VALVE]


def test_a_japanese_glossary_from_excel(tmp_path):
    path = put(tmp_path, "terms.csv", "日本語,英語\r\n弁,valve\r\n", "cp932")
    assert read_glossary(path, "ja", "en") == [Term("弁", ("valve",))]


def test_every_sheet_with_a_header_is_read(tmp_path):
    path = workbook(
        tmp_path,
        About=[("Owner", "Someone")],
        Parts=[("English", "German"), ("valve", "Ventil\nHahn")],
        Names=[("Do not translate",), ("USB",)],
    )
    assert read_glossary(path, "en", "de") == [BOTH, USB]


OLD_TBX = """<!DOCTYPE martif SYSTEM "absent.dtd"><martif><text><body>
<termEntry><descrip type="definition">A part</descrip>
 <langSet xml:lang="en"><ntig><termGrp><term>valve</term></termGrp></ntig></langSet>
 <langSet xml:lang="fr"><tig><term>vanne</term></tig></langSet>
 <langSet xml:lang="DE"><tig><term>Hahn</term></tig>
  <tig><term>Klappe</term>
   <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
  <tig><term>Ven<hi>til</hi></term>
   <termNote type="normativeAuthorization">preferredTerm</termNote></tig></langSet></termEntry>
<termEntry><descrip type="x-doNotTranslate">true</descrip>
 <langSet xml:lang="en"><tig><term>USB</term></tig></langSet></termEntry>
</body></text></martif>"""
NEW_TBX = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:m="urn:min"><text><body>
<conceptEntry><m:definition>A part</m:definition>
 <langSec xml:lang="en-GB"><termSec><term>valve</term></termSec></langSec>
 <langSec xml:lang="de-DE"><termSec><term>Ventil</term></termSec>
  <termSec><term>Hahn</term></termSec>
  <termSec><term>Klappe</term><m:administrativeStatus>supersededTerm-admn-sts
  </m:administrativeStatus></termSec></langSec></conceptEntry>
<conceptEntry><langSec xml:lang="en-GB"><termSec><term>USB</term>
 <termNote type="translatable">no</termNote></termSec></langSec></conceptEntry>
</body></text></tbx>"""


@pytest.mark.parametrize("text", [OLD_TBX, NEW_TBX], ids=["2008", "2019"])
def test_tbx(tmp_path, text):
    assert read_glossary(put(tmp_path, "terms.tbx", text), "en", "de-DE") == [
        Term("valve", ("Ventil", "Hahn"), ("Klappe",), "A part"),
        USB,
    ]


def test_tbx_loads_no_outside_entity(tmp_path):
    outside = put(tmp_path, "outside.txt", "private")
    declaration = f'[<!ENTITY e SYSTEM "{outside.as_uri()}">]'
    text = OLD_TBX.replace('SYSTEM "absent.dtd"', declaration).replace("Hahn", "&e;")
    with pytest.raises(PosteditError, match="line 5"):
        read_glossary(put(tmp_path, "terms.tbx", text), "en", "de")


@pytest.mark.parametrize(
    ("name", "text", "src", "tgt", "error", "message"),
    [
        ("a.csv", "en,fr\nvalve,vanne", "en", "de", MissingLanguage, "no German terms"),
        ("a.csv", "en,zh-CN\nvalve,阀", "en", "zh-TW", MissingLanguage, "only en, zh-CN"),
        ("a.csv", "en,de,fr\na,b,c", "en", "", PosteditError, "--tgt-lang"),
        ("a.csv", "a,b,c,d\ne,f,g,h", "en", "de", PosteditError, "it has 4"),
        ("a.csv", "USB\nHDMI", "en", "de", PosteditError, "Do not translate"),
        ("a.csv", "Term,Definition\nvalve,A part", "en", "de", PosteditError, "their languages"),
        ("a.csv", 'en,de\na,"b', "en", "de", PosteditError, "line 2.*Save the glossary"),
        ("a.csv", "en,de\nnut,Mutter\nbolt, long,Bolzen", "en", "de", PosteditError, "line 3"),
        ("a.tbx", "<martif>\n<a></martif>", "en", "de", PosteditError, "line 2"),
        ("a.tbx", "<xliff/>", "en", "de", PosteditError, "no TBX terms"),
        ("a.sdltb", "x", "en", "de", PosteditError, "Export it as TBX"),
    ],
)  # fmt: skip
def test_refusals(tmp_path, name, text, src, tgt, error, message):
    with pytest.raises(error, match=message):
        read_glossary(put(tmp_path, name, text), src, tgt)


@pytest.mark.parametrize(
    ("text", "forbidden"),
    [
        ("valve,Ventil,EN,DE\nvalve,vanne,EN,FR\n", ()),
        ("valve,Ventil,en,de\n", ()),
        ("id,note,en,de\n1,,valve,Ventil\n", ()),
        ("CID,en,forbidden,de,forbidden\n1,valve,false,Ventil,false\n1,,,Hahn,true\n", ("Hahn",)),
        (
            "Entry_ID,English,Term_Info,German,Term_Info,German,Term_Info\n"
            "1,valve,CasePermissive,Ventil,CasePermissive,Hahn,CasePermissive;NonTerm\n",
            ("Hahn",),
        ),
    ],
    ids=["DeepL", "DeepL, one row", "no DeepL", "Phrase", "memoQ"],
)
def test_exports_of_tools(tmp_path, text, forbidden):
    terms = read_glossary(put(tmp_path, "terms.csv", text), "en", "de")
    assert [(t.source, t.allowed, t.forbidden) for t in terms] == [
        ("valve", ("Ventil",), forbidden)
    ]
