import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.patent_cases import faults, findings, pair, repaired

from postedit.detect.document.glossary import Glossary
from postedit.detect.pair import Proof
from postedit.segment import Term


def check(terms, langs, src, mt):
    return findings(Glossary(terms, *langs.split(">")).check(pair(langs, src, mt)))


def term(entry):
    source, allowed = entry.split("=")
    return Term(source, tuple(allowed.split("/")))


RENDERINGS = """
valve=Ventil en>de | Check the seat of the valve. | Den Sitz {des Ventils→der Klappe} prüfen.
valve=Ventil en>de | Clean the valve seat. | Den {Ventilsitz→Klappensitz} reinigen.
valve=Ventil en>de | Close the safety valves. | Die {Sicherheitsventile→Sicherheitsklappen} schließen.
valve=Ventil/Hahn en>de | Open the valves. | Die {Hähne→Klappen} öffnen.
book=Buch en>de | Two books. | Zwei {Bücher→Hefte}.
oil=Öl en>de | Change the engine oil. | Das {Motoröl→Schmiermittel} wechseln.
screw=Schraube en>de | Use a screw driver. | Einen {Schraubendreher→Bolzendreher} verwenden.
hard disk=externe Festplatte en>de | Connect the hard disks. | Mit den {externen Festplatten→Laufwerken} verbinden.
battery=batterie en>fr | Replace the batteries. | Remplacez les {batteries→piles}.
signal=signal en>fr | Two signals. | Deux {signaux→indications}.
spreadsheet=feuille de calcul en>fr | Open spreadsheets. | Ouvrez des {feuilles de calcul→feuilles}.
application=aplicación en>es | Close all applications. | Cierre todas las {aplicaciones→apps}.
valve=válvula en>pt | The valves leak. | As {válvulas→torneiras} vazam.
key=chiave en>it | Two keys. | Due {chiavi→tasti}.
lock=замок en>ru | Without a lock. | Без {замка→защёлки}.
hard disk=жёсткий диск en>ru | On the hard disk. | На {жестком диске→накопителе}.
window=okno en>cs | In the window. | V {okně→panelu}.
file=plik en>pl | In the files. | W {plikach→zbiorach}.
book=kitap en>tr | In my books. | {Kitaplarımda→Defterlerimde}.
shop=kauppa en>fi | In the shop. | {Kaupassa→Myymälässä}.
valve=szelep en>hu | With the valves. | A {szelepekkel→csapokkal}.
valve=ventil en>sv | The safety valve. | {Säkerhetsventilen→Säkerhetsklaffen}.
valve=صمام en>ar | Close the valve. | أغلق {الصمام→المحبس}.
valve=שסתום en>he | Close the valve. | סגור את {השסתום→הברז}.
file=फ़ाइल en>hi | Open the files. | {फ़ाइलें→दस्तावेज़} खोलें।
valve=วาล์ว en>th | Close the valve. | ปิด{วาล์ว→ก๊อก}ก่อน
computer=máy tính en>vi | Turn off the computer. | Tắt {máy tính→máy chủ}.
bearing=軸受 en>ja | The bearings wear. | 前記{軸受→ベアリング}は摩耗する。
server=サーバー en>ja | Restart the server. | {サーバ→ホスト}を再起動します。
save=保存する en>ja | Saved the file. | ファイルを{保存しました→格納しました}。
user interface=ユーザー・インターフェース en>ja | The user interface. | {ユーザー インターフェース→画面}。
control unit=제어 장치 en>ko | The control unit stops. | {제어장치가→컨트롤러가} 멈춥니다.
press=누르다 en>ko | Press the button. | 버튼을 {누릅니다→클릭합니다}.
delete=삭제하다 en>ko | Delete the file. | 파일을 {삭제합니다→지웁니다}.
bearing=轴承 en>zh | Replace the bearing. | 更换{轴承→支座}。
軸受=bearing ja>en | 前記軸受は摩耗する。 | The {bearings→bushings} wear.
弁=valve ja>en | 前記弁を閉じる。 | Close the {valve→flap}.
ｾﾝｻｰ=sensor ja>en | センサを交換する。 | Replace the {sensor→detector}.
流路=flow path ja>en | 流路を開く。 | Open the {flowpath→channel}.
マウス=mouse ja>en | マウスに投与した。 | It was given to {mice→rats}.
밸브=valve ko>en | 밸브에서는 물이 샌다. | The {valve→tap} leaks.
제어 장치=controller ko>en | 제어장치를 끄십시오. | Turn off the {controller→control device}.
轴承=bearing zh>en | 所述轴承已磨损。 | The {bearing→support} is worn.
Ventil=valve de>en | Der Sitz des Ventils. | The seat of the {valve→flap}.
клапан=valve ru>en | Закройте клапаны. | Close the {valves→flaps}.
Gehäuse=housing de>en | Das Gehäuse. | The {housing→house}.
C++=C++ en>de | Written in C++. | In {C++→C} geschrieben.
PowerFlow=PowerFlow en>ja | Start PowerFlow. | {PowerFlow→パワーフロー}を起動します。
"""


