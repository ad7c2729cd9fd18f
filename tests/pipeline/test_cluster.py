"""`--ray`, against real instances on loopback."""

import ipaddress
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from support.server import Server, translation

import postedit
from postedit import PosteditError, Segment
from postedit.cli.flags import spelt_out
from postedit.detect.detector import Detector, Document
from postedit.options.detection import DetectOptions
from postedit.pipeline import cluster
from postedit.pipeline.cluster import instance, shards, workers
from postedit.report.records import line

RULES = DetectOptions(model="none", threads=2)


@pytest.fixture(scope="module", autouse=True)
def own_token():
    """Ray would otherwise keep one in the user's home."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_AUTH_TOKEN", "only-for-these-tests")
        yield


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "_SEGMENTS", 5)
    monkeypatch.setattr(shards, "_WITHOUT_ENCODER", 1)


def rows(count, doc=None):
    """Every seventh has a wrong number. The first and the last translate one source in two ways."""
    for n in range(count):
        src, mt = f"Wait {n + 20} minutes.", f"Warten Sie {n + 20 + (n % 7 == 1)} Minuten."
        if n in (0, count - 1):
            src, mt = "Close the valve.", "Ventil zudrehen." if n else "Schließen Sie das Ventil."
        yield {"src": src, "mt": mt, "src_lang": "en", "tgt_lang": "de", "doc": doc}


def records(run):
    return [line(result) for result in run]


def ray_workers():
    found = []
    for process in psutil.Process().children(recursive=True):
        try:
            found += [process] * " ".join(process.cmdline()).startswith("ray::MapWorker")
        except psutil.Error:
            continue
    return found


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("check a.tmx --ray", "check a.tmx --ray=local"),
        ("check --ray a.tmx", "check --ray=local a.tmx"),
        ("check --ray --json - a.tmx", "check --ray=local --json - a.tmx"),
        ("check --ray head:6379 a.tmx", "check --ray head:6379 a.tmx"),
        ("check --ray auto a.tmx", "check --ray auto a.tmx"),
        ("check --ray ray://head:10001 a.tmx", "check --ray ray://head:10001 a.tmx"),
        ("check -- --ray", "check -- --ray"),
    ],
)
def test_the_address_is_optional(given, meant):
    assert spelt_out(given.split()) == meant.split()


@pytest.mark.parametrize("address", ["ray://127.0.0.1:10001", "", "127.0.0.1", "127.0.0.1:99999"])
def test_an_unusable_address_is_refused(address):
    with pytest.raises(PosteditError, match="--ray cannot use"):
        postedit.check(rows(3), model="none", ray=address)


def test_a_job_folder_cannot_name_a_cluster(run_command, tmp_path, free_port):
    (tmp_path / "postedit.toml").write_text(f'ray = "127.0.0.1:{free_port}"')
    (tmp_path / "job.jsonl").write_text(json.dumps(next(rows(1))))
    done = run_command("check", "job.jsonl", "--model", "none")
    assert done.returncode == 2 and "may not set 'ray'" in done.stderr


def test_a_cluster_that_is_not_there(free_port):
    with pytest.raises(PosteditError, match="Cannot join the Ray cluster"):
        postedit.check(rows(3), model="none", ray=f"127.0.0.1:{free_port}")


@pytest.mark.parametrize("sizes", [[1] * 12, [3, 3, 3], [2, 23, 1], [500]])
def test_shards_cover_each_segment_once_and_hold_whole_documents(sizes, small_shards):
    documents = [
        Document([Segment("a", "b", id=f"{d}.{n}") for n in range(size)], RULES)
        for d, size in enumerate(sizes)
    ]
    covered = []
    for shard in (s for bundle in shards.bundles(documents, RULES) for s in bundle.shards):
        held = [document.segments for document in shard.documents(RULES)]
        assert set(held) <= {document.segments for document in documents}
        covered += [segment for segments in held for segment in segments][shard.start : shard.stop]
    assert covered == [segment for document in documents for segment in document.segments]


def test_a_worker_with_other_code_refuses():
    (bundle,) = shards.bundles([Document([Segment("a", "b")], RULES)], RULES)
    brief = workers.Brief(RULES, Detector(RULES, list).signature, "another", {})
    with pytest.raises(PosteditError, match="another build"):
        workers.Worker(brief).examine(bundle.shards[0])


def test_a_private_instance_stays_on_loopback_loses_a_worker_quietly_and_leaves_nothing(tmp_path):
    (tmp_path / "job.jsonl").write_text("\n".join(map(json.dumps, rows(2000, "manual"))))
    command = [sys.executable, "-m", "postedit", "check", "--model", "none", "--json", "-"]
    options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    program = psutil.Popen([*command, "--ray", "job.jsonl", "--threads", "1"], **options)
    family, commands, addresses, killed = set(), set(), set(), []
    with ThreadPoolExecutor() as pool:
        finished = pool.submit(program.communicate, timeout=300)
        while not finished.done():
            time.sleep(0.1)
            try:
                for victim in [] if killed else ray_workers():
                    victim.kill()
                    killed.append(victim)
                family |= {program, *program.children(recursive=True)}
                for process in filter(psutil.Process.is_running, family):
                    commands |= set(process.cmdline())
                    for link in process.net_connections():
                        addresses |= {end.ip for end in (link.laddr, link.raddr) if end}
            except psutil.Error:
                continue
    output, errors = finished.result()
    plain = subprocess.run([*command, "job.jsonl"], **options)
    assert (program.returncode, output) == (1, plain.stdout)
    assert errors.splitlines()[0] == plain.stderr.splitlines()[0]
    assert addresses and killed
    assert all(ipaddress.ip_address(ip.removeprefix("::ffff:")).is_loopback for ip in addresses)
    # That server is what would query the clouds' metadata services.
    assert not any(word.endswith("dashboard.py") for word in commands)
    (folder,) = {word.partition("=")[2] for word in commands if word.startswith("--temp_dir=")}
    assert not Path(folder).exists()
    _, alive = psutil.wait_procs(family - {program}, timeout=20)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []


@pytest.fixture(scope="class")
def running(shared_models, own_token, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("POSTEDIT_CACHE", str(tmp_path_factory.mktemp("workers")))
        patch.setenv("POSTEDIT_CONFIG", str(tmp_path_factory.mktemp("settings")))
        with instance.connected("local", RULES):
            yield


@pytest.mark.usefixtures("running")
@pytest.mark.filterwarnings("ignore::DeprecationWarning:ray")
class TestOnOneInstance:
    def test_the_encoder_the_glossary_and_the_ignore_list(self, examples, tmp_path, small_shards):
        ignore = tmp_path / "ignore.jsonl"
        ignore.write_text('{"kind": "repetition"}')
        options = {"model": "small", "glossary": examples / "glossary.csv", "ignore": ignore}
        options |= {"scores": True, "cache": False, "threads": 1}
        here = postedit.fix(examples / "patent.xlf", output=tmp_path / "a.xlf", **options)
        there = postedit.fix(
            examples / "patent.xlf", output=tmp_path / "b.xlf", ray="auto", **options
        )
        assert records(there) == records(here)
        assert there.summary.notices == here.summary.notices != ()
        assert (tmp_path / "a.xlf").read_bytes() == (tmp_path / "b.xlf").read_bytes()

    def test_a_killed_worker_changes_nothing_and_repeats_no_call(self, small_shards, monkeypatch):
        job = [*rows(100), *rows(100, "manual"), {"src": "", "mt": ""}]
        job += [{"src": f"Open valve {n}.", "mt": "", "tgt_lang": "de"} for n in range(3)]
        killed, put = [], shards.Finished.put

        def kill_at_the_first(*arguments):
            for victim in [] if killed else ray_workers():
                victim.kill()
                killed.append(victim)
            put(*arguments)

        monkeypatch.setattr(shards.Finished, "put", kill_at_the_first)
        with Server(lambda call: translation(f"Ventil {call.tagged('source')[-2]} öffnen.")) as llm:
            options = {"model": "none", "llm": "m", "base_url": llm.url, "cache": False}
            there = postedit.fix(job, ray="auto", **options)
            assert killed and len(llm.calls) == 3
            assert records(there) == records(postedit.fix(job, **options))
        assert there[199].findings[0].check == "consistency.segment"

    def test_a_second_run_does_only_the_unfinished_shards(self, small_shards, monkeypatch):
        sent, run = [], workers.run

        def counted(brief, numbered):
            sent.append(len(numbered))
            return run(brief, numbered)

        monkeypatch.setattr(workers, "run", counted)
        monkeypatch.setattr(cluster, "_ROUND_SEGMENTS", 30)
        job, options = list(rows(50)), {"model": "none", "threads": 1}
        expected = records(postedit.check(job, **options))
        assert records(postedit.check(job, ray="auto", **options)) == expected
        assert sent == [6, 4]
        stored = sorted(shards.cache_folder("results", "shards1").iterdir())
        stored[0].write_bytes(stored[0].read_bytes()[:-3])
        assert records(postedit.check(job, ray="auto", **options)) == expected
        assert sum(sent[2:]) == 1
        # With every shard finished, Ray is not even needed: a private instance would be refused.
        assert records(postedit.check(job, ray=True, **options)) == expected
        with pytest.raises(PosteditError, match="already using Ray"):
            postedit.check(job, ray=True, register="formal", **options)

    def test_joining_by_address(self, run_command, tmp_path):
        import ray

        (tmp_path / "job.jsonl").write_text("\n".join(map(json.dumps, rows(9))))
        words = "check", "job.jsonl", "--model", "none", "--json", "-"
        joined = run_command(*words, "--ray", ray.get_runtime_context().gcs_address)
        assert (joined.returncode, joined.stdout) == (1, run_command(*words).stdout)

    def test_a_fault_on_a_worker_is_one_line(self):
        (bundle,) = shards.bundles([Document([Segment("a", "b")], RULES)], RULES)
        brief = workers.Brief(replace(RULES, model="/no/such/model"), "", "", {})
        with pytest.raises(PosteditError, match=r"^A Ray worker cannot run\. No model [^\n]*$"):
            list(workers.run(brief, {0: bundle.shards[0]}))
