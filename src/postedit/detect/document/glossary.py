"""Glossary terms."""

from collections.abc import Iterable

from postedit.detect.pair import Pair, Proof
from postedit.segment import Finding, Term


class Glossary:
    def __init__(self, terms: Iterable[Term], src_lang: str, tgt_lang: str) -> None:
        self._terms = tuple(terms)

    def matches(self, pair: Pair) -> tuple[Term, ...]:
        return tuple(t for t in self._terms if t.source and t.source.lower() in pair.src.lower())

    def check(self, pair: Pair) -> Iterable[Finding | Proof]:
        for term in self.matches(pair):
            if term.allowed and not any(a.lower() in pair.mt.lower() for a in term.allowed):
                start = pair.src.lower().find(term.source.lower())
                span = start, start + len(term.source)
                message = f"The glossary has “{term.allowed[0]}”."
                yield pair.finding(
                    "terminology", "major", "src", span, message, check="glossary.missing"
                )
