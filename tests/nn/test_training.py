import numpy as np
import pytest

from lecture_lib import nn, optim


class Slope:
    """One weight whose gradient is always the same, so that every step can be worked by hand."""

    def __init__(self, gradient=1.0):
        self.network, self.gradient = nn.Linear(1, 1, scale=0), gradient
        self.modes = []

    @property
    def weight(self):
        return self.network.weights.value.item()

    def loss(self, _):
        self.modes.append(self.network.training)
        return nn.operation(lambda w: (w.item(), lambda _: [[self.gradient]]))(self.network.weights)

    def train(self, **options):
        options = {"optimizer": optim.SGD(1), **options}
        return nn.train(self.network, self.loss, lambda: [0, 1], **options)


def test_each_step_starts_from_a_zero_gradient_and_is_reported():
    slope, steps = Slope(), []
    history = slope.train(epochs=2, validate=lambda: slope.weight, on_step=steps.append)
    assert steps == [
        optim.Step(1, 4, 0, 1),
        optim.Step(2, 4, -1, 1, -2),
        optim.Step(3, 4, -2, 2),
        optim.Step(4, 4, -3, 2, -4),
    ]
    assert history == nn.History([0, -1, -2, -3], [-2, -4], 2)


def test_clipping_shortens_each_step():
    slope = Slope(gradient=100)
    slope.train(clip=0.5)
    assert slope.weight == pytest.approx(-1)


def test_cooldown_lowers_the_rate_in_a_line_and_gives_the_optimiser_back_as_it_was():
    slope, optimizer = Slope(), optim.SGD(1)
    slope.train(epochs=4, cooldown=0.5, optimizer=optimizer)
    assert slope.weight == -(5 + 0.75 + 0.5 + 0.25)
    assert optimizer.learning_rate == 1


def test_early_stopping_waits_its_patience_and_keeps_the_best_epoch():
    slope = Slope()
    history = slope.train(epochs=50, validate=lambda: abs(slope.weight + 4), patience=2)
    assert (history.validation_losses, history.best_epoch, slope.weight) == ([2, 0, 2, 4], 2, -4)


def test_dropout_is_on_for_steps_and_off_for_everything_else():
    slope, seen = Slope(), []

    def look(*_):
        seen.append(slope.network.training)
        return 0.0

    slope.train(validate=look, on_step=look)
    assert (slope.modes, seen, slope.network.training) == ([True] * 2, [False] * 3, False)


def test_an_interrupt_in_mid_step_reaches_the_caller_and_leaves_dropout_off():
    class Impatient(Slope):
        def loss(self, batch):
            if self.weight == -3:
                raise KeyboardInterrupt
            return super().loss(batch)

    slope = Impatient()
    with pytest.raises(KeyboardInterrupt):
        slope.train(epochs=9, validate=lambda: 1.0)
    assert slope.network.training is False


@pytest.mark.parametrize("clip", [None, 1])
def test_a_gradient_that_is_not_finite_is_reported_and_never_applied(clip):
    slope = Slope(gradient=np.nan)
    with pytest.raises(optim.DivergenceError, match="learning rate"):
        slope.train(clip=clip)
    assert slope.weight == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"patience": 1}, "needs validation"),
        ({"optimizer": "adam"}, "such as Adam"),
        ({"epochs": 0}, "at least 1"),
        ({"clip": 0}, "above 0"),
        ({"on_step": True}, "function"),
        ({"validate": lambda: None}, "must return a loss"),
        ({"validate": lambda: np.inf}, "diverged"),
    ],
)
def test_bad_settings_are_refused_in_words(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Slope().train(**options)


def test_the_history_has_a_row_for_each_epoch_that_ran():
    slope = Slope()
    history = slope.train(epochs=9, validate=lambda: -slope.weight, patience=1)
    rows = {"epoch": [1, 2], "loss": [-0.5, -2.5], "validation_loss": [2, 4]}
    assert history.by_epoch().to_dict("list") == rows


@pytest.mark.parametrize(
    ("loss", "message"),
    [
        (lambda y: float(y), "must return a Tensor"),
        (lambda y: nn.Tensor(y.value) ** 2, "nothing would be learnt"),
        (lambda y: nn.Linear(1, 1)(y), "cannot reach it"),
        (lambda y: nn.Dropout(0.5)(y), "Dropout was made"),
        (lambda y: y * 0 * np.inf, "before any step"),
        (lambda y: nn.stack([y, y]), r"\.sum\(\) or \.mean\(\)"),
    ],
)
def test_a_loss_that_cannot_teach_the_network_is_refused(loss, message):
    network = nn.Linear(1, 1)
    with pytest.raises((TypeError, ValueError), match=message):
        nn.train(network, lambda x: loss(network(x)), [[1.0]], optimizer=optim.SGD())


def test_a_students_own_gated_cell_learns_to_remember(rng):
    class Remember(nn.Layer):
        def __init__(self):
            self.parts = {name: nn.Linear(5, 4, seed=rng) for name in ("gate", "new")}
            self.out = nn.Parameter(rng.normal(size=(4, 2)))

        def forward(self, xs):
            h = np.zeros((xs.shape[1], 4))
            for x in xs:
                both = nn.concatenate([x, h], axis=1)
                gate = nn.sigmoid(self.parts["gate"](both))
                h = gate * h + (1 - gate) * nn.tanh(self.parts["new"](both))
            return h @ self.out

    xs, network = rng.choice([-1.0, 1.0], (6, 64, 1)), Remember()
    first = (xs[0, :, 0] > 0).astype(int)

    def loss(batch):
        return nn.cross_entropy(network(batch), first)

    nn.train(network, loss, [xs], optimizer=optim.Adam(0.1), epochs=100)
    assert (network(xs).value.argmax(axis=1) == first).all()


class Pair(nn.Layer):
    def __init__(self, second):
        self.first = nn.Linear(2, 2)
        self.second = second(self.first)

    def forward(self, x):
        other = self.second(x) if callable(self.second) else x @ self.second
        return (self.first(x) + other).sum()

    def train(self):
        return nn.train(self, self, [[1.0, 2.0]], optimizer=optim.SGD())


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (lambda first: first.weights.T, "second was worked out once"),
        (lambda first: nn.Linear(2, 2), "first.weights and second.weights start alike"),
    ],
)
def test_a_part_that_could_never_learn_its_own_weights_is_named(second, message):
    with pytest.raises(ValueError, match=message):
        Pair(second).train()


def test_a_tensor_that_may_be_meant_as_a_weight_is_named():
    with pytest.warns(UserWarning, match="second is a Tensor, so it is not trained"):
        Pair(lambda first: nn.Tensor(np.eye(2))).train()


def test_layers_that_start_alike_but_play_different_parts_are_trained():
    network = Pair(lambda first: nn.Sequential(nn.Linear(2, 2), nn.tanh))
    network.train()
    assert (network.first.weights != network.second.layers[0].weights).all()
