import sqlite3
import stat
import threading

import pytest
from support.asking import ask, request
from support.server import DROP, HANG, Http, Server, completion, error, in_turn

from postedit.errors import PosteditError
from postedit.llm import connect
from postedit.options.llm import LlmOptions
from postedit.storage import cache_folder


def served(script, texts=("Hello",), **options):
    with Server(script) as server:
        replies, chat = ask(texts, llm="m", base_url=server.url, **options)
    return replies, chat, server.calls


@pytest.mark.parametrize(
    "fault",
    [
        error(429, "Slow down", {"Retry-After": "0"}),
        error(429, "Slow down", {"Retry-After": "Thu, 01 Jan 2015 00:00:00 GMT"}),
        error(429, "Slow down", {"Retry-After": "soon"}),
        error(500, "Oops"),
        Http(503, "<html>Loading</html>"),
        Http(200, "<html>Sign in to the guest network</html>"),
        Http(200, {"choices": None}),
        error(200, "Upstream failed"),
        DROP,
    ],
)
def test_a_passing_fault_is_retried_and_a_lasting_one_fails(fault):
    [reply], _, calls = served(in_turn(fault, fault, "Hi"))
    assert (reply.outcome, reply.text, len(calls)) == ("done", "Hi", 3)
    [reply], _, calls = served(in_turn(fault), retries=1)
    assert (reply.outcome, reply.text, len(calls)) == ("failed", "", 2)
    assert reply.error and "html" not in reply.error


def test_a_time_out_is_retried_and_then_named():
    [reply], _, _ = served(in_turn(HANG), timeout=0.2, retries=0)
    assert (reply.outcome, reply.error) == ("failed", "No reply in 0.2 s. Raise --timeout.")
    [reply], _, _ = served(in_turn(HANG, "Hi"), timeout=0.5, retries=9)
    assert reply.text == "Hi"


@pytest.mark.parametrize(
    ("answer", "outcome", "said"),
    [
        (completion(None), "failed", "empty"),
        (completion("  "), "failed", "empty"),
        (completion(None, refusal="No."), "failed", "refused"),
        (completion("Hal", "content_filter"), "failed", "filter"),
        (completion("Hal", "length"), "cut", "cut off"),
        (completion("<think>On and on"), "failed", "empty"),
        ({"choices": ["Hi"]}, "failed", "not a chat completion"),
        (error(400, "Filtered", code="content_filter"), "failed", "filter"),
        (error(403, "Input was flagged by moderation"), "failed", "403"),
        (error(400, "Exceeds the context size; lower max_tokens"), "failed", "too long"),
        (error(429, "Tomorrow", {"Retry-After": "86400"}), "failed", "429"),
    ],
)
def test_an_answer_that_another_try_would_not_mend(answer, outcome, said):
    [reply], _, calls = served(in_turn(answer))
    assert (reply.outcome, len(calls)) == (outcome, 1)
    assert said in reply.error


@pytest.mark.parametrize(
    "answer",
    [
        completion("<think>Perhaps Ho.</think>\n\nHi"),
        completion("Perhaps Ho.</think>Hi"),
        completion("Hi", reasoning_content="Perhaps Ho."),
        completion([{"type": "thinking", "thinking": "Ho"}, {"type": "text", "text": "Hi"}]),
        completion("Hi", finish=None, usage=None),
    ],
)
def test_only_the_answer_is_kept(answer):
    [reply], _, _ = served(in_turn(answer))
    assert (reply.outcome, reply.text) == ("done", "Hi")


def test_a_reasoning_model_teaches_the_client_its_dialect_once():
    def script(call):
        if "max_tokens" in call.body:
            return error(400, "'max_tokens' is not supported. Use 'max_completion_tokens'.")
        if "temperature" in call.body:
            return error(400, "Only the default is supported.", param="temperature")
        if call.body["messages"][0]["role"] == "system":
            return error(400, "System role not supported")
        return completion("", "length") if call.body["max_completion_tokens"] < 999 else "Hi"

    replies, chat, calls = served(script, ["a", "b"], temperature=0.2)
    assert ([reply.text for reply in replies], len(calls)) == (["Hi", "Hi"], 6)
    assert "Be brief." in calls[-1].prompt
    assert chat.notices() == ["The model rejects --temperature, so it was left out."]


def test_sampling_settings_are_sent_and_signed():
    _, chat, [call] = served(in_turn("Hi"), temperature=0.2, top_p=0.9)
    assert (call.body["model"], call.body["temperature"], call.body["top_p"]) == ("m", 0.2, 0.9)
    assert chat.signature == "llm:m|temperature:0.2|top-p:0.9"


HOPELESS = [
    (error(401, "Incorrect API key"), "wants a key"),
    (error(400, "API key not valid."), "wants a key"),
    (error(429, "Quota", type="insufficient_quota"), "no credit"),
    (error(429, "Empty", code="credit_balance_exhausted"), "no credit"),
    (error(402, "Pay"), "no credit"),
    (error(404, "No such model"), "does not serve the model m"),
]


@pytest.mark.parametrize(("answer", "said"), HOPELESS)
def test_a_hopeless_first_answer_ends_the_run(answer, said):
    with Server(in_turn(answer)) as server, pytest.raises(PosteditError, match=said):
        ask("abc", llm="m", base_url=server.url)
    assert len(server.calls) == 1


