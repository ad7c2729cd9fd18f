"""What one language calls its numbers, scales, units and months, built on first use."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from postedit.detect.rules.quantities import clock_words, number_words, unit_words
from postedit.detect.rules.quantities.phrases import Phrases, joins
from postedit.detect.rules.quantities.units import CURRENCIES, CURRENCY_KINDS, SYMBOLS, UNITS
from postedit.languages import UNSPACED, base
from postedit.patterns import lazy

if TYPE_CHECKING:
    from babel import Locale
    from unicode_rbnf import RbnfEngine

K = TypeVar("K")
Units = tuple[str, ...]

_SCRIPTS = {
    "ja": "ぁ-ヿ", "ko": "가-힣", "zh": "一-鿿", "ru": "а-я", "ar": "ء-ي", "he": "א-ת",
    "th": "ก-ฮ", "hi": "क-ह", "el": "α-ω",
}  # fmt: skip
_SCRIPT_PATTERNS = {language: f"[{letters}]" for language, letters in _SCRIPTS.items()}
_LATIN_GUESSES = ("en", "de", "fr", "es")
# Their regions differ on the decimal mark, so a tag without a region settles nothing.
_EITHER_MARK = frozenset({"es", "ar", "fa", "ms"})
_SHORTEST_STEM = 5
_FINAL_VOWEL = lazy("[aeiouyаяеиыьй]$")
_WELL_COVERED = frozenset({"en", "de", "fr", "es", "it", "pt", "nl", "ru", "ja", "ko", "zh"})


def by_word(table: Mapping[K, str]) -> dict[str, K]:
    return {word: key for key, words in table.items() for word in listed(words)}


def listed(words: str) -> list[str]:
    return [word.replace("_", " ") for word in words.split()]


def tidy(pattern: str) -> str:
    """A CLDR pattern's own words."""
    return " ".join(re.sub(r"\{0\}|0+|['\u200e\u200f]", "", pattern).split())


class Numeral(NamedTuple):
    value: int
    ordinal: bool = False


