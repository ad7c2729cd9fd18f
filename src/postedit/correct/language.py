"""Whether the words that a proposal brings are in the target's language.

The rules ask this of a whole target, and speak only when sure. A proposal can be held to more: a
false alarm costs one edit, and the draft shows which words are new.
"""

from collections.abc import Sequence

import regex
from rapidfuzz import fuzz

from postedit import identifier, marks
from postedit.correct.guards import PLACEHOLDER, SENTENCE_BREAK, scripts
from postedit.languages import CAPITAL_NOUNS, base
from postedit.segment import Finding, Segment

_WORD = regex.compile(r"(?V1)(?<![\w/@#.-])[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}]]++")
_HAN = regex.compile(r"\p{Han}")
_HIRAGANA = regex.compile(r"\p{Hiragana}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_IDENTIFIER_CODES = {"nb": "no"}
_REPERTOIRES = {"ja": ("shift_jis_2004",), "zh": ("gb2312", "big5")}
"""The characters in common use. Chinese has two sets, and the draft shows which it is in."""


def _words(text: str) -> list[str]:
    return _WORD.findall(PLACEHOLDER.sub(" ", marks.strip(text)))


def _has_foreign_sentence(segment: Segment, output: str, untranslated: bool) -> bool:
    language = base(segment.tgt_lang)
    language = _IDENTIFIER_CODES.get(language, language)
    source, draft = ({word.casefold() for word in _words(t)} for t in (segment.src, segment.mt))
    rival = identifier.installed().rival
    # An identifier that mistakes a whole draft for a language cannot tell the two apart.
    telling = not untranslated and len(segment.mt) >= identifier.TELLING_LENGTH
    usual = rival(" ".join(_words(segment.mt)), language) if telling else None
    for sentence in SENTENCE_BREAK.split(output):
        # Names, and what is taken over from the source, say nothing of the language.
        words = _words(sentence)
        if language not in CAPITAL_NOUNS:
            words[1:] = [word for word in words[1:] if word == word.lower()]
        words = [word for word in words if word.casefold() not in source]
        new = [word for word in words if word.casefold() not in draft]
        if len(new) < 2 or 2 * len(new) < len(words):
            continue
        other = rival(" ".join(words), language)
        if other and other != usual:
            return True
    return False


def _outside(characters: set[str], repertoire: str) -> int:
    return sum(not character.encode(repertoire, "ignore") for character in characters)


def _has_foreign_han(segment: Segment, output: str) -> bool:
    """Chinese in a Japanese target, or traditional characters among simplified and the reverse."""
    language, draft = base(segment.tgt_lang), set(_HAN.findall(segment.mt))
    new = set(_HAN.findall(output)) - draft - set(segment.src)
    if language == "ja" and len(new) > 1 and not _KANA.search(output):
        return len(_HIRAGANA.findall(segment.mt)) > 3 or _outside(new, "cp932") > 0
    fitting = [name for name in _REPERTOIRES.get(language, ()) if not _outside(draft, name)]
    # One such character may be a name's.
    return bool(fitting) and all(_outside(new, name) > 1 for name in fitting)


def _changes_script(segment: Segment, output: str) -> bool:
    before, after = scripts(segment.mt), scripts(output)
    # Names can outweigh the draft's own script, but then that is not new either.
    foreign = sum(count for other, count in after.items() if other not in before)
    return any(
        weight > 0.6 * before.total() and foreign > after[script] + 0.3 * after.total()
        for script, weight in before.most_common(1)
    )


def changes_language(segment: Segment, output: str, findings: Sequence[Finding]) -> str | None:
    # A line of names is rightly like its source, but then so is the draft.
    if fuzz.ratio(output, segment.src) > 90 and fuzz.ratio(segment.mt, segment.src) < 70:
        return "It copies the source instead of translating it."
    untranslated = any(finding.kind == "untranslated" for finding in findings)
    if (
        (not untranslated and _changes_script(segment, output))
        or _has_foreign_han(segment, output)
        or (segment.tgt_lang and _has_foreign_sentence(segment, output, untranslated))
    ):
        return "It is in the wrong language."
    return None
