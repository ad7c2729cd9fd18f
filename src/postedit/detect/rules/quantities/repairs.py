"""The one right way to correct a number or a unit, where there is one."""

import re
from decimal import Decimal

from postedit.detect.rules.quantities import number_words
from postedit.detect.rules.quantities.amounts import is_hangul
from postedit.detect.rules.quantities.digits import in_script_of, write
from postedit.detect.rules.quantities.lexicon import scale_names, spellings, unit_patterns
from postedit.detect.rules.quantities.phrases import joins
from postedit.detect.rules.quantities.quantity import Certainty, Quantity, Span
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.units import SYMBOLS, UNITS
from postedit.segment import Edit

_OPPOSITE = {
    one: other
    for pair in number_words.OPPOSITE_PERIODS.split()
    for one, other in (pair.split("/"), reversed(pair.split("/")))
}
_ENGLISH_ENDINGS = {"one": "st", "two": "nd", "few": "rd", "other": "th"}
_ARTICLE = re.compile(r"\b(?:an?|az)\s+\W?$", re.IGNORECASE)
_ELIDED = re.compile(r"(?:\b(?:de|le|la|que|du|ce|cet) |\w['’])$", re.IGNORECASE)
_HOUR_AND_MINUTE = re.compile(r"([0-9]{1,2})(?:(\D{1,5})([0-9]{1,2}))?\D*")
_MYRIADS = re.compile(r"(?:[0-9]{1,4}[兆億亿万萬조억만] ?){1,3}[0-9]{0,4}")
_MYRIAD_WORDS = {"ja": "万億兆", "zh": "万亿", "ko": "만억조"}
_KOREAN_ENDINGS = "이가은는을를과와으로였라나랑"


def _final_consonant(word: str) -> int:
    """As Korean reads the word: 0 for a vowel, 1 for ㄹ, 2 for another consonant."""
    last = word[-1]
    if last.isdecimal():
        last = "영일이삼사오육칠팔구"[int(last)]
    elif not is_hangul(last):
        last = "램" if last == "g" else "터"
    final = (ord(last) - ord("가")) % 28
    return 0 if final == 0 else 1 if final == 8 else 2


def _starts_with_vowel(word: str) -> bool:
    return bool(re.match(r"8|1[18](?:$|\D)|[aeiouéh]", word, re.IGNORECASE))


def _fits(text: Text, span: Span, new: str) -> bool:
    """Whether the words on both sides still sound right with `new` in this place."""
    start, end = span
    old, language, following = text.quote(span), text.lexicon.language, text.raw[end : end + 2]
    if language == "ko" and following[:1] in tuple(_KOREAN_ENDINGS):
        return _final_consonant(old) == _final_consonant(new)
    if language in ("en", "hu") and _ARTICLE.search(text.raw, max(0, start - 6), start):
        return language == "en" and _starts_with_vowel(old) == _starts_with_vowel(new)
    if (
        language in ("fr", "it")
        and old.isalpha()
        and _ELIDED.search(text.raw, max(0, start - 5), start)
    ):
        return _starts_with_vowel(old) == _starts_with_vowel(new)
    suffixed = following[:1] in tuple("'’-:") and joins(following[1:])
    return not suffixed or language in ("en", "de") or text.lexicon.cjk


def _edit(text: Text, span: Span, new: str | None) -> list[Edit]:
    if not new or new == text.quote(span) or not _fits(text, span, new):
        return []
    return [Edit(*span, new)]


def _like(old: str, new: str) -> str:
    if old.isupper() and len(old) > 1:
        return new.upper()
    return new[0].upper() + new[1:] if old[0].isupper() else new


def _agrees(text: Text, target: Quantity, old: Decimal, new: Decimal) -> bool:
    """Whether the noun after the number keeps its form."""
    if target.role in ("year", "day", "month", "name", "code") or text.lexicon.cjk:
        return True
    abbreviated = target.unit_span and (
        target.unit_span[0] < target.start or len(text.quote(target.unit_span)) <= 2
    )
    if abbreviated and target.scale == 1:
        return True
    if not joins(text.raw[text.skip(target.digits[1] if target.digits else target.end) :][:1]):
        return True
    plural = text.lexicon.locale.plural_form
    return bool(plural(old) == plural(new))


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
    if not written or text.folded[target.end - 1] in "半반" or len(source.parts) > 2:
        return []
    hour, minute = int(source.value), int(source.value % 1 * 100)
    old_hour, old_minute = int(written[1]), int(written[3] or 0)
    edits: list[Edit] = []
    if hour % 12 == old_hour % 12 and minute != old_minute and not (source.fixed and target.fixed):
        hour = old_hour
    elif target.fixed and target.period and old_hour <= 12:
        if hour % 12 == 0:
            return []
        if source.fixed and hour // 12 != int(target.value) // 12:
            old = text.quote(target.period)
            if old.lower() not in _OPPOSITE:
                return []
            edits.append(Edit(*target.period, _like(old, _OPPOSITE[old.lower()])))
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
    if not _agrees(text, target, target.value, value) or target.value >= 1000:
        return []
    before, after = (spellings(lexicon.engines[0], int(n)) for n in (target.value, value))
    names = [name for name, word in before.items() if word == old.lower() and name in after]
    if lexicon.language == "ko":
        names = [name for name in names if "native-attributive" in name or "sinokorean" in name]
    choices = {after[name] for name in names}
    if len(choices) != 1 or (lexicon.language == "zh" and value == 2):
        return []
    return _edit(text, target.span, _like(old, choices.pop()))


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
        category = category if category in categories else "other" if "other" in categories else ""
        for word, its_category, size in names:
            if its_category == category and size == source.scale and " " not in word:
                # "Thousand" is built into a phrase differently from "million" in many languages.
                alike = (
                    min(size, target.scale) >= 10**6
                    or text.lexicon.language == "en"
                    or text.lexicon.cjk
                )
                return _edit(text, span, word) if alike else []
    return []


