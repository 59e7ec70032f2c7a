"""One file as a picker read it, with the results that came from it."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from markupsafe import Markup

from lecture_lib.explore.engine import readouts
from lecture_lib.explore.engine.widgets import as_plain_text
from lecture_lib.files._notices import quoted
from lecture_lib.files.reports import Report, as_html
from lecture_lib.plots import palette


class Reading:
    """A file, a sheet and a choice of columns. Another choice is another `Reading`.

    Results are kept here and not in the picker, so none can stand under another file's name.

    Attributes:
        name: the file's name.
        table, columns: what a picker of tables read, and role → column.
        text: what a picker of texts read.
        about: the file, sheet and columns, in words.
    """

    table: pd.DataFrame
    text: str

    def __init__(
        self,
        name: str,
        notices: Sequence[str],
        details: Sequence[str] = (),
        columns: Mapping[str, str] | None = None,
    ) -> None:
        self.name, self.notices, self.columns = name, list(notices), dict(columns or {})
        roles = (
            f"{role.upper() if len(role) == 1 else role} = column {quoted(column)}"
            for role, column in self.columns.items()
        )
        self.about = ", ".join([name, *details, *roles])
        self._results: dict[str, Sequence[Any]] = {}

    def __repr__(self) -> str:
        return f"<Reading of {self.about}>"

    def note(self, notice: str) -> None:
        """Add a notice to the report, and print it. Pass this as ``on_notice``."""
        if notice not in self.notices:
            self.notices.append(notice)
        print(f"{self.name}: {notice}")

    def keep(self, heading: str, *parts: Any) -> None:
        """Put results in the report, in place of any that had this heading."""
        self._results[heading] = parts

    def show(self, heading: str, *parts: Any) -> None:
        """`keep` results, and display them under the name of the file."""
        self.keep(heading, *parts)
        caption = readouts.heading(heading, readouts.tinted(self.about, palette.REFERENCE, 0.4))
        _display(caption, f"{heading}: {self.about}")
        for part in parts:
            if isinstance(part, str):
                _display(as_html(part), part)
            elif isinstance(part, pd.DataFrame | pd.Series):
                _display(as_html(part), part.round(2).to_string())
            else:
                _display(part)

    def report(self) -> Report:
        """Where the results came from, every notice, and the results."""
        if not self._results:
            raise ValueError(
                f"There are no results yet for {self.about}. Run the cells above, then save."
            )
        source = [self.about, *(self.notices or ["It was read with no notices."])]
        return Report(f"Results for {self.name}", {"Source": source, **self._results})


def _display(content: Any, plain: str | None = None) -> None:
    """A result as it shows itself, or HTML in which dollar signs stay text."""
    from IPython.display import display

    if isinstance(content, Markup):
        display({"text/html": str(as_plain_text(content)), "text/plain": plain}, raw=True)
    else:
        display(content)
