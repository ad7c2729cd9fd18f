"""Which counts each plural form of a PO entry serves, and so which source it translates."""

import gettext
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

_FORMULA = re.compile(r"nplurals\s*=\s*([0-9]{1,3})\s*;\s*plural\s*=\s*([^;]+)")
# Some languages have a form only for millions.
_COUNTS = (*range(1000), 1_000_000, 2_000_000)
_KEPT = 4


@lru_cache(maxsize=64)
def counts_by_form(plural_forms: str, language: str, forms: int) -> list[tuple[int, ...] | None]:
    """The first few counts of each form, by the header's formula or else the language's."""
    for declaration in _declarations(plural_forms, language):
        match = _FORMULA.search(declaration)
        if match is None or int(match[1]) != forms:
            continue
        try:
            select = gettext.c2py(match[2].strip())
            chosen = [select(count) for count in _COUNTS]
        except (ValueError, ArithmeticError, RecursionError):
            continue
        return [
            tuple(n for n, index in zip(_COUNTS, chosen, strict=True) if index == form)[:_KEPT]
            or None
            for form in range(forms)
        ]
    return [None] * forms


def takes_singular(form: int, counts: tuple[int, ...] | None, singular: str, plural: str) -> bool:
    if counts is None:
        return form == 0
    if 1 not in counts or 2 in counts:
        return False
    # Russian's first form also serves 21, so it cannot translate a singular that says "One".
    shows_count = sum(map(singular.count, "%{")) >= sum(map(plural.count, "%{"))
    return max(counts) == 1 or shows_count


def _declarations(plural_forms: str, language: str) -> Iterator[str]:
    yield plural_forms
    from babel import UnknownLocaleError
    from babel.messages.plurals import get_plural

    with suppress(UnknownLocaleError, ValueError):
        yield get_plural(language.replace("-", "_") or "en").plural_forms
    yield "nplurals=2; plural=n != 1"
    yield "nplurals=1; plural=0"
