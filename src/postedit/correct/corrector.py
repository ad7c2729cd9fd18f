"""One segment's way from findings to a verified target: repairs first, then the LLM."""

import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from postedit import marks, repairs
from postedit.chat import Chat, Reply, Request, converse
from postedit.correct import edits, prompts, strategy, verify
from postedit.correct.context import Document
from postedit.correct.prompts import Prompt
from postedit.correct.replies import fit, read_choice, read_proposal
from postedit.errors import PosteditError
from postedit.options.llm import CorrectOptions, Strategy
from postedit.segment import HABIT_CHECK, Case, Finding, Rejection, Result, Segment

T = TypeVar("T")
Recheck = Callable[[Sequence[tuple[Case, str]]], list[Result]]
Refusal = Callable[[Segment, str], str | None]
Steps = Generator[Request | tuple[Case, str], Any, T]
"""Yields a request for its reply, or a case and a target for their detection."""

_REPAIR_PASSES = 3
"""A repair can uncover another, or have waited for one that it collided with."""
_CONTEXT_FRAME = 24


@dataclass(slots=True)
class _Work:
    case: Case
    document: Document
    best: Result
    """The detection of the best target so far, which is its `segment.mt`."""
    reasons: tuple[str, ...] = ()
    rejected: list[Rejection] = field(default_factory=list)
    error: str | None = None

    def result(self) -> Result:
        original, output = self.case.result, self.best.segment.mt
        result = replace(original, rejected=tuple(self.rejected))
        if output != original.segment.mt:
            left = self.best.findings
            result = replace(result, output=output, remaining=left, reasons=self.reasons)
            if original.status != "failed":
                result = replace(
                    result, status="flagged" if strategy.needs_person(left) else "fixed"
                )
        return replace(result, status="failed", error=self.error) if self.error else result


