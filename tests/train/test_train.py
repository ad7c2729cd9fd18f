"""`postedit train`, on tiny encoders."""

import sys
from pathlib import Path

import numpy as np
import pytest
from support.research import figures, jsonl, run, text
from support.training import QUICK, labelled, sentences

import postedit
from postedit.detect.encoder import manifest
from postedit.detect.encoder.weights import read_delta
from postedit.errors import PosteditError

pytestmark = pytest.mark.usefixtures("own_models")
WRONG, RIGHT = ("the pump opens", "opens banana the"), ("the pump opens", "opens pump the")


def mcc(model, rows, by):
    report = figures("detection", jsonl(Path("test.jsonl"), rows), "--model", model, "--no-rules")
    return next(one["mcc"] for one in report["measures"] if one["by"] == by)


@pytest.mark.parametrize(
    ("kind", "options", "runtime"),
    [
        ("bert", [], "onnx"),
        ("xlm-roberta", ["--rank", 4, "--freeze", 1], "onnx"),
        ("deberta-v2", ["--rank", 4], "torch"),
    ],
)
def test_a_tagger_learns_and_checks(hub, kind, options, runtime):
    data = jsonl(Path("data.jsonl"), sentences(120))
    run("train", "tagger", data, "-o", "out", "--encoder", hub(kind), *QUICK, *options)
    model = manifest.find("out")
    assert (model.runtime, model.token_channels, list(model.thresholds)) == (
        runtime,
        ["edit"],
        ["edit"],
    )
    assert sorted(p.name for p in Path("out").iterdir()) == [
        "README.md",
        "delta.safetensors",
        "model.json",
    ]
    assert not Path("out.partial").exists()
    assert "| data.jsonl | 108 |" in Path("out/README.md").read_text()
    assert mcc("out", sentences(40, seed=1), "edit") > 0.8
    wrong, right = postedit.check([WRONG, RIGHT], model="out", rules=False)
    assert ([f.text for f in wrong.findings], right.findings) == (["banana"], ())


@pytest.mark.parametrize(
    ("recipe", "options"),
    [
        ("classifier", ["--balance"]),
        ("prompt", []),
        ("prompt", ["--template", "[CLS] {src} [SEP] {mt} It is [MASK] . [SEP]"]),
    ],
)
def test_a_classifier_learns(hub, recipe, options):
    data = jsonl(Path("data.jsonl"), labelled(200))
    run("train", recipe, data, "-o", "out", "--encoder", hub("xlm-roberta"), *QUICK, *options)
    assert mcc("out", labelled(40, seed=1), "critical") > 0.8


@pytest.mark.parametrize("swapped", [False, True])
def test_a_model_that_learnt_nothing_of_use_says_so(hub, swapped):
    data = jsonl(Path("data.jsonl"), labelled(120))
    other = {"ERR": "NOT", "NOT": "ERR"}
    rows = (row | {"label": other[row["label"]]} if swapped else row for row in labelled(40, 1))
    options = ["--encoder", hub("bert"), "--dev", jsonl(Path("dev.jsonl"), rows), "--warmup", 0.2]
    run("train", "classifier", data, "-o", "out", *options, *QUICK)
    card = Path("out/README.md").read_text()
    assert "| warmup | 0.2 |" in card
    assert ("No better than chance: critical" in card) == swapped


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta"])
def test_an_untrained_prompt_is_the_language_model(hub, kind):
    import torch
    import transformers
    from tokenizers import Tokenizer

    data = jsonl(Path("data.jsonl"), labelled(60))
    options = ["--epochs", 0, "--verbaliser", "opens", "closes"]
    template = "[CLS] {src} [SEP] {mt} is [MASK] [SEP]"
    run(
        "train",
        "prompt",
        data,
        "-o",
        "out",
        "--encoder",
        hub(kind),
        "--template",
        template,
        *options,
    )
    vocabulary = Tokenizer.from_file(str(hub(kind) / "tokenizer.json")).get_vocab()
    src, mt = ([vocabulary[word] for word in side.split()] for side in WRONG)
    ids = torch.tensor([[0, *src, 2, *mt, vocabulary["is"], 4, 2]])
    sides = (torch.arange(11) >= 5)[None].long() * (kind == "bert")
    language_model = transformers.AutoModelForMaskedLM.from_pretrained(hub(kind))
    logits = language_model(ids, token_type_ids=sides).logits[0, -2]
    wanted = logits[[vocabulary["opens"], vocabulary["closes"]]].softmax(0)[1].item()
    (result,) = postedit.check([WRONG], model="out", rules=False)
    assert result.signals["critical"] == pytest.approx(wanted, abs=0.01)


