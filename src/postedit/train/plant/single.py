"""One error of a named kind in a correct translation. No model is needed.

Only the target changes, so the original stays a correct translation of the source.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import regex

from postedit.errors import PosteditError
from postedit.segment import Segment
from postedit.train.plant.lexicon import Swaps, capitalised, lexicon
from postedit.train.plant.names import find_names
from postedit.train.plant.planted import GAP, Change, Planted, Span, apply
from postedit.words import Range, split

NUMBER = regex.compile(r"(?<![\d\p{Latin}%{$]|\d[.,])\d+(?:[.,]\d+)*")
_CLAUSE = regex.compile(r"(?:[^,;:.!?、。，；：！？،।\n]|(?<=\w)[.,:](?=[0-9A-Za-z]))+")
_ENCLOSURE = regex.compile(r"[\p{Ps}\p{Pe}\p{Pi}\p{Pf}\"<>%]")
_QUESTION = regex.compile("[?？؟]")


class Option(NamedTuple):
    """A change of the target, with the part of the source that it betrays, if that is known."""

    change: Change
    src: Range | None = None


def swaps(text: str, language: str, table: Swaps, kind: str, rng: Random) -> list[Change]:
    """Every change that one of a lexicon's tables allows."""
    idioms = {at for s, e, _ in lexicon(language).idioms.find(text) for at in range(s, e)}
    changes = []
    for start, end, others in table.find(text):
        new = rng.choice(others)
        if new.lower() != text[start:end].lower() and idioms.isdisjoint(range(start, end)):
            changes.append(Change(start, end, new, kind))
    return changes


def negations(text: str, language: str, rng: Random) -> list[Change]:
    """Take a negation out. Only a text without one gains one, since two may cancel or agree."""
    known = lexicon(language)
    if _QUESTION.search(text):
        return []  # "Is it?" and "Isn't it?" ask the same.
    negative = any(known.affirm.find(text))
    changes = swaps(text, language, known.affirm if negative else known.negate, "polarity", rng)
    changes = [c if c.text else _onto_next_word(text, language, c) for c in changes]
    return [change for change in changes if change.text[:1].isalnum()]


def _onto_next_word(text: str, language: str, change: Change) -> Change:
    """A word that lost its negation is the word that is now wrong."""
    following = [end for _, end in split(text[change.end : change.end + 40], language)]
    end = change.end + (following[0] if following else 0)
    word = text[change.end : end]
    return change._replace(
        end=end, text=capitalised(word) if text[change.start].isupper() else word
    )


def other_number(number: str, rng: Random) -> str:
    """One digit is changed or a zero is added, in the number's own script."""
    at = rng.choice([i for i, character in enumerate(number) if character.isdecimal()])
    zero = ord(number[at]) - int(number[at])
    if number.isdecimal() and number[0] != chr(zero) and len(number) < 4 and rng.random() < 0.25:
        return number + chr(zero)
    digit = rng.choice([digit for digit in range(1, 10) if digit != int(number[at])])
    return number[:at] + chr(zero + digit) + number[at + 1 :]


def _digits(number: str) -> str:
    return "".join(str(int(character)) for character in number if character.isdecimal())


def _negation(pair: Segment, rng: Random) -> list[Option]:
    return [Option(change) for change in negations(pair.mt, pair.tgt_lang, rng)]


def _antonym(pair: Segment, rng: Random) -> list[Option]:
    table = lexicon(pair.tgt_lang).antonyms
    return [Option(change) for change in swaps(pair.mt, pair.tgt_lang, table, "polarity", rng)]


def _name(pair: Segment, rng: Random) -> list[Option]:
    return [
        Option(Change(*name.mt, rng.choice(name.others), "entity"), name.src)
        for name in find_names(pair)
        if name.others
    ]


def _number(pair: Segment, rng: Random) -> list[Option]:
    in_source = {_digits(match[0]): match.span() for match in NUMBER.finditer(pair.src)}
    options = []
    for match in NUMBER.finditer(pair.mt):
        new = other_number(match[0], rng)
        if _digits(match[0]) in in_source and _digits(new) not in in_source:
            options.append(
                Option(Change(*match.span(), new, "number"), in_source[_digits(match[0])])
            )
    return options


