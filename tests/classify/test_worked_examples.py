import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecture_lib.classify.logistic_regression import gradient, scores
from lecture_lib.metrics import accuracy, f1

X = np.array([[1.0, 1, 0]])


def test_drug_and_patients_score_highest_for_health():
    weights = np.array([[2.1, 2.3, -5], [-2.1, -3.8, 5.2], [1.1, -1.7, -1.3]])
    assert_allclose(scores(weights, np.zeros(3), X), [[4.4, -5.9, -0.6]])


def test_each_class_has_its_error_times_the_features_as_gradient():
    P, y = np.array([[0.2, 0.5, 0.3]]), np.array([[True, False, False]])
    found, _ = gradient(P, y, X, 1)
    assert_allclose(found, [[-0.8, -0.8, 0], [0.5, 0.5, 0], [0.3, 0.3, 0]])


def test_the_majority_wins_on_accuracy_and_loses_on_macro_f1():
    truth = np.repeat(range(10), [70, 4, 4, 4, 3, 3, 3, 3, 3, 3])
    majority, tries = np.zeros(100, dtype=int), truth.copy()
    tries[:23] = np.arange(23) % 9 + 1
    tries[np.searchsorted(truth, range(1, 10))] = 0
    assert (accuracy(truth, majority), accuracy(truth, tries)) == (0.70, 0.68)
    by_class = [94 / 126, *[6 / 10] * 3, *[4 / 8] * 2, *[4 / 7] * 4]
    assert f1(truth, majority, average="macro") == pytest.approx(140 / 170 / 10)
    assert f1(truth, tries, average="macro") == pytest.approx(np.mean(by_class))
