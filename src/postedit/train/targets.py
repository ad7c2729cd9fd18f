"""What a row's labels say about each channel, subword by subword. NaN means not known."""

import numpy as np
from numpy.typing import NDArray

from postedit.corpus import Mark, Row
from postedit.detect.encoder.arrays import Floats
from postedit.detect.encoder.prompt import Subwords
from postedit.evaluate.labels import SLIGHT, task_of
from postedit.train.recipe import KINDS, SEGMENT_WEIGHTS, TOKEN_WEIGHTS

_GRAVE_KINDS = {"number", "entity", "polarity", "toxicity"}


class Side:
    """One text's labels. Index 0 is the place before its first subword, which only `gap` uses."""

    def __init__(self, subwords: Subwords) -> None:
        self.starts, self.ends = np.array([(-1, -1), *subwords.spans()]).T
        self.channels: dict[str, Floats] = {
            name: np.full(len(self.ends), np.nan, np.float32) for name in TOKEN_WEIGHTS
        }

    def __getitem__(self, name: str) -> Floats:
        return self.channels[name]

    def inside(self, start: int, end: int) -> NDArray[np.bool_]:
        return np.asarray((self.ends > max(start, 0)) & (self.starts < end))

    def around(self, start: int, end: int) -> NDArray[np.bool_]:
        """With a subword more on each side."""
        hit = self.inside(start, end)
        return np.asarray(hit | np.append(hit[1:], False) | np.append(False, hit[:-1]))

    def tag(self, name: str, marks: tuple[Mark, ...] | list[Mark]) -> None:
        self[name][1:] = 0
        for mark in marks:
            self[name][self.inside(mark.start, mark.end)] = 1


class Targets:
    def __init__(self, row: Row, src: Subwords, mt: Subwords) -> None:
        self.src, self.mt = Side(src), Side(mt)
        self.segment = dict.fromkeys(SEGMENT_WEIGHTS, np.nan)
        task = None if row.spans is None and row.critical is None else task_of(row)
        if task == "critical":
            self._critical(row)
        elif task == "words":
            self._edited(row)
        elif task == "spans":
            self._rated(row)
        elif task == "planted":
            self._planted(row)
        for side, start, end in row.fields.get("cleared", ()):
            cleared = self.src if side == "src" else self.mt
            for name in ("error", "omitted") if side == "src" else ("error", "edit"):
                cleared[name][cleared.inside(start, end)] = 0

    def _critical(self, row: Row) -> None:
        votes = row.fields.get("votes") or [row.critical]
        self.segment["critical"] = (bool(row.critical) + float(np.mean(votes))) / 2

    def _edited(self, row: Row) -> None:
        self.mt.tag("edit", row.spans or ())
        if row.src_words is not None and row.src_spans is not None:
            self.src.tag("edit", row.src_spans)
            # A source word that led to an edit may or may not have been left out.
            self.src["omitted"][self.src["edit"] == 0] = 0
        if (score := row.fields.get("score")) is not None:
            self.segment["z"] = score

    def _rated(self, row: Row) -> None:
        marks, esa = row.spans or (), row.fields.get("esa")
        grave = [mark for mark in marks if mark.severity not in SLIGHT]
        self.mt.tag("marked", marks)
        self.mt.tag("major", grave)
        others = [mark.severity for mark in row.src_spans or ()] + row.fields.get("missing", [])
        penalties = [1 if s in SLIGHT else 5 for s in [*(m.severity for m in marks), *others]]
        self.segment["major"] = float(5 in penalties)
        quality = max(0, 1 - sum(penalties) / 25) if esa is None else esa / 100
        self.segment["quality"] = quality
        if not penalties and quality >= 0.9:
            self.src["omitted"][1:] = self.mt["error"][1:] = 0
        # A major mark in a segment that was scored well is seldom a clear error of meaning.
        for mark in grave if (esa or 0) < 70 else ():
            self.mt["error"][self.mt.inside(mark.start, mark.end)] = 0.8

    def _planted(self, row: Row) -> None:
        mt, marks, gaps, in_source = self.mt, row.spans or (), row.gaps or (), row.src_spans or ()
        mt["error"][1:] = mt["gap"][:] = 0
        mt["gap"][np.searchsorted(mt.ends[1:], gaps, "right")] = 1
        # The words beside a hole or a harmless change may no longer agree with it.
        for start, end in [*((at, at) for at in gaps), *row.fields.get("controls", ())]:
            mt["error"][mt.around(start - 2, end + 2)] = np.nan
        for mark in marks:
            hit = mt.inside(mark.start, mark.end)
            mt["error"][hit] = 1
            for kind in KINDS if mark.category in KINDS else ():
                mt[kind][hit] = kind == mark.category
        lost = [mark for mark in in_source if mark.category == "omission"]
        # A recipe without word links cannot say which source words its error concerns.
        if in_source or not marks:
            self._in_source("error", [mark for mark in in_source if mark not in lost])
        if lost or not gaps:
            self._in_source("omitted", lost)

        kinds = {mark.category for mark in (*marks, *in_source)} | ({"omission"} if gaps else set())
        grave = kinds & _GRAVE_KINDS or sum(m.end - m.start for m in lost) > len(row.src) / 2
        self.segment["error"] = 1 if kinds - {"grammar"} else np.nan if kinds else 0
        self.segment["critical"] = 1 if grave else np.nan if kinds else 0

    def _in_source(self, name: str, marks: list[Mark]) -> None:
        """Word links are a subword off at times, so the edges of a span are not known."""
        self.src.tag(name, marks)
        for mark in marks:
            self.src[name][self.src.around(mark.start, mark.end) & (self.src[name] == 0)] = np.nan
