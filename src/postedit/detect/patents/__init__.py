"""Checks for patents. They switch on by themselves, from a segment's wording or its document's."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from postedit.detect.pair import Pair, Proof
from postedit.detect.patents import (
    antecedents,
    basis,
    bounds,
    chemistry,
    references,
    scope,
    sections,
)
from postedit.detect.patents.claims import Claims, check_closing, check_heading
from postedit.detect.patents.parts import Parts, namings
from postedit.detect.patents.placement import Placement
from postedit.detect.patents.reading import Reading
from postedit.segment import Finding

_PATENT_SHARE = 0.15
"""A document is a patent when this share of its segments shows it."""
_SEGMENTS_WITHOUT_SIGNS = 3


class Patents:
    """The patent checks for one document, which may be a single segment.

    Bounds, figure numbers and chemical literals are checked in other text too, so `check` is for
    every segment, whether or not the document is `active`.
    """

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._readings = [Reading(pair) for pair in pairs]
        shown = sum(reading.shows_patent for reading in self._readings)
        self.active = shown >= max(_PATENT_SHARE * len(pairs), 1 if len(pairs) < 6 else 2)

    def _is_patent(self, position: int) -> bool:
        return self.active or self._readings[position].shows_patent

    @cached_property
    def _claims(self) -> Claims:
        return Claims(self._readings if self.active else ())

    @cached_property
    def _parts(self) -> Parts:
        return Parts(
            (reading, reading.namings() if self._is_patent(position) else [])
            for position, reading in enumerate(self._readings)
        )

    @cached_property
    def _drops_signs(self) -> bool:
        """Whether all signs are left out on purpose, as they are from claims for some offices."""
        signed = [r for r in self._readings if self.active and r.has_digits and r.source.signs]
        return len(signed) >= _SEGMENTS_WITHOUT_SIGNS and not any(r.target.signs for r in signed)

    def parents(self, position: int) -> tuple[int, ...]:
        """The rest of this segment's claim, and then the claims that it depends on."""
        return self._claims.chain(position)[0]

    def check(self, position: int, pair: Pair) -> Iterator[Finding | Proof]:
        """Judge `pair`, the segment at `position` or a proposal for it, against the others."""
        if not pair.mt.strip():
            return
        reading = self._readings[position]
        if pair is not reading.pair:
            reading = Reading(pair)
        patent = self._is_patent(position)
        if reading.has_digits or patent:
            yield from self._check_literals(position, reading, patent)
        if not (reading.src.wording and reading.mt.wording):
            return

        def technical() -> bool:
            return patent or reading.is_technical

        yield from scope.check_lists(reading, technical)
        if reading.has_digits:
            yield from chemistry.check_shares(reading)
        # Everyday bounds are judged only between the languages that have a grammar.
        parsed = reading.src.has_grammar and reading.mt.has_grammar
        if parsed or patent or reading.src.has("technical"):
            yield from bounds.check(reading, patent, technical)
            yield from scope.check_hedges(reading, patent, technical)
            if reading.has_digits:
                yield from scope.check_approximations(reading, patent, technical)
        if patent and parsed:
            yield from sections.check(reading)
            if start := self._claims.start(position):
                yield from check_closing(reading, (self._readings[at].src for at in start))
            yield from self._check_antecedents(position, reading)

    def _check_literals(
        self, position: int, reading: Reading, patent: bool
    ) -> Iterator[Finding | Proof]:
        yield from chemistry.check_locants(reading)
        yield from chemistry.check_formulae(reading)
        source = reading.source
        if source.references or patent:
            targets = reading.target.references
            yield from references.check(reading, source.references, targets, patent)
        if not patent:
            return
        yield from check_heading(reading)
        yield from references.check_paragraphs(reading)
        if reading.has_digits and source.signs and not self._drops_signs:
            placement = Placement(reading, self._parts)
            yield from placement.check()
            placed = [m for m in reading.target.signs if m not in placement.misplaced]
            yield from self._parts.check(position, reading, namings(reading.names, placed))

    def _check_antecedents(self, position: int, reading: Reading) -> Iterator[Finding]:
        found = list(antecedents.check(reading, position in self._claims))
        yield from found
        chain, whole = self._claims.chain(position)
        if whole and reading.mt.wording.get("needs_basis"):
            flagged = {finding.start for finding in found}
            earlier = [self._readings[at].mt.low for at in chain]
            yield from (f for f in basis.check(reading, earlier) if f.start not in flagged)
