"""The review page in a real browser. Starting a page is dear, so a test covers a whole topic."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.reports import HOSTILE, hostile, result, run_of

from postedit.report import html
from postedit.segment import Edit, Rejection

NUMBER = result("15 mm", "It is 150 mm.", ("150",), output="It is 15 mm.", risk=0.9)
NEGATION = result(
    "Nicht öffnen, bitte.",
    "Do open it, please.",
    ("Do open", "polarity", "critical"),
    ("please", "politeness", "minor"),
    rejected=(Rejection("Never open it.", "It scored no better.", "rewrite"),),
    risk=0.8,
)
CODES = result(
    "<1>Start</1> drücken<2/>", "Press <1>Stop</1><2/>", ("Stop", "mistranslation", "major")
)
CLEAN = result("Ｖｅｎｔｉｌ <1>zu</1>", "Valve <1>shut</1>")
JOB = [CLEAN, CODES, NEGATION, NUMBER]


@pytest.fixture
def show(reviewer, tmp_path):
    def write_and_open(results, **fields):
        path = tmp_path / "review.html"
        html.write(run_of(results, **fields), path)
        reviewer.open(path)
        return reviewer.page

    return write_and_open


def test_deciding_undoing_and_downloading(reviewer, show):
    page = show(JOB, copies={Path("job.xlf"): Path("job.fixed.xlf")})
    assert reviewer.listed() == ["3", "2", "4"]
    assert reviewer.row(4).locator("del").inner_text() == "150"
    assert reviewer.row(4).locator("ins").inner_text() == "15"

    reviewer.press("t", "f", "r")
    assert reviewer.states() == ["edited", "false alarm", "rejected"]
    reviewer.press("u", "u", "u", "Shift+U")
    assert reviewer.states() == ["edited", "flagged", "fixed"]
    reviewer.press("Control+z", "2", "j", "f")
    assert page.locator("#decided").inner_text() == "1 of 3 decided"

    kept, partly = reviewer.decisions()
    assert kept == {
        "version": 1,
        "file": "job.xlf",
        "fixed_file": "job.fixed.xlf",
        "id": "2",
        "src": CODES.segment.src,
        "mt": CODES.segment.mt,
        "output": CODES.segment.mt,
        "false_alarms": [
            {"kind": "mistranslation", "side": "mt", "text": "Stop", "check": "mistranslation"}
        ],
    }
    assert "output" not in partly
    assert [alarm["text"] for alarm in partly["false_alarms"]] == ["please"]

    assert reviewer.download().suggested_filename == "job.xlf.decisions.jsonl"
    assert page.locator("#finish pre").all_inner_texts() == [
        f"postedit apply {name} job.xlf.decisions.jsonl -o job.reviewed.xlf --remember"
        for name in ("job.xlf", "job.fixed.xlf")
    ]
    page.get_by_role("button", name="Accept 1 verified fix").click()
    reviewer.press("Escape")
    accepted = reviewer.decisions()[-1]
    assert accepted["output"] == accepted["proposed"] == "It is 15 mm."


def test_filters_search_order_and_neighbours(reviewer, show):
    other = replace(NUMBER, segment=replace(NUMBER.segment, file="b/job.xlf"))
    page = show([*JOB, other])
    assert "It is 15 mm." in reviewer.row(3).locator(".neighbour").last.inner_text()
    for name, value, listed in [
        ("severity", "major", ["2"]),
        ("kind", "politeness", ["3"]),
        ("file", "1", ["5"]),
        ("show", "ok", ["1"]),
        ("order", "document", ["2", "3", "4", "5"]),
    ]:
        menu = page.locator(f"[name={name}]")
        before = menu.input_value()
        menu.select_option(value)
        assert reviewer.listed() == listed
        menu.select_option(before)
    page.locator("[name=kind]").press("a")
    assert page.locator("#decided").inner_text() == "0 of 4 decided"
    page.get_by_role("button", name="1 polarity").click()
    assert reviewer.listed() == ["3"]

    reviewer.press("/")
    page.keyboard.type("ventil ZU")
    assert reviewer.listed() == []
    page.get_by_role("button", name="Show 1 segment that the filters hide").click()
    assert reviewer.listed() == ["1"]

    for bar in (3, 4):
        page.locator("#map button").nth(bar).click()
        reviewer.press("a")
    reviewer.press("d")
    assert [text.split()[-1] for text in page.locator("#finish .primary").all_inner_texts()] == [
        "1-job.xlf.decisions.jsonl",
        "2-job.xlf.decisions.jsonl",
    ]


def test_an_edit_cannot_silently_lose_anything(reviewer, show):
    limited = result(
        "Hallo %s", "Bye %s", ("Bye", "mistranslation", "minor"), place={"max_length": 9}
    )
    locked = result("1", "2", ("2", "number", "minor"), editable=False)
    page = show([CODES, limited, locked])
    problem = page.locator("#edit-problem")

    reviewer.press("e", "End", "Backspace", "Enter", "Enter")
    assert "drops <2/>" in problem.inner_text()
    reviewer.row(2).click()
    assert reviewer.active() == "1"
    reviewer.press("Escape")
    for text, complaint in [("</1>a<1><2/>", "out of order"), ("<1>a</1><2/><3/>", "<3/>")]:
        reviewer.retype(text)
        reviewer.press("Enter")
        assert complaint in problem.inner_text()
        reviewer.press("Escape")
    reviewer.retype("Hit  ")
    reviewer.press("F8", "G", "o", "F8", "Shift+Enter", "F8", "Enter")

    reviewer.retype("Hello you %s")
    reviewer.press("Enter", "Enter")
    assert "9 characters" in problem.inner_text()
    reviewer.press("Escape")
    reviewer.retype("Hello")
    reviewer.press("Enter")
    assert "drops %s" in problem.inner_text()
    reviewer.press("Enter", "e")
    assert (reviewer.active(), page.locator(".field").count()) == ("3", 0)
    assert [line["output"] for line in reviewer.decisions()] == ["Hit  <1>Go</1>\n<2/>", "Hello"]


def test_editing_starts_at_the_issue_and_can_copy_the_source(reviewer, show):
    show([NEGATION, CODES])
    reviewer.press("e", "!", "Enter", "e", "Control+Insert", "Enter")
    outputs = [line["output"] for line in reviewer.decisions()]
    assert outputs == ["Do open! it, please.", CODES.segment.src]


def test_a_long_segment_shows_its_issue_and_its_buttons(reviewer, show):
    filler = "The valve is shut. " * 1000
    page = show([result(filler, f"{filler}150 {filler}", ("150",))])
    expect(page.locator(".target mark")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Keep")).to_be_in_viewport()


def test_editing_keeps_line_ends_and_codes_through_the_clipboard(reviewer, show):
    texts = ["a\r\nb <1>c</1>", " a\n\nb\u00a0c\t\n", "a <\\1> &amp; <b>\x00"]
    show([result(text, text, ("a",)) for text in texts])
    for _ in texts:
        reviewer.press("e", "ControlOrMeta+a", "ControlOrMeta+x", "ControlOrMeta+v", "x", "Enter")
    assert [line["output"] for line in reviewer.decisions()] == [f"{text}x" for text in texts]


def test_input_methods_and_other_keyboard_layouts(reviewer, show):
    page = show([result("valve", "弁", ("弁",)), NUMBER, NEGATION])
    keyboard = reviewer.context.new_cdp_session(page)
    for key in ("ㅁ", "ش"):
        keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "code": "KeyA"})
    assert reviewer.states() == ["kept", "kept", "fixed"]

    reviewer.press("k", "x", "e")
    keyboard.send("Input.imeSetComposition", {"text": "ざ", "selectionStart": 1, "selectionEnd": 1})
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
    keyboard.send("Input.dispatchKeyEvent", enter)
    keyboard.send("Input.insertText", {"text": "座"})
    assert reviewer.states()[1] == "flagged"
    reviewer.press("Enter")
    assert reviewer.decisions()[0]["output"] == "弁座"


def test_repetitions_are_decided_together_and_check_offers_its_repairs(reviewer, show):
    found = result("15", "150", ("150",))
    found = replace(found, findings=(replace(found.findings[0], repair=(Edit(0, 3, "15"),)),))
    page = show([found] * 3, command="check")
    reviewer.press("d")
    assert page.get_by_role("button", name="verified").count() == 0
    reviewer.press("Escape", "Control+Enter")
    assert reviewer.states() == ["accepted"] * 3
    reviewer.press("u")
    page.get_by_label("Decide its 2 repetitions alike").uncheck()
    reviewer.press("a")
    (line,) = reviewer.decisions()
    assert (line["output"], "proposed" in line) == ("15", False)


def test_decisions_outlive_the_tab_and_the_report(reviewer, show):
    page = show(JOB)
    other_tab = reviewer.tab()
    other_tab.goto(page.url)
    reviewer.press("t", "f", "a")
    other_tab.locator(".place .state.accepted").wait_for()
    other_tab.close()
    show(JOB, signature="another model")
    assert reviewer.states() == ["edited", "false alarm", "accepted"]

    # Typing is never lost, but a new issue or another fix has to be read.
    worse = replace(CODES, findings=(*CODES.findings, replace(CODES.findings[0], kind="entity")))
    proposed = replace(NEGATION, output="Please open it.", remaining=NEGATION.findings[:1])
    show([CLEAN, worse, proposed, replace(NUMBER, output="It is 1.5 cm.")])
    assert reviewer.states() == ["edited", "flagged", "fixed"]
    assert reviewer.row(2).locator("li.dismissed").count() == 1
    for change in ({"file": "b/job.xlf"}, {"tgt_lang": "fr"}, {"src": "Nie öffnen."}):
        show([CLEAN, CODES, replace(NEGATION, segment=replace(NEGATION.segment, **change))])
        assert reviewer.states() == ["flagged", "false alarm"]

    show(JOB)
    reviewer.press("x", "o")
    page.wait_for_function("() => history.state?.order === 'document'")
    page.reload()
    page.locator(".row").first.wait_for()
    assert reviewer.states() == ["false alarm", "flagged", "accepted"]

    page.evaluate("localStorage.setItem(localStorage.key(0), '{\"version\":2}')")
    stored = page.evaluate("({...localStorage})")
    page.reload()
    page.locator(".row").first.wait_for()
    reviewer.press("a")
    assert "version 2" in page.locator("#unsaved").inner_text()
    assert page.evaluate("({...localStorage})") == stored


def test_the_command_never_names_an_older_download(reviewer, show):
    page = show(JOB)
    for keys, name in [("a", "job.xlf"), ("", "job.xlf"), ("a", "job.xlf.2")]:
        reviewer.press(*keys)
        assert reviewer.download().suggested_filename == f"{name}.decisions.jsonl"
        assert f" {name}.decisions.jsonl " in page.locator("#finish pre").inner_text()
        show(JOB)


def test_without_storage_decisions_travel_as_a_file(reviewer, show):
    reviewer.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no') }})"
    )
    page = show(JOB)
    assert "Download your decisions" in page.locator("#unsaved").inner_text()
    reviewer.press("t", "f", "a")
    lines = reviewer.decisions()
    page.reload()
    reviewer.press("d")

    def load(rows):
        content = "\n".join(map(json.dumps, rows)).encode()
        page.set_input_files(
            "#load", {"name": "d.jsonl", "mimeType": "text/plain", "buffer": content}
        )

    for change, cause in [
        ({"mt": "older"}, "the segment has changed"),
        ({"file": "other.xlf"}, "it was made for another file"),
        ({"version": 2}, "version 2"),
    ]:
        load([lines[0], lines[1] | change])
        page.get_by_text(f"d.jsonl, line 2: {cause}").wait_for()
        assert reviewer.states() == ["flagged", "flagged", "fixed"]
    load(lines)
    page.locator("#finish pre").wait_for()
    assert reviewer.states() == ["edited", "false alarm", "accepted"]


def test_text_stays_text(reviewer, show):
    everything = " ".join(HOSTILE)
    page = show([hostile(text) for text in HOSTILE], notices=(everything,), signature=everything)
    reviewer.press(*"a" * len(HOSTILE), "d")
    assert page.title() == "12 files · postedit review"
    assert page.locator("script").count() == 2
    assert page.locator("img").count() == 0
    shown = page.locator("body").inner_text()
    assert all(text in shown for text in HOSTILE[:8])
    assert not set(shown) & set("\x00\x07\x08\x1b\x9b\u202e")

    show([hostile(everything)])
    reviewer.press("a")
    (line,) = reviewer.decisions()
    assert (line["id"], line["mt"], line["output"]) == (
        everything,
        everything,
        f"{everything} edited",
    )


def test_spans_direction_and_narrow_screens(reviewer, show):
    arabic = {"src_lang": "zh-TW", "tgt_lang": "ar"}
    page = show(
        [
            result(
                "𠮷😀 不要 x",
                "😀 افتح <1>M8</1>",
                ("不要", "omission", "major"),
                ("افتح",),
                place=arabic,
            ),
            result("a", "W" * 300, ("W",)),
            result("%s: 12", "%s: ٢١ ساعة", ("٢١",), output="%s: ١٢ ساعة", place=arabic),
        ]
    )
    row = reviewer.row(1)
    assert row.locator("mark.omitted").inner_text() == "不要"
    assert row.locator("mark.critical").inner_text() == "افتح"
    assert row.locator(".target .text").get_attribute("dir") == "rtl"
    assert row.locator(".source .text").get_attribute("lang") == "zh-TW"
    assert row.get_by_role("img", name="end of code 1").count() == 1
    assert page.locator(".target bdi[dir=ltr]").all_inner_texts() == ["%s"]
    assert reviewer.row(3).locator("del, ins").all_inner_texts() == ["٢١", "١٢"]
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_tracked_changes_spell_both_texts(reviewer, show):
    chance = random.Random(0)
    words = ["a ", "the ", "shaft ", "軸受", "は", "1.5", "😀", "في ", ", ", "\n"]
    pairs = [
        ["x" + "".join(chance.choices(words, k=chance.randrange(12))) for _ in "ab"]
        for _ in range(150)
    ]
    pairs.append(["x " * 900, "y " * 900])
    page = show([result("s", old, ("x",), output=new) for old, new in pairs])
    reviewer.press("o")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    spelled = page.locator(".target > .text").evaluate_all(
        """texts => texts.map(text => ["INS", "DEL"].map(other => [...text.childNodes]
             .filter(node => node.nodeName !== other).map(node => node.textContent).join("")))"""
    )
    assert spelled == pairs


def test_a_long_list_holds_few_rows_and_reaches_all(reviewer, show):
    page = show([result("a" * 200, f"b{number}", ("b",)) for number in range(3000)])
    assert "a" * 200 not in page.locator("#job").text_content(), "a large job is compressed"
    assert len(reviewer.listed()) < 50
    reviewer.press("End")
    assert reviewer.active() == "3000"
    page.evaluate(
        """async () => {
          while (!document.querySelector(".row[data-id='2800']")) {
            scrollTo(0, 0);
            await new Promise(requestAnimationFrame);
          }
        }"""
    )
    listed = list(map(int, reviewer.listed()))
    assert len(listed) <= 120
    assert listed == list(range(listed[0], listed[-1] + 1))
    # The active row has scrolled away, and nobody can decide what they cannot see.
    reviewer.press("a")
    assert page.locator("#decided").inner_text() == "0 of 3,000 decided"
    assert reviewer.active() == "3000"


def test_an_empty_job(reviewer, show):
    page = show([])
    reviewer.press("j", "a", "e", "n", "o", "c", "End", "u", "d")
    assert "Nothing is decided" in page.locator("#finish").inner_text()
