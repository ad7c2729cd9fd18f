import logging
import subprocess
import sys

import pytest
from support.asking import ask
from support.server import Http, Server, error, in_turn

from postedit.errors import PosteditError
from postedit.llm.endpoint import locate, read_key
from postedit.llm.transport import may_use_proxy
from postedit.options.llm import LlmOptions
from postedit.storage import cache_folder

KEY = "sk-made-up-7f3a9c1e5b2d8046"


@pytest.mark.parametrize(
    ("options", "model", "url", "variable"),
    [
        ({"llm": "openai/big"}, "big", "https://api.openai.com/v1", "OPENAI_API_KEY"),
        ({"llm": "openai/big", "api_key_env": "K"}, "big", "https://api.openai.com/v1", "K"),
        ({"llm": "ollama/me/q:8b"}, "me/q:8b", "http://127.0.0.1:11434/v1", None),
        ({"llm": "ollama/q", "base_url": "http://gpu.test:1"}, "q", "http://gpu.test:1/v1", None),
        (
            {"llm": "openai/oss", "base_url": "http://h.test/"},
            "openai/oss",
            "http://h.test/v1",
            None,
        ),
        (
            {"llm": "m", "base_url": "http://h.test/x/chat/completions"},
            "m",
            "http://h.test/x",
            None,
        ),
        (
            {"llm": "m", "base_url": "https://a.openai.azure.com?v=1", "api_key_env": "K"},
            "m",
            "https://a.openai.azure.com/openai/v1",
            "K",
        ),
    ],
)
def test_what_a_name_means(options, model, url, variable, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://unnamed.test/v1")
    monkeypatch.setenv("OLLAMA_HOST", "unnamed.test")
    endpoint = locate(LlmOptions(**options))
    assert (endpoint.model, endpoint.url, endpoint.key_variable) == (model, url, variable)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"llm": "big"}, "names no endpoint"),
        ({"llm": "other/big"}, "names no endpoint"),
        ({"llm": "openai/"}, "names no model"),
        ({"llm": "openai/big"}, "OPENAI_API_KEY is not set"),
        ({"llm": "m", "base_url": "h.test:8000"}, "not a URL"),
        ({"llm": "m", "base_url": "http://h.test:port"}, "not a URL"),
        ({"llm": "m", "base_url": f"http://me:{KEY}@h.test"}, "password"),
        ({"llm": "m", "base_url": "http://h.test", "api_key_env": KEY}, "is not set"),
        ({"llm": "m", "base_url": "http://h.test", "api_key_env": "TORN"}, "TORN holds spaces"),
        ({"concurrency": 0}, "--concurrency is 0"),
        ({"top_p": 9}, "must be 0 to 1"),
        ({"judge_shots": 2}, "0 or 3"),
    ],
)
def test_bad_settings_are_refused_without_repeating_a_key(options, said, monkeypatch):
    monkeypatch.setenv("TORN", f"{KEY}\n{KEY}")
    with pytest.raises(PosteditError, match=said) as refusal:
        read_key(locate(LlmOptions(**options)))
    assert KEY not in str(refusal.value)


@pytest.mark.parametrize("options", [{"judge": True}, {"base_url": "http://h.test"}])
def test_an_option_that_needs_a_model_says_so(options):
    with pytest.raises(PosteditError, match="needs a model"):
        ask((), **options)


@pytest.mark.parametrize("named", [None, "MINE"])
def test_the_environment_adds_no_key_header_or_destination(named, monkeypatch):
    with Server(in_turn("Hi")) as server, Server(in_turn("Ho")) as unnamed:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", KEY)
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Secret: {KEY}\nAuthorization: {KEY}")
        for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, unnamed.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("MINE", "mine\n")
        ask(llm="openai/m", base_url=f"{server.url}?version=2", api_key_env=named)
    [call] = server.calls
    assert (call.path, unnamed.calls) == ("/v1/chat/completions?version=2", [])
    assert call.headers.get("authorization") == (named and "Bearer mine")
    assert KEY not in str(call.headers)


@pytest.mark.parametrize(
    ("url", "allowed"),
    [("https://h.test", True), ("http://h.test", False), ("https://[::1]:8", False)],
)
def test_a_proxy_carries_only_encrypted_text(url, allowed):
    assert may_use_proxy(url) == allowed


@pytest.mark.parametrize("status", [301, 307, 308])
def test_a_redirect_is_not_followed(status, monkeypatch):
    monkeypatch.setenv("MINE", KEY)
    with Server(in_turn("Ho")) as elsewhere:
        moved = Http(status, headers={"Location": f"{elsewhere.url}/chat/completions?k={KEY}"})
        with Server(in_turn(moved)) as server, pytest.raises(PosteditError) as refusal:
            ask(llm="m", base_url=server.url, api_key_env="MINE")
    assert elsewhere.calls == []
    assert "redirects" in str(refusal.value) and KEY not in str(refusal.value)


@pytest.mark.parametrize(
    "echo",
    [
        error(401, f"Incorrect key {KEY}"),
        error(500, f"Failed for Bearer {KEY}"),
        error(400, f"{'x' * 290} {KEY}"),
        error(200, f"Key {KEY[:14]}*** is odd"),
        Http(502, f"<html>{KEY}</html>"),
        f"Your key is {KEY}",
    ],
)
def test_a_key_that_the_server_echoes_goes_no_further(echo, monkeypatch, caplog):
    monkeypatch.setenv("MINE", KEY)
    caplog.set_level(logging.DEBUG)
    with Server(in_turn("Hi", echo)) as server:
        replies, chat = ask("ab", llm="m", base_url=server.url, api_key_env="MINE", cache=True)
    stored = [path.read_bytes() for path in cache_folder("replies").iterdir()]
    assert replies[1].outcome == "failed"
    assert KEY[:9] not in str([replies, chat.notices(), chat.signature, stored, caplog.text])


def test_a_run_without_an_llm_does_not_load_the_client():
    program = (
        "import sys, postedit.correct, postedit.llm as llm, postedit.options.llm as options\n"
        "with llm.connect(options.LlmOptions()) as chat: print(chat, 'openai' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "None False\n"
