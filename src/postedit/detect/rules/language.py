"""Which language a text is in, and targets that are in the wrong one."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from postedit import languages
from postedit.detect.pair import Pair
from postedit.detect.rules import literals, scripts
from postedit.detect.rules.extent import size
from postedit.segment import Finding

_SAMPLE = 2000
_FEWEST_LETTERS = 20
_USUAL_CODE = {"iw": "he", "jw": "jv", "nb": "no", "fil": "tl", "zh-Hant": "zh"}
# An identifier cannot be trusted to tell these apart in one sentence.
_RELATIVES = (
    {"hr", "bs", "sr", "sl", "cnr", "sh"}, {"id", "ms", "jv", "su"}, {"no", "nn", "da"},
    {"cs", "sk"}, {"gl", "pt"}, {"gl", "es"}, {"nl", "af"}, {"zh", "yue"}, {"zu", "xh"},
    {"hi", "mr", "ne", "bh", "sa"}, {"bg", "mk", "sr"}, {"fa", "ps", "ur"}, {"tr", "az"},
)  # fmt: skip
# Rarer answers are mostly mistakes, and engines seldom stray into those languages.
_TRUSTED = frozenset(
    "ar bg bn ca cs da de el en es et fa fi fr he hi hr hu id it ja ko lt lv ms nl no pl pt ro ru "
    "sk sl sr sv ta th tr uk ur vi zh".split()
)
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe-\U0010ffff]")
_WORD = re.compile(r"[^\W\d_]+")
_KANA, _HAN = frozenset({"Kana"}), frozenset({"Hani"})

Identifier = Callable[[str, str], str | None]
"""Takes a text and the language that is expected, which gets the benefit of the doubt."""


def _with_cld2() -> Identifier:
    cld2 = import_module("pycld2")
    hints = {_USUAL_CODE.get(code, code): code for _, code in reversed(cld2.LANGUAGES)}

    def identifier(text: str, expected: str) -> str | None:
        hint = {"hintLanguage": hints[expected]} if expected in _TRUSTED else {}
        reliable, _, ((_, code, percent, _), *_) = cld2.detect(text, isPlainText=True, **hint)
        return str(code) if reliable and percent >= 85 else None

    return identifier


def _with_langid() -> Identifier:
    langid = import_module("py3langid.langid")
    model = langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE, norm_probs=True)

    def identifier(text: str, expected: str) -> str | None:
        code, probability = model.classify(text)
        return str(code) if probability >= (0.95 if expected else 0.8) else None

    return identifier


@cache
def _identifier() -> Identifier:
    # CLD2 is ten times as fast and starts at once, but some platforms have no wheel of it.
    return _with_cld2() if find_spec("pycld2") else _with_langid()


def _guess(text: str, expected: str = "") -> str | None:
    code = _identifier()(text if text.isprintable() else _NOT_TEXT.sub(" ", text), expected)
    code = _USUAL_CODE.get(code or "", code)
    return code if code in _TRUSTED else None


def _outside(text: str, encoding: str) -> int:
    """How many Han characters a national character set lacks."""
    han = "".join(scripts.letters(_HAN).findall(text))
    return han.encode(encoding, "replace").count(b"?") if han else 0


def identify(text: str, expected: str = "") -> str | None:
    """The language of a text, or None unless that is clear."""
    text = literals.prose(text[:_SAMPLE])
    letters = "".join(_WORD.findall(text))
    if size(letters) < (_FEWEST_LETTERS if scripts.count(text, frozenset({"Latn"})) else 8):
        return None
    code = _guess(text, expected)
    if code in ("zh", "ja") and not scripts.count(text, _KANA):
        # A Japanese heading can be all Han, but then it has no Chinese-only character or comma.
        is_chinese = _outside(text, "cp932") > 0 or len(re.findall("[的了是在們這請]", text)) > 1
        return "zh" if is_chinese else None
    return code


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
    if _outside(pair.mt, own) < 2 or _outside(pair.mt, other):
        return None
    found, wanted = ("simplified", "traditional") if traditional else ("traditional", "simplified")
    return _fault(pair, f"The target is in {found} characters, not {wanted}.", "language.script")


def wrong_language(pair: Pair) -> Finding | None:
    wanted = pair.tgt_lang
    home = scripts.of_language(pair.segment.tgt_lang)
    if not home:
        return None
    in_script = scripts.letters(home).search(pair.mt) is not None
    if in_script:
        known = _USUAL_CODE.get(wanted, wanted)
        first = _guess(pair.mt[:_SAMPLE]) if known in _TRUSTED and len(pair.mt) > 5 else None
        if first is None or _same(first, wanted):
            return _wrong_variant(pair) if wanted == "zh" else None
    own = _own_words(pair)
    found = identify(own, _USUAL_CODE.get(wanted, wanted) if in_script else "")
    lower_case = sum(not word[0].isupper() for word in _WORD.findall(own))
    if in_script and (found != first or (lower_case < 3 and found not in ("zh", "ja", "ko"))):
        return None  # Names say little about the language around them.
    if found is None or _same(found, wanted):
        # With no letter of the right script, it takes only a few words to know.
        if in_script or not (
            lower_case > 2 or size("".join(scripts.foreign(home).findall(own))) > 8
        ):
            return None
        return _fault(pair, f"The target is not in {languages.name(wanted)}.", "language.wrong")
    names = languages.name(found), languages.name(wanted)
    if _same(found, pair.src_lang) and _same(identify(pair.src) or "", wanted):
        message = "The target is in {} and the source in {}: the sides are swapped."
        return _fault(pair, message.format(*names), "language.swapped")
    return _fault(pair, "The target is in {}, not {}.".format(*names), "language.wrong")
