import pytest
from support.rules import all_clean, all_faulty, findings, pair, table

from postedit.detect import rules
from postedit.detect.rules import language

CLEAN = table("""
en>ja | git status | git status
en>ko | apt install vim | apt install vim
en>de | Lorem ipsum dolor sit amet | Lorem ipsum dolor sit amet
en>ja | OK | OK
en>ja | Python | Python
en>ja | Adobe Acrobat Reader | Adobe Acrobat Reader
en>de | Bank of America | Bank of America
en>de | Lord of the Rings | Lord of the Rings
en>ko | iPhone 15 Pro Max | iPhone 15 Pro Max
en>ja | npm install --save-dev left-pad | npm install --save-dev left-pad
en>ru | git commit | git commit
en>de | config.yaml | config.yaml
en>de | {count} / %(total)s | {count} / %(total)s
en>de | https://example.org/a/b | https://example.org/a/b
en>es | Error | Error
en>fr | Important information | Information importante
en>fr | Documentation, options, images | Documentation, options, images
en>ja | 5 mg/kg | 5 mg/kg
en>de | Escherichia coli | Escherichia coli
en>ja | Escherichia coli | Escherichia coli
ja>zh | 東京大学 | 東京大学
en-US>en-GB | Close the door before you leave. | Close the door before you leave.
en>ja | The message "file could not be found" appears. | 「file could not be found」と表示されます。
en>ja | Run <code>select name from the table</code>. | <code>select name from the table</code>を実行します。
en>ko | She starred in Gone with the Wind. | 그녀는 Gone with the Wind에 출연했다.
en>zh | Run docker compose up to start. | 运行 docker compose up 以启动。
en>de | It is a state of the art design. | Es ist ein State of the Art Design.
ja>en | これは「侘び」と呼ばれる。 | This is called wabi (侘び).
en>ko | The US and China met. | 美·中 회담이 열렸다.
de>en | Der Winkel α ist 5 μm. | The angle α is 5 μm.
en>ja | Patent application specification | 特許出願明細書
en>sr | Close the door before you leave. | Zatvorite vrata pre nego što odete.
en>zh-TW | Please check the network settings. | 請檢查網路設定。
ja>en | 東京 | Tokyo
en>ru | John Smith | John Smith
en>ja | and | 、
en>de | OK | Einverstanden
""")

