"""The plain ipywidgets that file pickers and stills are built from."""

from collections.abc import Iterable

import ipywidgets as widgets
from markupsafe import Markup

from lecture_lib.explore.engine.controls import Control


def wrapping_row(children: Iterable[Control]) -> Control:
    """Widgets side by side, on as many lines as they need."""
    row = widgets.Box(list(children), layout=widgets.Layout(flex_flow="row wrap"))
    return row.add_class("lecture-panel")  # whose keys any `View` on the page keeps from Jupyter


def as_plain_text(html: Markup) -> Markup:
    """Keep dollar signs from becoming maths, and long words from leaving the page."""
    return Markup(
        '<div class="tex2jax_ignore mathjax_ignore" '
        'style="line-height:1.45;overflow-wrap:break-word">{}</div>'
    ).format(html)
