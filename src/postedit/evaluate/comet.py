"""COMET through the user's own `comet-score`, whose pins keep it out of our environment."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from postedit.corpus import read_json
from postedit.errors import PosteditError
from postedit.evaluate.binary import SEED
from postedit.evaluate.metrics import Score

PROGRAM = "comet-score"
LONG = 300
"""Words beyond which a text is likely to pass the 512 subwords that COMET reads."""


@dataclass(frozen=True)
class Comet:
    model: str = "Unbabel/wmt22-comet-da"
    gpus: int = 0
    """COMET's own default of 1 fails on a machine without one."""

    def program(self) -> str:
        found = shutil.which(PROGRAM)
        if found is None:
            raise PosteditError(
                f"{PROGRAM} is not on the PATH. In an environment of its own, with Python 3.12 or "
                'older, run: pip install unbabel-comet "setuptools<81"'
            )
        return found

    @property
    def notice(self) -> str | None:
        restricted = any(family in self.model.lower() for family in ("kiwi", "xcomet"))
        return f"{self.model} is licensed for non-commercial use only." if restricted else None

    def compare(
        self,
        sources: Sequence[str],
        systems: Mapping[str, Sequence[str]],
        references: Sequence[str] | None,
        samples: int,
    ) -> dict[str, Score]:
        """Mean scores, with intervals and a paired bootstrap against the first system."""
        scores = np.array(self._segments(sources, list(systems.values()), references))
        means, signature = scores.mean(axis=1), f"model:{self.model}"
        if samples < 2:
            return {
                name: Score(float(m), signature) for name, m in zip(systems, means, strict=True)
            }
        rng, count = np.random.default_rng(SEED), len(sources)
        draws = (rng.integers(count, size=count) for _ in range(samples))
        drawn = np.array([scores[:, draw].mean(axis=1) for draw in draws])
        low, high = np.percentile(drawn, [2.5, 97.5], axis=0)
        deltas = drawn - drawn[:, :1]
        tails = np.minimum((deltas <= 0).sum(axis=0), (deltas >= 0).sum(axis=0))
        p = np.minimum(1, 2 * (tails + 1) / (samples + 1))
        return {
            name: Score(
                float(means[at]),
                signature,
                float(high[at] - low[at]) / 2,
                float(p[at]) if at else None,
            )
            for at, name in enumerate(systems)
        }

    def _segments(
        self, sources: Sequence[str], systems: list[Sequence[str]], references: Sequence[str] | None
    ) -> list[list[float]]:
        with tempfile.TemporaryDirectory(prefix="postedit-comet-") as name:
            folder = Path(name)
            translations = [_write(folder / f"mt{at}", lines) for at, lines in enumerate(systems)]
            command = [self.program(), "-s", _write(folder / "src", sources), "-t", *translations]
            if references is not None:
                command += ["-r", _write(folder / "ref", references)]
            output = folder / "scores.json"
            command += ["--model", self.model, "--gpus", str(self.gpus), "--batch_size", "16"]
            self._run([*command, "--quiet", "--to_json", str(output)])
            try:
                written = read_json(output)
                scores = [[float(row["COMET"]) for row in written[path]] for path in translations]
            except (PosteditError, KeyError, TypeError, ValueError):
                scores = []
        if {len(column) for column in scores} != {len(sources)} or not np.isfinite(scores).all():
            raise PosteditError(
                f"{PROGRAM} did not give one score for each of {len(sources)} segments. "
                "Use unbabel-comet 2.2."
            )
        return scores

    def _run(self, command: list[str]) -> None:
        try:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                # COMET opens its files in the locale's encoding.
                env={**os.environ, "PYTHONUTF8": "1"},
            )
        except OSError as error:
            raise PosteditError(
                f"Cannot run {command[0]}: {error.strerror}. Reinstall it."
            ) from error
        if done.returncode == 0:
            return
        reason = done.stderr.strip().rpartition("\n")[2][:300] or f"exit status {done.returncode}"
        remedy = "Run it by hand to see more."
        if "not supported" in done.stderr:
            remedy = (
                "It says so whenever a download fails: check the name and the network, and for "
                "a gated model accept its licence and run `hf auth login`."
            )
        elif "pkg_resources" in done.stderr:
            remedy = 'In its environment, run: pip install "setuptools<81"'
        raise PosteditError(f"{PROGRAM} failed: {reason.rstrip('.')}. {remedy}")


def _write(path: Path, lines: Sequence[str]) -> str:
    # A line break inside a segment would put every later line out of step.
    path.write_text("".join(" ".join(line.split()) + "\n" for line in lines), "utf-8")
    return str(path)
