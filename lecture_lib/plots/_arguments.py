"""The tables and dictionaries that a caller asks to have drawn, checked."""

from collections.abc import Mapping

import pandas as pd

from lecture_lib._checks import brief


def check_numbers(data: object, name: str, kind: type) -> None:
    """Refuse anything but a DataFrame or a Series, as ``kind`` says, with numbers in it."""
    if not (isinstance(data, pd.DataFrame | pd.Series) and isinstance(data, kind)):
        raise TypeError(
            f"{name} must be a pandas {kind.__name__}, not a {type(data).__name__}. "
            f"Make one with pd.{kind.__name__}(...)."
        )
    if data.empty:
        raise ValueError(f"{name} is empty, so there is nothing to draw.")
    if not all(map(pd.api.types.is_numeric_dtype, pd.DataFrame(data).dtypes)):
        raise TypeError(f"{name} must hold only numbers. Put any names in its index.")


def check_named(data: object, name: str, entry: str) -> None:
    """Refuse anything but a dictionary with something in it. ``entry`` shows what it holds."""
    if not isinstance(data, Mapping):
        raise TypeError(f"{name} must be a dict such as {{{entry}}}, but got {brief(data)}.")
    if not data:
        raise ValueError(f"{name} is empty. Pass {{{entry}}}.")
