"""Whether a word that stands twice is a slip. Most languages double some words by rule.

The word lists say which:

    never_doubled    always a slip
    doubles          never one; with this list, any other word is
    doubled_after    for a word, those shortly before it that make it two words: "log in in May";
                     one with `?` or `~` comes right before it, and `~` needs one of `stranding`
    at_clause_edge   words that meet themselves where a clause begins or ends
    subordinating    words that open such a clause, should its comma be missing
    distributive     what follows a doubled word that means "each" or "a little": 時代時代で
    tentative        what leads a verb that is doubled to soften it: 好好休息休息
    emphatic         words of a source that a doubled adjective may translate
"""

from functools import lru_cache

from postedit.detect.pair import Pair
from postedit.detect.rules import lexicon, scripts
from postedit.detect.rules.extent import size
from postedit.detect.rules.tandem import PAUSE, Run, Tokens
from postedit.patterns import lazy

_COUNTING = ("一", "한", "하나", "ひと")  # "One by one" is said by doubling.
_GENITIVE = ("的", "の", "의")  # A friend's friend's.
_KANA, _HAN = (lazy(f"[{scripts.RANGES[name]}ー]+") for name in ("Kana", "Hani"))
_LOANWORD = lazy("[ァ-ヺー]{3,}")
_KOREAN_NOUN_ENDING = lazy(r"(?:[을를이가은는]|(?:하세요|하십시오|합니다|됩니다))(?![가-힣])")
_REACH = 6


@lru_cache(maxsize=1)
def _is_emphatic(text: str, lang: str) -> bool:
    return bool(lexicon.find(text, lang, "emphatic"))


def is_slip_of_word(pair: Pair, tokens: Tokens, run: Run) -> bool:
    lang, word = pair.tgt_lang, tokens.items[run.start]
    allowed, grammar = lexicon.word_set(lang, "doubles"), lexicon.word_set(lang, "function")
    if word not in lexicon.word_set(lang, "never_doubled"):
        if not allowed or word in allowed or (len(word) < 2 and word not in grammar):
            return False
        stresses = lexicon.data(lang).get("doubles_for_emphasis") and word not in grammar
        if stresses and _is_emphatic(pair.src, pair.src_lang):
            return False
    first, second = (tokens.between(at, at + 1) for at in (run.start, run.start + 1))
    if second != second.lower() and not (lang == "de" and first == second):
        return False  # A name, or a title that runs into its text.
    if first != second and run.start and tokens.items[run.start - 1] != PAUSE:
        return False
    # A relative pronoun or a clause's last verb stands at a comma: ", die die Tür schließt".
    if word in lexicon.word_set(lang, "at_clause_edge"):
        opened = PAUSE in tokens.items[max(0, run.start - 2) : run.start] or run.start == 0
        return not opened and lexicon.word_set(lang, "subordinating").isdisjoint(
            tokens.items[max(0, run.start - 3 * _REACH) : run.start]
        )
    earlier = " ".join(tokens.items[max(0, run.start - _REACH) : run.start])
    if word not in lexicon.data(lang).get("doubled_after", ()):
        return True
    reasons = lexicon.find(earlier, lang, f"doubled_after.{word}")
    adjoining = {hit.strength for hit in reasons if " " not in earlier[hit.end :]}
    if "weak" in adjoining and _may_strand(tokens, run, lang):
        return False
    return "ambiguous" not in adjoining and all(hit.strength != "sure" for hit in reasons)


def _may_strand(tokens: Tokens, run: Run, lang: str) -> bool:
    """Whether the preposition's object may have gone before, in a question or a relative clause."""
    earlier = tokens.items[max(0, run.start - 3 * _REACH) : run.start]
    return not (
        lexicon.word_set(lang, "questions").isdisjoint(earlier)
        and lexicon.word_set(lang, "stranding").isdisjoint(earlier[1:])
    )


def is_slip_of_characters(pair: Pair, tokens: Tokens, run: Run, unit: str) -> bool:
    """Chinese, Japanese, Korean and Thai double short words by rule, but not with a particle."""
    lang, start, end = pair.tgt_lang, tokens.spans[run.start][0], tokens.spans[run.end - 1][1]
    before, after = tokens.text[max(0, start - 2) : start], tokens.text[end : end + 6]
    allowed = lexicon.word_set(lang, "doubles")
    if unit in lexicon.word_set(lang, "never_doubled"):
        # One copy may belong to the next word, as in 目的的.
        return allowed.isdisjoint((before[-1:] + 2 * unit, 2 * unit + after[:1]))
    if len(unit) < 2 or unit.startswith(_COUNTING) or unit.endswith(_GENITIVE) or unit in allowed:
        return False
    if allowed and len(unit) < 4 and _HAN.fullmatch(unit):
        by_rule = after.startswith(tuple(lexicon.word_set(lang, "distributive"))) or (
            before.endswith(tuple(lexicon.word_set(lang, "tentative")))
        )
        # In 大学大学院 the second copy begins another word.
        runs_on = _HAN.match(after) or run.remainder
        return unit[0] not in allowed and not runs_on and not (by_rule and len(unit) == 2)
    particles = lexicon.word_set(lang, "particles")
    if unit[-1] in particles and not _KANA.fullmatch(unit):
        return True
    # A case particle shows a noun, where a doubled sound would be an adverb.
    if _LOANWORD.fullmatch(unit) and after[:1] in particles and len(unit) + (after[0] == "を") > 3:
        return True
    stands_apart = not before[-1:].isalpha() and tokens.text[start:end] == f"{unit} {unit}"
    if lang == "ko" and stands_apart and _KOREAN_NOUN_ENDING.match(after):
        return not _is_emphatic(pair.src, pair.src_lang)  # 부품 부품을 is "each part".
    return len(unit) > 2 and size(unit) >= (8.5 if len(unit) > 4 and _HAN.match(unit) else 9)
