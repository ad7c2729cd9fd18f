"""Numbers built of several pieces: `1億2000万`, `3억 5천만`, `two hundred and five`, `2,5 Mrd.`"""

from decimal import Decimal

from postedit.detect.rules.quantities.digits import RUN, read_run
from postedit.detect.rules.quantities.lexicon import listed
from postedit.detect.rules.quantities.number_words import (
    ALSO_SCALES,
    CONJUNCTIONS,
    KOREAN_PARTICLES,
    SINO_KOREAN,
)
from postedit.detect.rules.quantities.phrases import Phrases
from postedit.detect.rules.quantities.quantity import Quantity
from postedit.detect.rules.quantities.text import Text
from postedit.patterns import lazy

_CONJUNCTIONS = Phrases(dict.fromkeys(listed(CONJUNCTIONS), True))
_YEAR = lazy("(?:19|20)[0-9]{2}")
_MOST_PIECES = 24
_LARGEST = 10**24
ONE = Decimal(1)


def is_hangul(char: str) -> bool:
    return "가" <= char <= "힣"


def scale_at(text: Text, at: int, *, whole: bool = True) -> tuple[int, tuple[Decimal, ...]] | None:
    found = text.lexicon.scales.after(text.lower, at, whole=whole)
    if not found:
        return None
    end = found[0]
    if (unit := text.unit_at(at)) and unit[0] > end:
        return None  # 千克, millimètres
    following = text.lower[end : end + 1]
    if is_hangul(following) and following not in SINO_KOREAN and not text.counted_at(end):
        spaced = text.lower[at - 1 : at] == " "
        return found if following in KOREAN_PARTICLES and not spaced else None
    return found


def _room_after(value: Decimal) -> Decimal:
    """What may be added to a number word: less than 10 after twenty, less than 100 after 200."""
    return next((Decimal(p) for p in (1000, 100, 10) if value and value % p == 0), Decimal(0))


def _addend(text: Text, at: int, *, in_words: bool) -> tuple[int, Decimal] | None:
    lexicon = text.lexicon
    if (lexicon.cjk or not in_words) and (run := RUN.match(text.folded, at)):
        return run.end(), read_run(run, lexicon).value
    if not in_words:
        return None
    if text.lower.startswith(("零", "〇"), at):
        at += 1
    numeral = lexicon.numerals.after(text.lower, at, whole=False)
    if not numeral and (conjunction := _CONJUNCTIONS.after(text.lower, at, whole=False)):
        numeral = lexicon.numerals.after(text.lower, text.skip(conjunction[0], " -"))
    if not numeral:
        return None
    end = numeral[0]
    # The syllables for 1, 2 and 4 also start particles and countless words.
    if is_hangul(text.lower[at]) and not (text.counted_at(end) or scale_at(text, end)):
        spaced = text.lower[at - 1] == " "
        if spaced or text.lower[at] in SINO_KOREAN:
            return None
    return end, Decimal(numeral[1].value)


def extend(text: Text, quantity: Quantity, *, bare_scale: bool = False) -> None:
    """Take in the scale words and smaller numbers that follow the quantity's first piece."""
    in_words = not text.folded[quantity.start].isdecimal()
    half = text.lexicon.and_a_half.after(text.lower, text.skip(quantity.end, " -"))
    if half and not bare_scale:
        quantity.value, quantity.end, quantity.digits = quantity.value + ONE / 2, half[0], None
    groups = [(quantity.value, quantity.value if bare_scale else ONE)]
    room = quantity.value if bare_scale else _room_after(quantity.value) if in_words else 0
    scale, other_scale, last_word = ONE, ONE, ""
    added = False
    end = quantity.end
    for _ in range(_MOST_PIECES):
        at = text.skip(text.skip(end, "+"), " " if text.lexicon.cjk else " -")
        found = scale_at(text, at, whole=not in_words)
        if found and (size := found[1][0]) != groups[-1][1] and groups[0][0] < _LARGEST:
            if (
                size == 1000
                and not text.lexicon.cjk
                and _YEAR.fullmatch(text.folded, quantity.start, end)
            ):
                break  # "Seit 2015 Tausende"
            smaller = Decimal(0)
            while groups and groups[-1][1] < size:
                smaller += groups.pop()[0]
            if not smaller and not in_words and groups:
                break
            groups.append(((smaller or ONE) * size, size))
            scale, other_scale = scale * size, other_scale * found[1][-1]
            end, room, last_word = found[0], size, text.lower[at : found[0]]
            continue
        if not room or (not in_words and text.folded[end:at] == "-"):
            break
        addend = _addend(text, at, in_words=in_words)
        if not addend or not 0 < addend[1] < room:
            break
        groups.append((addend[1], ONE))
        end, added = addend[0], True
        room = _room_after(addend[1]) if in_words else 0
    if end == quantity.end:
        return
    first, value = quantity.value, sum((amount for amount, _ in groups), Decimal(0))
    if added:
        quantity.digits = None
        quantity.parts = tuple(amount for amount, _ in groups)
        quantity.others = ()
        clipped = (
            len(groups) > 1 and groups[-1][0] < 10 < groups[-2][1] and text.lower[end - 2] != "零"
        )
        if text.lexicon.language == "zh" and clipped:
            # 一万五 is 15,000.
            quantity.others = (value + groups[-1][0] * (groups[-2][1] / 10 - 1),)
    else:
        # Nobody writes 4.3 million as "4.300 millones".
        grouped = quantity.parts and first % 10 == 0 and first >= 1000
        others = [] if grouped else [other * scale for other in quantity.others]
        if other_scale != scale:
            others.append(first * other_scale)
        second = ALSO_SCALES.get((text.lexicon.language, last_word))
        also_unit = last_word.rstrip(".") in text.lexicon.unit_names.entries  # Czech "mil"
        if scale == 12 or ((also_unit or second) and not text.counted_at(end)):
            others += first, first * (second or 1)
        quantity.others, quantity.parts, quantity.scale = tuple(others), (), scale
    quantity.value, quantity.end = value, end
