"""Checks for patents. They switch on by themselves, from a segment's wording or its document's."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from postedit.detect.document import lexicon, nouns
from postedit.detect.pair import Pair, Proof
from postedit.detect.patents import antecedents, bounds, chemistry, references, scope, signs
from postedit.detect.patents.claims import Claims, check_heading, heading
from postedit.detect.patents.parts import Parts, namings, source_names
from postedit.detect.patents.placement import Placement
from postedit.detect.patents.text import DIGIT, Sides, Text
from postedit.segment import Finding

_PATENT_SHARE = 0.1
"""A document is a patent when this share of its segments shows it."""
_SEGMENTS_WITHOUT_SIGNS = 3
_NUMBER_AFTER_WORD = re.compile(r"[^\W\d] ?\(?\d")


class _Reading:
    """The references and signs of one side, read when first needed."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._head = heading(text)
        self.references = references.read(text, self._head.end() if self._head else 0)

    @cached_property
    def taken(self) -> list[tuple[int, int]]:
        ranges = [(reference.start, reference.end) for reference in self.references]
        ranges += [match.span() for match in references.paragraphs(self._text)]
        return [*ranges, self._head.span()] if self._head else ranges

    @cached_property
    def signs(self) -> list[signs.Mention]:
        return signs.read(self._text, self.taken)


class _Segment(Sides):
    def __init__(self, pair: Pair) -> None:
        super().__init__(pair)
        self.has_digits = DIGIT.search(pair.src) is not None

    @cached_property
    def source(self) -> _Reading:
        return _Reading(self.src)

    @cached_property
    def target(self) -> _Reading:
        return _Reading(self.mt)

    @cached_property
    def shows_patent(self) -> bool:
        if self.src.has("cue") or self.mt.has("cue"):
            return True
        return self.has_digits and (bool(references.paragraphs(self.src)) or self._has_signs())

    def _has_signs(self) -> bool:
        """Whether numbers follow the names of parts, as they do nowhere but in technical text."""
        src = self.src
        if not src.wording:
            return len(signs.BRACKETED.findall(src.low)) > 1 and self._names_parts(self.mt)
        return bool(_NUMBER_AFTER_WORD.search(src.low)) and self._names_parts(src)

    def _names_parts(self, text: Text) -> bool:
        mentions = (self.source if text is self.src else self.target).signs
        named = {m.sign: (m, m.noun) for m in mentions if m.noun}.values()
        known = [(m, noun) for m, noun in named if lexicon.head(noun.text, text.lang)]
        if any(mention.bracketed or noun.determiner for mention, noun in known):
            return True
        introduced = [m for m, noun in named if m.bracketed and noun.determiner]
        repeated = len(known) == 1 and (len(named) > 1 or len(mentions) > 1)
        listed = any(m.listed and m.bracketed and self._after_part(text, m) for m in mentions)
        return len(known) > 1 or len(introduced) > 1 or repeated or listed

    @staticmethod
    def _after_part(text: Text, mention: signs.Mention) -> bool:
        noun = nouns.ending_at(text.low, mention.start - 1, text.lang)
        return bool(noun and lexicon.head(noun.text, text.lang))

    def is_technical(self) -> bool:
        """Whether the source speaks of parts, materials or their properties."""
        if self.src.has("technical"):
            return True
        hits = lexicon.find(self.src.plain, self.src.lang)
        names = {hit.term for hit in hits if hit.whole or len(hit.term) > 1}
        words = len(self.src.plain) / (2 if self.src.lang in ("ja", "zh", "ko") else 6)
        return len(names) >= max(1 if words < 12 else 2, words / 8)


class Patents:
    """The patent checks for one document, which may be a single segment."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._segments = [_Segment(pair) for pair in pairs]
        needed = max(_PATENT_SHARE * len(pairs), 1 if len(pairs) < 6 else 2)
        shown = 0
        for segment in self._segments:
            shown += segment.shows_patent
            if shown >= needed:
                break
        self.active = shown >= needed

    def _is_patent(self, position: int) -> bool:
        return self.active or self._segments[position].shows_patent

    @cached_property
    def _claims(self) -> Claims:
        return Claims(self._segments if self.active else ())

    @cached_property
    def _parts(self) -> Parts:
        def named(position: int, segment: _Segment) -> list:  # type: ignore[type-arg]
            if not (segment.has_digits and self._is_patent(position)):
                return []
            names = source_names(segment.source.signs, segment.src.lang)
            return namings(names, segment.target.signs) if names else []

        return Parts((each, named(at, each)) for at, each in enumerate(self._segments))

    @cached_property
    def _drops_signs(self) -> bool:
        """Whether all signs are left out on purpose, as they are from claims for some offices."""
        signed = [s for s in self._segments if s.has_digits and self.active and s.source.signs]
        return len(signed) >= _SEGMENTS_WITHOUT_SIGNS and not any(s.target.signs for s in signed)

    def parents(self, position: int) -> tuple[int, ...]:
        """The rest of this segment's claim, and then the claims that it depends on."""
        return self._claims.chain(position)[0]

    def check(self, position: int, pair: Pair) -> Iterator[Finding | Proof]:
        """Judge `pair`, the segment at `position` or a proposal for it, against the others."""
        segment = self._segments[position]
        if pair is not segment.pair:
            segment = _Segment(pair)
        if not pair.mt.strip():
            return
        patent = self._is_patent(position)
        if segment.has_digits or patent:
            yield from self._check_literals(position, segment, patent)
        if not (segment.src.wording and segment.mt.wording):
            return
        technical = cache(lambda: patent or segment.is_technical())
        yield from bounds.check(segment, patent, technical)
        yield from scope.check_lists(segment, technical)
        yield from scope.check_hedges(segment, patent, technical)
        if segment.has_digits:
            yield from scope.check_approximations(segment, patent, technical)
            yield from chemistry.check_basis(segment)
        if patent:
            yield from self._check_antecedents(position, segment)

    def _check_literals(
        self, position: int, segment: _Segment, patent: bool
    ) -> Iterator[Finding | Proof]:
        yield from chemistry.check_locants(segment)
        yield from chemistry.check_formulae(segment)
        source = segment.source
        if source.references or patent:
            targets = segment.target.references
            yield from references.check(segment, source.references, targets, patent)
        if not patent:
            return
        yield from check_heading(segment)
        yield from references.check_paragraphs(segment)
        if source.signs and not self._drops_signs:
            target = segment.target
            placement = Placement(segment, self._parts, source.signs, target.signs)
            yield from placement.check({"src": source.taken, "mt": target.taken})
            placed = [mention for mention in target.signs if mention not in placement.moves]
            names = source_names(source.signs, segment.src.lang)
            yield from self._parts.check(position, segment, namings(names, placed))

    def _check_antecedents(self, position: int, segment: _Segment) -> Iterator[Finding]:
        flagged = set()
        for finding in antecedents.check_determiners(segment, position in self._claims):
            flagged.add(finding.start)
            yield finding
        chain, whole = self._claims.chain(position)
        if whole:
            earlier = [self._segments[at].mt.low for at in chain]
            found = antecedents.check_basis(segment, earlier)
            yield from (finding for finding in found if finding.start not in flagged)
