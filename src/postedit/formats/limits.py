"""Limits on input, far above real jobs, so that a wrong or broken file is refused quickly."""

from pathlib import Path

from postedit.errors import PosteditError

FILE_BYTES = 512 * 2**20
"""For formats that are held in memory. JSON Lines, CSV, TSV and text stream, at any size."""
UNZIPPED_BYTES = 512 * 2**20
SEGMENT_CHARACTERS = 1_000_000
ROW_CHARACTERS = 16_000_000
"""One line or table row, with all its fields."""
CELL_LINES = 100_000
NESTING = 200
"""Levels of XML elements or JSON values."""


def check_file_size(path: Path) -> None:
    size = path.stat().st_size
    if size > FILE_BYTES:
        raise PosteditError(
            f"{path} has {size / 2**20:,.0f} MB, and the limit for this format is "
            f"{FILE_BYTES // 2**20} MB. Split it, or export it as JSON Lines or TSV."
        )


def check_segment(path: Path, line: int | None, *texts: str) -> None:
    for text in texts:
        if len(text) > SEGMENT_CHARACTERS:
            raise PosteditError(
                f"{path}, line {line}: a segment has {len(text):,} characters, and the limit is "
                f"{SEGMENT_CHARACTERS:,}. Split it into sentences or paragraphs."
            )


def too_deep(path: Path, line: int | None) -> PosteditError:
    return PosteditError(
        f"{path}, line {line}: nested more than {NESTING} levels deep. Export the file again."
    )
