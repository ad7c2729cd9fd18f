"""Reads what the LLM answered, and fits it to the draft's typography."""

import json
import re
import unicodedata
from dataclasses import dataclass

import regex
from rapidfuzz.distance import Levenshtein

from postedit.chat import Tags
from postedit.languages import base
from postedit.segment import Segment

BLANK = "the whole translation"
"""What the prompt's form has in place of the answer. Small models repeat it."""

_FENCE = re.compile(r"```\w*\n(.*)\n```", re.DOTALL)
_REFUSAL = re.compile(
    r"(?:I['’]m |I am )?(?:sorry|I apologi[sz]e)?[,.]? ?(?:but )?I(?: can(?:not|['’]t)| won['’]t"
    r"|(?: am|['’]m) (?:unable|not able) to) (?:help|assist|comply|translate|provide|fulfil)",
    re.IGNORECASE,
)
_CJK = r"[\p{Han}\p{Hiragana}\p{Katakana}ー々\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]"
_INNER_SPACE = regex.compile(rf"(?<={_CJK}) +(?={_CJK})")
_BORDER_SPACE = regex.compile(rf"(?<={_CJK}) +(?=[A-Za-z0-9])|(?<=[A-Za-z0-9]) +(?={_CJK})")
_BORDER = regex.compile(rf"{_CJK}[A-Za-z0-9]|[A-Za-z0-9]{_CJK}")
_PLAINER = str.maketrans("\xa0\u202f’\u2011", "  '-")
_LONGEST_REASON = 300


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    reasons: tuple[str, ...] = ()


def read_proposal(reply: str, tags: Tags) -> Proposal | None:
    """None when the reply holds no one whole translation."""
    if fenced := _FENCE.fullmatch(reply):
        reply = fenced[1].strip()
    opening, closing = f"<translation{tags.suffix}>", f"</translation{tags.suffix}>"
    head, *rest = reply.split(f"<reason{tags.suffix}>")
    reasons = (_tidy_reason(part.partition(f"</reason{tags.suffix}>")[0]) for part in rest)
    if opening in reply:
        parts = [part.partition(closing) for part in reply.split(opening)[1:]]
        texts = {text.strip() for text, closed, _ in parts if closed} - {BLANK}
        if len(texts) != 1 or not parts[-1][1]:
            return None
        return Proposal(texts.pop(), tuple(filter(None, reasons)))
    if closing in reply or _REFUSAL.match(reply) or not head.strip():
        return None
    # Small models ignore the form. What they wrote still has the verifier to pass.
    return _from_json(reply) or Proposal(head.strip(), tuple(filter(None, reasons)))


def _from_json(reply: str) -> Proposal | None:
    try:
        row = json.loads(reply)
    except (ValueError, RecursionError):
        return None
    if not isinstance(row, dict) or not isinstance(row.get("translation"), str):
        return None
    reason = _tidy_reason(str(row.get("reason") or ""))
    return Proposal(row["translation"].strip(), (reason,) if reason else ())


def _tidy_reason(reason: str) -> str:
    line = " ".join("".join(c if c.isprintable() else " " for c in reason).split())
    return line if len(line) <= _LONGEST_REASON else f"{line[:_LONGEST_REASON]}…"


def read_choice(reply: str) -> str | None:
    """`first`, `second` or `same`, from a reply that starts with it or names no other."""
    words: list[str] = re.findall(r"\b(first|second|same)\b", reply.lower())
    leads = re.match(r"\W*(first|second|same)\W*(\n|$|[.:])", reply.lower())
    return words[0] if leads or len(set(words)) == 1 else None


def fit(text: str, segment: Segment) -> str:
    """Undo the changes that a model makes without meaning to."""
    draft = segment.mt
    if not text:
        return text
    if _loosely(text) == _loosely(draft.strip()):
        return draft
    text = _with_own_characters(text, draft)
    if base(segment.tgt_lang) in ("ja", "zh", "yue", ""):
        text = _without_stray_spaces(text, draft)
    if "\r\n" in draft and "\r" not in text:
        text = text.replace("\n", "\r\n")
    model = draft if draft.strip() else segment.src
    return model[: len(model) - len(model.lstrip())] + text + model[len(model.rstrip()) :]


def _loosely(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_PLAINER)


def _with_own_characters(text: str, draft: str) -> str:
    """Models type a plain space or apostrophe where the draft has a typographer's."""
    plain_draft, plain_text = draft.translate(_PLAINER), text.translate(_PLAINER)
    if plain_draft == draft:
        return text
    pieces = (
        draft[part.src_start : part.src_end]
        if part.tag == "equal"
        else text[part.dest_start : part.dest_end]
        for part in Levenshtein.opcodes(plain_draft, plain_text)
    )
    return "".join(pieces)


def _without_stray_spaces(text: str, draft: str) -> str:
    def unless_in_draft(space: "regex.Match[str]") -> str:
        return space[0] if space.string[space.start() - 1 : space.end() + 1] in draft else ""

    # A draft that came from a tokenizer, with spaces all through, is no model to follow.
    tokenised = len(_INNER_SPACE.findall(draft)) > max(3, len(draft) // 5)
    text = _INNER_SPACE.sub("" if tokenised else unless_in_draft, text)
    # Spaces around Latin words are a house style, which the draft shows.
    if len(_BORDER.findall(draft)) > len(_BORDER_SPACE.findall(draft)):
        text = _BORDER_SPACE.sub(unless_in_draft, text)
    return text
