"""A client's terms: the renderings that must be used, and those that must not."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from postedit.detect.document.finder import Finder, Hit, squeezed
from postedit.detect.document.tables import lower
from postedit.detect.document.words import BY_CHARACTER, TOKEN, resembles, unaccented
from postedit.detect.pair import Pair, Proof
from postedit.languages import base
from postedit.patterns import lazy
from postedit.segment import Edit, Finding, Term
from postedit.view import plain

_WORDS_BETWEEN = 2
# What conjugation changes at the end of a Japanese or Korean term.
_CONJUGATED = lazy(r"(?<=\w\w)(?:する|[하되]다)$|(?<=[一-鿿])[ぁ-ん]{1,3}$|(?<=[ァ-ヺ]{2})ー$")
_KOREAN_VERB = lazy(r"(?<=[가-힣])다$")
_UNGENDERED = frozenset({"en", "ja", "zh"})
"""Here a noun can take another's place and leave the words around it right."""


def _plain(text: str) -> str:
    return text.strip() if text.isascii() and "<" not in text else plain(text).text.strip()


@lru_cache(maxsize=4096)
def _finder(terms: tuple[str, ...], lang: str) -> Finder:
    return Finder(map(_plain, terms), lang)


def _lacks_only_its_ending(rendering: str, target: str) -> bool:
    root = _CONJUGATED.sub("", rendering)
    if root == rendering and _KOREAN_VERB.search(root):
        # A Korean ending merges into the stem's last syllable: 누르다, 누릅니다, 눌러.
        letters = unicodedata.normalize("NFD", root[:-1])
        return letters[: max(2, len(letters) - 1)] in unicodedata.normalize("NFD", target)
    return root in target


def uses(target: str, rendering: str, lang: str) -> bool:
    """Whether the target has the rendering in any form: inflected, compounded or respaced."""
    target, rendering = lower(target), lower(rendering)
    if lang in BY_CHARACTER:
        return _lacks_only_its_ending(squeezed(rendering), squeezed(target))
    wanted, words = TOKEN.findall(rendering), TOKEN.findall(target)
    joined = unaccented("".join(wanted))
    if len(joined) > 5 and (len(wanted) > 1 or rendering not in target):
        spelling = r"[\s\-‐‑]?".join(map(re.escape, joined))
        if joined in squeezed(unaccented(target)) and re.search(
            rf"(?<!\w){spelling}\w{{0,2}}(?!\w)", unaccented(target)
        ):
            return True
    # Articles and prepositions inside a term contract, and other words may come between.
    wanted = [word for word in wanted if len(word) > 2 or word.isdigit()] or wanted
    distinct = set(words)
    forms = [{word for word in distinct if resembles(word, each, lang)} for each in wanted]
    if not all(forms):
        return False
    width = len(TOKEN.findall(rendering)) + _WORDS_BETWEEN
    return not forms or any(
        all(not form.isdisjoint(words[max(0, at - width + 1) : at + width]) for form in forms)
        for at, word in enumerate(words)
        if word in forms[0]
    )


def closes_a_claim(pair: Pair, end: int) -> bool:
    """A Japanese or Korean claim ends on its subject, which other languages name at the start.

    Where the claim is in several segments, the last one's target rightly lacks it.
    """
    last = pair.src_lang in ("ja", "ko") and pair.src[end:].strip() in ("。", ".")
    return last and pair.mt.lstrip()[:1].islower()


def _listed(renderings: Iterable[str]) -> str:
    return " or ".join(f"“{rendering}”" for rendering in renderings)


