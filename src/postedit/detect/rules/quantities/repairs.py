"""The one right way to correct a number or a unit, where there is one."""

from decimal import Decimal

from postedit.detect.rules.quantities import clock_words, number_words
from postedit.detect.rules.quantities.agreement import agrees, fits
from postedit.detect.rules.quantities.digits import in_script_of, write
from postedit.detect.rules.quantities.lexicon import (
    UNIT_SYMBOLS,
    listed,
    scale_names,
    spellings,
    unit_patterns,
)
from postedit.detect.rules.quantities.phrases import joins
from postedit.detect.rules.quantities.quantity import DISCOUNT, Certainty, Quantity, Span
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.units import SYMBOLS, UNITS
from postedit.patterns import lazy
from postedit.segment import Edit


def _both_ways(pairs: str) -> dict[str, str]:
    couples = [pair.split("/") for pair in listed(pairs)]
    return dict(couples) | {other: one for one, other in couples}


_OPPOSITE = _both_ways(clock_words.OPPOSITE_PERIODS)
_OPPOSITE_AT_DUSK = _both_ways(clock_words.MORNING_AND_EVENING)
_ENGLISH_ENDINGS = {"one": "st", "two": "nd", "few": "rd", "other": "th"}
_HOUR_AND_MINUTE = lazy(r"([0-9]{1,2})(?:(\D{1,5})([0-9]{1,2}))?\D*")
_MYRIADS = lazy(r"(?:[0-9]{1,4}[兆億亿万萬조억만] ?){1,3}[0-9]{0,4}")
_MYRIAD_WORDS = {"ja": "万億兆", "zh": "万亿", "ko": "만억조"}
_MYRIAD_SIZES = (10**4, 10**8)
_GROUP = lazy(r"\D\d{3}(?!\d)")
_PADDED_DATE = lazy(r"0[0-9][./-]|[./-]0[0-9]")
_NEUTRAL = frozenset(listed(clock_words.SOME_HOUR))
_MINGUO = 1911


def _edit(text: Text, span: Span, new: str | None) -> list[Edit]:
    if not new or new == text.quote(span) or not fits(text, span, new):
        return []
    return [Edit(*span, new)]


def _like(old: str, new: str) -> str:
    if old.isupper() and len(old) > 1:
        return new.upper()
    return new[0].upper() + new[1:] if old[0].isupper() else new


def _month(text: Text, target: Quantity, month: int) -> list[Edit]:
    old = text.quote(target.span)
    for width in ("wide", "abbreviated"):
        for context in ("format", "stand-alone"):
            names = text.lexicon.locale.months[context][width]
            for trim in ("", "."):
                if names[int(target.value)].rstrip(trim).lower() == old.lower():
                    return _edit(text, target.span, _like(old, names[month].rstrip(trim)))
    return []


def _time(text: Text, target: Quantity, source: Quantity) -> list[Edit]:
    written = _HOUR_AND_MINUTE.fullmatch(text.folded, target.start, target.end)
    if not written or len(source.parts) > 2 or (source.digits and len(source.others) > 3):
        return []
    hour, minute = int(source.value), int(source.value % 1 * 100)
    old_hour, old_minute = int(written[1]), int(written[3] or 0)
    if old_minute != int(target.value % 1 * 100):
        return []  # The minutes are in words.
    if old_hour > 12 and target.period and text.quote(target.period).lower() not in _NEUTRAL:
        return []  # "17 p.m." does not show which clock the text uses.
    edits: list[Edit] = []
    if hour % 12 == old_hour % 12 and minute != old_minute and not (source.fixed and target.fixed):
        hour = old_hour
    elif target.fixed and target.period and old_hour <= 12:
        if hour % 12 == 0:
            return []
        if source.fixed and hour // 12 != int(target.value) // 12:
            old = text.quote(target.period)
            opposites = _OPPOSITE | (_OPPOSITE_AT_DUSK if 6 <= hour % 12 <= 10 else {})
            if old.lower() not in opposites:
                return []
            edits.append(Edit(*target.period, _like(old, opposites[old.lower()])))
        hour %= 12
    elif not source.fixed and target.fixed:
        return []  # The source does not say which half of the day it means.
    elif source.period and hour > 12 and not target.fixed and text.lexicon.language == "en":
        return []
    if hour != old_hour:
        if 1 in (hour, old_hour) and not text.lexicon.cjk and text.lexicon.language != "en":
            return []
        width = 2 if written[1][0] == "0" else 1
        edits.append(
            Edit(*written.span(1), in_script_of(text.quote(written.span(1)), f"{hour:0{width}}"))
        )
    if minute != old_minute:
        if not written[3]:
            return []
        width = 1 if text.folded[target.end - 1] in "分분" else 2
        edits.append(
            Edit(*written.span(3), in_script_of(text.quote(written.span(3)), f"{minute:0{width}}"))
        )
    return sorted(edits, key=lambda edit: edit.start)


