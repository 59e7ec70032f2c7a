"""A sentence CNN that starts from word vectors."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import cross_val_score

from lecture_lib.classify import SentenceCNN
from lecture_lib.embeddings import WordVectors

VECTORS = WordVectors(
    ["good", "Superb", "bad", "awful", "film"],
    [[1, 0, 0], [1, 0.1, 0], [0, 1, 0], [0.1, 1, 0], [0, 0, 1]],
)
TEXTS, LABELS = ["a good film", "a bad film"] * 4, ["+", "-"] * 4
NEW = ["a superb film", "a awful film", "a frabjous film"]


@pytest.fixture(scope="module")
def model():
    return SentenceCNN(vectors=VECTORS, epochs=60, learning_rate=0.01).fit(TEXTS, LABELS)


def test_training_starts_from_the_vectors_even_for_a_rare_word():
    still = SentenceCNN(vectors=VECTORS, epochs=1, learning_rate=1e-9).fit(TEXTS[:2], LABELS[:2])
    assert still.terms_ == ["a", "bad", "film", "good"]
    expected = [VECTORS[word] for word in still.terms_[1:]]
    assert_allclose(still.weights_["embedding.table"][-3:], expected, atol=1e-6)


def test_a_word_that_training_never_saw_is_read_by_its_vector(model):
    assert "superb" not in model.terms_
    chances = model.predict_proba(NEW)
    assert min(chances[0, 0], chances[1, 1]) > 0.9
    assert_allclose(chances, [model.predict_proba([text])[0] for text in NEW], atol=1e-6)
    by_window = model.window_scores(NEW[1]).sum() + model.weights_["output.bias"]
    assert_allclose(by_window, model.scores(NEW)[1], atol=1e-5)


def test_validation_reads_new_words_as_prediction_does():
    model = SentenceCNN(vectors=VECTORS, epochs=9).fit(
        TEXTS, LABELS, validation=(NEW[:2], ["+", "-"])
    )
    loss = -np.log(model.predict_proba(NEW[:2]).diagonal()).mean()
    assert model.history_.validation_loss.min() == pytest.approx(loss, abs=1e-5)


def test_the_saved_file_holds_the_vectors_too(model, tmp_path):
    model.save(tmp_path / "cnn.npz")
    loaded = SentenceCNN.load(tmp_path / "cnn.npz")
    assert_allclose(loaded.scores(NEW), model.scores(NEW), atol=1e-5)
    assert_allclose(loaded.fit(TEXTS, LABELS).scores(NEW), model.scores(NEW), atol=1e-2)


def test_it_can_be_cross_validated(model):
    assert cross_val_score(model, TEXTS, LABELS, cv=2).min() == 1


def test_vectors_of_another_type_are_refused():
    with pytest.raises(TypeError, match=r"vectors must be embeddings\.WordVectors"):
        SentenceCNN(vectors={"good": [1, 0]}).fit(TEXTS, LABELS)
