"""Labelled corpora: JSON Lines, gzipped or not, and WMT's tag and span files.

docs/evaluation.md lists the fields. Offsets count code points, end exclusive.
"""

import csv
import gzip
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from postedit.errors import PosteditError
from postedit.languages import normalise, recognise
from postedit.segment import Segment
from postedit.storage import replacing
from postedit.words import Range

EOS = "<EOS>"
"""Since 2022 each of WMT's targets ends in this word, which is BAD if the end is missing."""
TAGS = {"OK": False, "BAD": True, "0": False, "1": True}
LABELS = {"NOT": False, "ERR": True}
_SEVERITIES = {"neutral", "undecided", "minor", "major", "critical"}
_SURROGATE = re.compile("[\ud800-\udfff]")


class Mark(NamedTuple):
    """A labelled range. An empty one stands for the single position at its start."""

    start: int
    end: int
    category: str | None = None
    severity: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """One line of a corpus. A label that the line does not have is None."""

    place: str
    """`file:line`, for messages."""
    src: str = ""
    mt: str | None = None
    ref: str | None = None
    pe: str | None = None
    src_lang: str = ""
    tgt_lang: str = ""
    doc: str | None = None
    words: tuple[Range, ...] | None = None
    spans: tuple[Mark, ...] | None = None
    gaps: tuple[int, ...] | None = None
    src_words: tuple[Range, ...] | None = None
    src_spans: tuple[Mark, ...] | None = None
    critical: bool | None = None
    """From `label`."""
    omission: bool | None = None
    fields: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The whole line as it was read."""

    @property
    def target(self) -> str:
        """The text that the labels describe: `mt`, or else the human translation."""
        return self._first(self.mt, self.ref, self.pe)

    def segment(self) -> Segment:
        return Segment(self.src, self.target, self.src_lang, self.tgt_lang, doc=self.doc)

    def correct(self) -> Segment:
        """The source with its best translation: the reference, the post-edit, or else `mt`."""
        best = self._first(self.ref, self.pe, self.mt)
        return Segment(self.src, best, self.src_lang, self.tgt_lang, doc=self.doc)

    def fault(self, message: str) -> PosteditError:
        return PosteditError(f"{self.place}: {message}")

    def _first(self, *texts: str | None) -> str:
        for text in texts:
            if text is not None:
                return text
        raise self.fault('no translation. Give "mt", "ref" or "pe".')


def is_json_lines(path: Path) -> bool:
    return _suffix(path) in (".jsonl", ".ndjson", ".json")


def read_corpus(path: Path, src_lang: str | None = None, tgt_lang: str | None = None) -> list[Row]:
    """The rows of any corpus file. The languages serve rows that name none."""
    languages = {"src_lang": normalise(src_lang), "tgt_lang": normalise(tgt_lang)}
    if is_json_lines(path):
        lines = read_objects(path)
    elif _suffix(path) == ".tsv":
        lines = _wmt_spans(path)
    elif _suffix(path).endswith("tags"):
        lines = _wmt_words(path)
    else:
        raise PosteditError(
            f"{path} is no corpus. Give JSON Lines (.jsonl, .jsonl.gz), or WMT's .tags or .tsv."
        )
    rows = [parse_row(place, fields, **languages) for place, fields in lines]
    if not rows:
        raise PosteditError(f"{path} is empty. Give a file with at least one segment.")
    return rows


def read_lines(path: Path) -> Iterator[str]:
    """Lines of UTF-8, which end only at a line feed: texts may hold other line separators."""
    number = 0
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            for line in file:
                number += 1
                yield line.decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise PosteditError(f"{path}:{number}: not UTF-8. Save the file as UTF-8.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise PosteditError(f"{path}:{number + 1}: the gzip is damaged. Copy it again.") from None
    except OSError as error:
        raise PosteditError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_objects(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each line's place and JSON object."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise PosteditError(
                f"{path}:{number}: not a JSON object. Put one whole object on each line."
            )
        yield f"{path}:{number}", fields


def read_json(path: Path) -> Any:
    try:
        return json.loads("\n".join(read_lines(path)))
    except (ValueError, RecursionError) as error:
        raise PosteditError(f"{path} is not valid JSON ({error}). Export it again.") from None


def write_rows(path: Path, rows: Iterable[Mapping[str, Any]]) -> int:
    """Write JSON Lines, gzipped if the name says so, and count them. Equal rows, equal bytes."""
    count = 0
    with replacing(path) as draft, draft.open("wb") as file:
        packed = path.suffix.lower() == ".gz"
        with gzip.GzipFile("", "wb", fileobj=file, mtime=0) if packed else nullcontext(file) as out:
            for row in rows:
                out.write(json.dumps(row, ensure_ascii=False).encode(errors="backslashreplace"))
                out.write(b"\n")
                count += 1
    return count


def parse_row(place: str, fields: Mapping[str, Any], src_lang: str = "", tgt_lang: str = "") -> Row:
    """Check one line's fields against each other."""
    try:
        src, mt, ref, pe = (_text(fields, name) for name in ("src", "mt", "ref", "pe"))
        src, target = src or "", mt or ""
        label, omission, doc = (fields.get(name) for name in ("label", "omission", "doc"))
        if label not in (None, *LABELS):
            raise PosteditError(f'"label" is {label!r}. Use ERR or NOT.')
        if omission not in (None, True, False):
            raise PosteditError(f'"omission" is {omission!r}. Use true or false.')
        gaps = _list(fields, "gaps")
        if gaps and not all(type(at) is int and 0 <= at <= len(target) for at in gaps):
            raise PosteditError(f'"gaps" has a bad offset. Use 0 to {len(target)}.')
        return Row(
            place, src, mt, ref, pe,
            src_lang=normalise(_text(fields, "src_lang")) or src_lang,
            tgt_lang=normalise(_text(fields, "tgt_lang")) or tgt_lang,
            doc=None if doc is None else str(doc),
            words=_words(fields, "words", target),
            spans=_marks(fields, "spans", target),
            gaps=None if gaps is None else tuple(gaps),
            src_words=_words(fields, "src_words", src),
            src_spans=_marks(fields, "src_spans", src),
            critical=None if label is None else LABELS[label],
            omission=None if omission is None else bool(omission),
            fields=fields,
        )  # fmt: skip
    except PosteditError as error:
        raise PosteditError(f"{place}: {error}") from None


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


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _text(fields: Mapping[str, Any], name: str) -> str | None:
    value = fields.get(name)
    if value is None or (isinstance(value, str) and not _SURROGATE.search(value)):
        return value
    raise PosteditError(f'"{name}" is not text. Give a string of whole characters.')


