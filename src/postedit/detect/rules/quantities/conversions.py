"""Whether two different numbers are one amount: converted, added up, or rounded."""

import math
from decimal import Decimal
from enum import Enum

from postedit.detect.rules.quantities.quantity import Quantity
from postedit.detect.rules.quantities.units import UNITS, convert, dimensions

_EXACT = 0.03
# Translators turn 100 yards into 100 metres, and 350 °F into 180 °C.
_ROUGH = 0.13
_ROUGH_DEGREES = 1.0
# A month is four weeks or thirty days.
_CALENDAR = {"month": 0.09, "year": 0.015}


class Fit(Enum):
    NONE = 0
    PLAUSIBLE = 1
    PROVEN = 2


def _signed(quantity: Quantity, value: Decimal) -> float:
    return -float(value) if quantity.sign == "-" else float(value)


def _last_place(value: Decimal) -> float:
    return float(Decimal(1).scaleb(int(value.normalize().as_tuple().exponent)))


def _fit(expected: float, found: float, place: float, old: str, new: str) -> Fit:
    if math.isclose(expected, found, rel_tol=1e-9):
        return Fit.PROVEN
    error = abs(expected - found)
    share = error / max(abs(expected), 1e-12)
    if not (UNITS[old].customary or UNITS[new].customary):
        slack = max(_CALENDAR.get(old, 0), _CALENDAR.get(new, 0))
        rounded = error <= place / 2 and share <= 0.05
        return Fit.PLAUSIBLE if share <= slack or rounded else Fit.NONE
    if UNITS[old].dimension == "temperature":
        close = error <= _ROUGH_DEGREES or share <= _EXACT
        return Fit.PROVEN if close else Fit.PLAUSIBLE if share <= 0.07 else Fit.NONE
    if share <= _EXACT:
        return Fit.PROVEN
    return Fit.PLAUSIBLE if share <= _ROUGH or (error <= place / 2 and share < 0.3) else Fit.NONE


def _counterparts(units: tuple[str, ...]) -> tuple[str, ...]:
    """What an unrecognised word may mean, opposite these units."""
    usual = {
        "length": ("cm", "m", "km", "mm"), "mass": ("kg", "g"), "volume": ("L", "mL"),
        "area": ("m²", "ha", "km²"), "speed": ("km/h", "m/s"), "temperature": ("°C",),
    }  # fmt: skip
    found = [usual.get(UNITS[unit].dimension, ()) for unit in units if UNITS[unit].customary]
    found += [("year",) for unit in units if unit in ("decade", "century")]
    return tuple(unit for group in found for unit in group)


def conversion(source: Quantity, target: Quantity) -> Fit:
    """How well the target fits as the source's amount in another unit."""
    old_units = source.units or _counterparts(target.units)
    new_units = target.units or _counterparts(source.units)
    best = Fit.NONE
    for old in old_units:
        for new in new_units:
            dimension = UNITS[old].dimension
            if old == new or dimension != UNITS[new].dimension:
                continue
            if dimension == "money" and "cent" not in (old, new):
                continue
            for reading in source.readings:
                expected = convert(_signed(source, reading), old, new)
                for found in target.readings:
                    fit = _fit(expected, _signed(target, found), _last_place(found), old, new)
                    best = max(best, fit, key=lambda fit: fit.value)
    if best is Fit.PROVEN and not (source.units and target.units):
        return Fit.PLAUSIBLE
    return best


def exchanged(source: Quantity, target: Quantity) -> bool:
    """A sum in another currency: no rule can know the rate."""
    money = "money" in dimensions(source.units) and "money" in dimensions(target.units)
    return money and not source.shares_unit(target) and source.value != target.value


def rounded(source: Quantity, target: Quantity) -> bool:
    """`1,234,567` as `1.2 million`."""
    return (
        target.scale > max(source.scale, 100)
        and target.value > 0
        and abs(source.value - target.value) <= Decimal(_last_place(target.value)) / 2
        and abs(source.value - target.value) <= source.value / 20
        and source.value % Decimal(_last_place(target.value)) != 0
    )


def total(first: Quantity, second: Quantity) -> Quantity | None:
    """`1 hour 30 minutes` or `5 ft 10 in` as one amount in the first unit."""
    if not first.units or not 0 <= second.start - first.extent[1] <= 5:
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


def units_clash(source: Quantity, target: Quantity) -> bool:
    return bool(source.units and target.units) and not source.shares_unit(target)
