"""From scores to probabilities, without overflow."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, as_numbers, check_count, check_number

__all__ = ["log_sigmoid", "log_softmax", "log_sum_exp", "logistic_loss", "sigmoid", "softmax"]


def sigmoid(z: ArrayLike) -> Floats:
    """1 / (1 + e^−z): any score becomes a probability, and 0 becomes one half.

    >>> sigmoid([-800, 0, 800]).tolist()
    [0.0, 0.5, 1.0]
    """
    z = as_numbers(z, "z", infinite=True)
    with np.errstate(over="ignore"):  # e^−z may overflow to infinity, and 1 / infinity is 0
        p: Floats = 1 / (1 + np.exp(-z))
    return p


def log_sigmoid(z: ArrayLike) -> Floats:
    """log sigmoid(z), accurate even where the sigmoid itself rounds to 0.

    >>> float(log_sigmoid(-800))
    -800.0
    """
    return -np.logaddexp(0, -as_numbers(z, "z", infinite=True))


def logistic_loss(y_true: ArrayLike, z: ArrayLike) -> Floats:
    """Each item's −log P(its 0/1 label), straight from the scores ``z``.

    >>> logistic_loss([1, 1, 0], [-800, 0, 800]).round(3).tolist()
    [800.0, 0.693, 800.0]
    """
    y_true, z = _as_labelled_scores(y_true, z)
    return -log_sigmoid(np.where(y_true == 1, z, -z))


def softmax(z: ArrayLike, *, axis: int = -1, temperature: float = 1.0) -> Floats:
    """e^z for each class, over the sum for all classes. A score of −inf gets probability 0.

    >>> softmax([8, 5, 0]).round(4).tolist()
    [0.9523, 0.0474, 0.0003]
    """
    powers: Floats = np.exp(_shifted(z, axis, temperature))
    total: Floats = powers.sum(axis=axis, keepdims=True)
    return powers / total


def log_softmax(z: ArrayLike, *, axis: int = -1) -> Floats:
    """log softmax(z), accurate even where the probability itself rounds to 0.

    >>> log_softmax([0, -1000]).tolist()
    [0.0, -1000.0]
    """
    z = _shifted(z, axis)
    log_total: Floats = np.log(np.exp(z).sum(axis=axis, keepdims=True))
    return z - log_total


def log_sum_exp(z: ArrayLike, *, axis: int = -1) -> Floats:
    """log Σ e^z, as m + log Σ e^(z − m). With m the largest score, no term exceeds 1.

    >>> round(float(log_sum_exp([1000, 1000])), 3)
    1000.693
    """
    z = _as_scores(z, axis)
    m = z.max(axis=axis, keepdims=True)
    m = np.where(np.isfinite(m), m, 0)  # an infinite score decides the answer by itself
    with np.errstate(over="ignore", divide="ignore"):
        result: Floats = m.squeeze(axis) + np.log(np.exp(z - m).sum(axis=axis))
    return result


def _shifted(z: ArrayLike, axis: int, temperature: float = 1.0) -> Floats:
    """(z − m) / temperature, where m is the largest score. The shift changes no probability."""
    check_number(temperature, "temperature", above=0)
    z = _as_scores(z, axis)
    m = z.max(axis=axis, keepdims=True)
    if not np.isfinite(m).all():
        raise ValueError("z has a score of +inf, or only scores of −inf. Pass finite scores.")
    with np.errstate(over="ignore"):  # overflow can only be towards −inf, which is right
        shifted: Floats = (z - m) / temperature
    return shifted


def _as_scores(z: ArrayLike, axis: int) -> Floats:
    z = as_numbers(z, "z", infinite=True)
    if z.ndim == 0:
        raise ValueError(f"z must hold one score per class, but got the single number {z}.")
    check_count(axis, "axis", least=-z.ndim)
    if axis >= z.ndim:
        raise ValueError(f"axis is {axis}, but z has shape {z.shape}. The last axis is -1.")
    return z


def _as_labelled_scores(y_true: Any, z: Any) -> tuple[Floats, Floats]:
    y_true, z = as_numbers(y_true, "y_true"), as_numbers(z, "z", infinite=True)
    if y_true.shape != z.shape:
        raise ValueError(f"y_true has shape {y_true.shape} but z has {z.shape}. They must match.")
    if not np.isin(y_true, (0, 1)).all():
        raise ValueError("y_true must hold only 0 and 1. Compare it with the positive label first.")
    return y_true, z
