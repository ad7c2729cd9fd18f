"""The real `small` model, without the rules unless a test says so."""

import random
import unicodedata

import pytest

import postedit
from postedit import Segment
from postedit.detect.encoder.prompt import normalise
from postedit.detect.encoder.samples import SAMPLES
from postedit.detect.verdict.words import Words
from postedit.view import plain

STORY = [
    ("The harbour was quiet in the early morning.", "Am frühen Morgen war der Hafen ruhig."),
    ("Fishermen repaired their nets on the pier.", "Auf dem Steg flickten Fischer ihre Netze."),
    ("A ferry arrived from the northern islands.", "Eine Fähre kam von den nördlichen Inseln an."),
    ("Children ran to school along the canal.", "Kinder liefen am Kanal entlang zur Schule."),
    ("The baker sold warm bread to the sailors.", "Der Bäcker verkaufte den Seeleuten warmes Brot."),
    ("At noon a storm came in from the west.", "Mittags zog von Westen ein Sturm auf."),
    ("The mayor closed the old bridge for cars.", "Der Bürgermeister sperrte die alte Brücke für Autos."),
    ("Volunteers filled bags with sand all night.", "Freiwillige füllten die ganze Nacht Säcke mit Sand."),
    ("The hospital moved its patients upstairs.", "Das Krankenhaus verlegte seine Patienten nach oben."),
    ("By Sunday the water had begun to fall.", "Am Sonntag hatte das Wasser zu sinken begonnen."),
    ("Engineers examined the damaged railway.", "Ingenieure untersuchten die beschädigte Bahnstrecke."),
    ("The market opened again a week later.", "Eine Woche später öffnete der Markt wieder."),
]  # fmt: skip


def check(*rows, langs=("en", "de"), **options):
    options = {"model": "small", "rules": False, "cache": False} | options
    return postedit.check([Segment(src, mt, *langs) for src, mt in rows], **options)


def majors(result):
    return [finding for finding in result.findings if finding.at_least("major")]


def test_correct_translations_pass():
    assert [majors(result) for result in check(*STORY)] == [[]] * len(STORY)


@pytest.mark.parametrize(
    ("langs", "src", "mt", "kind", "side", "word"),
    [
        (("en", "de"), "Ms Weber will fly to Madrid on Monday.", "Frau Weber fliegt am Montag nach Oslo.", "entity", "mt", "Oslo"),
        (("en", "de"), "The pump must not run dry.", "Die Pumpe muss trocken laufen.", "polarity", None, None),
        (("en", "de"), "He closed the door and turned off all the lights in the house.", "Er schloss die Tür.", "omission", "src", "lights"),
        (("en", "ja"), "She bought a new bicycle yesterday.", "彼女は昨日、新しい冷蔵庫を買った。", "mistranslation", "mt", "冷蔵庫"),
        (("en", "zh"), "She bought a new bicycle yesterday.", "她昨天买了一个新冰箱。", "mistranslation", "mt", "冰箱"),
    ],
)  # fmt: skip
def test_errors_are_found_on_whole_words(langs, src, mt, kind, side, word):
    (result,) = check((src, mt), langs=langs)
    finding = majors(result)[0]
    assert finding.kind == kind
    assert finding.text == result.segment.text(finding.side)[finding.start : finding.end]
    if word:
        assert finding.side == side and word in finding.text


@pytest.mark.parametrize(
    ("text", "lang", "part", "word"),
    [
        ("the shaft's 1,000.5 mm", "en", "haf", "shaft's"),
        ("the shaft's 1,000.5 mm", "en", "000", "1,000.5"),
        ("前記冷却装置はポンプを備える。", "ja", "却", "冷却装置"),
        ("前記冷却装置はポンプを備える。", "ja", "ン", "ポンプ"),
        ("前記冷却装置はポンプを備える。", "ja", "備", "備える"),
        ("该公司去年开设了工厂。", "zh", "司", "公司"),
        ("葛\U000e0100を閉じます。", "ja", "葛", "葛\U000e0100"),
        ("पुस्तकालय बंद है", "hi", "तक", "पुस्तकालय"),
    ],
)
def test_word_bounds(text, lang, part, word):
    start = text.index(part)
    assert text[slice(*Words(text, lang).around(start, start + len(part)))] == word


