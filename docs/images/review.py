"""Remake review.png from the patent example: python docs/images/review.py"""

import contextlib
import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from support.browser import chromium  # noqa: E402

import postedit  # noqa: E402

with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    shutil.copy(ROOT / "examples" / "patent.xlf", folder)
    postedit.fix("patent.xlf", report="review.html")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1360, "height": 720})
        page.goto(Path(folder, "review.html").as_uri())
        page.locator(".row", has=page.locator("ins")).first.locator(".number").click()
        page.evaluate("scrollTo(0, 0)")
        page.mouse.move(0, 0)
        page.screenshot(path=ROOT / "docs" / "images" / "review.png")
