"""Placeholders that were lost, added, changed, damaged or put in the wrong order.

This reads the segment's own text: a full-width `％` is the same to a reader, but not to printf.
"""

import re
from collections import Counter
from collections.abc import Iterator

from rapidfuzz import fuzz

from postedit.detect.pair import Pair, Proof
from postedit.detect.rules import damage, icu, literals, scripts, slots
from postedit.detect.rules.slots import Slot
from postedit.patterns import lazy
from postedit.segment import Edit, Finding, Side

_SIGN = lazy(r"%|\{|\$|&|\[/|\\n")
_PERCENT = lazy(r"%%|%")


def _fault(
    pair: Pair, side: Side, span: tuple[int, int], message: str, check: str, *repair: Edit
) -> Finding:
    check = f"placeholder.{check}"
    return pair.finding(
        "placeholder", "major", side, span, message, check=check, repair=repair, raw=True
    )


def _surplus(these: list[Slot], those: list[Slot]) -> list[Slot]:
    """A named argument may be used more or less often; the others are used up in turn."""
    supply: dict[tuple[str, str, str], int] = {}
    for slot in those if these else ():
        supply[slot.key] = supply.get(slot.key, 0) + 1
    left = []
    for slot in these:
        if not supply.get(slot.key):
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


def _partners(missing: list[Slot], extra: list[Slot]) -> dict[Slot, Slot]:
    """The stranger that can only be a lost placeholder: one with a like name, or the last left."""

    def closest(slot: Slot, among: list[Slot]) -> Slot | None:
        scores = {
            other: fuzz.ratio(slot.name.lower(), other.name.lower())
            for other in among
            if slot.name and other.name
        }
        best = max(scores, key=scores.__getitem__, default=None)
        rivals = [score for other, score in scores.items() if other is not best]
        return best if best and scores[best] >= max(60, 20 + max(rivals, default=0)) else None

    lost = list({slot.key: slot for slot in missing}.values())
    strangers = list({slot.key: slot for slot in extra}.values())
    paired = {
        slot: best
        for slot in lost
        if (best := closest(slot, strangers)) and closest(best, lost) == slot
    }
    lost = [slot for slot in lost if slot not in paired]
    strangers = [slot for slot in strangers if slot not in paired.values()]
    if len(lost) == len(strangers) == 1 and (lost[0].name or len(missing) == len(extra)):
        paired[lost[0]] = strangers[0]
    return paired


def _replacement(pair: Pair, lost: Slot, span: tuple[int, int], check: str) -> Finding:
    text = lost.text
    if lost.family == "printf" and lost.name.isdigit() and "$" in pair.segment.mt[slice(*span)]:
        text = f"%{lost.name}${text[1:].rpartition('$')[2]}"
    message = (
        f"The placeholder {text} is damaged." if check == "damaged" else f"The source has {text}."
    )
    return _fault(pair, "mt", span, message, check, Edit(*span, text))


def _lost(pair: Pair, lost: Slot) -> Finding:
    message = f"The placeholder {lost.text} is missing."
    if pair.segment.src[lost.start : lost.end] == lost.text:
        return _fault(pair, "src", (lost.start, lost.end), message, "lost")
    if count := next((n for n in pair.segment.counts or () if n > 1), None):
        message += f" This form also serves {count}."
    return _fault(pair, "mt", (0, len(pair.segment.mt)), message, "lost")


def _bare_name(pair: Pair, lost: Slot, rest: str, extra: list[Slot]) -> list[Edit]:
    """A field without its braces, where its name cannot be a word of the target."""
    if extra or not re.fullmatch("[A-Za-z][A-Za-z_]{2,}", lost.name):
        return []
    home = scripts.of_language(pair.segment.tgt_lang)
    is_foreign = re.search("_|[a-z][A-Z]", lost.name) or (home and "Latn" not in home)
    found = list(re.finditer(rf"(?<![A-Za-z_{{}}(｛]){lost.name}(?![A-Za-z_{{}})｝])", rest))
    if not is_foreign or len(found) != 1 or lost.name in literals.prose(pair.src):
        return []
    return [Edit(*found[0].span(), lost.text)]


def _stutter(pair: Pair, extra: Slot) -> list[Edit]:
    """The cut for a placeholder that follows its twin, where the source has no two together."""
    twice = re.compile(rf"{re.escape(extra.text)}( ?{re.escape(extra.text)})")
    found = None if twice.search(pair.segment.src) else twice.search(pair.segment.mt)
    return [Edit(*found.span(1), "")] if found else []


def _dollars_lost(source: list[Slot], target: list[Slot]) -> dict[Slot, Slot]:
    """`%1s` for `%1$s` reads as a width, and the value is taken in turn."""
    numbered = {slot.text.replace("$", ""): slot for slot in source if slot.family == "printf"}
    texts = {slot.text for slot in source}
    return {s: numbered[s.text] for s in target if s.text in numbered and s.text not in texts}


