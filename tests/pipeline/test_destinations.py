"""No default destroys anyone's work."""

import json
import os
from pathlib import Path

import pytest
from support.research import run

import postedit
from postedit import PosteditError, copies
from postedit.run import Tally

RULES = {"model": "none", "src_lang": "en", "tgt_lang": "de"}
JOB = "src,mt\nWait 15 minutes.,Warten Sie 50 Minuten.\n"
WORKED_IN = [("output", "out.csv"), ("report", "out.xlsx")]
DERIVED = [("json", "out.jsonl"), ("report", "out.html")]


@pytest.fixture(autouse=True)
def job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("job.csv").write_text(JOB)
    Path("decisions.jsonl").write_text(json.dumps({"id": 1, "output": "Warte 15 Minuten."}))


def fix(inputs="job.csv", **options):
    return postedit.fix(inputs, **RULES, **options)


@pytest.mark.parametrize(("option", "name"), [*WORKED_IN, ("json", "out.jsonl")])
def test_an_output_is_replaced_only_while_nobody_has_saved_it(option, name):
    def run(**options):
        fix(**{"output": os.devnull, option: name}, **options)

    out = Path(name)
    out.touch()
    run()
    run()
    out.write_bytes(worked := out.read_bytes() + b"\n")
    with pytest.raises(PosteditError, match=rf"{name} exists.*--force"):
        run()
    assert out.read_bytes() == worked
    run(force=True)
    assert out.read_bytes() != worked


@pytest.mark.parametrize(("option", "name"), DERIVED)
def test_records_and_pages_are_replaced_on_another_machine_too(option, name, monkeypatch):
    postedit.check("job.csv", **RULES, **{option: name})
    monkeypatch.setenv("POSTEDIT_CONFIG", "another-home")
    Path("job.csv").write_text(JOB.replace("Wait", "Pause"))
    postedit.check("job.csv", **RULES, **{option: name})
    assert "Pause" in Path(name).read_text("utf-8")


@pytest.mark.parametrize(("option", "name"), [*WORKED_IN, *DERIVED, ("json", "other.csv")])
def test_someone_elses_file_is_kept(option, name):
    Path(name).write_text("a glossary, or the first file of a wildcard")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises(PosteditError, match="--force"):
        fix(**{option: name})
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {}),
        ({"output": "a.fixed.csv"}, {"output": "a.fixed.csv"}),
        ({"output": "out.csv"}, {"json": "out.csv"}),
        ({"inputs": "other.csv", "in_place": True}, {"output": "other.csv"}),
    ],
)
def test_a_fixed_copy_or_a_file_written_for_another_purpose_is_kept(first, second):
    Path("other.csv").write_text(JOB)
    fix(**first)
    with pytest.raises(PosteditError, match="--force"):
        fix(**second)


def test_decisions_replace_a_draft_and_their_own_copy_but_no_draft_replaces_them():
    fix(output="out.csv")
    for _ in range(2):
        postedit.apply("job.csv", "decisions.jsonl", "out.csv")
    with pytest.raises(PosteditError, match="--force"):
        fix(output="out.csv")
    assert "Warte 15" in Path("out.csv").read_text()


@pytest.mark.parametrize("name", ["job.csv", "job.fixed.csv"])
def test_apply_writes_the_reviewed_copy_by_default(name):
    fix()
    assert postedit.apply(name, "decisions.jsonl").written == Path("job.reviewed.csv")
    with pytest.raises(PosteditError, match="--force"):
        postedit.apply(name, "decisions.jsonl")


@pytest.mark.parametrize("name", ["job.csv", "report.xlsx", "review.html"])
def test_a_job_or_a_report_is_not_taken_for_decisions(name):
    fix(report=["report.xlsx", "review.html"])
    with pytest.raises(PosteditError, match=f"{name} holds no decisions"):
        postedit.apply("job.fixed.csv", name)


def test_force_never_reaches_what_is_read():
    Path("terms.csv").write_text("en,de\nvalve,Ventil\n")
    with pytest.raises(PosteditError, match="one of the inputs"):
        fix(glossary="terms.csv", output="terms.csv", force=True)


def test_a_read_only_job_is_not_replaced(monkeypatch):
    # Permissions do not bind root, who often runs the tests.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK or Path(path).is_dir())
    with pytest.raises(PosteditError, match="read-only"):
        fix(in_place=True)


def test_a_name_without_an_extension_is_a_folder_even_for_one_job():
    assert fix(output="out/").summary.written == (Path("out/job.csv"),)


