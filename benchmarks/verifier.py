"""What the verifier accepts and refuses: python benchmarks/verifier.py DATA

Known proposals go through `fix --strategy guided` as batch results, so a proposal counts only if
its draft was flagged and sent. Cut-off proposals are passed off as finished replies. The
verifier's constants were set on other samples of the same sets, except for the last two rows of
good proposals, which played no part.
"""

import argparse
import csv
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from correction import result_row, rows_of
from correction_tables import share, table
from verifier_trials import BAD_KINDS, Spoiler, Trial, post_edits, shuffled

import postedit
from postedit.corpus import write_rows

POST_EDITS = {"train": ["words-mlqe"], "dev": ["words-mlqe", "postedits", "spans-multienja"]}


def verdicts(trials: Iterable[Trial], model: str) -> list[tuple[Trial, postedit.Result]]:
    """Each trial whose draft was sent, with its result."""
    by_draft = {trial.segment.mt.strip(): trial for trial in trials}
    segments = []
    for number, trial in enumerate(by_draft.values()):
        document = filter(None, [trial.segment, trial.neighbour])
        segments += (replace(s, doc=str(number) if trial.neighbour else None) for s in document)
    with TemporaryDirectory() as folder:
        requests, results = Path(folder, "requests.jsonl"), Path(folder, "results.jsonl")
        options = {"model": model, "strategy": "guided"}
        if termed := [trial for trial in by_draft.values() if trial.term]:
            options["glossary"] = _glossary(Path(folder, "terms.csv"), termed)
        postedit.fix(segments, batch_out=requests, **options)
        answers, sent = [], {}
        for request in rows_of(requests):
            prompt = request["body"]["messages"][1]["content"]
            draft = re.search("<draft>(.*?)</draft>", prompt, re.DOTALL)[1].strip()
            if trial := by_draft.get(draft):
                sent[draft] = trial
                reply = f"<translation>{trial.proposal}</translation>"
                answers.append(result_row(request["custom_id"], reply))
        write_rows(results, answers)
        run = postedit.fix(segments, batch_in=(results,), **options)
    return [(sent[r.segment.mt.strip()], r) for r in run if r.segment.mt.strip() in sent]


def _glossary(path: Path, trials: list[Trial]) -> Path:
    languages = ["en", *sorted({trial.segment.tgt_lang for trial in trials})]
    with path.open("w", encoding="utf-8", newline="") as out:
        names = sorted({trial.term for trial in trials})
        csv.writer(out).writerows([languages, *([name] * len(languages) for name in names)])
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=list(POST_EDITS), default="dev")
    parser.add_argument("--size", type=int, default=150, help="Drafts for each bad kind.")
    parser.add_argument("--model", default="base")
    parser.add_argument("--show", action="store_true", help="Print each wrong verdict.")
    arguments = parser.parse_args()
    folder, size = arguments.data / arguments.split, arguments.size
    spoiler = Spoiler(folder, Random(2))

    def row(name: str, trials: Iterable[Trial], count: int, good: bool) -> list[str]:
        judged = verdicts(islice(trials, count), arguments.model)
        wrong = [(t, r) for t, r in judged if r.changed != good and r.output != t.inside]
        for trial, result in wrong if arguments.show else ():
            reasons = [rejection.reason for rejection in result.rejected]
            print(name, reasons, trial.segment.src, trial.segment.mt, trial.proposal, sep="\n  ")
        return [name.replace("_", " "), share(len(judged) - len(wrong), len(judged))]

    bad = [row(kind, getattr(spoiler, kind)(), size, False) for kind in BAD_KINDS]
    good = [row("planted error mended", spoiler.mended(), size, True)]
    for name in POST_EDITS[arguments.split]:
        good.append(row(f"human: {name}", post_edits(folder, name, Random(2)), 5 * size, True))
    table("Bad proposals", ["kind", "refused"], bad)
    table("Good proposals", ["kind", "accepted"], good)

    sent = []
    for name in ("parallel-ntrex", "parallel-ui", "parallel-patents"):
        rows = shuffled(folder, name, Random(2))[: 5 * size]
        segments = [replace(row.correct(), doc=None) for row in rows]
        summary = postedit.fix(segments, model=arguments.model, dry_run=True).summary
        counts = summary.usage.pending, summary.tally.changed
        sent.append([name, *(share(count, len(rows)) for count in counts)])
    table("Human translations", ["set", "sent to the LLM", "repaired mechanically"], sent)


if __name__ == "__main__":
    main()
