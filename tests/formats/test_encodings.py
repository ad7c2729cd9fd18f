import pytest
from support.tables import delimited, edit, pairs, put, read

from postedit.errors import PosteditError
from postedit.formats import open_job
from postedit.options.files import ReadOptions

ROWS = {
    "ja": [("弁を閉じてから、表示を確認する。", "Close the valve."), ("温度センサ①", "Sensor")],
    "ko": [("밸브를 닫은 다음 화면을 확인하십시오.", "Close the valve."), ("온도 센서", "Sensor")],
    "zh": [("请先关闭阀门，然后检查显示屏。", "Close the valve."), ("温度传感器", "Sensor")],
    "de": [("Schließen Sie die Tür für die Prüfung.", "Close the door."), ("Größe", "Size")],
    "ru": [("Закройте клапан и проверьте экран.", "Close the valve."), ("Датчик", "Sensor")],
}


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        *[("ja", name) for name in ("cp932", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")],
        *[("ko", "cp949"), ("ko", "utf-16-be"), ("zh", "gb18030"), ("ru", "cp1251")],
        *[("de", "cp1252"), ("de", "utf-16-le")],
    ],
)
def test_short_files_in_the_usual_encodings(tmp_path, language, encoding):
    text = delimited([("source", "target"), *ROWS[language]])
    path = put(tmp_path, "job.csv", text, encoding)
    assert pairs(path) == ROWS[language]
    assert edit(path, {"2": "New"}).read_bytes() == text.replace(
        f",{ROWS[language][1][1]}", ",New"
    ).encode(encoding)


@pytest.mark.parametrize(
    ("word", "language", "encoding"),
    [
        ("弁", "ja", "cp932"),
        ("색인", "ko", "cp949"),
        ("ação", "pt", "cp1252"),
        ("в", "ru", "cp1251"),
    ],
)
def test_too_little_text_is_never_guessed(tmp_path, word, language, encoding):
    path = put(tmp_path, "job.csv", f"src,mt\n{word},x\n", encoding)
    assert pairs(path, encoding=encoding) == [(word, "x")]
    assert pairs(path, src_lang=language) == [(word, "x")]
    assert pairs(put(tmp_path, "headed.csv", f"{language},en\n{word},x\n", encoding)) == [
        (word, "x")
    ]
    try:
        assert pairs(path) == [(word, "x")]
    except PosteditError as error:
        assert "--encoding" in str(error)


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [
        *[("de", ROWS["de"][0][0], name) for name in ("mac_roman", "cp850")],
        *[("it", "La qualità è a metà", name) for name in ("mac_roman", "cp850")],
        ("ja", "その日に街にはいなかった", "cp932"),
        ("ja", "リーグのグループ", "euc_jp"),
        *[("es", "Índice", name) for name in ("mac_roman", "cp850")],
        *[
            ("ja", text, "euc_jp")
            for text in ("弁", "設定", "農民", "あまりにひどい", ROWS["ja"][0][0])
        ],
    ],
)
@pytest.mark.parametrize("named", [True, False])
def test_a_short_file_is_read_rightly_or_refused(tmp_path, language, text, encoding, named):
    path = put(tmp_path, "job.csv", f"src,mt\n{text},x\n", encoding)
    assert pairs(path, encoding=encoding) == [(text, "x")]
    try:
        assert pairs(path, src_lang=language if named else None) == [(text, "x")]
    except PosteditError as error:
        assert "--encoding" in str(error)


def test_an_unclear_encoding_is_shown_in_each_reading(tmp_path):
    path = put(tmp_path, "job.csv", "it,en\nLa qualità è a metà,x\n", "cp850")
    with pytest.raises(PosteditError, match=r"cp1252 \('qualit…'\).*cp850 \('qualità'\)"):
        read(path)


def test_one_accented_letter_is_not_enough_to_choose_a_code_page(tmp_path):
    path = put(tmp_path, "job.csv", "src,mt\nFootnotes,Note a piè di pagina\n", "cp1252")
    assert pairs(path, encoding="cp1252") == [("Footnotes", "Note a piè di pagina")]
    with pytest.raises(PosteditError, match="--encoding"):
        read(path)


def test_the_encoding_is_found_after_a_long_stretch_of_ascii(tmp_path):
    text = delimited([("src", "mt"), *[("plain text", "more text")] * 10_000, *ROWS["ja"]])
    job = open_job(put(tmp_path, "job.csv", text, "cp932"), ReadOptions())
    assert list(job.segments())[-1].src == "温度センサ①"
    assert "cp932" in job.remarks[0]


def test_utf8_stays_utf8_whatever_its_text_says(tmp_path):
    path = put(tmp_path, "job.tsv", "src\tmt\n<meta charset=windows-1252>é\t+AOk-\n")
    assert pairs(path) == [("<meta charset=windows-1252>é", "+AOk-")]


def test_damaged_utf8_is_refused_by_line(tmp_path):
    path = put(tmp_path, "job.csv", "src,mt\nSize,Größe\n".encode() + b"Door,T\xfcr\n")
    with pytest.raises(PosteditError, match=r"line 3: not valid utf-8.*--encoding"):
        read(path)


def test_characters_with_two_spellings_keep_their_bytes(tmp_path):
    # Windows writes the IBM code for this kanji, and Python the NEC one.
    content = b"src,mt,note\r\n\xfb\xfc,old,\xfb\xfc\r\n"
    out = edit(put(tmp_path, "job.csv", content), {"1": "new"}, encoding="cp932")
    assert out.read_bytes() == content.replace(b"old", b"new")


@pytest.mark.parametrize(("encoding", "character"), [("cp932", "é"), ("shift_jis", "¥")])
def test_an_edit_that_the_encoding_lacks_is_refused_by_name(tmp_path, encoding, character):
    path = put(tmp_path, "job.csv", "src,mt\n弁,valve\n", encoding)
    with pytest.raises(PosteditError, match=f"{encoding}, cannot hold '{character}'"):
        edit(path, {"1": f"a{character}"}, encoding=encoding)


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused(tmp_path, name):
    with pytest.raises(PosteditError, match="Unknown encoding"):
        read(put(tmp_path, "job.csv", "src,mt\na,b\n"), encoding=name)


@pytest.mark.parametrize("noise", ["<meta charset=windows-1252>", "\x1b[1m\x1b[0m\x01"])
def test_what_a_cell_quotes_does_not_choose_the_encoding(tmp_path, noise):
    row = (noise + ROWS["ja"][0][0], "x")
    assert pairs(put(tmp_path, "job.csv", delimited([("src", "mt"), row]), "cp932")) == [row]


def test_a_po_file_saved_as_utf8_under_its_old_header_is_not_misread(tmp_path):
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=ISO-8859-1\\n"\n\n'
    text = header + 'msgid "Size"\nmsgstr "Größe"\n'
    assert pairs(put(tmp_path, "old.po", text, "latin-1")) == [("Size", "Größe")]
    path = put(tmp_path, "new.po", text)
    assert pairs(path, encoding="utf-8") == [("Size", "Größe")]
    with pytest.raises(PosteditError, match=r"line 2: .*the text is UTF-8.*--encoding"):
        read(path)
