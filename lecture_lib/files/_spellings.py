"""How a column of numbers was written, since as labels 1.1 and 1.10 are not the same.

The spellings travel with the table in ``attrs``, one string a column, which costs nothing to copy.
"""

from typing import Any

import pandas as pd

from lecture_lib.files._notices import quoted

_KEY = "as written"


def as_text(value: Any) -> str:
    """A cell's plainest spelling."""
    if pd.isna(value):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def keep_spellings(table: pd.DataFrame, cells: dict[str, list[str]]) -> None:
    """Remember the cells of each of these columns whose numbers alone would not give them back."""
    for title, written in cells.items():
        plain = "\n".join(map(str, table[title].tolist()))
        if (joined := "\n".join(written)) != plain or table[title].dtype.kind == "f":
            table.attrs.setdefault(_KEY, {})[title] = [joined, plain]


def as_written(table: pd.DataFrame, title: str) -> list[Any]:
    """A column's cells, with each number that was read from a file spelt as it was there."""
    values = table[title].tolist()
    if title not in table.attrs.get(_KEY, {}) or table[title].dtype.kind not in "if":
        return values
    written, plain = (part.split("\n") for part in table.attrs[_KEY][title])
    spelling = dict(zip(plain, written, strict=True))
    if len(spelling) == len(set(written)):
        return [spelling.get(str(value), value) for value in values]
    # Some number has two spellings, so only its row can say which.
    places = [row if row in range(len(plain)) else 0 for row in table.index.tolist()]
    if [plain[row] for row in places] != [*map(str, values)]:
        raise ValueError(
            f"Column {quoted(title)} spells one number in two ways, and its rows have been "
            "renumbered since. Take it with text_column first."
        )
    return [written[row] for row in places]
