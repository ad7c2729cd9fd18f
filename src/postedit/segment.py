"""What every stage passes on: segments, findings and results."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal[
    "mistranslation", "omission", "addition", "repetition", "untranslated", "number", "entity",
    "polarity", "toxicity", "safety", "politeness", "grammar", "terminology", "consistency",
    "placeholder", "markup", "patent", "length",
]  # fmt: skip
Severity = Literal["minor", "major", "critical"]
Side = Literal["src", "mt"]
Origin = Literal["rule", "encoder", "judge"]
Status = Literal["ok", "flagged", "fixed", "skipped", "failed"]
State = Literal["open", "approved", "locked", "skip"]

RANK: Mapping[Severity, int] = {"minor": 1, "major": 2, "critical": 3}

MQM: Mapping[Kind, str] = {
    "mistranslation": "Accuracy/Mistranslation",
    "omission": "Accuracy/Omission",
    "addition": "Accuracy/Addition",
    "repetition": "Accuracy/Addition",
    "untranslated": "Accuracy/Untranslated",
    "number": "Accuracy/Mistranslation",
    "entity": "Accuracy/Mistranslation",
    "polarity": "Accuracy/Mistranslation",
    "toxicity": "Audience appropriateness/Offensive",
    "safety": "Accuracy/Mistranslation",
    "politeness": "Style/Language register",
    "grammar": "Linguistic conventions/Grammar",
    "terminology": "Terminology/Inconsistent with terminology resource",
    "consistency": "Terminology/Inconsistent use of terminology",
    "placeholder": "Design and markup/Markup tag",
    "markup": "Design and markup/Markup tag",
    "patent": "Accuracy/Mistranslation",
    "length": "Design and markup/Truncation or text expansion",
}


@dataclass(frozen=True, slots=True)
class Segment:
    """A source text and its translation, with inline codes as numbered marks."""

    src: str
    mt: str
    src_lang: str = ""
    """A tag such as `ja` or `pt-BR`; empty when unknown."""
    tgt_lang: str = ""
    id: str = ""
    """Unique in its file, and the same after an edit."""
    doc: str | None = None
    """Consecutive segments with one `doc` are a document. Without it, a segment stands alone."""
    file: str | None = None
    line: int | None = None
    number: str | None = None
    """What the CAT tool shows for this segment."""
    state: State = "open"
    """`approved` is edited only on request, `locked` never, and `skip` is not even checked."""
    max_length: int | None = None
    """The longest target that the file allows, in characters, without codes."""
    note: str | None = None
    """What the file tells translators: a message context or a developer's comment."""
    syntax: tuple[str, ...] | None = None
    """Placeholder syntaxes that the file declares, as gettext flags (`c-format`).

    Empty means that it declares none; None, that its format cannot say.
    """
    other_src: str | None = None
    """For a plural form: the entry's other source form, whose placeholders it may use."""
    counts: tuple[int, ...] | None = None
    """For a plural form: the first few counts that select it, such as (1, 21, 31)."""
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """Fields of the input row that pass through to its record."""

    def text(self, side: Side) -> str:
        return self.src if side == "src" else self.mt


@dataclass(frozen=True, slots=True)
class Edit:
    """Put `text` in place of `mt[start:end]`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Finding:
    """One suspected error. `text` is the slice from `start` to `end` of its side."""

    kind: Kind
    severity: Severity
    side: Side
    start: int
    end: int
    text: str
    by: Origin
    confidence: float
    message: str
    check: str = ""
    """The name of the check that raised it, such as `quantity.value`."""
    repair: tuple[Edit, ...] = ()
    """Edits of the target, given only where there is one right answer."""

    def at_least(self, severity: Severity) -> bool:
        return RANK[self.severity] >= RANK[severity]


HABIT_CHECK = "encoder.habit"
"""The check of wording that one team tends to change, which may be a matter of taste."""


@dataclass(frozen=True, slots=True)
class Rejection:
    """A proposal that the verifier refused."""

    output: str
    reason: str
    by: str
    """`repair`, or the LLM strategy that made it."""


Scores = Mapping[str, list[tuple[int, int, float]]]


@dataclass(frozen=True, slots=True)
class Result:
    """What was found in a segment, and what became of it."""

    segment: Segment
    output: str
    status: Status
    editable: bool = True
    risk: float = 0.0
    """Orders the review queue."""
    critical: float = 0.0
    """The probability of a critical error."""
    findings: tuple[Finding, ...] = ()
    """They describe `segment.mt`."""
    remaining: tuple[Finding, ...] = ()
    """What is left in `output`, when that differs from `segment.mt`."""
    reasons: tuple[str, ...] = ()
    """Why the target was changed."""
    rejected: tuple[Rejection, ...] = ()
    error: str | None = None
    """Which stage did not finish and why, when the status is `failed`."""
    scores: Scores | None = None
    signals: Mapping[str, float] = field(default_factory=dict, compare=False, repr=False)
    """The encoder's figures for the whole segment, which the verifier compares."""

    @property
    def changed(self) -> bool:
        return self.output != self.segment.mt

    @property
    def open_findings(self) -> tuple[Finding, ...]:
        """The findings that describe `output`."""
        return self.remaining if self.changed else self.findings

    def _repr_html_(self) -> str:
        from postedit.report.notebook import result_html

        return result_html(self)


@dataclass(frozen=True, slots=True)
class Term:
    """A glossary entry for one language pair."""

    source: str
    allowed: tuple[str, ...] = ()
    """The first is preferred. A do-not-translate term allows only itself."""
    forbidden: tuple[str, ...] = ()
    """With an empty `source`, these are forbidden in every target."""
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Case:
    """A checked segment with what its correction may draw on."""

    result: Result
    document: tuple[Segment, ...]
    """One shared object for all the cases of a document."""
    position: int
    terms: tuple[Term, ...] = ()
    """The glossary entries that occur in the source."""
    parents: tuple[int, ...] = ()
    """Positions of the rest of this patent claim, then of the claims that it depends on."""
    register: Literal["formal", "informal"] | None = None
