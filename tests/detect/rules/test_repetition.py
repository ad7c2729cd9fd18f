import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.rules import all_clean, assert_fault, findings, repaired, table

CLEAN = table("""
zh>en | 看来必须有证书。 | It seems to have to have a licence.
en>zh | Have a rest. | 你休息休息。
en>ja | He is at graduate school. | 東京大学大学院に在籍。
de>en | Ich weiß, dass das stimmt. | I know that that is true.
de>en | Schalten Sie es am Montag ein. | Turn it on on Monday.
de>en | Melden Sie sich morgens an. | Log in in the morning.
en>de | The woman who closes the door. | Die Frau, die die Tür schließt.
en>de | Can you see them? | Können Sie sie sehen?
en>fr | You are wrong. | Vous vous trompez.
en>nl | I think that is right. | Ik denk dat dat klopt.
en>id | The children play. | Anak-anak bermain pelan pelan.
en>it | Walk slowly. | Cammina piano piano.
en>tr | Walk slowly. | Yavaş yavaş yürü.
en>vi | He is always late. | Anh ấy luôn luôn đến muộn.
en>th | The children play. | เด็กเด็กเล่นกัน
en>zh | Let us look into it. | 我们研究研究吧。
en>zh | He went home happily. | 他高高兴兴地回家了。
en>zh | Move one step at a time. | 一步一步地走。
en>zh | Save the data. It is encrypted. | 保存用户数据。用户数据已加密。
en>ja | Each person matters. | 一人一人が大切です。
en>ja | My heart pounds. | 胸がドキドキする。
en>ja | It rolled on. | ころころころころ転がった。
en>ko | Go step by step. | 한 걸음 한 걸음 가세요.
en>ko | It grows gradually. | 조금씩 조금씩 자랍니다.
en>ko | lol | ㅋㅋㅋㅋㅋㅋ 하하하하하
ja>en | ボラボラ島へ行く。 | I go to Bora Bora.
ja>en | 軸に固定され、溝を有する。 | It is fixed to the shaft, the shaft having a groove.
ja>en | とてもとても寒い。 | It is very very cold.
en>de | No, no, no, no! | Nein, nein, nein, nein!
en>ja | Help! Help! Help! | 助けて！助けて！助けて！
en>fr | Thank you. Thank you. | Merci beaucoup. Merci beaucoup.
en>de | Bits 0 0 0 0 and %s %s %s | Bits 0 0 0 0 und %s %s %s
en>de | <b>Saving</b> Save it | <b>Speichern</b> Speichern Sie es
en>de | The point from which light from the grid leaves. | Der Punkt, von dem von dem Gitter Licht ausgeht.
en>zh | Students who were not chosen as scholars. | 未被选为奖学生的学生的名单。
ja>en | 同じ種に由来する二つの領域、及び同じ種に由来する二つの部位。 | Two regions from the same species; two regions from the same species.
de>en | Es wird immer kälter. | It gets colder and colder and colder.
de>en | Er redete endlos. | He talked on and on and on.
de>en | Wir gingen Schritt für Schritt. | We went step by step, day after day.
""")

