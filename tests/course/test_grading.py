import csv
import io
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecture_lib import exercises
from lecture_lib.cli import main

HOMEWORK = Path(__file__).parents[2] / "docs" / "homework_example.py"
SET_UP = "from lecture_lib import exercises"
RIGHT = exercises.solution("f1").replace("def f1", "def my_f1")
ACCURACY = "def my_f1(y_true, y_pred):\n    return (y_true == y_pred).mean()\n"
CHECK = 'exercises.check("f1", my_f1)'
UNREACHED = 'exercises.check("roc_auc", lambda y, s: 0)'


def hand_in(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    made = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(
        new_notebook(cells=[new_markdown_cell("Mine"), new_code_cell(SET_UP), *made]), path
    )
    return path


def grade(*arguments):
    result = CliRunner().invoke(main, ["grade", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    header, *rows = csv.reader(io.StringIO(result.stdout))
    assert header == ["file", "exercise", "passed", "diagnosis"]
    marks = {(Path(f).stem, name): (passed.lower() == "true", why) for f, name, passed, why in rows}
    return marks, result.stderr


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("la classe é")
    forged = new_code_cell(ACCURACY + CHECK, outputs=[new_output("stream", text="✓ f1: right")])
    noise = "import os; os.write(1, b'noise'); open('litter', 'w').close(); input()"
    hand_in(folder / "right.ipynb", noise, RIGHT + CHECK)
    hand_in(folder / "group" / "forged.ipynb", forged)
    hand_in(folder / "redefined.ipynb", RIGHT + CHECK, ACCURACY)
    hand_in(folder / "crash.ipynb", RIGHT + CHECK, "import os; os._exit(1)", UNREACHED)
    hand_in(folder / "typo.ipynb", "def my_f1(:\n" + CHECK)
    hand_in(folder / ".ipynb_checkpoints" / "old.ipynb", RIGHT + CHECK)
    hand_in(folder / "blank.ipynb")
    (folder / "essay.ipynb").write_text("Dear teacher")
    return folder, *grade(folder)


def test_checks_are_run_again_and_saved_output_is_ignored(graded):
    _, marks, _ = graded
    assert marks["right", "f1"] == (True, "")
    for name in ("forged", "redefined"):
        assert marks[name, "f1"] == (
            False,
            "That is accuracy. F1 gives no credit for true negatives.",
        )


def test_a_broken_notebook_costs_only_its_own_rows(graded):
    _, marks, _ = graded
    assert marks["crash", "f1"] == (True, "")
    assert marks["crash", "roc_auc"] == (False, "Not reached: the notebook's kernel died.")
    assert marks["typo", "f1"] == (False, "Its cell failed with SyntaxError.")
    assert marks["essay", ""] == (False, "This is not a Jupyter notebook.")
    assert marks["blank", ""] == (False, "This notebook has no exercise.")
    assert len(marks) == 8


def test_the_commonest_mistake_comes_first_and_no_litter_is_left(graded):
    folder, _, report = graded
    assert report.split("mistakes:\n")[1].startswith("   2  f1: That is accuracy")
    assert not [*folder.rglob("litter"), *Path().glob("litter")]


def test_an_endless_loop_is_stopped(tmp_path):
    loop = hand_in(tmp_path / "loop.ipynb", "while True: print('x' * 999)", UNREACHED)
    marks, _ = grade(loop, "--timeout", 3)
    assert marks == {("loop", "roc_auc"): (False, "Not reached: the notebook ran past 3 seconds.")}


def test_an_exercise_deleted_from_a_lesson_still_has_its_row(tmp_path):
    cells = [new_markdown_cell("# 05 · Precision"), new_code_cell("def my_f1(a, b): ...")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "short.ipynb")
    assert grade(tmp_path)[0] == {
        ("short", "f1"): (False, "Not attempted."),
        ("short", "roc_points"): (False, "The function is missing."),
        ("short", "roc_auc"): (False, "The function is missing."),
    }


def test_private_exercises_are_scored_and_diagnosed(tmp_path):
    hand_in(tmp_path / "a.ipynb", "def my_specificity(t, p): return 1 - p[t == 0].mean()")
    hand_in(tmp_path / "b.ipynb", "def my_specificity(t, p): return p[t == 1].mean()")
    assert grade(tmp_path, "--checks", HOMEWORK)[0] == {
        ("a", "specificity"): (True, ""),
        ("b", "specificity"): (False, "That is recall. Specificity is about the negatives."),
    }


def test_a_file_name_is_never_a_formula_and_old_marks_are_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("=1+1.ipynb").write_text("")
    codes = [CliRunner().invoke(main, ["grade", ".", "-o", "marks.csv"]).exit_code for _ in "12"]
    assert codes == [0, 2]
    assert "'=1+1.ipynb" in Path("marks.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(("checks", "cause"), [("x = 1", "no Exercise"), ("def (", "SyntaxError")])
def test_a_faulty_checks_file_stops_before_any_notebook_runs(tmp_path, checks, cause):
    (tmp_path / "checks.py").write_text(checks)
    notebook = hand_in(tmp_path / "a.ipynb")
    result = CliRunner().invoke(
        main, ["grade", str(notebook), f"--checks={tmp_path / 'checks.py'}"]
    )
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
