import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.patent_cases import faults, findings, pair, repaired

from postedit.detect.pair import Proof
from postedit.detect.patents import Patents


def document(table, wrong=False):
    return [pair(langs, src, mts[wrong]) for langs, src, *mts in faults(table)]


def flagged(pairs):
    patents = Patents(pairs)
    return [
        (at, finding.check, finding.text)
        for at, each in enumerate(pairs)
        for finding in findings(patents.check(at, each))
    ]


CLAIMS = """
ja>en | 特許請求の範囲 | Claims
ja>en | 【請求項１】 | [Claim 1]
ja>en | 扉と、 | A latch comprising a door; and
ja>en | 前記扉を押すばねと、を備える掛け金。 | a spring that presses the door.
ja>en | 【請求項２】レバーをさらに備える、請求項１に記載の掛け金。 | 2. The latch of claim 1, further comprising a lever.
ja>en | 【請求項３】前記レバーは前記ばねを押す、請求項２に記載の掛け金。 | 3. The latch of claim 2, wherein the lever presses the spring.
ja>en | 【請求項４】前記ばねは鋼である、請求項１に記載の掛け金。 | 4. The latch of claim 1, wherein the {spring→lever} is steel.
"""
UNNUMBERED = """
de>en | Die Erfindung betrifft Riegel. | The invention relates to latches.
de>en | Riegel, umfassend eine Feder. | A latch comprising a spring.
de>en | Riegel nach Anspruch 1, ferner umfassend einen Hebel. | The latch of claim 1, further comprising a lever.
de>en | Riegel nach Anspruch 1, wobei die Feder flach ist. | The latch of claim 1, wherein the spring is flat.
de>en | Riegel nach einem der vorhergehenden Ansprüche, wobei der Hebel lang ist. | The latch of any preceding claim, wherein the lever is long.
"""


@pytest.mark.parametrize(
    ("table", "parents"),
    [
        (CLAIMS, [(), (2, 3), (1, 3), (1, 2), (1, 2, 3), (4, 1, 2, 3), (1, 2, 3)]),
        (UNNUMBERED, [(), (), (1,), (1,), (1, 2, 3)]),
    ],
)
def test_parents_are_the_rest_of_the_claim_and_then_its_chain(table, parents):
    pairs = document(table)
    assert [Patents(pairs).parents(at) for at in range(len(pairs))] == parents
    assert flagged(pairs) == []


def test_a_part_from_a_claim_outside_the_chain_has_no_basis():
    assert flagged(document(CLAIMS, wrong=True)) == [(6, "patent.antecedent", "the lever")]


def test_without_its_parents_a_claim_is_not_said_to_lack_a_basis():
    assert flagged(document(CLAIMS, wrong=True)[6:]) == []


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            """
ja>en | 本発明の匣体２０は丸い。 | The {housing→casing} 20 of the invention is round.
ja>en | 匣体２０は軽い。 | The housing 20 is light.
ja>en | 匣体２０を開く。 | The housing 20 is opened.
""",
            [(0, "patent.term", "casing")],
        ),
        (
            """
de>en | Die Kulisse (3) ist erfindungsgemäß lang. | According to the invention, the gate (3) is long.
de>en | Die Kulisse (3) führt den Mitnehmer (4). | The gate (3) guides the follower (4).
de>en | Der Mitnehmer (4) ist rund. | The follower (4) is round.
de>en | Die Kulisse (3) hält den Mitnehmer (4). | The gate ({3→4}) holds the follower ({4→3}).
""",
            [(3, "patent.sign", "4"), (3, "patent.sign", "3")],
        ),
        (
            """
de>en | Die Schraube (3) ist lang. | The screw (3) is long.
de>en | Die Feder (5) ist weich. | The {spring→screw} (5) is soft.
""",
            [(1, "patent.term", "screw")],
        ),
        (
            """
en>ja | In this embodiment, the yield rises. | 本実施形態では、収率が上がる。
en>ja | More than 20 runs are made. | ２０回{を超える→以上の}試行を行う。
""",
            [(1, "patent.bound", "２０回以上")],
        ),
        (
            """
ja>en | [請求項1]\u3000攪拌翼と、前記攪拌翼を回す軸とを備える装置。 | 1. A device comprising a stirring blade and a shaft that turns the {stirring→mixing} blade.
""",
            [(0, "patent.antecedent", "the mixing blade")],
        ),
        (
            """
en>ja | 1. A device comprising a stirrer and a shaft that turns the stirrer. | 【請求項１】攪拌子と、前記{攪拌子→撹拌器}を回す軸とを備える装置。
""",
            [(0, "patent.antecedent", "前記撹拌器")],
        ),
        (
            """
ja>en | 【請求項１】摺動子と、前記摺動子を押す軸と、前記摺動子を覆う蓋とを備える装置。 | 1. A device comprising a wiper, a shaft that presses {the→a} wiper, and a lid that covers the wiper.
""",
            [(0, "patent.antecedent", "a wiper")],
        ),
    ],
)
def test_the_document_shows_what_a_segment_alone_does_not(table, expected):
    assert flagged(document(table)) == []
    assert flagged(document(table, wrong=True)) == expected


