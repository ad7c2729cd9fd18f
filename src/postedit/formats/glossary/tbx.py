"""TBX of both generations: `termEntry` with `langSet`, and `conceptEntry` with `langSec`."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.glossary.concept import (
    Concept,
    Standing,
    Wording,
    pair_languages,
    standing_named,
    terms_of,
)
from postedit.formats.headings import is_no, is_yes
from postedit.segment import Term

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_STATUSES = (
    "administrativestatus",
    "normativeauthorization",
    "usagestatus",
    "termstatus",
    "status",
)
_NOTES = ("definition", "usagenote", "explanation", "note")


def read_tbx(path: Path, src_lang: str, tgt_lang: str) -> list[Term]:
    limits.check_file_size(path)
    try:
        concepts = list(_concepts(path))
    except etree.XMLSyntaxError as error:
        cause = str(error.msg).split(", line ")[0].strip()
        raise PosteditError(
            f"{path}, line {error.lineno or 1}: not well-formed XML ({cause}). Export it again."
        ) from None
    offered = list(dict.fromkeys(w.language for concept in concepts for w in concept.wordings))
    if not offered:
        raise PosteditError(f"{path} holds no TBX terms. Export the termbase as TBX, CSV or xlsx.")
    return terms_of(concepts, *pair_languages(path, offered, src_lang, tgt_lang))


def _concepts(path: Path) -> Iterator[Concept]:
    with path.open("rb") as stream:
        for _, entry in etree.iterparse(
            stream,
            tag=("{*}termEntry", "{*}conceptEntry"),
            resolve_entities="internal",
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        ):
            yield _concept(entry)
            entry.clear()


def _concept(entry: etree._Element) -> Concept:
    concept = Concept()
    for section in entry.iter("{*}langSet", "{*}langSec"):
        language = languages.recognise(section.get(_LANG) or section.get("lang") or "")
        for term in section.iter("{*}term"):
            group = term.getparent()
            if language and group is not None and (text := _text(term)):
                concept.wordings.append(Wording(language, text, _standing(group)))
    facts = list(_facts(entry))
    concept.keep = any(_says_keep(name, value) for name, value in facts)
    concept.note = next((value for name, value in facts if name in _NOTES and value), None)
    return concept


def _standing(group: etree._Element) -> Standing:
    found: set[Standing] = set()
    for name, value in _facts(group):
        if name in _STATUSES:
            found.add(standing_named(value))
        elif name in ("forbidden", "preferred") and is_yes(value):
            found.add(standing_named(name))
    order: tuple[Standing, ...] = ("forbidden", "keep", "preferred")
    return next((standing for standing in order if standing in found), "admitted")


def _says_keep(name: str, value: str) -> bool:
    if name == "translatable":
        return is_no(value)
    return standing_named(name) == "keep" and is_yes(value)


def _facts(element: etree._Element) -> Iterator[tuple[str, str]]:
    """Data categories, which TBX writes as a `type` attribute or as an element's own name."""
    for fact in element.iterdescendants():
        if isinstance(fact.tag, str) and (len(fact) == 0 or fact.get("type")):
            name = fact.get("type") or fact.tag.rpartition("}")[2]
            yield "".join(filter(str.isalpha, name.lower().removeprefix("x-"))), _text(fact)


def _text(element: etree._Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())
