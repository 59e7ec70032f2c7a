"""Every exercise of the course."""

import re

import pytest

from lecture_lib import exercises
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.exercises.registry import find

pytestmark = pytest.mark.usefixtures("bank_runs_once")
every_exercise = pytest.mark.parametrize("name", exercises.names())


@every_exercise
def test_the_solution_passes_when_pasted_into_a_fresh_cell(name):
    cell = {}
    exec(exercises.solution(name), cell)
    feedback = exercises.check(name, cell[f"my_{name}"])
    assert feedback.passed, feedback.message


@every_exercise
def test_each_of_at_least_two_wrong_versions_gets_its_own_diagnosis(name):
    mistakes = find(name).mistakes
    assert len({diagnosis for diagnosis, _ in mistakes}) >= 2
    for diagnosis, wrong in mistakes:
        feedback = exercises.check(name, wrong)
        assert (feedback.passed, feedback.diagnosis) == (False, diagnosis), wrong
        assert not re.search("(Name|Syntax|Indentation)Error|to edit", feedback.message), wrong


@every_exercise
@pytest.mark.parametrize("nonsense", [None, "text", -7.25, [], {"a": 1}, float("nan")])
def test_an_answer_of_the_wrong_kind_fails_without_a_traceback(name, nonsense):
    assert not exercises.check(name, lambda *_: nonsense).passed


@every_exercise
def test_there_are_at_least_two_hints(name):
    assert exercises.hint(name, 2).startswith("**Hint 2 of")


@every_exercise
def test_an_exercise_is_in_the_module_named_after_a_lesson_that_sets_it(name):
    topic = find(name).solution.__module__.rpartition(".")[2]
    (lesson,) = NOTEBOOKS.glob(f"[0-9][0-9]_{topic}.ipynb")
    assert f"def my_{name}(" in lesson.read_text(encoding="utf-8")


def test_the_smallest_backward_pass_has_one_unit_on_and_one_off():
    exercise = find("mlp_backward")
    feedback = exercises.check("mlp_backward", lambda *case: [0 * one for one in case[2:]])
    X, _, W1, b1, *_ = next(iter(exercise.cases(None)))
    assert (X @ W1 + b1 > 0).tolist() == [[True, False]]
    assert str(X.tolist()) in feedback.message
