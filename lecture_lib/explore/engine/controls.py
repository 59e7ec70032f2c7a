"""Labelled controls, which the view draws. Any ipywidget with a ``value`` works as well."""

import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import ipywidgets as widgets
import traitlets

from lecture_lib._checks import brief, check_choice, check_number

Control: TypeAlias = Any  # ipywidgets has no type annotations
Controls: TypeAlias = Mapping[str, Control]
Values: TypeAlias = Mapping[str, Any]

_SMOOTH_STOPS = 100


class Held(traitlets.HasTraits):
    """What `held` returns."""

    value = traitlets.Any()
    description = traitlets.Unicode()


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

    ``form`` is the format of the number beside the slider.
    """
    if step is None and widgets.__version__.startswith("7."):  # Colab's, which must have a step
        step = 0.01
    powers = {"min": math.log10(low), "max": math.log10(high), "step": step}
    return widgets.FloatLogSlider(value=value, readout_format=form, **powers, **_look(label))


def player(
    label: str, last: int, *, value: int = 0, first: int = 0, interval: int = 120
) -> Control:
    """A whole-number slider with a play button, which advances every ``interval`` milliseconds."""
    control = slider(label, value, first, last)
    control.interval = interval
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


def textbox(label: str, value: str, *, wide: bool = True, examples: Sequence[str] = ()) -> Control:
    """A line of text, which updates the explorer at every key.

    A recording cannot be typed in. It offers a menu of ``value``, ``examples`` and presets' texts.
    """
    control = widgets.Text(value=value, **_look(label, "97%" if wide else "300px"))
    control.examples = tuple(examples)
    return control


def held(label: str, value: Any) -> Control:
    """A value that only handles and buttons set: a number, a string, or tuples of those."""
    return Held(value=value, description=label)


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
    elif isinstance(control, Held):
        return
    elif hasattr(control, "options") and not isinstance(control.value, tuple):
        check_choice(value, name, options_of(control))
    elif isinstance(control.value, str | bool) and not isinstance(value, type(control.value)):
        raise TypeError(f"{name} must be a {type(control.value).__name__}, not {brief(value)}.")


def options_of(control: Control) -> list[Any]:
    """The values that a `choice` can take."""
    return list(control._options_values)


def span(control: Control) -> tuple[float, float, float]:
    """A slider's two ends and its step. For a logarithmic one, these are powers of its base."""
    step = control.step or (control.max - control.min) / _SMOOTH_STOPS
    return float(control.min), float(control.max), float(step or 1)


def stop(control: Control, number: int) -> float:
    """A slider's value after this many steps, rounded as the view rounds it."""
    low, high, step = span(control)
    place = min(max(low + number * step, low), high)
    if isinstance(control, widgets.FloatLogSlider):
        value = float(f"{control.base**place:.6g}")
        return float(min(max(value, control.base**low), control.base**high))
    return round(place) if isinstance(control, widgets.IntSlider) else round(place, 10)


def nearest_stop(control: Control, value: float) -> float:
    """Where a slider comes to rest when it is dragged to ``value``."""
    low, high, step = span(control)
    if isinstance(control, widgets.FloatLogSlider):
        value = math.log(value, control.base) if value > 0 else low
    return stop(control, math.floor((min(max(value, low), high) - low) / step + 0.5))


def release(control: Control) -> None:
    """Let ipywidgets forget a control that was made here, unless it is on show somewhere else."""
    if getattr(control, "_view_count", None) == 0:
        for widget in (control.layout, control.style, control):
            widget.close()


def _look(label: str, width: str = "") -> dict[str, Any]:
    width = width or f"{max(310, 205 + 8 * len(label))}px"  # a long label leaves room to slide
    return {
        "description": label,
        "_view_count": 0,  # asks Jupyter to count, for `release`
        "style": {"description_width": "initial"},
        "layout": widgets.Layout(width=width, margin="2px 6px 2px 2px"),
    }
