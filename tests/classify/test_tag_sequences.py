"""A Tagger that chooses whole sequences."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from lecture_lib import classify, text

WORDS = [["go", "a", "a", "a"], ["a", "a", "go"], [], ["go", "a", "a", "a", "a"]]
TAGS = [list("OBIB"), list("BIO"), [], list("OBIBI")]
SENTENCE = ["go", "a", "a", "new", "a"]


@pytest.fixture(scope="module")
def tagger():
    return classify.Tagger(templates=["word"], decoding="viterbi").fit(WORDS * 5, TAGS * 5)


def chance(tagger, path):
    """The product of P(tag | word, the tag before), asked of the classifier one at a time."""
    total = 1
    for t, tag in enumerate(path):
        features = text.position_features(SENTENCE, t, templates=["word"])
        features += [f"previous tag={path[t - 1]}"] if t else []
        total *= tagger.model.predict_proba([classify.Conjoined(features, ["B", "I", "O"])])[0][tag]
    return total


def test_it_finds_the_likeliest_sequence_and_sums_over_all_for_each_tags_chance(tagger):
    chances = {path: chance(tagger, path) for path in product("BIO", repeat=5)}
    assert tagger.predict([SENTENCE]) == [list(max(chances, key=chances.get))]
    expected = [[sum(p for y, p in chances.items() if y[t] == j) for j in "BIO"] for t in range(5)]
    assert tagger.predict_proba([SENTENCE]).to_numpy() == pytest.approx(np.array(expected))


def test_it_learns_a_pattern_that_independent_choices_cannot(tagger):
    assert tagger.predict(WORDS) == TAGS
    assert classify.Tagger(templates=["word"]).fit(WORDS * 5, TAGS * 5).predict(WORDS) != TAGS


def test_tables_empty_input_and_explanations_work_as_without_it(tagger):
    table = pd.DataFrame({"sentence": [0] * 4 + [1] * 3, "token": WORDS[0] + WORDS[1]})
    assert tagger.predict(table) == TAGS[0] + TAGS[1]
    assert (tagger.predict([]), tagger.predict([[]])) == ([], [[]])
    assert tagger.explain(WORDS[0], 2).index.tolist() == ["bias", "word=a", "previous tag=B"]


def test_an_unknown_decoding_gets_the_choices():
    with pytest.raises(ValueError, match="'independent', 'viterbi'"):
        classify.Tagger(decoding="beam")
