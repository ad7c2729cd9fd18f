"""Antecedent basis: a chain of claims introduces each thing once, before pointing back to it.

This needs no knowledge of the source, so it also shows a term that drifts in a long claim.
"""

from collections.abc import Iterator, Sequence

from postedit.detect.document import nouns
from postedit.detect.document.nouns import Noun
from postedit.detect.document.tables import UNBOUNDED
from postedit.detect.patents.text import Sides, Text
from postedit.patterns import lazy
from postedit.segment import Finding

_MOST_NAMES = 400
"""Distinct names of one segment that are looked up, which keeps the work linear."""
_ENDING = lazy(r"(?<=\w{3})(?:ies|es|s|y|e)$")
_PLACE = lazy(r"(?<=..)(?:[上中間内側外]|同士|全体|各々|自体|ー|들)$")
_PARTICIPLE = lazy(r"^(?:\w+ed|\w+ly|\w+est|corresponding|respective|multiple)\b ?")


def _forms(text: Text, noun: Noun) -> list[str]:
    """The ways in which a name may have been introduced."""
    name = noun.text
    # "The first arm" may come from "first and second arms".
    bare = nouns.grammar(text.lang)["contrast"].sub("", name, 1).lstrip("の ")
    names = [name, bare] if bare and name.endswith(bare) else [name]
    if text.lang in UNBOUNDED:
        last_words = [" ".join(name.split()[:count]) for count in (1, 2) if " " in name]
        return [_PLACE.sub("", each) for each in (*names, *last_words)]
    # "The heated mixture" is the mixture that was heated, and a last word in -s may be the verb.
    names.append(_PARTICIPLE.sub("", name))
    names += [each.rpartition(" ")[0] for each in names if " " in each and each.endswith("s")]
    return [_ENDING.sub("", each) for each in names]


def _is_exempt(text: Text, noun: Noun) -> bool:
    """A claim's subject needs no introduction, nor does what a thing has by nature."""
    inherent = text.wording["inherent"].search(noun.text)
    return text.lang not in UNBOUNDED and bool(
        inherent or text.opens_with(noun) or text.is_owned(noun)
    )


def check(sides: Sides, earlier: Sequence[str]) -> Iterator[Finding]:
    """`earlier` is the lower-case target of the rest of the claim and of all that it depends on."""
    mt = sides.mt
    before = "\n".join(earlier)
    # Japanese and Korean word order may put the introduction after the first use.
    unmarked = " ".join(dict.fromkeys(noun.text for noun in mt.nouns if not noun.determiner))
    seen: set[str] = set()
    for noun in mt.nouns:
        if noun.determiner not in ("said", "the") or noun.text in seen or len(seen) > _MOST_NAMES:
            continue
        if _is_exempt(mt, noun):
            continue
        seen.add(noun.text)
        if not any(
            mt.low.find(form, 0, noun.start) >= 0 or form in before or form in unmarked
            for form in _forms(mt, noun)
        ):
            message = f"“{noun.text}” is not introduced in this claim or in one that it depends on."
            yield sides.finding("antecedent", "minor", mt, (noun.lead, noun.end), message)
    yield from _introduced_twice(sides)


def _introduced_twice(sides: Sides) -> Iterator[Finding]:
    """A second "a lever", which leaves a later "the lever" with two things to point to."""
    mt = sides.mt
    if sides.src.lang not in UNBOUNDED:
        return  # A source with articles shows what is meant.
    last_use = {noun.text: noun.start for noun in mt.nouns if noun.determiner != "a"}
    introduced: set[str] = set()
    for noun in mt.nouns:
        if noun.determiner != "a" or mt.is_owned(noun) or mt.opens_with(noun):
            continue
        if noun.text in introduced and last_use.get(noun.text, 0) > noun.start:
            message = f"“{noun.text}” is introduced twice, so pointing back to it is ambiguous."
            yield sides.finding("antecedent", "minor", mt, (noun.lead, noun.end), message)
        introduced.add(noun.text)
