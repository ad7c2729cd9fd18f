"""A glossary's entries in all its languages, and the terms that they give for one pair."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats.headings import closest, folded
from postedit.segment import Term

Standing = Literal["preferred", "admitted", "forbidden", "keep"]

SOURCE, TARGET = "<source>", "<target>"
"""Stand for the languages of columns that name none."""

_STANDINGS: dict[Standing, tuple[str, ...]] = {
    "forbidden": (
        *("deprecated", "superseded", "forbidden", "notrecommended", "obsolete", "rejected"),
        *("donotuse", "banned", "prohibited", "notallowed", "avoid", "禁止", "使用禁止", "금지"),
    ),
    "keep": ("dnt", "donottranslate", "nontranslatable", "untranslatable", "翻訳不要", "번역금지"),
    "preferred": ("preferred", "standardized", "推奨", "권장"),
}


class MissingLanguage(PosteditError):
    """The glossary is sound, but not for this language pair."""


class Wording(NamedTuple):
    language: str
    text: str
    standing: Standing = "admitted"


@dataclass
class Concept:
    wordings: list[Wording] = field(default_factory=list)
    keep: bool = False
    """Do not translate."""
    note: str | None = None


def standing_named(status: str) -> Standing:
    """Reads `deprecatedTerm-admn-sts`, `Not recommended` and the like."""
    letters = "".join(filter(str.isalpha, folded(status)))
    # memoQ lists its word for a forbidden term among the term's other settings.
    if letters.endswith("nonterm"):
        return "forbidden"
    return next((s for s, names in _STANDINGS.items() if letters.startswith(names)), "admitted")


def pair_languages(path: Path, offered: Sequence[str], src: str, tgt: str) -> tuple[str, str]:
    """The job's languages, or where one is unknown the only one that the glossary leaves."""
    wanted = [languages.base(tag) for tag in (src, tgt)]
    spare = list(dict.fromkeys(b for b in map(languages.base, offered) if b not in wanted))
    listed = ", ".join(dict.fromkeys(offered))
    for tag in filter(None, (src, tgt)):
        if not closest(tag, set(offered)):
            raise MissingLanguage(
                f"{path} has no {languages.name(tag)} terms, only {listed}. "
                "Use a glossary for this job's languages."
            )
    if "" in wanted and len(spare) != wanted.count(""):
        raise PosteditError(
            f"{path} has terms in {listed}. Say which to use with --src-lang and --tgt-lang."
        )
    return src or spare.pop(0), tgt or spare.pop(0)


def terms_of(concepts: Iterable[Concept], src: str, tgt: str) -> list[Term]:
    """A term for each source wording. Entries that share one are merged."""
    merged: dict[str, Term] = {}
    for concept in concepts:
        sources = _in_language(concept, src, SOURCE)
        targets = _in_language(concept, tgt, TARGET)
        targets.sort(key=lambda wording: wording.standing != "preferred")
        allowed = tuple(w.text for w in targets if w.standing != "forbidden")
        forbidden = tuple(w.text for w in targets if w.standing == "forbidden")
        # Forbidden wordings with no source term at all are forbidden everywhere.
        lone = all(wording in targets for wording in concept.wordings)
        for source in sources or [Wording(src, "")] * lone:
            own = (source.text,) if concept.keep or source.standing == "keep" else allowed
            own = own if source.text else ()
            if own or forbidden:
                merged.setdefault(source.text, Term(source.text))
                old = merged[source.text]
                merged[source.text] = Term(
                    source.text,
                    old.allowed + own,
                    old.forbidden + forbidden,
                    old.note or concept.note,
                )
    return [_tidied(term) for term in merged.values()]


def _in_language(concept: Concept, language: str, unnamed: str) -> list[Wording]:
    fitting = closest(language, {wording.language for wording in concept.wordings}) | {unnamed}
    return [wording for wording in concept.wordings if wording.language in fitting]


def _tidied(term: Term) -> Term:
    """A wording that one sense of a term allows is not forbidden by another."""
    allowed = dict.fromkeys(term.allowed)
    forbidden = dict.fromkeys(text for text in term.forbidden if text not in allowed)
    return Term(term.source, tuple(allowed), tuple(forbidden), term.note)
