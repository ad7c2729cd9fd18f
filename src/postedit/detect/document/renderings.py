"""How a document usually translates each term, learnt from which words occur together.

A term's usual rendering is a target word that is in nearly all the segments with the term, and
in few others. A segment is flagged if it lacks that word and has a rival in its place.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.glossary import uses
from postedit.detect.document.nouns import Noun
from postedit.detect.document.tables import UNBOUNDED, lower
from postedit.detect.document.words import BY_CHARACTER, stemmer
from postedit.detect.pair import Pair
from postedit.segment import Finding

_SAMPLE = 12
"""Segments that are read for a term, which keeps the work linear in the document."""
_FEWEST_WITNESSES = 2
_WITNESSES_WITHOUT_LEXICON = 3
_AGREEMENT = 0.75
_LONGEST_SEGMENT = 3000
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|[^\w\s]")
_LONGEST_CHINESE_NAME = 5


class _Unit(NamedTuple):
    start: int
    end: int


Units = dict[tuple[str, ...], _Unit]


def _terms(pair: Pair) -> dict[tuple[str, ...], Noun]:
    """The source's names, and the heads of the longer ones."""
    lang = pair.src_lang
    terms: dict[tuple[str, ...], Noun] = {}
    if lang == "zh":
        found = (Noun(h.start, h.end, h.term) for h in lexicon.find(pair.src, lang))
        return {(noun.text,): noun for noun in found if len(noun.text) > 1}
    for noun in nouns.phrases(pair.src, lang):
        if len(noun.text) > (1 if lang in UNBOUNDED else 2) or lexicon.meanings(noun.text, lang):
            terms.setdefault(nouns.key(noun.text, lang), noun)
    return terms


def _units(text: str, lang: str) -> Units:
    """What could be a rendering: words and pairs of words, or names."""
    low, units = lower(text), {}
    if lang == "zh":
        for noun in nouns.phrases(text, lang):
            for start in range(noun.start, noun.end):
                for end in range(start + 2, min(start + _LONGEST_CHINESE_NAME, noun.end) + 1):
                    units[(low[start:end],)] = _Unit(start, end)
    elif lang in UNBOUNDED:
        for noun in nouns.phrases(text, lang):
            last = noun.text.rpartition(" ")[2]
            units[(last,)] = _Unit(noun.end - len(last), noun.end)
            units[(noun.text.replace(" ", ""),)] = _Unit(noun.start, noun.end)
    elif lang not in BY_CHARACTER:
        stem, before = stemmer(lang), None
        for word in _WORD.finditer(low):
            if len(word[0]) < 3 or not nouns.is_content(word[0], lang):
                before = None
                continue
            units[(stem(word[0]),)] = _Unit(*word.span())
            if before:
                units[stem(before[0]), stem(word[0])] = _Unit(before.start(), word.end())
            before = word
    return units


class _Usual(NamedTuple):
    unit: tuple[str, ...]
    text: str
    witnesses: frozenset[int]
    sample: tuple[int, ...]


