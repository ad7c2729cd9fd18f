"""A hub encoder with its tokeniser, reading texts of any length in batches."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from postedit.detect.encoder.pretrained import Pretrained, load, require_torch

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
        require_torch(device)
        self.tokenizer: Any = load("AutoTokenizer", name)
        self.tokenizer.model_max_length = 10**9
        self.model, self.untrained = Pretrained(name).model(kind, **config)
        self.model.to(device)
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
