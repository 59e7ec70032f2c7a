import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.neural_network import MLPClassifier

from lecture_lib import datasets, nn
from lecture_lib._storage import DamagedFileError, read_record, write_record
from lecture_lib.classify import MLP, LogisticRegression, SentenceCNN, TextClassifier
from lecture_lib.classify.sentence_cnn import SentenceNetwork, _batches_by_length
from lecture_lib.optim import DivergenceError
from lecture_lib.text import BagOfWords

X = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
TEXTS = ["très good", "not good", "très bad", "not bad"]
Y = ["up", "down", "down", "up"]


@pytest.fixture(params=[(MLP, X), (SentenceCNN, TEXTS)], ids=["MLP", "CNN"])
def kind(request):
    return request.param


def test_the_defaults_learn_xor(kind):
    cls, items = kind
    model = cls().fit(items, pd.Series(Y, index=[9, 3, 1, 0]))
    assert model.classes_.tolist() == ["down", "up"]
    assert model.predict(items).tolist() == Y
    assert_allclose(model.predict_proba(items), [[0, 1], [1, 0], [1, 0], [0, 1]], atol=0.05)


def test_the_seed_decides_everything(kind):
    cls, items = kind
    a, b, c = (cls(epochs=3, dropout=0.5, seed=s).fit(items, Y).scores(items) for s in (0, 0, 1))
    assert_array_equal(a, b)
    assert not np.allclose(a, c)


def test_on_step_hears_of_every_batch_and_the_history_of_every_epoch(kind):
    (cls, items), steps = kind, []
    model = cls(epochs=3, batch_size=2).fit(items, Y, on_step=steps.append)
    assert [(step.number, step.total) for step in steps] == [(n, 6) for n in range(1, 7)]
    losses = np.reshape([step.loss for step in steps], (3, 2))
    assert_allclose(model.history_["loss"], losses.mean(axis=1))


def test_the_best_epoch_on_validation_is_kept(kind):
    cls, items = kind
    contrary = ["down", "up", "up", "down"]
    model = cls(epochs=40, batch_size=3).fit(items, Y, validation=(items, contrary))
    loss = -np.log(model.predict_proba(items)[range(4), [0, 1, 1, 0]]).mean()
    recorded = model.history_["validation_loss"]
    assert loss == pytest.approx(recorded.min(), abs=1e-5)
    assert loss < recorded.iloc[-1] - 0.01


def test_stop_reaches_the_caller_and_leaves_the_model_as_it_was(kind):
    def stop(step):
        raise KeyboardInterrupt

    cls, items = kind
    model = cls(epochs=3)
    with pytest.raises(KeyboardInterrupt):
        model.fit(items, Y, on_step=stop)
    with pytest.raises(ValueError, match="not trained"):
        model.predict(items)
    before = model.fit(items, Y).scores(items)
    with pytest.raises(KeyboardInterrupt):
        model.fit(items, Y[::-1], on_step=stop)
    assert_array_equal(model.scores(items), before)


@pytest.mark.parametrize("labels", [Y, [3, 1, 2, 3], [True, False] * 2])
def test_a_saved_model_comes_back_the_same(kind, labels, tmp_path):
    cls, items = kind
    model = cls(epochs=2, dropout=0.25).fit(items, labels)
    model.save(tmp_path / "model.npz")
    loaded = cls.load(tmp_path / "model.npz")
    assert_array_equal(loaded.predict_proba(items), model.predict_proba(items))
    assert_array_equal(loaded.classes_, model.classes_, strict=True)
    assert repr(loaded) == f"{cls.__name__}(dropout=0.25, epochs=2)"


def test_an_untrained_model_says_so(kind, tmp_path):
    cls, items = kind
    with pytest.raises(ValueError, match="Call fit"):
        cls().predict(items)
    with pytest.raises(ValueError, match="Call fit"):
        cls().save(tmp_path / "model.npz")


