"""The drawings of automatic differentiation show the numbers that calculus gives."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from lecture_lib import explore, nn, plots
from lecture_lib.explore.shared_weight import unrolled
from tests.explore.looks import faults
from tests.explore.written import written


def test_each_step_back_multiplies_what_arrived_by_a_slope():
    graph = explore.computation_graph()
    graph.set(w=0.5, x=2.0, b=-1.0, y=1.5)  # so a = h = 0, and e = −1.5
    for step, sums in {
        5: ["L = e² = (−1.50)² = 2.25"],
        7: ["1.00 × (−3.00) = −3.00"],
        8: ["(−3.00) × 1.00 = −3.00", "(−3.00) × (−1.00) = 3.00"],
        9: ["∂L/∂a = ∂L/∂h × slope = (−3.00) × 1.00 = −3.00"],
        11: ["(−3.00) × 2.00 = −6.00", "(−3.00) × 0.50 = −1.50"],
    }.items():
        graph.set(step=step)
        assert all(line in graph.text() for line in sums), graph.text()


def test_every_step_but_the_first_adds_numbers_to_the_graph():
    graph, counts = explore.computation_graph(), []
    graph.press("Rewind")
    for _ in range(12):
        counts.append(len(written(graph)))
        assert not faults(graph)
        graph.press("Next")
    # A value a step; then ∂L/∂L; then a slope and a gradient for each input of an operation.
    assert np.diff(counts).tolist() == [1, 1, 1, 1, 1, 1, 2, 4, 2, 4, 4]


def test_dragging_an_input_to_zero_starves_its_weight():
    graph = explore.computation_graph()
    start = graph.values()
    graph.drag("x", *np.mean(graph.handles["x"].points, axis=0))
    assert graph.values() == {**start, "x": 0}
    assert "× 0.00 = 0.00" in graph.text()


def test_a_saturated_tanh_lets_almost_nothing_back():
    graph = explore.computation_graph()
    graph.press("Sure and wrong")
    graph.set(step=9)
    assert "(−4.00) × 0.00 = −0.01" in graph.text()  # 1 − tanh² 3.5 is 0.0036


@pytest.mark.parametrize("u", [0, 0.8, 1.4, 2])
def test_the_parts_of_a_shared_weights_gradient_add_up_to_its_slope(u):
    def loss(u):
        return (np.tanh(u * np.tanh(u * np.tanh(1 - u / 2))) - 0.7) ** 2

    _, found, parts = unrolled(u)
    assert found == pytest.approx(loss(u))
    assert sum(parts) == pytest.approx((loss(u + 1e-6) - loss(u - 1e-6)) / 2e-6, abs=1e-6)


def test_overwriting_turns_the_gradient_round():
    shared = explore.shared_weight()
    assert shared.text().count("−0.40") == 2
    shared.press("Overwrite")
    assert shared.text().count("−0.40") == shared.text().count("0.13") == 1


def test_a_gru_is_drawn_on_given_axes_and_its_inputs_are_checked():
    figure, gru = Figure(), nn.GRU(2, 20)
    assert plots.gru_step(gru, [1, 2], np.ones(20), ax=figure.subplots()) is figure
    with pytest.raises(ValueError, match="need 2 and 20 numbers, but have 2 and 3"):
        plots.gru_step(gru, [1, 2], np.ones(3))
    with pytest.raises(TypeError, match=r"must be an nn\.GRU"):
        plots.gru_step(nn.RNN(2, 3), [1, 2], np.ones(3))
