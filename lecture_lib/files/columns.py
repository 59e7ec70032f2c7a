"""Take a column from someone's table as texts, numbers or labels, or say which row is wrong."""

import re
import unicodedata
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib._checks import Floats, Labels
from lecture_lib.files._notices import Notify, counted, listed, quoted, warn
from lecture_lib.files._numbers import as_number, parse, with_numbers
from lecture_lib.files._spellings import as_text, as_written

_SPREADSHEET_ERROR = re.compile(r"#(N/A|(DIV/0|NULL|NUM|REF|SPILL|VALUE)!|NAME\?)")
_TRUTH_VALUES = {"false": "0", "true": "1"}


def find_column(table: pd.DataFrame, name: str) -> str:
    """What the table calls ``name``, whatever its letter case, spaces and underscores.

    >>> find_column(pd.DataFrame(columns=["Gold Label"]), "gold_label")
    'Gold Label'
    """
    matches = [title for title in table.columns if title == name] or [
        title for title in table.columns if _name_key(title) == _name_key(name)
    ]
    if not matches:
        raise ValueError(
            f"There is no column {quoted(name)}. The columns are {listed(table.columns, most=40)}."
        )
    if len(matches) > 1:
        raise ValueError(f"{quoted(name)} could be any of {listed(matches)}. Spell it exactly.")
    return matches[0]


def text_column(table: pd.DataFrame, name: str) -> list[str]:
    """A column as strings, with "" for an empty cell. A number is spelt as its file had it."""
    title = find_column(table, name)
    cells = as_written(table, title)
    nested = [isinstance(cell, list | dict) for cell in cells]
    _refuse(table, title, nested, "holds a list or an object", "Give each value its own key.")
    texts = [cell if isinstance(cell, str) else as_text(cell) for cell in cells]
    if errors := {text for text in texts if text[:1] == "#" and _SPREADSHEET_ERROR.fullmatch(text)}:
        problem = f"holds a spreadsheet error ({listed(sorted(errors))})"
        _refuse(table, title, [text in errors for text in texts], problem, "Correct the formula.")
    return texts


def number_column(table: pd.DataFrame, name: str) -> Floats:
    """A column as finite numbers, none of them missing."""
    title = find_column(table, name)
    column = table[title]
    if pd.api.types.is_numeric_dtype(column):
        values: Floats = column.to_numpy(dtype=np.float64, na_value=np.nan)
        _refuse(
            table, title, ~np.isfinite(values), "has no number", "Fill it in or delete the row."
        )
        return values
    cells = text_column(table, title)
    words = [as_number(cell) is None for cell in cells]
    found = listed({cell or "(empty)": 0 for cell, bad in zip(cells, words, strict=True) if bad})
    _refuse(table, title, words, f"is not a number ({found})", "Correct it or delete the row.")
    typed = with_numbers({title: cells}, None)[title]
    if isinstance(typed, list) or any(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", c) for c in cells):
        unclear = [parse(cell, ".") != parse(cell, ",") for cell in cells]
        cure = "Write the column with decimal points only, or name the decimal mark."
        _refuse(table, title, unclear, "may have a decimal mark or a thousands mark", cure)
    return np.asarray(typed, dtype=np.float64)


def label_columns(
    table: pd.DataFrame, *names: str, exact: bool = False, on_notice: Notify = warn
) -> list[Labels]:
    """An array of labels for each name. The first column is the truth, and sets the spellings.

    Each spelling in it is a label of its own. In the other columns, a label that differs from just
    one of those in letter case, spacing or a final full stop is read as that one, unless ``exact``;
    ``on_notice`` hears of it. 1.0 is read as 1. Labels that are all whole numbers become ints.

    >>> table = pd.DataFrame({"gold": ["spam", "ham"], "guess": ["SPAM", "Spam."]})
    >>> gold, guess = label_columns(table, "gold", "guess", on_notice=print)
    Read 'SPAM', 'Spam.' as 'spam'.
    >>> guess.tolist()
    ['spam', 'spam']
    """
    columns = [_label_cells(table, name) for name in names]
    truth = dict.fromkeys(columns[0])
    spellings = dict.fromkeys(cell for cells in columns for cell, _ in Counter(cells).most_common())
    keys = {cell: whole_number(cell) if exact else label_key(cell) for cell in spellings}
    if set(keys.values()) <= {*_TRUTH_VALUES, *_TRUTH_VALUES.values()}:
        keys = {cell: _TRUTH_VALUES.get(key, key) for cell, key in keys.items()}
    alike: dict[str, list[str]] = {}
    for cell, key in keys.items():
        alike.setdefault(key, []).append(cell)
    kept: dict[str, str] = {}
    for cells in alike.values():
        twins = [cell for cell in cells if cell in truth]
        if len(twins) > 1 and not exact:
            on_notice(
                f"Kept {listed(twins)} apart, as {quoted(find_column(table, names[0]))} has each. "
                "If they are one label, spell it one way."
            )
        kept |= {cell: cell if len(twins) > 1 else cells[0] for cell in cells}
    report_mergers(kept, on_notice)
    plain = {label: whole_number(label) for label in kept.values()}
    if len(set(plain.values())) < len(plain):
        plain = {label: label for label in plain}
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,14}", label) for label in plain.values()):
        return [np.array([int(plain[kept[cell]]) for cell in cells]) for cells in columns]
    words = [label for label in plain if as_number(label) is None]
    if 0 < len(words) <= len(plain) / 2:
        on_notice(f"Among labels that are numbers, read {listed(words)} as a class of its own.")
    return [np.array([kept[cell] for cell in cells], dtype=object) for cells in columns]


