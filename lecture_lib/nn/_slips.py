"""Slips in building a network that would raise nothing, and only leave it learning less."""

import warnings

import numpy as np

from lecture_lib._checks import brief
from lecture_lib.nn.layer import Layer
from lecture_lib.nn.tensor import Parameter, Tensor


def check_first_loss(loss: object, held: dict[Tensor, str]) -> None:
    """``held`` names the tensors that the network had before training."""
    if not isinstance(loss, Tensor):
        raise TypeError(f"loss must return a Tensor, as nn.cross_entropy does, not {brief(loss)}.")
    if not np.isfinite(loss.value).all():
        raise ValueError(
            f"The loss is {loss} before any step. Look for NaN in the data, log 0, or 0 × ∞."
        )
    used = [x for x in loss._graph() if x in held]
    if not any(isinstance(x, Parameter) for x in used):
        raise ValueError(
            "The loss was not made from any nn.Parameter of this network, so nothing would be "
            "learnt. Keep to tensors on the way: .value and nn.no_gradient() lose the gradient."
        )
    for x in used:
        if x._inputs:
            raise ValueError(
                f"{held[x]} was worked out once, and would not follow the weights as they change. "
                "Work it out in forward. To make it a weight itself, use nn.Parameter(x.value)."
            )
        if not isinstance(x, Parameter):
            advice = "Make it an nn.Parameter, or a plain array if it is meant to stay fixed."
            warnings.warn(f"{held[x]} is a Tensor, so it is not trained. {advice}", stacklevel=4)


def check_twins(network: Layer) -> None:
    """Random weights that are equal, and have equal gradients, stay copies for ever."""
    seen: dict[tuple[bytes, bytes], str] = {}
    for name, p in network.parameters().items():
        twin = seen.setdefault((p.value.flat[:99].tobytes(), p.gradient.flat[:99].tobytes()), name)
        if twin != name and p.gradient.flat[:99].any() and np.ptp(p.value):
            raise ValueError(
                f"{twin} and {name} start alike and play the same part, so they would stay copies. "
                "Give each layer its own seed, or all of them one seed=np.random.default_rng(0)."
            )
