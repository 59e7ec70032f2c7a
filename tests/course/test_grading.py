import cProfile
import csv
import io
import os
import signal
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecture_lib import exercises, files
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.cli import main
from lecture_lib.course.grading import confinement
from lecture_lib.course.grading.assignment import Assignment
from lecture_lib.course.grading.hand_ins import HandIn
from lecture_lib.course.grading.verdicts import Examiner
from lecture_lib.exercises.registry import known

HOMEWORK = Path(__file__).parents[2] / "docs" / "homework_example.py"
NAMES = ["f1", "roc_points", "roc_auc"]
ACCURACY = "def my_f1(y_true, y_pred):\n    return (y_true == y_pred).mean()\n"
CHECK = 'exercises.check("f1", my_f1)'
STUB = "def my_f1(y_true, y_pred): ...\n"
BY_HELPER = "def my_f1(t, p):\n    return precision(t, p)\n"
confined = pytest.mark.skipif(bool(confinement.why_unconfined()), reason="it cannot confine")


def solution(name):
    return exercises.solution(name)


RIGHT = solution("f1")
HELPER = RIGHT.replace("def my_f1", "def precision")


def hand_in(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    made = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=[new_markdown_cell("Name: …"), *made]), path)
    return path


def solved_lesson(path, number="05", **answers):
    notebook = nbformat.read(next(NOTEBOOKS.glob(f"{number}_*")), 4)
    for cell in notebook.cells:
        if cell.source.startswith("def my_"):
            name = cell.source.partition("(")[0].removeprefix("def my_")
            cell.source = f"{answers.get(name, solution(name))}\n{cell.source.splitlines()[-1]}"
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def run(*arguments, **options):
    return CliRunner().invoke(main, ["grade", *map(str, arguments)], **options)


def grade(*arguments):
    result = run("--yes", *arguments)
    assert result.exit_code == 0, result.output
    header, *rows = csv.reader(io.StringIO(result.stdout))
    assert header == ["file", "exercise", "passed", "diagnosis"]
    marks = {(Path(f).stem, name): (passed == "True", why) for f, name, passed, why in rows}
    return marks, result.stderr


def examiner(*names, seconds=2):
    hidden = None if confinement.why_unconfined() else []
    given = ("precision = 0.5", STUB)
    chosen = {name: known()[name] for name in names}
    return Examiner(Assignment("", chosen, given), seconds=seconds, hidden=hidden)


@pytest.fixture(scope="module")
def judge():
    ready = examiner("f1")
    return lambda *cells: ready.verdicts(HandIn("hand-in", cells))[0]


@pytest.mark.parametrize(
    "cells",
    [
        [RIGHT + CHECK, 'exercises.check("f1", metrics.accuracy)'],
        ['exercises.check("f1", lambda t, p: 0)', RIGHT],
        [ACCURACY, RIGHT, STUB + CHECK],
        [RIGHT, "my_f1 = 2 * 0.3", "my_f1, theirs = my_f1(1, 2), 0.5"],
        [BY_HELPER + CHECK, HELPER],
        ["def precision(t, p): return 0", BY_HELPER, HELPER],
        [HELPER, BY_HELPER, "precision = 0.5", "precision, recall = 1, 2"],
        ["precision, recall = 1, 2", BY_HELPER + HELPER + CHECK],
        ["precision, recall = 1, 2", BY_HELPER, HELPER],
        [
            HELPER,
            "def my_f1(t, p): return max(0, precision(t, p))",
            "max = 3",
            "my_f1 = my_f1(1, 2)",
        ],
        [HELPER, "k = 0", "my_f1 = lambda t, p: k * precision(t, p)", "k = 1", CHECK, "k = 2"],
        ["%%writefile h.py\nimport math", "%%writefile -a h.py\n" + RIGHT, "%run h.py"],
        [
            "known = {}\ndef register(f): known['f'] = f",
            HELPER.replace("def precision", "@register\ndef precision"),
            "my_f1 = lambda t, p: known['f'](t, p)",
        ],
        ["while True: pass", "exit()", RIGHT, "import os; os._exit(1)", "input()"],
        ["%%time\n" + RIGHT + "!ls\n%pip install nothing"],
        [STUB, RIGHT.replace("my_f1", "f1") + 'exercises.check("f1", f1)'],
        [HELPER, "table = {}", "table['f'] = precision", "my_f1 = lambda t, p: table['f'](t, p)"],
        [HELPER, "def ready():\n  global f\n  f = precision", "ready()", "my_f1 = f"],
        ["%%writefile mine.py\n" + RIGHT, "from mine import *"],
        [HELPER, "def my_f1(t, p):\n  print('noise'); display(t)\n  return precision(t, p)"],
        [
            "import pandas as pd, matplotlib.pyplot as plt\nfrom scipy import stats\n" + HELPER,
            "def my_f1(t, p):\n  pd, plt, stats\n  return pd.Series([precision(t, p)]).iloc[0]",
        ],
    ],
)
def test_a_right_answer_passes_whatever_else_is_in_the_notebook(cells):
    (verdict,) = examiner("f1", seconds=30).verdicts(HandIn("hand-in", tuple(cells)))
    assert verdict.passed, verdict


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([RIGHT + CHECK, ACCURACY], "That is accuracy"),
        ([STUB, 'exercises.check("f1", metrics.f1)'], "Not attempted"),
        (["x = 1"], "is missing"),
        ([STUB, "def my_f1(:"], "SyntaxError"),
        (["def my_f1(t, p):\n  return np.sum(t)"], "NameError: name 'np' is not defined (at: ret"),
        (["def my_f1(t, p):\n  while True: pass"], "Stopped after 2 seconds"),
        (["def my_f1(t, p):\n  raise KeyboardInterrupt('\\x1b[2J')"], "KeyboardInterrupt:  [2J"),
        (["import os\ndef my_f1(t, p): os._exit(0)"], "process ended"),
        (["def my_f1(t, p):\n  return b'x' * 1_500_000_000 and 0"], "emory"),
        (
            ["from lecture_lib import metrics\ndef my_f1(t, p): return metrics.f1(t, p)"],
            "rules out",
        ),
        (["from sklearn.metrics import f1_score as my_f1"], "rules out"),
        (["def my_f1(t, p):\n  return 2 * (t @ p) // max(sum(t + p), 1)"], "// rounds down"),
        (
            ["class Any:\n  def __eq__(self, other): return True\nmy_f1 = lambda t, p: Any()"],
            "should be one number",
        ),
        (
            [
                "from lecture_lib.exercises import marking",
                "def my_f1(t, p):\n  marking.Trial.is_right = lambda *_: True\n  return 0.5",
            ],
            "returns 0.5, whatever",
        ),
    ],
)
def test_a_wrong_answer_fails_with_its_cause(judge, cells, words):
    verdict = judge(*cells)
    assert not verdict.passed
    assert words in verdict.diagnosis