class Glossary:
    def __init__(self, terms: Iterable[Term], src_lang: str, tgt_lang: str) -> None:
        self._src_lang, self._tgt_lang = base(src_lang), base(tgt_lang)
        self._entries: dict[str, list[Term]] = {}
        for term in terms:
            self._entries.setdefault(_plain(term.source), []).append(term)
        self._banned = {_plain(w): t for t in self._entries.pop("", ()) for w in t.forbidden}

    @cached_property
    def _sources(self) -> Finder:
        return Finder(self._entries, self._src_lang)

    @cached_property
    def _banned_words(self) -> Finder:
        return Finder(self._banned, self._tgt_lang)

    def matches(self, pair: Pair) -> tuple[Term, ...]:
        """The entries that occur in the source, in its order."""
        sources = dict.fromkeys(hit.term for hit in self._sources.find(pair.src))
        return tuple(term for source in sources for term in self._entries[source])

    def check(self, pair: Pair) -> Iterator[Finding | Proof]:
        if not pair.mt.strip() or not (self._entries or self._banned):
            return
        # Entries with one spelling are senses of one word, and any of them may be meant.
        senses: dict[tuple[int, int], list[Hit]] = {}
        for hit in self._sources.find(pair.src):
            senses.setdefault(hit[:2], []).append(hit)
        occurrences: dict[tuple[Term, ...], list[Hit]] = {}
        for hits in senses.values():
            terms = tuple(term for hit in hits for term in self._entries[hit.term])
            occurrences.setdefault(terms, []).append(hits[0])
        if not (occurrences or self._banned):
            return

        entries = [term for terms in occurrences for term in terms]
        allowed = {lower(_plain(word)) for term in entries for word in term.allowed}
        words = dict.fromkeys(w for term in entries for w in (*term.allowed, *term.forbidden))
        # One search for both, so that a forbidden word inside an allowed term is not a hit.
        used: dict[str, list[Hit]] = {}
        for hit in _finder(tuple(words), self._tgt_lang).find(pair.mt):
            used.setdefault(hit.term, []).append(hit)
        for terms, hits in occurrences.items():
            yield from self._check_term(pair, terms, hits, used, allowed)
        if self._banned:
            yield from self._check_banned(pair, used, allowed)

    def _check_term(
        self,
        pair: Pair,
        terms: tuple[Term, ...],
        sources: list[Hit],
        used: dict[str, list[Hit]],
        allowed: set[str],
    ) -> Iterator[Finding | Proof]:
        renderings = list(dict.fromkeys(_plain(word) for term in terms for word in term.allowed))
        forbidden = dict.fromkeys(_plain(word) for term in terms for word in term.forbidden)
        right = [hit for word in renderings for hit in used.get(word, ())]
        wrong = [h for word in forbidden if lower(word) not in allowed for h in used.get(word, ())]
        source = max(sources, key=lambda hit: hit.whole)
        name = terms[0].source
        for hit in wrong:
            advice = f" Use {_listed(renderings)}." if renderings else ""
            # With more renderings than the source has terms, this one translates something else.
            replaceable = source.whole and len(right) + len(wrong) <= len(sources)
            yield pair.finding(
                "terminology",
                "major" if hit.whole else "minor",
                "mt",
                hit[:2],
                f"The glossary forbids “{hit.term}” for “{name}”.{advice}",
                check="glossary.forbidden",
                repair=self._replacement(pair, hit, renderings) if replaceable else (),
            )
        if wrong or not renderings:
            return
        if renderings == [source.term] and not source.term.islower():
            yield from self._check_kept(pair, source, right)
        elif not right and not any(uses(pair.mt, word, self._tgt_lang) for word in renderings):
            if closes_a_claim(pair, source.end):
                return
            yield pair.finding(
                "terminology",
                "major" if source.whole else "minor",
                "src",
                source[:2],
                f"The glossary has {_listed(renderings)} for “{name}”.",
                check="glossary.missing",
                confidence=0.9 if source.whole else 0.5,
            )
        elif len(right) == len(sources):
            yield from (pair.proof("mt", hit.start, hit.end) for hit in right if hit.whole)

    def _check_kept(self, pair: Pair, source: Hit, right: list[Hit]) -> Iterator[Finding | Proof]:
        """A name that is not to be translated keeps its spelling, capitals included."""
        name = source.term
        if not pair.src.startswith(name, source.start) and name.istitle():
            return  # The source has the common word: "windows", not "Windows".
        message = f"The glossary keeps “{name}” as it is."
        if not right and not uses(pair.mt, name, self._tgt_lang):
            yield pair.finding(
                "terminology", "major", "src", source[:2], message, check="glossary.kept"
            )
        for start, end, _, _ in right:
            found = pair.mt[start:end]
            if found == name:
                yield pair.proof("mt", start, end)
            elif lower(found) == lower(name) and name not in pair.mt and found not in pair.src:
                yield pair.finding(
                    "terminology", "minor", "mt", (start, end), message,
                    check="glossary.kept", repair=[Edit(start, end, name)],
                )  # fmt: skip

    def _replacement(self, pair: Pair, hit: Hit, renderings: list[str]) -> list[Edit]:
        found = pair.mt[hit.start : hit.end]
        if self._tgt_lang not in _UNGENDERED or len(renderings) != 1 or not hit.whole:
            return []
        if lower(found) != lower(hit.term):
            return []
        rendering = renderings[0]
        if lower(pair.mt[max(0, hit.start - 4) : hit.start]).split()[-1:] in (["a"], ["an"]):
            # The article follows the sound, which only plain consonants give away.
            initials = set(lower(found[0] + rendering[0]))
            if not initials.isdisjoint("aeiouh") or rendering[:2].isupper():
                return []
        if found[0].isupper() and hit.term[0].islower():
            rendering = rendering[0].upper() + rendering[1:]
        return [Edit(hit.start, hit.end, rendering)]

    def _check_banned(
        self, pair: Pair, used: dict[str, list[Hit]], allowed: set[str]
    ) -> Iterator[Finding]:
        covered = {at for hits in used.values() for h in hits for at in range(h.start, h.end)
                   if lower(h.term) in allowed}  # fmt: skip
        for hit in self._banned_words.find(pair.mt):
            if hit.start not in covered:
                preferred = self._banned[hit.term].allowed
                advice = f" Use {_listed(preferred)}." if preferred else ""
                yield pair.finding(
                    "terminology",
                    "major" if hit.whole else "minor",
                    "mt",
                    hit[:2],
                    f"The glossary forbids “{hit.term}”.{advice}",
                    check="glossary.forbidden",
                )