def _word(text: Text, target: Quantity, value: Decimal) -> list[Edit]:
    old, lexicon = text.quote(target.span), text.lexicon
    if value % 1 or not 2 <= value < 1000 or not lexicon.engines or target.label:
        return []
    if value == 2 and text.lower.startswith(" times", target.end):
        return _edit(text, (target.start, target.end + len(" times")), _like(old, "twice"))
    if not agrees(text, target, target.value, value) or target.value >= 1000:
        return []
    before, after = (spellings(lexicon.engines[0], int(n)) for n in (target.value, value))
    names = [name for name, word in before.items() if word == old.lower() and name in after]
    if lexicon.language == "ko":
        names = [name for name in names if "native-attributive" in name or "sinokorean" in name]
    choices = {after[name] for name in names}
    if len(choices) != 1 or (lexicon.language == "zh" and value == 2):
        return []
    return _edit(text, target.span, _like(old, choices.pop()))


def _tenths(text: Text, target: Quantity, percent: Decimal) -> list[Edit]:
    """`30%` is `3割`, and `30% off` is `七折`: the tenths that are paid."""
    span = target.start, target.end - 1
    tenths = (100 - percent if target.label == DISCOUNT else percent) / 10
    if tenths % 1 or not 0 < tenths < 10 or span[1] - span[0] != 1:
        return []
    han = "〇一两三四五六七八九" if text.lower[span[1]] == "成" else "〇一二三四五六七八九"
    return _edit(text, span, str(int(tenths)) if text.quote(span).isdecimal() else han[int(tenths)])


