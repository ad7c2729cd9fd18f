"""Writing systems: which a language uses, and which a text has."""

import re
from functools import cache

RANGES = {
    "Latn": "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ",
    "Cyrl": "\u0400-\u052f",
    "Grek": "\u0386-\u03ce",
    "Armn": "\u0531-\u0587",
    "Hebr": "\u05d0-\u05ea",
    "Arab": "\u0620-\u065f\u066e-\u06d3",
    "Deva": "\u0900-\u0963",
    "Beng": "\u0980-\u09e3",
    "Guru": "\u0a00-\u0a5e",
    "Gujr": "\u0a80-\u0ae3",
    "Taml": "\u0b80-\u0bd7",
    "Telu": "\u0c00-\u0c63",
    "Knda": "\u0c80-\u0ce3",
    "Mlym": "\u0d00-\u0d63",
    "Sinh": "\u0d80-\u0ddf",
    "Thai": "\u0e01-\u0e3a\u0e40-\u0e4e",
    "Laoo": "\u0e81-\u0ecd",
    "Mymr": "\u1000-\u103f",
    "Geor": "\u10a0-\u10ff",
    "Ethi": "\u1200-\u135a",
    "Khmr": "\u1780-\u17d3",
    "Kana": "\u3041-\u3096\u30a1-\u30fa",
    "Hani": "\u3400-\u9fff",
    "Hang": "\uac00-\ud7a3",
}
_COMPOSITE = {"Jpan": ("Kana", "Hani"), "Kore": ("Hang",), "Hans": ("Hani",), "Hant": ("Hani",)}
_TWO_SCRIPTS = {
    **dict.fromkeys(("sr", "bs", "uz", "kk", "az", "tk", "cnr"), ("Latn", "Cyrl")),
    "ku": ("Latn", "Arab"),
    "pa": ("Guru", "Arab"),
}


@cache
def of_language(tag: str) -> frozenset[str]:
    """Empty when the language or its script is unknown."""
    from babel.core import get_global

    lang, *rest = tag.split("-")
    stated = [part for part in rest if len(part) == 4 and part.istitle()]
    if not stated and lang in _TWO_SCRIPTS:
        return frozenset(_TWO_SCRIPTS[lang])
    likely = stated or (get_global("likely_subtags").get(lang, "").split("_")[1:2] if lang else [])
    found = [script for name in likely for script in _COMPOSITE.get(name, (name,))]
    return frozenset(found) if set(found) <= RANGES.keys() else frozenset()


@cache
def may_be_latin(tag: str) -> bool:
    return "Latn" in (of_language(tag) or ("Latn",))


@cache
def letters(names: frozenset[str]) -> re.Pattern[str]:
    """Matches a run of letters in any of these scripts."""
    return re.compile(f"[{''.join(RANGES[name] for name in sorted(names))}]+" if names else "(?!)")


@cache
def foreign(names: frozenset[str]) -> re.Pattern[str]:
    """Matches a phrase in none of these scripts. Latin letters are at home everywhere."""
    others = "".join(ranges for name, ranges in RANGES.items() if name not in {*names, "Latn"})
    return re.compile(f"[{others}][{others}ー々]*+(?:[ ,、・]{{1,2}}[{others}][{others}ー々]*+)*+")


def count(text: str, names: frozenset[str]) -> int:
    return sum(map(len, letters(names).findall(text)))


def han_outside(text: str, encoding: str) -> int:
    """How many Han characters a national character set lacks."""
    han = "".join(letters(frozenset({"Hani"})).findall(text))
    return han.encode(encoding, "replace").count(b"?") if han else 0
