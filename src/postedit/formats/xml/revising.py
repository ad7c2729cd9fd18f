"""Line up an old target with a new one, so that annotations follow their words.

Both are lists of cells, where a cell is one character or one mark.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, groupby
from typing import NamedTuple

import regex

from postedit import marks


class Block(NamedTuple):
    """A stretch of the old cells, and what it became."""

    same: bool
    old_start: int
    old_end: int
    new_start: int
    new_end: int


def cells_of(marked: str) -> list[str]:
    cells: list[str] = []
    done = 0
    for mark in marks.MARK.finditer(marked):
        cells += marks.unescape(marked[done : mark.start()])
        cells.append(mark[0])
        done = mark.end()
    return cells + list(marks.unescape(marked[done:]))


def cell_at(marked: str, offset: int) -> int:
    """The index of the cell for an offset in marked text."""
    hidden = sum(
        min(offset, mark.end()) - mark.start() - 1
        for mark in marks.MARK.finditer(marked)
        if mark.start() < offset
    )
    return offset - hidden - sum(found.start() < offset for found in marks.ESCAPE.finditer(marked))


@cache
def _word() -> "regex.Pattern[str]":
    return regex.compile(r"(?:(?![\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}])\w)+|\X")


def _tokens(cells: list[str]) -> tuple[list[str], list[int]]:
    """Words and marks, and the cell at which each begins."""
    tokens: list[str] = []
    sizes: list[int] = []
    for is_text, group in groupby(cells, key=lambda cell: len(cell) == 1):
        run = list(group)
        found = _word().findall("".join(run)) if is_text else run
        tokens += found
        sizes += map(len, found) if is_text else [1] * len(found)
    return tokens, [0, *accumulate(sizes)]


def compare(old: list[str], new: list[str]) -> list[Block]:
    """Blocks of whole words, which are alternately the same and changed."""
    from rapidfuzz.distance import Levenshtein

    (old_tokens, old_at), (new_tokens, new_at) = _tokens(old), _tokens(new)
    blocks: list[Block] = []
    for step in Levenshtein.opcodes(old_tokens, new_tokens):
        old_start, old_end = old_at[step.src_start], old_at[step.src_end]
        new_start, new_end = new_at[step.dest_start], new_at[step.dest_end]
        same = step.tag == "equal"
        # A reviewer reads one changed phrase more easily than words with kept spaces between.
        after_kept = len(blocks) > 1 and blocks[-1].same
        if not same and after_kept and old[blocks[-1].old_start : old_start] == [" "]:
            blocks.pop()
        if not same and blocks and not blocks[-1].same:
            _, old_start, _, new_start, _ = blocks.pop()
        blocks.append(Block(same, old_start, old_end, new_start, new_end))
    return blocks


@dataclass(frozen=True)
class Alignment:
    """Where offsets in one list of cells fall in another."""

    blocks: list[Block]

    def span(self, start: int, end: int) -> tuple[int, int]:
        if not self.blocks:
            return 0, 0
        last = self.blocks[-1]
        # What covered the whole target still does.
        if start == 0 and end == last.old_end and end:
            return 0, last.new_end
        first = self._offset(start, bisect_right(self.blocks, start, key=_old_end))
        if start == end:
            return first, first
        return first, max(first, self._offset(end, bisect_left(self.blocks, end, key=_old_end)))

    def _offset(self, offset: int, index: int) -> int:
        block = self.blocks[min(index, len(self.blocks) - 1)]
        if offset >= block.old_end:
            return block.new_end
        return min(block.new_start + offset - block.old_start, block.new_end)


def _old_end(block: Block) -> int:
    return block.old_end


@dataclass(frozen=True)
class Revision:
    """The old and the new target in one list of cells, as tracked changes show them."""

    cells: list[str]
    deleted: list[tuple[int, int]]
    added: list[tuple[int, int]]
    from_old: Alignment
    from_new: Alignment


def revise(old: list[str], new: list[str]) -> Revision:
    blocks = compare(old, new)
    if not all(
        _balanced(old[block.old_start : block.old_end])
        and _balanced(new[block.new_start : block.new_end])
        for block in blocks
        if not block.same
    ):
        # A change cannot hold half of an element, so the whole target is replaced.
        blocks = [Block(False, 0, len(old), 0, len(new))]
    revision = Revision([], [], [], Alignment([]), Alignment([]))
    cells = revision.cells
    for same, old_start, old_end, new_start, new_end in blocks:
        start = len(cells)
        cells += old[old_start:old_end]
        middle = len(cells)
        if not same:
            cells += new[new_start:new_end]
            revision.deleted.extend([(start, middle)] if middle > start else [])
            revision.added.extend([(middle, len(cells))] if len(cells) > middle else [])
        end = len(cells)
        revision.from_old.blocks.append(Block(same, old_start, old_end, start, end))
        revision.from_new.blocks.append(
            Block(same, new_start, new_end, start if same else middle, end)
        )
    return revision


def _balanced(cells: list[str]) -> bool:
    depth = 0
    for cell in cells:
        if len(cell) > 1 and not cell.endswith("/>"):
            depth += -1 if cell.startswith("</") else 1
            if depth < 0:
                return False
    return depth == 0
