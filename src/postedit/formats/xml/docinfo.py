"""A Trados file's `doc-info`, which defines the comments and revisions that targets refer to."""

import uuid
from datetime import datetime

from postedit.formats.notes import AUTHOR
from postedit.formats.xml.nodes import Node
from postedit.formats.xml.scanning import Layout, Root
from postedit.formats.xml.splicing import Editor, Splice

NAMESPACE = "http://sdl.com/FileTypes/SdlXliff/1.0"
LAYOUT = Layout(
    containers=frozenset({"xliff", "file"}),
    units=frozenset({f"{NAMESPACE} doc-info", "file"}),
    opaque=frozenset({f"{NAMESPACE} rep-defs"}),
    limited=False,
)


class DocInfo:
    """Collects the definitions that one write needs, and drops our earlier comments."""

    def __init__(self, node: Node | None, editor: Editor, root: Root, annotate: bool) -> None:
        self._node = node
        self._editor = editor
        self._root = root
        self._prefix = editor.prefix(node) if node else ""
        self._now = datetime.now().astimezone()
        self._added: dict[str, list[str]] = {"cmt-defs": [], "rev-defs": []}
        self._removed: list[Node] = []
        self.stale: dict[str, Node] = {}
        """By id, the threads that hold only our comments."""
        self._answered: set[str] = set()
        threads = self._holder("cmt-defs")
        for thread in threads.elements() if threads and annotate else ():
            comments = [c for c in thread.descendants() if c.name.split()[-1] == "Comment"]
            ours = [comment for comment in comments if comment.attrs.get("user") == AUTHOR]
            if ours and ours == comments:
                self.stale[thread.attrs.get("id", "")] = thread
            else:
                # A reviewer's answer stays where it is, in its thread.
                self._answered.add(thread.attrs.get("id", ""))
                self._removed += ours

    def _holder(self, name: str) -> Node | None:
        return self._node.find(f"{NAMESPACE} {name}") if self._node else None

    def add_comment(self, place: str, text: str, severity: str) -> str:
        """The new comment's id. One that stays the same keeps its id and its date."""
        name = str(uuid.uuid5(uuid.NAMESPACE_OID, f"{place} {text}"))
        while name in self._answered:
            name = str(uuid.uuid5(uuid.NAMESPACE_OID, name))
        prefix = self._prefix
        self._added["cmt-defs"].append(
            self._editor.whole(self.stale[name])
            if name in self.stale
            else f'<{prefix}cmt-def id="{name}"><{prefix}Comments>'
            f'<{prefix}Comment severity="{severity}" user="{AUTHOR}" '
            f'date="{self._now.isoformat(timespec="seconds")}" version="1.0">'
            f"{self._editor.text(text)}</{prefix}Comment></{prefix}Comments></{prefix}cmt-def>"
        )
        return name

    def add_revision(self, deletion: bool) -> str:
        name = str(uuid.uuid4())
        kind = ' type="Delete"' if deletion else ""
        self._added["rev-defs"].append(
            f'<{self._prefix}rev-def id="{name}"{kind} author="{AUTHOR}" '
            f'date="{self._now:%m/%d/%Y %H:%M:%S}"/>'
        )
        return name

    def splices(self) -> list[Splice]:
        editor, node = self._editor, self._node
        emptied = self._emptied_threads()
        lacking = ""
        for name, definitions in self._added.items():
            holder, xml = self._holder(name), "".join(definitions)
            if xml and holder is not None:
                editor.append(holder, xml)
            elif xml:
                lacking += f"<{self._prefix}{name}>{xml}</{self._prefix}{name}>"

        if (
            node is not None
            and emptied is not None
            and node.elements() == [emptied]
            and not lacking
        ):
            editor.remove(node)
            return editor.splices()
        for removed in [emptied] if emptied else [*self.stale.values(), *self._removed]:
            editor.remove(removed)
        if lacking and node is not None:
            editor.append(node, lacking)
        elif lacking:
            at = editor.inside(self._root.node)
            editor.replace(at, at, f'<doc-info xmlns="{NAMESPACE}">{lacking}</doc-info>')
        return editor.splices()

    def _emptied_threads(self) -> Node | None:
        """The list of threads, if nothing will be left in it."""
        if self.stale and not self._answered and not self._added["cmt-defs"]:
            return self._holder("cmt-defs")
        return None
