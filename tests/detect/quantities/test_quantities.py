"""Model-labelled cases, one a line.

right.txt has `languages | source | target`. wrong.txt has `languages | check | source | target`,
where `[old>new]` marks the one repair; a target without it must get none.
"""

import re
from decimal import Decimal
from pathlib import Path

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from postedit.detect.pair import Pair, Proof
from postedit.detect.rules.quantities import check
from postedit.segment import Finding, Segment

REPAIR = re.compile(r"\[(.*?)>(.*?)\]")


def table(name):
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines]


def outcomes(languages, src, mt, kind):
    pair = Pair(Segment(src, mt, *languages.split(">")))
    return [outcome for outcome in check(pair) if isinstance(outcome, kind)]


def findings(languages, src, mt):
    return outcomes(languages, src, mt, Finding)


def repaired(languages, src, mt):
    edits = [edit for finding in findings(languages, src, mt) for edit in finding.repair]
    for edit in sorted(edits, key=lambda edit: -edit.start):
        mt = mt[: edit.start] + edit.text + mt[edit.end :]
    return mt


@pytest.mark.parametrize(("languages", "src", "mt"), table("right.txt"))
def test_a_right_quantity_is_left_alone(languages, src, mt):
    assert findings(languages, src, mt) == []


@pytest.mark.parametrize(("languages", "name", "src", "marked"), table("wrong.txt"))
def test_a_wrong_quantity_is_found_and_repaired_only_as_marked(languages, name, src, marked):
    mt, fixed = REPAIR.sub(r"\1", marked), REPAIR.sub(r"\2", marked)
    assert {finding.check for finding in findings(languages, src, mt)} == {f"quantity.{name}"}
    assert repaired(languages, src, mt) == fixed
    if fixed != mt:
        assert findings(languages, src, fixed) == []


@pytest.mark.parametrize(
    ("languages", "src", "mt", "severity", "text", "message"),
    [
        ("en>ja", "Leave 15 mm.", "150 mm空ける。", "critical", "150 mm", "The source has 15 mm."),
        ("zh>en", "共70亿。", "70 billion.", "critical", "70 billion",
         "The source has 70亿 (7,000,000,000)."),
        ("en>de", "Use 1.250 g.", "1.250 g nehmen.", "critical", "1.250 g",
         "1.250 means 1.25 in the source, but 1250 here."),
        ("en>de", "Stir for 25 minutes.", "Rühren.", "major", "25 minutes",
         "The translation lacks 25 minutes."),
        ("en>de", "Use 4 bolts.", "Bolzen nehmen.", "major", "4", "The translation lacks 4."),
        ("en>de", "4. Rest", "Ruhen", "minor", "4", "The translation lacks 4."),
        ("en>de", "In May.", "Im Mai 2021.", "minor", "2021", "The source has no 2021."),
        ("en>de", "Stir.", "25 Minuten rühren.", "major", "25 Minuten",
         "The source has no 25 Minuten."),
    ],
)  # fmt: skip
def test_a_finding_says_what_is_wrong(languages, src, mt, severity, text, message):
    [finding] = findings(languages, src, mt)
    assert (finding.severity, finding.text, finding.message) == (severity, text, message)


@pytest.mark.parametrize(
    ("languages", "src", "mt", "proven"),
    [
        ("ja>en", "予算は1億円だ。", "It is 100 million yen.", ["1億円", "100 million yen"]),
        ("en>de", "It is 5 miles off.", "Es sind 8 km.", ["5 miles", "8 km"]),
        ("en>ja", "Use <1>36</1> bolts.", "ボルト<1>３６</1>本", ["36", "３６"]),
        ("en>de", "Walk 5 km.", "Gehe 5 Wersten.", ["5", "5"]),
        ("en>de", "It is 100 yards off.", "Es sind 100 Meter.", []),
        ("en>de", "Use 5 mm.", "Nimm 5 cm.", []),
        ("en>de", "Store at -5 °C.", "Bei 5 °C lagern.", []),
        ("en>de", "A is 5 m, B is 8 m.", "A ist 8 m, B ist 5 m.", []),
    ],
)
def test_only_what_is_shown_right_gets_a_proof(languages, src, mt, proven):
    texts = {"src": src, "mt": mt}
    proofs = outcomes(languages, src, mt, Proof)
    assert [texts[proof.side][proof.start : proof.end] for proof in proofs] == proven


def test_a_repair_keeps_inline_codes():
    fixed = repaired("en>de", "Use <1>15</1> mm.", "Nimm <1>150</1> mm.")
    assert fixed == "Nimm <1>15</1> mm."


def test_one_wrong_number_is_located_among_thousands():
    numbers = [f"{number} mm" for number in range(2, 8000)]
    src = "; ".join(numbers)
    mt = src.replace("; 4321 mm", "; 9321 mm")
    assert repaired("en>de", src, mt) == src


LOCALES = st.sampled_from(["en", "de", "fr", "ru", "ja", "ko", "hi", "it", "pl", "de-CH", "es-MX"])
AMOUNTS = st.decimals(Decimal("0.01"), Decimal(10**9), places=2)


def written(amount, locale):
    return f"x {format_decimal(amount, locale=locale.replace('-', '_'))} kg"


@given(AMOUNTS, AMOUNTS, LOCALES, LOCALES)
def test_numbers_as_cldr_writes_them_agree_exactly_when_equal(amount, other, source, target):
    languages, src = f"{source}>{target}", written(amount, source)
    assert findings(languages, src, written(amount, target)) == []
    if other != amount:
        [finding] = findings(languages, src, written(other, target))
        assert finding.severity == "critical"
        assert findings(languages, src, repaired(languages, src, written(other, target))) == []


@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "it", "pt", "nl", "ru", "ja", "zh"])
@settings(max_examples=25)
@given(number=st.integers(2, 999_999))
def test_numbers_as_cldr_spells_them_are_read(language, number):
    words = RbnfEngine.for_language(language).format_number(number).text
    assert findings(f"en>{language}", f"{number} kg", f"{words} kg") == []
    assert findings(f"en>{language}", f"{number * 2 + 1} kg", f"{words} kg") != []


WORDS = """
    0 1 2 12 24 000 1000 999999999999 ½ ٣ ३ ５ . , : / - + ± % $ € ( ) ' " < ≥ × ^ e
    万 億 千 十 三 半 分の 割 折 時 分 年 月 日 平成 午後 만 억 조 두 개 시 원 点 百分之
    million half a one two May pm am km miles kg °F h II x10 ² <1> </1> {0} İ
"""
PIECES = WORDS.split() + [" "] * 12
TEXTS = st.lists(st.sampled_from(PIECES), max_size=9).map("".join)
ANY_LANGUAGE = st.sampled_from(["", "en", "de", "fr", "ja", "ko", "zh", "ar", "th", "xx"])


@settings(max_examples=250)
@given(TEXTS, TEXTS, ANY_LANGUAGE, ANY_LANGUAGE)
def test_any_jumble_gives_spans_and_edits_inside_its_text(src, mt, source, target):
    for finding in findings(f"{source}>{target}", src, mt):
        assert finding.text
        assert finding.text == (src if finding.side == "src" else mt)[finding.start : finding.end]
        assert all(0 <= edit.start <= edit.end <= len(mt) for edit in finding.repair)


@given(TEXTS, ANY_LANGUAGE)
def test_a_text_agrees_with_itself(text, language):
    assert findings(f"{language}>{language}", text, text) == []
