"""A teacher's ``ipywidgets.interact`` as an explorer, since a slide has no Jupyter to draw it."""

import base64
from pathlib import Path
from typing import Any

from IPython.display import display
from IPython.utils.capture import capture_output
from ipywidgets.widgets.interaction import fixed, show_inline_matplotlib_plots
from markupsafe import Markup

from lecture_lib.course.slides import markup
from lecture_lib.explore.engine import Explorer


def as_explorer(box: Any) -> Explorer:
    """Its readout is all that the function prints, draws and returns."""
    given = {one._kwarg: one for one in box.kwargs_widgets}
    constants = {name: one.value for name, one in given.items() if isinstance(one, fixed)}
    controls = {name: one for name, one in given.items() if name not in constants}
    for control in controls.values():
        control.unobserve_all()

    def update(**values: Any) -> Markup:
        with capture_output() as captured:
            result = box.f(**constants, **values)
            show_inline_matplotlib_plots()
            if result is not None:
                display(result)
        outputs: list[Any] = [{"output_type": "stream", "name": "stdout", "text": captured.stdout}]
        for one in captured.outputs:
            data = {kind: _as_text(content) for kind, content in one.data.items()}
            outputs.append({"output_type": "display_data", "data": data, "metadata": one.metadata})
        return Markup(markup.results(outputs, Path()))

    name = getattr(box.f, "__name__", "A function")
    return Explorer.without_picture(update, controls=controls, alt=name, lines=1)


def _as_text(content: Any) -> Any:
    return base64.b64encode(content).decode() if isinstance(content, bytes) else content