@pytest.mark.parametrize(
    ("labels", "held_out", "message"),
    [
        (["a"] * 4, None, "only one class"),
        (Y[:3], None, "has 3"),
        (["a", None, "b", "a"], None, "missing label"),
        (Y, ["up", "up", "sideways", "up"], "'sideways' never occurs"),
        (Y, [0, 1, 1, 0], "0 never occurs"),
        (Y, Y[:3], "3"),
    ],
)
def test_bad_labels_are_named_and_the_old_model_kept(kind, labels, held_out, message):
    cls, items = kind
    model = cls(epochs=1).fit(items, Y)
    before = model.scores(items)
    with pytest.raises(ValueError, match=message):
        model.fit(items, labels, validation=held_out and (items, held_out))
    assert_array_equal(model.scores(items), before)


def test_divergence_is_named_and_the_old_model_kept(kind):
    cls, items = kind
    model = cls(epochs=5).fit(items, Y)
    before, model.learning_rate = model.scores(items), 1e30
    with pytest.raises(DivergenceError, match="learning rate"):
        model.fit(items, Y)
    assert_array_equal(model.scores(items), before)


@pytest.mark.parametrize(
    ("cls", "items", "message"),
    [
        (MLP, TEXTS, "BagOfWords"),
        (MLP, X * np.nan, "NaN"),
        (MLP, X * -1e200, "Scale it down"),
        (MLP, sparse.csr_array(X * 1e200), "Scale it down"),
        (SentenceCNN, "good", "Put it in a list"),
        (SentenceCNN, X, "one column"),
        (SentenceCNN, [text.split() for text in TEXTS], "must hold strings"),
        (SentenceCNN, [], "empty"),
        (SentenceCNN, ["a", "b", "c", ""], "Lower min_count"),
    ],
)
def test_bad_inputs_are_named(cls, items, message):
    with pytest.raises((TypeError, ValueError), match=message):
        cls().fit(items, Y)


@pytest.mark.parametrize(
    ("cls", "option", "value"),
    [
        *((MLP, "hidden", value) for value in (0, [], (4, 2.5), "100")),
        (MLP, "activation", "sigmoid"),
        (MLP, "optimizer", "lbfgs"),
        (MLP, "initial_scale", -1),
        *((SentenceCNN, option, 0) for option in ("size", "filters", "width", "min_count")),
        *(
            (cls, *bad)
            for cls in (MLP, SentenceCNN)
            for bad in {"dropout": 1, "epochs": 0, "learning_rate": 0, "seed": None}.items()
        ),
    ],
)
def test_bad_options_are_named_at_once(cls, option, value):
    with pytest.raises((TypeError, ValueError), match=option):
        cls(**{option: value}).fit(TEXTS if cls is SentenceCNN else np.eye(len(Y)), Y)


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_the_mlps_gradient_matches_finite_differences(activation, rng):
    network = MLP(hidden=(6, 5), activation=activation, dropout=0.2)._network(3, 2, rng)
    for parameter in network.parameters().values():
        parameter.value += 0.1  # a zero bias can put a unit on ReLU's corner
    network.set_training(True)
    assert nn.check_layer(network, rng.integers(1, 5, (4, 3)))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_with_the_same_weights_the_mlp_agrees_with_scikit_learn(activation, rng):
    features, y = rng.normal(size=(30, 4)), np.arange(30) % 3
    ours = MLP(hidden=(5, 4), activation=activation, epochs=20).fit(features, y)
    theirs = MLPClassifier((5, 4), activation=activation, max_iter=1).fit(features, y)
    theirs.coefs_, theirs.intercepts_ = ours.weights_, ours.biases_
    assert_allclose(ours.predict_proba(features), theirs.predict_proba(features))


def test_the_hidden_features_make_xor_linear():
    features = MLP(hidden=(8, 5), epochs=200, learning_rate=0.02).fit(X, Y).hidden_features(X)
    assert features.shape == (4, 5)
    assert LogisticRegression().fit(features, Y).predict(features).tolist() == Y


@pytest.mark.parametrize("optimizer", ["adam", "adagrad", "sgd"])
@pytest.mark.parametrize("thin", [sparse.csr_array, sparse.coo_matrix])
def test_sparse_and_dense_rows_give_the_same_model(optimizer, thin, rng):
    features, y = rng.random((20, 6)) * (rng.random((20, 6)) < 0.5), np.arange(20) % 3
    model = MLP(hidden=4, optimizer=optimizer, epochs=5, batch_size=8)
    dense = model.fit(features, y).scores(features)
    assert_allclose(model.fit(thin(features), y).scores(thin(features)), dense, atol=1e-4)


