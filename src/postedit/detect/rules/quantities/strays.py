"""Numbers that only one side has, graded by how often that is a real fault."""

from collections.abc import Iterator

from postedit.detect.rules.quantities import number_words
from postedit.detect.rules.quantities.matching import Matching
from postedit.detect.rules.quantities.quantity import PHRASE, Certainty, Fault, Quantity
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.units import dimensions
from postedit.detect.rules.quantities.verdicts import describe
from postedit.segment import Severity, Side

_SHORT_SEGMENT = 110
_EXPLANATORY = ((), ("year",), ("floor",), ("%",))
"""Translators add years, ages and shares of their own to make things clear."""


def _is_plain(matching: Matching, text: Text, quantity: Quantity, side: Side) -> bool:
    """Whether a short segment has lost or gained just this amount, or has another in its place."""
    if max(len(matching.src.raw), len(matching.mt.raw)) > _SHORT_SEGMENT:
        return False
    if quantity.role not in ("", "time", "fraction"):
        return False
    lost, added = (set(left) - matching.excused for left in (matching.lost, matching.added))
    if lost and added:
        return True
    if len(lost) + len(added) > 1:
        return False
    if side == "mt":
        return quantity.units not in _EXPLANATORY and matching.src.lexicon.well_covered
    if not matching.mt.lexicon.well_covered:
        unread = any(q.certainty is Certainty.POSSIBLE for q in matching.target)
        return bool(quantity.units) and not unread
    counted = text.folded[quantity.end : quantity.end + 2].strip().isalpha()
    return quantity.role == "time" or (counted and quantity.value > 2)


def _grade(matching: Matching, quantity: Quantity, side: Side) -> tuple[Severity, float] | None:
    """How much it means that the other side has no such number."""
    text, other = (matching.src, matching.mt)[:: 1 if side == "src" else -1]
    well_covered = other.lexicon.well_covered
    if quantity.role == "name":
        spelled_out = quantity.label in number_words.SPELLED_OUT_NAMES.split()
        return None if spelled_out or quantity.value < 10 else ("minor", 0.5)
    if quantity.certainty is not Certainty.SURE:
        if quantity.value <= 2 or quantity.role or quantity.label == PHRASE or not well_covered:
            return None
        measure = side == "src" and quantity.units and text.lexicon.well_covered
        return (
            ("major", 0.6)
            if measure and _is_plain(matching, text, quantity, side)
            else ("minor", 0.3)
        )
    if quantity.value <= 1 and quantity.value % 1 == 0 and not quantity.role:
        physical = dimensions(quantity.units) - {"duration", "floor"}
        return ("minor", 0.5) if physical and side == "src" else None
    if quantity.value == 2 and not well_covered:
        return None  # The language may have a dual.
    if quantity.value == 2 and text.lexicon.cjk and side == "mt":
        return "minor", 0.2
    unspoken = well_covered or quantity.value > 100 or quantity.value % 1
    if side == "src" and unspoken and (quantity.units or quantity.value > 12):
        return "major", 0.7
    return ("major", 0.6) if _is_plain(matching, text, quantity, side) else ("minor", 0.5)


def faults(matching: Matching) -> Iterator[Fault]:
    for quantity in matching.lost:
        if quantity not in matching.excused and (grade := _grade(matching, quantity, "src")):
            message = f"The translation lacks {describe(matching.src, quantity)}."
            yield Fault("missing", grade[0], "src", quantity.extent, message, grade[1])
    for quantity in matching.added:
        if quantity not in matching.excused and (grade := _grade(matching, quantity, "mt")):
            message = f"The source has no {describe(matching.mt, quantity)}."
            yield Fault("added", grade[0], "mt", quantity.extent, message, grade[1])
