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
        ("Ja</translation>", Proposal("Ja")),
        ("<translation>Ja<reason>a</reason>", Proposal("Ja", ("a",))),
        ("Das kann ich leider nicht übersetzen.", None),
        ("죄송하지만 도와드릴 수 없습니다.", None),
        ("<reason>a</reason>", None),
        ("<translation>the whole translation</translation><reason>why</reason>", None),
        ("<translation>Ja</translation><translation>Nein</translation>", None),
    ],
)
def test_reading_a_proposal(reply, expected):
    assert read_proposal(reply, Tags([], []), Segment("x", "y")) == expected


@pytest.mark.parametrize("text", ["Das Ventil ist zu.", "弁は<1>閉じて</1>いる。", "밸브가 닫혔다"])
@pytest.mark.parametrize(
    "packaging",
    [
        '"@"',
        "「@」",
        "**@**",
        "> @",
        "German: @",
        "**Corrected translation:** @",
        "修正後の翻訳：@",
        "수정된 번역: @",
        "Hier ist die korrigierte Übersetzung:\n@",
        'Sure! Here is the corrected translation:\n\n"@"',
        "The verb is wrong.\n\nCorrected translation:\n@",
        "### Translation\n@\n\n### Reason\nThe verb.",
        "Try this:\n```\n@\n```\nDone.",
        "@\n\nNote: the verb was wrong.",
        "@\n\n---\n(I changed the verb.)",
        "<reason>a</reason>\n@",
        '<Translation lang="de">@</Translation>',
        '<translation>"@"</translation>',
        "<translation><![CDATA[@]]></translation>",
        "&lt;translation&gt;@&lt;/translation&gt;",
        "<draft>@</draft>",
        'Here you go:\n{"corrected_translation": "@"}',
        '[{"id": 1, "text": "@"}]',
    ],
)
def test_packaging_is_taken_off(packaging, text):
    segment = Segment("The valve is shut.", "Das Ventil ist offen.", "en", "de")
    assert read_proposal(packaging.replace("@", text), Tags([], []), segment).text == text


@pytest.mark.parametrize(
    ("source", "reply"),
    [
        ("“Shut it.”", '"Mach zu."'),
        ("Shut, not open", '"Zu", nicht "offen"'),
        ("Translation: pending", "Übersetzung: ausstehend"),
        ("Result: none", "Result: keins"),
        ("It is shut. Note: it is hot.", "Es ist zu.\nHinweis: Es ist heiß."),
        ("It is shut. It is hot.", "Es ist zu.\nEs ist heiß."),
        ("Shut.\nNote: hot", "Zu.\nHinweis: heiß"),
        ("Be careful, it is hot.", "Vorsicht: Es ist heiß."),
        ("> Shut it.", "> Mach zu."),
        ('Send {"text": "hi"}', 'Sende {"text": "hi"}'),
        ("Use <output>x</output>", "Nimm <output>x</output>"),
        ("I can't help you.", "Ich kann dir nicht helfen."),
    ],
)
def test_what_may_belong_to_the_translation_stays(source, reply):
    assert read_proposal(reply, Tags([], []), Segment(source, "", "en", "de")).text == reply


def test_a_json_string_is_decoded():
    assert read_proposal('"Gr\\u00fcn"', Tags([], []), Segment("Green", "Rot")).text == "Grün"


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
        ("de", "A & B<1/>", "A &amp; C &lt; D<1 />", "A & C < D<1/>"),
        ("de", "A &amp; B", "A &amp; C", "A &amp; C"),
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
