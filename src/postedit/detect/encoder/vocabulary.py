"""Split text into a model's subwords, without loading the subwords that the text cannot have.

Loading all half a million takes longer than checking a small job.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, models

from postedit.detect.encoder.arrays import Ints

TOKENIZER = "tokenizer.json"
_INDEX, _SHELL = "subwords.safetensors", "subwords.json"
_KEY = 8
"""A subword is filed under so many of its characters. Sharing a key only loads it needlessly."""
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_LITERAL = re.compile(r"[^\s▁]+")


class Vocabulary:
    """Any tokeniser, loaded whole."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A user's "[SEP]" is text.
        tokenizer.encode_special_tokens = True
        self._tokenizer = tokenizer

    def id_of(self, token: str) -> int | None:
        found: int | None = self._tokenizer.token_to_id(token)
        return found

    def split(self, texts: Sequence[str]) -> list[tuple[Ints, Ints]]:
        """For each text, the ids and one row of (start, end) a subword."""
        return [_split(self._tokenizer, text) for text in texts]


def _split(tokenizer: Tokenizer, text: str) -> tuple[Ints, Ints]:
    coded = tokenizer.encode(text, add_special_tokens=False)
    return np.array(coded.ids, np.int64), np.array(coded.offsets, np.int64).reshape(-1, 2)


def _hashes(text: str) -> NDArray[np.uint64]:
    """In row `n`, for each place, a hash of the `n + 1` characters from there on."""
    codes = np.frombuffer((text + " " * _KEY).encode("utf-32-le"), np.uint32).astype(np.uint64)
    table, running = np.empty((_KEY, len(text)), np.uint64), np.ones(len(text), np.uint64)
    for row in range(_KEY):
        table[row] = running = running * _MULTIPLIER + codes[row : row + len(text)]
    return table


class _Indexed(Vocabulary):
    """WordPiece and Unigram choose only among subwords that occur in the text.

    A tokeniser that has just those therefore gives the same result as the whole one.
    """

    def __init__(self, folder: Path) -> None:
        described = json.loads((folder / _SHELL).read_bytes())
        self._special = {token["content"]: token["id"] for token in described["added_tokens"]}
        self._settings, self._index = described["model"], load_file(folder / _INDEX)
        self._letters = self._index["letters"].tobytes()
        empty = {"added_tokens": [], "model": {"type": "WordLevel", "vocab": {}, "unk_token": ""}}
        super().__init__(Tokenizer.from_str(json.dumps(described | empty)))

    def _occurring(self, texts: Sequence[str]) -> tuple[Ints, list[str]]:
        """In order of id, with at least those subwords that can be part of `texts`."""
        index, words = self._index, {word for text in texts for word in _LITERAL.findall(text)}
        hashes = np.sort(_hashes(" ".join(words)), axis=None)
        hashes = hashes[np.diff(hashes, prepend=np.uint64(0)) > 0]
        first, last = (np.searchsorted(index["keys"], hashes, side) for side in ("left", "right"))
        counts = last - first
        places = np.repeat(last - np.cumsum(counts), counts) + np.arange(counts.sum())
        ids = np.sort(np.concatenate([index["ids"][places], index["always"]])).astype(np.int64)
        starts, ends = index["bounds"][ids].tolist(), index["bounds"][ids + 1].tolist()
        return ids, [self._letters[s:e].decode() for s, e in zip(starts, ends, strict=True)]

    def id_of(self, token: str) -> int | None:
        ids, subwords = self._occurring([token])
        return (dict(zip(subwords, ids.tolist(), strict=True)) | self._special).get(token)

    def _model(self, ids: Ints, subwords: list[str]) -> Any:
        if "scores" not in self._index:
            places = {subword: place for place, subword in enumerate(subwords)}
            return models.WordPiece(places, **self._settings)
        scored = list(zip(subwords, self._index["scores"][ids].tolist(), strict=True))
        return models.Unigram(scored, int(np.searchsorted(ids, self._settings["unk_id"])), False)

    def split(self, texts: Sequence[str]) -> list[tuple[Ints, Ints]]:
        shell = self._tokenizer
        seen = list(map(shell.normalizer.normalize_str, texts)) if shell.normalizer else texts
        ids, subwords = self._occurring(seen)
        tokenizer = Tokenizer(self._model(ids, subwords))
        for step in ("normalizer", "pre_tokenizer", "post_processor"):
            setattr(tokenizer, step, getattr(shell, step))
        found = (_split(tokenizer, text) for text in texts)
        return [(ids[places], offsets) for places, offsets in found]


def _can_be_indexed(described: dict[str, Any]) -> bool:
    model = described["model"]
    return (
        model["type"] in ("WordPiece", "Unigram")
        and not model.get("byte_fallback")
        and "ByteLevel" not in json.dumps(described["pre_tokenizer"])
        and all(token["special"] for token in described["added_tokens"])
    )


def store(tokenizer: Tokenizer, folder: Path) -> None:
    """Write what `stored` opens: an index where the tokeniser allows one, or else all of it."""
    described = json.loads(tokenizer.to_str())
    if not _can_be_indexed(described):
        tokenizer.save(str(folder / TOKENIZER))
        return
    model, index = described["model"], {}
    kind, entries = model.pop("type"), model.pop("vocab")
    if kind == "Unigram":
        subwords = [subword for subword, _ in entries]
        index["scores"] = np.array([score for _, score in entries])
        # An unknown character's score is reckoned from the lowest one.
        needed = [model["unk_id"], index["scores"].argmin()]
    else:
        by_id = {number: subword for subword, number in entries.items()}
        subwords = [by_id.get(number, " ") for number in range(max(by_id) + 1)]
        needed = [entries[model["unk_token"]]]
    prefix = model.get("continuing_subword_prefix", "")
    literals = (_LITERAL.search(subword.removeprefix(prefix)) for subword in subwords)
    keys = [found[0][:_KEY] if found else "" for found in literals]
    sizes = np.array(list(map(len, keys)))
    always = np.union1d(np.flatnonzero(sizes == 0), needed)
    filed = np.setdiff1d(np.arange(len(keys)), always)
    hashes = _hashes("".join(keys))[sizes[filed] - 1, (np.cumsum(sizes) - sizes)[filed]]
    order, letters = np.argsort(hashes), [subword.encode() for subword in subwords]
    index |= {
        "keys": hashes[order],
        "ids": filed[order].astype(np.int32),
        "always": always,
        "bounds": np.cumsum([0, *map(len, letters)], dtype=np.int32),
        "letters": np.frombuffer(b"".join(letters), np.uint8),
    }
    save_file(index, folder / _INDEX)
    (folder / _SHELL).write_text(json.dumps(described))


def stored(folder: Path) -> Vocabulary:
    if (folder / _INDEX).exists():
        return _Indexed(folder)
    return Vocabulary(Tokenizer.from_file(str(folder / TOKENIZER)))
