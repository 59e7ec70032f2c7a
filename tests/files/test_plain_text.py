import pytest

from lecture_lib import files

TEXT = "It’s a café — “open”.\n\n  Indented résumé\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_every_usual_encoding_and_line_end_gives_the_same_text(tmp_path, encoding, ending):
    (path := tmp_path / "story.txt").write_bytes(TEXT.replace("\n", ending).encode(encoding))
    notices = []
    assert files.read_text(path, on_notice=notices.append) == TEXT
    assert len(notices) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Кошка спит на крыше.", "cp1251"),
        ("Bardzo dobra obsługa;a\nŚwietne, dziękuję;a", "cp1250"),
        ("今天天气很好。", "gbk"),
        ("猫が寝ている。", "shift_jis"),
    ],
)
def test_a_legacy_encoding_is_detected_with_a_notice_or_named(text, encoding):
    with pytest.warns(UserWarning, match="is not UTF-8"):
        assert files.read_text(text.encode(encoding)) == text
    assert files.read_text(text.encode(encoding), encoding=encoding) == text


def test_a_word_document_is_not_read_as_text():
    with pytest.raises(ValueError, match="office document"):
        files.read_text(b"PK\x03\x04word/document.xml")
