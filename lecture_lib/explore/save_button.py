"""Saving a report without typing any code."""

import ipywidgets as widgets

from lecture_lib import files
from lecture_lib.explore._file_panels import Panel
from lecture_lib.explore.engine import controls, readouts


class SaveButton(Panel):
    """What `save_button` returns."""

    def __init__(self, report: files.Report, name: str) -> None:
        self._report = report
        self.controls = {
            "name": controls.textbox("file name", name, wide=False),
            "save": widgets.Button(description="Save the report", button_style="primary"),
        }
        self.controls["save"].on_click(self._on_click)
        super().__init__(self.controls.values())
        self._say(readouts.paragraph("Not saved yet."))

    def __repr__(self) -> str:
        return "<Button that saves the report>"

    def _on_click(self, _: object) -> None:
        name = self.controls["name"].value.strip() or "report"
        try:
            path = self._report.save(name if name.lower().endswith(".html") else f"{name}.html")
        except (OSError, ValueError) as error:
            self._complain(error)
        else:
            self._say(readouts.paragraph("Saved as", path.resolve()))


def save_button(report: files.Report, name: str = "report.html") -> SaveButton:
    """A box for a file name, and a button that saves the report without overwriting anything."""
    return SaveButton(report, name)
