import dataclasses
import tracemalloc
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, sparse
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from lecture_lib.optim import (
    SGD,
    Adagrad,
    Adam,
    DivergenceError,
    Step,
    check_gradient,
    clip_gradient,
    descend,
    minibatches,
    numerical_gradient,
)
from lecture_lib.probability import logistic_loss, sigmoid

every_optimizer = pytest.mark.parametrize(
    "make", [SGD, partial(SGD, momentum=0.9), Adagrad, Adam, partial(Adam, weight_decay=0.01)]
)


def square(w):
    return np.sum(w**2)


def twice(w):
    return 2 * w


def after(optimizer, gradients, start=0.0):
    weights = np.full(np.shape(gradients[0]), start)
    for gradient in gradients:
        optimizer.step(weights, gradient)
    return weights


def test_momentum_adds_up_past_gradients():
    # Velocities 4, 2 + 2 and 2 − 1.
    assert after(SGD(0.1, momentum=0.5), [4, 2, -1]) == pytest.approx(-0.9)


def test_adagrad_divides_by_the_root_of_all_squares_so_far():
    assert_allclose(after(Adagrad(1), [[3, 0, 0], [4, -7, 0]]), [-(3 / 3 + 4 / 5), 1, 0])


def test_adam_steps_a_long_vector_in_blocks_as_it_does_a_matrix_whole(rng):
    gradients = rng.normal(size=(3, 500, 301))
    whole = after(Adam(weight_decay=0.1), gradients, start=1.0)
    in_blocks = after(Adam(weight_decay=0.1), gradients.reshape(3, -1), start=1.0)
    assert np.array_equal(in_blocks, whole.ravel())


def test_adam_follows_the_published_algorithm_under_a_schedule(rng):
    # The tiny third column is where the place of epsilon matters.
    gradients = rng.normal(size=(40, 3)) * [1, 100, 1e-8]
    weights, expected, m, v = np.ones(3), np.ones(3), 0, 0
    adam = Adam(beta1=0.8, beta2=0.99, weight_decay=0.03)
    for t, g in enumerate(gradients, 1):
        adam.learning_rate = rate = 0.1 / t
        adam.step(weights, g)
        m, v = 0.8 * m + 0.2 * g, 0.99 * v + 0.01 * g**2
        direction = m / (1 - 0.8**t) / (np.sqrt(v / (1 - 0.99**t)) + 1e-8)
        expected -= rate * (direction + 0.03 * expected)
    assert_allclose(weights, expected, rtol=1e-12)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (partial(SGD, momentum=0.9), partial(SGDOptimizer, momentum=0.9, nesterov=False)),
        (Adam, AdamOptimizer),
    ],
)
def test_steps_agree_with_scikit_learn(rng, ours, theirs):
    gradients = rng.normal(size=(30, 2, 3))
    expected = [np.zeros((2, 3))]
    oracle = theirs(expected, learning_rate_init=0.01)
    for gradient in gradients:
        oracle.update_params(expected, [gradient])
    assert_allclose(after(ours(0.01), gradients), expected[0], atol=1e-6)


def test_weight_decay_acts_without_any_gradient():
    assert after(Adam(0.1, weight_decay=0.5), [0, 0], start=4.0) == pytest.approx(4 * 0.95**2)


@pytest.mark.parametrize("make", [Adagrad, Adam])
@given(scale=st.floats(0.01, 1e6))
def test_adaptive_steps_ignore_the_scale_of_the_gradient(make, scale):
    gradients = np.array([[1, -2], [3, 1], [-1, 5]])
    assert_allclose(after(make(0.1), gradients * scale), after(make(0.1), gradients), atol=1e-6)


@every_optimizer
@pytest.mark.parametrize("shape", [(), (3,), (2, 3, 4)])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_step_is_in_place_downhill_and_leaves_the_gradient_alone(make, shape, dtype):
    weights, gradient = np.zeros(shape, dtype), np.ones(shape, dtype)
    make(np.float64(0.5)).step(weights, gradient)
    assert_allclose(weights, -0.5, rtol=1e-6)
    assert (gradient == 1).all()


@every_optimizer
def test_a_float32_step_needs_about_one_temporary_array(make):
    weights, gradient = np.ones((2, 500_000), np.float32)
    optimizer = make(np.float64(0.1))
    optimizer.step(weights, gradient)
    tracemalloc.start()
    optimizer.step(weights, gradient)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1.5 * weights.nbytes


