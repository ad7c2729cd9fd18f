"""Whether the words around a number still fit once the number is repaired."""

import re
from decimal import Decimal

from postedit.detect.rules.quantities.amounts import is_hangul
from postedit.detect.rules.quantities.phrases import joins
from postedit.detect.rules.quantities.quantity import Quantity, Span
from postedit.detect.rules.quantities.text import Text
from postedit.patterns import lazy

_ARTICLE = lazy(r"\b(?:an?|az)\s+\W?$", re.IGNORECASE)
_ELIDED = lazy(r"(?:\b(?:de|le|la|que|du|ce|cet) |\w['’])$", re.IGNORECASE)
_ITALIAN_ARTICLE = lazy(r"(?i)(?:\b(?:il|al|d[ae]l|nel|sul|i|dei) |(?P<elided>l['’]|gli ))$")
_KOREAN_ENDINGS = "이가은는을를과와으로였라나랑다예야여"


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


def fits(text: Text, span: Span, new: str) -> bool:
    """Whether the words on both sides still sound right with `new` in this place."""
    start, end = span
    old, language, following = text.quote(span), text.lexicon.language, text.raw[end : end + 2]
    if language == "ja" and following[:1] == "つ":
        return len(new) == 1  # This counter stops at nine.
    italian = language == "it" and old[0].isdigit()
    if italian and (article := _ITALIAN_ARTICLE.search(text.raw, max(0, start - 7), start)):
        return bool(article["elided"]) == _starts_with_vowel(new) and new != "1"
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


def agrees(text: Text, target: Quantity, old: Decimal, new: Decimal) -> bool:
    """Whether the noun after the number keeps its form."""
    if target.role == "day" and text.lexicon.language in ("fr", "it") and 1 in (old, new):
        return False  # Only the first of a month is an ordinal.
    if target.role in ("year", "day", "month", "name", "code") or text.lexicon.cjk:
        return True
    abbreviated = target.unit_span and (
        target.unit_span[0] < target.start or len(text.quote(target.unit_span)) <= 2
    )
    if abbreviated and target.scale == 1:
        return True
    after = text.skip(target.digits[1] if target.digits else target.end)
    if not joins(text.raw[after : after + 1]):
        return True
    plural = text.lexicon.locale.plural_form
    return bool(plural(old) == plural(new))
