import numpy as np
import pytest

from lecture_lib.classify import Conjoined, JointModel, LogisticRegression
from lecture_lib.classify.conjoined import encode
from lecture_lib.classify.joint_model import _objective
from lecture_lib.optim import DivergenceError, check_gradient

LABELS = ["health", "science", "sports"]
PAIR = {"a": {"x": 1.0}, "b": {"x": 0.0}}


def conjoined(X):
    return [Conjoined({"bias": 1} | {f"x{j}": v for j, v in enumerate(x)}, LABELS) for x in X]


def ragged(rng, n):
    examples = [
        {f"e{i}.{k}": {f"f{j}": rng.normal() for j in rng.choice(6, 3)} for k in range(size)}
        for i, size in enumerate(rng.integers(1, 6, n))
    ]
    return examples, [max(x, key=lambda y: x[y].get("f0", 0) + rng.gumbel()) for x in examples]


@pytest.fixture
def data(rng):
    X = rng.normal(size=(60, 4))
    return X, np.array(LABELS)[(X[:, :3] + rng.normal(size=(60, 3))).argmax(axis=1)]


def test_one_vector_over_conjoined_features_equals_one_vector_per_class(data):
    X, y = data
    per_class = LogisticRegression(l2=0.05).fit(X, y)
    joint = JointModel(l2=0.05).fit(conjoined(X), y)
    weights = [[joint.weight(f"x{j} & y={label}") for j in range(4)] for label in LABELS]
    np.testing.assert_allclose(weights, per_class.weights_, atol=2e-3)
    proba = [list(row.values()) for row in joint.predict_proba(conjoined(X))]
    np.testing.assert_allclose(proba, per_class.predict_proba(X), atol=1e-3)


@pytest.mark.parametrize("optimizer", ["lbfgs", "adagrad"])
def test_the_compact_layout_equals_writing_every_candidate_out(data, optimizer):
    compact, y = conjoined(data[0]), data[1]
    written = [dict(example) for example in compact]
    models = [JointModel(optimizer=optimizer).fit(x, y) for x in (compact, written)]
    scores = [[list(s.values()) for s in m.scores(x)] for m in models for x in (compact, written)]
    for other in scores[1:]:
        np.testing.assert_allclose(other, scores[0], atol=1e-4)


def test_the_compact_layout_has_one_row_per_example(data):
    assert encode(conjoined(data[0]), compact=True)[0].rows.shape == (60, 5)


def test_a_subset_of_the_labels_keeps_its_scores(data):
    examples = conjoined(data[0])
    model = JointModel().fit(examples, data[1])
    (full,) = model.scores(examples[:1])
    (some,) = model.scores([Conjoined(examples[0].features, ["sports", "new"])])
    assert some == pytest.approx({"sports": full["sports"], "new": 0})


@pytest.mark.parametrize("compact", [True, False])
def test_the_gradient_agrees_with_finite_differences(rng, data, compact):
    design, index = encode(conjoined(data[0]) if compact else ragged(rng, 20)[0], compact=compact)
    gold = rng.integers(0, design.sizes)
    assert check_gradient(
        lambda w: _objective(w, design, gold, 0.3)[0],
        lambda w: _objective(w, design, gold, 0.3)[1],
        rng.normal(size=(len(index), design.width)),
    )


def test_three_wins_in_four_give_a_weight_of_log_three():
    model = JointModel(l2=0).fit([PAIR] * 4, ["a", "a", "a", "b"])
    assert model.weight("x") == pytest.approx(np.log(3), abs=1e-4)
    assert model.predict_proba([PAIR]) == [pytest.approx({"a": 0.75, "b": 0.25}, abs=1e-4)]


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_the_unit_of_a_feature_does_not_change_the_unpenalised_fit(rng, unit):
    X = rng.normal(size=(200, 2))
    y = X.sum(axis=1) + rng.normal(size=200) > 0
    examples = [{True: {"a": a * unit, "b": b, "bias": 1}, False: {}} for a, b in X]
    found = [row[True] for row in JointModel(l2=0).fit(examples, y).predict_proba(examples)]
    expected = LogisticRegression(l2=0).fit(X, y).predict_proba(X)[:, 1]
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_lbfgs_warns_when_it_runs_out_of_steps(data, monkeypatch):
    monkeypatch.setattr("lecture_lib.classify.joint_model._STEPS", 2)
    with pytest.warns(UserWarning, match="not settled after 2 steps") as caught:
        JointModel().fit(conjoined(data[0]), data[1])
    assert caught[0].filename == __file__


