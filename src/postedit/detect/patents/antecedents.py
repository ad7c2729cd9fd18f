"""Antecedent basis: a claim introduces a thing once, and points back to it ever after."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.nouns import Noun
from postedit.detect.document.tables import UNBOUNDED
from postedit.detect.patents.signs import SIGN
from postedit.detect.patents.text import Sides, Text
from postedit.segment import Finding, Severity

_SIGN_AFTER = re.compile(rf" ?\(? ?({SIGN.pattern})")
_MOST_NAMES = 400
"""How many distinct names of one segment are looked up in its chain of claims."""

Thing = frozenset[int | str]


def _things(text: Text, noun: Noun) -> Thing:
    """What is known of a name in any language: its head's meanings, ordinals, and its sign."""
    name = noun.text
    if text.lang == "zh" and (hits := lexicon.find(name, "zh")):
        name = name[: hits[0].end]  # A Chinese name runs on into its verb.
    meanings = lexicon.head(name, text.lang)
    sign = _SIGN_AFTER.match(text.low, noun.end)
    return frozenset(
        {*meanings, f"#{sign[1]}"} if sign and not text.is_amount(sign.end()) else meanings
    )


def _points_back(text: Text, noun: Noun, in_claim: bool) -> bool:
    # The subject of a claim is definite or not by an office's custom.
    is_subject = text.lang not in UNBOUNDED and not any(
        map(str.isalpha, text.low[: min(noun.lead, 8)])
    )
    return noun.determiner == "said" or (in_claim and noun.determiner == "the" and not is_subject)


def _introduces(text: Text, noun: Noun) -> bool:
    return noun.determiner == "a" or (text.lang in UNBOUNDED and not noun.determiner)


def _tally(
    text: Text, found: list[Noun], in_claim: bool
) -> tuple[Counter[int | str], Counter[int | str]]:
    """How often each thing is pointed back to, and how often it stands in any other way."""
    back: Counter[int | str] = Counter()
    other: Counter[int | str] = Counter()
    covered = set()
    for noun in found:
        if _points_back(text, noun, in_claim):
            things = _things(text, noun)
            back.update(things)
            covered.update(range(noun.start, noun.end) if things else ())
    signs = Counter(f"#{sign}" for sign in SIGN.findall(text.low))
    other.update({sign: count - back[sign] for sign, count in signs.items()})
    for hit in lexicon.find(text.plain, text.lang):
        if hit.start not in covered:
            other.update(lexicon.meanings(hit.term, text.lang))
    return back, other


def check_determiners(sides: Sides, in_claim: bool) -> Iterator[Finding]:
    """A thing that one side only points back to, and that the other introduces as new."""
    src, mt = sides.src, sides.mt
    if not (in_claim or nouns.grammar(src.lang)["said"].search(src.low)):
        return
    sources, targets = (list(nouns.phrases(text.plain, text.lang)) for text in (src, mt))
    back, other = _tally(src, sources, in_claim)
    kept, _ = _tally(mt, targets, True)
    said = {t for noun in sources if noun.determiner == "said" for t in _things(src, noun)}
    flagged = False
    for noun in targets:
        things = _things(mt, noun)
        known = [thing for thing in things if back[thing]]
        if not (known and _introduces(mt, noun)) or any(other[thing] for thing in things):
            continue
        if mt.lang in UNBOUNDED:
            # These languages may leave the marker off a repeated name, and off the claim's subject.
            if any(kept[thing] for thing in things) or said.isdisjoint(known) or not in_claim:
                continue
        elif all(kept[thing] >= back[thing] for thing in known):
            continue
        flagged = True
        severity: Severity = "minor" if mt.lang in UNBOUNDED else "major"
        message = "The source points back to this, but the translation introduces it as new."
        yield sides.finding("antecedent", severity, mt, (noun.lead, noun.end), message)
    if not flagged and mt.lang not in UNBOUNDED:
        yield from _new_subject(sides, sources, targets)
    if in_claim:
        yield from _wrongly_definite(sides, sources, targets)


