"""The one training loop."""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from pickle import UnpicklingError

import numpy as np
import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss

from postedit.detect.encoder.manifest import DELTA, Manifest
from postedit.errors import PosteditError
from postedit.report.progress import progress
from postedit.storage import replacing
from postedit.train import schedule
from postedit.train.examples import Example, Examples
from postedit.train.recipe import SEGMENT_WEIGHTS, TOKEN_WEIGHTS, Machine, Recipe
from postedit.train.tuning import Tuning
from postedit.train.workspace import Workspace

log = logging.getLogger("postedit")

_TOKENS_AT_ONCE = {"cpu": 2048, "cuda": 12288}
"""A larger batch is read in parts, so memory does not depend on --batch."""


@dataclass
class Progress:
    steps: int = 0
    segments: int = 0
    seconds: float = 0.0
    loss: float = 0.0
    """A running mean."""


def _fast_bfloat16(device: str) -> bool:
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    checks = ("_is_avx512_bf16_supported", "_is_amx_tile_supported")
    return any(getattr(torch.cpu, check, bool)() for check in checks)


def _parts(examples: Sequence[Example], tokens: int) -> Iterator[Sequence[Example]]:
    """`examples` are in order of length."""
    end = len(examples)
    while end:
        start = max(0, end - max(1, tokens // len(examples[end - 1].tokens)))
        yield examples[start:end]
        end = start


class Loop:
    def __init__(
        self, tuning: Tuning, manifest: Manifest, slot: int, recipe: Recipe, machine: Machine
    ) -> None:
        self._tuning, self._manifest, self._slot = tuning, manifest, slot
        self._recipe, self._machine = recipe, machine
        self._half = _fast_bfloat16(machine.device)
        if self._half:
            tuning.halve_frozen()
        tuning.model.to(machine.device).train()
        self._trained = tuning.trained()
        self._optimiser = torch.optim.AdamW(
            self._trained.values(), recipe.rate, recipe.betas, weight_decay=0, fused=True
        )
        self._progress = Progress()

    def _loss(self, examples: Sequence[Example]) -> Tensor:
        model, manifest, device = self._tuning.model, self._manifest, self._machine.device
        batch = model.batch([example.prompt for example in examples])
        # On a CPU, the fused kernel's backward pass is slower than plain products.
        attention = sdpa_kernel(SDPBackend.MATH) if device == "cpu" else nullcontext()
        with torch.autocast(device, torch.bfloat16, enabled=self._half), attention:
            outputs = model(batch, self._slot)
        total = torch.zeros((), device=device)
        for head, logits in outputs.items():
            if head == "token":
                names, weights = manifest.token_channels, {**TOKEN_WEIGHTS, **self._recipe.stress}
                logits = logits[batch.mask > 0]
                labels = np.concatenate([example.tokens for example in examples], dtype=np.float32)
            else:
                names, weights = manifest.segment_channels, {**SEGMENT_WEIGHTS}
                labels = np.stack([example.segment for example in examples])
            targets = torch.from_numpy(labels).to(device)
            known, targets = ~targets.isnan(), targets.nan_to_num()
            losses = torch.where(
                torch.tensor([name == "z" for name in names], device=device),
                smooth_l1_loss(logits, targets, reduction="none"),
                binary_cross_entropy_with_logits(logits, targets.clamp(0, 1), reduction="none"),
            )
            weighing = torch.tensor([float(weights[name]) for name in names], device=device)
            total = total + (losses * known).sum(0) @ weighing
        return total

    def _step(self, examples: Sequence[Example], rate: float, usual_tokens: float) -> None:
        progress, value = self._progress, 0.0
        # Dropout then depends on the step alone, and a resumed run equals an unbroken one.
        torch.manual_seed(self._recipe.seed * 2**32 + progress.steps)
        for part in _parts(examples, _TOKENS_AT_ONCE[self._machine.device]):
            # A batch's own size as the divisor would make a word of a short segment count more.
            loss = self._loss(part) * 4 / usual_tokens
            loss.backward()  # type: ignore[no-untyped-call]
            value += loss.item()
        if not math.isfinite(torch.nn.utils.clip_grad_norm_(self._trained.values(), 1.0)):
            raise PosteditError(f"Training diverged at step {progress.steps + 1}. Lower --rate.")
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.step()
        self._optimiser.zero_grad()
        progress.steps += 1
        progress.segments += len(examples)
        progress.loss += (value - progress.loss) / min(progress.steps, 50)

    def _save(self, workspace: Workspace) -> None:
        self._tuning.save(self._manifest.folder / DELTA)
        self._manifest.save()
        state = {
            "progress": asdict(self._progress),
            "weights": {name: parameter.detach() for name, parameter in self._trained.items()},
            "optimiser": self._optimiser.state_dict(),
        }
        with replacing(workspace.state) as draft, draft.open("wb") as file:
            torch.save(state, file)

    def _resume(self, workspace: Workspace) -> None:
        try:
            state = torch.load(workspace.state, "cpu", weights_only=True)
            for name, parameter in self._trained.items():
                parameter.data.copy_(state["weights"][name])
            self._optimiser.load_state_dict(state["optimiser"])
        except (RuntimeError, KeyError, EOFError, OSError, UnpicklingError) as error:
            raise workspace.damaged(workspace.state) from error
        self._progress = Progress(**state["progress"])
        log.warning("Resuming after step %d.", self._progress.steps)

    def _done(self, steps: int) -> float:
        """The share that is done: of the steps, or of the time if that runs out first."""
        minutes, progress = self._recipe.minutes, self._progress
        return max(progress.steps / steps, progress.seconds / 60 / minutes if minutes else 0)

    def run(self, examples: Examples, workspace: Workspace) -> Progress:
        if workspace.state.exists():
            self._resume(workspace)
        recipe, state = self._recipe, self._progress
        planned = schedule.batches(examples, recipe)
        usual_tokens = recipe.batch * len(examples.ids) / len(examples)
        saved = state.seconds
        with progress() as advance:
            while planned and (done := self._done(len(planned))) < 1:
                started = time.monotonic()
                batch = [examples[index] for index in planned[state.steps]]
                rate = schedule.rate(recipe, done + min(0.5 / len(planned), (1 - done) / 2))
                try:
                    self._step(batch, rate, usual_tokens)
                except torch.OutOfMemoryError as error:
                    raise PosteditError("The GPU is out of memory. Give a --rank.") from error
                state.seconds += time.monotonic() - started
                done = min(1, self._done(len(planned)))
                advance(state.segments, round(state.segments / done))
                if state.seconds - saved >= self._machine.save_every and done < 1:
                    self._save(workspace)
                    saved, left = state.seconds, state.seconds * (1 - done) / done / 60
                    log.warning(
                        "Step %d, %.0f%% done, loss %.3f, about %.0f min left. Saved in %s.",
                        state.steps, 100 * done, state.loss, left, workspace.folder,
                    )  # fmt: skip
        self._save(workspace)
        if state.steps < len(planned):
            log.warning("--minutes allowed %d of %d steps.", state.steps, len(planned))
        return state
