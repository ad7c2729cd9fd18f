"""The words of a text that show its speech level."""

import re
from functools import cache
from typing import Literal, NamedTuple, cast

from postedit.detect.politeness.speech import SPEECH
from postedit.languages import UNSPACED
from postedit.patterns import compiled, lazy

Level = Literal["polite", "casual", "plain"]

_QUOTED = lazy(
    r'"[^"]*+"|„[^“”]{0,2000}+[“”]|“[^“”]*+”|«[^«»]*+»|»[^«»]*+«|「[^「」]*+」|『[^『』]*+』'
    r"|‘[^‘’]*+’|'(?<!\w')[^']{0,300}+'|\([^()]*+\)"
)
# A quotation that began in an earlier segment, or goes on into the next.
_LOOSE_QUOTE = lazy(r'["“”„«»「」『』]')
_STOP = lazy(r"(?<=[ぁ-ん가-힣])(?:[.!?。]|(?=[\Wㄱ-ㅣ]{0,8}+$))")
_REPLY = lazy(r"(?:^|[\s。、!?])(?:はい|ううん|そう(?:そう)?|おう|ほう|なるほど)$")
_COURTESY = lazy(
    r"\b(?:sir|madam|ma'am|may i|kindly|inconvenience|thank you for|your company"
    r"|(?:i|we)(?: would|['’]d)(?: also)? like to|(?:i|we)(?: \w+){0,3} apologi[sz]e)\b"
)
# A whole sentence, since a tooltip's "Open the file" is often rendered as what the button does.
_ORDER = lazy(
    r"(?:please )?(?:click|select|press|tap|open|close|enter|type|choose|check|save|try|use|add"
    r"|delete|remove|wait|contact|restart|see|take|put) .*[.!]$"
)
_LONGEST_ENDING = 12
_WORD_START = lazy(r"[가-힣]*$")


class Marker(NamedTuple):
    level: Level
    start: int
    end: int


def unquoted(text: str) -> str:
    """The text in the writer's own voice, with the rest blanked out."""
    own = _QUOTED.sub(lambda match: " " * (len(match[0]) - 1) + "\0", text)
    return "" if _LOOSE_QUOTE.search(own) else own


@cache
def _pattern(lang: str) -> re.Pattern[str]:
    speech = SPEECH[lang]
    forms = {"polite": speech.polite, "casual": speech.casual, "plain": speech.plain}
    ways = [f"(?P<{level}>{form})" for level, form in forms.items() if form]
    choice = f"(?:{'|'.join(ways)})"
    if speech.by_ending:
        return re.compile(rf"{choice}(?=[.!?。]?$)")
    # A form starts with a word, and one test spares the letters inside a word all the others.
    return re.compile(choice if lang in UNSPACED else rf"\b{choice}")


def _marker(match: re.Match[str]) -> Marker:
    return Marker(cast(Level, match.lastgroup), *match.span())


def _third_persons(own: str, lang: str, english: str) -> list[Marker]:
    return [
        Marker("polite", *match.span())
        for forms, addressing, others in SPEECH[lang].third_person
        if compiled(addressing).search(english) and not compiled(others).search(english)
        for match in compiled(forms).finditer(own)
    ]


def _orders(own: str, lang: str, english: str) -> list[Marker]:
    forms = SPEECH[lang].orders
    match = compiled(rf"(?:{forms})\b").match(own) if forms and _ORDER.match(english) else None
    return [Marker("casual", *match.span())] if match else []


def markers(own: str, lang: str, english: str = "") -> list[Marker]:
    """The markers in a text that `unquoted` has prepared. `english` is its lower-case source."""
    if lang not in SPEECH:
        return []
    if not SPEECH[lang].by_ending:
        plain_to_see = [_marker(match) for match in _pattern(lang).finditer(own)]
        plain_to_see += _orders(own, lang, english)
        return plain_to_see or (_third_persons(own, lang, english) if "you" in english else [])
    found = []
    for stop in _STOP.finditer(own):
        window = max(0, stop.start() - _LONGEST_ENDING)
        if not (match := _pattern(lang).search(own, window, stop.end())):
            continue
        marker = _marker(match)
        # With no full stop it is a heading or a label, and those are plain in any document.
        if marker.level != "plain" or (stop[0] and not _REPLY.search(own, window, stop.start())):
            word = _WORD_START.search(own, window, marker.start)
            found.append(marker._replace(start=word.start() if word else marker.start))
    return found


def words(
    own: str, lang: str, kind: Literal["deferential", "humble", "familiar", "rude"]
) -> tuple[int, int] | None:
    """The first word of this kind."""
    pattern = getattr(SPEECH[lang], kind) if lang in SPEECH else ""
    match = compiled(pattern).search(own.rstrip()) if pattern else None
    return match.span() if match else None


def clash(own: str, lang: str) -> tuple[int, int] | None:
    """A word that cannot stand in one sentence with the others' level."""
    if lang not in SPEECH or not SPEECH[lang].by_ending or not (found := markers(own, lang)):
        return None
    if all(marker.level == "polite" for marker in found):
        return words(own, lang, "familiar") or words(own, lang, "rude")
    if found[-1].level == "casual" and words(own, lang, "deferential"):
        return found[-1].start, found[-1].end
    return None


def blunt(own: str, lang: str, english: str) -> tuple[int, int] | None:
    """An ending or a word too curt for a humble sentence, or for a courteous source."""
    if lang not in SPEECH or not SPEECH[lang].by_ending:
        return None
    is_courteous = _COURTESY.search(english) is not None
    if not (is_courteous or words(own, lang, "humble")):
        return None
    last = next((m for m in markers(own, lang)[-1:] if m.level == "plain"), None)
    # Japanese prints the plain style more freely, even for "we would like".
    if last and (lang == "ko" or words(own, lang, "humble")):
        return last.start, last.end
    return words(own, lang, "rude")