FAULTS = table("""
en>ko | Privacy Policy | Privacy Policy | untranslated.copy
en>ja | Save changes | Save changes | untranslated.copy
en>de | Delete this file? | Delete this file? | untranslated.copy
en>ko | Cancel | Cancel | untranslated.copy
en>fr | THE DOOR IS NOT CLOSED. | THE DOOR IS NOT CLOSED. | untranslated.copy
en>de | Payment failed | payment failed. | untranslated.copy
en>ja | Welcome back, {name}! | Welcome back, {name}! | untranslated.copy
de>en | Ventil langsam schließen. | Ventil langsam schließen. | untranslated.copy
de>fr | Die Tür ist offen. | Die Tür ist offen. | untranslated.copy
cs>en | Zavřete prosím dveře. | Zavřete prosím dveře. | untranslated.copy
ko>en | 저장 | 저장 | untranslated.copy
ru>en | Закройте дверь. | Закройте дверь. | untranslated.copy
ru>uk | Закройте дверь перед уходом. | Закройте дверь перед уходом. | untranslated.copy
zh>ja | 请关闭阀门。 | 请关闭阀门。 | untranslated.copy
ja>zh | 弁を閉じる | 弁を閉じる | untranslated.copy
> | 弁を閉じる。 | 弁を閉じる。 | untranslated.copy
> | Close the valve slowly. | Close the valve slowly. | untranslated.copy
ja>en | 軸受を交換する。 | Replace the 軸受. | untranslated.stretch
ja>en | 弁を閉じる。 | Close the 弁. | untranslated.stretch
ru>en | Откройте крышку и замените батарею. | Open the cover and замените батарею. | untranslated.stretch
ja>ko | カバーを開けてください。 | カバー를 열어 주세요. | untranslated.stretch
ja>zh | カバーを開けてください。 | 请打开カバー。 | untranslated.stretch
en>ru | Open the cover and replace the battery. | Откройте крышку and replace the battery. | untranslated.stretch
en>zh | Open the cover and replace the battery. | 打开盖子，replace the battery。 | untranslated.stretch
en>de | Open the cover and replace the old battery. | Öffnen Sie die Abdeckung and replace the old battery. | untranslated.stretch
de>en | Öffnen Sie den Deckel und tauschen Sie die Batterie aus. | Open the lid und tauschen Sie die Batterie aus. | untranslated.stretch
fr>en | Ouvrez le capot et remplacez la pile usée. | Open the cover et remplacez la pile usée. | untranslated.stretch
en>ko | Check the settings first. | 먼저 设置를 확인하세요. | untranslated.script
en>de | Close the valve before you start the pump. | Fermez la vanne avant de démarrer la pompe. | language.wrong
en>es | Close the valve before you start the pump. | Feche a válvula antes de ligar a bomba de água. | language.wrong
en>nl | Close the valve before you start the pump. | Schließen Sie das Ventil, bevor Sie die Pumpe starten. | language.wrong
de>fr | Schließen Sie das Ventil sofort. | Close the valve at once, please. | language.wrong
en>ja | Please close the valve. | 请关闭这个阀门。 | language.wrong
en>ja | Please close the valve. | 밸브를 닫으세요. | language.wrong
en>zh | Please close the valve. | バルブを閉じてください。 | language.wrong
ja>ko | 弁を閉じてください。 | Please close the valve. | language.wrong
en>uk | Close the valve before you start the pump. | Закройте клапан, прежде чем запускать этот насос. | language.wrong
en>zh-TW | Please check the network settings. | 请检查网络设置。 | language.script
ja>en | Please close the valve before you start. | 始める前に弁を閉じてください。 | language.swapped
de>en | Please close the valve before you start. | Bitte schließen Sie das Ventil, bevor Sie beginnen. | language.swapped
en>de | Close the valve. | ... | extent.no-words
en>de | Close the valve slowly, wait until the pressure has dropped, and then remove the cover. | Ventil. | extent.short
de>en | Danke. | Thank you for visiting our website, where you will find a wide range of offers for every taste and budget this year. | extent.long
""")


test_clean, test_fault = all_clean(CLEAN), all_faulty(FAULTS)


@pytest.mark.parametrize(
    ("src", "mt", "translatable", "expected"),
    [
        ("", "", False, []),
        (" ", "\n", False, []),
        ("***", "***", False, []),
        ("<1/>", "<1/>", False, []),
        ("<1/>", "", True, [("markup", "src")]),
        ("Yes", "", True, [("omission", "src")]),
        ("Hello <1>%s</1>", "<1></1>", True, [("omission", "src")]),
        ("", "Ja", True, [("addition", "mt")]),
    ],
)
def test_empty_sides(src, mt, translatable, expected):
    assert rules.translatable(pair("en>de", src, mt)) is translatable
    assert [(f.kind, f.side) for f in findings("en>de", src, mt)] == expected


def test_length_limit_counts_no_codes():
    row = "en>de", "<1>Save</1>", "<1>Speichern</1>"
    assert findings(*row, max_length=9) == []
    assert [(f.kind, f.text) for f in findings(*row, max_length=7)] == [("length", "rn")]


def test_identify(each_identifier):
    expected = {
        "Please close the valve before you start the pump.": "en",
        "Bitte schließen Sie das Ventil,\x00 bevor Sie die Pumpe starten.": "de",
        "ポンプを起動する前に弁を閉じてください。": "ja",
        "펌프를 시작하기 전에 밸브를 닫으십시오.": "ko",
        "启动泵之前请先关闭这个阀门。": "zh",
        "特許出願明細書": None,
        "USB-C": None,
        "12 345 https://example.org/some/english/words/in/a/path": None,
        "": None,
    }
    assert {text: language.identify(text) for text in expected} == expected
