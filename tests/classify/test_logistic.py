from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn import linear_model

from lecture_lib.classify import LogisticRegression, logistic_regression
from lecture_lib.metrics import log_loss
from lecture_lib.optim import DivergenceError, check_gradient

OPTIMIZERS = ["lbfgs", "sgd", "adagrad"]


def counts(rng, classes, n=120, features=8):
    y = np.arange(n) % classes
    return rng.poisson(rng.uniform(0.2, 1.5, (classes, features))[y]).astype(float), y


@pytest.mark.parametrize("container", [np.array, sparse.csr_array, sparse.coo_matrix])
@pytest.mark.parametrize("l2", [0, 1e-3, 0.1])
@pytest.mark.parametrize("classes", [2, 4])
def test_probabilities_agree_with_scikit_learn(rng, classes, l2, container):
    X, y = counts(rng, classes, n=300)
    C = 1 / (l2 * len(y)) if l2 else 1e12
    oracle = linear_model.LogisticRegression(C=C, tol=1e-10, max_iter=5000).fit(X, y)
    found = LogisticRegression(l2=l2).fit(container(X), y).predict_proba(container(X))
    assert_allclose(found, oracle.predict_proba(X), atol=2e-4)


@pytest.mark.parametrize("l2", [0.3, np.arange(4.0)])
@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_gradient_matches_finite_differences(rng, classes, container, l2):
    X, y = counts(rng, classes, n=12, features=4)
    objective = partial(logistic_regression._objective, X=container(X), gold=y, l2=l2)
    start = rng.normal(size=(5, 1 if classes == 2 else classes))
    assert check_gradient(lambda w: objective(w)[0], lambda w: objective(w)[1], start)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_centred_gradient_that_lbfgs_sees_matches_finite_differences(rng, classes, monkeypatch):
    seen, search = [], logistic_regression.lbfgs
    monkeypatch.setattr(
        logistic_regression, "lbfgs", lambda *given, **k: seen.append(given) or search(*given, **k)
    )
    LogisticRegression().fit(*counts(rng, classes))
    ((objective, curvature),) = seen
    point = rng.normal(size=curvature.shape) / 10
    assert check_gradient(lambda w: objective(w)[0], lambda w: objective(w)[1], point)


@pytest.mark.parametrize("optimizer", ["sgd", "adagrad"])
@pytest.mark.parametrize("classes", [2, 3])
def test_stochastic_training_reaches_the_same_minimum(rng, classes, optimizer):
    X, y = counts(rng, classes)
    best = LogisticRegression(l2=0.05).fit(X, y)
    found = LogisticRegression(l2=0.05, optimizer=optimizer, epochs=100).fit(X, y)
    assert_allclose(found.predict_proba(X), best.predict_proba(X), atol=0.02)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_sparse_and_dense_input_give_the_same_model(rng, optimizer):
    X, y = counts(rng, 3)
    dense = LogisticRegression(optimizer=optimizer).fit(X, y)
    thin = LogisticRegression(optimizer=optimizer).fit(sparse.csr_array(X), y)
    assert_allclose(thin.weights_, dense.weights_, atol=1e-4)


def test_one_full_batch_of_sgd_is_the_step_worked_by_hand():
    # Both P are 1/2, so the mean gradient is ((2, 0)(1/2 − 1) + (0, 1)(1/2 − 0)) / 2.
    model = LogisticRegression(l2=0, optimizer="sgd", learning_rate=1, epochs=1)
    assert_allclose(model.fit([[2, 0], [0, 1]], [1, 0]).weights_, [[0.5, -0.25]])


def test_the_seed_decides_the_order_of_the_batches(rng):
    X, y = counts(rng, 2)
    a, b, c = (LogisticRegression(optimizer="sgd", seed=s).fit(X, y).weights_ for s in (1, 1, 2))
    assert np.array_equal(a, b)
    assert not np.allclose(a, c)


