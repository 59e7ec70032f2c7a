"""Values on their way from a student's process to the grader: JSON, and never a pickle.

Whatever a student's code sends, reading it makes only plain data.
"""

import numbers
import sys
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from types import SimpleNamespace
from typing import Any

import numpy as np


def packed(value: Any, keep: Callable[[Any], int]) -> Any:
    """A value as JSON. A function stays behind, under the number that ``keep`` gives it."""

    def each(values: Iterable[Any]) -> list[Any]:
        return [packed(item, keep) for item in values]

    pandas, sparse = sys.modules.get("pandas"), sys.modules.get("scipy.sparse")
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if value is ...:
        return {"ellipsis": None}
    if isinstance(value, np.random.Generator):
        return {"generator": packed(value.bit_generator.state, keep)}
    if isinstance(value, np.ndarray):
        kind = value.dtype.name if value.dtype.kind in "biuf" else "object"
        flat = np.asarray(value).ravel().tolist()
        return {"array": [kind, value.shape, each(flat) if kind == "object" else flat]}
    if pandas and isinstance(value, pandas.Series):
        return {"series": [each(value), each(value.index)]}
    if pandas and isinstance(value, pandas.DataFrame):
        return {"table": [each(value.itertuples(index=False)), each(value.index), each(value)]}
    if sparse and sparse.issparse(value):
        return {"sparse": packed(value.toarray(), keep)}
    if isinstance(value, Mapping):
        return {"dict": each(value.items())}
    if isinstance(value, set | frozenset):
        return {"set": each(value)}
    if isinstance(value, Iterable):
        return {"tuple": each(value)} if isinstance(value, tuple) else each(value)
    if callable(value):
        return {"function": keep(value)}
    fields = {name: v for name, v in getattr(value, "__dict__", {}).items() if name[0] != "_"}
    return {"object": packed(fields, keep)}


def unpacked(data: Any, function: Callable[[int], Any]) -> Any:
    """What `packed` was given. ``function`` makes a stand-in for one that stayed behind."""

    def each(values: Iterable[Any]) -> list[Any]:
        return [unpacked(item, function) for item in values]

    match data:
        case list():
            return each(data)
        case {"ellipsis": _}:
            return ...
        case {"array": ["object", shape, flat]}:
            return np.fromiter(each(flat), dtype=object).reshape(shape)
        case {"array": [str(kind), shape, flat]} if kind.startswith(("bool", "int", "ui", "float")):
            return np.array(flat, dtype=kind).reshape(shape)
        case {"series": [values, index]}:
            import pandas as pd

            return pd.Series(each(values), each(index))
        case {"table": [rows, index, columns]}:
            import pandas as pd

            return pd.DataFrame(each(rows), each(index), each(columns))
        case {"sparse": dense}:
            from scipy import sparse

            return sparse.csr_array(unpacked(dense, function))
        case {"dict": pairs} | {"generator": {"dict": pairs}}:
            return dict(each(pairs))
        case {"set": items}:
            return frozenset(each(items))
        case {"tuple": items}:
            return tuple(each(items))
        case {"function": int(number)}:
            return function(number)
        case {"object": fields}:
            return SimpleNamespace(**unpacked(fields, function))
    return data
