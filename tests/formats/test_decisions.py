import json

import pytest
from support.tables import put

from postedit.errors import PosteditError
from postedit.formats import Change, open_job, read_decisions
from postedit.options.files import ReadOptions

JOB = "src,mt,locked\nOne,Eins,\n<1>Two</1><2/>,<1>Zwei</1>,\nThree,Drei,yes\n"
ALARM = {"kind": "number", "side": "mt", "text": "Drei", "check": "quantity.value"}


def decide(folder, *rows, name="job.csv"):
    job = open_job(put(folder, name, JOB), ReadOptions())
    path = put(folder, "decisions.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    return read_decisions(job, path)


@pytest.mark.parametrize(
    "row",
    [
        {"id": 1, "output": "Neu <7>"},
        {"version": 1, "id": "1", "src": "One", "mt": "Eins", "output": "Neu"},
        {"id": "1", "file": "C:\\elsewhere\\job.fixed.csv", "output": "Neu"},
        {"id": "1", "file": "first.csv", "fixed_file": "out/job.csv", "output": "Neu"},
        {"id": "1", "mt": "Before the fix", "proposed": "Eins", "output": "Neu"},
        {"id": "2", "output": "<2/>Neu <1>zwei</1>"},
        {"id": "2", "mt": "No codes", "proposed": "<1>Zwei</1>", "output": "No codes"},
    ],
)
@pytest.mark.parametrize("name", ["job.csv", "job.fixed.csv"])
def test_a_decision_becomes_a_change(tmp_path, row, name):
    assert decide(tmp_path, row, name=name).changes == {str(row["id"]): Change(row["output"])}


def test_decisions_that_change_nothing(tmp_path):
    assert decide(tmp_path).changes == {}
    decisions = decide(
        tmp_path,
        {"id": "1", "mt": "Applied before", "output": "Eins"},
        {"id": "3", "output": "Drei", "false_alarms": [ALARM]},
    )
    assert decisions.changes == {}
    assert [(segment.src, alarm) for segment, alarm in decisions.false_alarms] == [("Three", ALARM)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"id": "1", "output": "Again"}, "line 1 also decides"),
        ({"id": "9", "output": "x"}, "no segment '9'"),
        ({"output": "x"}, 'no "id"'),
        ({"id": "2"}, 'no "output"'),
        ({"id": "2", "output": None}, 'no "output"'),
        ({"id": "2", "output": "x", "mt": 3}, '"mt" is not text'),
        ({"id": "2", "output": "x", "version": 2}, "version '2'.*Upgrade"),
        ({"id": "2", "output": "x", "file": "other.csv"}, "decided on 'other.csv'"),
        ({"id": "2", "output": "x", "mt": "Old"}, "target .* has changed"),
        ({"id": "2", "output": "x", "src": "Old"}, "source .* has changed"),
        ({"id": "2", "output": "Zwei"}, "drops the code <1>"),
        ({"id": "2", "output": "<1>Zwei</1><3/>"}, "adds the code <3/>"),
        ({"id": "2", "output": "<1>Zwei</1><2/><2/>"}, "adds the code <2/>"),
        ({"id": "2", "output": "=<1>Zwei</1>"}, "formula"),
        ({"id": "3", "output": "x"}, "locked"),
        ({"id": "3", "output": "Drei", "false_alarms": ["x"]}, "false_alarms"),
    ],
)
def test_a_bad_line_refuses_the_whole_file(tmp_path, row, message):
    with pytest.raises(PosteditError, match=f"line 2: .*{message}.*Nothing was applied"):
        decide(tmp_path, {"id": "1", "output": "Neu"}, row)


def test_every_refused_line_is_counted(tmp_path):
    with pytest.raises(PosteditError, match=r"line 1: .*lines 2, 3, .* 11 and 4 more"):
        decide(tmp_path, *({"id": f"x{number}", "output": ""} for number in range(15)))


@pytest.mark.parametrize(
    ("language", "fits"),
    [("de", True), ("de_CH", True), ("", True), ("de-DE", False), ("fr", False)],
)
def test_a_decision_for_another_language_is_refused(tmp_path, language, fits):
    job = open_job(put(tmp_path, "job.csv", "en,de-CH\nOpen,Open\n"), ReadOptions())
    line = json.dumps({"id": "1", "output": "Neu", "tgt_lang": language})
    path = put(tmp_path, "decisions.jsonl", line)
    if fits:
        assert read_decisions(job, path).changes["1"].output == "Neu"
    else:
        with pytest.raises(PosteditError, match=f"decided for {language}"):
            read_decisions(job, path)
