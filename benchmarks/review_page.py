"""How quickly the review page of a very large job opens and answers, in the Chromium on PATH.

python benchmarks/review_page.py [--segments 50000]
"""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support.browser import chromium
from support.reports import result, run_of

from postedit.report import html, xlsx

# From the event to the end of the frame that shows its effect.
TIMER = """() => {
  for (const type of ["keydown", "input"]) {
    addEventListener(type, (event) => {
      const painted = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      window.answered = painted.then(() => performance.now() - event.timeStamp);
    }, true);
  }
}"""
PAINTED = """async () => {
  while (!document.querySelector(".row")) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now();
}"""


def large_job(size):
    """Claim-length segments, a tenth of them fixed and a tenth flagged.

    The words are drawn at random, so that the page compresses no better than one of real text.
    """
    chance = random.Random(0)
    kanji = "軸受弁筐体板面部材回転圧力流路温度制御装置信号電極層基端側方向配接続形成位固定支持"
    japanese = [
        "".join(chance.choices(kanji, k=2)) + chance.choice("はをにのとが") for _ in range(5000)
    ]
    english = [
        "".join(chance.choices("aeioubcdfghlmnprst", k=chance.randint(2, 9))) for _ in range(5000)
    ]
    for number in range(1, size + 1):
        src = f"前記弁（{number}）は<1>１５ｍｍ</1>の{''.join(chance.choices(japanese, k=16))}。"
        mt = f"The valve ({number}) is <1>15 mm</1> {' '.join(chance.choices(english, k=20))}."
        place = {"src_lang": "ja", "tgt_lang": "en", "line": number}
        roll = chance.random()
        if roll < 0.1:
            wrong = mt.replace("15 mm", "150 mm")
            yield result(src, wrong, ("150 mm",), output=mt, place=place, risk=roll)
        elif roll < 0.2:
            found = ("valve", "mistranslation", "major", "The meaning differs.", "encoder")
            yield result(src, mt, found, place=place, risk=roll)
        else:
            yield result(src, mt, place=place)


def answers(page):
    """Each kind of request, with the milliseconds that each of its tries took."""

    def timed(action, *arguments):
        action(*arguments)
        return page.evaluate("window.answered")

    page.evaluate(TIMER)
    press = page.keyboard.press
    for label, keys in [("next", "j"), ("accept", "a"), ("undo", "u"), ("reorder", "o")]:
        yield f"Key: {label}", [timed(press, keys) for _ in range(10)]
    yield "Key: last and first", [timed(press, key) for key in ["End", "Home"] * 5]
    press("e")
    yield "Key: typing an edit", [timed(press, key) for key in "abcdefghij"]
    press("Escape")
    for name, values in [("severity", ["major", ""]), ("show", ["fixed", "all"])]:
        menu = page.locator(f"[name={name}]")
        yield f"Filter: {name}", [timed(menu.select_option, value) for value in values * 5]
    page.locator("[name=search]").focus()
    yield "Search, each letter", [timed(press, key) for key in "valve (12"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--segments", type=int, default=50_000)
    run = run_of(large_job(parser.parse_args().segments))
    with tempfile.TemporaryDirectory() as folder:
        for name, writer in [("report.xlsx", xlsx), ("review.html", html)]:
            path = Path(folder, name)
            started = time.process_time()
            writer.write(run, path)
            seconds = time.process_time() - started
            print(f"Wrote {name}: {path.stat().st_size / 1e6:.1f} MB in {seconds:.1f} s of CPU")
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            loads = []
            for _ in range(3):
                page.goto("about:blank")
                page.goto(path.as_uri())
                loads.append(page.evaluate(PAINTED))
            print(f"\n| {len(run):,} segments | median, ms | slowest, ms |\n|---|--:|--:|")
            for label, times in [("Open, to the first rows drawn", loads), *answers(page)]:
                print(f"| {label} | {median(times):,.0f} | {max(times):,.0f} |")


if __name__ == "__main__":
    main()
