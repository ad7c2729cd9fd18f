"""Exact checks of one segment. A new rule is a function of a `Pair`, and a line in `RULES`."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from postedit.detect.pair import BATCH, Pair, Proof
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


def _apply(rules: Iterable[Rule], batch: Sequence[tuple[Pair, list[Finding | Proof]]]) -> None:
    for rule in rules:
        for pair, outcomes in batch:
            outcomes += rule(pair)


def _is_untranslated(outcome: Finding | Proof) -> bool:
    return isinstance(outcome, Finding) and outcome.kind == "untranslated"


def check_all(pairs: Sequence[Pair]) -> Iterator[list[Finding | Proof]]:
    """For each pair, what the rules find wrong and what they can show to be right."""
    for start in range(0, len(pairs), BATCH):
        batch: list[tuple[Pair, list[Finding | Proof]]] = [
            (pair, [missing] if (missing := extent.missing_side(pair)) else [])
            for pair in pairs[start : start + BATCH]
        ]
        whole = [(pair, outcomes) for pair, outcomes in batch if not outcomes]
        _apply(RULES, whole)
        _apply(WORD_RULES, [each for each in whole if not any(map(_is_untranslated, each[1]))])
        yield from (outcomes for _, outcomes in batch)


def check(pair: Pair) -> list[Finding | Proof]:
    return next(check_all([pair]))


def translatable(pair: Pair) -> bool:
    """False when there is nothing to translate and nothing wrong, as when both sides are empty."""
    if any(map(str.isalnum, pair.src)) or any(map(str.isalnum, pair.mt)):
        return True
    same_codes = MARK.findall(pair.segment.src) == MARK.findall(pair.segment.mt)
    return not same_codes or any(isinstance(outcome, Finding) for outcome in check(pair))
