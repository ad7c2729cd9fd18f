"""Edit every segment of a folder of real files, and check what is written.

    python benchmarks/real_files.py FOLDER [--schemas FOLDER]

The schemas folder holds OASIS's xliff-core-1.2-*.xsd and xliff-core-2.0.xsd, and xml.xsd.
PO files are compiled where `msgfmt` is installed. The exit status is 1 if any check fails.
"""

import argparse
import io
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polib
from lxml import etree
from rapidfuzz.distance import Postfix, Prefix

from postedit import marks
from postedit.errors import PosteditError
from postedit.formats import Change, Job, open_job, save
from postedit.formats.registry import format_named
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Finding, Segment

ADDED = 'Neu & <"it\'s"> '
XML, PO = "XLIFF or TMX", "gettext PO"
# What stands between two segments, or between two units of several.
BORDERS = {XML: rb"</(?:trans-unit|segment|tuv)\s*>", PO: rb"\n\s*\n"}
PARSER = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)


def counted_apart(path: Path, kind: str) -> int | None:
    """The number of segments by other means than postedit's reader."""
    if kind == PO:
        entries = [entry for entry in polib.pofile(str(path)) if not entry.obsolete]
        return sum(len(entry.msgstr_plural) or 1 for entry in entries)
    if kind != XML:
        return None
    root = etree.parse(path, PARSER).getroot()
    count = sum(len(tu.findall("{*}tuv")) - 1 for tu in root.iter("{*}tu"))
    count += len(root.findall(".//{*}unit/{*}segment"))
    is_trados = "sdl" in root.nsmap
    for unit in root.iter("{*}trans-unit"):
        markers = unit.findall("{*}seg-source//{*}mrk[@mtype='seg']")
        count += len(markers) or not (is_trados and unit.get("translate") == "no")
    return count


def with_codes_moved(segment: Segment) -> str:
    """The target's codes in front of all its text, or else the source's behind it."""
    own = "".join(marks.MARK.findall(segment.mt))
    if own:
        return own + marks.MARK.sub("", segment.mt)
    return segment.mt + "".join(marks.MARK.findall(segment.src))


def edits_of(job: Job, segment: Segment) -> list[str]:
    text = segment.mt or segment.src
    # gettext wants a leading line break to stay, so the new words go after it.
    lead = len(text) - len(text.lstrip("\n"))
    edits = [text[:lead] + ADDED + text[lead:]]
    if job.has_codes and with_codes_moved(segment) != segment.mt:
        edits.append(with_codes_moved(segment))
    return edits


def changed_bytes(old: bytes, new: bytes) -> bytes:
    """The old file from the first to the last byte that differs."""
    start = Prefix.similarity(old, new)
    old, new = old[start:], new[start:]
    return old[: len(old) - Postfix.similarity(old, new)]


class Validator:
    """Counts what the XLIFF schemas or msgfmt object to."""

    def __init__(self, folder: Path | None) -> None:
        self._schemas = {}
        for path in sorted(folder.glob("xliff-core-*.xsd")) if folder else ():
            tree = etree.parse(path, PARSER)
            for imported in tree.iter("{*}import"):
                imported.set("schemaLocation", "xml.xsd")
            # The tools' own schemas are not at hand, so their elements pass unchecked.
            for wildcard in tree.iter("{*}any", "{*}anyAttribute"):
                wildcard.set("processContents", "lax")
            self._schemas[tree.getroot().get("targetNamespace")] = etree.XMLSchema(tree)

    def errors(self, path: Path, kind: str) -> int | None:
        if kind == PO and shutil.which("msgfmt"):
            command = ["msgfmt", "--use-fuzzy", "-o", "-", str(path)]
            return subprocess.run(command, capture_output=True, check=False).returncode
        if kind != XML:
            return None
        tree = etree.parse(path, PARSER)
        schema = self._schemas.get(etree.QName(tree.getroot()).namespace)
        if schema is None:
            return None
        schema.validate(tree)
        return len(schema.error_log)


def faults_of(
    job: Job, kind: str, out: Path, validator: Validator, counts: Counter[str]
) -> Iterator[str]:
    original, segments = job.path.read_bytes(), list(job.segments())
    counts["segments"] = len(segments)
    if (expected := counted_apart(job.path, kind)) not in (None, len(segments)):
        yield f"{expected} segments by another count"
    copy = io.BytesIO()
    job.write(copy, {}, WriteOptions(), False)
    if copy.getvalue() != original:
        yield "writing no changes changed the file"
    errors = validator.errors(job.path, kind)
    counts["valid"] = errors == 0

    everything = {}
    for index, segment in enumerate(segments):
        for output in edits_of(job, segment) if segment.state in ("open", "approved") else ():
            if job.refusal(segment, output):
                counts["refused"] += 1
                continue
            counts["edits"] += 1
            save(job, out, {segment.id: Change(output)}, WriteOptions())
            written = list(open_job(out, job.options_for_copy()).segments())
            texts = [(s.id, s.src, output if s is segment else s.mt) for s in segments]
            if [(s.id, s.src, s.mt) for s in written] != texts:
                yield f"segment {segment.id} reads back as {written[index].mt!r}"
            changed = changed_bytes(original, out.read_bytes()).replace(b"\0", b"")
            if re.search(BORDERS.get(kind, rb"\n"), changed):
                yield f"editing segment {segment.id} changed bytes outside it"
            note = Finding("number", "major", "mt", 0, 3, output[:3], "rule", 1.0, ADDED)
            everything[segment.id] = Change(output, (note,), (ADDED,))

    for annotate, track in ((False, False), (True, False), (True, True)):
        save(job, out, everything, WriteOptions(track_changes=track), annotate)
        if errors is not None and (validator.errors(out, kind) or 0) > errors:
            yield f"less valid than before, with annotate={annotate} and track_changes={track}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--schemas", type=Path)
    arguments = parser.parse_args()
    validator = Validator(arguments.schemas)
    columns = ("segments", "edits", "refused", "valid", "faults")
    total: Counter[str] = Counter()
    unread = []
    print("| file | " + " | ".join(columns) + " |\n|---|" + "--:|" * len(columns))
    with tempfile.TemporaryDirectory() as scratch:
        for path in sorted(arguments.folder.iterdir()):
            named = format_named(path)
            if named is None:
                continue
            try:
                job = open_job(path, ReadOptions())
                list(job.segments())
            except PosteditError as error:
                unread.append(str(error))
                continue
            counts: Counter[str] = Counter(files=1)
            try:
                faults = list(
                    faults_of(job, named.name, Path(scratch, path.name), validator, counts)
                )
            except PosteditError as error:
                faults = [str(error)]
            counts["faults"] = len(faults)
            total.update(counts)
            print(f"| {path.name} | " + " | ".join(f"{counts[c]:d}" for c in columns) + " |")
            for fault in faults:
                print(f"{path.name}: {fault}", file=sys.stderr)
    print(f"| {total['files']} files | " + " | ".join(str(total[c]) for c in columns) + " |")
    print("", *(f"Not read: {message}" for message in unread), sep="\n")
    return 1 if total["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
