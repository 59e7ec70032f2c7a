"""A corpus from one's own text files."""

from pathlib import Path

import pytest

from lecture_lib import datasets


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, count=20, *, around="{}", encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    text = " ".join(f"Zoë saw owl{i} there." for i in range(count))
    Path(name).write_text(around.format(text), encoding=encoding)
    return name


def test_the_end_of_each_file_is_held_out_and_the_vocabulary_is_the_training_texts():
    data = datasets.own_corpus([write("a.txt"), write("b.md", 10)], min_count=2)
    assert [s[2] for s in data.validation] == ["owl16", "owl17", "owl8"]
    assert [s[2] for s in data.test] == ["owl18", "owl19", "owl9"]
    assert data.vocabulary == [".", *(f"owl{i}" for i in range(8)), "saw", "there", "zoë"]
    assert data.documents["b (test)"].texts == ["Zoë saw owl9 there."]


def test_folders_are_genres_and_only_visible_text_files_are_read():
    for name in ("odes/a.txt", "tales/a.TXT", "README", "odes/.ipynb_checkpoints/a.txt"):
        write(f"books/{name}")
    documents = datasets.own_corpus("books").documents.values()
    trained = {one.title: one.genre for one in documents if one.split == "train"}
    assert trained == {"odes/a": "odes", "tales/a": "tales"}


def test_one_file_is_two_genres_whatever_its_encoding_and_without_gutenbergs_licence():
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK OWLS ***"
    around = f"Licence.\n{mark.format('START')}\n{{}}\n{mark.format('END')}\nLicence."
    data = datasets.own_corpus(write("owls.txt", around=around, encoding="utf-16"))
    assert data.train == datasets.own_corpus(write("plain.txt")).train
    assert {one.genre for one in data.documents.values()} == {"first half", "second half"}


def test_files_too_short_to_cut_take_turns():
    data = datasets.own_corpus([write(f"{i}.txt", 2) for i in range(10)])
    assert (len(data.train), len(data.validation), len(data.test)) == (16, 2, 2)


@pytest.mark.parametrize(
    ("paths", "options", "cause"),
    [
        ([], {}, "list of files is empty"),
        ("empty", {}, "holds no .txt file"),
        ("absent.txt", {}, "There is no file"),
        ("short.txt", {}, "Of 3 sentences, none is left for validation"),
        (["a.txt", "a.md"], {}, "share a title"),
        (".", {"test": ["a"]}, "both validation and test, or for neither"),
        (".", {"test": ["a"], "validation": ["a"]}, "in both"),
        (".", {"test": ["a"], "validation": ["z"]}, "title in validation"),
        (".", {"test": ["a"], "validation": ["short"]}, "none is left for train"),
    ],
)
def test_what_cannot_make_a_corpus_is_explained(paths, options, cause):
    write("a.txt"), write("a.md"), write("short.txt", 3), Path("empty").mkdir()
    with pytest.raises((ValueError, FileNotFoundError), match=cause):
        datasets.own_corpus(paths, **options)
