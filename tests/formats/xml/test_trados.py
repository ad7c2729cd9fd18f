import re

import pytest
from lxml import etree
from support.xml_files import SDL, finding, trados, trados_unit

from postedit.errors import PosteditError
from postedit.formats import Change

THEIRS = (
    f'<doc-info xmlns="{SDL}"><rep-defs/><cmt-defs><cmt-def id="c"><Comments>'
    '<Comment user="Ann">Why?</Comment></Comments></cmt-def></cmt-defs></doc-info>'
)
COMMENT = '<mrk mtype="x-sdl-comment" sdl:cid="c">{}</mrk>'


def target_of(xml):
    """The first segment's content, with `[-deleted]`, `[+added]` and `[?commented]`."""
    content = re.search(r"<target><mrk[^>]*>(.*?)</mrk></target>", xml)[1]
    for kind, sign in {"deleted": "-", "added": "+", "comment": "?"}.items():
        content = re.sub(f'<mrk mtype="x-sdl-{kind}"[^>]*>', "[" + sign, content)
    return content.replace("</mrk>", "]")


def elements(xml, name):
    return list(etree.fromstring(xml).iter(f"{{{SDL}}}{name}"))


@pytest.mark.parametrize(
    ("definition", "mt", "state"),
    [
        (' conf="Translated" origin="mt"', "b", "open"),
        (' conf="Translated" origin="auto-propagated" percent="100"', "b", "open"),
        (' conf="Draft" origin="tm" percent="99"', "b", "open"),
        (' conf="RejectedSignOff"', "b", "open"),
        (' conf="Translated" origin="tm" percent="100"', "b", "approved"),
        (' origin="document-match"', "b", "approved"),
        (' conf="ApprovedTranslation"', "b", "approved"),
        (' conf="ApprovedSignOff" origin="mt"', "b", "approved"),
        (' conf="Draft" locked="true"', "b", "locked"),
        (' conf="Draft" locked="false"', "", "open"),
        ("", "", "skip"),
        (' origin="source"', "a", "skip"),
        (' conf="Draft"', '<mrk mtype="x-sdl-added" sdl:revid="r">b</mrk>', "locked"),
    ],
)
def test_states(desk, definition, mt, state):
    assert [s.state for s in desk.read(trados(trados_unit("a", mt, definition)))] == [state]


def test_a_locked_row_is_read_and_never_changed(desk):
    xml = trados(trados_unit("15 mm", "150 mm", ' locked="true"'))
    assert desk.read(xml)[0].mt == "150 mm"
    with pytest.raises(PosteditError, match="locked"):
        desk.write(xml, {"1": "15 mm"})
    assert not desk.out.exists()


def test_structure_is_no_segment_and_split_segments_keep_their_numbers(desk):
    structure = '<trans-unit id="s" translate="no"><source><x id="0"/></source></trans-unit>'
    split = trados_unit("a", "b", ' locked="true"', "4 b a").replace(
        'mid="4 b a"', 'mid="4_x0020_b_x0020_a"'
    )
    [segment] = desk.read(trados(structure + split))
    assert (segment.id, segment.number, segment.state) == ("4 b a", "4 b a", "locked")


def test_an_edit_is_a_draft_that_keeps_its_origin(desk):
    written = desk.write(trados(trados_unit("a", "b")), {"1": "c"})
    assert written == trados(trados_unit("a", "c", ' conf="Draft" origin="mt"'))


@pytest.mark.parametrize(
    "earlier",
    ["", '<sdl:prev-origin origin="x"/>', "<sdl:prev-origin><sdl:prev-origin/></sdl:prev-origin>"],
)
def test_an_edited_match_moves_to_the_history(desk, earlier):
    match = ' origin="tm" origin-system="A &amp; B" percent="100"'
    value = '<sdl:value key="k">v</sdl:value>'
    xml = trados(trados_unit("a", "b", f' conf="Translated"{match}', history=earlier + value))
    history = f"<sdl:prev-origin{match}>{earlier}</sdl:prev-origin>{value}"
    draft = ' conf="Draft" origin="mt" origin-system="postedit"'
    assert desk.write(xml, {"1": "c"}) == trados(trados_unit("a", "c", draft, history=history))


@pytest.mark.parametrize(
    ("old", "output", "expected"),
    [
        ("a {} c", "x y a 150 mm c", "x y a [?150 mm] c"),
        ("a {} c", "a 15 mm c", "a [?15 mm] c"),
        ("a {} c", "a 150 mm c d", "a [?150 mm] c d"),
        ("{}", "Ganz anders als zuvor", "[?Ganz anders als zuvor]"),
        ("a {} c", "a 150 <1>mm c</1>", 'a [?150 <g id="1">mm c</g>]'),
    ],
)
def test_a_reviewer_s_comment_follows_its_words(desk, old, output, expected):
    xml = trados(trados_unit('<g id="1">a</g>', old.format(COMMENT.format("150 mm"))), THEIRS)
    assert desk.read(xml)[0].mt == old.format("150 mm")
    assert target_of(desk.write(xml, {"1": output})) == expected


@pytest.mark.parametrize("top", ["", THEIRS, f'<doc-info xmlns="{SDL}"><rep-defs/></doc-info>'])
def test_comments_are_native_and_replaced_by_the_next_run(desk, top):
    xml = trados(trados_unit("15 mm lang", "150 mm"), top)
    notes = (finding("150 mm", "150", severity="critical"), finding("15 mm lang", "lang", "src"))
    written = desk.write(xml, {"1": Change(notes=notes)}, annotate=True)
    assert target_of(written) == "[?[?150] mm]"
    ours = [c for c in elements(written, "Comment") if c.get("user") == "postedit"]
    assert [comment.get("severity") for comment in ours] == ["High", "Medium"]
    threads = {comment.getparent().getparent().get("id") for comment in ours}
    assert threads == set(re.findall('sdl:cid="(.*?)"', written))
    assert len(elements(written, "doc-info")) == 1
    assert desk.write(written, {}, annotate=True) == xml


