import pytest
from hypothesis import given
from hypothesis import strategies as st

from postedit.correct import edits, guards, verify
from postedit.repairs import compatible, repaired
from postedit.segment import Edit, Finding, Result, Segment


def finding(
    text, quote, side="mt", kind="mistranslation", severity="major", by="encoder", repair=()
):
    start = text.index(quote)
    return Finding(
        kind, severity, side, start, start + len(quote), quote, by, 1, "Why.", "", repair
    )


def detected(src, mt, *findings, languages=("en", "de"), **signals):
    return Result(Segment(src, mt, *languages), mt, "flagged", findings=findings, signals=signals)


def objection(src, mt, output, languages=("en", "de")):
    """What the verifier says when every rule is silent."""
    before, after = (detected(src, text, languages=languages) for text in (mt, output))
    return (
        verify.unfit(before.segment, output)
        or verify.malformed(before, output, [])
        or verify.broken(before, after)
    )


SRC, MT, GOOD = (
    "Close the red valve.",
    "Öffnen Sie das rote Ventil.",
    "Schließen Sie das rote Ventil.",
)


@pytest.mark.parametrize(
    ("src", "mt", "output", "said"),
    [
        (SRC, MT, " \u200b", "empty"),
        (SRC, MT, "Schließen Sie das", "cut off"),
        (SRC, MT, "Schließen Sie das …", "cut off"),
        (SRC, MT, f"Sure! {GOOD}", "remarks"),
        (SRC, MT, f"Korrigierte Fassung: {GOOD}", "remarks"),
        (SRC, MT, f"{GOOD}\n\nDas Verb war falsch.", "remarks"),
        (SRC, MT, f"{GOOD} Das Verb habe ich für Sie geändert.", "remarks"),
        (SRC, MT, f"{GOOD} (Das Verb war falsch.)", "remarks"),
        (SRC, MT, f'"{GOOD}"', "remarks"),
        (SRC, MT, "**Schließen** Sie das rote Ventil.", "remarks"),
        (SRC, MT, f"{GOOD}\x1b[2J.", "remarks"),
        ("Stop.\nGo on.", "Los.\nWeiter.", "Halt. Weiter.", "line breaks"),
        ("crates", "casa", "cassa¦casse", "remarks"),
        ("It is shut now.", "Это.", "Sure! Теперь это закрыто.", "remarks"),
        ("Add four eggs", "Nimm 4 Eier", "Gib Eier dazu", "loses the number 4"),
        (SRC, MT, SRC, "copies the source"),
        (SRC, MT, "Закройте красный клапан.", "wrong language"),
        ("Go <1>left</1>", "Geh <1>rechts</1>", "Geh links", "loses the code"),
        ("Go left", "Geh rechts", "Geh <1/>links", "adds the code <1/>"),
        ("Go <1>left</1>", "Geh <1>rechts</1>", "Geh </1>links<1>", "out of order"),
        ("Hi %s", "Tschüss %s", "Hallo ％s", "loses the placeholder %s"),
        ("Hi {name}", "Tschüss {name}", "Hallo {Name}", "loses the placeholder {name}"),
        ("Hi <b>you</b>", "Hi <b>ich</b>", "Hallo <b>du", "loses the placeholder </b>"),
        ("Add 15 g", "Nimm 15 g weg", "Gib 16 g dazu", "loses the number 15"),
        ("Add salt", "Nimm Salz", "Gib 3 g Salz dazu", "adds the number 3"),
        ("Walk 5 miles", "Fahre 8 km", "Gehe viele km", "loses the number 8"),
        ("Walk 5 miles", "Fahre 8 km", "Gehe 9 km", "the number"),
    ],
)
def test_refused_although_no_rule_speaks(src, mt, output, said):
    assert said in objection(src, mt, output)


