"""Reading the placeholders of a text in the syntaxes that its file declares or that it shows."""

import re
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from postedit.detect.pair import Pair
from postedit.detect.rules import icu, literals
from postedit.patterns import lazy

_PRINTF_FLAGS = frozenset(
    f"{name}-format"
    for name in (
        "c", "c++", "objc", "python", "php", "perl", "java-printf", "javascript", "ruby", "go",
        "awk", "lua", "tcl", "boost", "d", "sh-printf",
    )
)  # fmt: skip
_POSITIONAL_FLAGS = frozenset({"c-format", "objc-format", "php-format", "java-printf-format"})
_NUMBERED_FLAGS = frozenset({"qt-format", "qt-plural-format", "kde-format", "kde-kuit-format"})
# These languages write 5% as %5.
_PERCENT_FIRST = frozenset({"tr", "eu", "az", "ku", "fa", "ar", "he", "ur", "tk", "ckb"})
_NUMBERED = lazy(r"%L?[1-9](?![0-9$]|[.,][0-9])|%L?n(?![a-z])")
_DATE_FORMAT = lazy(r"%[YyHMBbAIm](?![A-Za-z])")
# Forms that are often plain text, each with what the source must show for it to count.
_RARER = (
    (lazy(r"\$(?<![\w$]\$)[A-Za-z][a-z_]\w"), r"\$[A-Za-z_][A-Za-z0-9_À-ɏ]*+"),
    (lazy(r"\[/[a-z]+\]"), r"\[/?[a-z]{1,8}+(?:=[^\[\]]{1,200}+)?\]"),
    (lazy(r"^(?!.*[A-Z]:\\).*\\n"), r"\\n"),
)
_LOOKALIKES = {
    "field": lazy(r"[{｛]([^{}｛｝\n\0]{1,40})[}｝]"),
    "template": lazy(r"(?:[$%#＄％] ?)?[{｛]{1,2}([^{}｛｝\n\0]{1,40})[}｝]{1,2}"),
    "printf": lazy(r"[%％](?: ?[(（]([^()（）\n\0]{1,40})[)）](?:[sd](?![a-z]))?|[а-я]\b)"),
}
_PRINTF_PARTS = lazy(r"%(?:(\d+)\$|\(([^)]+)\)|<(\w+)>)?[-+#0]*[\d*]*(\.[\d*]+)?[a-zL]*(.)")
_FIELD_PARTS = lazy(r"\{([^!:,}]*)(?:![rsa])?(.*)\}")
_SAME_TYPE = {"i": "d", "u": "d", "r": "s"}
_COUNT_NAME = lazy(r"count|num|total|amount|quantity|^n$", re.IGNORECASE)


class Slot(NamedTuple):
    text: str
    start: int
    end: int
    family: str
    name: str
    """The argument's name or number; empty when only its order says which it is."""
    form: str = ""
    """How the value is written, such as `.2f`."""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.family, self.name, self.form

    @property
    def may_be_count(self) -> bool:
        return self.form == "d" or self.text == "%n" or bool(_COUNT_NAME.search(self.name))


class Syntax(NamedTuple):
    printf: str
    """The pattern of a bare conversion, which is stricter when nothing declares printf."""
    numbered: bool
    rarer: str
    """More patterns of template variables, each with `|` before it."""
    fields: bool
    declared: bool
    """Whether the text is sure to pass through printf."""
    positional: bool
    """Whether the program is sure to understand `%2$s`."""


def syntax(pair: Pair) -> Syntax:
    source = pair.segment.src + "\n" + (pair.segment.other_src or "")
    return _syntax(
        tuple(pair.segment.syntax or ()),
        bool(_DATE_FORMAT.search(source)),
        pair.src_lang not in _PERCENT_FIRST and bool(_NUMBERED.search(source)),
        "".join([f"|{form}" for sign, form in _RARER if sign.search(source)]),
    )


@lru_cache(maxsize=256)
def _syntax(stated: tuple[str, ...], has_date: bool, has_numbered: bool, rarer: str) -> Syntax:
    flags = set(stated)
    declared = not flags.isdisjoint(_PRINTF_FLAGS)
    denied = any(flag.removeprefix("no-") in _PRINTF_FLAGS for flag in flags)
    if has_date or (denied and not declared):
        printf, declared = "", False  # A date format is rightly rewritten for each locale.
    elif declared:
        printf = f"%{literals.CONVERSION}"
    else:
        # "20%off" and "%complete" are prose, but "%dms" and "%sName" are not.
        printf = rf"(?<![0-9])(?<![0-9][ \u00a0\u202f](?=%[^sd@]))%{literals.CONVERSION}"
        printf += r"(?:(?<=[sd@])|(?![a-z]{2}))"
    numbered = not flags.isdisjoint(_NUMBERED_FLAGS) or (has_numbered and not declared)
    fields = not any(flag.startswith("no-") and "brace" in flag for flag in flags)
    return Syntax(printf, numbered, rarer, fields, declared, bool(flags & _POSITIONAL_FLAGS))


@cache
def _pattern(rules: Syntax) -> re.Pattern[str]:
    never = "(?!)"
    families = {
        "skip": f"%%|{literals.URL}",
        "template": literals.TEMPLATE + rules.rarer,
        "printf": f"{literals.NAMED_PRINTF}|{rules.printf or never}",
        "numbered": _NUMBERED.pattern if rules.numbered else never,
        "field": literals.FIELD if rules.fields else never,
    }
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in families.items()))


@lru_cache(maxsize=1024)
def _name_and_form(text: str, family: str) -> tuple[str, str]:
    name, form = "".join(text.split()), ""
    if family == "printf" and (parts := _PRINTF_PARTS.fullmatch(text)):
        name = parts[1] or parts[2] or parts[3] or ""
        form = (parts[4] or "") + _SAME_TYPE.get(parts[5], parts[5])
    elif family == "field" and (parts := _FIELD_PARTS.fullmatch(text)):
        # A date's pattern belongs to the locale; a number's precision belongs to the program.
        precision = re.fullmatch(r":,?(\.\d+[fe%])", parts[2])
        name, form = parts[1], precision[1] if precision else ""
    elif family == "numbered":
        name = name.replace("L", "")
    return name, form


def read(text: str, rules: Syntax, *, in_icu: bool = False) -> list[Slot]:
    if in_icu:
        text = literals.blank(text, icu.parse(text).skeleton)
    return [
        Slot(match[0], *match.span(), family, *_name_and_form(match[0], family))
        for match in _pattern(rules).finditer(text)
        if (family := match.lastgroup) and family != "skip"
    ]


def lookalikes(text: str, lost: list[Slot], source: str) -> list[Slot]:
    """What has the shape of a lost placeholder but is none, such as `{user name}` or `｛名前｝`."""
    found = {
        match.span(): Slot(match[0], *match.span(), family, (match[1] or "").strip())
        for family in sorted({slot.family for slot in lost} & _LOOKALIKES.keys())
        for match in islice(_LOOKALIKES[family].finditer(text), 20)
        if match[0] not in source
    }
    return list(found.values())


def numbered_in_order(slots: list[Slot], families: set[str]) -> list[Slot]:
    """Give `%s %s` the names of `%1$s %2$s`, and `{} {}` those of `{0} {1}`."""
    following = {"printf": 1, "field": 0}
    named = []
    for slot in slots:
        if not slot.name and slot.family in families:
            slot = slot._replace(name=str(following[slot.family]))
            following[slot.family] += 1
        named.append(slot)
    return named
