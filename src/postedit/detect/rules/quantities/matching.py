"""Pair each source quantity with its translation, and see what is left."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from itertools import islice, pairwise

from postedit.detect.rules.quantities.conversions import (
    Fit,
    conversion,
    exchanged,
    rounded,
    total,
    units_clash,
)
from postedit.detect.rules.quantities.quantity import REACH, Certainty, Quantity, near, roles_agree
from postedit.detect.rules.quantities.text import Text
from postedit.detect.rules.quantities.witness import Witness

Couple = tuple[Quantity, Quantity]
Test = Callable[[Quantity, Quantity], bool]

_DIALLED = re.compile(r"[0-9](?:[-. ()/–‑]{0,3}[0-9]){5,19}")


def _agree(source: Quantity, target: Quantity) -> bool:
    scaled_letter = source.value != target.value
    return roles_agree(source, target) and (scaled_letter or not units_clash(source, target))


class Matching:
    def __init__(self, src: Text, source: list[Quantity], mt: Text, target: list[Quantity]) -> None:
        self.src, self.mt, self.source, self.target = src, mt, source, target
        self.lost = [quantity for quantity in source if quantity.certainty > Certainty.POSSIBLE]
        self.added = [quantity for quantity in target if quantity.certainty > Certainty.POSSIBLE]
        self.same: list[Couple] = []
        self.converted: list[Couple] = []
        """Shown right in another unit."""
        self.other_unit: list[Couple] = []
        self.joined: set[Quantity] = set()
        """Each is only a piece of an amount, as in `1 hour 30 minutes`."""
        self.excused: set[Quantity] = set()
        """Still in `lost` or `added`, but repeated, or perhaps meant by a word on the other side."""

        self.same += self._pair_by(lambda q: [(q.value, q.role, q.units, q.sign)], roles_agree)
        self.same += self._pair_by(lambda q: [(q.value, unit) for unit in q.units], roles_agree)
        self.same += self._pair_by(lambda q: [q.value], _agree)
        self.same += self._pair_by(lambda q: q.readings, _agree)
        if self.lost or self.added:
            self._pair_amounts()
            self._drop_dialled()
            self._split()
            self._pair_other_units()
        if self.lost:
            self._excuse(self.lost, self.source, Witness(mt, self.target, len(src.raw)))
        if self.added:
            self._excuse(self.added, self.target, Witness(src, self.source, len(mt.raw)))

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
        stretch = len(self.mt.raw) / max(1, len(self.src.raw))
        for source in self.lost:
            for target in near(self.added, source.start * stretch):
                if target not in done and test(source, target):
                    couples.append((source, target))
                    done.update((source, target))
                    break
        self.drop(done)
        return couples

    def _pair_amounts(self) -> None:
        """Conversions, also of amounts in two units on either side."""
        sums = [
            {
                joined: (first, second)
                for first, second in pairwise(
                    q for q in side if q.certainty > Certainty.POSSIBLE or q.candidate or q.units
                )
                if (joined := total(text, first, second))
            }
            for text, side in ((self.src, self.source), (self.mt, self.target))
        ]
        self.joined = {piece for side in sums for pieces in side.values() for piece in pieces}
        left = {*self.lost, *self.added}
        stretch = len(self.mt.raw) / max(1, len(self.src.raw))
        for own, others, factor in (
            (sums[0], [*self.added, *sums[1]], stretch),
            (sums[1], self.lost, 1 / stretch),
        ):
            others = sorted(others, key=lambda quantity: quantity.start) if own else []
            for joined, pieces in own.items():
                for other in near(others, joined.start * factor):
                    equal = not units_clash(joined, other) and (
                        joined.value in other.readings
                        or (
                            other.shares_unit(joined)
                            and other.units == ("%",)
                            and abs(other.value - joined.value) < 1
                        )
                    )
                    if equal or conversion(joined, other) is not Fit.NONE:
                        left -= {*pieces, other, *sums[1].get(other, ())}
        self.drop({*self.lost, *self.added} - left)
        self.converted += self.pair_near(lambda s, t: conversion(s, t) is Fit.PROVEN)
        self.pair_near(lambda s, t: s.value != t.value and conversion(s, t) is Fit.PLAUSIBLE)
        self.pair_near(lambda s, t: rounded(s, t) and not units_clash(s, t))

    def _drop_dialled(self) -> None:
        """Phone and account numbers may be grouped anew, and gain a country code."""
        runs = [
            [(re.sub("[^0-9]", "", run[0]), run) for run in _DIALLED.finditer(text.folded)]
            for text in (self.src, self.mt)
        ]
        if not all(runs):
            return
        for side, own, others in ((self.lost, *runs), (self.added, *reversed(runs))):
            whole = {digits.lstrip("0") for digits, _ in others}
            known = whole | {digits[code:] for digits in whole for code in (1, 2, 3)}
            inside: set[int] = set()
            for digits, run in own:
                national = digits.lstrip("0")
                foreign = run.string[run.start() - 1 : run.start()] == "+"
                if (len(national) > 7 and national in known) or (
                    national in whole or (foreign and any(national[n:] in whole for n in (1, 2, 3)))
                ):
                    if not re.fullmatch(r"[0-9]+\.[0-9]+|[0-9./-]{,6}[./-][0-9]{4}", run[0]):
                        inside.update(range(*run.span()))
            self.drop(
                q for q in side if q.start in inside and q.role in ("", "code") and q.scale == 1
            )

    def _split(self) -> None:
        """Read `12,14` or `3:15` as two numbers, where the other side has both."""
        for name, others in (("lost", self.target), ("added", self.source), ("lost", self.target)):
            rivals = self.added if name == "lost" else self.lost
            if not any(quantity.parts for quantity in getattr(self, name)):
                continue
            offered = {
                r
                for other in others
                if not other.parts or other.role == "time"
                for r in other.readings
            }
            loose = offered | {part for other in others for part in other.parts}
            rival_roles = {rival.role for rival in rivals if rival.parts}
            pieces: list[Quantity] = []
            for quantity in getattr(self, name):
                # Two decimals, times or fractions with the same digits in another order differ.
                like = quantity.role in rival_roles - {"slashed"} or (
                    {"fraction", "slashed"} <= rival_roles | {quantity.role}
                )
                known = offered if like else loose
                least = 0 if not quantity.role else 1 if rival_roles else 2
                parts = [part for part in quantity.parts if part >= least]
                if parts and all(part in known for part in parts):
                    split = [
                        Quantity(quantity.start, quantity.end, part, Certainty.LIKELY, label="part")
                        for part in quantity.parts
                    ]
                    pieces += split
                    self.excused.update(split)
                    (self.source if name == "lost" else self.target).extend(split)
                else:
                    pieces.append(quantity)
            setattr(self, name, pieces)
        self._pair_by(lambda q: q.readings, lambda s, t: "part" in (s.label, t.label))
        self.drop(self.excused)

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
            if whole := witness.with_half(quantity):
                settled += quantity, whole
        self.drop(settled)
