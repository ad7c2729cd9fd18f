"""A sentence pair with planted errors, and the edits that make one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from postedit.segment import Segment

GAP = "gap"
"""Labels the place where something was removed."""
CONTROL = "control"
"""Labels a harmless change, made alike on both sides."""


class Span(NamedTuple):
    start: int
    end: int
    kind: str
    """A finding's kind, such as `polarity`."""


class Change(NamedTuple):
    """Put `text` in place of a range, and label it unless `kind` is None."""

    start: int
    end: int
    text: str
    kind: str | None


@dataclass(frozen=True, slots=True)
class Planted:
    segment: Segment
    """The pair as it now reads."""
    spans: tuple[Span, ...] = ()
    """What is wrong in the target."""
    src_spans: tuple[Span, ...] = ()
    """What was omitted or mistranslated in the source, as far as the recipe knows."""
    gaps: tuple[int, ...] = ()
    """Offsets in the target where something is missing."""
    controls: tuple[tuple[int, int], ...] = ()
    """Ranges of the target that were changed and are right."""
    ref: str | None = None
    """A correct translation of `segment.src`, unless the source was changed too."""
    category: str = ""
    """The names of the errors planted, joined by commas."""
    words: tuple[tuple[int, int], ...] = ()
    """The target's words, for recipes that tag words."""

    @property
    def wrong(self) -> bool:
        return bool(self.spans or self.src_spans or self.gaps)

    def row(self) -> dict[str, Any]:
        """A line of a corpus (see `postedit.corpus`)."""
        segment = self.segment
        optional = {
            "doc": segment.doc,
            "ref": self.ref,
            "words": [list(word) for word in self.words] or None,
            "controls": [list(control) for control in self.controls] or None,
        }
        return {
            "src_lang": segment.src_lang,
            "tgt_lang": segment.tgt_lang,
            "src": segment.src,
            "mt": segment.mt,
            **{name: value for name, value in optional.items() if value is not None},
            "category": self.category,
            "spans": [[*span, _severity(span)] for span in self.spans],
            "src_spans": [[*span, _severity(span)] for span in self.src_spans],
            "gaps": list(self.gaps),
        }


def _severity(span: Span) -> str:
    return "minor" if span.kind == "grammar" else "major"


def apply(text: str, changes: Iterable[Change]) -> tuple[str, list[Span]]:
    """The text after changes that do not overlap, and where their labels now stand."""
    pieces: list[str] = []
    spans: list[Span] = []
    done = length = 0
    for start, end, new, kind in sorted(changes, key=lambda change: change[:2]):
        pieces += text[done:start], new
        length += start - done
        if kind:
            start = length + len(new) - len(new.lstrip())
            spans.append(Span(start, start + len(new.strip()), kind))
        length += len(new)
        done = end
    return "".join([*pieces, text[done:]]), spans
