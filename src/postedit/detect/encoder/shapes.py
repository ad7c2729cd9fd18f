"""What the values of a `model.json` must be, since people edit its thresholds by hand."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple


class _Value(NamedTuple):
    wanted: str
    fits: Callable[[Any], bool]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


_TEXT = _Value("text", lambda value: isinstance(value, str))
_NUMBER = _Value("a number", _is_number)
_COUNT = _Value("a whole number above 0", lambda value: isinstance(value, int) and value > 0)
_CHANCE = _Value("a number from 0 to 1", lambda value: _is_number(value) and 0 <= value <= 1)
_NAMES = _Value(
    "a list of names", lambda value: isinstance(value, list) and all(map(_TEXT.fits, value))
)
_WEIGHTS = _Value(
    "an object of numbers",
    lambda value: isinstance(value, dict) and all(map(_is_number, value.values())),
)
_LINEAR = {"bias": _NUMBER, "weights": _WEIGHTS}
_QUESTION = {**_LINEAR, "cuts": dict.fromkeys(("low", "normal", "high", "highest"), _CHANCE)}
# A name that ends in ? may be absent or an empty object, and * stands for every name.
_MANIFEST = {
    "name": _TEXT,
    "hub": _TEXT,
    "revision": _Value("text or null", lambda value: isinstance(value, str | None)),
    "template": _TEXT,
    "token_channels": _NAMES,
    "segment_channels": _NAMES,
    "max_tokens?": _COUNT,
    "aligner_depth?": _COUNT,
    "runtime?": _Value("onnx or torch", lambda value: value in ("onnx", "torch")),
    "thresholds?": {"*": _CHANCE},
    "calibration?": {
        **dict.fromkeys(("error", "omission", "critical"), _QUESTION),
        "density?": _LINEAR,
    },
    "habits?": {
        "channel": _TEXT,
        "ranked_by": _TEXT,
        "general": _NUMBER,
        "own": _NUMBER,
        "lessons?": {"*": {"bias": _NUMBER, "channels": _WEIGHTS, "wording": _WEIGHTS}},
    },
}


def require_shape(fields: object, shape: Mapping[str, Any] = _MANIFEST, place: str = "") -> None:
    """Raises a `ValueError` that names the first value that is wrong."""
    if not isinstance(fields, dict):
        raise ValueError(f"{place.rstrip('.')} is not an object")
    for entry, inner in shape.items():
        for name in fields if entry == "*" else [entry.removesuffix("?")]:
            if entry.endswith("?") and name not in fields:
                continue
            if name not in fields:
                raise ValueError(f"{place}{name} is missing")
            if isinstance(inner, _Value):
                if not inner.fits(fields[name]):
                    raise ValueError(f"{place}{name} is not {inner.wanted}")
            elif not (entry.endswith("?") and fields[name] == {}):
                require_shape(fields[name], inner, f"{place}{name}.")
