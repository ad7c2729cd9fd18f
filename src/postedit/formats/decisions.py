"""A reviewer's decisions, as JSON Lines, checked against the job that they are for."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from postedit import languages, marks
from postedit.copies import original_name
from postedit.errors import PosteditError
from postedit.formats.job import Change, Job
from postedit.formats.jsonrows import parse_row
from postedit.formats.registry import FORMATS, JSON_LINES, require_file
from postedit.formats.saving import objection
from postedit.formats.textfile import TextFile
from postedit.segment import Segment

VERSION = 1
_TEXT_FIELDS = ("output", "file", "fixed_file", "src", "mt", "proposed", "tgt_lang")
_LISTED_LINES = 10
_NOT_DECISIONS = {".html", ".htm"}.union(
    *(known.suffixes for known in FORMATS if known is not JSON_LINES)
)


@dataclass(frozen=True)
class Decisions:
    changes: dict[str, Change] = field(default_factory=dict)
    false_alarms: list[tuple[Segment, dict[str, Any]]] = field(default_factory=list)
    """Findings that the reviewer dismissed, each with `kind`, `side`, `text` and `check`."""


def read_decisions(job: Job, path: Path) -> Decisions:
    """All of the decisions, or an error that names the lines that cannot be applied."""
    path = Path(path)
    if path.suffix.lower() in _NOT_DECISIONS:
        raise PosteditError(
            f"{path} holds no decisions. Name the job first, and then the JSON Lines that the "
            "review page saves with Download decisions."
        )
    if path.is_file() and path.stat().st_size == 0:
        return Decisions()
    require_file(path)
    file = TextFile(path, None)
    rows: dict[str, tuple[int, dict[str, Any]]] = {}
    refused: dict[int, str] = {}
    for line in file.lines():
        row = parse_row(file, line)
        if row is None:
            continue
        if fault := _malformed(row) or _for_another_file(row, job):
            refused[line.number] = fault
        elif (key := str(row["id"])) in rows:
            refused[line.number] = f"line {rows[key][0]} also decides {key!r}. Keep one of them"
        else:
            rows[key] = line.number, row
    decisions = Decisions()
    for segment in job.segments() if rows else ():
        if segment.id not in rows:
            continue
        number, row = rows.pop(segment.id)
        output = row.get("output", segment.mt)
        fault = _for_another_language(row, segment) or _outdated(row, segment)
        if fault := fault or _unwritable(job, row, segment, output):
            refused[number] = fault
            continue
        if output != segment.mt:
            decisions.changes[segment.id] = Change(output)
        decisions.false_alarms.extend((segment, alarm) for alarm in row.get("false_alarms") or ())
    for key, (number, _) in rows.items():
        refused[number] = f"{job.path} has no segment {key!r}. Use the ids that --json gives"
    if refused:
        raise _refusal(path, refused)
    return decisions


def _malformed(row: dict[str, Any]) -> str | None:
    version = str(row.get("version", VERSION)).removesuffix(".0")
    if version != str(VERSION):
        return (
            f"these decisions are version {version[:20]!r}, and this postedit reads version "
            f"{VERSION}. Upgrade postedit"
        )
    if type(row.get("id")) not in (str, int):
        return 'no "id" as text or a whole number. Write {"id": …, "output": …}'
    if not isinstance(row.get("output", "" if row.get("false_alarms") else None), str):
        return 'no "output" as text. Write {"id": …, "output": …}'
    for name in _TEXT_FIELDS:
        if not isinstance(row.get(name), str | None):
            return f'"{name}" is not text. Make it a JSON string'
    alarms = row.get("false_alarms") or []
    if not isinstance(alarms, list) or not all(map(_is_alarm, alarms)):
        return '"false_alarms" is not a list of {"kind", "side", "text", "check"}. Correct it'
    return None


def _is_alarm(alarm: object) -> bool:
    return (
        isinstance(alarm, dict)
        and all(isinstance(alarm.get(name), str) for name in ("kind", "text"))
        and alarm.get("side", "mt") in ("src", "mt")
        and isinstance(alarm.get("check", ""), str)
    )


def _for_another_file(row: dict[str, Any], job: Job) -> str | None:
    names = {original_name(row[name]) for name in ("file", "fixed_file") if row.get(name)}
    if not row.get("file") or original_name(job.path.name) in names:
        return None
    return f"it was decided on {row['file']!r}, not on {job.path.name}. Apply it to that file"


def _for_another_language(row: dict[str, Any], segment: Segment) -> str | None:
    """Each language's folder has a file of the same name, with the same ids and sources."""
    decided, own = languages.recognise(row.get("tgt_lang") or ""), segment.tgt_lang
    if not decided or not own:
        return None
    # `de` and `de-CH` may be one language, but `de-DE` and `de-CH` are two.
    if all(a == b for a, b in zip(decided.split("-"), own.split("-"), strict=False)):
        return None
    return f"it was decided for {decided}, and segment {segment.id} is {own}. Apply it to that file"


def _outdated(row: dict[str, Any], segment: Segment) -> str | None:
    if row.get("src") not in (None, segment.src):
        return f"the source of segment {segment.id} has changed since the decision. Review it again"
    # A target that is already the decided one lets the same decisions be applied twice.
    known = (row.get("mt"), row.get("proposed"), row.get("output"))
    if row.get("mt") is not None and segment.mt not in known:
        return f"the target of segment {segment.id} has changed since the decision. Review it again"
    return None


def _unwritable(job: Job, row: dict[str, Any], segment: Segment, output: str) -> str | None:
    if output == segment.mt:
        return None
    # Going back to the target that `fix` replaced is allowed even if its codes were wrong.
    codes = None if output == row.get("mt") else _code_fault(job, segment, output)
    if reason := objection(job, segment, output) or codes:
        return f"cannot change segment {segment.id}: {reason.rstrip('.')}. Edit or remove the line"
    return None


def _code_fault(job: Job, segment: Segment, output: str) -> str | None:
    src, mt, new = (Counter(marks.MARK.findall(t)) for t in (segment.src, segment.mt, output))
    if not src and not job.has_codes:
        return None
    if dropped := (src & mt) - new:
        return f"the output drops the code {next(iter(dropped))}"
    if invented := new - (src | mt):
        return f"the output adds the code {next(iter(invented))}"
    return None


def _refusal(path: Path, refused: dict[int, str]) -> PosteditError:
    first, *others = sorted(refused)
    also = ""
    if others:
        more = len(others) - _LISTED_LINES
        listed = ", ".join(map(str, others[:_LISTED_LINES])) + (f" and {more} more" * (more > 0))
        also = f" Also refused: line{'s' * (len(others) > 1)} {listed}."
    return PosteditError(f"{path}, line {first}: {refused[first]}.{also} Nothing was applied.")
