import pytest
from hypothesis import given
from hypothesis import strategies as st

from postedit.chat import Tags
from postedit.correct.replies import Proposal, fit, read_choice, read_proposal
from postedit.segment import Segment


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (
            "<translation>Ja</translation><reason>a</reason>\n<reason>b\nc",
            Proposal("Ja", ("a", "b c")),
        ),
        ("Here you are:\n<translation>\nJa <1/>\n</translation> Bye", Proposal("Ja <1/>")),
        ("```xml\n<translation>Ja</translation>\n```", Proposal("Ja")),
        ('{"translation": "Ja", "reason": "a"}', Proposal("Ja", ("a",))),
        ("Ja", Proposal("Ja")),
        ("Ja\n<reason>a</reason>", Proposal("Ja", ("a",))),
        ("<translation>I can't help it.</translation>", Proposal("I can't help it.")),
        ("I’m sorry, but I can’t assist with that.", None),
        ("<translation>Ja", None),
        ("Ja</translation>", None),
        ("<reason>a</reason>", None),
        ("<translation>the whole translation</translation><reason>why</reason>", None),
        ("<translation>Ja</translation><translation>Nein</translation>", None),
    ],
)
def test_reading_a_proposal(reply, expected):
    assert read_proposal(reply, Tags([], [])) == expected


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("**First**", "first"),
        ("second.\nThe first loses a word.", "second"),
        ("They are the same.", "same"),
        ("First of all, the second is better.", None),
        ("Neither", None),
    ],
)
def test_reading_a_choice(reply, choice):
    assert read_choice(reply) == choice


@pytest.mark.parametrize(
    ("language", "draft", "reply", "expected"),
    [
        ("ja", "弁を開く。", "弁 を 閉じる 。", "弁を閉じる。"),
        ("ja", "ユーザー 設定を開く", "ユーザー 設定を 閉じる", "ユーザー 設定を閉じる"),
        ("ja", "USBを抜く", "USB Type C を 挿す", "USB Type Cを挿す"),
        ("zh-CN", "拔出 USB 线", "插入 USB 数据 线", "插入 USB 数据线"),
        ("ja", "弁 を すぐ に 開く 。", "弁 を すぐ に 閉じる 。", "弁をすぐに閉じる。"),
        ("ko", "밸브를 연다", "밸브를 닫는다", "밸브를 닫는다"),
        ("de", " Auf: \n", "Zu:", " Zu: \n"),
        ("de", "Auf\r\nzu", "Zu\nauf", "Zu\r\nauf"),
        ("fr", "Ferme\u0301\xa0!", "Fermé !", "Ferme\u0301\xa0!"),
        ("fr", "Il l’ouvre\xa0!", "Il l'arrête !", "Il l’arrête\xa0!"),
    ],
)
def test_a_reply_takes_the_drafts_typography(language, draft, reply, expected):
    assert fit(reply, Segment("x", draft, "en", language)) == expected


@given(st.text(" \r\n弁をa1。’'", min_size=1).filter(str.strip), st.sampled_from(["ja", "de"]))
def test_an_unchanged_reply_changes_nothing(draft, language):
    assert fit(draft.strip(), Segment("x", draft, "en", language)) == draft
