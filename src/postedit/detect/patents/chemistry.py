"""Chemical literals: locants, molecular formulae, and the basis of a percentage."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from postedit.detect.document.tables import row
from postedit.detect.pair import Proof
from postedit.detect.patents.text import Sides, Text
from postedit.patterns import lazy
from postedit.segment import Finding

_BASES = {"weight": "by weight", "volume": "by volume", "mole": "by mole", "atom": "by atom"}
_HAS_LOCANTS = lazy(r"\d['′]?,\d{1,2}['′]?[-‐−]")
_LOCANTS = lazy(r"(?<![\d.,])\d{1,2}'?(?:[.,] ?\d{1,2}'?){1,7}(?=-[(\[]?[^\W\d])")
_DECIMAL_POINT = frozenset({"en", "ja", "ko", "zh"})
_HAS_FORMULA = lazy(r"[A-Z][a-z]?[\d₀-₉]")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉′‐−、", "0123456789'--,")
_ELEMENTS = (
    "A[lrgsu]|B[aeir]?|C[adelorsu]?|Dy|E[ru]|Fe?|G[ade]|H[efg]?|I[nr]?|K|L[aiu]|M[gno]|N[abdei]?"
    "|O|P[bdrt]?|R[behu]|S[bceimnr]?|T[abei]|V|W|Yb?|Z[nr]"
)


@cache
def _chemical() -> re.Pattern[str]:
    """The start of a chemical's name, which tells locants from the decimal of "2,5-fach"."""
    return re.compile(
        r"-[(\[]?(?:di(?!mension|git)|tri|t[eé]tra|penta|hexa|hepta|octa|bis|bi[pn]|\w{0,16}?"
        r"(?:di(?:ol|[eè]n|amin|on|yl|o[iï]|iso|carb)|tri(?:ol|az|[eè]n)|gly[ck]o|gluc|[xnhpt]yl"
        r"|oxy|[cq][hu]inon|benz|na?phth?|[cz]y[ck]lo|sul(?:f|ph)[oa]|amin|azol|lact|ph[eé]nan"
        r"|(?:[eéä]th|prop|but|pent|hex|hept|o[ck]t|de[ck])(?:an|[eè]n|adi)|ox[aio]|thi[aeo]|pyr"
        r"|anhydr|hydro|chlor|fluor|brom|nitro|isom[eè]r|additio|substitu))"
    )


@cache
def _formula() -> re.Pattern[str]:
    return re.compile(rf"(?<![A-Za-z\d])(?:(?:{_ELEMENTS})\d{{0,2}}){{2,12}}(?![A-Za-z\d])")


def _differences(
    sources: list[re.Match[str]], targets: list[re.Match[str]]
) -> tuple[list[re.Match[str]], list[re.Match[str]]]:
    """The source's literals that the target has fewer of, and the target's that are its own."""
    wanted, given = (Counter(m[0].replace(" ", "") for m in each) for each in (sources, targets))
    fewer = wanted - given
    lost = {m[0]: m for m in sources if m[0].replace(" ", "") in fewer}
    return list(lost.values()), [m for m in targets if m[0].replace(" ", "") not in wanted]


def check_locants(sides: Sides) -> Iterator[Finding | Proof]:
    if not _HAS_LOCANTS.search(sides.src.low):
        return
    every, targets = (
        list(_LOCANTS.finditer(text.low.translate(_SUBSCRIPTS))) for text in (sides.src, sides.mt)
    )
    # Where the decimal mark is a point, a comma between single digits can only join locants.
    plain = sides.src.lang in _DECIMAL_POINT
    sources = [m for m in every if "," in m[0] and (plain or _chemical().match(m.string, m.end()))]
    starts = {source.start() for source in sources}
    decimals = {m[0].replace(",", ".") for m in every if m.start() not in starts}
    targets = [m for m in targets if m[0].replace(",", ".") not in decimals]
    lost, wrong = _differences(sources, targets)
    by_digits = {source[0].replace(" ", ""): source for source in lost}
    for target in wrong if lost else ():
        source = by_digits.get(target[0].replace(".", ",").replace(" ", ""))
        source = source or (lost[0] if len(lost) == len(wrong) == 1 else None)
        repair = [sides.edit(*target.span(), source[0])] if source else []
        message = f"The source has the locants {(source or lost[0])[0]}."
        yield sides.finding("locant", "critical", sides.mt, target.span(), message, *repair)
    if not (lost or wrong):
        yield from (sides.pair.proof("src", *source.span()) for source in sources)
        yield from (sides.pair.proof("mt", *target.span()) for target in targets)


def check_formulae(sides: Sides) -> Iterator[Finding]:
    """A formula with the source's elements and other counts, such as H2O for H2O2."""
    if not _HAS_FORMULA.search(sides.src.plain):
        return
    sources, targets = (
        list(_formula().finditer(text.plain.translate(_SUBSCRIPTS)))
        for text in (sides.src, sides.mt)
    )
    lost, wrong = _differences(sources, targets)
    by_elements: dict[str, list[re.Match[str]]] = {}
    for source in lost:
        by_elements.setdefault(re.sub(r"\d", "", source[0]), []).append(source)
    for target in wrong:
        if alike := by_elements.get(re.sub(r"\d", "", target[0])):
            right = sides.src.plain[slice(*alike[0].span())]
            repair = [sides.edit(*target.span(), right)] if len(alike) == len(wrong) == 1 else []
            message = f"The source has {right}."
            yield sides.finding("formula", "critical", sides.mt, target.span(), message, *repair)


def _bases(text: Text) -> dict[tuple[str, str], re.Match[str]]:
    found = {}
    for match in text.all("basis"):
        number = text.number_before(match.start(), 6)
        found[row(match), number.digits if number else ""] = match
    return found


def check_shares(sides: Sides) -> Iterator[Finding]:
    """Per cent by weight is not per cent by volume."""
    if not (sources := _bases(sides.src)):
        return
    targets = _bases(sides.mt)
    wanted, given = ({basis for basis, _ in each} for each in (sources, targets))
    lost = {digits: basis for basis, digits in sources if (basis, digits) not in targets}
    changed = False
    for (basis, digits), match in targets.items():
        right = lost.get(digits) if digits and (basis, digits) not in sources else None
        if not right and basis not in wanted:
            right = min(wanted - given, default=None)
        if right:
            changed = True
            message = f"The source's share is {_BASES[right]}, not {_BASES[basis]}."
            yield sides.finding("basis", "critical", sides.mt, match.span(), message)
    if not (changed or targets) and "%" in sides.mt.low and not sides.mt.has("basis_hint"):
        (basis, _), match = next(iter(sources.items()))
        message = f"The translation does not say that the share is {_BASES[basis]}."
        yield sides.finding("basis", "major", sides.src, match.span(), message)
