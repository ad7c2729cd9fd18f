"""Model-labelled quantity and patent cases, through `fix` with every rule and the verifier.

A line is `languages | source | target`, and `{right→wrong}` marks a fault in the target.
"""

from functools import cache
from pathlib import Path

import pytest
from support.patent_cases import faults

import postedit


@cache
def table(name):
    return list(faults((Path(__file__).parent / "whole" / f"{name}.txt").read_text("utf-8")))


def fixed(cases):
    rows = [
        dict(zip(("src_lang", "tgt_lang"), langs.split(">"), strict=True), src=src, mt=mt)
        for langs, src, mt in cases
    ]
    return list(postedit.fix(rows, model="none", cache=False))


@pytest.mark.parametrize("name", ["right", "restored", "flagged"])
def test_right_translations_get_no_finding(name):
    results = fixed((langs, src, right) for langs, src, right, _ in table(name))
    assert [(r.output, r.findings) for r in results if r.findings] == []


@pytest.mark.parametrize("name", ["restored", "flagged"])
def test_faults_are_major_and_repaired_only_where_there_is_one_answer(name):
    results = fixed((langs, src, wrong) for langs, src, _, wrong in table(name))
    missed = [r.segment.mt for r in results if not any(f.at_least("major") for f in r.findings)]
    assert missed == []
    wanted = [right if name == "restored" else wrong for _, _, right, wrong in table(name)]
    assert [result.output for result in results] == wanted