@pytest.mark.parametrize("scale", [1e-4, 1e4])
def test_the_default_penalty_follows_the_scale_of_the_features(rng, scale):
    X, y = counts(rng, 3)
    expected = LogisticRegression().fit(X, y).predict_proba(X)
    found = LogisticRegression().fit(X * scale, y).predict_proba(X * scale)
    assert_allclose(found, expected, atol=1e-4)


def test_features_of_wildly_different_scale_and_offset_settle_in_few_steps(rng):
    X, y = counts(rng, 2)
    awkward = np.column_stack([X * np.logspace(-3, 4, 8) + 2000, np.full(len(y), 0.1)])
    model = LogisticRegression(l2=0).fit(awkward, y)
    expected = LogisticRegression(l2=0).fit(X, y).predict_proba(X)
    assert_allclose(model.predict_proba(awkward), expected, atol=1e-3)
    assert len(model.history_) < 200


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_history_and_the_callback_report_the_true_losses(rng, optimizer):
    X, y = counts(rng, 3)
    steps = []
    model = LogisticRegression(l2=0.01, optimizer=optimizer)
    model.fit(X[:90], y[:90], validation=(X[90:], y[90:]), on_step=steps.append)
    first, last = model.history_.iloc[0], model.history_.iloc[-1]
    assert first.loss == pytest.approx(np.log(3))
    assert last.train_loss == pytest.approx(log_loss(y[:90], model.predict_proba(X[:90])))
    assert last.validation_loss == pytest.approx(log_loss(y[90:], model.predict_proba(X[90:])))
    assert last.loss == pytest.approx(last.train_loss + 0.005 * np.sum(model.weights_**2))
    assert [step.loss for step in steps] == model.history_.loss[1:].tolist()
    assert [step.number == step.total for step in steps] == [False] * (len(steps) - 1) + [True]


def test_lbfgs_never_raises_the_loss(rng):
    assert LogisticRegression().fit(*counts(rng, 4)).history_.loss.is_monotonic_decreasing


def test_lbfgs_says_so_when_it_is_cut_short(rng):
    with pytest.warns(UserWarning, match="had not settled after 2 steps") as caught:
        LogisticRegression(epochs=2).fit(*counts(rng, 3))
    assert caught[0].filename == __file__


@pytest.mark.parametrize("classes", [2, 3])
def test_working_in_blocks_to_save_memory_changes_nothing(rng, classes, monkeypatch):
    X, y = counts(rng, classes)
    whole = LogisticRegression().fit(X, y, validation=(X[:50], y[:50]))
    monkeypatch.setattr(logistic_regression, "MOST_SCORES", 46)
    parts = LogisticRegression().fit(X, y, validation=(X[:50], y[:50]))
    assert_allclose(parts.weights_, whole.weights_, atol=1e-6)
    assert_allclose(parts.history_, whole.history_, atol=1e-6)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("classes", [2, 3])
def test_separable_data_with_no_penalty_gives_finite_weights(classes, optimizer):
    X, y = np.eye(classes), np.arange(classes)
    model = LogisticRegression(l2=0, optimizer=optimizer).fit(X, y)
    assert np.isfinite(model.weights_).all()
    assert model.predict(X).tolist() == y.tolist()


@pytest.mark.parametrize("rate", [1e3, 1e30, 1e300])
@pytest.mark.parametrize("l2", [0, 0.1])
@pytest.mark.parametrize("optimizer", ["sgd", "adagrad"])
def test_a_diverging_learning_rate_is_named_and_leaves_no_model(rng, optimizer, l2, rate):
    X, _ = counts(rng, 2)
    model = LogisticRegression(l2=l2, optimizer=optimizer, learning_rate=rate * 100)
    with pytest.raises(DivergenceError, match="learning_rate well below"):
        model.fit(X, rng.integers(2, size=len(X)))
    assert not hasattr(model, "weights_")


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_with_no_features_present_the_model_learns_the_prior(optimizer):
    model = LogisticRegression(optimizer=optimizer, epochs=200)
    model.fit(sparse.csr_array((4, 3)), [1, 1, 1, 0])
    assert_allclose(model.predict_proba([[5, 0, 1]]), [[0.25, 0.75]], atol=1e-3)


