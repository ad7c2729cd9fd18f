"""A cell's formatted runs as marks. Each kind of emphasis in a row has one number."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from postedit import marks

Font = tuple[tuple[str, tuple[tuple[str, str], ...]], ...]
"""A run's properties, as element names with their attributes."""

_SWITCHES = frozenset(("b", "i", "u", "strike", "vertAlign"))
_OFF = frozenset(("0", "false", "none", "baseline"))
_BLACK = frozenset(
    (("theme", "1"), ("indexed", "8"), ("indexed", "64"), ("auto", "1"), ("auto", "true"))
) | {("rgb", "FF000000"), ("rgb", "00000000")}


class Run(NamedTuple):
    text: str
    font: Font = ()


Text = str | tuple[Run, ...]


def plain(text: Text) -> str:
    return text if isinstance(text, str) else "".join(run.text for run in text)


def joined(texts: Iterable[Text]) -> Text:
    """The texts of several cells, each on a line."""
    runs: list[Run] = []
    for text in filter(None, texts):
        runs += Run("\n"), *((Run(text),) if isinstance(text, str) else text)
    return tuple(runs[1:])


def marked_pair(src: Text, mt: Text) -> tuple[str, str]:
    if isinstance(src, str) and isinstance(mt, str):
        return marks.escape(src), marks.escape(mt)
    numbers = _numbers(src, mt)
    return _marked(src, numbers), _marked(mt, numbers)


def runs_for(output: str, src: Text, mt: Text) -> Text | None:
    """The cell that spells this target, or None if runs cannot: they are never nested or empty."""
    numbers = _numbers(src, mt)
    # The target's own fonts come last and win, since the source's may lack its script.
    fonts = {numbers.get(_emphasis(run.font), 0): run.font for run in _by_length(src)}
    fonts[0] = ()
    fonts |= {numbers.get(_emphasis(run.font), 0): run.font for run in _by_length(mt)}
    runs, number, position = [], 0, 0
    for mark in marks.MARK.finditer(output):
        runs.append(Run(marks.unescape(output[position : mark.start()]), fonts[number]))
        digits = mark[0].strip("</>")
        number = 0 if "/" in mark[0] else int(digits[:9])
        if number not in fonts:
            return None
        position = mark.end()
    runs.append(Run(marks.unescape(output[position:]), fonts[number]))
    text: Text = tuple(run for run in runs if run.text)
    if not any(run.font for run in runs):
        text = plain(text)
    return text if marked_pair(src, text)[1] == output else None


@lru_cache(maxsize=4096)
def _emphasis(font: Font) -> tuple[str, ...]:
    """Excel starts a run at every change of typeface or size too, which means nothing."""
    found = []
    for name, attributes in font:
        value = dict(attributes).get("val", "")
        if name in _SWITCHES and value not in _OFF:
            found.append(name + ("" if value in ("1", "true", "single") else value))
        elif name == "color" and not _BLACK.issuperset(attributes):
            found.append(f"color{attributes}")
    return tuple(sorted(found))


def _by_length(text: Text) -> list[Run]:
    return [] if isinstance(text, str) else sorted(text, key=lambda run: len(run.text))


def _kinds(text: Text) -> list[tuple[str, ...]]:
    """The kinds of emphasis in order. What covers a whole cell stands out from nothing."""
    runs: Iterable[Run] = () if isinstance(text, str) else text
    kinds = dict.fromkeys(_emphasis(run.font) for run in runs if run.text)
    return [kind for kind in kinds if kind] if len(kinds) > 1 else []


def _numbers(src: Text, mt: Text) -> dict[tuple[str, ...], int]:
    # Sorted, so that moving the target's runs does not renumber them.
    kinds = dict.fromkeys(_kinds(src) + sorted(_kinds(mt)))
    return {kind: number for number, kind in enumerate(kinds, 1)}


def _marked(text: Text, numbers: Mapping[tuple[str, ...], int]) -> str:
    if isinstance(text, str):
        return marks.escape(text)
    pieces = []
    runs = (run for run in text if run.text)
    for number, group in groupby(runs, key=lambda run: numbers.get(_emphasis(run.font))):
        content = marks.escape("".join(run.text for run in group))
        pieces.append(f"<{number}>{content}</{number}>" if number else content)
    return "".join(pieces)
