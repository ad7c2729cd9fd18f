import json
from collections import Counter

import numpy as np
import pytest
from lxml import etree
from scipy import stats
from support.research import figures, jsonl, run, text

from postedit import PosteditError
from postedit.evaluate.rankings import (
    critical_difference,
    dense_ranks,
    evaluate_rankings,
    kendall_w,
)
from postedit.evaluate.studio import Rankings


def analysed(rows):
    systems = list("abcde"[: len(rows[0])])
    return evaluate_rankings(Rankings(systems, {str(at): {"r": r} for at, r in enumerate(rows)}))


def test_dense_ranks():
    assert dense_ranks([1, 2, 4, 5, 5]).tolist() == [1, 2, 3, 4, 4]


@pytest.mark.parametrize(("systems", "q"), [(3, 2.344), (4, 2.569), (5, 2.728)])
def test_critical_difference(systems, q):
    expected = q * (systems * (systems + 1) / (6 * 886)) ** 0.5
    assert critical_difference(systems, 886) == pytest.approx(expected, rel=1e-3)


def test_friedman_and_kendall_w_equal_scipys_with_ties():
    rows = np.random.default_rng(0).integers(1, 4, (30, 4)) + np.array([0, 0, 0, 1])
    report, theirs = analysed(rows.tolist()), stats.friedmanchisquare(*rows.T)
    assert (report.omnibus.statistic, report.omnibus.p) == pytest.approx(tuple(theirs))
    assert report.omnibus.shuffled_p == pytest.approx(theirs.pvalue, abs=0.01)
    assert kendall_w(rows) == pytest.approx(theirs.statistic / (30 * 3))
    for pair in report.nemenyi:
        together = any({pair.first, pair.second} <= set(group) for group in report.groups)
        assert together == (pair.value > 0.05)


def test_where_friedman_cannot_serve():
    assert analysed([[1, 1, 1]] * 3).omnibus.p == 1
    assert analysed([[1, 2]] * 6 + [[1, 1]]).omnibus.p == stats.binomtest(6, 6).pvalue
    # Chi-square says 0.135, but two raters agree by chance once in six.
    assert analysed([[1, 2, 3]] * 2).omnibus.shuffled_p == pytest.approx(1 / 6, abs=0.02)
    with pytest.raises(PosteditError, match="Too few rankings: 1 segment"):
        analysed([[1, 2, 3]])


def test_agreement_from_plain_rankings(tmp_path):
    ranks = {"x": [1, 2, 2, 3], "y": [2, 1, 3, 3]}
    rows = [
        {"segment": segment, "rater": rater, "ranks": dict(zip("abcd", own, strict=True))}
        for segment in (1, 2)
        for rater, own in ranks.items()
    ]
    report = figures("rankings", "score", jsonl(tmp_path / "ranks.jsonl", rows))
    assert report["mean_tau_b"] == pytest.approx(stats.kendalltau(*ranks.values()).statistic)
    assert report["dense_ranks"] == {"a": 1.5, "b": 1.5, "c": 2.5, "d": 3}


QUALITY = {"best": 1, "fair": 2, "poor": 3}


@pytest.fixture
def study(tmp_path):
    """Four systems, of which two always agree, and a last segment on which all do."""
    words = {"alpha": "poor", "beta": "best", "gamma": "fair", "delta": "fair"}
    systems = [
        text(tmp_path / name, [*(f"{word} {n}" for n in range(30)), "same"])
        for name, word in words.items()
    ]
    source = text(tmp_path / "source", range(31))
    arguments = [
        "eval",
        "rankings",
        "export",
        *systems,
        "--source",
        source,
        "-o",
        tmp_path / "study",
    ]
    assert "Left out 1 segment" in run(*arguments)
    return arguments, json.loads((tmp_path / "study/tasks.json").read_text())


def test_tasks_are_blind_and_shuffled(study, tmp_path):
    arguments, tasks = study
    assert not any(name in json.dumps(tasks) for name in ("alpha", "beta", "gamma", "delta"))
    assert {"".join(item["id"] for item in task["data"]["items"]) for task in tasks} == {"ABC"}
    first = Counter(task["data"]["items"][0]["body"][:4] for task in tasks)
    assert min(first[word] for word in QUALITY) >= 5
    config = etree.parse(tmp_path / "study/config.xml")
    assert len(config.findall("Ranker/Bucket")) == 4
    assert config.find("Ranker").get("toName") == config.find("List").get("name")
    with pytest.raises(PosteditError, match="belongs to other tasks"):
        run(*arguments, "--seed", 1)


def test_rankings_come_back_in_each_of_label_studios_shapes(study, tmp_path):
    def annotation(rater, ranker, **fields):
        return {"completed_by": rater, "result": [{"value": {"ranker": ranker}}], **fields}

    exported, in_order = [], 0
    for number, task in enumerate(reversed(study[1]), 500):
        rank = {item["id"]: QUALITY[item["body"][:4]] for item in task["data"]["items"]}
        order = sorted(rank, key=rank.get)
        in_order += order == list(rank)
        annotations = [
            annotation(1, {"_": [], **{f"rank_{r + (r > 1)}": [i] for i, r in rank.items()}}),
            annotation({"id": 2, "email": "b@example.org"}, {"rank": order}),
            annotation(3, order),
            annotation(4, {"_": order[1:], "rank_1": order[:1]}),
            annotation(5, {"rank": order[::-1]}, was_cancelled=True),
        ]
        exported.append({"id": number, "data": task["data"], "annotations": annotations})
    export = text(tmp_path / "export.json", [json.dumps(exported)])
    arguments = ["rankings", "score", export, "--key", tmp_path / "study/key.json"]
    report = figures(*arguments, "--plot", tmp_path / "ranks.svg")
    assert report["mean_ranks"] == {"beta": 1, "gamma": 2.5, "delta": 2.5, "alpha": 4}
    assert report["dense_ranks"] == {"beta": 1, "gamma": 2, "delta": 2, "alpha": 3}
    assert (report["groups"], report["kendall_w"]) == ([["gamma", "delta"]], 1)
    assert report["left_out"] == {
        "incomplete": 30, "skipped by the rater": 30, "left in the order shown": 2 * in_order
    }  # fmt: skip
    assert "CD = 0.86" in (tmp_path / "ranks.svg").read_text()
    assert "Not told apart: gamma, delta" in run("eval", *arguments)

    for tasks, message in [([{"data": {"study": "x"}}], "task 1 is not in"), ([{}], "JSON-MIN")]:
        text(export, [json.dumps(tasks)])
        with pytest.raises(PosteditError, match=message):
            run("eval", *arguments)
    text(tmp_path / "study/key.json", ['{"format": 2}'])
    with pytest.raises(PosteditError, match="newer format 2"):
        run("eval", *arguments)
