import difflib
import shutil
import subprocess

import polib
import pytest
from support.tables import NOTE, edit, pairs, put, read

from postedit.errors import PosteditError
from postedit.formats import open_job
from postedit.options.files import ReadOptions

RUSSIAN = "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && n%100/10!=1 ? 1 : 2;"
BODY = r"""
# A translator's comment
#. For the toolbar
#: a.c:1
#, c-format, max-length:40
msgctxt "button"
msgid "Open %s"
msgstr ""
"%s "
"\303\266ffnen"

#, fuzzy, python-format
#~ msgid "Gone"
#~ msgstr "Weg"

#| msgid "Old"
msgid "Line\n"
msgstr "Zeile\n"

#, no-c-format
msgid "20% off"
msgstr ""

#, read-only
msgid "Brand"
msgstr "Marke"
"""


def catalogue(body, language="de", forms="nplurals=2; plural=n != 1;", charset="UTF-8"):
    fields = [f"Language: {language}", f"Content-Type: text/plain; charset={charset}"]
    fields += [f"Plural-Forms: {forms}"] * bool(forms)
    return 'msgid ""\nmsgstr ""\n' + "".join(f'"{field}\\n"\n' for field in fields) + body


def crates(count, singular="One crate"):
    forms = "".join(f'msgstr[{form}] "%d x"\n' for form in range(count))
    return f'\n#, c-format\nmsgid "{singular}"\nmsgid_plural "%d crates"\n{forms}'


def test_entries_become_segments(tmp_path):
    found = read(put(tmp_path, "job.po", catalogue(BODY, "de_AT")))
    assert [(s.id, s.src, s.mt, s.state, s.syntax, s.line) for s in found] == [
        ("1", "Open %s", "%s öffnen", "open", ("c-format",), 13),
        ("2", "Line\n", "Zeile\n", "open", (), 23),
        ("3", "20% off", "", "skip", (), 27),
        ("4", "Brand", "Marke", "locked", (), 31),
    ]
    first = found[0]
    assert (first.note, first.max_length, first.tgt_lang) == (
        "button\nFor the toolbar",
        40,
        "de-AT",
    )


ONE, MANY = "One crate", "%d crates"


@pytest.mark.parametrize(
    ("language", "forms", "singular", "expected"),
    [
        ("ja", "nplurals=1; plural=0;", ONE, [(MANY, (0, 1, 2, 3))]),
        ("de", "nplurals=2; plural=n != 1;", ONE, [(ONE, (1,)), (MANY, (0, 2, 3, 4))]),
        ("fr", "nplurals=2; plural=n > 1;", ONE, [(ONE, (0, 1)), (MANY, (2, 3, 4, 5))]),
        ("de", "nplurals=2; plural=n == 1;", ONE, [(MANY, (0, 2, 3, 4)), (ONE, (1,))]),
        ("ru", RUSSIAN, ONE,
         [(MANY, (1, 21, 31, 41)), (MANY, (2, 3, 4, 22)), (MANY, (0, 5, 6, 7))]),
        ("ru", "", "%d crate",
         [("%d crate", (1, 21, 31, 41)), (MANY, (2, 3, 4, 22)), (MANY, (0, 5, 6, 7))]),
        ("", "nplurals=INTEGER; plural=EXPRESSION;", ONE, [(ONE, (1,)), (MANY, (0, 2, 3, 4))]),
        ("", "nplurals=3; plural=n/0;", ONE, [(ONE, None), (MANY, None), (MANY, None)]),
    ],
)  # fmt: skip
def test_each_plural_form_has_the_right_source(tmp_path, language, forms, singular, expected):
    found = read(put(tmp_path, "a.po", catalogue(crates(len(expected), singular), language, forms)))
    assert [(segment.src, segment.counts) for segment in found] == expected
    assert all({segment.src, segment.other_src} == {singular, MANY} for segment in found)


