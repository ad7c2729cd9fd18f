"""URLs and e-mail addresses, which must reach the target letter for letter."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz

from postedit.detect.pair import Pair, Proof
from postedit.detect.rules import damage, literals
from postedit.patterns import lazy
from postedit.segment import Edit, Finding, Severity, Side

# Finnish, Hungarian and Estonian hang a case ending on a link: "example.com:sta".
_ENDING = lazy(r"[-:][^\W\d_]{1,6}$")
_INFLECTING = frozenset({"fi", "hu", "et", "hr", "sr", "eu"})
_COUNTRY = {"ja": "jp", "ko": "kr", "zh": "cn", "cs": "cz", "sv": "se", "da": "dk", "uk": "ua"}
_RUNS_ON = lazy(r"(?<=[/=#_-]) ?\w| ?[/／_]| [.-] ?\w|\. [a-z]")
_SIGN = lazy(literals.LINK_SIGN)
_PARTS = lazy(r"[/.=_?&-]")


class Link(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_address(self) -> bool:
        return "@" in self.text and "/" not in self.text

    @property
    def key(self) -> str:
        """The same for every spelling that leads to the same place."""
        host, slash, path = self.text.replace("://", ":", 1).partition("/")
        return (host.lower().removeprefix("https:").removeprefix("www.") + slash + path).rstrip("/")


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(f"{literals.TAG}|(?P<link>{literals.URL}|{literals.ADDRESS})")


def _read(text: str) -> list[Link]:
    """Links in running text; those in a tag's attributes are the markup rule's."""
    if not _SIGN.search(text):
        return []
    links = []
    for match in _pattern().finditer(text):
        link = match[0][: literals.link_end(match[0])]
        # A version such as lodash@4.17 is no address.
        if match["link"] and ("/" in link or link.rpartition(".")[2][:2].isalpha()):
            links.append(Link(link, match.start(), match.start() + len(link)))
    return links


def _spellings(links: list[Link], lang: str) -> dict[str, str]:
    """Each link's key, under itself and without a case ending."""
    keys = {link.key: link.key for link in links}
    return keys | {_ENDING.sub("", key): key for key in keys} if lang in _INFLECTING else keys


def _is_localised(source: Link, target: Link, pair: Pair) -> bool:
    """Whether the link differs only in naming a language or a country: `/en/` and `/de/`."""
    before, after = (set(_PARTS.split(link.key.lower())) for link in (source, target))
    local = {_COUNTRY.get(pair.tgt_lang), *pair.segment.tgt_lang.lower().split("-")} - {""}
    new = after - before
    return bool(new & local) and all(len(part) <= 4 for part in new)


def _fault(
    pair: Pair,
    side: Side,
    span: tuple[int, int],
    message: str,
    check: str,
    *repair: Edit,
    severity: Severity = "major",
) -> Finding:
    return pair.finding(
        "placeholder", severity, side, span, message, check=f"link.{check}", repair=repair, raw=True
    )


def _changed(pair: Pair, lost: Link, found: Link) -> Finding:
    span, message = (found.start, found.end), f"The source has {lost.text}."
    if _is_localised(lost, found, pair):
        message += " Check that the localised link exists."
        return _fault(pair, "mt", span, message, "localised", severity="minor")
    # If the link runs on into other letters, or past a space, its end is not known.
    runs_on = _RUNS_ON.match(pair.segment.mt, found.end)
    repair = [] if runs_on else [Edit(*span, lost.text)]
    # A translated middle leaves the end to be known by its last part: "/ドキュメント/setup".
    last = re.escape(lost.text[-200:].rpartition("/")[2])
    tail = re.compile(rf"[\w/-]{{0,60}}?/{last}(?![A-Za-z0-9/_-])")
    begins_alike = runs_on and last and lost.text.startswith(found.text)
    if begins_alike and (rest := tail.match(pair.segment.mt, found.end)):
        span = (found.start, rest.end())
        repair = [Edit(*span, lost.text)]
    return _fault(pair, "mt", span, message, "changed", *repair)


def _differences(
    pair: Pair, missing: list[Link], extra: list[Link], rest: str
) -> Iterator[Finding]:
    searched = len(missing) <= damage.MOST_SEARCHES
    for lost in missing:
        traces = damage.restorations(lost.text, rest, cut=False) if searched else []
        around = [
            link
            for link in extra
            for edit in traces
            if link.start < edit.end and edit.start < link.end
        ]
        if traces and all(traces[0].start <= k.start and k.end <= traces[-1].end for k in around):
            extra = [link for link in extra if link not in around]
            for edit in traces:
                message = f"The link {lost.text} is damaged."
                yield _fault(pair, "mt", (edit.start, edit.end), message, "damaged", edit)
            continue
        alike = [link for link in extra if searched and link.is_address == lost.is_address]
        rivals = [link for link in missing if searched and link.is_address == lost.is_address]
        found = max(
            alike, key=lambda link: fuzz.ratio(link.text[:500], lost.text[:500]), default=None
        )
        if found and lost == max(rivals, key=lambda k: fuzz.ratio(k.text[:500], found.text[:500])):
            extra.remove(found)
            yield _changed(pair, lost, found)
        else:
            yield _fault(pair, "src", (lost.start, lost.end), f"{lost.text} is missing.", "lost")
    known = "".join(pair.src.lower().split())
    for link in extra[:100]:
        # The source may hold it in a form that is no link: "example.com", "www. example. com".
        if link.key.lower().removeprefix("http:").removeprefix("www.") not in known:
            yield _fault(
                pair, "mt", (link.start, link.end), "The source has no such link.", "added"
            )


def check(pair: Pair) -> Iterator[Finding | Proof]:
    source, target = _read(pair.segment.src), _read(pair.segment.mt)
    if not source and not target:
        return

    wanted, given = _spellings(source, pair.src_lang), _spellings(target, pair.tgt_lang)
    shared = wanted.keys() & given.keys()
    right = {side[spelling] for side in (wanted, given) for spelling in shared}
    kept = [link for link in target if link.key in right]
    yield from (Proof("src", link.start, link.end) for link in source if link.key in right)
    yield from (Proof("mt", link.start, link.end) for link in kept)
    missing = list({link.key: link for link in source if link.key not in right}.values())
    extra = [link for link in target if link.key not in right]
    if missing or extra:
        rest = literals.blank(pair.segment.mt, [(link.start, link.end) for link in kept], "\0")
        yield from _differences(pair, missing, extra, rest)