@every_optimizer
def test_a_schedule_may_end_at_zero(make):
    optimizer, weights = make(0.1), np.ones(2)
    optimizer.step(weights, [1, 2])
    before = weights.copy()
    optimizer.learning_rate = 0
    optimizer.step(weights, [1, 2])
    assert_array_equal(weights, before)


@every_optimizer
@pytest.mark.parametrize(
    ("gradient", "error", "message"),
    [
        ([1, np.nan], DivergenceError, "NaN or infinity at step 2"),
        ([np.inf, 1], DivergenceError, "NaN or infinity at step 2"),
        (1.0, ValueError, "one entry per weight"),
        ([[1], [2]], ValueError, "one entry per weight"),
        (None, TypeError, "array of numbers"),
        (sparse.csr_array([[1.0, 2.0]]), TypeError, "dense"),
    ],
)
def test_a_refused_gradient_changes_nothing(make, gradient, error, message):
    optimizer, weights = make(0.1), np.zeros(2)
    optimizer.step(weights, [1, 2])
    with pytest.raises(error, match=message):
        optimizer.step(weights, gradient)
    optimizer.step(weights, [3, 4])
    assert_array_equal(weights, after(make(0.1), [[1, 2], [3, 4]]))


@pytest.mark.parametrize("make", [Adagrad, Adam])
def test_a_gradient_too_large_to_square_is_refused_and_freezes_no_weight(make):
    optimizer, weights = make(0.5), np.zeros(1, np.float32)
    with pytest.raises(DivergenceError, match="too large"):
        optimizer.step(weights, [1e30])
    optimizer.step(weights, [1])
    assert_allclose(weights, -0.5, rtol=1e-6)


@pytest.mark.parametrize("weights", [[1.0], 1.0, np.array([1]), np.ones(1, np.float16)])
def test_weights_that_cannot_be_stepped_in_place_are_refused(weights):
    with pytest.raises(TypeError, match="float32 or float64 array"):
        SGD().step(weights, [1])


def test_an_optimiser_serves_one_writable_array():
    optimizer = Adam()
    with pytest.raises(ValueError, match="read-only"):
        optimizer.step(np.broadcast_to(0.0, 2), [1, 1])
    optimizer.step(np.zeros(1), [1])
    with pytest.raises(ValueError, match="new optimiser for each array"):
        optimizer.step(np.zeros(2), [1, 1])


@pytest.mark.parametrize(
    ("make", "name", "value"),
    [
        (SGD, "learning_rate", -0.1),
        (Adagrad, "learning_rate", np.nan),
        (SGD, "momentum", 1),
        (Adam, "beta1", 1),
        (Adam, "beta2", -0.1),
        (Adam, "weight_decay", -1),
    ],
)
def test_a_setting_out_of_range_is_named(make, name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        make(**{name: value})


@given(st.integers(1, 200), st.integers(1, 250), st.integers(0, 9))
def test_an_epoch_visits_every_item_once_in_full_batches(n_items, batch_size, seed):
    batches = minibatches(n_items, batch_size, seed=seed)
    assert sorted(np.concatenate(batches)) == list(range(n_items))
    assert all(len(batch) == batch_size for batch in batches[:-1])
    assert 1 <= len(batches[-1]) <= batch_size


def test_a_number_repeats_the_order_and_a_generator_moves_on(rng):
    assert_array_equal(minibatches(30, 10, seed=1), minibatches(30, 10, seed=1))
    assert not np.array_equal(minibatches(30, 10, seed=1), minibatches(30, 10, seed=2))
    assert not np.array_equal(minibatches(30, 10, seed=rng), minibatches(30, 10, seed=rng))


@pytest.mark.parametrize(("sizes", "name"), [((0, 2), "n_items"), ((5, 0), "batch_size")])
def test_empty_batches_are_refused(sizes, name):
    with pytest.raises(ValueError, match=name):
        minibatches(*sizes)


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=6), st.floats(0.01, 100))
def test_clipping_caps_the_length_and_keeps_the_direction(gradient, max_norm):
    clipped, length = clip_gradient(gradient, max_norm), np.linalg.norm(gradient)
    assert np.linalg.norm(clipped) == pytest.approx(min(length, max_norm))
    assert_allclose(clipped * length, np.multiply(gradient, min(length, max_norm)), atol=1e-9)


@pytest.mark.parametrize(("dtype", "scale"), [(np.float32, 1), (np.float32, 1e30), (float, 1e200)])
def test_clipping_keeps_the_dtype_even_where_squares_overflow(dtype, scale):
    gradient = np.array([[3, 0], [0, -4]], dtype) * scale
    clipped = clip_gradient(gradient, np.float64(1))
    assert clipped.dtype == dtype
    assert_allclose(clipped, [[0.6, 0], [0, -0.8]], rtol=1e-6)
    assert gradient[0, 0] == pytest.approx(3 * scale)


