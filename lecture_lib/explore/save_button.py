"""Saving a report without typing any code."""

import ipywidgets as widgets

from lecture_lib import files
from lecture_lib.explore._file_panels import PICKERS, Panel, Picker
from lecture_lib.explore.engine import controls, readouts


class SaveButton(Panel):
    """What `save_button` returns."""

    def __init__(self, report: files.Report | Picker, name: str) -> None:
        self._source = report
        self._choices = {picker: picker.choice() for picker in PICKERS}
        self.controls = {
            "name": controls.textbox("file name", name, wide=False),
            "save": widgets.Button(description="Save the report", button_style="primary"),
        }
        self.controls["save"].on_click(self._on_click)
        super().__init__(self.controls.values())
        self._say(readouts.paragraph("Not saved yet."))

    def __repr__(self) -> str:
        return "<Button that saves the report>"

    def _report(self) -> files.Report:
        if isinstance(self._source, Picker):
            return self._source.reading.report()
        # A finished report does not say which picker it came from, so any of them may outdate it.
        for picker, choice in self._choices.items():
            if picker.choice() != choice:
                raise ValueError(
                    f"This report was made before you chose {picker.name} or its columns. "
                    "Run all the cells again, then save."
                )
        return self._source

    def _on_click(self, _: object) -> None:
        name = self.controls["name"].value.strip() or "report"
        try:
            report = self._report()
            path = report.save(name if name.lower().endswith(".html") else f"{name}.html")
        except (OSError, ValueError) as error:
            self._complain(f"Not saved. {error}")
        else:
            self._say(readouts.paragraph(f"Saved “{report.title}” as", path.resolve()))


def save_button(report: files.Report | Picker, name: str = "report.html") -> SaveButton:
    """A box for a file name, and a button that saves a report without overwriting anything.

    Given a picker, it saves the results of the file that is chosen when the button is pressed.
    Given a `Report`, it refuses once another file, sheet or column has been chosen.
    """
    return SaveButton(report, name)
