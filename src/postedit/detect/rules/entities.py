"""HTML entities that translation has broken, escaped twice or brought in."""

import html
import re
from collections.abc import Iterator

from postedit.detect.pair import Pair
from postedit.detect.rules import literals
from postedit.patterns import lazy
from postedit.segment import Edit, Finding

_ENTITY = lazy(literals.ENTITY)
_ANY_STATE = lazy(
    r"[&＆] ?(amp;(?=#?\w+;))?(# ?[xX]?[0-9A-Fa-f]{1,6}|[A-Za-z]{2,8}\b)( ?[;；])?", re.ASCII
)
_BARE = lazy(r"&(?!#?\w+;)")
# Engines that work in HTML hand these back in plain text.
_LEAKED = frozenset(
    {"&quot;", "&#34;", "&apos;", "&#39;", "&#039;", "&#x27;", "&amp;", "&lt;", "&gt;"}
)


def _fault(pair: Pair, span: tuple[int, int], message: str, check: str, text: str) -> Finding:
    repair = [Edit(*span, text)]
    return pair.finding(
        "markup", "major", "mt", span, message, check=check, repair=repair, raw=True
    )


def check(pair: Pair) -> Iterator[Finding]:
    src, mt = pair.segment.src, pair.segment.mt
    if "&" not in mt and "＆" not in mt:
        return
    known = set(_ENTITY.findall(src))
    is_html = bool(known) or ("<" in src and re.search(literals.TAG, src) is not None)
    broken = []
    for match in _ANY_STATE.finditer(mt):
        entity = f"&{match[2].replace(' ', '')};"
        entity = entity if entity in known else entity.lower()
        if (
            entity in known
            and match[0] != entity
            and not (match[1] and "&amp;" + entity[1:] in src)
        ):
            broken.append(match.span())
            message = f"The entity {entity} is damaged."
            yield _fault(pair, match.span(), message, "entity.damaged", entity)
    if not is_html:
        for match in _ENTITY.finditer(mt):
            if match[0] in _LEAKED and (
                match[0] not in ("&lt;", "&gt;") or html.unescape(match[0]) in src
            ):
                message = "The source is not HTML, so a reader will see this entity."
                yield _fault(pair, match.span(), message, "entity.leaked", html.unescape(match[0]))
    elif "&amp;" in known and not _BARE.search(src):
        for match in _BARE.finditer(literals.blank(mt, broken)):
            yield _fault(
                pair, match.span(), "The source writes & as &amp;.", "entity.bare", "&amp;"
            )
