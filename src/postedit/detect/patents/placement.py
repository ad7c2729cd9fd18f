"""Whether the target has the source's signs, each beside the right noun."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.tables import UNBOUNDED
from postedit.detect.pair import Proof
from postedit.detect.patents.insertion import insertion
from postedit.detect.patents.parts import Parts
from postedit.detect.patents.reading import Literals, Reading
from postedit.detect.patents.signs import SIGN, Mention, spelling
from postedit.detect.patents.text import Text
from postedit.detect.rules import quantities
from postedit.segment import Finding

_FEW_SIGNS = 3
_NEARBY_SIGNS = 40
"""How many of a long segment's other signs a noun is compared with."""


def _numbers(side: Literals) -> Counter[str]:
    """All that could be a sign, so that one is never called lost for want of being understood."""
    busy = {at for start, end in side.taken for at in range(start, end)}
    return Counter(spelling(m[0]) for m in SIGN.finditer(side.text.low) if m.start() not in busy)


def _is_subject(text: Text, mention: Mention) -> bool:
    if not mention.noun:
        return False
    if text.lang not in UNBOUNDED:
        return mention.noun.lead == 0 and not text.wording["object"].match(text.low)
    after = mention.end + mention.bracketed
    return mention.noun.lead == 0 and text.wording["subject"].match(text.low, after) is not None


