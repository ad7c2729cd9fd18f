"""Load a hub model with transformers. Only training and the torch backend come here."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError
from tokenizers import Tokenizer

from postedit import extras
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.vocabulary import TOKENIZER, Vocabulary
from postedit.errors import PosteditError


def require_torch(device: str) -> None:
    extras.require("train", "torch", "transformers")
    import torch

    if device == "cuda" and not torch.cuda.is_available():
        raise PosteditError(
            f"torch {torch.__version__} finds no GPU. "
            "Leave out --device cuda, or install a CUDA build of torch."
        )


def load(kind: str, name: str, **options: Any) -> Any:
    """`kind` names one of transformers' Auto classes."""
    import transformers

    # Loading only part of a checkpoint is intended, and would print a page of warnings.
    logs: Any = transformers.logging
    verbosity = logs.get_verbosity()
    logs.set_verbosity_error()
    logs.disable_progress_bar()
    try:
        return getattr(transformers, kind).from_pretrained(name, trust_remote_code=False, **options)
    except (OSError, ValueError, ImportError) as error:
        reason = str(error).strip().partition("\n")[0][:160].rstrip(".")
        raise PosteditError(
            f"Cannot load {name}: {reason}. Check the name and the network, or give a folder."
        ) from error
    finally:
        logs.set_verbosity(verbosity)


@dataclass(frozen=True)
class Pretrained:
    """A name on the hub, or a folder."""

    name: str
    revision: str | None = None

    def pinned(self) -> "Pretrained":
        """The same weights wherever and whenever they are asked for again."""
        if Path(self.name).is_dir():
            return Pretrained(str(Path(self.name).resolve()))
        load("AutoConfig", self.name, revision=self.revision)
        config = self.file("config.json")
        return Pretrained(self.name, config.parent.name if config else self.revision)

    def file(self, name: str) -> Path | None:
        if Path(self.name).is_dir():
            return path if (path := Path(self.name, name)).is_file() else None
        with suppress(OSError, EntryNotFoundError):
            return Path(hf_hub_download(self.name, name, revision=self.revision))
        return None

    def model(self, kind: str = "AutoModel", **config: Any) -> tuple[Any, list[str]]:
        """The frozen model, and the weights that its checkpoint lacks and that are random."""
        import torch

        options = {"revision": self.revision, "dtype": torch.float32, "output_loading_info": True}
        model, report = load(kind, self.name, **options, **config)
        return model.eval().requires_grad_(False), sorted(report["missing_keys"])

    def vocabulary(self) -> Vocabulary:
        """The model's own file where it has one, since that is what the int8 runtime reads."""
        if path := self.file(TOKENIZER):
            return Vocabulary(Tokenizer.from_file(str(path)))
        converted = load("AutoTokenizer", self.name, revision=self.revision)
        if not hasattr(converted, "backend_tokenizer"):
            raise PosteditError(f"{self.name}'s tokeniser gives no offsets. Name another encoder.")
        return Vocabulary(converted.backend_tokenizer)


def base_of(manifest: Manifest) -> Pretrained:
    local = manifest.folder / manifest.hub
    if local.is_dir():
        return Pretrained(str(local.resolve()))
    return Pretrained(manifest.hub, manifest.revision)