def test_features_too_large_to_square_are_refused():
    with pytest.raises(ValueError, match="too large"):
        LogisticRegression().fit([[1e200], [0]], [0, 1])


@pytest.mark.parametrize(
    ("validation", "message"),
    [
        (np.eye(3), "a pair"),
        (([[1, 0, 0]], ["a"]), "2 features"),
        (([[1, 0]], ["a", "b"]), "2 labels"),
        (([[1, 0]], ["c"]), "'c' never occurs in training"),
    ],
)
def test_bad_validation_data_is_named(validation, message):
    with pytest.raises((TypeError, ValueError), match=message):
        LogisticRegression().fit(np.eye(2), ["a", "b"], validation=validation)


@pytest.mark.parametrize(
    "option",
    [
        {"l2": -1},
        {"optimizer": "adam"},
        {"learning_rate": 0.1},
        {"epochs": 0},
        {"batch_size": 0.5},
        {"tolerance": 0},
        {"seed": -1},
    ],
)
def test_a_bad_option_is_named(option):
    with pytest.raises((TypeError, ValueError), match=next(iter(option))):
        LogisticRegression().set_params(**option).fit(np.eye(2), [0, 1])


def lopsided(rng, classes):
    X, y = counts(rng, classes, n=400)
    kept = (y > 0) | (np.arange(len(y)) < 60)
    return X[kept], y[kept]


@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
@pytest.mark.parametrize("class_weight", ["balanced", {0: 40}, {0: 0.01, 1: 0.3}])
@pytest.mark.parametrize("classes", [2, 4])
def test_class_weights_agree_with_scikit_learn(rng, classes, class_weight, container):
    X, y = lopsided(rng, classes)
    oracle = linear_model.LogisticRegression(
        C=1 / (0.01 * len(y)), class_weight=class_weight, tol=1e-10, max_iter=5000
    )
    model = LogisticRegression(l2=0.01, class_weight=class_weight).fit(container(X), y)
    assert_allclose(model.predict_proba(X), oracle.fit(X, y).predict_proba(X), atol=5e-4)


@pytest.mark.parametrize("class_weight", ["balanced", {0: 20, 1: 5}])
@pytest.mark.parametrize("optimizer", ["sgd", "adagrad"])
def test_stochastic_training_reaches_the_same_weighted_minimum(rng, optimizer, class_weight):
    X, y = lopsided(rng, 3)
    model = LogisticRegression(l2=0.2, class_weight=class_weight)
    best = model.fit(X, y).predict_proba(X)
    found = model.set_params(optimizer=optimizer, epochs=100).fit(X, y).predict_proba(X)
    assert_allclose(found, best, atol=0.03)


@pytest.mark.parametrize(
    "class_weight", ["balanced", {0: 3}, {np.int64(1): np.float32(2)}, {0: 1, 1: 2, 9: 3}]
)
def test_class_weights_are_saved_and_train_the_same_again(rng, class_weight, tmp_path):
    X, y = lopsided(rng, 2)
    model = LogisticRegression(class_weight=class_weight).fit(X, y)
    model.save(tmp_path / "model.npz")
    loaded = LogisticRegression.load(tmp_path / "model.npz")
    assert loaded.class_weight == class_weight
    assert_allclose(loaded.fit(X, y).weights_, model.weights_)


@pytest.mark.parametrize(
    ("class_weight", "message"),
    [
        ("balance", 'must be "balanced" or a dict'),
        (np.ones(2), 'must be "balanced" or a dict'),
        ({"Spam": 2}, r"names 'Spam', which is none of the classes \['ham', 'spam'\]"),
        ({"spam": -1}, "class_weight of 'spam' must be at least 0"),
        ({"spam": 0, "ham": 0}, "every class 0"),
    ],
)
def test_bad_class_weights_are_named(class_weight, message):
    with pytest.raises(ValueError, match=message):
        LogisticRegression(class_weight=class_weight).fit(np.eye(2), ["spam", "ham"])
