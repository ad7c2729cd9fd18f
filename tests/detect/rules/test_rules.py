"""The table of cases, and what must hold for any text."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.rules import findings, pair, repaired

from postedit.detect.politeness import Politeness
from postedit.detect.rules.cues import cues

LINES = (Path(__file__).parents[2] / "data" / "rules.jsonl").read_text("utf-8").splitlines()
KINDS = ("placeholder", "markup", "repetition", "untranslated")
CASES = [c for c in map(json.loads, LINES) if c["kind"] in KINDS or not c["error"]]
# These take a knowledge of which words belong together.
BEYOND_RULES = ("index duplicated", "tag pair emptied", "link lost")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_case(case):
    found = findings(f"{case['src_lang']}>{case['tgt_lang']}", case["src"], case["mt"])
    assert {finding.kind for finding in found} == ({case["kind"]} if case["error"] else set())
    expected = case["mt"] if case["why"] in BEYOND_RULES else case.get("fixed", case["mt"])
    assert repaired(case["mt"], found) == expected


PIECES = [
    *("%s", "%d", "%1$s", "%%", "%", "％s", "%(a)s", "{a}", "{0}", "{}", "{", "}", "{{a}}", "$a"),
    *("{n, plural, one {", "} other {", "#", "<1>", "</1>", "<2/>", "<b>", "</b>", "<", ">"),
    *('<a href="x">', "</a>", "&amp;", "&", "https://a.org/b", "a@b.org", " ", " ", ". ", ", ", "\n"),
    *("the ", "not ", "left ", "must ", "rechts ", "弁を", "ない。", "합니다.", "\u200b", "İ", "ｶﾞ"),
    *("e\u0301", "אב", "😀", '"', "\ue000", "\x00", "1"),
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
LANGS = st.sampled_from(["en>de", "en>ja", "ja>en", "en>ko", "de>zh-TW", "he>tlh", ">"])


@settings(max_examples=250)
@given(LANGS, TEXTS, TEXTS, st.sampled_from([None, (), ("c-format",)]))
def test_any_text_gives_sound_findings(langs, src, mt, syntax):
    both = pair(langs, src, mt, syntax=syntax)
    cues(both)
    for finding in [
        *findings(langs, src, mt, syntax=syntax),
        *Politeness([], "formal").check(both),
    ]:
        text = both.segment.text(finding.side)
        assert 0 <= finding.start <= finding.end <= len(text)
        assert finding.text == text[finding.start : finding.end]
        edits = sorted((edit.start, edit.end) for edit in finding.repair)
        ends = [0, *(offset for edit in edits for offset in edit), len(mt)]
        assert ends == sorted(ends)


@settings(max_examples=150)
@given(TEXTS, st.sampled_from([None, ("c-format",)]))
def test_a_target_like_its_source_has_no_fault_of_form(text, syntax):
    assert findings("en>en", text, text, syntax=syntax) == []
