"""Language tags in their usual spellings."""

import re
from functools import cache, lru_cache

from postedit.errors import PosteditError

UNSPACED = frozenset({"ja", "zh", "yue", "th", "lo", "km", "my", "bo"})
"""Languages written without spaces between words."""
CAPITAL_NOUNS = frozenset({"de", "lb"})
"""Languages in which a capital marks any noun, not just a name."""

_TAG = re.compile(r"([a-z]{2,3})((?:[-_][a-z0-9]{1,8})*)(?:\.[^@]*)?(?:@(.*))?", re.IGNORECASE)
# Country codes that people write for a language, and that name no language themselves.
_MISTAKEN = {"jp": "ja", "cn": "zh", "cz": "cs", "dk": "da", "gr": "el", "ua": "uk", "vn": "vi"}
_MISTAKEN["kr"] = "ko"  # Strictly Kanuri, which no user of that code has meant.
_SCRIPTS = {"latin": "Latn", "cyrillic": "Cyrl"}
_NAMED_IN = ("en", "ja", "ko", "zh", "de", "fr", "es")


def base(tag: str) -> str:
    """`pt-BR` gives `pt`."""
    return tag.partition("-")[0]


@cache
def _english_names() -> dict[str, str]:
    from babel import Locale

    return dict(Locale("en").languages)


@cache
def _tags_by_name() -> dict[str, str]:
    from babel import Locale

    return {
        name.casefold(): code
        for language in reversed(_NAMED_IN)
        for code, name in Locale(language).languages.items()
    }


@lru_cache(maxsize=1024)
def recognise(spelling: str) -> str | None:
    """The tag for `ja_JP`, `JA`, `jpn`, `Japanese` or `日本語`, or None if it is no language."""
    from babel.core import get_global

    if not (spelling := spelling.strip()):
        return None
    if match := _TAG.fullmatch(spelling):
        code = match[1].lower()
        if len(code) == 3 or code in _MISTAKEN or code not in _english_names():
            alias = get_global("language_aliases").get(code, code)
            code = _MISTAKEN.get(code, alias.partition("_")[0])
        if code in _english_names():
            rest = re.split("[-_]", match[2])[1:]
            cased = [{2: p.upper(), 4: p.title()}.get(len(p), p.lower()) for p in rest]
            script = _SCRIPTS.get((match[3] or "").lower())
            return "-".join(filter(None, [code, script, *cased]))
    named = _tags_by_name().get(re.sub(r"\s*[(（].*[)）]$", "", spelling).casefold())
    return named.replace("_", "-") if named else None


def normalise(spelling: str | None) -> str:
    """Like `recognise`, but an unknown language is an error, and no language gives ""."""
    if not spelling or not spelling.strip():
        return ""
    tag = recognise(spelling)
    if tag is None:
        raise PosteditError(f"Unknown language {spelling!r}. Use a code such as ja, ko or de-DE.")
    return "" if base(tag) in ("und", "mul", "zxx") else tag


def name(tag: str) -> str:
    """The English name, for messages and prompts."""
    names = _english_names()
    return names.get(tag.replace("-", "_")) or names.get(base(tag), tag)
