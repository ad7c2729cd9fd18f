import pytest
from support.xml_files import finding, unit, xliff1

from postedit.errors import PosteditError
from postedit.formats import Change

DRAFT = ' state="needs-review-translation"'
SEGMENTED = (
    '<trans-unit id="p"><source>One. Two. Three.</source><seg-source><g id="1">'
    '<mrk mid="1" mtype="seg">One.</mrk> <mrk mid="2" mtype="seg">Two.</mrk></g> '
    '<mrk mid="3" mtype="seg">Three.</mrk></seg-source>{}</trans-unit>'
)


def test_a_segment_knows_its_place(desk):
    notes = "<note>Button</note><note from='postedit'>Old</note><note>Short</note>"
    [segment] = desk.read(xliff1(unit("Open", "Auf", ' maxwidth="8"', "b7", after=notes)))
    assert (segment.src, segment.mt, segment.src_lang, segment.tgt_lang) == (
        "Open",
        "Auf",
        "en",
        "de",
    )
    assert (segment.id, segment.number, segment.doc, segment.line) == ("b7", "b7", "a.txt", 6)
    assert (segment.note, segment.max_length, segment.file) == ("Button\nShort", 8, str(desk.path))


def test_three_files_with_the_same_ids_are_three_documents(desk):
    file = f'<file original="a"><body>{unit("a", "b")}{unit("c", "d", name="2")}</body></file>'
    xml = f'<xliff version="1.1">{file * 3}</xliff>'
    segments = desk.read(xml)
    assert len({segment.id for segment in segments}) == 6
    assert [len({s.doc for s in segments[:n]}) for n in range(1, 7)] == [1, 1, 2, 2, 3, 3]
    edited = desk.read(desk.write(xml, {segments[4].id: "new"}))
    assert [s.mt for s in edited] == ["b", "d", "b", "d", "new", "d"]
    assert [s.id for s in edited] == [s.id for s in segments]


@pytest.mark.parametrize(
    ("body", "state"),
    [
        (unit("a", "b"), "open"),
        (unit("a", ""), "open"),
        (unit("a", "", target=' state="translated"'), "open"),
        (unit("a", "", target=' state="new"'), "skip"),
        (unit("a", "a", target=' state="needs-translation"'), "skip"),
        (unit("a", "b", target=' state="new"'), "open"),
        (unit("a", "b", target=' state="final"'), "approved"),
        (unit("a", "b", target=' state="signed-off"'), "approved"),
        (unit("a", "b", ' approved="yes"'), "approved"),
        (unit("a", "b", ' approved="yes" translate="no"'), "skip"),
        (f'<group translate="no"><group>{unit("a", "b")}</group></group>', "skip"),
        ('<group translate="no">' + unit("a", "b", ' translate="yes"') + "</group>", "open"),
        ('<group translate="no"/>' + unit("a", "b"), "open"),
        (unit('<mrk mtype="protected">a</mrk>', "b"), "skip"),
        (unit('<x id="1"/> ', '<x id="1"/>'), "skip"),
        (unit("", "added"), "open"),
        (unit("NSStringPluralRuleType", "x"), "skip"),
        (unit("d", "d", name="/n:dict/v:dict/NSStringFormatValueTypeKey:dict/:string"), "skip"),
    ],
)
def test_states(desk, body, state):
    assert [segment.state for segment in desk.read(xliff1(body))] == [state]


@pytest.mark.parametrize(
    ("attributes", "limit"),
    [
        (' maxwidth="9" size-unit="char"', 9),
        (' maxwidth="9" size-unit="pixel"', None),
        (' maxwidth="0"', None),
        (' maxwidth="wide"', None),
    ],
)
def test_length_limits_of_a_group(desk, attributes, limit):
    [segment] = desk.read(xliff1(f"<group{attributes}>{unit('a', 'b')}</group>"))
    assert segment.max_length == limit


def test_a_limit_in_bytes_is_obeyed(desk):
    xml = xliff1(unit("a", "b", ' maxbytes="4"'))
    assert desk.refusal(xml, "ää") is None
    assert "5 bytes" in desk.refusal(xml, "ääa")


def test_segments_share_their_unit_s_limit(desk):
    target = (
        '<target><mrk mid="1" mtype="seg">12345</mrk><mrk mid="3" mtype="seg">12</mrk></target>'
    )
    xml = xliff1(SEGMENTED.format(target).replace('id="p"', 'id="p" maxwidth="10"'))
    assert [segment.max_length for segment in desk.read(xml)] == [8, 3, 5]


def test_matches_are_not_targets(desk):
    match = "<alt-trans><source>x</source><target>y</target></alt-trans>"
    xml = xliff1(f'<trans-unit id="1"><source>a</source>{match}</trans-unit>')
    assert [(s.src, s.mt) for s in desk.read(xml)] == [("a", "")]
    assert f"</source><target{DRAFT}>b</target>{match}" in desk.write(xml, {"1": "b"})


