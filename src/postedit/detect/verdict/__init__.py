"""One verdict from the encoder's channels and the rules.

Three questions are asked of the whole segment: has it an error, is something missing, and is the
error critical? The channels' subwords then say where.
"""

import math
from collections.abc import Mapping

from postedit.detect.assessment import Assessment
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.reading import Reading
from postedit.detect.pair import Pair
from postedit.detect.verdict.calibration import Calls, by_threshold, fitted, linear
from postedit.detect.verdict.evidence import features, overruled, peak
from postedit.detect.verdict.findings import Locator
from postedit.detect.verdict.kinds import Namer
from postedit.options.detection import DetectOptions, Sensitivity
from postedit.segment import Finding

_WARIER: Mapping[Sensitivity, Sensitivity] = {"high": "normal", "normal": "low", "low": "low"}


def _target_channel(manifest: Manifest) -> str:
    return next((c for c in ("error", "edit", "marked") if c in manifest.token_channels), "error")


def _calls(
    reading: Reading, figures: Mapping[str, float], manifest: Manifest, level: Sensitivity
) -> Calls:
    if heads := manifest.calibration:
        return Calls(*(fitted(heads[name], figures, level) for name in Calls._fields))
    channel = _target_channel(manifest)
    plain = {
        channel: peak(reading.channel(channel, "mt")),
        "omitted": peak(reading.channel("omitted", "src")),
        "critical": reading.segment.get("critical", 0.0),
    }
    return Calls(*(by_threshold(manifest, name, p, level) for name, p in plain.items()))


def _settled(pair: Pair, ruled: Assessment) -> bool:
    """A rule has condemned the target as a whole: it is empty, copied or in another language."""
    return not (pair.src.strip() and pair.mt.strip()) or any(
        finding.kind == "untranslated"
        and finding.at_least("major")
        and len(finding.text) > 0.8 * len(pair.mt)
        for finding in ruled.findings
    )


def _shouts(text: str) -> bool:
    """Not just an acronym in a script that has no case."""
    return text.isupper() and 2 * sum(map(str.isupper, text)) > len(text)


def _echoes(finding: Finding, ruled: Assessment) -> bool:
    """A rule marks a lost negation in the source, and the encoder the same one in the target."""
    return finding.kind == "polarity" and any(
        other.kind == "polarity" and other.at_least(finding.severity) for other in ruled.findings
    )


def judge(
    pair: Pair, raw: Reading, ruled: Assessment, manifest: Manifest, options: DetectOptions
) -> Assessment:
    """The rules' assessment with the encoder's findings and figures added."""
    reading = overruled(raw, ruled.proofs)
    figures = features(pair, reading)
    # Recased text has lost the capitals of its names and nouns, which looks like an error.
    level = _WARIER[options.sensitivity] if _shouts(pair.mt) else options.sensitivity
    calls = _calls(reading, figures, manifest, level)
    settled = bool(ruled.findings) and _settled(pair, ruled)
    channel = _target_channel(manifest)
    locator = Locator(Namer(pair, reading, figures), channel, bool(manifest.calibration))
    found = [] if settled else [f for f in locator.findings(calls) if not _echoes(f, ruled)]
    error = reading.channel(channel, "mt")
    omitted = reading.channel("omitted", "src")
    signals = {
        **reading.segment,
        "peak_error": peak(error),
        "peak_omitted": peak(omitted),
        "mass": float(error.sum() + omitted.sum()),
        **{f"p_{name}": call.p for name, call in calls._asdict().items()},
    }
    if density := manifest.calibration.get("density"):
        signals["density"] = math.exp(linear(density, figures))
    else:
        signals["density"] = signals["mass"] / max(1, len(error))
    scores = raw.scores() if options.scores else None
    return Assessment((*ruled.findings, *found), ruled.proofs, signals, scores)
