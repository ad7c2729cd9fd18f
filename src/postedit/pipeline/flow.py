"""read → detect → propose → verify → write, one chunk of segments at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from postedit.detect.detector import Detector, Document, Place
from postedit.segment import Case, Result

# Large enough to fill the encoder's batches. The first are smaller, so that the progress bar and
# the LLM start early.
_FIRST_CHUNK, _CHUNK, _CHUNK_CHARACTERS = 64, 512, 150_000


def _chunks(documents: Iterable[Document]) -> Iterator[list[Place]]:
    chunk: list[Place] = []
    size, limit = 0, _FIRST_CHUNK
    for document in documents:
        for position, segment in enumerate(document.segments):
            chunk.append((document, position))
            size += len(segment.src) + len(segment.mt)
            if len(chunk) == limit or size > _CHUNK_CHARACTERS:
                yield chunk
                chunk, size, limit = [], 0, min(2 * limit, _CHUNK)
    if chunk:
        yield chunk


class Flow:
    """Detection as a stream, with the way back from a case to its document."""

    def __init__(self, detector: Detector, edit_approved: bool) -> None:
        self._detector, self._edit_approved = detector, edit_approved
        self._waiting: deque[Document] = deque()
        self._documents: dict[int, Document] = {}

    def _checked(self, documents: Iterable[Document]) -> Iterator[tuple[Place, Result]]:
        for chunk in _chunks(documents):
            for place, result in zip(chunk, self._detector.check(chunk), strict=True):
                approved = result.segment.state == "approved" and result.status != "skipped"
                asked = self._edit_approved and approved
                yield place, replace(result, editable=True) if asked else result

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
        return self._detector.check(places, [output for _, output in proposals])
