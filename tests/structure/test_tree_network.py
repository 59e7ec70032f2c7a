import numpy as np
import pytest

from lecture_lib import nn
from lecture_lib.probability import softmax
from lecture_lib.structure import TreeNetwork, leaves, read_brackets, subtrees, write_brackets
from lecture_lib.structure.tree_network import _forest, _table

TREES = [("not", "good"), ("not", ("not", "good")), "good"]
LABELS = [[None, "+", "-"], [None, None, "+", "-", "+"], ["+"]]


def random_tree(words, rng):
    if words == 1:
        return str(rng.choice(["not", "good"]))
    left = rng.integers(1, words)
    return random_tree(left, rng), random_tree(words - left, rng)


@pytest.fixture(scope="module")
def forest():
    rng = np.random.default_rng(0)
    return [random_tree(words, rng) for words in rng.integers(1, 12, size=70)]


@pytest.fixture(scope="module")
def model():
    return TreeNetwork(size=6).fit(TREES, LABELS, epochs=150, learning_rate=0.03)


def test_brackets_are_read_back_as_they_were_written(forest):
    assert [read_brackets(write_brackets(tree)) for tree in forest] == forest
    assert read_brackets("((a)) b (c d) e") == ("a", ("b", (("c", "d"), "e")))
    assert all(len(subtrees(tree)) == 2 * len(leaves(tree)) - 1 for tree in forest)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "needs a word"),
        ("a ()", "needs a word"),
        ("(a b", "never closed"),
        ("a) (b", "never opened"),
        ("a " * 301, "at most 300"),
    ],
)
def test_bad_brackets_are_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_brackets(text)


def test_batching_by_height_gives_what_recursion_does(model, forest):
    E, W, b, U, c = (getattr(model.network, name).value for name in "EWbUc")

    def h(tree):
        if isinstance(tree, str):
            return E[model.words_[tree]]
        return np.tanh(np.concatenate([h(tree[0]), h(tree[1])]) @ W + b)

    found = zip(forest, model.vectors(forest), model.predict_proba(forest), strict=True)
    for tree, vectors, P in found:
        expected = np.array([h(node) for node in subtrees(tree)])
        np.testing.assert_allclose(vectors, expected, atol=1e-4)
        np.testing.assert_allclose(P, softmax(expected @ U + c), atol=1e-3)


def test_the_gradient_through_a_batch_agrees_with_finite_differences(model):
    trees = [*TREES, (("not", "good"), ("good", "not"))]
    batch = _forest([_table(tree, model.words_, False) for tree in trees])
    assert [len(level) for level in batch.levels] == [4, 2]
    assert "gradient agrees" in repr(nn.check_layer(lambda _: model.network(batch), 0))


def test_it_learns_its_labels_and_ignores_capitals(model):
    assert [labels[-1] for labels in model.predict(TREES)] == ["-", "+", "+"]
    assert model.predict([("NOT", "Good")]) == model.predict([("not", "good")])


def test_the_validation_loss_is_the_mean_over_labelled_nodes():
    steps = []
    model = TreeNetwork(dropout=0.5).fit(
        TREES, LABELS, validation=(TREES * 30, LABELS * 30), epochs=1, on_step=steps.append
    )
    surprises = [
        -np.log(row[model.classes_.index(label)])
        for P, labels in zip(model.predict_proba(TREES), LABELS, strict=True)
        for row, label in zip(P, labels, strict=True)
        if label
    ]
    assert steps[-1].validation_loss == pytest.approx(np.mean(surprises), rel=1e-5)


def test_a_seed_fixes_the_result():
    a, b, c = (TreeNetwork(seed=s).fit(TREES, LABELS).vectors(TREES)[0] for s in (0, 0, 1))
    assert np.array_equal(a, b)
    assert not np.allclose(a, c)


def test_unknown_words_are_read_only_if_training_met_rare_ones(model):
    with pytest.raises(ValueError, match="does not know the word 'fine'"):
        model.predict([("not", "fine")])
    shared = TreeNetwork(min_count=2).fit([*TREES, "rare"], [*LABELS, ["-"]])
    assert np.array_equal(*shared.vectors(["rare", "fine"]))


def test_the_tallest_tree_allowed_is_read(model):
    tallest = read_brackets("not " * 299 + "good")
    assert len(model.predict([tallest])[0]) == 599
    with pytest.raises(ValueError, match="at most 300"):
        model.predict([("not", tallest)])


@pytest.mark.parametrize(
    ("trees", "cause"),
    [
        ([], "empty"),
        (("not", "good"), "Put it in a list"),
        (["not good"], "read_brackets"),
        ([("not", "not", "good")], "tuple of two"),
    ],
)
def test_bad_trees_are_named(model, trees, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        model.predict(trees)


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [
        (LABELS[:2], {}, "lengths differ"),
        (["-", "+", "+"], {}, "one for each node"),
        ([["-"], *LABELS[1:]], {}, "3 nodes and 1 labels"),
        ([*LABELS[:2], [None]], {}, "no label"),
        ([*LABELS[:2], [1]], {}, "string or None"),
        (LABELS, {"validation": (["good"], [["?"]])}, "not among"),
        (LABELS, {"validation": TREES}, r"\(trees, labels\)"),
    ],
)
def test_bad_labels_are_named(labels, options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        TreeNetwork().fit(TREES, labels, **options)


def test_a_saved_model_predicts_the_same(model, forest, tmp_path):
    model.save(tmp_path / "tree.npz")
    loaded = TreeNetwork.load(tmp_path / "tree.npz")
    assert np.array_equal(*(np.vstack(m.predict_proba(forest)) for m in (model, loaded)))


def test_an_untrained_model_says_so(tmp_path):
    with pytest.raises(ValueError, match="Call fit"):
        TreeNetwork().predict(TREES)
    with pytest.raises(ValueError, match="Call fit"):
        TreeNetwork().save(tmp_path / "tree.npz")