def test_a_pupil_learns_raw_mt_from_a_teacher_with_another_encoder(hub):
    taught = jsonl(Path("data.jsonl"), sentences(120))
    detector = ["train", "detector", "--plant", 0, "--rank", 8, *QUICK]
    run(*detector, taught, "-o", "teacher", "--encoder", hub("bert"), "--epochs", 3)
    raw = jsonl(Path("raw.jsonl"), ({**row, "pe": None} for row in sentences(160, seed=2)))
    options = ["--encoder", hub("xlm-roberta"), "--teacher", "teacher", "--dev", taught]
    run(*detector, raw, "-o", "pupil", *options)
    assert mcc("pupil", sentences(40, seed=1), "edit") > 0.8
    # It is laid out as the shipped weights are.
    ours, shipped = manifest.find("pupil"), manifest.find("small")
    assert (ours.token_channels, ours.segment_channels, ours.template) == (
        shipped.token_channels, shipped.segment_channels, shipped.template,
    )  # fmt: skip
    names = [set(read_delta(model.folder / manifest.DELTA)) for model in (ours, shipped)]
    assert names[0] == {n for n in names[1] if "layers" not in n or n.split(".")[1] in ("0", "1")}


def test_a_killed_run_is_usable_and_resumes_to_the_same_weights(hub, monkeypatch):
    from postedit.train.loop import Loop

    data = jsonl(Path("data.jsonl"), sentences(60))
    command = ["train", "tagger", data, "--encoder", hub("bert"), "--rank", 4, "--epochs", 2]
    command += ["--batch", 16, "--save-every", 0, "-o"]
    run(*command, "whole")
    step, steps = Loop._step, []

    def dying(*arguments):
        steps.append(1)
        if len(steps) == 4:
            raise MemoryError
        step(*arguments)

    monkeypatch.setattr(Loop, "_step", dying)
    with pytest.raises(MemoryError):
        run(*command, "out")
    assert postedit.check([WRONG], model="out.partial", scores=True)[0].scores["edit"]
    with pytest.raises(PosteditError, match=r"out is not finished.*--model out\.partial"):
        postedit.check([WRONG], model="out")
    with pytest.raises(PosteditError, match=r"differs in rate.*--force"):
        run(*command, "out", "--rate", 0.1)
    run(*command, "out")
    assert len(steps) == 4 + 5
    whole, resumed = (read_delta(Path(name, manifest.DELTA)) for name in ("whole", "out"))
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    with pytest.raises(PosteditError, match=r"out holds a model.*--force"):
        run(*command, "out")
    run(*command, "out", "--force", "--minutes", 0.001, "--epochs", 1000)
    assert not np.array_equal(
        read_delta(Path("out", manifest.DELTA))["token.bias"], whole["token.bias"]
    )


