import errno
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.core.files import decode_text, read_file, write_file
from papereval.errors import PaperEvalError, UsageError

WESTERN = "Title\nCafé noise in Zürich: “deep” work – Peña’s trial of 20 µg at 37 °C\n"
CZECH = "Title\nPříliš hlučné kanceláře a ťukání v Łodzi: źródła hałasu, mąka, część\n"
RUSSIAN = "Title\nВлияние шума в открытом офисе на внимание и память работников: рандомизированное исследование\n"
CHINESE = "Title\n开放式办公室噪声对员工注意力和记忆的影响：一项随机对照研究的结果和方法\n"
JAPANESE = "Title\nオープンオフィスの騒音が従業員の注意力と記憶に及ぼす影響についての研究です\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        (WESTERN, "cp1252"),
        (WESTERN, "mac_roman"),
        ("Müller\n", "cp1252"),
        ("Šimek, Žofia and Ångström; 5±2\n", "cp1252"),
        (CZECH, "cp1250"),
        (RUSSIAN, "cp1251"),
        (CHINESE, "gbk"),
        (JAPANESE, "cp932"),
    ],
)
def test_text_reads_the_same_in_any_encoding(text, encoding):
    assert decode_text(text.replace("\n", "\r\n").encode(encoding), "a.txt") == text


def test_a_windows_file_appended_to_a_utf8_one_keeps_the_accents_of_both():
    assert decode_text("Peña, Jörg\n".encode() + "Café\n".encode("cp1252"), "a.txt") == "Peña, Jörg\nCafé\n"


def test_an_image_is_not_text():
    with pytest.raises(PaperEvalError, match=r"a\.png is not a text file"):
        decode_text(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "a.png")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.binary())
def test_any_bytes_give_text_or_a_clear_error(data):
    try:
        text = decode_text(data, "a.txt")
    except PaperEvalError as error:
        assert "a.txt" in str(error)
    else:
        assert b"\r" not in text.encode()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing", "does not exist"), (".", "is a folder"), ("empty", "is empty"), ("big", "larger than the limit")],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, cause):
    (tmp_path / "empty").touch()
    (tmp_path / "big").write_bytes(b"x" * 11)
    with pytest.raises(PaperEvalError, match=cause):
        read_file(tmp_path / name, 10)


@pytest.mark.parametrize("path", [None, 3, "", "a\0b"])
def test_what_is_not_a_path_is_a_wrong_call(path):
    with pytest.raises(UsageError):
        read_file(path, 10)


def test_writing_makes_folders_and_leaves_no_draft(tmp_path):
    file = write_file(tmp_path / "new folder/é.txt", "café")
    assert list(file.parent.iterdir()) == [file]
    assert file.read_bytes() == "café".encode()


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = write_file(tmp_path / "a.txt", "old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(PaperEvalError, match=r"No space left.*Free some space"):
        write_file(file, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_folder_is_not_overwritten(tmp_path):
    with pytest.raises(PaperEvalError, match="is a folder"):
        write_file(tmp_path, "text")
