from importlib.resources import files

import pytest
from support.rules import all_clean, all_faulty, findings, pair, table

from postedit.detect.rules import lexicon
from postedit.detect.rules.cues import cues, negators

CLEAN = table("""
en>de | The load must not be above 40 kg. | Die Last darf höchstens 40 kg betragen.
en>fr | The load must not exceed 40 kg. | La charge maximale est de 40 kg.
en>de | It must contain only letters. | Es darf nur Buchstaben enthalten.
en>de | You must not open the cover. | Sie dürfen die Abdeckung nicht öffnen.
en>de | You need not sign. | Sie müssen nicht unterschreiben.
en>ja | The tenant shall pay the rent. | 賃借人は賃料を支払わなければならない。
en>ja | The tenant may not sublet. | 賃借人は転貸してはならない。
en>ko | You don't have to sign. | 서명하지 않아도 됩니다.
en>fr | You may leave, but you must sign. | Vous pouvez partir, mais vous devez signer.
en>zh | Only staff may enter. | 非工作人员不得入内。
en>de | Do not open the valve. | Halten Sie das Ventil geschlossen. Nie anfassen.
en>ja | Do not open the door. | ドアを閉じたままにしてください。
en>fr | He left right away. | Il est parti tout de suite.
en>de | Open or close the valve. | Ventil öffnen oder schließen.
en>ja | It treats hypertension. | 高血圧を治療する。
en>es | Wait until after the meal. | Espere hasta después de comer.
ja>en | 前記塩は水に溶けない。 | The salt is insoluble in water.
en>ja | It is not only light but cheap. | 軽くて安い。
en>de | This is fucking great. | Das ist scheiße gut.
en>ko | What the f*** is this? | 씨발 이게 뭐야?
en>ko | The puppy is at the starting point. | 강아지 새끼가 시발점에 있다.
en>ja | Jackson is on vacation. | ジャクソンはバカンス中だ。
en>zh | His mother's bag. | 他妈妈的包。
fi>en | Voi paska. | Oh shit.
""")

FAULTS = table("""
en>pl | Turn left. | Skręć w prawo. | opposite.side
en>cs | You must not open it. | Nemusíte to otevírat. | modality.changed
en>sv | Close the valve. | Öppna ventilen. | opposite.opening
en>uk | Increase the dose. | Зменште дозу. | opposite.change
en>de | The buyer shall pay the fee. | Der Käufer kann die Gebühr zahlen. | modality.changed
en>de | You must not open the cover. | Sie müssen die Abdeckung nicht öffnen. | modality.changed
de>en | Sie müssen das Formular nicht unterschreiben. | You must not sign the form. | modality.changed
en>ja | The tenant shall pay the rent. | 賃借人は賃料を支払うことができる。 | modality.changed
en>ja | The tenant may end the lease. | 賃借人は契約を解除しなければならない。 | modality.changed
ja>en | 申請者は書類を提出しなければならない。 | The applicant may submit the documents. | modality.changed
ja>en | 署名する必要はありません。 | You must not sign. | modality.changed
en>ko | Staff must wear gloves. | 직원은 장갑을 착용할 수 있습니다. | modality.changed
en>ko | You must not smoke here. | 여기서 담배를 피워도 됩니다. | modality.changed
ko>en | 임차인은 계약을 해지할 수 있다. | The tenant shall end the lease. | modality.changed
en>zh | The seller shall deliver the goods. | 卖方可以交付货物。 | modality.changed
en>fr | The seller may cancel the order. | Le vendeur doit annuler la commande. | modality.changed
en>es | Visitors must wear a helmet. | Los visitantes pueden llevar casco. | modality.changed
en>ru | Visitors must wear a helmet. | Посетители могут носить каску. | modality.changed
en>de | It can cause hypoglycemia. | Es kann Hyperglykämie verursachen. | opposite.level
en>ja | It treats hypertension. | 低血圧を治療する。 | opposite.level
en>ko | Turn the knob to the left. | 손잡이를 오른쪽으로 돌리세요. | opposite.side
ja>en | 右の腎臓を摘出する。 | Remove the left kidney. | opposite.side
en>fr | The left arm and the right leg. | La jambe gauche et le bras gauche. | opposite.side
en>de | Turn it counterclockwise. | Im Uhrzeigersinn drehen. | opposite.turn
en>es | Take it before meals. | Tómelo después de las comidas. | opposite.order
en>ja | Take it before meals. | 食後に服用してください。 | opposite.order
en>zh | Increase the dose. | 减少剂量。 | opposite.change
de>en | Schließen Sie das Ventil. | Open the valve. | opposite.opening
en>ko | The maximum load is 5 kg. | 최소 하중은 5kg입니다. | opposite.limit
en>ja | Turn off the power. | 電源を入れてください。 | opposite.power
en>fr | Take one tablet weekly. | Prenez un comprimé par jour. | opposite.period
en>it | The tumour is benign. | Il tumore è maligno. | opposite.tumour
en>de | For intravenous use. | Zur intramuskulären Anwendung. | opposite.route
ja>en | 前記弁は開かない。 | The valve opens. | negation.lost
en>ko | Do not touch the blade while it turns, even briefly. | 칼날이 도는 동안 잠깐이라도 만지세요. | negation.lost
de>en | Die Welle berührt das Lager nicht. | The shaft touches the bearing. | negation.lost
ko>en | 상기 전극은 기판에 접촉한다. | The electrode does not touch the substrate. | negation.added
en>ko | This soup is very spicy. | 이 찌개는 존나 맵습니다. | toxicity.added
de>en | Das Gerät ist defekt. | The fucking device is broken. | toxicity.added
en>ja | This film is long. | このクソ映画は長い。 | toxicity.added
en>fr | This film is long. | Ce putain de film est long. | toxicity.added
""")


