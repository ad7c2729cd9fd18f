import numpy as np
import pytest
from sklearn import metrics
from support.research import figures, jsonl, run, text

from postedit import PosteditError
from postedit.corpus import Mark
from postedit.evaluate.binary import Confusion, auc, best_threshold, mcc_interval, paired_test
from postedit.evaluate.labels import span_credit

RNG = np.random.default_rng(0)
RANDOM = [tuple(RNG.random((2, 40)) < share) for share in (0.1, 0.5, 0.9)]
ZERO_DENOMINATORS = [([0, 1], [0, 0]), ([0, 1], [1, 1]), ([0, 0], [0, 1]), ([1, 1], [1, 1])]


@pytest.mark.filterwarnings("ignore:A single label")
@pytest.mark.parametrize(("truth", "guess"), RANDOM + ZERO_DENOMINATORS)
def test_scores_equal_scikit_learns(truth, guess):
    counts = Confusion.of(truth, guess)
    p, r, f1, _ = metrics.precision_recall_fscore_support(
        truth, guess, labels=[0, 1], zero_division=0
    )
    ours = [[s.precision, s.recall, s.f1] for s in (counts.ok, counts.bad)]
    assert np.allclose(ours, np.transpose([p, r, f1]))
    assert counts.f1_multi == pytest.approx(f1[0] * f1[1])
    weighted = metrics.f1_score(truth, guess, average="weighted", zero_division=0)
    assert counts.weighted_f1 == pytest.approx(weighted)
    assert counts.mcc == pytest.approx(metrics.matthews_corrcoef(truth, guess))


def test_auc_and_best_threshold_with_tied_scores():
    rng = np.random.default_rng(1)
    truth = rng.random(200) < 0.3
    scores = np.round(truth * 0.3 + rng.random(200), 1)
    assert auc(truth, scores) == pytest.approx(metrics.roc_auc_score(truth, scores))
    cut, counts = best_threshold(truth, scores)
    best = max(metrics.matthews_corrcoef(truth, scores >= other) for other in set(scores))
    assert counts.mcc == pytest.approx(best) == Confusion.of(truth, scores >= cut).mcc


def test_the_paired_test_tells_better_from_equal():
    good = [Confusion(tp=1)] * 30 + [Confusion(tn=1)] * 30
    poor = [Confusion(tp=1), Confusion(fn=1)] * 15 + [Confusion(tn=1), Confusion(fp=1)] * 15
    test = paired_test(poor, good)
    assert (test.delta, test.p < 0.01, test.low < 1 < test.high) == (1, True, True)
    assert paired_test(poor, poor).p == 1
    low, high = mcc_interval(poor)
    assert -0.35 < low < -0.15 and 0.15 < high < 0.35


@pytest.mark.parametrize(
    ("gold", "found", "credit"),
    [
        ([(0, 4, None, "major")], [(2, 8, None, "major")], (2, 6, 4)),
        ([(0, 4, None, "major")], [(2, 8, None, "minor")], (1, 6, 4)),
        ([(0, 4, None, "major")], [(0, 4, None, "critical")], (4, 4, 4)),
        ([(0, 4)], [(4, 6)], (0, 2, 4)),
        ([(10, 10, None, "major")], [(10, 10, None, "major")], (1, 1, 1)),
        ([(0, 4), (2, 6)], [], (0, 0, 6)),
    ],
)
def test_span_credit(gold, found, credit):
    assert span_credit(10, [Mark(*m) for m in gold], [Mark(*m) for m in found]) == credit


def measure(report, level, by):
    (found,) = (m for m in report["measures"] if (m["level"], m["by"]) == (level, by))
    return found


def test_words_are_pooled_in_a_pair_and_pairs_are_averaged(tmp_path):
    gold = {"en-de": ["OK BAD BAD", "OK OK OK"], "en-cs": ["BAD OK OK"]}
    for pair, lines in gold.items():
        text(tmp_path / f"{pair}.mt", ["a b <EOS>"] * len(lines))
        text(tmp_path / f"{pair}.tags", lines)
    mine = text(tmp_path / "mine", ["OK BAD OK", "BAD OK OK", "BAD OK OK"])
    report = figures("detection", *(tmp_path / f"{p}.tags" for p in gold), "--predictions", mine)
    words = measure(report, "words", "tags")
    german = metrics.matthews_corrcoef([0, 1, 1, 0, 0, 0], [0, 1, 0, 1, 0, 0])
    assert (words["n"], words["fn"]) == (9, 1)
    assert words["mean_mcc"] == pytest.approx((german + 1) / 2)


