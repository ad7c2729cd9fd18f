"""How a document usually translates each term, learnt from which words occur together.

A term's usual rendering is a target word that is in nearly all the segments with the term, and
in few others.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.nouns import Noun
from postedit.detect.document.tables import UNBOUNDED, lower
from postedit.detect.document.words import BY_CHARACTER, stemmer
from postedit.detect.pair import Pair

FEWEST_WITNESSES = 2
AGREEMENT = 0.75
_SAMPLE = 12
"""Segments that are read for a term, which keeps the work linear in the document."""
_CANDIDATES = 6
_LONGEST_SEGMENT = 3000
"""A longer segment holds nearly every word, and says nothing about which go together."""
_LONGEST_CHINESE_NAME = 5
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|[^\w\s]")

Key = tuple[str, ...]
Units = dict[Key, tuple[int, int]]
"""What could be a rendering, with its range: words and pairs of words, or names."""


def names(text: str, lang: str) -> Iterator[Noun]:
    """Noun phrases, without a last word that is likelier a verb: "the spring breaks"."""
    if pointing := nouns.grammar(lang).get("pointing"):
        # "Your invoice" and "each invoice" show a name as well as "the invoice" does.
        article = pointing["as"]
        text = re.sub(pointing["words"], lambda match: article.rjust(len(match[0])), text)
    for noun in nouns.phrases(text, lang):
        rest, _, last = noun.text.rpartition(" ")
        is_verb = lang == "en" and re.search("[^su]s$", last) and not lexicon.head(last, lang)
        if rest and (is_verb or last in nouns.listed(lang, "adverb")):
            noun = noun._replace(text=rest, end=noun.start + len(rest))
        yield noun


def _terms(pair: Pair) -> dict[Key, Noun]:
    lang = pair.src_lang
    if len(pair.src) > _LONGEST_SEGMENT:
        return {}
    if lang == "zh":
        hits = lexicon.find(pair.src, lang)
        return {(h.term,): Noun(h.start, h.end, h.term) for h in hits if len(h.term) > 1}
    terms: dict[Key, Noun] = {}
    for noun in names(pair.src, lang):
        if len(noun.text) > (1 if lang in UNBOUNDED else 2) or lexicon.meanings(noun.text, lang):
            terms.setdefault(nouns.key(noun.text, lang), noun)
    return terms


def units(text: str, lang: str) -> Units:
    low = lower(text)
    found: Units = {}
    if lang == "zh":
        for noun in nouns.phrases(text, lang):
            for start in range(noun.start, noun.end):
                for end in range(start + 2, min(start + _LONGEST_CHINESE_NAME, noun.end) + 1):
                    found[(low[start:end],)] = start, end
    elif lang in UNBOUNDED:
        for noun in nouns.phrases(text, lang):
            last = noun.text.rpartition(" ")[2]
            found[(last,)] = noun.end - len(last), noun.end
            found[(noun.text.replace(" ", ""),)] = noun.start, noun.end
    elif lang not in BY_CHARACTER:
        stem, before = stemmer(lang), None
        for word in _WORD.finditer(low):
            if len(word[0]) < 3 or not nouns.is_content(word[0], lang):
                before = None
                continue
            found[(stem(word[0]),)] = word.span()
            if before:
                found[stem(before[0]), stem(word[0])] = before.start(), word.end()
            before = word
    return found


class Rendering(NamedTuple):
    unit: Key
    text: str
    witnesses: frozenset[int]
    """The segments of the sample that have it."""
    sample: tuple[int, ...]
    known: bool
    """The lexicon agrees that it translates the term."""


class Renderings:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = pairs
        self.terms = [_terms(pair) for pair in pairs]
        self.places: dict[tuple[str, Key], list[int]] = {}
        seen = set()
        for position, pair in enumerate(pairs):
            # A repeated segment is no second opinion.
            if pair.mt.strip() and (pair.src, pair.mt) not in seen:
                seen.add((pair.src, pair.mt))
                for term in self.terms[position]:
                    self.places.setdefault((pair.tgt_lang, term), []).append(position)
        self.units = cache(lambda at: units(pairs[at].mt, pairs[at].tgt_lang))
        self.usual = cache(self._learn)

    def sample(self, lang: str, term: Key) -> tuple[int, ...]:
        places = self.places[lang, term]
        return tuple(places[:: -(-len(places) // _SAMPLE)])

    @cached_property
    def _background(self) -> list[tuple[int, str]]:
        step = -(-len(self.pairs) // (3 * _SAMPLE))
        return [(at, lower(self.pairs[at].src)) for at in range(0, len(self.pairs), step)]

    def strays(self, lang: str, unit: Key, *terms: Key) -> int:
        """How many segments of a sample have the unit, and none of the terms."""
        roots = []
        for term in terms:
            first = self.places[lang, term][0]
            name = self.terms[first][term].text
            whole = self.pairs[first].src_lang in UNBOUNDED
            roots.append(name if whole else name[: max(3, len(name) - 2)])
        return sum(
            unit in self.units(at) and not any(root in source for root in roots)
            for at, source in self._background
        )

    def _learn(self, lang: str, term: Key) -> list[Rendering]:
        """The term's likely renderings, the best first."""
        sample = self.sample(lang, term)
        counts = Counter(unit for at in sample for unit in self.units(at))
        meanings = lexicon.head(self.terms[sample[0]][term].text, self.pairs[sample[0]].src_lang)
        ranked = []
        for unit, count in counts.most_common(4 * _CANDIDATES):
            if count < max(FEWEST_WITNESSES, len(sample) // 2):
                break
            first = next(at for at in sample if unit in self.units(at))
            text = self.pairs[first].mt[slice(*self.units(first)[unit])]
            witnesses = frozenset(
                at for at in sample if unit in self.units(at) or text in self.pairs[at].mt
            )
            if len(witnesses) < AGREEMENT * (len(sample) - 1):
                continue
            known = bool(meanings and meanings & lexicon.head(lower(text), lang))
            strays = self.strays(lang, unit, term)
            if known or strays <= len(witnesses) // 4:
                rank = known, len(witnesses) - strays, len(text)
                ranked.append((rank, Rendering(unit, text, witnesses, sample, known)))
        ranked.sort(key=lambda each: each[0], reverse=True)
        return [rendering for _, rendering in ranked[:_CANDIDATES]]