@pytest.mark.parametrize(
    ("src", "mt", "output", "languages"),
    [
        (SRC, MT, GOOD, ("en", "de")),
        (
            "Hinweis: Das Ventil ist zu.",
            "The valve is open.",
            "Note: The valve is shut.",
            ("de", "en"),
        ),
        ("Natürlich, es ist zu.", "It is open.", "Of course, it is shut.", ("de", "en")),
        ("Der Entwurf ist fertig.", "The throw is ready.", "The draft is ready.", ("de", "en")),
        (
            "Ich habe das Rad ersetzt.",
            "I broke the wheel.",
            "I have replaced the wheel.",
            ("de", "en"),
        ),
        ("%s of %d", "%s mit %d", "%2$d von %1$s", ("en", "de")),
        ("20% discount", "20% Aufschlag", "20 % Rabatt", ("en", "de")),
        ("Add 1,000 g", "Nimm 1,000 g", "Gib 1.000 g dazu", ("en", "de")),
        ("Walk 5 miles", "Fahre 8 km", "Gehe 8 km", ("en", "de")),
        ("Walk 5 miles", "Fahre 8 km", "Gehe 5 Meilen", ("en", "de")),
        ("By: Acme Trading", "筆：Acme Trade", "著者名：Acme Trading Limited", ("en", "ja")),
        ("It opens in March.", "開きます。", "3月に開きます。", ("en", "ja")),
        ("Add 36 bolts.", "ナット36本。", "ボルト３６本。", ("en", "ja")),
        ("Go <1>left</1>", "Geh rechts", "Geh <1>links</1>", ("en", "de")),
        ("Stop. It is hot.", "Halt.", "Halt. Es ist heiß.", ("en", "de")),
    ],
)
def test_allowed(src, mt, output, languages):
    assert objection(src, mt, output, languages) is None


WHOLE = "Close the valve and wait until the pump stops."
HALF = {
    "de": "Schließen Sie das Ventil.",
    "ja": "バルブを閉じてください。",
    "ko": "밸브를 닫으십시오.",
}
HALF |= {"zh": "关闭阀门。", "ru": "Закройте клапан.", "he": "סגור את השסתום."}
FULL = "Schließen Sie das Ventil und warten Sie, bis die Pumpe stoppt."


def objection_to_restoring(target, output):
    gap = finding(WHOLE, "and wait until the pump stops", "src", "omission")
    return verify.malformed(
        detected(WHOLE, HALF[target], gap, languages=("en", target)), output, []
    )


@pytest.mark.parametrize(
    ("target", "output"),
    [
        ("de", f"OK. {FULL}"),
        ("de", f"Gerne! {FULL}"),
        ("de", f"{FULL} Ich habe den Nebensatz ergänzt."),
        ("de", FULL.replace("Ventil", "Ventil (oder: die Klappe)")),
        ("de", FULL.replace("Ventil", "Ventil (korrigiert)")),
        ("de", FULL.replace("Ventil", "Ventil / Absperrorgan")),
        ("ja", "承知しました。バルブを閉じ、ポンプが止まるまで待ってください。"),
        ("ko", "밸브를 닫고 펌프가 멈출 때까지 기다리십시오. 누락된 부분을 추가했습니다."),
        ("ko", "번역: 밸브를 닫고 펌프가 멈출 때까지 기다리십시오."),
    ],
)
def test_a_remark_cannot_pass_for_a_restored_omission(target, output):
    assert "remarks" in objection_to_restoring(target, output)


