"""Names that stand on both sides of a pair, and other names to put in their place."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

import regex

from postedit.languages import base
from postedit.segment import Segment
from postedit.train.plant.lexicon import Swaps, lexicon, tables
from postedit.words import Range

_COUNTRIES = (
    "AR AT AU BE BR CA CH CN CO CU DE DK EG ES FI FR GR HU ID IE IL IN IQ IR IT JP KE KP KR MX NG "
    "NO NZ PH PK PL PT RU SE SY TH UA VE VN"
)
# Capitalised in the middle of a sentence.
_PROPER = regex.compile(r"(?<=[\p{L},] )\p{Lu}\p{Ll}{3,}\b(?![-'’]\p{L}{2})")
_TARGET_WORD = regex.compile(
    r"\p{Lu}[\p{Ll}\p{M}]+|[\p{Katakana}ー]+|[\p{Hangul}\p{Arabic}\p{Hebrew}\p{Devanagari}\p{M}]+"
)
# Chinese puts a dot between the parts of a foreign name. What borders on it is surely name.
_DOTTED = regex.compile(r"(?<=\p{Han}[·•])\p{Han}{2}")
_KOREAN_PARTICLE = regex.compile(r"(?<=\p{Hangul}{2})(?:에서|에게|[은는이가을를의와과에])$")


class Name(NamedTuple):
    src: Range | None
    mt: Range
    others: list[str]


def find_names(pair: Segment) -> list[Name]:
    countries = list(_countries_in(pair))
    taken = {at for name in countries for at in range(*name.mt)}
    return countries + [name for name in _people_in(pair) if name.mt[0] not in taken]


@cache
def _territories(language: str) -> dict[str, str]:
    from babel import Locale, localedata

    known = language and localedata.exists(base(language))
    return dict(Locale(base(language)).territories) if known else {}


@cache
def _countries(language: str) -> tuple[dict[str, str], Swaps]:
    """Country codes by name, and a finder of those names."""
    names = _territories(language)
    codes = {names[code]: code for code in _COUNTRIES.split() if code in names}
    fused = not lexicon(language).space or base(language) == "ko"
    return codes, Swaps("/".join(codes).replace(" ", "_"), fused)


def _countries_in(pair: Segment) -> Iterator[Name]:
    src_codes, in_source = _countries(pair.src_lang)
    mt_codes, in_target = _countries(pair.tgt_lang)
    named = {src_codes.get(pair.src[s:e]): (s, e) for s, e, _ in in_source.find(pair.src)}
    for start, end, others in in_target.find(pair.mt):
        code = mt_codes.get(pair.mt[start:end])
        if code and code in named:
            absent = [other for other in others if mt_codes.get(other) not in named]
            yield Name(named[code], (start, end), absent)


@cache
def _sounds() -> dict[str, str]:
    return {letter: sound for sound, letters in tables()["sounds"].items() for letter in letters}


def _consonants(word: str) -> str:
    """`Trump`, `Трамп`, `トランプ` and `트럼프` all give the same."""
    letters = unicodedata.normalize("NFD", word.lower())
    return "".join(_sounds().get(letter, "") for letter, _ in groupby(letters))


def _people_in(pair: Segment) -> Iterator[Name]:
    source, target = lexicon(pair.src_lang), lexicon(pair.tgt_lang)
    proper = [m for m in _PROPER.finditer(pair.src) if m[0] not in source.titles]
    proper = [m for m in proper if m[0] not in _territories(pair.src_lang).values()]
    # In a heading, or in German, capitals do not mark names.
    if not proper or len(proper) > len(pair.src.split()) / 2 or base(pair.src_lang) == "de":
        return
    spelled = {match[0]: match.span() for match in proper}
    sounded = {_consonants(name): span for name, span in spelled.items()}
    others = [n for n in target.names if n not in pair.mt and _consonants(n) not in sounded]
    latin = [n for n in lexicon("").names if n not in pair.mt and n not in pair.src]
    for match in _TARGET_WORD.finditer(pair.mt):
        word = _KOREAN_PARTICLE.sub("", match[0])
        span = (match.start(), match.start() + len(word))
        if word in spelled:
            yield Name(spelled[word], span, latin)
        elif not regex.match(r"\p{Latin}", word):
            sound = _consonants(word)
            # Without capitals to go by, a short match may be chance.
            sure = word[0].isupper() or regex.match(r"\p{Katakana}", word)
            if len(sound) >= (3 if sure else 4) and sound in sounded:
                yield Name(sounded[sound], span, others)
    for match in _DOTTED.finditer(pair.mt):
        yield Name(None, match.span(), others)
