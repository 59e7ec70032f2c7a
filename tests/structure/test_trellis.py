"""The searches, against a list of every path."""

from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest
from scipy.special import logsumexp, softmax

from lecture_lib import nn, structure
from lecture_lib.structure.trellis import log_totals, scores_of

SHAPES = [(1, 1), (1, 3), (4, 1), (2, 2), (3, 4), (5, 3)]


def every_score(E, A):
    return {
        path: sum(E[t, j] for t, j in enumerate(path)) + sum(A[i, j] for i, j in pairwise(path))
        for path in product(range(len(A)), repeat=len(E))
    }


def trellises(scale, forbidden):
    """Random ones, in which the path that stays on the last tag is always allowed."""
    rng = np.random.default_rng(0)
    for n, k in SHAPES * 4:
        E, A = rng.normal(0, scale, (n, k)), rng.normal(0, scale, (k, k))
        for table in (E, A):
            table[:, :-1][rng.random((len(table), k - 1)) < forbidden] = -np.inf
        yield E, A


@pytest.mark.parametrize("forbidden", [0, 0.5, 1])
@pytest.mark.parametrize("scale", [1, 1e4, 1e300])
def test_the_best_path_the_total_and_the_marginals_are_those_of_enumeration(scale, forbidden):
    for E, A in trellises(scale, forbidden):
        scores = every_score(E, A)
        best, values = max(scores, key=scores.get), list(scores.values())
        assert structure.viterbi(E, A) == (list(best), pytest.approx(scores[best]))
        assert structure.path_score(E, A, best) == pytest.approx(scores[best])
        assert structure.log_partition(E, A) == pytest.approx(logsumexp(values))
        expected = np.zeros(E.shape)
        for path, chance in zip(scores, softmax(values), strict=True):
            expected[range(len(E)), path] += chance
        assert structure.marginals(E, A) == pytest.approx(expected, abs=1e-9)


def test_a_batch_gives_each_sentence_its_own_best_path_in_the_order_given(monkeypatch):
    monkeypatch.setattr("lecture_lib.structure.trellis._MOST_CELLS", 20)
    rng = np.random.default_rng(1)
    A, tables = rng.normal(size=(3, 3)), [rng.normal(size=(n, 3)) for n in rng.integers(1, 5, 30)]
    A[0, 1] = -np.inf
    for E, (path, score) in zip(tables, structure.viterbi_batch(tables, A), strict=True):
        scores = every_score(E, A)
        assert tuple(path) == max(scores, key=scores.get)
        assert score == pytest.approx(max(scores.values()))
    assert structure.viterbi_batch([], A) == []


def test_a_long_sentence_does_not_overflow():
    E, A = np.full((2000, 3), 800.0), np.zeros((3, 3))
    assert structure.log_partition(E, A) == pytest.approx(2000 * (800 + np.log(3)))
    assert structure.viterbi(E, A) == ([0] * 2000, 2000 * 800)


def test_with_every_path_forbidden_the_total_is_zero_and_there_is_no_best():
    E, A = np.zeros((2, 2)), np.full((2, 2), -np.inf)
    assert structure.log_partition(E, A) == -np.inf
    for search in (structure.viterbi, structure.marginals):
        with pytest.raises(ValueError, match="Every path"):
            search(E, A)
    with pytest.raises(ValueError, match=r"Every path through emissions\[1\]"):
        structure.viterbi_batch([E[:1], E], A)


@pytest.mark.parametrize("length", [1, 4])
def test_the_gradient_of_the_loss_agrees_with_finite_differences(length):
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=(2, length))
    E, A = rng.normal(size=(2, length, 3)), rng.normal(size=(3, 3))
    assert nn.check_layer(lambda E, A: log_totals(E, A) - scores_of(E, A, y), E, A)


@pytest.mark.parametrize("search", [structure.viterbi, structure.log_partition])
@pytest.mark.parametrize(
    ("E", "A", "cause"),
    [
        (np.zeros((0, 2)), np.zeros((2, 2)), "emissions is empty"),
        ([0, 0], np.zeros((2, 2)), "2-dimensional"),
        (np.zeros((2, 3)), np.zeros((2, 2)), "positions × tags"),
        (np.zeros((2, 2)), np.zeros((2, 3)), "a row and a column"),
        ([[np.nan]], [[0]], "NaN"),
        ([[0]], [[np.inf]], r"transitions holds \+∞"),
        ([[1e308], [1e308]], [[0]], "too large"),
    ],
)
def test_a_bad_trellis_is_refused_with_the_cause(search, E, A, cause):
    with pytest.raises(ValueError, match=cause):
        search(E, A)


@pytest.mark.parametrize(("path", "cause"), [([0], "each of 2"), ([0, -1], "from 0 to 1")])
def test_a_path_must_fit_its_trellis(path, cause):
    with pytest.raises(ValueError, match=cause):
        structure.path_score(np.zeros((2, 2)), np.zeros((2, 2)), path)


def test_tables_whose_tags_are_in_different_orders_are_refused():
    E = pd.DataFrame([[1, 0], [0, 2]], columns=["B", "I"])
    A = pd.DataFrame([[0, -5], [0, 0]], index=["B", "I"], columns=["B", "I"])
    assert structure.viterbi(E, A) == ([1, 1], 2.0)
    for emissions, transitions in ((E[["I", "B"]], A), (E, A[["I", "B"]])):
        with pytest.raises(ValueError, match="in another order"):
            structure.viterbi(emissions, transitions)
        with pytest.raises(ValueError, match="in another order"):
            structure.viterbi_batch([emissions], transitions)
