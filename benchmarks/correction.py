"""What correction gains and harms, judged by references: python benchmarks/correction.py DATA WORK

Each run writes the requests that still lack an answer to WORK/requests/roundN/. Put the answers in
WORK/answers/, under any names, and run it again; when none is lacking, it prints the tables.

NAME.jsonl is an OpenAI batch, and NAME.txt the same for a model that reads files. Answers may be
batch results, lines of {"custom_id": ..., "content": ...}, or a .txt file in which each answer
follows its request's `=== ID ===` line. The model must see nothing else of WORK, which holds the
references. A set is known to it only by a letter, since its name would give away its labels.
"""

import argparse
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from random import Random
from string import ascii_lowercase

from correction_sets import SETS
from correction_tables import print_tables

import postedit
from postedit.corpus import read_objects, write_rows

AS_IN_THE_PAPERS = {"verify": False, "rules": False}
DIRECT = {"strategy": "direct", "all": True, "model": "none", **AS_IN_THE_PAPERS}
JUDGE_ALONE = {"judge": True, "model": "none", **AS_IN_THE_PAPERS}
EVERYWHERE = {"direct": DIRECT, "auto": {}}
TWO_STEP = {
    "restricted": {"strategy": "restricted", **AS_IN_THE_PAPERS},
    "guided": {"strategy": "guided", **AS_IN_THE_PAPERS},
    "judge+restricted": {"strategy": "restricted", **JUDGE_ALONE},
    "judge+guided": {"strategy": "guided", **JUDGE_ALONE},
    "auto+judge": {"judge": True},
}
CONTEXTS = {
    f"{name}+{context}": {**options, "context": context}
    for name, options in EVERYWHERE.items()
    for context in ("none", "document")
}
FURTHER = {"omissions": TWO_STEP, "planted": TWO_STEP, "korean": CONTEXTS}


def rows_of(path: Path) -> list[dict]:
    return [row for _, row in read_objects(path)]


def result_row(custom_id: str, content: str) -> dict:
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": "stop"}
    return {"custom_id": custom_id, "response": {"status_code": 200, "body": {"choices": [choice]}}}


def answers_in(path: Path) -> Iterator[dict]:
    if path.suffix == ".txt":
        _, *parts = re.split(r"^=== (\S+) ===[ \t]*$", path.read_text("utf-8"), flags=re.MULTILINE)
        yield from map(result_row, parts[::2], parts[1::2])
        return
    for row in rows_of(path):
        yield result_row(row["custom_id"], row["content"]) if "content" in row else row


def gather_answers(work: Path) -> tuple[Path, ...]:
    """As result files, oldest first, so that a later answer replaces an earlier one."""
    paths = sorted((work / "answers").rglob("*.*"), key=lambda path: path.stat().st_mtime)
    results = tuple(work / "results" / f"{number}.jsonl" for number in range(len(paths)))
    for path, result in zip(paths, results, strict=True):
        write_rows(result, answers_in(path))
    return results


def write_requests(stem: Path, requests: list[dict]) -> None:
    def system(request: dict) -> str:
        return request["body"]["messages"][0]["content"]

    stem.parent.mkdir(parents=True, exist_ok=True)
    write_rows(stem.with_suffix(".jsonl"), requests)
    blocks = []
    for text, group in groupby(sorted(requests, key=system), system):
        blocks.append(f"######## SYSTEM PROMPT of the requests below ########\n{text}")
        blocks += (
            f"=== {r['custom_id']} ===\n{r['body']['messages'][1]['content']}" for r in group
        )
    stem.with_suffix(".txt").write_text("\n\n".join(blocks) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--size", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--llm", default="MODEL", help="The model that the requests name.")
    arguments = parser.parse_args()
    work = arguments.work
    for folder in ("sets", "requests", "answers", "results"):
        (work / folder).mkdir(parents=True, exist_ok=True)
    results = gather_answers(work)
    next_round = work / "requests" / f"round{len(list((work / 'requests').iterdir())) + 1}"
    asked = work / "asked.jsonl"

    sets, runs, written = {}, {}, set()
    for letter, (name, sample) in zip(ascii_lowercase, SETS.items(), strict=False):
        path = work / "sets" / f"{name}.jsonl"
        if not path.exists():
            write_rows(path, sample(arguments.data, arguments.size, Random(arguments.seed)))
        sets[name] = rows_of(path)
        inputs = [{key: row[key] for key in row if key != "ref"} for row in sets[name]]
        conditions = {"auto": {}} if name == "correct-widely" else EVERYWHERE
        for condition, options in {**conditions, **FURTHER.get(name, {})}.items():
            batch = {"llm": arguments.llm, "batch_in": results, "batch_out": asked}
            runs[name, condition] = postedit.fix(inputs, **batch, **options)
            if new := [r for r in rows_of(asked) if r["custom_id"] not in written]:
                written.update(request["custom_id"] for request in new)
                stem = next_round / f"{condition}-{letter}"
                write_requests(stem, new)
                print(f"{len(new):4} requests in {stem}.txt")
    asked.unlink()
    if written:
        print(f"Put the answers to these {len(written)} in {work / 'answers'}, and run this again.")
    else:
        print_tables(sets, runs)


if __name__ == "__main__":
    main()
