"""`postedit adapt`, on a tiny detector with the shipped calibration."""

import csv
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from support.research import jsonl, run
from support.training import sentences
from typer.testing import CliRunner

import postedit
from postedit.cli import app
from postedit.corpus import parse_row
from postedit.detect.encoder import manifest
from postedit.errors import PosteditError
from postedit.evaluate.binary import Difference
from postedit.options.files import ReadOptions
from postedit.train.adapt import run as adapting
from postedit.train.adapt import sources
from postedit.train.adapt.comparison import Comparison, Line
from postedit.train.adapt.lessons import Course, correct_in
from postedit.train.adapt.wording import Study
from postedit.train.splits import folds, hold_out

pytestmark = pytest.mark.usefixtures("own_models")
QUICK = ("--model", "parent", "--freeze", 0, "--rate", 0.005, "--epochs", 4, "--threads", 1)
UNTUNED = ("--model", "parent", "--threads", 1)
LANGUAGES = ReadOptions("en", "de")


@pytest.fixture
def parent(hub):
    """It knows nothing, and raises nothing."""
    data = jsonl(Path("first.jsonl"), sentences(60))
    run(
        "train",
        "detector",
        data,
        "-o",
        "parent",
        "--encoder",
        hub("bert"),
        "--plant",
        0,
        "--epochs",
        0,
    )
    calibration = manifest.find("small").calibration
    for question in ("error", "omission", "critical"):
        calibration[question]["bias"] -= 12
    replace(manifest.find("parent"), calibration=calibration).save()


