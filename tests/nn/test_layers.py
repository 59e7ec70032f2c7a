import copy

import numpy as np
import pytest
from scipy import signal, special

from lecture_lib import nn, optim
from lecture_lib.lm.sampled_softmax import WordScores, full_softmax, rival_chances, sampled_softmax
from lecture_lib.nn.layer import gather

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
    "cnn": lambda: nn.Sequential(nn.Convolution(3, 4), nn.ReLU(), nn.MaxOverTime()),
}


def tied_network():
    embedding = nn.Embedding(6, 3, scale=1)
    return nn.Sequential(embedding, nn.Tanh(), WordScores(embedding, 5))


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
    d_y = np.ones_like(layer.forward(x))
    d_y.flags.writeable = False
    assert d_y.dtype == layer.backward(d_y).dtype == np.float32


def test_an_embedding_sums_the_gradients_of_a_repeated_id():
    assert nn.check_layer(nn.Embedding(4, 2), [[1, 1, 3], [0, 1, 3]])


def test_a_tied_table_is_one_parameter_with_the_gradient_of_both_uses():
    assert len(tied_network().parameters()) == 2
    assert nn.check_layer(tied_network(), [5, 0, 0, 2])


def test_the_check_catches_a_wrong_input_gradient_and_a_wrong_weight_gradient(rng):
    class Slopeless(nn.Tanh):
        def backward(self, d_y):
            return d_y

    class Biased(nn.Linear):
        def backward(self, d_y):
            self.bias.gradient += 1
            return super().backward(d_y)

    assert not nn.check_layer(Slopeless(), rng.normal(size=(2, 3)))
    assert not nn.check_layer(Biased(3, 2), rng.normal(size=(2, 3)))


def test_convolution_is_scipys_valid_correlation(rng):
    layer, x = nn.Convolution(3, 1, width=2), rng.normal(size=(1, 6, 3))
    kernel = layer.filters.weights.value.reshape(2, 3)
    assert layer.forward(x)[0] == pytest.approx(signal.correlate(x[0], kernel, mode="valid"))


def test_padding_never_wins_the_pooling_or_gets_a_gradient():
    layer = nn.MaxOverTime()
    assert layer.forward(np.array([[[-3.0], [-2], [0]]]), lengths=[2]).tolist() == [[-2]]
    assert layer.backward(np.array([[1.0]])).ravel().tolist() == [0, 1, 0]


def test_an_lstm_follows_its_equations(rng):
    layer, x = nn.LSTM(3, 2), rng.normal(size=(4, 1, 3))
    w, u, b = layer.input.weights.value, layer.recurrent.value, layer.input.bias.value
    h = c = np.zeros(2)
    for step in x[:, 0]:
        i, f, o, g = np.split(step @ w + h @ u + b, 4)
        c = special.expit(f) * c + special.expit(i) * np.tanh(g)
        h = special.expit(o) * np.tanh(c)
    assert layer.forward(x)[-1, 0] == pytest.approx(h)


@pytest.mark.parametrize("cell", [nn.RNN, nn.LSTM])
def test_reading_in_two_parts_equals_reading_at_once(cell, rng):
    layer, x = cell(3, 4), rng.normal(size=(6, 2, 3))
    whole = layer.forward(x)
    layer.forward(x[:4])
    assert layer.forward(x[4:], state=layer.state) == pytest.approx(whole[4:])


def test_dropout_zeroes_its_share_and_keeps_the_mean():
    layer = nn.Dropout(0.25)
    layer.set_training(True)
    y = layer.forward(np.ones(100_000))
    assert (np.mean(y == 0), y.mean()) == pytest.approx((0.25, 1), abs=0.01)


def test_cross_entropy_matches_scipy_even_for_huge_scores(rng):
    z, y = 500 * rng.normal(size=(5, 4)), np.array([0, 3, 1, 1, 2])
    found = nn.SoftmaxCrossEntropy().forward(z, y)
    assert found == pytest.approx(-special.log_softmax(z, axis=1)[np.arange(5), y].mean())


def test_cross_entropy_has_the_right_gradient(rng):
    loss, y = nn.SoftmaxCrossEntropy(), np.array([2, 0, 2])

    def gradient(z):
        loss.forward(z, y)
        return loss.backward()

    assert optim.check_gradient(lambda z: loss.forward(z, y), gradient, rng.normal(size=(3, 4)))


def test_sampled_softmax_with_every_word_as_a_rival_is_the_full_softmax(rng):
    full, h, y = tied_network().layers[-1], rng.normal(size=(4, 3)), np.array([0, 4, 4, 2])
    sampled = copy.deepcopy(full)
    (_, expected), (_, found) = gather(full), gather(sampled)
    loss, d_h = sampled_softmax(sampled, h, y, chances=np.ones(5), rng=rng)
    full_loss, full_d_h = full_softmax(full, h, y)
    assert loss == pytest.approx(full_loss)
    assert d_h == pytest.approx(full_d_h)
    assert found == pytest.approx(expected, abs=1e-6)


def test_sampled_softmax_has_no_mean_gradient_at_the_true_distribution(rng):
    output, y = WordScores(nn.Embedding(4, 1), 4), np.repeat(np.arange(4), [4, 3, 2, 1])
    output.bias.value[:] = np.log([0.4, 0.3, 0.2, 0.1])
    for _ in range(2000):
        sampled_softmax(output, np.zeros((10, 1)), y, chances=np.array([1, 0.2, 0.6, 0.3]), rng=rng)
    assert output.bias.gradient / 2000 == pytest.approx(np.zeros(4), abs=0.01)


@pytest.mark.parametrize("n_rivals", [1, 30, 199, 500])
def test_chances_add_up_to_the_number_of_rivals(n_rivals, rng):
    chances = rival_chances(rng.zipf(1.5, 200), n_rivals)
    assert chances.sum() == pytest.approx(min(n_rivals, 200), rel=1e-5)
    assert 0 < chances.min() <= chances.max() <= 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nn.Linear(3, 2).forward(np.ones((2, 6))), r"shape \(…, 3\)"),
        (lambda: nn.LSTM(3, 2).forward(np.ones((2, 3))), "time, batch, 3"),
        (lambda: nn.Embedding(3, 2).forward(np.array([-1])), "from 0 to 2"),
        (lambda: nn.Embedding(3, 2).forward(np.array([0.5])), "whole numbers"),
        (lambda: nn.Convolution(1, 1).forward(np.ones((1, 2, 1))), "Pad"),
        (lambda: nn.MaxOverTime().forward(np.ones((1, 2, 1)), lengths=[0]), "1 or more"),
        (lambda: nn.Dropout(1), "below 1"),
        (lambda: nn.Sequential([nn.Tanh()]), "one by one"),
        (lambda: nn.SoftmaxCrossEntropy().forward(np.ones((2, 3)), [0]), "each label"),
    ],
)
def test_bad_input_is_refused_in_words(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
