"""Several translations of the same segments, gathered from files of any kind."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from postedit import corpus, marks
from postedit.corpus import Row
from postedit.errors import PosteditError
from postedit.formats import open_job
from postedit.formats.registry import FORMATS, format_named
from postedit.languages import base, normalise
from postedit.options.files import ReadOptions

Texts = list[str | None]
_CODED = tuple(
    suffix
    for known in FORMATS
    if known.module in ("xml", "tables.xlsx")
    for suffix in known.suffixes + known.lone_suffixes
)


@dataclass(frozen=True)
class Inputs:
    """Files that stand beside the systems. Each overrides the field of its name in the rows."""

    source: Path | None = None
    ref: Path | None = None
    pe: Path | None = None
    mt: Path | None = None
    tgt_lang: str | None = None
    match_source: bool = False
    """Pair `ref`, `pe` and `mt` with the systems by source text rather than by position."""


@dataclass(frozen=True)
class Comparison:
    rows: Sequence[Row]
    """The first system's, for their documents and other fields."""
    sources: list[str]
    languages: list[str]
    systems: dict[str, list[str]]
    against: dict[str, Texts]
    """Any of `ref`, `pe` and `mt`. A segment that has none is None."""


def _without_codes(row: Row) -> Row:
    """A record holds its job's inline codes as marks, unless that job was plain text."""
    file = row.fields.get("file")
    if "findings" not in row.fields or not str(file).lower().endswith(_CODED):
        return row
    fields = {**row.fields, "output": marks.strip(output_of(row))}
    return replace(row, src=marks.strip(row.src), mt=marks.strip(row.target), fields=fields)


def read_texts(path: Path, tgt_lang: str | None = None) -> list[Row]:
    """JSON Lines, a bilingual job without its inline codes, or plain text with a segment a line."""
    language = normalise(tgt_lang)
    if corpus.is_json_lines(path):
        return list(map(_without_codes, corpus.read_corpus(path, tgt_lang=language)))
    if format_named(path) and path.suffix.lower() != ".txt":
        job = open_job(path, ReadOptions(tgt_lang=tgt_lang))
        plain = marks.strip if job.has_codes else str
        rows = [
            Row(
                f"{path}:{s.line or s.id}",
                plain(s.src),
                plain(s.mt),
                tgt_lang=s.tgt_lang,
                doc=s.doc,
            )
            for s in job.segments()
        ]
    else:
        lines = enumerate(corpus.read_lines(path), 1)
        rows = [Row(f"{path}:{number}", mt=line, tgt_lang=language) for number, line in lines]
    if not rows:
        raise PosteditError(f"{path} is empty. Give a file with at least one segment.")
    return rows


def output_of(row: Row) -> str:
    """A record's corrected text, or any other row's translation."""
    output = row.fields.get("output", row.target)
    if not isinstance(output, str):
        raise row.fault('"output" is not text. Give a string.')
    return output


def check_in_step(path: Path, rows: Sequence[Row], first: Path, others: Sequence[Row]) -> None:
    if len(rows) != len(others):
        raise PosteditError(
            f"{path} has {len(rows)} segments and {first} has {len(others)}. "
            "Give the same segments in the same order."
        )
    for row, other in zip(rows, others, strict=True):
        if row.src and other.src and row.src.split() != other.src.split():
            raise row.fault(f"the source is not that of {other.place}. Keep the files in step.")


def names_of(paths: Sequence[Path]) -> list[str]:
    """File names, or whole paths where those are not unique."""
    for names in ([path.name for path in paths], [str(path) for path in paths]):
        if len(set(names)) == len(names):
            return names
    return [f"{path} ({number})" for number, path in enumerate(paths, 1)]


def gather(paths: Sequence[Path], inputs: Inputs) -> Comparison:
    """Records of `fix` give two systems: `mt`, which comes first, and their output."""
    files = [read_texts(path, inputs.tgt_lang) for path in paths]
    rows = files[0]
    for path, others in zip(paths[1:], files[1:], strict=True):
        check_in_step(path, others, paths[0], rows)
    sources = next(([r.src for r in file] for file in files if any(r.src for r in file)), None)
    if inputs.source:
        given = read_texts(inputs.source)
        check_in_step(inputs.source, given, paths[0], rows)
        sources = [row.src or row.target for row in given]
    sources = sources or [""] * len(rows)

    against: dict[str, Texts] = {}
    languages = [row.tgt_lang for row in rows]
    for name in ("ref", "pe", "mt"):
        if path := getattr(inputs, name):
            given = read_texts(path, inputs.tgt_lang)
            against[name] = _beside(name, path, given, paths[0], rows, sources, inputs.match_source)
            languages = [language or given[0].tgt_lang for language in languages]
            continue
        for file in files:
            texts = [getattr(row, name) for row in file]
            if any(texts) and (name != "mt" or "output" in file[0].fields):
                against.setdefault(name, texts)

    systems = {
        name: [output_of(row) for row in file]
        for name, file in zip(names_of(paths), files, strict=True)
    }
    if "mt" in against and None not in against["mt"]:
        systems = {"mt": [text or "" for text in against["mt"]], **systems}
    return Comparison(rows, sources, languages, systems, against)


def _beside(
    name: str,
    path: Path,
    given: Sequence[Row],
    first: Path,
    rows: Sequence[Row],
    sources: Sequence[str],
    match_source: bool,
) -> Texts:
    own: Texts = [getattr(row, name) for row in given]
    texts = own if any(own) else [output_of(row) for row in given]
    if not match_source:
        check_in_step(path, given, first, rows)
        return list(texts)
    by_source: dict[str, dict[str, str | None]] = defaultdict(dict)
    for row, text in zip(given, texts, strict=True):
        if row.src:
            by_source[row.src.strip()][base(row.tgt_lang)] = text
    matched = [
        _in_language(by_source[source.strip()], row)
        for source, row in zip(sources, rows, strict=True)
    ]
    if not any(matched):
        raise PosteditError(
            f"{path} shares no source text and target language with {first}. Give files that do."
        )
    return matched


def _in_language(texts: Mapping[str, str | None], row: Row) -> str | None:
    """One source may have a translation in each of several languages."""
    if row.tgt_lang:
        return texts.get(base(row.tgt_lang), texts.get(""))
    if len(texts) > 1:
        raise row.fault("its source has references in several languages. Give --tgt-lang.")
    return next(iter(texts.values()), None)
