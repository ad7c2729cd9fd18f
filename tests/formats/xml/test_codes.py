import pytest
from support.xml_files import document, unit, xliff1

PAIR = '<bpt id="{0}">&lt;{1}></bpt>{2}<ept id="{0}">&lt;/{1}></ept>'
OVERLAPPING = '<bx id="1"/>a<bx id="2"/>b<ex id="1"/>c<ex id="2"/>'
NESTED = '<g id="1">a</g><g id="2">b</g><x id="3"/>'
BRAND = 'Buy <mrk mtype="protected">ACME</mrk>'


@pytest.mark.parametrize(
    ("dialect", "src", "mt", "marked_src", "marked_mt"),
    [
        (
            "xliff1",
            '<g id="a">s<x id="b"/></g>',
            '<x id="b"/><g id="a">t</g>',
            "<1>s<2/></1>",
            "<2/><1>t</1>",
        ),
        ("xliff1", PAIR.format(1, "b", "s"), PAIR.format(9, "b", "t"), "<1>s</1>", "<1>t</1>"),
        ("xliff1", OVERLAPPING, "t", "<1>a<2>b</1>c</2>", "t"),
        ("xliff1", 's<bx id="1"/>', 't<bx id="1"/>', "s<1/>", "t<1/>"),
        ("xliff1", '<bx id="1"/>s<ex id="1"/>', '<bx id="1"/>t', "<1>s</1>", "<2/>t"),
        (
            "xliff1",
            's<ph id="1">a<sub>Tip</sub></ph>',
            't<ph id="1">a<sub>Tipp</sub></ph>',
            "s<1/>",
            "t<1/>",
        ),
        ("xliff1", '<x id="BR"/>s<x id="BR"/>', '<x id="BR" ctype="lb"/>t', "<1/>s<1/>", "<1/>t"),
        ("xliff1", "s", '<x id="10"/>t<x id="9"/>', "s", "<2/>t<1/>"),
        ("xliff1", '<mrk mtype="term">s</mrk>', "t<!-- c --><?p?>", "s", "t"),
        (
            "xliff1",
            's<b xmlns="h">s</b><br xmlns="h"/>',
            '<br xmlns="h"/>',
            "s<1>s</1><2/>",
            "<2/>",
        ),
        ("xliff1", "&lt;1>s&lt;\\/1>", "&lt;<![CDATA[2/]]><!---->>", "<\\1>s<\\\\/1>", "<\\2/>"),
        ("xliff2", '<ph id="1" dataRef="d"/>s', '<ph id="7" dataRef="d"/>t', "<1/>s", "<1/>t"),
        ("xliff2", '<ph id="1" dataRef="a"/>s', '<ph id="1" dataRef="b"/>t', "<1/>s", "<1/>t"),
        ("xliff2", '<ph id="0" equiv="A"/>s', '<ph id="0" equiv="B"/>t', "<1/>s", "<2/>t"),
        (
            "xliff2",
            '<sc id="1"/>s<ec startRef="1"/>',
            '<sm id="m"/>t<em startRef="m"/>',
            "<1>s</1>",
            "t",
        ),
        ("tmx", '<ph x="1">a</ph><ph x="2">a</ph>s', '<ph x="2">a</ph>t', "<1/><2/>s", "<2/>t"),
        (
            "tmx",
            '<hi x="1">s</hi><ut>u</ut>',
            '<ut>u</ut><hi x="1">t</hi>',
            "<1>s</1><2/>",
            "<2/><1>t</1>",
        ),
    ],
)
def test_marks(desk, dialect, src, mt, marked_src, marked_mt):
    [segment] = desk.read(document(dialect, [(src, mt)]))
    assert (segment.src, segment.mt) == (marked_src, marked_mt)


@pytest.mark.parametrize(
    ("src", "mt", "output", "reason"),
    [
        (NESTED, "t", "<2><3/><1>x</1></2>", None),
        (NESTED, NESTED, "no codes", None),
        (NESTED, "t", "<4/>", "no code <4/>"),
        (NESTED, "t", "<1/>", "no code <1/>"),
        (NESTED, "t", "<01>x</01>", "no code <01>"),
        (NESTED, "t", "<3/><3/>", "<3/> occurs more often"),
        (NESTED, "t", "<1>x", "<1> lacks its other half"),
        (NESTED, "t", "</1>x<1>", "</1> lacks its other half"),
        (NESTED, "t", "<1><2>x</1></2>", "the pair <1> overlaps another"),
        (OVERLAPPING, "t", "<2><1>x</2></1>", None),
        ("s", '<x id="1"/><x id="2"/>', "<1/>", None),
        ("s", '<x id="1"/><x id="2"/>', "<2/>", "remove both or keep both"),
        ("s", "t", "a\x0bb", "U+000B"),
        ("s", "t", "\uffff", "U+FFFF"),
        (BRAND, BRAND, "<1>ACME</1> kaufen", None),
        (BRAND, BRAND, "<1>Akme</1> kaufen", "protects 'ACME'"),
        (BRAND, BRAND.replace("ACME", "Akme"), "<1>ACME</1> kaufen", None),
    ],
)
def test_refusals(desk, src, mt, output, reason):
    xml = xliff1(unit(src, mt))
    refusal = desk.refusal(xml, output)
    if reason:
        assert reason in refusal
    else:
        assert refusal is None
        assert desk.read(desk.write(xml, {"1": output}))[0].mt == output


def test_dropping_one_of_two_like_codes_keeps_the_other_s_number(desk):
    xml = xliff1(unit('s<ph id="1">a</ph><ph id="2">a</ph>', '<ph id="8">a</ph><ph id="9">a</ph>'))
    assert '>t<ph id="2">a</ph></target>' in desk.write(xml, {"1": "t<2/>"})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("b", "\"a\" &amp; 'b' &gt; ]]&gt;&#13;"),
        ("&quot;&apos;", "&quot;a&quot; &amp; &apos;b&apos; &gt; ]]&gt;&#13;"),
        ("a > b", "\"a\" &amp; 'b' > ]]&gt;&#13;"),
    ],
)
def test_text_is_spelled_as_the_old_target_was(desk, old, new):
    written = desk.write(xliff1(unit("s", old)), {"1": "\"a\" & 'b' > ]]>\r"})
    assert f">{new}</target>" in written
