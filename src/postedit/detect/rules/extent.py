"""Targets that are empty, far too short or too long, or longer than the file allows."""

from collections.abc import Iterator

from postedit import marks
from postedit.detect.pair import Pair
from postedit.detect.rules import literals
from postedit.patterns import lazy
from postedit.segment import Finding

_CONTENT = lazy(r"[^\W_]")
_LETTER = lazy(r"[^\W\d_]")
_SPACES = lazy(r"\s\s+")
# How many more Latin characters it takes to say what one character of a script says.
_DENSE = (
    (lazy(r"[\u3400-\u9fff]+"), 2.0),
    (lazy(r"[\uac00-\ud7a3\u1200-\u137f]+"), 1.3),
    (lazy(r"[\u3040-\u30ff]+"), 0.4),
    (lazy(r"[\u0590-\u06ff]+"), 0.25),
)
_MAY_BE_DENSE = lazy(r"[\u0590-\u137f\u3040-\ud7a3]")
# Short texts vary most ("OK", "Einverstanden"), so the slack is added to the shorter side.
_RATIO, _SLACK = 2.8, 10


def size(text: str) -> float:
    """The length in Latin characters or their equivalent."""
    total: float = len(_SPACES.sub(" ", text) if "  " in text else text)
    if not text.isascii() and _MAY_BE_DENSE.search(text):
        total += sum(extra * len("".join(script.findall(text))) for script, extra in _DENSE)
    return total


def missing_side(pair: Pair) -> Finding | None:
    """A side with nothing on it. No other rule has anything to add to that."""
    whole_src, whole_mt = (0, len(pair.src)), (0, len(pair.mt))
    if not pair.src.strip():
        if not _CONTENT.search(pair.mt):
            return None
        message = "The source is empty, but the target is not."
        return pair.finding("addition", "major", "mt", whole_mt, message, check="extent.no-source")
    if _CONTENT.search(pair.mt):
        return None
    if not pair.mt.strip() and _CONTENT.search(pair.src):
        message, check = "The target is empty.", "extent.empty"
    elif len(_LETTER.findall(literals.prose(pair.src))) > (3 if pair.src.isascii() else 1):
        message, check = "The target has no words.", "extent.no-words"
    else:
        return None  # "and" can become "、", and "No." can become "#".
    return pair.finding("omission", "critical", "src", whole_src, message, check=check)


def proportion(pair: Pair) -> Iterator[Finding]:
    if max(len(pair.src), len(pair.mt)) < _SLACK or pair.src.count("{") != pair.mt.count("{"):
        return  # A language may need one plural branch, or six.
    src, mt = size(pair.src), size(pair.mt)
    if src > _RATIO * (mt + _SLACK):
        message = f"The target is only {mt / src:.0%} of the expected length."
        span = (0, len(pair.src))
        yield pair.finding(
            "omission", "major", "src", span, message, check="extent.short", confidence=0.9
        )
    elif mt > _RATIO * (src + 2 * _SLACK):
        message = f"The target is {mt / max(src, 1):.0f} times the expected length."
        span = (0, len(pair.mt))
        yield pair.finding(
            "addition", "major", "mt", span, message, check="extent.long", confidence=0.85
        )


def limit(pair: Pair) -> Iterator[Finding]:
    allowed = pair.segment.max_length
    if allowed is None or (length := len(marks.strip(pair.segment.mt))) <= allowed:
        return
    message = f"The target has {length} characters; the file allows {allowed}."
    span = (max(0, len(pair.mt) - (length - allowed)), len(pair.mt))
    yield pair.finding("length", "major", "mt", span, message, check="extent.limit")
