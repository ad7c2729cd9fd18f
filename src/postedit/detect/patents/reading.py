"""A segment with its references and signs, and whether it shows itself to be from a patent."""

from functools import cached_property

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.tables import UNBOUNDED
from postedit.detect.pair import Pair
from postedit.detect.patents import references, signs
from postedit.detect.patents.claims import heading
from postedit.detect.patents.parts import Naming, namings, source_names
from postedit.detect.patents.text import Sides, Text
from postedit.patterns import lazy

_AFTER_A_WORD = lazy(r"\d(?:(?<=[^\W\d]\d)|(?<=[^\W\d][ (]\d)|(?<=[^\W\d] \(\d))")
_EVERYDAY = lazy(r"[$€£¥₩?!\"“„«「]")
_PEOPLE = lazy(r"\d ?[人名명岁歲歳세]")
_SHORT = 16
_WORDS_FOR_EACH_PART = 8
"""Technical text names a part or a material at least this often."""


class Literals:
    """The references and signs of one side."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self._head = heading(text)
        self.references = references.read(text, self._head.end() if self._head else 0)

    @cached_property
    def taken(self) -> list[tuple[int, int]]:
        """The ranges whose numbers are not signs."""
        ranges = [(reference.start, reference.end) for reference in self.references]
        ranges += [match.span() for match in references.paragraphs(self.text)]
        return [*ranges, self._head.span()] if self._head else ranges

    @cached_property
    def signs(self) -> list[signs.Mention]:
        return signs.read(self.text, self.taken)

    def names_parts(self) -> bool:
        """Whether numbers follow the names of parts, as they do only in technical text."""
        lang = self.text.lang
        named = {m.sign: (m, m.noun) for m in self.signs if m.noun}.values()
        known = [(m, noun) for m, noun in named if lexicon.head(noun.text, lang)]
        if any(mention.bracketed or noun.determiner for mention, noun in known):
            return True
        long = lang in UNBOUNDED and any(len(mention.sign) > 1 for mention, _ in known)
        if known and (long or len(self.signs) > 1):
            return True
        # Ages in a news story stand in brackets too, but after names without a determiner.
        bracketed = [noun for mention, noun in named if mention.bracketed]
        if sum(bool(noun.determiner) or lang in ("ja", "zh") for noun in bracketed) > 1:
            return True
        lists = (m for m in self.signs if m.listed and (m.bracketed or not m.sign.isdigit()))
        before = (nouns.ending_at(self.text.low, m.start - m.bracketed, lang) for m in lists)
        return any(noun and lexicon.head(noun.text, lang) for noun in before)


class Reading(Sides):
    def __init__(self, pair: Pair) -> None:
        super().__init__(pair)
        self.shows_patent = self.src.has("cue") or self.mt.has("cue") or self._has_signs()

    def _has_signs(self) -> bool:
        if not self.has_digits:
            return False
        if references.paragraphs(self.src):
            return True
        if not _AFTER_A_WORD.search(self.src.low):
            return False
        if not self.src.has_grammar:
            return self.target.names_parts()
        if self.source.names_parts():
            return True
        # The target may show what an unknown noun does not: "the resilient member 30".
        wanted = {mention.sign for mention in self.source.signs}
        shown = [
            mention
            for mention in (self.target.signs if wanted else ())
            if mention.sign in wanted and mention.noun and mention.noun.determiner
            if self.mt.plain[mention.noun.start : mention.noun.end].islower()
        ]
        return len(shown) > 1

    @cached_property
    def source(self) -> Literals:
        return Literals(self.src)

    @cached_property
    def target(self) -> Literals:
        return Literals(self.mt)

    @cached_property
    def names(self) -> dict[str, str]:
        """The source's noun for each of its signs."""
        return source_names(self.source.signs, self.src.lang) if self.has_digits else {}

    def namings(self) -> list[Naming]:
        return namings(self.names, self.target.signs) if self.names else []

    @cached_property
    def is_technical(self) -> bool:
        """Whether the source speaks of parts or their properties, or is a short, plain fact."""
        if self.src.has("technical"):
            return True
        if not self.src.has_grammar:
            return False
        words = len(self.src.plain) / (2 if self.src.lang in UNBOUNDED else 6)
        if self.src.has("everyday") or _EVERYDAY.search(self.src.low):
            return False
        if words <= _SHORT and not _PEOPLE.search(self.mt.low):
            return True
        hits = lexicon.find(self.src.plain, self.src.lang)
        names = {hit.term for hit in hits if hit.whole or len(hit.term) > 1}
        return len(names) >= max(1 if words < 12 else 2, words / _WORDS_FOR_EACH_PART)
