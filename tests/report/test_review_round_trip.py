"""From the command line, through the page, and back into the file."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def postedit(tmp_path):
    def run(command, status=0):
        program = shutil.which("postedit", path=Path(sys.executable).parent)
        arguments = shlex.split(command)[1:]
        done = subprocess.run(
            [program, *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, done.stderr
        return done

    return run


def records(postedit, arguments):
    done = postedit(f"postedit check {arguments} --model none --fail-on never --json -")
    return {row["id"]: row for row in map(json.loads, done.stdout.splitlines())}


def save_decisions(reviewer, folder):
    """Gives the commands that the page shows."""
    download = reviewer.download()
    download.save_as(folder / download.suggested_filename)
    return reviewer.page.locator("#finish pre").all_inner_texts()


def test_accept_reject_type_reload_download_and_apply(reviewer, postedit, examples, tmp_path):
    shutil.copy(examples / "patent.xlf", tmp_path)
    postedit("postedit fix patent.xlf --model small --report review.html")
    before = {id: row["mt"] for id, row in records(postedit, "patent.xlf").items()}
    typed = before["15"].replace("is in contact", "is not in contact")

    reviewer.open(tmp_path / "review.html")
    reviewer.page.locator("[name=show]").select_option("all")
    for id, key in [("11", "a"), ("19", "r")]:
        reviewer.row(id).locator(".number").click()
        assert reviewer.row(id).locator("del").count() == 1
        reviewer.press(key)
    reviewer.page.locator("#map button").nth(14).click()
    reviewer.retype(typed)
    reviewer.press("Enter")
    reviewer.page.reload()
    command = save_decisions(reviewer, tmp_path)[0]

    expected = before | {"11": before["11"].replace("150 mm", "15 mm"), "15": typed}
    assert expected["11"] != before["11"] and typed != before["15"]
    for start in ("patent.xlf", "patent.fixed.xlf"):
        postedit(command.replace("apply patent.xlf", f"apply {start}"))
        after = records(postedit, "patent.reviewed.xlf")
        assert {id: row["mt"] for id, row in after.items()} == expected
        (tmp_path / "patent.reviewed.xlf").unlink()

    job = tmp_path / "patent.xlf"
    job.write_bytes(job.read_bytes().replace(b"150 mm", b"155 mm"))
    assert "line 1" in postedit(command, status=2).stderr
    assert not (tmp_path / "patent.reviewed.xlf").exists()


def test_the_pages_command_reads_the_job_as_it_was_read_and_remembers(reviewer, postedit, tmp_path):
    (tmp_path / "in.en").write_text("The shaft is 15 mm long.\n")
    (tmp_path / "my $job.de").write_text("Die Welle ist 150 mm lang.\n", encoding="utf-8")
    job = "'my $job.de' --source in.en --src-lang en --tgt-lang de"
    postedit(f"postedit check {job} --model none --report review.html", status=1)
    reviewer.open(tmp_path / "review.html")
    reviewer.press("f")
    (command,) = save_decisions(reviewer, tmp_path)
    postedit(command)
    assert [row["status"] for row in records(postedit, job).values()] == ["ok"]


def test_the_pre_commit_hook_checks_po_and_xliff(postedit, examples, tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    hooks = (examples.parent / ".pre-commit-hooks.yaml").read_text()
    entry = re.search(r"entry: (.*)", hooks)[1]
    files = re.search(r"files: &\w+ '(.*)'", hooks)[1]
    names = ["de.po", "a/B.XLF", "job.sdlxliff", "messages.pot", "repo", "a.py"]
    assert [name for name in names if re.search(files, name)] == names[:3]

    header = 'msgid ""\nmsgstr "Language: de\\n"\n\n'
    (tmp_path / "de.po").write_text(f'{header}#, c-format\nmsgid "%d files"\nmsgstr "Dateien"\n')
    annotation = postedit(f"{entry} de.po --format github", status=1).stdout.splitlines()[0]
    assert re.match(r"::error file=de\.po,line=[456],title=.*placeholder", annotation)