def test_new_text_replaces_a_tagged_target(desk):
    xml = xliff1(unit('Old <x id="1"/> text', 'Alt <x id="1"/> Text'))
    expected = xliff1(unit('Old <x id="1"/> text', 'Neu <x id="1"/> Wort', target=DRAFT))
    assert desk.write(xml, {"1": "Neu <1/> Wort"}) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<target/>", f"<target{DRAFT}>neu</target>"),
        ("<target state='translated' />", "<target state='needs-review-translation'>neu</target>"),
        (
            '<target\n a="state=\'x\' />" state = "final" >alt</target >',
            '<target\n a="state=\'x\' />" state = "needs-review-translation" >neu</target >',
        ),
        (
            '<target xmlns:o="o" o:state="k" state="x">alt</target>',
            f'<target xmlns:o="o" o:state="k"{DRAFT}>neu</target>',
        ),
        ("<target><![CDATA[<b>]]></target>", f"<target{DRAFT}><![CDATA[neu]]></target>"),
        (
            "<target><!-- </target> -->alt</target>",
            f"<target{DRAFT}><!-- </target> -->neu</target>",
        ),
        ("", f"<target{DRAFT}>neu</target>"),
    ],
)
def test_only_the_text_and_the_state_change(desk, old, new):
    xml = xliff1('<trans-unit id="1"><source>a</source>{}<note>n</note></trans-unit>')
    assert desk.write(xml.format(old), {"1": "neu"}) == xml.format(new)


def test_an_edit_withdraws_approval(desk):
    written = desk.write(xliff1(unit("a", "b", ' approved="yes"')), {"1": "c"})
    assert written == xliff1(unit("a", "c", ' approved="no"', target=DRAFT))


def test_a_prefix_is_kept_and_used(desk):
    xml = (
        '<x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:1.2"><x:file target-language="de">'
        '<x:body><x:trans-unit id="1">\r\n <x:source xml:lang="en">a<x:x id="1"/></x:source>{}'
        "\r\n</x:trans-unit></x:body></x:file></x:xliff>"
    )
    added = (
        f'\r\n <x:target xml:lang="de"{DRAFT}><x:x id="1"/>b\r\nc</x:target>'
        '\r\n <x:note from="postedit">Changed: why</x:note>'
    )
    change = Change("<1/>b\nc", reasons=("why",))
    assert desk.write(xml.format(""), {"1": change}, annotate=True) == xml.format(added)


def test_markers_are_found_in_any_order_of_attributes_and_segments(desk):
    target = (
        '<target><mrk mid="3" mtype="seg">Drei.</mrk> <g id="1">'
        '<mrk mtype="seg" mid="1">Eins.</mrk>'
        "<mrk mtype='seg' mid='2'/></g></target>"
    )
    xml = xliff1(SEGMENTED.format(target))
    assert [(s.id, s.src, s.mt) for s in desk.read(xml)] == [
        ("p:1", "One.", "Eins."), ("p:2", "Two.", ""), ("p:3", "Three.", "Drei."),
    ]  # fmt: skip
    expected = xml.replace("<target", "<target" + DRAFT).replace("'2'/>", "'2'>Zwei.</mrk>")
    assert desk.write(xml, {"p:2": "Zwei.", "p:3": "3."}) == expected.replace("Drei.", "3.")


@pytest.mark.parametrize("target", ["", "<target/>", "<target> </target>"])
def test_a_segmented_target_is_made_like_its_source(desk, target):
    written = desk.write(xliff1(SEGMENTED.format(target)), {"p:2": "Zwei."})
    assert written == xliff1(
        SEGMENTED.format(
            f'<target{DRAFT}><g id="1"><mrk mid="1" mtype="seg"></mrk> '
            '<mrk mid="2" mtype="seg">Zwei.</mrk></g> <mrk mid="3" mtype="seg"></mrk></target>'
        )
    )


def test_missing_markers_are_added_in_order(desk):
    xml = xliff1(SEGMENTED.format('<target><mrk mid="2" mtype="seg">B</mrk></target>'))
    assert (
        '<mrk mid="1" mtype="seg">A</mrk> <mrk mid="2" mtype="seg">B</mrk>'
        '<mrk mid="3" mtype="seg">C</mrk></target>'
    ) in desk.write(xml, {"p:3": "C", "p:1": "A"})


def test_a_target_without_markers_is_one_segment(desk):
    [segment] = desk.read(xliff1(SEGMENTED.format("<target>Eins. Zwei. Drei.</target>")))
    assert (segment.id, segment.src, segment.mt) == ("p", "One. Two. Three.", "Eins. Zwei. Drei.")


def test_a_marker_that_only_the_target_has_is_kept(desk):
    xml = xliff1(unit("a", '<mrk mid="0" mtype="seg">b c</mrk>'))
    assert '><mrk mid="0" mtype="seg">x b c y</mrk><' in desk.write(xml, {"1": "x b c y"})


