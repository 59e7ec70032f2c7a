"""Choosing a table and its columns without typing any code."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path

import pandas as pd
from markupsafe import Markup

from lecture_lib import files
from lecture_lib._checks import shortened
from lecture_lib._storage import PathLike
from lecture_lib.explore._file_panels import PREVIEW_ROWS, Picker
from lecture_lib.explore._reading import Reading
from lecture_lib.explore.engine import controls, readouts
from lecture_lib.files._contents import ZIP, Source, load
from lecture_lib.files._notices import quoted

_PREVIEW_COLUMNS = 8


class TablePicker(Picker):
    """What `pick_table` returns."""

    def __init__(self, path: PathLike, /, **columns: str) -> None:
        self._defaults = columns
        self._menus = {role: controls.choice(f"{role} column", []) for role in columns}
        self._sheet = controls.textbox("sheet", "", wide=False)
        self._sheet.continuous_update, self._sheet.layout.display = False, "none"
        self._header = controls.textbox("header row (0 for none)", "", wide=False)
        self._header.continuous_update = False
        super().__init__(path, self._sheet, self._header, *self._menus.values())
        self.controls |= {"sheet": self._sheet, "header_row": self._header, **self._menus}
        for box in (self._sheet, self._header):
            box.observe(lambda _: self.reload(), "value")
        for menu in self._menus.values():
            menu.observe(lambda _: self._show_choice(), "value")

    def _open(self, source: Source, name: str) -> None:
        self._source, self.name = source, name
        self._sheet.value = self._header.value = ""  # they were about the last file
        self.reload()

    def __repr__(self) -> str:
        return "<Picker for a table and its columns>"

    @property
    def table(self) -> pd.DataFrame:
        """The whole table."""
        self._check()
        return self._table

    @property
    def columns(self) -> dict[str, str]:
        """Role → the column chosen for it."""
        self._check()
        for role, menu in self._menus.items():
            if menu.value is None:
                raise ValueError(f"Choose the {role} column of {self.name} in the menu above.")
        return {role: menu.value for role, menu in self._menus.items()}

    def choice(self) -> Hashable:
        boxes = (self._sheet, self._header, *self._menus.values())
        return super().choice(), *(box.value for box in boxes)

    def _show_choice(self) -> None:
        """The menus are not in a saved notebook, so the words name what they hold."""
        if self._preview:
            chosen = (
                f"{role} column: {'not chosen' if menu.value is None else quoted(menu.value)}"
                for role, menu in self._menus.items()
            )
            self._say(self._preview + readouts.paragraph(" · ".join(chosen)))

    def _details(self) -> list[str]:
        sheet, header_row = self._table.attrs.get("sheet"), self._header.value.strip()
        details = [f"sheet {quoted(sheet)}"] if sheet else []
        return details + [f"header row {header_row}"] * bool(header_row)

    def _new_reading(self) -> Reading:
        reading = Reading(self.name, self.notices, self._details(), self.columns)
        reading.table = self._table
        return reading

    def _read(self) -> Markup:
        data = load(self._source).data
        self._contents = hash(data)
        is_workbook = data.startswith(ZIP)
        self._sheet.layout.display = None if is_workbook else "none"
        sheet = self._sheet.value.strip() if is_workbook else ""
        if not (header_row := self._header.value.strip()).isdecimal() and header_row:
            raise ValueError("The header row is a row's number, or 0 if the file has no header.")
        self._table = table = files.read_table(
            data,
            sheet=sheet or None,
            header_row=int(header_row) if header_row else None,
            on_notice=self.notices.append,
        )
        for role, menu in self._menus.items():
            chosen = None
            for name in filter(None, (self._defaults[role], role, menu.value)):
                with suppress(ValueError):  # the last name that the table has wins
                    chosen = files.find_column(table, name)
            menu.options = list(table.columns)
            menu.value = chosen
        corner = table.iloc[:PREVIEW_ROWS, :_PREVIEW_COLUMNS]
        width = 150 // max(corner.shape[1], 2)
        rows = [tuple(corner.columns), *corner.itertuples(index=False, name=None)]
        header, *body = ([shortened(value, width) for value in row] for row in rows)
        name = ", ".join([self.name, *self._details()])
        size = f"{name}: {len(table):,} rows, {table.shape[1]:,} columns"
        return readouts.heading(size) + readouts.table(header, body)


# "Run All" calls a picker's cell again, and must not swap the student's upload for the example.
_kept = cache(TablePicker)


def pick_table(path: PathLike, **columns: str) -> TablePicker:
    """Open a table, with a button to upload another and a menu for each ``role="column"``.

    Later cells read ``.table``, ``.columns`` (role → column) and ``.name``; or ``.reading``,
    which holds all three and shows results under the file's name. The same call gives the same
    picker until the kernel restarts, so running its cell again keeps the choice.
    """
    picker = _kept(Path(path), **columns)
    picker.reload()
    return picker
