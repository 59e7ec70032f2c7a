"""Choosing a file and its columns, and saving a report, without typing any code."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from markupsafe import Markup

from lecture_lib._checks import shortened
from lecture_lib._progress import show_live
from lecture_lib._storage import PathLike
from lecture_lib.explore import readouts
from lecture_lib.explore._widgets import as_plain_text, wrapping_row
from lecture_lib.explore.controls import Control, choice, textbox
from lecture_lib.files._contents import ZIP, Source, load
from lecture_lib.files.columns import find_column
from lecture_lib.files.plain_text import read_text
from lecture_lib.files.reports import Report
from lecture_lib.files.tables import read_table
from lecture_lib.plots import palette

__all__ = ["pick_table", "pick_text", "save_button"]

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 4, 8


class _Panel:
    """Rows of controls over a few lines of words."""

    def __init__(self, *rows: list[Control]) -> None:
        self._words = widgets.HTML()
        self._box = widgets.VBox([*map(wrapping_row, rows), self._words])

    def readout(self) -> str:
        """The words on show, in HTML."""
        return str(self._words.value)

    def _say(self, html: Markup) -> None:
        self._words.value = str(as_plain_text(html))

    def _ipython_display_(self) -> None:
        note = readouts.paragraph(Markup("<i>A still. Run the cell to get its buttons.</i>"))
        show_live(self._box, {"text/html": str(note) + self.readout(), "text/plain": repr(self)})


class _Picker(_Panel):
    """An upload button and a box for a path. Whichever was used last is the file.

    Attributes:
        name: the file's name.
        notices: what the reader decided or skipped.
    """

    def __init__(self, path: PathLike, extras: list[Control]) -> None:
        self._first = path
        self._source: Source = path
        self._error: Exception | None = None
        self.name = Path(path).name
        self.notices: list[str] = []
        upload = widgets.FileUpload(description="Upload", multiple=False)
        typed = textbox("or a path, then Enter", "")
        typed.continuous_update, typed.layout.width = False, "460px"
        reset = widgets.Button(description="Reset")
        self.controls: dict[str, Control] = {"upload": upload, "path": typed, "reset": reset}
        upload.observe(self._on_upload, "value")
        typed.observe(self._on_path, "value")
        reset.on_click(self._on_reset)
        super().__init__(list(self.controls.values()), extras)

    def reload(self) -> None:
        """Read the chosen file again, in case it has been edited."""
        self.notices, self._error = [], None
        try:
            preview = self._read()
        except (OSError, ValueError) as error:
            self._error = error
            self._say(_problem(error))
        else:
            notes = (readouts.paragraph(readouts.tinted(n, palette.MARK)) for n in self.notices)
            self._say(Markup().join(notes) + preview)

    def _read(self) -> Markup:
        raise NotImplementedError

    def _check(self) -> None:
        """Carrying on with the previous file would put its results under the new one's name."""
        if self._error is not None:
            raise ValueError(f"{self.name} could not be read. {self._error}")

    def _open(self, source: Source, name: str) -> None:
        self._source, self.name = source, name
        self.reload()

    def _on_upload(self, change: Mapping[str, Any]) -> None:
        files = change["new"]
        if isinstance(files, dict):  # in ipywidgets 7, which Colab has
            files = [{"name": name, **file} for name, file in files.items()]
        for file in files:
            self.controls["path"].value = ""
            self._open(bytes(file["content"]), file["name"])

    def _on_path(self, change: Mapping[str, Any]) -> None:
        # File managers put quotation marks round a copied path.
        if path := change["new"].strip().strip("\"'"):
            self._forget_upload()
            self._open(path, Path(path).name)

    def _on_reset(self, _: object) -> None:
        # Otherwise, giving the same file again would not count as a change.
        self.controls["path"].value = ""
        self._forget_upload()
        self._open(self._first, Path(self._first).name)

    def _forget_upload(self) -> None:
        upload = self.controls["upload"]
        upload.set_trait("value", type(upload.value)())