def test_a_proposal_is_judged_against_the_other_segments():
    src = "ハウジング２０は軽い。"
    patents = Patents(
        [
            pair("ja>en", "ハウジング２０は丸い。", "The housing 20 is round."),
            pair("ja>en", src, "The casing 20 is light."),
        ]
    )
    for mt, checks in [
        ("The housing 20 is light.", []),
        ("The shell 20 is light.", ["patent.term"]),
    ]:
        assert [f.check for f in findings(patents.check(1, pair("ja>en", src, mt)))] == checks


def test_signs_left_out_of_a_whole_document_are_a_choice():
    table = "\n".join(f"de>en | Die Welle ({n}) ist hohl. | The shaft is hollow." for n in "234")
    assert flagged(document(table)) == []
    assert flagged(document(table)[:1]) == [(0, "patent.sign", "2")]


@pytest.mark.parametrize(
    ("src", "mt", "active"),
    [
        ("前記弁は開く。", "The valve opens.", True),
        ("軸１２は歯車１４を回す。", "The shaft 12 turns the gear 14.", True),
        ("明日は３時に会議がある。", "There is a meeting at 3 tomorrow.", False),
        ("保険金を請求する。", "She claims 3 days of pay.", False),
    ],
)
def test_patent_text_is_recognised(src, mt, active):
    assert Patents([pair("ja>en", src, mt)]).active is active


def test_a_repair_keeps_the_codes_around_it():
    mt = "The <1>shaft (14)</1> turns in the bearing (<2>12</2>)."
    segment = pair("de>en", "Die <1>Welle (12)</1> dreht im Lager (<2>14</2>).", mt)
    output = repaired(mt, findings(Patents([segment]).check(0, segment)))
    assert output == "The <1>shaft (12)</1> turns in the bearing (<2>14</2>)."


@pytest.mark.parametrize(
    ("src", "mt", "proved"),
    [
        ("Die Platten (12,14) sind flach.", "The plates (12, 14) are flat.", ["12", "14"]),
        ("Nach Anspruch 1 bis 3.", "According to claims 1, 2 or 3.", ["1, 2 or 3"]),
        ("Die Kulisse (3) hält den Mitnehmer (4).", "The gate (4) holds the follower (3).", []),
    ],
)
def test_only_what_was_compared_is_proved(src, mt, proved):
    segment = pair("de>en", src, mt)
    proofs = [r for r in Patents([segment]).check(0, segment) if isinstance(r, Proof)]
    assert [mt[proof.start : proof.end] for proof in proofs if proof.side == "mt"] == proved


PIECES = [
    "the shaft", "a spring", "die Welle", "le ressort", "前記軸", "상기 축", "所述轴", " (12)", "(14a, 3')",
    "１２", " 5", "claim 1", " to 3", "請求項２", "FIG. 2", "[0023]", "以上", "at least ", "about ",
    "wt%", "2,4-di", "H2O", "wherein ", "comprising ", " ", ", ", ".", "。", "(", "<1>", "İ", "\n", "٣",
]  # fmt: skip
TEXT = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
LANGUAGE = st.sampled_from(["en", "de", "fr", "ja", "ko", "zh", "es", ""])


@given(LANGUAGE, LANGUAGE, st.lists(st.tuples(TEXT, TEXT), min_size=1, max_size=3))
def test_any_text_gives_findings_and_repairs_inside_the_segment(src_lang, tgt_lang, texts):
    pairs = [pair(f"{src_lang}>{tgt_lang}", src, mt) for src, mt in texts]
    patents = Patents(pairs)
    for at, each in enumerate(pairs):
        assert at not in patents.parents(at)
        for finding in findings(patents.check(at, each)):
            assert (
                finding.text == each.segment.text(finding.side)[finding.start : finding.end] != ""
            )
            assert all(0 <= e.start <= e.end <= len(each.segment.mt) for e in finding.repair)


@given(LANGUAGE, TEXT)
def test_a_text_agrees_with_itself(lang, text):
    segment = pair(f"{lang}>{lang}", text, text)
    found = findings(Patents([segment]).check(0, segment))
    assert [f for f in found if f.check not in ("patent.antecedent", "patent.term")] == []


def test_a_lost_sign_goes_back_after_the_name_that_the_document_uses():
    table = """
de>fr | Die Kulisse (3) führt den Stift (4). | La coulisse (3) guide la goupille (4).
de>fr | Der Stift (4) läuft in der Kulisse (3). | La goupille (4) court dans la coulisse{ (3)→}.
"""
    pairs = document(table, wrong=True)
    found = findings(Patents(pairs).check(1, pairs[1]))
    assert repaired(pairs[1].mt, found) == document(table)[1].mt


@pytest.mark.parametrize(("mt", "proofs"), [("Claims", 2), ("Abstract", 0)])
def test_a_prescribed_heading_is_proved(mt, proofs):
    segment = pair("ja>en", "【特許請求の範囲】", mt)
    assert len(list(Patents([segment]).check(0, segment))) == proofs


def test_the_subject_that_closes_a_split_claim_is_no_omission():
    pairs = document("""
ja>en | 【請求項１】弁を備える冷却装置であって、 | 1. A cooling device comprising a valve,
ja>en | 前記弁は開く、冷却装置。 | wherein the valve opens.
""")
    assert list(Patents(pairs).check(1, pairs[1])) == [Proof("src", 7, 11)]
    assert list(Patents(pairs[1:]).check(0, pairs[1])) == []
