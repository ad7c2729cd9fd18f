import io
import re
import tracemalloc

import pytest
from support.xml_files import finding, tmx, tu

from postedit.errors import PosteditError
from postedit.formats import Change
from postedit.options.files import WriteOptions

MEMORY = tmx(
    tu(("ja", "弁"), ("EN-US", "valve"), ("en-GB", "tap"), ("de", "Ventil"))
    + tu(("de", "Welle"), ("en-US", "shaft"), attributes=' tuid="t2"'),
    srclang="en-US",
)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            {},
            [
                ("1:ja", "valve", "弁"), ("1:en-GB", "valve", "tap"), ("1:de", "valve", "Ventil"),
                ("2", "shaft", "Welle"),
            ],
        ),
        ({"tgt_lang": "de-DE"}, [("1:de", "valve", "Ventil"), ("2", "shaft", "Welle")]),
        ({"src_lang": "en", "tgt_lang": "ja"}, [("1:ja", "valve", "弁"), ("2", "shaft", "")]),
        (
            {"src_lang": "de", "tgt_lang": "en-GB"},
            [("1:en-GB", "Ventil", "tap"), ("2", "Welle", "")],
        ),
        ({"tgt_lang": "en-US"}, [("1:en-US", "弁", "valve"), ("2", "Welle", "shaft")]),
    ],
)  # fmt: skip
def test_languages_choose_the_pairs(desk, options, expected):
    segments = desk.read(MEMORY, **options)
    assert [(s.id, s.src, s.mt) for s in segments] == expected
    assert all(s.state == ("approved" if s.mt else "skip") and s.doc is None for s in segments)
    assert segments[-1].number == "t2"


def test_a_language_that_is_not_there_is_named(desk):
    with pytest.raises(PosteditError, match="from ja, EN-US, en-GB, de, en-US"):
        desk.read(MEMORY, tgt_lang="ko")


def test_with_any_source_language_the_first_unit_sets_the_direction(desk):
    xml = tmx(tu(("ko", "a"), ("en", "b")) + tu(("en", "d"), ("ko", "c")), srclang="*all*")
    segments = desk.read(xml.replace("xml:lang", "lang"))
    assert [(s.src, s.src_lang, s.tgt_lang) for s in segments] == [(x, "ko", "en") for x in "ac"]


def test_two_variants_in_one_language_have_their_own_ids(desk):
    segments = desk.read(tmx(tu(("en", "a"), ("de", "b"), ("de", "c"), ("x-mine", "d"))))
    assert [(s.id, s.tgt_lang) for s in segments] == [
        ("1:de", "de"), ("1:de#3", "de"), ("1:x-mine", ""),
    ]  # fmt: skip


def test_an_edit_changes_one_variant_and_says_who_made_it(desk):
    written = desk.write(MEMORY, {"1:de": "Klappe"})
    stamp = re.search(r' changeid="postedit" changedate="\d{8}T\d{6}Z"', written)[0]
    assert written == MEMORY.replace('"de"><seg>Ventil', f'"de"{stamp}><seg>Klappe')


def test_notes_stand_in_their_variant(desk):
    xml = MEMORY.replace("<seg>Welle", "<note>Theirs</note><seg>Welle")
    written = desk.write(xml, {"2": Change(notes=(finding("Welle", "Welle"),))}, annotate=True)
    assert re.search("<note>Theirs</note><note>postedit: Major[^<]*</note><seg>Welle", written)
    assert desk.read(written)[-1].note == "Theirs"


def test_memory_does_not_grow_with_the_file(desk):
    class Sink(io.RawIOBase):
        def write(self, data):
            return len(data)

    job = desk.open(tmx(tu(("en", "word " * 400), ("de", "Wort " * 400)) * 3000))
    next(job.segments())
    tracemalloc.start()
    count = sum(1 for _ in job.segments())
    job.write(Sink(), {"3000": Change("neu")}, WriteOptions(), annotate=True)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 3000
    assert peak < desk.path.stat().st_size / 4


@pytest.mark.parametrize(
    ("asked", "checked"),
    [
        ("de", ["de-DE", "de-CH", "de"]),
        ("de-CH", ["de-CH", "de"]),
        ("zh-CN", ["zh-CN"]),
        ("zh-Hant", ["zh-TW"]),
    ],
)
def test_another_regions_variant_is_not_the_target(desk, asked, checked):
    tags = ("de-DE", "de-CH", "de", "zh-CN", "zh-TW")
    found = desk.read(tmx("".join(tu(("en", "a"), (tag, "b")) for tag in tags)), tgt_lang=asked)
    assert [s.tgt_lang for s in found if s.state != "skip"] == checked
