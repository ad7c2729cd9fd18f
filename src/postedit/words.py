"""Words as character ranges, in languages with and without spaces."""

from collections.abc import Callable
from functools import cache
from typing import Any

import regex

from postedit import extras
from postedit.errors import PosteditError
from postedit.languages import UNSPACED, base

Range = tuple[int, int]

_WORD = regex.compile(r"\d+(?:[.,]\d+)+|\w+(?:['’-]\w+)*|(?=\S)\X")
_SUBWORDS = "FacebookAI/xlm-roberta-base"


def split(text: str, language: str) -> list[Range]:
    """Words and punctuation marks in order. Only white space lies outside them."""
    language = base(language)
    default = _subwords if language in UNSPACED else _spaced
    return _SPLITTERS.get(language, default)(text)


def _spaced(text: str) -> list[Range]:
    return [match.span() for match in _WORD.finditer(text)]


@cache
def _tagger() -> Any:
    extras.require("train", "MeCab", "ipadic")
    import ipadic
    import MeCab

    return MeCab.Tagger(f"{ipadic.MECAB_ARGS} -Owakati")


def _mecab(text: str) -> list[Range]:
    words = []
    # MeCab stops at a null character, so control characters never reach it.
    for run in regex.finditer(r"[^\s\p{Cc}]+", text):
        at = run.start()
        for word in _tagger().parse(run[0]).split():
            words.append((at, at + len(word)))
            at += len(word)
    return words


@cache
def _subword_tokenizer() -> Any:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError
    from tokenizers import Tokenizer

    try:
        return Tokenizer.from_file(hf_hub_download(_SUBWORDS, "tokenizer.json"))
    except (OSError, EntryNotFoundError) as error:
        raise PosteditError(
            f"Cannot download the vocabulary of {_SUBWORDS}, which splits this language into "
            "words. Connect to the Hugging Face Hub once."
        ) from error


def _subwords(text: str) -> list[Range]:
    """XLM-R's vocabulary holds most common Chinese and Thai words whole."""
    ends = {end for _, end in _subword_tokenizer().encode(text).offsets}
    words: list[Range] = []
    for start, end in _spaced(text):
        cuts = [start]
        for at in range(start + 1, end):
            if at in ends and not text[at - 1 : at + 1].isascii():
                cuts.append(at)
        words += zip(cuts, [*cuts[1:], end], strict=True)
    return words


_SPLITTERS: dict[str, Callable[[str], list[Range]]] = {"ja": _mecab}
