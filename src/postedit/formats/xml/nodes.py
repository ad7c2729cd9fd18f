"""The elements of one unit, each with its place in the file."""

from collections.abc import Iterator

XML_LANG = "http://www.w3.org/XML/1998/namespace lang"
XML_SPACE = "http://www.w3.org/XML/1998/namespace space"
ASIDE = "#aside"
"""The name of a node that is a comment or a processing instruction."""


class Node:
    """An element. Names in the root's namespace are bare, and others are `NAMESPACE name`."""

    __slots__ = ("attrs", "children", "close", "line", "name", "start")

    name: str
    attrs: dict[str, str]
    children: "list[Node | str]"
    line: int
    start: int
    """The offset of the start tag in the file's UTF-8 form."""
    close: int
    """The offset of the end tag, if there is one."""

    def find(self, name: str) -> "Node | None":
        for child in self.children:
            if type(child) is Node and child.name == name:
                return child
        return None

    def elements(self, name: str | None = None) -> "list[Node]":
        """Direct children only: `source` and `target` also occur in matches and histories."""
        if name is None:
            return [c for c in self.children if type(c) is Node and c.name != ASIDE]
        return [c for c in self.children if type(c) is Node and c.name == name]

    def has_nodes(self) -> bool:
        return Node in map(type, self.children)

    def descendants(self) -> "Iterator[Node]":
        for child in self.elements():
            yield child
            yield from child.descendants()

    def text(self) -> str:
        return "".join([c if isinstance(c, str) else c.text() for c in self.children])
