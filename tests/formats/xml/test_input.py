"""Encodings, and input that is refused."""

import pytest
from support.xml_files import document, tmx, tu, unit, xliff1

from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.xml import scanning

GOOD = xliff1(unit("a", "b"))


def nested(name):
    return f"<{name}>" * 300 + f"</{name}>" * 300


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n'


@pytest.mark.parametrize(
    ("top", "codec", "text", "spelled"),
    [
        ("\ufeff", "utf-8", "弁😀", "弁😀"),
        ("\ufeff" + declared("UTF-16"), "utf-16-le", "弁😀", "弁😀"),
        ("\ufeff" + declared("UTF-8"), "utf-16-be", "弁😀", "弁😀"),
        (declared("UTF-16"), "utf-16-le", "弁😀", "弁😀"),
        (declared("utf-16"), "utf-8", "弁😀", "弁😀"),
        ("\ufeff", "utf-32-le", "弁😀", "弁😀"),
        (declared("windows-1252"), "cp1252", "€弁", "€&#x5F01;"),
        (declared("Shift_JIS"), "cp932", "弁¥①〜", "弁&#xA5;&#x2460;&#x301C;"),
        (declared("Windows-31J"), "cp932", "弁①", "弁①"),
        (declared("EUC-KR"), "cp949", "밸브😀", "밸브&#x1F600;"),
        (declared("ISO-2022-JP"), "iso2022_jp", "弁", "弁"),
        (declared("GB18030"), "gb18030", "阀😀", "阀😀"),
    ],
)
def test_encodings(desk, top, codec, text, spelled):
    filler = (spelled.partition("&")[0] * 9000, "x")
    old = top + document("phrase", [filler, ("s", "t"), filler])
    new = top + document("phrase", [filler, ("s", spelled), filler])
    assert desk.write(old.encode(codec), {"2": text}) == new.encode(codec)


def test_a_character_with_two_codes_keeps_the_one_it_has(desk):
    xml = (declared("Shift_JIS") + document("phrase", [("@", "t")])).encode()
    xml = xml.replace(b"@", b"\x87\x90\xfa\x5c")
    assert desk.read(xml)[0].src == "≒纊"
    assert desk.write(xml, {"1": "u"}) == xml.replace(b">t<", b">u<")


def test_the_encoding_option_overrides_the_declaration(desk):
    xml = (declared("UTF-8") + xliff1(unit("弁", "t"))).encode("cp932")
    with pytest.raises(PosteditError, match=r"line 6: the text is not utf-8.*--encoding"):
        desk.read(xml)
    assert desk.read(xml, encoding="cp932")[0].src == "弁"


