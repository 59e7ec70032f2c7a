"""The one engine under every explorer: a function from its controls' values to a frame."""

import time
import weakref
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Self, TypeAlias

import numpy as np
from markupsafe import escape

from lecture_lib._checks import check_choice, check_number
from lecture_lib._progress import in_notebook
from lecture_lib.explore.engine import wire
from lecture_lib.explore.engine.controls import Controls, Values, check_value, release
from lecture_lib.explore.engine.frames import Frame, Readout
from lecture_lib.explore.engine.handles import Handle
from lecture_lib.explore.engine.layers import Layers
from lecture_lib.plots.canvas import Picture, course_style

Update: TypeAlias = Callable[..., str | Readout | None]
Preset: TypeAlias = Values | Callable[[Values], Values]


class Explorer:
    """A figure that follows its controls.

    Args:
        draw: draws what stays still on the figure it is given, and returns ``update``. That
            takes each control's value by name, changes the artists made with ``animated=True``,
            and returns the text to show under the picture: a string, which is escaped, `Markup`,
            which is not, or a `Readout`. An animated Axes is redrawn whole, which is slow.
            ``update`` is also called for settings that the hand has not reached yet.
        controls: name → widget.
        alt: what the picture shows, for those who cannot see it.
        presets: button label → the values of a moment worth showing (the other controls go back
            to their start, but for text that the user typed), or → a function from the current
            values to the ones to change.
        height: of the picture, in inches.
        lines: the room kept for the readout, in lines of text. It grows for more.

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
        controls: Controls,
        alt: str,
        presets: Mapping[str, Preset] | None = None,
        height: float = 3.2,
        lines: float = 3,
    ) -> None:
        self.controls = dict(controls)
        self.presets = dict(presets or {})
        self.alt = alt
        self.now: Frame
        self.start = self.values()
        self.watchers: list[Callable[[], None]] = []
        self._lines, self._has_picture, self._setting = lines, height > 0, False
        with course_style():
            self._figure = Layers(alt, height=height or 0.1)
            self._update = draw(self._figure)
        self._follow_controls()
        self._refresh()
        if self.error and not in_notebook():
            raise self.error

    @classmethod
    def without_picture(
        cls,
        update: Update,
        *,
        controls: Controls,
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

    def set(self, /, **values: Any) -> None:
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
        return [*self.presets, "Reset", *self.now.readout.offers]

    def press(self, label: str) -> None:
        """Press a preset, ``"Reset"``, or a button that the readout offers."""
        check_choice(label, "The button", self.buttons())
        self.set(**self.pressed(label, self.now))

    def pressed(self, label: str, frame: Frame) -> Values:
        """The values that a button would set, if it were pressed at ``frame``."""
        if label in frame.readout.offers:
            return frame.readout.offers[label]
        if label not in self.presets:
            return self.start
        if callable(preset := self.presets[label]):
            return preset(frame.values)
        texts = (name for name, c in self.controls.items() if wire.kind_of(c) == "text")
        typed = {n: frame.values[n] for n in texts if frame.values[n] not in self.set_by_presets(n)}
        return {**self.start, **typed, **preset}

    def set_by_presets(self, name: str) -> list[Any]:
        """The values that a control has at the start, and at each fixed preset."""
        fixed = (p for p in (self.start, *self.presets.values()) if not callable(p))
        return [preset[name] for preset in fixed if name in preset]

    @property
    def handles(self) -> dict[str, Handle]:
        """Name → what can be dragged or clicked now. Its ``controls`` are those that it sets."""
        return {handle.name: handle for handle in self.now.readout.handles}

    def drag(self, name: str, x: float | None = None, y: float | None = None) -> None:
        """Drag a handle to a place, in data coordinates. In a readout, ``x`` counts its parts."""
        check_choice(name, "The handle", self.handles)
        if x is None and y is None:
            raise ValueError("Give x, y or both.")
        for axis, place in (("x", x), ("y", y)):
            check_number(0 if place is None else place, axis)
        self._catch_up()
        handle = self.handles[name]
        grip = getattr(handle, "grip", None)
        path = np.array([(x, y)] if grip is None else [grip[:2], (x, y)], dtype=float)
        self.set(**handle.reached(path, self.controls, self.values()))

    def click(self, name: str, x: float | None = None, y: float | None = None) -> None:
        """Click or hover at a place, which is a drag that ends where it began."""
        self.drag(name, x, y)

    @property
    def error(self) -> Exception | None:
        """What the update raised at the present setting, if anything."""
        return self.now.error

    def svg(self) -> str | None:
        """The whole picture as it is now, or None if the explorer has none."""
        return self._figure.svg(self.now.svg) if self._has_picture else None

    def png(self) -> bytes | None:
        """The same in pixels, for stills and reports."""
        if not self._has_picture:
            return None
        with course_style():
            self._catch_up()
            return self._figure.png()

    def text(self) -> str:
        """The readout as it is now, in HTML."""
        return str(self.now.readout.text)

    def frame(self, values: Values) -> Frame:
        """What is shown at a setting of all the controls, which themselves stay where they are."""
        sliders = {n: v for n, v in values.items() if wire.kind_of(self.controls[n]) == "slider"}
        values = {**values, **wire.received(self.controls, sliders)}  # a preset's 1 is 1.0 there
        with course_style():
            began = time.perf_counter()
            try:
                result = self._update(**values)
                readout = result if isinstance(result, Readout) else Readout(result or "")
                readout.check(self.controls)
                moving = self._figure.moving_svg() if self._has_picture else ""
                handles = [handle.described(self.controls) for handle in readout.handles]
            except Exception as error:  # a hand on a slider has nobody to raise to
                self._drawn = Frame.of_error(values, error)
            else:
                readout = replace(readout, text=escape(readout.text))
                self._drawn = Frame(values, readout, moving, handles, time.perf_counter() - began)
            return self._drawn

    def described(self) -> dict[str, Any]:
        """All that the view shows and that is the same in every frame."""
        return {
            "alt": self.alt,
            "controls": [wire.described(*named) for named in self.controls.items()],
            "buttons": [*self.presets, "Reset"],
            "picture": self._figure.described() if self._has_picture else None,
            "lines": float(self._lines),
        }

    def _catch_up(self) -> None:
        """The artists may have been left at a setting that was drawn ahead."""
        if self._drawn is not self.now:
            self.now = self.frame(self.values())

    def _refresh(self) -> None:
        self.now = self.frame(self.values())
        for watcher in self.watchers:
            watcher()

    def _follow_controls(self) -> None:
        """Weakly, because ipywidgets keeps every open widget, and whatever that refers to."""
        reference = weakref.ref(self)

        def on_change(change: Mapping[str, Any]) -> None:
            if (explorer := reference()) and not explorer._setting:
                explorer._refresh()

        for control in self.controls.values():
            control.observe(on_change, ["value", "min", "max", "options", "disabled"])
            weakref.finalize(self, release, control).atexit = False

    def _ipython_display_(self) -> None:
        from lecture_lib.explore.engine.session import Session

        Session(self).show()
