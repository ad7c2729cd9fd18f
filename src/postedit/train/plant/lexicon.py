"""What the recipes know of each language, read from `languages.toml`."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import regex

from postedit.languages import UNSPACED, base

_INSIDE_WORD = r"[\p{L}\p{M}\p{N}'’-]"


class Swaps:
    """Groups of expressions, any of which can stand for another of its group."""

    def __init__(self, groups: str, fused: bool) -> None:
        self._others: dict[str, list[str]] = {}
        edge = {True: "", False: _INSIDE_WORD}
        patterns: dict[str, str] = {}
        for group in groups.split():
            one_way = ">" in group
            members = regex.split("[/>]", group.replace("_", " "))
            for member in members[:1] if one_way else members:
                text = member.strip("*")
                others = [other.strip("*") for other in members if other != member]
                self._others.setdefault(text.casefold(), []).extend(others)
                before, after = (edge[fused or member[end] == "*"] for end in (0, -1))
                patterns[text] = "".join([
                    before and f"(?<!{before})",
                    regex.escape(text).replace("'", "['’]"),
                    after and f"(?!{after})",
                ])  # fmt: skip
        longest_first = sorted(patterns, key=len, reverse=True)
        self._pattern = regex.compile(
            "|".join(patterns[text] for text in longest_first) or "(?!)", regex.IGNORECASE
        )

    def find(self, text: str) -> Iterator[tuple[int, int, list[str]]]:
        """Each expression's range, with what could replace it, capitalised as it is."""
        for match in self._pattern.finditer(text):
            others = self._others.get(match[0].casefold().replace("’", "'"))
            if others and not (match[0].isupper() and len(match[0]) > 1):
                capital = match[0][0].isupper()
                yield *match.span(), [capitalised(o) if capital else o for o in others]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Lexicon:
    space: str
    """What stands between two words."""
    negate: Swaps
    affirm: Swaps
    antonyms: Swaps
    measures: Swaps
    idioms: Swaps
    function_words: frozenset[str]
    content: "regex.Pattern[str]"
    names: tuple[str, ...]
    titles: frozenset[str]
    insults: tuple[str, ...]

    def is_content(self, word: str) -> bool:
        return bool(self.content.fullmatch(word)) and word.lower() not in self.function_words


@cache
def tables() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("languages.toml").read_text("utf-8"))


@cache
def lexicon(tag: str) -> Lexicon:
    """An unknown language gets the defaults, which serve numbers, names, omissions and loops."""
    language = base(tag)
    entry = {**tables()["default"], **tables().get(language, {})}
    fused = entry["fused"] or language in UNSPACED
    pairs = [pair.split("/") for pair in entry["negation"].split() if "/" in pair]
    negate = " ".join(f"{plain}>{negative}" for plain, negative in pairs)
    affirm = " ".join(f"{negative}>{plain}" for plain, negative in pairs)
    return Lexicon(
        space="" if language in UNSPACED else " ",
        negate=Swaps(negate, fused),
        affirm=Swaps(f"{affirm} {entry['negators']}", fused),
        antonyms=Swaps(entry["antonyms"], fused),
        measures=Swaps(entry["measures"], fused),
        idioms=Swaps(" ".join(f"{idiom}>" for idiom in entry["idioms"].split()), fused),
        function_words=frozenset(entry["function"].split()),
        content=regex.compile(entry["content"]),
        names=tuple(entry["names"].split()),
        titles=frozenset(entry["titles"].split()),
        insults=tuple(entry["insults"].split()),
    )
