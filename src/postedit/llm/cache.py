"""Replies that were paid for, kept so that no run pays for them again."""

import hashlib
import json
import sqlite3
import threading

from postedit.chat import Request
from postedit.errors import PosteditError
from postedit.llm.endpoint import Endpoint
from postedit.options.llm import LlmOptions
from postedit.storage import cache_folder

VERSION = 1


class ReplyCache:
    """Holds each reply under a hash of its prompt: no prompt, address or key is stored."""

    def __init__(self, endpoint: Endpoint, options: LlmOptions) -> None:
        self.path = cache_folder("replies") / "replies.sqlite"
        self.trouble: str | None = None
        self._scope = [endpoint.url, endpoint.model, options.temperature or 0.0, options.top_p]
        self._lock = threading.Lock()
        try:
            self.path.touch(0o600)
            self._db = sqlite3.connect(
                self.path, timeout=30, isolation_level=None, check_same_thread=False
            )
            version = self._prepare()
        except (OSError, sqlite3.Error) as error:
            raise PosteditError(
                f"Cannot use the reply cache {self.path}: {error}. "
                "Run `postedit cache clear`, or add --no-cache."
            ) from error
        if version > VERSION:
            self._db.close()
            raise PosteditError(
                f"The reply cache {self.path} has format {version}, and this postedit reads "
                f"{VERSION}. Upgrade postedit, or add --no-cache."
            )

    def _prepare(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version == 0:
            self._db.execute("CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, text TEXT)")
            self._db.execute(f"PRAGMA user_version = {VERSION}")
        return version

    def _key(self, request: Request) -> str:
        identity = json.dumps([*self._scope, request.system, request.user])
        return hashlib.sha256(identity.encode()).hexdigest()

    def _execute(self, statement: str, *values: str) -> list[tuple[str]]:
        # A full disk must not cost the run the replies that it has already paid for.
        try:
            with self._lock:
                return self._db.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            self.trouble = (
                f"The reply cache {self.path} failed ({error}), so a rerun may pay again."
            )
            return []

    def get(self, request: Request) -> str | None:
        rows = self._execute("SELECT text FROM replies WHERE key = ?", self._key(request))
        return rows[0][0] if rows and request.readable(rows[0][0]) else None

    def put(self, request: Request, text: str) -> None:
        self._execute("INSERT OR REPLACE INTO replies VALUES (?, ?)", self._key(request), text)

    def close(self) -> None:
        with self._lock:
            self._db.close()
