"""The one engine under every explorer: controls, a picture that follows them, and a readout."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

import ipywidgets as widgets
from markupsafe import Markup, escape

from lecture_lib._checks import check_choice
from lecture_lib._progress import in_notebook, show_live
from lecture_lib.explore.engine.blitting import LivePicture
from lecture_lib.explore.engine.controls import Control, check_value
from lecture_lib.explore.engine.readouts import paragraph, tinted
from lecture_lib.explore.engine.widgets import as_plain_text, described_image, wrapping_row
from lecture_lib.plots import palette
from lecture_lib.plots.canvas import DPI, WIDTH, Picture, course_style

Values: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Readout:
    """What an update returns when it also offers buttons: label → the values that it sets."""

    text: str
    offers: Mapping[str, Values] = field(default_factory=dict)


Update: TypeAlias = Callable[..., str | Readout | None]
Preset: TypeAlias = Values | Callable[[Values], Values]


class Explorer:
    """A figure that follows its controls.

    Args:
        draw: draws what stays still on the figure it is given, and returns ``update``. That
            takes each control's value by name, changes the artists made with ``animated=True``,
            and returns the text to show under the picture: a string, which is escaped, or
            `Markup`, which is not. An animated Axes is redrawn whole, which is slow.
        controls: name → widget.
        alt: what the picture shows, for those who cannot see it.
        presets: button label → the values of a moment worth showing (the other controls go back
            to their start), or → a function from the current values to the ones to change.
        height: of the picture, in inches.
        lines: the height of the readout, in lines of text. Longer text scrolls.

    >>> from lecture_lib.explore import slider
    >>> def draw(figure):
    ...     axes = figure.subplots(subplot_kw={"xlim": (0, 1), "ylim": (-2, 2)})
    ...     (line,) = axes.plot([], [], animated=True)
    ...     def update(slope):
    ...         line.set_data([0, 1], [0, slope])
    ...         return f"The slope is {slope}."
    ...     return update
    >>> explorer = Explorer(draw, controls={"slope": slider("slope", 1, -2, 2)}, alt="A line")
    >>> explorer.set(slope=-2)
    >>> explorer.text()
    'The slope is -2.'
    """

    def __init__(
        self,
        draw: Callable[[Picture], Update],
        *,
        controls: Mapping[str, Control],
        alt: str,
        presets: Mapping[str, Preset] | None = None,
        height: float = 3.2,
        lines: float = 3,
    ) -> None:
        self.controls = dict(controls)
        self.presets = dict(presets or {})
        self.alt = alt
        self.error: Exception | None = None
        self._start = self.values()
        self._offers: Mapping[str, Values] = {}
        self._text = Markup()
        self._setting = False
        self._has_picture = height > 0
        with course_style():
            self._figure = LivePicture(alt, height=height or 0.1, dpi=DPI * _scale())
            self._update = draw(self._figure)
        self._build_widgets(lines)
        self._refresh()
        if self.error and not in_notebook():
            raise self.error

    @classmethod
    def without_picture(
        cls,
        update: Update,
        *,
        controls: Mapping[str, Control],
        alt: str,
        presets: Mapping[str, Preset] | None = None,
        lines: float = 8,
    ) -> Self:
        """An explorer that is all readout."""
        return cls(
            lambda _: update, controls=controls, alt=alt, presets=presets, height=0, lines=lines
        )

    def __repr__(self) -> str:
        return f"<Explorer: {self.alt}>"

    def values(self) -> dict[str, Any]:
        """Each control's value."""
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Move controls as a user would. Returns once drawn, and raises if the update does."""
        for name, value in values.items():
            check_choice(name, "The control", self.controls)
            check_value(self.controls[name], name, value)
        self._setting = True  # several controls, one redraw
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._setting = False
        self._refresh()
        if self.error:
            raise self.error

    def buttons(self) -> list[str]:
        """The labels of the buttons now on show."""
        return [*self.presets, "Reset", *self._offers]

    def press(self, label: str) -> None:
        """Press a preset, ``"Reset"``, or a button that the readout offers."""
        check_choice(label, "The button", self.buttons())
        if label in self._offers:
            self.set(**self._offers[label])
        else:
            preset = self.presets.get(label, {})
            self.set(**preset(self.values()) if callable(preset) else {**self._start, **preset})

    def png(self) -> bytes | None:
        """The picture as it is now, or None if the explorer has none."""
        return bytes(self._image.value) if self._has_picture else None

    def text(self) -> str:
        """The readout as it is now, in HTML."""
        return str(self._text)

    def _refresh(self) -> None:
        try:
            with course_style():
                result = self._update(**self.values())
                if self._has_picture:
                    self._image.value = self._figure.frame()
        except Exception as error:  # a widget's callback has nobody to raise to
            self._show_error(error)
        else:
            self.error = None
            self._show(result if isinstance(result, Readout) else Readout(result or ""))

    def _show_error(self, error: Exception) -> None:
        self.error = error
        sentence = tinted(f"This cannot be shown: {str(error) or repr(error)}", palette.MARK)
        self._show(Readout(paragraph(sentence)))

    def _show(self, readout: Readout) -> None:
        self._text, self._offers = escape(readout.text), readout.offers
        # Contained, so that a long line is cut at the widget's edge and does not widen it.
        self._words.value = f'<div style="contain:inline-size">{as_plain_text(self._text)}</div>'
        # Buttons are relabelled and not remade, because a widget is never freed.
        spare = len(self._offers) - len(self._offer_row.children)
        self._offer_row.children += tuple(self._button("") for _ in range(spare))
        labels = iter(self._offers)
        for button in self._offer_row.children:
            button.description = next(labels, "")
            button.layout.display = None if button.description else "none"

    def _button(self, label: str) -> Control:
        button = widgets.Button(description=label, layout=widgets.Layout(width="auto"))
        button.on_click(self._on_click)
        return button

    def _on_click(self, button: Control) -> None:
        try:
            self.press(button.description)
        except Exception as error:
            self._show_error(error)

    def _on_change(self, _: object) -> None:
        if not self._setting:
            self._refresh()

    def _build_widgets(self, lines: float) -> None:
        shown = []
        for control in self.controls.values():
            control.observe(self._on_change, "value")
            play = getattr(control, "play_button", None)
            shown.append(widgets.HBox([play, control]) if play else control)
        width = f"{WIDTH * DPI:.0f}px"
        self._image = described_image(self.alt, width="100%", max_width=width, margin="2px 0")
        self._words = widgets.HTML()
        self._words.layout = widgets.Layout(
            height=f"{1.45 * lines + 0.6:.1f}em", overflow="hidden auto", max_width=width
        )
        self._offer_row = wrapping_row([])
        top = [wrapping_row(shown), wrapping_row([*map(self._button, self.buttons())])]
        self._top = widgets.VBox([*top, self._image] if self._has_picture else top)
        self._bottom = widgets.VBox([self._offer_row, self._words])
        self._top.add_class("lecture-explorer")
        self._bottom.add_class("lecture-readout")

    def _ipython_display_(self) -> None:
        """Two outputs, each a widget with a still that stands in for it once it is saved."""
        if self._has_picture and self._image.value:
            about = {"image/png": {"alt": self.alt, "width": round(WIDTH * DPI)}}
            still = {"image/png": self._figure.still(), "text/plain": repr(self)}
            show_live(self._top, still, about)
        else:
            note = paragraph(Markup("<i>A still. Run the cell to make it live.</i>"))
            show_live(self._top, {"text/html": str(note), "text/plain": repr(self)})
        show_live(self._bottom, {"text/html": str(as_plain_text(self._text))})


def _scale() -> float:
    setting = os.environ.get("LECTURE_LIB_SCALE") or "1"
    check_choice(setting, "LECTURE_LIB_SCALE", ("1", "1.5", "2"))
    return float(setting)