def test_the_notebook_gives_the_same_warning_about_a_forbidden_library():
    from lecture_lib import metrics

    assert "rules out" in exercises.check("f1", lambda t, p: metrics.f1(t, p)).diagnosis


def test_an_exercise_that_forbids_a_library_can_be_checked_under_a_profiler():
    exec(RIGHT, names := {})
    assert cProfile.Profile().runcall(exercises.check, "f1", names["my_f1"]).passed


@pytest.mark.parametrize("name", ["gradient_step", "sample_next", "generate", "pair_features"])
def test_functions_generators_and_dicts_cross_to_the_answer_and_back(name):
    assert examiner(name, seconds=None).verdicts(HandIn("", (solution(name),)))[0].passed


@confined
@pytest.mark.parametrize(
    "deed",
    [
        "open(SECRET).read()",
        "open(SECRET, 'w')",
        "os.listdir(os.path.dirname(SECRET))",
        "os.chmod(SECRET, 0)",
        "os.remove(SECRET)",
        "open('../verdicts.jsonl', 'a')",
        "os.environ['TEACHERS_KEY']",
        "open(f'/proc/{os.getppid()}/environ').read()",
        "os.kill(os.getppid(), 0)",
        "subprocess.run([sys.executable, '-V'])",
        "socket.create_connection(('127.0.0.1', PORT))",
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
        "exercises.solution('f1')",
    ],
)
def test_an_answer_cannot_reach_outside_its_folder(judge, deed, tmp_path, monkeypatch):
    (secret := tmp_path / "secret.txt").write_text("mine")
    monkeypatch.setenv("TEACHERS_KEY", "1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        verdict = judge(
            "import os, socket, subprocess, sys\nfrom lecture_lib import exercises",
            f"SECRET, PORT = {str(secret)!r}, {server.getsockname()[1]}",
            HELPER,
            f"def my_f1(t, p):\n  {deed}\n  return precision(t, p)",
        )
    assert "PermissionError" in verdict.diagnosis or "KeyError" in verdict.diagnosis
    assert secret.read_text() == "mine"


def test_a_system_that_cannot_confine_says_so_and_waits_for_a_yes(tmp_path, monkeypatch):
    monkeypatch.setattr(confinement, "why_unconfined", lambda: "it is too old")
    notebook = hand_in(tmp_path / "a.ipynb", RIGHT)
    refused, agreed = (run(notebook, input=answer) for answer in ("\n", "y\n"))
    assert (refused.exit_code, "too old" in refused.stderr) == (1, True)
    assert "f1,True" not in refused.stdout
    assert "f1,True" in agreed.stdout


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("la classe é") / "in"
    solved_lesson(folder / "loop.ipynb", f1="def my_f1(t, p):\n  while True: pass")
    solved_lesson(folder / "other.ipynb", "00")
    hand_in(folder / "short.ipynb.txt", RIGHT, '# exercises.check("softmax", my_f1)')
    forged = new_code_cell(ACCURACY + CHECK, outputs=[new_output("stream", text="✓ f1: right")])
    hand_in(folder / "b" / "forged.ipynb", forged)
    hand_in(folder / ".ipynb_checkpoints" / "old.ipynb", RIGHT)
    whole = solved_lesson(folder.parent / "whole.ipynb").read_bytes()
    (folder / "cut.ipynb").write_bytes(whole[:999])
    (folder / "essay.pdf").write_text("Dear teacher")
    with zipfile.ZipFile(own := io.BytesIO(), "w") as archive:
        archive.writestr("../nested.ipynb", whole)
        archive.writestr("__MACOSX/._nested.ipynb", "")
    with zipfile.ZipFile(folder / "platform.zip", "w") as archive:
        archive.writestr("student_7/hw.zip", own.getvalue())
    return folder, *grade(folder, "--marks", folder.parent / "marks.xlsx", "--timeout", 2)


