"""Times of day. A time's value is its hour, with the minutes as hundredths."""

from decimal import Decimal

from postedit.detect.rules.quantities import clock_words
from postedit.detect.rules.quantities.lexicon import by_word, listed
from postedit.detect.rules.quantities.phrases import Phrases
from postedit.detect.rules.quantities.quantity import Certainty, Quantity
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.units import dimensions
from postedit.patterns import lazy

_CLOCK = lazy(r"([0-9]{1,2})(:|\.| ?h ?| uhr | giờ )([0-5][0-9])(?::([0-5][0-9]))?(?![0-9])")
_HOUR_WORD = lazy(r" ?(?:時(?![間代点期])|时(?![间代期])|[点點]钟?|시(?![간즌리대]))")
_MINUTES = lazy(r" ?(?:([0-5]?[0-9])(?: ?[分분]|(?<=[点點]..)(?![0-9]))|(半|반))")
_PERIODS = Phrases(
    by_word({0: clock_words.MORNING, 12: clock_words.AFTERNOON, -1: clock_words.SOME_HOUR})
)
_LAST_HOUR = 29  # Japanese timetables count on past midnight.
_GERMAN_AM = lazy(r" am \w")
_AT = Phrases(dict.fromkeys(listed(clock_words.AT), True))
_MINUTES_FIRST = by_word(clock_words.MINUTES_FIRST)
_HOUR_FIRST = by_word(clock_words.HOUR_FIRST) | {"": 1}
_EARLY = tuple(listed(clock_words.EARLY))


def set_time(quantity: Quantity, hour: int, minute: int, half: int) -> None:
    """`half` is 0 before noon, 12 after it, and -1 if the text does not say."""
    minutes = Decimal(minute) / 100
    quantity.role = "time"
    quantity.parts = (Decimal(hour), Decimal(minute)) if minute else ()
    # People disagree on whether noon is 12 a.m. or 12 p.m.
    quantity.fixed = hour > 12 or (hour == 0 and half < 0) or (half >= 0 and hour % 12 != 0)
    if half >= 0 and hour < 12:
        hour += half
    quantity.value = hour % 24 + minutes
    on_dial = hour % 12
    hours = (on_dial, on_dial + 12, 24) if on_dial == 0 else (on_dial, on_dial + 12)
    quantity.others = tuple(other + minutes for other in hours)


def read_time(text: Text, quantity: Quantity) -> bool:
    """Turn a number that starts a time of day into that time."""
    start, end, lower = quantity.start, quantity.end, text.lower
    minute, marked, seconds = 0, False, None
    second_readings: tuple[Decimal, ...] = ()
    if clock := _CLOCK.match(lower, start):
        hour, minute, end, seconds = int(clock[1]), int(clock[3]), clock.end(), clock[4]
        marked = clock[2] != "."
    elif quantity.value > _LAST_HOUR or quantity.value % 1:
        return False
    else:
        hour, shift = int(quantity.value), _read_spoken(text, quantity)
        start, end = quantity.span
        if word := _HOUR_WORD.match(lower, end):
            end, marked = word.end(), "点" not in word[0] or "钟" in word[0]
            if more := _MINUTES.match(lower, end):
                minute, end, marked = 30 if more[2] else int(more[1]), more.end(), True
                if more[1] and lower.startswith(_EARLY, end):
                    # "8時10分前" is ten to eight, or else just before ten past.
                    earlier = (hour - 1) % 12 + Decimal(60 - minute) / 100
                    second_readings = earlier, earlier + 12
        if shift:
            # "Deux heures et demie" is also a length of time.
            second_readings = (hour + Decimal(shift) / 60, Decimal(hour * 60 + shift))
            (hour, minute), marked = _shifted(hour, shift), True
            quantity.certainty = max(quantity.certainty, Certainty.LIKELY)
    half, period = -1, None
    after, before = text.skip(end), text.back(start)
    found = (
        _PERIODS.after(lower, after)
        if not text.lexicon.cjk or lower[after : after + 1] < "z"
        else None
    )
    if found and text.lexicon.language == "de" and _GERMAN_AM.match(lower, end):
        found = None
    if found and found[1] < 0 and (second := _PERIODS.after(lower, text.skip(found[0]))):
        is_word = lower[text.skip(found[0]) : second[0]] != "am"
        found = second if is_word else found
    if found:
        half, period = found[1], (after, found[0])
    elif (found := _PERIODS.before(lower, before)) and (
        found[1] < 0 or not lower[found[0] : before].isascii() or (marked and text.lexicon.cjk)
    ):
        if text.lexicon.cjk and end == quantity.end and text.counted_at(end):
            return False  # 朝2錠 is two tablets in the morning.
        half, period = found[1], (found[0], before)
    if hour > (_LAST_HOUR if text.lexicon.language == "ja" else 24) or not (marked or period):
        return False
    written = quantity.value
    quantity.end, quantity.period = end, period
    set_time(quantity, hour, minute, half)
    if clock and not period:
        quantity.parts = (Decimal(hour), Decimal(minute))
    if seconds and int(seconds):
        quantity.parts = (Decimal(hour), Decimal(minute), Decimal(seconds))
        quantity.value += Decimal(seconds) / 10000
        quantity.others = tuple(other + Decimal(seconds) / 10000 for other in quantity.others)
    quantity.others += (written,) if not clock and not minute else second_readings
    quantity.fixed &= not (second_readings and text.lexicon.cjk and lower.startswith(_EARLY, end))
    return True


