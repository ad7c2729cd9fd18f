"""Units and currencies, and the conversions between them."""

from typing import NamedTuple


class Unit(NamedTuple):
    dimension: str
    size: float
    """In the dimension's base unit."""
    cldr: str = ""
    customary: bool = False
    """Not metric, so a translator may convert it and round the result."""
    zero: float = 0.0
    inverse: bool = False
    """More of it is less of the base unit."""


def _prefixed(symbol: str, dimension: str, cldr: str, prefixes: str) -> dict[str, Unit]:
    """`cldr` is a pattern such as `length-{}meter`; the prefix `_` stands for none."""
    known = {
        "p": ("pico", 1e-12), "n": ("nano", 1e-9), "µ": ("micro", 1e-6), "m": ("milli", 1e-3),
        "c": ("centi", 1e-2), "d": ("deci", 0.1), "_": ("", 1.0), "h": ("hecto", 1e2),
        "k": ("kilo", 1e3), "M": ("mega", 1e6), "G": ("giga", 1e9), "T": ("tera", 1e12),
    }  # fmt: skip
    return {
        prefix.strip("_") + symbol: Unit(dimension, known[prefix][1], cldr.format(known[prefix][0]))
        for prefix in prefixes
    }


UNITS: dict[str, Unit] = {
    **_prefixed("m", "length", "length-{}meter", "nµmcd_k"),
    **_prefixed("g", "mass", "mass-{}gram", "nµm_k"),
    **_prefixed("L", "volume", "volume-{}liter", "µmcd_h"),
    **_prefixed("W", "power", "power-{}watt", "µm_kMG"),
    **_prefixed("V", "voltage", "electric-{}volt", "µm_k"),
    **_prefixed("A", "current", "electric-{}ampere", "µm_"),
    **_prefixed("Ah", "charge", "", "m_"),
    **_prefixed("Ω", "resistance", "electric-{}ohm", "m_kM"),
    **_prefixed("F", "capacitance", "", "pnµ"),
    **_prefixed("Hz", "frequency", "frequency-{}hertz", "_kMGT"),
    **_prefixed("Pa", "pressure", "pressure-{}pascal", "m_hkMG"),
    **_prefixed("N", "force", "force-{}newton", "m_k"),
    **_prefixed("J", "energy", "energy-{}joule", "m_kM"),
    **_prefixed("B", "data", "digital-{}byte", "kMGT"),
    **_prefixed("bps", "bandwidth", "", "kMG"),
    **_prefixed("mol", "substance", "", "nµm_"),
    **_prefixed("Sv", "dose", "", "µm_"),
    **_prefixed("s", "duration", "duration-{}second", "nµm_"),
    "inch": Unit("length", 0.0254, "length-inch", True),
    "ft": Unit("length", 0.3048, "length-foot", True),
    "yd": Unit("length", 0.9144, "length-yard", True),
    "mile": Unit("length", 1609.344, "length-mile", True),
    "mil": Unit("length", 10000, "", True),
    "nmi": Unit("length", 1852, "length-nautical-mile", True),
    "t": Unit("mass", 1e6, "mass-tonne"),
    "ton": Unit("mass", 907185, "mass-ton", True),
    "lb": Unit("mass", 453.592, "mass-pound", True),
    "oz": Unit("mass", 28.3495, "mass-ounce", True),
    "stone": Unit("mass", 6350.29, "mass-stone", True),
    "斤": Unit("mass", 500, "", True),
    "m³": Unit("volume", 1000, "volume-cubic-meter"),
    "cm³": Unit("volume", 1e-3, "volume-cubic-centimeter"),
    "gal": Unit("volume", 3.78541, "volume-gallon", True),
    "imp gal": Unit("volume", 4.54609, "", True),
    "pint": Unit("volume", 0.52, "volume-pint", True),
    "quart": Unit("volume", 0.946, "", True),
    "cup": Unit("volume", 0.24, "", True),
    "fl oz": Unit("volume", 0.0295735, "volume-fluid-ounce", True),
    "tbsp": Unit("volume", 0.015, "volume-tablespoon", True),
    "tsp": Unit("volume", 0.005, "volume-teaspoon", True),
    "mm²": Unit("area", 1e-6),
    "cm²": Unit("area", 1e-4, "area-square-centimeter"),
    "m²": Unit("area", 1, "area-square-meter"),
    "ha": Unit("area", 1e4, "area-hectare"),
    "km²": Unit("area", 1e6, "area-square-kilometer"),
    "sq ft": Unit("area", 0.092903, "area-square-foot", True),
    "sq mi": Unit("area", 2589988, "area-square-mile", True),
    "acre": Unit("area", 4046.86, "area-acre", True),
    "坪": Unit("area", 3.30579, "", True),
    "亩": Unit("area", 666.667, "", True),
    "km/h": Unit("speed", 1, "speed-kilometer-per-hour"),
    "m/s": Unit("speed", 3.6, "speed-meter-per-second"),
    "mph": Unit("speed", 1.609344, "speed-mile-per-hour", True),
    "knot": Unit("speed", 1.852, "speed-knot", True),
    "°C": Unit("temperature", 1, "temperature-celsius"),
    "°F": Unit("temperature", 5 / 9, "temperature-fahrenheit", True, -160 / 9),
    "K": Unit("temperature", 1, "temperature-kelvin", True, -273.15),
    "°": Unit("angle", 1, "angle-degree"),
    "bar": Unit("pressure", 1e5, "pressure-bar"),
    "mbar": Unit("pressure", 100, "pressure-millibar"),
    "psi": Unit("pressure", 6894.76, "", True),
    "atm": Unit("pressure", 101325, "pressure-atmosphere", True),
    "mmHg": Unit("pressure", 133.322, "pressure-millimeter-ofhg", True),
    "hp": Unit("power", 740, "power-horsepower", True),
    "Wh": Unit("energy", 3600),
    "kWh": Unit("energy", 3.6e6, "energy-kilowatt-hour"),
    "MWh": Unit("energy", 3.6e9),
    "GWh": Unit("energy", 3.6e12),
    "kcal": Unit("energy", 4184, "energy-kilocalorie", True),
    "min": Unit("duration", 60, "duration-minute"),
    "h": Unit("duration", 3600, "duration-hour"),
    "day": Unit("duration", 86400, "duration-day"),
    "week": Unit("duration", 604800, "duration-week"),
    "month": Unit("duration", 2629800, "duration-month"),
    "year": Unit("duration", 31557600, "duration-year"),
    "decade": Unit("duration", 315576000, "duration-decade"),
    "century": Unit("duration", 3155760000, "duration-century"),
    "%": Unit("share", 1e-2, "concentr-percent"),
    "‰": Unit("share", 1e-3, "concentr-permille"),
    "ppm": Unit("share", 1e-6),
    "ppb": Unit("share", 1e-9),
    "bp": Unit("share", 1e-4),
    "km/L": Unit("economy", 1),
    "mpg": Unit("economy", 0.425144, "", True),
    "imp mpg": Unit("economy", 0.354006, "", True),
    "L/100 km": Unit("economy", 100, "", True, inverse=True),
    "Nm": Unit("torque", 1),
    "lb-ft": Unit("torque", 1.35582, "", True),
    "dB": Unit("level", 1),
    "rpm": Unit("rotation", 1),
    "IU": Unit("activity", 1),
    "floor": Unit("floor", 1),
    "cent": Unit("money", 0.01),
}

