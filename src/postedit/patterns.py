"""Regular expressions that are compiled only if a job needs them."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, cast

compiled: Callable[[str], re.Pattern[str]] = cache(re.compile)
"""For a pattern from a table. The cache of `re` is slower, and forgets."""


_METHODS = ("search", "match", "fullmatch", "findall", "finditer", "split", "sub")


class _Compiled:
    """Holds a compiled pattern's methods."""


class _Waiting:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        if name not in _METHODS:
            raise AttributeError(name)
        real = re.compile(self.pattern, self._flags)
        for method in _METHODS:
            setattr(self, method, getattr(real, method))
        # Every look-up is slower in a class that has `__getattr__`.
        self.__class__ = _Compiled  # type: ignore[assignment]
        return getattr(real, name)


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Stands in for a compiled pattern. A job uses few of them, and each takes a while."""
    return cast("re.Pattern[str]", _Waiting(pattern, flags))
