"""The rules of a large job run in helper processes too, and the results are the same."""

import json
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

import postedit
from postedit import Segment
from postedit.detect import helper, rules, sharing
from postedit.detect.pair import BATCH, Pair

LINES = (Path(__file__).parents[1] / "data" / "rules.jsonl").read_text("utf-8").splitlines()
SEGMENTS = [
    *(Segment(c["src"], c["mt"], c["src_lang"], c["tgt_lang"]) for c in map(json.loads, LINES)),
    Segment("Save", "Speichern", "en", "de", max_length=5),
    Segment("%d%% done", "%d% fertig", "en", "de", syntax=("c-format",)),
    Segment("One file", "Один файл", "en", "ru", other_src="%d files", counts=(1, 21)),
    Segment("Open the door.", "", "en", "de"),
]
PAIRS = list(map(Pair, SEGMENTS))


@pytest.fixture
def started(monkeypatch):
    """The helpers of a run, in which even a small job is shared out."""
    helpers = []

    class Recorded(helper.Helper):
        def __init__(self):
            super().__init__()
            helpers.append(self)

    monkeypatch.setattr(helper, "Helper", Recorded)
    monkeypatch.setattr(sharing, "_WORTH_SHARING", 1)
    monkeypatch.setattr(sharing, "_SHARE", 20)
    return helpers


def results(threads, segments=SEGMENTS):
    return postedit.fix(segments, model="none", threads=threads).results


def test_a_batch_gives_what_each_pair_gives_alone():
    assert len(PAIRS) > BATCH
    assert list(rules.check_all(PAIRS)) == [rules.check(pair) for pair in PAIRS]


def test_a_helper_finds_the_same_and_runs_nothing_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "regex.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend("")
    process = helper.Helper()
    assert process.findings(PAIRS) == list(helper.findings(PAIRS))
    process.close()
    assert process.findings(PAIRS) is None


def test_a_helper_is_understood_where_python_starts_by_printing(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Proxy set\\nready', end='', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    with closing(helper.Helper()) as process:
        for pairs in (PAIRS[:3], PAIRS[3:6]):
            assert process.findings(pairs) == list(helper.findings(pairs))


def test_text_that_cannot_be_sent_is_checked_here(started):
    class Label(str):
        pass

    labelled = [replace(segment, src=Label(segment.src)) for segment in SEGMENTS[:30]]
    assert results(2, labelled) == results(1, labelled)


def test_a_thread_that_outlives_the_main_one_finishes_its_job():
    script = """
import threading, postedit
from postedit.detect import sharing

def work():
    threading.main_thread().join()
    print(postedit.check([("Wait 15 s.", "Warte 50 s.")], model="none", threads=2)[0].status)

sharing._WORTH_SHARING = 1
threading.Thread(target=work).start()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("flagged\n", "")


@pytest.mark.parametrize(("threads", "helpers"), [(1, 0), (2, 1), (16, 2)])
def test_threads_limit_the_helpers_and_change_no_result(started, threads, helpers):
    assert results(threads) == results(1)
    assert len(started) == helpers
    assert all(each._process.poll() is not None for each in started)


def test_a_small_job_starts_no_helper(monkeypatch):
    monkeypatch.setattr(helper, "Helper", lambda: pytest.fail("A helper was started."))
    assert len(results(2)) == len(SEGMENTS)


@pytest.mark.parametrize("executable", ["/no/such/python", "/usr/bin/editor", None])
def test_a_job_is_done_where_no_helper_can_start(started, monkeypatch, executable):
    monkeypatch.setattr(sys, "executable", executable)
    assert results(2) == results(1)
    assert not started


def test_the_work_of_a_killed_helper_is_done_here(started, monkeypatch):
    collect = sharing.Sharing._collect

    def kill_first(assessor, share):
        for each in started:
            each._process.kill()
        return collect(assessor, share)

    monkeypatch.setattr(sharing.Sharing, "_collect", kill_first)
    document = [replace(segment, doc="a") for segment in SEGMENTS]
    assert results(2, document) == results(1, document)


def test_a_helper_ends_when_its_parent_is_killed():
    script = "from postedit.detect.helper import Helper; h = Helper(); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert children
    _, left = psutil.wait_procs(children, timeout=30)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in left)
