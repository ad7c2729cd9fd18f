import json
import os
import sys

import pytest
from sacrebleu import BLEU, CHRF, TER
from sacrebleu.significance import PairedTest
from support.research import figures, jsonl, run, text

import postedit
from postedit import PosteditError
from postedit.evaluate.metrics import Scorer
from postedit.report.records import record

REF = ["Close the valve before you start the pump.", "Wait for fifteen minutes.", "Open it."]
OLD = ["Open the valve after you start a pump.", "wait for fifty minutes.", "Open it."]
NEW = ["Close the valve before you start a pump.", "Wait for fifteen minutes.", "Open this."]


@pytest.mark.parametrize(
    ("language", "tokenize", "hypothesis", "reference"),
    [
        ("ja-JP", "ja-mecab", "ポンプを始動する前に弁を開く。", "ポンプを始動する前に弁を閉じる。"),
        ("zh-Hans", "zh", "启动泵之前打开阀门。", "启动泵之前关闭阀门。"),
        ("Korean", "ko-mecab", "펌프를 켜기 전에 밸브를 연다.", "펌프를 켜기 전에 밸브를 닫는다."),
        ("th", "char", "เปิดวาล์วก่อนเริ่ม", "ปิดวาล์วก่อนเริ่ม"),
        ("en", "13a", NEW[0], REF[0]),
    ],
)
def test_scores_equal_sacrebleus_with_the_right_tokeniser(
    language, tokenize, hypothesis, reference
):
    scores = Scorer(language).score([hypothesis], [reference])
    texts = [hypothesis], [[reference]]
    assert scores["bleu"].value == BLEU(tokenize=tokenize).corpus_score(*texts).score > 40
    assert f"tok:{tokenize}" in scores["bleu"].signature
    assert scores["chrf"].value == CHRF(word_order=2).corpus_score(*texts).score
    assert scores["ter"].value < 25


@pytest.mark.parametrize(
    ("language", "words", "hypothesis", "reference", "edits"),
    [
        ("en", None, "OPEN it", "open it", (0, 2)),
        ("en", None, "a b c d", "x", (4, 1)),
        ("zh", None, "打开阀门", "关开阀门", (1, 4)),
        ("ja", None, "これはりんごです", "これはみかんです", (1, 4)),
        ("ja", "asian", "これはりんごです", "これはみかんです", (1, 1)),
    ],
)
def test_ter(language, words, hypothesis, reference, edits):
    assert Scorer(language, ter_words=words).edits(hypothesis, reference) == edits


def test_the_bootstrap_equals_sacrebleus_but_for_identical_systems():
    systems = {"old": OLD, "new": NEW, "same": OLD}
    ours = Scorer("en").compare(systems, REF, ["ter"], samples=200)
    _, theirs = PairedTest(list(systems.items()), {"TER": TER()}, [REF], "bs", 200)()
    new, same = theirs["TER"][1:]
    assert (ours["new"]["ter"].p, ours["new"]["ter"].interval) == (new.p_value, new.ci)
    assert (same.p_value < 0.01, ours["same"]["ter"].p) == (True, 1)


@pytest.mark.parametrize(
    ("language", "hypotheses", "references", "message"),
    [
        ("en", OLD[:2], REF, "has 2 segments and the reference has 3"),
        ("en", [], [], "nothing to score"),
        ("en", ["a"], "a", "not a list of texts"),
        ("en", OLD, [REF], "not a list of texts"),
        ("", OLD, REF, "Give --tgt-lang"),
    ],
)
def test_what_sacrebleu_would_score_wrongly_is_refused(language, hypotheses, references, message):
    with pytest.raises(PosteditError, match=message):
        Scorer(language).score(hypotheses, references)


def test_a_bootstrap_that_would_exhaust_the_memory_is_refused():
    with pytest.raises(PosteditError, match="Give --samples 320,"):
        Scorer("en").compare({"a": ["a"] * 100_000}, ["a"] * 100_000)


def test_records_are_scored_against_reference_post_edit_and_original(tmp_path):
    rows = [
        {"tgt_lang": "en", "mt": old, "output": new, "ref": ref, "pe": new}
        for old, new, ref in zip(OLD, NEW, REF, strict=True)
    ]
    records, plot = jsonl(tmp_path / "run.jsonl", rows), tmp_path / "scores.png"
    report = figures("translations", records, "--samples", 20, "--metric", "ter", "--plot", plot)
    ref, pe, mt = (block["scores"] for block in report["results"])
    assert ref["mt"]["ter"]["value"] == pytest.approx(TER().corpus_score(OLD, [REF]).score)
    assert pe["run.jsonl"]["ter"]["value"] == 0
    assert list(mt) == ["run.jsonl"]
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_references_match_by_position_or_on_request_by_source(tmp_path):
    system = jsonl(
        tmp_path / "a.jsonl", [{"src": s, "mt": f"x {s}", "tgt_lang": "de"} for s in "abc"]
    )
    ref = jsonl(tmp_path / "r.jsonl", [{"src": s, "ref": f"x {s}"} for s in "cza"])
    with pytest.raises(PosteditError, match=r"r\.jsonl:1: the source is not that of .*a\.jsonl:1"):
        run("eval", "translations", system, "--ref", ref)
    report = figures("translations", system, "--ref", ref, "--match-source", "--samples", 0)
    (block,) = report["results"]
    assert (block["segments"], block["scores"]["a.jsonl"]["ter"]["value"]) == (2, 0)
    assert block["notes"] == ["Left out: 1 segment without ref."]


