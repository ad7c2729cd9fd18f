"""Whether the target has the source's signs, each beside the right noun."""

from collections import Counter
from collections.abc import Iterator

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.tables import UNBOUNDED
from postedit.detect.pair import Proof
from postedit.detect.patents.parts import Parts
from postedit.detect.patents.reading import Literals, Reading
from postedit.detect.patents.signs import SIGN, Mention, spelling
from postedit.segment import Edit, Finding

_NEARBY_SIGNS = 40
"""How many of a long segment's other signs a noun is compared with."""


def _numbers(side: Literals) -> Counter[str]:
    """All that could be a sign, so that one is never called lost for want of being understood."""
    busy = {at for start, end in side.taken for at in range(start, end)}
    return Counter(spelling(m[0]) for m in SIGN.finditer(side.text.low) if m.start() not in busy)


class Placement:
    def __init__(self, reading: Reading, parts: Parts) -> None:
        self._sides, self._parts, self._names = reading, parts, reading.names
        self._sources, self._targets = reading.source.signs, reading.target.signs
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
        key = self._names[sign], mention.noun.text
        if key not in self._affinities:
            self._affinities[key] = self._parts.affinity(self._sides, *key)
        return self._affinities[key]

    def _better_sign(self, mention: Mention, order: list[str], place: int) -> str | None:
        own = self._affinity(mention.sign, mention)
        if mention.noun and own >= 2 + len(
            lexicon.features(mention.noun.text, self._sides.mt.lang)
        ):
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
            yield from self._proofs()
            return
        sides, mt = self._sides, self._sides.mt
        ours, theirs = _numbers(sides.source), _numbers(sides.target)
        moves = {
            m: s
            for m, s in self._moves.items()
            if m.sign in self._wanted or theirs[m.sign] > ours[m.sign]
        }
        # With the signs in the source's order, it may be the nouns that have changed places.
        word_order_holds = not {sides.src.lang, mt.lang} & UNBOUNDED
        nouns_moved = word_order_holds and self._in_source_order() and self._wanted == self._given
        swap = [sides.edit(m.start, m.end, self._spelt(sign)) for m, sign in moves.items()]
        for at, (mention, sign) in enumerate(moves.items()):
            name = mention.noun.text if mention.noun else ""
            message = f"In the source, the sign of “{name}” is {self._spelt(sign)}."
            # Half a swap would be worse than none, so one finding carries all of it.
            repair = swap if at == 0 and not nouns_moved else []
            yield sides.finding("sign", "critical", mt, mention[:2], message, *repair)

        placed = set(moves.values())
        lost = [
            sign
            for sign in self._wanted
            if not self._given[sign] and theirs[sign] < ours[sign] and sign not in placed
        ]
        added = [
            mention
            for mention in self._targets
            if mention not in moves
            and mention.sign not in self._wanted
            and theirs[mention.sign] > ours[mention.sign]
        ]
        differing = [
            t for s, t in zip(self._sources, self._targets, strict=False) if s.sign != t.sign
        ]
        if (
            not added
            and len(lost) == len(differing) == 1
            and len(self._sources) == len(self._targets)
        ):
            added = differing
        elif not added and len(lost) == 1:
            # The wrong sign may be one that the segment also has in its right place.
            added = [m for m in self._targets if self._is_surplus(m) and m not in moves]
            added = added if len(added) == 1 else []
        elif not lost and len(added) == 1:
            fewer = [s for s in self._wanted if theirs[s] < ours[s] and s not in placed]
            lost = fewer if len(fewer) == 1 else []
        self.misplaced.update(added)
        yield from self._unmatched(lost, added)
        if not (moves or lost or added):
            yield from self._proofs()

    def _is_surplus(self, mention: Mention) -> bool:
        more = self._given[mention.sign] > self._wanted[mention.sign] > 0
        return more and not self._affinity(mention.sign, mention)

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
        for sign in () if added else lost:
            mention = self._first[sign]
            if mention.noun or mention.listed or not sides.src.wording:
                message = f"The translation lacks the sign {self._spelt(sign)}."
                repair = self._insertion(sign) if len(self._sources) <= _NEARBY_SIGNS else []
                yield sides.finding("sign", "major", sides.src, mention[:2], message, *repair)

    def _place_by_name(self, sign: str) -> int | None:
        """The end of the sign's noun, if each side has that noun once."""
        src, mt = self._sides.src, self._sides.mt
        meanings = lexicon.head(self._names.get(sign, ""), src.lang)
        ours, theirs = (
            {hit.end for hit in lexicon.find(text.plain, text.lang)
             if meanings & lexicon.meanings(hit.term, text.lang)}
            for text in (src, mt)
        )  # fmt: skip
        theirs -= {mention.noun.end for mention in self._targets if mention.noun}
        if len(ours) != 1 or len(theirs) != 1:
            return None
        (end,) = theirs
        if mt.lang == "zh":
            goes_on = any(hit.start == end for hit in lexicon.find(mt.plain, "zh"))
            return None if goes_on or mt.wording["name_end"].match(mt.low, end) else end
        return end if nouns.ends_at(mt.low, end, mt.lang) else None

    def _place_by_elimination(self) -> int | None:
        """The end of the target's one noun without a sign, if all the source's have theirs."""
        src, mt = self._sides.src, self._sides.mt
        if mt.lang not in ("en", "de") or len(self._sources) != len(self._targets) + 1:
            return None
        ours, theirs = (
            [noun for noun in nouns.phrases(text.plain, text.lang)
             if not any(m.noun and m.noun.start < noun.end <= m.noun.end for m in mentions)]
            for text, mentions in ((src, self._sources), (mt, self._targets))
        )  # fmt: skip
        if (ours and src.lang not in UNBOUNDED) or len(theirs) != 1:
            return None
        # A last word in -s may be the verb.
        (noun,) = theirs
        doubtful = mt.lang == "en" and " " in noun.text and noun.text.endswith("s")
        known = lexicon.head(noun.text, mt.lang)
        taken = any(known & lexicon.head(other.text, src.lang) for other in ours)
        return None if doubtful or taken or len(ours) > 1 else noun.end

    def _insertion(self, sign: str) -> list[Edit]:
        """The lost sign after its noun, written as the target writes its other signs."""
        sides, mt = self._sides, self._sides.mt
        end = self._place_by_name(sign) or self._place_by_elimination()
        if end is None:
            return []
        model = next((m for m in self._targets if m.noun), None)
        bracketed = (model or self._first[sign]).bracketed
        written = f"({self._spelt(sign)})" if bracketed else self._spelt(sign)
        if model and model.noun:
            gap = mt.plain[model.noun.end : model.start - bracketed]
            written = gap + sides.edit(model.start, model.end, written).text
            if bracketed and sides.edit(model.start - 1, model.start, "(").text != "(":
                written = written.replace("(", "（").replace(")", "）")
        elif mt.lang not in UNBOUNDED:
            written = f" {written}"
        elif bracketed and mt.lang != "ko":
            written = f"（{self._spelt(sign)}）"
        return [Edit(end, end, written)]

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
