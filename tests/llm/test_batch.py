import json

import pytest
from support.asking import ask, request
from support.server import Server, in_turn, result_line

from postedit.errors import PosteditError
from postedit.llm import batch, connect
from postedit.llm.wire import request_id
from postedit.options.llm import LlmOptions

A, B, C = (request_id(request(text)) for text in "abc")


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def results(folder, *contents):
    paths = [folder / f"results{n}.jsonl" for n in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_text(content, encoding="utf-8")
    return tuple(paths)


def test_requests_are_written_once_each_and_nothing_is_sent(tmp_path):
    out = tmp_path / "requests.jsonl"
    with Server(in_turn("Hi")) as server:
        replies, chat = ask(["a", "弁\u2028", "a"], llm="m", base_url=server.url, batch_out=out)
    assert ({reply.outcome for reply in replies}, server.calls) == ({"pending"}, [])
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "a"}]
    first, second = rows(out)
    assert first == {
        "custom_id": A,
        "method": "POST",
        "url": "/v1/chat/completions",
        "body": {"model": "m", "messages": messages},
    }
    assert second["body"]["messages"][1]["content"] == "弁\u2028"
    assert chat.notices()[0].startswith("Wrote 2 requests for 3 segments")


def test_a_batch_past_the_limit_is_split(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "MOST_LINES", 2)
    ask("abc", llm="m", batch_out=tmp_path / "r.jsonl")
    assert {p.name: len(rows(p)) for p in tmp_path.iterdir()} == {"r.jsonl": 2, "r.2.jsonl": 1}


def test_an_interrupted_run_leaves_no_request_file(tmp_path):
    options = LlmOptions(batch_out=tmp_path / "r.jsonl")
    with pytest.raises(KeyboardInterrupt), connect(options) as chat:
        chat.submit(request())
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("content", ['{"src": "a", "mt": "b"}\n', "<xliff/>", result_line(A, "1")])
def test_requests_never_replace_another_kind_of_file(content, tmp_path):
    [path] = results(tmp_path, content)
    with pytest.raises(PosteditError, match="not a request file"):
        ask("a", batch_out=path)
    assert path.read_text() == content


def failure(**fields):
    return json.dumps({"custom_id": B, **fields}) + "\n"


@pytest.mark.parametrize(
    ("lines", "outcome", "said"),
    [
        ("", "missing", "no reply"),
        (result_line(B, "2") * 2, "done", ""),
        (result_line(B, "2") + result_line(B, "3"), "failed", "different results"),
        (result_line(B, "2", finish="length"), "cut", "cut off"),
        (result_line(B, None), "failed", "empty"),
        (failure(response=None, error={"code": "batch_expired"}), "failed", "batch_expired"),
        (failure(response={"status_code": 400, "body": None}, error="Bad"), "failed", "Bad"),
        (failure(response={"status_code": 500, "body": {}}), "failed", "500"),
        (failure(response=None, error="Busy") + result_line(B, "2"), "done", ""),
        (result_line(B, "2")[:60] + "\n", "missing", "no reply"),
    ],
)
def test_results_are_matched_by_id_alone(lines, outcome, said, tmp_path):
    content = "\ufeff" + result_line(C, "3") + lines + "\r\n" + result_line(A, "1")
    (a, b, c), _ = ask("abc", batch_in=results(tmp_path, content))
    assert (a.text, b.outcome, c.text) == ("1", outcome, "3")
    assert said in b.error


def test_a_further_round_asks_only_for_what_is_lacking(tmp_path):
    first = result_line(A, "1") + result_line(B, "2") + result_line(B, "two")
    out = tmp_path / "round2.jsonl"
    _, chat = ask("abc", batch_in=results(tmp_path, first))
    assert "No usable result for 2 requests" in chat.notices()[0]
    ask("abc", batch_in=results(tmp_path, first), batch_out=out)
    assert [row["custom_id"] for row in rows(out)] == [B, C]
    both = results(tmp_path, first, result_line(C, "3") + result_line(B, "2"))
    replies, chat = ask("abc", batch_in=both)
    assert ([reply.text for reply in replies], chat.notices()) == (["1", "2", "3"], [])
    assert (chat.usage().calls, chat.usage().prompt_tokens) == (3, 300)


def test_results_for_another_job_are_reported(tmp_path):
    _, chat = ask("a", batch_in=results(tmp_path, result_line(A, "1") + result_line(B, "2") + "{"))
    assert "1 unreadable line" in chat.notices()[0]
    assert "1 of 2 results matched no request" in chat.notices()[1]


def test_the_wrong_file_is_named(tmp_path):
    out = tmp_path / "requests.jsonl"
    ask("a", batch_out=out)
    [table] = results(tmp_path, "src,mt\n")
    for path, said in [
        (out, "holds requests"),
        (table, ":1: not a batch"),
        (tmp_path, "Cannot read"),
    ]:
        with pytest.raises(PosteditError, match=said):
            ask("a", batch_in=(path,))


def test_a_dry_run_counts_and_prices_without_a_key():
    with Server(in_turn("Hi")) as server:
        options = {"llm": "m", "base_url": server.url, "api_key_env": "UNSET", "input_price": 1e6}
        _, chat = ask("abb", dry_run=True, **options)
    usage = chat.usage()
    assert (usage.calls, usage.pending, usage.estimated, server.calls) == (0, 2, True, [])
    assert usage.cost == usage.prompt_tokens == 2 * request("a").prompt_tokens


def test_the_token_cap_limits_a_batch(tmp_path):
    replies, _ = ask("abc", batch_out=tmp_path / "r.jsonl", max_tokens=50)
    assert [reply.outcome for reply in replies] == ["pending", "pending", "failed"]
    assert len(rows(tmp_path / "r.jsonl")) == 2
