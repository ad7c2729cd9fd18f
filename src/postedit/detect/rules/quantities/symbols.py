"""What stands beside a number that is otherwise right: its sign, bound, percent or currency."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from postedit.detect.rules.quantities import number_words
from postedit.detect.rules.quantities.conversions import rates_clash
from postedit.detect.rules.quantities.lexicon import by_word, listed
from postedit.detect.rules.quantities.matching import Couple, Matching
from postedit.detect.rules.quantities.phrases import Phrases
from postedit.detect.rules.quantities.quantity import Fault, Quantity
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.unit_words import TRACES
from postedit.detect.rules.quantities.units import dimensions
from postedit.patterns import lazy
from postedit.segment import Edit, Severity

_BEFORE = Phrases(by_word(number_words.BOUNDS_BEFORE))
_AFTER = Phrases(by_word(number_words.BOUNDS_AFTER))
_BOUND_SIGN = lazy("[≥≧⩾≤≦⩽<>]")
_NEGATION = lazy(r"\b(?:not|no|never|nicht|kein|pas)|n't|[不未없않안]|ない|ません|ず")


@cache
def _cues(words: str) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, listed(words))))


def _mentions(words: str, text: Text, quantity: Quantity) -> bool:
    return bool(_cues(words).search(text.lower, max(0, quantity.start - 80), quantity.end + 60))


def _sign(src: Text, source: Quantity, mt: Text, target: Quantity) -> Fault | None:
    signs = {source.sign, target.sign}
    if len(signs) == 1 or signs == {"+", ""} or not (source.digits and target.digits):
        return None
    signed, text, bare, bare_text = (
        (source, src, target, mt) if source.sign else (target, mt, source, src)
    )
    measured = dimensions(signed.units)
    if not bare.sign:
        lower = number_words.FROSTS if "temperature" in measured else number_words.FALLS
        if _mentions(number_words.TOLERANCES if "±" in signs else lower, bare_text, bare):
            return None
        if "-" in signs:
            start = signed.extent[0]
            # A hyphen may be a bullet or a dash, on either side.
            dash = text.raw[start] != "−" and not text.raw[start].isalpha()
            opens = not text.raw[max(0, start - 3) : start].strip()
            dashed = re.search("[-–—]", bare_text.raw[max(0, bare.extent[0] - 2) : bare.start])
            spoken = not bare_text.lexicon.well_covered
            if dashed or ("temperature" not in measured and ((dash and opens) or spoken)):
                return None
            if dash and not measured and text.raw[start - 1] not in " (=はがをに은는이가为是":
                return None
    repair: list[Edit] = []
    if target.sign_span and len(mt.quote(target.sign_span)) == 1:
        repair = (
            [Edit(*target.sign_span, source.sign)]
            if source.sign or "±" in signs or "temperature" in measured
            else []
        )
    elif not target.sign and (
        source.sign == "±" or measured & {"temperature", "voltage", "pressure"}
    ):
        written = src.quote(source.sign_span).strip() if source.sign_span else ""
        # After another sign, the lost one may have been turned into it.
        before = mt.raw[max(0, target.start - 2) : target.start].strip()[-1:]
        if before not in tuple("+±×/") and not (source.sign == "±" and before in tuple("~〜-–")):
            repair = [Edit(target.start, target.start, written if written in "-−" else source.sign)]
    sure = bool(measured) or "" not in signs or "±" in signs
    message = f"The source has {src.quote(source.extent)}."
    return Fault(
        "sign",
        "critical" if sure else "major",
        "mt",
        target.extent,
        message,
        0.95 if sure else 0.7,
        repair,
    )


class _Bound(NamedTuple):
    sign: str
    span: tuple[int, int]
    symbolic: bool


def _bound(text: Text, quantity: Quantity) -> _Bound | None:
    start, end = quantity.extent
    at = text.back(start)
    if before := _BEFORE.before(text.lower, at):
        return _Bound(before[1], (before[0], at), not text.lower[before[0]].isalpha())
    if after := _AFTER.after(text.lower, text.skip(end)):
        return _Bound(after[1], (text.skip(end), after[0]), False)
    return None


def _bounds(src: Text, source: Quantity, mt: Text, target: Quantity) -> Fault | None:
    old, new = _bound(src, source), _bound(mt, target)
    if not (old and new and (old.symbolic or new.symbolic)) or old.sign == new.sign:
        return None
    if not (old.symbolic and new.symbolic):
        if "=" in (old.sign, new.sign):
            return None
        worded, quantity = (mt, target) if old.symbolic else (src, source)
        if _NEGATION.search(worded.lower, max(0, quantity.start - 40), quantity.end + 30):
            return None
    repair = []
    if old.symbolic and new.symbolic:
        repair = [Edit(*new.span, src.quote(old.span))]
    flipped = {old.sign, new.sign} not in ({"≥", ">"}, {"≤", "<"})
    span = min(new.span[0], target.extent[0]), max(new.span[1], target.extent[1])
    message = f"The source has {old.sign} {src.quote(source.extent)}."
    return Fault("bound", "critical" if flipped else "major", "mt", span, message, 0.95, repair)


def _copied_point(src: Text, source: Quantity, mt: Text, target: Quantity) -> Fault | None:
    """`3.125 g` in French, where some readers take the point to part thousands."""
    if not (target.others and target.digits and source.digits and source.shares_unit(target)):
        return None
    written, lexicon = mt.quote(target.digits), mt.lexicon
    copied = written == src.quote(source.digits) and written[-4:-3] == src.lexicon.decimal == "."
    if not (copied and lexicon.marks_known and lexicon.decimal == "," and source.value < 1000):
        return None
    message = f"The decimal mark here is a comma, so {written} may be read as thousands."
    repair = [Edit(*target.digits, written.replace(".", ","))]
    return Fault("value", "major", "mt", target.extent, message, 0.7, repair)


def _lost_units(matching: Matching) -> Iterator[tuple[Couple, str]]:
    """A percent or currency sign with no trace in the target."""
    for source, target in matching.same:
        if source.unit_span and not target.units and source.digits and target.digits:
            for dimension in dimensions(source.units) & {"share", "money"}:
                yield (source, target), dimension


def faults(matching: Matching) -> Iterator[tuple[Quantity, Fault]]:
    """Each with the target quantity that it concerns."""
    src, mt = matching.src, matching.mt
    bounded = _BOUND_SIGN.search(src.folded) or _BOUND_SIGN.search(mt.folded)
    for source, target in matching.same:
        fault = _sign(src, source, mt, target) if source.sign or target.sign else None
        if not fault and rates_clash(source, target):
            message = f"The source has {src.quote(source.extent)}."
            fault = Fault("unit", "critical", "mt", target.extent, message, 0.9)
        fault = fault or _copied_point(src, source, mt, target)
        if bounded and not fault:
            fault = _bounds(src, source, mt, target)
        if fault:
            yield target, fault
    lost = list(_lost_units(matching))
    if not lost or not mt.lexicon.well_covered:
        return
    kept = dimensions(tuple({unit for target in matching.target for unit in target.units}))
    kept |= {name for name, words in TRACES.items() if _cues(words).search(mt.lower)}
    for (source, target), dimension in lost:
        if dimension not in kept and len(dimensions(source.units)) == 1:
            message = f"The source has {src.quote(source.extent)}."
            severity: Severity = "major" if dimension == "share" else "minor"
            yield target, Fault("symbol", severity, "mt", target.extent, message, 0.6)
