"""A test set made ready for resampling.

A *unit* is what gets drawn or swapped: an item, or with ``groups=`` a whole group of items. Units
with the same counts are one *kind*. Accuracy for two systems has four kinds however large the
test set is, so a resample of it is just four numbers.
"""

import contextlib
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lecture_lib._checks import Floats, Ints, brief, check_same_length, encode_labels
from lecture_lib.significance.resampling import batches

Metric: TypeAlias = str | Callable[[Any, Any], Any]

_BOUNDS = {  # of this library's own metrics, when they are given as functions
    **dict.fromkeys(["accuracy", "precision", "recall", "f1"], (0.0, 1.0)),
    **dict.fromkeys(["roc_auc", "average_precision"], (0.0, 1.0)),
    **dict.fromkeys(["cohen_kappa", "pearson", "spearman", "kendall"], (-1.0, 1.0)),
    "log_loss": (0.0, math.inf),
}


class Sample(ABC):
    """The output of one or two systems on the same items.

    Attributes:
        system_of: for each output, the system that it is a run of: 0 for A and 1 for B.
        kind_of: each unit's kind. Units of one kind are interchangeable.
        sizes: the number of units of each kind.
        width: how many numbers one resample takes, which sets how many are made at a time.
        n_unseen: how many items are on offer that the test set might have held, and did not.
        n_mixed: the groups that show that their items can fare differently.
        is_share: whether the score is the share of the items that are right.
        bounds: the lowest and highest score there can be.
        on_labels: whether the items are right and wrong labels, and do not measure anything.
        missed: the share of the classes in a macro average that the test set may have missed.
    """

    kind_of: Ints
    sizes: Ints
    width: int
    system_of: Sequence[int]
    n_unseen: int
    n_mixed: int
    bounds: tuple[float, float]
    on_labels: bool
    missed: float = 0.0
    is_share: bool = False

    def __init__(self, metric: str, n_items: int, groups: Any) -> None:
        self.metric, self.n_items = metric, n_items
        self.unit = "item" if groups is None else "group"
        self.unit_of = np.arange(n_items) if groups is None else _as_groups(groups, n_items)
        self.n_units = int(self.unit_of.max()) + 1

    @abstractmethod
    def scores(self, copies: Ints) -> Floats:
        """Each system's score (columns) with so many copies of each kind (rows of ``copies``)."""

    @abstractmethod
    def scores_with(self, copies: Any, extra: Any, unseen: Sequence[int]) -> list[Floats]:
        """`scores` with ``extra`` copies (one number for each row) of each unseen item in turn."""

    @abstractmethod
    def swaps(self) -> tuple[Ints, Callable[[Ints], Floats]]:
        """For the units on which two systems differ: the number of each kind, and a function
        like `scores` that takes how many of each kind are swapped between the systems."""

    def draw(self, n_resamples: int, rng: np.random.Generator) -> Iterator[Ints]:
        """The bootstrap's resamples, a batch at a time, as the copies of each kind in each."""
        n, kinds = self.n_units, len(self.sizes)
        if kinds * 10 <= n:  # drawing a kind's whole count costs about as much as drawing ten units
            for batch in batches(n_resamples, self.width):
                yield rng.multinomial(n, self.sizes / n, size=len(batch))
            return
        # Units are drawn by position, so the result is the same if rounding tells two alike apart.
        for batch in batches(n_resamples, max(self.width, n)):
            drawn = rng.integers(n, size=(len(batch), n))
            if kinds < n:
                drawn = self.kind_of[drawn]
            drawn += kinds * np.arange(len(batch))[:, np.newaxis]  # a run of bins for each row
            yield np.bincount(drawn.ravel(), minlength=len(batch) * kinds).reshape(-1, kinds)

    def _count_mixed(self, outcomes: Sequence[Any]) -> int:
        """The groups in which some system's items do not all fare alike."""
        if self.n_units == self.n_items:
            return 0
        first = np.empty(self.n_units, dtype=np.int64)
        first[self.unit_of] = np.arange(self.n_items)
        unlike = np.any([outcome != outcome[first[self.unit_of]] for outcome in outcomes], axis=0)
        return len(np.unique(self.unit_of[unlike]))

    @property
    def is_coin_tossing(self) -> bool:
        """Whether the score is the share of independent items that are right."""
        return self.is_share and self.n_units == self.n_items

    def by_system(self, scores: Floats) -> list[Floats]:
        """The columns of ``scores`` that are A's runs, and then those that are B's."""
        return np.split(scores, np.flatnonzero(np.diff(self.system_of)) + 1, axis=-1)

    def means(self, scores: Floats) -> Floats:
        """Each system's mean over its runs (columns), for each row of ``scores``."""
        return np.column_stack([runs.mean(axis=-1) for runs in self.by_system(scores)])

    def so_many(self, count: int) -> str:
        """As in "1 item" and "3 groups"."""
        return f"{count} {self.unit}{'s' * (count != 1)}"

    def observed(self) -> list[float]:
        """Each system's score on the test set as it is."""
        with np.errstate(all="ignore"):
            scores = self.scores(self.sizes[np.newaxis])[0]
        if not np.isfinite(scores).all():
            raise ValueError(
                f"The {self.metric} of the whole test set is {brief(scores)}. "
                "Only finite scores can be resampled: check the input."
            )
        return [float(score) for score in scores]


