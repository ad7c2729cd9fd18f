"""Noun phrases, found by their determiners and particles, and compared by their heads."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from postedit.detect.document.tables import UNBOUNDED, Table, lower, read
from postedit.detect.document.words import stemmer
from postedit.patterns import lazy

Determiner = Literal["said", "the", "a", ""]

_DETERMINERS: tuple[Determiner, ...] = ("said", "the", "a")
_REACH = 64
_MOST_WORDS = 5
_WORD = r"[^\W\d_][\w\-]{0,60}+"
_PIECES = lazy(rf"\b(?:[dl]|qu)'|{_WORD}|\S")
_GAP = lazy(r"[ \-']")
_HEAD_FIRST = frozenset({"fr"})
_CAPITALISED_NOUNS = frozenset({"de"})
_ANY_LONG_WORD = lazy(r"[^\W\d_]{6,}")


class Noun(NamedTuple):
    start: int
    end: int
    text: str
    """In lower case, without its determiner."""
    determiner: Determiner = ""
    lead: int = 0
    """Where its determiner starts, or else the noun itself."""


@cache
def grammar(lang: str) -> Table:
    return Table(read(Path(__file__).with_name("grammar.toml")).get(lang, {}), lang)


@cache
def has_grammar(lang: str) -> bool:
    return bool(grammar(lang))


@cache
def listed(lang: str, key: str) -> frozenset[str]:
    return frozenset((grammar(lang).get(key) or "").split())


def _determiners(lang: str) -> str:
    table = grammar(lang)
    return table.whole(f"(?:{'|'.join(f'(?P<{k}>{table.choice(k)})' for k in _DETERMINERS)})")


@cache
def _determiner(lang: str) -> re.Pattern[str]:
    return re.compile(_determiners(lang))


@cache
def _name(lang: str, at_end: bool) -> re.Pattern[str]:
    """A name with its marker, in a language without articles."""
    table = grammar(lang)
    start = r"(?<![가-힣])" if table.get("particle") else ""
    end = f"(?={table.choice('particle')}(?![가-힣])|[^가-힣 ]| ?\\(| 및|$)" if start else ""
    marker = f"(?:(?:(?P<said>{table.choice('said')})|(?P<a>{table.choice('a')})) ?)?"
    name = f"{start}{marker}(?P<name>{table.choice('name')})"
    return re.compile(name + ("$" if at_end else end))


def _named(match: re.Match[str]) -> Noun:
    determiner: Determiner = "said" if match["said"] else "a" if match["a"] else ""
    return Noun(*match.span("name"), match["name"], determiner, match.start())


@lru_cache(maxsize=1 << 14)
def _role(word: str, lang: str) -> Determiner | Literal["stop", "link", "word"]:
    if match := _determiner(lang).fullmatch(word):
        return next(name for name in _DETERMINERS if match[name])
    if word in listed(lang, "link"):
        return "link"
    return "stop" if word in listed(lang, "stop") or not word[0].isalpha() else "word"


def is_content(word: str, lang: str) -> bool:
    return _role(word, lang) == "word"


def ending_at(text: str, end: int, lang: str) -> Noun | None:
    """The noun phrase that ends at `end`, or just before it, in lower-case text."""
    while end and text[end - 1] == " ":
        end -= 1
    if lang in UNBOUNDED:
        match = _name(lang, True).search(text, max(0, end - 24), end)
        return _named(match) if match else None
    offset = max(0, end - _REACH)
    start, unlinked = end, None
    for count, word in enumerate(reversed(_PIECES.findall(text, offset, end))):
        role = _role(word, lang)
        at = text.rfind(word, offset, start)
        if role in _DETERMINERS and count:
            return Noun(start, end, text[start:end], role, at)
        if role not in ("word", "link") or count > _MOST_WORDS or (role == "link" and not count):
            break
        if role == "link" and unlinked is None:
            unlinked = start
        start = at
    start = start if unlinked is None else unlinked
    return Noun(start, end, text[start:end], "", start) if start < end else None


def ends_at(text: str, end: int, lang: str) -> bool:
    """Whether a name surely stops at `end`, and does not go on with another word."""
    if lang in UNBOUNDED:
        return not _name(lang, True).match(text[end : end + 1]) or bool(
            grammar(lang)["particle"].match(text, end)
        )
    following = _PIECES.search(text, end, end + _REACH)
    if text[end : end + 1].isalpha() or text.startswith("-", end):
        return False
    if following is None or lang in _CAPITALISED_NOUNS or following[0] in listed(lang, "verb"):
        return True
    return _role(following[0], lang) not in ("word", "link")


@cache
def _introduced(lang: str) -> re.Pattern[str]:
    words = rf"(?=(?P<words>(?:{_WORD}'? ?){{1,{_MOST_WORDS}}}))"
    return re.compile(rf"{_determiners(lang)} ?{words}")


@lru_cache(maxsize=1 << 14)
def _phrase(following: str, lang: str) -> str:
    """The start of the words after a determiner that is a noun phrase."""
    words: list[str] = []
    for word in following.split():
        if lang in _CAPITALISED_NOUNS and word[0].isupper():
            return following[: following.index(word) + len(word)].lower()
        word = word.lower()
        if _role(word, lang) in _DETERMINERS and len(words) > 1:
            words.pop()  # The word before a determiner is a verb.
        if not is_content(word, lang) or (words and word in listed(lang, "verb")):
            break
        words.append(word)
    if lang in _CAPITALISED_NOUNS:
        return ""
    if lang == "en":
        # A participle or an adverb after a noun opens a clause; before one, it is part of the name.
        for at, word in enumerate(words[1:], 1):
            if word.endswith(("ed", "ly")) and not word.endswith(("eed", "mbly", "pply", "bed")):
                return " ".join(words[:at])
        if len(words) > 1 and words[-1].endswith("ing") and words[-1] not in _NOUNS_IN_ING:
            words.pop()
    return " ".join(words)


_NOUNS_IN_ING = frozenset(
    {"housing", "casing", "bearing", "spring", "ring", "opening", "coating", "winding", "wiring",
     "coupling", "bushing", "string", "wing", "grating", "building", "setting", "timing"}
)  # fmt: skip


def phrases(text: str, lang: str) -> Iterator[Noun]:
    """The noun phrases that show themselves as such. Without a grammar, the long words."""
    low = lower(text)
    if lang in UNBOUNDED:
        yield from map(_named, _name(lang, False).finditer(low))
    elif has_grammar(lang):
        for match in _introduced(lang).finditer(low):
            start, end = match.span("words")
            if found := _phrase((text if lang in _CAPITALISED_NOUNS else low)[start:end], lang):
                kind: Determiner = "said" if match["said"] else "the" if match["the"] else "a"
                yield Noun(start, start + len(found), found, kind, match.start())
    else:
        yield from (Noun(*m.span(), m[0], "", m.start()) for m in _ANY_LONG_WORD.finditer(low))


@lru_cache(maxsize=1 << 14)
def key(noun: str, lang: str) -> tuple[str, ...]:
    """The stems or characters of a name, from its head outwards."""
    if lang in UNBOUNDED:
        return tuple(reversed(noun.replace(" ", "").replace("ー", "").removesuffix("들")))
    links = listed(lang, "link")
    words = [w for w in _GAP.split(noun) if w and w not in links]
    stems = tuple(map(stemmer(lang), words))
    return stems if lang in _HEAD_FIRST else stems[::-1]


@lru_cache(maxsize=1 << 14)
def related(one: str, other: str, lang: str) -> bool:
    """Whether two names share their head, or one is cut short from the other."""
    first, second = key(one, lang), key(other, lang)
    if not (first and second):
        return True
    if lang in UNBOUNDED:
        shared = Prefix.similarity(first, second)
        # Chinese names show no left edge, so a verb may have been taken for part of one.
        return shared >= min(len(first), len(second), 1 if lang == "zh" else 2)
    if lang in _HEAD_FIRST:
        contrast = grammar(lang)["contrast"]
        first, second = (key(contrast.sub("", name).strip(), lang) for name in (one, other))
        return not (first and second) or first[0] in second or second[0] in first
    if lang in _CAPITALISED_NOUNS:
        # A stemmer may cut a compound otherwise than its last part alone.
        short, long = sorted((one.split()[-1], other.split()[-1]), key=len)
        if short in long:
            return True
    shared = Postfix.similarity(first[0], second[0])
    return first[0] in second or second[0] in first or shared >= min(
        len(first[0]), len(second[0]), 5 if lang in _CAPITALISED_NOUNS else 99
    )  # fmt: skip


def reworded(one: str, other: str, lang: str) -> bool:
    """Whether related names differ next to the head: a cooling plate and a cold plate."""
    contrast = grammar(lang)["contrast"]
    first, second = (key(contrast.sub("", name).strip(), lang) for name in (one, other))
    if lang in _CAPITALISED_NOUNS:
        return bool(first and second) and first[0] not in second[0] and second[0] not in first[0]
    if lang == "zh" or Prefix.similarity(first, second) == min(len(first), len(second)):
        return False
    return lang in UNBOUNDED or (len(first) == len(second) and set(first) != set(second))