def _removal(text: str, start: int, end: int) -> Option:
    """Take one of the spaces around the range along with it."""
    if text[start - 1 : start] == " " and not text[end : end + 1].isalnum():
        start -= 1
    elif start == 0 and text[end : end + 1] == " ":
        end += 1
    return Option(Change(start, end, "", GAP))


def _content_words(text: str, language: str) -> list[Range]:
    known = lexicon(language)
    return [(s, e) for s, e in split(text, language) if known.is_content(text[s:e])]


def _word(pair: Segment, rng: Random) -> list[Option]:
    text = pair.mt
    words = _content_words(text, pair.tgt_lang)
    if len(words) < 2:
        return []
    # A word that is said twice can often be left out once. The first may be an opening adverb.
    return [
        _removal(text, start, end)
        for start, end in rng.sample(words, min(len(words), 20))
        if start and text.count(text[start:end]) == 1
    ]


def _phrases(pair: Segment, rng: Random) -> Iterator[Range]:
    """Clauses, or runs of words in long ones, with at least two content words and no bracket."""
    known = lexicon(pair.tgt_lang)
    for clause in _CLAUSE.finditer(pair.mt):
        words = split(clause[0], pair.tgt_lang)
        if len(words) > 10 or len(clause[0]) > 0.6 * len(pair.mt):
            size = rng.randint(3, 8)
            if len(words) < size + 2:
                continue
            first = rng.choice([len(words) - size, rng.randint(1, len(words) - size)])
            words = words[first : first + size]
        if len(words) >= 3 and sum(known.is_content(clause[0][s:e]) for s, e in words) >= 2:
            start, end = clause.start() + words[0][0], clause.start() + words[-1][1]
            if not _ENCLOSURE.search(pair.mt, start, end):
                yield start, end


def _phrase(pair: Segment, rng: Random) -> list[Option]:
    text, options = pair.mt, []
    for start, end in _phrases(pair, rng):
        # A whole clause goes with one of its commas.
        if before := regex.search(r"(?r)[,;、，；،]\s*\Z", text[max(0, start - 3) : start]):
            start -= len(before[0]) if not text[end : end + 2].strip()[:1].isalnum() else 0
        elif not start and (after := regex.match(r"[,;:、，；：،]\s*", text, pos=end)):
            end = after.end()
        options.append(_removal(text, start, end))
    return options


def _loop(pair: Segment, rng: Random) -> list[Option]:
    space = lexicon(pair.tgt_lang).space
    return [
        Option(Change(end, end, (space + pair.mt[start:end]) * rng.randint(2, 6), "repetition"))
        for start, end in _phrases(pair, rng)
    ]


KINDS: dict[str, Callable[[Segment, Random], list[Option]]] = {
    "negation": _negation,
    "antonym": _antonym,
    "name": _name,
    "number": _number,
    "word": _word,
    "phrase": _phrase,
    "loop": _loop,
}


def plant_one(pair: Segment, kind: str, seed: int = 0) -> Planted | None:
    """`pair.mt` with one error, or None if it has no place for that kind.

    The result depends only on the pair, the kind and the seed.
    """
    if kind not in KINDS:
        raise PosteditError(f"Unknown kind of error {kind!r}. Use one of: {', '.join(KINDS)}.")
    rng = Random(f"{seed} {kind} {pair.src} {pair.mt}")
    options = KINDS[kind](pair, rng)
    if not options:
        return None
    change, src = rng.choice(options)
    text, (span,) = apply(pair.mt, [change])
    missing = span.start == span.end
    return Planted(
        replace(pair, mt=text),
        spans=() if missing else (span,),
        src_spans=(Span(*src, span.kind),) if src else (),
        gaps=(span.start,) if missing else (),
        ref=pair.mt,
        category=kind,
    )


def plant_each(
    pairs: Iterable[Segment], kinds: Sequence[str] = tuple(KINDS), seed: int = 0
) -> Iterator[Planted]:
    """Each pair as it is, then with each kind of error that it has a place for."""
    for pair in pairs:
        yield Planted(pair, ref=pair.mt)
        yield from filter(None, (plant_one(pair, kind, seed) for kind in kinds))
