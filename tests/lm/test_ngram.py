from collections import Counter

import numpy as np
import pytest

from lecture_lib import lm, text

OWLS = [s.split() for s in ["owls hunt mice", "owls hunt", "cats hunt mice", "cats nap"]]
BIGRAM = lm.NGramModel(2).fit(OWLS)


def test_perplexity_counts_the_end_symbol_but_not_the_start():
    test = [["owls", "hunt", "mice"]]
    assert lm.sentence_log_probs(BIGRAM, test * 2) == pytest.approx(np.log([1 / 3, 1 / 3]))
    assert lm.cross_entropy(BIGRAM, test) == pytest.approx(np.log2(3) / 4)
    assert lm.perplexity(BIGRAM, test) == pytest.approx(3**0.25)


def test_a_long_sentence_does_not_underflow():
    model = lm.NGramModel(1).fit([["a", "b", "c"]])
    assert lm.perplexity(model, [["a"] * 5000]) == pytest.approx(4)


def test_surprise_marks_impossible_and_unknown_words():
    table = lm.surprise(BIGRAM, ["owls", "nap", "voles"])
    assert table["token"].tolist() == ["owls", "nap", "voles", "</s>"]
    assert table["bits"].tolist()[:3] == pytest.approx([1, np.inf, np.inf])
    assert table["known"].tolist() == [True, True, False, True]


def test_an_infinite_perplexity_is_traced_to_its_ngrams():
    test = [["cats", "nap"], ["owls", "nap"], ["hunt"]]
    assert lm.perplexity(BIGRAM, test) == np.inf
    assert BIGRAM.unseen_ngrams(test) == [("owls", "nap"), ("<s>", "hunt")]
    assert lm.NGramModel(1).fit(OWLS).unseen_ngrams([["owls", "voles"]]) == [("<unk>",)]
    assert lm.NGramModel(4).fit(OWLS).unseen_ngrams(test[:2]) == [
        ("<s>", "owls", "nap"),
        ("<s>", "owls", "nap", "</s>"),
    ]


def test_an_unseen_context_falls_back_to_its_longest_seen_ending():
    assert lm.NGramModel(3).fit(OWLS).prob("mice", ["nap", "hunt"]) == pytest.approx(2 / 3)


def test_counts_equal_a_counter_at_orders_that_would_overflow_packed_keys(rng):
    sentences = [[f"w{i}" for i in rng.integers(500, size=n)] for n in rng.integers(40, size=50)]
    sentences += sentences[:10]
    model = lm.NGramModel(30).fit(sentences)
    for n in (2, 9, 30):
        expected = Counter(g for s in sentences for g in text.ngrams(["<s>", *s, "</s>"], n))
        assert model.ngram_counts(n).to_dict() == expected


def test_next_counts_lists_followers_commonest_first():
    assert list(BIGRAM.next_counts(["cats", "hunt"]).items()) == [("mice", 2), ("</s>", 1)]
    assert BIGRAM.next_counts().to_dict() == {"cats": 2, "owls": 2}
    assert BIGRAM.next_counts(["voles"]).empty
    unigram = lm.NGramModel(1).fit(OWLS)
    assert unigram.next_counts(["hunt"]).to_dict() == BIGRAM.ngram_counts(1).to_dict()


def test_words_outside_a_given_vocabulary_are_counted_as_unknown():
    model = lm.NGramModel(2, vocabulary=["owls", "hunt"]).fit(OWLS)
    assert model.prob("anything", ["hunt"]) == pytest.approx(2 / 3)


def test_reusing_counts_equals_fitting_afresh():
    reused = lm.NGramModel(4).fit(OWLS).with_smoothing(lm.KneserNey(0.5), order=2)
    fresh = lm.NGramModel(2, smoothing=lm.KneserNey(0.5)).fit(OWLS)
    assert np.array_equal(reused.token_log_probs(OWLS), fresh.token_log_probs(OWLS))
    with pytest.raises(ValueError, match="counted up to 2-grams"):
        fresh.with_smoothing(lm.MLE(), order=3)


def test_refitting_forgets_the_first_corpus():
    assert "owls" not in lm.NGramModel(2).fit(OWLS).fit([["a"]]).vocabulary_


@pytest.mark.parametrize(
    "smoothing", [lm.MLE(), lm.AddK(0.1), lm.Interpolated(), lm.KneserNey(0.75)], ids=repr
)
def test_a_saved_model_scores_the_same(smoothing, tmp_path):
    validation = [["owls", "nap"]] if smoothing == lm.Interpolated() else None
    model = lm.NGramModel(3, smoothing=smoothing).fit(OWLS, validation=validation)
    model.save(tmp_path / "model.npz")
    loaded, test = lm.NGramModel.load(tmp_path / "model.npz"), [*OWLS, ["mice", "é"]]
    assert loaded.smoothing_ == model.smoothing_
    assert np.array_equal(loaded.token_log_probs(test), model.token_log_probs(test))


def test_a_model_file_cut_short_is_called_damaged(tmp_path):
    BIGRAM.save(path := tmp_path / "model.npz")
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(ValueError, match="damaged"):
        lm.NGramModel.load(path)


@pytest.mark.parametrize(
    "use",
    [
        lambda model: model.prob("a"),
        lambda model: model.ngram_counts(1),
        lambda model: lm.perplexity(model, OWLS),
        lambda model: lm.generate(model),
        lambda model: lm.Mixture([model]),
    ],
)
def test_an_unfitted_model_says_to_fit_it(use):
    with pytest.raises(ValueError, match="not fitted"):
        use(lm.NGramModel(2))
