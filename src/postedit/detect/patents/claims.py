"""Which segments make up each claim, and which claims it depends on."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from postedit.detect.document import nouns
from postedit.detect.pair import Proof
from postedit.detect.patents import references
from postedit.detect.patents.text import Sides, Text
from postedit.patterns import lazy
from postedit.segment import Finding

_NUMBERED = lazy(r"\s*(\d{1,3}) ?[.)、](?!\d)")
# Past these limits a chain is cut short, which keeps the work linear in the document.
_MOST_SEGMENTS = 120
_MOST_CLAIMS = 60


def heading(text: Text) -> re.Match[str] | None:
    """A claim's own number, in the match's last group: "[Claim 3]" or "3."."""
    start = len(text.low) - len(text.low.lstrip())
    return text.wording["heading"].match(text.low, start) or _NUMBERED.match(text.low)


def _number(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]


def check_heading(sides: Sides) -> Iterator[Finding | Proof]:
    source, target = heading(sides.src), heading(sides.mt)
    if source and target:
        span = target.span(target.lastindex or 0)
        if int(_number(source)) == int(_number(target)):
            yield sides.pair.proof("mt", *span)
        else:
            message = f"The source is numbered {_number(source)}."
            repair = sides.edit(*span, _number(source))
            yield sides.finding("claim", "critical", sides.mt, span, message, repair)


def check_closing(sides: Sides, earlier: Iterable[Text]) -> Iterator[Proof]:
    """A Japanese or Korean claim ends by naming its subject again, and no other language does.

    `earlier` are the sources of the claim's other segments, where its subject is translated.
    """
    source = sides.src
    if source.lang not in ("ja", "ko") or sides.mt.lang in ("ja", "ko"):
        return
    subject = nouns.ending_at(source.low, len(source.low.rstrip(" .。\n")), source.lang)
    closes = source.low.rstrip().endswith((".", "。"))
    if closes and subject and any(subject.text in text.low for text in earlier):
        yield sides.pair.proof("src", subject.start, subject.end)


@dataclass(slots=True)
class _Claim:
    number: int | None
    labelled: bool = False
    """Its heading says "claim"; a bare number may be that of any list."""
    positions: list[int] = field(default_factory=list)
    depends: set[int] = field(default_factory=set)
    on_all: bool = False
    independent: bool = False
    parents: list["_Claim"] = field(default_factory=list)
    whole: bool = True
    """All the claims that it names are in the document."""

    @property
    def dependent(self) -> bool:
        return bool(self.depends or self.on_all)


def _passages(segments: Sequence[Sides]) -> Iterator[_Claim]:
    """Runs of segments up to a full stop, of which only some are claims."""
    claim = None
    for position, sides in enumerate(segments):
        source = sides.src
        head = heading(source)
        if claim and (head or len(claim.positions) == _MOST_SEGMENTS):
            yield claim
            claim = None
        if claim is None:
            claim = _Claim(int(_number(head)) if head else None)
            claim.labelled = head is not None and head.re.pattern != _NUMBERED.pattern
        claim.positions.append(position)
        for reference in references.read(source, head.end() if head else 0):
            if reference.kind == "claim":
                claim.depends.update(map(int, reference.values()))
        claim.on_all |= source.has("preceding")
        claim.independent |= source.has("independent")
        rest = source.low[head.end() if head else 0 :].rstrip()
        if rest.endswith((".", "。")):
            yield claim
            claim = None
    if claim:
        # A passage that stops short of its full stop may be a piece of something longer.
        claim.independent = False
        yield claim


class Claims:
    def __init__(self, segments: Sequence[Sides]) -> None:
        self._at: dict[int, _Claim] = {}
        numbered: dict[int, _Claim] = {}
        previous: _Claim | None = None
        before: _Claim | None = None
        for claim in _passages(segments):
            # Word numbers claims by itself, so their numbers may be missing from the text.
            second = claim.number is None and (claim.on_all or claim.depends == {1})
            if second and previous is None and before:
                before.number, before.independent = 1, True
                previous = numbered[1] = before
                self._at.update(dict.fromkeys(before.positions, before))
            before = claim
            if not (claim.labelled or claim.dependent or claim.independent or previous):
                continue
            if claim.number is None and previous and previous.number:
                claim.number = previous.number + 1
            if claim.number == 1:
                numbered = {}
            wanted = sorted(claim.depends)
            if claim.on_all:
                wanted = list(range(1, min(claim.number or 2, _MOST_CLAIMS + 2)))
            claim.parents = [numbered[number] for number in wanted if number in numbered]
            claim.whole = len(claim.parents) == len(wanted) and (
                claim.dependent or claim.independent or claim.labelled
            )
            self._at.update(dict.fromkeys(claim.positions, claim))
            if claim.number:
                previous = numbered[claim.number] = claim

    def __contains__(self, position: int) -> bool:
        return position in self._at

    def start(self, position: int) -> list[int]:
        """The segments of a claim that come before its last, for that last one."""
        positions = self._at[position].positions if position in self._at else [position]
        return positions[:-1] if position == positions[-1] else []

    def chain(self, position: int) -> tuple[tuple[int, ...], bool]:
        """The rest of the claim and then its ancestors, and whether none of them is missing."""
        if position not in self._at:
            return (), False
        claims = [self._at[position]]
        seen = {id(claims[0])}
        for claim in claims:
            for parent in claim.parents:
                if id(parent) not in seen and len(claims) <= _MOST_CLAIMS:
                    seen.add(id(parent))
                    claims.append(parent)
            if len(claims) > _MOST_CLAIMS:
                break
        positions = [at for claim in claims for at in claim.positions if at != position]
        limit = 2 * _MOST_SEGMENTS
        whole = len(claims) <= _MOST_CLAIMS and len(positions) <= limit
        return tuple(positions[:limit]), whole and all(claim.whole for claim in claims)
