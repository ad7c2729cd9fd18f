"""A hub encoder with its tokeniser, reading texts of any length in batches."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from postedit import extras
from postedit.errors import PosteditError

LABSE = "sentence-transformers/LaBSE"
MBERT = "google-bert/bert-base-multilingual-cased"
XLM_R = "FacebookAI/xlm-roberta-base"
_WINDOW = 500
_BATCH_TOKENS = 2048


class Batch(NamedTuple):
    owners: list[tuple[int, int, int]]
    """For each row: which text, and which range of its tokens."""
    inputs: dict[str, Any]


class HubModel:
    """`kind` names one of transformers' Auto classes; `config` overrides the model's own."""

    def __init__(self, name: str, kind: str, device: str = "cpu", **config: Any) -> None:
        extras.require("train", "torch", "transformers")
        import torch
        import transformers

        if device == "cuda" and not torch.cuda.is_available():
            raise PosteditError("This torch finds no GPU. Leave out --device cuda.")
        # Loading only part of a checkpoint is intended, and would print a page of warnings.
        logs: Any = transformers.logging
        verbosity = logs.get_verbosity()
        logs.set_verbosity_error()
        logs.disable_progress_bar()
        try:
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
            self.tokenizer.model_max_length = 10**9
            self.model, report = getattr(transformers, kind).from_pretrained(
                name, output_loading_info=True, dtype=torch.float32, **config
            )
        except (OSError, ValueError) as error:
            reason = str(error).strip().partition("\n")[0][:160].rstrip(".")
            raise PosteditError(
                f"Cannot load {name}: {reason}. Check the name and the network, or give a folder."
            ) from error
        finally:
            logs.set_verbosity(verbosity)
        self.untrained: list[str] = sorted(report["missing_keys"])
        """Weights that the checkpoint lacks, and that are therefore random."""
        self.model.to(device).eval().requires_grad_(False)
        self._window = min(_WINDOW, self.model.config.max_position_embeddings - 4)

    def batches(self, texts: Sequence[Sequence[int]]) -> Iterator[Batch]:
        """Windows that cover all the tokens, with windows of like length batched together."""
        windows = []
        for at, tokens in enumerate(texts):
            count = -(-len(tokens) // self._window)
            cuts = [len(tokens) * part // (count or 1) for part in range(count + 1)]
            windows += [(at, cuts[part], cuts[part + 1]) for part in range(count)]
        windows.sort(key=lambda window: window[1] - window[2])
        first = 0
        while first < len(windows):
            longest = windows[first][2] - windows[first][1] + 2
            owners = windows[first : first + max(1, _BATCH_TOKENS // longest)]
            yield Batch(owners, self._padded([texts[at][s:e] for at, s, e in owners], longest))
            first += len(owners)

    def _padded(self, rows: list[Sequence[int]], width: int) -> dict[str, Any]:
        import torch

        tokenizer = self.tokenizer
        ids = torch.full((len(rows), width), tokenizer.pad_token_id)
        mask = torch.zeros_like(ids)
        for at, row in enumerate(rows):
            wrapped = [tokenizer.cls_token_id, *row, tokenizer.sep_token_id]
            ids[at, : len(wrapped)] = torch.tensor(wrapped)
            mask[at, : len(wrapped)] = 1
        device = self.model.device
        return {"input_ids": ids.to(device), "attention_mask": mask.to(device)}
