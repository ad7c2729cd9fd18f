"""Findings that a user has called false alarms."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from postedit.errors import PosteditError
from postedit.segment import MQM, Finding, Segment
from postedit.storage import replacing, settings_folder

VERSION = 1
_FIELDS = ("src", "mt", "src_lang", "tgt_lang", "kind", "side", "text", "check")
Entry = Mapping[str, Any]


def own_list() -> Path:
    return settings_folder() / "ignore.jsonl"


def _fault(entry: object) -> str | None:
    if not isinstance(entry, dict):
        return "not a JSON object"
    if entry.get("version", VERSION) != VERSION:
        return f"format version {entry['version']!r} needs a newer postedit"
    if unknown := entry.keys() - {*_FIELDS, "version", "note"}:
        return f"unknown field {min(unknown)!r}; the fields are {', '.join(_FIELDS)}"
    if not all(isinstance(entry.get(name, ""), str) for name in _FIELDS):
        return "every field must be a string"
    if entry.get("kind", "number") not in MQM:
        return f"unknown kind {entry['kind']!r}"
    if not entry.keys() & {"src", "kind", "text", "check"}:
        return "it would ignore every finding; give src, kind, text or check"
    return None


def _entries(path: Path) -> Iterator[Entry]:
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except OSError as error:
        raise PosteditError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeError:
        raise PosteditError(f"The ignore list {path} is not UTF-8. Save it as UTF-8.") from None
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            entry = json.loads(line)
        except ValueError:
            entry = None
        if fault := _fault(entry):
            raise PosteditError(f"{path}, line {number}: {fault}. Mend or remove the line.")
        yield entry


class IgnoreList:
    """An entry silences the findings that match every field it has."""

    def __init__(self, extra: Path | None = None) -> None:
        paths = [*filter(Path.exists, [own_list()]), *([extra] if extra else [])]
        self._values: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
        for entry in (entry for path in paths for entry in _entries(path)):
            names = tuple(name for name in _FIELDS if name in entry)
            self._values.setdefault(names, set()).add(tuple(entry[name] for name in names))

    def __len__(self) -> int:
        return sum(map(len, self._values.values()))

    def covers(self, segment: Segment, finding: Finding) -> bool:
        return any(
            tuple(getattr(finding if hasattr(finding, n) else segment, n) for n in names) in values
            for names, values in self._values.items()
        )


def remember(alarms: Iterable[tuple[Segment, Entry]], path: Path) -> int:
    """Add false alarms, each for its own source and target only. Returns how many were new."""
    known = {json.dumps(e, sort_keys=True) for e in (_entries(path) if path.exists() else ())}
    lines = []
    for segment, alarm in alarms:
        entry: dict[str, Any] = {"version": VERSION, "src": segment.src, "mt": segment.mt}
        entry |= {name: alarm[name] for name in ("kind", "side", "text") if name in alarm}
        if fault := _fault(entry):
            raise PosteditError(f"Cannot remember a false alarm of segment {segment.id}: {fault}.")
        if (key := json.dumps(entry, sort_keys=True)) not in known:
            known.add(key)
            lines.append(json.dumps(entry, ensure_ascii=False) + "\n")
    if lines:
        old = path.read_bytes() if path.exists() else b""
        new = ("\n" if old and not old.endswith(b"\n") else "") + "".join(lines)
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.chmod(0o600)
            draft.write_bytes(old + new.encode("utf-8", "backslashreplace"))
    return len(lines)