FAULTS = table("""
en>zh | Enter your password. | 请输入您的密码密码。 | 请输入您的密码。
en>ja | Please restart. | 再起動してくださいください。 | 再起動してください。
de>en | Filter reinigen. | Clean the filter and clean the filter and clean the filter. | Clean the filter.
de>en | Der Motor stoppt. | The motor, the motor, the motor stops. | The motor stops.
de>en | Die Pumpe läuft. | The the pump runs. | The pump runs.
de>en | Die Größe der Datei. | The size of the of the file. | The size of the file.
de>en | Er ging heim. | He went home. He went home. He went home. He we | He went home.
de>en | Er ging heim. | He went home. He went home. He went | He went home.
de>en | Er ging heim. | He went home. He went home | He went home
de>en | Er ging heim. Es regnete. | He went home. He went home. He went home. It rained. | He went home. It rained.
de>en | Es regnete. Er ging heim. | It rained. He went home. He went home. | It rained. He went home.
de>en | Danke. | Thanks. Thanks. Thanks. Thanks. | Thanks.
de>en | Hallo %s. | Hello there %s. Hello there %s. | Hello there %s.
en>de | Open the file now. | Öffnen Sie jetzt die Datei Datei. | Öffnen Sie jetzt die Datei.
en>fr | Close the door. | Fermez la porte la porte la porte. | Fermez la porte.
en>es | The shop opens today. | La tienda abre hoy hoy hoy. | La tienda abre hoy.
en>ru | Check the cable. | Проверьте кабель кабель кабель кабель. | Проверьте кабель.
en>pl | The file is in the folder. | Plik jest w w folderze. | Plik jest w folderze.
en>cs | Save the file to disk. | Uložte soubor soubor na disk. | Uložte soubor na disk.
en>hi | Close the door. | दरवाज़ा बंद करें बंद करें बंद करें। | दरवाज़ा बंद करें।
en>ar | Close the door. | أغلق الباب الباب الباب الباب. | أغلق الباب.
en>th | Please close the door. | กรุณาปิดประตูปิดประตูปิดประตู | กรุณาปิดประตู
en>ja | The valve closes. | 弁が閉じます。弁が閉じます。 | 弁が閉じます。
en>ja | Turn off the power. | 電源を電源を切ってください。 | 電源を切ってください。
en>ja | The control unit stops. | 制御部制御部が停止する。 | 制御部が停止する。
en>ja | Check the settings. | 設定設定を確認します。 | 設定を確認します。
en>ja | It is the user's name. | ユーザーのののののの名前です。 | ユーザーの名前です。
en>zh | Thank you. | 谢谢你，谢谢你，谢谢你，谢谢你。 | 谢谢你。
en>zh | The door is open. | 门已打开。门已打开。 | 门已打开。
en>ko | Check the cable. | 케이블을 확인 확인 확인 확인하세요. | 케이블을 확인하세요.
en>ko | Check the cable. | 케이블을 케이블을 확인하세요. | 케이블을 확인하세요.
en>ko | Open the door. | 문을 문을 여세요. | 문을 여세요.
> | Xa bo ku. | Lo mi ta mi ta mi ta mi ta. | Lo mi ta.
""")


test_clean = all_clean(CLEAN)


@pytest.mark.parametrize("row", FAULTS, ids=lambda row: row[2])
def test_loop_is_cut(row):
    assert_fault(*row[:3], "repetition.loop", row[3])


@pytest.mark.parametrize(
    "row",
    table("""
de>en | Die Tür ist offen. Das Fenster steht weit auf. | The door is open. The door is open. | repetition.loop
de>en | Lauf, lauf! | Run, run, run, run, run, run, run, run! | repetition.loop
de>en | Die Tür ist seit gestern offen. Es regnet. | The door has been open since yesterday. It rains. The door has been open since yesterday. | repetition.sentence
en>de | The setting | Die Einstellungungungungungungung | repetition.letters
de>en | Das Hotel liegt ruhig am Rand der schönen Altstadt nahe dem Fluss. | The hotel is in the heart of the hotel is near the heart of the hotel is at the heart of the hotel is in the heart of the hotel. | repetition.circles
de>en | Tür <1/> auf. | Open door <1/> open door open door. | repetition.loop
"""),
    ids=lambda row: row[2],
)
def test_no_repair_without_one_right_answer(row):
    assert_fault(*row)


@given(st.integers(0, 6), st.integers(1, 4), st.integers(3, 40))
def test_any_planted_loop_is_undone(start, length, copies):
    words = [
        "Workers",
        "slowly",
        "raised",
        "every",
        "heavy",
        "beam",
        "onto",
        "their",
        "new",
        "roof",
    ]
    looped = words[:start] + words[start : start + length] * copies + words[start + length :]
    mt = " ".join(looped) + "."
    found = findings("de>en", "Arbeiter hoben langsam jeden schweren Balken aufs neue Dach.", mt)
    assert repaired(mt, found) == " ".join(words) + "."
