from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.research import figures, jsonl, run, tiny_bert

from postedit import PosteditError, Segment
from postedit.corpus import read_corpus
from postedit.evaluate.labels import by_word, covered
from postedit.options.files import ReadOptions
from postedit.train.fill import Filler
from postedit.train.links import Aligner
from postedit.train.plant.aligned import Aligned
from postedit.train.plant.lexicon import lexicon, tables
from postedit.train.plant.realistic import plant_realistic
from postedit.train.plant.recipes import read_pairs
from postedit.train.plant.single import KINDS, plant_one
from postedit.train.plant.two_step import TwoStep, plant_two_step
from postedit.words import split


@pytest.mark.parametrize(
    ("kind", "language", "right", "wrong", "marked"),
    [
        ("negation", "en", "The valve is not open.", "The valve is open.", "is"),
        ("negation", "de", "Das Ventil ist offen.", "Das Ventil ist nicht offen.", "ist nicht"),
        ("negation", "ru", "Не трогайте клапан.", "Трогайте клапан.", "Трогайте"),
        ("negation", "ja", "弁を開きます。", "弁を開きません。", "ません"),
        ("negation", "ko", "문제가 없습니다.", "문제가 있습니다.", "있습니다"),
        ("antonym", "de", "Große Ventile klemmen.", "Kleine Ventile klemmen.", "Kleine"),
        ("antonym", "zh", "压力上升。", "压力下降。", "下降"),
    ],
)
def test_a_swap(kind, language, right, wrong, marked):
    planted = plant_one(Segment("x", right, "fr", language), kind)
    ((start, end, label),) = planted.spans
    assert (planted.segment.mt, planted.ref, label) == (wrong, right, "polarity")
    assert wrong[start:end] == marked


@pytest.mark.parametrize(
    ("kind", "src", "mt", "language"),
    [
        ("negation", "x", "Is it open?", "en"),
        ("negation", "x", "Das geht nicht nur hier.", "de"),
        ("negation", "x", "A notable thistle.", "en"),
        ("number", "Wait a quarter of an hour.", "Warten Sie 15 Minuten.", "de"),
        (
            "name",
            "It came on Monday, the President said.",
            "Es kam am Montag, so der President.",
            "de",
        ),
        ("word", "x", "However it was there, although between them.", "en"),
    ],
)
def test_what_would_be_no_error_is_not_planted(kind, src, mt, language):
    assert plant_one(Segment(src, mt, "en", language), kind) is None


@pytest.mark.parametrize(
    ("language", "mt", "name"),
    [
        ("de", "Wir trafen gestern Trump.", "Trump"),
        ("ru", "Вчера приехал Трамп.", "Трамп"),
        ("ja", "昨日トランプに会った。", "トランプ"),
        ("ko", "어제 트럼프를 만났다.", "트럼프"),
        ("ar", "قابلنا ترامب أمس.", "ترامب"),
    ],
)
def test_a_name_becomes_another_name_in_its_own_script(language, mt, name):
    planted = plant_one(Segment("We met Trump yesterday.", mt, "en", language), "name")
    assert planted.segment.mt in {mt.replace(name, other) for other in lexicon(language).names}
    assert planted.src_spans == ((7, 12, "entity"),)


@pytest.mark.parametrize("language", sorted(set(tables()) - {"default", "sounds"}))
def test_each_language_has_sound_tables(language):
    entry = tables()[language]
    assert set(entry) <= set(tables()["default"])
    plain, negative = entry["negation"].split()[0].replace("_", " ").split("/")
    assert plant_one(Segment("x", plain, "en", language), "negation").segment.mt == negative


SOURCE = "Yesterday the mechanic Miller replaced 15 broken valves, and the large pump is running."
TARGET = "Gestern ersetzte Mechaniker Miller 15 defekte Ventile, und die große Pumpe ist gelaufen."
PAIR = Segment(SOURCE, TARGET, "en", "de")