class Corrector:
    def __init__(
        self, options: CorrectOptions, chat: Chat | None, recheck: Recheck, refusal: Refusal
    ) -> None:
        if chat is None and (options.all or options.strategy != "auto"):
            flag = "--all" if options.all else "--strategy"
            raise PosteditError(f"{flag} needs an LLM. Name one with --llm, or use --batch-out.")
        self._options, self._chat = options, chat
        self._recheck, self._refusal = recheck, refusal

    @property
    def signature(self) -> str:
        if self._chat is None:
            return "strategy:repair"
        options = self._options
        prompt = str(prompts.VERSION)
        if options.instructions:
            prompt += f"+{zlib.crc32(options.instructions.encode(errors='replace')):08x}"
        return (
            f"strategy:{options.strategy}{'+all' * options.all}|context:{options.context}"
            f"|prompt:{prompt}|verify:{f'{verify.MARGIN:g}' if options.verify else 'no'}"
        )

    def run(self, cases: Iterable[Case]) -> Iterator[Result]:
        """One result for each case, in their order."""
        return converse(self._dialogues(cases), self._chat, self._recheck)

    def _dialogues(self, cases: Iterable[Case]) -> Iterator[Steps[Result]]:
        document = Document(())
        for case in cases:
            if case.document is not document.segments:
                document = Document(case.document)
            yield self._correct(_Work(case, document, case.result))

    def _correct(self, work: _Work) -> Steps[Result]:
        original = work.case.result
        if not original.editable or original.status == "skipped":
            return original
        for _ in range(_REPAIR_PASSES):
            if not (yield from self._repair(work)):
                break
        # A segment that could not be checked could not have its correction verified either.
        wanted = self._options.all or strategy.worth_a_call(work.best)
        if self._chat and wanted and original.status != "failed" and not _is_swapped(original):
            yield from self._consult(work)
        return (
            original
            if work.best is original and not (work.rejected or work.error)
            else work.result()
        )

    def _repair(self, work: _Work) -> Steps[bool]:
        before = work.best
        refused = {rejection.output for rejection in work.rejected}
        together = repairs.compatible(before.findings)
        # If the repairs fail as a whole, one bad one should not hold back the others.
        alone = [[finding] for finding in together[:4]] if len(together) > 1 else []
        for findings in [together, *alone]:
            output = repairs.repaired(before.segment.mt, findings)
            if output == before.segment.mt or output in refused:
                continue
            reason = self._unfit(work, before, output)
            if not reason:
                after = yield work.case, output
                reason = verify.broken(before, after)
                if verify.rule_penalty(after.findings) >= verify.rule_penalty(before.findings):
                    reason = reason or verify.NOT_BETTER
            if reason:
                work.rejected.append(Rejection(output, reason, "repair"))
                continue
            work.best = _with_findings(after, _still_judged(before, output, findings))
            work.reasons += tuple(dict.fromkeys(finding.message for finding in findings))
            return True
        return False

    def _unfit(self, work: _Work, before: Result, output: str) -> str | None:
        if _is_swapped(before):
            return "The sides are swapped. Check --src-lang, --tgt-lang and the columns."
        return verify.unfit(before.segment, output) or self._refusal(
            work.case.result.segment, output
        )

    def _consult(self, work: _Work) -> Steps[None]:
        repaired, repair_reasons = work.best, work.reasons
        # A team's habits mark too much to justify an edit, or to excuse one before the verifier.
        errors = tuple(f for f in repaired.findings if f.check != HABIT_CHECK)
        draft = replace(repaired, findings=errors)
        chosen = self._options.strategy
        plan: Sequence[Strategy] = strategy.plan(draft) if chosen == "auto" else [chosen]
        refused = None
        for attempt, name in enumerate(plan):
            prompt = self._prompt(work, draft, name, refused)
            reply: Reply = yield prompt.request()
            if reply.outcome != "done":
                if reply.outcome == "cut" and reply.text:
                    work.rejected.append(Rejection(reply.text, "It is cut off.", name))
                # A second try that waits for its batch round is no fault: the first was answered.
                if reply.outcome != "pending" and not (attempt and reply.outcome == "missing"):
                    work.error = f"Correction did not finish. {reply.error}"
                return
            proposal = read_proposal(reply.text, prompt.tags, draft.segment)
            assert proposal is not None
            output = fit(proposal.text, draft.segment)
            if output == draft.segment.mt:
                return  # The LLM takes the findings for a false alarm, and pressing it does harm.
            verdict = yield from self._verify(work, draft, prompt, output)
            if verdict is None:
                return
            if isinstance(verdict, str):
                work.rejected.append(Rejection(output, verdict, name))
                refused = None if verdict == verify.NOT_BETTER else verdict
                continue
            if work.best is repaired or verify.is_better(work.best, verdict):
                work.best = verdict
                work.reasons = repair_reasons + (proposal.reasons or _default_reasons(draft))
            if not self._options.verify or not strategy.needs_person(verdict.findings):
                return

    def _prompt(self, work: _Work, draft: Result, name: Strategy, refused: str | None) -> Prompt:
        options = self._options
        prompt = Prompt(
            work.case, draft.segment, draft.findings, name, options.instructions, refused=refused
        )
        if options.context == "document":
            passages = work.document.whole() if len(work.case.document) > 1 else []
            return replace(prompt, passages=passages, whole_document=True)
        if options.context == "none" or len(work.case.document) < 2:
            return prompt
        budget = options.context_tokens
        if budget is None:
            budget = prompt.request().prompt_tokens
        return replace(prompt, passages=work.document.retrieve(work.case, budget - _CONTEXT_FRAME))

    def _verify(
        self, work: _Work, draft: Result, prompt: Prompt, output: str
    ) -> Steps[Result | str | None]:
        """The detection of an accepted proposal, the reason for a refusal, or None for now."""
        reason = self._unfit(work, draft, output)
        if not reason and self._options.verify:
            reason = verify.malformed(draft, output, self._others(work, prompt, output))
        if prompt.strategy == "restricted" and edits.strays(
            draft.segment.mt, output, draft.findings
        ):
            reason = reason or "It changes text outside the marked spans."
        if reason:
            return reason
        after: Result = yield work.case, output
        judged = [f for f in draft.findings if f.by == "judge"]
        untouched = edits.carried(judged, draft.segment.mt, output)
        if edits.adds_words(draft.segment.mt, output):
            untouched = [finding for finding in untouched if finding.side == "mt"]
        if not self._options.verify:
            if after.status == "failed":
                work.error = after.error
            return _with_findings(after, untouched)
        reason = verify.broken(draft, after) or verify.trades_errors(draft, after)
        if self._options.strategy != "retranslate":
            reason = reason or verify.excessive(draft, after)
        if reason:
            return reason
        if verify.is_better(draft, after):
            return _with_findings(after, untouched)
        if not strategy.needs_person(tuple(judged)) or verify.is_worse(draft, after):
            return verify.NOT_BETTER
        preferred = yield from self._compare(work, draft.segment.mt, output)
        if preferred is None:
            return None
        return (
            _with_findings(after, untouched) if preferred else "The judge does not find it better."
        )

    def _compare(self, work: _Work, draft: str, output: str) -> Steps[bool | None]:
        """Only the judge saw the error, so only the judge can say that it is gone."""
        new_first = zlib.crc32(draft.encode(errors="replace")) % 2
        pair = (output, draft) if new_first else (draft, output)
        reply: Reply = yield prompts.comparison(work.case, *pair)
        if reply.outcome == "done":
            return read_choice(reply.text) == ("first" if new_first else "second")
        if reply.outcome != "pending":
            work.error = f"The correction could not be verified. {reply.error}"
        return None

    def _others(self, work: _Work, prompt: Prompt, output: str) -> Iterator[Segment]:
        """The segments that the proposal may have been copied from."""
        segments, here = work.case.document, work.case.position
        near = range(max(0, here - 2), min(len(segments), here + 3))
        for position in {*near, *(passage.position for passage in prompt.passages)}:
            yield segments[position]
        if twin := work.document.by_target.get(marks.strip(output).strip()):
            yield twin
        yield prompts.EXAMPLE_SEGMENT


def _is_swapped(result: Result) -> bool:
    """Its "target" may be the client's source, which no edit must bring in line with the MT."""
    return any(finding.check == "language.swapped" for finding in result.findings)


def _with_findings(result: Result, findings: Iterable[Finding]) -> Result:
    return replace(result, findings=(*result.findings, *findings))


def _still_judged(before: Result, output: str, repaired: Sequence[Finding]) -> list[Finding]:
    """Detecting again does not ask the judge, so its findings stand unless a repair met them."""
    standing = []
    for finding in (f for f in before.findings if f.by == "judge"):
        if kept := edits.carried([finding], before.segment.mt, output):
            standing += kept
        elif finding.end - finding.start > 20 + sum(f.end - f.start for f in repaired):
            standing.append(replace(finding, start=0, end=len(output), text=output))
    return standing


def _default_reasons(draft: Result) -> tuple[str, ...]:
    messages = tuple(dict.fromkeys(f.message for f in draft.findings if f.at_least("major")))
    return messages or ("The LLM changed it, and gave no reason.",)
