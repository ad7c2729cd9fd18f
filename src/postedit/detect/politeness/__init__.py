"""Segments whose speech level breaks with their document's, or with the one that was asked for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from postedit.detect.pair import Pair
from postedit.detect.politeness.levels import Level, Marker, blunt, clash, markers, unquoted, words
from postedit.detect.politeness.speech import SPEECH
from postedit.options.detection import Register
from postedit.patterns import lazy
from postedit.segment import Finding, Severity

__all__ = ["Politeness"]

_FEWEST_SEGMENTS = 3
# Where more than this share differ, the document has several voices, as a dialogue has.
_MOST_EXCEPTIONS = 0.25
_LONGEST_LABEL = 12
_LIST_ITEM = lazy(r"\s*(?:[-–—•・*※●○■□◆◇▶①-⑳]|\(?\d{1,2}[.)](?!\d)|\(?[a-z]\))")
_SENTENCE_END = lazy(r"[.!?。…][\W]{0,3}$")
_QUOTE = lazy(r'["“”„«»「」]')
_NAMES: dict[Level, str] = {"polite": "polite", "casual": "informal", "plain": "in the plain style"}


def _english(pair: Pair) -> str:
    return pair.src.lower() if pair.src_lang == "en" else ""


def _offence(pair: Pair, span: tuple[int, int], message: str, check: str) -> Finding:
    check = f"politeness.{check}"
    return pair.finding("politeness", "critical", "mt", span, message, check=check, confidence=0.85)


def _own_markers(pair: Pair) -> list[Marker]:
    """Quotations have their own voice, and headings and list items go without polite endings."""
    if pair.tgt_lang not in SPEECH:
        return []
    if (
        _QUOTE.search(pair.src)
        and not _QUOTE.search(pair.mt)
        and not unquoted(pair.src).strip("\0 ")
    ):
        return []
    found = markers(unquoted(pair.mt), pair.tgt_lang, _english(pair))
    if SPEECH[pair.tgt_lang].by_ending and any(marker.level != "polite" for marker in found):
        if len(pair.mt) < _LONGEST_LABEL and pair.mt[-1].isalnum() and pair.src[-1:].isalnum():
            return []
        is_item = _LIST_ITEM.match(pair.src) or _LIST_ITEM.match(pair.mt)
        if is_item or not _SENTENCE_END.search(pair.src.rstrip()[-5:]):
            return [marker for marker in found if marker.level != "plain"]
    return found


def _is_rude(pair: Pair) -> bool:
    own, lang = unquoted(pair.mt), pair.tgt_lang
    return bool(
        words(own, lang, "rude")
        or words(own, lang, "familiar")
        or clash(own, lang)
        or blunt(own, lang, _english(pair))
    )


def _majority(counts: Counter[Level]) -> Level | None:
    polite, other = counts["polite"], counts["casual"] + counts["plain"]
    most, rest = max(polite, other), min(polite, other)
    if most < _FEWEST_SEGMENTS or rest > max(1, _MOST_EXCEPTIONS * (most + rest)):
        return None
    if polite > other:
        return "polite"
    return "casual" if 2 * counts["casual"] >= counts["plain"] else "plain"


class Politeness:
    """Built once for a document. `check` also takes a proposed target for one of its segments."""

    def __init__(self, pairs: Sequence[Pair], register: Register | None = None) -> None:
        self._asked = register
        voters = pairs if register is None and len(pairs) >= _FEWEST_SEGMENTS else ()
        self._markers = {pair: _own_markers(pair) for pair in voters}
        counts: dict[str, Counter[Level]] = defaultdict(Counter)
        for pair, found in self._markers.items():
            votes = counts[pair.tgt_lang]
            for level in {marker.level for marker in found} if found else ():
                votes[level] += 1
        self._levels = {lang: _majority(found) for lang, found in counts.items()}

    @property
    def register(self) -> Register | None:
        """What a new target should be. The plain style of news and patents is neither."""
        levels = set(self._levels.values())
        if self._asked or len(levels) != 1:
            return self._asked
        return "formal" if "polite" in levels else "informal" if "casual" in levels else None

    def check(self, pair: Pair) -> Iterator[Finding]:
        if pair.tgt_lang not in SPEECH:
            return
        expected = self._levels.get(pair.tgt_lang)
        if self._asked:
            expected = "polite" if self._asked == "formal" else "casual"
        if expected:
            for marker in self._markers[pair] if pair in self._markers else _own_markers(pair):
                if (marker.level == "polite") != (expected == "polite"):
                    yield self._break(pair, marker, expected)
                    return
        if not SPEECH[pair.tgt_lang].by_ending:
            return
        own, lang = unquoted(pair.mt), pair.tgt_lang
        if span := clash(own, lang):
            yield _offence(pair, span, "This clashes with the honorifics around it.", "clash")
        elif expected in (None, "polite") and (span := blunt(own, lang, _english(pair))):
            yield _offence(pair, span, "This is too blunt for such courteous wording.", "blunt")

    def _break(self, pair: Pair, marker: Marker, expected: Level) -> Finding:
        # Being too polite offends nobody, and may be a plural or words that someone spoke.
        excusable = expected == "plain" or SPEECH[pair.tgt_lang].plural_is_polite
        severity: Severity = "minor" if marker.level == "polite" and excusable else "major"
        if expected == "polite" and _is_rude(pair):
            severity = "critical"
        if self._asked:
            norm, check = f"the register is set to {self._asked}", "politeness.register"
        else:
            norm, check = f"the rest of the document is {_NAMES[expected]}", "politeness.document"
        message = f"This is {_NAMES[marker.level]}, but {norm}."
        span = (marker.start, marker.end)
        return pair.finding(
            "politeness", severity, "mt", span, message, check=check, confidence=0.85
        )