def test_clipping_does_not_hide_nan():
    with pytest.raises(DivergenceError, match="NaN"):
        clip_gradient(np.array([1, np.nan]), 1)


def test_descent_on_a_parabola_is_geometric_and_reports_each_step():
    start, seen = np.array([8.0]), []
    descent = descend(square, twice, start, optimizer=SGD(0.75), steps=3, on_step=seen.append)
    assert descent.path.tolist() == [[8], [-4], [2], [-1]]
    assert descent.losses.tolist() == [64, 16, 4, 1]
    assert descent.weights.tolist() == [-1]
    assert seen == [Step(1, 3, 16), Step(2, 3, 4), Step(3, 3, 1)]
    assert start.tolist() == [8]
    with pytest.raises(dataclasses.FrozenInstanceError):
        seen[0].loss = 0


@pytest.mark.parametrize("make", [SGD, partial(SGD, momentum=0.8), Adagrad, Adam])
def test_every_optimiser_finds_the_minimum_that_scipy_finds(rng, make):
    X = rng.normal(size=(100, 3))
    y = rng.random(100) < sigmoid(X @ [1, -1, 0])

    def loss(w):
        return logistic_loss(y, X @ w).mean()

    def gradient(w):
        return X.T @ (sigmoid(X @ w) - y) / len(y)

    assert check_gradient(loss, gradient, rng.normal(size=3))
    descent = descend(loss, gradient, np.zeros(3), optimizer=make(0.5), steps=300)
    assert_allclose(descent.weights, optimize.minimize(loss, np.zeros(3)).x, atol=1e-3)


@pytest.mark.parametrize(
    ("loss", "gradient", "rate"),
    [
        (square, twice, 1.5),
        (square, lambda w: -2 * w, 0.5),
        (square, twice, 1e308),
        (lambda w: np.log(w).sum(), lambda w: 1 / w, 2),
        (square, lambda w: np.sqrt(w), 2),
    ],
)
def test_divergence_is_said_in_words_and_the_path_is_kept(loss, gradient, rate):
    with pytest.raises(DivergenceError, match="Try a learning rate below") as caught:
        descend(loss, gradient, [1], optimizer=SGD(rate))
    descent = caught.value.descent
    assert descent.path[0] == 1
    assert_allclose(descent.losses, [loss(w) for w in descent.path], equal_nan=False)


def test_a_loss_must_be_one_finite_number():
    with pytest.raises(TypeError, match="one number"):
        descend(twice, twice, [1, 2], optimizer=SGD())
    with pytest.raises(TypeError, match="gave None"):
        numerical_gradient(lambda w: None, [1])
    with pytest.raises(ValueError, match="loss is inf"):
        descend(lambda w: np.inf, twice, [1], optimizer=SGD())
    with pytest.raises(TypeError, match="such as SGD"):
        descend(square, twice, [1], optimizer=0.1)


def test_finite_differences_agree_with_scipy_in_any_shape(rng):
    weights = rng.normal(size=(2, 3))
    slopes = numerical_gradient(lambda w: optimize.rosen(w.ravel()), weights)
    assert_allclose(slopes, optimize.rosen_der(weights.ravel()).reshape(2, 3), rtol=1e-7)


def test_finite_differences_are_central():
    # (3³ − 1³) / 2; a one-sided difference would give 19 or 7.
    assert numerical_gradient(lambda w: w**3, 2, h=1) == 13


@pytest.mark.parametrize("factor", [-1, 0, 0.5, 1.001])
@pytest.mark.parametrize("scale", [1e-4, 1, 1e6])
def test_the_check_catches_a_wrong_factor_at_any_scale(factor, scale):
    def loss(w):
        return scale * square(w)

    assert check_gradient(loss, lambda w: scale * 2 * w, [1, -2])
    assert not check_gradient(loss, lambda w: factor * scale * 2 * w, [1, -2])


def test_the_check_passes_at_a_minimum():
    assert check_gradient(optimize.rosen, optimize.rosen_der, [1, 1], h=1e-6)
    assert check_gradient(lambda w: np.exp(w) - w, lambda w: np.exp(w) - 1, 0)


def test_a_failed_check_points_to_the_worst_entry():
    check = check_gradient(square, lambda w: 2 * w * [[1, 1], [0, 1]], [[1, 2], [3, 4]])
    assert check.error == pytest.approx(6 / 8)
    assert "at [1, 0] it says 0, but finite differences give 6" in repr(check)