def test_one_fix_among_500_entries_changes_only_its_own_lines(tmp_path):
    entry = '\n#: a.c:{0} b.c:{0}\nmsgid "Text {0}"\nmsgstr ""\n"Oddly "\n"wrapped {0}"\n'
    text = catalogue("".join(entry.format(number) for number in range(1, 501)))
    out = edit(put(tmp_path, "job.po", text), {"250": "Neu"})
    diff = difflib.unified_diff(text.splitlines(), out.read_text().splitlines(), n=0)
    assert [line for line in list(diff)[2:] if not line.startswith("@")] == [
        "+#, fuzzy",
        '-msgstr ""',
        '-"Oddly "',
        '-"wrapped 250"',
        '+msgstr "Neu"',
    ]


@pytest.mark.parametrize("fuzzy", [True, False])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_other_tools_accept_what_is_written(tmp_path, fuzzy, newline):
    text = catalogue(BODY + crates(2)).rstrip().replace("\n", newline)
    outputs = {"1": '"%s"\t\\', "2": "a\nb\n", "5[0]": "Eine", "5[1]": "%d Kisten"}
    out = edit(put(tmp_path, "job.po", text), outputs, notes=["2", "5[1]"], fuzzy=fuzzy)
    assert out.read_bytes().count(b"\n") == out.read_bytes().count(newline.encode())
    first, line, _, _, plural = (entry for entry in polib.pofile(str(out)) if not entry.obsolete)
    assert (first.msgstr, line.msgstr) == (outputs["1"], outputs["2"])
    assert plural.msgstr_plural == {0: "Eine", 1: "%d Kisten"}
    assert [first.fuzzy, line.fuzzy, plural.fuzzy] == [fuzzy] * 3
    assert plural.flags == ["fuzzy"] * fuzzy + ["c-format"]
    assert plural.tcomment == f"postedit: msgstr[1]: {NOTE}"
    if not shutil.which("msgfmt"):
        pytest.skip("needs msgfmt, from gettext")
    subprocess.run(["msgfmt", "--check-format", "-o", tmp_path / "job.mo", out], check=True)


def test_a_second_run_replaces_only_our_comments(tmp_path):
    text = catalogue(BODY)
    second = edit(edit(put(tmp_path, "job.po", text), notes=["2"]), notes=["1"])
    assert second.read_text() == text.replace("#. For", f"# postedit: {NOTE}\n#. For")


def test_the_declared_charset_is_read_and_written(tmp_path):
    # The second byte of this kanji is a backslash.
    text = catalogue('\nmsgid "Table"\nmsgstr "表"\n', "ja", charset="SHIFT_JIS")
    path = put(tmp_path, "job.po", text, "shift_jis")
    assert pairs(path) == [("Table", "表")]
    assert edit(path, {"1": "能"}, fuzzy=False).read_text("shift_jis") == text.replace("表", "能")


@pytest.mark.parametrize("outputs", [{"2": "Zeile"}, {"1": "\n%s"}, {"1": "\0"}, {"3": "Neu"}])
def test_edits_that_would_break_the_catalogue_are_refused(tmp_path, outputs):
    with pytest.raises(PosteditError, match="cannot change"):
        edit(put(tmp_path, "job.po", catalogue(BODY)), outputs)


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ('msgid "a"\nmsgstr "b"\ndomain Other\n', 3),
        ('msgid "a"\nmsgstr "b\n', 2),
        ('msgid "a"\nmsgstr "b "c" d"\n', 2),
        ('msgid "a"\nmsgid "b"\nmsgstr "c"\n', 2),
        ('msgid "a"\n\n#, fuzzy\nmsgid "b"\nmsgstr "c"\n', 3),
        ('msgid "a"\nmsgstr "b"\nmsgstr "c"\n', 3),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr[1] "c"\n', 3),
        ('msgid "a"\nmsgstr "b"\n# c\n"d"\n', 4),
        ('msgid "a"\nmsgstr "\\q"\n', 2),
        ('msgid "a"\n', 1),
        ('msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=nonsense\\n"\n', 3),
    ],
)
def test_a_malformed_file_is_refused_by_line(tmp_path, body, line):
    with pytest.raises(PosteditError, match=f"line {line}:"):
        read(put(tmp_path, "job.po", body))


def test_an_option_against_the_headers_language_is_mentioned(tmp_path):
    path = put(tmp_path, "job.po", 'msgid ""\nmsgstr "Language: fr\\n"\n\nmsgid "a"\nmsgstr "b"\n')
    assert "says fr, but was read as de" in open_job(path, ReadOptions(tgt_lang="de")).remarks[0]
