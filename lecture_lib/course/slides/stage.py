"""Inside a deck's kernel: explorers wait here for the page's requests, and are recorded."""

import base64
import json
import time
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from lecture_lib.course.slides import markup
from lecture_lib.course.slides.deck import digest
from lecture_lib.course.slides.demos import take_step
from lecture_lib.course.slides.interacts import as_explorer
from lecture_lib.explore.engine import Explorer, Values, wire
from lecture_lib.explore.engine.frames import Frame
from lecture_lib.explore.engine.recording import Recording, with_buttons
from lecture_lib.explore.engine.stills import stills

_SECONDS_AT_A_TIME = 0.1  # of recording, for which a request may have to wait


class Stage:
    """Its public methods are what the runner can ask for."""

    def __init__(self) -> None:
        self._explorers: dict[str, tuple[Explorer, list[Values]]] = {}
        self._recordings: dict[str, Recording] = {}
        self._key = ""
        self._steps: Sequence[Any] = ()
        wire.draw_without_jupyter()
        shell: Any = get_ipython()
        formatter = shell.display_formatter.ipython_display_formatter
        formatter.for_type(Explorer, self._show)
        formatter.for_type(ipywidgets.interactive, lambda box: self._show(as_explorer(box)))

    def before_cell(self, key: str, steps: Sequence[Any]) -> None:
        """Name the cell that will run next, and the steps that its explorer is to take."""
        self._key, self._steps = key, steps

    def frame(self, name: str, request: Mapping[str, Any]) -> dict[str, Any]:
        """The frame at the request's ``values``, or where its ``trace`` leads from them."""
        explorer, _ = self._explorers[name]
        values = wire.received(explorer.controls, request["values"])
        try:
            explorer.set(**values)
            if "trace" in request:
                handle: Any = explorer.handles[request["trace"]]
                path = handle.in_data(request["path"])
                explorer.set(**handle.reached(path, explorer.controls, explorer.values()))
            frame = explorer.now
        except Exception as error:  # the page waits for an answer, whatever happens
            frame = Frame.of_error(explorer.values(), error)
        page = explorer.described() if request.get("page") else None
        return {"frame": with_buttons(explorer, frame), "page": page}

    def record(self, name: str, folder: str) -> bool:
        """Go on with a recording for a moment, and say whether it has been written."""
        if name not in self._recordings:
            self._recordings[name] = self._recording(name)
        deadline = time.monotonic() + _SECONDS_AT_A_TIME
        for _ in self._recordings[name].to_come:
            if time.monotonic() > deadline:
                return False
        self._recordings.pop(name).write(Path(folder))
        return True

    def in_brief(self, name: str) -> str:
        """A recording for the first run."""
        return self._recording(name).in_brief()

    def _recording(self, name: str) -> Recording:
        explorer, route = self._explorers[name]
        explorer.set(**route[0])
        return Recording(explorer, route=route)

    def _show(self, explorer: Explorer) -> None:
        stand_in = "".join(
            markup.shown(_as_saved(data), about, Path()) for data, about in stills(explorer)
        )
        first, trouble = explorer.now.described(explorer.controls), ""
        route: list[Values] = [explorer.values()]
        try:
            for actions in self._steps:
                take_step(explorer, actions)
                route.append(explorer.values())
        except Exception as error:
            trouble = markup.problem(f"A step in the notes cannot be taken. {error}")
        if self._steps:
            explorer.set(**route[0])
        pressed = [[], *([button for button, *_ in actions] for actions in self._steps)]
        stops = [
            {"values": wire.sent(explorer.controls, values), "pressed": buttons}
            for values, buttons in zip(route, pressed, strict=False)
        ]
        name = digest(self._key, len(self._explorers), explorer.described(), first)
        self._explorers[name] = explorer, route
        about = f'data-explorer="{name}" data-route="{escape(json.dumps(stops))}"'
        display({"text/html": f"<div {about}>{stand_in}</div>{trouble}"}, raw=True)


def _as_saved(data: Mapping[str, Any]) -> dict[str, Any]:
    return {k: base64.b64encode(v).decode() if isinstance(v, bytes) else v for k, v in data.items()}


STAGE = Stage() if get_ipython() else None


def serve(request: str) -> None:
    """Call a method of the stage, and show its result as JSON."""
    method, arguments = json.loads(request)
    display({"text/plain": json.dumps(getattr(STAGE, method)(*arguments))}, raw=True)
