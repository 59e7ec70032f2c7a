"""Inputs on which other libraries have given a wrong answer without complaint."""

import pytest

from lecture_lib import files, metrics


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


@pytest.mark.parametrize(
    "call",
    [
        lambda: metrics.roc_auc([1, 1, 2, 2], [0.1, 0.2, 0.8, 0.9]),
        lambda: metrics.f1([2, 2], [2, 2]),
        lambda: metrics.recall(["spam"], ["spam"], positive="Spam"),
        lambda: metrics.recall(["positive"], ["positive"], positive="pos"),
    ],
)
def test_an_unclear_positive_class_is_asked_for(call):
    with pytest.raises(ValueError, match="Name the class to detect"):
        call()


def test_a_named_positive_class_may_be_one_or_be_absent():
    assert metrics.roc_auc([1, 1, 2, 2], [0.1, 0.2, 0.8, 0.9], positive=1) == 0
    assert metrics.recall(["ham"], ["ham"], positive="spam") == 0


@pytest.mark.parametrize("gap", ["", " ", "NA", "nan", "N/A"])
@pytest.mark.parametrize(("x", "y", "level"), [("x", "y", "nominal"), (1, 2, "interval")])
def test_a_blank_is_no_rating(gap, x, y, level):
    data = f"ann,bo,cy\n{x},{x},{gap}\n{y},{y},{y}\n{y},{gap},{y}\n{gap},{x},{x}\n"
    table = files.read_table(data.encode())
    assert metrics.krippendorff_alpha(table, level=level) == 1
    with pytest.raises(ValueError, match="missing at position 2"):
        metrics.cohen_kappa(table.ann, table.bo)


def test_a_blank_is_no_true_label_and_is_a_wrong_answer():
    assert metrics.accuracy(["a", "b"], ["a", ""]) == 0.5
    with pytest.raises(ValueError, match="blank at position 1"):
        metrics.accuracy(["a", ""], ["a", ""])


def test_weighted_kappa_takes_half_points():
    kappa = metrics.cohen_kappa([1, 1.5, 2, 2.5, 3], [1, 2, 2, 3, 3], weights="quadratic")
    assert kappa == pytest.approx(10 / 11)
