"""Segment ids that are unique in a file of any length."""

import sqlite3

_HELD_IN_MEMORY = 200_000


class UniqueIds:
    """Gives each row its own id. A repeat gains its position in the file: `7#12`."""

    def __init__(self) -> None:
        self._position = 0
        self._unnamed = 0
        """How many rows at the top had no id. Theirs are 1, 2, 3…, which need no storing."""
        self._taken: set[str] = set()
        self._overflow: sqlite3.Connection | None = None

    def next(self, wanted: str = "") -> str:
        """The next row's id: the file's own if it has one, or else its position from 1."""
        self._position += 1
        if not wanted and self._unnamed == self._position - 1:
            self._unnamed = self._position
            return str(self._position)
        name = wanted or str(self._position)
        while not self._claim(name):
            name = f"{name}#{self._position}"
        return name

    def close(self) -> None:
        if self._overflow:
            self._overflow.close()

    def _claim(self, name: str) -> bool:
        if name in self._taken or (self._unnamed and self._is_early_position(name)):
            return False
        if len(self._taken) < _HELD_IN_MEMORY:
            self._taken.add(name)
            return True
        if self._overflow is None:
            # With no name, SQLite keeps a private temporary file and a small cache.
            self._overflow = sqlite3.connect("", check_same_thread=False)
            self._overflow.execute("CREATE TABLE ids (name TEXT PRIMARY KEY) WITHOUT ROWID")
        return self._overflow.execute("INSERT OR IGNORE INTO ids VALUES (?)", (name,)).rowcount > 0

    def _is_early_position(self, name: str) -> bool:
        is_position = name.isascii() and name.isdigit() and name[0] != "0" and len(name) < 19
        return is_position and int(name) <= self._unnamed