@pytest.mark.parametrize(("entry", "src", "right", "wrong"), list(faults(RENDERINGS)))
def test_a_rendering_is_accepted_in_any_form_and_missed_when_absent(entry, src, right, wrong):
    entry, langs = entry.rsplit(" ", 1)
    assert check([term(entry)], langs, src, right) == []
    (finding,) = check([term(entry)], langs, src, wrong)
    assert (finding.kind, finding.severity, finding.side) == ("terminology", "major", "src")


@pytest.mark.parametrize(
    ("source", "lang", "text"),
    [
        ("pin", "en", "Keep spinning."),
        ("housing", "en", "A small house."),
        ("organ", "en", "The organization."),
        ("IT", "en", "Is it on?"),
        ("control unit", "en", "Take control. Unit 2 is next."),
        ("弁", "ja", "弁護士に相談する。"),
        ("ピン", "ja", "ショッピングに行く。"),
        ("USB", "ja", "USBXを使う。"),
        ("축", "ko", "압축을 해제합니다."),
        ("Rad", "de", "Das Radio ist an."),
    ],
)
def test_a_chance_likeness_is_no_match(source, lang, text):
    assert Glossary([Term(source, ("x",))], lang, "fr").matches(pair(f"{lang}>fr", text, "y")) == ()


@pytest.mark.parametrize(
    ("entry", "langs", "src", "mt"),
    [
        ("Schuh=shoe", "de>en", "Der Handschuh ist nass.", "The glove is wet."),
        ("電池=battery", "ja>en", "燃料電池を使う。", "Use a fuel cell."),
    ],
)
def test_a_part_of_a_compound_is_only_a_doubt(entry, langs, src, mt):
    assert [f.severity for f in check([term(entry)], langs, src, mt)] == ["minor"]


@pytest.mark.parametrize(
    ("langs", "entries", "src", "mt"),
    [
        ("en>de", ["valve=Ventil", "butterfly valve=Klappe"], "A butterfly valve.", "Eine Klappe."),
        ("ja>en", ["電池=battery", "燃料電池=fuel cell"], "燃料電池を使う。", "Use a fuel cell."),
    ],
)
def test_the_longest_match_wins(langs, entries, src, mt):
    terms = [term(entry) for entry in entries]
    glossary = Glossary(terms, *langs.split(">"))
    assert glossary.matches(pair(langs, src, mt)) == (terms[1],)
    assert check(terms, langs, src, mt) == []


def test_two_entries_for_one_word_are_both_allowed():
    terms = [term("key=Taste"), term("Key=Schlüssel")]
    assert check(terms, "en>de", "The key.", "Der Schlüssel.") == []
    assert len(check(terms, "en>de", "The key.", "Der Keil.")) == 1


