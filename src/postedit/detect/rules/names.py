"""Codes, names in Latin letters and file names that reach the target in another spelling."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from postedit.detect.pair import Pair
from postedit.detect.rules import literals, scripts
from postedit.patterns import lazy
from postedit.segment import Edit, Finding

_LETTER = "A-Za-zÀ-ɏ0-9"
_NAME = lazy(rf"[A-Z](?<![{_LETTER}.-].)[A-Za-z0-9]*+(?:-[A-Z0-9]++)*+(?![{_LETTER}])")
# Programs look these up by name. The name of a document may well be an example to translate.
_FILE_TYPES = "cfg|conf|dll|exe|ini|json|py|sh|toml|xml|ya?ml"
_FILE_SIGN = lazy(rf"\.(?:{_FILE_TYPES})(?![{_LETTER}])")
_FILE = lazy(rf"(?<![{_LETTER}_-])[{_LETTER}_-]{{2,60}}+{_FILE_SIGN.pattern}")
_DIGITS = lazy(r"[0-9]+")
_SEPARATORS = lazy(r"[\s.-]+")
_MOST = 30
"""Strangers on a side. With more, one would be near another by chance."""


def _strangers(pattern: re.Pattern[str], text: str, other: str) -> list[re.Match[str]]:
    """The matches that the other side has in no spacing or case."""
    found = {match[0]: match for match in pattern.finditer(text) if len(match[0]) > 1}
    if not found or len(found) > 10 * _MOST:
        return []
    solid = _SEPARATORS.sub("", other).lower()
    words = set(re.findall("[a-z]+", other.lower()))
    return [
        match
        for name, match in found.items()
        # Two letters are inside some word of any text.
        if (name.lower() not in words if len(name) < 4 and name.isalpha() else
            name.replace("-", "").replace(".", "").lower() not in solid)
    ]  # fmt: skip


def _is_slip(meant: str, found: str, same_script: bool) -> bool:
    """Whether one is the other misspelt, and not its translation, as OTAN is that of NATO."""
    if _DIGITS.findall(meant) != _DIGITS.findall(found) or meant.rstrip("s") == found.rstrip("s"):
        return False  # A changed number is the quantity rules' to report.
    distance, is_code = OSA.distance(meant.lower(), found.lower()), bool(_DIGITS.search(meant))
    if same_script:
        substituted = len(meant) == len(found) and sorted(meant) != sorted(found)
        return is_code and "-" in meant and len(meant) > 4 and distance == 1 and substituted
    if meant.isupper() and found.isupper():
        swapped = sorted(meant) == sorted(found)
        return distance == 1 and len(meant) == len(found) and (len(meant) > 2 or swapped)
    # Transcriptions differ in their endings: Russia and Russian.
    alike = meant[0] == found[0] and not (
        meant.startswith(found[:-1]) or found.startswith(meant[:-1])
    )
    return alike and len(meant) > 3 and distance <= 1 + (len(meant) > 5)


def _names(pair: Pair) -> Iterator[Finding]:
    source_latin = scripts.may_be_latin(pair.segment.src_lang)
    same_script = source_latin and scripts.may_be_latin(pair.segment.tgt_lang)
    if same_script and not ("-" in pair.src and _DIGITS.search(pair.src)):
        return
    if not _NAME.search(pair.mt if source_latin else pair.src):
        return
    src, mt = literals.prose(pair.src), literals.prose(pair.mt)
    new = _strangers(_NAME, mt, pair.src)
    lost = _strangers(_NAME, src, pair.mt) if 0 < len(new) <= _MOST else []
    for found in new if len(lost) <= _MOST else ():
        meant = [name[0] for name in lost if _is_slip(name[0], found[0], same_script)]
        # An English target is full of capitals, but only its codes can be the source's.
        if len(meant) == 1 and (source_latin or found[0].isupper()):
            is_code = "-" in meant[0] and _DIGITS.search(meant[0]) and mt.count(found[0]) == 1
            yield pair.finding(
                "entity", "critical", "mt", found.span(), f"The source has {meant[0]}.",
                check="name.changed", confidence=0.9,
                repair=[Edit(*found.span(), meant[0])] if is_code else [],
            )  # fmt: skip


def _files(pair: Pair) -> Iterator[Finding]:
    src, mt = literals.prose(pair.src), literals.prose(pair.mt)
    lost, new = _strangers(_FILE, src, pair.mt), _strangers(_FILE, mt, pair.src)
    if len(lost) == len(new) == 1 and lost[0][0].endswith(new[0][0].rpartition(".")[2]):
        # No repair: "example.json" may have been translated on purpose.
        message = f"The source names the file {lost[0][0]}."
        yield pair.finding(
            "placeholder", "minor", "mt", new[0].span(), message, check="name.file", confidence=0.7
        )


def check(pair: Pair) -> Iterator[Finding]:
    yield from _names(pair)
    if _FILE_SIGN.search(pair.src):
        yield from _files(pair)
