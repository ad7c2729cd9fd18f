"""Lines of text and of JSON, gzipped or not."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from postedit.errors import PosteditError
from postedit.storage import replacing


def is_json_lines(path: Path) -> bool:
    return plain_suffix(path) in (".jsonl", ".ndjson", ".json")


def plain_suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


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
