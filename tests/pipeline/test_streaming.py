"""Long input: what is held, and how soon results come."""

import gc
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import postedit
from postedit import Finding, Segment
from postedit.formats import Change
from postedit.pipeline import changes, inputs, runner

RULES = {"model": "none", "src_lang": "en", "tgt_lang": "de"}
NOTE = Finding("number", "major", "mt", 0, 2, "50", "rule", 1.0, "The source has 15.")
UNIT = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="de"><seg>{}</seg></tuv></tu>\n'
TMX = '<tmx version="1.4"><header srclang="en"/><body>\n{}</body></tmx>'


def write(folder, suffix, count):
    """Every third row has a wrong number. Returns the file and the options to read it."""
    rows = [(f"Wait {n + 20} s.", f"Bitte {n + 20 + (n % 3 == 0)} s warten.") for n in range(count)]
    (folder / "source").write_text("".join(f"{src}\n" for src, _ in rows))
    texts = {
        ".jsonl": "".join(json.dumps({"src": src, "mt": mt}) + "\n" for src, mt in rows),
        ".tsv": "".join(f"{src}\t{mt}\n" for src, mt in [("en", "de"), *rows]),
        ".txt": "".join(f"{mt}\n" for _, mt in rows),
        ".tmx": TMX.format("".join(UNIT.format(*row) for row in rows)),
    }
    path = folder / f"job{suffix}"
    path.write_text(texts[suffix])
    return path, RULES | ({"source": folder / "source"} if suffix == ".txt" else {})


@pytest.mark.parametrize("command", ["check", "fix"])
@pytest.mark.parametrize("suffix", [".jsonl", ".tsv", ".txt", ".tmx"])
def test_only_a_window_of_a_long_file_is_held(command, suffix, tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "DOCUMENT_SEGMENTS", 50)
    monkeypatch.setattr("postedit.pipeline.flow._CHUNK", 64)
    path, options = write(tmp_path, suffix, 900)
    held = []

    def count(result):
        if result.segment.id == "700":
            gc.collect()
            mine = (o for o in gc.get_objects() if type(o) is Segment and o.file == str(path))
            held.append(sum(1 for _ in mine))

    assert runner.Runner(command, path, options).run(count).tally.read == 900
    assert held[0] < 350


def test_long_segments_are_not_all_read_ahead():
    rows = iter([[Segment("a" * 500_000, "b" * 500_000)] for _ in range(20)])
    again, total = inputs.read_ahead(rows)
    assert total is None and rows.__length_hint__() > 10
    assert len(list(again)) == 20


@given(st.dictionaries(st.text(st.characters(), max_size=3), st.text(max_size=9), max_size=9))
def test_changes_on_disk_are_the_same_mapping(outputs):
    wanted = {id: Change(output, (NOTE,), ("Why.",)) for id, output in outputs.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(changes, "_HELD_CHARACTERS", 1000)
        kept = changes.Changes()
        for id, change in wanted.items():
            kept.add(id, change)
    assert (dict(kept), len(kept), kept.get("absent")) == (wanted, len(wanted), None)
    kept.close()


@pytest.mark.parametrize("suffix", [".jsonl", ".tsv", ".txt"])
def test_a_file_is_written_alike_from_changes_on_disk(suffix, tmp_path, monkeypatch):
    path, options = write(tmp_path, suffix, 30)
    outputs = [tmp_path / f"{name}{suffix}" for name in "ab"]
    postedit.fix(path, output=outputs[0], annotate=True, **options)
    monkeypatch.setattr(changes, "_HELD_CHARACTERS", 500)
    run = postedit.fix(path, output=outputs[1], annotate=True, **options)
    assert run.summary.tally.changed == 10
    assert outputs[0].read_bytes() == outputs[1].read_bytes() != path.read_bytes()


def test_the_first_result_does_not_wait_for_its_whole_chunk(monkeypatch):
    from postedit.detect import verdict

    judged, judge, at_each = [], verdict.judge, []
    monkeypatch.setattr(verdict, "judge", lambda *given: judged.append(1) or judge(*given))
    rows = [(f"Wait {n % 4} minutes.", f"Warten Sie {n % 4} Minuten.") for n in range(6)]
    for _ in range(2):
        runner.Runner("check", rows, {"model": "small"}).run(lambda _: at_each.append(len(judged)))
    # A repeat is computed once, and the second run finds everything in the cache.
    assert at_each == [1, 2, 3, 4, 4, 4] + [4] * 6