@pytest.mark.parametrize(("answer", "said"), HOPELESS)
def test_a_hopeless_later_answer_stops_the_calls_and_keeps_the_work(answer, said):
    replies, chat, calls = served(in_turn("Hi", answer), "abcd")
    assert ([r.outcome for r in replies], len(calls)) == (["done", *["failed"] * 3], 2)
    assert said in replies[-1].error and said in chat.notices()[0]


def test_a_server_that_is_not_running_is_named(free_port):
    with pytest.raises(PosteditError, match=f"Cannot reach http://127.0.0.1:{free_port}/v1"):
        ask(llm="m", base_url=f"http://127.0.0.1:{free_port}")


def test_a_broken_server_is_not_asked_for_ever():
    replies, _, calls = served(in_turn(error(500, "Oops")), map(str, range(99)), retries=0)
    assert ({reply.outcome for reply in replies}, len(calls)) == ({"failed"}, 24)


def test_calls_run_side_by_side_up_to_the_limit():
    together, in_flight, peaks = threading.Barrier(4, timeout=20), [], []

    def script(call):
        in_flight.append(call)
        together.wait()
        peaks.append(len(in_flight))
        in_flight.remove(call)
        return "Hi"

    with Server(script) as server:
        options = LlmOptions(llm="m", base_url=server.url, concurrency=4)
        with connect(options, False) as chat:
            futures = [chat.submit(request(str(n % 12))) for n in range(36)]
            assert {future.result(30).text for future in futures} == {"Hi"}
    assert (max(peaks), len(server.calls)) == (4, 12)


def test_no_prompt_is_cut_in_silence():
    long = "Seven words make up this short sentence. " * 600
    with Server(in_turn("Hi")) as server:
        [reply], _ = ask([long], llm="ollama/m", base_url=server.url)
    assert (reply.outcome, server.calls) == ("failed", [])
    assert "holds 4096" in reply.error
    [reply], _, _ = served(in_turn(completion("Hi", usage=(2048, 1))), [long])
    assert "cut the prompt" in reply.error
    [reply], _, _ = served(in_turn(completion("Hi", usage=(4800, 1))), [long])
    assert reply.outcome == "done"


def test_usage_and_cost():
    _, chat, _ = served(in_turn("Hi"), "aab", input_price=2, output_price=10)
    usage = chat.usage()
    assert (usage.calls, usage.prompt_tokens, usage.completion_tokens) == (2, 200, 40)
    assert (usage.cost, usage.estimated) == (pytest.approx(0.0008), False)
    assert usage.latency is not None
    _, chat, _ = served(in_turn(completion("Hi", usage=None)))
    assert (chat.usage().estimated, chat.usage().cost) == (True, None)


def test_the_token_cap_holds_with_calls_side_by_side():
    with Server(in_turn(completion("Hi", usage=(15, 100)))) as server:
        with connect(LlmOptions(llm="m", base_url=server.url, max_tokens=1000), False) as chat:
            futures = [chat.submit(request(str(n))) for n in range(30)]
            outcomes = [future.result(30).outcome for future in futures]
        assert outcomes.count("done") == len(server.calls) == 8
    assert chat.notices() == ["--max-tokens 1000 left out 22 requests. Raise it and run again."]


def test_only_good_replies_are_cached_and_only_for_the_same_question():
    with Server(in_turn(completion("H", "length"), "Hi")) as server:

        def calls_after(**changed):
            [reply], chat = ask(**{"llm": "m", "base_url": server.url, "cache": True, **changed})
            return reply.outcome, chat.usage().cached, len(server.calls)

        assert calls_after() == ("cut", 0, 1)
        assert calls_after() == ("done", 0, 2)
        assert calls_after() == ("done", 1, 2)
        assert calls_after(dry_run=True) == ("done", 1, 2)
        assert calls_after(llm="other") == ("done", 0, 3)
        assert calls_after(temperature=0.7) == ("done", 0, 4)
        assert calls_after(cache=False) == ("done", 0, 5)
    [stored] = cache_folder("replies").iterdir()
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600


def test_a_newer_or_damaged_cache_is_refused_by_name(free_port):
    path = cache_folder("replies") / "replies.sqlite"
    options = {"llm": "m", "base_url": f"http://127.0.0.1:{free_port}", "cache": True}
    database = sqlite3.connect(path)
    database.execute("PRAGMA user_version = 2")
    database.close()
    with pytest.raises(PosteditError, match="has format 2"):
        ask(**options)
    path.write_text("Not a database, although long enough for one." * 9)
    with pytest.raises(PosteditError, match="postedit cache clear"):
        ask(**options)


def test_a_cap_too_small_for_the_tokenizer_is_raised_but_not_for_a_loop():
    [reply], _, calls = served(in_turn(completion("สวัส", "length", usage=(9, 148)), "Hi"))
    assert (reply.text, calls[1].body["max_tokens"] > calls[0].body["max_tokens"]) == ("Hi", True)
    [reply], _, calls = served(in_turn(completion("the " * 148, "length", usage=(9, 148)), "Hi"))
    assert (reply.outcome, len(calls)) == ("cut", 1)
