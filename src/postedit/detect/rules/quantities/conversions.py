"""Whether two different numbers are one amount: converted, added up, or rounded."""

import math
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache

from postedit.detect.rules.quantities.clock import in_two_numbers
from postedit.detect.rules.quantities.lexicon import listed
from postedit.detect.rules.quantities.number_words import OUT_OF
from postedit.detect.rules.quantities.quantity import Quantity, roles_agree
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.units import CURRENCIES, UNITS, convert, dimensions

_OUT_OF = frozenset(listed(OUT_OF))
_EXACT = 0.03
# Translators turn 100 yards into 100 metres, and 350 °F into 180 °C.
_ROUGH = 0.13
_ROUGH_DEGREES = 1.0
_WORST_ROUNDING = 0.3
_RATE_SLACK = 4
# A month is four weeks or thirty days.
_CALENDAR = {"month": 0.09, "year": 0.015, "week": 0.08}


# "Per hour" is said in too many ways to read, so a distance opposite a speed is that speed.
_RATES = {
    "speed": {"km": "km/h", "mile": "mph", "m": "m/s"},
    "economy": {"km": "km/L", "L": "L/100 km", "mile": "mpg"},
}
_LARGEST_DIFFERENCE = 120


class Fit(IntEnum):
    NONE = 0
    PLAUSIBLE = 1
    PROVEN = 2


def _signed(quantity: Quantity, value: Decimal) -> float:
    return -float(value) if quantity.sign == "-" else float(value)


def _last_place(value: Decimal) -> float:
    return float(Decimal(1).scaleb(int(value.normalize().as_tuple().exponent)))


def _fit(expected: float, target: Quantity, reading: Decimal, old: str, new: str) -> Fit:
    found = _signed(target, reading)
    if math.isclose(expected, found, rel_tol=1e-9):
        return Fit.PROVEN
    error = abs(expected - found)
    share = error / max(abs(expected), 1e-12)
    if share > _WORST_ROUNDING and error > _ROUGH_DEGREES:
        return Fit.NONE
    place = _last_place(reading)
    if not (UNITS[old].customary or UNITS[new].customary):
        slack = max(_CALENDAR.get(old, 0), _CALENDAR.get(new, 0))
        rounded = error <= place / 2 and share <= 0.05
        return Fit.PLAUSIBLE if share <= slack or rounded else Fit.NONE
    if UNITS[old].dimension == "temperature":
        close = error <= _ROUGH_DEGREES or share <= _EXACT
        return Fit.PROVEN if close else Fit.PLAUSIBLE if share <= 0.07 else Fit.NONE
    if share <= _EXACT:
        return Fit.PROVEN
    if UNITS[old].dimension == "length" and place * 100 <= reading and share > 2 * _EXACT:
        return Fit.NONE  # Three figures are no rough estimate.
    return (
        Fit.PLAUSIBLE
        if share <= _ROUGH or (error <= place / 2 and share < _WORST_ROUNDING)
        else Fit.NONE
    )


def _counterparts(units: tuple[str, ...]) -> tuple[str, ...]:
    """What an unrecognised word may mean, opposite these units."""
    usual = {
        "length": ("cm", "m", "km", "mm"), "mass": ("kg", "g"), "volume": ("L", "mL"),
        "area": ("m²", "ha", "km²"), "speed": ("km/h", "m/s"), "temperature": ("°C",),
    }  # fmt: skip
    found = [usual.get(UNITS[unit].dimension, ()) for unit in units if UNITS[unit].customary]
    found += [("year",) for unit in units if unit in ("decade", "century")]
    return tuple(unit for group in found for unit in group)


