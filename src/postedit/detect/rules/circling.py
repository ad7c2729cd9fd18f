"""Repeats that are not back to back, or not exact. What to keep is anybody's guess."""

from collections import Counter
from collections.abc import Iterator

from postedit.detect.pair import Pair
from postedit.detect.rules import lexicon
from postedit.detect.rules.extent import size
from postedit.detect.rules.tandem import BY_CHARACTER, PAUSE, Tokens
from postedit.patterns import lazy
from postedit.segment import Finding

_STUTTER = lazy(r"([^\W\d_]{1,10}?)\1{5,}+")
_LONGEST_SENTENCE = 70
_SENTENCE = lazy(r"[^.!?。\n]{12,}+[.!?。]?")


def _fault(pair: Pair, span: tuple[int, int], message: str, check: str) -> Finding:
    check = f"repetition.{check}"
    return pair.finding("repetition", "major", "mt", span, message, check=check, confidence=0.85)


def _phrases(items: list[str], words: int) -> Counter[tuple[str, ...]]:
    """How often each phrase of about so many words occurs."""
    by_character = 2 * len(BY_CHARACTER.findall("".join(items))) > len(items)
    length = 2 * words if by_character else words
    return Counter(zip(*(items[at:] for at in range(length)), strict=False))


def _repeated_share(phrases: Counter[tuple[str, ...]]) -> float:
    return 1 - len(phrases) / phrases.total() if phrases else 0.0


def _second_sentences(pair: Pair) -> Iterator[Finding]:
    sentences = list(_SENTENCE.finditer(pair.mt))
    seen: Counter[str] = Counter()
    for match in sentences if len(sentences) > len(_SENTENCE.findall(pair.src)) else ():
        seen[text := match[0].strip()] += 1
        if seen[text] == 2 and size(text) > 25:
            span = (match.end() - len(match[0].lstrip()), match.end())
            yield _fault(pair, span, "The target has this sentence already.", "sentence")


def _circles(pair: Pair, tokens: Tokens) -> Iterator[Finding]:
    items = tokens.items
    if len(items) < 12 or tokens.repeats < 0.25 * len(items):
        return
    target = _phrases([item for item in items if item[0].isalnum()], 3)
    if (share := _repeated_share(target)) < 0.1:
        return
    # Shorter phrases in the source, since one compound may be three words in the target.
    source = [item for item in Tokens(pair.src).items if item[0].isalnum()]
    in_source = _repeated_share(_phrases(source, 2))
    most = max((n for word, n in _phrases(source, 1).items() if size("".join(word)) > 3), default=1)
    if share > 0.4 + 3 * in_source or (
        share > 0.15 + in_source and max(target.values()) > most + 1
    ):
        yield _fault(pair, (0, len(pair.mt)), "The target goes round in circles.", "circles")
    elif share > in_source + 0.1:
        yield from _second_sentences(pair)


def _content(items: list[str], lang: str) -> list[str]:
    grammar = lexicon.word_set(lang, "function")
    return [item for item in items if len(item) > 2 and item not in grammar and item.isalpha()]


def _is_chain(items: list[str], word: str, lang: str) -> bool:
    """ "Colder and colder and colder" is for the rule on exact loops to judge."""
    first = items.index(word)
    link, second = [*items[first + 1 : first + 3], "", ""][:2]
    return second == word and link in lexicon.word_set(lang, "connectors")


def _has_list(items: list[str], lang: str) -> bool:
    connectors = lexicon.word_set(lang, "connectors")
    return any(
        item == PAUSE and not connectors.isdisjoint(items[at + 2 : at + 5])
        for at, item in enumerate(items)
    )


def _overused(pair: Pair, tokens: Tokens) -> Iterator[Finding]:
    """A sentence that keeps returning to a few words, where the source's are all different."""
    if len(tokens.items) > _LONGEST_SENTENCE or not lexicon.word_set(pair.tgt_lang, "function"):
        return
    words = _content(tokens.items, pair.tgt_lang)
    repeats = len(words) - len(set(words))
    if repeats < max(2, 0.25 * len(words)) or BY_CHARACTER.search(pair.src):
        return
    items = Tokens(pair.src[: 20 * _LONGEST_SENTENCE]).items
    if _has_list(items, pair.src_lang):
        return  # What the source says once for all its items, the target may say for each.
    source = _content(items, pair.src_lang)
    # Beginnings and ends, since a word may be inflected or part of a compound.
    roots = [word[:4] for word in source] + [word[-5:] for word in source if len(word) > 8]
    in_source = len(source) - len({word[:4] for word in source})
    ((word, most),) = Counter(words).most_common(1)
    is_dense = repeats >= max(3 + 3 * in_source, 0.3 * len(words))
    if is_dense or (most > 2 and max(map(" ".join(source).count, roots), default=1) < 2):
        places = [tokens.spans[at] for at, item in enumerate(tokens.items) if item == word]
        is_name = pair.tgt_lang != "de" and all(pair.mt[at].isupper() for at, _ in places[1:])
        is_idiom = _is_chain(tokens.items, word, pair.tgt_lang)
        if is_name or is_idiom:
            return
        yield pair.finding(
            "repetition", "major" if is_dense else "minor", "mt", (places[1][0], places[-1][1]),
            "The target repeats words that the source has once.",
            check="repetition.words", confidence=0.75,
        )  # fmt: skip


def check(pair: Pair, tokens: Tokens) -> Iterator[Finding]:
    items = tokens.items
    if max(map(len, items)) > 17:
        stutter = _STUTTER.search(pair.mt)
        if stutter and len(stutter[0]) > 15 and not _STUTTER.search(pair.src):
            yield _fault(pair, stutter.span(), "These letters loop.", "letters")
    if tokens.repeats > 1 and pair.src.count("{") == pair.mt.count("{"):
        # The branches of a plural are alike by design.
        yield from list(_circles(pair, tokens)) or _overused(pair, tokens)
