import numpy as np
import pandas as pd
import pytest
from scipy.spatial import distance
from scipy.stats import spearmanr

from lecture_lib.embeddings import WordVectors, pair_cosines, score_analogies, score_similarity

WORDS = [f"w{i}" for i in range(21)]
PAIRS = pd.DataFrame({"first": "W0", "second": WORDS[1:], "rating": np.arange(20) // 2})


def test_systems_are_scored_on_the_pairs_they_share_as_scipy_would(rng):
    table = rng.normal(size=(21, 4))
    systems = {"all": WordVectors(WORDS, table), "some": WordVectors(WORDS[:16], table[:16])}
    cosines = 1 - distance.cdist(table[:1], table[1:16], "cosine")[0]
    found = score_similarity(systems, PAIRS)
    assert found.spearman.tolist() == pytest.approx([spearmanr(PAIRS.rating[:15], cosines)[0]] * 2)
    assert found.pairs.tolist() == [15, 15]
    assert found.coverage.tolist() == [1, 0.75]
    assert ((found.low < found.spearman) & (found.spearman < found.high)).all()
    assert list(PAIRS) == ["first", "second", "rating"]


def test_scoring_many_analogies_at_once_equals_asking_them_one_by_one(rng):
    vectors = WordVectors(WORDS, rng.normal(size=(21, 4)))
    asked = [rng.choice(WORDS, 4, replace=False).tolist() for _ in range(450)]
    expected = [vectors.analogy(a, b, c).index[0] == d for a, b, c, d in asked]
    found = score_analogies({"ours": vectors}, pd.DataFrame(asked, columns=list("abcd")))
    assert found.ours.tolist() == expected
    assert any(expected)


def test_systems_choose_among_the_words_they_share_and_given_words_can_be_allowed():
    words = ["owl", "owls", "cat", "cats", "kittens"]
    table = [[5, 0, 0], [5, 0, 1], [0, 5, 0], [0, 5, 4], [0, 5, 1]]
    large, small = WordVectors(words, table), WordVectors(words[:4], table[:4])
    asked = pd.DataFrame([["Owl", "owls", "cat", "Cats"], words[1:]], columns=list("abcd"))
    assert not score_analogies({"large": large}, asked).large[0]
    both = {"large": large, "small": small}
    assert score_analogies(both, asked).large.tolist() == [True]
    assert score_analogies(both, asked, exclude_given=False).large.tolist() == [False]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda v: pair_cosines(v, PAIRS), "map names"),
        (lambda v: pair_cosines({"rating": v}, PAIRS), "Rename"),
        (lambda v: pair_cosines({"ours": v}, PAIRS[5:]), "No row"),
        (lambda v: pair_cosines({"ours": v}, PAIRS.assign(first=None)), "'first' must hold str"),
        (lambda v: score_similarity({"ours": v}, PAIRS[["first", "second"]]), "lacks 'rating'"),
        (lambda v: score_analogies({"ours": v}, [WORDS[:4]]), "DataFrame"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(WordVectors(WORDS[:3], np.eye(3)))
