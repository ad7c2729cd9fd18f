"""Right values on the wrong things: `A 5, B 8` as `A 8, B 5`, or a range run backwards."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from postedit.detect.rules.quantities.lexicon import listed
from postedit.detect.rules.quantities.matching import Couple, Matching
from postedit.detect.rules.quantities.number_words import CONTRASTS
from postedit.detect.rules.quantities.quantity import Quantity
from postedit.detect.rules.quantities.text import Text

_NAME = re.compile(r"(?<![A-Za-zÀ-ÿ0-9°])[A-Z][A-Za-z0-9]*(?![A-Za-zÀ-ÿ'’])")
_YEAR = re.compile(r"(?<![0-9])(?<![0-9][.,])(?:19|20)[0-9]{2}(?![0-9])")
_SERIAL = re.compile(r"(?<![0-9])(?<![0-9][.,])(?:(?:19|20)[0-9]{2}|[1-9])(?![0-9]|[.,][0-9])")
_BREAK = re.compile(
    r"[,;、。.，]|\b(?:and|und|et|y|while|but|whereas)\b|[와과고며]\s|と|及び|および|和"
)
_LONGEST_CLAUSE = 70
_THINGS = {word: f"#{thing}" for thing, words in enumerate(CONTRASTS) for word in listed(words)}


@cache
def _things() -> re.Pattern[str]:
    words = sorted(_THINGS, key=len, reverse=True)
    return re.compile("(?<![a-zà-ÿ])(?:" + "|".join(map(re.escape, words)) + ")")


def _is_year(quantity: Quantity) -> bool:
    return (
        1900 <= quantity.value <= 2100 and not quantity.parts and quantity.units in ((), ("year",))
    )


def _labels(text: Text, start: int, end: int, quantity: Quantity) -> set[str]:
    """The names, years and contrasted things in a range, outside the quantity itself."""
    first, last = quantity.extent
    labels = set()
    for low, high in ((start, first), (last, end)):
        labels |= set(_NAME.findall(text.folded, low, high))
        labels |= set((_SERIAL if quantity.units else _YEAR).findall(text.folded, low, high))
        labels |= {_THINGS[word] for word in _things().findall(text.lower, low, high)}
    return labels


def _clause_labels(
    text: Text, first: Quantity, second: Quantity
) -> tuple[set[str], set[str]] | None:
    """What each of two neighbouring numbers is said of, if a clause break parts them."""
    gap = first.extent[1], second.extent[0]
    if gap[1] - gap[0] > 2 * _LONGEST_CLAUSE:
        return None
    between = list(_BREAK.finditer(text.folded, *gap))
    if not between or between[-1].start() - between[0].end() > 2:
        return None
    start, end = max(0, first.extent[0] - _LONGEST_CLAUSE), second.extent[1] + _LONGEST_CLAUSE
    start = max([start, *(m.end() for m in _BREAK.finditer(text.folded, start, first.extent[0]))])
    closing = _BREAK.search(text.folded, second.extent[1], end)
    left = _labels(text, start, between[0].start(), first)
    right = _labels(text, between[-1].end(), closing.start() if closing else end, second)
    return left - right, right - left


def swapped(matching: Matching) -> Iterator[tuple[Couple, Couple, bool]]:
    """Two couples whose values changed places, and whether shared labels prove it."""
    if len(matching.same) < 2:
        return
    counts = Counter(source.value for source, _ in matching.same)
    values = [(s, t) for s, t in matching.same if not (s.role or t.role or _is_year(s))]
    if any(source.units for source, _ in values):
        # Beside measures, a bare digit names a thing: "pump 1".
        values = [(s, t) for s, t in values if s.units or s.value > 9 or s.range_end or t.units]
    for one, other in pairwise(
        sorted(values, key=lambda couple: (couple[0].units, couple[0].start))
    ):
        (first, first_target), (second, second_target) = one, other
        if counts[first.value] > 1 or counts[second.value] > 1 or first.units != second.units:
            continue
        backwards = second_target.start < first_target.start
        if first.range_end is second:
            right_to_left = (
                matching.mt.lexicon.locale.text_direction == "rtl"
                or matching.src.lexicon.locale.text_direction == "rtl"
            )
            if second_target.range_end is first_target and first.units and not right_to_left:
                yield one, other, False
            continue
        old = _clause_labels(matching.src, first, second)
        if not old or not all(old):
            continue
        in_order = (second_target, first_target) if backwards else (first_target, second_target)
        new = _clause_labels(matching.mt, *in_order)
        if not new:
            continue
        of_first, of_second = reversed(new) if backwards else new
        kept = old[0] & of_first or old[1] & of_second
        if old[0] & of_second and old[1] & of_first and not kept:
            yield one, other, True
