"""A model's options and what it has learnt, as a flat record that can be stored."""

import inspect
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from lecture_lib._storage import PathLike, Record, rebuilding

Model = TypeVar("Model")


def options_of(model: object) -> dict[str, Any]:
    """The value of each argument of ``__init__``."""
    return {name: getattr(model, name) for name in inspect.signature(type(model)).parameters}


def changed_options(model: object) -> dict[str, Any]:
    """The options that are not at their defaults."""
    parameters = inspect.signature(type(model)).parameters
    return {
        name: value
        for name, value in options_of(model).items()
        if repr(value) != repr(parameters[name].default)
    }


def state_of(model: object) -> Record:
    """The options, and every attribute that ends in ``_``.

    Either may hold JSON values, arrays, tables of numbers, and lists, tuples or dicts of these.
    """
    arrays: Record = {}
    learnt = {name: value for name, value in vars(model).items() if name.endswith("_")}
    options = _pack(options_of(model), "options", arrays)
    return {"options": options, "learnt": _pack(learnt, "learnt", arrays)} | arrays


def restored(cls: type[Model], record: Record, path: PathLike) -> Model:
    """The model whose ``state_of`` is ``record``."""
    with rebuilding(path):
        model = cls(**_unpack(record["options"], record))
        vars(model).update(_unpack(record["learnt"], record))
    return model


def _pack(value: Any, name: str, arrays: Record) -> Any:
    """``value`` as JSON. Numeric arrays are moved into ``arrays`` and referred to by name."""
    match value:
        case np.ndarray() if value.dtype.hasobject:
            return {"objects": value.tolist()}
        case np.ndarray():
            arrays[name] = value
            return {"array": name}
        case pd.DataFrame():
            columns = {column: value[column].to_numpy() for column in value}
            return {"table": _pack(columns, name, arrays)}
        case dict():
            return {"dict": {k: _pack(v, f"{name}.{k}", arrays) for k, v in value.items()}}
        case list() | tuple():
            items = [_pack(item, f"{name}.{i}", arrays) for i, item in enumerate(value)]
            return {"tuple": items} if isinstance(value, tuple) else items
    return value


def _unpack(packed: Any, arrays: Record) -> Any:
    match packed:
        case {"objects": items}:
            return np.array(items, dtype=object)
        case {"array": name}:
            return arrays[name]
        case {"table": columns}:
            return pd.DataFrame(_unpack(columns, arrays))
        case {"dict": entries}:
            return {key: _unpack(value, arrays) for key, value in entries.items()}
        case {"tuple": items}:
            return tuple(_unpack(items, arrays))
        case list():
            return [_unpack(item, arrays) for item in packed]
    return packed
