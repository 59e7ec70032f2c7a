"""Inputs on which other libraries have given a wrong answer without complaint."""

import pytest

from lecture_lib import metrics


@pytest.mark.parametrize(
    "curve", [metrics.roc_curve, metrics.pr_curve, metrics.roc_auc, metrics.average_precision]
)
def test_a_curve_never_guesses_the_positive_class(curve):
    with pytest.raises(ValueError, match="positive="):
        curve(["ham", "spam"], [0.1, 0.9])


def test_naming_the_other_class_turns_the_auc_round():
    labels, scores = ["ham", "spam"], [0.1, 0.9]
    assert [metrics.roc_auc(labels, scores, positive=label) for label in labels] == [0, 1]


def test_unsmoothed_bleu_of_a_corpus_with_no_four_gram_is_zero():
    short = "rain fell today"
    assert metrics.bleu([short], references=[[short]], smoothing="none").score == 0
    assert metrics.sentence_bleu(short, references=[short], smoothing="none").score == 1


def test_bleu_matches_the_words_of_a_string_and_not_its_characters():
    result = metrics.sentence_bleu(
        "the cart stops here", references=["the cat stops there"], smoothing="none"
    )
    assert (list(result.matches), result.score) == ([2, 0, 0, 0], 0)
