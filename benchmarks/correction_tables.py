"""The tables of benchmarks/correction.py. Every interval is 95%."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from sacrebleu.metrics import CHRF
from scipy.stats import binomtest

from postedit import Run
from postedit.evaluate.binary import Confusion
from postedit.evaluate.metrics import Scorer
from postedit.words import split

HARM = 2
"""A segment is harmed when it loses more than this many points of chrF++."""
Runs = dict[tuple[str, str], Run]


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")


def share(count: int, total: int) -> str:
    if not total:
        return "0/0"
    low, high = binomtest(int(count), total).proportion_ci(method="wilson")
    return f"{count}/{total} = {count / total:.1%} ({low:.0%} to {high:.0%})"


def tokens(run: Run) -> int:
    return run.summary.usage.prompt_tokens + run.summary.usage.completion_tokens


def gains(rows: list[dict], run: Run) -> np.ndarray:
    """Each segment's change in chrF++."""
    score = CHRF(word_order=2).sentence_score
    return np.array(
        [
            score(result.output, [row["ref"]]).score - score(row["mt"], [row["ref"]]).score
            for row, result in zip(rows, run, strict=True)
        ]
    )


def _quality(name: str, rows: list[dict], runs: dict[str, Run]) -> None:
    languages = {row["tgt_lang"] for row in rows}
    # Words cannot be counted alike across Japanese and German, but characters can.
    scorer = Scorer(rows[0]["tgt_lang"], tokenize="char" if len(languages) > 3 else None)
    metrics = ("chrf",) if len(languages) > 3 else ("chrf", "bleu", "ter")
    systems = {"no edit": [row["mt"] for row in rows]}
    systems |= {condition: [result.output for result in run] for condition, run in runs.items()}
    scores = scorer.compare(systems, [row["ref"] for row in rows], metrics)

    def line(condition: str) -> Iterator[object]:
        yield condition
        for score in scores[condition].values():
            test = "" if score.p is None else f" (p {score.p:.3f})"
            yield f"{score.value:.1f} ± {score.interval:.1f}{test}"
        if run := runs.get(condition):
            usage = run.summary.usage
            yield share(run.summary.tally.changed, len(run))
            yield share((gains(rows, run) < -HARM).sum(), len(run))
            yield from (run.summary.tally.rejected, usage.calls, usage.prompt_tokens, tokens(run))

    header = ["", *metrics, "changed", "harmed", "refused", "calls", "prompt tokens", "all tokens"]
    title = f"{name}: {len(rows)} segments; p is against no edit"
    table(title, header, (list(line(condition)) for condition in systems))
    if name in ("omissions", "planted"):
        resamples = np.random.default_rng(1).integers(len(rows), size=(2000, len(rows)))
        direct = gains(rows, runs["direct"])
        print()
        for condition in ("auto", "auto+judge"):
            gain = {
                m: (scores[condition][m].value - scores["no edit"][m].value)
                / (scores["direct"][m].value - scores["no edit"][m].value or np.nan)
                for m in ("chrf", "bleu")
            }
            ours = gains(rows, runs[condition])
            ratios = ours[resamples].sum(1) / direct[resamples].sum(1)
            low, high = np.percentile(ratios, [2.5, 97.5])
            print(
                f"{condition} has {gain['chrf']:.0%} of direct's gain in chrF++ and "
                f"{gain['bleu']:.0%} in BLEU; by segment, {ours.sum() / direct.sum():.0%} in "
                f"chrF++ ({low:.0%} to {high:.0%})."
            )


def _spans(name: str, rows: list[dict], run: Run, detector: str) -> list[object]:
    found = [[f for f in result.findings if f.at_least("major")] for result in run]
    cells = [name, detector, share(sum(map(bool, found)), len(rows))]
    truth, marked = [], []
    for row, findings in zip(rows, found, strict=True):
        spans = [(f.start, f.end) for f in findings if f.side == "mt"]
        # A deletion leaves no word to mark, so only rows with a planted span count.
        for start, end in split(row["mt"], row["tgt_lang"]) if row.get("spans") else ():
            truth.append(any(s < end and start < e for s, e in row["spans"]))
            marked.append(any(s < end and start < e for s, e in spans))
    if not truth:
        return [*cells, *["no spans"] * 4]
    words = Confusion.of(truth, marked)
    figures = words.bad.precision, words.bad.recall, words.bad.f1, words.mcc
    return [*cells, *(f"{figure:.2f}" for figure in figures)]


def print_tables(sets: dict[str, list[dict]], runs: Runs) -> None:
    for name, rows in sets.items():
        _quality(name, rows, {condition: run for (n, condition), run in runs.items() if n == name})
    sets = {name: rows for name, rows in sets.items() if (name, "direct") in runs}
    total = sum(map(len, sets.values()))
    table(
        "All the sets that both edited",
        ["", "harmed", "tokens"],
        (
            [
                condition,
                share(sum((gains(sets[n], runs[n, condition]) < -HARM).sum() for n in sets), total),
                sum(tokens(runs[name, condition]) for name in sets),
            ]
            for condition in ("direct", "auto")
        ),
    )
    table(
        "Major findings, and their words against the planted ones",
        ["set", "detector", "segments found", "precision", "recall", "F1", "MCC"],
        (
            _spans(name, sets[name], runs[name, condition], detector)
            for name in ("omissions", "planted")
            for detector, condition in (("encoder", "guided"), ("judge", "judge+guided"))
        ),
    )
    estimated = any(run.summary.usage.estimated for run in runs.values())
    print(f"\nTokens are {'estimated' if estimated else 'as the server counted them'}.")
    print("Post-edits begin from the MT, so they favour leaving it alone.")
    print(runs["omissions", "auto"].summary.signature)
