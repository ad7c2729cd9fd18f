"""Whether the target points back to a thing, or introduces it, where the source does."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.nouns import Noun
from postedit.detect.document.tables import UNBOUNDED
from postedit.detect.patents.signs import SIGN
from postedit.detect.patents.text import Sides, Text
from postedit.patterns import lazy
from postedit.segment import Finding, Severity

_SIGN_AFTER = lazy(rf" ?\(? ?({SIGN.pattern})")

_FEW_NAMES = 4

Thing = int | str
"""What is the same in all languages: a row of the lexicon, or a reference sign."""


class _Mentions:
    """How one side speaks of each thing."""

    def __init__(self, text: Text, in_claim: bool) -> None:
        self.text = text
        self.back = [noun for noun in text.nouns if self._points_back(noun, in_claim)]
        self.new = [noun for noun in text.nouns if noun.determiner in ("a", "")]

    def _points_back(self, noun: Noun, in_claim: bool) -> bool:
        if noun.determiner == "said":
            return True
        return in_claim and noun.determiner == "the" and not self.text.opens_with(noun)

    def things(self, noun: Noun) -> frozenset[Thing]:
        text, name = self.text, noun.text
        if text.lang == "zh" and (hits := lexicon.find(name, "zh")):
            name = name[: hits[0].end]  # A Chinese name runs on into its verb.
        meanings = lexicon.head(name, text.lang)
        sign = _SIGN_AFTER.match(text.low, noun.end)
        if sign and not text.is_amount(sign.end()):
            return frozenset({*meanings, sign[1]})
        return meanings

    @cached_property
    def pointed_to(self) -> Counter[Thing]:
        return Counter(thing for noun in self.back for thing in self.things(noun))

    @cached_property
    def otherwise(self) -> set[Thing]:
        """The things that also stand in some way other than being pointed back to."""
        text = self.text
        signs = Counter(SIGN.findall(text.low))
        found: set[Thing] = {sign for sign, n in signs.items() if n > self.pointed_to[sign]}
        found.update(thing for noun in self.new for thing in self.things(noun))
        covered = {at for n in self.back if self.things(n) for at in range(n.start, n.end)}
        for hit in lexicon.find(text.plain, text.lang):
            if hit.start not in covered:
                found |= lexicon.meanings(hit.term, text.lang)
        return found


def _finding(sides: Sides, severity: Severity, noun: Noun, message: str) -> Finding:
    return sides.finding("antecedent", severity, sides.mt, (noun.lead, noun.end), message)


def check(sides: Sides, in_claim: bool) -> Iterator[Finding]:
    if not (in_claim or nouns.grammar(sides.src.lang)["said"].search(sides.src.low)):
        return
    source, target = _Mentions(sides.src, in_claim), _Mentions(sides.mt, True)
    if source.back and target.new:
        found = list(_wrongly_new(sides, source, target, in_claim))
        yield from found or _one_too_new(sides, source, target)
    if in_claim and source.new and target.back and sides.src.lang not in UNBOUNDED:
        yield from _wrongly_known(sides, source, target)


def _is_claim(text: Text) -> bool:
    return text.has("independent") or text.has("label") or text.has("preceding")


def _is_preamble(text: Text, noun: Noun) -> bool:
    return text.opens_with(noun) and _is_claim(text)


def _wrongly_new(
    sides: Sides, source: _Mentions, target: _Mentions, in_claim: bool
) -> Iterator[Finding]:
    """Things that the source only points back to, and the target introduces."""
    said = {t for noun in source.back if noun.determiner == "said" for t in source.things(noun)}
    for noun in target.new:
        unmarked = not noun.determiner
        if unmarked and not (in_claim and said):
            continue
        things = target.things(noun)
        fewer = [thing for thing in things if target.pointed_to[thing] < source.pointed_to[thing]]
        if not fewer or _is_preamble(sides.mt, noun) or not things.isdisjoint(source.otherwise):
            continue
        # Languages without articles may leave the marker off a name that they repeat.
        if unmarked and (said.isdisjoint(fewer) or any(target.pointed_to[t] for t in things)):
            continue
        message = "The source points back to this, but the translation introduces it as new."
        yield _finding(sides, "minor" if unmarked and target.back else "major", noun, message)


def _next_word(text: Text, match: re.Match[str]) -> int:
    return match.end() + text.low.startswith(" ", match.end())


def _one_too_new(sides: Sides, source: _Mentions, target: _Mentions) -> Iterator[Finding]:
    """With unknown names, in a short claim: a known thing too few, and a new one in its place."""
    src, mt = sides.src, sides.mt
    clauses = [_next_word(mt, match) for match in mt.all("wherein")]
    if len(clauses) > 1 or (not clauses and _is_claim(mt)):
        return
    start = clauses[0] if clauses else 0
    opening = min((_next_word(src, match) for match in src.all("wherein")), default=0)
    back = [noun for noun in source.back if noun.lead >= opening]
    said, kept = {n.text for n in back}, {n.text for n in target.back if n.lead >= start}
    new = [
        noun
        for noun in target.new
        if noun.lead >= start and noun.determiner and not mt.is_owned(noun)
    ]
    articles = sum(noun.determiner == "a" for noun in source.new if noun.lead >= opening)
    if not len(kept) < len(said) <= _FEW_NAMES or articles >= len(new):
        return
    is_subject = back[0].lead == opening or src.wording["subject"].match(src.low, back[0].end)
    if not (is_subject and new[0].lead == start):
        # Elsewhere it must be the only new thing, and no name of the source may account for it.
        explained = not target.things(new[0]).isdisjoint(source.otherwise)
        if (
            explained
            or not clauses
            or src.lang not in UNBOUNDED
            or len(new) > 1
            or len(kept) + 1 != len(said)
        ):
            return
    message = "The source only points back to known things here, but this one is new."
    yield _finding(sides, "major", new[0], message)


def _wrongly_known(sides: Sides, source: _Mentions, target: _Mentions) -> Iterator[Finding]:
    """Things that the source introduces with an article, and the target only points back to."""
    new = {thing for noun in source.new for thing in source.things(noun)}
    for noun in target.back:
        # German and French use their definite articles more freely than English does.
        if noun.determiner == "the" and sides.mt.lang != "en":
            continue
        things = target.things(noun)
        more = any(target.pointed_to[t] > source.pointed_to[t] for t in things & new)
        if more and things.isdisjoint(target.otherwise) and not sides.mt.is_owned(noun):
            new -= things
            message = "The source introduces this as new, but the translation points back to it."
            yield _finding(sides, "major", noun, message)
