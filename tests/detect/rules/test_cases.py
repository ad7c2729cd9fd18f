"""Segments and small documents through `fix`, as a user runs them."""

from pathlib import Path

import pytest

import postedit


def read_cases():
    """(languages, settings, rows) for each document, and for each row outside one."""
    for block in Path(__file__).with_name("cases.txt").read_text("utf-8").split("\n\n"):
        rows = [[*map(str.strip, line.split("|")), ""] for line in block.splitlines()]
        if rows[0][0].startswith("="):
            yield rows[0][0].removeprefix("= "), rows[0][1], rows[1:]
        elif not rows[0][0].startswith("#"):
            yield from ((row[0].split()[1], "", [row]) for row in rows)


def options(setting, langs, folder):
    if "=" not in setting:
        return {"register": setting or None}
    glossary = folder / "terms.csv"
    lines = [langs.replace(">", ","), *setting.replace("=", ",").split(";")]
    glossary.write_text("\n".join(lines), "utf-8")
    return {"glossary": glossary}


CASES = list(read_cases())


@pytest.mark.parametrize(("langs", "setting", "rows"), CASES, ids=[c[2][0][1] for c in CASES])
def test_case(langs, setting, rows, tmp_path):
    segments = [postedit.Segment(row[1], row[2], *langs.split(">"), doc="d") for row in rows]
    run = postedit.fix(segments, model="none", cache=False, **options(setting, langs, tmp_path))
    for (verdict, _, mt, fixed, *_), result in zip(rows, run, strict=True):
        if verdict.startswith("~"):
            assert result.output == mt
        else:
            assert (bool(result.findings), result.output) == (verdict[:3] == "bad", fixed or mt)
