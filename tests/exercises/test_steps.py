"""Every step of every assignment, and how a notebook checks them."""

import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lecture_lib import exercises
from lecture_lib.exercises import stand_ins
from lecture_lib.exercises.assignments import steps
from lecture_lib.exercises.forbidden import exempt
from lecture_lib.exercises.step import Goal
from lecture_lib.exercises.step_marking import mark_step

SOLUTIONS = Path(__file__).parents[2] / "instructor" / "solutions"
ON_CASES = [name for name, step in steps().items() if not isinstance(step, Goal)]


def reference(name):
    topic = steps()[name].solution.__module__.rpartition(".")[2]
    return runpy.run_path(str(SOLUTIONS / f"{topic}.py"))[f"my_{name}"]


def test_no_step_has_the_name_of_a_lessons_exercise():
    assert not steps().keys() & set(exercises.names())


@pytest.mark.parametrize("name", ON_CASES)
def test_the_reference_and_the_stand_in_pass(name):
    step = steps()[name]
    for function in (reference(name), exempt(step.stand_in)):
        feedback = mark_step(step, function)
        assert feedback.points == step.points, feedback.message


@pytest.mark.parametrize("name", ON_CASES)
def test_each_of_at_least_four_wrong_versions_gets_its_own_diagnosis(name):
    step = steps()[name]
    assert len({diagnosis for diagnosis, _ in step.mistakes}) >= 4
    for diagnosis, wrong in step.mistakes:
        feedback = mark_step(step, exempt(wrong))
        assert (feedback.points, feedback.diagnosis) == (0, diagnosis), feedback.message


@pytest.mark.parametrize("name", steps())
def test_a_step_has_hints_and_shows_no_solution(name):
    assert exercises.hint(name, 2).startswith("**Hint 2 of")
    assert "solution" not in exercises.hint(name, 9)
    assert "def " not in exercises.solution(name)


def test_a_difference_that_chance_allows_is_not_shown_as_the_fault():
    right = reference("bootstrap_gaps")
    feedback = mark_step(steps()["bootstrap_gaps"], lambda t, n, rng: right(9 * t, n, rng))
    assert not feedback.passed
    assert "at ['mean']" not in feedback.message


@pytest.fixture
def notebook(monkeypatch):
    """The names of a notebook in which assignment 2 is solved, and nothing is checked yet."""
    monkeypatch.setattr(stand_ins, "_WORKING", {})
    names = {}
    exec((SOLUTIONS / "is_it_better.py").read_text(encoding="utf-8"), names)
    return names


@pytest.mark.parametrize("body", ["...", "return 1 / 0", "return 0, 0, 0, 0"])
def test_a_wrong_early_step_costs_no_later_one_and_is_left_as_it_was(notebook, body, capsys):
    exec(f"def my_outcome_counts(gold, flagged): {body}", notebook)
    own = notebook["my_outcome_counts"]
    feedback = exercises.check("curve_area", notebook["my_curve_area"])
    assert (feedback.passed, feedback.points) == (True, 10)
    assert "stand-in for my_outcome_counts," in feedback.message
    assert notebook["my_outcome_counts"] is own
    assert not exercises.ready("curve_area")
    assert "waits for my_outcome_counts" in capsys.readouterr().out


def test_a_slip_that_only_a_later_step_meets_costs_nothing(notebook):
    right = notebook["my_precision_recall_f"]
    notebook["my_precision_recall_f"] = lambda tp, *rest: right(tp * (type(tp) is int), *rest)
    assert exercises.check("precision_recall_f", notebook["my_precision_recall_f"])
    feedback = exercises.check("f1_gap", notebook["my_f1_gap"])
    assert feedback.points == 10
    assert "stand-in for my_precision_recall_f" in feedback.message


def test_a_step_may_make_up_for_an_earlier_slip(notebook):
    right = notebook["my_pr_points"]
    notebook["my_pr_points"] = lambda *case: right(*case)[::-1]
    area = "sum(p * (r - q) for (_, p, r), (*_, q) in zip(all, [*all[1:], [0]]))"
    exec(f"def my_curve_area(*case):\n all = my_pr_points(*case)\n return {area}", notebook)
    feedback = exercises.check("curve_area", notebook["my_curve_area"])
    assert feedback.passed
    assert "stand-in" not in feedback.message


def test_a_cell_runs_only_while_its_step_passes(notebook):
    assert not exercises.ready("paired_table")
    exercises.check("paired_table", notebook["my_paired_table"])
    assert exercises.ready("paired_table")
    exercises.check("paired_table", lambda gold, a, b: 0)
    assert not exercises.ready("paired_table")


@pytest.mark.parametrize(
    ("score", "points"), [(0.64, 0), (0.65, 8), (0.74, 14), (0.75, 20), (0.95, 0), (np.nan, 0)]
)
def test_a_goal_earns_the_points_of_the_level_that_it_reaches(score, points):
    goal = replace(steps()["sentiment_system"], solution=lambda system, split: system())
    assert mark_step(goal, lambda: score).points == points


@pytest.mark.parametrize("result", [[1], "positive", [0.5] * 1979, [[0]] * 1979])
def test_a_system_that_gives_the_wrong_form_is_told_the_right_one(result):
    assert "a 0 or a 1 for each" in exercises.check("sentiment_system", lambda *_: result).message


def test_a_system_that_never_ends_is_stopped_and_one_that_raises_is_shown_its_line():
    def endless():
        while True:
            pass

    goal = replace(steps()["referee"], solution=lambda system, split: system(), seconds=0.1)
    assert "endless loop" in mark_step(goal, endless).message
    assert "1 / len([])" in mark_step(goal, lambda: 1 / len([])).message.splitlines()[-1]
    assert "reach a return" in mark_step(goal, lambda: print("A")).diagnosis
    assert not mark_step(goal, lambda: None).attempted
