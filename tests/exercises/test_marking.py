import numpy as np
import pytest
from sklearn import metrics as oracle

from lecture_lib import exercises
from lecture_lib.exercises.exercise import close


def dots(y_true, y_pred): ...


def documented(y_true, y_pred):
    """To do."""


def not_implemented(y_true, y_pred):
    raise NotImplementedError


@pytest.mark.parametrize("stub", [dots, documented, not_implemented, lambda a, b: ...])
def test_an_empty_function_is_reported_kindly(stub):
    feedback = exercises.check("f1", stub)
    assert (feedback.passed, feedback.attempted) == (False, False)
    assert "not attempted" in feedback.message


def test_a_forgotten_return_is_named_and_the_print_is_shown(capsys):
    feedback = exercises.check("f1", lambda y_true, y_pred: print("F1 is", 1))
    assert "return" in feedback.diagnosis
    assert "F1 is 1" in feedback.message
    assert capsys.readouterr().out == ""


def test_other_correct_styles_pass():
    def loops(y_true, y_pred):
        tp = sum(1 for t, p in zip(y_true, y_pred, strict=True) if t and p)
        return 2 * tp / (sum(y_true + y_pred) + 1e-12)

    def points(y_true, scores):
        return np.column_stack(oracle.roc_curve(y_true, scores, drop_intermediate=False)[:2])[::-1]

    assert exercises.check("f1", loops)
    assert exercises.check("roc_points", points)
    assert exercises.check("roc_auc", oracle.roc_auc_score)


def test_a_mistake_is_named_despite_a_second_slip_on_a_rare_input():
    def attempt(y_true, y_pred):
        tp = int(sum(y_true * y_pred))
        return (tp / int(sum(y_pred)) + tp / int(sum(y_true))) / 2

    feedback = exercises.check("f1", attempt)
    assert "arithmetic mean" in feedback.diagnosis
    assert feedback.message.splitlines()[1:] == [
        "y_true    [1, 1, 1, 0]",
        "y_pred    [1, 0, 0, 0]",
        "expected  0.5",
        "yours     0.666667",
    ]


@pytest.mark.parametrize("number", [int, np.float64])
def test_dividing_by_zero_is_one_mistake_in_python_and_in_numpy(number):
    def attempt(y_true, y_pred):
        tp, flagged, true = (number(sum(v)) for v in (y_true * y_pred, y_pred, y_true))
        return 2 * (tp / flagged) * (tp / true) / (tp / flagged + tp / true)

    assert "divide 0 by 0" in exercises.check("f1", attempt).diagnosis


def test_an_unknown_mistake_gets_no_made_up_diagnosis():
    feedback = exercises.check("f1", lambda y_true, y_pred: 1 / (len(y_true) + len(y_pred)))
    assert feedback.diagnosis == ""
    assert "y_true    [1, 0]" in feedback.message


def test_an_exception_is_shown_as_text():
    def attempt(y_true, y_pred):
        raise KeyError("<script>")

    assert "KeyError: &#x27;&lt;script&gt;" in exercises.check("f1", attempt)._repr_html_()


def test_slips_in_the_call_are_explained():
    with pytest.raises(ValueError, match="Did you mean 'roc_auc'"):
        exercises.check("rocauc", dots)
    with pytest.raises(TypeError, match="no brackets"):
        exercises.check("f1", 0.5)
    with pytest.raises(TypeError, match="name comes first"):
        exercises.check(dots, "f1")
    assert "exercises.solution" in exercises.hint("f1", level=9)


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ([1, 1], 1.0),
        (1.0, np.ones(2)),
        ([[1], [2]], np.array([1, 2])),
        ("ab", ["a", "b"]),
        ({}, {"a": 0}),
    ],
)
def test_answers_of_another_shape_are_not_close(actual, expected):
    assert not close(actual, expected)
