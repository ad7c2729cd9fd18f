"""Faults that the text of a proposal shows by itself. Each guard gives a reason, or None."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import regex
from rapidfuzz import fuzz

from postedit import marks
from postedit.languages import base
from postedit.segment import Finding, Segment
from postedit.view import plain

PLACEHOLDER = regex.compile(
    r"%(?:\([\w.]+\)|\d+\$)?[-+#0]*\d*(?:\.\d+)?(?:ll?|hh?|z)?[sdifuxX@](?![a-z]{3})"
    r"|\{\{ ?[\w.]+ ?\}\}|[$%#]?\{[\w.]*(?:[:!][^{}\s]{0,20})?\}|\{\w+>|<\w+\}"
    r"|(?P<tag></?[A-Za-z][\w:-]*)(?=[\s/>])",
    regex.ASCII,
)
_NUMBER = regex.compile(r"\d+(?:(?:[,.'’٬\xa0\u202f ]\d{3}(?!\d))+)?")
_SENTENCE_END = regex.compile(
    r"[\p{Sentence_Terminal}…;:][\p{Pe}\p{Pf}\p{Pi}\"'\s]*$", regex.REVERSE
)
SENTENCE_BREAK = regex.compile(
    r"(?<=[。！？])(?=[^」』）”！？])"
    r"|(?<=(?:\w{3}|[^\p{Latin}\p{Cyrillic}\d])[.!?][\p{Pe}\p{Pf}\"]?)\s+(?!\p{Ll})"
)
COLON = regex.compile(r"[:：](?!\d|//)")
_TRAILS_OFF = regex.compile(r"…|\.\.\.")
_SCRIPTS = regex.compile(
    r"(?P<Latin>\p{Latin}+)|(?P<Cyrillic>\p{Cyrillic}+)|(?P<Hangul>\p{Hangul}+)"
    r"|(?P<Han>[\p{Han}\p{Hiragana}\p{Katakana}]+)|(?P<Arabic>\p{Arabic}+)|(?P<other>\p{L})"
)
_DIGITS_FOR_WORDS = frozenset({"ja", "zh", "yue", "ko"})
"""Languages in which a month or a small number word is rightly a digit on one side only."""
_LEAST_COPY = 20
_ABOUT_NUMBERS = ("number", "patent")
_BESIDE = 24
_TAIL = 16
_REST_OF_WORD = regex.compile(r"[\p{Ll}\p{Lu}]\p{Ll}+\W+\w")


def is_empty(output: str) -> str | None:
    return None if plain(output).text.strip() else "It is empty."


def is_cut_off(segment: Segment, output: str) -> str | None:
    source, draft, text = (marks.strip(t).rstrip() for t in (segment.src, segment.mt, output))
    unfinished = not _SENTENCE_END.search(text) or (
        _TRAILS_OFF.search(text) and not _TRAILS_OFF.search(f"{source} {draft}")
    )
    # A heading has no full stop to lose, but a cut shows in how its last word ends early.
    breaks_a_word = _ends_inside_a_word(draft, text)
    if breaks_a_word or (unfinished and all(map(_SENTENCE_END.search, (source, draft)))):
        return "It is cut off before the end of the sentence."
    return None


def _ends_inside_a_word(draft: str, text: str) -> bool:
    tail = text[-_TAIL:]
    start = draft.rfind(tail)
    rest = draft[start + len(tail) :]
    return start >= 0 and draft.count(tail) == 1 and bool(_REST_OF_WORD.match(tail[-1:] + rest))


def scripts(text: str) -> Counter[str | None]:
    """The bytes of text in each script."""
    weights: Counter[str | None] = Counter()
    for run in _SCRIPTS.finditer(marks.strip(text)):
        weights[run.lastgroup] += len(run[0].encode())
    return weights


def copies(segment: Segment, output: str, others: Iterable[Segment]) -> str | None:
    """Whether the proposal took in another segment's text, which its own source does not share."""
    draft, text = marks.strip(segment.mt).strip(), marks.strip(output).strip()
    for other in others:
        theirs = marks.strip(other.mt).strip()
        if len(theirs.encode(errors="replace")) < _LEAST_COPY:
            continue  # Short phrases recur by chance, and "Stop" and "Halt" may share one.
        taken_in = _holds(text, theirs) >= 90 and _holds(draft, theirs) < 80
        if taken_in and _holds(segment.src, other.src) < 75:
            return "It copies another segment."
    return None


def _holds(text: str, part: str) -> float:
    """How well, from 0 to 100, some stretch of the text matches the part."""
    if len(part) >= len(text) or len(part) > 2000:
        return 100 if part in text else fuzz.ratio(part, text)
    return fuzz.partial_ratio(part, text)


def _drift(
    wanted: Counter[str], old: Counter[str], new: Counter[str]
) -> tuple[list[str], list[str]]:
    """What the edit lost that the source has, and what it added that the source lacks."""
    return sorted((wanted & old) - new), sorted(new - (wanted | old))


