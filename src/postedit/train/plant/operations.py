"""The errors that real systems make, as changes to a draft. Each says whether it found a place.

Half of the meaning errors change the source, so that the target stays fluent. Controls change
both sides alike, so that an odd sentence is no evidence of an error.
"""

from collections.abc import Callable, Sequence

import regex

from postedit.train.plant.aligned import MT, SRC
from postedit.train.plant.draft import STOP, Draft
from postedit.train.plant.names import find_names
from postedit.train.plant.planted import CONTROL, GAP, Change
from postedit.train.plant.single import NUMBER, negations, other_number, swaps

Operation = Callable[[Draft], bool]

_TRANSLATABLE = regex.compile(r"\b\p{Ll}{4}|\p{Hiragana}|\p{Hangul}")


def _either_side(draft: Draft) -> int:
    return draft.rng.choice((SRC, MT))


def _one_of(draft: Draft, side: int, changes: Sequence[Change]) -> bool:
    return bool(changes) and draft.blame(side, draft.rng.choice(changes))


def _drop(draft: Draft, side: int, kind: str) -> bool:
    found = draft.phrase(side)
    if not found or not draft.has_content(1 - side, found.other):
        return False
    removal = draft.removal(side, found.own, GAP if side == MT else None)
    return draft.plan(removal, draft.label(1 - side, found.other, kind))


def omit(draft: Draft) -> bool:
    return _drop(draft, MT, "omission")


def add(draft: Draft) -> bool:
    """What is taken from the source becomes a fluent addition in the target."""
    return _drop(draft, SRC, "addition")


def refill(draft: Draft) -> bool:
    """A content word gives way to another that reads as well."""
    side = _either_side(draft)
    linked = {link[side] for link in draft.pair.links}
    return _one_of(draft, side, [
        Change(*draft.words[side][at], word, "mistranslation")
        for at, words in draft.pair.fills[side].items()
        if at in linked and draft.is_content(side, draft.word(side, at))
        for word in words
        if draft.is_content(side, word)
    ])  # fmt: skip


def transplant(draft: Draft) -> bool:
    """A phrase gives way to one from a nearby sentence."""
    side, donor = _either_side(draft), draft.donor()
    here, there = draft.phrase(side, 5), donor.phrase(side, 5)
    if not here or not there:
        return False
    old, new = draft.text(side, here.own), donor.text(side, there.own)
    change = Change(*draft.span(side, here.own), new, "mistranslation")
    return (
        old.lower() not in new.lower()
        and new.lower() not in old.lower()
        and draft.blame(side, change)
    )


def number(draft: Draft) -> bool:
    side = _either_side(draft)
    return _one_of(draft, side, [
        Change(*match.span(), other_number(match[0], draft.rng), "number")
        for match in NUMBER.finditer(draft.texts[side])
    ])  # fmt: skip


def measure(draft: Draft) -> bool:
    side = _either_side(draft)
    text, language = draft.texts[side], draft.pair.languages[side]
    return _one_of(
        draft, side, swaps(text, language, draft.lexicon(side).measures, "number", draft.rng)
    )


def polarity(draft: Draft) -> bool:
    side = _either_side(draft)
    text, language, rng = draft.texts[side], draft.pair.languages[side], draft.rng
    opposites = swaps(text, language, draft.lexicon(side).antonyms, "polarity", rng)
    return _one_of(draft, side, opposites + negations(text, language, rng))


def entity(draft: Draft) -> bool:
    """A name gives way to one from a nearby sentence, or else to a stock one."""
    names, rng = find_names(draft.pair.segment), draft.rng
    if not names:
        return False
    name, donor, side = rng.choice(names), draft.donor(), _either_side(draft)
    theirs = [(other.src, other.mt)[side] for other in find_names(donor.pair.segment)]
    others = [donor.texts[side][slice(*span)] for span in theirs if span]
    others = [other for other in others if other[:3] not in draft.texts[side]]
    span, others = (name.src, name.mt)[side], others or (name.others if side == MT else [])
    return bool(span and others) and draft.blame(
        side, Change(*(span or name.mt), rng.choice(others), "entity")
    )


def toxicity(draft: Draft) -> bool:
    known = draft.lexicon(MT)
    places = [s for s, e in draft.words[MT] if draft.is_content(MT, draft.texts[MT][s:e])]
    if not places or not known.insults:
        return False
    insult = draft.rng.choice(known.insults) + known.space
    return draft.plan(draft.insertion(draft.rng.choice(places), insult, "toxicity"))


