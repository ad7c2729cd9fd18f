"""ICU messages: `{count, plural, one {…} other {…}}`, `select` and `selectordinal`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from postedit.detect.pair import Pair
from postedit.patterns import lazy
from postedit.segment import Edit, Finding

_TYPES = ("plural", "select", "selectordinal")
_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_MESSAGE = lazy(r"\{\s*+\w++\s*+,\s*+(?:plural|selectordinal|select)\s*+,")
# Lenient, so that a target with translated keywords can still be read.
_HEAD = lazy(
    r"\{\s*+(\w++)\s*+([,，、])\s*+(\w++)\s*+([,，、])(?:\s*+offset:\s*+\d++)?(?=[^{}]{1,40}+\{)"
)
_BRACE = lazy(r"[{}]")
_EXACT = lazy(r"=\d+")


@dataclass
class Branch:
    key: str
    at: int
    body: int
    end: int = 0


@dataclass
class Choice:
    head: re.Match[str]
    branches: list[Branch] = field(default_factory=list)

    @property
    def keys(self) -> list[str]:
        return [branch.key for branch in self.branches]


@dataclass
class Message:
    choices: list[Choice]
    skeleton: list[tuple[int, int]]
    """The ranges that are syntax, not text."""
    balanced: bool


def is_message(text: str) -> bool:
    return "{" in text and _MESSAGE.search(text) is not None


def parse(text: str) -> Message:
    message = Message([], [], balanced=True)
    stack: list[Choice | Branch | None] = []
    done = 0
    for brace in _BRACE.finditer(text):
        at, top = brace.start(), stack[-1] if stack else None
        if brace[0] == "}":
            if not stack:
                message.balanced = False
            elif stack.pop() is not None:
                message.skeleton.append((at, at + 1))
            if isinstance(top, Branch):
                top.end = at
        elif isinstance(top, Choice):
            between = text[done:at]
            top.branches.append(Branch(between.strip(), at - len(between.lstrip()), at + 1))
            stack.append(top.branches[-1])
            message.skeleton.append((done, at + 1))
        elif head := _HEAD.match(text, at):
            message.choices.append(Choice(head))
            stack.append(message.choices[-1])
            message.skeleton.append(head.span())
            done = head.end()
            continue
        else:
            stack.append(None)
        done = at + 1
    message.balanced &= not stack
    return message


@cache
def _whole_number_categories(lang: str) -> frozenset[str]:
    from babel import Locale, localedata

    if not lang or not localedata.exists(lang):
        return frozenset()
    return frozenset(map(Locale(lang).plural_form, range(120)))


def _fault(pair: Pair, span: tuple[int, int], message: str, *repair: Edit) -> Finding:
    return pair.finding(
        "placeholder",
        "major",
        "mt",
        span,
        message,
        check="placeholder.icu",
        repair=repair,
        raw=True,
    )


def _check_keys(pair: Pair, source: Choice, target: Choice) -> Iterator[Finding]:
    is_select = source.head[3] == "select"
    allowed = source.keys if is_select else [*_CATEGORIES, *source.keys]
    present = set(target.keys)
    absent = [key for key in source.keys if key not in present]
    unknown = [
        (position, branch)
        for position, branch in enumerate(target.branches)
        if branch.key not in allowed and not _EXACT.fullmatch(branch.key)
    ]
    for position, branch in unknown:
        span = (branch.at, branch.at + len(branch.key))
        if len(source.branches) == len(target.branches):
            meant = source.branches[position].key
        else:
            meant = "other" if branch is target.branches[-1] else ""
        repair = [Edit(*span, meant)] if meant in absent and len(branch.key.split()) < 3 else []
        yield _fault(pair, span, f"“{branch.key}” is not a key of this ICU message.", *repair)
    if unknown:
        return
    if is_select:
        needed = [key for key in absent if key == "other"]
    else:
        needed = ["other"] if "other" in absent else []
        # `other` can stand in for one category, but not for two.
        unserved = _whole_number_categories(pair.tgt_lang) - present - {"zero"}
        if source.head[3] == "plural" and len(source.keys) > 1 and len(unserved) > 1:
            needed += sorted(unserved - {"other"}, key=_CATEGORIES.index)
    if is_select and len(present) > 1:
        needed = absent  # A language without the distinction keeps only `other`.
    if needed:
        yield _fault(
            pair, target.head.span(), f"The ICU message has no {' or '.join(needed)} branch."
        )


def _check_count(pair: Pair, source: Choice, target: Choice) -> Iterator[Finding]:
    def shows_count(text: str, choice: Choice) -> bool | None:
        last = next((branch for branch in choice.branches if branch.key == "other"), None)
        body = text[last.body : last.end] if last else None
        return None if body is None else "#" in body or "{" + choice.head[1] in body

    if shows_count(pair.segment.src, source) and shows_count(pair.segment.mt, target) is False:
        other = target.branches[target.keys.index("other")]
        wide = pair.segment.mt.find("＃", other.body, other.end)
        repair = [Edit(wide, wide + 1, "#")] if wide >= 0 else []
        yield _fault(pair, (other.at, other.end + 1), "This branch has lost its count, #.", *repair)


def _compare(pair: Pair, source: Choice, target: Choice) -> Iterator[Finding]:
    for group, expected in enumerate([source.head[1], ",", source.head[3], ","], start=1):
        if target.head[group] != expected:
            span = target.head.span(group)
            yield _fault(pair, span, f"The ICU message needs “{expected}”.", Edit(*span, expected))
    yield from _check_keys(pair, source, target)
    if source.head[3] != "select":
        yield from _check_count(pair, source, target)


def _last_brace(pair: Pair) -> list[Edit]:
    """The edit that gives the target the source's braces, if they differ only at its very end."""
    src, mt = pair.segment.src.rstrip(), pair.segment.mt.rstrip()
    if not (src.endswith("}}") and mt.endswith("}")):
        return []
    edit = Edit(len(mt) - 1, len(mt), "" if mt.endswith("}}") else "}}")
    mended = mt[:-1] + edit.text
    return [edit] if _BRACE.findall(mended) == _BRACE.findall(src) and mended[-2] == "}" else []


def check(pair: Pair) -> Iterator[Finding]:
    if not is_message(pair.segment.src) or not (source := parse(pair.segment.src)).balanced:
        return
    target, whole = parse(pair.segment.mt), (0, len(pair.segment.mt))
    if not target.balanced:
        yield _fault(pair, whole, "The braces of the ICU message do not match.", *_last_brace(pair))
        return
    wanted = {choice.head[1]: choice for choice in source.choices if choice.head[3] in _TYPES}
    given = {choice.head[1] for choice in target.choices}
    lost = [name for name in wanted if name not in given]
    renamed = len(lost) == 1 and len(given - wanted.keys()) == 1
    for choice in target.choices:
        if original := wanted.get(choice.head[1]) or (wanted[lost[0]] if renamed else None):
            yield from _compare(pair, original, choice)
    # A language with one plural form may say the count plainly: `{count}件`.
    plain = len(_whole_number_categories(pair.tgt_lang)) == 1
    for name in [] if renamed else lost:
        if not (plain and f"{{{name}}}" in pair.segment.mt):
            yield _fault(pair, whole, f"The ICU {wanted[name].head[3]} on “{name}” is missing.")
