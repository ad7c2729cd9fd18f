import pytest
from support.research import figures, jsonl, run
from support.server import Server, completion, translation

from postedit import PosteditError

MT = "one two three four"
DOCUMENTS = [("a", "news")] + 2 * [("b", "news")] + 3 * [("c", "social")]


def records(path, outputs, tokens, **last):
    usage = {"prompt_tokens": tokens, "completion_tokens": 10, "latency": tokens / 100}
    rows = [
        {"tgt_lang": "en", "mt": MT, "output": output, "doc": doc, "domain": domain, "usage": usage}
        for output, (doc, domain) in zip(outputs, DOCUMENTS, strict=True)
    ]
    return jsonl(path, [*rows[:-1], {**rows[-1], **last}])


def test_edits_by_length_and_domain(tmp_path):
    alone = records(tmp_path / "alone.jsonl", ["one two three five", *[MT] * 5], 90)
    whole = records(tmp_path / "whole.jsonl", [*[MT] * 5, MT + " more" * 11], 990)
    report = figures("context", alone, whole, "--plot", tmp_path / "edits.svg")
    long = report["by_length"]["long (3–3)"]["whole.jsonl"]
    assert long == pytest.approx({
        "segments": 3, "ter": 100 / 3, "delta": 100 / 3,
        "changed": 1 / 3, "over_100": 1 / 3, "outliers": 1 / 3,
    })  # fmt: skip
    assert report["by_length"]["short (1–1)"]["whole.jsonl"]["delta"] == -25
    assert report["by_domain"]["news"]["alone.jsonl"]["ter"] == pytest.approx(25 / 3)
    assert report["documents"]["news"]["median"] == 1.5
    assert "TER by domain" in (tmp_path / "edits.svg").read_text()
    assert "+900.0%" in run("eval", "context", alone, whole)


def test_a_failed_segment_is_left_out_of_every_run(tmp_path):
    alone = records(tmp_path / "alone.jsonl", [*[MT] * 5, "other"], 90)
    whole = records(tmp_path / "whole.jsonl", [MT] * 6, 990, status="failed")
    report = figures("context", alone, whole)
    assert (report["left_out"], report["overall"]["alone.jsonl"]["ter"]) == (1, 0)


def test_one_command_runs_both_settings_and_its_records_give_the_same(tmp_path):
    pairs = [("Open the door.", "Öffne die Tür."), ("Close the window.", "Schließe das Fenster.")]
    rows = [{"src_lang": "en", "tgt_lang": "de", "src": s, "mt": t, "doc": "d"} for s, t in pairs]

    def answer(call):
        whole = "window" in call.prompt and "door" in call.prompt
        edit = call.tagged("draft") + (" Bitte." if whole else "")
        return completion(translation(edit), usage=(300 if whole else 100, 20))

    job, saved = jsonl(tmp_path / "job.jsonl", rows), tmp_path / "runs"
    with Server(answer) as server:
        llm = ["--llm", "m", "--base-url", server.url, "--input-price", 1, "--output-price", 0]
        with pytest.raises(PosteditError, match="whole"):
            run("eval", "context", job, *llm, "--context", "none", "--context", "whole")
        assert not server.calls
        report = figures("context", job, *llm, "--save", saved)
    assert [own["changed"] for own in report["overall"].values()] == [0, 1]
    assert report["usage"]["document"]["prompt_tokens"] == 300
    assert report["usage"]["document"]["cost_overhead"] == pytest.approx(2)
    again = figures("context", saved / "none.jsonl", saved / "document.jsonl")
    for part in ("overall", "usage"):
        assert list(again[part].values()) == list(report[part].values())


def test_rows_without_an_output_are_refused(tmp_path):
    with pytest.raises(PosteditError, match=r"a\.jsonl:1: .*fix --json"):
        run("eval", "context", jsonl(tmp_path / "a.jsonl", [{"mt": "a", "tgt_lang": "en"}]))
