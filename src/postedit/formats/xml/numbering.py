"""Give each code a mark, and the same one in source and target.

Numbers follow the source. They never depend on where a code stands in the target, so that an
edit which moves codes reads back as it was written. Identical codes share a number.
"""

from collections import deque
from dataclasses import dataclass

from postedit import marks
from postedit.formats.xml.inline import Code, Content, Key, Syntax
from postedit.formats.xml.nodes import Node

_SIMPLE = frozenset({"id", "ctype", "equiv-text"})
"""The attributes of a code that its id alone identifies."""


@dataclass(slots=True)
class Bitext:
    source: Content
    target: Content
    src: str
    mt: str

    def codes_for(self, wanted: list[str]) -> list[Code]:
        """The code for each mark: the target's own, or else the source's."""
        own, borrowed = _by_mark(self.target.codes), _by_mark(self.source.codes)
        # Codes that are told apart by content alone are matched in order. Once one of them
        # goes, the others would take its number, unless they carry the source's ids.
        gone = {own[mark][0].body for mark in own.keys() - wanted} - {""}
        for mark, codes in list(own.items()) if gone else ():
            first = codes[0].partner if codes[0].closes else codes[0]
            if first and first.body in gone and len(borrowed.get(mark, ())) >= len(codes):
                del own[mark]
        return [(own.get(mark) or borrowed[mark]).popleft() for mark in wanted]


def _by_mark(codes: list[Code]) -> dict[str, deque[Code]]:
    found: dict[str, deque[Code]] = {}
    for code in codes:
        found.setdefault(code.mark, deque()).append(code)
    return found


def read_texts(syntax: Syntax, source: Node, target: Node | None) -> tuple[str, str, Bitext | None]:
    """Like `read_bitext`, but quick for the many segments of text and the source's own g and x."""
    numbers: dict[tuple[str, str], int] = {}
    src = _simple_text(source, syntax, numbers)
    in_source = len(numbers)
    mt = "" if src is None or target is None else _simple_text(target, syntax, numbers)
    if src is not None and mt is not None and len(numbers) == in_source:
        return src, mt, None
    bitext = read_bitext(syntax, source, target)
    return bitext.src, bitext.mt, bitext


def _simple_text(node: Node, syntax: Syntax, numbers: dict[tuple[str, str], int]) -> str | None:
    marked, after_text = "", False
    for child in node.children:
        if isinstance(child, str):
            if after_text or (syntax.codes_in_text and syntax.codes_in_text.search(child)):
                return None
            marked += marks.escape(child)
            after_text = True
            continue
        after_text = False
        is_simple = child.name == "g" or (child.name == "x" and not child.children)
        if not is_simple or "id" not in child.attrs or not _SIMPLE.issuperset(child.attrs):
            return None
        number = numbers.setdefault((child.name, child.attrs["id"]), len(numbers) + 1)
        inside = _simple_text(child, syntax, numbers)
        if inside is None:
            return None
        marked += f"<{number}/>" if child.name == "x" else f"<{number}>{inside}</{number}>"
    return marked


def read_bitext(syntax: Syntax, source_node: Node | None, target_node: Node | None) -> Bitext:
    source, target = syntax.read(source_node), syntax.read(target_node)
    numbers: dict[Key, int] = {}
    for code in source.codes:
        if not code.closes:
            _set_mark(code, numbers.setdefault(code.key, len(numbers) + 1))
    keyed = [(code, code.key) for code in target.codes if not code.closes]
    keys = {key for _, key in keyed}
    if unmatched := keys - numbers.keys():
        free = [key for key in numbers if key not in keys]
        numbers |= _match_loosely(sorted(unmatched, key=_natural), free, numbers, syntax)
    for code, key in keyed:
        _set_mark(code, numbers[key])
    return Bitext(source, target, source.marked(), target.marked())


def _natural(key: Key) -> tuple[int, str, Key]:
    return len(key.id), key.id, key


def _set_mark(code: Code, number: int) -> None:
    if code.partner is None:
        code.mark = f"<{number}/>"
    else:
        code.mark, code.partner.mark = f"<{number}>", f"</{number}>"


def _match_loosely(
    unmatched: list[Key], free: list[Key], numbers: dict[Key, int], syntax: Syntax
) -> dict[Key, int]:
    """Numbers for the target's other codes: by content, then by id, and then new ones."""
    found: dict[Key, int] = {}
    by_body: dict[Key, deque[Key]] = {}
    for key in free:
        if key.body:
            by_body.setdefault(key._replace(id=""), deque()).append(key)
    for key in unmatched:
        if twins := by_body.get(key._replace(id="")):
            found[key] = numbers[twins.popleft()]

    taken = set(found.values())
    by_id = {key._replace(body=""): key for key in reversed(free) if numbers[key] not in taken}
    last = len(numbers)
    for key in unmatched:
        if key in found:
            continue
        twin = by_id.get(key._replace(body=""))
        if twin and (syntax.trusts_id(key) or syntax.trusts_id(twin)):
            found[key] = numbers[by_id.pop(key._replace(body=""))]
        else:
            last += 1
            found[key] = last
    return found
