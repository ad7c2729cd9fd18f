"""Quantities, compared by value. See docs/quantities.md."""

import re
from collections.abc import Iterator

from postedit.detect.pair import Pair, Proof
from postedit.detect.rules import literals
from postedit.detect.rules.quantities import strays, swaps, symbols, verdicts
from postedit.detect.rules.quantities.calendar import as_date, mark_days
from postedit.detect.rules.quantities.lexicon import lexicon
from postedit.detect.rules.quantities.matching import Matching
from postedit.detect.rules.quantities.quantity import Quantity
from postedit.detect.rules.quantities.reader import (
    VULGAR_FRACTIONS,
    link_ranges,
    read_digits,
    settle_discounts,
)
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.words import has_words, read_words
from postedit.segment import Edit, Finding

_DIGIT = re.compile(rf"[\d{VULGAR_FRACTIONS}]")
_WIDE = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}


def _match(src: Text, source: list[Quantity], mt: Text, target: list[Quantity]) -> Matching:
    for text, quantities in ((src, source), (mt, target)):
        if len(quantities) > 1:
            mark_days(text, quantities)
            link_ranges(text, quantities)
    settle_discounts(source, mt)
    settle_discounts(target, src)
    if any(quantity.role == "day" for quantity in (*source, *target)):
        source = [field for quantity in source for field in as_date(src, quantity)]
        target = [field for quantity in target for field in as_date(mt, quantity)]
    return Matching(src, list(source), mt, list(target))


def _in_own_width(pair: Pair, edit: Edit) -> Edit:
    """The pair's text is folded to the usual width, but a repair keeps to the target's."""
    start, end = pair.views["mt"].span(edit.start, max(edit.end, edit.start + 1))
    wide = any("！" <= char <= "～" for char in pair.segment.mt[start:end])
    return Edit(edit.start, edit.end, edit.text.translate(_WIDE)) if wide else edit


def check(pair: Pair) -> Iterator[Finding | Proof]:
    """Findings for the quantities that differ, and a proof on both sides for each right one."""
    src_lexicon = lexicon(pair.segment.src_lang, pair.src)
    worded = has_words(pair.src, src_lexicon)
    if not (worded or _DIGIT.search(pair.src) or _DIGIT.search(pair.mt)):
        return
    src = Text(pair.src, src_lexicon, literals.spans(pair.src))
    mt = Text(pair.mt, lexicon(pair.segment.tgt_lang, pair.mt), literals.spans(pair.mt))
    source, target = read_digits(src), read_digits(mt)
    matching = None if worded else _match(src, source, mt, target)
    if matching is None or matching.lost or matching.added or matching.excused:
        matching = _match(src, read_words(src, source), mt, read_words(mt, target))

    beside = [*symbols.faults(matching), *swaps.faults(matching)]
    doubted = {quantity for quantity, _ in beside}
    for fault in (
        *(fault for _, fault in beside),
        *verdicts.wrong_units(matching),
        *verdicts.wrong_values(matching),
        *strays.faults(matching),
    ):
        yield pair.finding(
            "number",
            fault.severity,
            fault.side,
            fault.span,
            fault.message.replace("..", "."),
            check=f"quantity.{fault.check}",
            confidence=fault.confidence,
            repair=[_in_own_width(pair, edit) for edit in fault.repair],
        )
    for old, new in (*matching.same, *matching.converted):
        if new in doubted or "name" in (old.role, new.role) or old.sign != new.sign:
            continue
        # A unit that only one side is known to have stays open to the encoder.
        whole = bool(old.units) == bool(new.units) and old.fixed == new.fixed
        yield pair.proof("src", *(old.extent if whole else old.span))
        yield pair.proof("mt", *(new.extent if whole else new.span))
