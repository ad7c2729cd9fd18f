import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

RULES = ("--model", "none")
GOOD = {
    "src": "Wait 15 minutes.",
    "mt": "Warten Sie 15 Minuten.",
    "src_lang": "en",
    "tgt_lang": "de",
}
BAD = GOOD | {"mt": "Warten Sie 50 Minuten."}


@pytest.fixture
def write(tmp_path):
    def write(name, *rows):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_patent_example_with_the_default_model(run_command, examples, tmp_path):
    job = Path(shutil.copy(examples / "patent.xlf", tmp_path))
    done = run_command("fix", job, "--json", "-")
    assert done.returncode == 0
    grave = {
        record["number"]: (record["status"], record["findings"][0]["kind"])
        for record in records(done)
        if any(finding["severity"] != "minor" for finding in record["findings"])
    }
    assert grave == {
        "11": ("fixed", "number"),
        "15": ("flagged", "polarity"),
        "19": ("fixed", "repetition"),
        "23": ("flagged", "omission"),
    }
    before, after = (p.read_bytes().splitlines() for p in (job, tmp_path / "patent.fixed.xlf"))
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 2
    assert "Read 30 segments" in done.stderr


@pytest.mark.parametrize(
    ("row", "flags", "status"), [(GOOD, (), 0), (BAD, (), 1), (BAD, ("--fail-on", "never"), 0)]
)
def test_check_exit_status(run_command, write, row, flags, status):
    done = run_command("check", write("job.jsonl", row), *RULES, *flags)
    assert done.returncode == status
    assert "\x1b" not in done.stdout


def test_nothing_to_fix_changes_nothing(run_command, write, tmp_path):
    job = write("job.jsonl", GOOD)
    assert run_command("fix", job, *RULES).returncode == 0
    assert (tmp_path / "job.fixed.jsonl").read_bytes() == job.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("check", "missing.xlf"), "no such file"),
        (("check", "broken.jsonl"), "line 1"),
        (("check", "job.jsonl", "--tgt-lang", "xx"), "Unknown language"),
        (("check", "job.jsonl", "--model", "huge"), "No model 'huge'"),
        (("check", "job.jsonl", "--threads", "0"), "--threads"),
        (("check", "job.jsonl", "--annotate"), "-o OUT"),
        (("check", "job.jsonl", "--json", "job.jsonl"), "one of the inputs"),
        (("check", "job.jsonl", "--report", "out.pdf"), ".html or .xlsx"),
        (("check", "job.jsonl", "--json", "nowhere/out.jsonl"), "no folder"),
        (("check", "job.jsonl", "--json", "/dev/full"), "No space left"),
        (("check", "job.jsonl", "--glossary", "a.csv", "--glossary", "b.csv"), "Give it once"),
        (("check", "job.jsonl", "--json", "--scores"), "option before --scores"),
        (("check", "job.jsonl", "--llm", "ollama/m"), "Add --judge"),
        (("check", "job.jsonl", "--batch-out", "requests.jsonl"), "Add --judge"),
        (("check", "job.jsonl", "--ignore", "missing.jsonl"), "directory. Check the path"),
        (("check", "job.jsonl", "--no-rules"), "nothing is checked"),
        (("fix", "job.jsonl"), "--force"),
        (("fix", "memory.tmx", "--in-place"), "Write a copy"),
        (("fix", "job.jsonl", "-o", "job.jsonl"), "--in-place"),
        (("fix", "job.jsonl", "-o", "a.jsonl", "--json", "a.jsonl"), "two outputs"),
        (("fix", "job.jsonl", "-o", "a.jsonl", "--llm", "some-model"), "--base-url"),
    ],
)
def test_bad_usage_gives_one_line_and_touches_nothing(
    run_command, write, tmp_path, arguments, message
):
    write("job.jsonl", BAD)
    write("job.fixed.jsonl", {"src": "A reviewer's", "mt": "work"})
    (tmp_path / "broken.jsonl").write_text("{")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = run_command(*arguments[:2], *RULES, *arguments[2:])
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert message in line
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_folder_run_goes_on_past_a_broken_file(run_command, write, tmp_path):
    write("jobs/a.jsonl", BAD)
    write("jobs/a.fixed.jsonl", BAD)
    write("jobs/b.jsonl", GOOD).open("a").write("{")
    write("jobs/more/c.jsonl", GOOD, BAD)
    done = run_command("fix", "jobs", *RULES, "-o", "out")
    assert done.returncode == 2 and "b.jsonl, line 2" in done.stderr
    written = {p.relative_to(tmp_path).as_posix(): p for p in tmp_path.glob("out/**/*.jsonl")}
    assert set(written) == {"out/a.jsonl", "out/more/c.jsonl"}
    assert all("50" not in path.read_text() for path in written.values())


