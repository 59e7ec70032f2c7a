"""Turn what a caller passed into clean arrays, or say what is wrong with it.

Checking lives here so that each algorithm can stay as short as its formula.
"""

import math
import numbers
import reprlib
from collections.abc import Collection, Iterable, Iterator, Mapping, MappingView, Set, Sized
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
Labels: TypeAlias = NDArray[Any]
Seed: TypeAlias = "int | np.random.Generator"

# Past these, a call would use up a laptop's memory or never end. Each is refused before any work.
MOST_CLASSES = 5_000
MOST_NGRAM = 100
MOST_DRAWS = 10_000_000
MOST_WEIGHTS = 100_000_000


def brief(value: object) -> str:
    """A repr short enough for an error message."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    return reprlib.repr(value)


def shortened(value: object, most: int) -> str:
    """The value as text of at most ``most`` characters, with an ellipsis if it was cut.

    >>> shortened("unbelievable", 5), shortened(12345, 5)
    ('unbe…', '12345')
    """
    text = str(value)
    return text if len(text) <= most else text[: most - 1] + "…"


def as_numbers(
    values: ArrayLike, name: str, *, ndim: int | None = None, infinite: bool = False
) -> Floats:
    """A non-empty float64 array with no NaN, and no infinity unless ``infinite``."""
    if values is None or isinstance(values, str | bytes):
        raise TypeError(f"{name} must hold numbers, but got {brief(values)}.")
    try:
        array = np.asarray(
            list(values) if isinstance(values, Iterator) else values, dtype=np.float64
        )
    except (TypeError, ValueError) as error:
        raise TypeError(
            f"{name} must hold numbers, in rows of equal length, but got {brief(values)}."
        ) from error
    if array.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one number.")
    if ndim is not None and array.ndim != ndim:
        raise ValueError(f"{name} must be {ndim}-dimensional, but has shape {array.shape}.")
    bad = np.isnan(array) if infinite else ~np.isfinite(array)
    if bad.any():
        first = int(np.flatnonzero(bad)[0])
        found = "NaN" if np.isnan(array.flat[first]) else "infinity"
        raise ValueError(f"{name} holds {found} at position {first}. Remove or replace it.")
    return array


def as_labels(values: Any, name: str) -> Labels:
    """A non-empty 1-D array of class labels: all strings, or all whole numbers or booleans."""
    import pandas as pd

    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list with one label per item, but got {brief(values)}.")
    # Going through objects stops NumPy from quietly turning [1, "a"] into strings.
    array = np.asarray(values) if hasattr(values, "shape") else np.array(list(values), dtype=object)
    if array.ndim != 1:
        raise ValueError(f"{name} must have one label per item, but has shape {array.shape}.")
    if array.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one label.")
    if array.dtype == object and pd.api.types.infer_dtype(array, skipna=False) == "string":
        return array
    if array.dtype.kind in "Of" and (missing := pd.isna(array)).any():
        raise ValueError(
            f"{name} has a missing label (None or NaN) at position {int(missing.argmax())}. "
            "Label that item or leave it out."
        )
    if array.dtype == object:
        kinds = set(map(type, array))
        if not all(issubclass(kind, numbers.Real | np.bool_) for kind in kinds):
            found = " and ".join(sorted(kind.__name__ for kind in kinds))
            raise TypeError(f"{name} must be all strings or all whole numbers, but holds {found}.")
        array = np.array(array.tolist())
    if array.dtype.kind == "f":
        fractional = ~np.isfinite(array) | (array != np.round(array))
        if fractional.any():
            raise ValueError(
                f"{name} holds {brief(array[fractional][0])}, which looks like a score and not a "
                "label. Apply a threshold first, as in scores >= 0.5."
            )
        return array.astype(np.int64)
    return array.astype(object) if array.dtype.kind in "UST" else array


def encode_labels(**named: Any) -> tuple[Labels, list[Ints]]:
    """The sorted labels found in any argument, and each argument as positions in that list.

    >>> labels, (truth, guess) = encode_labels(y_true=["b", "a"], y_pred=["c", "a"])
    >>> labels.tolist(), truth.tolist(), guess.tolist()
    (['a', 'b', 'c'], [1, 0], [2, 0])
    """
    arrays = {name: as_labels(values, name) for name, values in named.items()}
    if len({array.dtype == object for array in arrays.values()}) > 1:
        samples = ", ".join(f"{name} has {brief(array[0])}" for name, array in arrays.items())
        raise TypeError(f"Strings and numbers are mixed as labels ({samples}). Use one kind.")
    labels, codes = _sorted_codes(np.concatenate(list(arrays.values())))
    ends = np.cumsum([len(array) for array in arrays.values()])
    # A system may give no answer, which is a wrong one. The truth may not.
    if labels[0] == "" and (blank := codes[: ends[0]] == 0).any():
        raise ValueError(
            f"{next(iter(named))} has a blank at position {int(blank.argmax())}, which is no "
            "label. Label that item or leave it out."
        )
    return labels, np.split(codes.astype(np.int64, copy=False), ends[:-1])


def _sorted_codes(values: Labels) -> tuple[Labels, NDArray[Any]]:
    """``np.unique(values, return_inverse=True)``, by counting or hashing, which beat sorting."""
    import pandas as pd

    if values.dtype == np.int64 and values.min() >= 0 and values.max() < len(values):
        present = np.bincount(values) > 0
        return np.flatnonzero(present), values if present.all() else present.cumsum()[values] - 1
    codes, labels = pd.factorize(values, sort=True)
    return np.asarray(labels), codes


def as_list(values: Any, name: str, *, of: str) -> list[Any]:
    """Items in the caller's own order, so that they can be paired with others by position."""
    if isinstance(values, Set) and not isinstance(values, MappingView):
        raise TypeError(f"{name} must be a list of {of}, but got a set, which has no order.")
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list of {of}, but got {brief(values)}.")
    return list(values)


