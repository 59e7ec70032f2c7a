from functools import reduce
from itertools import combinations, product

import pandas as pd
import pytest

from lecture_lib import datasets
from lecture_lib.datasets.dependency_treebank import parse
from lecture_lib.metrics import attachment_score
from lecture_lib.structure import ParserState, oracle


def rebuilt(heads):
    return reduce(ParserState.after, oracle(heads), ParserState.start(len(heads)))


def every_ending(state):
    if not state.allowed():
        return {tuple(state.heads)}
    return set().union(*(every_ending(state.after(move)) for move in state.allowed()))


def is_projective_tree(heads):
    above = range(1, len(heads) + 1)
    for _ in heads:
        above = [word and heads[word - 1] for word in above]
    spans = sorted(sorted(arc) for arc in enumerate(heads, 1))
    cross = any(a < c < b < d for (a, b), (c, d) in combinations(spans, 2))
    return heads.count(0) == 1 and not any(above) and not cross


def test_the_oracle_rebuilds_every_tree_of_the_treebank():
    trees = pd.concat(vars(datasets.dependency_treebank()).values()).heads.tolist()
    assert len(trees) == 3914
    assert [rebuilt(heads).heads for heads in trees] == trees


@pytest.mark.parametrize(("n", "count"), [(1, 1), (2, 2), (3, 7), (4, 30), (5, 143)])
def test_the_moves_build_all_projective_trees_and_the_oracle_refuses_all_else(n, count):
    lists = set(product(range(n + 1), repeat=n))
    trees = set(filter(is_projective_tree, lists))
    assert len(trees) == count  # C(3n − 2, n − 1) / n
    assert every_ending(ParserState.start(n)) == trees
    for heads in trees:
        assert (tuple(rebuilt(heads).heads), len(oracle(heads))) == (heads, 2 * n)
    for heads in lists - trees:
        with pytest.raises(ValueError, match=r"cross|circle|Exactly one"):
            oracle(heads)


@pytest.mark.parametrize(
    ("heads", "cause"),
    [
        ([], "empty"),
        ([3, 0], "from 1 to 2"),
        ([-1, 0], "from 1 to 2"),
        ([0, 0], "2 do"),
        ([0, 3, 2], "circle"),
        ([3, 0, 2], "cross"),
        (["2", "0"], "whole numbers"),
    ],
)
def test_what_is_no_tree_is_refused_with_the_cause(heads, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        oracle(heads)


def test_a_move_that_is_not_allowed_is_refused_with_those_that_are():
    with pytest.raises(ValueError, match=r"'left' is not allowed.*'shift'"):
        ParserState.start(2).after("shift").after("left")
    with pytest.raises(ValueError, match="finished"):
        rebuilt([0]).after("shift")


def test_the_attachment_score_counts_words_and_not_sentences():
    assert attachment_score([[0], [2, 0, 2]], [[0], [0, 1, 2]]) == 2 / 4


@pytest.mark.parametrize(
    ("truth", "guess", "cause"),
    [
        ([], [], "empty"),
        ([2, 0], [2, 0], "one for each word of a sentence"),
        ([[0]], [[0], [0]], "lengths differ"),
        ([[0], [2, 0]], [[2, 0], [0]], r"predicted_heads\[0\] has 2"),
        ([[2, 0]], [[1, -1]], "numbered from 1"),
        ([[2, 0]], [[2, None]], "whole numbers"),
    ],
)
def test_heads_that_do_not_line_up_are_not_scored(truth, guess, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        attachment_score(truth, guess)


def test_the_trees_have_the_taggers_sentences_in_the_taggers_splits():
    tagged = datasets.parts_of_speech()
    for name, part in vars(datasets.dependency_treebank()).items():
        assert part.drop(columns="heads").equals(getattr(tagged, name))


def test_a_blank_line_ends_a_sentence_and_escapes_are_undone(tmp_path):
    (folder := tmp_path / "dependency_treebank").mkdir()
    (folder / "a.dp").write_text("\n-LRB-\t-LRB-\t2\n1\\/2\tCD\t0\n\nGo\tVB\t0\n\n")
    assert parse(tmp_path)["sentences"] == [
        ["a", "( 1/2", "-LRB- CD", [2, 0]],
        ["a", "Go", "VB", [0]],
    ]