SYMBOLS = frozenset(
    name
    for name, unit in UNITS.items()
    if not unit.customary and name not in ("day", "week", "month", "year", "decade", "century")
) - {"floor", "cent"} | {"°F", "mph", "psi", "ft", "lb", "oz", "mmHg", "kcal", "K", "mpg"}
"""The units whose key is how every language may write them."""

CURRENCY_KINDS = {
    "dollar": "USD CAD AUD NZD HKD SGD TWD",
    "peso": "MXN ARS CLP COP PHP",
    "crown": "SEK NOK DKK CZK ISK",
    "rupee": "INR PKR NPR LKR IDR",
    "pound": "GBP EGP",
}
"""Currencies that share a name."""
CURRENCIES = {
    "USD": 1, "CAD": 1.3, "AUD": 1.4, "NZD": 1.5, "HKD": 8, "SGD": 1.4, "TWD": 30, "MXN": 18,
    "ARS": 0, "CLP": 800, "COP": 3500, "PHP": 50, "SEK": 9, "NOK": 9, "DKK": 7, "CZK": 22,
    "ISK": 130, "INR": 70, "PKR": 200, "NPR": 120, "LKR": 250, "IDR": 14000, "EUR": 0.9,
    "GBP": 0.75, "JPY": 130, "CNY": 7, "KRW": 1200, "CHF": 0.9, "RUB": 70, "UAH": 30, "PLN": 4,
    "HUF": 320, "RON": 4.5, "TRY": 0, "BRL": 4.5, "ZAR": 16, "THB": 33, "VND": 23000, "ILS": 3.5,
    "SAR": 3.75, "AED": 3.7, "EGP": 0, "MYR": 4,
}  # fmt: skip
"""Very roughly how many make a US dollar; 0 where not even the order of magnitude lasts."""
UNITS.update(dict.fromkeys(CURRENCIES, Unit("money", 1)))


def dimensions(units: tuple[str, ...]) -> set[str]:
    return {UNITS[unit].dimension for unit in units}


def convert(amount: float, unit: str, into: str) -> float:
    old, new = UNITS[unit], UNITS[into]
    if old.inverse != new.inverse:
        return (old.size / new.size if old.inverse else new.size / old.size) / (amount or 1)
    return (amount * old.size + old.zero - new.zero) / new.size
