"""A language's phrases, read from TOML and compiled when first used."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

UNBOUNDED = frozenset({"ja", "zh", "ko"})
"""Languages whose phrases are not whole words: they lack spaces, or attach their particles."""

_LETTERS = "a-zß-öø-ž"
"""Spelt out, since a range is tested much faster than a Unicode category."""
_NEVER = "(?!)"


def lower(text: str) -> str:
    """Lower case with straight apostrophes and plain spaces, at the same offsets."""
    if text.isascii():
        return text.lower()
    text = text.replace("İ", "i").replace("’", "'")
    return text.replace("\xa0", " ").replace("\u202f", " ").lower()


@cache
def read(path: Path) -> Mapping[str, Any]:
    import tomllib

    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}


class Table:
    """Patterns by dotted key. A key that the language lacks matches nothing."""

    def __init__(self, entries: Mapping[str, Any], lang: str) -> None:
        self.lang = lang
        self._entries = entries
        self._found: dict[str, Any] = {}
        self._compiled: dict[str, re.Pattern[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._entries)

    def get(self, key: str) -> Any:
        if key not in self._found:
            entry: Any = self._entries
            for part in key.split("."):
                entry = entry.get(part, {})
            self._found[key] = entry
        return self._found[key]

    def choice(self, key: str) -> str:
        """The entry as one group. A table's rows become named groups, tried in their order."""
        entry = self.get(key)
        if not entry:
            return _NEVER
        if isinstance(entry, dict):
            entry = [f"(?:{'|'.join(row)})(?P<_{name}>)" for name, row in entry.items()]
        pattern = entry if isinstance(entry, str) else "|".join(entry)
        # With no limit on a word, a long run of digits would be read again from each of them.
        return "(?:" + pattern.replace(r"\w+", r"\w{1,40}").replace(r"\w*", r"\w{0,40}") + ")"

    def whole(self, pattern: str) -> str:
        """The pattern, kept from matching inside a word."""
        if self.lang in UNBOUNDED:
            return pattern
        return rf"(?<![{_LETTERS}]){pattern}(?!(?<=[{_LETTERS}])[{_LETTERS}])"

    def __getitem__(self, key: str) -> re.Pattern[str]:
        if key not in self._compiled:
            self._compiled[key] = re.compile(self.whole(self.choice(key)))
        return self._compiled[key]


def row(match: re.Match[str]) -> str:
    """The name of the table's row that matched."""
    return (match.lastgroup or "")[1:]
