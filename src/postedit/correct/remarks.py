"""The words in which models talk about their work, in the languages that they do it in.

Any of them can be part of a translation, so they count only in a line, sentence, label or bracket
that the source has no counterpart for, and only if the source and the draft use none of them.
"""

from functools import cache

import regex

from postedit.segment import Segment

_SHOP_TALK = {
    "en": r"\b(?:translat\w+|correct(?:ed|ions?)|fixed|revised|edited|post-edit\w*|explanation"
    r"|omitted|omission|literally|alternative(?:ly)?|hope this helps|let me know|the draft"
    r"|I(?: have|['’]ve)? (?:added|changed|restored|replaced|removed|kept|inserted))\b",
    "de": r"\b(?:übersetz\w+|korrigiert\w*|korrektur|überarbeitet\w*|ergänzt|wörtlich)\b",
    "fr": r"\b(?:tradu[ci]\w+|corrigée?|j['’]ai (?:ajouté|remplacé|modifié))\b",
    "es": r"\b(?:corregid[oa]|he (?:añadido|agregado|cambiado))\b",
    "it": r"\b(?:traduzion\w|ho (?:aggiunto|corretto|modificato))\b",
    "pt": r"\b(?:traduç\w+|corrigid[oa]|adicionei)\b",
    "nl": r"\b(?:vertal\w+|gecorrigeerd\w*)\b",
    "pl": r"\b(?:tłumaczeni\w+|poprawion\w+)\b",
    "ru": r"\b(?:перевод\w*|переклад\w*|[ив]и?с?правлен\w*)\b",
    "ja": r"翻訳|訳文|訳抜け|修正|訂正|原文|直訳|補いました",
    "zh": r"翻译|翻譯|译文|譯文|更正|修改后|修改後",
    "ko": r"번역|수정|원문|누락|직역",
}
_ASSENT = {
    "en": r"\b(?:sure|certainly|of course|absolutely|ok(?:ay)?|understood|here you (?:go|are))\b",
    "de": r"\b(?:gerne?|natürlich|selbstverständlich|klar|sicher|verstanden|in ordnung)\b",
    "fr": r"\b(?:bien sûr|voilà|d['’]accord|volontiers)\b",
    "es": r"\b(?:claro|por supuesto|de acuerdo|vale)\b",
    "it": r"\b(?:cert(?:o|amente)|ecco)\b",
    "ru": r"\b(?:конечно|хорошо|звичайно)\b",
    "ja": r"承知|かしこまり|[わ分]かりました|了解|もちろん|はい",
    "zh": r"好的|当然|當然",
    "ko": r"알겠|물론|\b네\b",
}
_REFUSAL = {
    "en": r"\bI(?: can(?:not|['’]t)| won['’]t|(?: am|['’]m) (?:unable|not able) to) "
    r"(?:help|assist|comply|translate|provide|fulfil)",
    "de": r"\bkann\b.{0,40}\bnicht (?:übersetzen|helfen|behilflich)",
    "fr": r"\bje ne (?:peux|suis) pas .{0,24}(?:traduire|aider)",
    "es": r"\bno puedo (?:traducir|ayudar)",
    "ru": r"\bне могу (?:перевести|помочь)",
    "ja": r"(?:翻訳|お手伝い|お応え)(?:することは)?できません",
    "zh": r"我(?:无法|無法|不能)(?:翻译|翻譯|协助|協助|帮|幫)",
    "ko": r"(?:도와 ?드릴|번역할|번역해 ?드릴) 수 없",
}
_TABLES = {"shop talk": _SHOP_TALK, "assent": _ASSENT, "refusal": _REFUSAL}
_LONGEST_ASSENT = 30


@cache
def _pattern(table: str) -> "regex.Pattern[str]":
    return regex.compile("|".join(_TABLES[table].values()), regex.IGNORECASE)


def _brings(table: str, text: str, segment: Segment) -> bool:
    search = _pattern(table).search
    return bool(search(text)) and not (search(segment.src) or search(segment.mt))


def is_remark(piece: str, segment: Segment) -> bool:
    assents = len(piece) <= _LONGEST_ASSENT and _brings("assent", piece, segment)
    return assents or _brings("shop talk", piece, segment)


def is_refusal(text: str, segment: Segment) -> bool:
    return _brings("refusal", text, segment)
