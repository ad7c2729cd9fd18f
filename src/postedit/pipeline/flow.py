"""read → detect → propose → verify → write, one chunk of segments at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from postedit.detect.detector import Detector, Document, Examined, Place
from postedit.segment import Case, Result

Examiner = Callable[[Iterable[Document]], Iterator[tuple[Place, Examined]]]
"""Does the work of detection, here or elsewhere, and keeps the order."""

# Large enough to fill the encoder's batches. The first is smaller, so that the encoder and the
# LLM start early.
_FIRST_CHUNK, _CHUNK, _CHUNK_CHARACTERS = 128, 1024, 240_000
_LONG, _LONG_WEIGHT = 600, 12
"""Long segments are aligned before their chunk starts, and gain nothing from a large one."""
_AHEAD_FOR_HELPERS = 16
"""Chunks enough to keep them busy while this process learns from a long document."""


def places_of(documents: Iterable[Document]) -> Iterator[Place]:
    return ((document, at) for document in documents for at in range(len(document.segments)))


def _chunks(places: Iterable[Place]) -> Iterator[list[Place]]:
    chunk: list[Place] = []
    size, limit = 0, _FIRST_CHUNK
    for document, position in places:
        chunk.append((document, position))
        segment = document.segments[position]
        length = len(segment.src) + len(segment.mt)
        size += length * _LONG_WEIGHT if length > _LONG else length
        if len(chunk) == limit or size > _CHUNK_CHARACTERS:
            yield chunk
            chunk, size, limit = [], 0, _CHUNK
    if chunk:
        yield chunk


def examine(detector: Detector, places: Iterable[Place]) -> Iterator[tuple[Place, Examined]]:
    """Each chunk is started before the one ahead of it is collected, so the encoder never idles."""
    running: deque[Iterable[tuple[Place, Examined]]] = deque()
    for chunk in _chunks(places):
        running.append(zip(chunk, detector.examine(chunk), strict=True))
        if len(running) > (_AHEAD_FOR_HELPERS if detector.sharing.is_helped else 1):
            yield from running.popleft()
    while running:
        yield from running.popleft()


class Flow:
    """Detection as a stream, with the way back from a case to its document."""

    def __init__(self, detector: Detector, edit_approved: bool, elsewhere: Examiner | None) -> None:
        self._detector, self._edit_approved = detector, edit_approved
        self._examine = elsewhere or (lambda documents: examine(detector, places_of(documents)))
        self._waiting: deque[Document] = deque()
        self._documents: dict[int, Document] = {}

    def _checked(self, documents: Iterable[Document]) -> Iterator[tuple[Place, Result]]:
        for (document, position), examined in self._examine(documents):
            result = self._detector.conclude(document.pairs[position], examined)
            approved = result.segment.state == "approved" and result.status != "skipped"
            asked = self._edit_approved and approved
            yield (document, position), replace(result, editable=True) if asked else result

    def results(self, documents: Iterable[Document]) -> Iterator[Result]:
        return (result for _, result in self._checked(documents))

    def through(
        self, documents: Iterable[Document], stages: Callable[[Iterator[Case]], Iterable[Result]]
    ) -> Iterator[Result]:
        """The results of later stages, which take cases and keep their order."""

        def cases() -> Iterator[Case]:
            for (document, position), result in self._checked(documents):
                self._documents[id(document.segments)] = document
                self._waiting.append(document)
                yield self._detector.case((document, position), result)

        for result in stages(cases()):
            document = self._waiting.popleft()
            if not self._waiting or self._waiting[0] is not document:
                del self._documents[id(document.segments)]
            yield result

    def recheck(self, proposals: Sequence[tuple[Case, str]]) -> list[Result]:
        places = [(self._documents[id(case.document)], case.position) for case, _ in proposals]
        return self._detector.recheck(places, [output for _, output in proposals])