def adapt(*arguments):
    return CliRunner().invoke(app, ["adapt", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("options", [QUICK, UNTUNED])
def test_check_finds_what_the_team_changes(parent, options):
    result = adapt(jsonl(Path("edits.jsonl"), sentences(300)), "-o", "ours", *options)
    assert result.exit_code == 0, result.output
    assert "held-out documents" in result.stdout
    assert "Words in findings" in Path("ours/README.md").read_text()
    rows = [("the pump opens slowly", f"slowly opens {word} the") for word in ("banana", "pump")]
    assert [r.findings for r in postedit.check(rows, model="parent", rules=False)] == [(), ()]
    wrong, right = postedit.check(rows, model="ours", rules=False)
    assert [(f.text, f.severity, f.check) for f in wrong.findings] == [
        ("banana", "minor", "encoder.habit")
    ]
    assert right.findings == ()
    assert wrong.risk > right.risk
    before, after = (manifest.find(name).calibration["error"] for name in ("parent", "ours"))
    assert (after["weights"], after["cuts"]) == (before["weights"], before["cuts"])
    assert after["bias"] <= before["bias"]


def edit_scores(model):
    rows = [("the pump opens slowly", "slowly opens banana valve the")]
    (result,) = postedit.check(rows, model=model, rules=False, scores=True)
    return {result.segment.mt[start:end]: p for start, end, p in result.scores["edit"]}, result


def test_post_edits_alone_change_the_edit_score_and_nothing_else(parent):
    adapt(jsonl(Path("edits.jsonl"), sentences(300)), "-o", "ours", *UNTUNED)
    (_, before), (scores, after) = edit_scores("parent"), edit_scores("ours")
    assert scores["banana"] > 0.5 > scores["opens"]
    assert (after.scores["error"], after.critical) == (before.scores["error"], before.critical)
    old, new = manifest.find("parent"), manifest.find("ours")
    assert (new.digest, new.calibration) == (old.digest, old.calibration)


def test_adapting_again_adds_to_what_was_learnt(parent):
    adapt(jsonl(Path("edits.jsonl"), sentences(300)), "-o", "ours", *UNTUNED)
    later = [r | {"mt": r["pe"], "pe": r["pe"].replace("valve", "tap")} for r in sentences(300)]
    adapt(jsonl(Path("later.jsonl"), later), "-o", "again", *UNTUNED, "--model", "ours")
    first, second = edit_scores("ours")[0], edit_scores("again")[0]
    assert first["valve"] < 0.5 < second["valve"]
    assert second["banana"] > 5 * second["opens"]


def test_what_the_parent_has_learnt_is_not_measured_on(parent):
    old = list(sentences(300))
    adapt(jsonl(Path("edits.jsonl"), old), "-o", "ours", *UNTUNED)
    with pytest.raises(PosteditError, match="ours has already learnt from all of these"):
        adapt("edits.jsonl", "-o", "again", *UNTUNED, "--model", "ours")
    new = [r | {"mt": r["pe"], "pe": r["pe"].replace("valve", "tap")} for r in sentences(150, 1)]
    both = jsonl(Path("both.jsonl"), old + new)
    result = adapt(both, "-o", "ours", "--force", *UNTUNED, "--model", "ours")
    assert (result.exit_code, "On 150 segments" in result.stdout) == (0, True)
    with pytest.raises(PosteditError, match="ours has already learnt from all of these"):
        adapt(both, "-o", "again", *UNTUNED, "--model", "ours")


@pytest.mark.parametrize("options", [UNTUNED, (*QUICK, "--epochs", 0.1)])
def test_a_document_that_is_only_sampled_is_held_out_whole(parent, monkeypatch, options):
    monkeypatch.setattr(adapting, "_HELD_CHARACTERS", 2000)
    rows, real, unseen = list(sentences(300)), Study.lessons, []
    monkeypatch.setattr(
        Study, "lessons", lambda study, sources=(): unseen.append(sources) or real(study, sources)
    )
    adapt(jsonl(Path("edits.jsonl"), rows), "-o", "ours", *options)
    assert any(unseen)
    for sources_aside in unseen:
        documents = {row["doc"] for row in rows if row["src"] in sources_aside}
        assert {row["src"] for row in rows if row["doc"] in documents} == set(sources_aside)


def test_one_segment_that_recurs_is_no_proof(parent):
    """Only "banana" can be learnt, and it is edited in two sentences, each time differently."""
    rows = [row | {"mt": row["pe"]} for row in sentences(200)]
    for at, row in enumerate(list(sentences(200))[1::100]):
        edits = ({"pe": row["mt"].replace("banana", f"other{n}")} for n in range(40))
        rows[at * 100 : at * 100] = [row | {"src": f"{row['src']} {at}"} | e for e in edits]
    result = adapt(jsonl(Path("edits.jsonl"), rows), "-o", "ours", *UNTUNED)
    assert (result.exit_code, "not clearly better" in result.stderr) == (1, True)


def test_a_model_that_needs_no_network_passes_that_on(parent):
    run("prepare", "--model", "parent", "-o", "offline")
    shutil.rmtree("prepared")
    edits = jsonl(Path("edits.jsonl"), sentences(300))
    assert "--model ./base" in adapt(edits, "-o", "base", *UNTUNED, "--model", "offline").stderr
    assert edit_scores("./base")[0]["banana"] > 0.5
    assert list(Path().glob("prepared/prepared*")) == []
    adapt(edits, "-o", "base", *UNTUNED, "--force")
    assert list(Path().glob("base/prepared*")) == []


def test_a_killed_run_resumes_only_with_the_same_documents(parent, monkeypatch, caplog):
    def killed(*arguments):
        raise MemoryError

    rows = list(sentences(300))
    command = [jsonl(Path("edits.jsonl"), rows), "-o", "ours", *QUICK, "--epochs", 0.2]
    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(adapting, "compare", killed)
        adapt(*command)
    with pytest.raises(PosteditError, match="is where this run would work"):
        adapt(*command, "--model", "ours.partial", "--force")
    jsonl(Path("edits.jsonl"), (row | {"doc": at % 7} for at, row in enumerate(rows)))
    with pytest.raises(PosteditError, match="differs in data"):
        adapt(*command)
    jsonl(Path("edits.jsonl"), rows)
    assert (adapt(*command).exit_code, "Resuming after step" in caplog.text) == (0, True)
    assert [path.name for path in Path().glob("ours*")] == ["ours"]


def test_tuning_that_fails_leaves_what_can_be_learnt_without_it(parent, monkeypatch):
    real = Comparison.objection
    planted = lambda self: any("Planted" in line.name for line in self.lines)  # noqa: E731
    monkeypatch.setattr(Comparison, "objection", lambda s: "worse." if planted(s) else real(s))
    edits = jsonl(Path("edits.jsonl"), sentences(300))
    memory = jsonl(Path("tm.jsonl"), (r | {"mt": None} for r in sentences(20, 1)))
    assert adapt(edits, memory, "-o", "ours", *QUICK, "--epochs", 0.1).exit_code == 0
    card = Path("ours/README.md").read_text()
    assert ("edits.jsonl | 300" in card, "tm.jsonl" in card) == (True, False)
    assert manifest.find("ours").digest == manifest.find("parent").digest
    assert edit_scores("ours")[0]["banana"] > 0.5


def test_a_repeated_edit_counts_once():
    rows = [parse_row("f:1", one) for one in sentences(120)]
    otherwise = replace(rows[1], pe="other words")
    course = Course.of([*rows, *[rows[1]] * 40, otherwise])
    assert [row.pe for row in course.rows] == [row.pe for row in (*rows, otherwise)]


def test_edits_with_no_pattern_write_nothing(parent):
    rng, rows = Random(0), []
    for row in sentences(200):
        words = row["pe"].split()
        if rng.random() < 0.5:
            words[rng.randrange(len(words))] = "other"
        rows.append(row | {"mt": row["pe"], "pe": " ".join(words)})
    result = adapt(jsonl(Path("edits.jsonl"), rows), "-o", "ours", *QUICK, "--epochs", 1)
    assert (result.exit_code, "Wrote nothing" in result.stderr) == (1, True)
    assert list(Path().glob("ours*")) == []
    assert len(list(Path("prepared").glob("prepared*"))) == 1


def test_a_memory_is_judged_on_planted_errors(parent):
    memory = jsonl(
        Path("tm.jsonl"), ({**r, "mt": None, "pe": None, "ref": r["pe"]} for r in sentences(120))
    )
    result = adapt(memory, "-o", "ours", *QUICK, "--epochs", 0.2)
    assert "Planted errors against final text, MCC (aim)" in result.stdout
    assert "Words in findings" not in result.stdout
    assert Path("ours").exists() == (result.exit_code == 0)


@pytest.mark.parametrize(
    ("duty", "after", "p", "refused"),
    [
        ("gain", 0.4, 0.01, False), ("gain", 0.4, 0.3, True), ("gain", 0.305, 0.01, True), ("gain", 0.2, 0.01, True),
        ("keep", 0.2, 0.01, True), ("keep", 0.2, 0.5, False), ("keep", 0.29, 0.01, False), (None, 0.0, 0.01, False),
    ],
)  # fmt: skip
def test_what_counts_as_better(duty, after, p, refused):
    lines = [Line("x", 0.3, after, Difference(0, 0, 0, p), duty)]
    if duty != "gain":
        lines.append(Line("aim", 0.3, 0.5, Difference(0, 0, 0, 0.001), "gain"))
    assert bool(Comparison("", lines).objection()) == refused


@pytest.mark.parametrize(("p", "refused"), [(0.02, False), (0.08, True)])
def test_one_of_two_aims_must_be_surer_than_one_alone(p, refused):
    lines = [Line("x", 0.3, 0.4, Difference(0, 0, 0, chance), "gain") for chance in (0.5, p)]
    assert bool(Comparison("", lines).objection()) == refused


def table(name, *rows):
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return Path(name)


def read(files, edited=(), decisions=(), pe_column=None, options=LANGUAGES):
    return [
        (r.src, r.mt, r.pe, r.ref)
        for r in sources.read(files, edited, decisions, pe_column, options)
    ]


def test_every_way_to_give_post_edits():
    wanted = [("Open it.", "Zu.", "Auf.", None), ("Stop.", "Halt.", "Halt.", None)]
    draft = table(
        "job.csv", ["src", "mt"], ["Open it.", "Zu."], ["Stop.", "Halt."], ["New.", "Neu."]
    )
    final = table(
        "final.csv", ["src", "mt"], ["Open it.", "Auf."], ["Stop.", "Halt."], ["New.", ""]
    )
    assert read([draft], edited=[final]) == wanted
    for folder, file in (("a", draft), ("b", final)):
        Path(folder).mkdir()
        shutil.copy(file, Path(folder, "job.csv"))
    assert read([Path("a")], edited=[Path("b")]) == wanted
    for name, option in (("pe", None), ("Final", "Final")):
        both = table("both.csv", ["src", "mt", name], *(row[:3] for row in wanted))
        assert read([both], pe_column=option) == wanted
    ids = [result.segment.id for result in postedit.check(draft, model="none")]
    lines = [{"id": ids[0], "output": "Auf."}, {"id": ids[1], "output": "Halt."}]
    alarm = {"id": ids[2], "false_alarms": [{"kind": "entity", "side": "mt", "text": "eu"}]}
    decided = jsonl(Path("decided.jsonl"), [*lines, alarm])
    assert read([draft], decisions=[decided]) == [*wanted, ("New.", "Neu.", None, None)]
    assert sources.read([draft], [], [decided], None, LANGUAGES)[2].fields == {
        "cleared": [("mt", 1, 3)]
    }
    assert read([final]) == [("Open it.", None, None, "Auf."), ("Stop.", None, None, "Halt.")]


@pytest.mark.parametrize(
    ("name", "option"), [("pe", None), ("Post-edit", None), ("post_edited", None), ("end", "end")]
)
def test_mt_beside_post_edits_is_never_taken_as_correct(name, option):
    cells = [["src", "mt", name], ["Open it.", "Zu.", "Auf."], ["New.", "Alt.", ""]]
    objects = [dict(zip(cells[0], row, strict=True)) for row in cells[1:]]
    objects += [{"src": "Go.", "mt": "Halt."}, {"src": "Up.", "mt": "Ab.", name: None}]
    memory = Path("tm.po")
    memory.write_text('msgid "Yes."\nmsgstr "Ja."\n')
    for edits in (table("edits.csv", *cells), jsonl(Path("edits.jsonl"), objects)):
        assert read([edits, memory], pe_column=option) == [
            ("Open it.", "Zu.", "Auf.", None),
            ("Yes.", None, None, "Ja."),
        ]
        with pytest.raises(PosteditError, match=r"'other'.*--pe-column"):
            read([edits], pe_column="other")
    with pytest.raises(PosteditError, match="--pe-column is for a table"):
        read([memory], pe_column=name)


def test_json_lines_take_the_column_options():
    edits = jsonl(Path("edits.jsonl"), [{"en": "Open it.", "hyp": "Zu.", "pe": "Auf."}])
    options = replace(LANGUAGES, src_column="en", mt_column="hyp")
    assert read([edits], options=options) == [("Open it.", "Zu.", "Auf.", None)]
    with pytest.raises(PosteditError, match=r"has no sources.*--src-column"):
        read([edits])


def test_a_draft_beside_its_final_version_is_refused():
    draft, final, french = (
        table(name, ["src", "mt", "tgt_lang"], *[[f"s{n}", f"{text}{n}", tag] for n in range(12)])
        for name, text, tag in (("a.csv", "x", "de"), ("b.csv", "y", "de"), ("c.csv", "z", "fr"))
    )
    english = ReadOptions("en")
    with pytest.raises(PosteditError, match=r"a\.csv and b\.csv are two versions.*--edited"):
        read([draft, final], options=english)
    with pytest.raises(PosteditError, match=r"a\.csv is translated into de and c\.csv into fr"):
        read([draft], edited=[french], options=english)
    assert len(read([final, french], options=english)) == 24
    in_folder = read([draft, Path()], edited=[final], options=english)
    assert {ref[0] for *_, ref in in_folder if ref} == {"z"}


def test_codes_are_left_out(examples):
    job = examples / "patent.xlf"
    rows = read([job], edited=[job], options=ReadOptions())
    assert len(rows) > 20
    assert not any("<" in src + mt for src, mt, *_ in rows)


def test_versions_of_different_jobs_are_refused():
    one, other = (
        table(f"{n}.csv", ["src", "mt"], *[[f"{n}{i}", "x"] for i in range(n)]) for n in (3, 4)
    )
    with pytest.raises(
        PosteditError, match=r"3\.csv has 3 segments and 4\.csv has 4.*two versions"
    ):
        read([one], edited=[other])


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (sentences(30), [], r"edits\.jsonl: 30 different segments are too few.*at least 100"),
        (
            ({**r, "mt": r["pe"]} for r in sentences(120)),
            [],
            r"only 0 of 120 segments were changed",
        ),
        (({**r, "src_lang": None} for r in sentences(120)), [], r"edits\.jsonl:1: no languages"),
        (({**r, "label": "ERR"} for r in sentences(120)), [], r"edits\.jsonl:1: .*postedit train"),
        (
            (r if at < 40 else r | {"mt": None} for at, r in enumerate(sentences(300))),
            [],
            "40 different post-edited or rated segments are too few",
        ),
        (sentences(120), ["--epochs", 1, "--hold-out", 0.05], "too few .* to hold some out"),
        ((r | {"mt": None} for r in sentences(120)), ["--epochs", 0], "Leave out --epochs 0"),
        (sentences(120), ["--model", "none"], "The rules cannot learn"),
        (sentences(120), ["--edited", "a", "--edited", "b"], "b has no FILE to go with"),
    ],
)
def test_bad_input_is_named(rows, options, message):
    with pytest.raises(PosteditError, match=message):
        adapt(jsonl(Path("edits.jsonl"), rows), "-o", "ours", *options)


