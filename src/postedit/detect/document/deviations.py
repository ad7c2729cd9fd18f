"""Segments that depart from a term's usual rendering, or give two terms the same one.

A missing rendering is never enough, since a pronoun may stand for it: there must be a rival.
"""

from collections.abc import Iterator
from functools import cached_property

from postedit.detect.document import lexicon, nouns, weight
from postedit.detect.document.glossary import closes_a_claim, uses
from postedit.detect.document.nouns import Noun
from postedit.detect.document.renderings import (
    AGREEMENT,
    FEWEST_WITNESSES,
    Key,
    Rendering,
    Renderings,
    Units,
    names,
    units,
)
from postedit.detect.document.tables import lower
from postedit.detect.pair import Pair
from postedit.segment import Finding, Side

_WITNESSES_WITHOUT_LEXICON = 3
_MOST_NEW_NAMES = 2
Span = tuple[int, int]


def _finding(pair: Pair, span: Span, message: str, name: str, side: Side = "mt") -> Finding:
    check = f"consistency.{name}"
    return pair.finding("consistency", "minor", side, span, message, check=check, confidence=0.7)


class Deviations:
    def __init__(self, renderings: Renderings) -> None:
        self._learnt = renderings

    def check(self, position: int, pair: Pair) -> Iterator[Finding]:
        learnt, lang = self._learnt, pair.tgt_lang
        own = pair is learnt.pairs[position]
        flagged: set[int] = set()
        for term, noun in learnt.terms[position].items():
            places = len(learnt.places.get((lang, term), ()))
            if places < FEWEST_WITNESSES or closes_a_claim(pair, noun.end):
                continue
            renderings = learnt.usual(lang, term) if places > FEWEST_WITNESSES else []
            if not renderings and (lang, term) not in self._sole_renderings:
                continue
            found = learnt.units(position) if own else units(pair.mt, lang)
            finding = self._merged(pair, term, noun, found)
            finding = finding or self._varied(position, pair, noun, renderings, found)
            if finding and finding.end not in flagged:
                flagged.add(finding.end)
                yield finding

    @cached_property
    def _sole_renderings(self) -> dict[tuple[str, Key], tuple[Key, Key]]:
        """For each term whose one constant word is a commoner term's too: that word and term."""
        learnt = self._learnt
        owners: dict[tuple[str, Key], list[Key]] = {}
        for (lang, term), places in learnt.places.items():
            if len(places) >= FEWEST_WITNESSES and len(found := learnt.constant(lang, term)) == 1:
                owners.setdefault((lang, found.pop()), []).append(term)
        merged = {}
        for (lang, unit), terms in owners.items():
            if len(terms) == 2 and self._are_distinct(lang, unit, *terms):
                usual, rare = sorted(terms, key=lambda term: self._claim_to(lang, unit, term))
                merged[lang, rare] = unit, usual
        return merged

    def _name(self, lang: str, term: Key) -> tuple[str, str]:
        first = self._learnt.places[lang, term][0]
        return self._learnt.terms[first][term].text, self._learnt.pairs[first].src_lang

    def _are_distinct(self, lang: str, unit: Key, one: Key, other: Key) -> bool:
        """Whether these are two things, that no segment has together, and the unit names both."""
        learnt = self._learnt
        (first, src_lang), (second, _) = self._name(lang, one), self._name(lang, other)
        if nouns.related(first, second, src_lang) or set(one) & set(other):
            return False
        # Prose varies its words on purpose; the names of parts do not.
        ours, theirs = lexicon.head(first, src_lang), lexicon.head(second, src_lang)
        apart = set(learnt.places[lang, one]).isdisjoint(learnt.places[lang, other])
        return apart and bool(ours or theirs) and not learnt.strays(lang, unit, one, other)

    def _claim_to(self, lang: str, unit: Key, term: Key) -> tuple[bool, int]:
        """Sorts first the term that the lexicon gives the unit to, or else the commoner."""
        places = self._learnt.places[lang, term]
        text = self._learnt.pairs[places[0]].mt[slice(*self._learnt.units(places[0])[unit])]
        known = lexicon.head(*self._name(lang, term)) & lexicon.head(lower(text), lang)
        return not known, -len(places)

    def _merged(self, pair: Pair, term: Key, noun: Noun, found: Units) -> Finding | None:
        unit, usual = self._sole_renderings.get((pair.tgt_lang, term), (None, ()))
        if unit not in found or unit is None:
            return None
        other, _ = self._name(pair.tgt_lang, usual)
        message = f"This translates both “{noun.text}” and, elsewhere, “{other}”."
        return _finding(pair, found[unit], message, "merged")

    def _varied(
        self, position: int, pair: Pair, noun: Noun, renderings: list[Rendering], found: Units
    ) -> Finding | None:
        for usual in renderings:
            if usual.unit in found:
                continue
            witnesses = len(usual.witnesses) - (position in usual.witnesses)
            others = len(usual.sample) - (position in usual.sample)
            if witnesses < max(FEWEST_WITNESSES, AGREEMENT * others):
                continue
            best = renderings[0]
            if usual is not best and not _is_whole_name(pair, noun, usual, best):
                continue
            if uses(pair.mt, usual.text, pair.tgt_lang):
                continue
            rival = _reworded(pair, usual, found)
            if usual is best and not rival:
                rival = _synonym(pair, noun, usual)
                needed = FEWEST_WITNESSES if usual.known else _WITNESSES_WITHOUT_LEXICON
                if not rival and witnesses == others >= needed:
                    rival = self._unexplained(position, pair, noun, usual)
            message = f"“{pair.src[noun.start : noun.end]}” is “{usual.text}” elsewhere."
            if rival:
                return _finding(pair, rival, message, "term")
            if usual is best and self._is_replaced(position, pair, noun, usual):
                return _finding(pair, (noun.start, noun.end), message, "term", "src")
        return None

    def _is_replaced(self, position: int, pair: Pair, noun: Noun, usual: Rendering) -> bool:
        """Whether some word of a short target must stand for the term, though none shows which."""
        others = [self._learnt.pairs[at] for at in usual.witnesses - {position}]
        return weight.is_full(pair, others) and weight.share_only(noun.text, others)

    def _unexplained(self, position: int, pair: Pair, noun: Noun, usual: Rendering) -> Span | None:
        """The target's one name that no other term of the source accounts for."""
        learnt, lang = self._learnt, pair.tgt_lang
        witnesses = usual.witnesses - {position}
        seen = {unit for at in witnesses for unit in learnt.units(at)}
        others = {t: other for t, other in learnt.terms[position].items() if other is not noun}
        meanings = {term: lexicon.head(other.text, pair.src_lang) for term, other in others.items()}
        accounted = frozenset[int]().union(*meanings.values())
        all_names = {name.text: name for name in names(pair.mt, lang)}.values()
        new = [
            name
            for name in all_names
            if not units(name.text, lang).keys() <= seen
            and not lexicon.head(name.text, lang) & accounted
        ]
        unknown = [
            other
            for term, other in others.items()
            if not meanings[term] and not any(term in learnt.terms[at] for at in witnesses)
        ]
        if not len(unknown) + 1 == len(new) <= _MOST_NEW_NAMES or len(all_names) <= len(others):
            return None
        # Among several new names, the one whose rank in the sentence is the term's.
        name = new[sum(other.start < noun.start for other in unknown)]
        if lang == "de":
            return name.end - len(name.text.rpartition(" ")[2]), name.end
        return name.start, name.end


