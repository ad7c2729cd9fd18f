"""Source text that was copied into the target, whole or in part."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise

from rapidfuzz import fuzz

from postedit.detect.pair import Pair
from postedit.detect.rules import language, lexicon, literals, scripts
from postedit.detect.rules.extent import size
from postedit.patterns import lazy
from postedit.segment import Finding, Severity

_CASED = scripts.RANGES["Latn"] + scripts.RANGES["Cyrl"] + scripts.RANGES["Grek"]
# A word that touches `_`, `/`, `=`, a digit or a leading dash is part of a command or a name.
_WORD = lazy(
    rf"(?<![{_CASED}0-9_/\\=@#$.'’-])[{_CASED}]++(?:['’-][{_CASED}]++)*+(?![0-9_/\\=(@]|[.:][{_CASED}])"
)
_LETTERS = lazy(r"[^\W\d_]+")
# What is quoted, bracketed or set as code is often meant to stay as it is.
_CITED = lazy(
    r"""\([^()]{1,300}\)|\[[^\[\]]{1,300}\]|"[^"]{1,300}"|[“„][^“”„]{1,300}[“”]|”[^”]{1,300}”|«[^«»]{1,300}»"""
    r"|»[^«»]{1,300}«|「[^「」]{1,300}」|『[^『』]{1,300}』|《[^《》]{1,300}》|〈[^〈〉]{1,300}〉|‘[^‘’]{1,300}’"
    r"|(?<!\w)'[^']{1,300}'(?![a-z])|`+[^`]{1,300}`+|[#@]\w+"
)
_TAGGED = lazy(r"[#@]\w+|`+[^`]{1,300}`+")
_CODE = lazy(r"<(code|kbd|tt|pre|samp|var|cite|codeph|codeblock|userinput)\b[^<>]*>[^<]*+")
# A name kept for the reader to recognise, with its reading or its meaning after it.
_GLOSS = lazy(r" ?\0| [A-Z][a-z]++ [A-Z][a-z]")
_COMMAND = lazy(r"(?:^|\s)--?[a-z]|[=;{}|]|\w\(|^\s*[$>] |^Lorem ipsum")
_LATIN_PHRASE = lazy(r"[a-z],? [A-Za-zÀ-ɏ'’-]++,? [A-Za-z]")
_LATINISM = lazy(
    r"\b(?i:in (?:vitro|vivo|situ|silico)|ex vivo|et al|ad hoc|de (?:facto|novo|jure)|a priori)\b"
)
_PROGRAMS = frozenset({
    "apt", "brew", "cargo", "conda", "curl", "docker", "git", "helm", "kubectl", "make", "npm",
    "pip", "python", "ssh", "sudo", "systemctl", "terraform", "yarn",
})  # fmt: skip
_MOST_STRETCHES = 50


def _fault(
    pair: Pair, span: tuple[int, int], message: str, check: str, severity: Severity = "major"
) -> Finding:
    check = f"untranslated.{check}"
    return pair.finding("untranslated", severity, "mt", span, message, check=check, confidence=0.95)


def _running_text(text: str) -> str:
    if "<" in text:
        text = literals.blank(text, [match.span() for match in _CODE.finditer(text)], "\0")
    return literals.blank(text, literals.spans(text), "\0")


def _telling(pair: Pair, *lists: str) -> frozenset[str]:
    """Everyday words of the source language that the target language does not share."""
    latin = scripts.may_be_latin(pair.segment.tgt_lang)
    return _unshared(pair.src_lang, pair.tgt_lang, latin, lists)


@cache
def _unshared(src_lang: str, tgt_lang: str, latin: bool, lists: tuple[str, ...]) -> frozenset[str]:
    words = frozenset().union(*(lexicon.word_set(src_lang, name) for name in lists))
    if not latin:
        return words | lexicon.word_set(src_lang, "labels") if "common" in lists else words
    shared = lexicon.word_set(tgt_lang, "function") | lexicon.word_set(tgt_lang, "common")
    return frozenset(word for word in words - shared if len(word) > 1)