@pytest.mark.parametrize(("documents", "unit"), [(10, "documents"), (2, "passages")])
@pytest.mark.parametrize("seed", range(3))
def test_held_out_text_is_never_learnt(documents, unit, seed):
    fields = [
        {"src": f"s{at}" if at % 9 else "Note", "mt": "x", "doc": at * documents // 300}
        for at in range(300)
    ]
    kept, held, by = hold_out([parse_row("f:1", one) for one in fields], 0.2, seed)
    assert (by, len(kept)) == (unit, pytest.approx(240, abs=25))
    assert len(held) > 40
    assert not {row.src for row in kept} & {row.src for row in held}
    assert unit == "passages" or not {row.doc for row in kept} & {row.doc for row in held}


@pytest.mark.parametrize(("documents", "unit"), [(10, "documents"), (2, "passages")])
def test_folds_share_no_source(documents, unit):
    fields = [
        {"src": f"s{at}" if at % 9 else "Note", "mt": "x", "doc": at * documents // 300}
        for at in range(300)
    ]
    parts, by = folds([parse_row("f:1", one) for one in fields], 0.2, 0)
    assert (by, len(parts)) == (unit, 5)
    held = [source for part in parts for source in {row.src for row in part}]
    assert len(held) == len(set(held))
    assert set(held) | {"Note"} == {one["src"] for one in fields}
    assert unit == "passages" or sum(len({row.doc for row in part}) for part in parts) == documents


@pytest.mark.parametrize(("esa", "correct"), [(None, 1), (95, 1), (0, 0)])
def test_a_rated_translation_is_correct_unless_its_score_is_low(esa, correct):
    row = parse_row("f:1", {"src": "a", "mt": "b", "spans": [], "esa": esa})
    assert len(correct_in([row])) == correct