def test_an_answer_to_our_comment_stays(desk):
    changes = {"1": Change(notes=(finding("150 mm", "150"),))}
    written = desk.write(trados(trados_unit("15 mm", "150 mm")), changes, annotate=True)
    answered = written.replace("</Comments>", '<Comment user="Ann">No</Comment></Comments>')
    again = desk.write(answered, changes, annotate=True)
    assert [c.get("user") for c in elements(again, "Comment")] == ["Ann", "postedit"]
    assert len({thread.get("id") for thread in elements(again, "cmt-def")}) == 2
    assert target_of(again) == "[?[?150]] mm"


@pytest.mark.parametrize(("mt", "definition"), [("150", ' locked="true"'), ("", ' conf="Draft"')])
def test_a_locked_or_empty_target_is_commented_from_outside(desk, mt, definition):
    xml = trados(trados_unit("15", mt, definition))
    change = Change(notes=(finding("15", "15", "src"),))
    written = desk.write(xml, {"1": change}, annotate=True)
    assert target_of(written) == mt
    assert elements(written, "cmt")[0].get("id") == elements(written, "cmt-def")[0].get("id")
    assert desk.write(written, {}, annotate=True) == xml


@pytest.mark.parametrize(
    ("old", "output", "expected"),
    [
        ("It is 150 mm.", "It is 15 mm.", "It is [-150][+15] mm."),
        ("It is open.", "It is not open.", "It is [+not ]open."),
        ("a big red dog", "a small blue dog", "a [-big red][+small blue] dog"),
        ("弁を開ける。", "弁を閉じる。", "弁を[-開け][+閉じ]る。"),
        ("", "New", "[+New]"),
        ("a b", "a<2/> b", 'a[+<x id="2"/>] b'),
        ('<g id="1">a b</g> c', "<1>a x</1> c", '<g id="1">a [-b][+x]</g> c'),
        ('<g id="1">a</g> c', "a <1>c</1>", '[-<g id="1">a</g> c][+a <g id="1">c</g>]'),
        (f"a {COMMENT.format('b c')} d", "a b x d", "a [?b [-c][+x]] d"),
    ],
)
def test_tracked_changes(desk, old, output, expected):
    xml = trados(trados_unit('<g id="1">a</g><x id="2"/>', old), THEIRS)
    written = desk.write(xml, {"1": output}, track=True)
    assert target_of(written) == expected
    revisions = {r.get("id"): r.get("type") for r in elements(written, "rev-def")}
    used = re.findall(r'mtype="x-sdl-(\w+)" sdl:revid="(.*?)"', written)
    assert revisions == {name: "Delete" if kind == "deleted" else None for kind, name in used}
    assert [(s.mt, s.state) for s in desk.read(written)] == [(output, "locked")]
    assert desk.notices == []


def test_tracked_changes_and_comments_together(desk):
    change = Change("a 15 x", (finding("a 15 x", "x"),), ("why",))
    written = desk.write(trados(trados_unit("s", "a 150 x")), {"1": change}, True, True)
    assert target_of(written) == "[?a [-150][+15] [?x]]"
    assert target_of(desk.write(written, {}, annotate=True)) == "a [-150][+15] x"


def locked(*numbers):
    return "".join(f'<x id="locked{n}" xid="lockTU_{n}"/>' for n in numbers)


def test_locked_content_keeps_the_targets_own_copy(desk):
    xml = trados(trados_unit(f"a{locked(8, 9)}", f"b{locked(10, 11)}"))
    assert [(s.src, s.mt) for s in desk.read(xml)] == [("a<1/><2/>", "b<1/><2/>")]
    assert target_of(desk.write(xml, {"1": "<2/>c<1/>"})) == f"{locked(11)}c{locked(10)}"
    assert "deleted" in desk.refusal(xml, "b<2/>")


def test_locked_content_is_never_borrowed_from_the_source(desk):
    assert "only Trados" in desk.refusal(trados(trados_unit(f"a{locked(1)}", "b")), "b<1/>")


def test_a_locked_paragraph_locks_its_segments(desk):
    xml = trados(trados_unit("a", "b")).replace('id="u1"', 'id="u1" sdl:locktype="Manual"')
    assert [s.state for s in desk.read(xml)] == ["locked"]


@pytest.mark.parametrize("shift", range(8))
def test_references_to_control_characters_are_read_and_kept(desk, shift):
    # Long enough that a chunk ends inside a reference.
    text = "x" * shift + "a&#x1F;" * 5000 + "&#11;&amp;#x1F;"
    xml = trados(trados_unit("non&#x1E;stop", text))
    (segment,) = desk.read(xml)
    assert (segment.src, segment.mt) == ("non\x1estop", "x" * shift + "a\x1f" * 5000 + "\v&#x1F;")
    assert target_of(desk.write(xml, {"1": "b\x1e\x1fc"})) == "b&#x1E;&#x1F;c"
    assert "U+0001" in desk.refusal(xml, "b\x01")


@pytest.mark.parametrize(
    ("output", "tracked"), [("one two six <1/>", True), ("<1/> one two three", False)]
)
def test_tracking_never_doubles_locked_content(desk, output, tracked):
    xml = trados(trados_unit(f"a{locked(1)}", f"one two three {locked(2)}"))
    written = desk.write(xml, {"1": output}, track=True)
    assert written.count("lockTU_2") == 1
    assert ("rev-def" in written, not desk.notices) == (tracked, tracked)
