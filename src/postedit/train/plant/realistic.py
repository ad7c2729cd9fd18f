"""Our recipe: segments of one or more sentences, with none to three realistic errors."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random

from postedit.train.plant.aligned import MT, SRC, Aligned
from postedit.train.plant.draft import Draft
from postedit.train.plant.operations import CONTROLS, ERRORS, Operation, misname, spoil_sentence
from postedit.train.plant.planted import CONTROL, GAP, Planted, Span

_NEAR = 40
_TRIES = 6
_ERROR_COUNTS = (0, 0, 0, 1, 1, 1, 1, 1, 2, 3)
_SHORT = 25
"""Characters below which a source is a label, and is never joined to the next."""
_RUN_ON = {".": ";", "。": "、"}


def plant_realistic(pairs: Sequence[Aligned], seed: int = 0) -> Iterator[Planted]:
    """One segment for each pair. Consecutive pairs of one language pair may lend and be joined."""
    for _, group in groupby(pairs, key=lambda pair: pair.languages):
        run = list(group)
        for at, pair in enumerate(run):
            yield _segment(run, at, Random(f"{seed} {at} {pair.texts}"))


def _segment(pairs: Sequence[Aligned], at: int, rng: Random) -> Planted:
    count = rng.choice([1] * 9 + [2, 2, 3, rng.randint(3, 7)])
    if len(pairs[at].texts[SRC]) < _SHORT:
        count = 1
    near = pairs[max(0, at - _NEAR) : at + _NEAR]
    # Joining two documents would let one's sentences into the other's held-out part.
    joined = [pair for pair in pairs[at : at + count] if pair.segment.doc == pairs[at].segment.doc]
    drafts = [Draft(pair, rng, near) for pair in joined]
    alone = len(drafts) == 1
    if alone and rng.random() < 0.03 and (fragment := _fragment(drafts[0])):
        return fragment
    for _ in range(rng.choice(_ERROR_COUNTS)):
        draft = rng.choice(drafts)
        if alone and len(draft.words[SRC]) <= 3 and rng.random() < 0.7:
            misname(draft)
        elif rng.random() < (0.03 if alone else 0.3):
            spoil_sentence(draft, among_others=not alone)
        else:
            _attempt(draft, ERRORS, choices=2)
    if rng.random() < 0.2:
        _attempt(rng.choice(drafts), CONTROLS, choices=1)
    return _finished(drafts, run_on=rng.random() < 0.3)


def _attempt(draft: Draft, weights: Mapping[Operation, float], choices: int) -> bool:
    operations = draft.rng.choices(list(weights), list(weights.values()), k=choices)
    return any(operation(draft) for operation in operations for _ in range(_TRIES))


def _fragment(draft: Draft) -> Planted | None:
    """A heading or a button: one aligned phrase, rightly translated or not."""
    found, donor = draft.phrase(MT, 6), draft.donor()
    if not found:
        return None
    source, right = draft.text(SRC, found.other), draft.text(MT, found.own)
    segment = replace(draft.pair.segment, src=source, mt=right)
    other = donor.phrase(MT, 6) if draft.rng.random() < 0.3 else None
    wrong = donor.text(MT, other.own) if other else right
    if wrong.lower() == right.lower():
        return Planted(segment, ref=right)
    return Planted(
        replace(segment, mt=wrong),
        spans=(Span(0, len(wrong), "mistranslation"),),
        src_spans=(Span(0, len(source), "mistranslation"),),
        ref=right,
        category="mistranslation",
    )


def _joined(
    parts: Sequence[tuple[str, list[Span]]], space: str, run_on: bool
) -> tuple[str, list[Span]]:
    """With `run_on`, sentences become the clauses of one, as in a patent claim."""
    text, spans = "", []
    for part, marks in parts:
        if text and part:
            text = text[:-1] + (_RUN_ON.get(text[-1], text[-1]) if run_on else text[-1]) + space
        spans += [Span(start + len(text), end + len(text), kind) for start, end, kind in marks]
        text += part
    return text, spans


def _finished(drafts: Sequence[Draft], run_on: bool) -> Planted:
    (source, src_spans), (target, marks) = (
        _joined([draft.render(side) for draft in drafts], drafts[0].lexicon(side).space, run_on)
        for side in (SRC, MT)
    )
    spans = tuple(span for span in marks if span.kind not in (GAP, CONTROL))
    right, _ = _joined([(d.texts[MT], []) for d in drafts], drafts[0].lexicon(MT).space, run_on)
    return Planted(
        replace(drafts[0].pair.segment, src=source, mt=target),
        spans=spans,
        src_spans=tuple(src_spans),
        gaps=tuple(span.start for span in marks if span.kind == GAP),
        controls=tuple((span.start, span.end) for span in marks if span.kind == CONTROL),
        ref=None if any(draft.changed(SRC) for draft in drafts) else right,
        category=",".join(sorted({span.kind for span in (*spans, *src_spans)})),
    )
