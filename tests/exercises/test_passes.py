"""What is recorded of a student's passes, and what the map then shows."""

import functools
import importlib
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import IPython
import nbformat
import pytest
from nbclient import NotebookClient

from lecture_lib import _passes, exercises, explore, metrics
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.course import refresh
from lecture_lib.course.kernels import own_kernel

RIGHT = "lambda a, b: sum(x == y for x, y in zip(a, b)) / len(a)"
RECORD = ".lecture-progress.jsonl"


def in_a_cell(source):
    return eval(source, {"__name__": "__main__"})


def ticked(html=None):
    return re.findall(r">✓ (\w+)</span>", html or explore.course_map().html)


@pytest.fixture
def work(tmp_path):
    (tmp_path / "work" / "assignments").mkdir(parents=True)
    shutil.copy(NOTEBOOKS / "00_start_here.ipynb", tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def shell(work, monkeypatch):
    """As much of a kernel in `work` as the record looks at."""
    shell = SimpleNamespace(starting_dir=str(work))
    monkeypatch.setattr(IPython, "get_ipython", lambda: shell)
    monkeypatch.setattr(_passes, "in_notebook", lambda: True)
    monkeypatch.setattr(_passes, "_UNSAVED", set())
    monkeypatch.delenv(*_passes.NO_PROGRESS, raising=False)
    return shell


def test_a_kernel_records_beside_the_lessons_and_refresh_neither_shows_nor_adds(work, tmp_path):
    def notebook(*sources):
        sources = ["from lecture_lib import exercises, explore", *sources, "explore.course_map()"]
        return nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))

    check = f"exercises.check('accuracy', {RIGHT})"
    students, authors = notebook("%cd ../..", check), notebook(check)
    NotebookClient(students, km=own_kernel()).execute(cwd=work / "assignments", cleanup_kc=True)
    assert list(tmp_path.rglob(RECORD)) == [work / RECORD]
    assert ticked(students.cells[-1].outputs[0].data["text/html"]) == ["accuracy"]

    (work / RECORD).write_text(before := '{"version": 1, "passed": "f1"}')
    refresh.run(authors, work)
    assert ticked(authors.cells[-1].outputs[0].data["text/html"]) == []
    assert (work / RECORD).read_text() == before


def test_a_pass_is_written_once_and_outlives_a_later_failure(shell, work):
    for source in (RIGHT, RIGHT, "lambda a, b: 0"):
        exercises.check("accuracy", in_a_cell(source))
    assert (work / RECORD).read_text().strip() == '{"version": 1, "passed": "accuracy"}'
    assert ticked() == ["accuracy"]
    assert "Passed: 1 of" in explore.course_map().html


def test_a_failure_a_library_function_and_a_teachers_namesake_do_not_count(
    shell, work, monkeypatch
):
    registry = importlib.import_module("lecture_lib.exercises.registry")
    exercises.check("accuracy", in_a_cell("lambda a, b: 0"))
    assert exercises.check("accuracy", metrics.accuracy)
    exercises.check("accuracy", functools.partial(metrics.accuracy))
    exercises.check("accuracy", registry.find("accuracy").solution)
    namesake = exercises.Exercise("accuracy", lambda x: x + 1, lambda _: [(1,)])
    monkeypatch.setitem(registry._LOADED, work, {"accuracy": namesake})
    assert exercises.check("accuracy", in_a_cell("lambda x: x + 1"))
    assert not (work / RECORD).exists()


def test_a_function_from_the_students_own_file_counts(shell, work, monkeypatch):
    (work / "mine.py").write_text(f"accuracy = {RIGHT}")
    monkeypatch.syspath_prepend(work)
    exercises.check("accuracy", importlib.import_module("mine").accuracy)
    del sys.modules["mine"]
    assert ticked() == ["accuracy"]


def test_a_script_records_nothing(work, monkeypatch):
    monkeypatch.chdir(work)
    assert exercises.check("accuracy", in_a_cell(RIGHT))
    assert not (work / RECORD).exists()


def test_the_original_lessons_keep_no_record(shell):
    shell.starting_dir = str(NOTEBOOKS)
    assert _passes._students_folder() is None


def test_damage_and_later_versions_cost_no_other_line(shell, work):
    old = b'\xff\x00\n[1]\n{"version": 1, "passed": "f1"}\n{"version": 2, "passed": "auc"}\n{"vers'
    (work / RECORD).write_bytes(old)
    assert exercises.check("accuracy", in_a_cell(RIGHT))
    assert _passes.passed() == {"accuracy", "f1"}
    assert (work / RECORD).read_bytes().startswith(old)


def test_a_pass_that_cannot_be_written_is_said_so_and_goes_in_with_the_next(shell, work, capsys):
    (work / RECORD).mkdir()
    assert exercises.check("accuracy", in_a_cell(RIGHT))
    assert "cannot be written" in capsys.readouterr().err
    (work / RECORD).rmdir()
    _passes.record_pass("f1", in_a_cell(RIGHT))
    assert _passes._read(work / RECORD) == {"accuracy", "f1"}


def test_writers_at_once_lose_nothing(shell, work):
    names = {f"step_{n}" for n in range(100)}
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: _passes.record_pass(name, in_a_cell(RIGHT)), names))
    assert _passes._read(work / RECORD) == names


def test_an_assignment_joins_the_map_with_its_steps(shell, work, monkeypatch):
    (work / RECORD).write_text('{"version": 1, "passed": "second"}')
    monkeypatch.setattr(
        importlib.import_module("lecture_lib.explore.course_map"), "NOTEBOOKS", work
    )
    cells = [
        nbformat.v4.new_markdown_cell("# Assignment 5 · A parser\n\nBuild one."),
        nbformat.v4.new_code_cell('exercises.check("first", f)\n# exercises.check("no", f)'),
        nbformat.v4.new_code_cell('exercises.check(\n    "second", g\n)'),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), work / "assignments" / "5_parser.ipynb")
    html = explore.course_map().html
    assert re.search('href="assignments/5_parser.ipynb".*>A parser<.*○ first<.*✓ second<', html)
    assert "1 of 2 assignment steps" in html
