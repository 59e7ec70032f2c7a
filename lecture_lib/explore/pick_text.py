"""Choosing a text file without typing any code."""

from functools import cache
from pathlib import Path

from markupsafe import Markup

from lecture_lib import files
from lecture_lib._checks import shortened
from lecture_lib._storage import PathLike
from lecture_lib.explore._file_panels import PREVIEW_ROWS, Picker
from lecture_lib.explore._reading import Reading
from lecture_lib.explore.engine import readouts


class TextPicker(Picker):
    """What `pick_text` returns."""

    def __repr__(self) -> str:
        return "<Picker for a text file>"

    @property
    def text(self) -> str:
        """The whole text."""
        self._check()
        return self._text

    def _new_reading(self) -> Reading:
        reading = Reading(self.name, self.notices)
        reading.text = self._text
        return reading

    def _read(self) -> Markup:
        self._text = files.read_text(self._source, on_notice=self.notices.append)
        self._contents = hash(self._text)
        lines = [shortened(line, 200) for line in self._text[:5000].split("\n") if line.strip()]
        size = readouts.heading(f"{self.name}: {len(self._text):,} characters")
        return size + readouts.listing(lines[:PREVIEW_ROWS])


_kept = cache(TextPicker)


def pick_text(path: PathLike) -> TextPicker:
    """As `pick_table`, for plain text. Later cells read ``.text``, ``.name`` or ``.reading``."""
    picker = _kept(Path(path))
    picker.reload()
    return picker
