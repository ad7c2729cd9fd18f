"""Preparing a model, on a tiny hub model with random weights."""

import errno
import json
import os
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers

import postedit
from postedit.detect.encoder import graph, manifest, prepare, prepared, runtime
from postedit.detect.encoder.weights import LINEARS, NORMS

ROWS = [("the valve opens", "the valve closes")]
WIDTH = 128


def write_hub(folder):
    rng, tensors = np.random.default_rng(0), {}

    def add(name, *shape):
        tensors[f"{name}.weight"] = rng.normal(len(shape) == 1, 0.05, shape).astype(np.float32)
        tensors[f"{name}.bias"] = np.zeros(shape[0], np.float32)

    words = ["[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "valve", "opens", "closes"]
    for name, rows in (("word", len(words)), ("position", 512), ("token_type", 2)):
        add(f"embeddings.{name}_embeddings", rows, WIDTH)
    add("embeddings.LayerNorm", WIDTH)
    for name in (name for names in LINEARS.values() for name in names):
        add(f"encoder.layer.0.{name}", WIDTH, WIDTH)
    for name in NORMS.values():
        add(f"encoder.layer.0.{name}", WIDTH)
    folder.mkdir(parents=True)
    save_file(tensors, folder / "model.safetensors")
    sizes = {"hidden_size": WIDTH, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = {"model_type": "bert", "layer_norm_eps": 1e-12, **sizes}
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = Tokenizer(models.WordLevel({w: i for i, w in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))


@pytest.fixture
def tagger(tmp_path, monkeypatch):
    """A model with one channel, as a paper's plain tagger has. It calls every word bad."""
    monkeypatch.setenv("POSTEDIT_MODELS", str(tmp_path / "prepared"))
    folder = tmp_path / "tagger"
    write_hub(folder / "hub")
    head = np.random.default_rng(1).normal(0, 0.1, (1, WIDTH)).astype(np.float32)
    save_file({"token.weight": head, "token.bias": np.ones(1, np.float32)}, folder / manifest.DELTA)
    described = {
        "format": 1,
        "name": "tagger",
        "hub": "hub",
        "revision": None,
        "template": "[CLS] {src} [SEP] {mt} [SEP]",
        "token_channels": ["edit"],
        "segment_channels": [],
        "thresholds": {"edit": 0.01},
    }
    (folder / manifest.MANIFEST).write_text(json.dumps(described))
    return folder


def edit_scores(model):
    (result,) = postedit.check(ROWS, model=model, scores=True, cache=False)
    return [p for *_, p in result.scores["edit"]]


def made():
    return sorted(p.name for p in prepared.models_folder().iterdir() if p.suffix != ".lock")


def test_a_model_with_one_channel_raises_findings_from_it(tagger):
    (result,) = postedit.check(ROWS, model=tagger, rules=False, scores=True)
    assert [(f.by, f.text) for f in result.findings] == [("encoder", "the valve closes")]
    assert list(result.scores) == ["edit"]


def test_an_exported_folder_needs_neither_the_hub_nor_the_cache(tagger, tmp_path, run_command):
    wanted = edit_scores(tagger)
    assert run_command("prepare", "--model", tagger, "-o", "copy").returncode == 0
    shutil.rmtree(tmp_path / "copy" / "hub")
    shutil.rmtree(prepared.models_folder())
    assert edit_scores(tmp_path / "copy") == wanted


def test_an_exported_folder_outlives_a_change_of_form(tagger, tmp_path, monkeypatch):
    wanted = edit_scores(tagger)
    prepared.export(manifest.find(tagger), tmp_path / "copy")
    shutil.rmtree(tmp_path / "copy" / "hub")
    monkeypatch.setattr(prepared, "_VERSION", prepared._VERSION + 1)
    assert edit_scores(tmp_path / "copy") == wanted


def test_a_change_of_form_replaces_the_cached_files(tagger, monkeypatch):
    edit_scores(tagger)
    before = made()
    monkeypatch.setattr(prepared, "_VERSION", prepared._VERSION + 1)
    edit_scores(tagger)
    assert len(made()) == 1
    assert made() != before


def test_a_cpu_that_saturates_gets_the_same_figures(tagger, monkeypatch):
    wanted = edit_scores(tagger)
    monkeypatch.setattr(runtime, "saturates", lambda folder: True)
    next(prepared.models_folder().glob("prepared*/detector.onnx")).open("r+b").write(b"unused")
    assert edit_scores(tagger) == wanted


def test_float32_is_used_where_int8_disagrees(tagger, monkeypatch, caplog):
    monkeypatch.setattr(prepare, "TOLERANCE", 1e-9)
    exact = edit_scores(tagger)
    assert "float32 is used" in caplog.text
    assert not list(prepared.models_folder().glob("*/*.unsigned.onnx"))
    monkeypatch.setattr(prepare, "TOLERANCE", 0.02)
    shutil.rmtree(prepared.models_folder())
    assert edit_scores(tagger) != exact
    assert edit_scores(tagger) == pytest.approx(exact, abs=0.02)


def test_biases_inside_the_matrices_change_nothing(tagger, monkeypatch):
    path, rng = tagger / "hub" / "model.safetensors", np.random.default_rng(2)
    tensors = load_file(path)
    for name in (name for name in tensors if name.endswith("bias")):
        tensors[name] = rng.normal(0, 0.3, len(tensors[name])).astype(np.float32)
    save_file(tensors, path)
    monkeypatch.setattr(prepare, "TOLERANCE", 0)
    inside = edit_scores(tagger)
    shutil.rmtree(prepared.models_folder())
    monkeypatch.setattr(graph, "_LEAST_SCALE", 9)
    assert edit_scores(tagger) == pytest.approx(inside, abs=2e-4)


def test_a_damaged_cache_is_made_again(tagger):
    wanted = edit_scores(tagger)
    next(prepared.models_folder().glob("*/words.npy")).write_bytes(b"cut")
    assert edit_scores(tagger) == wanted


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), postedit.PosteditError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_build_leaves_nothing(tagger, monkeypatch, fault, raised):
    def fail(*arguments, **options):
        raise fault

    monkeypatch.setattr(graph, "write", fail)
    with pytest.raises(raised):
        edit_scores(tagger)
    assert made() == []


def test_no_network_on_first_use(tagger, tmp_path, free_port, run_command):
    (tmp_path / "job.jsonl").write_text('{"src": "Yes.", "mt": "Ja."}\n')
    nowhere = {"HF_ENDPOINT": f"http://127.0.0.1:{free_port}", "HF_HOME": str(tmp_path / "hf")}
    done = run_command("fix", "job.jsonl", "--model", "small", env=os.environ | nowhere)
    size, failure = done.stderr.splitlines()
    assert done.returncode == 2
    assert "0.5 GB" in size
    assert "Cannot download" in failure and "postedit prepare" in failure
    assert made() == []
    assert not (tmp_path / "job.fixed.jsonl").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 2}, "newer format 2"), ({"colour": 1}, "damaged"), ({"template": "x"}, "damaged")],
)
def test_bad_manifests(tagger, change, message):
    path = tagger / manifest.MANIFEST
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(postedit.PosteditError, match=message):
        edit_scores(tagger)
