"""What stands in for an explorer in a saved notebook: its picture, its inputs and its readout."""

from typing import Any, TypeAlias

from markupsafe import Markup

from lecture_lib.explore.engine import wire
from lecture_lib.explore.engine.explorer import Explorer
from lecture_lib.explore.engine.widgets import as_plain_text
from lecture_lib.plots.canvas import DPI, WIDTH

Still: TypeAlias = tuple[dict[str, Any], dict[str, Any]]
"""An output's data and metadata, each by MIME type."""

_CAPTION = Markup(
    '<div class="lecture-still" style="margin:0.25em 0;font-size:0.9em">{}<br>'
    "<i>A still. To move it, choose Run All Cells.</i></div>"
)


def stills(explorer: Explorer) -> list[Still]:
    """The picture, if there is one, and then the words."""
    inputs = Markup(" · ").join(
        Markup("{} <b>{}</b>").format(wire.described(name, c)["label"], wire.in_words(c))
        for name, c in explorer.controls.items()
        if wire.is_shown(c)
    )
    words = {"text/html": str(as_plain_text(_CAPTION.format(inputs) + Markup(explorer.text())))}
    name = {"text/plain": repr(explorer)}
    if explorer.svg() is None:
        return [(words | name, {})]
    if explorer.error:  # the artists are half moved, and may be what cannot be drawn
        return [(name, {}), (words, {})]
    about = {"image/png": {"alt": explorer.alt, "width": round(WIDTH * DPI)}}
    return [({"image/png": explorer.png(), **name}, about), (words, {})]
