"""One run of `check` or `fix`, from its options to its summary."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing
from itertools import chain
from typing import Literal

from postedit import __version__, languages
from postedit.chat import Chat
from postedit.detect.detector import Detector, Document
from postedit.formats import MissingLanguage, read_glossary
from postedit.llm import connect
from postedit.options.cluster import ClusterOptions
from postedit.options.detection import DetectOptions
from postedit.options.files import ReadOptions, WriteOptions
from postedit.options.groups import GROUPS
from postedit.options.idle import refuse_idle
from postedit.options.llm import CorrectOptions, LlmOptions
from postedit.options.output import OutputOptions
from postedit.options.values import as_flags, build, refuse_unknown
from postedit.pipeline import destinations, inputs
from postedit.pipeline.flow import Examiner, Flow
from postedit.pipeline.jobs import Jobs
from postedit.pipeline.reports import Reports
from postedit.run import Summary, Tally
from postedit.segment import Case, Result, Term


class Runner:
    def __init__(
        self,
        command: Literal["check", "fix"],
        given: inputs.Inputs,
        options: Mapping[str, object],
        keep_going: bool = False,
    ) -> None:
        refuse_unknown(options, GROUPS[command])
        refuse_idle(command, options)
        self._command = command
        self._read, self._detect = build(ReadOptions, options), build(DetectOptions, options)
        self._llm, self._correct = build(LlmOptions, options), build(CorrectOptions, options)
        self._cluster = ClusterOptions.of(options)
        self._out = out = build(OutputOptions, options)
        languages.normalise(self._read.src_lang)
        languages.normalise(self._read.tgt_lang)
        aids = self._read.source, self._detect.glossary, self._detect.ignore, *self._llm.batch_in
        aside = [*filter(None, aids), *destinations.earlier_outputs(out)]
        self._paths, self._rows = inputs.sort_out(given, aside)
        self._reports = Reports(out)
        outputs = destinations.settle(command, self._paths, aids, out, self._llm)
        write = build(WriteOptions, options)
        self._jobs = Jobs(self._paths, outputs, self._read, write, out, keep_going)
        self._unnamed: set[tuple[str, str]] = set()
        self.total: int | None = None
        """How many segments there are, once that is known."""

    def _terms(self, src_lang: str, tgt_lang: str) -> list[Term]:
        assert self._detect.glossary is not None
        try:
            return read_glossary(self._detect.glossary, src_lang, tgt_lang)
        except MissingLanguage as error:
            # Of a folder's many languages, a glossary may well cover only some.
            if len(self._paths) < 2:
                raise
            self._jobs.notices.append(f"Some terms were not checked. {error}")
            return []

    def _documents(self) -> Iterator[Document]:
        sources = [inputs.from_rows(self._rows, self._read), *map(self._jobs.segments, self._paths)]
        stream, self.total = inputs.read_ahead(chain.from_iterable(map(inputs.documents, sources)))
        for document in stream:
            named = inputs.with_languages(document)
            if not (document[0].src_lang and document[0].tgt_lang):
                self._unnamed.add((named[0].src_lang, named[0].tgt_lang))
            yield Document(named, self._detect)

    def _workers(self, detector: Detector, stack: ExitStack) -> Examiner | None:
        if self._cluster.ray is None:
            sizes = (path.stat().st_size for path in self._paths if path.is_file())
            detector.sharing.expect(sum(sizes))
            return None
        from postedit.pipeline.cluster import Cluster

        cluster = Cluster(self._cluster.ray, self._detect, detector.signature, self._terms)
        return stack.enter_context(closing(cluster)).examine

    def _results(
        self, detector: Detector, workers: Examiner | None, chat: Chat | None
    ) -> tuple[Iterator[Result], list[str]]:
        """The stream of results, and the signatures of the stages after detection."""
        flow = Flow(detector, self._correct.edit_approved, workers)
        if self._command == "check" and not self._llm.judge:
            return flow.results(self._documents()), []
        judge = corrector = None
        if self._llm.judge:
            from postedit.detect.judge import Judge

            assert chat is not None
            judge = Judge(self._llm, chat)
        if self._command == "fix":
            from postedit.correct import Corrector

            corrector = Corrector(self._correct, chat, flow.recheck, self._jobs.refusal)

        def stages(cases: Iterator[Case]) -> Iterator[Result]:
            judged = map(detector.sift, judge.run(cases)) if judge else cases
            return corrector.run(judged) if corrector else (case.result for case in judged)

        signatures = [stage.signature for stage in (chat, judge, corrector) if stage]
        return flow.through(self._documents(), stages), signatures

    def _notices(self, detector: Detector, chat: Chat | None) -> list[str]:
        notices = [*self._jobs.notices, *(chat.notices() if chat else ())]
        if self._unnamed:
            (src, tgt), *others = self._unnamed
            taken = f", so {src} to {tgt} was inferred" if src and tgt and not others else ""
            notices.append(
                f"The input does not name both its languages{taken}. "
                "Give --src-lang and --tgt-lang for the most exact checks."
            )
        if detector.silenced:
            notices.append(f"Findings left out by the ignore list: {detector.silenced}.")
        return list(dict.fromkeys(notices))

    def run(self, receive: Callable[[Result], object]) -> Summary:
        """Do the work, handing over each result in input order."""
        started, tally = time.monotonic(), Tally()
        with ExitStack() as stack:
            asks = self._command == "fix" or self._llm.judge
            chat = stack.enter_context(connect(self._llm, self._detect.cache)) if asks else None
            detector = stack.enter_context(closing(Detector(self._detect, self._terms)))
            report = stack.enter_context(self._reports.receiving())
            results, signatures = self._results(detector, self._workers(detector, stack), chat)
            for result in results:
                tally.add(result)
                self._jobs.add(result)
                report(result)
                receive(result)
            self._jobs.flush()
        summary = Summary(
            self._command,
            tally,
            "|".join(filter(None, [f"postedit:{__version__}", detector.signature, *signatures])),
            tuple(self._paths),
            (*self._jobs.written.values(), *self._reports.paths),
            chat.usage() if chat else None,
            time.monotonic() - started,
            tuple(self._notices(detector, chat)),
            as_flags(self._read),
            tuple(self._jobs.unread),
            as_flags(self._detect),
            self._jobs.written,
        )
        self._reports.finish(summary)
        return summary
