"""Each language's word lists, read from `words/LANGUAGE.toml` on first use.

A list is one string of entries with commas between them, in lower case:

    close, clos(ed|ing)     whole words or phrases, with alternatives in brackets
    hyper*, *n't            a star lifts the word boundary on its side
    ?left                   has other senses: evidence only against an unambiguous word
    ~lower                  no evidence, but a fair translation of the words that are

Unspaced languages have no word boundaries. The longest entry wins, so the list `harmless` can
take a phrase such as "right now" out of all the others.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from postedit.detect.pair import REMEMBERED
from postedit.languages import UNSPACED
from postedit.patterns import lazy

Strength = Literal["sure", "ambiguous", "weak"]
_STRENGTHS: Mapping[str, Strength] = {"?": "ambiguous", "~": "weak"}
_CHOICE = lazy(r"\(([^()]*)\)")
_Trie = dict[str, "_Trie"]


class Hit(NamedTuple):
    label: str
    strength: Strength
    start: int
    end: int


@cache
def data(lang: str) -> Mapping[str, Any]:
    """Empty for a language that has no file."""
    path = Path(__file__).parent / "words" / f"{lang}.toml"
    return tomllib.loads(path.read_text("utf-8")) if lang.isalpha() and path.is_file() else {}


def _spellings(entry: str) -> Iterator[str]:
    if choice := _CHOICE.search(entry):
        for option in choice[1].split("|"):
            yield from _spellings(entry[: choice.start()] + option + entry[choice.end() :])
    else:
        yield entry


def entries(listed: str) -> Iterator[str]:
    for entry in filter(None, map(str.strip, listed.split(","))):
        yield from _spellings(entry)


@cache
def word_set(lang: str, name: str) -> frozenset[str]:
    """A list of plain words."""
    return frozenset(entries(data(lang).get(name, "")))


def fold(text: str) -> str:
    """Lower case and plain apostrophes and spaces, at the same offsets."""
    if text.isascii():
        return text.lower()
    return text.replace("İ", "i").lower().replace("’", "'").replace("\u00a0", " ")


def _expression(node: _Trie) -> str:
    # Longer entries come first. An ending is stored as its own pattern, under a key of "\0…".
    ways = [re.escape(key) + _expression(rest) for key, rest in node.items() if key[0] != "\0"]
    ways += sorted((key[1:] for key in node if key[0] == "\0"), reverse=True)
    return ways[0] if len(ways) == 1 else f"(?:{'|'.join(ways)})"


class Lexicon:
    """Finds the entries of many labelled lists in one pass."""

    def __init__(self, lang: str, lists: Iterable[tuple[str, str]], *, weak: bool) -> None:
        self._spaced = lang not in UNSPACED
        self._labels: dict[str, dict[str, Strength]] = {}
        at_word_start: _Trie = {}
        anywhere: _Trie = {}
        for label, listed in [*lists, ("", data(lang).get("harmless", ""))]:
            for entry in entries(listed):
                strength = _STRENGTHS.get(entry[0], "sure")
                if strength == "weak" and not weak:
                    continue
                entry = entry.lstrip("?~")
                letters = entry.strip("*")
                self._labels.setdefault(letters, {})[label] = strength
                node = at_word_start if self._spaced and entry[0] != "*" else anywhere
                for letter in letters:
                    node = node.setdefault(letter, {})
                node["\0\\b" if self._spaced and entry[-1] != "*" else "\0"] = {}
        ways = [r"\b" + _expression(at_word_start)] if at_word_start else []
        ways += [_expression(anywhere)] if anywhere else []
        self._pattern = re.compile("|".join(ways) or "(?!)")

    def find(self, text: str) -> list[Hit]:
        return [
            Hit(label, strength, *match.span())
            for match in self._pattern.finditer(fold(text))
            for label, strength in self._labels[match[0]].items()
            if label
        ]


def _lists(lang: str, name: str) -> Iterator[tuple[str, str]]:
    """The lists under a dotted name, such as `modals` or `opposites.side.0`, by full name."""

    def walk(label: str, value: Any) -> Iterator[tuple[str, str]]:
        if isinstance(value, str):
            yield label, value
        else:
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                yield from walk(f"{label}.{key}", inner)

    top = name.partition(".")[0]
    for label, listed in walk(top, data(lang).get(top, {})):
        if f"{label}.".startswith(f"{name}."):
            yield label, listed


@cache
def _named(lang: str, name: str, weak: bool) -> Lexicon:
    return Lexicon(lang, _lists(lang, name), weak=weak)


def find(text: str, lang: str, name: str, *, weak: bool = True) -> list[Hit]:
    """Where the entries of the lists under this name occur."""
    return _named(lang, name, weak).find(text) if name.partition(".")[0] in data(lang) else []


@cache
def _watched(lang: str) -> Lexicon:
    names = ("modals", "opposites", "profane", "race")
    return Lexicon(lang, [found for name in names for found in _lists(lang, name)], weak=False)


@lru_cache(maxsize=REMEMBERED)
def _watch(text: str, lang: str) -> Mapping[str, list[Hit]]:
    by_name: dict[str, list[Hit]] = {}
    for hit in _watched(lang).find(text) if data(lang) else ():
        by_name.setdefault(hit.label.partition(".")[0], []).append(hit)
    return by_name


def watch(text: str, lang: str, name: str) -> list[Hit]:
    """The evidence of `modals`, `opposites`, `profane` or `race`. Their rules share one pass."""
    return _watch(text, lang).get(name, [])


def whole_word(text: str, hit: Hit, lang: str) -> tuple[int, int]:
    """The range of a hit, widened from a stem to its word."""
    start, end = hit.start, hit.end
    if lang not in UNSPACED:
        while start and text[start - 1].isalpha():
            start -= 1
        while end < len(text) and text[end].isalpha():
            end += 1
    return start, end
