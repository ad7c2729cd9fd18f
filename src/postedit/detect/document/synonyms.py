"""Terms that vary or merge inside one segment, as far as the lexicon knows them."""

import re
from collections.abc import Iterator

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.finder import Hit
from postedit.detect.document.tables import UNBOUNDED, lower
from postedit.detect.pair import Pair
from postedit.patterns import lazy
from postedit.segment import Finding

_VERB = lazy(r" [a-z]+(?:[^su]s|ed)\b")
_LOANWORD = lazy(r"[ァ-ヺ][ァ-ヺー]{2,}")


def _by_word(text: str, lang: str) -> dict[str, list[Hit]]:
    words: dict[str, list[Hit]] = {}
    for hit in lexicon.find(text, lang):
        words.setdefault(hit.term, []).append(hit)
    return words


def _repeats_a_name(pair: Pair) -> bool:
    """A cheap test that spares nearly all everyday text the lexicon."""
    if pair.src_lang in UNBOUNDED:
        said = nouns.grammar(pair.src_lang)["said"].search(pair.src)
        return said is not None or _repeats(pair.mt, pair.tgt_lang) or len(pair.src) > 80
    return _repeats(pair.src, pair.src_lang) or _repeats(pair.mt, pair.tgt_lang)


def _repeats(text: str, lang: str) -> bool:
    if lang in UNBOUNDED:
        return False
    words = text.lower().replace(",", " ").replace(".", " ").replace(";", " ").split()
    known = list(filter(lexicon.words(lang).__contains__, words))
    return len(known) > 1 and len(set(known)) < len(known)


def _heads(pair: Pair, hits: list[Hit]) -> list[Hit]:
    """The hits that name a thing themselves, and do not just describe the noun after them."""
    low = lower(pair.mt)
    starts = {hit.start for hit in lexicon.find(pair.mt, pair.tgt_lang)}
    return [
        hit
        for hit in hits
        if hit.whole
        and (
            nouns.ends_at(low, hit.end, pair.tgt_lang)
            or (pair.tgt_lang == "en" and _VERB.match(low, hit.end) and hit.end + 1 not in starts)
        )
    ]


def check(pair: Pair) -> Iterator[Finding]:
    if pair.tgt_lang == "ja" and "ー" in pair.mt:
        yield from _long_vowels(pair)
    src_lang, tgt_lang = pair.src_lang, pair.tgt_lang
    if not (nouns.has_grammar(src_lang) and nouns.has_grammar(tgt_lang) and _repeats_a_name(pair)):
        return
    targets = _by_word(pair.mt, tgt_lang)
    if sum(map(len, targets.values())) < 2:
        return
    sources = _by_word(pair.src, src_lang)
    origins = {
        target: [
            s for s in sources if lexicon.meanings(s, src_lang) & lexicon.meanings(target, tgt_lang)
        ]
        for target in targets
    }
    for source, hits in sources.items():
        if not all(hit.whole for hit in hits):
            continue
        renderings = [target for target in targets if source in origins[target]]
        if len(renderings) > 1 and all(origins[target] == [source] for target in renderings):
            yield from _varied(pair, hits, [targets[target] for target in renderings])
        elif not renderings:
            yield from _merged(pair, hits, sources, targets, origins)


def _varied(pair: Pair, sources: list[Hit], renderings: list[list[Hit]]) -> Iterator[Finding]:
    heads = [found for hits in renderings if (found := _heads(pair, hits))]
    if len(heads) < 2 or sum(map(len, heads)) > len(sources):
        return
    usual = max(heads, key=len)
    for hits in heads:
        for hit in hits if _differ(hits, usual, pair.tgt_lang) else ():
            message = f"“{sources[0].term}” is also translated “{usual[0].term}” in this segment."
            yield _finding(pair, hit[:2], message, "term")


def _differ(hits: list[Hit], usual: list[Hit], lang: str) -> bool:
    return not nouns.related(lower(hits[0].term), lower(usual[0].term), lang)


def _merged(
    pair: Pair,
    lost: list[Hit],
    sources: dict[str, list[Hit]],
    targets: dict[str, list[Hit]],
    origins: dict[str, list[str]],
) -> Iterator[Finding]:
    """A term with no rendering, while another's rendering is there for both."""
    if not any(noun.end == lost[0].end for noun in nouns.phrases(pair.src, pair.src_lang)):
        return  # It is a verb here, or describes another noun.
    if len(sources) - len({s for found in origins.values() for s in found}) > 1:
        return
    for target, hits in targets.items():
        own = [hit for source in origins[target] for hit in sources[source]]
        if own and len(hits) == len(own) + len(lost) == len(_heads(pair, hits)):
            order = sorted([*own, *lost])
            message = f"“{target}” seems to stand for both “{own[0].term}” and “{lost[0].term}”."
            yield _finding(pair, hits[order.index(lost[0])][:2], message, "merged")


def _long_vowels(pair: Pair) -> Iterator[Finding]:
    """One loanword spelt with and without its final long vowel: センサ and センサー."""
    words: dict[str, list[re.Match[str]]] = {}
    for match in _LOANWORD.finditer(pair.mt):
        words.setdefault(match[0], []).append(match)
    for word, short in words.items():
        if long := words.get(word + "ー"):
            usual, rare = sorted((short, long), key=lambda found: (-len(found), found[0].start()))
            for match in rare:
                yield _finding(pair, match.span(), f"This is also spelt “{usual[0][0]}”.", "term")


def _finding(pair: Pair, span: tuple[int, int], message: str, name: str) -> Finding:
    check = f"consistency.{name}"
    return pair.finding("consistency", "minor", "mt", span, message, check=check, confidence=0.6)
