"""A model.json that was edited by hand."""

import json
from functools import reduce

import numpy as np
import pytest
from safetensors.numpy import save_file

from postedit.detect.encoder import manifest
from postedit.errors import PosteditError

GONE = object()
LESSON = {"bias": 0, "channels": {"edit": 1}, "wording": {"[7]": 0.5}}


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("thresholds.edit", "0.5", "thresholds.edit is not a number from 0 to 1"),
        ("thresholds.edit", 50, "thresholds.edit is not a number from 0 to 1"),
        ("thresholds", None, "thresholds is not an object"),
        ("hub", None, "hub is not text"),
        ("runtime", "gpu", "runtime is not onnx or torch"),
        ("token_channels", ["edit"], "token_channels names 1, and delta.safetensors has 15"),
        ("calibration.error", GONE, "calibration.error is missing"),
        ("calibration.error.cuts.high", GONE, "calibration.error.cuts.high is missing"),
        ("calibration.density.bias", float("nan"), "calibration.density.bias is not a number"),
        ("habits.own", GONE, "habits.own is missing"),
        ("habits.lessons.edit.wording", {"[7]": None}, "wording is not an object of numbers"),
        ("thresholds.edit", 0.7, None),
        ("calibration", {}, None),
        ("habits", GONE, None),
    ],
)
def test_a_wrong_value_is_named(tmp_path, place, value, message):
    fields = json.loads((manifest.SHIPPED / "small" / manifest.MANIFEST).read_text())
    habits = {"channel": "edit", "ranked_by": "edit", "general": 1, "own": 0}
    fields["habits"] = habits | {"lessons": {"edit": dict(LESSON)}}
    heads = {head: len(fields[f"{head}_channels"]) for head in ("token", "segment")}
    save_file({f"{h}.weight": np.ones((n, 2)) for h, n in heads.items()}, tmp_path / manifest.DELTA)
    *outer, name = place.split(".")
    owner = reduce(dict.get, outer, fields)
    owner[name] = value
    if value is GONE:
        del owner[name]
    (tmp_path / manifest.MANIFEST).write_text(json.dumps(fields))
    if message is None:
        assert manifest.find(tmp_path).thresholds == fields["thresholds"]
        return
    with pytest.raises(PosteditError, match=rf"model\.json is damaged.*{message}.*Correct it"):
        manifest.find(tmp_path)
