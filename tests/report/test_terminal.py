import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from rich.cells import cell_len
from support.reports import HOSTILE, hostile, result, run_of

from postedit.report import progress
from postedit.report.terminal import Terminal
from postedit.report.wording import printable
from postedit.run import Usage
from postedit.segment import Edit

STYLE = re.compile(r"\x1b\[[0-9;]*m")
FIXED = result("15 mm", "It is 150 mm", ("150",), output="It is 15 mm", risk=0.5)
OMITTED = result(
    "弁を閉じて待つ", "Wait", ("弁を閉じて", "omission", "major", "Missing.", "encoder"), risk=0.9
)
COPIES = {Path("job.xlf"): Path("job.fixed.xlf")}


class Tty(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def colour_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "60")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)


def shown(results, stream=None, limit=None, **fields):
    stream = io.StringIO() if stream is None else stream
    run = run_of(results, **fields)
    terminal = Terminal(stream, limit)
    for one in run:
        terminal.add(one)
    terminal.finish(run.summary)
    stream.seek(0)
    return stream.read()


def test_piped_output_is_plain_and_worst_first():
    assert shown([result("a", "b"), OMITTED, FIXED], written=(Path("out.xlf"),)) == (
        "job.xlf:3  segment 2  flagged\n"
        "  source    [[弁を閉じて]]待つ\n"
        "  target    Wait\n"
        '  major     omission "弁を閉じて": Missing. (model)\n'
        "\n"
        "job.xlf:3  segment 3  fixed\n"
        "  source    15 mm\n"
        "  target    It is [[150]] mm\n"
        "  edit      It is [-150-]{+15+} mm\n"
        '  critical  number "150": Wrong. (rule) repaired\n'
        "\n"
        "Read 3 segments in 0.0 s: 1 ok, 1 fixed, 1 flagged\n"
        "  issues    1 critical, 1 major (omission 1, number 1)\n"
        "  edits     1 target changed\n"
        "  wrote     out.xlf\n"
        "  signature version:0.1|model:none\n"
        "  next      To review 2 segments in a browser, add --report review.html\n"
        "            To have an LLM propose fixes for the flagged ones, add --llm ollama/MODEL\n"
    )


def test_only_the_worst_are_kept_and_ties_keep_their_order():
    text = shown([OMITTED] * 4 + [FIXED, result("1", "2", ("2",))], limit=3)
    assert re.findall(r"segment (\d) ", text) == ["6", "1", "2"]
    assert "… and 3 more." in text
    assert "Read 6 segments in 0.0 s: 1 fixed, 5 flagged" in text


def test_the_next_steps_can_be_run_as_they_stand():
    found = replace(FIXED.findings[0], repair=(Edit(6, 9, "15"),))
    repairable = replace(FIXED, output=FIXED.segment.mt, status="flagged", findings=(found,))
    text = shown(
        [repairable],
        command="check",
        inputs=(Path("my job.de"),),
        read_flags=("--source", "in.en"),
        check_flags=("--model", "none"),
    )
    assert "  repair    It is [-150-]{+15+} mm\n" in text
    assert "postedit fix 'my job.de' --source in.en --model none\n" in text
    assert "add --force --report review.html" in shown([FIXED], copies=COPIES)
    assert "To review" not in shown([FIXED], copies={Path("a.po"): Path("a.po")})
    assert "Open R.HTML to review 1 segment." in shown([FIXED], written=(Path("R.HTML"),))
    assert "fix ./-x.po\n" in shown([repairable], command="check", inputs=(Path("-x.po"),))


def test_a_rehearsal_claims_no_change():
    for usage in (Usage(pending=2), Usage()):
        text = shown([FIXED], usage=usage, written=(Path("r.html"),))
        assert ": 1 fixable\n" in text and "1 target would change (not written)" in text
        assert "1 target changed" in shown([FIXED], usage=usage, copies=COPIES)


def test_a_blank_target_is_named():
    assert "target    (empty)\n" in shown([result("Stop.", "  ", ("Stop.", "omission"))])


def test_failures_and_usage_are_in_the_summary():
    failed = [result("a", "b", status="failed", error=cause) for cause in "AABCDE"]
    usage = Usage(
        calls=2, cached=1, prompt_tokens=1200, completion_tokens=30, estimated=True, cost=0.004
    )
    text = shown(failed, limit=0, usage=usage, notices=("Mind this.",))
    assert re.findall(r"  failed +(.*)", text) == [
        "2 segments: A", "1 segment: B", "1 segment: C", "2 more with other messages",
    ]  # fmt: skip
    assert "2 calls, 1 from the cache, about 1,200 tokens in and 30 out, cost about 0.0040" in text
    assert "Mind this." in text


def test_a_terminal_gets_colour_and_wrapped_lines(monkeypatch):
    long = result("軸受" * 900 + "弁" + "軸受" * 900, "word " * 50, ("弁", "omission", "major"))
    text = shown([FIXED, long], Tty())
    assert "\x1b[1;4;31m150\x1b[0m" in text
    assert "\x1b[1;4;33m弁\x1b[0m" in text
    lines = STYLE.sub("", text).splitlines()
    assert max(map(cell_len, lines)) <= 60
    assert len(lines) < 40
    monkeypatch.setenv("NO_COLOR", "1")
    assert shown([FIXED], Tty()) == shown([FIXED])


@pytest.mark.parametrize("stream", [io.StringIO, Tty])
@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text(text, stream, monkeypatch):
    monkeypatch.setenv("COLUMNS", "400")
    output = shown([hostile(text)], stream(), notices=(text,), written=(Path(text),))
    if stream is Tty:
        output = STYLE.sub("", output)
    assert output.replace("\n", "").isprintable()
    assert f"source    {printable(text)}\n" in output


def test_a_narrow_encoding_ends_nothing():
    assert "[[\\u5f01" in shown([OMITTED], io.TextIOWrapper(io.BytesIO(), "ascii"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\x1b[2Jb", r"a\x1b[2Jb"),
        ("a\nb\u202e", r"a\nb\u202e"),
        ("می\u200cخواهم 日本", "می\u200cخواهم 日本"),
    ],
)
def test_printable(text, expected):
    assert printable(text) == expected


@pytest.mark.parametrize(("stream", "drawn"), [(Tty, True), (io.StringIO, False)])
def test_progress_draws_only_on_a_terminal(stream, drawn, monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr", errors := stream())
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    with progress.progress() as advance:
        advance(1, None)
        advance(1200, 5000)
    assert ("1,200 of 5,000 segments" in errors.getvalue()) == drawn
    assert bool(errors.getvalue()) == drawn
    assert capsys.readouterr().out == ""