@pytest.mark.parametrize(
    ("mt", "output"),
    [
        ("Add the refrigerant.", "Add the coolant."),
        ("Refrigerant is added.", "Coolant is added."),
        ("Add a <1>refrigerant</1>.", "Add a <1>coolant</1>."),
        ("Add refrigerants.", "Add refrigerants."),
        ("Add an antifreeze.", "Add an antifreeze."),
        ("Add the coolant, a refrigerant.", "Add the coolant, a refrigerant."),
    ],
)
def test_a_forbidden_word_is_replaced_only_where_the_grammar_holds(mt, output):
    terms = [Term("冷却液", ("coolant",), ("refrigerant", "antifreeze"))]
    found = check(terms, "ja>en", "冷却液を加える。", mt)
    assert [f.check for f in found] == ["glossary.forbidden"]
    assert repaired(mt, found) == output


def test_a_forbidden_word_is_not_replaced_where_gender_may_change():
    terms = [Term("valve", ("Ventil",), ("Klappe",))]
    (finding,) = check(terms, "en>de", "The valve.", "Die Klappe.")
    assert (finding.text, finding.repair) == ("Klappe", ())


def test_a_forbidden_word_may_be_another_terms_rendering_or_part_of_its_own():
    terms = [Term("valve", ("Ventil",), ("Klappe",)), term("flap=Klappe")]
    assert check(terms, "en>de", "Valve and flap.", "Ventil und Klappe.") == []
    terms = [Term("制御部", ("control unit",), ("control",))]
    assert check(terms, "ja>en", "制御部。", "The control unit.") == []


def test_a_word_without_a_source_is_forbidden_everywhere():
    found = check([Term("", (), ("whitelist",))], "de>en", "Die Listen.", "The whitelists.")
    assert [(f.text, f.severity) for f in found] == [("whitelists", "major")]


def test_a_kept_name_gets_its_capitals_back():
    mt = "Starten Sie Powerflow."
    found = check([term("PowerFlow=PowerFlow")], "en>de", "Start PowerFlow.", mt)
    assert repaired(mt, found) == "Starten Sie PowerFlow."
    assert check([term("Windows=Windows")], "en>de", "Clean windows.", "Fenster putzen.") == []


def test_a_right_rendering_is_proved_at_the_segments_own_offsets():
    glossary = Glossary([term("valve=Ventil")], "en-US", "de-DE")
    assert list(glossary.check(pair("en>de", "The valve.", "Das <1>Ventil</1>."))) == [
        Proof("mt", 7, 13)
    ]


def test_one_term_is_found_among_very_many():
    terms = [Term(f"valve type{number}", (f"Ventil {number}",)) for number in range(20_000)]
    found = Glossary(terms, "en", "de").matches(pair("en>de", "Open valve type777 now.", ""))
    assert found == (terms[777],)


WORDS = st.text("aeİßñ é-.弁ー밸<1>\u0301", max_size=8)


@given(st.sampled_from(["en>de", "ja>ko", "ko>ja", "de>xx", "zh>tr"]), WORDS, WORDS, WORDS, WORDS)
def test_any_text_gives_findings_that_spell_their_range(langs, source, allowed, banned, text):
    terms = [Term(source, (allowed,), (banned,)), Term("", (), (banned,))]
    segment = pair(langs, f"{text} {source}", f"{banned} {text}")
    for finding in findings(Glossary(terms, *langs.split(">")).check(segment)):
        assert finding.text
        assert finding.text == segment.segment.text(finding.side)[finding.start : finding.end]


@pytest.mark.parametrize(
    ("mt", "count"), [("wherein the valve opens.", 0), ("A cooler whose valve opens.", 1)]
)
def test_the_subject_that_closes_a_split_claim_is_not_missed(mt, count):
    assert (
        len(check([term("冷却装置=cooling device")], "ja>en", "前記弁が開く、冷却装置。", mt))
        == count
    )
