"""How a document usually translates each term, learnt from which words occur together.

A term's usual rendering is a target word that is in nearly all the segments with the term, and
in few others.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.nouns import Noun
from postedit.detect.document.tables import UNBOUNDED, lower
from postedit.detect.document.words import BY_CHARACTER, stemmer
from postedit.detect.pair import Pair
from postedit.patterns import compiled, lazy

FEWEST_WITNESSES = 2
AGREEMENT = 0.75
_SAMPLE = 12
"""Segments that are read for a term, which keeps the work linear in the document."""
_CANDIDATES = 6
_LONGEST_SEGMENT = 3000
"""A longer segment holds nearly every word, and says nothing about which go together."""
_LONGEST_CHINESE_NAME = 5
_WORD = lazy(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|[^\w\s]")
_THIRD_PERSON = lazy("[^su]s$")

Key = tuple[str, ...]
Units = dict[Key, tuple[int, int]]
"""What could be a rendering, with its range: words and pairs of words, or names."""


def _is_verb(word: str, lang: str) -> bool:
    return lang == "en" and bool(_THIRD_PERSON.search(word)) and not lexicon.head(word, lang)


def names(text: str, lang: str) -> Iterator[Noun]:
    """Noun phrases, without a last word that is likelier a verb: "the spring breaks"."""
    if pointing := nouns.grammar(lang).get("pointing"):
        # "Your invoice" and "each invoice" show a name as well as "the invoice" does.
        article = pointing["as"]
        text = compiled(pointing["words"]).sub(lambda match: article.rjust(len(match[0])), text)
    for noun in nouns.phrases(text, lang):
        rest, _, last = noun.text.rpartition(" ")
        if rest and (_is_verb(last, lang) or last in nouns.listed(lang, "adverb")):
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


@cache
def _word_keys(lang: str) -> Callable[[str], Key]:
    """Gives a word's key, which is empty if the word carries no meaning."""
    stem = stemmer(lang)

    @lru_cache(maxsize=1 << 16)
    def key_of(word: str) -> Key:
        return (stem(word),) if len(word) > 2 and nouns.is_content(word, lang) else ()

    return key_of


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
        key_of, start = _word_keys(lang), 0
        before: Key = ()
        for word in _WORD.finditer(low):
            if key := key_of(word[0]):
                found[key] = span = word.span()
                if before:
                    found[before + key] = start, span[1]
                start = span[0]
            before = key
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
        self._usual: dict[tuple[str, Key], list[Rendering]] = {}

    def usual(self, lang: str, term: Key) -> list[Rendering]:
        """The term's likely renderings, the best first."""
        if (lang, term) not in self._usual:
            self._usual[lang, term] = self._learn(lang, term)
        return self._usual[lang, term]

    def constant(self, lang: str, term: Key) -> set[Key]:
        """The units that every segment of the term's sample has."""
        first, *rest = self.sample(lang, term)
        shared = set(self.units(first))
        for at in rest:
            if not (shared := self.units(at).keys() & shared):
                break
        return shared

    def sample(self, lang: str, term: Key) -> tuple[int, ...]:
        places = self.places[lang, term]
        return tuple(places[:: -(-len(places) // _SAMPLE)])

    @cached_property
    def _background(self) -> dict[Key, list[str]]:
        """The sources of a sample of the document, by the units of their targets."""
        sources: dict[Key, list[str]] = {}
        for at in range(0, len(self.pairs), -(-len(self.pairs) // (3 * _SAMPLE))):
            source = lower(self.pairs[at].src)
            for unit in self.units(at):
                sources.setdefault(unit, []).append(source)
        return sources

    def strays(self, lang: str, unit: Key, *terms: Key) -> int:
        """How many segments of a sample have the unit, and none of the terms."""
        if unit not in self._background:
            return 0
        roots = []
        for term in terms:
            first = self.places[lang, term][0]
            name = self.terms[first][term].text
            whole = self.pairs[first].src_lang in UNBOUNDED
            roots.append(name if whole else name[: max(3, len(name) - 2)])
        return sum(not any(root in source for root in roots) for source in self._background[unit])

    def _learn(self, lang: str, term: Key) -> list[Rendering]:
        sample = self.sample(lang, term)
        targets = [(at, self.pairs[at].mt, self.units(at)) for at in sample]
        counts = Counter(chain.from_iterable(found for _, _, found in targets))
        fewest = max(FEWEST_WITNESSES, len(sample) // 2)
        common = [unit for unit, count in counts.items() if count >= fewest]
        name, src_lang = self.terms[sample[0]][term].text, self.pairs[sample[0]].src_lang
        ranked = []
        for unit in sorted(common, key=counts.__getitem__, reverse=True)[: 4 * _CANDIDATES]:
            text = next(mt[slice(*found[unit])] for _, mt, found in targets if unit in found)
            witnesses = frozenset([at for at, mt, found in targets if unit in found or text in mt])
            if len(witnesses) < AGREEMENT * (len(sample) - 1):
                continue
            meanings = lexicon.head(name, src_lang)
            known = bool(meanings and meanings & lexicon.head(lower(text), lang))
            strays = self.strays(lang, unit, term)
            if known or strays <= len(witnesses) // 4:
                rank = known, len(witnesses) - strays, len(text)
                ranked.append((rank, Rendering(unit, text, witnesses, sample, known)))
        ranked.sort(key=lambda each: each[0], reverse=True)
        return [rendering for _, rendering in ranked[:_CANDIDATES]]
