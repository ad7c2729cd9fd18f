"""Takes a translation out of what a model wrapped it in: quotes, a label, a preamble, notes.

Only what the source and the draft both lack is removed, and the verifier sees what is left.
"""

import regex

from postedit import languages
from postedit.correct.guards import COLON
from postedit.correct.remarks import is_remark
from postedit.segment import Segment

_WRAPPERS = (
    ('"', '"'), ("'", "'"), ("“", "”"), ("„", "“"), ("‘", "’"), ("«", "»"), ("»", "«"),
    ("「", "」"), ("『", "』"), ("**", "**"), ("`", "`"), ("<![CDATA[", "]]>"),
)  # fmt: skip
_WRAPPED = regex.compile(r"^[\p{Quotation_Mark}`*]|[\p{Quotation_Mark}`*]$|<!\[")
_FENCE = regex.compile(r"```\w*\n(.*?)\n```", regex.DOTALL)
_QUOTE_BAR = regex.compile(r"^> ", regex.MULTILINE)
_LABEL = regex.compile(r"([^:：\n]{2,80})[:：](?!\d|//)\**\s*|#+ ([^\n]{2,40})\n\s*")
_NOTE = regex.compile(
    r"[\s#*(（\[]*(?:notes?|reasons?|explanation|changes(?: made)?|hinweis|begründung|注|理由|説明"
    r"|说明|참고|이유|설명)\**(?:[:：]|$)",
    regex.IGNORECASE,
)
_PLAIN_LABELS = ("output", "answer", "result", "target", "draft")


def unquoted(text: str, segment: Segment) -> str:
    if any(_WRAPPED.search(own.strip()) for own in (segment.src, segment.mt)):
        return text
    for opening, closing in _WRAPPERS:
        inner = text[len(opening) : -len(closing)]
        if text == opening + inner + closing and opening not in inner and closing not in inner:
            return inner.strip() or text
    return text


def unwrapped(reply: str, segment: Segment) -> str:
    """The translation in a reply that ignored the form."""
    own = f"{segment.src}\n{segment.mt}"
    if "```" not in own and len(fenced := _FENCE.findall(reply)) == 1:
        reply = fenced[0].strip()
    lines = max(text.strip().count("\n") for text in (segment.src, segment.mt)) + 1
    text = _without_notes(_without_preamble(reply, lines, segment), lines, segment)
    if _colons(text) > max(_colons(segment.src), _colons(segment.mt)):
        text = _after_label(text, segment) or text
    if not _QUOTE_BAR.search(own):
        text = _QUOTE_BAR.sub("", text)
    return unquoted(text, segment)


def _colons(text: str) -> int:
    return len(COLON.findall(text))


def _after_label(text: str, segment: Segment) -> str | None:
    """What follows a label that announces the translation, or None without one."""
    found = _LABEL.match(text)
    if not found or _NOTE.match(text):
        return None
    label = (found[1] or found[2]).strip("*# ")
    plain = label.lower() in _PLAIN_LABELS or label == languages.name(segment.tgt_lang)
    return text[found.end() :] if plain or is_remark(label, segment) else None


def _without_preamble(text: str, lines: int, segment: Segment) -> str:
    """Up to a line that only announces the translation, if enough lines follow it."""
    rows = text.split("\n")
    for count, row in enumerate(rows[:-lines], 1):
        if _NOTE.match(row):
            break
        if _after_label(f"{row}\n", segment) == "":
            return "\n".join(rows[count:]).strip()
    return text


def _without_notes(text: str, lines: int, segment: Segment) -> str:
    rows = text.split("\n")
    rest = [row.strip() for row in rows[lines:] if row.strip(" \r-*_")]
    if not rest:
        return text
    kept = "\n".join(rows[:lines]).strip()
    # "Note:" may translate a label of the source, which would then be missing from what is kept.
    headed = _NOTE.match(rest[0]) and _colons(kept) >= _colons(segment.src)
    return kept if headed or is_remark(rest[0], segment) else text
