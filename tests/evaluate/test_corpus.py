import gzip

import pytest
from support.research import jsonl, text

from postedit import PosteditError, extras
from postedit.corpus import Mark, read_corpus, write_rows


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.jsonl.gz"])
def test_rows_survive_writing_and_reading(tmp_path, name):
    spans = [[0, 1], [1, 2, "Major"], [2, 3, "style", "minor"], [3, 4, "style"], [-1, -1, "none"]]
    write_rows(tmp_path / name, [{"src": "a", "mt": "𠮷\u2028b\rc", "spans": spans, "doc": 7}])
    (row,) = read_corpus(tmp_path / name, "EN", "jpn")
    assert (row.mt, row.doc, row.src_lang, row.tgt_lang) == ("𠮷\u2028b\rc", "7", "en", "ja")
    assert row.spans == (
        Mark(0, 1), Mark(1, 2, None, "major"), Mark(2, 3, "style", "minor"), Mark(3, 4, "style")
    )  # fmt: skip


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([1], "not a JSON object"),
        ({"mt": 5}, '"mt" is not text'),
        ({"mt": "ab", "spans": [[1, 3]]}, "no range of a text of 2"),
        ({"mt": "ab", "spans": [[2, 1]]}, "no range"),
        ({"mt": "ab", "words": "ab"}, "not a list"),
        ({"mt": "ab", "gaps": [3]}, "bad offset"),
        ({"mt": "ab", "label": "yes"}, "ERR or NOT"),
        ({"mt": "ab", "label": []}, "ERR or NOT"),
        ({"mt": "ab", "omission": "no"}, "true or false"),
        ({"mt": "ab", "tgt_lang": "Klingonese"}, "Unknown language"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    with pytest.raises(PosteditError, match=f"rows.jsonl:2: .*{message}"):
        read_corpus(jsonl(tmp_path / "rows.jsonl", [{"mt": "fine"}, row]))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b"\n", "is empty"),
        ("a.jsonl", '{}\n{"mt": "弁"}'.encode("cp932"), "a.jsonl:2: not UTF-8"),
        ("a.jsonl.gz", gzip.compress(b"{}\n" * 99)[:-9], "gzip is damaged"),
        ("a.docx", b"x", "is no corpus"),
        ("a.tags", b"OK\n", "Put a.mt and a.src beside it"),
        ("a.tsv", b"mt\tstart_id\tend_id\terror\nab\t0 1\t1\tmajor\n", "a.tsv:2: not one of WMT's"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(PosteditError, match=message):
        read_corpus(tmp_path / name)


@pytest.mark.parametrize(
    ("mt", "tags", "target", "spans", "gaps"),
    [
        ("a bb c", "OK BAD BAD", "a bb c", [(2, 6)], None),
        ("a bb c", "BAD OK OK BAD OK OK BAD", "a bb c", [(2, 4)], (0, 6)),
        ("a bb <EOS>", "OK BAD BAD", "a bb", [(2, 4), (4, 4)], None),
        ("a bb <EOS>", "0 0 0", "a bb", [], None),
    ],
)
def test_wmt_tags(tmp_path, mt, tags, target, spans, gaps):
    text(tmp_path / "dev.en-de.mt", [mt])
    text(tmp_path / "dev.en-de.src", ["x y"])
    text(tmp_path / "dev.en-de.source_tags", ["OK BAD"])
    (row,) = read_corpus(text(tmp_path / "dev.en-de.tags", [tags]))
    assert (row.mt, [span[:2] for span in row.spans], row.gaps) == (target, spans, gaps)
    assert (row.src_lang, row.tgt_lang, row.src_spans) == ("en", "de", (Mark(2, 3),))


@pytest.mark.parametrize(
    ("tags", "message"),
    [
        (["OK", "OK OK OK"], "dev.tags:2: 3 tags for 2 words"),
        (["OK", "OK GOOD"], "dev.tags:2: 'GOOD' is no tag"),
        (["OK"], "has 1 lines and .*dev.mt has 2"),
    ],
)
def test_tags_must_match_their_words(tmp_path, tags, message):
    text(tmp_path / "dev.mt", ["a", "b c"])
    with pytest.raises(PosteditError, match=message):
        read_corpus(text(tmp_path / "dev.tags", tags))


def test_a_missing_extra_names_its_install_command():
    extras.require("eval", "json")
    with pytest.raises(PosteditError, match=r'needs not_installed, .* pip install "\.\[eval\]"'):
        extras.require("eval", "json", "not_installed")
