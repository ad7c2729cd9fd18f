"""Pair each source quantity with its translation, and see what is left."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from decimal import Decimal
from functools import cached_property
from itertools import islice, pairwise

from postedit.detect.rules.quantities.conversions import (
    Fit,
    conversion,
    exchanged,
    rounded,
    same_amount,
    totals,
    units_clash,
)
from postedit.detect.rules.quantities.quantity import REACH, Certainty, Quantity, near, roles_agree
from postedit.detect.rules.quantities.regrouping import PART, in_shared_runs, split
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.witness import Witness

Couple = tuple[Quantity, Quantity]
Test = Callable[[Quantity, Quantity], bool]


def _agree(source: Quantity, target: Quantity) -> bool:
    # A second reading has a unit of its own: the m of "5m" is no metre when it is a million.
    reread = source.value != target.value and not (source.parts or target.parts)
    return roles_agree(source, target) and (reread or not units_clash(source, target))


def _totals(text: Text, quantities: list[Quantity]) -> dict[Quantity, Couple]:
    numbers = (q for q in quantities if q.certainty > Certainty.POSSIBLE or q.candidate or q.units)
    return {joined: pieces for pieces in pairwise(numbers) for joined in totals(text, *pieces)}


class Matching:
    """`lost` holds the source's unmatched quantities, and `added` the target's."""

    def __init__(self, src: Text, source: list[Quantity], mt: Text, target: list[Quantity]) -> None:
        self.src, self.mt, self.source, self.target = src, mt, source, target
        self._stretch = (len(mt.raw) + 1) / (len(src.raw) + 1)
        self.lost = [quantity for quantity in source if quantity.certainty > Certainty.POSSIBLE]
        self.added = [quantity for quantity in target if quantity.certainty > Certainty.POSSIBLE]
        self.same: list[Couple] = []
        self.converted: list[Couple] = []
        """Shown right in another unit."""
        self.other_unit: list[Couple] = []
        self.joined: set[Quantity] = set()
        """Each is only a piece of an amount, as in `1 hour 30 minutes`."""
        self.excused: set[Quantity] = set()
        """In `lost` or `added`, but only repeated, or perhaps meant by a word opposite."""

        self.same += self._pair_by(lambda q: [(q.value, q.role, q.units, q.sign)], roles_agree)
        self.same += self._pair_by(lambda q: [(q.value, unit) for unit in q.units], roles_agree)
        self.same += self._pair_by(lambda q: [q.value], _agree)
        self.same += self._pair_by(lambda q: q.readings, _agree)
        if self.lost or self.added:
            self._pair_totals()
            self._pair_conversions()
            self._pair_regrouped()
            self._pair_other_units()
        left = {*self.lost, *self.added}
        if self.lost:
            self._excuse(self.lost, self.source, Witness(mt, self.target, left, len(src.raw)))
        if self.added:
            self._excuse(self.added, self.target, Witness(src, self.source, left, len(mt.raw)))

    @cached_property
    def occurrences(self) -> Counter[tuple[Decimal, tuple[str, ...]]]:
        """How often the target has each value in digits, by value and unit."""
        return Counter((q.value, q.units) for q in self.target if q.certainty is Certainty.SURE)

    def drop(self, done: Iterable[Quantity]) -> None:
        if gone := set(done):
            self.lost = [quantity for quantity in self.lost if quantity not in gone]
            self.added = [quantity for quantity in self.added if quantity not in gone]

    def _pair_by(self, keys: Callable[[Quantity], Iterable[Hashable]], test: Test) -> list[Couple]:
        if not (self.lost and self.added):
            return []
        waiting: dict[Hashable, deque[Quantity]] = defaultdict(deque)
        for target in self.added:
            for key in keys(target):
                waiting[key].append(target)
        couples: list[Couple] = []
        done: set[Quantity] = set()
        for source in self.lost:
            for key in keys(source):
                queue = waiting.get(key)
                while queue and queue[0] in done:
                    queue.popleft()
                for target in islice(queue or (), REACH):
                    if target not in done and source not in done and test(source, target):
                        couples.append((source, target))
                        done.update((source, target))
        self.drop(done)
        return couples

    def pair_near(self, test: Test) -> list[Couple]:
        couples: list[Couple] = []
        done: set[Quantity] = set()
        for source in self.lost:
            for target in near(self.added, source.start * self._stretch):
                if target not in done and test(source, target):
                    couples.append((source, target))
                    done.update((source, target))
                    break
        self.drop(done)
        return couples

    def _pair_totals(self) -> None:
        """Amounts that one side or both write as two numbers."""
        old, new = _totals(self.src, self.source), _totals(self.mt, self.target)
        timed = any(quantity.role == "time" for quantity in (*self.lost, *self.added))
        self.joined = {
            piece
            for joined, pieces in (*old.items(), *new.items())
            # "4 to 6" could be a time, but is a range unless a time is unmatched.
            if joined.role != "time" or timed
            for piece in pieces
        }
        targets = sorted([*self.added, *new], key=lambda quantity: quantity.start)
        settled: list[Quantity] = []
        for amounts, others, stretch in (
            (old, targets, self._stretch),
            (new, self.lost, 1 / self._stretch),
        ):
            for joined, pieces in amounts.items():
                for other in near(others, joined.start * stretch):
                    if same_amount(joined, other):
                        settled += *pieces, other, *new.get(other, ())
        self.drop(settled)

    def _pair_conversions(self) -> None:
        self.converted += self.pair_near(lambda s, t: conversion(s, t) is Fit.PROVEN)
        self.pair_near(lambda s, t: s.value != t.value and conversion(s, t) is Fit.PLAUSIBLE)
        self.pair_near(lambda s, t: rounded(s, t) and not units_clash(s, t))

    def _pair_regrouped(self) -> None:
        self.drop(in_shared_runs(self.src, self.lost, self.mt))
        self.drop(in_shared_runs(self.mt, self.added, self.src))
        lost = split(self.lost, self.added, self.target)
        self.lost, self.added = lost, split(self.added, self.lost, self.source)
        parts = [quantity for quantity in (*self.lost, *self.added) if quantity.label == PART]
        if parts:
            self._pair_by(lambda q: q.readings, lambda s, t: PART in (s.label, t.label))
            self.drop(parts)

    def _pair_other_units(self) -> None:
        lost_units = {unit for quantity in self.lost for unit in quantity.units}
        added_units = {unit for quantity in self.added for unit in quantity.units}

        def only_unit_differs(source: Quantity, target: Quantity) -> bool:
            # In "5 kg, 8 m" against "8 kg, 5 m", it is the values that moved.
            crossed = added_units.intersection(source.units) and lost_units.intersection(
                target.units
            )
            return roles_agree(source, target) and not crossed

        self.other_unit = [
            couple
            for couple in self._pair_by(lambda q: q.readings, only_unit_differs)
            if conversion(*couple) is Fit.NONE
        ]
        self.pair_near(exchanged)

    def _excuse(self, left: list[Quantity], own: list[Quantity], witness: Witness) -> None:
        settled = list(witness.twins(own))
        for quantity in left:
            if witness.may_mean(quantity):
                self.excused.add(quantity)
            if witness.converts(quantity):
                settled.append(quantity)
            if (pieces := witness.spells(quantity)) is not None:
                settled += quantity, *pieces
            if whole := witness.with_half(quantity):
                settled += quantity, whole
        self.drop(settled)
