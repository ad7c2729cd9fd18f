"""A second process that runs the rules, and both ends of the pipe to it.

It is a fresh interpreter, since forking a program with threads is unsafe, and `multiprocessing`
would run a library caller's script again. It ends when its input closes, however its parent ended.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock

from postedit.detect import rules
from postedit.detect.assessment import CONTENT, content
from postedit.detect.pair import Pair
from postedit.segment import Finding, Segment

_REPLY = b"postedit's reply\n"
"""Goes before each one, since a debugger or a site's start-up script may print to the same pipe."""


def findings(pairs: Sequence[Pair]) -> Iterator[list[Finding]]:
    """What the rules find in each pair. Their proofs serve only to overrule an encoder."""
    for outcomes in rules.check_all(pairs):
        yield [outcome for outcome in outcomes if isinstance(outcome, Finding)]


def can_start() -> bool:
    """In a frozen or embedding program, `sys.executable` is that program."""
    return not hasattr(sys, "frozen") and Path(sys.executable or "").name.lower().startswith("py")


class Helper:
    def __init__(self) -> None:
        # -P keeps the working folder, which may have come from a client, off the import path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path)))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._writing, self._reading = Lock(), Lock()

    def findings(self, pairs: Sequence[Pair]) -> list[list[Finding]] | None:
        """None if it cannot do the work. A second thread may ask while the first one waits."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            request = pickle.dumps([content(pair.segment) for pair in pairs])
            with self._writing:
                requests.write(request)
                requests.flush()
                self._reading.acquire()  # Replies come in the order of the requests.
            try:
                while (line := replies.readline()) and not line.endswith(_REPLY):
                    pass
                found: list[list[Finding]] = pickle.load(replies)
            finally:
                self._reading.release()
        except Exception:  # Pickle may raise anything, and the caller then does the work itself.
            self._process.kill()
            return None
        return found

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass


def _serve() -> None:
    gc.set_threshold(200_000)  # The rules make few cycles.
    with suppress(EOFError):
        while rows := pickle.load(sys.stdin.buffer):
            pairs = [Pair(Segment(**dict(zip(CONTENT, row, strict=True)))) for row in rows]
            sys.stdout.buffer.write(_REPLY + pickle.dumps(list(findings(pairs))))
            sys.stdout.buffer.flush()


# Another installed copy of postedit might have other rules.
if __name__ == "__main__" and sys.argv[1] == __file__:
    _serve()