def value_repair(src: Text, source: Quantity, text: Text, target: Quantity) -> list[Edit]:
    """Edits that give the target the source's value."""
    lexicon = text.lexicon
    if source.role == "time" or target.role == "time":
        return _time(text, target, source) if source.role == target.role else []
    ambiguous = source.parts and source.others and source.scale == 1 and not source.role
    if (
        ambiguous
        or source.role in ("fraction", "slashed")
        or target.role in ("fraction", "slashed")
    ):
        return []
    if source.scale > 1 and source.others and src.lexicon.guessed:
        return []
    if target.role == "month" and not target.digits:
        return _month(text, target, int(source.value)) if source.role == "month" else []
    if not target.digits:
        if target.certainty is Certainty.SURE:
            return _myriads(text, target, source.value)
        return _word(text, target, source.value)
    old = text.quote(target.digits)
    written = src.folded[slice(*source.digits)] if source.digits else ""
    if source.role in ("code", "name") or (target.role == "name" and written):
        return _edit(text, target.digits, in_script_of(old, written))
    before = (target.value - target.offset) / target.scale
    value = (source.value - target.offset) / target.scale
    if target.offset and not (source.offset == target.offset or 1 < value <= _reign(target.offset)):
        return []
    if source.scale != target.scale or not source.digits:
        if (
            target.scale > 1
            and before == source.value / source.scale
            and (edits := _scale_word(text, target, source, before))
        ):
            return edits
        value = value.normalize()
        limit = 10**4 if lexicon.cjk else 10**3
        if target.scale > 1 and not (1 <= value < limit and (value * 100) % 1 == 0):
            return []
        if (
            target.scale > 1
            and lexicon.cjk
            and value % 1
            and old.isdecimal()
            and lexicon.language != "zh"
        ):
            return []
    elif source.scale > 1 and not source.offset:
        value = Decimal(written) if written.isdigit() else value.normalize()
    if not _agrees(text, target, before, value):
        return []
    grouped = bool(re.search(r"\D\d{3}(?!\d)", old) and before % 1 == 0) or value >= 10**4
    if target.scale == 1 and not target.offset and not source.offset:
        grouped = (
            grouped
            or bool(re.search(r"\D[0-9]{3}(?![0-9])", written))
            or source.scale > 1
            or (not source.digits and value >= 1000)
        )
    if (
        old.isdecimal()
        and (len(old) > 3 or written.isdigit())
        and source.scale == 1
        and source.digits
    ):
        grouped = False
    new = write(value, text, old, grouped=grouped)
    if new and new.isdecimal():
        padded = (target.role in ("day", "month") and old[0] == "0") or _padded_date(text, target)
        new = in_script_of(
            old,
            written
            if written[:1] == "0" and not source.role
            else f"{int(new):0{2 if padded else 1}}",
        )
    span = target.digits
    ending = text.lower[span[1] : span[1] + 2]
    if new and lexicon.language == "en" and ending in _ENGLISH_ENDINGS.values():
        span, new = (
            (span[0], span[1] + 2),
            new + _ENGLISH_ENDINGS[lexicon.locale.ordinal_form(value)],
        )
    elif (
        joins(ending[:1])
        and not target.units
        and (1 in (before, value) or lexicon.language != "fr")
        and target.role != "name"
    ):
        return []
    return _edit(text, span, new)


def _reign(offset: int) -> int:
    later = [other for other in number_words.ERAS["ja"] if other > offset]
    return min(later) - offset + 1 if later and offset != 1911 else 9999


def _padded_date(text: Text, target: Quantity) -> bool:
    around = text.folded[max(0, target.start - 3) : target.end + 3]
    return target.role in ("day", "month") and bool(re.search(r"0[0-9][./-]|[./-]0[0-9]", around))


def unit_repair(source: Quantity, text: Text, target: Quantity) -> list[Edit]:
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
    old, locale = text.quote(target.unit_span), text.lexicon.locale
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
                    return _edit(text, target.unit_span, spelling(news[key])) if same_gender else []
    if (
        wanted in SYMBOLS
        and len(old) <= 4
        and (old.isascii() or old[0] in "µμ‰")
        and (found in SYMBOLS)
    ):
        is_word = old.lower() in text.lexicon.unit_names.entries and old not in SYMBOLS
        return [] if is_word else _edit(text, target.unit_span, wanted)
    return []


def _british(name: str) -> str:
    return name.replace("meter", "metre").replace("liter", "litre")
