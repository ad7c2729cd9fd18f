"""Exact checks of one segment. A new rule is a function of a `Pair`, and a line in `RULES`."""

from collections.abc import Callable, Iterable

from postedit.detect.pair import Pair, Proof
from postedit.detect.rules import (
    entities,
    extent,
    icu,
    links,
    markdown,
    markup,
    modality,
    names,
    negation,
    opposites,
    placeholders,
    quantities,
    repetition,
    toxicity,
    untranslated,
)
from postedit.marks import MARK
from postedit.segment import Finding

Rule = Callable[[Pair], Iterable[Finding | Proof]]

RULES: tuple[Rule, ...] = (
    markup.check,
    markdown.check,
    entities.check,
    placeholders.check,
    icu.check,
    links.check,
    names.check,
    quantities.check,
    repetition.check,
    untranslated.check,
    toxicity.check,
    extent.proportion,
    extent.limit,
)
WORD_RULES: tuple[Rule, ...] = (negation.check, modality.check, opposites.check)
"""These conclude from a word's absence, so they need a target wholly in the target language."""


def check(pair: Pair) -> list[Finding | Proof]:
    """What the rules find wrong, and what they can show to be right."""
    if missing := extent.missing_side(pair):
        return [missing]
    outcomes = [outcome for rule in RULES for outcome in rule(pair)]
    if not any(isinstance(found, Finding) and found.kind == "untranslated" for found in outcomes):
        outcomes += [outcome for rule in WORD_RULES for outcome in rule(pair)]
    return outcomes


def translatable(pair: Pair) -> bool:
    """False when there is nothing to translate and nothing wrong, as when both sides are empty."""
    if any(map(str.isalnum, pair.src)) or any(map(str.isalnum, pair.mt)):
        return True
    same_codes = MARK.findall(pair.segment.src) == MARK.findall(pair.segment.mt)
    return not same_codes or any(isinstance(outcome, Finding) for outcome in check(pair))
