import gzip

import numpy as np
import pytest

from lecture_lib import files
from lecture_lib.files import _limits

WORDS = ("1990", ". . .", '"', "#", "nan", "café", "\xa0", "\x85", "at a@b.org")
GLOVE = "".join(f"{word} {row} -1e0 0.5\n" for row, word in enumerate(WORDS))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", " \r\n", "\n\n"])
@pytest.mark.parametrize("header", ["", "9 3\n"])
def test_glove_and_word2vec_give_each_word_its_direction(tmp_path, header, ending, encoding, pack):
    text = (header + GLOVE).replace("\n", ending)
    (path := tmp_path / "vectors").write_bytes(pack(text.encode(encoding)))
    found = files.read_vectors(path, on_notice=pytest.fail)
    table = np.array([[row, -1, 0.5] for row in range(len(WORDS))])
    assert found.words == WORDS
    assert np.allclose(found.vectors, table / np.linalg.norm(table, axis=1, keepdims=True))


def test_a_limit_reads_no_further():
    found = files.read_vectors(b"9 2\na 1 0\nb\t0\t1\nbroken\n", limit=2, on_notice=pytest.fail)
    assert found.words == ("a", "b")


def test_a_file_may_be_larger_than_any_table(tmp_path, monkeypatch):
    monkeypatch.setattr(_limits, "FILE_BYTES", 10)
    (path := tmp_path / "glove.txt").write_bytes(GLOVE.encode())
    assert len(files.read_vectors(path)) == len(WORDS)


@pytest.mark.parametrize(
    ("data", "notice"),
    [
        (b"a 1 0\na 0 1\n", "repeats: 'a'"),
        (b"a 1 0\ncaf\xe9 0 1\n", "from line 2 .* name its encoding"),
        (b"a 1 0\n  0 1\n", "missing"),
        (b"5 2\na 1 0\n", "promises 5 words but has 1"),
    ],
)
def test_what_is_left_out_gets_a_notice(data, notice):
    with pytest.warns(UserWarning, match=notice):
        assert files.read_vectors(data).vectors.tolist() == [[1, 0]]


def test_another_encoding_can_be_named():
    assert files.read_vectors(b"caf\xe9 0 1\n", encoding="latin-1").words == ("café",)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a 1 0\n\nb 1\n", "line 3 .* 2 numbers"),
        (b"a 1 0\nb 1 0 1\n", "line 2 .* 2 numbers"),
        (b"a 1 0\nb 0,5 1\n", "line 2 "),
        (b"a 1 0\nb nan 1\n", "line 2, holds NaN"),
        (b"a 1 0\nb 1e60 1\n", "line 2, holds NaN"),
        (b"1 2\na " + np.float32([0.3, 0.7]).tobytes(), "line 2 .* binary"),
        (b"PK\x03\x04", "zip archive"),
        (gzip.compress(GLOVE.encode(), mtime=0)[:-12], "damaged gzip"),
        (b"", "no lines"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_named(data, message):
    with pytest.raises(ValueError, match=message):
        files.read_vectors(data)
