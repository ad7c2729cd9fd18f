import json
from dataclasses import replace
from datetime import date

import pytest
from support.reports import HOSTILE, hostile, result

from postedit.report.github import annotations
from postedit.report.records import line, record
from postedit.segment import Rejection


def test_a_record_has_the_documented_fields():
    place = {"src_lang": "ja", "tgt_lang": "en", "doc": "d", "number": "7"}
    fixed = result("15", "a 150", ("150",), output="a 15", place=place, risk=0.97, reasons=("r",))
    assert json.loads(line(fixed)) == {
        "file": "job.xlf", "line": 3, "id": "1", "number": "7", "doc": "d",
        "src_lang": "ja", "tgt_lang": "en", "src": "15", "mt": "a 150", "output": "a 15",
        "status": "fixed", "editable": True, "risk": 0.97, "critical": 0.0,
        "findings": [{
            "kind": "number", "severity": "critical", "side": "mt", "start": 2, "end": 5,
            "text": "150", "by": "rule", "confidence": 1.0, "message": "Wrong.", "check": "number",
        }],
        "remaining": [], "reasons": ["r"],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("fields", "added"),
    [
        ({}, {}),
        ({"error": "No reply."}, {"error": "No reply."}),
        ({"scores": {"error": [(0, 1, 0.12345678)]}}, {"scores": {"error": [[0, 1, 0.123457]]}}),
        (
            {"rejected": (Rejection("c", "Worse.", "repair"),)},
            {"rejected": [{"output": "c", "reason": "Worse.", "by": "repair"}]},
        ),
    ],
)
def test_optional_fields(fields, added):
    always = record(result("a", "b"))
    assert record(result("a", "b", **fields)) == always | added
    assert not always.keys() & added.keys()


@pytest.mark.parametrize(
    ("extra", "added"),
    [
        ({"ref": "x", "tags": [1]}, {"ref": "x", "tags": [1]}),
        ({"day": date(2020, 1, 2)}, {"day": "2020-01-02"}),
        ({"status": "new"}, {"input_status": "new"}),
        ({"status": "ok"}, {}),
        ({"a": [float("nan"), 1.5], "b": float("inf")}, {"a": [None, 1.5], "b": None}),
        ({"error": "theirs"}, {"input_error": "theirs"}),
        ({"error": None}, {"input_error": None}),
        ({"risk": 5, "input_risk": 6}, {"input_input_risk": 5, "input_risk": 6}),
    ],
)
def test_other_fields_pass_through_and_never_replace_ours(extra, added):
    assert (
        json.loads(line(result("a", "b", place={"extra": extra})))
        == record(result("a", "b")) | added
    )


@pytest.mark.parametrize("text", [*HOSTILE, "\x85\u2029", "日本語"])
def test_a_line_is_one_line_of_utf8_that_gives_the_text_back(text):
    written = line(hostile(text))
    assert len(written.splitlines()) == 1
    assert not set(written) & set("\x1b\x9b\u202e")
    assert json.loads(written.encode())["mt"] == text


def test_annotations(monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    found = result(
        "5% nicht",
        "50%",
        ("50%",),
        ("nicht", "omission", "minor", "a\nb"),
        place={"file": "a,b:c.po"},
    )
    place = "file=a%2Cb%3Ac.po,line=3,title=postedit%3A"
    assert annotations(found) == [
        f'::error {place} critical number in segment 1::Target "50%25": Wrong.',
        f'::warning {place} minor omission in segment 1::Source "nicht": a\\nb',
    ]
    failed = replace(found, findings=(), status="failed", error="No reply.")
    assert annotations(failed) == [f"::error {place} failed in segment 1::No reply."]
    assert annotations(result("a", "b")) == []


def test_an_annotation_names_its_file_from_the_checkout(tmp_path, monkeypatch):
    (tmp_path / "app").mkdir()
    monkeypatch.chdir(tmp_path / "app")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    for file in ("de.po", "../app/de.po", str(tmp_path / "app" / "de.po")):
        (annotation,) = annotations(result("1", "2", ("2",), place={"file": file}))
        assert annotation.startswith("::error file=app/de.po,")


@pytest.mark.parametrize("text", HOSTILE)
def test_no_text_forges_an_annotation(text):
    lines = annotations(hostile(text))
    assert len("\n".join(lines).splitlines()) == 2
    assert all(one.isprintable() for one in lines)
