"""Putting a lost reference sign back, where there is only one place for it."""

from postedit.detect.document import lexicon, nouns
from postedit.detect.document.nouns import Noun
from postedit.detect.document.tables import UNBOUNDED
from postedit.detect.patents.reading import Literals, Reading
from postedit.detect.patents.signs import Mention
from postedit.segment import Edit


def _place_by_name(reading: Reading, name: str) -> int | None:
    """The end of the sign's noun, if it is the only one of its kind without a sign."""
    src, mt = reading.src, reading.mt
    meanings = lexicon.head(name, src.lang)
    ours, theirs = (
        [hit for hit in lexicon.find(text.plain, text.lang)
         if meanings & lexicon.meanings(hit.term, text.lang)]
        for text in (src, mt)
    )  # fmt: skip
    signed = {mention.noun.end for mention in reading.target.signs if mention.noun}
    ends = {hit.end for hit in theirs} - signed
    ours_signed = {mention.noun.end for mention in reading.source.signs if mention.noun}
    alone = len({hit.end for hit in ours}) == 1
    if len(ends) != 1 or not ours or not (alone or all(hit.end in ours_signed for hit in ours)):
        return None
    (end,) = ends
    if nouns.ends_at(mt.low, end, mt.lang):
        return end
    # Another word follows. It is no part of the name if the source's name is a single word.
    goes_on = any(0 <= hit.start - end <= 1 for hit in lexicon.find(mt.plain, mt.lang))
    if goes_on or not alone or ours[0].end - ours[0].start < len(name):
        return None
    if mt.lang == "zh":
        return None if mt.wording["name_end"].match(mt.low, end) else end
    following = mt.low[end : end + 40].split(" ")
    spaced = mt.lang not in UNBOUNDED and len(following) > 2 and not following[0]
    return end if spaced and following[1] and nouns.is_content(following[1], mt.lang) else None


def _place_by_usage(reading: Reading, name: str, usual: str) -> int | None:
    """The end of the name that the document has for this sign, if each side has its name once."""
    mt = reading.mt
    if not (name and usual) or reading.src.low.count(name) != 1 or mt.low.count(usual) != 1:
        return None
    end = mt.low.index(usual) + len(usual)
    noun = nouns.ending_at(mt.low, end, mt.lang)
    signed = any(mention.noun and mention.noun.end == end for mention in reading.target.signs)
    whole = noun and noun.text == usual and nouns.ends_at(mt.low, end, mt.lang)
    return end if whole and not signed else None


def _unsigned(side: Literals) -> list[Noun]:
    signed = [mention.noun for mention in side.signs if mention.noun]
    return [n for n in side.text.nouns if not any(s.start < n.end <= s.end for s in signed)]


def _place_by_elimination(reading: Reading) -> int | None:
    """The end of the target's one noun without a sign, if all the source's have theirs."""
    source, target, lang = reading.source, reading.target, reading.mt.lang
    if lang not in ("en", "de") or len(source.signs) != len(target.signs) + 1:
        return None
    ours, theirs = _unsigned(source), _unsigned(target)
    # A Japanese or Korean verb looks like a name, so one such is allowed for.
    if len(ours) > (reading.src.lang in UNBOUNDED) or len(theirs) != 1:
        return None
    (noun,) = theirs
    ends_in_verb = lang == "en" and " " in noun.text and noun.text.endswith("s")
    known = lexicon.head(noun.text, lang)
    taken = any(known & lexicon.head(other.text, reading.src.lang) for other in ours)
    return None if ends_in_verb or taken else noun.end


def insertion(reading: Reading, lost: Mention, usual: str) -> list[Edit]:
    """The sign after its noun, written as the target writes its other signs.

    `usual` is what other segments call the part, if any does.
    """
    mt = reading.mt
    name = reading.names.get(lost.sign, "")
    end = (
        _place_by_usage(reading, name, usual)
        or _place_by_name(reading, name)
        or _place_by_elimination(reading)
    )
    if end is None:
        return []
    sign = reading.src.plain[lost.start : lost.end]
    model = next((mention for mention in reading.target.signs if mention.noun), None)
    if model and model.noun:
        before = mt.plain[model.noun.end : model.start]
        after = ")" if model.bracketed else ""
        # The brackets and the digits each keep their own width.
        before, after = (
            reading.edit(model.start - 1, model.start, t).text for t in (before, after)
        )
        written = before + reading.edit(model.start, model.end, sign).text + after
    elif lost.bracketed:
        written = {"ja": "（{}）", "zh": "（{}）", "ko": "({})"}.get(mt.lang, " ({})").format(sign)
    else:
        written = sign if mt.lang in UNBOUNDED else f" {sign}"
    return [Edit(end, end, written)]
