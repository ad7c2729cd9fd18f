from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reports import finding, result

from postedit.report.figures import Figures, word_count
from postedit.report.issues import issues, proposal, urgency
from postedit.report.pieces import Piece, diff, elided, highlighted, is_right_to_left
from postedit.segment import Edit, Rejection

SHAPES = {"deleted": "[-{}-]", "inserted": "{{+{}+}}", "critical": "C({})", "minor": "m({})"}


def drawn(pieces):
    return "".join(SHAPES.get(role, "{}").format(text) for text, role in pieces)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", ""),
        ("", "a", "{+a+}"),
        ("is 1,500.5 mm", "is 1,500.7 mm", "is [-1,500.5-]{+1,500.7+} mm"),
        ("the red valve opens", "the blue shaft opens", "the [-red valve-]{+blue shaft+} opens"),
        ("it is open", "it is not open", "it is {+not +}open"),
        ("a <1>b</1>", "a <2>b</1>", "a [-<1>-]{+<2>+}b</1>"),
        ("弁は接触する。", "弁は接触しない。", "弁は接触[-する-]{+しない+}。"),
        ("前記センサは", "前記モーターは", "前記[-センサ-]{+モーター+}は"),
        ("请打开阀门", "请关闭阀门", "请[-打开-]{+关闭+}阀门"),
        ("50만 원을", "5만 원을", "[-50-]{+5+}만 원을"),
        ("यह सही है", "यह ग़लत है", "यह [-सही-]{+ग़लत+} है"),
    ],
)
def test_diff(old, new, expected):
    assert drawn(diff(old, new)) == expected


TEXTS = st.text("ab 1.<>/はカ軸\u0301😀\n", max_size=30)


@given(TEXTS, TEXTS)
def test_a_diff_spells_both_texts(old, new):
    pieces = diff(old, new)
    assert "".join(text for text, role in pieces if role != "inserted") == old
    assert "".join(text for text, role in pieces if role != "deleted") == new


@pytest.mark.parametrize(
    ("spans", "expected"),
    [
        ([], "a b c d"),
        ([("a b c", "minor"), ("b", "critical")], "m(a )C(b)m( c) d"),
        ([("a b c d", "critical")], "C(a b c d)"),
        ([("a b c d", "critical"), ("c", "minor")], "a b m(c) d"),
        ([("", "critical")], "a b c d"),
    ],
)
def test_highlighted(spans, expected):
    findings = [finding("", "a b c d", text, "number", severity) for text, severity in spans]
    assert drawn(highlighted("a b c d", findings, "mt")) == expected


def test_a_long_text_is_cut_around_its_span():
    pieces = [Piece("word " * 500), Piece("150", "critical"), Piece(" word" * 500)]
    shown = drawn(elided(pieces, 150))
    assert shown.startswith("… word ") and shown.endswith(" word … ")
    assert "word C(150) word" in shown


@given(st.lists(st.tuples(st.integers(1, 900), st.sampled_from(["plain", "major"])), max_size=40))
def test_elision_keeps_to_its_limit_and_always_shows(sizes):
    pieces = [Piece("x" * size, role) for size, role in sizes]
    shown = drawn(elided(pieces, 400))
    assert len(shown) <= 420
    assert ("…" in shown) == (shown != drawn(pieces))


def test_issues_tell_what_a_change_repaired_left_and_brought():
    word, grammar = ("big", "mistranslation", "major"), ("a", "grammar", "minor")
    changed = result("s", "150 big", word, ("150",), output="a 15 big", left=[word, grammar])
    assert [(issue.finding.text, issue.repaired, issue.in_output) for issue in issues(changed)] == [
        ("150", True, False),
        ("big", False, False),
        ("a", False, True),
    ]
    still_wrong = result("s", "150", ("150",), output="16", left=[("16",)])
    assert not any(issue.repaired for issue in issues(still_wrong))


@pytest.mark.parametrize(
    ("message", "quote"), [("“go” stands twice.", ""), ("Use “stop”.", "go go")]
)
def test_a_span_is_quoted_once(message, quote):
    (issue,) = issues(result("s", "go go", ("go go", "repetition", "major", message)))
    assert issue.quote == quote


def test_what_needs_a_person_comes_before_what_was_repaired():
    minor, major = ("x", "grammar", "minor"), ("x", "mistranslation", "major")
    worst_first = [
        result("s", "150", ("150",), risk=0.1),
        result("s", "150 x", ("150",), major, output="15 x", left=[major]),
        result("s", "x", major, risk=0.9),
        result("s", "x", status="failed", error="No reply."),
        result("s", "x", minor),
        result("s", "150 x", ("150",), minor, output="15 x", left=[minor], status="fixed", risk=1),
        result("s", "x", major, output="y", risk=1),
    ]
    assert all(urgency(worse) > urgency(better) for worse, better in pairwise(worst_first))


def test_a_repair_is_proposed_unless_locked_or_refused():
    found = result("15", "a 150", ("150",))
    repairs = [(Edit(2, 5, "15"),), (Edit(0, 1, "half of "), Edit(3, 4, "one that collides"))]
    findings = tuple(replace(found.findings[0], repair=edits) for edits in repairs)
    repairable = replace(found, findings=findings)
    assert proposal(repairable) == "a 15"
    assert proposal(found) is None
    assert proposal(replace(repairable, editable=False)) is None
    assert proposal(replace(repairable, rejected=(Rejection("a 15", "", "repair"),))) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", 0),
        ("<1>Two</1> words<2/>", 2),
        ("밸브를 닫는다", 2),
        ("弁を閉じる。", 2),
        ("USB端子を使うとき", 4),
        ("ปิดวาล์วทันที", 3),
    ],
)
def test_word_count(text, words):
    assert word_count(text) == words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("USB-C كابل (1.5 م) مرفق.", True),
        ("שלום", True),
        ("The word “لا” is missing.", False),
        ("15 °", False),
        ("弁", False),
    ],
)
def test_direction(text, expected):
    assert is_right_to_left(text) == expected


def test_figures():
    results = [
        result(
            "w " * 100,
            "150 x",
            ("150",),
            ("x", "grammar", "minor"),
            output="15 x",
            left=[("x", "grammar", "minor")],
        ),
        result("w " * 400, "fine"),
        result("w " * 77, "", status="skipped"),
    ]
    figures = Figures.of(results, None)
    assert (figures.penalty, figures.penalty_left, figures.share_to_read) == (52, 2, 0.2)
    assert Figures.of(results, {"critical": 10}).penalty == 22
    assert Figures.of([], None).penalty == 0