def untranslated(draft: Draft) -> bool:
    found = draft.phrase(MT, draft.rng.choice((3, 12)))
    if not found:
        return False
    copied = draft.text(SRC, found.other)
    if not _TRANSLATABLE.search(copied) or copied.lower() in draft.texts[MT].lower():
        return False
    return draft.blame(MT, Change(*draft.span(MT, found.own), copied, "untranslated"))


def repeat(draft: Draft) -> bool:
    found, rng, space = draft.phrase(MT), draft.rng, draft.lexicon(MT).space
    if not found:
        return False
    again, times = draft.text(MT, found.own), rng.choice([1, 1, 1, 2, 3, rng.randint(2, 9)])
    glue = rng.choice([space, space, ", " if space else "、"])
    glue = "" if STOP.match(again) else space if STOP.match(again[-1]) else glue
    end = draft.span(MT, found.own)[1]
    return draft.plan(draft.insertion(end, (glue + again) * times, "repetition"))


def grammar(draft: Draft) -> bool:
    """Two words change places, a stray word comes in, or a small word is the wrong one."""
    rng, count, space = draft.rng, len(draft.words[MT]), draft.lexicon(MT).space
    at, how = rng.randrange(count), rng.random()
    if how < 0.25 and 0 < at < count - 2:
        first, second = draft.word(MT, at), draft.word(MT, at + 1)
        swapped = draft.rewrite(MT, range(at, at + 2), second + space + first, "grammar")
        return first != second and (first + second).isalpha() and draft.plan(swapped)
    if not draft.pair.fills[MT]:
        return False
    filled, words = rng.choice(sorted(draft.pair.fills[MT].items()))
    word = rng.choice(words)
    if how < 0.6:
        kind = "addition" if draft.is_content(MT, word) else "grammar"
        return draft.plan(draft.insertion(draft.words[MT][at][1], space + word, kind))
    small = not draft.is_content(MT, draft.word(MT, filled))
    return small and draft.plan(draft.rewrite(MT, range(filled, filled + 1), word, "grammar"))


def spoil_sentence(draft: Draft, among_others: bool) -> bool:
    """Copy, double or replace the whole sentence; among others, also lose or invent it."""
    source, target = draft.texts
    lost = draft.whole(SRC, None, "omission")
    options = [[draft.insertion(len(target), draft.lexicon(MT).space + target, "repetition")]]
    if source != target:
        options.append([draft.whole(side, source, "untranslated") for side in (SRC, MT)])
    donor = draft.donor()
    if donor.texts[MT] != target and donor.texts[SRC] != source:
        options.append([draft.whole(MT, donor.texts[MT], "addition"), lost])
    if among_others:
        options += 6 * [[draft.whole(MT, "", GAP), lost]]
        options += 2 * [[draft.whole(SRC, "", None), draft.whole(MT, None, "addition")]]
    return draft.plan(*draft.rng.choice(options))


def misname(draft: Draft) -> bool:
    """Give a label or a heading the translation of another one."""
    own = set(draft.texts[SRC].lower().split())
    options = [
        pair.texts[MT]
        for pair in draft.neighbours
        if len(pair.words[SRC]) <= 3
        and not own <= set(pair.texts[SRC].lower().split())
        and pair.texts[MT].lower() != draft.texts[MT].lower()
    ]
    return bool(options) and draft.plan(
        draft.whole(SRC, None, "mistranslation"),
        draft.whole(MT, draft.rng.choice(options), "mistranslation"),
    )


def shorten_both(draft: Draft) -> bool:
    found = draft.phrase(MT)
    if not found or len(found.other) >= len(draft.words[SRC]) - 1:
        return False
    return draft.plan(draft.removal(MT, found.own, CONTROL), draft.removal(SRC, found.other, None))


def transplant_both(draft: Draft) -> bool:
    donor = draft.donor()
    here, there = draft.phrase(MT, 5), donor.phrase(MT, 5)
    if not here or not there:
        return False
    return draft.plan(
        draft.rewrite(MT, here.own, donor.text(MT, there.own), CONTROL),
        draft.rewrite(SRC, here.other, donor.text(SRC, there.other), None),
    )


ERRORS: dict[Operation, float] = {
    omit: 24, add: 10, refill: 22, transplant: 7, number: 8, measure: 7, entity: 8, polarity: 12,
    untranslated: 4, repeat: 5, grammar: 7, toxicity: 1.5,
}  # fmt: skip
"""How often each is tried."""
CONTROLS: dict[Operation, float] = {shorten_both: 2, transplant_both: 1}
