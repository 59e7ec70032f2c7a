"""A private exercise, for `lecture grade --checks homework_example.py FOLDER`.

Students are asked to write `my_specificity(y_true, y_pred)`. They never see this file.
"""

import numpy as np

from lecture_lib.exercises import Exercise


def specificity(y_true, y_pred):
    return np.mean(y_pred[y_true == 0] == 0)


def cases(rng):
    yield np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1])
    for size in range(5, 25):
        yield np.append([0, 1], rng.integers(2, size=size)), rng.integers(2, size=size + 2)


SPECIFICITY = Exercise("specificity", specificity, cases)


@SPECIFICITY.mistake("That is the false positive rate, which is 1 − specificity.")
def _(y_true, y_pred):
    return np.mean(y_pred[y_true == 0] == 1)


@SPECIFICITY.mistake("That is recall. Specificity is about the negatives.")
def _(y_true, y_pred):
    return np.mean(y_pred[y_true == 1] == 1)
