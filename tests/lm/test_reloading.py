"""A loaded model does what the one that was saved would have done, in a new fit too."""

from pathlib import Path

import pytest

from lecture_lib import lm

OLD, NEW = [["owls", "hunt"], ["owls", "nap"]], [["cats", "purr"]]
STORED = Path(__file__).parents[1] / "stored_formats"
KINDS = [lambda **given: lm.NGramModel(2, **given), lm.FeedForwardLM, lm.RecurrentLM]


@pytest.mark.parametrize("make", KINDS)
@pytest.mark.parametrize("vocabulary", [None, ["owls", "hunt", "nap"]])
def test_a_new_fit_learns_new_words_unless_the_vocabulary_was_given(make, vocabulary, tmp_path):
    model = make(vocabulary=vocabulary).fit(OLD)
    model.save(tmp_path / "model.npz")
    loaded = type(model).load(tmp_path / "model.npz")
    assert vars(loaded).get("history_") == vars(model).get("history_")
    assert ("cats" in loaded.fit(NEW).vocabulary_) == (vocabulary is None)


def test_so_does_a_model_from_an_older_file_or_with_other_smoothing():
    assert "cats" in lm.RecurrentLM.load(STORED / "lstm.v1.npz").fit(NEW).vocabulary_
    assert "cats" in lm.NGramModel.load(STORED / "ngram_mle.v1.npz").fit(NEW).vocabulary_
    assert "cats" in lm.NGramModel(2).fit(OLD).with_smoothing(lm.AddK(1)).fit(NEW).vocabulary_


def test_weights_that_were_fitted_are_fitted_again(tmp_path):
    model = lm.NGramModel(2, smoothing=lm.Interpolated()).fit(OLD, validation=OLD)
    model.save(tmp_path / "model.npz")
    loaded = lm.NGramModel.load(tmp_path / "model.npz")
    assert loaded.smoothing_ == model.smoothing_
    assert loaded.fit(NEW, validation=OLD).smoothing_ == model.fit(NEW, validation=OLD).smoothing_
