"""Words that a masked language model would put in the holes of a text."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from postedit.errors import PosteditError
from postedit.train.hub import HubModel

Holed = Sequence[str | None]
"""A text in pieces, where None is a hole."""


class Candidate(NamedTuple):
    text: str
    starts_word: bool
    token: int


class Filler:
    def __init__(self, name: str, device: str = "cpu") -> None:
        self._hub = HubModel(name, "AutoModelForMaskedLM", device)
        if self._hub.untrained or self._hub.tokenizer.mask_token is None:
            raise PosteditError(f"{name} cannot fill masks. Name a model such as mBERT or XLM-R.")

    def candidates(self, texts: Sequence[Holed], count: int) -> list[list[list[Candidate]]]:
        """For each hole of each text, the likeliest tokens first. All holes are filled at once."""
        tokenizer, model = self._hub.tokenizer, self._hub.model
        mask = tokenizer.mask_token
        # A text that itself spells the mask must not gain a hole.
        masked = [
            "".join(mask if piece is None else piece.replace(mask, " ") for piece in pieces)
            for pieces in texts
        ]
        found: list[dict[int, list[Candidate]]] = [{} for _ in texts]
        for batch in self._hub.batches(tokenizer(masked, add_special_tokens=False)["input_ids"]):
            holes = batch.inputs["input_ids"] == tokenizer.mask_token_id
            # Scoring the whole vocabulary costs more than the encoder, so only holes are scored.
            with model.get_output_embeddings().register_forward_pre_hook(
                lambda _, states, holes=holes: states[0][holes]
            ):
                logits = model(**batch.inputs).logits
            logits[:, tokenizer.all_special_ids] = -float("inf")
            best = logits.topk(min(count, len(tokenizer) - len(tokenizer.all_special_ids))).indices
            for (row, column), tokens in zip(holes.nonzero().tolist(), best.tolist(), strict=True):
                at, start, _ = batch.owners[row]
                found[at][start + column] = [self._candidate(token) for token in tokens]
        return [[holes[place] for place in sorted(holes)] for holes in found]

    def likeness(self, word: str, candidates: Sequence[Candidate]) -> list[float]:
        """Cosines with the word's first token. Synonyms and other forms of a word score high."""
        from torch.nn.functional import cosine_similarity

        tokens = self._hub.tokenizer(word, add_special_tokens=False)["input_ids"]
        first = next((token for token in tokens if self._candidate(token).text), 0)
        table = self._hub.model.get_input_embeddings().weight
        vectors = table[[first, *(candidate.token for candidate in candidates)]] - self._centre
        return list(cosine_similarity(vectors[:1], vectors[1:]).tolist())

    @cached_property
    def _centre(self) -> Any:
        return self._hub.model.get_input_embeddings().weight.mean(0)

    @cached_property
    def _marks_starts(self) -> bool:
        """SentencePiece marks the start of a word, and WordPiece the rest of it."""
        return "▁" in "".join(self._hub.tokenizer.tokenize("a b"))

    def _candidate(self, token: int) -> Candidate:
        piece: str = self._hub.tokenizer.convert_ids_to_tokens(token) or ""
        if self._marks_starts:
            return Candidate(piece.removeprefix("▁"), piece.startswith("▁"), token)
        return Candidate(piece.removeprefix("##"), not piece.startswith("##"), token)