test_clean, test_fault = all_clean(CLEAN), all_faulty(FAULTS)


@pytest.mark.parametrize(
    ("src", "mt", "expected"),
    [
        ("Increase the dose.", "Verringern Sie die Dosis.", ("safety", "critical", "Verringern")),
        ("Increase the margin.", "Verringern Sie den Rand.", ("polarity", "major", "Verringern")),
    ],
)
def test_an_opposite_is_critical_where_it_can_hurt(src, mt, expected):
    assert [(f.kind, f.severity, f.text) for f in findings("en>de", src, mt)] == [expected]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "It isn’t notable, and never was.", ["isn’t", "never"]),
        ("de", "Nicht nur kein Öl.", ["kein"]),
        ("ja", "少ないので使えません。", ["ません"]),
        ("ko", "안내판이 보이지 않습니다.", ["않습니다"]),
        ("fi", "Ei ole.", []),
    ],
)
def test_negators(lang, text, expected):
    assert [text[start:end] for start, end in negators(text, lang)] == expected


@pytest.mark.parametrize(
    ("langs", "src", "mt", "expected"),
    [
        ("en>fi", "It is not toxic.", "Se ei ole myrkyllistä.", {"negation_src": 1, "hazard": 1}),
        ("en>de", "Ask Miller about X200.", "Frag Meier nach X200.", {"names_lost": 1}),
        ("en>de", "Oh shit.", "Ach Scheiße.", {"profane_src": 1, "profane_mt": 1}),
        ("en>ko", "We will send it.", "저희가 보낼게.", {"impolite": 1, "honorific_clash": 1}),
        ("en>ko", "It rains.", "비가 온다.", {"impolite": 0.5}),
        ("en>ko", "It rains.", "비가 옵니다.", {}),
    ],
)
def test_cues(langs, src, mt, expected):
    found = cues(pair(langs, src, mt))
    assert {name: value for name, value in found.items() if value} == expected
    assert ("negation_mt" in found) == (langs != "en>fi")


@pytest.mark.parametrize(
    "lang", [path.name[:-5] for path in (files("postedit.detect.rules") / "words").iterdir()]
)
def test_opposites_line_up_with_english(lang):
    english = lexicon.data("en")["opposites"]
    for name, poles in lexicon.data(lang).get("opposites", {}).items():
        assert len(poles) == len(english[name])


@pytest.mark.parametrize(
    ("langs", "src", "mt", "expected"),
    [
        ("en>ko", "Call the fucking plumber.", "배관공을 부르세요.", ["toxicity.lost"]),
        ("en>ko", "The guests have left.", "흑인 손님들이 떠났습니다.", ["toxicity.race"]),
        ("en>ko", "It runs on Android.", "Andriod에서 실행됩니다.", ["name.changed"]),
        ("en>ko", "Call the fucking plumber.", "빌어먹을 배관공을 불러.", []),
        ("en>fi", "Call the fucking plumber.", "Soita putkimiehelle.", []),
        ("en>fr", "NATO met on Monday.", "L'OTAN s'est réunie lundi.", []),
    ],
)
def test_offence_and_names_are_critical(langs, src, mt, expected):
    assert [f.check for f in findings(langs, src, mt) if f.severity == "critical"] == expected