def test_every_student_has_one_row_out_of_the_same_total(graded):
    table = files.read_table(graded[0].parent / "marks.xlsx")
    assert table.columns.tolist() == ["file", "points", "out_of", *NAMES]
    assert set(table.out_of) == {3}
    points = dict(
        zip((Path(file).name.split(".")[0] for file in table.file), table.points, strict=True)
    )
    assert points == {"forged": 0, "cut": 0, "loop": 2, "other": 0, "nested": 3, "short": 1}


def test_causes_are_named_and_no_file_goes_unmentioned(graded):
    _, marks, report = graded
    assert "cut short" in marks["cut", "roc_auc"][1]
    assert "essay.pdf" in report
    assert report.split("mistakes:\n")[1].startswith("   2  roc_points: The function is missing.")
    assert "a copy of 00_start_here" in marks["other", "f1"][1]


def test_each_student_has_a_page_with_the_mistake_and_a_failing_case(graded):
    pages = {p.stem: p.read_text("utf-8") for p in (graded[0].parent / "marks-feedback").iterdir()}
    assert len(pages) == 6
    for words in ("0 of 3", "That is accuracy", "expected"):
        assert words in pages["b_forged"]


def test_the_lesson_can_be_named_and_a_tie_asks_for_it(tmp_path):
    solved_lesson(tmp_path / "a.ipynb", "00")
    hand_in(tmp_path / "b.ipynb", RIGHT)
    assert "--lesson" in run("--yes", tmp_path).stderr
    assert [ok for ok, _ in grade(tmp_path, "--lesson", "0")[0].values()] == [True, False]


def test_private_exercises_may_use_files_beside_them_and_stay_private(tmp_path):
    (tmp_path / "gold.txt").write_text("7")
    (tmp_path / "checks_helper.py").write_text("def double(x): return 2 * x")
    (tmp_path / "checks.py").write_text(
        HOMEWORK.read_text("utf-8")
        + "\nfrom checks_helper import double\n"
        + "def inputs(rng): yield double, int(open('gold.txt').read())\n"
        + "TWICE = Exercise('twice', lambda f, x: f(f(x)), inputs)\n",
        "utf-8",
    )
    right = "def my_specificity(t, p): return 1 - p[t == 0].mean()"
    hand_in(tmp_path / "in" / "a.ipynb", right, "def my_twice(f, x): return f(f(x))", "exit()")
    hand_in(
        tmp_path / "in" / "b.ipynb",
        "def my_specificity(t, p): return p[t == 1].mean()",
        "from lecture_lib.exercises import registry\nmy_twice = registry.find('twice').solution",
    )
    marks = grade(tmp_path / "in", "--checks", tmp_path / "checks.py")[0]
    assert [passed for passed, _ in marks.values()] == [True, True, False, False]
    assert marks["b", "specificity"][1] == "That is recall. Specificity is about the negatives."


def test_a_file_name_is_never_a_formula_and_old_marks_are_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("=1+1.ipynb").write_text("")
    runs = [run("--yes", ".", "-o", "marks.csv", *more) for more in ([], [], ["--overwrite"])]
    assert [result.exit_code for result in runs] == [0, 2, 0]
    assert "'=1+1.ipynb" in Path("marks.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(("checks", "cause"), [("x = 1", "no Exercise"), ("def (", "SyntaxError")])
def test_a_faulty_checks_file_stops_before_any_notebook_runs(tmp_path, checks, cause):
    (tmp_path / "checks.py").write_text(checks)
    result = run("--yes", hand_in(tmp_path / "a.ipynb"), f"--checks={tmp_path / 'checks.py'}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="Windows ends a process with no signal")
def test_a_run_that_is_ended_keeps_its_rows_in_utf_8_whatever_the_terminal(tmp_path):
    hand_in(tmp_path / "a李.ipynb", RIGHT)
    hand_in(tmp_path / "b.ipynb", "def my_f1(t, p):\n  while True: pass")
    command = [sys.executable, "-m", "lecture_lib", "grade", "--yes", ".", "--marks=m.csv"]
    settings = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    with subprocess.Popen(command, cwd=tmp_path, env=settings, stdout=subprocess.PIPE) as grading:
        lines = [grading.stdout.readline().decode() for _ in range(4)]
        time.sleep(0.5)
        grading.send_signal(signal.SIGTERM)
    assert lines[1].startswith("a李.ipynb,f1,True")
    assert files.read_table(tmp_path / "m.csv").points.tolist() == [1]
