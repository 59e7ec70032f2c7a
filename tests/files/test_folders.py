import gzip

import pytest

from lecture_lib import files

SPANISH = [
    "El niño comió en Logroño.",
    "Añadió que sí.",
    "La reunión terminó ayer.",
    "Según él, mañana habrá más información sobre la situación económica del país.",
    "Málaga, 23 may",
]


def folder(root, contents):
    for name, data in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    return root


def test_each_file_is_a_row_in_sorted_order_without_what_the_system_left(tmp_path):
    texts = {"pos/b.txt": b"Fine.\r\n", "pos/a": gzip.compress(b"Good"), "neg/z.txt": b"Bad"}
    litter = ["README.md", ".git/HEAD", "pos/.DS_Store", "neg/Thumbs.db", "__MACOSX/pos/._a"]
    litter += ["neg/z.txt~", "pos/.ipynb_checkpoints/a"]
    notices = []
    root = folder(tmp_path, texts | dict.fromkeys(litter, b"\0\1"))
    assert files.read_folder(root, on_notice=notices.append).to_dict("list") == {
        "text": ["Bad", "Good", "Fine.\n"],
        "label": ["neg", "pos", "pos"],
        "file": ["neg/z.txt", "pos/a", "pos/b.txt"],
    }
    assert notices == []


def test_short_files_in_mixed_encodings_are_all_read_rightly(tmp_path):
    saved = [(text, "latin-1") for text in SPANISH]
    saved += [("Señor", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")]
    saved += [("Кошка спит на крыше.", "cp1251")]
    folder(tmp_path, {f"a/{n}": text.encode(code) for n, (text, code) in enumerate(saved)})
    notices = []
    table = files.read_folder(tmp_path, on_notice=notices.append)
    assert table.text.tolist() == [text for text, _ in saved]
    assert len(notices) == 2
    assert "'a/0', 'a/1' and 3 more" in notices[1]


def test_a_named_encoding_is_used_without_a_notice(tmp_path):
    folder(tmp_path, {"a/1": "ł".encode("cp1250")})
    assert files.read_folder(tmp_path, encoding="cp1250", on_notice=pytest.fail).text[0] == "ł"


def test_whatever_is_left_out_is_named(tmp_path):
    folder(tmp_path, {"a/1": b"x", "a/2": b"", "a/3": b"\xef\xbb\xbf\r\n", "urls.txt": b"x"})
    (tmp_path / "b").mkdir()
    notices = []
    assert files.read_folder(tmp_path, on_notice=notices.append).file.tolist() == ["a/1"]
    assert [notice.split(": ")[1] for notice in notices] == ["'urls.txt'.", "'b'.", "'a/2', 'a/3'."]


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ({"1.txt": b"x"}, "no folders in it"),
        ({"train/pos/1.txt": b"x"}, "'train' holds the folder 'pos'"),
        ({"a/1.png": b"\x89PNG\r\n\x1a\n" + bytes(50)}, "a/1.png does not hold text"),
        ({"a/1": b""}, "hold no texts"),
    ],
)
def test_a_folder_of_another_shape_is_refused_with_the_cause(tmp_path, contents, message):
    with pytest.raises(ValueError, match=message):
        files.read_folder(folder(tmp_path, contents), on_notice=len)


def test_a_path_that_is_no_folder_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError, match="no folder"):
        files.read_folder(tmp_path / "absent")
    with pytest.raises(NotADirectoryError, match="unpack"):
        files.read_folder(folder(tmp_path, {"all.zip": b"PK"}) / "all.zip")
