"""The last steps of assignments 3 and 4, on systems whose scores are known beforehand."""

from itertools import pairwise

import numpy as np
import pytest

from lecture_lib import datasets, exercises
from lecture_lib.exercises.assignments import steps


def score(name, system):
    return steps()[name].solution(system, "validation")


def test_a_tagger_that_knows_one_kind_of_three_scores_a_third():
    truth = datasets.named_entities().validation.tags
    people = [[tag if tag == "PERSON" else "O" for tag in tags] for tags in truth]
    assert score("name_tagger", lambda *_: people) == pytest.approx(1 / 3)
    assert exercises.check("name_tagger", lambda *_: people).points == 8


@pytest.mark.parametrize(
    ("tagged", "cause"),
    [
        (lambda rows: ["O" for row in rows for _ in row], "for each of the 334 sentences"),
        (lambda rows: [["O"] * (len(row) + 1) for row in rows], "Each token needs"),
        (lambda rows: [["PER"] * len(row) for row in rows], "PERSON, ORGANIZATION, LOCATION"),
        (lambda rows: datasets.named_entities().validation.tags, "too good to be true"),
    ],
)
def test_tags_that_cannot_be_scored_earn_nothing_and_are_told_why(tagged, cause):
    feedback = exercises.check("name_tagger", lambda _, __, rows: tagged(rows))
    assert feedback.points == 0
    assert cause in feedback.message


def test_a_uniform_model_has_the_perplexity_of_its_alphabet():
    def uniform(sentences, V):
        return lambda contexts: np.full((len(contexts), V), 1 / V)

    assert score("language_model", uniform) == pytest.approx(26 + len("¶ ',.?!"))


def test_no_context_that_a_model_is_shown_overlaps_the_next(monkeypatch):
    counting, shown = list(range(1, 33)), []
    monkeypatch.setattr(
        datasets, "shakespeare_letters", lambda: datasets.Letters([], [counting] * 40, [])
    )

    def predict(contexts):
        shown.extend(contexts.tolist())
        return np.full((len(contexts), 33), 1 / 33)

    score("language_model", lambda *_: predict)
    within = [(a, b) for a, b in pairwise(shown) if a[-1] < b[-1] < 33]
    assert within
    assert not any(a[-1] + 1 in b for a, b in within)


@pytest.mark.parametrize(
    ("predict", "cause"),
    [
        (np.ones(33) / 33, "Return the function predict itself"),
        (lambda contexts: np.ones(33) / 33, "Yours gave the shape (33,)"),
        (lambda contexts: None, "Yours gave None"),
        (lambda contexts: np.ones((len(contexts), 33)), "add up to 1"),
        (lambda contexts: np.full((len(contexts), 33), np.nan), "learning rate"),
    ],
)
def test_predictions_that_cannot_be_scored_earn_nothing_and_are_told_why(predict, cause):
    feedback = exercises.check("language_model", lambda *_: predict)
    assert feedback.points == 0
    assert cause in feedback.message
