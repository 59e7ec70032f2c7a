"""Controls and their values as JSON, for the view in the browser."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets
import numpy as np

from lecture_lib._checks import check_choice
from lecture_lib.explore.engine.controls import Control, Controls, Held, Values, options_of, span

_KINDS = {
    widgets.IntSlider: "slider",
    widgets.FloatSlider: "slider",
    widgets.FloatLogSlider: "slider",
    widgets.Dropdown: "menu",
    widgets.Checkbox: "checkbox",
    widgets.Text: "text",
    Held: "held",
}


def draw_without_jupyter() -> None:
    """From here on, a control that Jupyter would draw is drawn as the nearest kind of ours."""
    menus = (widgets.RadioButtons, widgets.Select, widgets.SelectionSlider, widgets.ToggleButtons)
    _KINDS.update(dict.fromkeys(menus, "menu"))
    _KINDS.update({widgets.ToggleButton: "checkbox", widgets.Textarea: "text"})


def kind_of(control: Control) -> str:
    """How the view draws a control. ``"other"`` is left for Jupyter to draw."""
    return _KINDS.get(type(control), "other")


def is_shown(control: Control) -> bool:
    """Whether a control has a place on the screen."""
    hidden = getattr(getattr(control, "layout", None), "display", None) == "none"
    return kind_of(control) != "held" and not hidden


def described(name: str, control: Control) -> dict[str, Any]:
    """All that the view needs to draw a control, but for its value."""
    kind = kind_of(control)
    about = {"name": name, "kind": kind, "label": getattr(control, "description", "") or name}
    about |= {"shown": is_shown(control), "disabled": getattr(control, "disabled", False)}
    about["eager"] = getattr(control, "continuous_update", True)
    if kind == "slider":
        about |= dict(zip(("low", "high", "step"), span(control), strict=True))
        about |= {"base": getattr(control, "base", 0), "form": control.readout_format}
        about |= {"whole": isinstance(control, widgets.IntSlider), "smooth": not control.step}
        about["interval"] = getattr(control, "interval", 0)
    elif kind == "menu":
        about["options"] = list(control._options_labels)
    elif kind == "text":
        about["wide"] = str(control.layout.width).endswith("%")
    return about


def sent(controls: Controls, values: Values) -> dict[str, Any]:
    """Values as the view holds them. A menu's is the number of its option."""
    plain: dict[str, Any] = {}
    for name, value in values.items():
        check_choice(name, "The control", controls)
        kind = kind_of(controls[name])
        if kind == "menu":
            plain[name] = _position(options_of(controls[name]), value)
        else:
            plain[name] = str(value) if kind == "other" else _nested(value, list)
    return plain


def received(controls: Controls, plain: Mapping[str, Any]) -> dict[str, Any]:
    """The way back from `sent`."""
    values = {}
    for name, value in plain.items():
        control = controls[name]
        if kind_of(control) == "menu" and value >= 0:
            values[name] = options_of(control)[value]
        elif kind_of(control) == "slider":
            values[name] = type(control.value)(value)
        elif kind_of(control) not in ("menu", "other"):
            values[name] = _nested(value, tuple)
    return values


def in_words(control: Control) -> str:
    """A control's value as the screen shows it."""
    if kind_of(control) == "slider":
        form = control.readout_format.replace("~", "").replace("s", "g").replace("r", "g")
        return format(control.value, form.replace("d", ".0f").replace("$", ""))
    if isinstance(control.value, bool):
        return "on" if control.value else "off"
    if kind_of(control) == "text":
        return f"“{control.value}”"
    return str(control.label if kind_of(control) == "menu" else control.value)


def _position(options: list[Any], value: Any) -> int:
    """Options may be arrays, which cannot be compared, so the very object is looked for first."""
    for position, option in enumerate(options):
        if option is value:
            return position
    return -1 if value is None else options.index(value)


def _nested(value: Any, sequence: type) -> Any:
    if isinstance(value, list | tuple):
        return sequence(_nested(part, sequence) for part in value)
    return value.item() if isinstance(value, np.generic) else value
