"""The words of a text that show its speech level."""

import re
from functools import cache
from typing import Literal, NamedTuple

from postedit.detect.politeness.speech import SPEECH

Level = Literal["polite", "casual", "plain"]
_LEVELS: tuple[Level, ...] = ("polite", "casual", "plain")

_QUOTED = re.compile(
    r'"[^"]*+"|„[^“”]{0,2000}+[“”]|“[^“”]*+”|«[^«»]*+»|»[^«»]*+«|「[^「」]*+」|『[^『』]*+』'
    r"|‘[^‘’]*+’|(?<!\w)'[^']{0,300}+'|\([^()]*+\)"
)
# A quotation that began in an earlier segment, or goes on into the next.
_LOOSE_QUOTE = re.compile(r'["“”„«»「」『』]')
_STOP = re.compile(r"(?<=[ぁ-ん가-힣])(?:[.!?。]|(?=[\Wㄱ-ㅣ]{0,8}+$))")
_REPLY = re.compile(r"(?:^|[\s。、!?])(?:はい|ううん|そう(?:そう)?|おう|ほう|なるほど)$")
_LONGEST_ENDING = 12
_WORD_START = re.compile(r"[가-힣]*$")


class Marker(NamedTuple):
    level: Level
    start: int
    end: int


def unquoted(text: str) -> str:
    """The text in the writer's own voice, with the rest blanked out."""
    own = _QUOTED.sub(lambda match: " " * (len(match[0]) - 1) + "\0", text)
    return "" if _LOOSE_QUOTE.search(own) else own


@cache
def _pattern(lang: str, addressed: bool = False) -> re.Pattern[str]:
    speech = SPEECH[lang]
    polite = f"{speech.polite}|{speech.third_person}" if addressed and speech.third_person else ""
    forms = {"polite": polite or speech.polite, "casual": speech.casual, "plain": speech.plain}
    ways = [f"(?P<{level}>{form})" for level, form in forms.items() if form]
    return re.compile(f"(?:{'|'.join(ways)})" + (r"(?=[.!?。]?$)" if speech.by_ending else ""))


def _marker(match: re.Match[str]) -> Marker:
    return Marker(next(level for level in _LEVELS if level == match.lastgroup), *match.span())


def markers(own: str, lang: str, *, addressed: bool = False) -> list[Marker]:
    """The markers in a text that `unquoted` has prepared.

    `addressed` says that the source speaks to the reader and of nobody else.
    """
    if lang not in SPEECH:
        return []
    if not SPEECH[lang].by_ending:
        return [_marker(match) for match in _pattern(lang, addressed).finditer(own)]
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
    own: str, lang: str, kind: Literal["deferential", "familiar", "rude"]
) -> tuple[int, int] | None:
    """The first word of this kind."""
    pattern = getattr(SPEECH[lang], kind) if lang in SPEECH else ""
    match = re.search(pattern, own.rstrip()) if pattern else None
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
