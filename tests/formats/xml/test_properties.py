"""Generated files in every dialect: what is written reads back, and nothing else moves."""

import io
import re
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree
from support.xml_files import DIALECTS, SDL, Desk, document

from postedit import marks
from postedit.formats import Change
from postedit.options.files import WriteOptions
from postedit.segment import Finding

quick = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])

WORDS = ["a", "Wort ", " ", "&", "<", ">", '"', "'", "]]>", "&amp;", "\n", "\t", "\r", "😀", "弁",
         "é", "<1>", "</1>", "<2/>", "<\\1>", "\\", "1>", "</target>"]  # fmt: skip
SPELLINGS = [
    lambda text: escape(text, {"\r": "&#13;"}),
    lambda text: escape(text, {"\r": "&#xD;", '"': "&quot;", "'": "&apos;"}),
    lambda text: "".join(f"&#{ord(character)};" for character in text),
    lambda text: (
        f"<![CDATA[{text}]]>" if re.fullmatch(r"[^\]\r😀弁]*", text) else SPELLINGS[0](text)
    ),
]
NATIVE = ('<bpt {0}="{{0}}">&lt;b{{0}}></bpt>', '<ept {0}="{{0}}">&lt;/b></ept>', "<ph>{{0}}</ph>")
CODES = {
    "xliff1": ('<g id="{}">', "</g>", '<x id="{}" />'),
    "xliff2": ("<pc id='{}'>", "</pc>", '<ph id="{}"/>'),
    "trados": ('<g id="{}">', "</g>", '<x id="{}"/>'),
    "memoq": tuple(code.format("id") for code in NATIVE),
    "phrase": ("{{{}&gt;", "&lt;{}}}", "{{{}}}"),
    "tmx": tuple(code.format("i") for code in NATIVE),
}
OPEN, CLOSE, LONE = range(3)
texts = st.lists(st.sampled_from(WORDS), max_size=3).map("".join)


@st.composite
def arrangement(draw, numbers):
    """Texts and `(role, number)` in turn, properly nested. Odd numbers are pairs."""
    items, opened = [draw(texts)], []
    for number in numbers:
        while opened and draw(st.booleans()):
            items += (CLOSE, opened.pop()), draw(texts)
        opened += [number] * (number % 2)
        items += (OPEN if number % 2 else LONE, number), draw(texts)
    for number in reversed(opened):
        items += (CLOSE, number), draw(texts)
    return items


@st.composite
def rows(draw):
    """A source, a target and an edit, in which codes may be moved or missing."""
    numbers = range(1, draw(st.integers(0, 4)) + 1)
    some = st.permutations(numbers).flatmap(
        lambda order: st.integers(0, 1).flatmap(lambda cut: arrangement(order[cut:]))
    )
    source = draw(arrangement(numbers))
    source[0] = "Source" + source[0]
    return source, draw(some), draw(some)


def as_xml(items, dialect, spell):
    return "".join(
        spell(item) if isinstance(item, str) else CODES[dialect][item[0]].format(item[1])
        for item in items
    )


def as_marked(items):
    return "".join(
        marks.escape(item)
        if isinstance(item, str)
        else ("<{}>", "</{}>", "<{}/>")[item[0]].format(item[1])
        for item in items
    )


@st.composite
def files(draw, dialect):
    chosen = draw(st.lists(rows(), min_size=1, max_size=3))
    spell = draw(st.sampled_from(SPELLINGS))
    codec = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    xml = document(
        dialect, [(as_xml(s, dialect, spell), as_xml(t, dialect, spell)) for s, t, _ in chosen]
    )
    xml = f'<?xml version="1.0" encoding="{codec.removesuffix("-sig")}"?>\n{xml}'
    xml = xml.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))
    return (
        xml.encode(codec, "xmlcharrefreplace"),
        codec,
        [tuple(map(as_marked, row)) for row in chosen],
    )


def some_findings(data, text):
    spans = data.draw(st.lists(st.tuples(*[st.integers(0, len(text))] * 2).map(sorted), max_size=3))
    return tuple(
        Finding("number", "major", "mt", a, b, text[a:b], "rule", 1, "弁") for a, b in spans
    )


def units_of(raw, codec):
    return re.split(r"(?=<(?:trans-unit|unit|tu)[ >])|(?=</(?:body|file)>)", raw.decode(codec))


@pytest.mark.parametrize("dialect", DIALECTS)
@quick
@given(data=st.data())
def test_an_edit_reads_back_and_changes_only_its_unit(desk, dialect, data):
    raw, codec, marked = data.draw(files(dialect))
    job = desk.open(raw)
    assert [(s.src, s.mt) for s in job.segments()] == [row[:2] for row in marked]
    copy = io.BytesIO()
    job.write(copy, {}, WriteOptions(), annotate=True)
    assert copy.getvalue() == raw

    index = data.draw(st.integers(0, len(marked) - 1))
    written = desk.write(raw, {str(index + 1): marked[index][2]})
    etree.fromstring(written)
    assert desk.read(written)[index].mt == marked[index][2]
    before, after = units_of(raw, codec), units_of(written, codec)
    del before[index + 1], after[index + 1]
    assert before == after


@pytest.mark.parametrize("dialect", DIALECTS)
@quick
@given(data=st.data())
def test_notes_are_replaced_and_leave_no_trace(desk, dialect, data):
    raw, _, marked = data.draw(files(dialect))
    changes = {
        str(number): Change(notes=some_findings(data, mt), reasons=("not checked",))
        for number, (_, mt, _) in enumerate(marked, 1)
    }
    annotated = desk.write(raw, changes, annotate=True)
    assert len(annotated) > len(raw)
    assert desk.write(annotated, changes, annotate=True) == annotated
    assert desk.write(annotated, {}, annotate=True) == raw
    # An edit of an annotated target has to keep the annotations properly nested.
    assert desk.read(desk.write(annotated, {"1": marked[0][2]}))[0].mt == marked[0][2]


@settings(quick, max_examples=60)
@given(data=st.data())
def test_rejecting_tracked_changes_gives_the_old_target(desk, data):
    raw, _, marked = data.draw(files("trados"))
    _, old, new = marked[0]
    raw = desk.write(raw, {"1": Change(notes=some_findings(data, old))}, annotate=True)
    change = Change(new, some_findings(data, new))
    written = desk.write(raw, {"1": change}, annotate=data.draw(st.booleans()), track=True)
    tree = etree.fromstring(written)
    for marker in tree.xpath("//*[@sdl:revid]", namespaces={"sdl": SDL}):
        rejected = {"x-sdl-added": "x-sdl-deleted", "x-sdl-deleted": "x-sdl-added"}
        marker.set("mtype", rejected[marker.get("mtype")])
    assert desk.read(etree.tostring(tree))[0].mt == old


SIMPLE_CONTENT = st.recursive(
    st.sampled_from(["a", "&lt;1", "&gt;", '<x id="1"/>', '<x id="2" ctype="lb"/>', '<g id="1"/>']),
    lambda inner: st.lists(inner, max_size=3).map("".join) | inner.map('<g id="2">{}</g>'.format),
    max_leaves=6,
)


@given(SIMPLE_CONTENT, SIMPLE_CONTENT)
def test_simple_codes_are_numbered_like_any_others(tmp_path_factory, src, mt):
    # A comment changes no text, but rules out the quick way of reading.
    pairs = [(src, mt), (f"<!---->{src}", mt)]
    quick, full = Desk(tmp_path_factory.mktemp("simple")).read(document("xliff1", pairs))
    assert (quick.src, quick.mt) == (full.src, full.mt)
