"""The plain ipywidgets that explorers, live curves and file pickers are built from."""

from collections.abc import Iterable

import ipywidgets as widgets
from markupsafe import Markup
from traitlets import Unicode

from lecture_lib.explore.engine.controls import Control


def described_image(alt: str, **layout: str) -> Control:
    """A PNG widget. A screen reader says its tooltip."""
    image = widgets.Image(format="png", tooltip=alt, layout=widgets.Layout(**layout))
    # The browser sets a tooltip only if there is also an empty description, which an Image lacks.
    image.add_traits(description=Unicode().tag(sync=True))
    return image


def wrapping_row(children: Iterable[Control]) -> Control:
    """Widgets side by side, on as many lines as they need."""
    return widgets.Box(list(children), layout=widgets.Layout(flex_flow="row wrap"))


def as_plain_text(html: Markup) -> Markup:
    """Keep dollar signs from becoming maths, and long words from widening the page."""
    return Markup(
        '<div class="tex2jax_ignore mathjax_ignore" '
        'style="line-height:1.45;overflow-wrap:anywhere">{}</div>'
    ).format(html)
