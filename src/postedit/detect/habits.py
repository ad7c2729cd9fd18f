"""What an adapted model has learnt that one team changes, beyond the errors of meaning."""

from dataclasses import replace

from postedit.detect.assessment import Assessment
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.reading import Reading
from postedit.detect.pair import Pair
from postedit.detect.verdict.calibration import by_threshold
from postedit.detect.verdict.evidence import peak
from postedit.detect.verdict.spans import spans
from postedit.options.detection import Sensitivity

GATE = "habit"
"""The threshold that a segment's most doubtful subword must reach before any is marked."""
_MESSAGE = "Your reviewers have tended to change wording like this."


def with_habits(
    assessment: Assessment, pair: Pair, reading: Reading, manifest: Manifest, level: Sensitivity
) -> Assessment:
    """Add minor findings on the words that the team would change, and weigh them in the risk.

    They are never major, since an edit may be a matter of taste: they fail no build and send
    nothing to an LLM.
    """
    habits = manifest.habits
    if not habits:
        return assessment
    values = reading.channel(habits["channel"], "mt")
    gate, word = (by_threshold(manifest, n, peak(values), level) for n in (GATE, habits["channel"]))
    doubted = spans(reading.mt, values, word.minor_from, pair.tgt_lang) if gate.raised else []
    taken = [(f.start, f.end) for f in assessment.findings if f.side == "mt"]
    found = [
        pair.finding(
            "mistranslation", "minor", "mt", (span.start, span.end), _MESSAGE,
            check="encoder.habit", confidence=round(span.peak, 3), by="encoder", raw=True,
        )
        for span in doubted
        if not any(start <= span.start and span.end <= end for start, end in taken)
    ]  # fmt: skip
    ranked = reading.channel(habits["ranked_by"], "mt")
    own = float(ranked.sum()) / (len(ranked) + 4)
    density = habits["general"] * assessment.signals["density"] + habits["own"] * own
    signals = {**assessment.signals, "habit": own, "density": density}
    return replace(assessment, findings=(*assessment.findings, *found), signals=signals)