@pytest.mark.parametrize(
    ("target", "output", "refused"),
    [
        ("de", "Schließen Sie das Ventil. Warten Sie, bis die Pumpe stoppt.", False),
        ("de", "Schließen Sie das Ventil. Attendez que la pompe s'arrête.", True),
        ("de", "Nationale Vereinigung der Kanadier in Indien.", False),
        ("de", "Sluit de klep en wacht tot de pomp stopt.", True),
        ("ru", "Закройте клапан и дождитесь остановки насоса.", False),
        ("ru", "Закрийте клапан і зачекайте, доки насос зупиниться.", True),
        ("he", "סגור את השסתום והמתן עד שהמשאבה תיעצר.", False),
        ("ja", "バルブを閉じ、ポンプの停止を待ってください。", False),
        ("ja", "關閉閥門，等待泵停止。", True),
        ("zh", "关闭阀门，等待泵停止。", False),
        ("zh", "關閉閥門，等待泵停止。", True),
    ],
)
def test_another_language_in_the_same_script(each_identifier, target, output, refused):
    reason = objection_to_restoring(target, output)
    assert reason == ("It is in the wrong language." if refused else None)


@pytest.mark.parametrize(
    ("marked", "new", "refused"),
    [
        ("Bank", "Gestern hat das alte Ufer gelegen.", True),
        ("am Fluss sehr lange in der Sonne", "Gestern hat der alte Bank gelegen.", False),
        ("Bank", "Sehr lange in der Sonne gelegen hat gestern das alte Ufer am Fluss.", False),
    ],
)
def test_a_rules_finding_does_not_justify_deleting_other_words(marked, new, refused):
    before = detected("x", OLD, finding(OLD, marked, by="rule"))
    assert bool(verify.trades_errors(before, detected("x", new))) == refused


def test_a_rule_may_vouch_for_a_number_in_another_form():
    wrong = finding("70 billion yuan", "70 billion", kind="number", by="rule")
    before = detected("70亿元", "70 billion yuan", wrong)
    assert verify.broken(before, detected("70亿元", "7 billion yuan")) is None
    assert verify.broken(before, detected("70亿元", "700 billion yuan", wrong))


def test_one_missing_term_is_not_swapped_for_another():
    red, valve = (finding(SRC, w, "src", "terminology", by="rule") for w in ("red", "valve"))
    assert verify.broken(detected(SRC, MT, red), detected(SRC, GOOD, red)) is None
    assert "terminology" in verify.broken(detected(SRC, MT, red), detected(SRC, GOOD, valve))


def test_the_length_limit_leaves_out_codes():
    segment = Segment("x", "y", max_length=4)
    assert guards.is_too_long(segment, "<1>vier</1>") is None
    assert guards.is_too_long(segment, "sechs") == "It has 5 characters, and the file allows 4."


def test_a_segment_with_a_like_source_may_be_followed():
    own = Segment("The pump stops when the tank is empty.", "Die Katze schläft.")
    twin = Segment("The pump stops when a tank is empty.", "Die Pumpe stoppt bei leerem Tank.")
    stranger = Segment("Nobody knows who built it.", twin.mt)
    assert guards.copies(own, twin.mt, [twin]) is None
    assert guards.copies(own, f"Die Katze. {twin.mt}", [stranger])


OLD = "Gestern hat der alte Bank am Fluss sehr lange in der Sonne gelegen."
JAPANESE = "前記温度センサは前記冷却液に接触する、請求項に記載の冷却装置。"


@pytest.mark.parametrize(
    ("old", "marked", "new", "strays"),
    [
        (OLD, "Bank", OLD.replace("Bank", "Ufer"), False),
        (OLD, "Bank", OLD.replace("der alte Bank", "das alte Ufer"), False),
        (OLD, "Bank", OLD.replace("Bank", "Ufer").replace("Gestern", "Heute"), True),
        (OLD, "Bank", OLD.replace("Bank", "Ufer").replace(" gelegen", ""), True),
        (OLD, "Bank", OLD.replace("Sonne", "heißen Sonne"), True),
        (OLD, None, OLD.replace("Sonne", "Sonne und in der Hitze"), False),
        (OLD, None, OLD.replace("Sonne", "heißen Sonne").replace("alte", "gute alte"), True),
        (OLD, None, OLD.replace(" sehr lange", ""), True),
        (JAPANESE, "接触", JAPANESE.replace("する", "しない"), False),
        (JAPANESE, "接触", JAPANESE.replace("温度", "圧力"), True),
    ],
)
def test_a_restricted_edit_stays_near_its_spans(old, marked, new, strays):
    found = finding(old, marked) if marked else finding("hot", "hot", "src", "omission")
    assert edits.strays(old, new, [found]) == strays


