"""References by number: to claims, figures, sequences, formulae, tables and examples."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from postedit.detect.document.tables import row
from postedit.detect.pair import Proof
from postedit.detect.patents.text import Sides, Text, wording
from postedit.patterns import lazy
from postedit.segment import Edit, Finding, Severity

_LONGEST_RANGE = 200
_ITEM = lazy(r" ?(\d{1,6})(?:([a-z])(?![a-zß-ÿ])| ?\(([a-z])\))?(?![.,]?\d(?<!,\d)|[a-zß-ÿ])")
_FORMULA = lazy(r" ?[(\[]?([ivx]{1,5}[a-h]?|[ⅰ-ⅻ]|\d{1,3}[a-z]?)(?:-\d+)?(?![a-zß-ÿ\d])[)\]]?")
_PARAGRAPH = lazy(r"[\[【〔]\s?(0\d{3,4})\s?[\]】〕]")
_SEVERITY: dict[str, Severity] = {"claim": "critical", "sequence": "critical"}
_LISTING = ("comma", "and", "or")
_ONLY_IN_PATENTS = frozenset({"claim", "formula", "example"})


class Item(NamedTuple):
    start: int
    end: int
    value: str
    joiner: str
    """How it is joined to the item before: `range`, `or`, `and`, `comma`, or not at all."""
    joined_at: int


@dataclass(frozen=True, slots=True)
class Reference:
    kind: str
    start: int
    items: tuple[Item, ...]

    @property
    def end(self) -> int:
        return self.items[-1].end

    def values(self) -> Iterator[str]:
        """What it refers to, with its ranges written out."""
        for before, item in zip((None, *self.items), self.items, strict=False):
            yield item.value
            if before and item.joiner == "range":
                first, last = before.value, item.value
                if first.isdigit() and last.isdigit() and int(last) - int(first) < _LONGEST_RANGE:
                    yield from map(str, range(int(first), int(last)))
                elif first[:-1] == last[:-1] and last[-1].isalpha() and first[-1].isalpha():
                    yield from (last[:-1] + chr(c) for c in range(ord(first[-1]), ord(last[-1])))


@cache
def _joiner(lang: str) -> re.Pattern[str]:
    table = wording(lang)
    word = rf"[,、]? ?{table.choice('joiner')}|(?P<_dash>[-‐–—−~〜])|(?P<_comma>[,、])"
    return re.compile(rf"{table.choice('label_end')}? ?(?:{word}) ?(?:(?:the|la|dem|der) |第|제)?")


def _item(text: Text, kind: str, at: int, joiner: str, joined_at: int) -> Item | None:
    if kind == "formula":
        match = _FORMULA.match(text.low, at)
        if not match or (match[1][0] in "ivx" and text.plain[match.start(1)].islower()):
            return None
        return Item(*match.span(1), unicodedata.normalize("NFKC", match[1]), joiner, joined_at)
    match = _ITEM.match(text.low, at)
    # Korean particles and Chinese words after a first item can look like counters.
    if not match or (joiner and text.is_amount(match.end())):
        return None
    letter = (match[2] or match[3] or "") if kind != "claim" else ""
    end = match.end() if letter else match.end(1)
    return Item(match.start(1), end, str(int(match[1])) + letter, joiner, joined_at)


def read(text: Text, start: int = 0) -> list[Reference]:
    references: list[Reference] = []
    labels = text.wording["label"]
    while label := labels.search(text.low, start):
        kind, start = row(label), label.end()
        items: list[Item] = []
        item = _item(text, kind, start, "", start)
        while item:
            items.append(item)
            start = item.end
            if kind == "formula" or not (joiner := _joiner(text.lang).match(text.low, start)):
                break
            again = labels.match(text.low, joiner.end())
            at = again.end() if again and row(again) == kind else joiner.end()
            item = _item(text, kind, at, row(joiner).replace("dash", "range"), start)
        if items:
            references.append(Reference(kind, label.start(), tuple(items)))
    return references


def _written(text: Text, reference: Reference) -> str:
    end = text.wording["label_end"].match(text.low, reference.end)
    return text.plain[reference.start : end.end() if end else reference.end]


def _values(references: list[Reference], other: Text, others: list[Reference]) -> set[str]:
    """The values, without those after a comma that the other side shows to be something else."""
    loose = _loose_numbers(other, others)
    loose -= {value for reference in others for value in reference.values()}
    values: set[str] = set()
    for reference in references:
        items = reference.items
        doubtful = (at for at, i in enumerate(items) if i.joiner in _LISTING and i.value in loose)
        kept = items[: next(doubtful, len(items))]
        values.update(Reference(reference.kind, reference.start, kept).values())
    return values


def _repair(sides: Sides, source: Reference, target: Reference) -> list[Edit]:
    if len(source.items) != len(target.items):
        return []
    edits = []
    for right, wrong in zip(source.items, target.items, strict=True):
        if (right.joiner == "range") != (wrong.joiner == "range"):
            # "Any one of claims 1 and 3" lacks only its word; "claim 1 or 3" needs rewording.
            joiner = sides.mt.wording["joiner"].search(sides.mt.low, wrong.joined_at, wrong.start)
            chooses = wrong.joiner == "and" or target.kind != "claim" or sides.mt.has("any_of")
            if right.joiner != "range" or not joiner or not chooses:
                return []
            edits.append(Edit(*joiner.span(), sides.mt.wording.get("through").strip()))
        if right.value != wrong.value:
            edits.append(sides.edit(wrong.start, wrong.end, _spelt(sides, right, wrong)))
    return edits


def _spelt(sides: Sides, right: Item, wrong: Item) -> str:
    """The source's value, written as the target writes its own."""
    old = sides.mt.plain[wrong.start : wrong.end]
    new = sides.src.plain[right.start : right.end]
    if old.isdigit() or not right.value[0].isdigit() or new.isdigit():
        return new
    value = right.value if old.islower() else right.value.upper()
    return f"{value[:-1]}({value[-1]})" if "(" in old else value