def _needs_translation(pair: Pair) -> Severity | None:
    """How sure it is that a text has words to translate, not only names, codes or cognates."""
    text = _LATINISM.sub(" ", _TAGGED.sub(" ", _running_text(pair.mt)))
    home = scripts.of_language(pair.segment.tgt_lang)
    if home and size("".join(scripts.foreign(home).findall(text))) > 2.5:
        return "major"
    words = _WORD.findall(text)
    if not words:  # A script without case, shared by both languages or with the target's unknown.
        return "major" if size("".join(_LETTERS.findall(text))) > 24 or "。" in text else None
    lower = [word for word in words if word.islower() and len(word) > 1]
    everyday = _telling(pair, "function", "common")
    endings = tuple(lexicon.word_set(pair.src_lang, "endings"))
    telling = sum(w.lower() in everyday or (len(w) > 4 and w.endswith(endings)) for w in words)
    other_script = bool(home) and "Latn" not in home
    is_sentence = words[0][0].isupper() and text.rstrip().endswith((".", "!", "?"))
    if other_script and not words[0][0].isupper() and len(words) < 4:
        # "apt install vim" is a command, whatever its words.
        telling = sum(word in _telling(pair, "function") for word in words)
    if _COMMAND.search(text) and not (is_sentence and telling):
        return None
    if not (telling or other_script) and len(words) == text.count(",") + 1:
        return None  # A list of labels, which may all be cognates.
    if len(words) == 1:
        return "minor" if telling and words[0].lower() not in _telling(pair, "function") else None
    if telling and (any(word not in everyday for word in lower) or 2 * telling > len(words)):
        return "major"
    if is_sentence and (telling > 1 or (telling and len(words) > 3)):
        return "major"
    content = set(lower) - lexicon.word_set(pair.src_lang, "function")
    if other_script and telling and content and words[0][0].isupper():
        return "major"
    if (len(lower) > 1 or len(words) > 5) and language.identify(text) == pair.src_lang:
        return "major"
    if len(lower) >= (1 if other_script else 2) and is_sentence:
        return "major"
    if len(lower) >= (2 if other_script else 4) and (words[0][0].isupper() or len(lower) > 4):
        return "major"
    return None


def _is_copy(pair: Pair) -> bool:
    if abs(len(pair.src) - len(pair.mt)) > 6 + len(pair.src) // 10:
        return False
    if fuzz.ratio(pair.src[:200].lower(), pair.mt[:200].lower(), score_cutoff=70) == 0:
        return False
    return _LETTERS.findall(pair.src.lower()) == _LETTERS.findall(pair.mt.lower())


def _is_quotation(pair: Pair) -> bool:
    """Whether the source is itself in another language, perhaps in the target's already."""
    own = scripts.of_language(pair.segment.src_lang)
    home = scripts.of_language(pair.segment.tgt_lang)
    if own and home and scripts.count(pair.src, home - own) > scripts.count(pair.src, own):
        return True
    return bool(pair.tgt_lang) and language.identify(pair.src) == pair.tgt_lang


def _foreign_letters(pair: Pair, home: frozenset[str]) -> Iterator[Finding]:
    if not home or pair.mt.isascii() or not scripts.foreign(home).search(pair.mt):
        return
    text = _CITED.sub(lambda match: "\0" * len(match[0]), _running_text(pair.mt))
    source_scripts = scripts.letters(scripts.of_language(pair.segment.src_lang))
    for number, match in enumerate(scripts.foreign(home).finditer(text)):
        phrase = match[0]
        is_han = scripts.count(phrase, frozenset({"Hani"})) == len(phrase)
        # Greek letters are symbols, single letters make emoticons, and Korean may use hanja.
        fewest = (
            4
            if "\u0386" <= phrase[0] <= "\u03ce"
            else 1
            if is_han
            else 3
            if phrase < "\u3000"
            else 2
        )
        if is_han and "Hang" in home:
            fewest = 2
        glossed = _GLOSS.match(text, match.end()) is not None and phrase[0] in pair.src
        spelt_out = len(phrase) == 1 and re.search(f'[「『“"]{phrase}[」』”"]', pair.src[:2000])
        if len(phrase) < fewest or glossed or spelt_out or number > 50:
            continue
        if phrase not in pair.src:
            yield _fault(pair, match.span(), "This is in another language's script.", "script")
        elif source_scripts.match(phrase) or not pair.src_lang:
            yield _fault(pair, match.span(), "This was left in the source language.", "stretch")


