"""Widen a range to whole words, in scripts with and without spaces."""

from bisect import bisect_left, bisect_right
from functools import cache
from typing import Any

import regex

_KANA = r"\p{Hiragana}\p{Katakana}ー"
_UNSPACED = regex.compile(rf"[\p{{Han}}{_KANA}]+|\p{{Thai}}+")
_SPACED = rf"[\w\p{{M}}--[\p{{Han}}{_KANA}\p{{Thai}}]]"
_WORD = regex.compile(
    rf"{_UNSPACED.pattern}|{_SPACED}+(?:(?:['’]|(?<=\d)[.,](?=\d)){_SPACED}+)*|\X", regex.V1
)
_MARK = regex.compile(r"\p{M}")
_HAS_KANA = regex.compile(f"[{_KANA}]")
# The phrase model keeps a noun with its particles, and two nouns of different scripts together.
_JAPANESE = regex.compile(
    r"[\p{Katakana}ー]+|(?:前記|上記|当該)|"
    r"\p{Han}+(?=(?:[はがをにでとのへもや]|から|まで|より){1,2}$)|\p{Han}+\p{Hiragana}*|"
    r"\p{Hiragana}+|."
)


@cache
def _parser(name: str) -> Any:
    import budoux

    return getattr(budoux, f"load_default_{name}_parser")()


def _split(run: str, japanese: bool) -> list[str]:
    if "\u0e00" <= run[0] <= "\u0e7f":
        return list(_parser("thai").parse(run))
    if japanese:
        phrases = _parser("japanese").parse(run)
        return [word for phrase in phrases for word in _JAPANESE.findall(phrase)]
    return list(_parser("simplified_chinese").parse(run))


class Words:
    def __init__(self, text: str, lang: str) -> None:
        japanese = lang == "ja" or bool(_HAS_KANA.search(text))
        self._bounds = [0]
        for run in _WORD.findall(text):
            for word in _split(run, japanese) if _UNSPACED.match(run) else [run]:
                self._bounds.append(self._bounds[-1] + len(word))
        # A mark, such as the variation selector in a Japanese name, stays with its character.
        self._bounds = [at for at in self._bounds if not (at and _MARK.match(text, at))]

    def around(self, start: int, end: int) -> tuple[int, int]:
        bounds = self._bounds
        return bounds[bisect_right(bounds, start) - 1], bounds[bisect_left(bounds, end)]
