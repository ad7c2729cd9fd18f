"""Finds what a model says about its translation, where only the translation should stand.

A source may itself say "Sure!" or "Note:", so nearly every sign is one of form that neither the
source nor the draft has.
"""

from collections.abc import Sequence

import regex
from rapidfuzz import fuzz

from postedit import marks
from postedit.correct.guards import COLON, SENTENCE_BREAK, scripts
from postedit.correct.remarks import is_refusal, is_remark
from postedit.segment import Finding, Segment

_SHOP_TALK = regex.compile(
    r"\bhere(?: is|['’]s) (?:the|your|my|a) (?:\w+ ){0,2}translation"
    r"|\b(?:corrected|revised|improved|post-edited) (?:\w+ )?translation"
    r"|\bas an AI\b|\bno (?:changes?|corrections?) (?:is |are )?needed",
    regex.IGNORECASE,
)
_DECORATION = regex.compile(
    r"```|\*\*|[¦|\t→※\ufffd]|=>|->| / |^[>#] |&lt;|\\[nu]|\[/[A-Z]+\]|\p{Cc}(?<![\r\n])"
)
_STOP = regex.compile(r"(?<=[.!?][\p{Pe}\p{Pf}\"]?)\s+(?!\p{Ll})|(?<=[。！？])(?=[^」』）”！？])")
"""Any place where a sentence may end, even after what could be an abbreviation."""
_BRACKET = regex.compile(r"[(（\[【][^()（）\[\]【】]*[)）\]】]")
_GLOSS = regex.compile(r"\W\w{1,10}[:：] |\W(?:added|was|not|instead of) [\"'“„]")
_LINE_BREAK = regex.compile(r"\r\n?|\n")
_OPENING_QUOTE = regex.compile(r"[\"'“„«「『‘]")
_CLOSING_QUOTE = tuple("\"'”“»」』’")
_WORD = regex.compile(r"\w{2,}")
_LONGEST_LABEL = 80


def is_chatty(segment: Segment, output: str, findings: Sequence[Finding]) -> str | None:
    source, draft, text = (marks.strip(t).strip() for t in (segment.src, segment.mt, output))

    def gains(pattern: "regex.Pattern[str]") -> bool:
        return len(pattern.findall(text)) > max(len(pattern.findall(t)) for t in (source, draft))

    spare = _BRACKET.findall(text) if gains(_BRACKET) else []
    if gains(_STOP):
        first, *_, last = _STOP.split(text)
        spare += first, last
    if gains(COLON):
        spare.append(COLON.split(text, maxsplit=1)[0])
    # What restores an omission may well take a sentence of its own.
    incomplete = any(finding.side == "src" for finding in findings)
    if (
        any(map(gains, (_LINE_BREAK, _SHOP_TALK, _DECORATION)))
        or is_refusal(text, segment)
        or any(is_remark(piece, segment) for piece in spare)
        or (gains(_BRACKET) and any(map(_GLOSS.match, _BRACKET.findall(text))))
        or _is_quoted(source, draft, text)
        or _has_foreign_edge(source, draft, text)
        or (gains(COLON) and _is_labelled(draft, text))
        or (gains(SENTENCE_BREAK) and not incomplete and _is_framed(draft, text))
    ):
        return "It holds remarks, alternatives or formatting besides the translation."
    return None


def _is_quoted(source: str, draft: str, text: str) -> bool:
    opens = [bool(_OPENING_QUOTE.match(each)) for each in (source, draft, text)]
    return opens == [False, False, True] and text.endswith(_CLOSING_QUOTE)


def _has_foreign_edge(source: str, draft: str, text: str) -> bool:
    """Whether a label, or the first or last sentence, is new and in a script of its own."""
    sentences = SENTENCE_BREAK.split(text)
    known = f"{source} {draft}".casefold()
    native = scripts(draft).keys() - scripts(source).keys()
    for edge in {sentences[0], sentences[-1], COLON.split(text, maxsplit=1)[0]} - {text}:
        words = _WORD.findall(edge.casefold())
        is_new = sum(word not in known for word in words) > len(words) / 2
        own, rest = scripts(edge), scripts(text.replace(edge, "", 1))
        is_new = is_new and native.isdisjoint(own)
        if is_new and own and sum(rest[script] for script in own) < 0.3 * rest.total():
            return True
    return False


def _is_labelled(draft: str, text: str) -> bool:
    label, rest = COLON.split(text, maxsplit=1)
    return len(label) < _LONGEST_LABEL and _suffices(rest.strip(), text, draft)


def _is_framed(draft: str, text: str) -> bool:
    breaks = list(SENTENCE_BREAK.finditer(text))
    inner = text[breaks[0].end() :], text[: breaks[-1].start()]
    return any(_suffices(part, text, draft) for part in inner)


def _suffices(part: str, text: str, draft: str) -> bool:
    """Whether this part of the text answers to the draft better than the whole does."""
    return fuzz.ratio(part, draft) > max(60, fuzz.ratio(text, draft))
