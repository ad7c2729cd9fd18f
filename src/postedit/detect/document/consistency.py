"""A document's consistency with itself, where no glossary says what is right."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

import regex

from postedit.detect import rules
from postedit.detect.assessment import Assessment
from postedit.detect.document import synonyms
from postedit.detect.document.deviations import Deviations
from postedit.detect.document.renderings import Renderings
from postedit.detect.pair import Pair
from postedit.segment import Finding

_NOT_WORDING = regex.compile(r"[\W_]+")
_QUOTED = 80
_FEWEST_SEGMENTS = 3


def _sameness(pair: Pair) -> tuple[object, ...]:
    """What must agree for two segments to call for one translation."""
    segment = pair.segment
    # A note or a message context is there to tell two senses of one text apart.
    return " ".join(pair.src.split()), segment.tgt_lang, segment.note, segment.counts


def _wording(text: str) -> str:
    return _NOT_WORDING.sub("", text).casefold()


class Consistency:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._pairs = pairs
        self._faulty: dict[int, bool] = {}

    @cached_property
    def _repeats(self) -> dict[int, list[tuple[str, int, int]]]:
        """For each repeated source: its commonest wordings, their counts and first positions."""
        groups: dict[tuple[object, ...], list[int]] = {}
        for position, pair in enumerate(self._pairs):
            if pair.mt.strip():
                groups.setdefault(_sameness(pair), []).append(position)
        repeats = {}
        for positions in groups.values():
            if len(positions) > 1:
                wordings = [_wording(self._pairs[at].mt) for at in positions]
                first = dict(zip(reversed(wordings), reversed(positions), strict=True))
                common = [(w, count, first[w]) for w, count in Counter(wordings).most_common(3)]
                repeats.update(dict.fromkeys(positions, common))
        return repeats

    @cached_property
    def _deviations(self) -> Deviations:
        return Deviations(Renderings(self._pairs))

    def check(self, position: int, pair: Pair) -> Iterator[Finding]:
        """Judge `pair`, the segment at `position` or a proposal for it, against the others."""
        if not pair.mt.strip():
            return
        findings: list[Finding] = []
        if len(self._pairs) >= _FEWEST_SEGMENTS:
            findings += self._deviations.check(position, pair)
        if varied := list(synonyms.check(pair)):
            places = {finding.start for finding in findings}
            findings += [finding for finding in varied if finding.start not in places]
        if len(self._pairs) > 1 and not findings and position in self._repeats:
            findings += self._check_repeat(position, pair)
        yield from findings

    def _is_faulty(self, position: int) -> bool:
        if position not in self._faulty:
            findings = Assessment.of(rules.check(self._pairs[position])).findings
            self._faulty[position] = any(finding.at_least("major") for finding in findings)
        return self._faulty[position]

    def _check_repeat(self, position: int, pair: Pair) -> Iterator[Finding]:
        before, now = _wording(self._pairs[position].mt), _wording(pair.mt)
        votes = [
            (count - (wording == before) + (wording == now), -first, wording)
            for wording, count, first in self._repeats[position]
        ]
        count, first, usual = max(votes)
        # Of two translations that are each used once, the later one is the deviation.
        if usual == now or count == 0 or (count == 1 and -first >= position):
            return
        if self._is_faulty(-first):
            return  # It is no model to follow, and `fix` may well be repairing it.
        other = self._pairs[-first].mt.strip()
        quoted = other if len(other) <= _QUOTED else f"{other[:_QUOTED]}…"
        yield pair.finding(
            "consistency",
            "minor",
            "mt",
            _difference(pair.mt, other),
            f"The same source is translated “{quoted}” elsewhere.",
            check="consistency.segment",
            confidence=0.8,
        )


def _difference(text: str, other: str) -> tuple[int, int]:
    """The range of `text` between what it shares with `other` at either end."""
    ours, theirs = (list(regex.finditer(r"[\p{Han}\p{Hiragana}]|\w+", t)) for t in (text, other))
    start, end = 0, len(ours)
    shortest = min(len(ours), len(theirs))
    while start < shortest and ours[start][0] == theirs[start][0]:
        start += 1
    while len(ours) - end < shortest - start and ours[end - 1][0] == theirs[end - 1 - len(ours)][0]:
        end -= 1
    return (ours[start].start(), ours[end - 1].end()) if start < end else (0, len(text))
