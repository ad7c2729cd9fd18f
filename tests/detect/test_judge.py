import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.server import Server, error, in_turn, result_line, translation

import postedit
from postedit import Segment
from postedit.detect.judge import _findings
from postedit.detect.judge_replies import read_errors
from postedit.detect.pair import Pair

SRC = "The boat lies at the <1>bank</1> of the river, and the crew is asleep."
MT = "Das Boot liegt an der <1>Bank</1> des Flusses, und die Crew schläft."
BETTER = MT.replace("an der <1>Bank", "am <1>Ufer")
SEGMENT = Segment(SRC, MT, "en", "de")
CLEAN = "Critical:\nno-error\nMajor:\nno-error\nMinor:\nno-error"
BANK = 'Critical:\nno-error\nMajor:\naccuracy/mistranslation - "Bank" - not a river bank'


def judged(script, command=postedit.check, **options):
    with Server(script) as server:
        options = {"model": "none", "llm": "m", "base_url": server.url, "judge": True, **options}
        return command([SEGMENT], **options)[0], server.calls


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (CLEAN, []),
        ("no-error", []),
        ("**Critical:** none\n**Major:** none", []),
        (BANK, [("mistranslation", "major", "mt", "Bank")]),
        (f"My review:\n```\n{BANK}\n```", [("mistranslation", "major", "mt", "Bank")]),
        ('Major:\naccuracy/omission - "the crew"', [("omission", "major", "src", "the crew")]),
        ("Minor:\n- fluency/register: “die crew”.", [("politeness", "minor", "mt", "die Crew")]),
        (
            'Major:\nother - "der Bank des"',
            [("mistranslation", "major", "mt", "der <1>Bank</1> des")],
        ),
        (
            'Minor:\nstyle/awkward - "und ... schläft"',
            [("grammar", "minor", "mt", "und die Crew schläft")],
        ),
        (
            'Minor:\nfluency/spelling - "des Flusses, unt die"',
            [("grammar", "minor", "mt", "des Flusses, und die")],
        ),
        ('Major:\naccuracy/addition - "Zeppelin"', [("addition", "major", "mt", MT)]),
        ("Major:\nnon-translation", [("mistranslation", "critical", "mt", MT)]),
    ],
)
def test_replies_become_findings(reply, expected):
    result, _ = judged(in_turn(reply))
    assert [(f.kind, f.severity, f.side, f.text) for f in result.findings] == expected
    assert (result.status, result.risk > 0) == (("flagged", True) if expected else ("ok", False))
    assert all(f.by == "judge" for f in result.findings)


@pytest.mark.parametrize(
    ("major", "quotes"),
    [
        ("No major errors.", []),
        ("- None identified", []),
        ("no-error - the meaning is intact", []),
        ("accuracy/omission - no-error", []),
        ("no-error, Minor: no-error", []),
        ("no-error\n\nOverall, the style and the terminology are fine.", []),
        ('accuracy/mistranslation - "Bank" should be "Ufer"', ["Bank"]),
        ("accuracy/mistranslation - Bank - wrong sense", ["Bank"]),
        ("accuracy/mistranslation - „Bank“ - wrong", ["Bank"]),
        ("accuracy/mistranslation - `Bank`", ["Bank"]),
        ("accuracy/mistranslation - 'l'eau' - wrong", ["l'eau"]),
        ('1. **Accuracy - Mistranslation**: "Bank"', ["Bank"]),
        ('"Bank" - accuracy/mistranslation - wrong', ["Bank"]),
        ('accuracy/omission - "none"', ["none"]),
        ('number - "15" - wrong', ["15"]),
        ('other - "Bank"\n  It means a bench.\nother - "Crew"\n\nAny questions?', ["Bank", "Crew"]),
    ],
)
def test_lists_as_models_write_them(major, quotes):
    errors = read_errors(f"- Critical: no-error\nMajor:\n{major}")
    assert [error.quote for error in errors] == quotes


def test_a_looping_line_is_cut_short():
    [error] = read_errors('Major:\nother - "Bank" - ' + '"a ' * 30_000)
    assert (error.quote, len(error.why) < 1500) == ("Bank", True)


def test_a_span_quoted_twice_is_two_places():
    errors = read_errors('Minor:\nfluency/grammar - "die"\nfluency/grammar - "die"')
    found = _findings(Pair(Segment("x", "dieser die Hund die Ball")), errors)
    assert [finding.start for finding in found] == [7, 16]


