import pytest
from support.research import jsonl, run, tiny_bert

from postedit import PosteditError
from postedit.corpus import parse_row, read_corpus
from postedit.train.links import Embedder
from postedit.train.mine import length_ratio


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_bert(tmp_path_factory.mktemp("bert"), "abcdwxyz")


@pytest.mark.parametrize(
    ("language", "mt", "ref", "ratio"),
    [("en", "a b", "a b c d", 0.5), ("ja", "弁を弁を弁を", "弁を", 3), ("en", "a", "", None)],
)
def test_length_is_counted_in_words(language, mt, ref, ratio):
    assert length_ratio(parse_row("", {"src": "x", "mt": mt, "ref": ref}, "", language)) == ratio


def test_mining_needs_the_length_and_a_close_reference(model, tmp_path):
    ref, close, far = "a b c d", "a b c w", "w x y z " * 10
    cosines = Embedder(model).similarities([(far, ref), (close, ref), (ref, ref)])
    assert cosines == sorted(cosines) and cosines[2] == pytest.approx(1)
    window = (cosines[0] + cosines[1]) / 2, (cosines[1] + cosines[2]) / 2
    cases = {
        "short": (close, "a"),
        "half": (close, "a b"),
        "twice": (close, f"{ref} {ref}"),
        "long": (close, f"{ref} {ref} d"),
        "free": (far, "a"),
        "copied": (ref, "a"),
        "empty": (close, ""),
    }
    rows = [{"id": name, "src": src, "mt": mt, "ref": ref} for name, (src, mt) in cases.items()]
    corpus, out = jsonl(tmp_path / "in.jsonl", rows), tmp_path / "out.jsonl"

    def mined(*options):
        common = ["--embedder", model, "--similarity", *window, "--tgt-lang", "en"]
        run("mine", corpus, "-o", out, *common, *options)
        return {row.fields["id"]: row.fields["category"] for row in read_corpus(out)}

    assert mined() == {"short": "omission", "long": "repetition", "empty": "omission"}
    assert mined("--limit", 1) == {"short": "omission", "long": "repetition"}


@pytest.mark.parametrize(
    ("row", "options", "message"),
    [
        ({"src": "a", "mt": "b"}, [], 'in.jsonl:1: nothing to compare. Give "src", "mt" and "ref"'),
        ({"src": "a", "mt": "b", "ref": "c"}, [], "in.jsonl:1: .* Give --tgt-lang"),
        ({}, ["--ratio", 1], "above 1"),
        ({}, ["--similarity", 0.9, 0.8], "range of cosines"),
    ],
)
def test_bad_input(tmp_path, row, options, message):
    with pytest.raises(PosteditError, match=message):
        run("mine", jsonl(tmp_path / "in.jsonl", [row]), "-o", tmp_path / "out.jsonl", *options)
