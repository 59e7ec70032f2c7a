import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import special

from lecture_lib.probability import (
    log_sigmoid,
    log_softmax,
    log_sum_exp,
    logistic_loss,
    sigmoid,
    softmax,
)

score = st.floats(-1000, 1000)
scores = st.lists(score, min_size=1, max_size=8).map(np.array)
any_scores = st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8)
OVER_CLASSES = [softmax, log_softmax, log_sum_exp]
EVERY_FUNCTION = [sigmoid, log_sigmoid, *OVER_CLASSES]


def test_scores_8_5_0_give_the_worked_numbers():
    assert softmax([8, 5, 0]).round(4).tolist() == [0.9523, 0.0474, 0.0003]
    total = math.exp(log_sum_exp([8, 5, 0]))
    assert round(total, 1) == 3130.4
    assert (softmax([8, 5, 0]) * total).round(1).tolist() == [2981.0, 148.4, 1.0]


@pytest.mark.parametrize("scale", [1e-6, 1, 30, 700])
def test_the_sigmoid_and_its_log_agree_with_scipy(rng, scale):
    z = rng.uniform(-scale, scale, size=(20, 5))
    assert_allclose(sigmoid(z), special.expit(z), rtol=1e-13)
    assert_allclose(log_sigmoid(z), special.log_expit(z), rtol=1e-13)


@pytest.mark.parametrize("axis", [0, 1, 2, -1, -3])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    list(zip(OVER_CLASSES, [special.softmax, special.log_softmax, special.logsumexp], strict=True)),
)
def test_every_axis_agrees_with_scipy(rng, ours, theirs, axis):
    for z in rng.integers(-2, 3, size=(4, 1, 5)), rng.normal(scale=300, size=(3, 4, 5)):
        assert ours(z, axis=axis).shape == theirs(z, axis=axis).shape
        assert_allclose(ours(z, axis=axis), theirs(z, axis=axis), atol=1e-12)


@given(any_scores, st.floats(1e-300, 1e300))
def test_softmax_is_a_distribution_that_keeps_the_winner(z, temperature):
    p = softmax(z, temperature=temperature)
    assert p.min() >= 0
    assert p.sum() == pytest.approx(1)
    assert p[np.argmax(z)] == p.max()


@given(scores, score)
def test_a_shift_leaves_softmax_alone_and_moves_log_sum_exp(z, shift):
    assert_allclose(softmax(z + shift), softmax(z), atol=1e-10)
    assert log_sum_exp(z + shift) == pytest.approx(log_sum_exp(z) + shift, abs=1e-9)


@given(scores, st.floats(0.01, 100))
def test_temperature_divides_the_scores(z, temperature):
    expected = special.softmax(z / temperature)
    assert_allclose(softmax(z, temperature=temperature), expected, atol=1e-9)


@given(score)
def test_the_sigmoid_is_softmax_against_a_class_fixed_at_zero(z):
    assert_allclose([sigmoid(z), sigmoid(-z)], softmax([z, 0]), rtol=1e-12, atol=1e-300)


@given(scores)
def test_log_sum_exp_is_within_log_n_of_the_largest_score(z):
    assert z.max() <= log_sum_exp(z) <= z.max() + math.log(len(z)) + 1e-9


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64, np.int16])
@pytest.mark.parametrize("sign", [1, -1])
def test_huge_scores_neither_overflow_nor_underflow(dtype, sign):
    z = np.array([0, 1, -1], dtype=dtype) + sign * 900
    assert_allclose(softmax(z), [0.24472847105479764, 0.6652409557748218, 0.09003057317038046])


def test_the_loss_of_a_confident_mistake_is_its_score():
    assert sigmoid([-800, 0, 800]).tolist() == [0, 0.5, 1]
    assert_allclose(logistic_loss([1, 1, 0], [-800, 0, 800]), [800, math.log(2), 800])


def test_the_loss_of_a_confident_success_is_tiny_but_not_zero():
    assert_allclose(logistic_loss([True, False], [50, -50]), math.exp(-50))


def test_unsigned_scores_do_not_wrap_round():
    z = np.array([0, 1], dtype=np.uint8)
    assert_allclose(softmax(z), [1 / (1 + math.e), math.e / (1 + math.e)])
    assert_allclose(logistic_loss([0, 0], z), [math.log(2), math.log(1 + math.e)])


def test_minus_infinity_rules_a_class_out():
    assert softmax([0, -np.inf, 0]).tolist() == [0.5, 0, 0.5]
    assert log_softmax([3, -np.inf]).tolist() == [0, -np.inf]
    assert sigmoid([-np.inf, np.inf]).tolist() == [0, 1]


def test_log_sum_exp_adds_zero_and_infinite_terms():
    z = [[-np.inf, -np.inf], [-np.inf, 2], [np.inf, 1000]]
    assert log_sum_exp(z).tolist() == [-np.inf, 2, np.inf]


@pytest.mark.parametrize("function", EVERY_FUNCTION)
@pytest.mark.parametrize("container", [tuple, iter, pd.Series, np.array])
def test_any_container_works(function, container):
    assert_allclose(function(container([1.0, 3.0])), function([1, 3]))


@pytest.mark.parametrize("function", EVERY_FUNCTION)
def test_the_scores_are_left_as_they_were(function):
    z = np.array([1.0, 3.0])
    function(z)
    assert z.tolist() == [1, 3]


@pytest.mark.parametrize("function", EVERY_FUNCTION)
@pytest.mark.parametrize(
    ("z", "error", "message"),
    [
        ([], ValueError, "z is empty"),
        ([1, np.nan], ValueError, "NaN at position 1"),
        ("8 5 0", TypeError, "must hold numbers"),
        (None, TypeError, "must hold numbers"),
        ([[1, 2], [3]], TypeError, "equal length"),
    ],
)
def test_bad_scores_are_named(function, z, error, message):
    with pytest.raises(error, match=message):
        function(z)


@pytest.mark.parametrize("function", OVER_CLASSES)
def test_a_missing_axis_is_named(function):
    with pytest.raises(ValueError, match="one score per class"):
        function(3)
    for axis in (1, -2):
        with pytest.raises(ValueError, match="axis"):
            function([1, 2], axis=axis)


@pytest.mark.parametrize("function", [softmax, log_softmax])
@pytest.mark.parametrize("z", [[np.inf, 0], [[0, 1], [-np.inf, -np.inf]]])
def test_scores_with_no_distribution_are_refused(function, z):
    with pytest.raises(ValueError, match="finite scores"):
        function(z)


@pytest.mark.parametrize("temperature", [0, -1, np.inf, np.nan])
def test_temperature_must_be_positive_and_finite(temperature):
    with pytest.raises(ValueError, match="temperature must be"):
        softmax([1, 2], temperature=temperature)


def test_the_loss_needs_one_0_or_1_label_per_score():
    with pytest.raises(ValueError, match="only 0 and 1"):
        logistic_loss([-1, 1], [0, 0])
    with pytest.raises(ValueError, match="must match"):
        logistic_loss([0, 1], [[0], [0]])
