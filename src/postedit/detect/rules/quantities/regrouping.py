"""The same digits in other groups: `(12,14)` as `(12, 14)`, a phone number as others write it."""

import re

from postedit.detect.rules.quantities.conversions import units_clash
from postedit.detect.rules.quantities.quantity import REACH, Certainty, Quantity
from postedit.detect.rules.quantities.text import Text
from postedit.patterns import lazy

PART = "part"
"""The label of a number that was split from a longer one."""

_DIALLED = lazy(r"\+?[0-9](?:[-. ()/–‑]{0,3}[0-9]){5,19}")
_DECIMAL_OR_DATE = lazy(r"[0-9]+\.[0-9]+|(?:[0-9]{1,2}[./-]){1,2}[0-9]{4}|[0-9]{4}-[0-9]{4}")


def _dialled(text: Text) -> list[tuple[range, set[str]]]:
    """Each long run of digits, as dialled with and without a country code."""
    found = []
    for run in _DIALLED.finditer(text.folded):
        if not _DECIMAL_OR_DATE.fullmatch(run[0]):
            digits = re.sub("[^0-9]", "", run[0])
            codes = range(4 if run[0][0] == "+" else 1)
            found.append((range(*run.span()), {digits[code:].lstrip("0") for code in codes}))
    return found


def in_shared_runs(text: Text, quantities: list[Quantity], other: Text) -> list[Quantity]:
    """Those inside a phone or account number that the other side has too."""
    runs = _dialled(text) if quantities else []
    known = {form for _, forms in _dialled(other) for form in forms} if runs else set()
    inside = {at for places, forms in runs if forms & known for at in places}
    return [q for q in quantities if q.start in inside and q.role in ("", "code") and q.scale == 1]


def split(left: list[Quantity], rivals: list[Quantity], others: list[Quantity]) -> list[Quantity]:
    """`left`, with `12,14` or `3:15` as two numbers where the other side has both.

    `others` is the whole other side, and `rivals` what is unmatched of it.
    """
    if not any(quantity.parts for quantity in left):
        return left
    plain = (other for other in others if not other.parts or other.role == "time")
    whole = {r for other in plain for r in ((other.value,) if other.fixed else other.readings)}
    anywhere = whole | {part for other in others for part in other.parts}
    rival_roles = {rival.role for rival in rivals if rival.parts}
    found: list[Quantity] = []
    for quantity in left:
        # Two decimals, times or fractions differ even if they have the same parts.
        fractions = {"fraction", "slashed"} <= rival_roles | {quantity.role}
        # So do 1 250 000 and 1.250.00.
        malformed = len(quantity.parts) > 2 and {"", "code"} <= rival_roles | {quantity.role}
        alike = fractions or malformed or quantity.role in rival_roles - {"slashed"}
        known = whole if alike else anywhere
        # The 0 of 3:00 and the 1 of 1/3 ("a third") need not be written.
        least = 0 if not quantity.role else 1 if rival_roles else 2
        needed = [part for part in quantity.parts if part >= least]
        # 7,8 kg is not 7 lb 8 oz.
        other_measure = any(units_clash(quantity, rival) for rival in rivals[:REACH])
        if needed and known.issuperset(needed) and not (other_measure and not quantity.role):
            found += (
                Quantity(*quantity.span, part, Certainty.LIKELY, label=PART)
                for part in quantity.parts
            )
        else:
            found.append(quantity)
    return found
