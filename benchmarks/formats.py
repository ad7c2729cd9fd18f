"""CPU time and peak memory to read a job, edit a tenth of it, save it and read it back.

python benchmarks/formats.py [--segments 100000] [FORMAT...]
"""

import argparse
import csv
import json
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from xml_jobs import DIALECTS, write_job

from postedit.formats import Change, open_job, save
from postedit.options.files import ReadOptions, WriteOptions

PLAIN = ("po", "xlsx", "csv", "tsv", "jsonl", "txt")


def pairs(count):
    for number in range(count):
        yield (
            f"前記制御部は、温度センサ{number}の値が閾値を超えたとき、冷却液の弁を「開」にする。",
            f'When sensor {number} exceeds the threshold, the controller sets the valve to "open".',
        )


def write_plain(name, path, count):
    if name == "xlsx":
        from openpyxl import Workbook

        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [("ja", "en"), *pairs(count)]:
            sheet.append(row)
        book.save(path)
        return
    with path.open("w", encoding="utf-8", newline="") as out:
        if name in ("csv", "tsv"):
            writer = csv.writer(out, delimiter="," if name == "csv" else "\t")
            writer.writerow(("ja", "en"))
            writer.writerows(pairs(count))
        elif name == "jsonl":
            for number, (src, mt) in enumerate(pairs(count)):
                print(
                    json.dumps({"id": number, "src": src, "mt": mt}, ensure_ascii=False), file=out
                )
        elif name == "po":
            for src, mt in pairs(count):
                out.write(f'#: main.c:1\nmsgid "{src}"\nmsgstr {json.dumps(mt)}\n\n')
        else:
            out.writelines(f"{mt}\n" for _, mt in pairs(count))
            with path.with_suffix(".src").open("w", encoding="utf-8") as source:
                source.writelines(f"{src}\n" for src, _ in pairs(count))


def generate(name, stem, count):
    if name in DIALECTS:
        return write_job(name, stem, pairs(count), "ja", "en")
    write_plain(name, stem.with_suffix(f".{name}"), count)
    return stem.with_suffix(f".{name}")


def rewrite(path):
    source = path.with_suffix(".src") if path.suffix == ".txt" else None
    job = open_job(path, ReadOptions("ja", "en", source))
    changes, count = {}, 0
    for count, segment in enumerate(job.segments(), 1):
        if count % 10 == 0:
            changes[segment.id] = Change(segment.mt.replace("valve", "coolant valve"))
    save(job, path.with_stem("out"), changes, WriteOptions())
    return count


def measure(path, warm_up):
    """Loading the libraries is left out, or it would flatter the growth."""
    rewrite(warm_up)
    start = time.process_time()
    count = rewrite(path)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return count, seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=[*DIALECTS, *PLAIN])
    parser.add_argument("--segments", type=int, default=100_000)
    arguments = parser.parse_args()
    print(
        "| Format | Segments | File, MB | Seconds | Peak, MB | Time against a tenth of the size |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    for name in arguments.formats:
        with tempfile.TemporaryDirectory() as folder:
            tiny, small, large = (
                in_new_process(generate, name, Path(folder, f"job{size}"), size)
                for size in (10, arguments.segments // 10, arguments.segments)
            )
            _, tenth, _ = in_new_process(measure, small, tiny)
            count, seconds, peak = in_new_process(measure, large, tiny)
            print(
                f"| {name} | {count:,} | {large.stat().st_size / 2**20:.0f} | {seconds:.1f} "
                f"| {peak:.0f} | {seconds / tenth:.1f}× |",
                flush=True,
            )


if __name__ == "__main__":
    main()