def _myriads(text: Text, target: Quantity, value: Decimal) -> list[Edit]:
    old = text.quote(target.span)
    words = _MYRIAD_WORDS.get(text.lexicon.language, "")
    if value % 1 or not 10**4 <= value < 10 ** (4 * len(words) + 4) or not _MYRIADS.fullmatch(old):
        return []
    if any(char not in words for char in old if char.isalpha()):
        return []
    groups = [(int(value) // 10 ** (4 * n) % 10**4, word) for n, word in enumerate(["", *words])]
    gap = " " if " " in old else ""
    return _edit(text, target.span, gap.join(f"{n}{word}" for n, word in reversed(groups) if n))


def _scale_word(text: Text, target: Quantity, source: Quantity, mantissa: Decimal) -> list[Edit]:
    """`2 billion` as `2 Billionen`: the digits are right, and one word would be."""
    assert target.digits
    span = text.skip(target.digits[1]), target.end
    locale, old = text.lexicon.locale, text.quote(span)
    for width in ("long", "short"):
        names = list(scale_names(locale, width))
        categories = {category for word, category, _ in names if word.lower() == old.lower()}
        category = locale.plural_form(mantissa)
        if category not in categories:
            category = "other" if "other" in categories else ""
        for word, its_category, size in names:
            if its_category == category and size == source.scale and " " not in word:
                # "Thousand" is built into a phrase differently from "million" in many languages.
                alike = (
                    min(size, int(target.scale)) >= 10**6
                    or text.lexicon.language == "en"
                    or text.lexicon.cjk
                )
                return _edit(text, span, word) if alike else []
    return []


def _mantissa(source: Quantity, text: Text, target: Quantity, old: str) -> Decimal | None:
    """What the target's digits should say, given its own scale word or era."""
    lexicon = text.lexicon
    value = (source.value - target.offset) / target.scale
    if target.offset and source.offset != target.offset and not 1 < value <= _reign(target.offset):
        return None
    if source.scale == 1 == target.scale and source.digits:
        return value  # With the source's trailing zeros, which state a precision.
    if target.scale > 1 and value >= 1000 and source.value == target.value * 1000:
        return None  # 4,300 million, or 4.3 billion
    if target.scale > 1 and source.scale != target.scale:
        # Nobody writes "0.06 million" or "3.8万" for certain: there are other ways.
        if not 1 <= value < (10**4 if lexicon.cjk else 10**3) or value * 100 % 1:
            return None
        if lexicon.language in ("ja", "ko") and value % 1 and old.isdecimal():
            return None
    return value.normalize()


def _reign(offset: int) -> int:
    """The last year of an era. The Minguo years share an offset with Taishō, and go on."""
    later = [other for other in number_words.ERAS["ja"] if other > offset]
    return min(later) - offset + 1 if later and offset > 0 and offset != _MINGUO else 9999


def _should_group(
    source: Quantity, written: str, target: Quantity, old: str, value: Decimal
) -> bool:
    if _GROUP.search(old) and target.value / target.scale % 1 == 0:
        return True
    if target.offset or source.offset:
        return False
    if target.scale > 1:
        return bool(_GROUP.search(written)) and source.scale == target.scale not in _MYRIAD_SIZES
    chose_not_to = old.isdecimal() and (len(old) > 4 or (len(old) == 4 and value < 10**4))
    if source.scale > 1 or not source.digits:
        if chose_not_to and value < 10**4:
            return False
        return source.role != "year" and (
            value >= 10**4 or source.scale > 1 or not 1900 <= value <= 2100
        )
    return bool(_GROUP.search(written)) and not chose_not_to


def _padded(text: Text, source: Quantity, written: str, target: Quantity, new: str) -> str:
    """With the leading zeros of the target's date, or of the source's number."""
    old = text.quote(target.span)
    if target.role in ("day", "month"):
        around = text.folded[max(0, target.start - 3) : target.end + 3]
        padded = text.folded[target.start] == "0" or _PADDED_DATE.search(around)
        return in_script_of(old, f"{int(new):02}") if padded else new
    return (
        in_script_of(old, written)
        if written[:1] == "0" and written.isdigit() and not source.role
        else new
    )


def _digits(src: Text, source: Quantity, text: Text, target: Quantity, span: Span) -> list[Edit]:
    lexicon, old = text.lexicon, text.quote(span)
    written = src.folded[slice(*source.digits)] if source.digits else ""
    if source.role in ("code", "name") or (target.role == "name" and written):
        return _edit(text, span, in_script_of(old, written))
    years = source.value >= 1900 or text.lower.startswith("s", span[1])
    if len(old) == 2 and years and target.others and not target.offset:
        return []  # A short year or decade could be mended in either style.
    if len(written) == 2 and source.others and not source.offset and target.value >= 1000:
        return []  # The source's "années 30" does not give the century.
    before = (target.value - target.offset) / target.scale
    same_digits = 1 < target.scale != source.scale and before == source.value / source.scale
    if same_digits and (edits := _scale_word(text, target, source, before)):
        return edits
    if before == source.value / source.scale and (source.scale == 1) != (target.scale == 1):
        return []  # A scale word was lost or added, or only not recognised.
    value = _mantissa(source, text, target, old)
    # Where the digits were copied, the noun was chosen for the source's value.
    if value is None or not (old == written or agrees(text, target, before, value)):
        return []
    new = write(value, text, old, grouped=_should_group(source, written, target, old, value))
    if new is None:
        return []
    if new.isdecimal():
        new = _padded(text, source, written, target, new)
    ending = text.lower[span[1] : span[1] + 2]
    if lexicon.language == "en" and ending in _ENGLISH_ENDINGS.values():
        span = span[0], span[1] + 2
        new += _ENGLISH_ENDINGS[lexicon.locale.ordinal_form(value)]
    elif joins(ending[:1]) and not target.units and target.scale == 1 and not lexicon.cjk:
        # An ordinal's ending may depend on the number. In French only 1 has its own.
        regular = lexicon.language == "en" or (
            lexicon.language == "fr" and 1 not in (before, value)
        )
        return _edit(text, span, new) if regular else []
    return _edit(text, span, new)


def _may_be_other_year(quantity: Quantity) -> bool:
    return 1300 <= quantity.value < 2700 and any(1800 < other < 2200 for other in quantity.others)


def value_repair(src: Text, source: Quantity, text: Text, target: Quantity) -> list[Edit]:
    """Edits that give the target the source's value."""
    roles = {source.role, target.role}
    if "time" in roles:
        return _time(text, target, source) if len(roles) == 1 else []
    unknown_marks = source.parts and source.others and not source.role
    unknown_scale = source.scale > 1 and source.others and src.lexicon.guessed
    mixed_fraction = not source.digits and len(source.parts) == 3 and source.value % 1
    # 八折 is 20% off, or 80% of the price.
    discount = any(quantity.label == DISCOUNT and quantity.others for quantity in (source, target))
    # A year from the Hijra has two answers, and one that has no mark may be from another era.
    unmarked_era = any(_may_be_other_year(quantity) for quantity in (source, target))
    if (
        unknown_marks
        or unknown_scale
        or mixed_fraction
        or discount
        or unmarked_era
        or roles & {"fraction", "slashed"}
    ):
        return []
    if target.units == source.units == ("%",) and text.lower[target.end - 1] in "割成折":
        return _tenths(text, target, source.value)
    if target.digits:
        return _digits(src, source, text, target, target.digits)
    if target.role == "month":
        return _month(text, target, int(source.value)) if source.role == "month" else []
    if target.certainty is Certainty.SURE:
        return _myriads(text, target, source.value)
    return _word(text, target, source.value)


def unit_repair(src: Text, source: Quantity, text: Text, target: Quantity) -> list[Edit]:
    """`5 mm` as `5 cm`. Miles as kilometres have two right answers, and so does a currency."""
    if not target.unit_span or target.unit_span[0] < target.start:
        return []
    wanted, found = source.units[0], target.units[0]
    dimension = UNITS[wanted].dimension
    if dimension != UNITS[found].dimension or dimension in ("money", "temperature"):
        return []
    if any(UNITS[unit].customary for unit in (wanted, found)):
        return []
    if any(
        UNITS[unit].dimension == dimension
        and UNITS[unit].size != UNITS[wanted].size
        and unit != "ton"
        for unit in source.units
    ):
        return []
    if source.per != target.per:
        return []
    span = _numerator(text, target.unit_span)
    old, locale = text.quote(span), text.lexicon.locale
    category = locale.plural_form(target.value)
    # Hours, days and years differ in gender, and Asian languages have several words for each.
    if dimension != "duration" or text.lexicon.language == "en":
        for width in ("long", "short"):
            olds, news = (unit_patterns(locale, unit, width) for unit in (found, wanted))
            key = category if category in olds else "other"
            for spelling in (str, _british):
                if (
                    key in news
                    and spelling(olds.get(key, "")) == old
                    and not (width == "short" and old.isascii())
                ):
                    same_gender = "t" not in (wanted, found) or text.lexicon.language == "en"
                    return _edit(text, span, spelling(news[key])) if same_gender else []
    if (
        wanted in SYMBOLS
        and len(old) <= 4
        and (old.isascii() or old[0] in "µμ‰")
        and (found in SYMBOLS)
    ):
        is_word = old.lower() in text.lexicon.unit_names.entries and old not in SYMBOLS
        # Where the source says mcg, it is so that nobody misreads µg as mg.
        written = src.quote(_numerator(src, source.unit_span)) if source.unit_span else ""
        has_variants = wanted[0] == "µ" or wanted[-1] == "L"
        symbol = written if has_variants and written in UNIT_SYMBOLS.entries else wanted
        return [] if is_word else _edit(text, span, symbol)
    return []


def _numerator(text: Text, span: Span) -> Span:
    """The mg of `mg/kg`."""
    first = text.unit_at(span[0])
    return (span[0], first[0]) if first and text.folded.startswith("/", first[0]) else span


def _british(name: str) -> str:
    return name.replace("meter", "metre").replace("liter", "litre")
