"""What all XML dialects share: the pass over units that reads segments or changes them."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, ClassVar, NamedTuple

from postedit import languages
from postedit.errors import PosteditError
from postedit.formats import limits
from postedit.formats.job import Change, Job
from postedit.formats.notes import finding_note, note_lines
from postedit.formats.xml.charset import Charset
from postedit.formats.xml.inline import Syntax
from postedit.formats.xml.nodes import Node
from postedit.formats.xml.numbering import Bitext, read_bitext, read_texts
from postedit.formats.xml.rendering import Markings, Renderer, Speller
from postedit.formats.xml.scanning import Layout, Root, Scanner, Stretch, Window
from postedit.formats.xml.splicing import Editor, Splice, write_spliced
from postedit.formats.xml.vetting import Restrictions, fault_in_marks, fault_in_text
from postedit.options.files import ReadOptions, WriteOptions
from postedit.segment import Segment, Severity


@dataclass(slots=True)
class Row:
    """The elements of one segment."""

    source: Node
    target: Node | None
    holder: Node | None = None
    """The element that carries this segment's own state, where the dialect has one."""
    number: str | None = None
    id: str = ""
    """At first what the file calls it, and then made unique."""
    languages: tuple[str, str] = ("", "")
    """Where they differ from row to row."""


@dataclass(slots=True)
class Unit:
    """One element with one or more segments, which is read and changed as a whole."""

    node: Node
    inherited: Mapping[str, str]
    """The attributes of the elements around it."""
    window: Window
    rows: list[Row] = field(default_factory=list)
    doc: str | None = None

    def attribute(self, name: str) -> str | None:
        return self.node.attrs.get(name) or self.inherited.get(name)


@dataclass(frozen=True, slots=True)
class Plan:
    """One call of `write`."""

    changes: Mapping[str, Change]
    options: WriteOptions
    annotate: bool
    time: datetime = field(default_factory=lambda: datetime.now(UTC))

    def output(self, row: Row) -> str | None:
        change = self.changes.get(row.id)
        return None if change is None else change.output


class Remark(NamedTuple):
    """One note, for a dialect that ties notes to words."""

    text: str
    severity: Severity
    span: tuple[int, int] | None
    """In the marked target, if the note is about some of its words."""


def remarks_of(change: Change) -> list[Remark]:
    remarks = [Remark(line, "minor", None) for line in note_lines(replace(change, notes=()))]
    for finding in change.notes:
        in_target = finding.side == "mt" and finding.start < finding.end
        span = (finding.start, finding.end) if in_target else None
        remarks.append(Remark(finding_note(finding), finding.severity, span))
    return remarks


NO_MARKINGS = Markings()


class XmlJob(Job):
    layout: ClassVar[Layout]
    syntax: ClassVar[Syntax] = Syntax()
    has_control_references: ClassVar[bool] = False
    """Whether the dialect's tool writes the likes of `&#x1F;`, which XML 1.0 forbids."""

    def __init__(self, path: Path, options: ReadOptions, charset: Charset, root: Root) -> None:
        super().__init__(path, options)
        self._charset = charset
        self._root = root
        self._file = str(path)
        self._src_lang = languages.normalise(options.src_lang)
        self._tgt_lang = languages.normalise(options.tgt_lang)
        self._tags: dict[str | None, str] = {}
        self._restrictions: dict[str, Restrictions] = {}

    @abstractmethod
    def _units(self) -> Iterator[Unit]:
        """Each unit, with its rows and their ids."""

    @abstractmethod
    def _segments_of(self, unit: Unit) -> list[Segment]: ...

    @abstractmethod
    def _change(self, unit: Unit, plan: Plan, editor: Editor) -> None:
        """Make the plan's changes to one unit."""

    def segments(self) -> Iterator[Segment]:
        for unit in self._units():
            yield from self._segments_of(unit)

    def write(
        self, out: BinaryIO, changes: Mapping[str, Change], options: WriteOptions, annotate: bool
    ) -> None:
        write_spliced(
            self.path, self._charset, self._splices(Plan(changes, options, annotate)), out
        )

    def refusal(self, segment: Segment, output: str) -> str | None:
        restrictions = self._restrictions.get(segment.id)
        return (
            fault_in_text(output, self.syntax, segment.src + segment.mt)
            or fault_in_marks(segment.src, segment.mt, output)
            or (restrictions.broken_by(output) if restrictions else None)
        )

    def _scan(
        self, layout: Layout, unread: Iterable[Stretch] = ()
    ) -> Iterator[tuple[Node, Mapping[str, str], Window]]:
        scanner = Scanner(self.path, self._charset, self.has_control_references)
        return scanner.units(self._root, layout, unread)

    def _editor(self, window: Window) -> Editor:
        return Editor(window, self._root, self._charset)

    def _units_to_change(self, plan: Plan) -> Iterator[Unit]:
        for unit in self._units() if plan.changes or plan.annotate else ():
            if plan.annotate or any(row.id in plan.changes for row in unit.rows):
                yield unit

    def _splices(self, plan: Plan) -> Iterator[Splice]:
        for unit in self._units_to_change(plan):
            editor = self._editor(unit.window)
            self._change(unit, plan, editor)
            yield from editor.splices()

    def _texts(self, row: Row) -> tuple[str, str, Bitext | None]:
        """The marked source and target, and their structure unless both are bare text."""
        src, mt, bitext = read_texts(self.syntax, row.source, row.target)
        if len(src) + len(mt) > limits.SEGMENT_CHARACTERS:
            limits.check_segment(self.path, row.source.line, src, mt)
        return src, mt, bitext

    def _language(self, spelling: str | None, line: int) -> str:
        if spelling not in self._tags:
            try:
                self._tags[spelling] = languages.normalise(spelling)
            except PosteditError:
                raise PosteditError(
                    f"{self.path}, line {line}: unknown language {spelling!r}. "
                    "Name the languages with --src-lang and --tgt-lang."
                ) from None
        return self._tags[spelling]

    def _renderer(self, row: Row, editor: Editor) -> Renderer:
        bitext = read_bitext(self.syntax, row.source, row.target)
        return Renderer(editor, bitext, Speller(editor, self.syntax, row.source, row.target))

    def _new_content(
        self, row: Row, output: str, editor: Editor, markings: Markings = NO_MARKINGS
    ) -> str:
        if (
            markings is NO_MARKINGS
            and "<" not in output
            and not (row.target and row.target.has_nodes())
        ):
            return Speller(editor, self.syntax, row.source, row.target).spell(output)
        return self._renderer(row, editor).render(output, markings)

    def _highlight(self, row: Row, editor: Editor, markings: Markings) -> None:
        """Replace our annotations in a target whose text, and its very spelling, must stay."""
        target = row.target
        if target is None or not target.children:
            return
        if markings.highlights:
            renderer, old = self._renderer(row, editor), editor.content(target)
            if "<![CDATA[" not in old and renderer.render(renderer.mt, NO_MARKINGS) == old:
                editor.fill(target, renderer.render(renderer.mt, markings))
                return
            # Writing it anew would respell it or cut its CDATA, so the tags go around the whole.
            inside = editor.inside(target)
            editor.replace(inside, inside, "".join(s.opening for s in markings.highlights))
            closing = "".join(span.closing for span in reversed(markings.highlights))
            editor.replace(target.close, target.close, closing)
        for node in target.descendants():
            if markings.stale and markings.stale(node):
                editor.unwrap(node)
