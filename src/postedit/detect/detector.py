"""From documents to results: each segment's assessment, then the checks across its document."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from postedit.detect import rules
from postedit.detect.assessment import Assessment
from postedit.detect.assessor import Assessor
from postedit.detect.document.consistency import Consistency
from postedit.detect.document.glossary import Glossary
from postedit.detect.ignore import IgnoreList
from postedit.detect.merge import merge
from postedit.detect.pair import Pair, Proof
from postedit.detect.patents import Patents
from postedit.detect.politeness import Politeness
from postedit.detect.risk import rate
from postedit.options.detection import DetectOptions
from postedit.segment import Case, Finding, Result, Segment, Term


class Document:
    """A document's segments, and what the checks have learnt from it as a whole."""

    def __init__(self, segments: Sequence[Segment], options: DetectOptions) -> None:
        self.segments = tuple(segments)
        self.pairs = [Pair(segment) for segment in segments]
        self._options = options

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


class Detector:
    def __init__(self, options: DetectOptions, terms: Callable[[str, str], list[Term]]) -> None:
        """`terms` gives the glossary for a source and a target language."""
        self._options, self._terms = options, terms
        self._glossaries: dict[tuple[str, str], Glossary] = {}
        self._ignored = IgnoreList(options.ignore)
        self._assessor = Assessor(options)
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

    def check(self, places: Sequence[Place], outputs: Sequence[str] | None = None) -> list[Result]:
        """A result for each place; with `outputs`, for those targets in place of its own."""
        pairs = [document.pairs[position] for document, position in places]
        if outputs is not None:
            pairs = [Pair(replace(p.segment, mt=mt)) for p, mt in zip(pairs, outputs, strict=True)]
        wanted = [pair.segment.state != "skip" and rules.translatable(pair) for pair in pairs]
        assessments = iter(
            self._assessor.assess([pair for pair, want in zip(pairs, wanted, strict=True) if want])
        )
        return [
            self._conclude(place, pair, next(assessments), counted=outputs is None)
            if want
            else Result(pair.segment, pair.segment.mt, "skipped", editable=False)
            for place, pair, want in zip(places, pairs, wanted, strict=True)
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
        """Apply the ignore list to findings that were added after `check`."""
        result = case.result
        kept = tuple(f for f in result.findings if not self._ignored.covers(result.segment, f))
        if len(kept) == len(result.findings):
            return case
        self.silenced += len(result.findings) - len(kept)
        status = "ok" if result.status == "flagged" and not kept else result.status
        return replace(case, result=replace(result, findings=kept, status=status))

    def _in_context(self, place: Place, pair: Pair) -> list[Finding | Proof]:
        if not (self._options.rules and pair.src.strip() and pair.mt.strip()):
            return []
        document, position = place
        glossary = self._glossary(pair.segment)
        return [
            *document.patents.check(position, pair),
            *document.consistency.check(position, pair),
            *document.politeness.check(pair),
            *(glossary.check(pair) if glossary else ()),
        ]

    def _conclude(self, place: Place, pair: Pair, assessment: Assessment, counted: bool) -> Result:
        segment, outcomes = pair.segment, self._in_context(place, pair)
        findings = merge(
            assessment.findings,
            [outcome for outcome in outcomes if isinstance(outcome, Finding)],
            [outcome for outcome in outcomes if isinstance(outcome, Proof)],
        )
        kept = tuple(f for f in findings if not self._ignored.covers(segment, f))
        self.silenced += counted * (len(findings) - len(kept))
        risk, critical = rate(kept, assessment.signals, len(pair.src))
        return Result(
            segment,
            segment.mt,
            "flagged" if kept else "ok",
            editable=segment.state == "open",
            risk=risk,
            critical=critical,
            findings=kept,
            scores=assessment.scores,
            signals=assessment.signals,
        )
