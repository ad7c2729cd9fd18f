"""Which language a text is in, and targets that are in the wrong one."""

import re

from postedit import identifier, languages
from postedit.detect.pair import Pair
from postedit.detect.rules import lexicon, literals, scripts
from postedit.detect.rules.extent import size
from postedit.patterns import lazy
from postedit.segment import Finding

_SAMPLE = 2000
_FEWEST_LETTERS = 20
_COMPARED = ("en", "de", "fr", "es", "it", "pt", "nl")
_USUAL_CODE = {"iw": "he", "jw": "jv", "nb": "no", "fil": "tl", "zh-Hant": "zh"}
# An identifier cannot be trusted to tell these apart in one sentence.
_RELATIVES = (
    {"hr", "bs", "sr", "sl", "cnr", "sh"}, {"id", "ms", "jv", "su"}, {"no", "nn", "da"},
    {"cs", "sk"}, {"gl", "pt"}, {"gl", "es"}, {"nl", "af"}, {"zh", "yue"}, {"zu", "xh"},
    {"hi", "mr", "ne", "bh", "sa"}, {"bg", "mk"}, {"fa", "ps", "ur"}, {"tr", "az"},
)  # fmt: skip
# Rarer answers are mostly mistakes, and engines seldom stray into those languages.
_TRUSTED = frozenset({
    "ar", "bg", "bn", "ca", "cs", "da", "de", "el", "en", "es", "et", "fa", "fi", "fr", "he", "hi",
    "hr", "hu", "id", "it", "ja", "ko", "lt", "lv", "ms", "nl", "no", "pl", "pt", "ro", "ru", "sk",
    "sl", "sv", "ta", "th", "tr", "uk", "ur", "vi", "zh",
})  # fmt: skip
_NOT_TEXT = lazy("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe-\U0010ffff]")
_WORD = lazy(r"[^\W\d_]+")
_KANA = frozenset({"Kana"})


def _guess(text: str) -> str | None:
    code = identifier.installed().guess(text if text.isprintable() else _NOT_TEXT.sub(" ", text))
    code = _USUAL_CODE.get(code or "", code)
    return code if code in _TRUSTED else None


def _by_grammar(words: set[str]) -> str | None:
    """The one language whose articles and prepositions a short text has."""
    counts = sorted((len(words & lexicon.word_set(lang, "function")), lang) for lang in _COMPARED)
    return counts[-1][1] if counts[-1][0] >= max(2, counts[-2][0] + 1) else None


def identify(text: str) -> str | None:
    """The language of a text, or None unless that is clear."""
    text = literals.prose(text[:_SAMPLE])
    letters = "".join(_WORD.findall(text))
    if size(letters) < (_FEWEST_LETTERS if scripts.count(text, frozenset({"Latn"})) else 8):
        return None
    code = _guess(text)
    if code in ("zh", "ja") and not scripts.count(text, _KANA):
        # A Japanese heading can be all Han, but then it has no Chinese-only character or comma.
        is_chinese = (
            scripts.han_outside(text, "cp932") > 0 or len(re.findall("[的了是在們這請]", text)) > 1
        )
        return "zh" if is_chinese else None
    return None if code == "ja" and scripts.han_outside(text, "cp932") else code


def _same(one: str, other: str) -> bool:
    one, other = _USUAL_CODE.get(one, one), _USUAL_CODE.get(other, other)
    return one == other or any({one, other} <= family for family in _RELATIVES)


def _fault(pair: Pair, message: str, check: str) -> Finding:
    span = (0, len(pair.mt))
    return pair.finding("untranslated", "major", "mt", span, message, check=check, confidence=0.95)


def _own_words(pair: Pair) -> str:
    """The target without what it took over from the source, such as names and commands."""
    taken = set(_WORD.findall(pair.src[: 4 * _SAMPLE].lower()))
    text = literals.prose(pair.mt[:_SAMPLE])
    return _WORD.sub(lambda m: "" if len(m[0]) > 3 and m[0].lower() in taken else m[0], text)


def _wrong_variant(pair: Pair) -> Finding | None:
    parts = set(pair.segment.tgt_lang.split("-"))
    traditional = "Hant" in parts or ("Hans" not in parts and parts & {"TW", "HK", "MO"})
    if not traditional and not parts & {"Hans", "CN", "SG"}:
        return None
    own, other = ("big5", "gb2312") if traditional else ("gb2312", "big5")
    if scripts.han_outside(pair.mt, own) < 2 or scripts.han_outside(pair.mt, other):
        return None
    found, wanted = ("simplified", "traditional") if traditional else ("traditional", "simplified")
    return _fault(pair, f"The target is in {found} characters, not {wanted}.", "language.script")


def _other_language(pair: Pair) -> str | None:
    """The language of a target that is in the right script, if it is clearly not the one wanted."""
    wanted = _USUAL_CODE.get(pair.tgt_lang, pair.tgt_lang)
    if wanted not in _TRUSTED or len(pair.mt) < 6:
        return None
    guess = _guess(pair.mt[:_SAMPLE])
    if (guess is None and wanted not in _COMPARED) or (guess and _same(guess, wanted)):
        return None
    if guess in ("zh", "ja", "ko"):
        return identify(pair.mt)
    if len(pair.mt) < _FEWEST_LETTERS:
        return None
    # Names say little about the language around them.
    words = {word for word in _WORD.findall(_own_words(pair)) if not word[0].isupper()}
    if len(words) < 3 or max(map(len, words)) < 4:
        return None
    words.update(word.lower() for word in _WORD.findall(pair.mt[:20])[:1])
    own = words & lexicon.word_set(wanted, "function")
    if guess is None:
        return None if own else _by_grammar(words)
    is_long = len(pair.mt) >= 2 * _FEWEST_LETTERS
    if grammar := lexicon.word_set(guess, "function"):
        at_home, abroad = len(own - grammar), len(words & grammar - own)
        if at_home or not lexicon.word_set(wanted, "function"):
            return guess if abroad > 2 * at_home + 1 else None
        return guess if abroad or (is_long and len(own) > 1) else None
    enough = is_long or (wanted in _COMPARED and not own)
    return guess if enough and identify(_own_words(pair)) == guess else None


def wrong_language(pair: Pair) -> Finding | None:
    wanted = pair.tgt_lang
    home = scripts.of_language(pair.segment.tgt_lang)
    if not home:
        return None
    if scripts.letters(home).search(pair.mt):
        found = _other_language(pair)
        if found is None or _same(found, wanted):
            return _wrong_variant(pair) if wanted == "zh" else None
    else:
        # With no letter of the right script, it takes only a few words to know.
        own = _own_words(pair)
        in_lower_case = sum(word.islower() and len(word) > 1 for word in _WORD.findall(own))
        if in_lower_case < 2 and size("".join(scripts.foreign(home).findall(own))) < 6:
            return None
        if (found := identify(pair.mt)) is None or _same(found, wanted):
            return _fault(pair, f"The target is not in {languages.name(wanted)}.", "language.wrong")
    names = languages.name(found), languages.name(wanted)
    if _same(found, pair.src_lang) and _same(identify(pair.src) or "", wanted):
        message = "The target is in {} and the source in {}: the sides are swapped."
        return _fault(pair, message.format(*names), "language.swapped")
    return _fault(pair, "The target is in {}, not {}.".format(*names), "language.wrong")
