import numpy as np
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from lecture_lib.classify import OneVsAll


def with_scores(scores):
    model = OneVsAll().fit(np.eye(3), ["a", "b", "c"])
    model.bias_ = np.array(scores)
    return model


def test_probabilities_agree_with_scikit_learn(rng):
    y = np.arange(90) % 3
    X = rng.normal(size=(90, 3)) + np.eye(3)[y]
    oracle = OneVsRestClassifier(LogisticRegression(C=1 / (0.01 * 90), tol=1e-10)).fit(X, y)
    steps = []
    model = OneVsAll(l2=0.01).fit(X, y, on_step=steps.append)
    assert_allclose(model.predict_proba(X), oracle.predict_proba(X), atol=1e-4)
    assert [(step.number, step.total) for step in steps] == [(1, 3), (2, 3), (3, 3)]


def test_probabilities_survive_when_every_sigmoid_underflows():
    proba = with_scores([-800.0, -801, -803]).predict_proba([[0, 0, 0]])
    assert_allclose(proba, [[0.7053845126982412, 0.25949646034241913, 0.03511902695933973]])


def test_the_highest_score_wins_when_every_sigmoid_rounds_to_one():
    assert with_scores([800.0, 803, 801]).predict([[0, 0, 0]]).tolist() == ["b"]
