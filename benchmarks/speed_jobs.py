"""Jobs of any size and format for speed.py, made from public text."""

import csv
import json
from dataclasses import dataclass
from functools import cache
from itertools import count, islice
from pathlib import Path

from xml_jobs import DIALECTS, write_job

from postedit.corpus import read_objects, write_rows

KINDS = {
    "interface strings": ("en", "de", ["train/parallel-ui"]),
    "sentences": ("ja", "en", ["train/unlabelled-wmt"]),
    "claims": ("ja", "en", ["dev/spans-wat25-ja-en", "dev/parallel-patents-wat25"]),
}
FORMATS = (*DIALECTS, "PO", "xlsx", "CSV", "TSV", "text", "JSON Lines")
STREAMED = ("JSON Lines", "TSV", "text", "TMX")


@dataclass(frozen=True)
class Job:
    path: Path
    options: dict


@cache
def _pool(data, kind):
    """One translation of each source."""
    *languages, names = KINDS[kind]
    found = {}
    for name in names:
        for _, row in read_objects(data / f"{name}.jsonl.gz"):
            if [row["src_lang"], row["tgt_lang"]] == languages:
                src, mt = (" ".join(t.split()) for t in (row["src"], row.get("mt") or row["ref"]))
                found.setdefault(src, mt)
    return list(found.items())


def pairs(data, kind, size):
    """Past the end of the text it starts again with a label, so that no two segments are equal."""

    def laps():
        for lap in count():
            label = f" ({''.join(chr(ord('A') + int(digit)) for digit in str(lap))})" if lap else ""
            yield from ((src + label, mt + label) for src, mt in _pool(data, kind))

    return islice(laps(), size)


def write(folder, format, kind, pairs):
    src_lang, tgt_lang, _ = KINDS[kind]
    stem, options = folder / "job", {"src_lang": src_lang, "tgt_lang": tgt_lang}
    if format in DIALECTS:
        return Job(write_job(format, stem, pairs, src_lang, tgt_lang), options)
    path = stem.with_suffix({"JSON Lines": ".jsonl", "text": ".txt"}.get(format, f".{format}"))
    if format == "JSON Lines":
        write_rows(path, ({"src": src, "mt": mt} for src, mt in pairs))
    elif format == "xlsx":
        from openpyxl import Workbook

        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [(src_lang, tgt_lang), *pairs]:
            sheet.append(row)
        book.save(path)
    elif format == "text":
        source = options["source"] = stem.with_suffix(".source")
        with source.open("w", encoding="utf-8") as left, path.open("w", encoding="utf-8") as right:
            for src, mt in pairs:
                print(src, file=left)
                print(mt, file=right)
    else:
        with path.open("w", encoding="utf-8", newline="") as out:
            if format == "PO":
                for pair in pairs:
                    src, mt = (json.dumps(text, ensure_ascii=False) for text in pair)
                    out.write(f"msgid {src}\nmsgstr {mt}\n\n")
            else:
                writer = csv.writer(out, delimiter="," if format == "CSV" else "\t")
                writer.writerow((src_lang, tgt_lang))
                writer.writerows(pairs)
    return Job(path, options)


def labelled(data, folder, size):
    """Translations with word tags and post-edits, as `eval` reads them."""
    rows = [row for _, row in islice(read_objects(data / "train/words-mlqe-en-de.jsonl.gz"), size)]
    path = folder / "labelled.jsonl"
    write_rows(path, (rows[index % len(rows)] for index in range(size)))
    return path
