"""A teacher's exercises, in a file beside the notebook."""

from pathlib import Path

import pytest

from lecture_lib import exercises
from lecture_lib.exercises import bank, registry

PLAIN = """
import math
from lecture_lib.exercises import Exercise
FACTOR = 2
def cases(rng): yield from [(1,), (4,)]
def root(x): return math.sqrt(x)
def scaled(x):
    y = root(x)
    return FACTOR * y
SCALED = Exercise("scaled", scaled, cases)
"""
DECORATED = '''
from lecture_lib.exercises.bank import exercise, mistake
@exercise(lambda rng: [(1,), (4,)])
def f1(x):
    """Add one."""
    return x + 1
@mistake("Too few.")
def _(x): return x
'''


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(registry, "_LOADED", {})


def load(source):
    Path("mine.py").write_text(source, encoding="utf-8")
    exercises.load("mine.py")


def test_nothing_in_the_folder_is_run_unasked():
    Path("mine.py").write_text(PLAIN, encoding="utf-8")
    with pytest.raises(ValueError, match=r"exercises\.load"):
        exercises.hint("scaled")


def test_loading_an_edited_file_replaces_what_it_held():
    load(PLAIN)
    assert exercises.check("scaled", lambda x: 2 * x**0.5)
    load(PLAIN.replace("FACTOR = 2", "FACTOR = 30"))
    assert exercises.check("scaled", lambda x: 30 * x**0.5)
    assert "FACTOR = 30" in exercises.solution("scaled")
    load(PLAIN.replace('"scaled"', '"renamed"'))
    assert {"scaled", "renamed"} & set(exercises.names()) == {"renamed"}


def test_a_solution_is_shown_with_all_that_it_needs():
    load(PLAIN)
    exec(exercises.solution("scaled"), cell := {})
    assert cell["my_scaled"](9) == 6
    assert "cases" not in cell


def test_the_banks_decorators_serve_too_and_leave_the_bank_as_it_was():
    ours, defined = registry.known()["f1"], list(bank.DEFINED)
    for _ in range(2):
        load(DECORATED)
    assert exercises.check("f1", lambda x: x).diagnosis == "Too few."
    assert exercises.hint("f1").endswith("Add one.")
    assert (registry.known()["f1"], bank.DEFINED) == (ours, defined)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1", "no Exercise"),
        ("def (", "SyntaxError"),
        (PLAIN + "AGAIN = Exercise('scaled', root, cases)", "two exercises called 'scaled'"),
    ],
)
def test_a_faulty_file_is_explained_and_changes_nothing(source, cause):
    load(PLAIN)
    with pytest.raises(ValueError, match=cause):
        load(source)
    assert "scaled" in exercises.names()


def test_a_missing_file_is_named():
    with pytest.raises(FileNotFoundError, match=r"no file .*absent\.py"):
        exercises.load("absent.py")
