"""Placeholders that were lost, added, changed, damaged or put in the wrong order.

This reads the segment's own text: a full-width `％` is the same to a reader, but not to printf.
"""

import re
from collections import Counter
from collections.abc import Iterator

from rapidfuzz import fuzz

from postedit.detect.pair import Pair, Proof
from postedit.detect.rules import damage, icu, literals, slots
from postedit.detect.rules.slots import Slot
from postedit.segment import Edit, Finding, Side

_SIGN = re.compile(r"[%{$&]")
_PERCENT = re.compile(r"%%|%")


def _fault(
    pair: Pair, side: Side, span: tuple[int, int], message: str, check: str, *repair: Edit
) -> Finding:
    check = f"placeholder.{check}"
    return pair.finding(
        "placeholder", "major", side, span, message, check=check, repair=repair, raw=True
    )


def _surplus(these: list[Slot], those: list[Slot]) -> list[Slot]:
    """A named argument may be used more or less often; the others are used up in turn."""
    supply = Counter(slot.key for slot in those)
    left = []
    for slot in these:
        if supply[slot.key] == 0:
            left.append(slot)
        elif not slot.name:
            supply[slot.key] -= 1
    return left


def _required(pair: Pair, own: list[Slot], other: list[Slot], target: list[Slot]) -> list[Slot]:
    """What a plural form must show. The one for 1 alone may say "a"; one that serves 21 may not."""
    counts = pair.segment.counts
    if counts is None:
        return own
    fuller = max(own, other, key=lambda form: (len(form), any(s.may_be_count for s in form)))
    if len(counts) > 1 and set(counts) != {0, 1}:
        return fuller
    if not _surplus(fuller, target) or not _surplus(own, target):
        return own if _surplus(fuller, target) else fuller
    absent = _surplus(own, target)
    is_count = absent[0].may_be_count or len(own) == 1 or absent[0] in _surplus(own, other)
    if len(absent) == 1 and is_count and not _surplus(target, own + other):
        return [slot for slot in own if slot is not absent[0]]
    return own


def _partner(lost: Slot, missing: list[Slot], extra: list[Slot]) -> Slot | None:
    """The stranger in the target that can only be this placeholder, rewritten."""
    if len({slot.key for slot in missing}) == len({slot.key for slot in extra}) == 1:
        return extra[0] if len(missing) == len(extra) or lost.name else None

    def closest(slot: Slot, among: list[Slot]) -> Slot | None:
        named = [other for other in among if slot.name and other.name]
        scored = sorted(
            ((fuzz.ratio(slot.name.lower(), other.name.lower()), other) for other in named),
            key=lambda entry: -entry[0],
        )
        clear = scored and scored[0][0] >= 60 and all(s < scored[0][0] - 20 for s, _ in scored[1:])
        return scored[0][1] if clear else None

    best = closest(lost, extra)
    return best if best and closest(best, missing) == lost else None


def _differences(
    pair: Pair, missing: list[Slot], extra: list[Slot], target: list[Slot]
) -> Iterator[Finding]:
    mt = pair.segment.mt
    sound = [(slot.start, slot.end) for slot in set(target) - set(extra)]
    rest = literals.blank(mt, sound, "\0")
    wanted = Counter(slot.text for slot in missing)
    searched = len(wanted) <= damage.MOST_SEARCHES and len(extra) <= 4 * damage.MOST_SEARCHES
    unexplained: list[Slot] = []
    for lost in {slot.text: slot for slot in missing}.values():
        traces = damage.restorations(lost.text, rest) if searched else []
        # "20 % s" may be the trace of "%s", but with a second candidate nobody can say which.
        if not traces or (len(traces) > wanted[lost.text] and not lost.name):
            unexplained += [lost] * (1 if lost.name else wanted[lost.text])
            continue
        for edit in traces:
            # The trace of `{{name}}` in `{name}` and the like is also a stranger.
            hit = [slot for slot in extra if slot.start < edit.end and edit.start < slot.end]
            extra = [slot for slot in extra if slot not in hit]
            start = min([edit.start, *(slot.start for slot in hit)])
            end = max([edit.end, *(slot.end for slot in hit)])
            message = f"The placeholder {lost.text} is damaged."
            yield _fault(pair, "mt", (start, end), message, "damaged", Edit(start, end, lost.text))
        rest = literals.blank(rest, [(edit.start, edit.end) for edit in traces], "\0")
    strangers = list(extra)
    for lost in dict.fromkeys(unexplained):
        partner = _partner(lost, unexplained, extra) if searched and extra else None
        if partner is None:
            message = f"The placeholder {lost.text} is missing."
            if pair.segment.src[lost.start : lost.end] == lost.text:
                yield _fault(pair, "src", (lost.start, lost.end), message, "lost")
            else:
                count = next((n for n in pair.segment.counts or () if n > 1), None)
                why = f" This form also serves {count}." if count else ""
                yield _fault(pair, "mt", (0, len(mt)), message + why, "lost")
            continue
        for slot in (slot for slot in extra if slot.key == partner.key and slot in strangers):
            strangers.remove(slot)
            span, text = (slot.start, slot.end), lost.text
            if lost.family == "printf" and "$" in slot.text and lost.name.isdigit():
                text = f"%{lost.name}${text[1:].rpartition('$')[2]}"
            yield _fault(
                pair, "mt", span, f"The source has {lost.text}.", "changed", Edit(*span, text)
            )
    for slot in strangers:
        message = f"The source has no placeholder {slot.text} for this."
        yield _fault(pair, "mt", (slot.start, slot.end), message, "added")