def test_small_entities_of_the_file_s_own_are_read(desk):
    xml = '<!DOCTYPE xliff [<!ENTITY co "A &amp; B">]>' + xliff1(unit("&co;", "&co; x"))
    assert desk.read(desk.write(xml, {"1": "A & B y"}))[0].src == "A & B"


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (
            GOOD.replace("</target>", "</source>"),
            "line 6, column 14: malformed XML: mismatched tag",
        ),
        (xliff1(unit("R & D", "b")), "line 5, .*a bare &"),
        (xliff1(unit("a", "&nbsp;")), "line 6, .*undefined entity"),
        (xliff1(unit("a", "&#1;")), "line 6, .*XML forbids"),
        (GOOD[:-20], "line 8, .*the file ends too early"),
        (GOOD + GOOD, "line 11, .*more after the last end tag"),
        ("source,target", "line 1, .*malformed XML"),
        (" \n", "the file ends too early"),
        (declared("EBCDIC-9") + GOOD, "unknown encoding 'EBCDIC-9'"),
        (declared("hex") + GOOD, "unknown encoding 'hex'"),
        ("<resources/>", "XML with the root <resources>. Export"),
        ("<martif/>", "TBX termbase.*--glossary"),
        ('<xliff version="3.0"/>', "XLIFF 3.0, which is not read"),
        (xliff1('<trans-unit id="1"/>'), "line 4: this trans-unit has no source"),
        (tmx('<tu><tuv xml:lang="en"/></tu>'), "line 4: this tuv has no seg"),
        ('<!DOCTYPE tmx SYSTEM "t.dtd">' + tmx(tu(("en", "&e;"))), "line 4: the entity 'e' is not"),
        ('<!DOCTYPE x [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + GOOD, "entity 'b' is not plain"),
        (f'<!DOCTYPE x [<!ENTITY a "{"a" * 101}">]>' + GOOD, "entity 'a' is not plain"),
        ('<!DOCTYPE x [<!ENTITY a "<g/>">]>' + GOOD, "entity 'a' is not plain"),
        (xliff1(nested("group")), "line 4: nested more than 200"),
        (xliff1(nested("other")), "line 4: nested more than 200"),
        (xliff1(unit(nested("g"), "")), "line 5: nested more than 200"),
        (xliff1(unit("a", "b", after=nested("alt-trans"))), "line 6: nested more than 200"),
    ],
    ids=lambda value: value[-30:],
)
def test_bad_files_are_refused_with_their_line(desk, xml, message):
    with pytest.raises(PosteditError, match=message) as refusal:
        desk.read(xml)
    assert "\n" not in str(refusal.value)
    assert str(desk.path) in str(refusal.value)


def test_nothing_outside_the_file_is_loaded(desk, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text('<!ENTITY e "secret">')
    using = xliff1(unit("&e;", "b"))
    for doctype in (
        f'<!DOCTYPE xliff [<!ENTITY e SYSTEM "{secret.as_uri()}">]>',
        f'<!DOCTYPE xliff [<!ENTITY % p SYSTEM "{secret.as_uri()}"> %p;]>',
        f'<!DOCTYPE xliff SYSTEM "{secret.as_uri()}">',
    ):
        with pytest.raises(PosteditError, match=r"none is ever loaded|is not defined"):
            desk.read(doctype + using)


@pytest.mark.parametrize(
    ("module", "limit", "xml", "message"),
    [
        (limits, "SEGMENT_CHARACTERS", xliff1(unit("a", "{}")), "a segment has 100,000 char"),
        (limits, "FILE_BYTES", xliff1(unit("a", "{}")), "the limit for this format"),
        (scanning, "UNIT_BYTES", tmx(tu(("en", "{}"))), "a unit is longer"),
        (scanning, "TAG_BYTES", xliff1("<!--{}-->"), "a tag or comment is longer"),
    ],
)
def test_limits(desk, monkeypatch, module, limit, xml, message):
    monkeypatch.setattr(module, limit, 50_000)
    desk.read(xml.format("x" * 10_000))
    with pytest.raises(PosteditError, match=message):
        desk.read(xml.format("x" * 100_000))


@pytest.mark.parametrize(
    ("limit", "piece", "message"),
    [("UNIT_TAGS", "<x/>", "more than 5,000 tags"), ("REFERENCES", "&e;", "more than 5,000 times")],
)
def test_what_grows_when_read_is_counted(desk, monkeypatch, limit, piece, message):
    monkeypatch.setattr(scanning, limit, 5000)
    xml = '<!DOCTYPE xliff [<!ENTITY e "word">]>' + xliff1(unit("{}", "b"))
    desk.read(xml.format(piece * 4000))
    with pytest.raises(PosteditError, match=message):
        desk.read(xml.format(piece * 20_000))


def test_an_embedded_original_does_not_count_as_a_unit(desk, monkeypatch):
    monkeypatch.setattr(scanning, "UNIT_BYTES", 50_000)
    header = (
        f"<header><reference><internal-file>{'x' * 200_000}</internal-file></reference></header>"
    )
    xml = GOOD.replace("<body>", header + "<body>")
    assert desk.read(desk.write(xml, {"1": "c"}))[0].mt == "c"