def _differences(
    pair: Pair, missing: list[Slot], extra: list[Slot], target: list[Slot]
) -> Iterator[Finding]:
    sound = [(slot.start, slot.end) for slot in set(target) - set(extra)]
    rest = literals.blank(pair.segment.mt, sound, "\0")
    wanted = Counter(slot.text for slot in missing)
    searched = len(wanted) <= damage.MOST_SEARCHES and len(extra) <= 4 * damage.MOST_SEARCHES
    for lost in {slot.text: slot for slot in missing}.values() if searched else ():
        traces = damage.restorations(lost.text, rest) or _bare_name(pair, lost, rest, extra)
        # "20 % s" may be the trace of "%s", but with a second candidate nobody can say which.
        if not traces or (len(traces) > wanted[lost.text] and not lost.name):
            continue
        for edit in traces:
            # A trace may lie within a stranger, as that of `{name}` does in `{{name}}`.
            hit = [slot for slot in extra if slot.start < edit.end and edit.start < slot.end]
            extra = [slot for slot in extra if slot not in hit]
            span = (
                min([edit.start, *(s.start for s in hit)]),
                max([edit.end, *(s.end for s in hit)]),
            )
            is_other = any(s.family == lost.family and s.end > edit.end for s in hit)
            yield _replacement(pair, lost, span, "changed" if is_other else "damaged")
        rest = literals.blank(rest, [(edit.start, edit.end) for edit in traces], "\0")
        restored = {slot for slot in missing if slot.text == lost.text}
        if not lost.name:
            restored = set(sorted(restored, key=lambda slot: slot.start)[: len(traces)])
        missing = [slot for slot in missing if slot not in restored]
    partners: dict[Slot, Slot] = {}
    if searched and missing:
        unread = literals.blank(rest, [(slot.start, slot.end) for slot in extra], "\0")
        partners = _partners(missing, extra + slots.lookalikes(unread, missing, pair.segment.src))
    for lost, partner in partners.items():
        for slot in [slot for slot in extra if slot.key == partner.key] or [partner]:
            yield _replacement(pair, lost, (slot.start, slot.end), "changed")
    replaced = {slot.key for both in partners.items() for slot in both}
    yield from (
        _lost(pair, s) for s in {s.key: s for s in missing if s.key not in replaced}.values()
    )
    for slot in (slot for slot in extra if slot.key not in replaced):
        message = f"The source has no placeholder {slot.text} for this."
        copy = _stutter(pair, slot) if len(extra) == 1 and not missing else []
        yield _fault(pair, "mt", (slot.start, slot.end), message, "added", *copy)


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
        if text.count("%") == sum(slot.text.count("%") for slot in found):
            return []
        rest = literals.blank(text, [(slot.start, slot.end) for slot in found])
        return [match.span() for match in _PERCENT.finditer(rest) if match[0] == "%"]

    if (spans := strays(pair.segment.mt, target)) and not strays(pair.segment.src, source):
        for span in spans:
            repair = [Edit(*span, "%%")] if "%%" in pair.segment.src else []
            message = "In a format string, a percent sign is written %%."
            yield _fault(pair, "mt", span, message, "percent", *repair)


def _mixes_numbering(found: list[Slot]) -> bool:
    return {bool(slot.name) for slot in found if slot.family == "printf"} == {True, False}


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
        if segment.src.count("{") >= segment.mt.count("{"):  # "{source file}" is text.
            target = [slot for slot in target if slot.family != "field"]
    if in_icu:  # Branches come and go with the language, and a count may stand as `#`.
        if not icu.parse(segment.mt).balanced:
            return
        counted = {choice.head[1] for choice in icu.parse(segment.src).choices}
        source, target = ([s for s in side if s.name not in counted] for side in (source, target))
    if "$" in segment.src and (damaged := _dollars_lost(source, target)):
        for found, meant in damaged.items():
            yield _replacement(pair, meant, (found.start, found.end), "damaged")
        target = [
            slot._replace(name=damaged[slot].name) if slot in damaged else slot for slot in target
        ]
    numbered = {slot.family for slot in source + target if slot.name.isdigit()}
    mixed = _mixes_numbering(target) and not _mixes_numbering(source)
    if numbered:
        source, target, other = (
            slots.numbered_in_order(side, numbered) for side in (source, target, other)
        )

    required = _required(pair, source, other, target)
    missing = _surplus(required, target)
    extra = _surplus(target, source)
    if other:
        extra = min(extra, _surplus(target, other), key=len)
        extra = [slot for slot in extra if not slot.name or _surplus([slot], other)]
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
