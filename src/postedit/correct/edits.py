"""What an edit changed, and whether the findings justify it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import regex
from rapidfuzz.distance import Indel

from postedit.chat import count_tokens
from postedit.correct.guards import PLACEHOLDER
from postedit.marks import MARK
from postedit.segment import Finding

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_TOKEN = regex.compile(rf"(?V1){MARK.pattern}|[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+|\S")
_UNSPACED_TOKEN = regex.compile(f"[{_UNSPACED}]")
_CHARACTERS_A_WORD = 3
_REACH = 2 * _CHARACTERS_A_WORD
"""An article, ending or particle may change up to two words from a marked span."""
_SAME_PLACE = 12
_LETTER = regex.compile(r"[\p{L}\p{M}\p{N}]")
_SYLLABLE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
_RUNS = (8, 4)
"""So many letters, or syllables, in a row seldom match by chance."""
_FEW_TOKENS = 5


@dataclass(frozen=True, slots=True)
class Hunk:
    """`old[start:end]` became `text`."""

    start: int
    end: int
    text: str


def hunks(old: str, new: str) -> list[Hunk]:
    """The differences in whole words, or in characters for scripts without spaces."""
    before, after = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
    blocks = Indel.editops([t[0] for t in before], [t[0] for t in after]).as_matching_blocks()
    found = []
    i = j = 0
    for block in blocks:
        if block.a > i or block.b > j:
            start = before[i].start() if block.a > i else before[i - 1].end() if i else 0
            end = before[block.a - 1].end() if block.a > i else start
            text = new[after[j].start() : after[block.b - 1].end()] if block.b > j else ""
            found.append(Hunk(start, end, text))
        i, j = block.a + block.size, block.b + block.size
    return found


def _zones(old: str, findings: Iterable[Finding]) -> bytearray:
    """For each character, and for the end: whether it is in or next to a marked span."""
    tokens = list(_TOKEN.finditer(old))
    starts, ends = [t.start() for t in tokens], [t.end() for t in tokens]
    near = bytearray(len(old) + 1)
    for finding in findings:
        if finding.side == "mt":
            before, after = bisect_right(ends, finding.start), bisect_left(starts, finding.end)
            left = _within_reach(tokens[max(0, before - 2 * _REACH) : before][::-1])
            right = _within_reach(tokens[after : after + 2 * _REACH])
            start = left[-1].start() if left else 0
            end = right[-1].end() if right else len(old)
            near[start : end + 1] = b"\1" * (end + 1 - start)
    return near


def _within_reach(tokens: Sequence["regex.Match[str]"]) -> Sequence["regex.Match[str]"]:
    return tokens[: bisect_right(list(accumulate(_width(t[0]) for t in tokens)), _REACH)]


def _width(token: str) -> int:
    if not token[0].isalnum():
        return 0 if MARK.match(token) else 1
    return 1 if _UNSPACED_TOKEN.match(token) else _CHARACTERS_A_WORD


def strays(old: str, new: str, findings: Sequence[Finding]) -> bool:
    """Whether the edit changes text that no finding marks, beyond the agreement beside it."""
    near = _zones(old, findings)
    outside = [h for h in hunks(old, new) if not all(near[h.start : max(h.end, h.start + 1)])]
    # A finding in the source cannot say where its words belong, so each allows one insertion,
    # which may rework a word or two where it lands.
    insertions = sum(finding.side == "src" for finding in findings)
    for hunk in outside:
        removed = list(_TOKEN.finditer(old, hunk.start, hunk.end))
        if not hunk.text or len(_within_reach(removed)) < len(removed):
            return True
    # A diff splits one insertion in two where it repeats a word beside it.
    gaps = (b.start - a.end for a, b in pairwise(outside))
    return bool(outside) and 1 + sum(gap > _SAME_PLACE for gap in gaps) > insertions


def letters(text: str) -> str:
    """The text without case, spaces or punctuation."""
    return "".join(letter.lower()[0] for letter in _LETTER.findall(text))


def adds_words(old: str, new: str) -> bool:
    return any(len(letters(h.text)) > len(letters(old[h.start : h.end])) for h in hunks(old, new))


def deleted_share(old: str, new: str, findings: Sequence[Finding]) -> float:
    """How much of the text is gone without a replacement, where no finding marks it."""
    marked = {i for f in findings if f.side == "mt" for i in range(f.start, f.end)}
    deleted = 0
    for hunk in hunks(old, new):
        unmarked = letters("".join(old[i] for i in range(hunk.start, hunk.end) if i not in marked))
        # A short placeholder may take the place of the words that it was translated into.
        if len(letters(hunk.text)) < len(unmarked) / 3 and not PLACEHOLDER.search(hunk.text):
            deleted += len(unmarked) - len(letters(hunk.text))
    # A diff also deletes what only moved.
    return min(deleted, len(letters(old)) - len(letters(new))) / max(1, len(letters(old)))


def rewritten_share(old: str, new: str, findings: Sequence[Finding]) -> float:
    """How much of the text that no finding marks is gone. Text that only moved is not gone."""
    near = _zones(old, findings)
    places = [letter.start() for letter in _LETTER.finditer(old)]
    old_letters, new_letters = letters(old), letters(new)
    runs = {new_letters[i : i + n] for n in _RUNS for i in range(len(new_letters))}
    kept = bytearray(len(places))
    for i, letter in enumerate(old_letters):
        length = _RUNS[bool(_SYLLABLE.match(letter))]
        if i + length <= len(places) and old_letters[i : i + length] in runs:
            kept[i : i + length] = b"\1" * length
    unmarked = [i for i, place in enumerate(places) if not near[place]]
    lost = [old_letters[i] for i in unmarked if not kept[i]]
    # In a short segment, a word or two are a large share and still no rewriting.
    return len(lost) / len(unmarked) if count_tokens("".join(lost)) > _FEW_TOKENS else 0.0


def carried(findings: Iterable[Finding], old: str, new: str) -> list[Finding]:
    """The findings on `old` that the edit left alone, with their offsets in `new`."""
    operations = Indel.opcodes(old, new)
    kept = []
    for finding in findings:
        if finding.side == "src":
            kept.append(finding)
            continue
        for same in operations:
            if (
                same.tag == "equal"
                and same.src_start <= finding.start <= finding.end <= same.src_end
            ):
                shift = same.dest_start - same.src_start
                kept.append(replace(finding, start=finding.start + shift, end=finding.end + shift))
                break
    return kept