def test_notes_go_before_a_tool_s_elements_and_name_their_segment(desk):
    xml = xliff1(SEGMENTED.format('<note>Theirs</note><o:x xmlns:o="o"/>'))
    change = Change(notes=(finding("Two.", "Two", side="src"),))
    assert (
        '<note>Theirs</note><note from="postedit">Segment p:2: Major number at source "Two": '
        "&lt;&amp;&gt; (rule)</note><o:x"
    ) in desk.write(xml, {"p:2": change}, annotate=True)


def test_languages_come_from_options_then_the_file_then_the_elements(desk):
    xml = xliff1(unit("a", "b", target=' xml:lang="ko_kr"'))
    assert desk.read(xml, tgt_lang="JA")[0].tgt_lang == "ja"
    assert desk.read(xml)[0].tgt_lang == "de"
    assert desk.read(xml.replace(' target-language="de"', ""))[0].tgt_lang == "ko-KR"
    unknown = xml.replace('"de"', '"klingonish"')
    assert desk.read(unknown, tgt_lang="de")[0].tgt_lang == "de"
    with pytest.raises(PosteditError, match=r"line 4: unknown language 'klingonish'.*--tgt-lang"):
        desk.read(unknown)


def test_asking_for_tracked_changes_gets_a_notice(desk):
    desk.write(xliff1(unit("a", "b")), {"1": "c"}, track=True)
    assert desk.notices == ["job.xml is not a Trados file, so its edits are not tracked."]


TOOLS = ' xmlns:t="urn:tool" xmlns:iws="http://www.idiominc.com/ws/asset"'
WORLDSERVER = '<iws:segment-metadata><iws:status lock_status="{}"/></iws:segment-metadata>'


@pytest.mark.parametrize(
    ("parts", "state"),
    [
        ({"attributes": ' translate="false"'}, "skip"),
        ({"attributes": ' translate="NO"'}, "skip"),
        ({"attributes": ' approved="true"'}, "approved"),
        ({"attributes": ' t:locked="true"'}, "locked"),
        ({"attributes": ' t:locked="false" t:unlocked="true"'}, "open"),
        ({"target": ' t:locked="yes"'}, "locked"),
        ({"target": ' state="x-approved"'}, "approved"),
        ({"after": WORLDSERVER.format("locked")}, "locked"),
        ({"after": WORLDSERVER.format("unlocked")}, "open"),
    ],
)
def test_states_as_other_tools_spell_them(desk, parts, state):
    assert [s.state for s in desk.read(xliff1(unit("a", "b", **parts), TOOLS))] == [state]


@pytest.mark.parametrize(("qualifier", "kept"), [("exact-match", False), ("mt-suggestion", True)])
def test_an_edited_match_is_no_longer_a_match(desk, qualifier, kept):
    xml = xliff1(unit("a", "b", target=f' state-qualifier="{qualifier}"'))
    assert (qualifier in desk.write(xml, {"1": "c"})) == kept


def test_a_template_has_nothing_to_check(desk):
    xml = xliff1('<trans-unit id="1"><source>a</source></trans-unit>')
    template = xml.replace(' target-language="de"', "")
    assert [desk.read(text)[0].state for text in (xml, template)] == ["open", "skip"]


@pytest.mark.parametrize(("asked", "remarks"), [("fr", 1), ("de-CH", 0)])
def test_an_option_against_the_files_language_is_mentioned(desk, asked, remarks):
    job = desk.open(xliff1(unit("a", "b") * 2), tgt_lang=asked)
    assert {segment.tgt_lang for segment in job.segments()} == {asked}
    assert len(job.remarks) == remarks


def test_a_pair_may_be_one_element_or_two(desk):
    xml = xliff1(unit('<g id="1">a</g>', '<bx id="1"/>b<ex id="1"/>'))
    assert [(s.src, s.mt) for s in desk.read(xml)] == [("<1>a</1>", "<1>b</1>")]
    assert '<bx id="1"/>c<ex id="1"/>' in desk.write(xml, {"1": "<1>c</1>"})


@pytest.mark.parametrize(
    "xml",
    [
        xliff1(f"<section>{unit('a', 'b')}</section>"),
        xliff1(unit("a", "b")).replace("document:1.2", "document:2.0"),
        xliff1(unit("a", "b")).replace("trans-unit", "unit"),
    ],
    ids=["wrapped", "1.2 called 2.0", "2.0 called 1.2"],
)
def test_a_unit_out_of_place_is_never_passed_over(desk, xml):
    with pytest.raises(PosteditError, match=r"line 4: <.*unit>"):
        desk.read(xml)


def test_an_edit_lands_among_long_units_that_are_not_parsed_again(desk):
    long = unit("弁" * 9000, "<![CDATA[</trans-unit>]]><!-- < -->")
    xml = xliff1(long + unit("a", "old") + long * 2 + unit("a", "old", name="z"))
    assert desk.write(xml, {"1#2": "new", "z": "new"}) == xml.replace(">old", f"{DRAFT}>new")
