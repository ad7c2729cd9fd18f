"""Loops: words, phrases and sentences that the target repeats and the source does not."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial

from postedit.detect.pair import Pair
from postedit.detect.rules import circling, doubling, lexicon, scripts
from postedit.detect.rules.extent import size
from postedit.detect.rules.tandem import BY_CHARACTER, PAUSE, Run, Tokens
from postedit.patterns import lazy
from postedit.segment import Edit, Finding

# Laughter and drawn-out sounds are written as long as the writer likes.
_SOUNDS = lazy(
    r"[ーぁぃぅぇぉっッあいうえおはハふフへヘほホもアァ哈呵嘿嘻啊哦嗯呜하히호흐아오우와으\W]+"
    r"|(?:[hjх][aeioаи]|[aeo]h|la|na|no|oh|bla|blah|ww|\W)+"
)
_KANA = lazy(f"[{scripts.RANGES['Kana']}ー]+")
# A mimetic word is written solid and takes no ending: 보글보글 보글보글 끓는다.
_KOREAN_SOUND = lazy(r"([가-힣]{2})\1(?: ?\1){1,2}+(?![가-힣]| \1)")
_STOP = lazy(r"[.!?。।]+(?:\s|$)|。")


def _joined(tokens: Tokens, run: Run, lang: str) -> bool:
    """Whether the remainder is one more copy, short only of the comma or "and" between them."""
    if not run.remainder:
        return False
    link = [
        t for t in tokens.items[run.start + run.remainder : run.start + run.period] if t != PAUSE
    ]
    if not link:
        return run.copies > 1
    ends_clause = tokens.items[min(run.end, len(tokens.items) - 1)][0] == PAUSE
    joins = "".join(link) in lexicon.word_set(lang, "connectors")
    return joins and (run.copies > 1 or (ends_clause and run.remainder > 1))


def _is_loop(pair: Pair, tokens: Tokens, run: Run, copies: int) -> bool:
    lang, unit = pair.tgt_lang, tokens.items[run.start : run.start + run.period]
    words = [token for token in unit if token[0].isalpha()]
    if copies < 2 or not words:
        return False
    if copies == 2 and run.period == 1 and not BY_CHARACTER.match(words[0]):
        return "\n" not in tokens.between(run.start, run.end) and doubling.is_slip_of_word(
            pair, tokens, run
        )
    if copies < 12 and _SOUNDS.fullmatch("".join(unit)):
        return False
    if "\n" in tokens.between(run.start, run.end) and len(words) < 4 and copies < 4:
        return False  # A heading and the first words under it.
    weight = size("".join(words))
    if copies == 2 and PAUSE in unit:
        # "…on the shaft, the shaft having…" is prose: a doubled clause starts and ends as one.
        whole = unit[-1] == PAUSE if run.start == 0 else unit[0] == PAUSE and run.remainder > 0
        is_echo = unit[-1] == PAUSE and run.end == len(tokens.items) and weight > 13
        if not (whole or is_echo) and PAUSE in (unit[0], unit[-1]):
            return False
    if BY_CHARACTER.match(words[0]):
        if copies == 2:
            return doubling.is_slip_of_characters(pair, tokens, run, "".join(words))
        if _KOREAN_SOUND.match(tokens.text, tokens.spans[run.start][0]) and len(words) == 2:
            return False
        brief = len(words) == 1 or (
            len(words) < 4 and PAUSE not in unit and _KANA.fullmatch("".join(words))
        )
        return copies >= (5 if brief else 3)
    if (
        copies == 3
        and len(words) == 2
        and not lexicon.word_set(lang, "connectors").isdisjoint(words)
    ):
        return False  # "On and on and on."
    if copies > 2:
        return len(words) > 1 or copies > 3 or (weight > 1 and PAUSE not in unit) or weight > 5
    if " ".join(words) in lexicon.word_set(lang, "doubles"):
        return False
    if lexicon.data(lang).get("verb_last"):
        # Nested clauses pile up: "von dem von dem Gitter…", "…, gelagert ist, gelagert ist".
        nested = len(words) < 3 and PAUSE in unit and run.start > 0
        if nested or lexicon.word_set(lang, "function").issuperset(words):
            return False
    if PAUSE in unit:
        return len(words) > (1 if weight > 8 else 2)
    return len(words) > 1 and (weight > 9 or bool(lexicon.word_set(lang, "doubles")))


def _source_copies(source: list[tuple[float, int]], weight: float) -> int:
    """The most copies of anything of about this size that the source has in a row."""
    return max((n for other, n in source if weight / 3.5 <= other <= weight * 3.5), default=1)


def _echoes(source: Tokens, weight: float) -> bool:
    """Whether the source says something of about this size twice, as parallel clauses do."""
    items = source.items
    length = min(30, max(3, round(0.6 * weight * len(items) / size(source.text))))
    stretches = [tuple(items[at : at + length]) for at in range(len(items) - length + 1)]
    return len(set(stretches)) < len(stretches)


def _source_runs(tokens: Tokens) -> list[tuple[float, int]]:
    # Without punctuation too, since "no no" may become "no, no".
    found = set()
    for run in tokens.runs():
        words = [t for t in tokens.items[run.start : run.start + run.period] if t[0].isalnum()]
        copies = run.copies + (run.remainder >= max(1, run.period - 1))
        if (
            words
            and copies > 1
            and not (len(words) == 1 and copies == 2 and BY_CHARACTER.match(words[0]))
        ):
            found.add((size("".join(words)), copies))
    items = tokens.items
    for first, middle, last in zip(items, items[1:], items[2:], strict=False):
        if first == last and first[0].isalpha() and not middle[0].isalnum():
            found.add((size(first), 2))
    for word in items:
        half = word.partition("-")
        if half[0] == half[2]:
            found.add((size(half[0]), 2))
    return list(found)


def _cut(tokens: Tokens, run: Run, copies: int) -> Edit:
    """Keep the first copy's first word and the last copy's punctuation."""
    spans, items = tokens.spans, tokens.items
    last = len(items) - 1
    if tokens.unfinished and run.end >= last - 1 and run.end <= last:
        # The engine ran out of room in the middle of a copy, perhaps in the middle of a word.
        cut_off = run.end == last or items[run.end - run.period].startswith(items[run.end])
        if cut_off and copies == run.copies and (run.remainder or run.end < last):
            start = run.start + (items[run.start] == PAUSE)
            return Edit(spans[start + run.period - 1][1], spans[last][1], "")
    start = run.start
    return Edit(spans[start][1], spans[start + (copies - 1) * run.period][1], "")


@lru_cache(maxsize=2)
def _sentences(text: str) -> int:
    return sum(bool(sentence.strip()) for sentence in _STOP.split(text))


def _loops(pair: Pair, tokens: Tokens, loops: list[tuple[Run, int]]) -> Iterator[Finding]:
    original = Tokens(pair.src)
    source = _source_runs(original)
    echoes = cache(partial(_echoes, original))
    done = 0
    for run, copies in sorted(loops, key=lambda loop: (loop[0].start, -loop[0].end)):
        if run.start < done:
            continue
        words = [t for t in tokens.items[run.start : run.start + run.period] if t[0].isalnum()]
        weight = size("".join(words))
        in_source = _source_copies(source, weight)
        # "The angle between light on the face and the face and…": the source names it twice too.
        in_doubt = copies == 2 and len(words) > 1 and echoes(min(200, round(weight, -1)))
        if in_doubt and (weight > 25 or lexicon.word_set(pair.tgt_lang, "connectors") & set(words)):
            continue
        if in_source > 1 and copies <= 2 * in_source:
            continue
        done = run.end - 1
        cut = _cut(tokens, run, copies)
        # Two different source phrases may have come out alike: then one is wrong, not surplus.
        left = size(pair.mt) - size(pair.mt[cut.start : cut.end]) if len(pair.mt) < 5000 else None
        surplus = copies > 2 or left is None or left >= 0.62 * size(pair.src) or len(words) == 1
        if copies == 2 and _STOP.search(pair.mt, cut.start, cut.end):
            surplus &= _sentences(pair.mt) > _sentences(pair.src)
        sure = in_source == 1 and surplus and not in_doubt and (copies > 2 or copies == run.copies)
        first = run.start + (tokens.items[run.start] == PAUSE)
        unit = tokens.between(first, first + run.period).strip(" ,.、。")
        shown = unit if len(unit) <= 40 else unit[:39] + "…"
        second = min(first + run.period, run.end - 1)
        yield pair.finding(
            "repetition",
            "minor" if copies == 2 and run.period == 1 else "major",
            "mt",
            (tokens.spans[second][0], max(tokens.spans[run.end - 1][1], cut.end)),
            f"“{shown}” stands {copies} times in a row, unlike anything in the source.",
            check="repetition.loop",
            repair=[cut] if sure else [],
        )


def check(pair: Pair) -> list[Finding]:
    tokens = Tokens(pair.mt)
    loops = []
    for run in tokens.runs():
        copies = run.copies + _joined(tokens, run, pair.tgt_lang)
        if _is_loop(pair, tokens, run, copies):
            loops.append((run, copies))
    return list(_loops(pair, tokens, loops) if loops else circling.check(pair, tokens))
