"""From documents to results: each segment's assessment, then the checks across its document."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress

from postedit.detect import rules
from postedit.detect.assessment import Assessment
from postedit.detect.assessor import Assessor
from postedit.detect.document.consistency import Consistency
from postedit.detect.document.glossary import Glossary
from postedit.detect.ignore import IgnoreList
from postedit.detect.merge import merge
from postedit.detect.pair import BATCH, Pair, Proof
from postedit.detect.patents import Patents
from postedit.detect.politeness import Politeness
from postedit.detect.risk import rate
from postedit.options.detection import DetectOptions
from postedit.segment import Case, Finding, Result, Segment, Term


class Document:
    """A document's segments, and what the checks have learnt from it as a whole."""

    def __init__(self, segments: Sequence[Segment], options: DetectOptions) -> None:
        self.segments = tuple(segments)
        self._options = options

    @cached_property
    def pairs(self) -> list[Pair]:
        return [Pair(segment) for segment in self.segments]

    @cached_property
    def _checked(self) -> list[Pair]:
        # A skipped row may hold a stale or copied target, which must not sway the majority.
        return [
            Pair(replace(pair.segment, mt="")) if pair.segment.state == "skip" else pair
            for pair in self.pairs
        ]

    @cached_property
    def patents(self) -> Patents:
        return Patents(self._checked)

    @cached_property
    def consistency(self) -> Consistency:
        return Consistency(self._checked)

    @cached_property
    def politeness(self) -> Politeness:
        return Politeness(self._checked, self._options.register)


Place = tuple[Document, int]
Examined = Assessment | None
"""A segment's findings with its document's checks merged in, or None if it is not checked."""


class Detector:
    def __init__(self, options: DetectOptions, terms: Callable[[str, str], list[Term]]) -> None:
        """`terms` gives the glossary for a source and a target language."""
        self._options, self._terms = options, terms
        self._glossaries: dict[tuple[str, str], Glossary] = {}
        self._ignored = IgnoreList(options.ignore)
        self._assessor = Assessor(options)
        self.sharing = self._assessor.sharing
        self.silenced = 0
        """How many findings the ignore list has removed."""

    @property
    def signature(self) -> str:
        return self._assessor.signature

    def close(self) -> None:
        self._assessor.close()

    def _glossary(self, segment: Segment) -> Glossary | None:
        if self._options.glossary is None:
            return None
        languages = segment.src_lang, segment.tgt_lang
        if languages not in self._glossaries:
            self._glossaries[languages] = Glossary(self._terms(*languages), *languages)
        return self._glossaries[languages]

    def examine(
        self, places: Sequence[Place], pairs: Sequence[Pair] | None = None
    ) -> Iterator[Examined]:
        """All the work of detection. The encoder starts at once, and the iterator waits for it."""
        pairs = pairs or [document.pairs[position] for document, position in places]
        wanted = [pair.segment.state != "skip" and rules.translatable(pair) for pair in pairs]
        places, pairs = list(compress(places, wanted)), list(compress(pairs, wanted))
        merged = map(_merged, self._in_context(places, pairs), self._assessor.assess(pairs))
        return (next(merged) if want else None for want in wanted)

    def conclude(self, pair: Pair, examined: Examined, counted: bool = True) -> Result:
        """The result, without the findings that the ignore list names."""
        segment = pair.segment
        if examined is None:
            return Result(segment, segment.mt, "skipped", editable=False)
        if kept := examined.findings:
            kept = tuple(f for f in kept if not self._ignored.covers(segment, f))
            self.silenced += counted * (len(examined.findings) - len(kept))
        risk, critical = rate(kept, examined.signals, len(pair.src))
        return Result(
            segment,
            segment.mt,
            "flagged" if kept else "ok",
            editable=segment.state == "open",
            risk=risk,
            critical=critical,
            findings=kept,
            scores=examined.scores,
            signals=examined.signals,
        )

    def recheck(self, places: Sequence[Place], outputs: Sequence[str]) -> list[Result]:
        """The results for these targets, in place of each segment's own."""
        pairs = [
            Pair(replace(document.segments[position], mt=mt))
            for (document, position), mt in zip(places, outputs, strict=True)
        ]
        return [
            self.conclude(pair, examined, counted=False)
            for pair, examined in zip(pairs, self.examine(places, pairs), strict=True)
        ]

    def case(self, place: Place, result: Result) -> Case:
        """The result with what an LLM should know about it."""
        document, position = place
        glossary = self._glossary(result.segment)
        return Case(
            result,
            document.segments,
            position,
            glossary.matches(document.pairs[position]) if glossary else (),
            document.patents.parents(position),
            document.politeness.register,
        )

    def sift(self, case: Case) -> Case:
        """Apply the ignore list to findings that were added after `conclude`."""
        result = case.result
        kept = tuple(f for f in result.findings if not self._ignored.covers(result.segment, f))
        if len(kept) == len(result.findings):
            return case
        self.silenced += len(result.findings) - len(kept)
        status = "ok" if result.status == "flagged" and not kept else result.status
        risk, critical = rate(kept, result.signals, len(Pair(result.segment).src))
        sifted = replace(result, findings=kept, status=status, risk=risk, critical=critical)
        return replace(case, result=sifted)

    def _in_context(self, places: Sequence[Place], pairs: Sequence[Pair]) -> Iterator[Assessment]:
        for start in range(0, len(pairs), BATCH):
            end = start + BATCH
            outcomes: list[list[Finding | Proof]] = [[] for _ in pairs[start:end]]
            batch = [
                (*place, pair, found)
                for place, pair, found in zip(
                    places[start:end], pairs[start:end], outcomes, strict=True
                )
                if self._options.rules and pair.src.strip() and pair.mt.strip()
            ]
            for document, position, pair, found in batch:
                found += document.patents.check(position, pair)
            for document, position, pair, found in batch:
                found += document.consistency.check(position, pair)
            for document, _, pair, found in batch:
                found += document.politeness.check(pair)
            for _, _, pair, found in batch:
                if glossary := self._glossary(pair.segment):
                    found += glossary.check(pair)
            yield from map(Assessment.of, outcomes)


def _merged(contextual: Assessment, own: Assessment) -> Assessment:
    if not (own.findings or own.proofs or contextual.findings):
        return own
    findings = merge(own.findings, contextual.findings, contextual.proofs)
    return Assessment(findings, (), own.signals, own.scores)
