"""From a corpus's labels to each subword's, and the order in which they are read."""

import numpy as np
import pytest
from support.research import tiny_bert
from support.training import WORDS, sentences

from postedit.corpus import parse_row
from postedit.detect.encoder.manifest import Manifest
from postedit.detect.encoder.prompt import Template
from postedit.detect.encoder.vocabulary import stored
from postedit.train import nursery, schedule
from postedit.train.examples import Group, encode
from postedit.train.recipe import RECIPES, SEGMENT_WEIGHTS, TOKEN_WEIGHTS, Recipe, configured

PATTERN = "[CLS] {src} [SEP] {mt} [SEP]"
TEXTS = {"src": "the pump opens slowly", "mt": "the banana opens"}


@pytest.fixture
def encoded(hub, tmp_path):
    model = Manifest(
        tmp_path, "m", "", None, PATTERN, list(TOKEN_WEIGHTS), list(SEGMENT_WEIGHTS), 20
    )
    return lambda *groups: encode(groups, model, Template(stored(hub("bert")), PATTERN))


def spelt(values):
    return "".join("." if np.isnan(value) else str(round(value)) for value in values)


# One character for each of: [CLS] the pump opens slowly [SEP] the banana opens [SEP].
@pytest.mark.parametrize(
    ("labels", "tokens", "segment"),
    [
        ({"label": "ERR"}, {"error": "..........", "edit": ".........."}, "1...."),
        ({"words": [[0, 3], [4, 10], [11, 16]], "spans": [[4, 10]], "score": 1}, {"edit": "......010.", "error": ".........."}, "....1"),
        ({"spans": [[0, 3, "minor"], [4, 10, "major"]]}, {"marked": "......110.", "major": "......010.", "error": ".......1.."}, "..11."),
        ({"spans": []}, {"error": "......000.", "omitted": ".0000....."}, "..01."),
        ({"spans": [[4, 10, "entity", "major"]], "gaps": [], "src_spans": [[4, 8, "entity", "major"]]},
         {"error": "..1.0.010.", "entity": ".......1..", "number": ".......0..", "omitted": ".0000....."}, "11..."),
        ({"spans": [], "gaps": [16], "src_spans": [[15, 21, "omission", "major"]]}, {"gap": ".....0001.", "omitted": ".00.1....."}, ".1..."),
        ({"spans": [], "gaps": [0], "src_spans": []}, {"gap": ".....1000.", "omitted": ".........."}, ".1..."),
        ({"cleared": [["mt", 4, 10]]}, {"error": ".......0.."}, "....."),
    ],
)  # fmt: skip
def test_labels_reach_their_subwords(encoded, labels, tokens, segment):
    example = encoded(Group("g", [parse_row("f:1", TEXTS | labels)]))[0]
    columns = dict(zip(TOKEN_WEIGHTS, map(spelt, example.tokens.T), strict=True))
    assert ({name: columns[name] for name in tokens}, spelt(example.segment)) == (tokens, segment)


def test_a_segment_too_long_to_learn_from_is_counted(encoded, caplog):
    rows = [parse_row("f:1", TEXTS | {"mt": "the " * count}) for count in (3, 30)]
    assert len(encoded(Group("g", rows))) == 1
    assert "Left 1 of 2 segments out" in caplog.text


def test_passes_say_how_often_a_row_is_read(encoded):
    rows = [parse_row("f:1", TEXTS)] * 200
    examples = encoded(Group("often", rows, 3), Group("seldom", rows, 0.25))
    read = np.bincount(np.concatenate(schedule.batches(examples, Recipe("tagger", epochs=2))))
    assert set(read[:200]) == {6}
    assert read[200:].sum() == pytest.approx(100, abs=25)


def test_the_rate_suits_the_kind_of_delta():
    assert [
        configured(n, rank=r).rate
        for n, r in (("tagger", None), ("tagger", 8), ("base", 8), ("base", 0))
    ] == [5e-5, 5e-4, 8e-4, 5e-5]
    assert [
        schedule.rate(RECIPES["base"], done) / 8e-4 for done in (0.025, 0.2, 0.65, 1)
    ] == pytest.approx([0.5, 1, 0.5, 0])


def test_errors_are_planted_in_both_directions_of_a_human_translation(tmp_path):
    model = tiny_bert(tmp_path, WORDS)
    fields = ({**row, "mt": None, "ref": row["pe"], "tgt_lang": "de"} for row in sentences(30))
    rows = nursery.plant(
        {"f": [parse_row("f:1", one) for one in fields]}, 100, 0, "cpu", model, model
    )
    assert (len(rows), {row.tgt_lang for row in rows}) == (100, {"en", "de"})
    assert 20 < sum(bool(row.spans or row.gaps) for row in rows) < 90
