import numpy as np
import pandas as pd
import pytest
from scipy import signal, sparse, special

from lecture_lib import nn

LAYERS = {
    "linear": lambda: nn.Linear(3, 2),
    "tanh": nn.Tanh,
    "relu": nn.ReLU,
    "dropout": lambda: nn.Dropout(0.4),
    "flatten": nn.Flatten,
    "convolution": lambda: nn.Convolution(3, 2, width=2),
    "pooling": nn.MaxOverTime,
    "rnn": lambda: nn.RNN(3, 4),
    "lstm": lambda: nn.LSTM(3, 2),
    "gru": lambda: nn.GRU(3, 2),
    "cnn": lambda: nn.Sequential(nn.Convolution(3, 4), nn.ReLU(), nn.MaxOverTime()),
}


@pytest.mark.parametrize("name", LAYERS)
def test_backward_agrees_with_finite_differences(name, rng):
    layer = LAYERS[name]()
    layer.set_training(True)
    assert nn.check_layer(layer, rng.normal(size=(4, 5, 3)))


@pytest.mark.parametrize("name", LAYERS)
def test_float32_stays_float32_and_arguments_are_left_alone(name, rng):
    layer, x = LAYERS[name](), rng.normal(size=(4, 5, 3)).astype(np.float32)
    layer.set_training(True)
    x.flags.writeable = False
    y = layer(x)
    y.sum().backward()
    assert all(t.value.dtype == t.gradient.dtype == np.float32 for t in y._graph())


@pytest.mark.parametrize("name", LAYERS)
def test_a_layer_keeps_nothing_from_a_call(name, rng):
    layer = LAYERS[name]()
    before = dict(vars(layer))
    layer(rng.normal(size=(4, 5, 3))).sum().backward()
    assert vars(layer) == before


@pytest.mark.parametrize("layer", [nn.Tanh(), nn.Linear(3, 3), nn.RNN(3, 3), nn.LSTM(3, 3)])
def test_a_layer_used_twice_has_the_right_gradient(layer, rng):
    assert nn.check_layer(nn.Sequential(layer, layer), rng.normal(size=(4, 2, 3)))


@pytest.mark.parametrize("kind", [list, np.array, pd.DataFrame, sparse.csr_array, nn.Tensor])
def test_a_linear_layer_takes_any_table_of_numbers(kind):
    layer = nn.Linear(2, 3)
    assert layer(kind([[1, 0], [0, 1]])).value == pytest.approx(layer.weights.value)


def test_an_embedding_sums_the_gradients_of_a_repeated_id():
    assert nn.check_layer(nn.Embedding(4, 2), [[1, 1, 3], [0, 1, 3]])


def test_parameters_are_found_once_wherever_a_layer_keeps_them():
    class Nest(nn.Layer):
        def __init__(self):
            self.w, self.fixed, self.me = nn.Parameter([1.0]), nn.Tensor([1.0]), self
            self.parts = {"deep": [(nn.Linear(1, 1), self.w)], "name": "text"}

        def forward(self, x):
            return x

    assert list(Nest().parameters()) == ["w", "parts.deep.0.0.weights", "parts.deep.0.0.bias"]


def test_the_check_catches_a_wrong_input_gradient_and_a_wrong_weight_gradient(rng):
    slopeless = nn.operation(lambda x: (np.tanh(x), lambda d: d))

    class Biased(nn.Linear):
        def forward(self, x):
            return x @ self.weights + self.bias.value

    assert not nn.check_layer(slopeless, rng.normal(size=(2, 3)))
    assert not nn.check_layer(Biased(3, 2), rng.normal(size=(2, 3)))


def test_the_check_finds_weights_behind_a_function_and_leaves_them_alone(rng):
    layer, x = nn.Linear(3, 2), rng.normal(size=(2, 3))
    before = layer.weights.value
    fivefold = nn.operation(lambda w: (w, lambda d: 5 * d))
    assert not nn.check_layer(lambda x: x @ fivefold(layer.weights), x)
    assert nn.check_layer(layer.forward, x).claimed.size == 6 + 2 + 6
    assert layer.weights.value is before
    assert not layer.weights.gradient.any()


