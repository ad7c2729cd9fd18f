"""WMT's files of word tags and of spans."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from postedit.corpus.lines import read_lines
from postedit.corpus.rows import Mark
from postedit.errors import PosteditError
from postedit.languages import recognise
from postedit.words import Range

EOS = "<EOS>"
"""Since 2022 each of WMT's targets ends in this word, which is BAD if the end is missing."""
TAGS = {"OK": False, "BAD": True, "0": False, "1": True}


def parse_tags(
    place: str, line: str, words: Sequence[Range]
) -> tuple[list[Mark], list[int] | None]:
    """A line of OK and BAD as runs of bad words, and as bad gaps if it also tags those."""
    unknown = [tag for tag in line.split() if tag.upper() not in TAGS]
    if unknown:
        raise PosteditError(f"{place}: {unknown[0][:20]!r} is no tag. Use OK and BAD.")
    tags = [TAGS[tag.upper()] for tag in line.split()]
    if len(tags) == len(words):
        return bad_runs(words, tags), None
    if len(tags) == 2 * len(words) + 1:
        places = [0, *(end for _, end in words)]
        gaps = [at for at, bad in zip(places, tags[::2], strict=True) if bad]
        return bad_runs(words, tags[1::2]), gaps
    raise PosteditError(
        f"{place}: {len(tags)} tags for {len(words)} words. Give one tag a word, "
        f"or {2 * len(words) + 1} with the gaps, and check that the files are in step."
    )


def bad_runs(words: Sequence[Range], tags: Sequence[bool]) -> list[Mark]:
    runs = []
    # An empty word, such as the end of the sentence, would vanish in its neighbour's run.
    for (bad, _), group in groupby(
        zip(words, tags, strict=True), key=lambda item: (item[1], item[0][0] == item[0][1])
    ):
        if bad:
            run = [word for word, _ in group]
            runs.append(Mark(run[0][0], run[-1][1]))
    return runs


def _named_languages(name: str) -> dict[str, str]:
    """WMT puts the pair in the name of a file or its folder, as in `en-de-dev`."""
    for source, target in reversed(
        re.findall(r"(?<![a-z])(?=([a-z]{2})-([a-z]{2})(?![a-z]))", name)
    ):
        if recognise(source) and recognise(target):
            return {"src_lang": source, "tgt_lang": target}
    return {}


def _beside(path: Path, suffix: str, count: int) -> list[str] | None:
    other = path.with_name(Path(path.name.removesuffix(".gz")).stem + suffix)
    if not other.exists():
        return None
    lines = list(read_lines(other))
    if len(lines) != count:
        raise PosteditError(
            f"{path} has {count} lines and {other} has {len(lines)}. Give one line a segment."
        )
    return lines


def _tokens(line: str) -> tuple[str, list[Range]]:
    """A tokenised line's text and words. The end-of-sentence word becomes an empty one."""
    text = line.removesuffix(EOS).rstrip() if line.split()[-1:] == [EOS] else line
    words = [match.span() for match in re.finditer(r"[^ \t]+", text)]
    return text, words if text is line else [*words, (len(text), len(text))]


def read_tag_file(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    tags = list(read_lines(path))
    targets, sources, edits, source_tags = (
        _beside(path, suffix, len(tags)) for suffix in (".mt", ".src", ".pe", ".source_tags")
    )
    if targets is None:
        raise PosteditError(
            f"{path} has no words. Put {path.stem}.mt and {path.stem}.src beside it."
        )
    languages = _named_languages(f"{path.resolve().parent.name}/{path.name}")
    for at, line in enumerate(tags):
        place = f"{path}:{at + 1}"
        mt, words = _tokens(targets[at].rstrip())
        spans, gaps = parse_tags(place, line, words)
        fields: dict[str, Any] = {
            **languages,
            "mt": mt,
            "words": words,
            "spans": spans,
            "gaps": gaps,
        }
        if edits:
            fields["pe"] = edits[at]
        if sources:
            fields["src"], fields["src_words"] = _tokens(sources[at].rstrip())
        if sources and source_tags:
            where = f"{path.with_suffix('.source_tags')}:{at + 1}"
            fields["src_spans"], _ = parse_tags(where, source_tags[at], fields["src_words"])
        yield place, fields


def read_span_file(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    table = csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    for cells in table:
        place = f"{path}:{table.line_num}"
        try:
            starts, ends, errors = (cells[name].split() for name in ("start_id", "end_id", "error"))
            spans = [
                [int(s), int(e), error] for s, e, error in zip(starts, ends, errors, strict=True)
            ]
            target = cells["mt"] if "mt" in cells else cells["target"]
        except (KeyError, ValueError):
            raise PosteditError(
                f"{place}: not one of WMT's span tables. Give the columns mt, start_id, end_id "
                "and error, with as many starts as ends and errors."
            ) from None
        yield place, {
            **_named_languages(cells.get("lp") or path.name),
            "id": cells.get("sid"),
            "src": cells.get("src") or cells.get("source"),
            "mt": target,
            "spans": spans,
        }  # fmt: skip
