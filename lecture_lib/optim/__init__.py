"""Gradient descent. Every gradient here is of the loss, so every step goes against it."""

from lecture_lib.optim.descent import clip_gradient, descend, minibatches
from lecture_lib.optim.gradient_checks import GradientCheck, check_gradient, numerical_gradient
from lecture_lib.optim.optimizers import SGD, Adagrad, Adam, Optimizer
from lecture_lib.optim.reports import Descent, DivergenceError, Step

__all__ = [
    "SGD",
    "Adagrad",
    "Adam",
    "Descent",
    "DivergenceError",
    "GradientCheck",
    "Optimizer",
    "Step",
    "check_gradient",
    "clip_gradient",
    "descend",
    "minibatches",
    "numerical_gradient",
]