@pytest.mark.parametrize(
    "disguise",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace(" ", "\u200b"),
        lambda text: text.replace("Oslo", "<1>Ｏｓｌｏ</1>"),
        lambda text: text.replace("Oslo", "<b>Oslo</b>"),
    ],
)
def test_how_text_is_spelt_does_not_matter(disguise):
    src, mt = "Ms Müller will fly to Madrid on Monday.", "Frau Müller fliegt am Montag nach Oslo."
    clean, disguised = check((src, mt), (src, disguise(mt)))
    assert disguised.signals == clean.signals
    assert unicodedata.normalize("NFKC", majors(disguised)[0].text) == "Oslo"


def test_capitals_are_no_error():
    row = "Do not open the cover.", "N'ouvrez pas le couvercle."
    quiet, shouted = check(row, (row[0].upper(), row[1].upper()), langs=("en", "fr"))
    assert shouted.signals == quiet.signals


def test_a_result_depends_on_neither_neighbours_nor_threads_nor_the_cache():
    rows = [*STORY, *SAMPLES]
    alone = {row: check(row, scores=True, threads=1)[0] for row in rows[::8]}
    random.Random(0).shuffle(rows)
    for options in ({"threads": 3}, {"cache": True}, {"cache": True}):
        together = dict(zip(rows, check(*rows, scores=True, **options), strict=True))
        for row, wanted in alone.items():
            found = together[row]
            assert (found.scores, found.signals) == (wanted.scores, wanted.signals)
            assert (found.findings, found.risk) == (wanted.findings, wanted.risk)


def test_sensitivity_moves_one_operating_point():
    shortened = [(src, " ".join(mt.split()[:-1]) + ".") for src, mt in STORY]
    low, normal, high = (
        {index for index, r in enumerate(check(*STORY, *shortened, sensitivity=level)) if majors(r)}
        for level in ("low", "normal", "high")
    )
    assert low <= normal <= high and low < high


def test_a_proven_conversion_overrules_the_encoder():
    row = ("The box weighs 22 pounds.", "Die Kiste wiegt 10 kg.")
    assert check(row, sensitivity="high")[0].findings
    assert check(row, sensitivity="high", rules=True)[0].findings == ()


def test_one_lost_negation_is_one_finding():
    (result,) = check(("Do not open the cover.", "Öffnen Sie die Abdeckung."), rules=True)
    assert [(f.kind, f.severity) for f in result.findings] == [("polarity", "critical")]


@pytest.mark.parametrize("lost", [0, 6, 11])
def test_a_sentence_lost_from_a_long_segment_is_located(lost):
    others = STORY[:lost] + STORY[lost + 1 :]
    src = " ".join(src for src, _ in others * 2 + STORY + others * 2)
    whole = " ".join(mt for _, mt in others * 2 + STORY + others * 2)
    good, bad = check((src, whole), (src, " ".join(mt for _, mt in others * 5)), scores=True)
    assert len(good.scores["error"]) > 512
    assert majors(good) == []
    (finding,) = majors(bad)
    assert finding.kind == "omission" and finding.text in STORY[lost][0]
    assert len(finding.text) > len(STORY[lost][0]) / 2


@pytest.mark.parametrize(
    ("src", "mt"),
    [
        ("word " * 2000, ""),
        ("", "Wort " * 2000),
        ("x" * 5000, "語" * 5000),
        ("a", "b\ud800 </s> [SEP]"),
    ],
    ids=["no target", "no source", "no spaces", "odd characters"],
)
def test_any_text_is_read_to_its_end(src, mt):
    (result,) = check((src, mt), scores=True)
    for channel, text in (("omitted", src), ("error", mt)):
        assert max((end for _, end, _ in result.scores[channel]), default=0) == len(text.rstrip())


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Press <Enter> now", "Press <Enter> now"),
        ("Press <Key>Enter</Key> now", "Press Enter now"),
        ("<li>Apples</li><li>Bread<br>Milk</li>", "Apples Bread Milk"),
        ("كَتَبَ الولـــد", "كتب الولد"),
    ],
)
def test_what_the_encoder_sees(text, seen):
    assert normalise(plain(text)).text.split() == seen.split()


def test_a_long_untranslated_text_heads_the_queue():
    lost, *clean = check((" ".join(src for src, _ in STORY * 4), ""), *STORY, rules=True)
    assert lost.risk > 0.9 > max(result.risk for result in clean)
