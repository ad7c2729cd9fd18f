"""Quantities, compared by value. See docs/quantities.md."""

from collections.abc import Iterator
from decimal import Decimal

from postedit.detect.pair import Pair, Proof
from postedit.detect.rules import literals
from postedit.detect.rules.quantities import strays, swaps, symbols, verdicts
from postedit.detect.rules.quantities.calendar import as_date, mark_days
from postedit.detect.rules.quantities.clock import hours_as_times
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
from postedit.detect.rules.quantities.words import has_small_words, has_words, read_words
from postedit.patterns import lazy
from postedit.segment import Edit, Finding

_DIGIT = lazy(rf"[\d{VULGAR_FRACTIONS}]")
_WIDE = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}


def _match(src: Text, source: list[Quantity], mt: Text, target: list[Quantity]) -> Matching:
    for text, quantities in ((src, source), (mt, target)):
        if len(quantities) > 1:
            mark_days(text, quantities)
            link_ranges(text, quantities)
    roles = {quantity.role for quantity in (*source, *target)}
    for text, own, other_text, others in ((src, source, mt, target), (mt, target, src, source)):
        if text.lexicon.cjk:
            settle_discounts(own, other_text)
        if "time" in roles:
            hours_as_times(text, own, others)
    if "day" in roles:
        source = [field for quantity in source for field in as_date(src, quantity)]
        target = [field for quantity in target for field in as_date(mt, quantity)]
    return Matching(src, list(source), mt, list(target))


def in_own_width(pair: Pair, edit: Edit) -> Edit:
    """The pair's text is folded to the usual width, but a repair keeps to the target's."""
    start, end = pair.views["mt"].span(edit.start, max(edit.end, edit.start + 1))
    wide = any("！" <= char <= "～" for char in pair.segment.mt[start:end])
    return Edit(edit.start, edit.end, edit.text.translate(_WIDE)) if wide else edit


def values(raw: str, language: str) -> set[Decimal]:
    """Every number that a text may be saying, in digits or otherwise."""
    text = Text(raw, lexicon(language, raw))
    return {value for found in read_words(text, read_digits(text)) for value in found.readings}


def check(pair: Pair) -> Iterator[Finding | Proof]:
    """Findings for the quantities that differ, and a proof on both sides for each right one."""
    src_lexicon = lexicon(pair.segment.src_lang, pair.src)
    worded = has_words(pair.src, src_lexicon)
    # With only a "first" or a "second" in the source, all that counts is another in its place.
    faint = not (worded or _DIGIT.search(pair.src) or _DIGIT.search(pair.mt))
    if faint and not has_small_words(pair.src, src_lexicon):
        return
    mt_lexicon = lexicon(pair.segment.tgt_lang, pair.mt)
    if faint and not has_words(pair.mt, mt_lexicon):
        return
    src = Text(pair.src, src_lexicon, literals.spans(pair.src))
    mt = Text(pair.mt, mt_lexicon, literals.spans(pair.mt))
    source, target = read_digits(src), read_digits(mt)
    matching = None if worded or faint else _match(src, source, mt, target)
    if matching is None or matching.lost or matching.added or matching.excused:
        matching = _match(src, read_words(src, source), mt, read_words(mt, target))

    beside = [*symbols.faults(matching), *swaps.faults(matching)]
    doubted = {quantity for quantity, _ in beside}
    for fault in (
        *(fault for _, fault in beside),
        *verdicts.wrong_units(matching),
        *verdicts.wrong_values(matching),
        *(() if faint else strays.faults(matching)),
    ):
        yield pair.finding(
            "number",
            fault.severity,
            fault.side,
            fault.span,
            fault.message.replace("..", "."),
            check=f"quantity.{fault.check}",
            confidence=fault.confidence,
            repair=[in_own_width(pair, edit) for edit in fault.repair],
        )
    for old, new in (*matching.same, *matching.converted):
        if new in doubted or "name" in (old.role, new.role) or old.sign != new.sign:
            continue
        # A unit that only one side is known to have stays open to the encoder.
        whole = bool(old.units) == bool(new.units) and old.fixed == new.fixed
        yield pair.proof("src", *(old.extent if whole else old.span))
        yield pair.proof("mt", *(new.extent if whole else new.span))
