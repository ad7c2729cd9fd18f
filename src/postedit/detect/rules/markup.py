"""Inline codes and tags that were lost, added, doubled, damaged, badly nested or emptied."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from postedit.detect.pair import Pair
from postedit.detect.rules import damage, lexicon, literals, tags
from postedit.detect.rules.tags import Tag
from postedit.patterns import lazy
from postedit.segment import Edit, Finding, Side

_WORD = lazy(r"[^\W_]")
_ANY_TAG = lazy(r"<[^<>]*>")
_STEM = lazy(r"[A-Za-z0-9]+$")
_COLON = lazy("[:：]")
_STRESS = frozenset({"b", "i", "u", "em", "strong"})
_SENTENCE_END = tuple(".!?:。！？：")


def _fault(
    pair: Pair, side: Side, span: tuple[int, int], say: str, check: str, *repair: Edit
) -> Finding:
    return pair.finding(
        "markup", "major", side, span, say, check=f"markup.{check}", repair=repair, raw=True
    )


def _surplus(these: list[Tag], those: list[Tag]) -> list[Tag]:
    supply = Counter(tag.key for tag in those)
    left = []
    for tag in these:
        supply[tag.key] -= 1
        if supply[tag.key] < 0:
            left.append(tag)
    return left


def _place(pair: Pair, opening: Tag, closing: Tag, rest: str) -> tuple[int, int] | None:
    """Where a pair belongs in the target: around all of it, or around text kept verbatim."""
    src = pair.segment.src
    if not src[: opening.start].strip() and not src[closing.end :].strip():
        return len(rest) - len(rest.lstrip()), len(rest.rstrip())
    inner = src[opening.end : closing.start]
    if not _WORD.search(inner) or "<" in inner or len(inner) > 200:
        return None
    # A label that opens the text ends at the one colon: "<b>Note:</b> Keep dry."
    if not opening.start and inner.endswith((":", "：")) and len(_COLON.findall(src)) == 1:
        colons = [match.end() for match in _COLON.finditer(rest)]
        if len(colons) == 1 and colons[0] <= len(inner) + 20:
            return len(rest) - len(rest.lstrip("\0")), colons[0]
    # A subscript is known by what it hangs on: the 2 of CO2.
    before = _STEM.search(_ANY_TAG.sub("", src[max(0, opening.start - 100) : opening.start]))
    stem = before[0] if before else ""
    tail = "" if re.match("[A-Za-z]", src[closing.end : closing.end + 1]) else "(?![A-Za-z0-9À-ɏ])"
    pattern = rf"(?<![A-Za-z0-9À-ɏ]){re.escape(stem)}({re.escape(inner)}){tail}"
    found = list(re.finditer(pattern, rest))
    alone = len(re.findall(pattern, _ANY_TAG.sub("", src))) == 1
    return found[0].span(1) if len(found) == 1 and alone else None


def _at_edge(pair: Pair, lost: Tag, opening: Tag | None) -> Edit | None:
    """A tag that ends or begins the whole text goes back there. A variable could go anywhere."""
    src, mt = pair.segment.src, pair.segment.mt
    before, after = src[: lost.start], src[lost.end :]
    if not after.strip():
        wraps = opening and src.startswith(opening.text) and mt.startswith(opening.text)
        if wraps or (lost.role == "lone" and before.rstrip().endswith(_SENTENCE_END)):
            return Edit(len(mt.rstrip()), len(mt.rstrip()), lost.text)
    closing = f"</{lost.name}>"
    if not before and lost.role == "open" and src.endswith(closing) and mt.endswith(closing):
        return Edit(0, 0, lost.text) if src.count(closing) == 1 else None
    return None


def _other_half(pair: Pair, lost: Tag, partner: Tag | None, rest: str) -> Edit | None:
    """Half a pair goes back where its words are known and the other half touches them."""
    if partner is None:
        return None
    mt, closes = pair.segment.mt, lost.role == "close"
    place = _place(pair, *((partner, lost) if closes else (lost, partner)), rest)
    if place and closes and mt.endswith(partner.text, 0, place[0]):
        return Edit(place[1], place[1], lost.text)
    if place and not closes and mt.startswith(partner.text, place[1]):
        return Edit(place[0], place[0], lost.text)
    return None


def _lost(pair: Pair, missing: list[Tag], source: list[Tag], rest: str) -> Iterator[Finding]:
    searched = len(missing) <= damage.MOST_SEARCHES
    partners = {a: b for both in tags.pairs(source) for a, b in (both, both[::-1])}
    kinds = Counter(tag.key for tag in source)
    gone = set(missing)
    # With two alike in the source, a missing closer is that of the missing opener.
    closers = {partners[tag].key for tag in missing if tag.role == "open" and tag in partners}
    lost_closers = {tag.key for tag in missing if tag.role == "close"}
    for lost in missing:
        partner = partners.get(lost)
        if lost.role == "close" and lost.key in closers:
            continue
        if partner and lost.role == "open" and (partner in gone or partner.key in lost_closers):
            place = _place(pair, lost, partner, rest) if searched and kinds[lost.key] == 1 else None
            if searched and kinds[lost.key] > 1 and lost.name in ("sub", "sup"):
                place = _place(pair, lost, partner, rest)
            repair = (
                [Edit(place[0], place[0], lost.text), Edit(place[1], place[1], partner.text)]
                if place
                else []
            )
            message = f"The tags {lost.text}…{partner.text} are missing."
            yield _fault(pair, "src", (lost.start, partner.end), message, "lost", *repair)
        else:
            edit = None
            if searched and kinds[lost.key] == 1:
                edit = _at_edge(pair, lost, partner) or _other_half(pair, lost, partner, rest)
            message = f"The tag {lost.text} is missing."
            yield _fault(pair, "src", lost.span, message, "lost", *filter(None, [edit]))


def _added(
    pair: Pair, extra: list[Tag], source: list[Tag], target: list[Tag], sure: bool
) -> Iterator[Finding]:
    known = {tag.name for tag in source}
    follows = {tag: before for before, tag in pairwise(target)}
    for tag in extra:
        twin = follows.get(tag)
        stutters = twin and twin.key == tag.key and twin.end == tag.start
        # Taking out a line break or a variable could fuse two words.
        foreign = tag.name not in known and tag.role != "lone"
        repair = [Edit(*tag.span, "")] if sure and (stutters or foreign) else []
        if tag.name in known:
            message, check = f"The source has {tag.text} less often.", "doubled"
        else:
            message, check = f"The source has no tag {tag.text}.", "added"
        yield _fault(pair, "mt", tag.span, message, check, *repair)


def _stand_in(lost: Tag, missing: list[Tag], extra: list[Tag], target: list[Tag]) -> Tag | None:
    """The one stranger in the target that can be this tag, rewritten."""
    same_name = [tag for tag in extra if tag.name == lost.name]
    if [tag.name for tag in missing].count(lost.name) == len(same_name) == 1:
        if same_name[0].role == lost.role or "lone" in (lost.role, same_name[0].role):
            return same_name[0] if sum(tag.key == same_name[0].key for tag in target) == 1 else None
        # A slash was lost or gained. Tags of one name take turns, so the one out of turn is it.
        turns = [tag for tag in target if tag.name == lost.name]
        wrong = [tag for n, tag in enumerate(turns) if tag.role != ("open", "close")[n % 2]]
        return wrong[0] if len(wrong) == 1 and wrong[0].role != lost.role else None
    same_role = [tag for tag in extra if tag.role == lost.role]
    if [tag.role for tag in missing].count(lost.role) == len(same_role) == 1:
        repeated = sum(tag.key == same_role[0].key for tag in target) > 1
        return (
            None if repeated or not (lost.is_code or lost.name in tags.ELEMENTS) else same_role[0]
        )
    return None


def _differences(pair: Pair, source: list[Tag], target: list[Tag]) -> Iterator[Finding]:
    missing, extra = _surplus(source, target), _surplus(target, source)
    rest = literals.blank(pair.segment.mt, [tag.span for tag in target], "\0")
    if len(missing) <= damage.MOST_SEARCHES:
        for lost in list(missing):
            if traces := damage.restorations(
                lost.text, rest, cut=not lost.is_code or lost.role != "open"
            ):
                edit, span = traces[0], (traces[0].start, traces[0].end)
                rest = literals.blank(rest, [span], "\0")
                message, check = f"The tag {lost.text} is damaged.", "damaged"
            elif found := _stand_in(lost, missing, extra, target):
                extra.remove(
                    found if found in extra else next(t for t in extra if t.key == found.key)
                )
                edit, span = Edit(*found.span, tags.rewritten(found, lost)), found.span
                message, check = f"The source has {lost.text}.", "changed"
            elif len(missing) < 3 and (place := tags.translated(lost, rest, pair.segment.src)):
                edit, span = Edit(*place, lost.text), place
                message, check = f"The source has {lost.text}.", "changed"
            else:
                continue
            missing.remove(lost)
            yield _fault(pair, "mt", span, message, check, edit)
    yield from _lost(pair, missing, source, rest)
    yield from _added(pair, extra, source, target, sure=not missing)


def _nesting(pair: Pair, source: list[Tag], target: list[Tag]) -> Iterator[Finding]:
    position = tags.first_misnested(target)
    if position is None or tags.first_misnested(source) is not None:
        return
    tag, repair, wanted = target[position], [], tags.enclosures(source)
    # One swap may set it right: of two closers that have crossed, or of a pair back to front.
    for later, other in enumerate(target[position + 1 : position + 12], start=position + 1):
        if other.role != "close" and other.name != tag.name:
            continue
        swapped = list(target)
        swapped[position], swapped[later] = other, tag
        still = tags.first_misnested(swapped)
        side_by_side = other.role == "close" and not _WORD.search(
            pair.segment.mt, tag.end, other.start
        )
        if (still is None or still > later) and (
            side_by_side or tags.enclosures(swapped) <= wanted
        ):
            repair = [Edit(*tag.span, other.text), Edit(*other.span, tag.text)]
            break
    message = f"{tag.text} closes a pair that is not the innermost open one."
    yield _fault(pair, "mt", tag.span, message, "nesting", *repair)


def _emptied(pair: Pair, source: list[Tag], target: list[Tag]) -> Iterator[Finding]:
    def is_empty(text: str, opening: Tag, closing: Tag) -> bool:
        return closing.start - opening.end < 20 and not text[opening.end : closing.start].strip()

    src, mt = pair.segment.src, pair.segment.mt
    hollow = [both for both in tags.pairs(target) if is_empty(mt, *both)]
    if not hollow:
        return
    originals = tags.pairs(source)
    were_empty = {opening.key for opening, closing in originals if is_empty(src, opening, closing)}
    filled = {
        a.key: (a, b) for a, b in originals if _WORD.search(src, a.end, min(b.start, a.end + 200))
    }
    for opening, closing in hollow:
        if opening.key not in filled or opening.key in were_empty:
            continue
        repair = []
        if len(hollow) == 1 and sum(tag.key == opening.key for tag in source) == 1:
            rest = literals.blank(mt, [tag.span for tag in target], "\0")
            place = _place(pair, *filled[opening.key], rest)
            if place and (place[1] <= opening.start or closing.end <= place[0]):
                whole = Edit(*place, opening.text + mt[place[0] : place[1]] + closing.text)
                repair = [whole, Edit(*opening.span, ""), Edit(*closing.span, "")]
        message = f"{opening.text}…{closing.text} holds text in the source, and none here."
        span = (opening.start, closing.end)
        yield _fault(pair, "mt", span, message, "emptied", *sorted(repair, key=lambda e: e.start))


def _without_split(pair: Pair, source: list[Tag], target: list[Tag]) -> list[Tag]:
    """One stressed word may become two that stand apart: "<b>Ne</b> l'ouvrez <b>pas</b>"."""
    detached = lexicon.word_set(pair.tgt_lang, "detached")
    if not detached or len(target) != len(source) + 2:
        return target
    for opening, closing in tags.pairs(target):
        stresses = opening.name in _STRESS and any(tag.key == opening.key for tag in source)
        if stresses and pair.segment.mt[opening.end : closing.start] in detached:
            return [tag for tag in target if tag not in (opening, closing)]
    return target


def check(pair: Pair) -> Iterator[Finding]:
    if "<" not in pair.segment.src and "<" not in pair.segment.mt:
        return
    source, target = tags.read(pair.segment.src, pair.segment.mt)
    target = _without_split(pair, source, target)
    if Counter(tag.key for tag in source) != Counter(tag.key for tag in target):
        yield from _differences(pair, source, target)
    else:
        yield from _nesting(pair, source, target)
    yield from _emptied(pair, source, target)
