"""Lining up true and predicted labels, and finding the positive one."""

from typing import Any

import numpy as np

from lecture_lib._checks import Ints, Labels, brief, check_same_length, encode_labels


def paired_labels(y_true: Any, y_pred: Any) -> tuple[Labels, Ints, Ints]:
    """The sorted labels, then the truth and the predictions as positions among them."""
    labels, (truth, guess) = encode_labels(y_true=y_true, y_pred=y_pred)
    check_same_length(y_true=truth, y_pred=guess)
    return labels, truth, guess


def positions_in(order: Any, found: Labels) -> tuple[Labels, Ints]:
    """The caller's ``labels=`` as an array, and where each label of the data stands in it."""
    labels, (wanted, present) = encode_labels(labels=order, data=found)
    if len(np.unique(wanted)) < len(wanted):
        raise ValueError(f"labels names a class twice: {brief(labels[wanted])}.")
    position = np.full(len(labels), -1)
    position[wanted] = np.arange(len(wanted))
    if (missing := position[present] < 0).any():
        raise ValueError(f"The data has {brief(found[missing])}, which labels leaves out. Add it.")
    return labels[wanted], position[present]


def positive_position(labels: Labels, positive: object, *, if_many: str) -> int | None:
    """Where ``positive`` stands among at most two labels; None if every item is negative."""
    if len(labels) > 2:
        raise ValueError(f"There are {len(labels)} classes, {brief(labels)}, not two. {if_many}")
    known = labels.tolist()
    if positive in known:
        return int(known.index(positive))
    if len(known) == 1 and isinstance(positive, str) == isinstance(known[0], str):
        return None
    raise ValueError(
        f"positive={brief(positive)} is not one of the labels {brief(known)}. "
        f"Name the class to detect, as in positive={known[-1]!r}."
    )
