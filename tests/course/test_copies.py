import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.cli import main
from lecture_lib.course.copies import copy_lessons


@pytest.fixture
def publish(tmp_path):
    """Write a version of the one lesson, hand it out, and say what became of the copy."""
    source = tmp_path / "lessons"
    source.mkdir()

    def publish(code):
        nbformat.write(new_notebook(cells=[new_code_cell(code, id="c")]), source / "one.ipynb")
        return copy_lessons(tmp_path / "mon travail é", source=source)["one.ipynb"]

    assert publish("first") == "copied"
    return publish


@pytest.fixture
def copy(publish, tmp_path):
    return tmp_path / "mon travail é" / "one.ipynb"


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook)
    nbformat.write(notebook, path)


def ran(notebook):
    notebook.cells[0].outputs = [new_output("stream", text="hello")]
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3 (ipykernel)"}


def test_a_copy_that_was_only_opened_and_saved_is_updated(publish, copy):
    edit(
        copy,
        lambda notebook: notebook.metadata.update(kernelspec={"name": "p", "display_name": "P"}),
    )
    assert [publish("first"), publish("second")] == ["current", "updated"]
    assert "second" in copy.read_text()


@pytest.mark.parametrize(
    "change",
    [
        lambda notebook: notebook.cells[0].update(source="my answer"),
        lambda notebook: notebook.cells.append(new_markdown_cell("my notes")),
        ran,
        lambda notebook: notebook.cells[0].metadata.update(slideshow={"slide_type": "skip"}),
        lambda notebook: notebook.metadata.update(title="mine"),
    ],
)
def test_an_edited_copy_outlives_every_update(publish, copy, change):
    edit(copy, change)
    mine = copy.read_bytes()
    assert [publish(code) for code in ("first", "second", "third")] == ["current", "kept", "kept"]
    assert copy.read_bytes() == mine


@pytest.mark.parametrize("record", ["", "[]", '{"version": 2, "copies": {}}'])
def test_without_a_usable_record_a_different_copy_is_kept(publish, copy, record):
    (copy.parent / ".lecture-copies.json").write_text(record)
    assert publish("second") == "kept"


@pytest.mark.parametrize("left", ["", '{"cells": [half an answer', '{"cells": [], "metadata": {}}'])
def test_a_damaged_copy_is_put_aside_and_repaired(publish, copy, left):
    for _ in "12":
        copy.write_text(left)
        assert publish("first") == "repaired"
        assert "first" in copy.read_text()
    assert [file.read_text() for file in copy.parent.glob("*.damaged*")] == [left] * 2 * bool(left)


def test_a_deleted_copy_comes_back(publish, copy):
    copy.unlink()
    assert publish("second") == "copied"


def test_lab_copies_every_lesson_to_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(main, ["lab", "--copy-only"]).exit_code == 0
    for lesson in [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("assignments/*.ipynb")]:
        copy = tmp_path / "work" / lesson.relative_to(NOTEBOOKS)
        assert copy.read_bytes() == lesson.read_bytes()
    begun = tmp_path / "work" / "assignments" / "2_is_it_better.ipynb"
    begun.write_bytes(work := begun.read_bytes().replace(b"# your code here", b"return 0"))
    assert CliRunner().invoke(main, ["lab", "--copy-only"]).exit_code == 0
    assert begun.read_bytes() == work


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["lab", str(NOTEBOOKS), "--copy-only"], "original lessons"),
        (["lab", __file__, "--copy-only"], "is a file"),
        (["lab", "my", "work"], "unexpected argument 'work'"),
        (["refresh", "absent.ipynb"], "does not exist"),
        (["refresh", __file__], "not a Jupyter notebook"),
        (["teleport"], "No such command"),
        (["--fast"], "No such option"),
    ],
)
def test_a_users_mistake_is_one_line_and_exit_2(arguments, cause):
    result = CliRunner().invoke(main, arguments)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert cause in result.stderr


def test_a_teachers_files_are_updated_until_a_student_changes_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts").mkdir()
    (tmp_path / ".secret").write_text("")
    given, copy = tmp_path / "texts" / "a.txt", tmp_path / "work" / "texts" / "a.txt"

    def hand_out(text):
        given.write_text(text)
        assert CliRunner().invoke(main, ["lab", "--from", ".", "--copy-only"]).exit_code == 0
        return copy.read_text()

    assert [hand_out("one"), hand_out("two")] == ["one", "two"]
    copy.write_text("mine")
    assert hand_out("three") == "mine"
    copied = {path.name for path in (tmp_path / "work").iterdir()}
    assert copied >= {"texts", "00_start_here.ipynb"}
    assert not copied & {"work", ".secret"}
