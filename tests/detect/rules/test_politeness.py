import pytest
from support.rules import pair, table

from postedit.detect.politeness import Politeness

POLITE = {
    "ko": ["문을 닫으십시오.", "전원이 켜집니다.", "잠시 기다려 주세요.", "감사합니다."],
    "ja": ["扉を閉めてください。", "電源が入ります。", "設定は以上です。", "保存しました。"],
    "de": ["Schließen Sie die Tür.", "Wir danken Ihnen.", "Das ist Ihr Konto."],
    "fr": ["Fermez la porte.", "Nous vous remercions.", "Voici votre compte."],
    "es": ["Seleccione un archivo.", "Gracias a usted.", "Haga clic aquí."],
}


def document(lang, targets):
    return [pair(f"en>{lang}", "A sentence.", mt) for mt in targets]


@pytest.mark.parametrize(
    ("lang", "mt", "text"),
    table("""
ko | 빨리 문 닫아 줘. | 줘
ko | 전원이 꺼진다. | 꺼진다
ko | 감사합니다. 이제 끝났어. | 끝났어
ja | 電源が切れる。 | る
ja | もう終わったよ。 | たよ
de | Gib dein Passwort ein. | Gib
fr | Voici ton mot de passe. | ton
es | Aquí tienes la clave. | tienes
"""),
)
def test_a_break_with_the_document(lang, mt, text):
    pairs = document(lang, [*POLITE[lang], mt])
    politeness = Politeness(pairs, None)
    found = [(p.mt, f.text, f.severity) for p in pairs for f in politeness.check(p)]
    assert found == [(mt, text, "major")]
    assert politeness.register == "formal"


@pytest.mark.parametrize(
    ("lang", "src", "mt"),
    table("""
ko | He said "go". | 그는 "빨리 가자."라고 말했습니다.
ko | Closing the door | 문을 닫는다
ko | 1. Close the door. | 1. 문을 닫는다.
ko | Image. | 이미지.
ja | "It is over." | 「もう終わったよ。」
ja | Save the file | ファイルを保存する。
ja | Yes. It is. | はい。そうです。
de | He asked: "Are you there?" | Er fragte: „Bist du da?“
fr | The tone is right. | Le ton est juste.
"""),
)
def test_quotations_headings_and_list_items_are_no_breaks(lang, src, mt):
    politeness = Politeness(document(lang, POLITE[lang]), None)
    assert list(politeness.check(pair(f"en>{lang}", src, mt))) == []


@pytest.mark.parametrize(
    ("lang", "targets", "register", "severities"),
    [
        ("ja", ["弁を閉じる。", "軸が回る。", "これは例である。", "軸が止まります。"], None, ["minor"]),
        ("de", ["Du bist da.", "Dein Konto.", "Für dich.", "Wir danken Ihnen."], "informal", ["major"]),
        ("ko", [*POLITE["ko"], "뭐야?", "끝났어.", "가자."], None, []),
        ("ko", ["감사합니다.", "끝났어."], None, []),
        ("fi", ["Kiitos."] * 5, None, []),
        ("ko", [], None, []),
    ],
)  # fmt: skip
def test_only_a_clear_majority_sets_the_level(lang, targets, register, severities):
    pairs = document(lang, targets)
    politeness = Politeness(pairs, None)
    assert politeness.register == register
    assert [f.severity for p in pairs for f in politeness.check(p)] == severities


@pytest.mark.parametrize("lang", POLITE)
def test_the_register_asked_for_overrules_the_document(lang):
    pairs = document(lang, POLITE[lang])
    politeness = Politeness(pairs, "informal")
    assert politeness.register == "informal"
    assert [f.check for p in pairs for f in politeness.check(p)] == ["politeness.register"] * len(
        pairs
    )


@pytest.mark.parametrize(
    ("mt", "texts"),
    [
        ("니 부서에서 팩스를 받았습니다.", ["니"]),
        ("저희가 고객님께 연락할게.", ["연락할게"]),
        ("저희가 고객님께 연락드리겠습니다.", []),
        ("내가 너한테 연락할게.", []),
    ],
)
def test_honorifics_can_clash_in_one_segment(mt, texts):
    assert [f.text for f in Politeness([], None).check(pair("en>ko", "A sentence.", mt))] == texts


@pytest.mark.parametrize(
    ("src", "mt", "expected"),
    [
        ("We would like to see the plan.", "계획을 보고 싶다.", [("politeness.blunt", "critical")]),
        ("We got the order.", "귀사의 주문을 받았다.", [("politeness.blunt", "critical")]),
        ("It is fast.", "겁나 빠릅니다.", [("politeness.clash", "critical")]),
        ("We would like to see the plan.", "계획을 보고 싶습니다.", []),
        ("The firm got the order.", "그 회사는 주문을 받았다.", []),
    ],
)
def test_rudeness_is_critical_without_a_document(src, mt, expected):
    found = Politeness([], None).check(pair("en>ko", src, mt))
    assert [(f.check, f.severity) for f in found] == expected


def test_a_rude_break_is_critical():
    politeness = Politeness(document("ko", POLITE["ko"]), None)
    (finding,) = politeness.check(pair("en>ko", "Close the door.", "문 닫아라."))
    assert (finding.check, finding.severity) == ("politeness.document", "critical")
