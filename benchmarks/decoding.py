"""How often a short table in a Windows code page is read rightly, refused, or misread.

python benchmarks/decoding.py DATA_FOLDER [--split dev]
"""

import argparse
import gzip
import json
import random
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from postedit.errors import PosteditError
from postedit.formats.textfile import TextFile

CODE_PAGES = {
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
    "cp874": "th",
    "cp1250": "cs hu pl",
    "cp1251": "ru uk",
    "cp1252": "da de es fi fr it nl pt sv",
    "cp1253": "el",
    "cp1254": "tr",
    "cp1255": "he",
    "cp1256": "ar",
}
FILES_EACH = 20


def tables(folder, size):
    """The language, text and bytes of tables of news and of interface strings."""
    draw = random.Random(4000 + size)
    for corpus in ("ntrex", "ui"):
        rows = defaultdict(list)
        with gzip.open(folder / f"parallel-{corpus}.jsonl.gz", "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                rows[row["tgt_lang"]].append(f"{row['src']}\t{row['ref']}\r\n")
        for encoding, languages in CODE_PAGES.items():
            for language in filter(rows.get, languages.split()):
                for _ in range(FILES_EACH):
                    text = "src\tmt\r\n" + "".join(draw.choices(rows[language], k=size))
                    content = text.encode(encoding, "replace")
                    if not content.isascii():
                        yield language, content.decode(encoding), content


def outcome(path, text, languages):
    try:
        found = "".join(line.text for line in TextFile(path, None, languages).lines())
    except PosteditError:
        return "refused"
    return "right" if found == text else "misread"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="dev")
    arguments = parser.parse_args()
    print("| Rows | Languages given | Files | Read rightly | Refused | Misread |")
    print("|--:|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "job.tsv")
        for size in (1, 3, 10, 100):
            counts = {"no": Counter(), "yes": Counter()}
            for language, text, content in tables(arguments.data / arguments.split, size):
                path.write_bytes(content)
                counts["no"][outcome(path, text, ())] += 1
                counts["yes"][outcome(path, text, ("en", language))] += 1
            for given, count in counts.items():
                figures = (count.total(), count["right"], count["refused"], count["misread"])
                print(f"| {size} | {given} | {' | '.join(map(str, figures))} |")


if __name__ == "__main__":
    main()
