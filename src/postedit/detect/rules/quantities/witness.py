"""What one side can say for a number of the other side that found no partner."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from postedit.detect.rules.quantities.conversions import Fit, conversion, exchanged
from postedit.detect.rules.quantities.lexicon import spellings
from postedit.detect.rules.quantities.phrases import joins
from postedit.detect.rules.quantities.quantity import REACH, Certainty, Quantity, near, roles_agree
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.units import dimensions

_HALF = Decimal("0.5")
_QUARTER = Decimal("0.25")
_HALF_PAST = Decimal("0.3")
_QUARTERS_PAST = (Decimal("0.15"), Decimal("0.45"))
_LONGEST_SPELLED_RANGE = 20
_LONGEST_SEARCHED = 3000


class Witness:
    def __init__(
        self, text: Text, quantities: list[Quantity], unmatched: set[Quantity], other_length: int
    ) -> None:
        self._text = text
        self._stretch = len(text.raw) / max(1, other_length)
        self._by_value: dict[Decimal, list[Quantity]] = defaultdict(list)
        for quantity in quantities:
            for reading in quantity.readings:
                if len(self._by_value[reading]) < REACH:
                    self._by_value[reading].append(quantity)
        self._words = [quantity for quantity in quantities if not quantity.digits]
        self._measured = [quantity for quantity in quantities if quantity.units]
        # "1 to 4" may be spelled out as "1, 2, 3 and 4".
        self._spanned = {
            between
            for first in quantities
            if first.range_end and first.value < first.range_end.value < _LONGEST_SPELLED_RANGE
            if unmatched.isdisjoint((first, first.range_end))
            for between in range(int(first.value) + 1, int(first.range_end.value))
        }

    def _having(self, value: Decimal) -> list[Quantity]:
        return self._by_value.get(value, [])

    def _in_words(self, value: Decimal) -> bool:
        return any(other.certainty is not Certainty.SURE for other in self._having(value))

    def may_mean(self, quantity: Quantity) -> bool:
        """Whether this side has the number elsewhere, or a word that could stand for it."""
        others = (other for reading in quantity.readings for other in self._having(reading))
        if any(roles_agree(quantity, other) for other in others):
            return True
        value = quantity.value
        if 10 < value < 100 and not self._text.lexicon.well_covered:
            return self._in_words(value - value % 10) and self._in_words(value % 10)
        return value in self._spanned

    def spells(self, quantity: Quantity) -> list[Quantity] | None:
        """The pieces read from its spelling by CLDR, if that is in the text.

        Some languages fuse number words in ways that the reader does not undo.
        """
        text, value = self._text, quantity.value
        if not (100 < value < 10**9 and value % 1 == 0 and quantity.digits and self._words):
            return None
        if len(text.lower) > _LONGEST_SEARCHED or text.lexicon.cjk:
            return None
        for engine in text.lexicon.engines:
            for spelling in set(spellings(engine, int(value)).values()):
                start = text.lower.find(spelling)
                end = start + len(spelling)
                if (
                    start < 0
                    or joins(text.lower[start - 1 : start])
                    or joins(text.lower[end : end + 1])
                ):
                    continue
                pieces = [word for word in self._words if word.start < end and start < word.end]
                if all(start <= word.start and word.end <= end for word in pieces):
                    return pieces
        return None

    def converts(self, quantity: Quantity) -> bool:
        """Whether it restates an amount of this side, as in `5 miles (8 km)`."""
        others = near(self._measured, quantity.start * self._stretch)
        if quantity.value == 100 and any("economy" in dimensions(other.units) for other in others):
            return True  # Litres for each 100 km
        return any(
            other.value != quantity.value
            and (exchanged(other, quantity) or conversion(other, quantity) is not Fit.NONE)
            for other in others
        )

    def twins(self, others: list[Quantity]) -> Iterator[Quantity]:
        """Of `45 miles (72 km)` on the other side, the one that this side may leave out."""
        for first, second in pairwise(other for other in others if other.units and other.digits):
            adjacent = 0 < second.extent[0] - first.extent[1] < 4
            if adjacent and conversion(first, second) is Fit.PROVEN:
                if self._having(second.value):
                    yield first
                if self._having(first.value):
                    yield second

    def with_half(self, quantity: Quantity) -> Quantity | None:
        """The `two` of `two hours and a half` for 2.5, or the hour of a time put in a like way."""
        minutes = quantity.value % 1 if quantity.role == "time" else None
        halves = self._having(_QUARTER if minutes in _QUARTERS_PAST else _HALF)
        if not halves or quantity.value > 10**15:
            return None
        if quantity.role == "time":
            hour = quantity.value // 1 % 12
            wholes = [hour, hour + 1] if minutes in (_HALF_PAST, *_QUARTERS_PAST) else []
        else:
            mantissas = (quantity.value / 1000**power for power in range(4))
            wholes = [mantissa - _HALF for mantissa in mantissas if mantissa % 1 == _HALF]
        found = [
            whole
            for value in wholes
            for whole in self._having(value)
            for half in halves
            # Only a half that comes first, as in Finnish "puoli kolme", counts towards an hour.
            if minutes != _HALF_PAST or value == wholes[0] or half.start < whole.start
            if -8 < half.start - whole.end < 14 or 0 <= whole.start - half.end < 7
        ]
        return max(found, key=lambda whole: whole.certainty, default=None)
