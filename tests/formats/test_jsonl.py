import json

import pytest
from support.tables import NOTE, edit, pairs, put, read

from postedit.errors import PosteditError


def test_fields_reach_the_segment(tmp_path):
    path = put(
        tmp_path,
        "job.jsonl",
        '{"id": 7, "src": "弁", "mt": "valve", "src_lang": "ja_JP", "doc": "a", "ref": [1]}\n\n'
        '{"id": "7", "src": 1.50, "mt": null, "tgt_lang": "German"}\n',
    )
    first, second = read(path, src_lang="ko", tgt_lang="EN")
    assert (first.id, first.src_lang, first.tgt_lang, first.doc) == ("7", "ja-JP", "en", "a")
    assert first.extra == {"ref": [1]}
    assert (second.id, second.src, second.mt, second.line) == ("7#2", "1.50", "", 3)
    assert (second.src_lang, second.tgt_lang, second.doc) == ("ko", "de", None)


@pytest.mark.parametrize(
    ("row", "options"),
    [
        ({"Source": "a", "translation": "b"}, {}),
        ({"src": "a", "target": "reference", "mt": "b"}, {}),
        ({"x": "a", "mt": "c", "y": "b"}, {"src_column": "x", "mt_column": "y"}),
    ],
)
def test_other_field_names(tmp_path, row, options):
    assert pairs(put(tmp_path, "job.jsonl", json.dumps(row)), **options) == [("a", "b")]


@pytest.mark.parametrize(
    ("line", "output", "expected"),
    [
        ('{ "n":1.0e0,"mt" :"a", "src":"\\u00e9" } ', "ü", '"\\u00fc"'),
        ('{"x":{"mt":"inner"},"src":"é\u2028","mt":"a"}', 'ü"<1>', '"ü\\"<1>"'),
        ('{"mt":"first","src":"\\"mt\\":","m\\u0074":"a"}', "b\n", '"b\\n"'),
    ],
)
def test_an_edit_changes_only_the_value(tmp_path, line, output, expected):
    text = f'\ufeff{line}\r\n\r\n{{"src": "c",   "mt": "d"}}'
    out = edit(put(tmp_path, "job.jsonl", text), {"1": output})
    assert out.read_bytes().decode() == text.replace('"a"', expected)


def test_notes_are_a_field_that_a_second_run_replaces(tmp_path):
    text = '{"src": "a", "mt": "b"}\n{"src": "c", "mt": "d", "note": "mine"}\n'
    second = edit(edit(put(tmp_path, "job.jsonl", text), notes=["1"]), notes=["2"])
    rows = [json.loads(line) for line in second.read_text().splitlines()]
    assert [row.get("postedit") for row in rows] == [None, [NOTE]]
    assert read(second)[1].extra == {"note": "mine"}
    assert edit(second, notes=[]).read_text() == text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"src": "a", "mt": "b",}', "not valid JSON"),
        ('[{"src": "a", "mt": "b"}]', "JSON list"),
        ("7", "not a JSON object"),
        ('{"src": "a"}', "no field 'mt'.*--mt-column"),
        ('{"src": "a", "mt": ["b"]}', "'mt' is not text"),
        ('{"src": "a", "mt": "\\ud83d"}', "half of a character"),
        ('{"src": "a", "mt": "b", "tgt_lang": "Elvish"}', "Unknown language"),
        ('{"src": "a", "mt": "b", "x": ' + "[" * 300 + "]" * 300 + "}", "nested"),
        ('{"x": ' + "[" * 100_000, "nested"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_row_is_refused_by_line(tmp_path, line, message):
    with pytest.raises(PosteditError, match=f"line 2: .*{message}"):
        read(put(tmp_path, "job.jsonl", '{"src": "a", "mt": "b"}\n' + line))


def test_fields_named_after_the_languages(tmp_path):
    path = put(tmp_path, "job.jsonl", '{"en": "valve", "de": "Ventil", "ja": "弁"}\n')
    assert pairs(path, src_lang="ja", tgt_lang="en-US") == [("弁", "valve")]
