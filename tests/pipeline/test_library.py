import doctest
import json

import pytest

import postedit
from postedit import PosteditError, Segment, pipeline
from postedit.pipeline import inputs

BAD = ("Wait 15 minutes.", "Warten Sie 50 Minuten.")
RULES = {"model": "none", "src_lang": "en", "tgt_lang": "de"}


def test_the_docstrings_examples():
    assert doctest.testmod(pipeline) == (0, 3)


def test_segments_come_in_any_usual_shape():
    rows = [BAD, {"src": BAD[0], "mt": BAD[1], "id": 7, "client": "x"}, Segment(*BAD, id="7")]
    run = postedit.fix(iter(rows), **RULES)
    assert [result.output for result in run] == ["Warten Sie 15 Minuten."] * 3
    assert len({result.segment.id for result in run}) == 3
    assert run[1].segment.extra == {"client": "x"}
    assert len(postedit.check([], **RULES)) == 0


@pytest.mark.parametrize(
    ("state", "options", "status"),
    [
        ("open", {}, "fixed"),
        ("approved", {}, "flagged"),
        ("approved", {"edit_approved": True}, "fixed"),
        ("locked", {"edit_approved": True}, "flagged"),
        ("skip", {}, "skipped"),
    ],
)
def test_states(state, options, status):
    (result,) = postedit.fix(Segment(*BAD, state=state), **RULES, **options)
    assert (result.status, result.changed) == (status, status == "fixed")


def test_swapped_sides_are_never_edited():
    source = "Wait 15 minutes before you open the cover of the device."
    target = "Warten Sie 50 Minuten, bevor Sie die Abdeckung des Geräts öffnen."
    run = postedit.fix([(target, source)], llm="m", dry_run=True, **RULES)
    assert (run[0].output, run[0].status, run.summary.usage.pending) == (source, "flagged", 0)
    assert "swapped" in run[0].rejected[0].reason


def test_an_empty_target_is_an_omission_and_an_empty_row_is_skipped():
    empty, blank = postedit.check([("Open", ""), ("", "")], **RULES)
    assert [(f.kind, f.side) for f in empty.findings] == [("omission", "src")]
    assert blank.status == "skipped"


def test_every_segment_of_a_long_document_comes_back_in_order(monkeypatch):
    monkeypatch.setattr(inputs, "DOCUMENT_SEGMENTS", 90)
    rows = [
        Segment(f"Wait {n} minutes.", f"Warten Sie {n + (n % 3 == 0)} Minuten.", doc=str(n // 200))
        for n in range(100, 1100)
    ]
    run = postedit.fix(rows, **RULES)
    assert [result.output for result in run] == [
        f"Warten Sie {n} Minuten." for n in range(100, 1100)
    ]
    assert run.summary.tally.statuses == {"ok": 667, "fixed": 333}


def test_languages_are_inferred_where_nothing_names_them():
    run = postedit.check(
        [("弁を閉じてから、ポンプを止めてください。", "밸브를 닫은 다음 펌프를 멈추십시오.")],
        model="none",
    )
    assert (run[0].segment.src_lang, run[0].segment.tgt_lang) == ("ja", "ko")
    assert "ja to ko was inferred" in run.summary.notices[0]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([BAD], {"modle": "none"}, "Did you mean 'model'"),
        ([BAD], {"threads": "2"}, "whole number"),
        ([BAD], {"output": "out.jsonl"}, "Only files"),
        ([BAD, (1, 2)], {}, "Item 2"),
        ([{"source": "x"}], {}, "Item 1"),
    ],
)
def test_bad_calls(rows, options, message):
    with pytest.raises(PosteditError, match=message):
        postedit.fix(rows, **RULES, **options)


@pytest.mark.parametrize(
    ("entry", "status"),
    [
        ({"version": 1, "kind": "number", "text": "50 Minuten"}, "ok"),
        ({"check": "quantity.value", "tgt_lang": "de"}, "ok"),
        ({"kind": "number", "text": "51"}, "flagged"),
    ],
)
def test_ignore_list(tmp_path, entry, status):
    path = tmp_path / "ignore.jsonl"
    path.write_text(json.dumps(entry), "utf-8-sig")
    (result,) = postedit.check([BAD], ignore=path, **RULES)
    assert result.status == status


@pytest.mark.parametrize("line", ["{}", "[1]", '{"version": 2, "text": "x"}', '{"txet": "x"}'])
def test_bad_ignore_lists(tmp_path, line):
    (tmp_path / "ignore.jsonl").write_text(f"\n{line}")
    with pytest.raises(PosteditError, match="line 2"):
        postedit.check([BAD], ignore=tmp_path / "ignore.jsonl", **RULES)


@pytest.mark.parametrize("second", ["50", "51", "15"])
def test_a_wrong_twin_is_no_model_for_consistency(second):
    rows = [Segment(BAD[0], f"Warten Sie {n} Minuten.", doc="d") for n in ("50", second)]
    run = postedit.fix(rows, **RULES)
    assert [(r.output, r.open_findings) for r in run] == [("Warten Sie 15 Minuten.", ())] * 2
