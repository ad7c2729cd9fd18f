"""Which encoding a text file that names none is in: UTF-8, or what one call to chardet says."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path

from postedit.errors import PosteditError
from postedit.languages import base

_WESTERN = "af ca da de es eu fi fr gl id is it ms nb nl nn no pt sv"
_LANGUAGES_OF = {
    "cp932": "ja",
    "euc_jp": "ja",
    "cp949": "ko",
    "gb18030": "zh",
    "big5hkscs": "zh yue",
    "cp874": "th",
    "cp1250": "bs cs hr hu pl ro sk sl sq sr",
    "cp1251": "be bg kk mk ru sr uk",
    "cp1252": _WESTERN,
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
}
"""What spreadsheets and editors save in, besides Unicode."""
_RARE = ("euc_jis_2004", "mac-roman", "cp850")
_LEAD, _HANDICAP = 0.06, 0.04
"""How far the best guess must lead any that gives other text, and how far behind a rare encoding
starts: by less, so that a tie is refused. benchmarks/decoding.py measures the result."""
_ALIKE, _ENOUGH_BYTES = ("cp949", "gb18030", "big5hkscs", "euc_jis_2004"), 20
"""These share their byte ranges, so a word or two cannot tell them apart without a language."""
_ANY_EVIDENCE = 0.002
"""With no evidence at all, chardet still names something."""

_SAMPLE_BYTES = 2**16
# chardet would believe a quoted `<meta charset=…>`, and take a terminal's escapes for binary data.
_NO_EVIDENCE = bytes([*b"<#=", *range(1, 9), *range(14, 32)])
_BLANKED = bytes.maketrans(_NO_EVIDENCE, b" " * len(_NO_EVIDENCE))


def codec_named(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise PosteditError(
            f"Unknown encoding {name!r}. Use a name such as utf-8, cp932, cp949 or cp1252."
        ) from None


def detect(path: Path, languages: Iterable[str] = (), flag: str = "--encoding") -> str:
    """Known languages narrow the choice, and an unclear one is refused. `flag` would settle it."""
    sample = telling_lines(path)
    if is_utf8(sample):
        return "utf-8"
    import chardet

    known = {base(language) for language in languages}
    likely = [name for name, users in _LANGUAGES_OF.items() if known & set(users.split())]
    guesses = chardet.detect_all(
        sample.translate(_BLANKED),
        ignore_threshold=True,
        include_encodings=["utf-16-le", "utf-16-be", *(likely or _LANGUAGES_OF)],
        no_match_encoding=None,
        compat_names=False,
    )
    confidence = {name: guess["confidence"] for guess in guesses if (name := guess["encoding"])}
    scores = {name: value - _HANDICAP * (name in _RARE) for name, value in confidence.items()}
    readings: dict[str, str] = {}
    for name in sorted(scores, key=scores.__getitem__, reverse=True):
        if scores[name] > max(scores.values()) - _LEAD:
            readings.setdefault(sample.decode(name, "replace"), name)
    if len(readings) == 1:
        (name,) = readings.values()
        too_short = name in _ALIKE and sum(byte > 127 for byte in sample) < _ENOUGH_BYTES
        if likely or not (too_short or confidence[name] < _ANY_EVIDENCE):
            return codec_named(name)
    raise PosteditError(
        f"{path} is not UTF-8, and could be {_choices(readings)}. Give "
        f"{'' if likely else '--src-lang and --tgt-lang, or '}{flag}, or save it as UTF-8."
    )


def _choices(readings: dict[str, str]) -> str:
    """The likeliest encodings, each with its spelling of the first word on which they differ."""
    texts = list(readings)[:3]
    for words in zip(*(re.split(r'[ \t\r\n,;"]', text) for text in texts), strict=False):
        if len(set(words)) > 1:
            spelt = zip(readings.values(), words, strict=False)
            return " or ".join(f"{name} ({word[:24]!r})" for name, word in spelt)
    return "in any of several encodings, such as cp932, cp949 or cp1252"


def telling_lines(path: Path) -> bytes:
    """The first lines that are not plain ASCII, since the others are the same in every encoding."""
    sample = b""
    with path.open("rb") as stream:
        while len(sample) < _SAMPLE_BYTES and (block := stream.read(_SAMPLE_BYTES)):
            if _is_wide(block):
                return block
            block += stream.readline(_SAMPLE_BYTES)
            if not block.isascii():
                sample += b"".join(line for line in block.splitlines(True) if not line.isascii())
    return sample


def is_utf8(sample: bytes) -> bool:
    """True of damaged UTF-8 too, which must be refused by line and not read as something else."""
    text = sample.decode("utf-8", "ignore")
    broken = len(sample) - len(text.encode())
    return not _is_wide(sample) and broken <= len(text) - len(text.encode("ascii", "ignore"))


def _is_wide(sample: bytes) -> bool:
    """UTF-16 has a NUL in every separator and line end."""
    return sample.count(0) > max(2, len(sample) // 500)
