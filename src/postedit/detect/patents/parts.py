"""One term for each part, and one part for each term, throughout a patent."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from postedit.detect.document import cognates, lexicon, nouns
from postedit.detect.document.nouns import Noun
from postedit.detect.document.tables import UNBOUNDED
from postedit.detect.patents.signs import Mention
from postedit.detect.patents.text import Sides
from postedit.segment import Finding

_RIVALS = 6
_UNSEEN: Counter[str] = Counter()


class Naming(NamedTuple):
    """What both sides call the part with this sign."""

    sign: str
    source: str
    target: Noun


def _is_name(noun: Noun, lang: str) -> bool:
    """The sign of a step follows a verb, whose forms vary freely."""
    return bool(noun.determiner) or lang in UNBOUNDED or bool(lexicon.head(noun.text, lang))


def _agree(one: str, other: str, lang: str) -> bool:
    return nouns.related(one, other, lang) and not nouns.reworded(one, other, lang)


def source_names(sources: list[Mention], lang: str) -> dict[str, str]:
    """Each sign's noun, unless the source itself has several for it."""
    names: dict[str, str] = {}
    doubtful = set()
    for mention in sources:
        if mention.noun and _is_name(mention.noun, lang):
            name = names.setdefault(mention.sign, mention.noun.text)
            if not _agree(name, mention.noun.text, lang):
                doubtful.add(mention.sign)
    return {sign: name for sign, name in names.items() if sign not in doubtful}


def namings(names: dict[str, str], targets: list[Mention]) -> list[Naming]:
    return [Naming(m.sign, names[m.sign], m.noun) for m in targets if m.noun and m.sign in names]


def _head(name: str, lang: str) -> str:
    """Enough of a name to tell it from others: its head, with a modifier if that is a word."""
    return " ".join(nouns.key(name, lang)[: 1 if lang == "de" else 2])


@lru_cache(maxsize=1 << 14)
def _likeness(source: str, src_lang: str, target: str, tgt_lang: str) -> int:
    shared = lexicon.features(source, src_lang) & lexicon.features(target, tgt_lang)
    same = lexicon.head(source, src_lang) & lexicon.head(target, tgt_lang)
    return len(shared) + 2 * bool(same or cognates.shared(source, target))


class Parts:
    """The names that a document gives its parts, counted."""

    def __init__(self, segments: Iterable[tuple[Sides, list[Naming]]]) -> None:
        self._own: list[list[Naming]] = []
        self._by_sign: dict[tuple[str, str, str], Counter[str]] = {}
        self._by_name: dict[tuple[str, str], Counter[str]] = {}
        self._by_target: dict[tuple[str, str], dict[str, Naming]] = {}
        for sides, own in segments:
            self._own.append(own)
            for naming in own:
                target, lang = naming.target.text, sides.mt.lang
                self._by_sign.setdefault(self._part(sides, naming), Counter())[target] += 1
                self._by_name.setdefault((lang, naming.source), Counter())[target] += 1
                self._by_target.setdefault((lang, target), {}).setdefault(naming.sign, naming)

    @staticmethod
    def _part(sides: Sides, naming: Naming) -> tuple[str, str, str]:
        return sides.mt.lang, naming.sign, _head(naming.source, sides.src.lang)

    def usual_name(self, sides: Sides, sign: str, source: str) -> str:
        """The target's name for a part, if the document has just one."""
        names = self._by_sign.get((sides.mt.lang, sign, _head(source, sides.src.lang)), _UNSEEN)
        return next(iter(names)) if len(names) == 1 else ""

    def affinity(self, sides: Sides, source: str, target: str) -> int:
        """How much speaks for `target` being the translation of `source`."""
        tgt_lang = sides.mt.lang
        # Seen once, a pair of names may be the very mistake that is being judged.
        seen = self._by_name.get((tgt_lang, source), _UNSEEN)
        usual = seen[target] > 1 and len(seen) <= _RIVALS and 2 * seen[target] > seen.total()
        return _likeness(source, sides.src.lang, target, tgt_lang) + 2 * usual

    def check(self, position: int, sides: Sides, found: list[Naming]) -> Iterator[Finding]:
        counts: dict[tuple[str, str, str], Counter[str]] = {}
        for step, each in ((-1, self._own[position]), (1, found)):
            for naming in each:
                part = self._part(sides, naming)
                if part not in counts:
                    counts[part] = Counter(dict(islice(self._by_sign.get(part, {}).items(), 32)))
                counts[part][naming.target.text] += step
        rivals = {
            part: [(name, n) for name, n in count.most_common(_RIVALS) if n > 0]
            for part, count in counts.items()
        }
        here: dict[str, dict[str, Naming]] = {}
        for naming in found:
            here.setdefault(naming.target.text, {}).setdefault(naming.sign, naming)
        for naming in found:
            finding = self._renamed(sides, naming, rivals[self._part(sides, naming)])
            if finding := finding or self._merged(position, sides, naming, here):
                yield finding

    def _renamed(
        self, sides: Sides, naming: Naming, rivals: list[tuple[str, int]]
    ) -> Finding | None:
        name, lang = naming.target.text, sides.mt.lang
        if len(rivals) < 2:
            return None

        def support(candidate: str) -> tuple[int, int]:
            votes = sum(n for rival, n in rivals if _agree(candidate, rival, lang))
            return votes, min(self.affinity(sides, naming.source, candidate), 1)

        # Of equals, `max` takes the first, which is the name that the document used first.
        usual = max((rival for rival, _ in rivals), key=support)
        if _agree(usual, name, lang):
            return None
        sure = not nouns.related(usual, name, lang) or naming.target.determiner in ("the", "said")
        message = f"Part {naming.sign} is “{usual}” elsewhere, for the same source term."
        span = naming.target.start, naming.target.end
        return sides.finding("term", "major" if sure else "minor", sides.mt, span, message)

    def _merged(
        self, position: int, sides: Sides, naming: Naming, here: dict[str, dict[str, Naming]]
    ) -> Finding | None:
        name, lang = naming.target.text, sides.src.lang
        nearby = list(islice(here[name].values(), _RIVALS))
        elsewhere = islice(self._by_target.get((sides.mt.lang, name), {}).values(), _RIVALS)
        own = self._own[position]
        for other in (*nearby, *(n for n in elsewhere if not any(n is o for o in own[:64]))):
            if other.sign == naming.sign or nouns.related(other.source, naming.source, lang):
                continue
            ours, theirs = (self.affinity(sides, n.source, name) for n in (naming, other))
            local = other in nearby
            later = (
                other.target.start < naming.target.start
                if local
                else self._is_rarer(sides, naming, other)
            )
            if ours < theirs or (ours == theirs and later):
                synonyms = lexicon.head(other.source, lang) & lexicon.head(naming.source, lang)
                sure = local or (ours < theirs and not synonyms)
                message = (
                    f"“{name}” is also part {other.sign}, but the source has two terms:"
                    f" “{other.source}” and “{naming.source}”."
                )
                span = naming.target.start, naming.target.end
                return sides.finding("term", "major" if sure else "minor", sides.mt, span, message)
        return None

    def _is_rarer(self, sides: Sides, naming: Naming, other: Naming) -> bool:
        name, lang = naming.target.text, sides.mt.lang
        ours, theirs = (self._by_name.get((lang, n.source), _UNSEEN)[name] for n in (naming, other))
        first = next(iter(self._by_target[lang, name]))
        return ours < theirs or (ours == theirs and first == other.sign)
