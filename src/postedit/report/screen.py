"""Styled lines on a stream: colour and wrapping at a terminal, brackets anywhere else."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TextIO

from postedit.report.wording import printable

Styled = tuple[str, str]
"""A text and the name of its style."""

_STYLES = {
    "strong": "bold",
    "quiet": "dim",
    "gap": "dim",
    "command": "bold cyan",
    "critical": "bold underline red",
    "major": "bold underline yellow",
    "minor": "underline blue",
    "deleted": "strike red",
    "inserted": "bold underline green",
    "is.critical": "bold red",
    "is.major": "yellow",
    "is.minor": "blue",
    "is.fixed": "green",
    "is.flagged": "yellow",
    "is.failed": "bold magenta",
}
# Not every terminal can strike text out, so a diff keeps its brackets in colour too.
_DIFF_BRACKETS = {"deleted": ("[-", "-]"), "inserted": ("{+", "+}")}
_BRACKETS = _DIFF_BRACKETS | dict.fromkeys(("critical", "major", "minor"), ("[[", "]]"))


class Line(NamedTuple):
    label: Styled = ("", "plain")
    body: Sequence[Styled] = ()


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._console = None
        if stream.isatty() or os.environ.get("FORCE_COLOR"):
            from rich.console import Console

            console = Console(file=stream)
            if console.color_system and not console.no_color:
                self._console = console

    def show(self, lines: Iterable[Line]) -> None:
        if self._console is None:
            for line in lines:
                parts = self._prepared([line.label, *line.body], _BRACKETS)
                self._stream.write("".join(text for text, _ in parts) + "\n")
            return

        from rich.text import Text

        for (label, label_style), body in lines:
            parts = self._prepared(body, _DIFF_BRACKETS)
            width = max(20, self._console.width - len(label))
            for row in Text.assemble(*parts).wrap(self._console, width):
                margin = (label, _STYLES.get(label_style, ""))
                self._console.print(Text.assemble(margin, row), soft_wrap=True)
                label = " " * len(label)

    def _prepared(
        self, parts: Iterable[Styled], brackets: dict[str, tuple[str, str]]
    ) -> Iterator[Styled]:
        """Safe texts with rich's styles."""
        # A console in a legacy code page must not end the run at the first foreign letter.
        encoding = self._stream.encoding or "utf-8"
        for text, style in parts:
            opening, closing = brackets.get(style, ("", ""))
            safe = printable(text).encode(encoding, "backslashreplace").decode(encoding)
            yield from ((opening, "dim"), (safe, _STYLES.get(style, "")), (closing, "dim"))
