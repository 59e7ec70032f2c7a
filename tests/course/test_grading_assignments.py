"""`lecture grade` on the assignments: each one's reference and blank, and a mixed class."""

import ast
import csv
import re
import shutil
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell

from lecture_lib._shipped_files import ASSIGNMENTS
from lecture_lib.cli import main
from lecture_lib.course.grading import confinement
from lecture_lib.course.grading.assignment import what_was_set, with_stray_named
from lecture_lib.course.grading.hand_ins import HandIn, cells_in, read_hand_ins
from lecture_lib.course.grading.verdicts import Examiner
from lecture_lib.course.grading.written import written_page
from lecture_lib.course.notebook_files import find_notebook
from lecture_lib.exercises.assignments import steps

SOLUTIONS = Path(__file__).parents[2] / "instructor" / "solutions"
PATHS = sorted(ASSIGNMENTS.glob("*.ipynb"))
FIRST, SECOND = PATHS[:2]
each_assignment = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def reference(path):
    """Each answer by its step's name, and under "" the imports and helpers."""
    source = (SOLUTIONS / f"{path.stem[2:]}.py").read_text(encoding="utf-8")
    found = {"": ""}
    for node in ast.parse(source).body:
        name = getattr(node, "name", "")
        key = name[3:] if name.startswith("my_") else ""
        found[key] = f"{found.get(key, '')}{ast.unparse(node)}\n"
    return found


def filled(path, answers):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if (name := re.match(r"def my_(\w+)", cell.source)) and name[1] in answers:
            cell.source = f"{answers[name[1]]}\n{cell.source.splitlines()[-1]}"
        elif "setup" in cell.metadata.get("tags", []):
            cell.source += "\n" + answers.get("", "")
    return notebook


def place_of(cells, opening):
    return next(i for i, cell in enumerate(cells) if cell.source.startswith(opening))


def grade(folder, *options):
    marks = folder.parent / "marks.csv"
    arguments = ["grade", folder, "--yes", "--marks", marks, *options]
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    with marks.open(encoding="utf-8-sig", newline="") as file:
        return {Path(row.pop("file")).stem: row for row in csv.DictReader(file)}, result


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class").mkdir()
    return tmp_path / "class"


@each_assignment
def test_the_reference_earns_every_point_and_the_blank_notebook_none(path, folder):
    nbformat.write(filled(path, reference(path)), folder / "solved.ipynb")
    shutil.copy(path, folder / "blank.ipynb")
    marks, result = grade(folder)
    assert (marks["solved"]["points"], marks["solved"]["out_of"]) == ("100", "100"), result.stdout
    assert marks["blank"]["points"] == "0"
    assert result.stdout.count("Not attempted.") == len(marks["blank"]) - 2
    assert "stand-in" not in next(folder.parent.glob("*/*solved.html")).read_text(encoding="utf-8")


@each_assignment
def test_the_notebook_states_its_time_points_levels_and_two_questions(path):
    cells, assignment = nbformat.read(path, 4).cells, what_was_set([], str(path), {})
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert prose.startswith(f"# Assignment {path.name[0]} · ")
    assert re.search(r"About \S+ hours", cells[0].source)
    stated = re.findall(r"^## Step .*\((\d+) points\)", prose, re.MULTILINE)
    assert list(map(int, stated)) == list(assignment.points.values())
    *_, goal = assignment.exercises.values()
    assert [step.name for step in goal.earlier] == list(assignment.exercises)[:-1]
    levels, points = re.findall(r"^\|[^|]+\|(.*)\|\n.*\n\| Points \|(.*)\|", prose, re.M)[-1]
    table = zip(map(float, levels.split("|")), map(int, points.split("|")), strict=True)
    assert dict(table) == goal.levels
    assert ["Rubric" in one.asking.source for one in assignment.questions] == [True, True]
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
        assert (path.parent / target).is_file(), target


@each_assignment
def test_each_other_assignment_is_named_when_it_is_handed_in(path):
    assignment = what_was_set([], str(path), {})
    for other, hand_in in zip(PATHS, read_hand_ins(PATHS)[0], strict=True):
        assert (other.stem in with_stray_named(hand_in, assignment).problem) == (other != path)


@pytest.mark.parametrize("name", ["a2", "A2", "assignment 2", "2_is_it_better"])
def test_an_assignment_is_found_as_people_name_it(name):
    assert find_notebook(name) == SECOND


