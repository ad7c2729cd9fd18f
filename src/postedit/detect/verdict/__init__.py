"""One verdict from the encoder's channels and the rules."""

from postedit.detect.assessment import Assessment
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.reading import Reading
from postedit.detect.pair import Pair
from postedit.detect.verdict.spans import spans, wordlike
from postedit.options.detection import DetectOptions


def judge(
    pair: Pair, reading: Reading, ruled: Assessment, manifest: Manifest, options: DetectOptions
) -> Assessment:
    error = reading.channel("error", "mt") * wordlike(reading.mt)
    omitted = reading.channel("omitted", "src") * wordlike(reading.src)
    found = [
        pair.finding(
            kind,
            "major",
            side,
            (s.start, s.end),
            message,
            check="encoder",
            confidence=s.peak,
            by="encoder",
            raw=True,
        )
        for kind, side, values, message in (
            ("mistranslation", "mt", error, "The meaning differs."),
            ("omission", "src", omitted, "Not translated."),
        )
        for s in spans(reading.subwords(side), values, 0.55, pair.lang(side))
    ]
    signals = dict(
        reading.segment,
        peak_error=float(error.max(initial=0)),
        peak_omitted=float(omitted.max(initial=0)),
        mass=float(error.sum() + omitted.sum()),
    )
    return Assessment(
        (*ruled.findings, *found),
        ruled.proofs,
        signals,
        reading.scores() if options.scores else None,
    )