def hours_as_times(text: Text, quantities: list[Quantity], others: list[Quantity]) -> None:
    """`à 20 h` is a time, if the other side has a time and no length of time."""
    if not any(other.role == "time" for other in others):
        return
    if any("duration" in dimensions(other.units) for other in others):
        return
    for quantity in quantities:
        whole = quantity.units == ("h",) and quantity.value % 1 == 0 and quantity.value <= 24
        if whole and _AT.before(text.lower, text.back(quantity.start)):
            written, quantity.end = quantity.value, quantity.extent[1]
            quantity.units, quantity.unit_span = (), None
            set_time(quantity, int(written), 0, -1)
            quantity.others += (written,)


def _shifted(hour: int, minutes: int) -> tuple[int, int]:
    """Half an hour before one is 12:30."""
    return (hour, minutes) if minutes >= 0 else (hour - 1 or 12, minutes + 60)


def _read_spoken(text: Text, quantity: Quantity) -> int:
    """Take in the words of `half past six` or `halb sieben`, and give the minutes that they add."""
    lexicon, lower = text.lexicon, text.lower
    if not 1 <= quantity.value <= 12:
        return 0
    if found := lexicon.after_the_hour.after(lower, text.skip(quantity.end)):
        if text.counted_at(found[0]) or lexicon.scales.after(lower, text.skip(found[0])):
            return 0
        quantity.end = found[0]
    elif found := lexicon.before_the_hour.before(lower, text.back(quantity.start)):
        if text.counted_at(quantity.end) and not _HOUR_WORD.match(lower, quantity.end):
            return 0
        quantity.start = found[0]
    else:
        return 0
    quantity.digits = None
    return found[1]


def in_two_numbers(text: Text, first: Quantity, second: Quantity, gap: str) -> Quantity | None:
    """What `ten past six`, `six thirty` or `8時10分前` says, if it is a time."""
    end = second.extent[1]
    early = text.lower.startswith(_EARLY, end)
    if gap in _MINUTES_FIRST:
        hour, minutes, way = second, first, _MINUTES_FIRST[gap]
    elif gap in _HOUR_FIRST and (first.role == "time" or gap or not first.digits or first.units):
        hour, minutes, way = first, second, -1 if early else _HOUR_FIRST[gap]
    else:
        return None
    if not (1 <= hour.value <= 24 and 0 < minutes.value < 60) or hour.value % 1 or minutes.role:
        return None
    if not ("h" in (hour.units or ("h",)) and "min" in (minutes.units or ("min",))):
        return None
    if gap == "" and "h" in hour.units and minutes.units:
        return None  # A length of time
    joined = Quantity(first.start, end, hour.value, Certainty.LIKELY)
    set_time(joined, *_shifted(int(hour.value), way * int(minutes.value)), -1)
    joined.fixed = hour.fixed
    return joined
