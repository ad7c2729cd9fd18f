import pytest
from support.tables import FINDING, edit, pairs, put, read

from postedit.errors import PosteditError
from postedit.formats import Change, open_job, save
from postedit.options.files import ReadOptions, WriteOptions


def test_lines_stay_aligned(tmp_path):
    source = put(tmp_path, "test.en", "One\u2028\x0c\r1\n\n<1>Three\nFour\n\n")
    target = put(tmp_path, "out.de.txt", "Eins\r\n\r\n\r\nVier", "utf-16")
    found = [(s.id, s.src, s.mt, s.state) for s in read(target, source=source)]
    assert found == [
        ("1", "One\u2028\x0c\r1", "Eins", "open"),
        ("2", "", "", "skip"),
        ("3", "<1>Three", "", "open"),
        ("4", "Four", "Vier", "open"),
    ]
    out = edit(target, {"3": "<1>Drei", "4": ""}, source=source)
    assert out.read_bytes() == "Eins\r\n\r\n<1>Drei\r\n\n".encode("utf-16")


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [("a.en", "a.de", ("en", "de")), ("a.src", "a.mt", ("", "")), ("a.en", "a.mt", ("", ""))],
)
def test_languages_in_the_names(tmp_path, source, target, expected):
    [segment] = read(put(tmp_path, target, "b"), source=put(tmp_path, source, "a"))
    assert (segment.src_lang, segment.tgt_lang) == expected


def test_each_file_has_its_own_encoding(tmp_path):
    source = put(tmp_path, "src.txt", "弁\n", "cp932")
    options = {"source": source, "source_encoding": "cp932"}
    out = edit(put(tmp_path, "mt.txt", "Tür\n"), {"1": "Größe"}, **options)
    assert pairs(out, **options) == [("弁", "Größe")]


@pytest.mark.parametrize(
    "text", ["piè\n".encode("cp1252"), "弁の弁\n".encode() + b"\xff\n", b"a\0\n"]
)
def test_a_doubt_about_the_source_names_the_sources_own_option(tmp_path, text):
    """--encoding would also change how the target is read."""
    (source := tmp_path / "src.txt").write_bytes(text)
    with pytest.raises(PosteditError, match=r"src\.txt.*--source-encoding"):
        read(put(tmp_path, "mt.txt", "Tür\n"), source=source)


def test_unequal_files_are_refused_with_both_counts(tmp_path):
    with pytest.raises(PosteditError, match=r"has 2 lines.* has 3\."):
        read(put(tmp_path, "mt.txt", "a\nb\n"), source=put(tmp_path, "src.txt", "a\nb\nc\n"))


def test_what_a_pair_of_files_cannot_take(tmp_path):
    source, target = put(tmp_path, "src.txt", "a\n"), put(tmp_path, "mt.txt", "b\n")
    job = open_job(target, ReadOptions(source=source))
    with pytest.raises(PosteditError, match="out of step"):
        save(job, target, {"1": Change("x\ny")}, WriteOptions())
    with pytest.raises(PosteditError, match="is the source text"):
        save(job, source, {"1": Change("x")}, WriteOptions())
    noted = {"1": Change(notes=(FINDING,))}
    [notice] = save(job, tmp_path / "out.txt", noted, WriteOptions(), annotate=True)
    assert "no place for notes" in notice
