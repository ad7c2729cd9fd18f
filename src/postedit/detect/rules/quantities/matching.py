"""Pair each source quantity with its translation, and see what is left."""

import re
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from decimal import Decimal
from itertools import islice, pairwise

from postedit.detect.rules.quantities.conversions import (
    Fit,
    conversion,
    exchanged,
    rounded,
    total,
    units_clash,
)
from postedit.detect.rules.quantities.quantity import Certainty, Quantity
from postedit.detect.rules.quantities.text import Text

Couple = tuple[Quantity, Quantity]
Test = Callable[[Quantity, Quantity], bool]

_REACH = 12
"""How many candidates one quantity is tried against, which keeps the time linear."""
_DIALLED = re.compile(r"[0-9](?:[-. ()/–‑]{0,3}[0-9]){5,19}")
_HALF = Decimal("0.5")


def roles_agree(source: Quantity, target: Quantity) -> bool:
    roles = {source.role, target.role}
    if roles == {"month", "day"}:
        return False
    if roles == {"time"} and source.fixed and target.fixed:
        return source.value == target.value
    if roles == {"code"} and len(source.parts) == len(target.parts):
        return source.parts == target.parts
    return True


def _agree(source: Quantity, target: Quantity) -> bool:
    scaled_letter = source.value != target.value
    return roles_agree(source, target) and (scaled_letter or not units_clash(source, target))


def _near(pool: list[Quantity], position: float) -> list[Quantity]:
    if len(pool) <= 2 * _REACH:
        return pool
    middle = bisect_left(pool, position, key=lambda quantity: quantity.start)
    return pool[max(0, middle - _REACH) : middle + _REACH]


class Matching:
    def __init__(self, src: Text, source: list[Quantity], mt: Text, target: list[Quantity]) -> None:
        self.src, self.mt, self.source, self.target = src, mt, source, target
        self.lost = [quantity for quantity in source if quantity.certainty > Certainty.POSSIBLE]
        self.added = [quantity for quantity in target if quantity.certainty > Certainty.POSSIBLE]
        self.same: list[Couple] = []
        self.converted: list[Couple] = []
        """Shown right in another unit."""
        self.other_unit: list[Couple] = []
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
            self._excuse(self.lost, self.source, self.target, self.src, self.mt)
            self._excuse(self.added, self.target, self.source, self.mt, self.src)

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
                for target in islice(queue or (), _REACH):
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
            for target in _near(self.added, source.start * stretch):
                if target not in done and test(source, target):
                    couples.append((source, target))
                    done.update((source, target))
                    break
        self.drop(done)
        return couples

    def _pair_amounts(self) -> None:
        """Conversions, also of amounts in two units on either side."""
        self.converted += self.pair_near(lambda s, t: conversion(s, t) is Fit.PROVEN)
        sums = [
            {
                joined: (first, second)
                for first, second in pairwise(q for q in side if q.digits or q.units)
                if (joined := total(first, second))
            }
            for side in (self.source, self.target)
        ]
        left = {*self.lost, *self.added}
        stretch = len(self.mt.raw) / max(1, len(self.src.raw))
        for own, others, factor in (
            (sums[0], [*self.added, *sums[1]], stretch),
            (sums[1], self.lost, 1 / stretch),
        ):
            others = sorted(others, key=lambda quantity: quantity.start) if own else []
            for joined, pieces in own.items():
                for other in _near(others, joined.start * factor):
                    equal = other.value == joined.value and not units_clash(joined, other)
                    if equal or conversion(joined, other) is not Fit.NONE:
                        left -= {*pieces, other, *sums[1].get(other, ())}
        self.drop({*self.lost, *self.added} - left)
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
                parts = [part for part in quantity.parts if part > 1 or not quantity.role]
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

    def _excuse(
        self,
        left: list[Quantity],
        own: list[Quantity],
        others: list[Quantity],
        text: Text,
        other_text: Text,
    ) -> None:
        if not left:
            return
        by_value: dict[Decimal, list[Quantity]] = defaultdict(list)
        for other in others:
            for reading in other.readings:
                by_value[reading].append(other)
        measured = sorted((other for other in others if other.units), key=lambda q: q.start)
        stretch = len(other_text.raw) / max(1, len(text.raw))
        has_half = _HALF in by_value
        halves = (
            {q.value - _HALF for q in others if q.value % 1 == _HALF}
            if any(q.value == _HALF for q in own)
            else set()
        )
        settled = []
        for quantity in left:
            candidates = [
                other for r in quantity.readings for other in by_value.get(r, ())[:_REACH]
            ]
            if any(roles_agree(quantity, other) for other in candidates):
                self.excused.add(quantity)
            mantissa = quantity.value / quantity.scale
            if (has_half and mantissa % 1 == _HALF) or quantity.value in halves:
                settled.append(quantity)
                settled += [
                    q for q in by_value.get(quantity.value - _HALF * quantity.scale, ())[:1]
                ]
            elif has_half and quantity.role == "time" and quantity.value % 1 == Decimal("0.3"):
                settled.append(quantity)  # "halb drei" is 2:30.
                hours = (int(quantity.value) % 12, int(quantity.value) % 12 + 1)
                settled += [q for hour in hours for q in by_value.get(Decimal(hour), ())[:1]]
            for other in _near(measured, quantity.start * stretch):
                if other.value != quantity.value and (
                    exchanged(other, quantity) or conversion(other, quantity) is not Fit.NONE
                ):
                    settled.append(quantity)  # "5 miles (8 km)"
        self.drop(settled)