class Placement:
    def __init__(self, reading: Reading, parts: Parts) -> None:
        self._sides, self._parts = reading, parts
        self._sources, self._targets = reading.source.signs, reading.target.signs
        self._names: dict[str, dict[str, None]] = {}
        """Every noun that the source has before each sign, be it a name or not."""
        for mention in self._sources:
            if mention.noun and len(self._names.setdefault(mention.sign, {})) < _FEW_SIGNS:
                self._names[mention.sign][mention.noun.text] = None
        self._first = {mention.sign: mention for mention in reversed(self._sources)}
        self._wanted = Counter(mention.sign for mention in self._sources)
        self._given = Counter(mention.sign for mention in self._targets)
        self._affinities: dict[tuple[str, str], int] = {}
        self._moves = self._find_moves()
        self.misplaced = set(self._moves)
        """The target's signs that `check` has found beside a noun that is not theirs."""

    def _affinity(self, sign: str, mention: Mention) -> int:
        if sign not in self._names or not mention.noun:
            return 0
        key = sign, mention.noun.text
        if key not in self._affinities:
            scores = (self._parts.affinity(self._sides, name, key[1]) for name in self._names[sign])
            self._affinities[key] = max(scores)
        return self._affinities[key]

    def _better_sign(self, mention: Mention, order: list[str], place: int) -> str | None:
        own = self._affinity(mention.sign, mention)
        known = lexicon.features(mention.noun.text if mention.noun else "", self._sides.mt.lang)
        if own >= len(known) + 2:
            return None  # All that is known of the noun fits its own sign.
        start = max(0, place - _NEARBY_SIGNS // 2)
        scores = {s: self._affinity(s, mention) for s in order[start : start + _NEARBY_SIGNS]}
        best = max(scores.values(), default=0)
        winners = [sign for sign, score in scores.items() if score == best]
        return winners[0] if best > own and len(winners) == 1 else None

    def _find_moves(self) -> dict[Mention, str]:
        """The signs that belong to another noun, with the sign that theirs needs."""
        order = list(self._names)
        places = {sign: place for place, sign in enumerate(order)}
        wishes = {
            mention: sign
            for mention in self._targets
            if mention.noun
            and (mention.sign in self._names or mention.sign not in self._wanted)
            and (sign := self._better_sign(mention, order, places.get(mention.sign, 0)))
        }
        if not wishes:
            return {}
        # Where only one noun of a swapped pair is known, the other takes the sign that is left.
        unknown: dict[str, list[Mention]] = {}
        for mention in self._targets:
            if mention.noun and mention not in wishes and not self._affinity(mention.sign, mention):
                unknown.setdefault(mention.sign, []).append(mention)
        asked = Counter(wishes.values())
        for mention, sign in list(wishes.items()):
            partners = unknown.get(sign, [])
            if len(partners) == asked[sign] and mention.sign in self._names:
                wishes.update(dict.fromkeys(partners, mention.sign))
        # A sign may move only into a gap: one that the target lacks, or that another move leaves.
        while True:
            after = self._given - Counter(m.sign for m in wishes) + Counter(wishes.values())
            refused = [
                mention
                for mention, sign in wishes.items()
                if after[sign] > max(self._wanted[sign], self._given[sign])
                or after[mention.sign] < min(self._wanted[mention.sign], self._given[mention.sign])
            ]
            if not refused:
                return wishes
            for mention in refused:
                del wishes[mention]

    def _spelt(self, sign: str) -> str:
        mention = self._first[sign]
        return self._sides.src.plain[mention.start : mention.end]

    def _in_source_order(self) -> bool:
        return list(self._wanted) == list(self._given)

    def check(self) -> Iterator[Finding | Proof]:
        if self._wanted == self._given and not self._moves:
            doubts = [*self._subject_changed()] or [*self._transposed(), *self._list_as_decimal()]
            yield from doubts or self._proofs()
            return
        ours, theirs = _numbers(self._sides.source), _numbers(self._sides.target)
        fewer, more = (ours - theirs).keys(), (theirs - ours).keys()
        moves = {m: s for m, s in self._moves.items() if m.sign in self._wanted or m.sign in more}
        yield from self._moved(moves)

        placed = set(moves.values())
        rarer = [sign for sign in self._wanted if sign in fewer and sign not in placed]
        lost = [sign for sign in rarer if not self._given[sign]]
        rest = [mention for mention in self._targets if mention not in moves]
        added = [m for m in rest if m.sign not in self._wanted and m.sign in more]
        if not added and len(lost) == 1:
            added = self._stand_in(rest)
        elif not lost and len(added) == len(rarer) == 1:
            lost = rarer
        self.misplaced.update(added)
        yield from self._unmatched(lost, added)
        if not (moves or lost or added):
            yield from self._proofs()

    def _moved(self, moves: dict[Mention, str]) -> Iterator[Finding]:
        sides = self._sides
        # With the signs in the source's order, it may be the nouns that have changed places.
        word_order_holds = not {sides.src.lang, sides.mt.lang} & UNBOUNDED
        nouns_moved = word_order_holds and self._in_source_order() and self._wanted == self._given
        swap = [sides.edit(m.start, m.end, self._spelt(sign)) for m, sign in moves.items()]
        for at, (mention, sign) in enumerate(moves.items()):
            name = mention.noun.text if mention.noun else ""
            message = f"In the source, the sign of “{name}” is {self._spelt(sign)}."
            # Half a swap would be worse than none, so one finding carries all of it.
            repair = swap if at == 0 and not nouns_moved else []
            yield sides.finding("sign", "critical", sides.mt, mention[:2], message, *repair)

    def _stand_in(self, mentions: list[Mention]) -> list[Mention]:
        """The one sign that stands for a lost one, though the segment also has it rightly."""
        found = []
        if len(self._sources) == len(mentions):
            found = [m for s, m in zip(self._sources, mentions, strict=True) if s.sign != m.sign]
        if len(found) != 1:
            found = [mention for mention in mentions if self._is_surplus(mention)]
        return found if len(found) == 1 else []

    def _is_surplus(self, mention: Mention) -> bool:
        more = self._given[mention.sign] > self._wanted[mention.sign] > 0
        return more and not self._affinity(mention.sign, mention)

    def _unsaid(self, lost: list[str]) -> list[str]:
        """Without those in a range such as 31a-31c, and the counts that the target spells out."""
        mt = self._sides.mt
        ranged = {
            first.sign[:-1] + chr(letter)
            for first, last in pairwise(self._targets)
            if first.sign[:-1] == last.sign[:-1] and first.sign[-1].isalpha()
            if mt.joins_range(first.end, last.start)
            for letter in range(ord(first.sign[-1]), ord(last.sign[-1]))
        }
        bare = [sign for sign in lost if sign.isdecimal() and not self._first[sign].bracketed]
        said = quantities.values(mt.plain, mt.lang) if bare else set()
        counts = {sign for sign in bare if int(sign) in said}
        return [sign for sign in lost if sign not in ranged and sign not in counts]

    def _unmatched(self, lost: list[str], added: list[Mention]) -> Iterator[Finding]:
        sides = self._sides
        one_answer = len(lost) == 1 and len({mention.sign for mention in added}) == 1
        for mention in added:
            if lost:
                message = f"The source has the sign {' and '.join(map(self._spelt, lost[:4]))}."
                repair = [sides.edit(*mention[:2], self._spelt(lost[0]))] if one_answer else []
                yield sides.finding("sign", "critical", sides.mt, mention[:2], message, *repair)
            elif mention.bracketed and mention.noun:
                message = "The source does not have this sign."
                yield sides.finding("sign", "major", sides.mt, mention[:2], message)
        for sign in () if added or not lost else self._unsaid(lost):
            mention = self._first[sign]
            if mention.noun or mention.listed or not sides.src.has_grammar:
                message = f"The translation lacks the sign {self._spelt(sign)}."
                usual = self._parts.usual_name(sides, sign, sides.names.get(sign, ""))
                few = self._wanted[sign] == 1 and len(self._sources) <= _NEARBY_SIGNS
                # A bare number may be a count after all, unless the target has signs of its kind.
                sure = mention.bracketed or self._targets or sides.src.has("cue") or usual
                repair = insertion(sides, mention, usual) if few and sure else []
                yield sides.finding("sign", "major", sides.src, mention[:2], message, *repair)

    def _subject_changed(self) -> Iterator[Finding]:
        """With unknown nouns: a short sentence keeps its voice, but not its subject's sign."""
        src, mt = self._sides.src, self._sides.mt
        if not 1 < len(self._sources) == len(self._targets) <= _FEW_SIGNS:
            return
        source, target = self._sources[0], self._targets[0]
        if source.sign == target.sign or src.has("passive") != mt.has("passive"):
            return
        if any(
            self._affinity(sign, m)
            for sign in self._wanted
            for m in self._targets
            if m.sign in (source.sign, target.sign)
        ):
            return
        if _is_subject(src, source) and _is_subject(mt, target):
            message = f"In the source, the subject has the sign {self._spelt(source.sign)}."
            yield self._sides.finding("sign", "major", mt, target[:2], message)

    def _transposed(self) -> Iterator[Finding]:
        """With unknown nouns: every sign keeps its place but two, which are far apart."""
        src, mt = self._sides.src, self._sides.mt
        if {src.lang, mt.lang} & UNBOUNDED:
            return
        pairs = list(zip(self._sources, self._targets, strict=True))
        places = [at for at, (source, target) in enumerate(pairs) if source.sign != target.sign]
        if len(places) != 2 or places[1] - places[0] < _FEW_SIGNS:
            return
        moved = [pairs[at] for at in places]
        if all(target.noun and not self._affinity(target.sign, target) for _, target in moved):
            for source, target in moved:
                message = f"In this place, the source has the sign {self._spelt(source.sign)}."
                yield self._sides.finding("sign", "major", mt, target[:2], message)

    def _list_as_decimal(self) -> Iterator[Finding]:
        """`(4,6)` as `(4.6)`, where the other signs show that brackets hold no values."""
        src, mt = self._sides.src, self._sides.mt
        listed = {
            (one.sign, other.sign)
            for one, other in pairwise(self._sources)
            if one.bracketed and src.low[one.end : other.start] == ","
            if (noun := nouns.ending_at(src.low, one.start - 1, src.lang))
            and lexicon.head(noun.text, src.lang)
        }
        for one, other in pairwise(self._targets if listed else ()):
            if (one.sign, other.sign) in listed and mt.low[one.end : other.start] == ".":
                message = f"The source lists two signs, {one.sign} and {other.sign}."
                yield self._sides.finding("sign", "major", mt, (one.start, other.end), message)

    def _proofs(self) -> Iterator[Proof]:
        settled = len(self._wanted) == 1 or self._in_source_order()
        proved = set()
        for mention in self._targets:
            if mention.sign in self._wanted and (
                settled or mention.listed or self._affinity(mention.sign, mention) > 1
            ):
                proved.add(mention.sign)
                yield self._sides.pair.proof("mt", mention.start, mention.end)
        for mention in self._sources:
            if mention.sign in proved and self._given[mention.sign] >= self._wanted[mention.sign]:
                yield self._sides.pair.proof("src", mention.start, mention.end)