@given(st.sampled_from(list(KINDS)), st.integers(0, 10**6))
def test_nothing_changes_outside_the_label(kind, seed):
    planted = plant_one(PAIR, kind, seed)
    assert planted == plant_one(PAIR, kind, seed)
    mt = planted.segment.mt
    start, end = planted.spans[0][:2] if planted.spans else planted.gaps * 2
    assert mt != TARGET and "  " not in mt
    assert TARGET.startswith(mt[:start].rstrip()) and TARGET.endswith(mt[end:])


@given(
    st.text("aZé5.,' \n\x00弁をポ한\u3000\u200d😀", max_size=30),
    st.sampled_from(["ja", "de", "ko"]),
)
def test_words_cover_any_text_in_order(text, language):
    words = split(text, language)
    assert words == sorted(words)
    found = "".join(text[start:end] for start, end in words)
    assert found.replace("\x00", "") == "".join(text.replace("\x00", "").split())


def aligned(sentence):
    """A word-for-word pair: each target word but the name is its source word with an x."""
    target = " ".join(f"{word}x" if word.isalpha() else word for word in sentence.split())
    target = target.replace("Millerx", "Miller")
    words = split(sentence, "en"), split(target, "en")
    links = [(at, at) for at in range(len(words[0]))]
    fills = {2: ["blanket"], 4: ["at"]}
    return Aligned(Segment(sentence, target, "en", "en"), words, links, (fills, fills))


def test_realistic_labels_account_for_every_difference():
    pairs = [
        aligned("Skilled young mechanics replaced the 15 broken valves , working through Monday ."),
        aligned("Heavy winter storms damaged our 27 large bridges , closing several roads ."),
        aligned("Local fruit farmer Miller planted a 340 metre orchard , hoping prices increase ."),
    ]
    seen = Counter()
    for seed in range(300):
        for planted in plant_realistic(pairs, seed):
            seen.update(planted.category.split(","))
            src, mt = planted.segment.src, planted.segment.mt
            sides = []
            for text, spans in ((src, planted.src_spans), (mt, planted.spans)):
                marked = {at for start, end, _ in spans for at in range(start, end)}
                unmarked = (text[s:e] for s, e in split(text, "en") if s not in marked)
                sides.append([w.lower().removesuffix("x") for w in unmarked if w.isalnum()])
            if "grammar" not in planted.category:
                assert sides[0] == sides[1], planted
            assert bool(planted.gaps) <= ("omission" in planted.category)
    assert 0.25 < seen[""] / 900 < 0.5
    assert set(seen) >= {"omission", "addition", "mistranslation", "number", "polarity", "entity",
                         "untranslated", "repetition", "grammar", "toxicity"}  # fmt: skip