class Lexicon:
    """With `guessed`, the language is not known and its script suggested `languages`."""

    def __init__(self, tag: str, languages: tuple[str, ...], *, guessed: bool) -> None:
        self.tag, self.languages, self.guessed = tag, languages, guessed
        self.language = languages[0]
        self.cjk = self.language in number_words.NUMERALS
        self.spaced = self.language not in UNSPACED
        self.locales = [_locale(tag)] if not guessed else list(map(_locale, languages))
        self.locale = self.locales[0]
        symbols = self.locale.number_symbols["latn"]
        self.decimal: str = symbols["decimal"]
        self.group: str = symbols["group"]
        self.well_covered = not guessed and self.language in _WELL_COVERED
        """Few of its ways to write a number in words go unread."""
        self.marks_known = self.cjk or not (guessed or tag in _EITHER_MARK)

    def own(self, table: Mapping[str, Mapping[K, str]]) -> dict[str, K]:
        """The words that a table lists for this language."""
        return {
            word: key
            for language in (*reversed(self.languages), f"{self.language}-{self.locale.script}")
            for word, key in by_word(table.get(language, {})).items()
        }

    def _listed(self, table: Mapping[str, str]) -> Phrases[bool]:
        words = " ".join(table.get(language, "") for language in self.languages)
        return Phrases(dict.fromkeys(listed(words), True))

    def _inflected(self, entries: Mapping[str, K]) -> Phrases[K]:
        if self.languages == ("en",):
            return Phrases(entries)
        stems = {
            _FINAL_VOWEL.sub("", word) if len(word) > _SHORTEST_STEM else word: meaning
            for word, meaning in entries.items()
            if len(word.split()[-1]) >= _SHORTEST_STEM and joins(word[-1])
        }
        return Phrases(entries, stems)

    @cached_property
    def scales(self) -> Phrases[tuple[Decimal, ...]]:
        found: dict[str, dict[int, None]] = {}
        for locale in self.locales if not self.cjk else ():
            for width in ("long", "short"):
                for word, _, size in scale_names(locale, width):
                    if len(word) > 1 and (width == "long" or word.lower() not in found):
                        found.setdefault(word.lower(), {})[size] = None
        for word, size in self.own(number_words.SCALES).items():
            found[word] = {size: None} | (found.get(word, {}) if self.guessed else {})
        # These abbreviations may also be the last word of a sentence.
        found |= {word[:-1]: sizes for word, sizes in found.items() if word[-1] == "."}
        return self._inflected({word: tuple(map(Decimal, sizes)) for word, sizes in found.items()})

    @cached_property
    def unit_names(self) -> Phrases[Units]:
        """In lower case."""
        found: dict[str, list[str]] = {}
        dot = "." if self.spaced else ""  # Without spaces, only the dot ends an abbreviation.
        for locale in self.locales:
            for unit in UNITS:
                for width in ("long", "short"):
                    for name in unit_patterns(locale, unit, width).values():
                        # Short Latin forms, such as "in" and "a", are mostly other words.
                        if width == "long" or not (
                            name.isascii() or (name.isupper() and len(name) == 1)
                        ):
                            found.setdefault(name.lower().rstrip(dot), []).append(unit)
            for code in CURRENCIES:
                for name in _currency_names(locale, code):
                    found.setdefault(name, []).append(code)
            for codes in CURRENCY_KINDS.values():
                # The word that "US dollars" and "Canadian dollars" share is the word for dollars.
                first, second = (set(_currency_names(locale, code)) for code in codes.split()[:2])
                shared = {word for name in first for word in name.split() if len(word) > 3}
                for word in shared & {word for name in second for word in name.split()}:
                    found.setdefault(word, []).extend(codes.split())
        if self.cjk:
            found |= {name.replace(" ", ""): units for name, units in found.items()}
        found |= {word: key.split("|") for word, key in self.own(unit_words.WORDS).items()}
        return self._inflected({name: _meanings(units) for name, units in found.items() if name})

    @cached_property
    def counters(self) -> Phrases[bool]:
        return self._listed(unit_words.COUNTERS)

    @cached_property
    def engines(self) -> "list[RbnfEngine]":
        from unicode_rbnf import RbnfEngine

        supported = RbnfEngine.get_supported_languages()
        return [RbnfEngine.for_language(name) for name in self.languages if name in supported]

    @cached_property
    def numerals(self) -> Phrases[Numeral]:
        if self.cjk:
            own = self.own(number_words.NUMERALS)
            return Phrases({word: Numeral(value) for word, value in own.items()})
        found: dict[str, Numeral] = {}
        for engine in self.engines:
            # Where 21 and 71 are said as "twenty one" and "seventy one", the reader adds them up.
            regular = all(
                re.split("[ -]", engine.format_number(number).text)
                == [engine.format_number(number - 1).text, engine.format_number(1).text]
                for number in (21, 71)
            )
            below_100 = [*range(20), *range(20, 100, 10 if regular else 1)]
            for number in (*below_100, *range(100, 1000, 100)):
                for ruleset, word in spellings(engine, number).items():
                    numeral = Numeral(number, "ordinal" in ruleset)
                    for variant in (word, word.replace("-", " "), word.replace(" ", "-")):
                        found.setdefault(variant, numeral)
        for word, value in self.own(number_words.COMBINING_NUMERALS).items():
            found.setdefault(word, Numeral(value))
        scales = self.scales.entries
        return Phrases(
            {
                word: numeral
                for word, numeral in found.items()
                if not (word in scales or (numeral.value >= 100 and word.split()[-1] in scales))
            }
        )

    @cached_property
    def hints(self) -> Phrases[tuple[Decimal, ...]]:
        """The starts of words that may hold a number."""
        found: dict[str, tuple[Decimal, ...]] = {}
        if not self.cjk and self.languages != ("en",):
            for word, numeral in self.numerals.entries.items():
                if len(word) > 3 and " " not in word:
                    stem = word[: -2 if len(word) > 6 else -1]
                    found[stem] = tuple({*found.get(stem, ()), Decimal(numeral.value)})
        for word, values in self.own(number_words.HINTS).items():
            found[word] = tuple(map(Decimal, values.split()))
        return Phrases(found)

    @cached_property
    def doubtful(self) -> Phrases[bool]:
        return self._listed(number_words.NOT_ALWAYS_NUMBERS)

    @cached_property
    def denominators(self) -> Phrases[int]:
        return Phrases(self.own(number_words.DENOMINATORS))

    @cached_property
    def before_the_hour(self) -> Phrases[int]:
        return Phrases(self.own(clock_words.BEFORE_THE_HOUR))

    @cached_property
    def after_the_hour(self) -> Phrases[int]:
        return Phrases(self.own(clock_words.AFTER_THE_HOUR))

    @cached_property
    def and_a_half(self) -> Phrases[bool]:
        return self._listed(number_words.AND_A_HALF)

    @cached_property
    def amounts(self) -> Phrases[str]:
        """Phrases such as `half an hour`, each with its value and its unit, if any."""
        return Phrases(self.own(number_words.AMOUNTS))

    @cached_property
    def months(self) -> Phrases[int]:
        return self._inflected(self.month_names)

    @cached_property
    def month_names(self) -> dict[str, int]:
        region = number_words.OTHER_MONTH_NAMES.get(self.language)
        found = {
            variant.lower(): month
            for locale in (*self.locales, *([_locale(region)] if region else []))
            for width in ("abbreviated", "wide")
            for context in ("format", "stand-alone")
            for month, name in locale.months[context][width].items()
            for variant in (name, name.rstrip("."))
            if not re.search(r"\d", name)
        }
        return found | ({"sept": 9} if "en" in self.languages else {})

    @cached_property
    def eras(self) -> Phrases[int]:
        return Phrases(self.own(number_words.ERAS) | by_word(number_words.ERAS[""]))

    @cached_property
    def eras_after(self) -> Phrases[int]:
        return Phrases(self.own(number_words.ERAS_AFTER) | by_word(number_words.ERAS_AFTER[""]))

    @cached_property
    def day_first(self) -> bool | None:
        """How `3/4/2021` is read; None if that is not known."""
        if self.guessed or self.cjk or self.tag == "en":
            return None
        pattern: str = self.locale.date_formats["short"].pattern
        return pattern.find("d") < pattern.find("M")


