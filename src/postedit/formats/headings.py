"""What the heading of a column says: its role, its language, or both."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from postedit import languages

_ROLES = {
    "src": "src|source|original|orig|st|原文|源文|源文本|源语|原語|翻訳元|ソース"
    "|원문|원본|소스|원어|quelle|quelltext|ausgangstext|originaltext|texte source"
    "|origen|texto original|texto de origen|origem|origine|sorgente|bron|brontekst"
    "|источник|оригинал|исходный текст",
    "mt": "mt|target|tgt|trg|tt|translation|translations|translated|machine translation|mt output"
    "|raw mt|hyp|hypothesis|訳文|翻訳|翻訳文|訳|訳語|対訳|翻訳先|ターゲット"
    "|機械翻訳|機械翻訳文|译文|譯文|翻译"
    "|翻譯|机器翻译|目标|번역|번역문|번역본|번역어|대역어|기계번역|기계 번역"
    "|타겟|타깃|ziel|zieltext|übersetzung"
    "|cible|texte cible|traduction|destino|traducción|tradução|traduzione|vertaling|doel|перевод",
    "src_lang": "src lang|srclang|source lang|source language|source locale|ausgangssprache"
    "|langue source|原文言語|ソース言語|源语言|출발어",
    "tgt_lang": "tgt lang|tgtlang|trg lang|mt lang|target lang|target language|target locale"
    "|zielsprache|langue cible|訳文言語|ターゲット言語|目标语言|도착어",
    "id": "id|segment id|seg id|string id|unit id|key|no|nr|#|番号|번호|编号|序号",
    "concept": "cid|concept|concept id|entry id",
    "doc": "doc|doc id|docid|document|document id|文書|문서|文档",
    "note": "note|notes|comment|comments|context|description|definition|remarks|備考|コメント|注記"
    "|비고|설명|备注|kommentar|anmerkung|commentaire",
    "max_length": "max length|maxlength|max len|max chars|max characters|character limit"
    "|char limit|length limit|文字数制限|最大文字数|글자수 제한",
    "locked": "locked|lock|read only|ロック|잠금|gesperrt",
    "term": "term|terms|用語|용어|术语|begriff|benennung|terme",
    "allowed": "allowed|admitted|approved|preferred|synonym|synonyms|alternative|alternatives"
    "|variant|variants|許容訳|同義語|동의어",
    "forbidden": "forbidden|banned|prohibited|deprecated|avoid|do not use|dont use|not allowed"
    "|禁止|禁止語|禁止訳|禁止用語|使用禁止|금지|금지어|禁用|禁用词|verboten|interdit",
    "keep": "dnt|do not translate|donottranslate|dont translate|untranslatable|non translatable"
    "|not translatable|no translate|翻訳不要|翻訳禁止|번역 금지|번역금지|不翻译|nicht übersetzen",
    "translatable": "translatable|translate",
    "status": "status|usage|usage status|type|term info|ステータス|状態|상태|状态",
}
_ROLE_OF = {name: role for role, names in _ROLES.items() for name in names.split("|")}
_FILLERS = frozenset(
    ("text", "texts", "segment", "segments", "sentence", "sentences", "string", "term", "terms")
)
_LANGUAGE_OF = {
    "英文": "en", "和文": "ja", "日文": "ja", "영문": "en", "국문": "ko", "한글": "ko",
    # As a heading, `KR` is Korea and not Kanuri, and `TW` is Taiwan and not Twi.
    "kr": "ko", "tw": "zh-TW", "chs": "zh-Hans", "cht": "zh-Hant",
}  # fmt: skip
_LONG_CODES = frozenset(("fil", "yue", "ceb", "haw", "ckb", "hmn", "kok"))
"""Other three-letter languages, such as `new` and `min`, are far more often words."""
_YES = frozenset("yes y true 1 x ja oui sí はい 예 是 ○ 〇 ◯ ✓ ✔ locked dnt".split())  # noqa: SIM905
_NO = frozenset("no n false 0 nein non いいえ 아니오 否".split())  # noqa: SIM905
_LONGEST = 60
# Keeps `de-DE`, `pt_BR` and `zh-Hant` whole.
_WORD = re.compile(
    r"\b[a-z]{2}(?:[-_](?!mt\b|id\b)(?:[a-z]{2}|han[st]|latn|cyrl|419))+\b|[^\W_]+|#"
)


class Heading(NamedTuple):
    role: str = ""
    language: str = ""


def folded(text: str) -> str:
    """The spelling in which names are compared."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_yes(cell: str) -> bool:
    return folded(cell) in _YES