class CalledSample(Sample):
    """For any function ``metric(y_true, predictions)``, which is called on every resample."""

    def __init__(self, metric: Callable[[Any, Any], Any], groups: Any, **named: Any) -> None:
        arrays = {name: as_items(values, name) for name, values in named.items()}
        check_same_length(**arrays)
        self.score, (self.truth, *self.outputs) = or_nan(metric), arrays.values()
        function = getattr(metric, "func", metric)
        name = getattr(function, "__name__", "")
        super().__init__(name if name.isidentifier() else "score", len(self.truth), groups)
        self.kind_of = np.arange(self.n_units)
        self.sizes, self.width = np.ones(self.n_units, dtype=np.int64), self.n_units
        for output in self.outputs:  # on the whole test set, an error is the caller's to see
            _as_score(metric(self.truth.copy(), output.copy()))
        is_ours = str(getattr(function, "__module__", "")).startswith("lecture_lib.metrics")
        self.bounds = _BOUNDS.get(name if is_ours else "", (-math.inf, math.inf))
        first_and_last = self.outputs[:1] + self.outputs[1:][-1:]
        self.on_labels, self._unseen = _unseen_items(self.truth, first_and_last)
        self.system_of, self.n_unseen = range(len(self.outputs)), len(self._unseen[0])
        flat = [output for output in self.outputs if output.ndim == self.truth.ndim == 1]
        right = [output == self.truth for output in flat] if self.on_labels else []
        self.n_mixed = self._count_mixed(right) if np.any(right) else self.n_units

    def scores(self, copies: Ints) -> Floats:
        positions = np.arange(self.n_items)
        resamples = (np.repeat(positions, row[self.unit_of]) for row in copies)
        return np.array(
            [[self.score(self.truth[at], out[at]) for out in self.outputs] for at in resamples]
        )

    def scores_with(self, copies: Any, extra: Any, unseen: Sequence[int]) -> list[Floats]:
        unseen_outputs = [self._unseen[1 + system] for system in self.system_of]
        pairs = zip([self.truth, *self.outputs], [self._unseen[0], *unseen_outputs], strict=True)
        truth, *outputs = (np.concatenate(pair) for pair in pairs)
        positions = np.arange(self.n_items)

        def scores_of(row: Ints, added: Ints) -> list[float]:
            at = np.concatenate([np.repeat(positions, row[self.unit_of]), added])
            return [self.score(truth[at], output[at]) for output in outputs]

        rows = list(zip(copies, extra, strict=True))
        return [
            np.array([scores_of(row, np.full(round(k), self.n_items + i)) for row, k in rows])
            for i in unseen
        ]

    def swaps(self) -> tuple[Ints, Callable[[Ints], Floats]]:
        a, b = self.outputs
        if a.shape != b.shape:
            raise ValueError(
                f"pred_a has shape {a.shape} and pred_b has {b.shape}. Give both in the same form."
            )
        items = np.flatnonzero([not same(*pair) for pair in zip(a, b, strict=True)])
        differing, kind_of = np.unique(self.unit_of[items], return_inverse=True)
        both = np.stack([a, b])

        def scores_of(swapped: Ints) -> list[float]:
            side, at = np.zeros(self.n_items, dtype=np.int64), np.arange(self.n_items)
            side[items] = swapped[kind_of]
            return [self.score(self.truth[at], both[which, at]) for which in (side, 1 - side)]

        return self.sizes[differing], lambda rows: np.array([scores_of(row) for row in rows])


