"""Reference signs, with the noun that each belongs to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.nouns import Noun
from postedit.detect.document.tables import UNBOUNDED
from postedit.detect.patents.text import Text
from postedit.patterns import lazy

SIGN = lazy(r"(?<![a-z\d])[a-z]{0,2}\d{1,4}(?:[a-z]\d?)?(?![a-z\d])(?:['′″]{1,3}(?![a-z]))?")
_JOINER = r"[ ,;、/.~〜‐–-]{1,4}(?:(?:and|or|to|und|oder|bis|et|ou|à|및|내지) )?|[和或至]|及び|又は"
BRACKETED = lazy(rf"\( ?{SIGN.pattern}(?:(?:{_JOINER}){SIGN.pattern}){{0,24}} ?\)")
_BARE = lazy(rf"{SIGN.pattern}(?:(?:, ?|、| and | und | et | 및 |及び|和){SIGN.pattern}){{0,8}}")
_NOT_AFTER_SIGN = lazy(r"[.,:/]\d|[-‐–~〜×*/^]| ?[-–~〜×] ?\d| \d| (?:to|bis|à) \d")
_PLURAL = lazy(r"[^sui]s$")
_PLURAL_AFTER = lazy(r"(?: [a-z-]+)?? (?:[a-z]+[^sui\W]s|people|feet)\b")
_YEAR = lazy(r"(?:19|20)\d\d")


class Mention(NamedTuple):
    start: int
    end: int
    sign: str
    noun: Noun | None
    """None in a list of signs, where any of them may belong to an earlier noun."""
    bracketed: bool
    listed: bool


def spelling(sign: str) -> str:
    return sign.replace("′", "'").replace("″", "''")


def _mentions(text: Text, group: re.Match[str], noun: Noun | None) -> Iterator[Mention]:
    signs = list(SIGN.finditer(text.low, *group.span()))
    listed, bracketed = len(signs) > 1, group[0].startswith("(")
    for sign in signs:
        yield Mention(*sign.span(), spelling(sign[0]), None if listed else noun, bracketed, listed)


def _names_no_part(text: Text, noun: Noun) -> bool:
    words = text.wording["no_part"]
    if text.lang in UNBOUNDED:
        return bool(words.search(noun.text)) and not lexicon.head(noun.text, text.lang)
    return words.fullmatch(noun.text.rpartition(" ")[2]) is not None


def _counts(text: Text, noun: Noun, end: int) -> bool:
    """In "the rack supports 12 servers", what looks like a plural before the number is a verb."""
    following = _PLURAL_AFTER.match(text.low, end) if text.lang == "en" else None
    if not following or not _PLURAL.search(noun.text):
        return False
    return all(nouns.is_content(word, "en") for word in following[0].split())


def _bare_noun(text: Text, group: re.Match[str]) -> Noun | None:
    """The noun of a number without brackets, if the number is a sign and not an amount."""
    start, end = group.span()
    if not start or _NOT_AFTER_SIGN.match(text.low, end):
        return None
    if text.lang not in UNBOUNDED and text.low[start - 1] != " ":
        return None
    # "12a" is a sign although "12 A" is a current.
    if text.is_amount(end) or (group[0][-1] in "gmlsvwk" and text.is_amount(end - 1)):
        return None
    noun = nouns.ending_at(text.low, start, text.lang)
    if not noun or _names_no_part(text, noun) or _counts(text, noun, end):
        return None
    if lexicon.head(noun.text, text.lang):
        return noun
    several_digits = sum(map(str.isdigit, group[0])) > 1 and not _YEAR.match(group[0])
    return noun if several_digits and (noun.determiner or text.lang in UNBOUNDED) else None


def read(text: Text, taken: list[tuple[int, int]]) -> list[Mention]:
    """The signs outside the `taken` ranges, which are references to figures and the like."""
    mentions: list[Mention] = []
    busy = {at for start, end in taken for at in range(start, end)}
    for group in BRACKETED.finditer(text.low):
        if group.start() + 1 not in busy:
            noun = nouns.ending_at(text.low, group.start(), text.lang)
            if noun and noun.end > group.start() - 2 and _names_no_part(text, noun):
                noun = None
            mentions += _mentions(text, group, noun)
            busy.update(range(*group.span()))
    if text.has_grammar:
        for group in _BARE.finditer(text.low):
            if group.start() in busy:
                continue
            if noun := _bare_noun(text, group):
                mentions += _mentions(text, group, noun)
                continue
            # "The lid 52, 3 mm thick": only the first number is a sign.
            first = SIGN.match(text.low, group.start())
            if first and first.end() < group.end() and (noun := _bare_noun(text, first)):
                mentions += _mentions(text, first, noun)
    return sorted(mentions, key=lambda mention: mention.start)
