import pytest
from lxml.html import fragment_fromstring
from support.reports import HOSTILE, hostile, result, run_of

from postedit.report.wording import printable


def shown(value):
    return fragment_fromstring(value._repr_html_(), create_parent=True)


def test_a_result_shows_its_spans_and_diff():
    tree = shown(result("15 mm", "It is 150 mm", ("150",), output="It is 15 mm"))
    assert [tree.findtext(f".//{tag}") for tag in ("mark", "del", "ins")] == ["150", "150", "15"]


def test_a_run_shows_its_counts_and_only_the_worst():
    minor, critical = result("a", "b", ("b", "grammar", "minor")), result("1", "2", ("2",))
    tree = shown(run_of([result("a", "b"), *[minor] * 30, critical]))
    assert "32 segments 31 flagged, 1 ok" in tree.text_content()
    assert [mark.text for mark in tree.iter("mark")] == ["2", *"b" * 19]


@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text(text):
    tree = shown(run_of([hostile(text)], notices=(text,)))
    assert {element.tag for element in tree.iter()} <= {
        "div",
        "span",
        "b",
        "bdi",
        "mark",
        "del",
        "ins",
    }
    assert printable(text, keep="\n") in tree.text_content()