def or_nan(metric: Callable[[Any, Any], Any]) -> Callable[[Any, Any], float]:
    """The metric, but NaN where it has no value, as an AUC has none on a resample of one class."""

    def score(truth: Any, output: Any) -> float:
        try:
            return _as_score(metric(truth, output))
        except (ValueError, ZeroDivisionError):
            return math.nan

    return score


def _unseen_items(
    truth: NDArray[Any], outputs: list[NDArray[Any]]
) -> tuple[bool, list[NDArray[Any]]]:
    """Whether the truth is labels, and some items to add: their truth, then each system's output.

    Among labels, any output might have met any truth. Elsewhere that would make absurd items, so
    the items are those that were seen, and with two systems those again with the outputs swapped.
    """
    flat = truth.ndim == 1 and all(isinstance(x, Hashable) for x in truth[:100])
    classes = pd.Series(truth).value_counts().index.to_numpy() if flat else truth
    predicted = flat and all(
        out.ndim == 1 and pd.Series(out).isin(classes).all() for out in outputs
    )
    on_labels = flat and (len(classes) <= 2 or (predicted and 2 * len(classes) <= len(truth)))
    if on_labels:
        rarest = classes[-4:].astype(truth.dtype)
        answers = [rarest if predicted else _spread(output, 4) for output in outputs]
        picks = np.indices([len(rarest), *map(len, answers)]).reshape(len(outputs) + 1, -1)
        return True, [pool[at] for pool, at in zip([rarest, *answers], picks, strict=True)]
    at = np.unique(np.linspace(0, len(truth) - 1, 50).astype(int))
    rivals = outputs[::-1] if outputs[0].shape == outputs[-1].shape else outputs
    pairs = zip([truth, *outputs], [truth, *rivals], strict=True)
    return False, [np.concatenate([own[at], other[at]]) for own, other in pairs]


def _spread(output: NDArray[Any], n: int) -> NDArray[Any]:
    """A few outputs, from the lowest to the highest if they are numbers."""
    ordered = output if output.dtype == object else np.unique(output, axis=0)
    chosen: NDArray[Any] = ordered[np.linspace(0, len(ordered) - 1, n).astype(int)]
    return chosen


def _as_groups(groups: Any, n_items: int) -> Ints:
    names, (codes,) = encode_labels(groups=groups)
    if len(codes) != n_items:
        raise ValueError(
            f"groups has {len(codes)} entries for {n_items} items. Name the group of each item."
        )
    if len(names) == 1:
        raise ValueError(
            f"Every item is in the group {brief(names[0])}, which leaves nothing to resample. "
            "Use smaller groups."
        )
    return codes


def as_items(values: Any, name: str) -> NDArray[Any]:
    """An array to index by item: numbers (or rows of them) as numbers, all else as objects."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list with one entry per item, but got {brief(values)}.")
    items = np.asarray(values) if hasattr(values, "shape") else list(values)
    if len(items) == 0:
        raise ValueError(f"{name} is empty. Pass at least one item.")
    array: NDArray[Any] = np.fromiter(items, dtype=object, count=len(items))
    with contextlib.suppress(ValueError):  # rows of different lengths stay objects
        if not isinstance(items[0], str) and np.asarray(items).dtype.kind in "biuf":
            array = np.asarray(items)
    if (missing := pd.isna(array)).any():
        raise ValueError(
            f"{name} has a missing value (None or NaN) at position {np.argwhere(missing)[0][0]}. "
            "Fill it in or leave that item out."
        )
    return array


def _as_score(value: Any) -> float:
    score = np.asarray(value)
    if score.size != 1 or score.dtype.kind not in "biuf":
        raise TypeError(f"metric must return one number, but gave {brief(value)}.")
    return float(score.item())


def same(first: Any, second: Any) -> bool:
    """Whether two outputs for an item are equal, be they labels, lists or arrays."""
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.array_equal(first, second)
    return bool(first == second)