def _chinese_in_japanese(pair: Pair) -> Iterator[Finding]:
    """The two share a script, but Japanese has no simplified characters."""
    text = _CITED.sub(lambda match: "\0" * len(match[0]), pair.mt)
    for match in islice(scripts.letters(frozenset({"Hani"})).finditer(text), 10 * _MOST_STRETCHES):
        if len(match[0]) > 3 and scripts.han_outside(match[0], "cp932") and match[0] in pair.src:
            yield _fault(pair, match.span(), "This was left in the source language.", "stretch")


def _is_whole_clause(before: str, after: str, lang: str) -> bool:
    """Whether what stands between these is a sentence, or a clause that ends one."""
    last = before[-20:].split()[-1:]
    opens = not last or last[0][-1] in ".!?" or last[0] in lexicon.word_set(lang, "connectors")
    # After a list, "and" brings its last item.
    return opens and after[:1] in (".", "!", "?") and "," not in before[-60:]


def _copied_words(pair: Pair, home: frozenset[str]) -> Iterator[Finding]:
    """Runs of the source's words, in its order, that read as prose."""
    other_script = (
        bool(home) and "Latn" not in home and "Latn" in scripts.of_language(pair.src_lang)
    )
    fewest = 3 if other_script else 4
    if other_script:
        suspect = _LATIN_PHRASE.search(pair.mt) is not None
    else:
        suspect = len(set(pair.src.split()).intersection(pair.mt.split())) >= fewest - 1
    if not suspect:
        return
    source = _WORD.findall(pair.src.lower())
    neighbours = set(pairwise(source))
    text = _CITED.sub(lambda match: "\0" * len(match[0]), _running_text(pair.mt))
    # Most shared words stand alone, as names do.
    words = map(str.lower, _WORD.findall(text))
    if sum(map(neighbours.__contains__, pairwise(words))) < fewest - 1:
        return
    runs: list[list[re.Match[str]]] = [[]]
    for word in _WORD.finditer(text):
        last = runs[-1][-1] if runs[-1] else None
        adjacent = last and text[last.end() : word.start()] in (" ", ", ")
        if last and not (adjacent and (last[0].lower(), word[0].lower()) in neighbours):
            runs.append([])
        runs[-1].append(word)
    for run in [run for run in runs if len(run) >= fewest][:_MOST_STRETCHES]:
        grammar = _telling(pair, "function")
        lower = [word[0] for word in run if word[0].islower()]
        glue = sum(word[0].lower() in grammar for word in run)
        content = sum(word not in lexicon.word_set(pair.src_lang, "function") for word in lower)
        if grammar:
            is_prose = glue and content and len(lower) >= fewest - 1 and 2 * len(lower) > len(run)
        else:
            is_prose = len(lower) >= 6 and language.identify(" ".join(lower)) != pair.tgt_lang
        before, _, after = pair.src.partition(text[run[0].start() : run[-1].end()])
        if other_script and grammar and len(lower) >= len(run) - 1 and run[0][0] not in _PROGRAMS:
            is_prose = is_prose or _is_whole_clause(before, after, pair.src_lang)
        led_by = _LETTERS.findall(before[-20:].lower())[-1:] if run[0][0].islower() else []
        if is_prose and lexicon.word_set(pair.src_lang, "commands").isdisjoint(led_by):
            span = (run[0].start(), run[-1].end())
            yield _fault(pair, span, "This was left in the source language.", "stretch")


def check(pair: Pair) -> Iterator[Finding]:
    same_language = pair.src_lang == pair.tgt_lang != ""
    if _is_copy(pair):
        severity = None if same_language else _needs_translation(pair)
        if severity and not _is_quotation(pair):
            yield _fault(pair, (0, len(pair.mt)), "The source was copied.", "copy", severity)
    elif wrong := language.wrong_language(pair):
        yield wrong
    elif not same_language:
        home = scripts.of_language(pair.segment.tgt_lang)
        yield from _foreign_letters(pair, home)
        yield from _copied_words(pair, home)
        if (pair.src_lang, pair.tgt_lang) == ("zh", "ja"):
            yield from _chinese_in_japanese(pair)
