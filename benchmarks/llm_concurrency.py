"""The rate of calls while detection goes on: python benchmarks/llm_concurrency.py DATA

A loopback server takes 500 ms a reply and changes each draft, so every proposal is detected too.
The rate runs from the first request to the last reply.
"""

import argparse
import sys
import time
from pathlib import Path

import postedit
from postedit.corpus import read_corpus

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support.server import Server, translation

DELAY, CALLS = 0.5, 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--segments", type=int, default=320)
    parser.add_argument("--model", default="base")
    arguments = parser.parse_args()
    rows = read_corpus(arguments.data / "dev/words-mlqe-en-de.jsonl.gz")[: arguments.segments]
    times = []

    def answer(call):
        times.append(time.monotonic())
        time.sleep(DELAY)
        times.append(time.monotonic())
        return translation(call.tagged("draft").replace(" ", " auch ", 1))

    with Server(answer) as server:
        run = postedit.fix(
            [row.segment() for row in rows],
            model=arguments.model,
            cache=False,
            llm="echo",
            base_url=server.url,
            concurrency=CALLS,
            strategy="direct",
            all=True,
        )
    rate = len(server.calls) / (max(times) - min(times))
    print("| calls | calls a second | share of the ideal rate | seconds for the whole run |")
    print("|---|---|---|---|")
    ideal = CALLS / DELAY
    print(f"| {len(server.calls)} | {rate:.1f} | {rate / ideal:.1%} | {run.summary.seconds:.1f} |")


if __name__ == "__main__":
    main()