def _list(fields: Mapping[str, Any], name: str) -> list[Any] | None:
    value = fields.get(name)
    if value is None or isinstance(value, list):
        return value
    raise PosteditError(f'"{name}" is not a list. Give one, even an empty one.')


def _marks(fields: Mapping[str, Any], name: str, text: str) -> tuple[Mark, ...] | None:
    entries = _list(fields, name)
    if entries is None:
        return None
    marks = []
    for entry in entries:
        match entry:
            case [-1, -1, *_]:
                continue  # WMT's way to say "no error".
            case [int(start), int(end), *names] if 0 <= start <= end <= len(text):
                names = [str(name) for name in names if name is not None]
                rated = names and names[-1].lower() in _SEVERITIES
                severity = names.pop().lower() if rated else None
                marks.append(Mark(start, end, names[0] if names else None, severity))
            case _:
                raise PosteditError(
                    f'"{name}" has {str(entry)[:40]}, which is no range of a text of {len(text)} '
                    "characters. Give [start, end] in code points."
                )
    return tuple(marks)


def _words(fields: Mapping[str, Any], name: str, text: str) -> tuple[Range, ...] | None:
    marks = _marks(fields, name, text)
    return None if marks is None else tuple((mark.start, mark.end) for mark in marks)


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


def _wmt_words(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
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


def _wmt_spans(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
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
