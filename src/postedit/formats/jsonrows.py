"""A JSON object on each line: reading one, and finding where its members stand."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from postedit.formats import limits
from postedit.formats.textfile import Line, TextFile, skip

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s\ufeff{:,]*")
_SPACE_AND_COLON = re.compile(r"\s*:\s*")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class Member(NamedTuple):
    name: str
    start: int
    value_start: int
    end: int


def parse_row(file: TextFile, line: Line) -> dict[str, Any] | None:
    """The object on this line, or None if the line is blank."""
    # Files that were joined with `cat` have byte-order marks in the middle.
    text = line.text.lstrip("\ufeff")
    if not text or text.isspace():
        return None
    if text.lstrip().startswith("["):
        raise file.fault(
            line.number,
            "a JSON list, not JSON Lines. Put one object on each line, as `jq -c '.[]'` does.",
        )
    try:
        row = json.loads(text)
    except RecursionError:
        raise limits.too_deep(file.path, line.number) from None
    except ValueError as error:
        cause = "a number is too long"
        if isinstance(error, json.JSONDecodeError):
            cause = f"{error.msg.removesuffix(' at')} at column {min(error.pos + 1, len(text))}"
        raise file.fault(
            line.number, f"not valid JSON ({cause}). Put one whole JSON object on each line."
        ) from None
    if not isinstance(row, dict):
        raise file.fault(line.number, "not a JSON object. Put one {…} on each line.")
    if text.count("[") + text.count("{") > limits.NESTING and _depth(row) > limits.NESTING:
        raise limits.too_deep(file.path, line.number)
    if _ESCAPED_SURROGATE.search(text):
        try:
            json.dumps(row, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise file.fault(
                line.number, "a \\u escape is half of a character. Complete it or remove it."
            ) from None
    return row


def members(text: str) -> Iterator[Member]:
    """The top-level members of a line that `parse_row` has accepted."""
    position = skip(_BETWEEN, text, 0)
    while text[position] == '"':
        name, name_end = _DECODER.raw_decode(text, position)
        value_start = skip(_SPACE_AND_COLON, text, name_end)
        _, end = _DECODER.raw_decode(text, value_start)
        yield Member(name, position, value_start, end)
        position = skip(_BETWEEN, text, end)


def _depth(row: dict[str, Any]) -> int:
    depth = 0
    level: list[Any] = [row]
    while level:
        depth += 1
        children = (c for v in level for c in (v.values() if isinstance(v, dict) else v))
        level = [child for child in children if isinstance(child, dict | list)]
    return depth