def test_adagrad_approaches_the_same_penalised_minimum(rng):
    examples, y = ragged(rng, 1024)
    exact = JointModel(l2=0.1).fit(examples, y)
    near = JointModel(l2=0.1, optimizer="adagrad", epochs=40, learning_rate=0.1).fit(examples, y)
    np.testing.assert_allclose(near.weights_, exact.weights_, atol=0.02)


def test_contributions_add_up_to_each_score(rng):
    examples, y = ragged(rng, 30)
    model = JointModel().fit(examples, y)
    for example, scores in zip(examples, model.scores(examples), strict=True):
        totals = model.explain(example).groupby("candidate")["contribution"].sum()
        assert totals.to_dict() == pytest.approx(scores)


def test_on_step_sees_the_history_and_the_loss_falls(data):
    steps = []
    model = JointModel().fit(conjoined(data[0]), data[1], on_step=steps.append)
    assert [[step.epoch, step.loss] for step in steps] == model.history_.to_numpy().tolist()
    assert steps[-1].number == steps[-1].total
    assert np.all(np.diff([np.log(3)] + [step.loss for step in steps]) < 0)


def test_unknown_features_tie_and_the_first_candidate_wins():
    model = JointModel().fit([PAIR], ["a"])
    assert model.predict_proba([{"q": ["new"], "p": []}]) == [{"q": 0.5, "p": 0.5}]
    assert model.predict([{"q": ["new"], "p": []}]) == ["q"]


def test_separable_data_and_huge_scores_stay_finite():
    model = JointModel(l2=0).fit([PAIR], ["a"])
    assert model.predict_proba([{"a": {"x": 1e6}, "b": {}}]) == [{"a": 1.0, "b": 0.0}]


def test_a_repeated_name_counts_twice():
    model = JointModel().fit([PAIR], ["a"])
    assert model.scores([{"a": ["x", "x"]}]) == model.scores([{"a": {"x": 2}}])


@pytest.mark.parametrize("layout", [lambda x: x, dict])
def test_a_saved_model_scores_the_same(data, tmp_path, layout):
    examples = [layout(x) for x in conjoined(data[0])]
    model = JointModel(l2=0.1).fit(examples, data[1])
    model.save(tmp_path / "model.npz")
    again = JointModel.load(tmp_path / "model.npz")
    assert again.scores(examples) == model.scores(examples)
    assert again.history_.equals(model.history_)


@pytest.mark.parametrize(
    ("examples", "y", "message"),
    [
        ([], [], "no examples"),
        (PAIR, ["a"], "list of examples"),
        ([["x"]], ["a"], "Example 0"),
        ([{}], ["a"], "no candidates"),
        ([PAIR], ["c"], "not among its candidates"),
        ([PAIR], ["a", "b"], "lengths differ"),
        ([PAIR], "a", "one label per example"),
        ([{"a": ["x"]}], ["a"], "only one candidate"),
        ([{"a": [], "b": []}], ["a"], "any features"),
        ([{"a": "word", "b": []}], ["a"], "list of names"),
        ([{"a": [1.0], "b": []}], ["a"], "must be a string"),
        ([{"a": {"word": "bank"}, "b": []}], ["a"], "not a number"),
        ([{"a": {"x": np.nan}, "b": []}], ["a"], "finite"),
        ([{"a": {"x": 1e200}, "b": []}], ["a"], "too large"),
        ([Conjoined(["x"], ["a", "a"])], ["a"], "repeats a label"),
    ],
)
@pytest.mark.parametrize("optimizer", ["lbfgs", "adagrad"])
def test_bad_training_data_is_named(examples, y, message, optimizer):
    with pytest.raises((TypeError, ValueError), match=message):
        JointModel(optimizer=optimizer).fit(examples, y)


def test_a_diverging_rate_is_reported_and_leaves_the_model_untrained(data):
    model = JointModel(optimizer="adagrad", learning_rate=1e6)
    with pytest.raises(DivergenceError, match="learning rate"):
        model.fit(conjoined(data[0]), data[1])
    with pytest.raises(ValueError, match="not trained"):
        model.predict([PAIR])
