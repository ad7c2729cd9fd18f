"""Numbers that a text writes without digits: number words, Han and Roman numerals, months."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from postedit.detect.rules.quantities import number_words
from postedit.detect.rules.quantities.amounts import extend, is_hangul, scale_at
from postedit.detect.rules.quantities.lexicon import Lexicon, by_word, listed
from postedit.detect.rules.quantities.phrases import Phrases, joins, word_end
from postedit.detect.rules.quantities.quantity import PHRASE, Certainty, Quantity
from postedit.detect.rules.quantities.reader import read_context, set_fraction
from postedit.detect.rules.quantities.text import Text
from postedit.patterns import lazy

_WORD = lazy(r"[^\s\d!-/:-@\[-`{-¿\u2010-\u206f\u3000-\u303f،।\ufffc]+")
_ROMAN = lazy(r"[IVX](?<![A-Za-zА-я].)[IVX]{0,6}(?=(?:e|ème)?(?![A-Za-zА-я]))")
_ROMAN_VALUES = {
    "X" * tens + ones: tens * 10 + index
    for tens in range(4)
    for index, ones in enumerate(("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"))
}
_LONG_ROMAN = lazy(r"[IVX][IVX]|[Ⅰ-Ⅻ]")
_NUMBER_SIGN = lazy("[Ⅰ-ⅻ①-⒛❶-➓㉑-㉟²³¹⁰⁴-⁹₀-₉]")
_HAN_DIGITS = lazy("[〇零一二三四五六七八九]{2,24}(?![十百千万億亿])")
_HAN_DECIMALS = lazy("[点點・]([〇零一二三四五六七八九]{1,8})(?![十分刻])")
_HAN_VALUES = str.maketrans("〇零一二三四五六七八九", "00123456789")
_VAGUE = Phrases(dict.fromkeys(listed(number_words.VAGUE), True))
_WEEKDAY = lazy("[期周週拜][一二三四五六]")
_BEFORE_A_SCALE = Phrases(by_word(number_words.BEFORE_A_SCALE))
_PREFIX = 3
_SMALL = lazy(r"\b(?:[Ff]irst|[Ss]econd)\b")
_PRONOUN = lazy(r"one (?:or|of|on|another|is|that|who|by)\b")
_SHORT_SEGMENT = 120


@lru_cache(maxsize=256)
def _telling_words(lexicon: Lexicon) -> frozenset[str]:
    numerals = (word for word, numeral in lexicon.numerals.entries.items() if numeral.value > 1)
    firsts = {re.split("[ -]", word)[0] for word in (*numerals, *lexicon.months.entries)}
    firsts |= {word for word in lexicon.amounts.entries if " " not in word}
    return frozenset(firsts | set(lexicon.scales.entries)) - set(lexicon.doubtful.entries)


@lru_cache(maxsize=256)
def _telling_pattern(lexicon: Lexicon) -> re.Pattern[str]:
    words = [word for word, numeral in lexicon.numerals.entries.items() if numeral.value > 1]
    if lexicon.language == "ko":
        native = "|".join(word for word in words if word not in number_words.SINO_KOREAN)
        counters = "".join({word[0] for word in (*lexicon.counters.entries, "달", "해", "주")})
        amounts = "|".join(lexicon.amounts.entries)
        sino = f"[{number_words.SINO_KOREAN}]"
        return re.compile(
            f"(?<![가-힣])(?:(?:{native}){{1,2}} ?[{counters}]|{sino}?[십백천]{sino}|{amounts})"
        )
    months = list(lexicon.months.entries)
    return re.compile("|".join(map(re.escape, [*words, *months, "十", "百", "元年"])))


def has_words(raw: str, lexicon: Lexicon) -> bool:
    """A quick test for number words that a translation must keep."""
    if _LONG_ROMAN.search(raw):
        return True
    if lexicon.cjk or not lexicon.spaced:
        return bool(_telling_pattern(lexicon).search(raw))
    return not _telling_words(lexicon).isdisjoint(_WORD.findall(raw.lower()))


def has_small_words(raw: str, lexicon: Lexicon) -> bool:
    """A quick test for `first` and `second`, which are often no numbers."""
    return lexicon.language == "en" and len(raw) < _SHORT_SEGMENT and bool(_SMALL.search(raw))


@lru_cache(maxsize=256)
def _beginnings(lexicon: Lexicon) -> frozenset[str]:
    tables = (lexicon.numerals, lexicon.scales, lexicon.months, lexicon.hints, lexicon.amounts)
    length = _PREFIX if lexicon.spaced and not lexicon.cjk else 1
    return frozenset(
        re.split("[ .-]", word)[0][:length] for table in tables for word in table.entries
    )


@lru_cache(maxsize=256)
def _first_letters(lexicon: Lexicon) -> re.Pattern[str]:
    letters = re.escape("".join(sorted(_beginnings(lexicon))))
    return re.compile(
        f"(?:(?<![가-힣])|(?<=제))[{letters}]" if lexicon.spaced else f"[元{letters}]"
    )


def _starts(text: Text) -> Iterator[int]:
    lexicon = text.lexicon
    if lexicon.cjk or not lexicon.spaced:
        yield from (match.start() for match in _first_letters(lexicon).finditer(text.lower))
        return
    beginnings = _beginnings(lexicon)
    clitics = number_words.CLITICS.get(lexicon.language, "")
    for match in _WORD.finditer(text.lower):
        if match[0][:_PREFIX] in beginnings:
            yield match.start()
        if clitics:
            word = match[0]
            for skipped in range(1, min(3, len(word) - len(word.lstrip(clitics))) + 1):
                if word[skipped : skipped + _PREFIX] in beginnings:
                    yield match.start() + skipped


def _cjk_certainty(text: Text, quantity: Quantity, *, bare_scale: bool) -> Certainty:
    start, end, lower = quantity.start, quantity.end, text.lower
    idiom = text.lexicon.doubtful.after(lower, start - 2) if start > 1 else None
    doubtful = idiom if idiom and idiom[0] >= end else text.lexicon.doubtful.after(lower, start)
    counted = text.counted_at(end)
    if is_hangul(lower[start]) and counted:
        following = lower[counted : counted + 1]
        if is_hangul(following) and following not in number_words.KOREAN_PARTICLES:
            counted = None
        if (
            lower[start] in number_words.SINO_KOREAN
            and lower[start:end] != "일곱"
            and end - start == 1
        ):
            return Certainty.POSSIBLE
        if doubtful and doubtful[0] == end and counted:
            doubtful = None
    if (doubtful and doubtful[0] >= end) or _VAGUE.before(lower, start):
        return Certainty.POSSIBLE
    if lower[end : end + 1] in tuple("数几幾多余") or (
        bare_scale and end - start == 1 and quantity.value > 10
    ):
        return Certainty.POSSIBLE
    ordinal = lower[start - 1 : start] == "第" or lower[start - 3 : start] == "百分之"
    long = end - start > 2 and not is_hangul(lower[start])
    return Certainty.LIKELY if counted or ordinal or long else Certainty.POSSIBLE


def _read_number(text: Text, start: int) -> Quantity | None:
    lexicon, lower = text.lexicon, text.lower
    if lexicon.cjk and (run := _HAN_DIGITS.match(lower, start)):
        digits = run[0].translate(_HAN_VALUES)
        certainty = Certainty.LIKELY if len(digits) > 2 else Certainty.POSSIBLE
        return Quantity(*run.span(), Decimal(digits), certainty, parts=tuple(map(Decimal, digits)))
    numeral = lexicon.numerals.after(lower, start, whole=False)
    scale = scale_at(text, start, whole=False)
    bare_scale = scale is not None and (numeral is None or scale[0] > numeral[0])
    if scale and bare_scale:
        if lower.startswith("百分之", start):
            return None
        quantity = Quantity(start, scale[0], scale[1][0], others=scale[1][1:])
    elif numeral:
        quantity = Quantity(start, numeral[0], Decimal(numeral[1].value))
    else:
        return None
    first_end = quantity.end
    if not (numeral and numeral[1].ordinal and lexicon.language == "en"):
        extend(text, quantity, bare_scale=bare_scale)
    if lexicon.cjk:
        if decimals := _HAN_DECIMALS.match(lower, quantity.end):
            quantity.value += Decimal("0." + decimals[1].translate(_HAN_VALUES))
            quantity.end = decimals.end()
            extend(text, quantity)
        quantity.certainty = _cjk_certainty(text, quantity, bare_scale=bare_scale)
        quantity.candidate = quantity.certainty is Certainty.LIKELY
    else:
        inside_word = joins(lower[quantity.end : quantity.end + 1]) or joins(
            lower[start - 1 : start]
        )
        if inside_word and lexicon.languages == ("en",):
            return None
        phrase = lexicon.doubtful.after(lower, start)
        doubtful = phrase is not None and phrase[0] >= quantity.end
        vague = bare_scale and quantity.end == first_end
        if (
            vague
            and (share := _BEFORE_A_SCALE.before(lower, max(0, start - 1)))
            and not inside_word
        ):
            quantity.start, quantity.value, vague = (
                share[0],
                quantity.value * Decimal(share[1]),
                False,
            )
            quantity.others = tuple(other * Decimal(share[1]) for other in quantity.others)
        ordinal = numeral is not None and numeral[1].ordinal
        counts = lower[start : quantity.end] == "one" and not _PRONOUN.match(lower, start)
        quantity.candidate = not inside_word and (ordinal or counts)
        unsure = inside_word or doubtful or vague
        unsure = unsure or not (lexicon.spaced or text.counted_at(quantity.end))
        unsure = unsure or (not lexicon.spaced and bool(lexicon.numerals.before(lower, start)))
        quantity.certainty = Certainty.POSSIBLE if unsure else Certainty.LIKELY
        if bottom := lexicon.denominators.after(lower, text.skip(quantity.end, " -")):
            set_fraction(quantity, quantity.value, Decimal(bottom[1]), "fraction")
            quantity.end = bottom[0]
            return quantity
    if quantity.value <= 1 or (numeral and numeral[1] == (2, True)):
        quantity.certainty = Certainty.POSSIBLE
    return quantity


def _read_amount(text: Text, start: int) -> Quantity | None:
    found = text.lexicon.amounts.after(text.lower, start)
    if not found or text.lower[start - 1 : start] in tuple("上下前後后"):
        return None
    value, *units = found[1].split()
    return Quantity(
        start, found[0], Decimal(value), Certainty.LIKELY if units else Certainty.POSSIBLE,
        units=tuple(units), unit_span=(start, found[0]) if units else None,
        label=PHRASE, candidate=True,
    )  # fmt: skip


def _read_month(text: Text, start: int) -> Quantity | None:
    found = text.lexicon.months.after(text.lower, start)
    if not found:
        return None
    after_day = text.lower[text.back(start) - 1 : text.back(start)].isdigit()
    if text.lower[start : found[0]].rstrip(".") in text.lexicon.numerals.entries and not after_day:
        return None  # French "sept"
    # May, March, mars and most short forms are also other words, or names.
    clear = found[0] - start > 5 and (text.lexicon.language != "en" or text.folded[start].isupper())
    clear = clear and text.lower[start : found[0]] in text.lexicon.month_names
    clear = clear or text.folded[start : found[0]] in ("June", "July", "April", "Juni", "Juli")
    if text.lexicon.language == "en" and text.folded[start : found[0]] == "may":
        return None
    certainty = Certainty.LIKELY if clear else Certainty.POSSIBLE
    whole = text.lower[start : found[0]] in text.lexicon.month_names
    return Quantity(start, found[0], Decimal(found[1]), certainty, role="month", candidate=whole)


def _read_signs(text: Text) -> Iterator[Quantity]:
    """Roman numerals, and the circled, raised and lowered digits."""
    for match in _ROMAN.finditer(text.folded.replace("Х", "X").replace("І", "I")):
        if value := _ROMAN_VALUES.get(match[0]):
            clear = len(match[0]) > 1 and set(match[0]) != {"X"}
            certainty = Certainty.LIKELY if clear else Certainty.POSSIBLE
            yield Quantity(*match.span(), Decimal(value), certainty, label="roman")
    for match in _NUMBER_SIGN.finditer(text.folded):
        certainty = Certainty.LIKELY if "Ⅱ" <= match[0] <= "Ⅻ" else Certainty.POSSIBLE
        yield Quantity(*match.span(), Decimal(int(unicodedata.numeric(match[0]))), certainty)


def read_words(text: Text, in_digits: list[Quantity]) -> list[Quantity]:
    """All of the text's quantities in order: `in_digits`, and those in words between them."""
    found = list(in_digits)
    taken = bytearray(len(text.lower) + 1)
    for quantity in in_digits:
        end = max(quantity.end, quantity.unit_span[1] if quantity.unit_span else 0)
        taken[quantity.start : end] = b"\1" * (end - quantity.start)
    hints: list[Quantity] = []
    floor = 0
    for start in _starts(text):
        if taken[start]:
            continue
        if hint := text.lexicon.hints.after(text.lower, start, whole=False):
            end = word_end(text.lower, hint[0])
            if hint[0] - start > 2 or end == hint[0]:
                hints.append(Quantity(start, end, hint[1][0], Certainty.POSSIBLE, hint[1][1:]))
        if start < floor or _WEEKDAY.match(text.lower, max(0, start - 1), start + 1):
            continue
        if text.lower.startswith("元年", start):
            word: Quantity | None = Quantity(start, start + 1, Decimal(1), Certainty.POSSIBLE)
        else:
            word = (
                _read_amount(text, start) or _read_month(text, start) or _read_number(text, start)
            )
        if word is None or taken[word.end - 1]:
            continue
        if not word.role and word.label != PHRASE:
            read_context(text, word, floor)
            if word.role in ("year", "fraction") or word.period or (word.units == ("%",)):
                word.certainty = max(word.certainty, Certainty.LIKELY)
            # "One" is mostly an article or a pronoun, but not before a unit.
            if (
                word.value == 1
                and word.unit_span
                and text.lexicon.well_covered
                and not is_hangul(text.lower[start])
            ):
                word.certainty = Certainty.LIKELY
        found.append(word)
        floor = word.end
        if word.certainty is Certainty.LIKELY and (
            word.role in ("time", "fraction") or word.label == PHRASE or word.value > 12
        ):
            # The half of "half past six" and the two of "twenty-two" say nothing more.
            taken[word.start : word.end] = b"\1" * (word.end - word.start)
    found += (hint for hint in hints if not taken[hint.start])
    found += _read_signs(text)
    return sorted(found, key=lambda quantity: quantity.start)
