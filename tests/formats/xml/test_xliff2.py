import pytest
from support.xml_files import finding, unit2, xliff2

from postedit.formats import Change

EDITED = ' state="translated" subState="postedit:edited"'
HINTED = (
    '<ph id="1" canDelete="no" canReorder="firstNo"/>a<ph id="2" canReorder="no"/>b<ph id="3"/>'
)


@pytest.mark.parametrize(
    ("xml", "state"),
    [
        (xliff2(unit2("a", "b")), "open"),
        (xliff2(unit2("a", "", segment=' state="initial"')), "skip"),
        (xliff2(unit2("a", "b", segment=' state="initial"')), "open"),
        (xliff2(unit2("a", "", segment=' state="translated"')), "open"),
        (xliff2(unit2("a", "b", segment=' state="reviewed"')), "approved"),
        (xliff2(unit2("a", "b", segment=' state="final"')), "approved"),
        (xliff2(unit2("a", "b", ' translate="no"')), "skip"),
        (xliff2(unit2("a", "b"), ' translate="no"'), "skip"),
        (xliff2(f'<group translate="yes">{unit2("a", "b")}</group>', ' translate="no"'), "open"),
        (xliff2(unit2('<mrk id="m" translate="no">a</mrk>', "a")), "skip"),
        (xliff2(unit2('<sm id="m" translate="no"/>a<em startRef="m"/>', "a")), "skip"),
        (xliff2(unit2("a", "b")).replace("2.0", "2.2"), "open"),
    ],
)
def test_states(desk, xml, state):
    assert [segment.state for segment in desk.read(xml)] == [state]


def test_a_protected_range_runs_over_segments(desk):
    xml = xliff2(
        '<unit id="u"><ignorable><source><sm id="m" translate="no"/></source></ignorable>'
        "<segment><source>One</source></segment>"
        '<segment id="s"><source>ACME<em startRef="m"/> sells</source>'
        "<target>ACME kauft</target></segment><segment><source>Free</source></segment></unit>"
    )
    assert [(s.id, s.state) for s in desk.read(xml)] == [
        ("u:1", "skip"), ("u:s", "open"), ("u:3", "open"),
    ]  # fmt: skip
    assert desk.refusal(xml, "ACME verkauft", 1) is None
    assert "protects 'ACME'" in desk.refusal(xml, "Akme verkauft", 1)


def test_notes_and_size_restrictions_are_read(desk):
    restriction = ' xmlns:s="urn:oasis:names:tc:xliff:sizerestriction:2.0" s:sizeRestriction="2,12"'
    notes = '<notes><note>Menu</note><note category="postedit">Old</note></notes>'
    [segment] = desk.read(xliff2(unit2("a", "b", restriction, before=notes)))
    assert (segment.note, segment.max_length) == ("Menu", 12)


def test_an_edit_is_a_draft(desk):
    xml = xliff2(unit2("a", "b", segment=' state="final" subState="x:y"'))
    assert desk.write(xml, {"1": "c"}) == xliff2(unit2("a", "c", segment=EDITED))


def test_a_missing_target_takes_the_source_s_spacing_rule(desk):
    xml = xliff2('<unit id="1"><segment><source xml:space="preserve">a</source></segment></unit>')
    assert '</source><target xml:space="preserve">b</target>' in desk.write(xml, {"1": "b"})


def test_control_characters_are_code_points(desk):
    xml = xliff2(unit2('a<cp hex="0001"/>', 'b<cp hex="D800"/>'))
    assert [(s.src, s.mt) for s in desk.read(xml)] == [("a\x01", "b<1/>")]
    assert '<target>c<cp hex="0001"/></target>' in desk.write(xml, {"1": "c\x01"})


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("<3/>x<1/>y<2/>", None),
        ("<1/><2/>", None),
        ("<2/><3/>", "the file does not let <1/> be deleted"),
        ("<2/><1/><3/>", "the file does not let <1/> and <2/> be reordered"),
        ("<1/><3/><2/>", "the file does not let <1/> and <2/> be reordered"),
    ],
)
def test_editing_hints(desk, output, reason):
    assert desk.refusal(xliff2(unit2(HINTED, HINTED)), output) == reason


def test_a_code_that_moved_to_another_segment_is_not_doubled(desk):
    xml = xliff2(
        '<unit id="u"><segment><source>a<ph id="1"/></source><target>b</target></segment>'
        '<segment><source>c</source><target>d<ph id="1"/></target></segment></unit>'
    )
    assert "another segment" in desk.refusal(xml, "b<1/>")


def test_a_note_is_tied_to_its_words(desk):
    data = '<originalData><data id="d">x</data></originalData>'
    xml = xliff2(unit2("15 mm", "Es sind 150 mm", before=data))
    change = Change(notes=(finding("Es sind 150 mm", "150"),))
    written = desk.write(xml, {"1": change}, annotate=True)
    assert '<notes><note id="postedit-1" category="postedit" appliesTo="target">Major' in written
    assert "</note></notes><originalData>" in written
    assert 'sind <mrk id="postedit-1m" type="comment" ref="#n=postedit-1">150</mrk> mm' in written


def test_a_highlight_widens_to_hold_whole_elements(desk):
    xml = xliff2(unit2('<pc id="1">a</pc>', 'x <pc id="1">y z</pc> w'))
    change = Change(notes=(finding("x <1>y z</1> w", "x <1>y"),))
    assert '>x <pc id="1">y z</pc></mrk> w' in desk.write(xml, {"1": change}, annotate=True)


@pytest.mark.parametrize("mt", ["&#x41; 150", "<![CDATA[A 150]]>"])
def test_a_highlight_never_respells_a_target(desk, mt):
    xml = xliff2(unit2("a", mt))
    written = desk.write(xml, {"1": Change(notes=(finding("A 150", "150"),))}, annotate=True)
    assert f'ref="#n=postedit-1">{mt}</mrk>' in written
    assert desk.write(written, {}, annotate=True) == xml