def _order(
    pair: Pair, source: list[Slot], target: list[Slot], can_number: bool
) -> Iterator[Finding]:
    before, after = (
        [slot for slot in side if slot.family == "printf" and not slot.name]
        for side in (source, target)
    )
    forms = [slot.form for slot in before]
    if len(before) != len(after) or forms == [slot.form for slot in after]:
        return
    repair = []
    if can_number and len(set(forms)) == len(forms) and set(forms) == {s.form for s in after}:
        repair = [Edit(s.start, s.end, f"%{forms.index(s.form) + 1}${s.text[1:]}") for s in after]
    order = " ".join(slot.text for slot in before[:8])
    message = f"The values arrive in the order {order}. To reorder them, number them: %2$s."
    yield _fault(pair, "mt", (after[0].start, after[-1].end), message, "order", *repair)


def _stray_percent(pair: Pair, source: list[Slot], target: list[Slot]) -> Iterator[Finding]:
    """In a format string, a percent sign that is meant as one must be doubled."""

    def strays(text: str, found: list[Slot]) -> list[tuple[int, int]]:
        rest = literals.blank(text, [(slot.start, slot.end) for slot in found])
        return [match.span() for match in _PERCENT.finditer(rest) if match[0] == "%"]

    if not strays(pair.segment.src, source):
        for span in strays(pair.segment.mt, target):
            repair = [Edit(*span, "%%")] if "%%" in pair.segment.src else []
            message = "In a format string, a percent sign is written %%."
            yield _fault(pair, "mt", span, message, "percent", *repair)


def check(pair: Pair) -> Iterator[Finding | Proof]:
    segment = pair.segment
    if not _SIGN.search(segment.src + segment.mt + (segment.other_src or "")):
        return
    syntax, in_icu = slots.syntax(pair), icu.is_message(segment.src)
    source, target, other = (
        slots.read(text, syntax, in_icu=in_icu)
        for text in (segment.src, segment.mt, segment.other_src or "")
    )
    if not source and not other and not syntax.declared:
        # With no sign that this is a format string, only an unmistakable placeholder is one.
        target = [s for s in target if s.name.isascii() and (s.name or s.text in ("%s", "%@"))]
    if in_icu:  # Branches come and go with the language, and a count may stand as `#`.
        if not icu.parse(segment.mt).balanced:
            return
        counted = {choice.head[1] for choice in icu.parse(segment.src).choices}
        source, target = ([s for s in side if s.name not in counted] for side in (source, target))
    numbered = {slot.family for slot in source + target if slot.name.isdigit()}
    mixed = {bool(s.name) for s in target if s.family == "printf"} == {True, False}
    source, target, other = (slots.numbered_in_order(s, numbered) for s in (source, target, other))

    required = _required(pair, source, other, target)
    missing = _surplus(required, target)
    extra = min(_surplus(target, source), _surplus(target, other), key=len)
    extra = [slot for slot in extra if not slot.name or _surplus([slot], other)] if other else extra
    if missing or extra:
        yield from _differences(pair, missing, extra, target)
    else:
        yield from _order(pair, required, target, syntax.positional)
        if mixed and syntax.declared and "printf" in numbered:
            message = "Number all the placeholders, or none."
            yield _fault(pair, "mt", (target[0].start, target[-1].end), message, "order")
        if any(s.family == "printf" for s in source) and (syntax.declared or "%%" in segment.src):
            yield from _stray_percent(pair, source, target)
    faulty = {slot.key for slot in missing + extra}
    yield from (Proof("src", s.start, s.end) for s in source if s.key not in faulty)
    yield from (Proof("mt", s.start, s.end) for s in target if s.key not in faulty)
