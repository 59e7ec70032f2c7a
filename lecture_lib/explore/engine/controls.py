"""Labelled controls of one size and style. Any ipywidget with a ``value`` works as well."""

import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import ipywidgets as widgets

from lecture_lib._checks import brief, check_choice, check_number

Control: TypeAlias = Any  # ipywidgets has no type annotations


def slider(label: str, value: float, low: float, high: float, *, step: float = 1) -> Control:
    """A number from ``low`` to ``high``; a whole number if all four numbers are."""
    bounds = {"value": value, "min": low, "max": high, "step": step, **_look(label)}
    if all(isinstance(number, numbers.Integral) for number in (value, low, high, step)):
        return widgets.IntSlider(**bounds)
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return widgets.FloatSlider(readout_format=f".{decimals}f", **bounds)


def log_slider(
    label: str,
    value: float,
    low: float,
    high: float,
    *,
    step: float | None = None,
    form: str = ".3g",
) -> Control:
    """A positive number that moves by factors, smoothly or by ``step`` powers of ten.

    With a step, the browser rounds every value to it, even those of presets. ``form`` is
    the format of the number beside the slider.
    """
    if step is None and widgets.__version__.startswith("7."):  # Colab's, which must have a step
        step = 0.001
    powers = {"min": math.log10(low), "max": math.log10(high), "step": step}
    return widgets.FloatLogSlider(value=value, readout_format=form, **powers, **_look(label))


def player(
    label: str, last: int, *, value: int = 0, first: int = 0, interval: int = 120
) -> Control:
    """A whole-number slider with a play button, which advances every ``interval`` milliseconds."""
    control = slider(label, value, first, last)
    control.play_button = widgets.Play(value=value, min=first, max=last, interval=interval)
    control.play_button.show_repeat = False
    widgets.jslink((control, "value"), (control.play_button, "value"))
    return control


def choice(label: str, options: Sequence[Any] | Mapping[str, Any], value: Any = None) -> Control:
    """One of ``options``, by default the first. A mapping goes from what is shown to its value."""
    listed = list(options.items()) if isinstance(options, Mapping) else list(options)
    control = widgets.Dropdown(options=listed, **_look(label, "auto"))
    if value is not None:
        control.value = value
    return control


def checkbox(label: str, value: bool = False) -> Control:
    """On or off."""
    return widgets.Checkbox(value=value, indent=False, **_look(label, "auto"))


def textbox(label: str, value: str, *, wide: bool = True) -> Control:
    """A line of text, which updates the explorer at every key."""
    return widgets.Text(value=value, **_look(label, "97%" if wide else "300px"))


def only(**values: Any) -> Callable[[object], dict[str, Any]]:
    """A preset that sets these controls and leaves the others as they are."""
    return lambda _: values


def check_value(control: Control, name: str, value: Any) -> None:
    """Refuse what a hand could not set. A slider would quietly clip it."""
    if isinstance(control, widgets.FloatLogSlider):
        low, high = control.base**control.min, control.base**control.max
        check_number(value, name, least=low * (1 - 1e-9), most=high * (1 + 1e-9))
    elif isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        check_number(value, name, least=control.min, most=control.max)
        if isinstance(control, widgets.IntSlider) and value != round(value):
            raise ValueError(f"{name} must be a whole number, but got {value}.")
    elif hasattr(control, "options") and not isinstance(control.value, tuple):
        check_choice(value, name, options_of(control))
    elif isinstance(control.value, str | bool) and not isinstance(value, type(control.value)):
        raise TypeError(f"{name} must be a {type(control.value).__name__}, not {brief(value)}.")


def options_of(control: Control) -> list[Any]:
    """The values that a `choice` can take."""
    return list(control._options_values)


def _look(label: str, width: str = "") -> dict[str, Any]:
    width = width or f"{max(310, 205 + 8 * len(label))}px"  # a long label leaves room to slide
    return {
        "description": label,
        "style": {"description_width": "initial"},
        "layout": widgets.Layout(width=width, margin="2px 6px 2px 2px"),
    }
