"""The widget that lays frames over a still layer, and lives until its cell is run again."""

import anywidget
import traitlets

from lecture_lib._progress import show_live
from lecture_lib._scripts import VIEW, script, stylesheet
from lecture_lib.explore.engine import cells


class View(anywidget.AnyWidget):
    """``page`` is what `Explorer.described` gives, and ``frame`` what `Frame.described` does."""

    _esm = traitlets.Unicode(script(VIEW / "kernel.js")).tag(sync=True)
    _css = traitlets.Unicode(stylesheet()).tag(sync=True)
    page = traitlets.Any(None).tag(sync=True)
    frame = traitlets.Any(None).tag(sync=True)

    def show(self) -> None:
        """Display it. A saved notebook keeps no trace of it."""
        show_live(self)
        cells.when_run_again(self.close)
        cells.when_run_again(self.layout.close)