def _new_subject(sides: Sides, sources: list[Noun], targets: list[Noun]) -> Iterator[Finding]:
    """With unknown names: the source opens on a known thing, and "wherein" on a new one."""
    src, mt = sides.src, sides.mt
    known = [noun for noun in sources if _points_back(src, noun, True)]
    opening = {match.end() + 1 for match in src.all("wherein")}
    subjects = [
        n for n in known if n.lead in opening or src.wording["subject"].match(src.low, n.end)
    ]
    clauses = [match.end() + 1 for match in mt.all("wherein")]
    if len(subjects) != 1 or len(clauses) != 1:
        return
    said = {noun.text for noun in known if noun.lead >= min(opening, default=0)}
    definite = {n.text for n in targets if n.determiner != "a" and n.lead >= clauses[0]}
    if sum(n.determiner == "a" for n in sources) >= sum(
        n.determiner == "a" and n.lead >= clauses[0] for n in targets
    ):
        return
    for noun in targets:
        if noun.lead == clauses[0] and noun.determiner == "a" and len(definite) < len(said):
            if not mt.wording["owned"].match(mt.low, noun.end + 1):
                message = f"The source points back to “{subjects[0].text}”, but this is new."
                yield sides.finding("antecedent", "major", mt, (noun.lead, noun.end), message)


def _wrongly_definite(sides: Sides, sources: list[Noun], targets: list[Noun]) -> Iterator[Finding]:
    """A thing that the source introduces with an article, and the target only points back to."""
    src, mt = sides.src, sides.mt
    new = {thing for noun in sources if noun.determiner == "a" for thing in _things(src, noun)}
    if not new:
        return
    back, other = _tally(mt, targets, True)
    old, _ = _tally(src, sources, True)
    seen: set[int | str] = set()
    for noun in targets:
        things = _things(mt, noun)
        if not _points_back(mt, noun, mt.lang == "en") or things.isdisjoint(new) or things & seen:
            continue
        seen |= things
        if not any(other[t] for t in things) and any(back[t] > old[t] for t in things & new):
            if not mt.wording["owned"].match(mt.low, noun.end + 1):
                message = (
                    "The source introduces this as new, but the translation points back to it."
                )
                yield sides.finding("antecedent", "major", mt, (noun.lead, noun.end), message)


def _needle(name: str, lang: str) -> str:
    """The name without an ending that its plural or its singular lacks."""
    if lang in UNBOUNDED:
        return name.removesuffix("들").removesuffix("ー")
    return re.sub(r"(?<=\w{3})(?:ies|es|s|y|e)$", "", name)


def check_basis(sides: Sides, earlier: Sequence[str]) -> Iterator[Finding]:
    """Names that point back to nothing, given all the target text that comes before them."""
    mt = sides.mt
    if not mt.wording.get("needs_basis"):
        return
    before = "\n".join(earlier)
    found = list(nouns.phrases(mt.plain, mt.lang))
    unmarked = [noun.text for noun in found if not noun.determiner]
    seen: set[str] = set()
    for noun in found:
        if noun.determiner not in ("said", "the") or noun.text in seen or len(seen) > _MOST_NAMES:
            continue
        seen.add(noun.text)
        needle = _needle(noun.text, mt.lang)
        if mt.lang in UNBOUNDED:
            # The word order may put the introduction after the first use.
            if any(needle in name for name in unmarked[: _MOST_NAMES * 4]):
                continue
        elif (
            noun.lead <= 5
            or mt.wording["owned"].match(mt.low, noun.end + 1)
            or mt.wording["inherent"].search(noun.text)
        ):
            continue
        if needle not in before and mt.low.find(needle, 0, noun.start) < 0:
            message = (
                f"“{noun.text}” is not introduced in this claim, or in one that it depends on."
            )
            yield sides.finding("antecedent", "minor", mt, (noun.lead, noun.end), message)
