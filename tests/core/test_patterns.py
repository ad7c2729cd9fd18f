import re

import pytest

from postedit.patterns import lazy


def test_a_lazy_pattern_is_compiled_at_its_first_use():
    broken = lazy("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("text")


def test_a_lazy_pattern_keeps_its_flags_and_takes_positions():
    pattern = lazy("a+", re.IGNORECASE)
    assert pattern.search("aA bAa", 2).span() == (4, 6)
    assert (pattern.sub("-", "bAab"), pattern.split("bAc"), pattern.pattern) == (
        "b-b",
        ["b", "c"],
        "a+",
    )