WORDS = [f"word{letter}{other}" for letter in "abcdef" for other in "abcdefghij"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_bert(tmp_path_factory.mktemp("bert"), [*WORDS, "##s", "##ed", ".", *"弁開閉を"])


def test_two_step_rates_and_tags_on_texts_longer_than_the_window(model):
    pairs = [Segment(str(n), " ".join(WORDS), "fr", "en") for n in range(40)]
    counts = Counter()
    for planted in plant_two_step(pairs, Filler(model)):
        mt = planted.segment.mt
        bad = by_word(covered(len(mt), planted.spans), planted.words)
        kept = [mt[s:e] for (s, e), tag in zip(planted.words, bad, strict=True) if not tag]
        assert kept == sorted(set(kept)) and set(kept) <= set(WORDS)
        assert [mt[s:e] for s, e in planted.words] == mt.split() and "#" not in mt
        counts.update(span.kind for span in planted.spans)
        counts["kept"] += len(kept)
    shares = [counts[name] / 2400 for name in ("addition", "mistranslation", "kept")]
    assert shares == pytest.approx([0.10, 0.30, 0.65], abs=0.025)


@pytest.mark.parametrize("top", [1, 5])
def test_two_step_takes_the_word_of_that_rank_and_never_the_original(model, top):
    filler = Filler(model)
    ((candidates,),) = filler.candidates([[None]], 20)
    ranked = [candidate.text for candidate in candidates if candidate.starts_word]

    def replaced(word, **settings):
        recipe = TwoStep(delete=0, insert=0, replace=1, top=top, **settings)
        return next(plant_two_step([Segment("x", word, "fr", "en")], filler, recipe)).segment.mt

    assert replaced("unknown") == replaced(ranked[top - 1], keep_same=True) == ranked[top - 1]
    assert replaced(ranked[top - 1]) == ranked[top]
    assert len(filler.candidates([["[MASK] ", None]], 1)[0]) == 1


def test_two_step_tags_mecab_words_in_japanese(model):
    pair = Segment("x", "安全弁を静かに閉じる。", "en", "ja")
    (planted,) = plant_two_step([pair], Filler(model), TwoStep(0, 0, 0))
    assert "/".join(pair.mt[s:e] for s, e in planted.words) == "安全弁/を/静か/に/閉じる/。"
    assert planted.segment == pair


def test_links_follow_words_across_windows(model):
    texts = " ".join(WORDS), " ".join(reversed(WORDS))
    (links,) = Aligner(model).links([tuple((text, split(text, "en")) for text in texts)])
    assert links == [(at, 59 - at) for at in range(60)]


@pytest.mark.parametrize("recipe", ["single", "two-step", "realistic"])
def test_the_command_is_seeded_and_its_labels_can_be_scored(model, tmp_path, recipe):
    lines = [" ".join(WORDS[at : at + 12]) + "." for at in range(0, 48, 4)]
    pairs = jsonl(tmp_path / "pairs.jsonl", [{"src": line, "ref": line} for line in lines])
    options = ["--recipe", recipe, "--src-lang", "fr", "--tgt-lang", "en"]
    options += {"single": [], "two-step": ["--filler", model]}.get(
        recipe, ["--filler", model, "--aligner", model]
    )
    first, again, other = (tmp_path / f"{name}.jsonl.gz" for name in "abc")
    for out, seed in ((first, 1), (again, 1), (other, 2)):
        run("plant", pairs, "-o", out, "--seed", seed, *options)
    assert first.read_bytes() == again.read_bytes() != other.read_bytes()
    assert len(read_corpus(first)) >= 12
    assert figures("detection", first, "--predictions", again)["measures"][0]["mcc"] == 1


@pytest.mark.parametrize(
    ("row", "options", "message"),
    [
        ({"src": "a", "ref": "b"}, [], "pairs.jsonl:1: no languages"),
        ({"src": "a"}, [], "pairs.jsonl:1: no translation"),
        ({}, ["--kind", "name"], "Add --recipe single"),
        (None, ["--recipe", "single", "--kind", "typo"], "Unknown kind of error 'typo'"),
        (None, ["--recipe", "two-step", "--filler", "."], r"Cannot load \."),
    ],
)
def test_bad_input_writes_nothing(tmp_path, monkeypatch, row, options, message):
    monkeypatch.chdir(tmp_path)
    good = {"src": "a", "ref": "b", "src_lang": "en", "tgt_lang": "de"}
    pairs = jsonl(tmp_path / "pairs.jsonl", [good if row is None else row])
    with pytest.raises(PosteditError, match=message):
        run("plant", pairs, "-o", "out.jsonl", *options)
    assert list(tmp_path.iterdir()) == [pairs]


def test_text_that_is_labelled_wrong_is_not_planted_in(tmp_path):
    labels = [
        {},
        {"spans": [[0, 1]]},
        {"label": "ERR"},
        {"label": "NOT"},
        {"gaps": [0], "ref": "r"},
    ]
    rows = [{"src": "s", "mt": f"t{at}", **label} for at, label in enumerate(labels)]
    pairs = read_pairs([jsonl(tmp_path / "rows.jsonl", rows)], ReadOptions("en", "de"))
    assert [pair.mt for pair in pairs] == ["t0", "t3", "r"]
