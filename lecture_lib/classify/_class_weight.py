"""How many times an example of each class counts in a loss."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import numpy as np

from lecture_lib._checks import Floats, Ints, Labels, brief, check_number

ClassWeight: TypeAlias = Literal["balanced"] | Mapping[Any, float] | None


def weight_of_each_class(class_weight: ClassWeight, classes: Labels, gold: Ints) -> Floats | None:
    """In the order of ``classes``. ``gold`` is each example's position among them."""
    if class_weight is None:
        return None
    if class_weight == "balanced":
        return np.asarray(len(gold) / (len(classes) * np.bincount(gold)))
    labels = classes.tolist()
    # A fold may lack a class. A stray name is a slip only if some class is left without a weight.
    stray = [label for label in class_weight if label not in labels]
    if stray and any(label not in class_weight for label in labels):
        raise ValueError(
            f"class_weight names {brief(stray[0])}, which is none of the classes {brief(labels)}."
        )
    weights = np.array([class_weight.get(label, 1) for label in labels], dtype=float)
    if not weights.any():
        raise ValueError("class_weight gives every class 0, so there is nothing to learn from.")
    return weights


def check_class_weight(class_weight: object) -> None:
    """Refuse anything but None, "balanced", or a dict of numbers that are not negative."""
    if isinstance(class_weight, Mapping):
        for label, weight in class_weight.items():
            check_number(weight, f"The class_weight of {brief(label)}", least=0)
    elif class_weight is not None and str(class_weight) != "balanced":
        raise ValueError(
            'class_weight must be "balanced" or a dict from a class to its weight, '
            f"but got {brief(class_weight)}."
        )
