"""Why a new target makes no sense for its segment."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from postedit import marks
from postedit.formats.xml.inline import Syntax

NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(slots=True)
class Restrictions:
    """What a file demands of one target, beyond its length in characters."""

    protected: list[tuple[str, ...]] = field(default_factory=list)
    """Marked text that must stay, each in any one of its forms."""
    required: list[str] = field(default_factory=list)
    neighbours: list[tuple[str, str]] = field(default_factory=list)
    """Marks of which the second must be the next code after the first."""
    barred: dict[str, str] = field(default_factory=dict)
    """Marks of the source that the target may not gain, each with the reason."""
    max_bytes: int | None = None

    def __bool__(self) -> bool:
        lists = self.protected or self.required or self.neighbours or self.barred
        return bool(lists) or self.max_bytes is not None

    def broken_by(self, output: str) -> str | None:
        used = marks.MARK.findall(output)
        present = set(used)
        for forms in self.protected:
            if not any(form in output for form in forms):
                return f"the file protects {marks.strip(forms[0])!r} from change"
        for mark in self.required:
            if mark not in present:
                return f"the file does not let {mark} be deleted"
        for mark, reason in self.barred.items():
            if mark in present:
                return f"{mark} {reason}"
        openings = [mark for mark in used if not mark.startswith("</")]
        following = dict(pairwise(openings))
        for first, second in self.neighbours:
            if first in present and second in present and following.get(first) != second:
                return f"the file does not let {first} and {second} be reordered"
        if self.max_bytes is not None:
            size = len(marks.strip(output).encode())
            if size > self.max_bytes:
                return f"the target has {size} bytes, and the file allows {self.max_bytes}"
        return None


def fault_in_text(output: str, syntax: Syntax, present: str) -> str | None:
    """`present` is text that the file holds already, which shows that its tool can read it."""
    if not syntax.has_control_characters:
        for character in NOT_XML.findall(output):
            if character not in present:
                return f"XML cannot hold the character U+{ord(character):04X}"
    if syntax.codes_in_text and (found := syntax.codes_in_text.search(output)):
        return f"the text {found[0]} would be read as a code"
    return None


def fault_in_marks(src: str, mt: str, output: str) -> str | None:
    used = marks.MARK.findall(output)
    if not used:
        return None
    in_src, in_mt = marks.MARK.findall(src), marks.MARK.findall(mt)
    if used == in_mt:
        return None
    counts, available = Counter(used), Counter(in_src) | Counter(in_mt)
    for mark, count in counts.items():
        if mark not in available:
            return f"the segment has no code {mark}"
        if count > available[mark]:
            return f"{mark} occurs more often than in the source or the old target"
    if unpaired := _unpaired(used):
        return f"{unpaired} lacks its other half, or stands on the wrong side of it"
    # Some tools' pairs may overlap others, and one that does so in the file shows that it may.
    free = {*_overlapping(in_src), *_overlapping(in_mt)}
    if overlapping := _overlapping([mark for mark in used if _opening(mark) not in free]):
        return f"the pair {overlapping[0]} overlaps another"
    return _fault_in_strays(set(in_mt) - set(in_src), set(used))


def _opening(mark: str) -> str:
    return mark.replace("</", "<")


def _unpaired(used: list[str]) -> str | None:
    unclosed: Counter[str] = Counter()
    for mark in used:
        if not mark.endswith("/>"):
            unclosed[_opening(mark)] += -1 if mark.startswith("</") else 1
            if unclosed[_opening(mark)] < 0:
                return mark
    return next(iter(+unclosed), None)


def _overlapping(used: list[str]) -> list[str]:
    """The pairs that close while one that opened inside them is still open."""
    found: list[str] = []
    opened: list[str] = []
    closed: Counter[str] = Counter()
    for mark in used:
        if mark.startswith("</"):
            closed[_opening(mark)] += 1
            if opened[-1:] != [_opening(mark)]:
                found.append(_opening(mark))
            while opened and closed[opened[-1]]:
                closed[opened.pop()] -= 1
        elif not mark.endswith("/>"):
            opened.append(mark)
    return found


def _fault_in_strays(strays: set[str], used: set[str]) -> str | None:
    """Codes that the source lacks are numbered without gaps, so they must go from the last."""
    openings = sorted((m for m in strays if not m.startswith("</")), key=_number)
    for mark, later in pairwise(openings):
        if mark not in used and later in used:
            return f"the source has neither {mark} nor {later}, so remove both or keep both"
    return None


def _number(mark: str) -> int:
    return int(mark.strip("</>"))
