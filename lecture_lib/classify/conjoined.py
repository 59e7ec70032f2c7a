"""Examples for a joint-feature model: each maps its candidates y to their features f(x, y)."""

import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from lecture_lib._checks import Bools, Floats, Ints, as_list, brief
from lecture_lib.text.numbering import UNSEEN, number_words

Features: TypeAlias = Mapping[str, float] | Sequence[str]
Example: TypeAlias = Mapping[Any, Features]

AND_LABEL = " & y="


class Conjoined(Mapping[Any, dict[str, float]]):
    """The example in which every feature of x is paired with every label.

    It reads as a dictionary from label to f(x, y), but stores the features of x only once.

    Args:
        features: names with values, or a list of names, each worth 1.
        labels: the candidates.

    >>> example = Conjoined({"drug": 1, "patients": 2}, ["health", "sports"])
    >>> example["sports"]
    {'drug & y=sports': 1.0, 'patients & y=sports': 2.0}
    """

    __slots__ = ("features", "labels")

    def __init__(self, features: Features, labels: Iterable[Any]) -> None:
        if isinstance(labels, str):
            raise TypeError(f"labels must be a list of labels, but got the string {brief(labels)}.")
        self.features, self.labels = features, tuple(labels)

    def __getitem__(self, label: Any) -> dict[str, float]:
        if label not in self.labels:
            raise KeyError(label)
        return {f"{name}{AND_LABEL}{label}": v for name, v in as_values(self.features).items()}

    def __iter__(self) -> Iterator[Any]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"Conjoined({brief(self.features)}, {brief(self.labels)})"


@dataclass(frozen=True, eq=False)
class Design:
    """Acts as the matrix f, with a row f(x, y) for each candidate of each example, end to end.

    In general ``rows`` is just that, and the weights are one column. When all examples are
    conjoined with the same labels there is a row per example and a column of weights per label,
    which gives the same products without writing each row out once for every label.

    Attributes:
        sizes: how many candidates each example has.
        width: the number of columns of weights.
    """

    rows: csr_array
    sizes: Ints
    width: int

    __array_ufunc__ = None  # so that NumPy leaves `array @ f` to __rmatmul__

    def __matmul__(self, weights: Floats) -> Floats:
        return np.ravel(self.rows @ weights)

    def __rmatmul__(self, by_candidate: Floats) -> Floats:
        return np.asarray(self.rows.T @ by_candidate.reshape(-1, self.width))

    @cached_property
    def starts(self) -> Ints:
        """Where each example's candidates begin."""
        return np.cumsum(self.sizes) - self.sizes

    def marks(self, gold: Ints) -> Bools:
        """True for one candidate of each example: the one at the position that ``gold`` gives."""
        is_right = np.zeros(self.sizes.sum(), dtype=bool)
        is_right[self.starts + gold] = True
        return is_right

    def rows_of(self, batch: Ints) -> csr_array:
        """The part of ``rows`` that belongs to some of the examples."""
        heights, firsts = self.sizes[batch] // self.width, self.starts[batch] // self.width
        shift = np.repeat(firsts - (np.cumsum(heights) - heights), heights)
        rows: csr_array = self.rows[shift + np.arange(len(shift))]
        return rows


def shared_labels(examples: Sequence[Example]) -> tuple[Any, ...]:
    """The labels that every example is conjoined with, or () if there is no such list."""
    labels = examples[0].labels if isinstance(examples[0], Conjoined) else ()
    same = all(type(example) is Conjoined and example.labels == labels for example in examples)
    return labels if same else ()


def encode(
    examples: Sequence[Any], *, compact: bool, known: Mapping[str, int] | None = None
) -> tuple[Design, Mapping[str, int]]:
    """The design and each feature's column. Features outside ``known``, if given, count as 0."""
    values: list[float] = []

    def names() -> Iterator[Any]:
        for example in examples:
            for features in [example.features] if compact else example.values():
                if isinstance(features, list | tuple) and set(map(type, features)) == {str}:
                    values.extend(repeat(1.0, len(features)))
                else:
                    values.extend((features := as_values(features)).values())
                yield features

    ids, starts, known = number_words(names(), known)
    parts = np.where(ids == UNSEEN, 0.0, values), ids.clip(0), starts
    rows = csr_array(parts, shape=(len(starts) - 1, len(known)))
    sizes = np.fromiter(map(len, examples), np.int64, len(examples))
    return Design(rows, sizes, len(examples[0]) if compact else 1), known


def as_values(features: Any) -> dict[str, float]:
    """Features as names with finite values. In a list, each mention of a name is worth 1."""
    if isinstance(features, str | bytes) or not isinstance(features, Iterable):
        raise TypeError(
            f"Features must be a list of names or a dictionary of values, not {brief(features)}."
        )
    pairs = features.items() if hasattr(features, "items") else zip(features, repeat(1.0))
    values: dict[str, float] = {}
    for name, value in pairs:
        if not isinstance(name, str):
            raise TypeError(f"A feature's name must be a string, but one is {brief(name)}.")
        if not isinstance(value, float | int | numbers.Real | np.bool_):
            raise TypeError(
                f"The feature {name!r} has the value {brief(value)}, which is not a number. "
                "Put a category in the name, as in 'word=bank'."
            )
        if not -np.inf < float(value) < np.inf:
            raise ValueError(f"The feature {name!r} is {value}. Give it a finite value.")
        values[name] = values.get(name, 0.0) + float(value)
    return values


def as_examples(examples: Any) -> list[Example]:
    """A non-empty list of examples, each with at least one candidate."""
    if not (listed := as_list(examples, "examples", of="examples")):
        raise ValueError("There are no examples. Pass at least one.")
    checked: tuple[Any, ...] = ()
    for position, example in enumerate(listed):
        if not isinstance(example, Mapping):
            raise TypeError(
                f"Example {position} is {brief(example)}. An example is a dictionary from each "
                "candidate to its features, or Conjoined(features, labels)."
            )
        if not example:
            raise ValueError(f"Example {position} has no candidates. Give it at least one.")
        if isinstance(example, Conjoined) and example.labels != checked:
            checked = example.labels
            if len(set(map(str, checked))) < len(checked):
                raise ValueError(f"Example {position} repeats a label. List each one once.")
    return listed
