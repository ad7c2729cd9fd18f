"""Fit the step from a model's channels to its verdict, and write it into the model's manifest.

python scripts/fit_verdict.py DATA --model base [--share 1]
"""

import argparse
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import PoissonRegressor
from verdict_examples import examples

from postedit.corpus import read_corpus
from postedit.detect import rules
from postedit.detect.assessment import Assessment
from postedit.detect.encoder import manifest
from postedit.detect.encoder.model import Encoder
from postedit.detect.pair import Pair
from postedit.detect.verdict.calibration import STEPS
from postedit.detect.verdict.evidence import features, overruled
from postedit.evaluate.binary import best_threshold

# The operating point: the share of human translations that each question flags at `normal`, and
# the factor on that share at each step.
FALSE_ALARMS = {"error": 0.04, "omission": 0.011, "critical": 0.025}
FACTORS = dict(zip(STEPS, (0.4, 1, 2, 3.5), strict=True))
# The encoder was trained on koced-train, and raters disagree; real failures and claims are few.
WEIGHTS = {"critical/koced-train": 0.3, "critical/wmt21": 0.3, "rated": 0.3, "derailed": 2,
           "scored": 2, "human/claims": 3}  # fmt: skip
# A longer segment has more chances of a false alarm, so it must show more: this much log-odds for
# each factor of e in its length. Without it, short segments get almost none of the budget.
LENGTH_SLOPE = 0.9
EITHER_WAY = ("size", "brevity", "windows")
REASSURING = ("segment_quality", "segment_z")


def measured(encoder, chosen):
    """Each example's features, and whether a rule has already found a major error in it."""
    for start in range(0, len(chosen), 500):
        pairs = [Pair(example.segment) for example in chosen[start : start + 500]]
        for pair, reading in zip(pairs, encoder.read(pairs), strict=True):
            ruled = Assessment.of(rules.check(pair))
            major = any(finding.at_least("major") for finding in ruled.findings)
            yield features(pair, overruled(reading, ruled.proofs)), major


class Table:
    def __init__(self, chosen, rows):
        self.examples = chosen
        self.names = sorted({name for figures, _ in rows for name in figures})
        self.raw = np.array([[figures.get(name, 0) for name in self.names] for figures, _ in rows])
        self.mean, self.spread = self.raw.mean(0), self.raw.std(0) + 1e-9
        self.scaled = (self.raw - self.mean) / self.spread
        self.open = np.array([not ruled for _, ruled in rows])
        self.groups = np.array([example.group for example in chosen])
        self.weights = np.ones(len(chosen))
        for prefix, weight in WEIGHTS.items():
            self.weights[self.group(prefix)] = weight

    def group(self, prefix):
        return np.char.startswith(self.groups, prefix)

    def labels(self, name):
        return np.array([getattr(example, name) for example in self.examples], float)

    def head(self, coefficients, bias):
        """A linear model of the scaled features, as one of the raw features."""
        weights = coefficients / self.spread
        named = {name: round(w, 4) for name, w in zip(self.names, weights.tolist(), strict=True)}
        return {
            "bias": round(float(bias - weights @ self.mean), 4),
            "weights": {name: weight for name, weight in named.items() if weight},
        }

    def logistic(self, truth, monotone):
        """`monotone`: no sign of an error may lower the probability, whatever the domain."""
        known = self.open & ~np.isnan(truth)
        x = np.c_[self.scaled[known], np.ones(known.sum())]
        y, weights, penalty = truth[known], self.weights[known], np.r_[[20] * len(self.names), 0]

        def loss(b):
            z = x @ b
            value = weights @ (np.logaddexp(0, z) - y * z) + penalty @ b**2 / 2
            return value, x.T @ (weights * (expit(z) - y)) + penalty * b

        def bounds(name):
            if not monotone or name in EITHER_WAY:
                return None, None
            return (None, 0) if name in REASSURING else (0, None)

        limits = [*map(bounds, self.names), (None, None)]
        b = minimize(loss, np.zeros(len(limits)), jac=True, bounds=limits).x
        return b[:-1], b[-1]

    def question(self, name, truth):
        # Signs of a wrong word rightly speak against an omission, so that fit is left free.
        coefficients, bias = self.logistic(truth, monotone=name != "omission")
        if name == "error":
            size = self.names.index("size")
            coefficients[size] -= LENGTH_SLOPE * self.spread[size]
        human = expit(self.scaled[self.open & self.group("human")] @ coefficients + bias)
        cuts = {
            step: round(float(np.quantile(human, 1 - factor * FALSE_ALARMS[name])), 4)
            for step, factor in FACTORS.items()
        }
        return self.head(coefficients, bias) | {"cuts": cuts}

    def density(self):
        """Raters' major errors in 100 source characters, with each set's raters made as strict."""
        rated = self.group("rated")
        errors = self.labels("majors")[rated]
        exposure = np.array([len(e.segment.src) + 20 for e in self.examples])[rated] / 100
        _, sets = np.unique(self.groups[rated], return_inverse=True)
        strictness = (np.bincount(sets, errors) / np.bincount(sets, exposure))[sets]
        model = PoissonRegressor(alpha=0.3, max_iter=300)
        # Brevity would put every one-word string at the head of the queue.
        x = self.scaled[rated] * [name != "brevity" for name in self.names]
        model.fit(x, errors / exposure / strictness, sample_weight=exposure)
        return self.head(model.coef_, model.intercept_ + np.log(errors.sum() / exposure.sum()))

    def calibration(self):
        wrong, missing = self.labels("error"), self.labels("omission")
        either = np.where((wrong == 1) | (missing == 1), 1, wrong + missing)
        truths = {"error": either, "omission": missing, "critical": self.labels("critical")}
        heads = {name: self.question(name, truth) for name, truth in truths.items()}
        return heads | {"density": self.density()}


def word_threshold(encoder, data, channel, names):
    """The cut with the best MCC over the characters of these sets, for `postedit eval`."""
    truth, scores = [], []
    rows = [row for name in names for row in read_corpus(data / f"dev/{name}.jsonl.gz")[:200]]
    for row, reading in zip(rows, encoder.read([Pair(r.segment()) for r in rows]), strict=True):
        for start, end, p in reading.scores()[channel]:
            bad = any(span[0] <= start < span[1] for span in row.fields["spans"])
            truth += [bad] * (end - start)
            scores += [p] * (end - start)
    return round(best_threshold(truth, scores)[0], 2)


def fit(encoder, data, share):
    chosen = list(examples(data, share))
    table = Table(chosen, list(measured(encoder, chosen)))
    edited = ["words-mlqe-en-de", "words-wmt21-en-ja", "words-wmt21-en-cs"]
    thresholds = {
        "edit": word_threshold(encoder, data, "edit", edited),
        "marked": word_threshold(
            encoder, data, "marked", ["spans-mqm21-zh-en", "spans-mqm21-en-de"]
        ),
    }
    path = encoder.manifest.folder / manifest.MANIFEST
    fitted = {"thresholds": thresholds, "calibration": table.calibration()}
    path.write_text(json.dumps(json.loads(path.read_text()) | fitted, indent=1) + "\n")
    print(f"Fitted on {len(chosen)} segments, and wrote {path}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="base")
    parser.add_argument("--share", type=float, default=1, help="of the larger sets")
    parsed = parser.parse_args()
    pool = ThreadPoolExecutor(os.cpu_count())
    fit(Encoder(manifest.find(parsed.model), pool), parsed.data, parsed.share)
