import shutil

import pytest
from support import llama
from support.asking import ask

import postedit

PROGRAM = shutil.which("llama-server")


@pytest.mark.skipif(PROGRAM is None, reason="llama.cpp's llama-server is not on PATH")
def test_a_real_server(free_port):
    segment = postedit.Segment("Wait 15 minutes.", "Warten Sie einige Minuten.", "en", "de")
    with llama.serve(PROGRAM, free_port, context=1024) as url:
        options = {"llm": "smol", "base_url": url}
        (greeting, overflow), chat = ask(["Say hello.", "word " * 2000], **options)
        run = postedit.fix([segment], model="none", strategy="guided", **options)
    assert greeting.outcome == "done"
    assert "too long for the model" in overflow.error
    assert (chat.usage().calls, chat.usage().estimated) == (1, False)
    # This model cannot translate, so the claim is only that it does no harm and hides nothing.
    assert run.summary.usage.prompt_tokens > 100
    assert (run[0].status == "fixed") == run[0].changed == ("15" in run[0].output)
    assert run[0].status in ("fixed", "flagged", "failed")