def test_jobs_on_several_drives_are_not_mirrored_in_one_folder():
    other = "Z:/other.csv" if os.name == "nt" else "//other.csv"
    with pytest.raises(PosteditError, match="several drives"):
        fix(["job.csv", other], output="out")


def test_another_formats_name_is_refused_before_any_work():
    with pytest.raises(PosteditError, match=r"End the name with \.csv"):
        fix(output="out.xlsx", glossary="missing.csv")


@pytest.mark.parametrize("inputs", [".", "*.*", "**/j?b*.csv"])
def test_a_folder_or_a_pattern_leaves_out_what_earlier_runs_wrote(inputs):
    Path("decisions.jsonl").rename("job.csv.decisions.jsonl")
    fix(json="records.jsonl", report=["report.xlsx", "review.html"])
    fix(llm="m", batch_out="requests.jsonl")
    postedit.apply("job.csv", "job.csv.decisions.jsonl")
    run = postedit.check(inputs, json="records.jsonl", **RULES)
    assert run.summary.inputs == (Path("job.csv"),)


@pytest.mark.parametrize("inputs", [".", "*", "**/*.*"])
def test_a_search_leaves_out_the_commands_other_files_when_it_is_run_again(inputs, monkeypatch):
    Path("decisions.jsonl").unlink()
    Path("ignore.jsonl").touch()
    Path("terms.csv").write_text("en,de\nvalve,Ventil\n")
    files = {"json": "records.jsonl", "ignore": "ignore.jsonl", "glossary": "terms.csv"}
    for home, force in ((".one", False), (".one", False), (".another", True)):
        monkeypatch.setenv("POSTEDIT_CONFIG", home)
        summary = fix(inputs, output="out", force=force, **files).summary
        assert summary.copies == {Path("job.csv"): Path("out/job.csv")}


@pytest.mark.parametrize("options", [{"json": "job.csv"}, {"output": "."}])
@pytest.mark.parametrize("inputs", [".", "*.csv"])
def test_force_never_reaches_a_job_that_a_search_finds(inputs, options):
    with pytest.raises(PosteditError, match="one of the inputs"):
        fix(inputs, force=True, **options)


@pytest.mark.parametrize(("option", "name"), [*WORKED_IN, *DERIVED, (None, "job.fixed.csv")])
def test_a_file_that_is_saved_during_the_run_is_kept(option, name, monkeypatch):
    monkeypatch.setattr(Tally, "add", lambda *_: Path(name).write_text("a reviewer's work"))
    with pytest.raises(PosteditError, match=rf"{name} exists.*--force"):
        fix(**{option: name} if option else {})
    assert Path(name).read_text() == "a reviewer's work"
    assert not list(Path().glob(".postedit-*"))


def test_files_are_told_apart_on_a_drive_that_numbers_none(monkeypatch):
    def unnumbered(path, **options):
        status = os.stat(path, **options)  # noqa: PTH116
        return os.stat_result((status[0], 0, *status[2:]), {"st_mtime_ns": status.st_mtime_ns})

    monkeypatch.setattr(Path, "stat", unnumbered)
    fix(output="out.csv")
    Path("job.csv").write_text(right := JOB.replace("50", "15").replace("Wait", "Pause"))
    fix(output="out.csv")
    assert Path("out.csv").read_text() == right
    with pytest.raises(PosteditError, match="one of the inputs"):
        fix(output=Path("job.csv").absolute(), force=True)


@pytest.mark.parametrize("name", ["job.xlf", "out.en.de", "out"])
def test_a_fixed_copy_is_known_by_its_name(name):
    job, fixed = Path(name), copies.fixed(Path(name))
    assert copies.is_fixed(fixed) and not copies.is_fixed(job)
    assert copies.reviewed(fixed) == copies.reviewed(job)


@pytest.mark.parametrize(
    "output", [("--json", "a.json"), *(("--plot", f"a.{kind}") for kind in ("png", "svg", "pdf"))]
)
def test_eval_replaces_its_own_figures_and_nothing_else(output, monkeypatch):
    Path("ref.txt").write_text("Warten Sie 15 Minuten.\n")
    command = "eval", "translations", "job.csv", "--ref", "ref.txt", "--tgt-lang", "de", *output
    for home in ("one", "another"):
        monkeypatch.setenv("POSTEDIT_CONFIG", home)
        run(*command)
    Path(output[1]).write_text("someone's work")
    with pytest.raises(PosteditError, match="--force"):
        run(*command)