def test_sparse_data_is_never_made_dense_not_even_a_batch():
    n, width = 400, 20_000
    thin = sparse.csr_array((np.ones(n), (np.arange(n), np.arange(n) % 3)), shape=(n, width))
    y = np.arange(n) % 3
    tracemalloc.start()
    MLP(hidden=4, epochs=2, batch_size=n).fit(thin, y, validation=(thin, y)).predict_proba(thin)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < n * width * 4 / 4


def test_an_mlp_is_saved_with_its_bag_of_words(tmp_path):
    reader = TextClassifier(BagOfWords(), MLP(hidden=(16, 16), epochs=200)).fit(TEXTS, Y)
    reader.save(tmp_path / "reader.npz")
    assert TextClassifier.load(tmp_path / "reader.npz").predict(TEXTS).tolist() == Y


def test_the_default_mlp_reads_over_92_percent_of_validation_digits():
    digits = datasets.digits()
    model = MLP().fit(digits.train.pixels, digits.train.label)
    assert np.mean(model.predict(digits.validation.pixels) == digits.validation.label) > 0.92


@pytest.mark.parametrize("width", [1, 2, 3])
def test_the_cnns_gradient_matches_finite_differences(width, rng):
    model = SentenceCNN(size=3, filters=4, width=width, dropout=0.2)
    network = SentenceNetwork(model, 4, 2, rng)
    network.embedding.table.value *= 20
    network.set_training(True)
    assert nn.check_layer(network, model._padded([[2, 3, 2, 5], [1], []]))


@pytest.mark.parametrize("width", [1, 2, 5])
def test_padding_never_changes_a_score(width):
    model = SentenceCNN(width=width, epochs=5).fit([*TEXTS, ""], [*Y, "up"])
    texts = ["", "good", "zebra", "not bad", "not good très bad " * 9]
    alone = np.vstack([model.scores([text]) for text in texts])
    assert_allclose(model.scores(texts), alone, atol=1e-6)


def test_padding_never_changes_a_gradient(rng):
    model, gradients = SentenceCNN(), []
    x, d_y = model._padded([[2, 3], [4]]), rng.normal(size=(2, 2))
    for padding in (0, 7):
        network = SentenceNetwork(model, 3, 2, 0)
        network(np.pad(x, [(0, 0), (0, padding)])).backward(d_y)
        gradients.append(np.concatenate([p.gradient.flat for p in network.parameters().values()]))
    assert gradients[0].any()
    assert_allclose(*gradients, atol=1e-6)


def test_one_long_text_gets_a_batch_to_itself():
    batches = _batches_by_length([[2] * 30_000, *[[2]] * 70], 64, seed=0)
    assert sorted(map(len, batches)) == [1, 6, 64]
    assert sorted(np.concatenate(batches)) == list(range(71))


@pytest.mark.parametrize(
    ("width", "text", "windows"),
    [
        (3, "Not so good", ["not", "not so", "not so good", "so good", "good"]),
        (1, "not good", ["not", "good"]),
        (1, "", [""]),
        (3, "", ["", ""]),
    ],
)
def test_the_windows_and_the_bias_add_up_to_the_score(width, text, windows):
    model = SentenceCNN(width=width, epochs=20).fit(TEXTS, Y)
    table = model.window_scores(text)
    assert table.index.tolist() == windows
    assert_allclose(table.sum() + model.weights_["output.bias"], model.scores([text])[0], atol=1e-5)


def test_a_cnn_file_whose_weights_do_not_fit_is_named(tmp_path):
    path = tmp_path / "model.npz"
    SentenceCNN(epochs=1).fit(TEXTS, Y).save(path)
    record = read_record(path, kind="SentenceCNN", version=1)
    record["learnt.weights_.output.bias"] = np.zeros(7)
    write_record(path, record, kind="SentenceCNN", version=1)
    with pytest.raises(DamagedFileError, match="lacks part"):
        SentenceCNN.load(path)
