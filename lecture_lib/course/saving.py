"""Making a notebook's outputs fit to be opened later, with no kernel behind them."""

from typing import Any

from lecture_lib._progress import WIDGET_VIEW


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Leave each explorer's still in place of its widget, which would say "model not found".

    A progress bar has no still, so it goes altogether.
    """
    for cell in notebook.get("cells", []):
        for output in list(cell.get("outputs", [])):
            if output.get("data", {}).pop(WIDGET_VIEW, None) and not output["data"]:
                cell["outputs"].remove(output)
    notebook.get("metadata", {}).pop("widgets", None)


def before_save(model: dict[str, Any], **_: object) -> None:
    """Jupyter Server's ``pre_save_hook``."""
    if model.get("type") == "notebook" and model.get("content"):
        strip_widgets(model["content"])