def test_the_check_passes_masks_and_trees_on_as_they_are(rng):
    def attend(z, mask, tree):
        return nn.softmax(z + mask)[tree[1][0]]

    assert nn.check_layer(attend, rng.normal(size=3), np.array([0, 0, -np.inf]), (0, (1, 2)))


def test_convolution_is_scipys_valid_correlation(rng):
    layer, x = nn.Convolution(3, 1, width=2), rng.normal(size=(1, 6, 3))
    kernel = layer.filters.weights.value.reshape(2, 3)
    assert layer(x).value[0] == pytest.approx(signal.correlate(x[0], kernel, mode="valid"))


def test_padding_never_wins_the_pooling_or_gets_a_gradient():
    x = nn.Tensor([[[-3.0], [-2], [0]]])
    y = nn.MaxOverTime()(x, lengths=[2])
    y.backward()
    assert (y.value.tolist(), x.gradient.ravel().tolist()) == ([[-2]], [0, 1, 0])


def test_an_lstm_follows_its_equations(rng):
    layer, x = nn.LSTM(3, 2), rng.normal(size=(4, 1, 3))
    w, u, b = layer.W.value, layer.U.value, layer.b.value
    h = c = np.zeros(2)
    for step in x[:, 0]:
        i, f, o, g = np.split(step @ w + h @ u + b, 4)
        c = special.expit(f) * c + special.expit(i) * np.tanh(g)
        h = special.expit(o) * np.tanh(c)
    assert layer(x).value[-1, 0] == pytest.approx(h)


def test_a_gru_follows_its_equations(rng):
    layer, x, h = nn.GRU(3, 4), rng.normal(size=(5, 1, 3)), np.zeros(4)
    for parameter in layer.parameters().values():
        parameter.value[...] = rng.normal(size=parameter.shape)
    R, b_r, Z, b_z, G, b_g = (parameter.value for parameter in layer.parameters().values())
    for (step,) in x:
        r = special.expit(step @ R[:3] + h @ R[3:] + b_r)
        z = special.expit(step @ Z[:3] + h @ Z[3:] + b_z)
        h = h + (1 - z) * (np.tanh(step @ G[:3] + (r * h) @ G[3:] + b_g) - h)
    assert layer(x).value[-1, 0] == pytest.approx(h)


@pytest.mark.parametrize("cell", [nn.RNN, nn.LSTM, nn.GRU])
def test_reading_in_two_parts_equals_reading_at_once(cell, rng):
    layer, x = cell(3, 4), rng.normal(size=(6, 2, 3))

    def in_two_parts(x):
        return layer(x[4:], state=layer.read(x[:4])[1])

    assert in_two_parts(x).value == pytest.approx(layer(x).value[4:])
    assert nn.check_layer(in_two_parts, x)


def test_dropout_zeroes_its_share_and_keeps_the_mean():
    layer = nn.Dropout(0.25)
    layer.set_training(True)
    y = layer(np.ones(100_000)).value
    assert (np.mean(y == 0), y.mean()) == pytest.approx((0.25, 1), abs=0.01)


def test_cross_entropy_matches_scipy_even_for_huge_scores(rng):
    z, y = 500 * rng.normal(size=(5, 4)), np.array([0, 3, 1, 1, 2])
    expected = -special.log_softmax(z, axis=1)[np.arange(5), y].mean()
    assert float(nn.cross_entropy(z, y)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nn.Linear(3, 2)(np.ones((2, 6))), r"\(2, 6\) and \(3, 2\)"),
        (lambda: nn.LSTM(3, 2)(np.ones((2, 3))), "time, batch, 3"),
        (lambda: nn.Embedding(3, 2)(np.array([-1])), "from 0 to 2"),
        (lambda: nn.Embedding(3, 2)(np.array([0.5])), "whole numbers"),
        (lambda: nn.Convolution(1, 1)(np.ones((1, 2, 1))), "Pad"),
        (lambda: nn.MaxOverTime()(np.ones((1, 2, 1)), lengths=[0]), "1 or more"),
        (lambda: nn.Sequential(nn.Tanh), "such as Tanh"),
        (lambda: nn.Dropout(1), "below 1"),
        (lambda: nn.Sequential([nn.Tanh()]), "one by one"),
        (lambda: nn.cross_entropy(np.ones((2, 3)), [0]), "each label"),
    ],
)
def test_bad_input_is_refused_in_words(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