WORDS = st.lists(st.sampled_from(["a", "bb", "弁", "<1/>", ",", "c"]), max_size=12)


@given(WORDS, WORDS)
def test_hunks_turn_the_old_words_into_the_new(old_words, new_words):
    text = " ".join(old_words)
    for hunk in reversed(edits.hunks(text, " ".join(new_words))):
        text = f"{text[: hunk.start]} {hunk.text} {text[hunk.end :]}"
    assert text.split() == new_words


def test_colliding_repairs_are_not_both_made():
    text = "one two three"
    findings = [
        finding(text, "two", severity="minor", repair=(Edit(4, 13, "x"),)),
        finding(text, "two", repair=(Edit(4, 7, "2"),)),
        finding(text, "one", repair=(Edit(0, 0, "<1>"), Edit(3, 3, "</1>"))),
        finding(text, "one", repair=(Edit(0, 0, "<2/>"),)),
    ]
    assert repaired(text, compatible(findings)) == "<1>one</1> 2 three"


CALM = {"critical": 0.1, "error": 0.1, "mass": 0.2, "z": 0.5, "major": 0.1}
CALM |= {"peak_error": 0.1, "peak_omitted": 0.1}
ALARMED = {**CALM, "critical": 0.9, "error": 0.9, "mass": 2.0, "z": -0.3}


@pytest.mark.parametrize(
    ("output", "signals", "better"),
    [
        (GOOD, CALM, True),
        (GOOD, {**ALARMED, "critical": 0.8}, False),
        (GOOD, {**ALARMED, "mass": 0.9}, True),
        (MT.replace(" das", ", das"), CALM, False),
    ],
)
def test_better_takes_a_margin_and_a_change_of_words(output, signals, better):
    assert (
        verify.is_better(detected(SRC, MT, **ALARMED), detected(SRC, output, **signals)) == better
    )


def test_one_error_is_not_traded_for_another():
    before = detected(SRC, MT, finding(MT, "Öffnen"), **ALARMED)
    gap = finding(SRC, "red", "src", "omission")
    after = detected(SRC, "Schließen Sie das Ventil.", gap, **{**CALM, "peak_omitted": 0.9})
    assert verify.is_better(before, after)
    assert verify.trades_errors(before, after) == "It leaves out part of the source."


def test_a_passage_does_not_come_back_without_its_number():
    source = "It opened in the year 1997."
    gap = finding(source, "in the year", "src", "omission")
    number = finding(source, "1997", "src", "number", by="rule")
    before = detected(source, "Es öffnete.", gap, number)
    assert "1997" in verify.trades_errors(before, detected(source, "Es öffnete im Jahr.", number))
    assert verify.trades_errors(before, detected(source, "Es öffnete im Jahr 1997.")) is None


@pytest.mark.parametrize(
    ("new", "doubt", "refused"),
    [
        ("Sehr lange in der Sonne gelegen hat gestern das alte Ufer am Fluss.", 0.1, False),
        ("Am Vortag beschien unser Tagesgestirn stundenlang jenes Ufer.", 0.1, True),
        ("Am Vortag beschien unser Tagesgestirn stundenlang jenes Ufer.", 0.8, False),
    ],
)
def test_rewriting_is_allowed_as_far_as_the_draft_is_doubtful(new, doubt, refused):
    before = detected("x", OLD, finding(OLD, "Bank"), **{**ALARMED, "major": doubt})
    assert bool(verify.excessive(before, detected("x", new, **CALM))) == refused
