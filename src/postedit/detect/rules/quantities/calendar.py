"""Dates and years."""

from decimal import Decimal

from postedit.detect.rules.quantities import number_words
from postedit.detect.rules.quantities.quantity import Certainty, Quantity, Role
from postedit.detect.rules.quantities.text import Text
from postedit.patterns import lazy

_DATE = lazy(r"([0-9]{1,4})([./-]) ?([0-9]{1,2})\2 ?([0-9]{1,4})(?![0-9]|[./-][0-9])")
_CENTURY_AND_DECADE = lazy(r" ?世[纪紀] ?([0-9]0) ?(?=年代)")
_SHORT_YEAR = lazy(r" ?[年년]|['’]?s\b|-?er\b|-[a-zа-я]|\.")
_SHORT_YEAR_BEFORE = lazy(r"(?:['’‘]|fy ?|années |años |anni |anos |jaren |[0-9]{4}[-–/])$")
_DECADE = lazy(r"['’]?s\b|-?er\b| ?年代|년대|-(?:tal|luk|luv|х|е)")
_THAI_YEAR = lazy("ปี ?$")
_LUNAR_YEAR = Decimal("0.970224")
_HIJRA = Decimal("621.5774")
_MONTH_WORD = lazy(r" ?[月월]")
_DAY_GAP = lazy(r"(?:st|nd|rd|th|er|\.|º|-?[а-я]{1,2}|[月월])?,? ?(?:of |de |the |ב-?)?")
_DAY_WORD = lazy(r" ?[日号號일]")


def read_date(text: Text, at: int) -> list[Quantity]:
    """The three fields of a date in digits."""
    match = _DATE.match(text.folded, at)
    if not match:
        return []
    first, second, third = int(match[1]), int(match[3]), int(match[4])
    roles: tuple[Role, Role, Role]
    if len(match[1]) == 4 and 0 < second <= 12 and 0 < third <= 31:
        roles = ("year", "month", "day")
    elif not (0 < first <= 31 and 0 < second <= 31 and min(first, second) <= 12):
        return []
    elif len(match[4]) == 4:
        day_first = first > 12 or (second <= 12 and text.lexicon.day_first)
        if day_first is None:
            roles = ("", "", "year")
        else:
            roles = ("day", "month", "year") if day_first else ("month", "day", "year")
    elif len(match[4]) == 2 and (match[2] == "/" or text.lexicon.day_first or len(match[3]) == 2):
        roles = ("", "", "")
    else:
        return []
    fields = [
        Quantity(*span, Decimal(text.folded[slice(*span)]), role=roles[index], digits=span)
        for index, span in enumerate(map(match.span, (1, 3, 4)))
    ]
    if not roles[2]:
        for field in (fields[0], fields[2]):
            field.others = (field.value + 2000, field.value + 1900)
    return fields


def as_date(text: Text, quantity: Quantity) -> list[Quantity]:
    """`9/18` as two fields, once the other side shows that it is a date."""
    if quantity.role != "slashed" or min(quantity.parts) > 12 or max(quantity.parts) > 31:
        return [quantity]
    if text.quote(quantity.span) == "24/7":
        return [quantity]
    slash = text.folded.index("/", quantity.start)
    spans = (quantity.start, slash), (slash + 1, quantity.end)
    roles: list[Role] = ["day" if part > 12 else "month" for part in quantity.parts]
    return [
        Quantity(*span, part, role=role if "day" in roles else "", digits=span)
        for span, part, role in zip(spans, quantity.parts, roles, strict=True)
    ]


def _read_hijri(text: Text, quantity: Quantity) -> bool:
    era = text.lexicon.eras_after.after(text.lower, text.skip(quantity.end))
    if not era or quantity.value >= 1500 or text.folded.startswith("Ah", era[0] - 2):
        return False
    first = int(quantity.value * (_LUNAR_YEAR if era[1] == number_words.LUNAR else 1) + _HIJRA)
    quantity.role, quantity.others = "year", (Decimal(first), Decimal(first + 1))
    return True


def read_year(text: Text, quantity: Quantity) -> bool:
    """Give a year its era or century, or a number its month. True if no unit can follow."""
    lexicon, lower, value = text.lexicon, text.lower, quantity.value
    if value >= 10000 or (quantity.parts and quantity.digits):
        return False
    era = lexicon.eras.before(lower, text.back(quantity.start))
    if era and value + era[1] > 0:
        quantity.start, quantity.offset, quantity.role = era[0], era[1], "year"
        quantity.value, quantity.others = value + era[1], ()
        return True
    if value >= 1300:
        if value % 10 == 0 and _DECADE.match(lower, quantity.end):
            # The 1980s are the eighties, and the 1800s the 19th century.
            quantity.others += (value % 100 or value // 100 + 1,)
        if _read_hijri(text, quantity):
            return True
        years, offsets = number_words.UNMARKED_ERAS.get(lexicon.language, ((), ()))
        if int(value) in years:
            quantity.others += tuple(value + offset for offset in offsets)
            if _THAI_YEAR.search(lower, max(0, quantity.start - 4), quantity.start):
                quantity.value, quantity.others = value + offsets[0], ()
                quantity.offset, quantity.role = offsets[0], "year"
                return True
    elif 1 <= value <= 12 and (
        _MONTH_WORD.match(lower, quantity.end) or lower.endswith("tháng ", 0, quantity.start)
    ):
        quantity.role = "month"
        return True
    elif decade := _CENTURY_AND_DECADE.match(lower, quantity.end):
        quantity.value = (value - 1) * 100 + int(decade[1])
        quantity.end, quantity.digits, quantity.role = decade.end(), None, "year"
        return True
    elif quantity.end - quantity.start == 2 and (
        _SHORT_YEAR.match(lower, quantity.end)
        or _SHORT_YEAR_BEFORE.search(lower, max(0, quantity.start - 7), quantity.start)
    ):
        quantity.others += (value + 1900, value + 2000)
        if lexicon.language == "ja":
            quantity.others += tuple(value + offset for offset in number_words.ERAS["ja"])
    elif lexicon.language == "zh" and 100 <= value < 130 and lower.startswith("年", quantity.end):
        quantity.others += (value + 1911,)
    return False


def mark_days(text: Text, quantities: list[Quantity]) -> None:
    """A number beside a month is its day, and shows that the month's name is no other word."""
    for index, month in enumerate(quantities):
        if month.role != "month" or text.folded[month.end : month.end + 1] in ("/", "-"):
            continue
        named = month.digits is None and not text.lexicon.cjk
        for other in quantities[max(0, index - 1) : index + 2]:
            left, right = (other, month) if other.start < month.start else (month, other)
            if other is month or not _DAY_GAP.fullmatch(text.lower, left.end, right.start):
                continue
            if other.certainty is Certainty.POSSIBLE or other.role not in ("", "year"):
                continue
            if named:
                month.certainty = Certainty.SURE if other.digits else month.certainty
            if 1 <= other.value <= 31 and (
                (named and not other.units)
                or (left is month and _DAY_WORD.match(text.lower, other.end))
            ):
                other.role, other.units, other.unit_span, other.others = "day", (), None, ()
                break