def _locale(tag: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    for spelling in (tag, base(tag)):
        try:
            return Locale.parse(spelling, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    raise LookupError(tag)


def _meanings(units: list[str]) -> Units:
    implied = [other for unit in units for other in unit_words.ALSO_MEANS.get(unit, ())]
    return tuple(dict.fromkeys([*units, *implied]))


def _currency_names(locale: "Locale", code: str) -> list[str]:
    plurals = locale._data["currency_names_plural"].get(code, {})
    return [name.lower() for name in (locale.currencies.get(code, code), *plurals.values())]


def scale_names(locale: "Locale", width: str) -> Iterator[tuple[str, str, int]]:
    """Each scale word with its plural category and its value."""
    for category, patterns in locale.compact_decimal_formats.get(width, {}).items():
        for size, pattern in patterns.items():
            if pattern.pattern.count("0") == 1 and (word := tidy(pattern.pattern)):
                yield word, category, int(size)


def unit_patterns(locale: "Locale", unit: str, width: str) -> dict[str, str]:
    """A unit's names after a number, by plural category."""
    patterns = locale._data["unit_patterns"].get(UNITS[unit].cldr, {}).get(width, {})
    return {
        category: tidy(pattern)
        for category, pattern in patterns.items()
        if category != "per" and pattern.startswith("{0}")
    }


def spellings(engine: "RbnfEngine", number: int) -> dict[str, str]:
    """The number in words, in each gender and case, by the name of CLDR's rule set."""
    rulesets = [
        name
        for name, ruleset in engine.rulesets.items()
        if name.startswith("spellout") and not ruleset.is_private and "year" not in name
    ]
    spelled = engine.format_number(number, ruleset_names=rulesets).text_by_ruleset
    return {name: word.lower().replace("\u200b", "") for name, word in spelled.items() if word}


def _units_by_word(table: Mapping[str, str]) -> dict[str, Units]:
    return {word: _meanings(key.split("|")) for word, key in by_word(table).items()}


_CURRENCY_SIGNS = _units_by_word(unit_words.CURRENCY_SIGNS) | {code: (code,) for code in CURRENCIES}
UNIT_SYMBOLS = Phrases(
    {symbol: _meanings([symbol]) for symbol in SYMBOLS}
    | _units_by_word(unit_words.SPELLINGS)
    | _CURRENCY_SIGNS
)
UNITS_BEFORE = Phrases(_CURRENCY_SIGNS | _units_by_word(unit_words.BEFORE))


@lru_cache(maxsize=256)
def _known(tag: str) -> Lexicon | None:
    try:
        return Lexicon(tag, ({"yue": "zh", "no": "nb"}.get(base(tag), base(tag)),), guessed=False)
    except LookupError:
        return None


@lru_cache(maxsize=16)
def _guessed(languages: tuple[str, ...]) -> Lexicon:
    return Lexicon("", languages, guessed=True)


def lexicon(tag: str, text: str) -> Lexicon:
    if tag and (known := _known(tag)):
        return known
    if not text.isascii():
        for language, script in _SCRIPT_PATTERNS.items():
            if re.search(script, text):
                return _guessed((language,))
    return _guessed(_LATIN_GUESSES)