def _opposite(units: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    rates = [_RATES[dimension] for dimension in sorted(dimensions(others) & _RATES.keys())]
    return (*units, *(rate[unit] for rate in rates for unit in units if unit in rate))


@lru_cache(maxsize=4096)
def _routes(source: tuple[str, ...], target: tuple[str, ...]) -> list[tuple[str, str]]:
    """The conversions that may lead from one unit word to the other."""
    return [
        (old, new)
        for old in _opposite(source, target) or _counterparts(target)
        for new in _opposite(target, source) or _counterparts(source)
        if old != new
        and UNITS[old].dimension == UNITS[new].dimension
        and (UNITS[old].dimension != "money" or "cent" in (old, new))
    ]


def _same_difference(source: Quantity, target: Quantity, old: str, new: str) -> bool:
    """A rise of 18 °F is one of 10 °C. Bare degrees on both sides show no change of scale."""
    if {old, new} != {"°C", "°F"} or not (source.units and target.units):
        return False
    if "°" in source.units and "°" in target.units:
        return False
    expected = float(source.value) * UNITS[old].size / UNITS[new].size
    close = abs(expected - float(target.value)) <= max(0.5, expected * _EXACT)
    return close and source.value != target.value and source.value < _LARGEST_DIFFERENCE


def conversion(source: Quantity, target: Quantity) -> Fit:
    """How well the target fits as the source's amount in another unit."""
    if "°" in source.units and "°" in target.units and source.value % 45 == target.value % 45 == 0:
        return Fit.NONE  # Angles, although 360 °F is 180 °C.
    best = Fit.NONE
    for old, new in _routes(source.units, target.units):
        for reading in source.readings:
            expected = convert(_signed(source, reading), old, new)
            for found in target.readings:
                best = max(best, _fit(expected, target, found, old, new))
        if not best and _same_difference(source, target, old, new):
            best = Fit.PLAUSIBLE
    if best is Fit.PROVEN and not (source.units and target.units):
        return Fit.PLAUSIBLE
    return best


def exchanged(source: Quantity, target: Quantity) -> bool:
    """A sum in another currency. No rule can know the day's rate, only its order of magnitude."""
    if not (source.units and target.units and source.value):
        return False
    if source.shares_unit(target) or source.value == target.value:
        return False
    rate = float(target.value / source.value)
    return any(
        not (old and new) or 1 / _RATE_SLACK < rate * old / new < _RATE_SLACK
        for old in (CURRENCIES[unit] for unit in source.units if unit in CURRENCIES)
        for new in (CURRENCIES[unit] for unit in target.units if unit in CURRENCIES)
    )


def rounded(source: Quantity, target: Quantity) -> bool:
    """`1,234,567` as `1.2 million`."""
    return (
        target.scale > source.scale
        and target.scale > 100
        and target.value > 0
        and abs(source.value - target.value) <= Decimal(_last_place(target.value)) / 2
        and abs(source.value - target.value) <= source.value / 20
        and source.value % Decimal(_last_place(target.value)) != 0
    )


def totals(text: Text, first: Quantity, second: Quantity) -> list[Quantity]:
    """What two numbers may say together."""
    if second.start - first.end >= 24 or second.start < first.extent[1]:
        return []
    gap = text.lower[first.extent[1] : second.start]
    readings = _total(first, second, gap), in_two_numbers(text, first, second, gap.strip(" -"))
    return [reading for reading in readings if reading]


def _total(first: Quantity, second: Quantity, gap: str) -> Quantity | None:
    """`1 hour 30 minutes`, `one in five`, `nineteen eighty-four`."""
    small_value, large_value = sorted((first.value, second.value))
    counts = not (first.role or second.role or first.value % 1)
    if gap.strip() in _OUT_OF and counts and 0 < small_value < large_value:
        return Quantity(first.start, second.end, small_value / large_value * 100, units=("%",))
    if len(gap) <= 1 and not second.units and second.value < 100:
        if "money" in dimensions(first.units):  # 3 euros 50
            cents = second.value / 100
            return Quantity(first.start, second.end, first.value + cents, units=first.units)
        if not (first.digits or second.digits or first.units) and 10 < first.value <= 20:
            return Quantity(first.start, second.end, first.value * 100 + second.value)
    if len(gap) > 5:
        return None
    for large in first.units:
        for small in second.units or {"ft": ("inch",), "m": ("cm",), "stone": ("lb",)}.get(
            large, ()
        ):
            if UNITS[large].dimension == UNITS[small].dimension:
                share = convert(float(second.value), small, large)
                if 0 < share < 1 and UNITS[small].size < UNITS[large].size:
                    value = first.value + Decimal(f"{share:.12g}")
                    return Quantity(first.start, second.extent[1], value, units=(large,))
    return None


def same_amount(joined: Quantity, other: Quantity) -> bool:
    """Whether `other` says what `totals` made of two numbers."""
    if "time" in (joined.role, other.role):
        return (
            joined.role == other.role
            and other.value in joined.readings
            and roles_agree(joined, other)
        )
    if joined.units == other.units == ("%",):
        return abs(joined.value - other.value) < 1
    equal = joined.value in other.readings and not units_clash(joined, other)
    return equal or conversion(joined, other) is not Fit.NONE


def units_clash(source: Quantity, target: Quantity) -> bool:
    if not (source.units and target.units) or source.shares_unit(target):
        return False
    return set(_opposite(source.units, target.units)).isdisjoint(
        _opposite(target.units, source.units)
    )


def rates_clash(source: Quantity, target: Quantity) -> bool:
    """`mg/kg` against `mg/L`."""
    return bool(source.per and target.per) and set(source.per).isdisjoint(target.per)
