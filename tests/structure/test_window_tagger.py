from itertools import product

import numpy as np
import pandas as pd
import pytest

from lecture_lib import datasets, metrics, nn
from lecture_lib.structure import WindowTagger

# Only the tag before says which tag is due, once the first word is out of the window.
WORDS = [["a"] * n for n in (1, 6, 7, 8, 9)]
TAGS = [["BI"[t % 2] for t in range(len(words))] for words in WORDS]
LONG = [["a"] * 15]


def fitted(**options):
    return WindowTagger(window=3, size=4, hidden=8, **options).fit(WORDS * 9, TAGS * 9, epochs=20)


@pytest.fixture(scope="module")
def crf():
    return fitted()


def test_only_the_crf_carries_a_pattern_beyond_the_window(crf):
    assert crf.predict(LONG) == [list("BIBIBIBIBIBIBIB")]
    assert len(set(fitted(crf=False).predict(LONG)[0][1:-1])) == 1


@pytest.mark.parametrize("with_crf", [True, False])
def test_the_loss_is_minus_log_of_a_probability_that_sums_to_one_over_all_paths(with_crf):
    model = WindowTagger(crf=with_crf, size=2, hidden=3).fit(WORDS, TAGS, epochs=1)
    ids = np.random.default_rng(0).integers(7, size=(1, 3, 4))
    losses = [float(model.network_.loss(ids, np.array([y]))) for y in product((0, 1), repeat=3)]
    assert np.exp(-np.array(losses)).sum() == pytest.approx(1, abs=1e-5)
    assert nn.check_layer(model.network_.loss, ids, np.array([[0, 1, 1]]))


def test_a_word_is_seen_only_from_within_the_window(crf):
    before, after = crf.emissions([["a"] * 7, [*"aaa", "Zebra", *"aaa"]])
    assert (np.abs(before - after).max(axis=1) > 1e-5).tolist() == [0, 0, 1, 1, 1, 0, 0]


def test_empty_sentences_and_unknown_words_keep_their_places(crf):
    sentences = [[], [("猫", "??"), "zzz"], ["a"], []]
    assert [len(tags) for tags in crf.predict(sentences)] == [0, 2, 1, 0]
    assert crf.predict_proba(sentences).sum(axis=1).tolist() == pytest.approx([1, 1, 1])
    assert crf.predict([]) == []


def test_a_saved_model_gives_the_same_scores(crf, tmp_path):
    crf.save(tmp_path / "model.npz")
    again = WindowTagger.load(tmp_path / "model.npz")
    assert np.array_equal(again.emissions(LONG), crf.emissions(LONG))
    assert again.transitions_.equals(crf.transitions_)


def test_a_fit_that_fails_leaves_the_model_as_it_was(crf):
    before = crf.predict(LONG)
    with pytest.raises(ValueError, match="tags that training has not"):
        crf.fit([["x"]], [["X"]], validation=([["x"]], [["Y"]]))
    assert crf.predict(LONG) == before


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda m: m.fit([[]], [[]]), "empty"),
        (lambda m: m.fit([["a", "b"]], [["B"]]), "lengths differ"),
        (lambda m: m.fit([["a"]] * 301, [[str(n)] for n in range(301)]), "301 different tags"),
        (lambda m: m.predict(["a sentence"]), "list of tokens"),
        (lambda m: m.predict([[("a", "DT", "B-NP")]]), "part of speech"),
        (lambda m: m.predict([pd.DataFrame({"token": ["a", "b"]})]), "got a table"),
        (lambda m: m.fit([["a"]], [pd.DataFrame({"tag": ["O"]})]), "got a table"),
        (lambda m: m.predict([["a"] * 2001]), "limit is 2,000"),
        (lambda _: WindowTagger().predict(LONG), "not trained"),
        (lambda _: WindowTagger(window=4), "odd"),
        (lambda _: datasets.pretrained_chunker("lstm"), "'crf', 'window'"),
    ],
)
def test_bad_input_is_refused_with_the_cause(crf, call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call(crf)


def test_the_corpus_has_its_published_size_and_baseline():
    data = datasets.chunks()
    parts = data.train, data.validation
    assert (sum(map(len, parts)), len(data.test)) == (8936, 2012)
    assert sum(part.tokens.map(len).sum() for part in parts) == 211_727
    pairs = [part[["with_pos", "tags"]].explode(["with_pos", "tags"]) for part in parts]
    counts = [one.groupby([one.with_pos.str[1], "tags"]).size() for one in pairs]
    commonest = counts[0].add(counts[1], fill_value=0).unstack().idxmax(axis=1).to_dict()
    guess = [[commonest[pos] for _, pos in sentence] for sentence in data.test.with_pos]
    assert round(100 * metrics.span_f1(data.test.tags, guess), 2) == 77.07  # by conlleval, in 2000


def test_the_shipped_crf_beats_the_same_network_without_it_on_validation():
    held_out = datasets.chunks().validation
    crf, window = (
        metrics.span_f1(held_out.tags, datasets.pretrained_chunker(name).predict(held_out.with_pos))
        for name in ("crf", "window")
    )
    assert crf > window > 0.92