def test_a_source_is_matched_in_its_own_target_language(tmp_path):
    rows = [{"src": "a", "mt": f"{tag} x", "tgt_lang": tag} for tag in ("de", "fr")]
    system, ref = jsonl(tmp_path / "a.jsonl", rows), jsonl(tmp_path / "r.jsonl", rows[::-1])
    report = figures("translations", system, "--ref", ref, "--match-source", "--samples", 0)
    assert [block["scores"]["a.jsonl"]["ter"]["value"] for block in report["results"]] == [0, 0]


def test_records_are_read_as_their_job_is(tmp_path, examples):
    plain = jsonl(tmp_path / "job.jsonl", [{"src": "<1> A b.", "mt": "<1> C d.", "tgt_lang": "de"}])
    for job in (examples / "patent.xlf", plain):
        records = jsonl(tmp_path / "records.jsonl", map(record, postedit.check(job, model="none")))
        report = figures("translations", records, "--pe", job, "--metric", "ter", "--samples", 0)
        scores = report["results"][0]["scores"]
        assert [scores[name]["ter"]["value"] for name in ("mt", "records.jsonl")] == [0, 0]


def test_a_job_is_read_without_its_codes(tmp_path, examples):
    job = examples / "patent.xlf"
    report = figures("translations", job, "--pe", job, "--metric", "bleu", "--samples", 0)
    assert report["results"][0]["scores"]["patent.xlf"]["bleu"]["value"] == pytest.approx(100)


SCORING = """
import argparse, json, os
parser = argparse.ArgumentParser()
for name in ("-s", "-r", "--model", "--to_json", "--batch_size", "--gpus"):
    parser.add_argument(name)
parser.add_argument("-t", nargs="+")
parser.add_argument("--quiet", action="store_true")
given = parser.parse_args()
json.dump(vars(given), open(os.path.join(os.path.dirname(__file__), "given.json"), "w"))
scores = {t: [{"COMET": 0.9 if "Close" in line else 0.3} for line in open(t)] for t in given.t}
json.dump(scores, open(given.to_json, "w"))
"""


@pytest.fixture
def comet(tmp_path, monkeypatch):
    """Runs the command with a scripted `comet-score` on the PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def score(script, *arguments, new=NEW, ref=True):
        if script:
            text(tmp_path / "comet-score", [f"#!{sys.executable} -S", script]).chmod(0o755)
        rows = [{"src": "弁", "mt": line, "tgt_lang": "en"} for line in new]
        systems = text(tmp_path / "old", OLD), jsonl(tmp_path / "new.jsonl", rows)
        options = ["--ref", text(tmp_path / "ref", REF)] if ref else []
        options += ["--tgt-lang", "en", "--metric", "bleu", "--samples", 50, "--comet", *arguments]
        return figures("translations", *systems, *options)["results"][0]

    return score


posix = pytest.mark.skipif(os.name != "posix", reason="the scripted program needs a shebang")


@posix
def test_comet_runs_on_the_cpu_with_one_line_a_segment(comet, tmp_path):
    block = comet(SCORING, new=["Close\nthe\rvalve", "word " * 400, ""])
    old, new = (scores["comet"] for scores in block["scores"].values())
    assert (old["value"], new["value"]) == pytest.approx((0.3, 0.5))
    assert old["p"] is None and 0.05 < new["p"] <= 1
    assert block["notes"] == ["COMET may have cut 1 long segment at 512 subwords."]
    assert json.loads((tmp_path / "given.json").read_text())["gpus"] == "0"


@posix
def test_comet_without_a_reference_and_its_licence(comet, tmp_path):
    block = comet(SCORING, "--comet-model", "Unbabel/wmt22-cometkiwi-da", ref=False)
    assert block["against"] == "src" and "non-commercial" in block["notes"][0]
    assert json.loads((tmp_path / "given.json").read_text())["r"] is None


@posix
@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, 'not on the PATH.*environment of its own.*"setuptools<81"'),
        ("raise KeyError('Model x not supported by COMET.')", "whenever a download fails"),
        ("raise ImportError('No module named pkg_resources')", "setuptools<81"),
        ("raise MemoryError", "failed: MemoryError"),
        ("pass", "did not give one score for each of 3"),
    ],
)
def test_comet_failures_are_explained(comet, script, message):
    with pytest.raises(PosteditError, match=message):
        comet(script)
