"""Run a model through torch, in float32: on a GPU, or because it is not BERT-shaped."""

from collections.abc import Sequence
from threading import Lock

import torch

from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.pretrained import base_of
from postedit.detect.encoder.prompt import Prompt, Template
from postedit.detect.encoder.runtime import Batching, Outputs
from postedit.detect.encoder.torch_model import DetectorModel
from postedit.errors import PosteditError

_GPU_BATCH_TOKENS = 8192


class TorchNetwork(Batching):
    """The detector, or with `depth` an embedder that stops at that layer."""

    def __init__(self, model: DetectorModel, slot: int = 0, depth: int | None = None) -> None:
        self._model, self._slot, self._depth = model, slot, depth
        # torch spreads one batch over the cores itself.
        self._turn = Lock()
        if model.encoder.device.type == "cuda":
            self.batch_tokens = _GPU_BATCH_TOKENS

    def run_batch(self, prompts: Sequence[Prompt]) -> Outputs:
        try:
            with self._turn, torch.inference_mode():
                batch = self._model.batch(prompts)
                if self._depth is None:
                    outputs = self._model(batch, self._slot)
                else:
                    outputs = {"states": self._model.states(batch, self._depth)}
                return {name: values.cpu().numpy() for name, values in outputs.items()}
        except torch.OutOfMemoryError as error:
            raise PosteditError("The GPU is out of memory. Use a smaller --model.") from error


class TorchBackend:
    def __init__(self, manifest: Manifest, device: str, threads: int | None = None) -> None:
        self._manifest, self._device = manifest, device
        if threads:
            torch.set_num_threads(threads)
        model = DetectorModel.of(manifest).to(device)
        self.template = Template(base_of(manifest).vocabulary(), manifest.template)
        self.network: Batching = TorchNetwork(model, self.template.slot)

    def aligner(self) -> Batching:
        plain = DetectorModel(base_of(self._manifest).model()[0]).to(self._device)
        return TorchNetwork(plain, depth=self._manifest.aligner_depth)