def label_key(label: str) -> str:
    """What two spellings of one label have in common. A label that is only "." stays one."""
    words = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
    return whole_number(re.sub(r"(?<=\w)\.$", "", words))


def whole_number(label: str) -> str:
    """1 for 1.0 or +1, as programs write it for one another. Any other label is unchanged."""
    found = re.fullmatch(r"(?:\+|([-−]))?(0|[1-9][0-9]*)(?:\.0+|,00?)?", label)
    return "-" * bool(found[1]) + found[2] if found else label


def _label_cells(table: pd.DataFrame, name: str) -> list[str]:
    title = find_column(table, name)
    cells = [cell.strip() for cell in text_column(table, title)]
    _refuse(table, title, [not cell for cell in cells], "is empty", "Label it or delete the row.")
    return cells


def report_mergers(kept: dict[str, str], notify: Notify) -> None:
    """Say which spellings were read as which."""
    others: dict[str, list[str]] = {}
    for cell, label in kept.items():
        if whole_number(cell) != whole_number(label):
            others.setdefault(label, []).append(cell)
    mergers = [f"{listed(cells, most=4)} as {quoted(label)}" for label, cells in others.items()]
    if mergers:
        more = f"; and likewise {counted(len(mergers) - 5, 'other label')}" if mergers[5:] else ""
        notify(f"Read {'; '.join(mergers[:5])}{more}.")


def _name_key(name: object) -> str:
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", str(name)).casefold())


def _refuse(table: pd.DataFrame, title: str, wrong: Any, problem: str, cure: str) -> None:
    """If any row is ``wrong``, show the first, so that it can be found in the file."""
    if len(positions := np.flatnonzero(wrong)):
        cells = (
            str(v) if isinstance(v, list | dict) else as_text(v) for v in table.iloc[positions[0]]
        )
        row = quoted(", ".join(filter(None, cells)))
        others = f" and {len(positions) - 1:,} more" if len(positions) > 1 else ""
        raise ValueError(
            f"Column {quoted(title)} {problem} in data row {positions[0] + 1} ({row}){others}. "
            f"{cure}"
        )
