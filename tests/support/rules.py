"""Running the one-segment rules in tests."""

import pytest

from postedit.detect import rules
from postedit.detect.pair import Pair
from postedit.segment import Finding, Segment


def pair(langs, src, mt, **fields):
    """`langs` is such as `en>ja`."""
    return Pair(Segment(src, mt, *langs.split(">"), **fields))


def findings(langs, src, mt, **fields):
    """Everything but the number rules' findings, which have their own tests."""
    outcomes = rules.check(pair(langs, src, mt, **fields))
    return [f for f in outcomes if isinstance(f, Finding) and not f.check.startswith("quantity.")]


def repaired(mt, found):
    edits = [edit for finding in found for edit in finding.repair]
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end), reverse=True):
        mt = mt[: edit.start] + edit.text + mt[edit.end :]
    return mt


def assert_fault(langs, src, mt, check, fixed=None, **fields):
    """The check fires, and repairs give `fixed`, which is clean; without it, nothing changes."""
    found = findings(langs, src, mt, **fields)
    assert check in [finding.check for finding in found]
    assert repaired(mt, found) == (fixed or mt)
    if fixed:
        assert findings(langs, src, fixed, **fields) == []


def _each(rows):
    return pytest.mark.parametrize("row", rows, ids=lambda row: row[2])


def all_clean(rows):
    """A test that no row has a finding."""

    @_each(rows)
    def test(row):
        assert findings(*row) == []

    return test


def all_faulty(rows):
    """A test of each row with `assert_fault`."""

    @_each(rows)
    def test(row):
        assert_fault(*row)

    return test


def table(text):
    """Rows of cells with ` | ` between them."""
    return [tuple(map(str.strip, line.split(" | "))) for line in text.strip().splitlines()]
