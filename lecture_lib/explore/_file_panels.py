"""What the file pickers and the save button share."""

from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any
from weakref import WeakSet

import ipywidgets as widgets
from markupsafe import Markup

from lecture_lib._progress import show_live, with_widget
from lecture_lib._storage import PathLike
from lecture_lib.explore._reading import Reading
from lecture_lib.explore.engine import readouts
from lecture_lib.explore.engine.controls import Control, textbox
from lecture_lib.explore.engine.view import View
from lecture_lib.explore.engine.widgets import as_plain_text, wrapping_row
from lecture_lib.files._contents import Source
from lecture_lib.plots import palette

PREVIEW_ROWS = 4
PICKERS: "WeakSet[Picker]" = WeakSet()

_IF_LOST = Markup(
    "<small>If your file's name does not appear below, the upload was too large for this editor. "
    "Press Reset, and give its path.</small>"
)


class Panel:
    """Rows of controls over a few lines of words."""

    def __init__(self, *rows: Iterable[Control]) -> None:
        self._words = widgets.HTML()
        self._box = widgets.VBox([*map(wrapping_row, rows), View()])  # which guards their keys
        self._shown: Any = None

    def readout(self) -> str:
        """The words on show, in HTML."""
        return str(self._words.value)

    def _say(self, html: Markup) -> None:
        self._words.value = str(as_plain_text(html))
        if self._shown is not None:  # so that a saved notebook holds these words, not the first
            self._shown.update(self._words_and_still(), raw=True)

    def _words_and_still(self) -> dict[str, Any]:
        return with_widget(self._words, {"text/html": self.readout()})

    def _complain(self, error: object) -> None:
        self._say(readouts.paragraph(readouts.tinted(str(error), palette.NEGATIVE, 0.6)))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        note = readouts.paragraph(Markup("<i>A still. Run all the cells to get its buttons.</i>"))
        show_live(self._box, {"text/html": str(note), "text/plain": repr(self)})
        self._shown = display(self._words_and_still(), raw=True, display_id=True)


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
        self._preview = Markup()
        self._contents = 0  # a hash, since two files may share a name
        self._latest: tuple[Hashable, Reading] | None = None
        typed = textbox("or a path, then Enter", "")
        typed.continuous_update, typed.layout.width = False, "460px"
        reset = widgets.Button(description="Reset")
        self.controls: dict[str, Control] = {"path": typed, "reset": reset}
        typed.observe(self._on_path, "value")
        reset.on_click(self._on_reset)
        super().__init__([], extras, [widgets.HTML(_IF_LOST)])
        self._renew_upload()
        PICKERS.add(self)

    @property
    def reading(self) -> Reading:
        """The file as it is chosen now. It is one object until that changes or is read again."""
        self._check()
        if self._latest is None or self._latest[0] != self.choice():
            self._latest = self.choice(), self._new_reading()
        return self._latest[1]

    def choice(self) -> Hashable:
        """Something that changes whenever results would be about other data."""
        return self.name, self._contents, self._error is None

    def reload(self) -> None:
        """Read the chosen file again, in case it has been edited, and forget its results."""
        self.notices, self._error, self._latest, self._preview = [], None, None, Markup()
        try:
            preview = self._read()
        except (OSError, ValueError) as error:
            self._error = error
            self._complain(f"{self.name} could not be read. {error}")
        else:
            notes = (readouts.paragraph(readouts.tinted(n, palette.MARK)) for n in self.notices)
            self._preview = Markup().join(notes) + preview
            self._show_choice()

    def _show_choice(self) -> None:
        self._say(self._preview)

    def _read(self) -> Markup:
        raise NotImplementedError

    def _new_reading(self) -> Reading:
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
            self._renew_upload()
            self._open(path, Path(path).name)

    def _on_reset(self, _: object) -> None:
        # Otherwise, giving the same file again would not count as a change.
        self.controls["path"].value = ""
        self._renew_upload()
        self._open(self._first, Path(self._first).name)

    def _renew_upload(self) -> None:
        """A button whose upload was dropped on the way waits for ever, and sends no other."""
        old = self.controls.get("upload")
        self.controls["upload"] = widgets.FileUpload(description="Upload", multiple=False)
        self.controls["upload"].observe(self._on_upload, "value")
        self._box.children[0].children = [self.controls[n] for n in ("upload", "path", "reset")]
        if old is not None:
            old.close()

    def _ipython_display_(self) -> None:
        self._renew_upload()
        super()._ipython_display_()
