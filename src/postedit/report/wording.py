"""Small pieces of text that every report words the same way."""

import re
from pathlib import PurePath

from postedit import languages
from postedit.counting import counted
from postedit.run import Run, Usage
from postedit.segment import Segment

ORIGINS = {"rule": "rule", "encoder": "model", "judge": "LLM judge"}

# Controls, line separators, bidi embeddings and overrides, and what UTF-8 or XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str, keep: str = "") -> str:
    r"""The text with each character that a display would obey spelled out, as `\x1b` or `\n`."""
    return _UNPRINTABLE.sub(
        lambda match: match[0] if match[0] in keep else ascii(match[0])[1:-1], text
    )


def shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    head, tail = whole_words(text[: limit * 2 // 3], text[-(limit // 3) :])
    return f"{head} … {tail}"


def whole_words(head: str, tail: str) -> tuple[str, str]:
    """The texts on either side of a cut, less the words that the cut broke."""
    return (
        head.rpartition(" ")[0] if " " in head[-15:] else head,
        tail.partition(" ")[2] if " " in tail[:15] else tail,
    )


def segment_name(segment: Segment) -> str:
    """What a reviewer looks for in the CAT tool."""
    return segment.number or segment.id


def money(cost: float) -> str:
    """Without a symbol, since the prices are in the user's own currency."""
    return f"{cost:,.2f}" if cost >= 0.1 or not cost else f"{cost:.4f}"


def usage_line(usage: Usage) -> str:
    about = "about " if usage.estimated else ""
    parts = [counted(usage.calls, "call")]
    if usage.cached:
        parts.append(f"{usage.cached:,} from the cache")
    if usage.pending:
        parts.append(f"{counted(usage.pending, 'request')} not yet answered")
    parts.append(f"{about}{usage.prompt_tokens:,} tokens in and {usage.completion_tokens:,} out")
    if usage.cost is not None:
        parts.append(f"cost {about}{money(usage.cost)}")
    if usage.latency is not None:
        parts.append(f"{usage.latency:.1f} s a call")
    return ", ".join(parts)


def job_title(run: Run) -> str:
    files = list(dict.fromkeys(result.segment.file for result in run))
    if len(files) > 1:
        return counted(len(files), "file")
    return printable(PurePath(files[0]).name) if files and files[0] else "Segments"


def language_pairs(run: Run) -> str:
    pairs = dict.fromkeys((result.segment.src_lang, result.segment.tgt_lang) for result in run)
    names = [" → ".join(languages.name(tag) or "?" for tag in pair) for pair in pairs if any(pair)]
    return printable(", ".join(names)) if len(names) <= 3 else counted(len(names), "language pair")