def check_not_table(values: Any, name: str, *, of: str) -> None:
    """Refuse a DataFrame, since a loop over one gives the names of its columns."""
    if hasattr(type(values), "columns") and getattr(values, "ndim", 1) == 2:
        raise TypeError(f"{name} must be a list of {of}, but got a table. Pass one column.")


def as_texts(values: Any, name: str) -> list[str]:
    """A non-empty list of strings."""
    if isinstance(values, str):
        raise TypeError(
            f"{name} must be a list of strings, but got the single string {brief(values)}. "
            "Put it in a list."
        )
    if getattr(values, "ndim", 1) != 1:
        raise TypeError(f"{name} must be a list of strings, but got a table. Pass one column.")
    texts = as_list(values, name, of="strings")
    if not texts:
        raise ValueError(f"{name} is empty. Pass at least one string.")
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f"{name} must hold strings, but item {position} is {brief(text)}.")
    return texts


def check_same_length(**named: Sized) -> None:
    """Refuse arguments that should line up item by item and do not."""
    if len({len(values) for values in named.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(values)}" for name, values in named.items())
        raise ValueError(f"The lengths differ: {lengths}. Pass one entry per item in each.")


def check_classes(classes: Labels, n_items: int) -> None:
    """Refuse labels that are really ids or texts, before a table is made with a column for each."""
    if len(classes) > MOST_CLASSES or len(classes) > max(1_000, n_items / 2):
        raise ValueError(
            f"There are {len(classes):,} different labels for {n_items:,} items, such as "
            f"{brief(classes[:3])}, so they look like ids or texts. The limit is "
            f"{MOST_CLASSES:,} classes, and past 1,000 they need two items each on average."
        )


def check_weights(*shape: int) -> None:
    """Refuse a table of weights that would not fit in memory."""
    if math.prod(map(int, shape)) > MOST_WEIGHTS:
        size = " × ".join(f"{length:,}" for length in shape)
        raise ValueError(
            f"That needs a table of {size} weights, and the limit is {MOST_WEIGHTS:,}. "
            "Use smaller sizes, or fewer features (as by raising min_count)."
        )


def check_callback(on_step: object) -> None:
    """Refuse an ``on_step`` that cannot be called, before the work that it would spoil."""
    if on_step is not None and not callable(on_step):
        raise TypeError(f"on_step must be a function of one Step, but got {brief(on_step)}.")


def check_choice(value: object, name: str, choices: Collection[object]) -> None:
    """Refuse an option that is not one of ``choices``."""
    if value not in list(choices):
        listed = ", ".join(map(repr, choices))
        raise ValueError(f"{name} must be one of {listed}, but got {brief(value)}.")


def generator(seed: Seed) -> "np.random.Generator":
    """A generator from a seed, or the same generator, so that several parts can share one."""
    if not isinstance(seed, np.random.Generator):
        check_count(seed, "seed", least=0)
    return np.random.default_rng(seed)


def check_count(value: object, name: str, *, least: int = 1, most: int | None = None) -> None:
    """Refuse anything but a whole number from ``least`` to ``most``."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, but got {brief(value)}.")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, but got {value}.")
    if most is not None and int(value) > most:
        raise ValueError(f"{name} must be at most {most:,}, but got {int(value):,}.")


def check_number(
    value: object,
    name: str,
    *,
    above: float | None = None,
    least: float | None = None,
    below: float | None = None,
    most: float | None = None,
) -> None:
    """Refuse anything but a finite number within the given bounds."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, but got {brief(value)}.")
    number = float(value)
    rules = {
        "finite": math.isfinite(number),
        f"above {above}": above is None or number > above,
        f"at least {least}": least is None or number >= least,
        f"below {below}": below is None or number < below,
        f"at most {most}": most is None or number <= most,
    }
    for rule, holds in rules.items():
        if not holds:
            raise ValueError(f"{name} must be {rule}, but got {value}.")
