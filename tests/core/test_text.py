import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postedit import PosteditError, languages, marks
from postedit.view import plain

TEXTS = st.lists(
    st.sampled_from(
        ["<1>", "</1>", "<2/>", "<", "\\", "1", ">", "a", " ", "ﾊﾞ", "Ａ", "\u200b", "e\u0301", "😀"]
    )
).map("".join)


@given(TEXTS)
def test_escaped_text_holds_no_mark_and_comes_back(text):
    assert not marks.MARK.search(marks.escape(text))
    assert marks.strip(marks.escape(text)) == text


@pytest.mark.parametrize(
    ("marked", "seen"),
    [
        ("", ""),
        ("Turn <1>left</1>.", "Turn left."),
        ("one<1/>two", "one two"),
        ("<1>Step 1</1><2>5 items</2>", "Step 1 5 items"),
        (r"a <\1> b", "a <1> b"),
        ("ﾊﾞﾙﾌﾞ１５ｍｍ", "バルブ15mm"),
        (unicodedata.normalize("NFD", "한국어"), "한국어"),
        ("close\u200bthe\u200bvalve", "close the valve"),
        ("close the val\u00adve", "close the valve"),
        ("弁を\u200b閉じる", "弁を閉じる"),
        ("می\u200cروم", "می\u200cروم"),
        ("10 m²", "10 m²"),
    ],
)
def test_plain_text(marked, seen):
    assert plain(marked).text == seen


@given(TEXTS)
def test_every_plain_character_points_into_the_original_in_order(text):
    view = plain(text)
    assert len(view.starts) == len(view.ends) == len(view.text)
    assert list(view.starts) == sorted(view.starts)
    for index, character in enumerate(view.text):
        start, end = view.span(index, index + 1)
        assert character == " " or character in unicodedata.normalize("NFKC", text[start:end])


@pytest.mark.parametrize(
    ("spelling", "tag"),
    [("ja_JP", "ja-JP"), ("JA", "ja"), ("jpn", "ja"), ("日本語", "ja"), ("zh-hant", "zh-Hant"),
     ("German", "de"), ("iw", "he"), ("de_DE.UTF-8", "de-DE"), ("KR", "ko"), ("sr_RS@latin", "sr-Latn-RS"), ("", ""), ("und", "")],
)  # fmt: skip
def test_language_spellings(spelling, tag):
    assert languages.normalise(spelling) == tag


def test_unknown_language():
    with pytest.raises(PosteditError, match="Unknown language 'xx'"):
        languages.normalise("xx")
