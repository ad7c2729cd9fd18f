import pytest
from support.xml_files import SDL, finding, memoq, phrase, unit

from postedit.formats import Change

CHANGED = (
    '<mrk mtype="x-mq-tc" mq:tctype="del">alt</mrk><mrk mtype="x-mq-tc" mq:tctype="ins">neu</mrk>'
)


@pytest.mark.parametrize(
    ("xml", "state"),
    [
        (memoq(unit("a", "b", ' mq:status="MachineTranslated"')), "open"),
        (memoq(unit("a", "", ' mq:status="PartiallyEdited"')), "open"),
        (memoq(unit("a", "", ' mq:status="NotStarted"')), "skip"),
        (memoq(unit("a", "b", ' mq:status="ManuallyConfirmed"')), "approved"),
        (memoq(unit("a", "b", ' mq:status="Reviewer1Confirmed"')), "approved"),
        (memoq(unit("a", "b", ' mq:status="Proofread"')), "approved"),
        (memoq(unit("a", "b", ' translate="no" mq:locked="locked"')), "locked"),
        (memoq(unit("a", "b", ' mq:locked="locked"')).replace("mq", "other"), "locked"),
        (phrase(unit("a", "b", ' m:confirmed="0" m:locked="false"')), "open"),
        (phrase(unit("a", "", ' m:confirmed="0" m:trans-origin="mt"')), "open"),
        (phrase(unit("a", "", ' m:confirmed="0" m:trans-origin="null"')), "skip"),
        (phrase(unit("a", "b", ' m:confirmed="1"')), "approved"),
        (phrase(unit("a", "b", ' m:confirmed="2"')), "approved"),
        (phrase(unit("a", "b", ' m:confirmed="2" m:locked="true"')), "locked"),
    ],
)
def test_states(desk, xml, state):
    assert [segment.state for segment in desk.read(xml)] == [state]


def test_a_lock_is_seen_when_its_namespace_is_declared_late(desk):
    xml = memoq(unit("a", "b", ' xmlns:q="MQXliff" q:locked="locked"'))
    header = f"<header><note>{'x' * 100_000}</note></header><body>"
    xml = xml.replace(' xmlns:mq="MQXliff"', "").replace("<body>", header)
    assert desk.read(xml)[0].state == "locked"


def test_a_job_that_came_from_trados_is_still_memoq_s(desk):
    xml = memoq(unit("a", "b", ' mq:locked="locked"'))
    assert desk.read(xml.replace("<xliff", f'<xliff xmlns:sdl="{SDL}"'))[0].state == "locked"


def test_memoq_histories_limits_and_tracked_changes(desk):
    history = "<mq:historical-unit><source>x</source><target>y</target></mq:historical-unit>"
    body = unit("a", CHANGED, ' mq:maxlengthchars="20"', after=history)
    segments = desk.read(memoq(body + unit("b", "c", ' mq:maxlengthchars="-1"', "2")))
    assert [(s.mt, s.state, s.max_length) for s in segments] == [
        ("neu", "locked", 20), ("c", "open", None),
    ]  # fmt: skip


def test_memoq_tags_are_told_by_content_and_keep_their_ids(desk):
    bold = '<bpt id="{0}" rid="{2}">&lt;b></bpt>{3}<ept id="{1}" rid="{2}">&lt;/b></ept>'
    src = '<ph id="1">tab</ph>' + bold.format(2, 3, 1, "a")
    mt = bold.format(1, 2, 2, "b") + '<ph id="3">tab</ph>'
    xml = memoq(unit(src, mt, ' mq:status="Proofread" mq:segmentproofread="segmentproofread"'))
    assert [(s.src, s.mt) for s in desk.read(xml)] == [("<1/><2>a</2>", "<2>b</2><1/>")]
    edited = '<ph id="3">tab</ph>' + bold.format(1, 2, 2, "c")
    expected = memoq(unit(src, edited, ' mq:status="PartiallyEdited"'))
    assert desk.write(xml, {"1": "<1/><2>c</2>"}) == expected


def test_memoq_tags_with_one_id_may_differ(desk):
    [segment] = desk.read(memoq(unit('a<ph id="1">tab</ph>', 'b<ph id="1">br</ph>')))
    assert (segment.src, segment.mt) == ("a<1/>", "b<2/>")


@pytest.mark.parametrize(
    "theirs", ["", '<mq:comments><mq:comment creatoruser="Ann">Hm</mq:comment></mq:comments>']
)
def test_memoq_comments(desk, theirs):
    xml = memoq(unit("15", "150", after=theirs + "<mq:warnings40/>"))
    written = desk.write(xml, {"1": Change(notes=(finding("150", "150"),))}, annotate=True)
    assert written.count("<mq:comments>") == written.count('creatoruser="postedit"') == 1
    assert "(rule)</mq:comment></mq:comments><mq:warnings40/>" in written
    assert desk.write(written, {}, annotate=True) == xml


def test_phrase_codes_are_marks(desk):
    src, mt = "{1>a&lt;1} {2} {b>c&lt;b}{j} {name}", "{b>x&lt;b} {1>y&lt;1}{j}{2} {name}"
    xml = phrase(unit(src, mt, ' m:confirmed="2"', "task:6"))
    [segment] = desk.read(xml)
    assert segment.src == "<1>a</1> <2/> <3>c</3><4/> {name}"
    assert (segment.mt, segment.number) == ("<3>x</3> <1>y</1><4/><2/> {name}", "7")
    expected = phrase(unit(src, "{2}{1>z&lt;1}", ' m:confirmed="0"', "task:6"))
    assert desk.write(xml, {"task:6": "<2/><1>z</1>"}) == expected
    assert desk.refusal(xml, "a {3} b") == "the text {3} would be read as a code"


def test_phrase_codes_survive_being_cut_by_a_chunk(desk):
    [segment] = desk.read(phrase(unit("{1}x" * 20_000, "b")))
    assert segment.src == "<1/>x" * 20_000


def test_phrase_users_are_told_where_notes_may_not_show(desk):
    desk.write(phrase(unit("a", "b")), {"1": Change(notes=(finding("b", "b"),))}, annotate=True)
    assert "--report review.xlsx" in desk.notices[0]
