"""Which encoding a text file is in."""

import codecs
from pathlib import Path

from postedit.errors import PosteditError


def codec_named(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise PosteditError(
            f"Unknown encoding {name!r}. Use a name such as utf-8, cp932, cp949 or cp1252."
        ) from None


def detect(path: Path) -> str:
    from charset_normalizer import from_bytes

    with path.open("rb") as stream:
        sample = stream.read(2**16) + stream.readline(2**20)
    best = from_bytes(sample, cp_isolation=["utf_8", "utf_16"], threshold=1).best()
    return codec_named(best.encoding if best else "utf-8")
