import pytest
from support.patent_cases import faults, pair

from postedit.detect.document.consistency import Consistency


def flagged(pairs):
    checker = Consistency(pairs)
    return [(at, f.text) for at, each in enumerate(pairs) for f in checker.check(at, each)]


DOCUMENTS = {
    "casing": """
ja>en | ハウジングは樹脂製である。 | The housing is made of resin.
ja>en | ハウジングを開ける。 | Open the housing.
ja>en | モータはハウジングに収まる。 | The motor fits in the {housing→casing}.
ja>en | 電源を切る。 | Turn off the power.
""",
    "cold plate": """
ja>en | 冷却板を外す。 | Remove the cooling plate.
ja>en | 冷却板は熱い。 | The {cooling→cold} plate is hot.
ja>en | ねじで冷却板を固定する。 | Fix the cooling plate with screws.
ja>en | 冷却板を洗う。 | Wash the cooling plate.
""",
    "Übersicht": """
en>de | Open the dashboard. | Öffnen Sie das Dashboard.
en>de | The dashboard shows your orders. | Das Dashboard zeigt Ihre Aufträge.
en>de | Click Save. | Klicken Sie auf Speichern.
en>de | You can share the dashboard. | Sie können das Dashboard teilen.
en>de | Close the dashboard. | Schließen Sie {das Dashboard→die Übersicht}.
""",
    "バルブ": """
en>ja | Close the valve. | 弁を閉じる。
en>ja | The valve is made of brass. | 弁は真鍮製である。
en>ja | Water passes the valve. | 水が{弁→バルブ}を通る。
en>ja | Replace the valve every year. | 毎年弁を交換する。
""",
    "케이스": """
en>ko | Open the housing. | 하우징을 여십시오.
en>ko | The housing is hot. | {하우징이→케이스가} 뜨겁습니다.
en>ko | Clean the housing. | 하우징을 청소하십시오.
en>ko | Do not drop the housing. | 하우징을 떨어뜨리지 마십시오.
""",
    "外壳": """
en>zh | Open the housing. | 打开壳体。
en>zh | The housing is hot. | 壳体很热。
en>zh | Clean the housing. | 清洁{壳体→外壳}。
""",
    "holder": """
zh>en | 支架是金属的。 | The bracket is metal.
zh>en | 拆下支架。 | Remove the bracket.
zh>en | 清洁支架。 | Clean the {bracket→holder}.
""",
    "vanne": """
de>fr | Das Ventil öffnet. | La soupape s'ouvre.
de>fr | Das Ventil ist dicht. | La {soupape→vanne} est étanche.
de>fr | Prüfen Sie das Ventil. | Vérifiez la soupape.
""",
    "carrier": """
ko>en | 서셉터를 가열한다. | The susceptor is heated.
ko>en | 서셉터는 흑연이다. | The susceptor is graphite.
ko>en | 서셉터가 회전한다. | The susceptor rotates.
ko>en | 서셉터를 세정한다. | The {susceptor→carrier} is cleaned.
""",
    "screw": """
de>en | Die Feder ist weich. | The spring is soft.
de>en | Die Schraube ist lang. | The screw is long.
de>en | Die Feder bricht. | The spring breaks.
de>en | Die Schraube hält. | The screw holds.
de>en | Die Feder rostet. | The {spring→screw} rusts.
""",
    "aplicativo": """
en>pt | Open the program. | Abra o programa.
en>pt | The program is free. | O programa é gratuito.
en>pt | Update the program. | Atualize o programa.
en>pt | Open the program again. | Abra o {programa→aplicativo} de novo.
""",
    "lid": """
ja>en | 前記カバーは透明であり、前記カバーは回転し、前記カバーは軽い。 | The cover is clear, the {cover→lid} rotates, and the cover is light.
""",
    "Abdeckung": """
en>de | The lid is clear, the lid rotates, and the lid is light. | Der Deckel ist klar, der Deckel dreht sich, und {der Deckel→die Abdeckung} ist leicht.
""",
    "pump": """
de>en | Die Pumpe fördert Öl, und das Ventil ist offen. | The pump delivers oil, and the {valve→pump} is open.
""",
    "センサー": """
en>ja | One reads, one waits, and one sleeps. | センサは読み、センサは待ち、{センサ→センサー}は眠る。
""",
    "Sichern": """
en>de | Save changes | Änderungen Speichern
en>de | Save  changes | Änderungen {speichern→Sichern}
en>de | Save changes | Änderungen speichern.
""",
}


@pytest.mark.parametrize("word", DOCUMENTS)
def test_the_minority_rendering_is_flagged(word):
    rows = list(faults(DOCUMENTS[word]))
    assert flagged([pair(langs, src, right) for langs, src, right, _ in rows]) == []
    (position,) = (at for at, row in enumerate(rows) if row[2] != row[3])
    assert flagged([pair(langs, src, wrong) for langs, src, _, wrong in rows]) == [(position, word)]


def test_a_proposal_is_judged_against_the_other_segments():
    rows = list(faults(DOCUMENTS["casing"]))
    faulty = Consistency([pair(langs, src, wrong) for langs, src, _, wrong in rows])
    sound = Consistency([pair(langs, src, right) for langs, src, right, _ in rows])
    langs, src, right, wrong = rows[2]
    assert list(faulty.check(2, pair(langs, src, right))) == []
    assert [f.text for f in sound.check(2, pair(langs, src, wrong))] == ["casing"]


def test_of_two_translations_the_later_is_flagged():
    assert flagged([pair("en>de", "Next", "Weiter"), pair("en>de", "Next", "Nächste")]) == [
        (1, "Nächste")
    ]


@pytest.mark.parametrize(
    "pairs",
    [
        [pair("en>de", "Open", "Öffnen", note="verb"), pair("en>de", "Open", "Offen", note="state")],
        [pair("en>de", "Open", "Öffnen"), pair("en>fr", "Open", "Ouvrir")],
        [pair("en>ru", "%d files", "%d файла", counts=(2,)), pair("en>ru", "%d files", "%d файлов", counts=(5,))],
        [pair("en>de", "Open", ""), pair("en>de", "Open", "Öffnen")],
        [
            pair("ja>en", "弁を閉じる。", "Close the valve."),
            pair("ja>en", "弁は熱い。", "The valves are hot."),
            pair("ja>en", "弁を洗う。", "Wash the valve."),
            pair("ja>en", "次に弁を乾かす。", "Then dry it."),
        ],
        [pair("ja>en", "前記カバーと前記蓋と前記カバーを外す。", "Remove the cover, the lid and the cover.")],
    ],
)  # fmt: skip
def test_a_difference_with_a_reason_is_not_flagged(pairs):
    assert flagged(pairs) == []


def test_two_terms_that_always_share_a_rendering_are_flagged_at_the_wrong_one():
    rows = list(
        faults("""
de>en | Die Feder ist weich. | The {spring→screw} is soft.
de>en | Die Schraube ist lang. | The screw is long.
de>en | Die Feder bricht. | The {spring→screw} breaks.
de>en | Die Schraube hält. | The screw holds.
""")
    )
    assert flagged([pair(langs, src, right) for langs, src, right, _ in rows]) == []
    found = flagged([pair(langs, src, wrong) for langs, src, _, wrong in rows])
    assert found == [(0, "screw"), (2, "screw")]
