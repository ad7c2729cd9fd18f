"""The unit and the sign beside a number. `floor` is always the end of the number before it."""

from decimal import Decimal

from postedit.detect.rules.quantities import number_words
from postedit.detect.rules.quantities.lexicon import (
    UNIT_SYMBOLS,
    UNITS_BEFORE,
    Units,
    by_word,
    listed,
)
from postedit.detect.rules.quantities.phrases import Phrases, joins
from postedit.detect.rules.quantities.quantity import Quantity, Span
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.units import dimensions
from postedit.patterns import lazy

# What may stand between a number and its unit: "3rd floor", "2. Stock", "5 millions d'euros".
_LINK = lazy(
    r"(?:st|nd|rd|th|e|ème|er|\.(?= ?(?:Stock|Etage|Ober|patr|patř))|여|多|余|\+)?"
    r"[ -]?(?:de |di |d['’]|of )?"
)
_AT_LEAST = ("au ", "al ", "lo ", "pelo ")
_OPENING_QUOTE = lazy(r'(?<![0-9])["“„]')
_RAISED = lazy(r"<sup>([23])</sup>|\^([23])\b")
_FEET = lazy(r"['’′] ?[0-9]")
_AND_A_HALF = lazy(r"半(?![ば期導导])| ?반(?![드대복영응면품납])")
_SIGNS = Phrases(by_word(number_words.SIGNS))
_SIGNS_OF_TEMPERATURE = Phrases(dict.fromkeys(listed(number_words.SIGNS_OF_TEMPERATURE), "-"))
_SI_PREFIXES = Phrases(by_word(number_words.SI_PREFIXES))
_BELOW_ZERO = Phrases(dict.fromkeys(listed(number_words.BELOW_ZERO), "-"))
# 5G is a network, 4K a resolution, and the 1990s a decade.
_NO_UNITS_WHEN_ATTACHED = frozenset("GKst")
_NO_UNITS_WHEN_APART = frozenset("vw")  # Prepositions


def _means_inches(text: Text, quantity: Quantity) -> bool:
    """Whether the quotation mark after a number closes no quotation."""
    opened = _OPENING_QUOTE.search(text.folded, max(0, quantity.start - 300), quantity.start)
    return not opened and quantity.digits is not None and quantity.value < 200


def _read_scale_letter(text: Text, quantity: Quantity) -> None:
    """The m of `$5m` is a million. Away from a currency, that is only a second reading."""
    at = text.skip(quantity.end)
    letter, attached = text.lower[at : at + 1], at == quantity.end
    size = number_words.SCALE_LETTERS.get(letter)
    if not size or not quantity.digits or quantity.scale > 1 or joins(text.lower[at + 1 : at + 2]):
        return
    sign_follows = text.folded.startswith(("€", "$", "£"), text.skip(at + 1))
    if sign_follows or "money" in dimensions(quantity.units):
        quantity.value, quantity.scale = quantity.value * size, Decimal(size)
        quantity.others = tuple(other * size for other in quantity.others)
        quantity.end, quantity.parts = at + 1, ()
    elif text.folded[at] in "KMB" or (attached and letter in ("kmw" if text.lexicon.cjk else "km")):
        quantity.others += (quantity.value * size,)


def _unit_after(text: Text, quantity: Quantity) -> tuple[Span, Units] | None:
    folded, end = text.folded, quantity.end
    link = _LINK.match(folded, end)
    for at in (text.skip(end, " -"), link.end() if link else end):
        if found := text.unit_at(at):
            word = folded[at : found[0]]
            if word in (_NO_UNITS_WHEN_ATTACHED if at == end else _NO_UNITS_WHEN_APART):
                return None
            if word in '"”' and not (at == end and _means_inches(text, quantity)):
                return None
            if raised := _RAISED.match(text.raw, found[0]):
                for symbol in (word, *found[1]):
                    if power := UNIT_SYMBOLS.entries.get(symbol + (raised[1] or raised[2])):
                        return (at, raised.end()), power
            starts_name = folded[found[0] : found[0] + 1].isdigit() and joins(word[-1])
            return None if starts_name else ((at, found[0]), found[1])
    return ((end, end + 1), ("ft",)) if _FEET.match(folded, end) else None


def read_unit(text: Text, quantity: Quantity, floor: int) -> None:
    at = text.back(quantity.start)
    prefix = UNITS_BEFORE.before(text.folded, at) or UNITS_BEFORE.before(text.lower, at)
    if prefix and prefix[0] >= floor:
        quantity.units, quantity.unit_span = prefix[1], (prefix[0], at)
    _read_scale_letter(text, quantity)
    if quantity.units:
        return
    found = _unit_after(text, quantity)
    if not found:
        if size := _SI_PREFIXES.after(text.lower, text.skip(quantity.end, " -"), whole=False):
            quantity.others += (quantity.value * size[1],)  # 24 megapixels are 2400万画素.
        return
    (start, end), quantity.units = found
    if text.folded.startswith("/", end) and (per := text.unit_at(end + 1)):
        end, quantity.per = per
    elif "duration" in dimensions(quantity.units) and quantity.value < 100:
        if half := _AND_A_HALF.match(text.folded, end):
            quantity.value += Decimal("0.5")
            quantity.digits, quantity.others, end = None, (), half.end()
        elif quantity.units == ("century",):
            quantity.others += ((quantity.value - 1) * 100,)  # 1800-talet
    quantity.unit_span = start, end


def _read_frost(text: Text, quantity: Quantity) -> None:
    """`moins 5 degrés` and `5 degrees below zero`."""
    at, after = text.back(quantity.start), text.skip(quantity.extent[1])
    word = _SIGNS_OF_TEMPERATURE.before(text.lower, at)
    if word and not text.lower.endswith(_AT_LEAST, 0, word[0]):
        quantity.sign, quantity.sign_span = "-", (word[0], quantity.start)
    elif below := _BELOW_ZERO.after(text.lower, after):
        quantity.sign, quantity.sign_span = "-", (after, below[0])


def read_sign(text: Text, quantity: Quantity, floor: int) -> None:
    at = quantity.start
    found = _SIGNS.before(text.lower, at) or _SIGNS.before(text.lower, text.back(at))
    if not found and quantity.unit_span and quantity.unit_span[0] < at:
        at = quantity.unit_span[0]
        found = _SIGNS.before(text.lower, at)
    if not found:
        if "temperature" in dimensions(quantity.units):
            _read_frost(text, quantity)
        return
    start, sign = found
    written = text.lower[start:at]
    if sign != "±" and not written[0].isalpha():
        previous = text.lower[start - 1 : start]
        is_dash = written[-1] == " " and written[0] != "−"
        follows_number = floor > 0 and text.back(start) <= floor
        if is_dash or follows_number or joins(previous) or previous in tuple("-)]\ufffc"):
            return
    quantity.sign, quantity.sign_span = sign, (start, at)