def test_no_summary_is_given_of_nothing(run_command):
    done = run_command("check", "a.xlf", "b.xlf", *RULES)
    assert (done.returncode, done.stdout, done.stderr.count("no such file")) == (2, "", 2)


def test_settings(run_command, write, tmp_path):
    write("job.jsonl", {"src": "Wait 15 minutes.", "mt": "Warten Sie 50 Minuten."})
    own = Path(os.environ["POSTEDIT_CONFIG"], "postedit.toml")
    own.parent.mkdir()
    own.write_text(
        'version = 1\nmodel = "none"\nllm = "ollama/m"\nfail-on = "never"\nsrc-lang = "fr"\n'
    )
    (tmp_path / "postedit.toml").write_text('src-lang = "en"\ntgt-lang = "nl"\n')
    done = run_command("check", "job.jsonl", "--tgt-lang", "de", "--json", "-")
    assert done.returncode == 0 and "model:none" in done.stderr
    assert [(r["src_lang"], r["tgt_lang"]) for r in records(done)] == [("en", "de")]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('base-url = "http://127.0.0.1:1"', "may not set 'base-url'"),
        ('model = "none"', "may not set 'model'"),
        ("in-place = true", "may not set 'in-place'"),
        ('sensitivty = "low"', "Did you mean 'sensitivity'"),
        ('sensitivity = "loud"', "must be 'low' or"),
        ("version = 2", "newer postedit"),
        ("= 1", "line 1"),
    ],
)
def test_a_job_folder_sets_only_language_settings(run_command, write, tmp_path, setting, message):
    (tmp_path / "postedit.toml").write_text(setting)
    done = run_command("fix", write("job.jsonl", BAD))
    assert done.returncode == 2 and message in done.stderr


def test_a_remembered_false_alarm_stays_silent(run_command, write):
    other = BAD | {"mt": "Warten Sie bitte 50 Minuten."}
    job = write("job.jsonl", BAD, other)
    alarm = {"kind": "number", "side": "mt", "text": "50 Minuten"}
    decisions = write("decisions.jsonl", {"id": "1", "false_alarms": [alarm]})
    assert run_command("apply", job, decisions, "-o", "out.jsonl", "--remember").returncode == 0
    done = run_command("fix", job, *RULES, "--json", "-")
    assert [record["status"] for record in records(done)] == ["ok", "fixed"]
    assert "ignore list: 1" in done.stderr


def test_caches_are_private_and_can_be_emptied(run_command, write):
    run_command("check", write("job.jsonl", BAD), "--model", "small")
    cache = Path(os.environ["POSTEDIT_CACHE"])
    files = [path for path in cache.rglob("*") if path.is_file()]
    assert files and not any(path.stat().st_mode & 0o077 for path in [cache, *files])
    assert run_command("cache", "clear").returncode == 0
    assert not any(path.exists() for path in files)


def test_ctrl_c_leaves_nothing_behind(write, tmp_path):
    job = write("job.jsonl", *(BAD | {"src": f"Wait {n} minutes."} for n in range(100_000)))
    command = [sys.executable, "-m", "postedit", "fix", job, *RULES, "--json", tmp_path / "r.jsonl"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not list(tmp_path.glob(".postedit-*")) and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        (line,) = process.stderr.read().splitlines()
    assert process.returncode == 130 and "Interrupted" in line
    assert list(tmp_path.iterdir()) == [job]


def test_help_loads_nothing_heavy(run_command):
    done = run_command("fix", "--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "--glossary" in done.stdout and "typer" in loaded
    assert not loaded & {"numpy", "onnxruntime", "openai", "lxml", "babel", "regex", "torch"}


@pytest.mark.parametrize("words", [(), ("eval",), ("fix",), ("eval", "detection")])
def test_help_shows_no_python_and_cuts_no_sentence(run_command, words):
    shown = run_command(*words, "--help").stdout
    assert "Options:" in shown and "list[" not in shown
    assert not re.search(r"[a-z]\.\.\.$", shown, re.MULTILINE)


def test_a_page_and_a_workbook_from_one_run(run_command, write, tmp_path):
    run_command(
        "check", write("job.jsonl", BAD), *RULES, "--report", "a.html", "--report", "a.xlsx"
    )
    assert sorted(path.name for path in tmp_path.glob("a.*")) == ["a.html", "a.xlsx"]


def test_a_closed_pipe_does_not_read_as_findings(write):
    command = [sys.executable, "-m", "postedit", "check", write("job.jsonl", GOOD), *RULES]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141
