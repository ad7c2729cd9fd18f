"""Which encoding a text file without a byte-order mark is in."""

import codecs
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
"""What spreadsheets and editors save in, besides Unicode. A language's usual one comes first."""
_RARE = ("euc_jis_2004", "euc_jp", "mac-roman", "cp850")
"""These are taken only when they clearly win, and cast no doubt on a common one."""

_SAMPLE_BYTES = 2**16
# The least confidence to act on, and how far it must lead every guess that gives other text.
# benchmarks/decoding.py measures the result.
_FLOOR, _LEAD, _LEAD_RATIO = 0.08, 0.02, 1.15
# One or two accented letters fit several code pages, however often they recur.
_LEAST_VARIETY = 3


def codec_named(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise PosteditError(
            f"Unknown encoding {name!r}. Use a name such as utf-8, cp932, cp949 or cp1252."
        ) from None


def detect(path: Path, languages: Iterable[str]) -> str:
    """UTF-8, or else chardet's answer if it is clear. Known languages narrow the choice."""
    sample = _sample(path)
    if _is_utf8(sample) and not _is_wide(sample):
        return "utf-8"
    import chardet

    known = {base(language) for language in languages}
    likely = [name for name, users in _LANGUAGES_OF.items() if known & set(users.split())]
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=["utf-16-le", "utf-16-be", *(likely or _LANGUAGES_OF)],
        no_match_encoding=likely[0] if likely else None,
        compat_names=False,
    )
    readings: dict[str, tuple[str, float]] = {}
    for guess in guesses:
        if name := guess["encoding"]:
            readings.setdefault(
                sample.decode(name, "replace"), (codec_named(name), guess["confidence"])
            )
    if readings and (likely or _is_wide(sample) or _variety(sample) >= _LEAST_VARIETY):
        (best, score), *others = readings.values()
        rivals = [other for name, other in others if best in _RARE or name not in _RARE]
        rival = max(rivals, default=0.0)
        if (likely and not rivals) or score >= max(_FLOOR, rival + _LEAD, rival * _LEAD_RATIO):
            return best
    raise PosteditError(
        f"{path} is not UTF-8, and its text could be in more than one encoding. Give its "
        "languages, or --encoding (cp932 for Japanese, cp949 for Korean, cp1252 for Western "
        "European languages), or save it as UTF-8."
    )


def _sample(path: Path) -> bytes:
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


def _is_wide(sample: bytes) -> bool:
    """UTF-16 has a NUL in every separator and line end."""
    return sample.count(0) > max(2, len(sample) // 500)


def _variety(sample: bytes) -> int:
    return sum(byte > 127 for byte in set(sample))


def _is_utf8(sample: bytes) -> bool:
    """True of damaged UTF-8 too, which must be refused by line and not read as something else."""
    text = sample.decode("utf-8", "ignore")
    broken = len(sample) - len(text.encode())
    return broken <= len(text) - len(text.encode("ascii", "ignore"))
