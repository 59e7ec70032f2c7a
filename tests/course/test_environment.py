import nbformat
import pytest

from lecture_lib.course.environment import lesson_environment
from lecture_lib.course.refresh import refresh

SETTINGS = ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"]


@pytest.fixture(autouse=True)
def no_choice(monkeypatch):
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("name", SETTINGS)
def test_a_users_own_number_of_threads_is_left_alone(monkeypatch, name):
    monkeypatch.setenv(name, "6")
    environment = lesson_environment()
    assert {key: environment[key] for key in SETTINGS if key in environment} == {name: "6"}


def test_a_lessons_kernel_is_otherwise_given_one(tmp_path):
    cell = nbformat.v4.new_code_cell("import os; print(os.environ['OPENBLAS_NUM_THREADS'])")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "own.ipynb")
    refresh(tmp_path / "own.ipynb")
    assert nbformat.read(tmp_path / "own.ipynb", 4).cells[0].outputs[0].text == "1\n"