class Renderings:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._pairs = pairs
        self._terms = [_terms(p) if len(p.src) < _LONGEST_SEGMENT else {} for p in pairs]
        self._places: dict[tuple[str, tuple[str, ...]], list[int]] = {}
        seen = set()
        for position, pair in enumerate(pairs):
            # A repeated segment is no second opinion.
            if pair.mt.strip() and (pair.src, pair.mt) not in seen:
                seen.add((pair.src, pair.mt))
                for term in self._terms[position]:
                    self._places.setdefault((pair.tgt_lang, term), []).append(position)
        self._units = cache(lambda at: _units(pairs[at].mt, pairs[at].tgt_lang))
        self._usual = cache(self._learn)

    def _learn(self, lang: str, term: tuple[str, ...]) -> list[_Usual]:
        """The term's likely renderings, the best first."""
        places = self._places[lang, term]
        sample = tuple(places[:: -(-len(places) // _SAMPLE)])
        counts = Counter(unit for at in sample for unit in self._units(at))
        least = max(_FEWEST_WITNESSES, _AGREEMENT * (len(sample) - 1))
        common = [unit for unit, count in counts.items() if count >= least]
        if not common:
            return []
        first = self._pairs[sample[0]]
        name = self._terms[sample[0]][term].text
        root = name if first.src_lang in UNBOUNDED else name[: max(3, len(name) - 2)]
        step = -(-len(self._pairs) // (3 * _SAMPLE))
        others = [
            at
            for at in range(0, len(self._pairs), step)
            if self._pairs[at].tgt_lang == lang and root not in self._pairs[at].src.lower()
        ]
        meanings = lexicon.head(name, first.src_lang)
        ranked = []
        for unit in common:
            witnesses = frozenset(at for at in sample if unit in self._units(at))
            start, end = self._units(min(witnesses))[unit]
            text = self._pairs[min(witnesses)].mt[start:end]
            known = bool(meanings & lexicon.head(lower(text), lang))
            stray = sum(unit in self._units(at) for at in others)
            if known or stray <= len(witnesses) // 4:
                rank = known, len(witnesses) - stray, len(text)
                ranked.append((rank, _Usual(unit, text, witnesses, sample)))
        return [usual for _, usual in sorted(ranked, key=lambda each: each[0], reverse=True)[:6]]

    def check(self, position: int, pair: Pair) -> Iterator[Finding]:
        lang = pair.tgt_lang
        units: Units | None = None
        flagged: set[int] = set()
        for term, noun in self._terms[position].items():
            if len(self._places.get((lang, term), ())) <= _FEWEST_WITNESSES:
                continue
            renderings = self._usual(lang, term)
            if not renderings:
                continue
            if units is None:
                own = pair is self._pairs[position]
                units = self._units(position) if own else _units(pair.mt, lang)
            finding = self._judge(position, pair, noun, renderings, units)
            if finding and finding.end not in flagged:
                flagged.add(finding.end)
                yield finding

    def _judge(
        self, position: int, pair: Pair, noun: Noun, renderings: list[_Usual], units: Units
    ) -> Finding | None:
        best = renderings[0]
        kept = best.unit in units or uses(pair.mt, best.text, pair.tgt_lang)
        for usual in renderings:
            witnesses = len(usual.witnesses - {position})
            others = len(usual.sample) - (position in usual.sample)
            if usual.unit in units or witnesses < max(_FEWEST_WITNESSES, _AGREEMENT * others):
                continue
            if usual is best and not kept:
                rival = self._rival(position, pair, noun, usual, units)
            elif self._is_whole_name(pair, noun, usual, best):
                rival = _reworded(pair, usual, units)
            else:
                continue
            if rival:
                return pair.finding(
                    "consistency", "minor", "mt", rival,
                    f"“{pair.src[noun.start : noun.end]}” is translated “{usual.text}” elsewhere.",
                    check="consistency.term", confidence=0.7,
                )  # fmt: skip
        return None

    @staticmethod
    def _is_whole_name(pair: Pair, noun: Noun, usual: _Usual, best: _Usual) -> bool:
        """Whether a pair of words, of which the best rendering is one, is what the term means."""
        compound = len(nouns.key(noun.text, pair.src_lang)) > 1 or len(noun.text) > 8
        paired = len(usual.unit) == 2 and best.unit[0] in usual.unit
        return compound and paired and not uses(pair.mt, usual.text, pair.tgt_lang)

    def _rival(
        self, position: int, pair: Pair, noun: Noun, usual: _Usual, units: Units
    ) -> tuple[int, int] | None:
        """The words that stand in the usual rendering's place."""
        lang = pair.tgt_lang
        if rival := _reworded(pair, usual, units):
            return rival
        meanings = lexicon.head(noun.text, pair.src_lang) | lexicon.head(lower(usual.text), lang)
        if meanings:
            elsewhere = frozenset().union(*(
                lexicon.meanings(hit.term, pair.src_lang)
                for hit in lexicon.find(pair.src, pair.src_lang)
                if not noun.start <= hit.start < noun.end
            ))  # fmt: skip
            for hit in lexicon.find(pair.mt, lang):
                if lexicon.meanings(hit.term, lang) & meanings - elsewhere:
                    return hit.start, hit.end
        witnesses = len(usual.witnesses - {position})
        unanimous = witnesses == len(usual.sample) - (position in usual.sample)
        if not unanimous or witnesses < (
            _FEWEST_WITNESSES if meanings else _WITNESSES_WITHOUT_LEXICON
        ):
            return None
        return self._unexplained(position, pair, noun, usual)

    def _unexplained(
        self, position: int, pair: Pair, noun: Noun, usual: _Usual
    ) -> tuple[int, int] | None:
        """The target's one name that no other term of the source accounts for."""
        lang, terms = pair.tgt_lang, self._terms[position]
        known = {unit for at in usual.witnesses - {position} for unit in self._units(at)}
        own_meanings = frozenset().union(*(
            lexicon.head(n.text, pair.src_lang) for n in terms.values() if n is not noun
        ))  # fmt: skip
        names = {n.text: n for n in nouns.phrases(pair.mt, lang)}.values()
        strangers = [
            name
            for name in names
            if not _units(name.text, lang).keys() <= known
            and not lexicon.head(name.text, lang) & own_meanings
        ]
        unknown = [
            other
            for term, other in terms.items()
            if other is not noun
            and not lexicon.head(other.text, pair.src_lang)
            and not any(term in self._terms[at] for at in usual.witnesses - {position})
        ]
        if len(strangers) != len(unknown) + 1 or len(strangers) > 3 or len(names) < len(terms):
            return None
        # Among several new names, the one whose rank in the sentence is the term's.
        rank = sum(other.start < noun.start for other in unknown)
        return strangers[rank].start, strangers[rank].end


def _reworded(pair: Pair, usual: _Usual, units: Units) -> tuple[int, int] | None:
    """A name that keeps one half of the usual one: "cold plate" for "cooling plate"."""
    lang = pair.tgt_lang
    if lang not in UNBOUNDED and len(usual.unit) == 2:
        names = [noun for noun in nouns.phrases(pair.mt, lang)]
        for unit, place in units.items():
            alike = len(unit) == 2 and (unit[0] == usual.unit[0]) != (unit[1] == usual.unit[1])
            if alike and any(n.start == place.start and place.end <= n.end for n in names):
                return place
    elif lang in ("ja", "ko", "de"):
        (word,) = usual.unit[-1:]
        half = max(2 if lang != "de" else 4, len(word) // 2)
        for unit, place in units.items():
            other = unit[0]
            if len(unit) == len(usual.unit) == 1 and other not in word and len(word) > half:
                if other[:half] == word[:half] or other[-half:] == word[-half:]:
                    return place
    return None
