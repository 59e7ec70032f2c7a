"""Every step of every assignment, and how a notebook checks them."""

import runpy
from pathlib import Path

import pytest

from lecture_lib import exercises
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
