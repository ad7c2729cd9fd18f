"""With no encoder, the cores that it would use run the rules of a large job.

This process keeps the checks across a document, which are about half of the work. It takes back
any rules that would make it wait, or that a helper failed to run.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import chain

from postedit.detect import helper
from postedit.detect.assessment import Assessment
from postedit.detect.pair import Pair
from postedit.segment import Finding

_WORTH_SHARING = 150_000
"""Characters. A smaller job is done by the time that a helper has started."""
_MOST_HELPERS = 2
"""More would only wait for this process."""
_SHARE = 512

Found = list[list[Finding]]


class _Share:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = pairs
        self.offer: Future[Found | None] | None = None
        self.found: Found | None = None

    def take_back(self) -> None:
        """Do the work here, unless a helper has begun it."""
        if self.found is None and (self.offer is None or self.offer.cancel()):
            self.found = list(helper.findings(self.pairs))


class Sharing:
    def __init__(self, spare_cores: int) -> None:
        self._spare = min(_MOST_HELPERS, spare_cores)
        self._characters = 0
        self._helpers: deque[tuple[helper.Helper, ThreadPoolExecutor]] = deque()
        self._shares: deque[_Share] = deque()
        self._stack = ExitStack()

    @property
    def is_helped(self) -> bool:
        """Whether helpers are running, and so need work long before it is collected."""
        return bool(self._helpers)

    def expect(self, characters: int) -> None:
        """Start the helpers if a job of this size needs them."""
        if characters < _WORTH_SHARING or self._helpers or not helper.can_start():
            return
        with suppress(OSError):
            for _ in range(self._spare):
                # Two requests at a time, so that the next is there when one is answered.
                threads, started = self._stack.enter_context(ThreadPoolExecutor(2)), helper.Helper()
                self._stack.callback(started.close)
                self._stack.callback(threads.shutdown, wait=False, cancel_futures=True)
                self._helpers.append((started, threads))

    def assess(self, pairs: Sequence[Pair]) -> Iterator[Assessment]:
        """The rules' findings. The helpers start at once, and the iterator waits for them."""
        self._characters += sum(len(pair.src) + len(pair.mt) for pair in pairs)
        self.expect(self._characters)
        shares = [_Share(pairs[start : start + _SHARE]) for start in range(0, len(pairs), _SHARE)]
        for share in shares if self._helpers else ():
            self._helpers.rotate()
            process, threads = self._helpers[0]
            with suppress(RuntimeError):  # No thread can be had, or the main one has ended.
                share.offer = threads.submit(process.findings, share.pairs)
                self._shares.append(share)
        return map(Assessment.of, chain.from_iterable(map(self._collect, shares)))

    def _collect(self, share: _Share) -> Found:
        share.take_back()
        if share.offer:
            self._shares.remove(share)
            for later in self._shares:
                if share.offer.done():
                    break
                later.take_back()
            if share.found is None:
                share.found = share.offer.result()
        return share.found or list(helper.findings(share.pairs))

    def close(self) -> None:
        self._stack.close()
