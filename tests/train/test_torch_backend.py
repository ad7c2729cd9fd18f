"""The torch backend computes what the ONNX graph does."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support.research import jsonl, run
from support.training import QUICK, sentences

import postedit
from postedit import Segment
from postedit.detect.encoder import manifest, prepared
from postedit.detect.encoder.model import Encoder
from postedit.detect.encoder.prepare import prepare
from postedit.detect.pair import Pair
from postedit.errors import PosteditError

pytestmark = pytest.mark.usefixtures("own_models")
ROWS = list(sentences(40, seed=3))
PAIRS = [
    *(Pair(Segment(row["src"], row["mt"])) for row in ROWS[:6]),
    Pair(Segment("the <pad> opens", "")),
    # Long enough to be aligned and read in windows.
    Pair(Segment(*(". It ".join(row[side] for row in ROWS) for side in ("src", "mt")))),
]


def detector(hub, *options):
    data = jsonl(Path("data.jsonl"), sentences(60))
    run(
        "train",
        "detector",
        data,
        "-o",
        "out",
        "--encoder",
        hub,
        "--plant",
        0,
        *QUICK,
        "--epochs",
        1,
        *options,
    )
    return manifest.find("out")


@pytest.mark.parametrize(("kind", "rank"), [("bert", 4), ("xlm-roberta", 0)])
def test_torch_equals_onnx_in_float32(hub, kind, rank):
    model = detector(hub(kind), "--rank", rank)
    folder = prepared.locate(model)
    prepared.discard(model)
    prepare(model, folder, int8=False)
    with ThreadPoolExecutor(2) as pool:
        onnx, torch = (
            list(Encoder(m, pool).read(PAIRS)) for m in (model, replace(model, runtime="torch"))
        )
    assert onnx[-1].windows == torch[-1].windows > 1
    for ours, theirs in zip(onnx, torch, strict=True):
        # The prepared word vectors are float16.
        assert ours.segment == pytest.approx(theirs.segment, abs=2e-3)
        for name, values in ours.tokens.items():
            np.testing.assert_allclose(values, theirs.tokens[name], atol=2e-3)


def test_a_trained_bert_checks_and_fixes_without_torch(hub):
    detector(hub("bert"))
    script = (
        "import sys, postedit; postedit.fix([('the pump', 'the banana')], model='out'); "
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_torch_model_says_what_it_needs(hub, monkeypatch):
    detector(hub("deberta-v2"), "--rank", 2)
    with pytest.raises(PosteditError, match="runs through torch"):
        run("prepare", "--model", "out")
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(PosteditError, match="needs torch, from the train extra"):
        postedit.check([("the pump", "the banana")], model="out")


@pytest.mark.parametrize(
    "command", [["check"], ["train", "tagger", "-o", "out"], ["adapt", "-o", "out"]]
)
def test_cuda_without_a_gpu_is_refused(monkeypatch, command):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(PosteditError, match=r"finds no GPU\. Leave out --device cuda"):
        run(*command, jsonl(Path("data.jsonl"), sentences(60)), "--device", "cuda")
