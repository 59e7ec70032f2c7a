"""What the file pickers and the save button share."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from lecture_lib._progress import show_live
from lecture_lib._storage import PathLike
from lecture_lib.explore.engine import readouts
from lecture_lib.explore.engine.controls import Control, textbox
from lecture_lib.explore.engine.widgets import as_plain_text, wrapping_row
from lecture_lib.files._contents import Source
from lecture_lib.plots import palette

PREVIEW_ROWS = 4


class Panel:
    """Rows of controls over a few lines of words."""

    def __init__(self, *rows: Iterable[Control]) -> None:
        self._words = widgets.HTML()
        self._box = widgets.VBox([*map(wrapping_row, rows), self._words])

    def readout(self) -> str:
        """The words on show, in HTML."""
        return str(self._words.value)

    def _say(self, html: Markup) -> None:
        self._words.value = str(as_plain_text(html))

    def _complain(self, error: Exception) -> None:
        self._say(readouts.paragraph(readouts.tinted(str(error), palette.NEGATIVE, 0.6)))

    def _ipython_display_(self) -> None:
        note = readouts.paragraph(Markup("<i>A still. Run the cell to get its buttons.</i>"))
        show_live(self._box, {"text/html": str(note) + self.readout(), "text/plain": repr(self)})


class Picker(Panel):
    """An upload button and a box for a path. Whichever was used last is the file.

    Attributes:
        name: the file's name.
        notices: what the reader decided or skipped.
    """

    def __init__(self, path: PathLike, *extras: Control) -> None:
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
        super().__init__(self.controls.values(), extras)

    def reload(self) -> None:
        """Read the chosen file again, in case it has been edited."""
        self.notices, self._error = [], None
        try:
            preview = self._read()
        except (OSError, ValueError) as error:
            self._error = error
            self._complain(error)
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
