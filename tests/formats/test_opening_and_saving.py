import os
from pathlib import Path

import pytest
from support.tables import edit, pairs, put, read

from postedit.errors import PosteditError
from postedit.formats import Change, find_inputs, ids, limits, open_job, save
from postedit.formats.notes import note_lines
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Finding

JOB = "source,target,locked,max length\nOne,Eins,,\nTwo,Zwei,yes,\nThree,Drei,,5\n"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("job.sdlppx", "PK", "Trados package.*sdlxliff"),
        ("job.MQXLZ", "PK", "memoQ package.*mqxliff"),
        ("job.docx", "PK", "as XLIFF"),
        ("job.xls", "x", "Save it as .xlsx"),
        ("job.tbx", "x", "--glossary"),
        ("job.pot", "x", "template"),
        ("job.abc", "x", "unknown format.*--source"),
        ("job.txt", "One line, with a comma.\nAnd another, too.\n", "--source"),
        ("job.csv", "", "is empty"),
        ("job.csv", "\n \n", "no rows"),
        ("job.csv", "source,target\n", "no rows under its header"),
        ("job.jsonl", "\n\n", "only blank lines"),
        ("job.po", "# nothing\n", "no msgid"),
        ("job.xlsx", "source,target\n", "no xlsx workbook"),
        ("job.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1", "password"),
    ],
)
def test_what_cannot_be_read_is_refused_with_a_remedy(tmp_path, name, content, message):
    with pytest.raises(PosteditError, match=message):
        read(put(tmp_path, name, content))


def test_only_regular_files_are_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    for name, message in (("gone.csv", "no such file"), ("pipe.csv", "pipe"), (".", "folder")):
        with pytest.raises(PosteditError, match=message):
            read(tmp_path / name)


def test_a_folder_gives_its_jobs_in_order_and_once(tmp_path):
    wanted = ["a.XLF", "b.po", "c.reviewed.po", "sub/c.csv"]
    unwanted = ["a.fixed.XLF", "b.reviewed.po", "b.po.decisions.jsonl", "~$d.xlsx", ".e.csv"]
    for name in [*wanted, *unwanted, ".git/f.csv", "notes.txt", "package.json"]:
        put(tmp_path, name, "x")
    (tmp_path / "sub/link.po").symlink_to(tmp_path / "b.po")
    found = find_inputs([tmp_path, tmp_path / "sub/../b.po", tmp_path / "a.fixed.XLF"])
    assert [str(path.relative_to(tmp_path)) for path in found] == [*wanted, "a.fixed.XLF"]


def test_a_folder_without_jobs_is_refused(tmp_path):
    with pytest.raises(PosteditError, match="holds no XLIFF"):
        find_inputs([tmp_path])


@pytest.mark.parametrize(
    ("outputs", "message"),
    [
        ({"2": "Neu"}, "line 3.*locked"),
        ({"3": "Zu lang"}, "7 characters.*allows 5"),
        ({"1": "Neu", "9": "Neu"}, "no segment '9'"),
        ({"1": "\ud800"}, "surrogate"),
    ],
)
def test_a_refused_change_writes_nothing(tmp_path, outputs, message):
    with pytest.raises(PosteditError, match=message):
        edit(put(tmp_path, "job.csv", JOB), outputs)
    assert list(tmp_path.iterdir()) == [tmp_path / "job.csv"]


def test_saving_in_place_keeps_the_mode(tmp_path):
    path = put(tmp_path, "job.csv", JOB)
    path.chmod(0o640)
    save(open_job(path, ReadOptions()), path, {"1": Change("Neu")}, WriteOptions())
    assert path.read_text() == JOB.replace("Eins", "Neu")
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_file_that_changed_since_it_was_read_is_not_overwritten(tmp_path):
    path = put(tmp_path, "job.csv", JOB)
    job = open_job(path, ReadOptions())
    path.write_text(JOB + "Four,Vier,,\n")
    with pytest.raises(PosteditError, match="has changed since"):
        save(job, path, {"1": Change("Neu")}, WriteOptions())
    assert pairs(path)[-1] == ("Four", "Vier")


@pytest.mark.parametrize(
    "written", [JOB, JOB.replace("Eins", "Neu").replace("Drei", "3"), JOB[:41], 'source,target\n"']
)
def test_a_faulty_writer_replaces_nothing(tmp_path, monkeypatch, written):
    path = put(tmp_path, "job.csv", JOB)
    job = open_job(path, ReadOptions())
    monkeypatch.setattr(job, "write", lambda out, *_: out.write(written.encode()))
    with pytest.raises(PosteditError, match="Did not write"):
        save(job, path, {"1": Change("Neu")}, WriteOptions())
    assert path.read_text() == JOB
    assert list(tmp_path.iterdir()) == [tmp_path / "job.csv"]


def test_the_output_may_not_claim_another_format(tmp_path):
    job = open_job(put(tmp_path, "job.csv", JOB), ReadOptions())
    with pytest.raises(PosteditError, match=r"End the name with \.csv"):
        save(job, tmp_path / "out.xlsx", {}, WriteOptions())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("job.jsonl", '\n{"src": "%s", "mt": "b"}'),
        ("job.tsv", "src\tmt\n%s\tb"),
        ("job.po", 'msgid "%s"\nmsgstr "b"'),
    ],
)
def test_a_segment_may_reach_the_limit_but_not_pass_it(tmp_path, name, content):
    longest = "a" * limits.SEGMENT_CHARACTERS
    assert pairs(put(tmp_path, name, content % longest)) == [(longest, "b")]
    with pytest.raises(PosteditError, match=r"line 2.*limit is 1,000,000"):
        read(put(tmp_path, name, content % (longest + "a")))


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    path = put(tmp_path, "job.po", "")
    os.truncate(path, limits.FILE_BYTES + 1)
    with pytest.raises(PosteditError, match="limit for this format"):
        read(path)


@pytest.mark.parametrize("held", [1, 100])
def test_ids_are_unique_in_memory_and_beyond_it(monkeypatch, held):
    monkeypatch.setattr(ids, "_HELD_IN_MEMORY", held)
    unique = ids.UniqueIds()
    given = [unique.next(name) for name in ("", "", "2", "a", "a", "a#5", "8", "")]
    unique.close()
    assert given == ["1", "2", "2#3", "a", "a#5", "a#5#6", "8", "8#8"]


def test_a_note_is_one_line_of_plain_text():
    finding = Finding("omission", "major", "src", 0, 9, "<1>a\nb</1>", "encoder", 0.9, "Lost.")
    assert note_lines(Change("new", (finding,), ("=1+1",))) == [
        "Changed: =1+1",
        'Major omission at source "a b": Lost. (encoder)',
    ]


def test_segments_name_their_file_as_it_was_given(tmp_path, monkeypatch):
    put(tmp_path, "sub/job.csv", JOB)
    monkeypatch.chdir(tmp_path)
    assert {segment.file for segment in read(Path("sub/job.csv"))} == {"sub/job.csv"}


@pytest.mark.parametrize("name", ["job.csv", "job.mqxliff"])
def test_a_zip_file_under_another_name_is_called_one(tmp_path, name):
    with pytest.raises(PosteditError, match="is a zip file"):
        read(put(tmp_path, name, b"PK\x03\x04\x14\x00\xff"))