def test_a_mixed_class_gets_the_marks_that_were_worked_out_beforehand(folder):
    right = reference(SECOND)

    def hand_in(name, *solved, **own):
        notebook = filled(SECOND, {step: right[step] for step in solved} | own)
        return notebook.cells, lambda: nbformat.write(notebook, folder / f"{name}.ipynb")

    # The counts are swapped (0), and the curve (15) uses them and the blank step 2.
    swapped = right["outcome_counts"].replace("(tp, fp, fn,", "(tp, fn, fp,")
    hand_in("slip", "pr_points", outcome_counts=swapped)[1]()
    # Step 2 never ends (0), and the gap (10) calls it.
    endless = "def my_precision_recall_f(*_):\n    while True: pass"
    hand_in("loop", "f1_gap", precision_recall_f=endless)[1]()
    # Step 2 passes on small counts (10) and is wrong on NumPy's, which only the gap (10) gives it.
    fussy = right["precision_recall_f"].replace("tp == 0", "tp == 0 or type(tp) is not int")
    hand_in("hidden slip", "f1_gap", precision_recall_f=fussy)[1]()
    # Upside down, with no title, a crash, an exit and a later draft that is blank: 5 + 5.
    cells, save = hand_in("Untitled (3)", "outcome_counts", "paired_table")
    extra = [
        "1 / 0",
        "exit()",
        "def broken(:",
        "%pip install nothing",
        "def my_paired_table(): ...",
    ]
    cells[:] = [*cells[:0:-1], *map(new_code_cell, extra)]
    save()
    # Any gap over 0.02 wins: right in about three contests of four, which is the first level (8).
    rule = "gap = my_f1_gap(my_paired_table(g, a, b))"
    verdict = "'A' if gap > 0.02 else 'B' if gap < -0.02 else 'neither'"
    hand_in("no test", referee=f"def my_referee(g, a, b, rng):\n    {rule}\n    return {verdict}")[
        1
    ]()
    shutil.copy(FIRST, folder / "other.ipynb")
    (folder / "cut short.ipynb").write_bytes(SECOND.read_bytes()[:5000])

    marks, result = grade(folder, "--timeout", "4")
    assert {name: int(row["points"]) for name, row in marks.items()} == {
        "slip": 15,
        "loop": 10,
        "hidden slip": 20,
        "Untitled (3)": 10,
        "no test": 8,
        "other": 0,
        "cut short": 0,
    }
    assert "FP and FN have changed places" in result.stdout
    assert "endless loop" in result.stdout
    assert "Passed: 6 of 63. Not attempted: 36." in result.stderr
    assert "Not attempted." not in result.stderr
    assert "other.ipynb'. This is a copy of 1_sentiment_classifier" in result.stderr
    page = (folder.parent / "marks-feedback" / "class_slip.html").read_text(encoding="utf-8")
    assert "15 of 100" in page
    assert "stand-in for my_outcome_counts and my_precision_recall_f" in page
    assert "Blank: 7 of 7" in (folder.parent / "marks-written.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "change"),
    [("network_epoch", "weights[0] += 1"), ("interpolated_next", "counts[()] += 1")],
)
def test_an_answer_that_changes_an_array_inside_an_argument_fails_as_in_the_notebook(name, change):
    right, assignment = reference(PATHS[3]), what_was_set([], "a4", {})
    head = right[name].partition("\n")[0]
    arguments = head[head.index("(") : -1]
    own = right.pop(name).replace(f"my_{name}", "right")
    own += f"{head}\n result = right{arguments}\n {change}\n return result"
    hand_in = HandIn("me", code=(*right.values(), own))
    alone = replace(steps()[name], earlier=())
    examiner = Examiner(replace(assignment, exercises={name: alone}), seconds=None, hidden=None)
    [verdict] = examiner.verdicts(hand_in)
    assert "changes its argument" in verdict.diagnosis


@pytest.mark.skipif(bool(confinement.why_unconfined()), reason="it cannot confine")
def test_an_answer_gets_neither_the_solutions_nor_the_test_split(folder):
    file = str(SOLUTIONS / "sentiment_classifier.py")
    answers = {
        "ngram_features": "import runpy\n"
        f"my_ngram_features = runpy.run_path({file!r})['my_ngram_features']",
        "sentiment_system": "def my_sentiment_system(*_):\n"
        "    return list(datasets.sentiment(classes=2).test.label == 'positive')",
    }
    nbformat.write(filled(FIRST, answers), folder / "peek.ipynb")
    marks, result = grade(folder)
    assert marks["peek"]["points"] == "0"
    assert "PermissionError" in result.stdout
    assert "Yours gave 0 values" in result.stdout


def written(cells):
    """What the page shows for each question of the first assignment."""
    questions = what_was_set([], "a1", {}).questions
    page = written_page("a1", questions, [HandIn("<i>me", cells=cells_in(cells))])
    headings = BeautifulSoup(page, "html.parser").find_all("h2", string=re.compile("<i>me"))
    return [heading.find_next("p").text for heading in headings]


def test_written_answers_are_found_wherever_they_were_typed_and_stay_text():
    cells = nbformat.read(FIRST, 4).cells
    first, second = place_of(cells, "### Question 1"), place_of(cells, "### Question 2")
    assert written(cells) == ["(Left blank.)"] * 2

    cells.append(new_markdown_cell("Q1: rate 0.1"))
    assert written(cells)[0] == "(Left blank, but elsewhere they wrote:)\nQ1: rate 0.1"

    cells[first + 1].source += "\n<script>alert(1)</script> & 0 < 1"
    cells[second].source += "\n\nIn the question's own cell."
    cells[second + 1 : second + 2] = [new_code_cell("# and in a comment")]
    typed = [
        "<script>alert(1)</script> & 0 < 1",
        "In the question's own cell.\n\n# and in a comment",
    ]
    assert written(cells) == typed

    for number, cell in enumerate(cells):  # as some editors save it
        cell.id, cell.metadata = str(number), {}
    assert written(cells) == typed
