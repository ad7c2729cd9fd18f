"""A number as read from a text."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from typing import Literal, NamedTuple

from postedit.segment import Edit, Severity, Side

REACH = 8
"""How many candidates one quantity is tried against, which keeps the time linear."""

DISCOUNT = "discount"
"""The label of `八折`, which is 20% off, and also 80% of the price."""
PHRASE = "phrase"
"""The label of an amount such as `a fortnight`, which may well be put without a number."""

Span = tuple[int, int]
Role = Literal["", "year", "month", "day", "time", "fraction", "slashed", "code", "name"]
"""`slashed` is a fraction, a date or a ratio, `code` a version, and `name` the 320 of A320."""


class Certainty(IntEnum):
    POSSIBLE = 1
    """May be no number at all (`一方`, `a`, `second`): it can excuse, but never accuse."""
    LIKELY = 2
    SURE = 3


@dataclass(slots=True, eq=False)
class Quantity:
    start: int
    end: int
    """The number with its scale words, but without sign or unit."""
    value: Decimal
    certainty: Certainty = Certainty.SURE
    others: tuple[Decimal, ...] = ()
    """Other fair readings of the same characters."""
    parts: tuple[Decimal, ...] = ()
    """The reading as several numbers: `12,14` as a list, `3:15` as a score."""
    role: Role = ""
    digits: Span | None = None
    """Where the digits are, if the number has a single run of them."""
    scale: Decimal = Decimal(1)
    """What the words after `digits` multiply them by."""
    offset: int = 0
    """What an era adds to `digits`."""
    units: tuple[str, ...] = ()
    """Every unit that its unit word can mean."""
    unit_span: Span | None = None
    """None if the unit is only implied, as for the 3 in `3 to 5 mm`."""
    per: tuple[str, ...] = ()
    """The kg of `5 mg/kg`, which `unit_span` includes."""
    sign: str = ""
    sign_span: Span | None = None
    period: Span | None = None
    """Where a time says a.m. or p.m."""
    fixed: bool = False
    """For a time: the half of the day is known."""
    label: str = ""
    """For a name: the letters before the digits."""
    candidate: bool = False
    """Only possible, but a whole word such as `one` or `May`, which a stray number may be for."""
    range_end: "Quantity | None" = None

    @property
    def readings(self) -> tuple[Decimal, ...]:
        return (self.value, *self.others)

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def extent(self) -> Span:
        """The number with its sign, unit and period of the day."""
        start, end = self.start, self.end
        for span in (self.unit_span, self.sign_span, self.period):
            if span:
                start, end = min(start, span[0]), max(end, span[1])
        return start, end

    def shares_unit(self, other: "Quantity") -> bool:
        return any(unit in other.units for unit in self.units)


class Fault(NamedTuple):
    """A finding before it is placed in the segment."""

    check: str
    severity: Severity
    side: Side
    span: Span
    message: str
    confidence: float = 1.0
    repair: Sequence[Edit] = ()


def roles_agree(source: Quantity, target: Quantity) -> bool:
    roles = {source.role, target.role}
    if roles == {"month", "day"}:
        return False
    if roles == {"time"} and source.fixed and target.fixed:
        return source.value == target.value
    if roles == {"code"} and len(source.parts) == len(target.parts):
        return source.parts == target.parts
    return True


def near(pool: list[Quantity], position: float) -> list[Quantity]:
    """The candidates around a position, from a list in the order of the text."""
    if len(pool) <= 2 * REACH:
        return pool
    middle = bisect_left(pool, position, key=lambda quantity: quantity.start)
    return pool[max(0, middle - REACH) : middle + REACH]
