"""Reads what the LLM answered, and fits it to the draft's typography."""

import html
import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import regex
from rapidfuzz.distance import Levenshtein

from postedit.chat import Tags
from postedit.correct.packaging import unquoted, unwrapped
from postedit.correct.remarks import is_refusal
from postedit.languages import base
from postedit.segment import Segment

BLANK = "the whole translation"
"""What the prompt's form has in place of the answer. Small models repeat it."""

_FENCE = re.compile(r"```\w*\n(.*)\n```", re.DOTALL)
_ANSWER_TAGS = ("translation", "corrected_translation", "corrected", "target", "output", "draft")
"""Small models answer in a tag of their own, or in the one that they were given the text in."""
_ANSWER_KEYS = (*_ANSWER_TAGS[:-1], "correction", "translated_text", "text")
_ANY = re.DOTALL | re.IGNORECASE
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#39);")
_SPACED_MARK = re.compile(r"<\d+ />")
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


def read_proposal(reply: str, tags: Tags, segment: Segment) -> Proposal | None:
    """None when the reply holds no one whole translation."""
    own = f"{segment.src}\n{segment.mt}"
    if "```" not in own and (fenced := _FENCE.fullmatch(reply)):
        reply = fenced[1].strip()
    if "&lt;" not in own and reply.startswith("&lt;"):
        reply = reply.replace("&lt;", "<").replace("&gt;", ">")
    reason = re.compile(
        rf"<reason{tags.suffix}>(.*?)(?:</reason{tags.suffix}>|(?=<reason)|$)", _ANY
    )
    reasons = tuple(filter(None, map(_tidy_reason, reason.findall(reply))))
    for name in (f"{tag}{tags.suffix}" for tag in _ANSWER_TAGS):
        if f"<{name}" not in own and len(parts := re.split(_opening(name), reply, flags=_ANY)) > 1:
            return _from_tags(parts[1:], f"</{name}>|<reason{tags.suffix}>", reasons, segment)
    # Small models ignore the form. What they wrote still has the verifier to pass.
    text = re.sub(f"</translation{tags.suffix}>$", "", reason.sub("", reply).strip()).strip()
    if not text or is_refusal(text, segment):
        return None
    return _from_json(text, own) or Proposal(unwrapped(text, segment), reasons)


def _opening(name: str) -> str:
    return rf"<{name}(?: \w+=[^<>]{{1,40}})?>"


def _from_tags(
    parts: Sequence[str], end: str, reasons: tuple[str, ...], segment: Segment
) -> Proposal | None:
    """`parts` each follow an opening tag. Without an end, the last may have been cut."""
    pieces = [re.split(end, part, maxsplit=1, flags=_ANY) for part in parts]
    texts = {text.strip() for text, *rest in pieces if rest} - {BLANK}
    if len(texts) != 1 or len(pieces[-1]) == 1:
        return None
    return Proposal(unquoted(texts.pop(), segment), reasons)


def _from_json(reply: str, own: str) -> Proposal | None:
    if re.fullmatch(r'"[^\\]*\\.*"', reply) and "\\" not in own and not own.startswith('"'):
        reply = f'{{"text": {reply}}}'
    try:
        row = json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except (ValueError, RecursionError):
        return None
    # A segment may itself hold JSON.
    keys = [key for key in _ANSWER_KEYS if isinstance(row.get(key), str) and f'"{key}"' not in own]
    if not keys:
        return None
    said = row.get("reason") or row.get("reasons") or []
    reasons = (_tidy_reason(str(each)) for each in (said if isinstance(said, list) else [said]))
    return Proposal(row[keys[0]].strip(), tuple(filter(None, reasons)))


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
    text = _unescaped(text, f"{segment.src}\n{draft}")
    if _loosely(text) == _loosely(draft.strip()):
        return draft
    text = _with_own_characters(text, draft)
    if base(segment.tgt_lang) in ("ja", "zh", "yue", ""):
        text = _without_stray_spaces(text, draft)
    if "\r\n" in draft and "\r" not in text:
        text = text.replace("\n", "\r\n")
    model = draft if draft.strip() else segment.src
    return model[: len(model) - len(model.lstrip())] + text + model[len(model.rstrip()) :]


def _unescaped(text: str, own: str) -> str:
    """Between tags, models write XML: entities for signs, and a space in an empty element."""
    if not _ENTITY.search(own):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _SPACED_MARK.sub(lambda m: m[0] if m[0] in own else m[0].replace(" ", ""), text)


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