def _complaint(noun: str, lost: Sequence[str], added: Sequence[str]) -> str | None:
    if lost:
        return f"It loses the {noun} {lost[0]}."
    return f"It adds the {noun} {added[0]}." if added else None


def breaks_codes(segment: Segment, output: str) -> str | None:
    found = (Counter(marks.MARK.findall(text)) for text in (segment.src, segment.mt, output))
    if complaint := _complaint("code", *_drift(*found)):
        return complaint
    new = _faulty_pairs(output) - _faulty_pairs(segment.src) - _faulty_pairs(segment.mt)
    return f"It leaves the code {min(new)}." if new else None


def _faulty_pairs(text: str) -> set[str]:
    faults = set()
    opened: list[tuple[str, int]] = []
    for mark in marks.MARK.finditer(text):
        name = mark[0].strip("</>")
        if not mark[0].startswith("</"):
            if not mark[0].endswith("/>"):
                opened.append((name, mark.end()))
        elif not opened or opened[-1][0] != name:
            faults.add(f"</{name}> out of order")
        elif not text[opened.pop()[1] : mark.start()].strip():
            faults.add(f"<{name}> empty")
    return faults | {f"<{name}> unclosed" for name, _ in opened}


def _placeholders(text: str) -> Counter[str]:
    found = PLACEHOLDER.finditer(text.replace("%%", ""))
    # Numbering the arguments, in order to move them, changes none of them.
    return Counter(f"{m[0]}>" if m["tag"] else regex.sub(r"^%\d+\$", "%", m[0]) for m in found)


def breaks_placeholders(segment: Segment, output: str) -> str | None:
    wanted = _placeholders(segment.src) | _placeholders(segment.other_src or "")
    return _complaint(
        "placeholder", *_drift(wanted, _placeholders(segment.mt), _placeholders(output))
    )


def _numbers(text: str) -> Counter[str]:
    spelt = _NUMBER.findall(PLACEHOLDER.sub(" ", marks.MARK.sub(" | ", text)))
    digits = ("".join(str(unicodedata.decimal(c, "")) for c in number) for number in spelt)
    # A time or a price says the same without its "00".
    return Counter(number.lstrip("0") or "0" for number in digits if number != "00")


def breaks_numbers(
    segment: Segment, output: str, before: Sequence[Finding], after: Sequence[Finding]
) -> str | None:
    """A backstop for the rules: digits may move only towards the source's."""
    wanted, old, new = map(_numbers, (segment.src, segment.mt, output))
    lost, added = _drift(wanted, old, new)
    faulted = (f for f in before if f.side == "mt" and f.kind in _ABOUT_NUMBERS)
    suspects = _numbers(" | ".join(finding.text for finding in faulted))
    lost = [number for number in lost if number not in suspects]
    if _number_findings(after) < _number_findings(before):
        # A rule has read the new number, so 100 million may stand for 1億.
        return _complaint("number", lost, [] if not _number_findings(after) else added)
    if _DIGITS_FOR_WORDS & {base(segment.src_lang), base(segment.tgt_lang)} and not old - new:
        added = [number for number in added if len(number) > 2 or int(number) > 12]
    if not new - old:
        # These stood for a source number in another form, such as 8 km for 5 miles, or 4 for four.
        marked = _numbers(" | ".join(f.text for f in before if f.side == "mt"))
        lost += sorted(set(old) - set(new) - set(marked) - set(wanted))
    return _complaint("number", lost, added)


def restores_without_number(before: Sequence[Finding], after: Sequence[Finding]) -> str | None:
    """The draft lacked the number too, but a passage put back without it would look whole."""

    def gaps(findings: Sequence[Finding]) -> list[Finding]:
        return [f for f in findings if f.kind == "omission" and f.side == "src"]

    def size(findings: Sequence[Finding]) -> int:
        return sum(f.end - f.start for f in gaps(findings))

    for number in (f for f in after if (f.kind, f.side, f.by) == ("number", "src", "rule")):
        beside = any(
            gap.start - _BESIDE <= number.start <= gap.end + _BESIDE for gap in gaps(before)
        )
        if beside and number.text[:1].isdigit() and size(after) < size(before):
            return f"It restores a passage without its number {number.text}."
    return None


def _number_findings(findings: Iterable[Finding]) -> int:
    return sum(f.kind in _ABOUT_NUMBERS and f.by == "rule" for f in findings)


def joins_lines(segment: Segment, output: str) -> str | None:
    """Lines may be wrapped anew, but a layout that the source and the draft share must stay."""
    source, draft, text = ("\n" in each.strip() for each in (segment.src, segment.mt, output))
    return "It loses the line breaks." if source and draft and not text else None


def is_too_long(segment: Segment, output: str) -> str | None:
    length = len(marks.strip(output))
    if segment.max_length and length > segment.max_length:
        return f"It has {length} characters, and the file allows {segment.max_length}."
    return None
