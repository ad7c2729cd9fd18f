"""Tokens for whole files, by dry runs: python benchmarks/llm_cost.py DATA

`auto` may try a segment twice, so its tokens are shown for one try and doubled.
"""

import argparse
from pathlib import Path

from correction import DIRECT
from correction_sets import KOREAN_SYSTEM
from correction_tables import table, tokens

import postedit
from postedit.corpus import read_corpus

FILES = (
    ("documents/wmt24-en-ko", KOREAN_SYSTEM),
    ("dev/postedits-mtpedocs", "Google"),
    ("dev/critical-guerreiro-de-en", None),
)


def measure(data: Path, name: str, system: str | None) -> list[object]:
    rows = read_corpus(data / f"{name}.jsonl.gz")
    segments = [row.segment() for row in rows if row.fields.get("system") == system]
    auto = postedit.fix(segments, dry_run=True)
    direct = {
        context: postedit.fix(segments, dry_run=True, context=context, **DIRECT)
        for context in ("none", "retrieved", "document")
    }
    prompts = {context: run.summary.usage.prompt_tokens for context, run in direct.items()}
    ratio = tokens(auto) / tokens(direct["retrieved"])
    return [
        name,
        len(segments),
        auto.summary.usage.pending,
        f"{ratio:.0%} to {2 * ratio:.0%}",
        f"{tokens(auto) / tokens(direct['none']):.0%}",
        *(f"{prompts[context] / prompts['none']:.1f}" for context in ("retrieved", "document")),
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    header = ["file", "segments", "sent by auto", "auto / direct", "auto / direct without context"]
    header += ["prompt: retrieved / none", "prompt: document / none"]
    table("Estimated tokens", header, (measure(data, *file) for file in FILES))