def _compare(
    sides: Sides, kind: str, sources: list[Reference], targets: list[Reference]
) -> Iterator[Finding | Proof]:
    src, mt = sides.src, sides.mt
    wanted, given = _values(sources, mt, targets), _values(targets, src, sources)
    if kind == "formula" and {v[0].isdigit() for v in wanted} != {v[0].isdigit() for v in given}:
        return
    severity = _SEVERITY.get(kind, "major")
    if wanted == given:
        if kind == "claim" and (finding := _joined_otherwise(sides, sources[0], targets[0])):
            yield finding
        for text, references in ((src, sources), (mt, targets)):
            for reference in references:
                items = [item for item in reference.items if item.value in wanted]
                if items:
                    yield sides.pair.proof(text.side, items[0].start, items[-1].end)
        return
    lost = [r for r in sources if not given.issuperset(wanted.intersection(r.values()))]
    wrong = [r for r in targets if not wanted.issuperset(given.intersection(r.values()))]
    if not wrong:
        # Part of a list or of a range is lost, or else a whole reference.
        first = set(lost[0].values())
        wrong = [r for r in targets if not first.isdisjoint(r.values())][:1]
        if not wrong:
            yield from _lost(sides, _absent(lost, mt, targets))
    elif not lost:
        partly = [r for r in wrong if not wanted.isdisjoint(r.values())]
        wrong = partly or _absent(wrong, src, sources)
    source = lost[0] if lost else sources[0]
    alone = len(wrong) == 1 and (len(lost) == 1 or len(sources) == 1)
    for target in wrong:
        repair = _repair(sides, source, target) if alone else []
        span = target.items[0].start, target.end
        message = f"The source has “{_written(src, source)}”."
        yield sides.finding(kind, severity, mt, span, message, *repair)


def _loose_numbers(text: Text, references: list[Reference]) -> set[str]:
    inside = {item.start for reference in references for item in reference.items}
    return {n.digits for n in text.numbers if n.start not in inside and text.low[n.start].isdigit()}


def _absent(references: list[Reference], other: Text, others: list[Reference]) -> list[Reference]:
    """The references whose numbers the other side lacks even under a label that we do not know."""
    loose = _loose_numbers(other, others)
    return [
        r for r in references if any(i.value.rstrip(ascii_lowercase) not in loose for i in r.items)
    ]


def _joined_otherwise(sides: Sides, source: Reference, target: Reference) -> Finding | None:
    """A claim that depends on either of two claims does not depend on both."""
    for one, other, text in ((source, target, sides.mt), (target, source, sides.src)):
        if one.items[-1].joiner == "or" and other.items[-1].joiner == "and":
            if text.has("any_of"):
                return None
            message = f"The source has “{_written(sides.src, source)}”: check “and” against “or”."
            span = target.items[0].start, target.end
            return sides.finding("claim", "major", sides.mt, span, message)
    return None


def _lost(sides: Sides, references: list[Reference]) -> Iterator[Finding]:
    for reference in references:
        message = f"The translation lacks “{_written(sides.src, reference)}”."
        span, severity = (reference.start, reference.end), _SEVERITY.get(reference.kind, "major")
        yield sides.finding(reference.kind, severity, sides.src, span, message)


def check(
    sides: Sides, sources: list[Reference], targets: list[Reference], patent: bool
) -> Iterator[Finding | Proof]:
    src, mt = sides.src, sides.mt
    for kind in dict.fromkeys(reference.kind for reference in (*sources, *targets)):
        ours, theirs = ([r for r in each if r.kind == kind] for each in (sources, targets))
        if not patent and kind in _ONLY_IN_PATENTS:
            continue
        if ours and theirs:
            yield from _compare(sides, kind, ours, theirs)
        elif kind == "claim" and (src if theirs else mt).has("preceding"):
            # All the earlier claims may be spelt out as a range, and claim 2 has only one.
            reference, text = (theirs[0], mt) if theirs else (ours[0], src)
            if "1" not in reference.values() or (len(reference.items) == 1 and src.has("any_of")):
                message = "One side names a claim, and the other the preceding claims."
                yield sides.finding(kind, "major", text, (reference.start, reference.end), message)
        elif ours and patent and kind != "formula" and mt.wording:
            yield from _lost(sides, _absent(ours, mt, []))


def paragraphs(text: Text) -> list[re.Match[str]]:
    return list(_PARAGRAPH.finditer(text.low))


def check_paragraphs(sides: Sides) -> Iterator[Finding | Proof]:
    """Paragraph numbers, such as [0023], are alike in all languages."""
    sources, targets = paragraphs(sides.src), paragraphs(sides.mt)
    wanted, given = ({int(match[1]) for match in each} for each in (sources, targets))
    lost = [match for match in sources if int(match[1]) not in given]
    wrong = [match for match in targets if int(match[1]) not in wanted]
    for match in targets:
        if int(match[1]) in wanted:
            yield sides.pair.proof("mt", *match.span())
    for match in wrong if lost else ():
        repair = [sides.edit(*match.span(1), lost[0][1])] if len(lost) == len(wrong) == 1 else []
        message = f"The source has paragraph {lost[0][1]}."
        yield sides.finding("paragraph", "major", sides.mt, match.span(1), message, *repair)
    loose = {number.digits for number in sides.mt.numbers} if lost else set()
    for match in () if wrong else lost:
        if match[1] not in loose:
            message = f"The translation lacks the paragraph number {match[1]}."
            yield sides.finding("paragraph", "major", sides.src, match.span(), message)
