import pytest

from lecture_lib.classify import LogisticRegression, TextClassifier
from lecture_lib.text import BagOfWords

TEXTS, LABELS = ["so good", "so bad"], ["+", "-"]


def test_validation_texts_are_read_with_the_training_vocabulary():
    held_out = ["good news", "bad news"]
    reader = TextClassifier(BagOfWords(), LogisticRegression())
    reader.fit(TEXTS, LABELS, validation=(held_out, LABELS))
    bag = BagOfWords().fit(TEXTS)
    by_hand = LogisticRegression().fit(
        bag.transform(TEXTS), LABELS, validation=(bag.transform(held_out), LABELS)
    )
    assert "news" not in reader.bag.vocabulary_
    assert reader.model.history_.equals(by_hand.history_)


def test_validation_without_labels_is_refused():
    with pytest.raises(TypeError, match=r"a pair \(texts, y\)"):
        TextClassifier(BagOfWords(), LogisticRegression()).fit(TEXTS, LABELS, validation=["good"])
