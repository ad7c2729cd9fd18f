"""Tables of segments for the patent and document checks, and the way to run them."""

import re

from postedit.detect.pair import Pair
from postedit.detect.patents import Patents
from postedit.segment import Finding, Segment


def pair(langs, src, mt, **fields):
    return Pair(Segment(src, mt, *langs.split(">"), **fields))


def findings(results):
    return [result for result in results if isinstance(result, Finding)]


def check_alone(langs, src, mt):
    segment = pair(langs, src, mt)
    return findings(Patents([segment]).check(0, segment))


def repaired(mt, found):
    for edit in sorted({e for f in found for e in f.repair}, key=lambda edit: -edit.start):
        mt = mt[: edit.start] + edit.text + mt[edit.end :]
    return mt


def faults(table):
    """Rows of `langs | source | target`, the target marking a fault as `{right→wrong}`.

    Each row gives the languages, the source, the right target and the wrong one.
    """
    for line in table.strip().splitlines():
        langs, src, mt = line.split(" | ")
        right, wrong = (re.sub(r"\{(.*?)→(.*?)\}", group, mt) for group in (r"\1", r"\2"))
        yield langs, src, right, wrong
