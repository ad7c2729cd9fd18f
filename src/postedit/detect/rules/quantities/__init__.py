"""Quantities, compared by value."""

import re
from collections.abc import Iterable

from postedit.detect.pair import Pair, Proof
from postedit.segment import Finding

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def _digits(number: str) -> str:
    return "".join(str(int(char)) for char in number if char.isdecimal())


def check(pair: Pair) -> Iterable[Finding | Proof]:
    source, target = _NUMBER.findall(pair.src), list(_NUMBER.finditer(pair.mt))
    if len(source) == len(target) == 1 and _digits(source[0]) != _digits(target[0][0]):
        message = f"The source has {source[0]}."
        yield pair.finding(
            "number", "minor", "mt", target[0].span(), message, check="quantity.value"
        )
