"""Tell a list of runs from one run whose items are lists, such as rows of probabilities.

A run has an entry for each item. So whatever is as long as the test set is one run, and any other
list of lists is several. A dict of lists is always runs.
"""

from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib.significance.counting import of_predictions, of_scores
from lecture_lib.significance.samples import Metric, Sample, as_items, same

_AS_A_DICT = "pass a dict of them, as in {1: first_run, 2: second_run} or dict(table)"


def runs_of_predictions(
    metric: Metric, positive: object, groups: Any, y_true: Any, **systems: Any
) -> tuple[Sample, tuple[str, ...]]:
    """A sample of every run of each system, and notices on how they were read."""
    y_true, notices = _kept(y_true), list[str]()
    n = len(y_true) if _is_list(y_true) else 0
    flat_items = not callable(metric) and metric != "bleu" and not _holds_lists(y_true)
    runs = [
        _distinct(_as_runs(_kept(given), name, n, flat_items, notices), name, notices)
        for name, given in systems.items()
    ]
    sample = of_predictions(metric, positive, groups, y_true=y_true, **(runs[0] | runs[-1]))
    sample.system_of = [system for system, own in enumerate(runs) for _ in own]
    return sample, tuple(notices)


def runs_of_scores(
    metric: str, lengths: Any, groups: Any, **systems: Any
) -> tuple[Sample, tuple[str, ...]]:
    """`runs_of_predictions` for a score on each item."""
    notices: list[str] = []
    runs = [
        _distinct(_as_runs_of_scores(_kept(given), name), name, notices)
        for name, given in systems.items()
    ]
    sample = of_scores(metric, lengths, groups, len(runs[0]), **(runs[0] | runs[-1]))
    sample.system_of = [system for system, own in enumerate(runs) for _ in own]
    return sample, tuple(notices)


def _as_runs(given: Any, name: str, n: int, flat_items: bool, notices: list[str]) -> dict[str, Any]:
    if not n or not _holds_lists(given):
        return {name: given}
    if isinstance(given, Mapping) or len(given) != n:
        return _named_runs(given, name, n)
    if flat_items:
        raise ValueError(
            f"{name} must have one label per item, but has a list for each of the {n:,} items. "
            f"From probabilities, pick the likeliest label. If these are runs, {_AS_A_DICT}."
        )
    if n > 1 and all(_is_list(row) and len(row) == n for row in _rows(given)):
        notices.append(
            f"{name} is {n} lists of {n}, and was read as one run with a list for each item. "
            f"If they are runs, {_AS_A_DICT}."
        )
    return {name: given}


def _as_runs_of_scores(given: Any, name: str) -> dict[str, Any]:
    """With no truth to give the number of items, only a wide table is safely a row for each run."""
    if not _holds_lists(given):
        return {name: given}
    n = len(next(_rows(given)))
    if isinstance(given, pd.DataFrame) or (len(given) >= n and not isinstance(given, Mapping)):
        raise ValueError(
            f"{name} has {len(given):,} rows of {n:,}, which could be items or runs. "
            f"Pass one score per item; or, for several runs, {_AS_A_DICT}."
        )
    return _named_runs(given, name, n)


def _named_runs(given: Any, name: str, n: int) -> dict[str, Any]:
    keys = given if isinstance(given, Mapping) else range(len(given))
    runs = {f"{name}[{key!r}]": run for key, run in zip(keys, _rows(given), strict=True)}
    for key, run in runs.items():
        if not _is_list(run) or len(run) != n:
            found = f"has {len(run):,} entries" if _is_list(run) else "is not a list"
            raise ValueError(
                f"The lengths differ: there are {n:,} items, but {name} has {len(runs):,} entries "
                f"and {key} {found}. Pass one entry per item, or a list of runs that each have one."
            )
    return runs


def _distinct(runs: dict[str, Any], name: str, notices: list[str]) -> dict[str, Any]:
    """The runs; or the first alone if the rest are copies, for which there are exact tests."""
    if len(runs) == 1:
        return runs
    first, *others = (as_items(run, key) for key, run in runs.items())
    if all(all(map(same, first, other)) for other in others):
        notices.append(
            f"The {len(runs)} runs{_of(name)} are identical, and count as one. If training is "
            "random, give each run its own seed."
        )
        return dict([next(iter(runs.items()))])
    if len(runs) == 2:
        notices.append(
            f"Two runs{_of(name)} say little about the luck of training, so the interval may be "
            "very wide. Five say much more."
        )
    return runs


def _kept(values: Any) -> Any:
    return list(values) if isinstance(values, Iterator) else values


def _is_list(value: Any) -> bool:
    if isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0:
        return False
    return isinstance(value, Sized) and isinstance(value, Iterable)


def _holds_lists(given: Any) -> bool:
    return (isinstance(given, Mapping) or _is_list(given)) and _is_list(next(_rows(given), None))


def _rows(given: Any) -> Iterator[Any]:
    if isinstance(given, Mapping):
        return iter(given.values())
    return iter(np.asarray(given) if isinstance(given, pd.DataFrame) else given)


def _of(name: str) -> str:
    """Which system an argument is, as results name them. An interval has only one."""
    return {"a": " of A", "b": " of B"}.get(name.removeprefix("scores_"), "")
