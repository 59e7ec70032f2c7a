from functools import reduce

import numpy as np
import pytest

from lecture_lib import datasets, nn
from lecture_lib.datasets.checkpoints import Data, Recipe, retrain
from lecture_lib.metrics import attachment_score
from lecture_lib.structure import LinearParser, NeuralParser, ParserState, oracle
from lecture_lib.structure.greedy_parser import SLOTS, slots
from lecture_lib.structure.neural_parser import ParserNetwork

WORDS = [f"She ate rice with {what}".split() for what in ("chopsticks", "beans")] * 2
TAGS = [["PRP", "VBD", "NN", "IN", "NNS"]] * 4
HEADS = [[2, 0, 2, 2, 4], [2, 0, 2, 3, 4]] * 2
every_kind = pytest.mark.parametrize("kind", [LinearParser, NeuralParser])


@pytest.fixture(scope="module", params=[LinearParser, NeuralParser])
def parser(request):
    return request.param().fit(WORDS, TAGS, HEADS, epochs=150)


def test_the_slots_hold_the_outermost_dependent_on_each_side():
    moves = "shift shift shift left left shift right shift right shift shift left"
    state = reduce(ParserState.after, moves.split(), ParserState.start(9))
    in_view = {slot: word for slot, word in zip(SLOTS, slots(state), strict=True) if word >= 0}
    stack = {"s3": 0, "s2.left": 1, "s2": 3, "s2.right": 5, "s1.left": 6, "s1": 7}
    assert in_view == {**stack, "b1": 8, "b2": 9}


def test_it_learns_trees_that_only_a_word_tells_apart(parser):
    assert parser.predict(WORDS, TAGS) == HEADS
    assert parser.predict([[word.upper() for word in WORDS[1]]], TAGS[:1]) == [HEADS[1]]


def test_parsing_together_is_parsing_one_by_one_and_always_gives_a_tree(parser):
    rng = np.random.default_rng(0)
    words = [rng.choice([*WORDS[0], "zzyzx", "猫"], n).tolist() for n in (1, 9, 2, 30, 5)]
    tags = [rng.choice([*TAGS[0], "new"], len(one)).tolist() for one in words]
    tags[0], tags[2] = ["NN"], ["NN", "new"]
    for one, row, heads in zip(words, tags, parser.predict(words, tags), strict=True):
        decisions = parser.explain(one, row)
        assert decisions[-1].state.after("right").heads == heads
        assert len(oracle(heads)) == len(decisions)
        for state, P, _ in decisions:
            assert (P.sum(), np.count_nonzero(P)) == (pytest.approx(1), len(state.allowed()))


def test_it_loads_with_the_same_probabilities(parser, tmp_path):
    parser.save(tmp_path / "parser.npz")
    again = type(parser).load(tmp_path / "parser.npz")
    before, after = (
        [decision.probabilities for decision in one.explain(WORDS[0][::-1], TAGS[0])]
        for one in (parser, again)
    )
    assert np.array_equal(before, after)
    assert (repr(again), again.history_) == (repr(parser), parser.history_)


def test_the_networks_gradient_agrees_with_finite_differences():
    rng = np.random.default_rng(0)
    assert nn.check_layer(ParserNetwork(5, 5, 2, 3, 0, rng), rng.integers(5, size=(4, 10, 2)))


def test_two_states_share_a_linear_feature_only_if_they_share_its_parts():
    parser = LinearParser(conjoined=["s1.word b1.tag"]).fit(WORDS, TAGS, HEADS, epochs=1)
    seen = parser._examples(WORDS, TAGS, HEADS).seen
    parts = np.c_[seen[:, SLOTS.index("s1"), 0], seen[:, SLOTS.index("b1"), 1]]
    features = parser._inputs(seen)
    assert np.array_equal(features[:, -1] == features[:, -1:], (parts == parts[:, None]).all(2))
    assert len(np.unique(features)) == sum(len(np.unique(column)) for column in features.T)


@pytest.mark.parametrize(
    ("words", "tags", "cause"),
    [
        ([], [], "empty"),
        ([[]], [[]], "has 0 words"),
        ([["rice"] * 501], [["NN"] * 501], "1 to 500"),
        (["She ate"], [["PRP", "VBD"]], "list of tokens"),
        ([["She", "ate"]], [["PRP"]], "lengths differ"),
        ([["She", "ate"]], [["PRON", "VERB"]], "never seen in training, such as 'PRON'"),
    ],
)
def test_bad_sentences_are_refused_with_the_cause(parser, words, tags, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        parser.predict(words, tags)


@pytest.mark.parametrize(("tree", "cause"), [([3, 0, 2, 2, 4], "cross"), ([2, 0], "heads has 2")])
def test_a_bad_tree_is_named_and_leaves_the_parser_as_it_was(parser, tree, cause):
    with pytest.raises(ValueError, match=f"In sentence 1: .*{cause}"):
        parser.fit([list("abcde")] * 2, TAGS[:2], [HEADS[0], tree])
    assert parser.predict(WORDS, TAGS) == HEADS


@every_kind
def test_an_untrained_parser_says_so(kind, tmp_path):
    for use in (lambda: kind().predict(WORDS, TAGS), lambda: kind().save(tmp_path / "a.npz")):
        with pytest.raises(ValueError, match="not trained"):
            use()


@pytest.mark.parametrize("conjoined", ["s1.tag s2.tag", ["s1.tag"], ["s1.tag s9.tag"]])
def test_a_bad_template_is_refused(conjoined):
    with pytest.raises((TypeError, ValueError), match="template"):
        LinearParser(conjoined=conjoined)


@every_kind
def test_a_recipe_can_save_it_at_every_step(kind, tmp_path):
    trees = WORDS, TAGS, HEADS
    recipe = Recipe(kind, {}, {"epochs": 2}, lambda: Data(trees, trees))
    model = retrain(recipe, watch=lambda so_far, _: so_far.save(tmp_path / "a.npz", half=True))
    assert len(model.history_.validation_losses) == 2
    assert kind.load(tmp_path / "a.npz").words_ == model.words_


@pytest.mark.parametrize("name", ["neural_parser", "linear_parser"])
def test_a_shipped_parser_attaches_four_words_in_five_on_validation(name):
    held_out = datasets.dependency_treebank().validation
    heads = datasets.pretrained_parser(name).predict(held_out.tokens, held_out.tags)
    assert attachment_score(held_out.heads, heads) > 0.8
