"""A table's cells as a reader should see them: rounded, and with nothing that cannot be printed."""

import math
import numbers
import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printed(table: pd.DataFrame, digits: int | None) -> tuple[list[list[str]], list[bool]]:
    """The heading and the rows as text, and which columns hold only numbers."""
    columns, numeric = [], []
    for name, column in table.items():
        values = [None if pd.api.types.is_scalar(x) and pd.isna(x) else x for x in column]
        decimals = _decimals(values) if digits is None else digits
        heading = " ".join(map(str, name if isinstance(name, tuple) else [name]))
        columns.append([printable(heading), *(_cell(value, decimals) for value in values)])
        numeric.append(all(value is None or _is_number(value) for value in values))
    return [list(row) for row in zip(*columns, strict=True)], numeric


def printable(text: str) -> str:
    """The text with one kind of line end, accents joined to letters, and no control characters."""
    return _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", "\n".join(text.splitlines()))).strip()


def _decimals(values: list[Any]) -> int:
    """Three, or fewer if every number is large; none if all are whole."""
    sizes = [abs(float(x)) for x in values if _is_number(x) and x and math.isfinite(x)]
    if all(size.is_integer() for size in sizes):
        return 0
    return 3 if min(sizes) < 10 else 2 if min(sizes) < 100 else 1


def _cell(value: Any, decimals: int) -> str:
    if not _is_number(value):
        return "" if value is None else printable(str(value))
    if isinstance(value, numbers.Integral):
        text = str(value)
    else:
        text = f"{float(value):z.{decimals}f}"
        if value and not float(text):  # a small p or learning rate is not 0
            text = f"{float(value):.2g}"
    return text.replace("-", "−", text.startswith("-"))


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool | np.timedelta64)