@given(st.text(min_size=1), st.text(alphabet=st.characters(categories=["L", "P", "Zs"])))
def test_spans_spell_their_text(mt, quote):
    segment = Segment("source", mt)
    for finding in _findings(Pair(segment), read_errors(f'Major:\nother - "{quote}"')):
        assert segment.text(finding.side)[finding.start : finding.end] == finding.text


@pytest.mark.parametrize(
    "reply",
    [
        "It looks fine to me.",
        "Critical:",
        "Critical:\nno-error",
        "Major:\n42 ???",
        "None",
        "Critical:\nno-error\nMajor:\nnone - except for the verb",
        f"{CLEAN}\n\nHowever, the number is wrong.",
        error(400, "No"),
    ],
)
def test_an_unreadable_reply_is_failed_and_asked_for_again(reply):
    with Server(in_turn(reply, CLEAN)) as server:
        options = {"model": "none", "llm": "m", "base_url": server.url, "judge": True}
        first, second = (postedit.check([SEGMENT], **options)[0] for _ in range(2))
    assert (first.status, second.status) == ("failed", "ok")
    assert first.error.startswith("The judge did not finish.")


@pytest.mark.parametrize("shots", [0, 3])
def test_the_number_of_examples(shots):
    _, [call] = judged(in_turn(CLEAN), judge_shots=shots)
    assert (call.prompt.count("Example:"), call.tagged("translation")) == (shots, MT)


def answer(system, user, prefers):
    if "MQM" in system:
        return BANK
    if "<first>" not in user:
        return translation(BETTER)
    return "same" if prefers is None else "first" if f"<first>{prefers}" in user else "Second."


@pytest.mark.parametrize(
    ("prefers", "status", "output"),
    [(BETTER, "fixed", BETTER), (MT, "flagged", MT), (None, "flagged", MT)],
)
def test_what_only_the_judge_saw_is_verified_by_a_blind_comparison(prefers, status, output):
    def script(call):
        return answer(*(message["content"] for message in call.body["messages"]), prefers)

    result, calls = judged(script, postedit.fix)
    assert (result.status, result.output, len(calls)) == (
        status,
        output,
        3 if prefers == BETTER else 4,
    )
    assert "not a river bank" in calls[1].prompt and "not a river bank" not in calls[2].prompt


def test_judging_correcting_and_comparing_take_three_batch_rounds(tmp_path):
    options = {"model": "none", "judge": True}
    requests, rounds, statuses = tmp_path / "requests.jsonl", [], []
    for number in range(3):
        postedit.fix([SEGMENT], batch_in=tuple(rounds), batch_out=requests, **options)
        request = json.loads(requests.read_text())
        reply = answer(*(message["content"] for message in request["body"]["messages"]), BETTER)
        rounds.append(tmp_path / f"{number}.jsonl")
        rounds[-1].write_text(result_line(request["custom_id"], reply))
        [result] = postedit.fix([SEGMENT], batch_in=tuple(rounds), **options)
        statuses.append((result.status, result.changed))
    assert statuses == [("failed", False), ("failed", False), ("fixed", True)]


def test_a_repair_elsewhere_does_not_clear_the_judges_finding():
    segment = Segment(f"At 9 km: {SRC}", f"Bei 900 km: {MT}", "en", "de")
    with Server(in_turn(BANK, translation(f"Bei 9 km: {MT}"))) as server:
        [result] = postedit.fix([segment], model="none", llm="m", base_url=server.url, judge=True)
    [left] = result.remaining
    assert (result.status, result.output[left.start : left.end]) == ("flagged", "Bank")


def test_an_edit_that_adds_nothing_does_not_clear_an_omission():
    segment = Segment("Stop {pump} and wait.", "Stoppen Sie sofort die Pumpe.", "en", "de")
    script = in_turn('Major:\naccuracy/omission - "and wait"', translation("Stoppen Sie {pump}."))
    with Server(script) as server:
        [result] = postedit.fix([segment], model="none", llm="m", base_url=server.url, judge=True)
    assert (result.status, [f.text for f in result.remaining]) == ("flagged", ["and wait"])


def test_an_ignored_finding_leaves_no_risk(tmp_path):
    (tmp_path / "ignore.jsonl").write_text(json.dumps({"text": "Bank"}))
    result, _ = judged(in_turn(BANK), ignore=tmp_path / "ignore.jsonl")
    assert (result.status, result.findings, result.risk) == ("ok", (), 0)
