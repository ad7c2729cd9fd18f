"""What one segment shows by itself, before its document is considered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from postedit.detect.pair import Proof
from postedit.segment import Finding, Scores

CONTENT = ("src", "mt", "src_lang", "tgt_lang", "max_length", "syntax", "other_src", "counts")
"""The fields of a segment that an assessment may depend on."""
content = attrgetter(*CONTENT)


@dataclass(frozen=True, slots=True)
class Assessment:
    findings: tuple[Finding, ...] = ()
    proofs: tuple[Proof, ...] = ()
    signals: Mapping[str, float] = field(default_factory=dict)
    """The encoder's figures. `p_critical` and `density` are the verdict's."""
    scores: Scores | None = None

    @classmethod
    def of(cls, outcomes: Sequence[Finding | Proof]) -> "Assessment":
        if not outcomes:
            return _NOTHING
        return cls(
            tuple([outcome for outcome in outcomes if isinstance(outcome, Finding)]),
            tuple([outcome for outcome in outcomes if isinstance(outcome, Proof)]),
        )


_NOTHING = Assessment()