@pytest.mark.parametrize(
    ("recipe", "rows", "options", "message"),
    [
        ("tagger", sentences(10), [], r"data\.jsonl: 10 segments are too few.*at least 40"),
        ("tagger", list(sentences(100))[::2], [], r"data\.jsonl has only OK labels"),
        ("prompt", list(labelled(100))[1::2], [], r"data\.jsonl has only BAD labels"),
        ("prompt", sentences(60), [], r"data\.jsonl cannot train a prompt model.*ERR or NOT"),
        ("tagger", labelled(60), [], r"data\.jsonl cannot train a tagger"),
        ("tagger", [{"src": "a", "mt": "b", "spans": [[0, 9]]}], [], r"data\.jsonl:1: \"spans\""),
        ("tagger", [{"src": "a", "mt": "b", "spans": [], "score": "x"}], [], r"data\.jsonl:1: \"score\""),
        ("tagger", [{"src": "a", "mt": "b", "spans": [], "controls": [1]}], [], r"data\.jsonl:1: \"controls\""),
        ("prompt", labelled(60), ["--verbaliser", "great", "not good"], "'not good' is not one subword"),
        ("prompt", labelled(60), ["--verbaliser", "great", "great"], "two different words"),
        ("prompt", labelled(60), ["--template", "{src} {mt}"], r"needs one \[MASK\]"),
        ("prompt", labelled(60), ["--template", "[MASK] {mt} {src}"], r"needs \{src\} and then"),
        ("tagger", sentences(60), ["--balance"], "--balance is not for tagger"),
        ("tagger", sentences(60), ["--passes", "other*=2"], "no file is named like"),
        ("tagger", sentences(60), ["--passes", "3"], "is not PATTERN=N"),
        ("tagger", sentences(60), ["--encoder", "."], "Cannot load .*give a folder"),
        ("tagger", sentences(60), ["-o", "data.jsonl"], "exists and is no model"),
        ("detector", [{"src": "a", "mt": "b"}, *sentences(60)], [], r"data\.jsonl:1: no labels"),
        ("detector", ({**r, "pe": None} for r in sentences(60)), [], "nothing to learn from"),
    ],
)  # fmt: skip
def test_bad_input_is_named_and_leaves_nothing(hub, recipe, rows, options, message):
    data = jsonl(Path("data.jsonl"), rows)
    with pytest.raises(PosteditError, match=message):
        run("train", recipe, data, "-o", "out", "--encoder", hub("bert"), *options)
    assert [path.name for path in Path().iterdir()] == ["data.jsonl"]


@pytest.mark.parametrize(
    ("tags", "message"),
    [
        (["OK OK", "OK"], r"a\.tags:2: 1 tags for 2 words"),
        (["OK OK"], r"a\.tags has 1 lines and a\.mt has 2"),
    ],
)
def test_tag_files_that_are_out_of_step(tags, message):
    for name, lines in (("a.tags", tags), ("a.mt", ["a b", "c d"]), ("a.src", ["a b", "c d"])):
        text(Path(name), lines)
    with pytest.raises(PosteditError, match=message):
        run("train", "tagger", "a.tags", "-o", "out")


@pytest.mark.parametrize(
    ("command", "module"),
    [(["train", "tagger"], "peft"), (["adapt", "--epochs", 1], "peft"), (["adapt"], "scipy")],
)
def test_a_missing_extra_is_named(monkeypatch, command, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(PosteditError, match=rf"needs {module}, from the train extra.*pip install"):
        run(*command, jsonl(Path("data.jsonl"), sentences(120)), "-o", "out")


@pytest.mark.parametrize(
    ("stored", "message"),
    [('{"format": 99}', "newer format 99"), ("[]", "is damaged. Remove"), ("{", "is damaged")],
)
def test_a_newer_or_damaged_unfinished_run_is_refused(stored, message):
    Path("out.partial/resume").mkdir(parents=True)
    Path("out.partial/resume/state.pt").touch()
    Path("out.partial/resume/run.json").write_text(stored)
    with pytest.raises(PosteditError, match=message):
        run("train", "tagger", jsonl(Path("data.jsonl"), sentences(60)), "-o", "out")
    assert Path("out.partial/resume/state.pt").exists()