def _is_whole_name(pair: Pair, noun: Noun, usual: Rendering, best: Rendering) -> bool:
    """Whether a pair of words, of which the best rendering is one, is what the term means."""
    compound = len(nouns.key(noun.text, pair.src_lang)) > 1 or len(noun.text) > 8
    return compound and len(usual.unit) == 2 and best.unit[0] in usual.unit


def _synonym(pair: Pair, noun: Noun, usual: Rendering) -> Span | None:
    """Another word for the term, by the lexicon, that nothing else in the source accounts for."""
    src_lang, lang = pair.src_lang, pair.tgt_lang
    meanings = lexicon.head(noun.text, src_lang) | lexicon.head(lower(usual.text), lang)
    for hit in lexicon.find(pair.src, src_lang) if meanings else ():
        if not noun.start <= hit.start < noun.end:
            meanings -= lexicon.meanings(hit.term, src_lang)
    hits = lexicon.find(pair.mt, lang) if meanings else ()
    return next((hit[:2] for hit in hits if lexicon.meanings(hit.term, lang) & meanings), None)


def _reworded(pair: Pair, usual: Rendering, found: Units) -> Span | None:
    """A name that keeps one half of the usual one: "cold plate" for "cooling plate"."""
    lang = pair.tgt_lang
    if len(usual.unit) == 2:
        ends = {name.start: name.end for name in names(pair.mt, lang)}
        for unit, (start, end) in found.items():
            half_alike = len(unit) == 2 and (unit[0] == usual.unit[0]) != (unit[1] == usual.unit[1])
            if half_alike and end <= ends.get(start, 0):
                return start, end
    elif lang in ("ja", "ko", "de"):
        (word,) = usual.unit
        half = max(4 if lang == "de" else 2, len(word) // 2)
        for (other, *more), span in found.items():
            alike = other[:half] == word[:half] or other[-half:] == word[-half:]
            if alike and not more and other not in word and len(word) > half:
                return span
    return None
