"""Examples for a joint-feature model: each maps its candidates y to their features f(x, y)."""

import numbers
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from lecture_lib._checks import Floats, Ints, brief

__all__ = ["Conjoined"]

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
    """Examples as a sparse matrix, such that ``(rows @ weights).ravel()`` scores every candidate.

    In general there is a row per candidate and ``weights`` is one column. When all examples are
    conjoined with the same labels there is a row per example and a column of weights per label,
    which gives the same scores without writing each row out once for every label.

    Attributes:
        sizes: how many candidates each example has.
        width: the number of columns of weights.
    """

    rows: csr_array
    sizes: Ints
    width: int

    @property
    def starts(self) -> Ints:
        """Where each example's scores begin."""
        return np.cumsum(self.sizes) - self.sizes

    def scores(self, weights: Floats) -> Floats:
        """w · f(x, y) for each candidate of each example, end to end."""
        scores: Floats = (self.rows @ weights).ravel()
        return scores

    def batches(self, items: Sequence[Ints]) -> Iterator[tuple["Design", Ints]]:
        """Each batch of examples over only the features that it uses, and which those are."""
        heights, firsts = self.sizes // self.width, self.starts // self.width
        for batch in items:
            height = heights[batch]
            shift = np.repeat(firsts[batch] - (np.cumsum(height) - height), height)
            rows = self.rows[shift + np.arange(len(shift))]
            used, columns = np.unique(rows.indices, return_inverse=True)
            narrow = csr_array((rows.data, columns, rows.indptr), shape=(len(shift), len(used)))
            yield Design(narrow, self.sizes[batch], self.width), used.astype(np.int64)


def shared_labels(examples: Sequence[Example]) -> tuple[Any, ...]:
    """The labels that every example is conjoined with, or () if there is no such list."""
    labels = examples[0].labels if isinstance(examples[0], Conjoined) else ()
    same = all(type(example) is Conjoined and example.labels == labels for example in examples)
    return labels if same else ()


def encode(
    examples: Sequence[Any], *, compact: bool, known: Mapping[str, int] | None = None
) -> tuple[Design, dict[str, int]]:
    """The design and each feature's column. Features outside ``known``, if given, are dropped."""
    if compact:
        bundles = [example.features for example in examples]
    else:
        bundles = [features for example in examples for features in example.values()]
    names: list[str] = []
    values: list[float] = []
    ends = [0]
    for features in bundles:
        if not isinstance(features, list | tuple):
            features = as_values(features)
        names += features
        values += features.values() if isinstance(features, dict) else repeat(1.0, len(features))
        ends.append(len(names))
    _check_names(names)
    if known is None:
        grown: dict[str, int] = defaultdict(count().__next__)
        found = np.fromiter(map(grown.__getitem__, names), np.int64, len(names))
        known = grown
    else:
        found = np.fromiter(map(known.get, names, repeat(-1)), np.int64, len(names))
    kept = found >= 0
    kept_before = np.concatenate([[0], np.cumsum(kept)])
    parts = (np.array(values)[kept], found[kept], kept_before[ends])
    rows = csr_array(parts, shape=(len(bundles), len(known)))
    sizes = np.fromiter(map(len, examples), np.int64, len(examples))
    return Design(rows, sizes, len(examples[0]) if compact else 1), dict(known)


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
            _check_names([name])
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
    if isinstance(examples, Mapping | str) or not isinstance(examples, Iterable):
        raise TypeError(f"Expected a list of examples, but got {brief(examples)}. Use a list.")
    listed = list(examples)
    if not listed:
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


def _check_names(names: Sequence[object]) -> None:
    if not all(issubclass(kind, str) for kind in set(map(type, names))):
        wrong = next(name for name in names if not isinstance(name, str))
        raise TypeError(f"A feature's name must be a string, but one is {brief(wrong)}.")
