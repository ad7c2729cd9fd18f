"""A model is a folder: `model.json` says what it is, and `delta.safetensors` holds its weights."""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from postedit.detect.encoder.shapes import require_shape
from postedit.errors import PosteditError
from postedit.storage import replacing

FORMAT = 1
MANIFEST = "model.json"
DELTA = "delta.safetensors"
UNFINISHED = ".partial"
"""Added to the name of a folder while it is being trained."""
SHIPPED = Path(__file__).parents[2] / "models"
SIZES = ("small", "base", "large")


@dataclass(frozen=True)
class Manifest:
    folder: Path
    name: str
    hub: str
    """The frozen model under the delta: a name on the hub, or a folder."""
    revision: str | None
    template: str
    token_channels: list[str]
    segment_channels: list[str]
    max_tokens: int = 512
    download_mb: int | None = None
    aligner_depth: int = 8
    """The hub model's layer at which translations of a word lie closest together."""
    thresholds: dict[str, float] = field(default_factory=dict)
    """For each channel, the probability above which a word or segment counts as bad."""
    calibration: dict[str, Any] = field(default_factory=dict)
    """The fitted step from channels to a verdict. Without it, the thresholds decide."""
    habits: dict[str, Any] = field(default_factory=dict)
    """Of an adapted model: what it has learnt of a team's edits, and their weight in the risk."""
    runtime: Literal["onnx", "torch"] = "onnx"
    """What runs the model on a CPU."""

    def __post_init__(self) -> None:
        if re.findall(r"\{\w*\}", self.template) != ["{src}", "{mt}"]:
            raise ValueError("the template needs {src} and then {mt}")

    @cached_property
    def digest(self) -> str:
        """Changes with anything that changes the encoder's outputs."""
        described = [self.hub, self.revision, self.template, self.max_tokens, self.aligner_depth]
        digest = hashlib.sha256(json.dumps(described).encode())
        digest.update((self.folder / DELTA).read_bytes())
        return digest.hexdigest()[:12]

    @cached_property
    def fit(self) -> str:
        """Changes with the thresholds and the calibration."""
        described = [self.token_channels, self.segment_channels, self.thresholds, self.calibration]
        described += [self.habits] if self.habits else []
        return hashlib.sha256(json.dumps(described).encode()).hexdigest()[:8]

    def save(self) -> None:
        described = {"format": FORMAT, **asdict(self)}
        del described["folder"]
        with replacing(self.folder / MANIFEST) as draft:
            draft.write_text(json.dumps(described, indent=1) + "\n")


def _require_heads(manifest: Manifest) -> None:
    from safetensors import SafetensorError, safe_open

    heads = {"token": manifest.token_channels, "segment": manifest.segment_channels}
    # Weights that cannot be read at all are named by whatever loads them.
    with suppress(SafetensorError):
        delta: Any = safe_open(manifest.folder / DELTA, "np")
        for head, channels in heads.items():
            stored = f"{head}.weight" in delta.keys()  # noqa: SIM118 (not a mapping)
            count = delta.get_slice(f"{head}.weight").get_shape()[0] if stored else 0
            if count != len(channels):
                raise ValueError(f"{head}_channels names {len(channels)}, and {DELTA} has {count}")


def find(model: str | Path) -> Manifest:
    """The manifest of a shipped size, or of a folder."""
    folder = SHIPPED / model if model in SIZES else Path(model)
    path = folder / MANIFEST
    if not (path.is_file() and (folder / DELTA).is_file()):
        if Path(f"{folder}{UNFINISHED}", MANIFEST).is_file():
            raise PosteditError(
                f"{folder} is not finished. Run its command again to resume, "
                f"or use its last checkpoint: --model {folder}{UNFINISHED}"
            )
        raise PosteditError(
            f"No model {str(model)!r}. Use small, base, large, none, "
            f"or a folder that holds {MANIFEST} and {DELTA}."
        )
    try:
        fields = json.loads(path.read_bytes())
        version = fields.pop("format")
        if version > FORMAT:
            raise PosteditError(f"{path} has the newer format {version}. Upgrade postedit.")
        require_shape(fields)
        manifest = Manifest(folder, **fields)
        if model not in SIZES:
            _require_heads(manifest)
        return manifest
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise PosteditError(
            f"{path} is damaged ({error}). Correct it, or copy the folder again."
        ) from error
