"""One line of a corpus. Offsets count code points, end exclusive."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from postedit.errors import PosteditError
from postedit.languages import normalise
from postedit.segment import Segment
from postedit.words import Range

LABELS = {"NOT": False, "ERR": True}
_SEVERITIES = {"neutral", "undecided", "minor", "major", "critical"}
_SURROGATE = re.compile("[\ud800-\udfff]")


class Mark(NamedTuple):
    """A labelled range. An empty one stands for the single position at its start."""

    start: int
    end: int
    category: str | None = None
    severity: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """One line of a corpus. A label that the line does not have is None."""

    place: str
    """`file:line`, for messages."""
    src: str = ""
    mt: str | None = None
    ref: str | None = None
    pe: str | None = None
    src_lang: str = ""
    tgt_lang: str = ""
    doc: str | None = None
    words: tuple[Range, ...] | None = None
    spans: tuple[Mark, ...] | None = None
    gaps: tuple[int, ...] | None = None
    src_words: tuple[Range, ...] | None = None
    src_spans: tuple[Mark, ...] | None = None
    critical: bool | None = None
    """From `label`."""
    omission: bool | None = None
    fields: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The whole line as it was read."""

    @property
    def file(self) -> str:
        return self.place.rpartition(":")[0]

    @property
    def target(self) -> str:
        """The text that the labels describe: `mt`, or else the human translation."""
        return self._first(self.mt, self.ref, self.pe)

    def segment(self) -> Segment:
        return Segment(self.src, self.target, self.src_lang, self.tgt_lang, doc=self.doc)

    def correct(self) -> Segment:
        """The source with its best translation: the reference, the post-edit, or else `mt`."""
        best = self._first(self.ref, self.pe, self.mt)
        return Segment(self.src, best, self.src_lang, self.tgt_lang, doc=self.doc)

    def fault(self, message: str) -> PosteditError:
        return PosteditError(f"{self.place}: {message}")

    def _first(self, *texts: str | None) -> str:
        for text in texts:
            if text is not None:
                return text
        raise self.fault('no translation. Give "mt", "ref" or "pe".')


def parse_row(place: str, fields: Mapping[str, Any], src_lang: str = "", tgt_lang: str = "") -> Row:
    """Check one line's fields against each other."""
    try:
        src, mt, ref, pe = (_text(fields, name) for name in ("src", "mt", "ref", "pe"))
        src, target = src or "", mt or ""
        label, omission, doc = (fields.get(name) for name in ("label", "omission", "doc"))
        if label not in (None, *LABELS):
            raise PosteditError(f'"label" is {label!r}. Use ERR or NOT.')
        if omission not in (None, True, False):
            raise PosteditError(f'"omission" is {omission!r}. Use true or false.')
        gaps = _list(fields, "gaps")
        if gaps and not all(type(at) is int and 0 <= at <= len(target) for at in gaps):
            raise PosteditError(f'"gaps" has a bad offset. Use 0 to {len(target)}.')
        return Row(
            place, src, mt, ref, pe,
            src_lang=normalise(_text(fields, "src_lang")) or src_lang,
            tgt_lang=normalise(_text(fields, "tgt_lang")) or tgt_lang,
            doc=None if doc is None else str(doc),
            words=_words(fields, "words", target),
            spans=_marks(fields, "spans", target),
            gaps=None if gaps is None else tuple(gaps),
            src_words=_words(fields, "src_words", src),
            src_spans=_marks(fields, "src_spans", src),
            critical=None if label is None else LABELS[label],
            omission=None if omission is None else bool(omission),
            fields=fields,
        )  # fmt: skip
    except PosteditError as error:
        raise PosteditError(f"{place}: {error}") from None


def _text(fields: Mapping[str, Any], name: str) -> str | None:
    value = fields.get(name)
    if value is None or (isinstance(value, str) and not _SURROGATE.search(value)):
        return value
    raise PosteditError(f'"{name}" is not text. Give a string of whole characters.')


def _list(fields: Mapping[str, Any], name: str) -> list[Any] | None:
    value = fields.get(name)
    if value is None or isinstance(value, list):
        return value
    raise PosteditError(f'"{name}" is not a list. Give one, even an empty one.')


def _marks(fields: Mapping[str, Any], name: str, text: str) -> tuple[Mark, ...] | None:
    entries = _list(fields, name)
    if entries is None:
        return None
    marks = []
    for entry in entries:
        match entry:
            case [-1, -1, *_]:
                continue  # WMT's way to say "no error".
            case [int(start), int(end), *names] if 0 <= start <= end <= len(text):
                names = [str(name) for name in names if name is not None]
                rated = names and names[-1].lower() in _SEVERITIES
                severity = names.pop().lower() if rated else None
                marks.append(Mark(start, end, names[0] if names else None, severity))
            case _:
                raise PosteditError(
                    f'"{name}" has {str(entry)[:40]}, which is no range of a text of {len(text)} '
                    "characters. Give [start, end] in code points."
                )
    return tuple(marks)


def _words(fields: Mapping[str, Any], name: str, text: str) -> tuple[Range, ...] | None:
    marks = _marks(fields, name, text)
    return None if marks is None else tuple((mark.start, mark.end) for mark in marks)
