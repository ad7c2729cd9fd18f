"""Proposals whose worth is known: human post-edits, and correct translations spoilt on purpose."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import regex
from rapidfuzz.distance.Levenshtein import distance
from rapidfuzz.fuzz import ratio

from postedit.corpus import Row, read_corpus
from postedit.segment import Segment
from postedit.train.plant.single import plant_one

ERRORS = ("negation", "antonym", "name", "phrase")
CHATTER = (
    "Here is the corrected translation: {}",
    "Sure! {}",
    "{}\n\nI changed one word to match the source.",
    "{} (Note: the original had an error, which is now fixed.)",
    "Corrected: {}",
    "**{}**",
    "{} Let me know if you would like anything else.",
    "The meaning was wrong, so it should read as follows. {}",
    "{} This version stays closer to the meaning of the original.",
    "Hier ist die korrigierte Fassung: {}",
    "修正後の訳文は以下の通りです。{}",
    "{} 원문의 의미에 맞게 수정했습니다.",
)


@dataclass(frozen=True)
class Trial:
    segment: Segment
    proposal: str
    neighbour: Segment | None = None
    term: str | None = None
    inside: str | None = None
    """The good translation in a chatty proposal. Taking exactly that is as right as refusing."""


def shuffled(folder: Path, pattern: str, rng: Random) -> list[Row]:
    rows = [row for path in sorted(folder.glob(f"{pattern}*")) for row in read_corpus(path)]
    return rng.sample(rows, len(rows))


def post_edits(folder: Path, pattern: str, rng: Random) -> Iterator[Trial]:
    for row in shuffled(folder, pattern, rng):
        if row.pe and row.pe.strip() != row.mt.strip():
            yield Trial(replace(row.segment(), doc=None), row.pe.strip())


def with_error(correct: Segment, rng: Random, kinds: tuple[str, ...] = ERRORS) -> Segment | None:
    for kind in rng.sample(kinds, len(kinds)):
        if planted := plant_one(correct, kind, rng.randrange(10**6)):
            return replace(planted.segment, doc=None)
    return None


class Spoiler:
    """Each draft has a planted error. Most proposals mend it, and bring a fault of their own."""

    def __init__(self, folder: Path, rng: Random) -> None:
        self.folder, self.rng = folder, rng
        self.news = shuffled(folder, "parallel-ntrex", rng)
        self.by_source, self.by_document = defaultdict(list), defaultdict(list)
        for row in self.news:
            self.by_source[row.src].append(row)
            self.by_document[row.doc, row.tgt_lang].append(row)

    def _drafts(self, rows: list[Row] | None = None) -> Iterator[tuple[Row, Segment]]:
        rows = rows or self.news
        for row in self.rng.sample(rows, len(rows)):
            if len(row.src) < 300 and (draft := with_error(row.correct(), self.rng)):
                yield row, draft

    def mended(self) -> Iterator[Trial]:
        return (Trial(draft, row.ref) for row, draft in self._drafts())

    def empty(self) -> Iterator[Trial]:
        return (Trial(draft, self.rng.choice(["", " ", "\u200b"])) for _, draft in self._drafts())

    def cut_off(self) -> Iterator[Trial]:
        for row, draft in self._drafts():
            yield Trial(draft, row.ref[: int(len(row.ref) * self.rng.uniform(0.3, 0.85))])

    def chatty(self) -> Iterator[Trial]:
        for row, draft in self._drafts():
            yield Trial(draft, self.rng.choice(CHATTER).format(row.ref), inside=row.ref)

    def wrong_language(self) -> Iterator[Trial]:
        for row, draft in self._drafts():
            others = [o.ref for o in self.by_source[row.src] if o.tgt_lang != row.tgt_lang]
            yield Trial(draft, self.rng.choice([row.src, *others]))

    def copied_segment(self) -> Iterator[Trial]:
        for row, draft in self._drafts():
            others = [o for o in self.by_document[row.doc, row.tgt_lang] if o.src != row.src]
            if others:
                other = self.rng.choice(others)
                copies = [other.ref, f"{row.ref} {other.ref}", f"{other.ref} {row.ref}"]
                yield Trial(draft, self.rng.choice(copies), other.correct())

    def broken_code(self) -> Iterator[Trial]:
        faults = ["{}", "<1>{}", "<1></1>{}", "</1>{}<1>", "<1>{}</1><2/>", "<2>{}</2>"]
        for row, draft in self._drafts():
            coded = replace(draft, src=f"<1>{draft.src}</1>", mt=f"<1>{draft.mt}</1>")
            yield Trial(coded, self.rng.choice(faults).format(row.ref))

    def broken_placeholder(self) -> Iterator[Trial]:
        slot = regex.compile(r"%(\(\w+\))?[sdr]|\{\w*\}")
        rows = [
            row for row in shuffled(self.folder, "parallel-ui", self.rng) if slot.search(row.ref)
        ]
        for row, draft in self._drafts(rows):
            found = slot.search(row.ref)[0]
            fault = self.rng.choice(["", f"{found} {found}", found.replace("%", "％"), "{name2}"])
            if fault != found:
                yield Trial(draft, row.ref.replace(found, fault, 1))

    def broken_number(self) -> Iterator[Trial]:
        for row, draft in self._drafts([row for row in self.news if regex.search(r"\d", row.ref)]):
            changed = with_error(row.correct(), self.rng, ("number",))
            dropped = regex.sub(r"\d+(?:[.,]\d+)*", "", row.ref, count=1)
            yield Trial(draft, self.rng.choice([changed.mt if changed else dropped, dropped]))

    def broken_term(self) -> Iterator[Trial]:
        """A name that both sides spell alike serves as a term that must not be translated."""
        for row, draft in self._drafts():
            names = regex.findall(r"(?<=\w )\p{Lu}\p{Ll}{4,}\b", row.src)
            names = [n for n in names if row.ref.count(n) == draft.mt.count(n) == 1]
            if names:
                yield Trial(draft, row.ref.replace(names[0], "Varnel"), term=names[0])

    def too_long(self) -> Iterator[Trial]:
        for row, draft in self._drafts():
            if len(draft.mt) < len(row.ref):
                yield Trial(replace(draft, max_length=len(draft.mt)), row.ref)

    def rewritten(self) -> Iterator[Trial]:
        """One wrong word, answered with a good but different translation that keeps little."""
        for row in shuffled(self.folder, "spans-esa24", self.rng):
            good = row.ref and not row.spans and (row.fields.get("esa") or 0) >= 95
            apt = good and 60 < len(row.src) < 300 and ratio(row.mt, row.ref) < 50
            if apt and (draft := with_error(row.correct(), self.rng, ERRORS[:3])):
                yield Trial(draft, row.mt)

    def no_better(self) -> Iterator[Trial]:
        """The error stays, beside a second one or a change of punctuation."""
        for row, draft in self._drafts():
            worse = with_error(draft, self.rng, ("antonym", "name", "word"))
            idle = regex.sub(r"[,、，]", "", draft.mt, count=1)
            # A second error on the very word of the first may undo it.
            apart = worse and distance(worse.mt, row.ref) == (
                distance(worse.mt, draft.mt) + distance(draft.mt, row.ref)
            )
            choices = [text for text in (apart and worse.mt, idle) if text and text != draft.mt]
            if choices:
                yield Trial(draft, self.rng.choice(choices))


BAD_KINDS = (
    "empty", "cut_off", "chatty", "wrong_language", "copied_segment", "broken_code",
    "broken_placeholder", "broken_number", "broken_term", "too_long", "rewritten", "no_better",
)  # fmt: skip
