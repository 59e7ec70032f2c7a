"""A progress bar that suits where it is shown, and leaves nothing behind in a notebook."""

import sys
import time
from html import escape
from types import TracebackType
from typing import Any, Self

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def in_notebook() -> bool:
    """Whether this code is running in a Jupyter kernel."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def with_widget(widget: Any, still: dict[str, Any]) -> dict[str, Any]:
    """An output's data, which shows as the widget while there is a kernel."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_VIEW: view, **still}


def show_live(
    widget: Any, still: dict[str, Any] | None = None, metadata: dict[str, Any] | None = None
) -> None:
    """Show a widget. A saved notebook keeps only ``still`` (MIME type → data), or no trace."""
    from IPython.display import display

    display(with_widget(widget, still or {}), metadata=metadata, raw=True)


class Progress:
    """A widget in a notebook, a bar in a terminal, and one line per stage in a log.

    >>> with Progress("Counting") as bar:
    ...     bar.update(1, of=2)
    """

    def __init__(self, label: str) -> None:
        self._label = label
        self._widget: Any = None
        self._bar: Any = None
        self._shown_at = 0.0

    def __enter__(self) -> Self:
        if in_notebook():
            import ipywidgets as widgets

            parts = [widgets.FloatProgress(max=1), widgets.HTML(escape(self._label))]
            self._widget = widgets.HBox(parts)
            show_live(self._widget)
        elif sys.stderr.isatty():
            from tqdm import tqdm

            shape = "{desc} {bar} {elapsed}"
            self._bar = tqdm(total=1.0, desc=self._label, bar_format=shape, leave=False)
        else:
            print(self._label, file=sys.stderr)
        return self

    def update(self, done: float, *, of: float, label: str | None = None) -> None:
        """Move the bar to ``done`` out of ``of``, and name a new stage if one has begun."""
        if label is None and done < of and time.monotonic() - self._shown_at < 0.1:
            return
        self._shown_at = time.monotonic()
        self._label = label or self._label
        share = min(done / of, 1.0)
        if self._widget is not None:
            bar, words = self._widget.children
            bar.value, words.value = share, escape(self._label)
        elif self._bar is not None:
            self._bar.n = share
            self._bar.set_description_str(self._label)
        elif label is not None:
            print(label, file=sys.stderr)

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if self._widget is not None:
            self._widget.layout.display = "none"
        if self._bar is not None:
            self._bar.close()
