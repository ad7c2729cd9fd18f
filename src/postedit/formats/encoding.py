"""Which encoding a text file that names none is in: UTF-8, or what one call to chardet says."""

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
"""What spreadsheets and editors save in, besides Unicode."""
_RARE = ("euc_jis_2004", "mac-roman", "cp850")
_LEAD = 0.06
"""How far the best guess must lead any that gives other text. A rare encoding starts that far
behind. benchmarks/decoding.py measures the result."""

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


def detect(path: Path, languages: Iterable[str] = ()) -> str:
    """Known languages narrow the choice, and an unclear one is refused."""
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
    ranked = [
        (guess["confidence"] - _LEAD * (name in _RARE), name, sample.decode(name, "replace"))
        for guess in guesses
        if (name := guess["encoding"])
    ]
    if ranked:
        best, name, text = max(ranked, key=lambda guess: guess[0])
        if all(other == text or score <= best - _LEAD for score, _, other in ranked):
            return codec_named(name)
    raise PosteditError(
        f"{path} is not UTF-8, and its text could be in more than one encoding. Give "
        f"{'' if likely else '--src-lang and --tgt-lang, or '}--encoding (cp932 for Japanese, "
        "cp949 for Korean, cp1252 for Western European languages), or save it as UTF-8."
    )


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
