import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.stats import wasserstein_distance

from lecture_lib import metrics
from lecture_lib.metrics.mover_score import cheapest_plan

VECTORS = {"a": [1, 0], "b": [3, 4], "c": [0, 2], "opposite": [-1, 0], "unknown": [0, 0]}
BOTH = [metrics.bertscore, metrics.moverscore]


def encoder(text):
    return text.split(), [VECTORS[word] for word in text.split()]


def test_bertscore_averages_each_tokens_best_cosine():
    result = metrics.bertscore("a b", reference="a c", encoder=encoder)
    assert (result.precision, result.recall, result.f1) == pytest.approx((0.9, 0.9, 0.9))
    assert result.similarity.loc["b"].tolist() == pytest.approx([0.6, 0.8])


def test_leaving_words_out_costs_recall_and_not_precision():
    result = metrics.bertscore("a", reference="a c", encoder=encoder)
    assert (result.precision, result.recall) == pytest.approx((1, 0.5))


def test_moverscore_must_move_weight_that_bertscore_lets_pile_up():
    texts = {"hypothesis": "a a a c", "reference": "a c c c", "encoder": encoder}
    assert metrics.bertscore(**texts).f1 == pytest.approx(1)
    result = metrics.moverscore(**texts)
    assert result.distance == pytest.approx(np.sqrt(2) / 2)
    assert result.plan.sum(axis=0).tolist() == pytest.approx([0.25] * 4)


def test_opposite_vectors_give_the_lowest_scores():
    assert metrics.bertscore("a", reference="opposite", encoder=encoder).f1 == 0
    assert metrics.moverscore("a", reference="opposite", encoder=encoder).score == 1 / 3


def test_idf_weights_rare_tokens():
    idf = metrics.token_idf(["a c", "a a", "a"], encoder=encoder)
    assert [idf(token) for token in "abc"] == pytest.approx([0, np.log(4), np.log(2)])
    texts = {"hypothesis": "a b", "reference": "a c", "encoder": encoder, "idf": idf}
    assert metrics.bertscore(**texts).f1 == pytest.approx(0.8)
    assert metrics.moverscore(**texts).distance == pytest.approx(np.sqrt(0.4))


@pytest.mark.parametrize("metric", BOTH)
def test_idf_counted_on_the_one_reference_is_refused(metric):
    idf = metrics.token_idf(["a c"], encoder=encoder)
    with pytest.raises(ValueError, match="reference has an idf of 0"):
        metric("a b", reference="a c", encoder=encoder, idf=idf)


def test_an_empty_text_scores_zero():
    assert metrics.bertscore("", reference="a", encoder=encoder).f1 == 0
    assert metrics.moverscore("a", reference=" ", encoder=encoder).score == 0


@pytest.mark.parametrize("metric", BOTH)
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoder": "bert-base-uncased"}, r"datasets.encoder\(\)"),
        ({"idf": True}, "token_idf"),
        ({"reference": "unknown"}, "vector of zeros"),
        ({"encoder": lambda text: (["a", "b"], [[1, 0]])}, "tokens has 2, vectors has 1"),
    ],
)
def test_bad_input_is_refused(metric, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        metric("a", **{"reference": "a", "encoder": encoder, **options})


def test_transport_on_a_line_equals_scipys_wasserstein_distance(rng):
    x, y = rng.normal(size=30), rng.normal(size=45)
    supply, demand = rng.dirichlet(np.ones(30)), rng.dirichlet(np.ones(45))
    cost = np.abs(x[:, None] - y)
    work = np.sum(cheapest_plan(cost, supply, demand) * cost)
    assert work == pytest.approx(wasserstein_distance(x, y, supply, demand))


def test_transport_of_equal_weights_is_the_best_assignment(rng):
    cost, even = rng.random((40, 40)), np.full(40, 1 / 40)
    best = cost[linear_sum_assignment(cost)].mean()
    assert np.sum(cheapest_plan(cost, even, even) * cost) == pytest.approx(best)


def test_a_plan_moves_all_the_supply_and_meets_all_the_demand(rng):
    for _ in range(60):
        shape = rng.integers(1, 25, size=2)
        cost = rng.random(shape) ** rng.choice([0, 0.2, 1, 8])
        supply, demand = (rng.integers(0, 4, n) + np.eye(n)[-1] for n in shape)
        supply, demand = supply / supply.sum(), demand / demand.sum()
        plan = cheapest_plan(cost, supply, demand)
        assert plan.sum(axis=1) == pytest.approx(supply)
        assert plan.sum(axis=0) == pytest.approx(demand)
