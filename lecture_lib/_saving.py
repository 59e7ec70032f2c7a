"""The one way to save and load a model."""

import inspect
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from lecture_lib._storage import DamagedFileError, PathLike, Record, read_record, write_record


class Saveable:
    """Gives a model ``save`` and ``load``.

    What is stored is each option of ``__init__``, which the model keeps under the same name, and
    every attribute that ends in ``_``. Either may hold JSON values, arrays, tables of numbers, and
    lists, tuples or dicts of these. For anything else, write ``_record`` and ``_from_record``.
    """

    _KIND: ClassVar[str | None] = None  # what the file says that it holds; by default, the class
    _VERSION: ClassVar[int] = 1

    def save(self, path: PathLike) -> None:
        """Write the trained model to one ``.npz`` file."""
        self._write(path, self._record())

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read what ``save`` wrote. A damaged or newer file is refused, with the reason."""
        record = read_record(path, kind=cls._KIND or cls.__name__, version=cls._VERSION)
        try:
            return cls._from_record(record)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise DamagedFileError(
                f"{path} is damaged: it lacks part of what was saved, or has it wrong ({error}). "
                "Save or copy it again."
            ) from error

    def _write(self, path: PathLike, record: Record) -> None:
        write_record(path, record, kind=self._KIND or type(self).__name__, version=self._VERSION)

    def _record(self) -> Record:
        learnt = {name: value for name, value in vars(self).items() if name.endswith("_")}
        if not learnt:
            raise ValueError(f"This {type(self).__name__} is not trained. Call fit first.")
        arrays: Record = {}
        options = _pack(options_of(self), "options", arrays)
        return {"options": options, "learnt": _pack(learnt, "learnt", arrays)} | arrays

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        model = cls(**_unpack(record["options"], record))
        vars(model).update(_unpack(record["learnt"], record))
        return model


class SaveableNetwork(Saveable):
    """A model with so many weights that it is worth storing them at half precision."""

    def save(self, path: PathLike, *, half: bool = False) -> None:
        """Write the trained model to one ``.npz`` file. ``half`` rounds its weights to float16."""
        record = self._record()
        self._write(path, {k: _halved(v) for k, v in record.items()} if half else record)


def _halved(value: Any) -> Any:
    if not isinstance(value, np.ndarray) or value.dtype.kind != "f":
        return value
    if (np.isfinite(value) & (np.abs(value) > np.finfo(np.float16).max)).any():
        raise ValueError("Some weights are too large for float16. Save with half=False.")
    return value.astype(np.float16)


def options_of(model: object) -> dict[str, Any]:
    """The value of each argument of ``__init__``."""
    return {name: getattr(model, name) for name in inspect.signature(type(model)).parameters}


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