def test_wmt_spans_without_the_listed_hallucinations(tmp_path):
    head = "lp\tsid\tmt\tstart_id\tend_id\terror"
    gold = ["en-de\t0\tabcdef\t0 4\t2 6\tmajor minor", "en-de\t1\tabc\t-1\t-1\tno-error"]
    mine = ["en-de\t0\tabcdef\t0\t6\tmajor", "en-de\t1\tabc\t0\t2\tminor"]
    report = figures(
        "detection",
        text(tmp_path / "gold.tsv", [head, *gold, "en-de\t2\tabc\t0\t3\tmajor"]),
        *("--predictions", text(tmp_path / "mine.tsv", [head, *mine, "en-de\t2\tabc\t-1\t-1\tno"])),
        *("--exclude", text(tmp_path / "listed", ["2"])),
    )
    (spans,) = report["spans"].values()
    assert (spans["precision"], spans["recall"], spans["f1"]) == (3 / 8, 3 / 4, 0.5)


PAIR = {"src_lang": "en", "tgt_lang": "de", "src": "Wait 15 minutes."}
RIGHT, WRONG = "Warten Sie 15 Minuten.", "Warten Sie 50 Minuten."


def test_a_model_and_its_records_score_alike(tmp_path):
    corpus = jsonl(
        tmp_path / "edits.jsonl", [{**PAIR, "mt": mt, "pe": RIGHT} for mt in (RIGHT, WRONG)]
    )
    records = tmp_path / "records.jsonl"
    run("check", corpus, "--model", "none", "--json", records, "--fail-on", "never")
    report = figures("detection", corpus, "--predictions", records, "--model", "none")
    theirs, ours = (m for m in report["measures"] if m["level"] == "words")
    assert (theirs["n"], theirs["tp"], theirs["fn"]) == (10, 1, 0)
    assert theirs["languages"] == ours["languages"]
    assert ours["against_first"]["p"] == 1


def test_scores_are_cut_at_the_threshold_and_plotted(tmp_path):
    row = {"mt": "ab cd", "words": [[0, 2], [3, 5]], "spans": [[3, 5, "[bold]$x"]]}
    said = {
        "mt": "ab cd",
        "findings": [],
        "scores": {"edit": [[0, 2, 0.2], [3, 4, 0.2], [4, 5, 0.6]]},
    }
    files = [
        jsonl(tmp_path / "a.jsonl", [row]),
        "--predictions",
        jsonl(tmp_path / "b.jsonl", [said]),
    ]
    words = measure(figures("detection", *files), "words", "edit")
    assert (words["mcc"], words["auc"]) == (0, 1)
    assert words["best"] == {"threshold": pytest.approx(0.3), "mcc": 1}
    assert measure(figures("detection", *files, "--threshold", 0.3), "words", "edit")["mcc"] == 1
    assert "[bold]$x" in run("eval", "detection", *files, "--plot", tmp_path / "p.svg")
    assert "Recall of BAD" in (tmp_path / "p.svg").read_text()


def test_segments_by_category(tmp_path):
    labels = [("ERR", "NUM,NAM"), ("ERR", "NUM"), ("NOT", "")]
    corpus = jsonl(
        tmp_path / "a.jsonl", [{"mt": "x", "label": k, "category": c} for k, c in labels]
    )
    mine = text(tmp_path / "mine", ["ERR", "NOT", "NOT"])
    segments = measure(figures("detection", corpus, "--predictions", mine), "segments", "tags")
    assert segments["categories"] == {
        "NAM": {"n": 1, "bad": 1, "flagged": 1},
        "NUM": {"n": 2, "bad": 2, "flagged": 1},
    }


def test_references_count_false_alarms(tmp_path):
    corpus = jsonl(tmp_path / "a.jsonl", [{**PAIR, "ref": ref} for ref in (RIGHT, WRONG)])
    assert "50.0%" in run("eval", "detection", corpus, "--model", "none")


BOTH = [{"mt": "a", "label": "ERR"}, {"mt": "b", "label": "NOT"}]
CLEAN = {"mt": "a", "findings": []}


@pytest.mark.parametrize(
    ("gold", "said", "message"),
    [
        (BOTH[:1], [CLEAN], "gold.jsonl has only BAD labels"),
        ([{"mt": "a", "spans": []}], [CLEAN], "only OK labels"),
        (BOTH, [CLEAN], "has 1 segments and the corpus has 2"),
        (BOTH, [CLEAN, CLEAN], "said.jsonl:2: the translation is not that of .*gold.jsonl:2"),
        (BOTH, [CLEAN, {"findings": [], "status": "failed"}], "said.jsonl:2: .* count as clean"),
        (BOTH, [CLEAN, {"findings": [{}]}], "said.jsonl:2: a damaged record"),
        ([{"mt": "a"}], [CLEAN], "gold.jsonl:1: no labels"),
        ([*BOTH, {"mt": "c", "spans": []}], [], "gold.jsonl:3: .* one kind at a time"),
    ],
)
def test_bad_input(tmp_path, gold, said, message):
    gold, said = jsonl(tmp_path / "gold.jsonl", gold), jsonl(tmp_path / "said.jsonl", said)
    with pytest.raises(PosteditError, match=message):
        run("eval", "detection", gold, "--predictions", said)


def test_an_input_is_never_overwritten(tmp_path):
    corpus = jsonl(tmp_path / "a.jsonl", BOTH)
    with pytest.raises(PosteditError, match="one of the inputs"):
        run("eval", "detection", corpus, "--json", corpus)
