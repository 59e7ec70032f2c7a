"""One showing of an explorer: the kernel's side of the talk with its view."""

import time
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from lecture_lib._progress import in_notebook, show_live, with_widget
from lecture_lib.explore.engine import cells, wire
from lecture_lib.explore.engine.explorer import Explorer
from lecture_lib.explore.engine.frames import Frame
from lecture_lib.explore.engine.stills import Still, stills
from lecture_lib.explore.engine.view import View
from lecture_lib.explore.engine.widgets import wrapping_row

AHEAD_SECONDS = 0.016
"""The longest that a move may have to wait for frames that are being drawn ahead."""


class Session:
    """Answers the view, and keeps the stills that a saved notebook holds up to date."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer, self.view = explorer, View()
        self._request: Mapping[str, Any] = {}
        self._gesture: tuple[object, Any, Mapping[str, Any]] = (None, None, {})
        self._outputs: list[Any] = []
        # Updating an output builds its widget anew, which would take the view out of the hand.
        # So the stills are outputs of their own, each hidden behind this empty widget.
        self._blank = widgets.Box(layout={"display": "none"})
        self._own = [self._blank]
        self._send(explorer.now)
        self.view.on_msg(lambda _, request, __: self.answer(request))

    def show(self) -> None:
        """Display the view, any controls that it cannot draw, and the stills."""
        controls = self.explorer.controls.values()
        if others := [control for control in controls if wire.kind_of(control) == "other"]:
            self._own.append(wrapping_row(others))
            show_live(self._own[-1])
        self.view.show()
        self._outputs = [
            display(data, metadata=about, raw=True, display_id=True)
            for data, about in self._stills()
        ]
        self.explorer.watchers.append(self._follow)
        cells.when_run_again(self._close)
        if in_notebook():
            get_ipython().events.register("post_run_cell", self._keep)  # type: ignore[union-attr]

    def answer(self, request: Mapping[str, Any]) -> None:
        """Do what the view asks. Its side is in ``browser/kernel.js``."""
        if "ahead" in request:
            self.view.send({"view": request["view"], "frames": self._ahead(request["ahead"])})
        elif "keep" in request:
            self._keep()
        else:
            self._request = request
            try:
                with ExitStack() as held:  # so that the frame goes before the controls' own news
                    for control in self.explorer.controls.values():
                        held.enter_context(getattr(control, "hold_sync", ExitStack)())
                    self.explorer.set(**self._wanted(request))
            except Exception as error:  # the view waits for an answer, whatever happens
                self._send(Frame.of_error(self.explorer.values(), error))
            finally:
                self._request = {}

    def _wanted(self, request: Mapping[str, Any]) -> Mapping[str, Any]:
        explorer = self.explorer
        if "press" in request:
            return explorer.pressed(request["press"], explorer.now)
        if "trace" in request:
            if self._gesture[0] != (gesture := (request["view"], request["gesture"])):
                self._gesture = gesture, explorer.handles[request["trace"]], explorer.values()
            _, handle, began = self._gesture
            return dict(handle.reached(handle.in_data(request["path"]), explorer.controls, began))
        return wire.received(explorer.controls, request["move"])

    def _ahead(self, settings: list[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """As many of these frames as can be drawn without keeping a move waiting."""
        controls, frames = self.explorer.controls, []
        frame, deadline = self.explorer.now, time.perf_counter() + AHEAD_SECONDS
        for setting in settings:
            if time.perf_counter() + frame.seconds >= deadline:
                break
            frame = self.explorer.frame(self.explorer.values() | wire.received(controls, setting))
            frames.append(frame.described(controls))
        return frames

    def _follow(self) -> None:
        self._send(self.explorer.now)

    def _send(self, frame: Frame) -> None:
        reply = {key: self._request.get(key) for key in ("view", "turn")}
        reply["quick"] = frame.seconds < AHEAD_SECONDS
        with self.view.hold_sync():
            self.view.page = self.explorer.described()
            self.view.frame = frame.described(self.explorer.controls) | reply

    def _stills(self) -> list[Still]:
        found = stills(self.explorer)
        self._kept = self.explorer.now
        return [(with_widget(self._blank, data), about) for data, about in found]

    def _keep(self, _: object = None) -> None:
        if self._kept is not self.explorer.now:
            for output, (data, about) in zip(self._outputs, self._stills(), strict=True):
                output.update(data, metadata=about, raw=True)

    def _close(self) -> None:
        self.explorer.watchers.remove(self._follow)
        get_ipython().events.unregister("post_run_cell", self._keep)  # type: ignore[union-attr]
        for widget in self._own:
            widget.layout.close()
            widget.close()
        cells.forget(self.explorer)