class TablePicker(_Picker):
    """What `pick_table` returns."""

    def __init__(self, path: PathLike, columns: Mapping[str, str]) -> None:
        self._defaults = dict(columns)
        self._menus = {role: choice(f"{role} column", []) for role in columns}
        self._sheet = textbox("sheet", "", wide=False)
        self._sheet.continuous_update, self._sheet.layout.display = False, "none"
        self._header = textbox("header row (0 for none)", "", wide=False)
        self._header.continuous_update = False
        super().__init__(path, [self._sheet, self._header, *self._menus.values()])
        self.controls |= {"sheet": self._sheet, "header_row": self._header, **self._menus}
        for box in (self._sheet, self._header):
            box.observe(lambda _: self.reload(), "value")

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

    def _read(self) -> Markup:
        data = load(self._source).data
        is_workbook = data.startswith(ZIP)
        self._sheet.layout.display = None if is_workbook else "none"
        sheet = self._sheet.value.strip() if is_workbook else ""
        if not (header_row := self._header.value.strip()).isdecimal() and header_row:
            raise ValueError("The header row is a row's number, or 0 if the file has no header.")
        self._table = table = read_table(
            data,
            sheet=sheet or None,
            header_row=int(header_row) if header_row else None,
            on_notice=self.notices.append,
        )
        for role, menu in self._menus.items():
            chosen = None
            for name in filter(None, (self._defaults[role], role, menu.value)):
                with suppress(ValueError):  # the last name that the table has wins
                    chosen = find_column(table, name)
            menu.options = list(table.columns)
            menu.value = chosen
        corner = table.iloc[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS]
        width = 150 // max(corner.shape[1], 2)
        rows = [tuple(corner.columns), *corner.itertuples(index=False, name=None)]
        header, *body = ([shortened(value, width) for value in row] for row in rows)
        size = f"{self.name}: {len(table):,} rows, {table.shape[1]:,} columns"
        return readouts.paragraph(Markup("<b>{}</b>").format(size)) + readouts.table(header, body)


class TextPicker(_Picker):
    """What `pick_text` returns."""

    def __repr__(self) -> str:
        return "<Picker for a text file>"

    @property
    def text(self) -> str:
        """The whole text."""
        self._check()
        return self._text

    def _read(self) -> Markup:
        self._text = read_text(self._source, on_notice=self.notices.append)
        lines = [shortened(line, 200) for line in self._text[:5000].split("\n") if line.strip()]
        size = Markup("<b>{}: {:,} characters</b>").format(self.name, len(self._text))
        return readouts.paragraph(size) + readouts.listing(lines[:_PREVIEW_ROWS])


class SaveButton(_Panel):
    """What `save_button` returns."""

    def __init__(self, report: Report, name: str) -> None:
        self._report = report
        self.controls = {
            "name": textbox("file name", name, wide=False),
            "save": widgets.Button(description="Save the report", button_style="primary"),
        }
        self.controls["save"].on_click(self._on_click)
        super().__init__(list(self.controls.values()))
        self._say(readouts.paragraph("Not saved yet."))

    def __repr__(self) -> str:
        return "<Button that saves the report>"

    def _on_click(self, _: object) -> None:
        name = self.controls["name"].value.strip() or "report"
        try:
            path = self._report.save(name if name.lower().endswith(".html") else f"{name}.html")
        except (OSError, ValueError) as error:
            self._say(_problem(error))
        else:
            self._say(readouts.paragraph("Saved as", path.resolve()))


# "Run All" calls a picker's cell again, and must not swap the student's upload for the example.
_PICKERS: dict[object, Any] = {}


def pick_table(path: PathLike, **columns: str) -> TablePicker:
    """Open a table, with a button to upload another and a menu for each ``role="column"``.

    Later cells read ``.table``, ``.columns`` (role → column) and ``.name``. The same call gives
    the same picker until the kernel restarts, so running its cell again keeps the choice.
    """
    key = (Path(path), *columns.items())
    picker: TablePicker = _PICKERS.get(key) or _PICKERS.setdefault(key, TablePicker(path, columns))
    picker.reload()
    return picker


def pick_text(path: PathLike) -> TextPicker:
    """As `pick_table`, for plain text. Later cells read ``.text`` and ``.name``."""
    key = Path(path)
    picker: TextPicker = _PICKERS.get(key) or _PICKERS.setdefault(key, TextPicker(path, []))
    picker.reload()
    return picker


def save_button(report: Report, name: str = "report.html") -> SaveButton:
    """A box for a file name, and a button that saves the report without overwriting anything."""
    return SaveButton(report, name)


def _problem(error: Exception) -> Markup:
    return readouts.paragraph(readouts.tinted(str(error), palette.NEGATIVE, 0.6))