def is_no(cell: str) -> bool:
    return folded(cell) in _NO


def language_named(text: str) -> str:
    tag = _LANGUAGE_OF.get(text) or languages.recognise(text) or ""
    code = languages.base(tag)
    return tag if len(code) == 2 or code in _LONG_CODES else ""


def heading(cell: str) -> Heading:
    """Reads `Source`, `ja_JP`, `Target text (German)` and `原文（日本語）`."""
    return _heading(folded(cell)) if len(cell.strip()) <= _LONGEST else Heading()


@lru_cache(maxsize=1024)
def _heading(text: str) -> Heading:
    words = _WORD.findall(re.sub("['’]", "", text))
    if role := _role(words):
        return Heading(role)
    # A heading with a role and a language has them in either order.
    for cut in range(1, len(words)):
        for named, rest in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            role = _role(named)
            if role and (language := _language(rest)):
                if role == "id":
                    return Heading()
                role = {"src_lang": "src", "tgt_lang": "mt", "term": ""}.get(role, role)
                return Heading(role, language)
    return Heading("", _language(words))


def _role(words: list[str]) -> str:
    bare = [word for word in words if word not in _FILLERS and not word.isdigit()]
    role = _ROLE_OF.get(" ".join(words)) or _ROLE_OF.get(" ".join(bare), "")
    # A table may have `Target 2`, but `source 1` is a row of data.
    return "" if role in ("src", "term") and any(map(str.isdigit, words)) else role


def _language(words: list[str]) -> str:
    words = [word for word in words if word not in _FILLERS and not word.isdigit()]
    if not words:
        return ""
    return language_named(" ".join(words)) or _qualified_language(words[0], words[1:])


def _qualified_language(name: str, qualifier: list[str]) -> str:
    """`Portuguese (Brazil)`, `English_United_States` or `German [de-DE]`."""
    language = language_named(name) if qualifier and len(name) > 2 else ""
    if not language:
        return ""
    from babel import Locale

    english, place = Locale("en"), " ".join(qualifier)
    if languages.base(tag := language_named(place)) == language:
        return tag
    for code, spelled in (*english.territories.items(), *english.scripts.items()):
        if place in (code.casefold(), spelled.casefold()):
            return f"{language}-{code}"
    return f"{language}-GB" if place == "uk" else ""


def closest(wanted: str, offered: set[str]) -> set[str]:
    """The tags that best serve a language: `de-DE`, or else `de`, or else any other German."""
    if wanted in offered:
        return {wanted}
    related = {tag for tag in offered if languages.base(tag) == languages.base(wanted)}
    broader = {tag for tag in related if wanted.startswith(f"{tag}-")}
    narrower = {tag for tag in related if tag.startswith(f"{wanted}-")}
    same_script = {tag for tag in related if _script(tag) == _script(wanted)}
    return broader or narrower & same_script or narrower or same_script


@lru_cache(maxsize=256)
def _script(tag: str) -> str:
    """Keeps Simplified Chinese from standing in for Traditional."""
    from babel.core import get_global

    likely = get_global("likely_subtags")
    full = likely.get(tag.replace("-", "_")) or likely.get(languages.base(tag), "")
    return next((part for part in (*tag.split("-"), *full.split("_")) if len(part) == 4), "")
