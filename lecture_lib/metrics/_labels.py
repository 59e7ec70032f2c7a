"""Lining up true and predicted labels, and finding the positive one."""

import warnings
from collections.abc import Set
from typing import Any

import numpy as np

from lecture_lib._checks import Ints, Labels, brief, check_same_length, encode_labels


def paired_labels(**named: Any) -> tuple[Labels, list[Ints]]:
    """The sorted labels, then the truth and each system's predictions as positions among them."""
    labels, codes = encode_labels(**named)
    check_same_length(**dict(zip(named, codes, strict=True)))
    return labels, codes


def positions_in(order: Any, found: Labels) -> tuple[Labels, Ints]:
    """The caller's ``labels=`` as an array, and where each label of the data stands in it."""
    labels, wanted, present = _together(order, found)
    position = np.full(len(labels), -1)
    position[wanted] = np.arange(len(wanted))
    if (missing := position[present] < 0).any():
        raise ValueError(f"The data has {brief(found[missing])}, which labels leaves out. Add it.")
    return labels[wanted], position[present]


def chosen_positions(chosen: Any, found: Labels) -> Ints:
    """Where each of the caller's ``labels=`` stands among those of the data, or −1 if nowhere."""
    labels, wanted, present = _together(list(chosen) if isinstance(chosen, Set) else chosen, found)
    position = np.full(len(labels), -1)
    position[present] = np.arange(len(present))
    if (position[wanted] < 0).all():  # no error, since a small fold or resample may have none
        warnings.warn(
            f"None of labels={brief(labels[wanted])} is in the data, so the score is 0. "
            f"The data has {brief(found)}.",
            stacklevel=4,
        )
    return position[wanted]


def _together(given: Any, found: Labels) -> tuple[Labels, Ints, Ints]:
    labels, (wanted, present) = encode_labels(labels=given, data=found)
    if len(np.unique(wanted)) < len(wanted):
        raise ValueError(f"labels names a class twice: {brief(labels[wanted])}.")
    return labels, wanted, present


def positive_position(labels: Labels, positive: object, *, if_many: str) -> int | None:
    """Where ``positive`` stands among at most two labels; None if every item is negative.

    Unless it is named it is 1, and then only among labels that mean yes and no.
    """
    if len(labels) > 2:
        raise ValueError(f"There are {len(labels)} classes, {brief(labels)}, not two. {if_many}")
    known = labels.tolist()
    advice = f"Name the class to detect, as in positive={known[-1]!r}."
    if positive is None:
        if not (set(known) <= {0, 1} or set(known) <= {-1, 1}):
            raise ValueError(f"Which of the labels {brief(known)} is the positive one? {advice}")
        positive = 1
    if positive in known:
        return int(known.index(positive))
    same_kind = isinstance(positive, str) == isinstance(known[0], str)
    if len(known) == 1 and same_kind and not _respelt(positive, known[0]):
        return None
    raise ValueError(
        f"positive={brief(positive)} is not one of the labels {brief(known)}. {advice}"
    )


def _respelt(one: object, other: object) -> bool:
    """Whether two words differ only in case, spacing, punctuation or being cut short."""
    a, b = ("".join(filter(str.isalpha, str(word).casefold())) for word in (one, other))
    digits = {"".join(filter(str.isdigit, str(word))) for word in (one, other)}
    return bool(a and b) and len(digits) == 1 and (a.startswith(b) or b.startswith(a))
