"""A file's changes, gathered until its last result is in."""

import pickle
import sqlite3
from collections.abc import Iterator, Mapping

from postedit.errors import PosteditError
from postedit.formats import Change

_HELD_CHARACTERS = 20_000_000
_OVERHEAD = 200
"""What a change or a note takes besides its text, counted as characters."""


class Changes(Mapping[str, Change]):
    """In memory at first, and then on disk: a file may have millions."""

    def __init__(self) -> None:
        self._held: dict[str, Change] = {}
        self._size = self._count = 0
        self._overflow: sqlite3.Connection | None = None

    def add(self, id: str, change: Change) -> None:
        self._count += 1
        if self._size < _HELD_CHARACTERS:
            self._held[id] = change
            texts = change.output or "", *change.reasons, *(note.text for note in change.notes)
            self._size += sum(len(text) + _OVERHEAD for text in texts)
            return
        try:
            if self._overflow is None:
                # With no name, SQLite keeps a private temporary file and a small cache.
                self._overflow = sqlite3.connect("")
                self._overflow.execute("CREATE TABLE changes (id BLOB PRIMARY KEY, change BLOB)")
            row = id.encode(errors="surrogatepass"), pickle.dumps(change)
            self._overflow.execute("INSERT INTO changes VALUES (?, ?)", row)
        except sqlite3.Error as error:
            raise PosteditError(
                f"Cannot keep the changes in a temporary file: {error}. "
                "Free some space, or set TMPDIR to another folder."
            ) from error

    def __getitem__(self, id: str) -> Change:
        if self._overflow is None or id in self._held:
            return self._held[id]
        query = "SELECT change FROM changes WHERE id = ?"
        for (stored,) in self._overflow.execute(query, (id.encode(errors="surrogatepass"),)):
            change: Change = pickle.loads(stored)
            return change
        raise KeyError(id)

    def __iter__(self) -> Iterator[str]:
        yield from self._held
        for (id,) in self._overflow.execute("SELECT id FROM changes") if self._overflow else ():
            yield id.decode(errors="surrogatepass")

    def __len__(self) -> int:
        return self._count

    def close(self) -> None:
        if self._overflow:
            self._overflow.close()
